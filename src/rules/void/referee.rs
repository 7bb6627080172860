//! Tidying up after changes that no rule made: a referee's, or a seat's leaving.

use super::state::Readiness;
use super::{Cx, abilities};
use crate::engine::{Change, Event, Fate, Ruling, Seat, UnitId};

pub const MARKS: [&str; 3] = ["panicked", "holding", "activated"];

pub fn carry_out(cx: &mut Cx, ruling: &Ruling) {
    let unit = cx.board[ruling.model].unit;
    if let Change::Mark(mark) | Change::Unmark(mark) = &ruling.change {
        let is_set = matches!(ruling.change, Change::Mark(_));
        let status = &mut cx.state_mut()[unit];
        let readiness = match mark.as_str() {
            "holding" => Readiness::Holding,
            "activated" => Readiness::Activated,
            _ => return status.panicked = is_set,
        };
        if is_set {
            status.turn.readiness = readiness;
        } else if status.turn.readiness == readiness {
            status.turn.readiness = Readiness::Inactivated;
        }
    }
    if cx.state[unit].aboard.is_some() && cx.board[ruling.model].is_on_table() {
        cx.emit(Event::Lifted(ruling.model));
    }
    if cx.troops(unit).next().is_none() && cx.state[unit].aboard.is_none() {
        for lost in cx.passenger_units(unit).chain([unit]).collect::<Vec<_>>() {
            take_off(cx, lost, Fate::Withdrew);
        }
    } else if !cx.board[ruling.model].is_alive() {
        abilities::collapse_portal(cx, ruling.model);
        abilities::lift_shells(cx, ruling.model);
    }
}

pub fn withdraw(cx: &mut Cx, seat: Seat) {
    for unit in cx.board.units_of(seat).map(|it| it.id).collect::<Vec<_>>() {
        take_off(cx, unit, Fate::Fled);
    }
}

fn take_off(cx: &mut Cx, unit: UnitId, fate: Fate) {
    cx.state_mut()[unit].aboard = None;
    for model in cx.board.members(unit).map(|it| it.id).collect::<Vec<_>>() {
        abilities::collapse_portal(cx, model);
        abilities::lift_shells(cx, model);
        if cx.board[model].is_alive() {
            cx.remove(model, fate, None);
        }
    }
}
