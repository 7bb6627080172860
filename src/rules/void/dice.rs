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
    let mut described = engine::Roll::new(kind, by, label);
    if !roll.is_plain() {
        described = described.because(roll.reasons());
    }
    cx.tests(described, roll.test(), dice as usize)
}

pub fn passes(throws: &[Throw]) -> u32 {
    throws.iter().filter(|throw| throw.passed).count() as u32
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
    let seats: Vec<_> = seats.iter().map(|&seat| (seat, 0)).collect();
    cx.roll_off(label, Die::D10, &seats)
}
