//! What the battlefield does to a unit as its activation begins and ends.

use super::{Effect, Weather};
use crate::engine::{Fate, ModelId, Step, UnitId};
use crate::rules::vor::game::Game;
use crate::rules::vor::{damage, movement};
use crate::table::{Base, Length};

/// Says whether the unit loses its activation. It may be slowed instead.
pub fn freezes(cx: &mut Game, unit: UnitId) -> Step<bool> {
    if cx.under(Effect::StasisFlux) && !cx.passes(unit, "stasis", 7)? {
        cx.unit_mut(unit).this_turn.in_stasis = true;
        cx.note(unit, "is stuck in a ripple of time");
        return Ok(true);
    }
    if cx.under(Effect::TimeDistortion) && cx.befalls(unit, "slowed time", 3)? {
        cx.unit_mut(unit).this_turn.slowed = true;
        cx.note(unit, "is slowed");
    }
    Ok(false)
}

/// For each model of a unit whose activation is ending.
pub fn take_toll(cx: &mut Game, model: ModelId) -> Step {
    match cx.profile(model) {
        _ if !cx.is_on_table(model) => Ok(()),
        profile if profile.is_infantry() => on_foot(cx, model),
        profile if profile.flies() => Ok(()),
        _ => on_wheels(cx, model),
    }
}

fn on_foot(cx: &mut Game, model: ModelId) -> Step {
    let state = cx.model(model);
    let (moved, is_exhausted) = (
        state.moved,
        state.allowance > 0 && state.spent >= state.allowance,
    );
    if cx.under(Effect::ScorchingAir)
        && is_exhausted
        && !cx.passes(model, "body", cx.stats(model).bod)?
    {
        return succumb(cx, model, "collapses in the heat");
    }
    if cx.under(Effect::BitterCold) && moved < Length::inches(2) && cx.befalls(model, "cold", 4)? {
        return succumb(cx, model, "freezes solid");
    }
    if cx.in_weather(Weather::HeavyRain) && moved > Length::ZERO {
        damage::knockdown_test(cx, model, 0)?;
    }
    if cx.under(Effect::GlassyTerrain) && moved > Length::inches(3) {
        damage::knockdown_test(cx, model, 0)?;
    }
    Ok(())
}

fn on_wheels(cx: &mut Game, model: ModelId) -> Step {
    let is_loud =
        2 * cx.model(model).spent > cx.full_mp(model) && cx.model(model).moved > Length::ZERO;
    if cx.under(Effect::TunnelingTerror)
        && is_loud
        && cx.befalls(model, "tunneling terror", 5)?
        && cx.d10(model, "power")? + cx.stats(model).pow < 12
    {
        return succumb(cx, model, "is dragged under");
    }
    if cx.under(Effect::GlassyTerrain) && cx.befalls(model, "skid", 3)? {
        let facing = cx.random_facing(model)?;
        movement::put_near(
            cx,
            model,
            Base {
                facing,
                ..cx.board[model].base
            },
        )?;
        cx.note(model, "spins round");
    }
    Ok(())
}

fn succumb(cx: &mut Game, model: ModelId, how: &'static str) -> Step {
    cx.note(model, how);
    damage::casualty(cx, model, Fate::Killed, None)
}
