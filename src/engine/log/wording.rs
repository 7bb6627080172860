//! A sentence for each event.

use crate::engine::{Action, Board, Event, Fate, Outcome, Roll, RollKind, Subject};
use crate::table::Length;

/// Such as `Red`, `First squad (a)` or `Sergeant (a.1)`.
pub fn name_of(board: &Board, subject: impl Into<Subject>) -> String {
    match subject.into() {
        Subject::Table => "The table".to_owned(),
        Subject::Seat(seat) => board[seat].name.to_string(),
        Subject::Unit(unit) => format!("{} ({unit})", board[unit].name),
        Subject::Model(model) => format!("{} ({model})", board[model].card.name),
    }
}

/// Such as `Red wins on glory points`.
pub fn verdict(board: &Board, outcome: &Outcome) -> String {
    let result = match outcome.winner {
        Some(seat) => format!("{} wins", board[seat].name),
        None => "A draw".to_owned(),
    };
    format!("{result} {}", outcome.why).trim_end().to_owned()
}

pub(super) fn action(board: &Board, action: &Action) -> String {
    let target = action
        .target
        .map(|target| format!(" {}", name_of(board, target)));
    let weapon = action
        .weapon
        .as_ref()
        .map(|weapon| format!(" with {weapon}"));
    let (target, weapon) = (target.unwrap_or_default(), weapon.unwrap_or_default());
    format!(
        "{} {}{target}{weapon}",
        name_of(board, action.actor),
        action.verb
    )
}

/// With whom it is about. None for an event that needs no telling.
pub(super) fn sentence(board: &Board, event: &Event) -> Option<(Subject, String)> {
    let about = |subject: Subject, rest: String| {
        Some((subject, format!("{} {rest}", name_of(board, subject))))
    };
    let plain = |text: String| Some((Subject::Table, text));
    match event {
        Event::TurnBegan(turn) => plain(format!("Turn {turn}")),
        Event::PhaseBegan(phase) => plain(phase.to_string()),
        Event::TurnLimit(last) => plain(format!("The game lasts at most {last} turns")),
        Event::Announced(title, meaning) => plain(format!("{title}: {meaning}")),
        Event::GameEnded(outcome) => plain(verdict(board, outcome)),
        Event::Noted(Subject::Table, what) | Event::Revealed(Subject::Table, what) => {
            plain(what.to_string())
        }
        Event::Noted(subject, what) | Event::Revealed(subject, what) => {
            about(*subject, what.to_string())
        }
        Event::Rolled(roll) if roll.by == Subject::Table => plain(format!("Rolled {}", dice(roll))),
        Event::Rolled(roll) => about(roll.by, format!("rolls {}", dice(roll))),
        Event::Placed(model, at, _) => about((*model).into(), format!("is set down at {at}")),
        Event::Moved(model, path, _) => {
            about((*model).into(), format!("moves to {}", path.last()?))
        }
        Event::Turned(model, facing) => about((*model).into(), format!("turns to face {facing}")),
        Event::Raised(model, Length::ZERO) => about((*model).into(), "is on the ground".into()),
        Event::Raised(model, height) => about((*model).into(), format!("is {height} up")),
        Event::Wounded(model, lost) => about((*model).into(), format!("loses {}", wounds(*lost))),
        Event::Healed(model, back) => about((*model).into(), format!("regains {}", wounds(*back))),
        Event::Removed { model, fate, .. } => about((*model).into(), fate_of_one(*fate).into()),
        Event::Scored(seat, points, what) => {
            about((*seat).into(), format!("scores {points} for {what}"))
        }
        Event::Conceded(seat) => about((*seat).into(), "concedes".into()),
        Event::TookBack(seat) => about((*seat).into(), "takes back a move, by agreement".into()),
        Event::Mustered(_)
        | Event::Regrouped { .. }
        | Event::Identified(..)
        | Event::Zoned(..)
        | Event::Activated(_)
        | Event::Lifted(_)
        | Event::Began(_)
        | Event::Ended
        | Event::Template(_)
        | Event::TerrainChanged(_)
        | Event::TokenSet(..)
        | Event::TokenRemoved(_)
        | Event::Secret(..)
        | Event::Marked(..)
        | Event::Confided(..) => None,
    }
}

/// Such as `4 (to hit, needs 7-: RC 5 +2 short): hit`.
fn dice(roll: &Roll) -> String {
    let need = roll
        .need
        .map(|need| format!(", needs {need}"))
        .unwrap_or_default();
    let why = if roll.why.is_empty() { "" } else { ": " };
    let thrown = format!("{} ({}{need}{why}{})", faces(roll), roll.label, roll.why);
    match (roll.need, roll.faces.len()) {
        (None, _) => thrown,
        (Some(_), 1) => format!("{thrown}: {}", result(roll)),
        (Some(_), count) => format!("{thrown}: {} of {count} pass", roll.passes()),
    }
}

pub(super) fn faces(roll: &Roll) -> String {
    let faces: Vec<_> = roll.faces.iter().map(i32::to_string).collect();
    faces.join(" ")
}

/// For a test of one die.
pub(super) fn result(roll: &Roll) -> &'static str {
    match (roll.kind, roll.passes() > 0) {
        (RollKind::Hit, true) => "hit",
        (RollKind::Hit, false) => "miss",
        (RollKind::Damage, true) => "hurt",
        (RollKind::Damage, false) => "unhurt",
        (RollKind::Save, true) => "saved",
        (RollKind::Save, false) => "no save",
        (RollKind::Nerve | RollKind::Other, true) => "passed",
        (RollKind::Nerve | RollKind::Other, false) => "failed",
    }
}

pub(super) fn wounds(count: impl Into<usize>) -> String {
    match count.into() {
        1 => "1 wound".to_owned(),
        count => format!("{count} wounds"),
    }
}

const fn fate_of_one(fate: Fate) -> &'static str {
    match fate {
        Fate::Killed => "is killed",
        Fate::Fled => "flees",
        Fate::Withdrew => "leaves the table",
    }
}
