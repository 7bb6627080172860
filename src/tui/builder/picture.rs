//! The force and its faults at the left; at the right what could be added, and a card.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Line;

use super::Builder;
use super::army::fault;
use crate::report::counted;
use crate::tui::board::profile_lines;
use crate::tui::preview;
use crate::tui::widgets::{Canvas, List, Scroll, text};

impl Builder {
    pub(super) fn draw_all(&mut self, area: Rect, canvas: &mut Canvas) {
        let (theme, force) = (canvas.theme, &self.army.force);
        let title = text::concat([
            Line::styled(force.name.clone(), theme.heading),
            Line::styled(
                format!(
                    " · {} · {}",
                    self.army.faction_name(),
                    preview::short_name(self.army.rulebook)
                ),
                theme.dim.not_bold(),
            ),
        ]);
        let [left, right] = preview::page(title, self.work.state(theme), 40, area, canvas);
        self.draw_force(left, canvas);
        let card = self.draw_shop(right, canvas);
        self.draw_card(card, canvas);
    }

    fn draw_force(&mut self, area: Rect, canvas: &mut Canvas) {
        let (theme, army) = (canvas.theme, &self.army);
        let title = format!(
            "{} points · {}",
            army.bill.points(),
            counted(army.force.model_count(), "model")
        );
        let inside = canvas.panel(area, title);
        if army.rows.is_empty() {
            return canvas.centred(inside, [Line::styled("No units yet.", theme.dim)]);
        }
        let mut verdict = army.faults(theme);
        verdict.extend(
            army.bill
                .is_legal()
                .then(|| Line::styled("✓ It is legal.", theme.good)),
        );
        let list = preview::above(verdict, inside, canvas);
        self.list.draw(
            army.outline(list.width - List::MARGIN - 1, theme),
            list,
            canvas,
        );
    }

    /// Returns the area that is left below it.
    fn draw_shop(&mut self, area: Rect, canvas: &mut Canvas) -> Rect {
        let Some(shop) = &mut self.shop else {
            return area;
        };
        let height = (shop.wares.len() as u16 + 2).min(area.height / 2);
        let [upper, rest] =
            Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(area);
        let (inside, theme) = (canvas.panel(upper, shop.title()), canvas.theme);
        let width = (inside.width - List::MARGIN - 1).min(60);
        shop.list.draw(
            shop.wares.iter().map(|ware| ware.line(width, theme)),
            inside,
            canvas,
        );
        rest
    }

    fn draw_card(&self, area: Rect, canvas: &mut Canvas) {
        let theme = canvas.theme;
        let title = self
            .card
            .as_ref()
            .map(|it| format!("{} · {} pts", it.name, it.worth));
        let inside = canvas
            .panel(area, title.unwrap_or_default())
            .inner(Margin::new(1, 0));
        let ware = self.shop.as_ref().and_then(|shop| shop.chosen());
        let faults = ware
            .iter()
            .flat_map(|it| &it.faults)
            .map(|it| fault(it, theme));
        let remark = self.remark.map(|it| Line::styled(it, theme.warning));
        let wrapped = |line| text::hang(line, inside.width, 2);
        let mut rows: Vec<_> = remark.into_iter().chain(faults).flat_map(wrapped).collect();
        if let Some(card) = &self.card {
            rows.extend(profile_lines(card, inside.width, theme));
            rows.push(Line::default());
            let meanings = self.meanings(theme).into_iter();
            rows.extend(meanings.flat_map(|line| wrapped(line.style(theme.dim))));
        }
        Scroll::default().draw(rows, inside, canvas);
    }
}
