//! The whole game on two rows: the casualties, and under them the turns and the place reached.

use std::collections::BTreeMap;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::reel::{Frame, Reel, TraceKind};
use crate::engine::Seat;
use crate::tui::board::names;
use crate::tui::widgets::Canvas;

pub const HEIGHT: u16 = 2;

pub fn draw(reel: &Reel, now: Frame, area: Rect, canvas: &mut Canvas) {
    let theme = canvas.theme;
    let column = |events| reel.column_of(events, area.width);
    let from = |column: u16, row| Rect::new(area.x + column, area.y + row, area.width - column, 1);
    for (column, seats) in casualties(reel, area.width) {
        let sign = if seats.len() > 1 { "X" } else { "x" };
        let is_one_side = seats.iter().all(|seat| *seat == seats[0]);
        let style = if is_one_side {
            names::styles(seats[0], theme).name
        } else {
            theme.strong
        };
        canvas.line(from(column, 0), Line::styled(sign, style));
    }
    let head = column(now.events);
    canvas.line(
        from(0, 1),
        Line::styled("─".repeat(area.width.into()), theme.border),
    );
    canvas.line(
        from(0, 1),
        Line::styled("━".repeat(head.into()), theme.heading),
    );
    let mut free = 0;
    for (&start, turn) in reel.turns().iter().zip(1..) {
        let (at, label) = (column(start), format!("┃{turn}"));
        let end = at + label.chars().count() as u16;
        if at >= free && end <= area.width {
            canvas.line(from(at, 1), Line::styled(label, theme.strong));
            free = end;
        }
    }
    canvas.line(from(head, 1), Line::styled("●", theme.key));
}

/// For each column where models fell, their seats.
fn casualties(reel: &Reel, columns: u16) -> BTreeMap<u16, Vec<Option<Seat>>> {
    let mut fallen: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for trace in reel.traces(0..usize::MAX) {
        if let TraceKind::Fall(_) = trace.kind {
            let column = reel.column_of(trace.event + 1, columns);
            fallen.entry(column).or_default().push(trace.seat);
        }
    }
    fallen
}
