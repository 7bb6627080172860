//! The rows under the table: the log, and below it whatever needs saying now.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::{Battle, Notice, Tool};
use crate::tui::board::{describe_cell, draw_log_tail};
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
        draw_log_tail(self.feed.log.entries(), log, canvas);
        canvas.lines(status, rows);
        self.places.log = log;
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
