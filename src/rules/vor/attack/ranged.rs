//! Ranged combat: the modifiers to hit, and which ways of firing a weapon allows.

use super::{Aim, Attack, Blow, Circumstances, Cover, ToHit, Trajectory, at_most};
use crate::dice::{Die, Tally, Test};
use crate::rules::vor::profile::{Ability, Profile, Size};
use crate::rules::vor::refusal::Refusal;
use crate::rules::vor::weapon::{
    Band, Delivery, SHOCKWAVE_START, SMALL_CONE_LENGTH, Trait, Weapon,
};
use crate::table::Length;

pub fn shot(
    attacker: &Profile,
    weapon: &Weapon,
    target: Option<&Profile>,
    at: &Circumstances,
) -> Result<Attack, Refusal> {
    check(weapon, at)?;
    let aimed = match (at.aim, why_not_aimed(attacker, weapon, at)) {
        (Aim::Paid, Some(why)) => return Err(Refusal::NoAim(why)),
        (Aim::None, _) | (Aim::Free, Some(_)) => false,
        (Aim::Paid | Aim::Free, None) => true,
    };
    let cover = match (at.range, at.cover) {
        (None, _) => Cover::None,
        _ if weapon.is(Trait::IgnoresTerrain) => Cover::None,
        (_, Cover::Soft) if at.full_auto => Cover::None,
        (_, cover) => cover,
    };
    let range = at.range.unwrap_or_default();
    let to_hit = match weapon.band(range) {
        Some(band) => {
            let mut skill = marksmanship(attacker, band, at);
            skill.add_if(aimed, 1, "aimed");
            add_target(&mut skill, weapon, target, cover, at);
            ToHit::skill(skill, attacker, target, at)
        }
        None => template_chance(weapon, target, range),
    };
    let rolls = match target.map(|target| target.size) {
        Some(Size::Medium) if at.full_auto => 2,
        Some(Size::Large) if at.full_auto => 3,
        _ => 1,
    };
    let mut blow = Blow::of(attacker, weapon);
    blow.hard_cover = cover == Cover::Hard;
    Ok(Attack {
        cost: Attack::cost_of_shot(attacker, weapon, at),
        manifests: None,
        to_hit,
        rolls,
        blow,
    })
}

fn check(weapon: &Weapon, at: &Circumstances) -> Result<(), Refusal> {
    if at.full_auto && (at.range.is_none() || !weapon.is(Trait::FullAuto)) {
        return Err(Refusal::NoSuchMode("on full-auto"));
    }
    let range = match at.range {
        Some(range) => range,
        None if weapon.is(Trait::PointBlank) || !weapon.is_gun() => Length::ZERO,
        None => return Err(Refusal::NotPointBlank),
    };
    let reach = match at.trajectory {
        Trajectory::Direct => weapon.reach(),
        Trajectory::Indirect if weapon.is(Trait::Indirect) => weapon.reach_within(Band::Medium),
        Trajectory::Blind if weapon.is(Trait::Grenade) => weapon.reach_within(Band::Short),
        Trajectory::Indirect => return Err(Refusal::NoSuchMode("indirectly")),
        Trajectory::Blind => return Err(Refusal::NoSuchMode("blind")),
    };
    if range > reach {
        return Err(Refusal::OutOfRange { range, reach });
    }
    Ok(())
}

fn why_not_aimed(attacker: &Profile, weapon: &Weapon, at: &Circumstances) -> Option<&'static str> {
    if !attacker.is_infantry() {
        Some("a vehicle's shot")
    } else if at.full_auto {
        Some("full-auto fire")
    } else if at.trajectory == Trajectory::Indirect {
        Some("indirect fire")
    } else if !matches!(weapon.delivery, Delivery::Ranged(_)) {
        Some("an attack with no roll on RC")
    } else {
        None
    }
}

impl Attack {
    pub fn cost_of_shot(attacker: &Profile, weapon: &Weapon, at: &Circumstances) -> i32 {
        if !attacker.is_infantry() {
            return 0;
        }
        let aiming = if at.aim == Aim::Paid {
            (weapon.cost / 2).max(2)
        } else {
            0
        };
        (weapon.cost + aiming - i32::from(at.under_fire_order)).max(1)
    }
}

fn marksmanship(attacker: &Profile, (band, modifier): (Band, i32), at: &Circumstances) -> Tally {
    let mut skill = Tally::new("RC", attacker.stats.rc);
    skill.add(modifier, band.name());
    skill.add_if(at.held, -1, "held");
    skill.add_if(at.full_auto, -1, "full-auto");
    skill.add_if(at.under_fire_order, -1, "hurried");
    skill.add_if(at.trajectory == Trajectory::Indirect, -1, "indirect");
    skill.add_if(at.trajectory == Trajectory::Blind, -1, "blind");
    if at.range.is_some() {
        skill.add(-at.combatants, "into melee");
        skill.add_if(at.through_souls, -2, "Wall of Souls");
    } else {
        skill.add(-1, "point-blank");
    }
    skill
}

fn add_target(
    skill: &mut Tally,
    weapon: &Weapon,
    target: Option<&Profile>,
    cover: Cover,
    at: &Circumstances,
) {
    let Some(target) = target else {
        return skill.add(-1, "at the ground");
    };
    skill.add_if(target.is_large(), 1, "large");
    skill.add_if(cover == Cover::Soft, -1, "soft cover");
    skill.add_if(cover == Cover::Hard, -2, "hard cover");
    skill.add_if(target.has(Ability::Blur) && !at.blur_faded, -1, "blur");
    skill.add_if(
        weapon.is(Trait::SeeksArmor) && target.stats.ar >= 4,
        3,
        "armored",
    );
}

fn template_chance(weapon: &Weapon, target: Option<&Profile>, range: Length) -> ToHit {
    match weapon.delivery {
        Delivery::Splash if weapon.is(Trait::Mutates) => match target {
            Some(target) if target.is_large() => ToHit::Automatic,
            _ => ToHit::Chance(Test::at_least(Die::D10, 5)),
        },
        Delivery::Splash if range > SMALL_CONE_LENGTH => ToHit::Chance(at_most(5)),
        Delivery::Shockwave if target.is_some_and(Profile::flies) => ToHit::Chance(at_most(0)),
        Delivery::Shockwave => {
            let least = range.inches_rounded_up() - SHOCKWAVE_START;
            ToHit::Chance(Test::at_least(Die::D10, least.max(1)))
        }
        _ => ToHit::Automatic,
    }
}
