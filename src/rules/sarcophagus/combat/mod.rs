//! An attack on the table, from the first die to the ammo check.

mod area;
mod hits;
mod menu;
mod strike;
mod tags;

use super::attack::{Attack, Situation};
use super::common::*;
use super::fighter::Concoction;
use super::injury::{Toll, Wound};
use super::lists::Use;
use super::{feats, neutrals, traits};
use hits::{Hit, Hits};

pub use area::{blast, blast_radius, caught_by, scatter, show_area};
pub use hits::{hazard, hazard_on};
pub use menu::{preview, targets, worth_of};
pub use strike::Strike;

const AMMO_CHECK: i32 = 5;
const AMMO_CHECK_WITH_MAGS: i32 = 3;
const AMMO_CHECK_BEYOND_ROF: i32 = 7;

/// What an attack did to its target.
#[derive(Debug, Clone, Default)]
pub struct Outcome {
    /// Who was attacked in the end; nobody, if the attack came to nothing.
    pub target: Option<ModelId>,
    pub hits: usize,
    /// By how much each miss failed.
    pub misses: Vec<i32>,
    /// One for each hit, even if nothing got through.
    pub wounds: Vec<Wound>,
    pub toll: Toll,
}

/// Makes the attack, unless it is no longer possible. Its AP are the caller's concern.
pub fn attack(cx: &mut Cx, declared: Strike) -> Step<Outcome> {
    if declared.objection(cx).is_some() || !traits::dares_to_attack(cx, declared)? {
        return Ok(Outcome::default());
    }
    let Some(strike) = traits::on_targeted(cx, declared)? else {
        return Ok(Outcome::default());
    };
    let Ok(situation) = strike.situation(cx) else {
        return Ok(Outcome::default());
    };
    let Strike {
        attacker, target, ..
    } = strike;
    let (purpose, verb) = match strike.manner {
        _ if situation.is_close => (Purpose::Fight, "strikes"),
        Manner::Suppress => (Purpose::Shoot, "suppresses"),
        _ => (Purpose::Shoot, "shoots"),
    };
    let weapon = cx[attacker][strike.slot].weapon.name.clone();
    let before = feats::Before::the_attack_on(cx, target);
    let outcome = cx.act(
        Action::new(purpose, attacker, verb).at(target).with(weapon),
        |cx| {
            let attack = strike.attack(cx, &situation);
            commit(cx, strike, &situation);
            let outcome = if attack.mode.has(Tag::Piercing) {
                area::pierce(cx, strike, &attack, &situation)?
            } else {
                resolve(cx, strike, &attack, &situation)?
            };
            wear_weapons(cx, strike, &attack)?;
            Ok(outcome)
        },
    )?;
    feats::after_attack(cx, strike, &situation, &before, &outcome);
    neutrals::on_attack(cx, strike, &situation, &outcome);
    traits::after_attack(cx, strike, &situation, &outcome)?;
    Ok(outcome)
}

/// Spends what the attack draws on, whatever comes of it.
fn commit(cx: &mut Cx, strike: Strike, situation: &Situation) {
    let Strike {
        attacker, target, ..
    } = strike;
    let side = cx[attacker].side;
    cx[attacker].ap = (cx[attacker].ap - situation.burnt_ap).max(0);
    if !cx[attacker].has_used(Once::Attack) {
        cx[attacker].undergo(Effect::Used(Once::Attack), Until::ActivationBegins);
    }
    if situation.is_close {
        if !cx.touches(attacker, target) && !cx[attacker].duty.holds_at_bay.contains(&target) {
            cx[attacker].duty.holds_at_bay.push(target);
        }
        return;
    }
    cx[attacker].lift(Effect::Concealed);
    cx[target].lift(Effect::Flushed(side));
    if let Some(drone) = cx.marker_for(attacker, target) {
        cx[target].lift(Effect::Marked(drone));
    }
    if strike.manner.is_counted() {
        cx[attacker].undergo(Effect::ShotAt(target), Until::ActivationEnds);
    }
}

