//! Close combat: the modifiers to hit, and the weight of the blow.

use super::{Attack, Blow, Charge, Circumstances, ToHit};
use crate::dice::Tally;
use crate::rules::vor::profile::{Ability, Profile};
use crate::rules::vor::refusal::Refusal;
use crate::rules::vor::weapon::{Trait, Weapon};

pub fn strike(
    attacker: &Profile,
    weapon: &Weapon,
    target: &Profile,
    at: &Circumstances,
) -> Result<Attack, Refusal> {
    if at.range.is_some() {
        return Err(Refusal::NotInContact);
    }
    if weapon.is(Trait::Gore) && at.charge != (Charge::FirstBlow { long: true }) {
        return Err(Refusal::NoRunUp);
    }
    let cost = if at.charge == Charge::Received {
        0
    } else if at.enraged {
        1
    } else if at.frenzied {
        2
    } else {
        weapon.cost.max(1)
    };
    Ok(Attack {
        cost,
        manifests: None,
        to_hit: ToHit::skill(
            skill(attacker, weapon, target, at),
            attacker,
            Some(target),
            at,
        ),
        rolls: 1,
        blow: blow(attacker, weapon, at),
    })
}

fn skill(attacker: &Profile, weapon: &Weapon, target: &Profile, at: &Circumstances) -> Tally {
    let compared = |model: &Profile, slowed| if slowed { 1 } else { model.stats.cc };
    let ours = compared(attacker, at.attacker_slowed);
    let theirs = compared(target, at.target_slowed);

    let mut skill = Tally::new("CC", attacker.stats.cc);
    skill.add_if(ours > theirs, 1, "higher CC");
    skill.add_if(ours < theirs, -1, "lower CC");
    match at.charge {
        Charge::None => {}
        Charge::Received => skill.add(1, "receiving"),
        _ if weapon.is(Trait::Gore) => skill.add(3, "gore"),
        _ if attacker.has(Ability::FerociousCharge) => skill.add(2, "charge"),
        _ => skill.add(1, "charge"),
    }
    skill.add_if(at.target_prone, 2, "prone");
    skill.add_if(weapon.is(Trait::Unwieldy), -1, "unwieldy");
    skill.add_if(at.enraged, 2, "rage");
    skill.add_if(at.spurred_to_hit, 1, "execution");
    skill
}

fn blow(attacker: &Profile, weapon: &Weapon, at: &Circumstances) -> Blow {
    let lunges = weapon.is(Trait::Lunging) && matches!(at.charge, Charge::FirstBlow { .. });
    let steel_horn = weapon.is(Trait::Gore) && attacker.has(Ability::SteelHorn);
    let powered_fist = weapon.is(Trait::Unarmed) && attacker.has(Ability::PowerArmor);
    let count = |bonuses: [bool; 3]| bonuses.into_iter().map(i32::from).sum::<i32>();

    let mut blow = Blow::of(attacker, weapon);
    blow.power += at.extra_power + count([lunges, steel_horn, at.charge == Charge::Received]);
    let keener = count([lunges, powered_fist, attacker.has(Ability::BruteForce)]);
    blow.piercing = blow.piercing.worsened(keener);
    blow
}
