//! Seats, units and models by name, each in its side's colour.

use ratatui::text::{Line, Span};

use crate::engine::{Board, Level, Seat, Subject, UnitId};
use crate::tui::theme::{SeatStyles, Theme};

pub fn styles(seat: Option<Seat>, theme: &Theme) -> SeatStyles {
    theme.seat(seat.map(Seat::index))
}

pub fn seat(board: &Board, seat: Option<Seat>, theme: &Theme) -> Span<'static> {
    let name = seat.map_or("Neutrals", |seat| &board[seat].name);
    Span::styled(name.to_owned(), styles(seat, theme).name)
}

/// The seat's name on its own colour, for when it must not be missed.
pub fn banner(board: &Board, seat: Seat, theme: &Theme) -> Span<'static> {
    let style = styles(Some(seat), theme).counter;
    Span::styled(format!(" {} ", board[seat].name), style)
}

/// A unit's id as its counters show it. Opposed seats differ in case, so as not to differ by
/// colour alone.
pub fn letters(board: &Board, unit: UnitId) -> String {
    let id = unit.to_string();
    id.chars().map(|it| cased(board, unit, it)).collect()
}

/// What a counter has room for. Past the 26th unit, the last letter tells neighbours apart.
pub fn letter(board: &Board, unit: UnitId) -> char {
    cased(board, unit, unit.last_letter())
}

fn cased(board: &Board, unit: UnitId, letter: char) -> char {
    match board[unit].seat {
        Some(seat) if seat.index() % 2 == 0 => letter.to_ascii_uppercase(),
        _ => letter,
    }
}

/// Such as `a.3 Infantry`.
pub fn subject(board: &Board, subject: Subject, theme: &Theme) -> Line<'static> {
    let name: &str = match subject {
        Subject::Table => return "The table".into(),
        Subject::Seat(id) => return seat(board, Some(id), theme).into(),
        Subject::Unit(unit) => &board[unit].name,
        Subject::Model(model) => &board[model].card.name,
    };
    let id = Span::styled(
        subject.to_string(),
        styles(board.owner(subject), theme).name,
    );
    vec![id, format!(" {name}").into()].into()
}

/// The unit that a subject is, or is in.
pub fn unit_of(board: &Board, subject: Subject) -> Option<UnitId> {
    match subject {
        Subject::Unit(unit) => Some(unit),
        Subject::Model(model) => Some(board[model].unit),
        Subject::Table | Subject::Seat(_) => None,
    }
}

pub fn player(computer: Option<Level>) -> String {
    match computer {
        None => "a person".to_owned(),
        Some(level) => format!("the computer, {level}"),
    }
}
