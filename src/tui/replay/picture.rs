//! The table with its trails, the rosters, a card, the log and the timeline.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Line;

use super::reel::{Stride, TraceKind, Way};
use super::{Replay, SPEEDS, timeline};
use crate::engine::{ModelId, Viewer};
use crate::tui::board::{self, Pieces, names};
use crate::tui::field::Painter;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Canvas, text};

/// How far back the paths and the lines of fire on the table go.
#[derive(Debug, Clone, Copy)]
pub enum Trails {
    Activation,
    Turn,
    None,
}

impl Trails {
    pub fn next(self) -> Self {
        match self {
            Self::Activation => Self::Turn,
            Self::Turn => Self::None,
            Self::None => Self::Activation,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Activation => "the trails of this activation",
            Self::Turn => "the trails of this turn",
            Self::None => "no trails",
        }
    }
}

impl Replay {
    pub(super) fn draw_all(&mut self, area: Rect, canvas: &mut Canvas) {
        use Constraint::{Fill, Length};
        let state = Line::styled("replay", canvas.theme.dim);
        let body = board::draw_title(
            self.playback.view(),
            self.rulebook.name,
            state,
            area,
            canvas,
        );
        let log_rows = (3 + body.height.saturating_sub(22) / 6).min(8);
        let rows = [Fill(1), Length(log_rows), Length(timeline::HEIGHT)];
        let [upper, log, track] = Layout::vertical(rows).areas(body);
        let panel_width = (30 + body.width.saturating_sub(80) / 4).min(52);
        let [table, panel] = Layout::horizontal([Fill(1), Length(panel_width)]).areas(upper);
        self.draw_table(table, canvas);
        self.draw_panel(panel, canvas);
        self.draw_log(log.inner(Margin::new(1, 0)), canvas);
        self.track = track.inner(Margin::new(1, 0));
        timeline::draw(&self.reel, self.frame, self.track, canvas);
    }

