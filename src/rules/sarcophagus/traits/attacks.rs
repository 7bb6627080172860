//! The traits that act just before an attack, or just after one.

use super::replies::{return_fire, riposte};
use crate::rules::sarcophagus::attack::Situation;
use crate::rules::sarcophagus::checks::tests_grit;
use crate::rules::sarcophagus::choices::Pick;
use crate::rules::sarcophagus::combat::{self, Outcome, Strike};
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::fighter::Concoction;
use crate::rules::sarcophagus::lists::Quirk;
use crate::rules::sarcophagus::movement::{self, Stride};
use crate::rules::sarcophagus::{injury, morale, secrets};

/// Terrorizer and The Grudge.
pub fn dares_to_attack(cx: &mut Cx, strike: Strike) -> Step<bool> {
    let Strike {
        attacker, target, ..
    } = strike;
    let is_terrorized = cx[attacker].is_blade(strike.slot)
        && cx
            .engaging(attacker)
            .any(|foe| cx[foe].has(Trait::Terrorizer));
    let is_distracted = cx[attacker]
        .effects()
        .any(|effect| matches!(effect, Effect::Grudge(foe) if foe != target && cx.is_present(foe)));
    for (applies, label) in [(is_terrorized, "Terrorizer"), (is_distracted, "The Grudge")] {
        if applies && strike.manner.is_counted() && !tests_grit(cx, attacker, label)? {
            cx.note(attacker, "falters");
            return Ok(false);
        }
    }
    Ok(true)
}

/// The attack as it stands once masks are off and bodyguards have stepped in; none at a decoy.
pub fn on_targeted(cx: &mut Cx, mut strike: Strike) -> Step<Option<Strike>> {
    let attacker = strike.attacker;
    secrets::unveil(cx, attacker);
    secrets::unmask(cx, attacker)?;
    if !secrets::is_really_there(cx, strike.target)? {
        return Ok(None);
    }
    strike.target = secrets::unmask(cx, strike.target)?;
    let is_willing =
        |&ally: &ModelId| ally != attacker && cx[ally].has(Trait::Heroic) && cx[ally].is_upright();
    if let Some(hero) = cx
        .allies_within(strike.target, 3)
        .into_iter()
        .find(is_willing)
        && cx.may(
            hero,
            "heroic",
            format!("take the attack on {}?", strike.target),
            cx[hero].vit() > cx[strike.target].vit(),
        )?
    {
        movement::trade_places(cx, hero, strike.target);
        strike.target = hero;
    }
    secrets::unveil(cx, strike.target);
    if cx[attacker].has(Trait::Manslayer) && cx[attacker].is_blade(strike.slot) {
        let most = cx[attacker].mode(strike.slot).negation;
        let trades = (1..=most).rev().map(|points| {
            Pick(
                points.into(),
                format!("{points} AN for {points} DMG").into(),
                points,
            )
        });
        strike.traded_negation = cx
            .choose_or_not(attacker, "manslayer", "trade AN for DMG?", trades.collect())?
            .unwrap_or(0);
    }
    Ok(Some(strike))
}

pub fn after_attack(cx: &mut Cx, strike: Strike, situation: &Situation, outcome: &Outcome) -> Step {
    let Strike {
        attacker, target, ..
    } = strike;
    for source in cx[attacker].traits.clone() {
        if cx[attacker].has(source) && cx.is_present(attacker) {
            follow_up(cx, source, strike, situation, outcome)?;
        }
    }
    if outcome.toll.damage > 0 && cx.is_present(target) {
        taint(cx, strike)?;
    }
    if cx[attacker].is_blade(strike.slot) && cx.is_present(attacker) {
        prick(cx, strike)?;
    }
    if cx.is_standing(target) && cx.is_present(attacker) {
        if situation.is_close {
            riposte(cx, strike, outcome)?
        } else {
            return_fire(cx, strike, outcome)?
        }
    }
    Ok(())
}

