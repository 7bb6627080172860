//! What one side does not know of the other: hidden identities, decoys and masks.

use super::choices::Pick;
use super::common::*;
use super::{injury, movement, sheet};
use crate::engine::Ask;

/// Who Goes There hides a model until an enemy is this near.
const CHALLENGE_RANGE: i32 = 12;

/// Turns a side's models into blank counters, and shuffles who is under each within its Group.
pub fn disguise(cx: &mut Cx, seat: Seat) {
    let models: Vec<_> = cx
        .roster(Some(seat))
        .filter(|&model| cx.board[model].is_alive())
        .collect();
    for &model in &models {
        cx[model].duty.is_disguised = true;
        cx.emit(Event::Identified(
            model,
            Arc::new(sheet::blank_card(&cx[model])),
        ));
    }
    shuffle(cx, &models);
    for model in models {
        sheet::refresh(cx, model);
    }
}

/// Only counters of one Group and one size can be taken for each other.
fn shuffle(cx: &mut Cx, models: &[ModelId]) {
    let kind = |cx: &Cx, model: ModelId| (cx.board[model].unit, cx[model].profile.size);
    for (place, &model) in models.iter().enumerate() {
        let alike: Vec<_> = models[place..]
            .iter()
            .copied()
            .filter(|&it| kind(cx, it) == kind(cx, model))
            .collect();
        let other = alike[cx.dice().below(alike.len() as u32) as usize];
        exchange(cx, model, other);
    }
}

/// The two counters swap who is under them, and keep what they have done this Table Turn.
fn exchange(cx: &mut Cx, one: ModelId, other: ModelId) {
    let (first, second) = (cx[one].clone(), cx[other].clone());
    cx[one] = second.clone().in_the_place_of(&first);
    cx[other] = first.in_the_place_of(&second);
    let swapped = |model| match model {
        _ if model == one => other,
        _ if model == other => one,
        _ => model,
    };
    for Fighter { duty, .. } in cx.state_mut().fighters.values_mut() {
        for tie in [&mut duty.owner, &mut duty.double, &mut duty.masked_with] {
            *tie = tie.map(swapped);
        }
    }
}

/// Draws afresh who is under each counter that this seat has not identified.
pub fn imagine(cx: &mut Cx, seat: Seat) {
    let is_unknown = |&model: &ModelId| cx[model].duty.is_disguised && cx[model].side != Some(seat);
    let unknown: Vec<_> = cx
        .board
        .models()
        .map(|model| model.id)
        .filter(is_unknown)
        .collect();
    // They are put in a known order first, so that the draw does not depend on the truth.
    for (place, &model) in unknown.iter().enumerate() {
        let is_alike = |&it: &ModelId| {
            cx.board[it].unit == cx.board[model].unit
                && cx[it].profile.size == cx[model].profile.size
        };
        let first = unknown[place..]
            .iter()
            .copied()
            .filter(is_alike)
            .min_by_key(|&it| cx[it].serial);
        exchange(cx, model, first.unwrap_or(model));
    }
    shuffle(cx, &unknown);
    for model in unknown {
        sheet::refresh(cx, model);
    }
}

pub fn unveil(cx: &mut Cx, model: ModelId) {
    if cx[model].duty.is_disguised {
        cx[model].duty.is_disguised = false;
        sheet::refresh(cx, model);
        cx.emit(Event::Revealed(model.into(), "is identified".into()));
    }
}

/// Between actions: sight identifies a counter, and nearness ends Who Goes There.
pub fn look_around(cx: &mut Cx) {
    // Nobody looks until both sides have deployed.
    if cx.board.turn() == 0 {
        return;
    }
    let is_hiding =
        |&model: &ModelId| cx[model].duty.is_disguised || cx[model].is_under(Effect::Concealed);
    for model in cx.everyone().filter(is_hiding).collect::<Vec<_>>() {
        if cx[model].duty.is_disguised && cx.foes(model).any(|foe| cx.sees(foe, model)) {
            unveil(cx, model);
        }
        if !cx.foes_within(model, CHALLENGE_RANGE).is_empty() {
            cx[model].lift(Effect::Concealed);
        }
    }
}

/// Puts a question behind the hand-over screen while the seat has anything to hide.
pub fn discreetly(world: &World, ask: Ask, seat: Seat) -> Ask {
    let is_hidden =
        |model: ModelId| world[model].duty.is_disguised && world.board[model].is_alive();
    if world.roster(Some(seat)).any(is_hidden) {
        ask.in_secret()
    } else {
        ask
    }
}

/// The figure of a Deceiver that acts is the real one.
pub fn step_forward(cx: &mut Cx, real: ModelId) -> Step {
    let Some(decoy) = cx[real].duty.double.take() else {
        return Ok(());
    };
    cx[decoy].duty.double = None;
    for fighter in cx.state_mut().fighters.values_mut() {
        fighter.duty.owner = fighter
            .duty
            .owner
            .map(|owner| if owner == decoy { real } else { owner });
    }
    cx.emit(Event::Revealed(decoy.into(), "was a decoy".into()));
    injury::remove(cx, decoy, Exit::Dismissed)
}

/// As a model is attacked, its owner must say whether it is a decoy.
pub fn is_really_there(cx: &mut Cx, model: ModelId) -> Step<bool> {
    unveil(cx, model);
    let Some(double) = cx[model].duty.double else {
        return Ok(true);
    };
    let figures = [double, model].into_iter().filter(|&it| cx.is_present(it));
    let real = cx
        .choose(model, "which figure is real?", cx.picks_of(figures))?
        .unwrap_or(model);
    step_forward(cx, real)?;
    Ok(real == model)
}

/// Ends a Masquerade, and returns whoever turns out to stand where this model seemed to.
pub fn unmask(cx: &mut Cx, model: ModelId) -> Step<ModelId> {
    let Some(other) = cx[model].duty.masked_with.take() else {
        return Ok(model);
    };
    cx[other].duty.masked_with = None;
    if !cx.is_present(other) {
        return Ok(model);
    }
    let picks: Vec<Pick<_>> = cx.picks_of([model, other]);
    let found = cx
        .choose(
            model,
            format!("who stands at {}?", cx.cell_of(model)),
            picks,
        )?
        .unwrap_or(model);
    if found == other {
        movement::trade_places(cx, model, other);
    }
    cx.emit(Event::Revealed(found.into(), "drops the masquerade".into()));
    Ok(found)
}