    /// Whether it is playing, how fast, and through whose eyes.
    pub(super) fn status(&self, theme: &Theme) -> Line<'static> {
        let state = match self.reel.next_to_answer(self.frame) {
            _ if self.is_running => format!("Playing ×{}", SPEEDS[self.speed]),
            None if self.frame == self.reel.last() => "The end".to_owned(),
            _ => format!(
                "Paused {}/{}",
                self.frame.commands,
                self.reel.last().commands
            ),
        };
        let view = self.playback.view();
        let eyes = match view.viewer() {
            Viewer::Seat(seat) => vec![" as ".into(), names::seat(view, Some(seat), theme)].into(),
            Viewer::Public | Viewer::Referee => Line::default(),
        };
        text::concat([Line::styled(state, theme.strong), eyes])
    }

    /// The model that was asked for, the one under the cursor, or else whoever acted last.
    pub(super) fn focus(&self) -> Option<ModelId> {
        let view = self.playback.view();
        match self.cursor {
            Some(cell) => self.followed.or(view.model_at(cell).map(|model| model.id)),
            None => {
                let last = self.reel.told(self.frame).last().map(|entry| entry.subject);
                let subjects = last
                    .filter(|&it| view.knows(it))
                    .into_iter()
                    .chain([view.active()]);
                subjects
                    .flat_map(|it| view.models_of(it))
                    .map(|it| it.id)
                    .next()
            }
        }
    }

    fn draw_table(&mut self, area: Rect, canvas: &mut Canvas) {
        let (view, lettering) = (self.playback.view(), self.lettering);
        let mut camera = self.camera.clone();
        let mut painter = camera.draw(view.map(), area, canvas);
        let pieces = Pieces { view, lettering };
        pieces.draw_zones(&mut painter);
        self.draw_trails(&mut painter);
        pieces.draw_tokens(&mut painter);
        self.playback.draw(lettering, &mut painter);
        pieces.draw_edge_arrows(&mut painter, None);
        if let Some(cursor) = self.cursor {
            painter.cursor(cursor);
        }
        self.camera = camera;
    }

    /// What came before the line that is on show, which draws itself.
    fn draw_trails(&self, painter: &mut Painter) {
        let stride = match self.trails {
            Trails::Activation => Stride::Activation,
            Trails::Turn => Stride::Turn,
            Trails::None => return,
        };
        let start_of = |stride| {
            self.reel
                .step(self.frame, stride, Way::Back)
                .map_or(0, |it| it.events)
        };
        let since = start_of(stride).max(start_of(Stride::Turn));
        let until = if self.playback.is_playing() {
            self.before.events
        } else {
            self.frame.events
        };
        let theme = painter.theme;
        for trace in self.reel.traces(since.min(until)..until) {
            let style = names::styles(trace.seat, theme).name.not_bold();
            match &trace.kind {
                TraceKind::Walk(waypoints) => {
                    for leg in waypoints.windows(2) {
                        painter.trail([leg[0]], style);
                        painter.line(leg[0], leg[1], style);
                    }
                }
                &TraceKind::Shot(from, to) => painter.shot(from, to, theme.warning.not_bold()),
                &TraceKind::Fall(cell) => painter.mark(cell, ['x', ' '], style),
            }
        }
    }

    fn draw_panel(&mut self, area: Rect, canvas: &mut Canvas) {
        const LEAST_CARD: u16 = 5;
        let (view, theme, focus) = (self.playback.view(), canvas.theme, self.focus());
        let unit = focus.map(|model| view[model].unit);
        let needed = |seat| board::roster_height(view, Some(seat)) + 1;
        let has_room = view.seats().map(needed).sum::<u16>() + LEAST_CARD + 2 <= area.height;
        let own = focus.and_then(|model| view[model].seat);
        let is_shown = |seat: &_| has_room || own.is_none_or(|own| own == *seat);
        let seats: Vec<_> = view.seats().filter(is_shown).collect();
        let for_rosters = match (focus, has_room) {
            (Some(_), false) => area.height / 2,
            _ => area.height - 1,
        };
        let inside = canvas.panel(area, "");
        let row = |y| Rect {
            y,
            height: 1,
            ..area
        };
        let mut y = area.y;
        self.units.clear();
        for (index, &seat) in seats.iter().enumerate() {
            let title = names::seat(view, Some(seat), theme);
            let share = for_rosters / seats.len() as u16;
            let height = if has_room {
                needed(seat)
            } else {
                needed(seat).min(share)
            };
            match index {
                0 => canvas.caption(area, title.into()),
                _ => canvas.divider(row(y), title),
            }
            let list = Rect {
                y: y + 1,
                height: height.saturating_sub(1),
                ..inside
            };
            self.units
                .extend(board::draw_roster(view, Some(seat), unit, list, canvas));
            y += height;
        }
        if let Some(model) = focus {
            canvas.divider(row(y), board::card_title(view, model, theme));
            let card = Rect {
                y: y + 1,
                height: inside.bottom().saturating_sub(y + 1),
                ..inside
            };
            let card = card.inner(Margin::new(1, 0));
            canvas.lines(card, board::card_lines(view, model, card.width, theme));
        }
    }

    fn draw_log(&self, mut area: Rect, canvas: &mut Canvas) {
        let (view, theme) = (self.playback.view(), canvas.theme);
        let remark = self
            .remark
            .as_ref()
            .map(|it| Line::styled(it.clone(), theme.good));
        let under_cursor = self
            .cursor
            .map(|cell| board::describe_cell(view, cell, theme));
        if let Some(line) = remark.or(under_cursor) {
            area.height -= 1;
            canvas.line(
                Rect {
                    y: area.bottom(),
                    height: 1,
                    ..area
                },
                line,
            );
        }
        board::draw_log_tail(self.reel.told(self.frame), area, canvas);
    }
}
