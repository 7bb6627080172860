//! Rolling d10s: against a score, as a command check, and against each other.

use std::cmp::Ordering;

use super::orders::Order;
use super::profile::Special;
use super::{Cx, World};
use crate::dice::{Die, Tally};
use crate::engine::{self, ModelId, RollKind, Step, Throw};
use crate::rules::void_system::Roll;
use crate::table::Length;

const TRANSCEIVER_RANGE: Length = Length::inches(6);

/// Whose roll it is and what it is called.
#[derive(Debug, Clone, Copy)]
pub struct Rolling(pub RollKind, pub ModelId, pub &'static str);

impl Rolling {
    pub fn throw(self, cx: &mut Cx, roll: &Roll, count: usize) -> Step<Vec<Throw>> {
        let Self(kind, by, label) = self;
        roll.throw(cx, engine::Roll::new(kind, by, label), count)
    }

    pub fn successes(self, cx: &mut Cx, roll: &Roll, count: usize) -> Step<usize> {
        let throws = self.throw(cx, roll, count)?;
        Ok(throws.iter().filter(|throw| throw.passed).count())
    }

    pub fn passes(self, cx: &mut Cx, roll: &Roll) -> Step<bool> {
        Ok(self.successes(cx, roll, 1)? > 0)
    }
}

/// Morale, rally and shock checks use the same table, but are not command checks.
pub fn command_check(cx: &mut Cx, model: ModelId, label: &'static str, roll: &Roll) -> Step<bool> {
    Ok(command_checks(cx, model, label, roll, 1)? > 0)
}

/// One check for each point of calibre; how many of them pass.
pub fn calibre_dice(cx: &mut Cx, model: ModelId, label: &'static str) -> Step<usize> {
    let profile = cx.profile(model);
    let (roll, count) = (profile.command_check(), profile.calibre.count());
    command_checks(cx, model, label, &roll, count)
}

fn command_checks(
    cx: &mut Cx,
    model: ModelId,
    label: &'static str,
    roll: &Roll,
    count: usize,
) -> Step<usize> {
    let passed = Rolling(RollKind::Other, model, label).successes(cx, roll, count)?;
    let again = if may_reroll(cx, model) {
        count - passed
    } else {
        0
    };
    Ok(passed + Rolling(RollKind::Other, model, "transceiver").successes(cx, roll, again)?)
}

pub fn command_chance(world: &World, model: ModelId, roll: &Roll) -> f64 {
    let failure = 1.0 - roll.chance();
    if may_reroll(world, model) {
        1.0 - failure * failure
    } else {
        1.0 - failure
    }
}

/// The check to evade or to counter-charge.
pub fn alertness(world: &World, model: ModelId) -> Roll {
    let (profile, order) = (world.profile(model), world.status(model).order);
    profile
        .command_check()
        .with_if(
            order == Some(Order::OverWatch),
            profile.calibre.bonus(),
            "calibre",
        )
        .with_if(order == Some(Order::LockFire), -2, "lock-fire")
}

fn may_reroll(world: &World, model: ModelId) -> bool {
    let serves = |friend| {
        world.profile(friend).has(Special::Transceiver)
            && world.board.gap(model, friend) <= TRANSCEIVER_RANGE
    };
    world.profile(model).has(Special::Androsynth) && world.friends(model).any(serves)
}

/// Each rolls a d10 and adds its tally; how the first compares with the second.
pub fn contest(cx: &mut Cx, label: &'static str, sides: [(ModelId, Tally); 2]) -> Step<Ordering> {
    let mut total = |(model, tally): (ModelId, Tally)| -> Step<i32> {
        let roll = engine::Roll::plain(model, label).because(&tally);
        Ok(cx.roll(roll, Die::D10)? + tally.total())
    };
    let [first, second] = sides;
    Ok(total(first)?.cmp(&total(second)?))
}