fn resolve(cx: &mut Cx, strike: Strike, attack: &Attack, situation: &Situation) -> Step<Outcome> {
    let Strike {
        attacker, target, ..
    } = strike;
    let (each, misses) = roll_to_hit(cx, strike, attack, situation)?;
    let (struck, entangled) = (cx.cell_of(target), cx.engaging(target).collect());
    let bystanders = area::bystanders(cx, strike, &attack.mode);
    let hits = Hits {
        by: Some(attacker),
        victim: target,
        blow: &attack.blow,
        defense: &attack.defense,
        preference: attack.preference,
        is_close: situation.is_close,
        each,
    };
    let mut outcome = Outcome {
        target: Some(target),
        hits: hits.each.len(),
        misses,
        ..Outcome::default()
    };
    match strike.manner {
        Manner::Suppress => hits.unsettle(cx, Effect::Suppressed, Until::ActivationEnds)?,
        Manner::Ability(Ability::ByTheNose) => {
            hits.unsettle(cx, Effect::LedByTheNose, Until::NextActivationEnds)?
        }
        _ => {
            (outcome.wounds, outcome.toll) = hits.deal(cx)?;
            if outcome.hits > 0 && !attack.mode.has(Tag::Cleave) {
                feats::on_catching(cx, attacker, bystanders.iter().copied().chain([target]));
            }
            area::spread(cx, attacker, attack, struck, &bystanders, outcome.hits)?;
            if !situation.is_close {
                area::go_astray(cx, strike, attack, struck, entangled, &outcome.misses)?;
            }
        }
    }
    Ok(outcome)
}

fn roll_to_hit(
    cx: &mut Cx,
    strike: Strike,
    attack: &Attack,
    situation: &Situation,
) -> Step<(Vec<Hit>, Vec<i32>)> {
    let Strike {
        attacker, target, ..
    } = strike;
    let to_hit = &attack.to_hit;
    let check = Check::new(RollKind::Hit, attacker, "to hit", to_hit.test())
        .because(to_hit.tally())
        .against(Some(target))
        .retrying_up_to(to_hit.rerolls_misses_up_to)
        .repeating_if(to_hit.rerolls_hits);
    let is_berserk = !cx[attacker][strike.slot].is_gun()
        && cx[attacker].has_drawback_of(Concoction::BerserkPowder);
    let (mut hits, mut misses) = (Vec::new(), Vec::new());
    for volley in &attack.volleys {
        let mut shots = 0;
        for _ in 0..volley.uses {
            shots += cx.roll_amount(attacker, "shots", volley.shots)?;
        }
        for _ in 0..volley.dice_for(shots) {
            let (throw, is_second) = check.throw(cx, |cx| buys_reroll(cx, strike, situation))?;
            if !throw.passed {
                misses.push(to_hit.shortfall(throw.face));
                continue;
            }
            let hit = Hit {
                shift: attack.shift_for(throw.face),
                slot: Some(volley.slot),
                is_feeble: is_berserk && is_second,
                part: None,
            };
            let is_doubled = attack.doubles_from.is_some_and(|least| throw.face >= least);
            hits.extend(std::iter::repeat_n(hit, 1 + usize::from(is_doubled)));
        }
    }
    Ok((hits, misses))
}

/// A Vigilant's tag rerolls a missed shot, and a further AP the miss of an ability.
fn buys_reroll(cx: &mut Cx, strike: Strike, situation: &Situation) -> Step<bool> {
    let side = cx[strike.attacker].side;
    if !situation.is_close && cx[strike.target].lift(Effect::Drilled(side)) {
        return Ok(true);
    }
    match strike.manner {
        Manner::Ability(_) => super::abilities::pays_for_reroll(cx, strike.attacker),
        _ => Ok(false),
    }
}

/// Rate of fire, heat, reloading and the ammo check.
fn wear_weapons(cx: &mut Cx, strike: Strike, attack: &Attack) -> Step {
    let (model, mode) = (strike.attacker, &attack.mode);
    for volley in &attack.volleys {
        let carried = &mut cx[model][volley.slot];
        carried.is_spent = mode.has(Tag::OneUse);
        carried.reloading = mode.rating(Tag::Reload);
        if !strike.manner.is_counted() {
            continue;
        }
        carried.uses += volley.uses;
        if !carried.is_gun() || carried.uses < mode.rof {
            continue;
        }
        carried.heat = mode.rating(Tag::Overheat);
        let (is_beyond, needs_no_check) = (
            carried.uses > mode.rof,
            carried.reloading > 0 || carried.is_spent,
        );
        if needs_no_check || cx[model].is_under(Effect::Rearmed) || !cx.is_present(model) {
            continue;
        }
        let need = match cx[model].is_fitted_with(volley.slot, &Use::ExtendedMags) {
            _ if is_beyond => AMMO_CHECK_BEYOND_ROF,
            true => AMMO_CHECK_WITH_MAGS,
            false => AMMO_CHECK,
        };
        if !Check::of(model, "ammo", need).passes(cx)? {
            cx[model][volley.slot].reloading = 1;
            cx.note(model, "is out of ammo");
        }
    }
    Ok(())
}
