//! The rows under the table: the log, and below it whatever needs saying now.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::{Battle, Notice, Tool};
use crate::engine::{Entry, EntryKind, Purpose};
use crate::tui::board::{describe_cell, draw_log_tail, draws_a_shot};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Canvas, text};

impl Battle {
    pub(super) fn draw_strip(&mut self, area: Rect, canvas: &mut Canvas) {
        let mut area = area.inner(Margin::new(1, 0));
        if area.height > 4 {
            area = canvas.lines(
                area,
                [Line::styled(
                    "─".repeat(area.width.into()),
                    canvas.theme.border,
                )],
            );
        }
        let mut rows = self.status(area.width, canvas.theme);
        if let Some(Tool::CommandLine(line)) = &self.tool {
            area.height -= 1;
            let row = Rect::new(area.x, area.bottom(), area.width, 1);
            canvas.line(row, Line::styled(":", canvas.theme.key));
            line.editor.draw(row.inner(Margin::new(1, 0)), canvas);
        }
        rows.truncate(area.height.into());
        let [log, status] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(rows.len() as u16)])
                .areas(area);
        self.draw_log(log, canvas);
        canvas.lines(status, rows);
        self.places.log = log;
    }

    /// A person's last attack keeps the top of the log, however much the computer does after it.
    fn draw_log(&self, area: Rect, canvas: &mut Canvas) {
        let (entries, height) = (self.feed.log.entries(), usize::from(area.height));
        let rows = |entry: &Entry| {
            text::hang(Line::from(format!("• {}", entry.text)), area.width, 2).len()
        };
        let is_crowded_out = |&index: &usize| {
            entries[index..]
                .iter()
                .take(height + 1)
                .map(rows)
                .sum::<usize>()
                > height
        };
        let Some(own) = self.own_result().filter(is_crowded_out) else {
            return draw_log_tail(entries, area, canvas);
        };
        let pinned = Constraint::Length(rows(&entries[own]).min(height.saturating_sub(1)) as u16);
        let [top, rest] = Layout::vertical([pinned, Constraint::Fill(1)]).areas(area);
        draw_log_tail(&entries[own..=own], top, canvas);
        draw_log_tail(&entries[own + 1..], rest, canvas);
    }

    /// Where a person's last action is in the log, if it was an attack and the computer has followed.
    fn own_result(&self) -> Option<usize> {
        let entries = self.feed.log.entries();
        let is_computers =
            |entry: &Entry| entry.seat.map(|seat| self.game.computer(seat).is_some());
        let index = entries.iter().rposition(|entry| {
            matches!(entry.kind, EntryKind::Action(purpose) if purpose != Purpose::Retreat)
                && is_computers(entry) == Some(false)
        })?;
        let is_followed = entries[index..]
            .iter()
            .any(|entry| is_computers(entry) == Some(true));
        let is_attack = matches!(entries[index].kind, EntryKind::Action(purpose) if draws_a_shot(purpose) || purpose == Purpose::Charge);
        (is_attack && is_followed).then_some(index)
    }

    fn status(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let failure = self
            .keeper
            .failure()
            .map(|cause| format!("Not saved: {cause}. Press S to save elsewhere."));
        let mut rows = failure.map_or_else(Vec::new, |words| {
            text::wrap(Line::styled(words, theme.bad), width)
        });
        match (&self.notice, &self.tool) {
            (Some(Notice::Briefing), _) => rows.extend(self.short_briefing(width, theme)),
            (Some(Notice::Remark(words)), _) => {
                rows.extend(text::wrap(Line::styled(words, theme.good), width))
            }
            (Some(Notice::Refusal(why)), _) => rows.extend(text::wrap(
                Line::styled(text::capitalised(why), theme.bad),
                width,
            )),
            (None, Some(Tool::CommandLine(line))) => {
                let word = |(word, is_in): (&str, bool)| {
                    Line::styled(
                        word.to_owned(),
                        if is_in { theme.selected } else { theme.dim },
                    )
                };
                rows.extend(text::flow(line.candidates().map(word), width));
            }
            (None, _) => rows.extend(
                self.cursor()
                    .map(|cell| describe_cell(self.view(), cell, theme)),
            ),
        }
        rows
    }

    fn short_briefing(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let mut rows = text::flow(
            self.view().seats().map(|seat| self.side(seat, theme)),
            width,
        );
        if let Some((title, goal)) = self.view().announcements().first() {
            let goal = vec![
                Span::styled(format!("{title}: "), theme.heading),
                goal.clone().into(),
            ];
            rows.extend(text::wrap(goal, width));
        }
        rows
    }
}
