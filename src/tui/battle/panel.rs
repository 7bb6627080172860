//! The panel beside the table: rosters, a card, and at the foot whatever is being decided.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::Battle;
use super::lens::leading_model;
use crate::engine::{ModelId, Seat};
use crate::tui::board::{card_lines, card_title, draw_roster, names, roster_height};
use crate::tui::theme::{Shade, Theme};
use crate::tui::widgets::{Canvas, text};

/// A panel so tall has room for every side's roster, and for the target's card.
const TALL: u16 = 30;
const FEWEST_CARD_ROWS: u16 = 2;

enum Section {
    Roster(Option<Seat>),
    Card(ModelId),
}

impl Battle {
    pub(super) fn draw_panel(&mut self, area: Rect, canvas: &mut Canvas) {
        let theme = canvas.theme;
        let framing = self.framing(theme);
        let inside = Canvas::new(canvas.buffer, &framing).panel(area, "");
        let menu = self.menu(inside.width, theme);
        let mut top = area.y;
        for (section, height) in self.sections(inside, menu.height(), theme) {
            let body = Rect::new(inside.x, top + 1, inside.width, height);
            let title = self.draw_section(&section, body, canvas);
            draw_heading(area, top, title, &mut Canvas::new(canvas.buffer, &framing));
            top += height + 1;
        }
        draw_heading(
            area,
            top,
            menu.title.clone(),
            &mut Canvas::new(canvas.buffer, &framing),
        );
        let rest = Rect::new(
            inside.x,
            top + 1,
            inside.width,
            inside.bottom().saturating_sub(top + 1),
        );
        self.draw_menu(menu, rest, canvas);
    }

    /// The panel is framed in the colour of whoever must answer.
    fn framing(&self, theme: &Theme) -> Theme {
        let mut framing = theme.clone();
        if let Some(picker) = self.picker() {
            framing.border = theme.shade(Shade::Zone(Some(picker.seat().index())));
        }
        framing
    }

    /// What goes above the menu, and how many rows each gets. They keep their sizes from one
    /// key to the next where they can, and the rosters give way first.
    fn sections(&self, inside: Rect, menu_height: u16, theme: &Theme) -> Vec<(Section, u16)> {
        let view = self.view();
        let is_tall = inside.height >= TALL;
        let usual_menu = if is_tall { inside.height / 3 } else { 7 };
        let mut room = inside.height.saturating_sub(menu_height.max(usual_menu));
        let target = self
            .picker()
            .filter(|_| self.tool.is_none())
            .and_then(|picker| picker.target(view));
        let card = target
            .and_then(|it| leading_model(view, it))
            .or(self.focus());
        let usual_card = if is_tall { inside.height / 5 } else { 4 };
        let card_height = room.saturating_sub(1).min(usual_card).max(FEWEST_CARD_ROWS);
        room = room.saturating_sub(card.map_or(0, |_| card_height + 1));

        let own = self
            .game
            .question()
            .map(|it| it.seat())
            .or(view.seats().next());
        let sides = view
            .seats()
            .map(Some)
            .chain([None])
            .filter(|&seat| is_tall || card.is_none() || seat == own);
        let sides: Vec<_> = sides
            .map(|seat| (seat, roster_height(view, seat)))
            .filter(|(_, rows)| *rows > 0)
            .collect();
        let mut sections = Vec::new();
        for (index, &(seat, rows)) in sides.iter().enumerate() {
            let share = room / (sides.len() - index) as u16;
            let height = rows.min(share.saturating_sub(1));
            if height >= rows.min(2) {
                sections.push((Section::Roster(seat), height));
                room -= height + 1;
            }
        }
        if let Some(model) = card {
            let wanted = card_lines(view, model, inside.width - 2, theme).len() as u16;
            let height = if is_tall {
                wanted.clamp(card_height, card_height + room)
            } else {
                card_height + room
            };
            sections.push((Section::Card(model), height));
        }
        sections
    }

    /// Returns its title.
    fn draw_section(
        &mut self,
        section: &Section,
        area: Rect,
        canvas: &mut Canvas,
    ) -> Line<'static> {
        let (view, theme) = (self.game.view(self.feed.viewer()), canvas.theme);
        match *section {
            Section::Roster(seat) => {
                let chosen = self.focus().map(|model| view[model].unit);
                self.places
                    .units
                    .extend(draw_roster(view, seat, chosen, area, canvas));
                let force = seat.map(|seat| &self.game.setup().players[seat.index()].force.name);
                let marks = seat
                    .into_iter()
                    .flat_map(|seat| view.marks(seat))
                    .map(ToString::to_string);
                let notes: Vec<_> = marks.chain(force.cloned()).collect();
                let notes = notes
                    .iter()
                    .map(|note| Line::styled(format!(" · {note}"), theme.dim.not_bold()));
                text::concat(
                    [names::seat(view, seat, theme).into()]
                        .into_iter()
                        .chain(notes),
                )
            }
            Section::Card(model) => {
                let inside = area.inner(Margin::new(1, 0));
                let lines = card_lines(view, model, inside.width, theme);
                canvas.scroll_marks(area, false, lines.len() > area.height.into());
                canvas.lines(inside, lines);
                self.places.card = area;
                card_title(view, model, theme)
            }
        }
    }
}

fn draw_heading(panel: Rect, row: u16, title: Line, canvas: &mut Canvas) {
    if row == panel.y {
        canvas.caption(panel, title);
    } else {
        canvas.divider(
            Rect {
                y: row,
                height: 1,
                ..panel
            },
            title,
        );
    }
}
