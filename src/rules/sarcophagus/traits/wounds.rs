//! The traits that act on damage, injury and removal.

use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::fighter::{Body, Entrance};
use crate::rules::sarcophagus::injury::{self, Toll, Wound};
use crate::rules::sarcophagus::lists::{Payload, Quirk, Use};
use crate::rules::sarcophagus::movement::{self, Stride};
use crate::rules::sarcophagus::{combat, gear, morale, scenario};

/// How many times over a healing item works on it.
pub fn healing_rate(fighter: &Fighter) -> i32 {
    1 + i32::from(fighter.has(Trait::Tenacious))
}

/// Think Fast and Meat Shield. Returns whoever takes what is left of the wounds.
pub fn evade(
    cx: &mut Cx,
    victim: ModelId,
    by: Option<ModelId>,
    wounds: &mut [Wound],
) -> Step<ModelId> {
    if cx[victim].has(Trait::ThinkFast)
        && cx[victim].has_prep
        && let Some(worst) = wounds
            .iter_mut()
            .filter(|it| it.damage > 0)
            .max_by_key(|it| it.damage)
        && cx.may(
            victim,
            "think-fast",
            format!("spend the prep token to cancel {} damage?", worst.damage),
            true,
        )?
    {
        cx[victim].has_prep = false;
        let distance = inches(std::mem::take(&mut worst.damage));
        movement::offer(cx, Stride::free(victim, distance), "think-fast", |_, _| {
            true
        })?;
    }
    let on = |part| {
        wounds
            .iter()
            .filter(|it| it.part == part)
            .map(|it| it.damage)
            .sum::<i32>()
    };
    let would_injure = Part::ALL
        .into_iter()
        .any(|part| on(part) >= cx[victim].damage_to_next_harm(part));
    if !would_injure || !cx[victim].has_unspent(Trait::MeatShield) || !cx.is_present(victim) {
        return Ok(victim);
    }
    let mut shields: Vec<_> = cx
        .foes_within(victim, 6)
        .into_iter()
        .filter(|&foe| !cx[foe].is_upright())
        .collect();
    shields.extend(cx.allies_within(victim, 6));
    shields.retain(|&it| Some(it) != by && cx[it].duty.double.is_none());
    let Some(shield) = cx.choose_or_not(
        victim,
        "meat-shield",
        "let another take the damage?",
        cx.picks_of(shields),
    )?
    else {
        return Ok(victim);
    };
    cx[victim].spend_trait(Trait::MeatShield, Until::SortieEnds);
    movement::trade_places(cx, victim, shield);
    Ok(shield)
}

/// The Shape: says whether the damage is undone.
pub fn cheats_death(cx: &mut Cx, victim: ModelId, unhurt: Body) -> Step<bool> {
    if !cx[victim].has_unspent(Trait::TheShape) {
        return Ok(false);
    }
    cx[victim].spend_trait(Trait::TheShape, Until::SortieEnds);
    cx[victim].body = unhurt;
    cx.note(victim, "was never there");
    movement::offer_rolled(cx, victim, 6, "the-shape", |_, _| true)?;
    Ok(true)
}

pub fn on_wounded(cx: &mut Cx, victim: ModelId, toll: &Toll) -> Step {
    if toll.injuries == 0 {
        return Ok(());
    }
    if cx[victim].has(Trait::MeltyBlood) {
        for foe in cx
            .foes(victim)
            .filter(|&foe| cx.touches(victim, foe))
            .collect::<Vec<_>>()
        {
            combat::hazard(
                cx,
                Some(victim),
                foe,
                &Blow::hazard(Amount::d(3), 2),
                toll.injuries as usize,
            )?;
        }
    }
    if cx[victim].has(Trait::NoSell) && cx.is_standing(victim) {
        for foe in cx.foes_within(victim, 6) {
            if cx.sees(foe, victim) {
                morale::test(cx, foe)?;
            }
        }
    }
    if cx[victim].has(Trait::EarthTrembles) && cx.is_present(victim) {
        for item in cx[victim].charged_gear() {
            if let Use::Throw(grenade) = item.does
                && let Payload::Smoke { further_turns } = grenade.payload
            {
                cx[victim].use_charge(&item);
                cx.note(victim, "lays smoke");
                gear::smoke(
                    cx,
                    victim,
                    cx.cell_of(victim),
                    grenade.radius,
                    further_turns,
                )?;
            }
        }
    }
    slip_away(cx, victim)
}

/// Devil's Luck.
pub fn slip_away(cx: &mut Cx, model: ModelId) -> Step {
    let may_go =
        cx[model].has(Trait::DevilsLuck) && cx.is_present(model) && !cx[model].is(Status::Shock);
    if may_go
        && cx.may(
            model,
            "devils-luck",
            "leave the table until the next turn?",
            !cx[model].is_upright(),
        )?
    {
        vanish(cx, model, Entrance::BesideAnAlly);
    }
    Ok(())
}

pub(super) fn vanish(cx: &mut Cx, model: ModelId, entrance: Entrance) {
    scenario::drop_everything(cx, model);
    let fighter = &mut cx[model];
    (fighter.duty.entrance, fighter.duty.climbing, fighter.ap) = (Some(entrance), None, 0);
    cx.note(model, "vanishes");
    cx.emit(Event::Lifted(model));
}

/// Winback.
pub fn on_losing_cover(cx: &mut Cx, model: ModelId) -> Step {
    if cx[model].has_unspent(Trait::Winback) && !cx.is_engaged(model) {
        cx[model].spend_trait(Trait::Winback, Until::TurnEnds);
        movement::offer_rolled(cx, model, 6, "winback", World::is_by_cover)?;
    }
    Ok(())
}

/// An Aegis stuns whoever breaks it in close combat.
pub fn on_breaking_armor(cx: &mut Cx, model: ModelId, at_close_quarters: Option<ModelId>) {
    if let Some(foe) =
        at_close_quarters.filter(|_| cx[model].profile.armor.quirk == Some(Quirk::Aegis))
    {
        cx[foe].has_prep = false;
    }
}

pub fn on_casualty(cx: &mut Cx, fallen: ModelId, slayer: Option<ModelId>) -> Step {
    burst(cx, fallen)?;
    let is_hungry = |&it: &ModelId| {
        cx[it].has(Trait::MalignantCastoff) && cx.is_present(it) && cx.are_foes(it, fallen)
    };
    if let Some(feral) = slayer.filter(is_hungry) {
        let need = if cx[feral].has(Trait::FreakishMetabolism) {
            5
        } else {
            7
        };
        if Check::of(feral, "regeneration", need).passes(cx)? {
            cx[feral].regain_vit();
            injury::heal(cx, feral, 3)?;
            injury::show_vit(cx, feral);
        }
    }
    Ok(())
}

/// A Shambler goes off, once.
pub fn burst(cx: &mut Cx, model: ModelId) -> Step {
    let Some(slot) = cx[model].wielding(Tag::DeathBurst) else {
        return Ok(());
    };
    let blow = Blow::of(&cx[model].mode(slot));
    cx[model][slot].is_spent = true;
    let (centre, radius) = (cx.cell_of(model), combat::blast_radius(&blow.mode));
    cx.note(model, "bursts");
    combat::show_area(cx, centre, radius);
    for victim in combat::caught_by(cx, centre, radius)
        .into_iter()
        .filter(|&it| it != model)
    {
        combat::hazard(cx, Some(model), victim, &blow, 1)?;
    }
    Ok(())
}