fn follow_up(
    cx: &mut Cx,
    source: Trait,
    strike: Strike,
    situation: &Situation,
    outcome: &Outcome,
) -> Step {
    let Strike {
        attacker,
        target,
        slot,
        ..
    } = strike;
    let (is_shot, is_melee, toll) = (
        !situation.is_close,
        cx[attacker].is_blade(slot),
        &outcome.toll,
    );
    let (has_injured, survives, side) =
        (toll.injuries > 0, cx.is_present(target), cx[attacker].side);
    let has_slain = cx[target].duty.exit.is_some_and(Exit::is_casualty);
    match source {
        Trait::NamedWeapon
            if !is_melee
                && !cx[attacker]
                    .effects()
                    .any(|it| matches!(it, Effect::NamedWeapon(_))) =>
        {
            cx[attacker].undergo(Effect::NamedWeapon(slot), Until::TurnEnds);
        }
        Trait::CalledShot if is_shot && outcome.hits > 0 => {
            cx[attacker].spend_trait(source, Until::ActivationBegins)
        }
        Trait::Splashdown if is_melee => cx[attacker].spend_trait(source, Until::ActivationEnds),
        Trait::SprayAndPray
            if is_shot
                && strike.manner.is_counted()
                && !cx[attacker].is_under(Effect::SprayAndPray)
                && (2..=cx[attacker][slot].uses).contains(&cx[attacker].mode(slot).rof) =>
        {
            cx[attacker].undergo(Effect::SprayAndPray, Until::TurnEnds);
        }
        Trait::Hollowpoints if is_shot => {
            (0..toll.injuries).for_each(|_| cx[target].suffer(Status::Bleedout))
        }
        Trait::KeepTheChange if is_shot && toll.excess > 0 => {
            keep_the_change(cx, strike, toll.excess)?
        }
        Trait::BrutalDrilling
            if matches!(strike.manner, Manner::Overwatch | Manner::Suppress)
                && !cx[target].is_under(Effect::Drilled(side)) =>
        {
            cx[target].undergo(Effect::Drilled(side), Until::SortieEnds);
        }
        Trait::TargetMarker => {
            for fighter in cx.state_mut().fighters.values_mut() {
                fighter.lift(Effect::Marked(attacker));
            }
            cx[target].undergo(Effect::Marked(attacker), Until::SortieEnds);
        }
        Trait::Protector if is_shot && outcome.hits > 0 && survives => {
            let allies = cx.picks_of(cx.engaging(target).filter(|&it| !cx.are_foes(attacker, it)));
            if let Some(ally) =
                cx.choose_or_not(attacker, "protector", "let an ally step clear?", allies)?
            {
                movement::step_clear(cx, ally, 2);
            }
        }
        Trait::Brutality if toll.destroyed_parts > 0 => morale::test(cx, target)?,
        Trait::HypeMan if has_injured => cheer(cx, attacker, target),
        Trait::TheHunger
            if is_melee
                && has_injured
                && situation.is_at_bleeder
                && cx[attacker].body.vit_lost > 0 =>
        {
            feed(cx, attacker)?
        }
        Trait::TwoTrucks if is_melee && has_injured && survives => wind(cx, target)?,
        Trait::RipAndTear if !is_shot && has_injured => {
            movement::offer(
                cx,
                Stride::free(attacker, cx.speed(attacker) / 2),
                "rip-and-tear",
                |_, _| true,
            )?;
        }
        Trait::ToKnowAMan if !is_shot && has_slain => {
            let may_learn = |&it: &Trait| {
                !(cx[attacker].traits.contains(&it) || (it.is_innate() && cx[target].is_leader()))
            };
            let traits = cx[target]
                .traits
                .iter()
                .copied()
                .filter(may_learn)
                .collect();
            super::pregame::trade(cx, attacker, source, traits)?;
        }
        Trait::Undertaker if !is_shot && has_slain => mark_bolthole(cx, attacker)?,
        _ => {}
    }
    Ok(())
}

