//! The traits that answer an attack with a free attack or a move.

use crate::rules::sarcophagus::actions::{self, Order};
use crate::rules::sarcophagus::choices::Pick;
use crate::rules::sarcophagus::combat::{self, Outcome, Strike};
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::movement::{self, Moves, Stride};

/// A free attack is not answered with another.
pub(super) fn riposte(cx: &mut Cx, strike: Strike, outcome: &Outcome) -> Step {
    let Strike {
        attacker: foe,
        target: model,
        ..
    } = strike;
    let fighter = &cx[model];
    let mut blows = Vec::new();
    for slot in fighter.ready_slots().filter(|_| outcome.toll.damage > 0) {
        blows.extend(std::iter::repeat_n(
            slot,
            fighter.mode(slot).rating(Tag::Counter) as usize,
        ));
    }
    if let Some(fists) = fighter.fists().filter(|_| fighter.has(Trait::Reprisal)) {
        blows.extend(std::iter::repeat_n(fists, outcome.misses.len()));
    }
    for slot in blows.into_iter().filter(|_| strike.manner != Manner::Free) {
        combat::attack(cx, Strike::new(model, slot, foe, Manner::Free))?;
    }
    if cx[model].has_unspent(Trait::Footwork) {
        outcome
            .misses
            .iter()
            .for_each(|_| cx[model].undergo(Effect::Dodged, Until::TurnEnds));
        if cx[model].times_under(Effect::Dodged) >= 2 && cx.is_standing(model) {
            cx[model].spend_trait(Trait::Footwork, Until::TurnEnds);
            footwork(cx, model, foe)?;
        }
    }
    Ok(())
}

fn footwork(cx: &mut Cx, model: ModelId, foe: ModelId) -> Step {
    let (here, gap) = (cx.cell_of(model), cx.board.gap(model, foe));
    let mut cells = cx.room_for(model, |base| {
        base.at != here && base.gap(cx.base_of(foe)) == gap
    });
    cells.extend(Moves::new(cx, Stride::free(model, cx.speed(model) / 2).avoiding_foes()).cells());
    if let Some(cell) = cx.choose_cell(
        model,
        "footwork",
        "break away, or circle the foe?",
        cx.safest_first(model, cells),
    )? {
        movement::put(cx, model, cell);
    }
    Ok(())
}

pub(super) fn return_fire(cx: &mut Cx, strike: Strike, outcome: &Outcome) -> Step {
    let Strike {
        attacker: foe,
        target: model,
        ..
    } = strike;
    if strike.manner != Manner::Free
        && cx[model].has_unspent(Trait::ISeeYou)
        && offer_free_attack(cx, model, vec![foe], Trait::ISeeYou, "i-see-you")?
    {
        cx[model].spend_trait(Trait::ISeeYou, Until::TurnEnds);
    }
    let may_roll = outcome.hits == 0
        && cx[model].has_unspent(Trait::Dodgeroll)
        && cx.is_standing(model)
        && !cx.is_engaged(model);
    if may_roll && movement::offer_rolled(cx, model, 4, "dodgeroll", |_, _| true)? {
        cx[model].spend_trait(Trait::Dodgeroll, Until::TurnEnds);
        offer_for_nothing(cx, model, &[actions::reloading, actions::swapping])?;
    }
    Ok(())
}

/// Says whether the model took an attack that a trait grants it.
pub(super) fn offer_free_attack(
    cx: &mut Cx,
    model: ModelId,
    foes: Vec<ModelId>,
    source: Trait,
    topic: &'static str,
) -> Step<bool> {
    let best_on = |foe| {
        let slots = cx[model]
            .choice_of_weapons()
            .into_iter()
            .filter(|&slot| source == Trait::GroundGame || cx[model].is_gun(slot));
        let strikes =
            slots.map(|slot| Strike::new(model, slot, foe, Manner::Free).granted_by(source));
        let strikes: Vec<_> = strikes
            .filter(|strike| strike.objection(cx).is_none())
            .collect();
        Some(Pick(
            foe.into(),
            cx.label_of(foe),
            Strike::best(cx, &strikes)?,
        ))
    };
    let picks = foes.into_iter().filter_map(best_on).collect();
    match cx.choose_or_not(
        model,
        topic,
        format!("make a free attack ({})?", source.name()),
        picks,
    )? {
        Some(strike) => combat::attack(cx, strike).map(|_| true),
        None => Ok(false),
    }
}

fn offer_for_nothing(
    cx: &mut Cx,
    model: ModelId,
    verbs: &[fn(&World, ModelId) -> Option<Order>],
) -> Step {
    let Some(ask) = cx.ask_about(model).filter(|_| cx.is_standing(model)) else {
        return Ok(());
    };
    let deed = cx.ask(ask, |world| {
        let no = Offer::answer("no", "No", None).purpose(Purpose::Decline);
        Menu::list(
            format!("{model}: take a free action?"),
            verbs
                .iter()
                .filter_map(|verb| verb(world, model))
                .chain([no]),
        )
    })?;
    deed.map_or(Ok(()), |deed| deed.run(cx))
}

/// Uses an item as Countermeasures.
pub fn counter(cx: &mut Cx, model: ModelId, item: impl FnOnce(&mut Cx) -> Step) -> Step {
    if cx[model].has(Trait::DangerClose) && !cx[model].is_under(Effect::DangerClose) {
        cx[model].undergo(Effect::DangerClose, Until::NextActivationEnds);
    }
    item(cx)?;
    flicker(cx, model)
}

pub fn flicker(cx: &mut Cx, model: ModelId) -> Step {
    if cx[model].has(Trait::Flicker) {
        movement::offer_rolled(cx, model, 6, "flicker", |_, _| true)?;
        offer_for_nothing(cx, model, &[actions::swapping])?;
    }
    Ok(())
}
