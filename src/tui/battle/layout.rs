//! Sharing the terminal out between the table and the panels.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::{Battle, State};
use crate::engine::{Seat, UnitId, View};
use crate::tui::board::{draw_minimap, draw_title, names};
use crate::tui::field::Viewport;
use crate::tui::widgets::{Canvas, text};

const FEWEST_MINIMAP_ROWS: u16 = 7;

/// Where things that can be clicked were drawn.
#[derive(Default)]
pub struct Places {
    pub units: Vec<(Rect, UnitId)>,
    pub card: Rect,
    pub log: Rect,
    pub minimap: Option<Viewport>,
}

struct Areas {
    table: Rect,
    panel: Rect,
    strip: Rect,
}

impl Areas {
    /// `table_rows` is how many the table takes close up.
    fn of(body: Rect, table_rows: u16) -> Self {
        use Constraint::{Fill, Length};
        let panel_width = (30 + body.width.saturating_sub(80) / 4).min(52);
        if body.height < 32 || body.width < 100 {
            let strip_height = 3 + body.height.saturating_sub(22) / 3;
            let [upper, strip] = Layout::vertical([Fill(1), Length(strip_height)]).areas(body);
            let [table, panel] = Layout::horizontal([Fill(1), Length(panel_width)]).areas(upper);
            return Self {
                table,
                panel,
                strip,
            };
        }
        let [left, panel] = Layout::horizontal([Fill(1), Length(panel_width)]).areas(body);
        let strip_height = (body.height / 4)
            .saturating_sub(2)
            .min(14)
            .max(body.height.saturating_sub(table_rows + 1));
        let [table, strip] = Layout::vertical([Fill(1), Length(strip_height)]).areas(left);
        Self {
            table,
            panel,
            strip,
        }
    }
}

impl Battle {
    pub(super) fn draw_all(&mut self, area: Rect, canvas: &mut Canvas) {
        self.places = Places::default();
        if let State::HandOver(seat) = self.state {
            return draw_hand_over(self.view(), seat, area, canvas);
        }
        self.lens.onlookers = self.onlookers();
        let state = self.keeper.state(canvas.theme);
        let body = draw_title(
            self.feed.playback.view(),
            self.game.rulebook().name,
            state,
            area,
            canvas,
        );
        let body = self.draw_advice(body, canvas);
        let table = self.view().map().zone();
        let mut areas = Areas::of(body, table.depth() as u16 + 1);
        let in_view = self.draw_table(areas.table, canvas);
        self.draw_panel(areas.panel, canvas);
        if in_view != table && areas.strip.height >= FEWEST_MINIMAP_ROWS {
            let Rect { width, height, .. } = areas.strip;
            let in_proportion = (height - 2) * 2 * table.width() as u16 / table.depth() as u16;
            let width = Constraint::Length((in_proportion + 4).min(width / 3));
            let [strip, corner] =
                Layout::horizontal([Constraint::Fill(1), width]).areas(areas.strip);
            let (view, corner) = (self.feed.playback.view(), canvas.panel(corner, ""));
            self.places.minimap = Some(draw_minimap(view, in_view, corner, canvas));
            areas.strip = strip;
        }
        self.draw_strip(areas.strip, canvas);
    }

    /// Returns the area that is left above it.
    fn draw_advice(&self, area: Rect, canvas: &mut Canvas) -> Rect {
        const MOST_ROWS: usize = 3;
        let Some(advice) = &self.advice else {
            return area;
        };
        let rows = text::wrap(advice.line(canvas.theme), area.width - 2);
        let height = rows.len().min(MOST_ROWS) as u16 + 2;
        let [rest, panel] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]).areas(area);
        let inside = canvas.panel(panel, advice.title.as_str());
        canvas.lines(inside, rows);
        rest
    }
}

/// Nothing but whose turn it is.
pub fn draw_hand_over(view: &View, seat: Seat, area: Rect, canvas: &mut Canvas) {
    let theme = canvas.theme;
    let lines = [
        names::banner(view, seat, theme).into(),
        Line::default(),
        "The next choice is yours, and secret.".into(),
        Line::styled("Press Enter when the others have looked away.", theme.dim),
    ];
    let inside = canvas.popup(area, (52, 8), "");
    canvas.centred(inside, lines);
}