fn feed(cx: &mut Cx, model: ModelId) -> Step {
    if Check::of(model, "The Hunger", 9).passes(cx)? {
        cx[model].regain_vit();
        injury::show_vit(cx, model);
    }
    Ok(())
}

fn wind(cx: &mut Cx, victim: ModelId) -> Step {
    if !tests_grit(cx, victim, "Two Trucks")? {
        cx[victim].undergo(Effect::Winded, Until::NextActivationEnds);
    }
    Ok(())
}

fn keep_the_change(cx: &mut Cx, strike: Strike, damage: i32) -> Step {
    let Strike {
        attacker,
        target,
        slot,
        ..
    } = strike;
    let Some(next) = cx.nearest(target, cx.allies(target)) else {
        return Ok(());
    };
    let range = cx.roll_d(12, attacker, "inches")?;
    let need = cx[attacker].profile.stats.acc;
    if cx.is_within(target, next, range)
        && Check::of(attacker, "Keep the Change", need).passes(cx)?
    {
        let blow = Blow::hazard(Amount::flat(damage), cx[attacker].mode(slot).negation);
        combat::blast(cx, Some(attacker), cx.cell_of(target), next, &blow, 1)?;
    }
    Ok(())
}

/// The ally that has lost most GRIT takes heart.
fn cheer(cx: &mut Cx, model: ModelId, victim: ModelId) {
    let witnesses = cx.allies(model).filter(|&ally| {
        [model, victim]
            .into_iter()
            .any(|it| cx.is_within(ally, it, 12) && cx.sees(ally, it))
    });
    if let Some(ally) = witnesses.max_by_key(|&ally| cx[ally].body.grit_lost) {
        cx[ally].regain_grit();
    }
}

fn mark_bolthole(cx: &mut Cx, model: ModelId) -> Step {
    let is_unseen = |base: Base| {
        let figure = cx.figure_at(model, base.at);
        base.gap(cx.base_of(model)) <= inches(9)
            && !cx
                .foes(model)
                .any(|foe| cx.sight().sees(cx.board.figure(foe), figure))
    };
    let is_marked = cx[model]
        .effects()
        .any(|effect| matches!(effect, Effect::Bolthole(_)));
    let cells = if is_marked {
        Vec::new()
    } else {
        cx.safest_first(model, cx.room_for(model, is_unseen))
    };
    if let Some(cell) = cx.choose_cell(model, "undertaker", "mark a spot to step to?", cells)? {
        cx[model].undergo(Effect::Bolthole(cell), Until::TurnEnds);
    }
    Ok(())
}

/// What concoctions and Overwhelm add to damage.
fn taint(cx: &mut Cx, strike: Strike) -> Step {
    let Strike {
        attacker, target, ..
    } = strike;
    if cx[attacker].has_drunk(Concoction::HeartstopperOil) {
        cx[target].suffer(Status::Heartstopped);
    }
    if cx[attacker].is_under(Effect::Overwhelming) && cx[attacker].is_blade(strike.slot) {
        cx[target].lose_grit();
    }
    if cx[attacker].has_drunk(Concoction::ShadowcapSpores)
        && cx[target].is_upright()
        && Check::of(attacker, "Shadowcap Spores", 7).passes(cx)?
    {
        injury::knock_down(cx, target)?;
    }
    Ok(())
}

/// Spiked and Razorscale armor.
fn prick(cx: &mut Cx, strike: Strike) -> Step {
    let Strike {
        attacker, target, ..
    } = strike;
    let quirk = cx[target].profile.armor.quirk;
    if quirk == Some(Quirk::Spiked) {
        combat::hazard(
            cx,
            Some(target),
            attacker,
            &Blow::hazard(Amount::flat(1), 0),
            1,
        )?;
    } else if quirk == Some(Quirk::Razorscale) && cx.rolls_at_least(9, target, "Razorscale")? {
        cx[attacker].suffer(Status::Bleedout);
    }
    Ok(())
}
