//! The ways in which the rules throw a d10.

use super::Cx;
use crate::dice::Die;
use crate::engine::{self, RollKind, Seat, Step, Subject, Throw};
use crate::rules::void_system::Roll;

/// Damaged machinery works on this score.
const WORKS_ON: i32 = 6;

pub fn throw(
    cx: &mut Cx,
    kind: RollKind,
    by: impl Into<Subject>,
    label: &'static str,
    roll: &Roll,
    dice: u32,
) -> Step<Vec<Throw>> {
    roll.throw(cx, engine::Roll::new(kind, by, label), dice as usize)
}

/// A morale, rally or command check.
pub fn check(cx: &mut Cx, by: impl Into<Subject>, label: &'static str, roll: &Roll) -> Step<bool> {
    Ok(throw(cx, RollKind::Nerve, by, label, roll, 1)?[0].passed)
}

/// Whether a damaged part works this time.
pub fn works(cx: &mut Cx, by: impl Into<Subject>, label: &'static str) -> Step<bool> {
    Ok(throw(cx, RollKind::Other, by, label, &Roll::needing(WORKS_ON), 1)?[0].passed)
}

pub fn d10(cx: &mut Cx, by: impl Into<Subject>, label: &'static str) -> Step<i32> {
    cx.roll(engine::Roll::plain(by, label), Die::D10)
}

pub fn roll_off(cx: &mut Cx, label: &'static str, seats: &[Seat]) -> Step<Seat> {
    cx.even_roll_off(label, Die::D10, seats)
}
