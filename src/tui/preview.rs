//! The page that has choices at the left and a picture at the right, and those pictures.

use std::fmt::Display;

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::board::{Lettering, Pieces, names};
use super::field::{Painter, Viewport};
use super::theme::{Shade, Theme};
use super::widgets::{Canvas, text};
use crate::engine::{Player, Rulebook, Seat, Setup, View};
use crate::id::Id;
use crate::table::Map;

/// Draws the title bar. The left side is `least` wide, and wider where there is room.
pub fn page<'a>(
    title: impl Into<Line<'a>>,
    note: impl Into<Line<'a>>,
    least: u16,
    area: Rect,
    canvas: &mut Canvas,
) -> [Rect; 2] {
    const MOST_GROWTH: u16 = 18;
    let styled = |line: Line<'a>, style: Style| Line {
        style: style.patch(line.style),
        ..line
    };
    let (title, note) = (
        styled(title.into(), canvas.theme.heading),
        styled(note.into(), canvas.theme.dim),
    );
    let rest = canvas.title_bar(area, title, note);
    let left = least + (rest.width.saturating_sub(80) / 4).min(MOST_GROWTH);
    Layout::horizontal([Constraint::Length(left), Constraint::Fill(1)]).areas(rest)
}

/// Writes words along the foot of the area, and returns what is left above them.
pub fn above(words: Vec<Line>, area: Rect, canvas: &mut Canvas) -> Rect {
    let width = area.width.saturating_sub(2);
    let rows = words.into_iter().flat_map(|line| text::wrap(line, width));
    let rows: Vec<_> = rows.collect();
    let height = Constraint::Length((rows.len() as u16).min(area.height / 2));
    let [rest, foot] = Layout::vertical([Constraint::Fill(1), height]).areas(area);
    canvas.lines(foot.inner(Margin::new(1, 0)), rows);
    rest
}

pub fn draw_map(map: &Map, area: Rect, canvas: &mut Canvas) {
    draw_markings(map, &mut scenery(map, area, canvas));
}

/// A map's own zones and objectives.
pub fn draw_markings(map: &Map, painter: &mut Painter) {
    for (index, zone) in map.zones().iter().enumerate() {
        painter.wash(zone.cells(), Shade::Zone(Some(index)));
    }
    for &cell in map.objectives() {
        painter.mark(cell, ['O', 'O'], painter.theme.key);
    }
}

pub fn draw_view(view: &View, area: Rect, canvas: &mut Canvas) {
    let mut painter = scenery(view.map(), area, canvas);
    let lettering = Lettering::default();
    let pieces = Pieces { view, lettering };
    pieces.draw_ground(&mut painter);
    pieces.draw_models(&mut painter, |_| false);
}

fn scenery<'a>(map: &'a Map, area: Rect, canvas: &'a mut Canvas) -> Painter<'a> {
    Painter::new(map, Viewport::whole(map.zone(), area), canvas)
}

/// Why there is no picture.
pub fn draw_fault(why: impl Display, area: Rect, canvas: &mut Canvas) {
    let (why, style) = (why.to_string(), canvas.theme.bad);
    let lines = why.lines().map(|line| Line::styled(line, style));
    canvas.wrapped(area.inner(Margin::new(2, 1)), lines);
}

pub fn map_title(map: &Map) -> String {
    format!("{} · {}\" × {}\"", map.name(), map.width(), map.depth())
}

/// A line for each seat: who leads what.
pub fn sides(setup: &Setup, rulebook: &Rulebook, theme: &Theme) -> Vec<Line<'static>> {
    let side = |(seat, player): (Seat, &Player)| {
        let Player { name, force, .. } = player;
        Line::from(vec![
            Span::styled(name.clone(), names::styles(Some(seat), theme).name),
            format!(" {}", force.name).into(),
            Span::styled(
                format!(" {} pts", rulebook.check_force(force).points()),
                theme.dim,
            ),
        ])
    };
    setup.seats().zip(&setup.players).map(side).collect()
}

/// Without its subtitle.
pub fn short_name(rulebook: &Rulebook) -> &'static str {
    rulebook.name.split(':').next().unwrap_or_default()
}

/// `Frag grenades` for `frag-grenades`.
pub fn titled(id: &Id) -> String {
    text::capitalised(&id.as_str().replace('-', " "))
}
