//! Shock, morale, panic and rallying.

use super::checks::Rolling;
use super::profile::Special;
use super::sight::Eyes;
use super::state::Shock;
use super::{Cx, World};
use crate::engine::{Action, ModelId, Purpose, RollKind, Step};
use crate::rules::void_system::Band;
use crate::table::Length;

/// A recruit is shaken by a death this near; each point of calibre takes an inch off.
const WITNESS_RANGE: i32 = 6;

pub fn owe_a_check(cx: &mut Cx, model: ModelId) {
    cx.state_mut().pending.morale_checks.insert(model);
}

/// To be called while the dying model is still on the table.
pub fn witness_death(cx: &mut Cx, dying: ModelId) {
    let eyes = Eyes::new(cx);
    let is_shaken = |&friend: &ModelId| {
        let range = Length::inches(WITNESS_RANGE - cx.profile(friend).calibre.bonus());
        cx.board.gap(friend, dying) <= range
            && !cx.is_engaged(friend)
            && eyes.sees(cx.post(friend), cx.post(dying))
    };
    let witnesses: Vec<_> = cx.friends(dying).filter(is_shaken).collect();
    cx.state_mut().pending.morale_checks.extend(witnesses);
}

/// The checks that wait for the end of the active model's turn.
pub fn settle(cx: &mut Cx) -> Step {
    let pending = std::mem::take(&mut cx.state_mut().pending);
    for model in pending.shock_checks {
        if cx.stands(model) && cx.status(model).shock == Shock::Steady {
            check_shock(cx, model)?;
        }
    }
    for model in pending.morale_checks {
        let is_immune = cx.profile(model).has(Special::ImmuneToPanic);
        if cx.stands(model) && !cx.status(model).panicked && !is_immune {
            check_morale(cx, model)?;
        }
    }
    Ok(())
}

fn check_shock(cx: &mut Cx, model: ModelId) -> Step {
    let profile = cx.profile(model);
    let (roll, dice) = (profile.command_check(), 1 + profile.calibre.count());
    cx.act(
        Action::new(Purpose::Recover, model, "is under fire"),
        |cx| {
            if Rolling(RollKind::Nerve, model, "shock").successes(cx, &roll, dice)? == 0 {
                cx.status_mut(model).suffer_shock();
            }
            let outcome = match cx.status(model).shock {
                Shock::Steady => "is steady",
                Shock::LosesThisTurn => "loses this turn",
                Shock::LosesNextTurn => "loses its next turn",
            };
            cx.note(model, outcome);
            Ok(())
        },
    )
}

fn check_morale(cx: &mut Cx, model: ModelId) -> Step {
    let roll = cx.profile(model).nerve_check();
    cx.act(
        Action::new(Purpose::Recover, model, "tests its nerve"),
        |cx| {
            if !Rolling(RollKind::Nerve, model, "morale").passes(cx, &roll)? {
                cx.status_mut(model).panicked = true;
                cx.note(model, "panics");
            }
            Ok(())
        },
    )
}

pub fn must_rally(world: &World, model: ModelId) -> bool {
    world.status(model).panicked && !world.is_engaged(model)
}

/// The first thing that a panicked model does when it activates.
pub fn rally(cx: &mut Cx, model: ModelId) -> Step {
    if !must_rally(cx, model) {
        return Ok(());
    }
    let nearest = Eyes::new(cx).visible_enemies(model).next();
    let Some(band) = nearest.and_then(|(gap, _)| Band::of(gap)) else {
        recover(cx, model);
        return Ok(());
    };
    let roll = cx
        .profile(model)
        .nerve_check()
        .with(band.number() - 1, "distance");
    cx.act(
        Action::new(Purpose::Recover, model, "tries to rally"),
        |cx| {
            if Rolling(RollKind::Nerve, model, "rally").passes(cx, &roll)? {
                recover(cx, model);
            }
            Ok(())
        },
    )
}

/// At the end of a game turn.
pub fn calm_the_unharmed(cx: &mut Cx) {
    let models = cx.board.on_table().map(|model| model.id);
    let calm = models.filter(|&model| must_rally(cx, model) && !cx.status(model).was_hit);
    for model in calm.collect::<Vec<_>>() {
        recover(cx, model);
    }
}

fn recover(cx: &mut Cx, model: ModelId) {
    cx.status_mut(model).panicked = false;
    cx.note(model, "rallies");
}
