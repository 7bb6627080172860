//! After the battle: who won, how the score went, what each unit did, and whose the dice were.

mod chart;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::board::{self, names};
use super::keys::{Key, Keymap, Step};
use super::replay::Replay;
use super::screen::{Context, Input, Screen, Transition};
use super::setup::launch;
use super::theme::Theme;
use super::widgets::{Canvas, Page, Scroll, text};
use crate::engine::{Record, Rulebook, Seat, View, Viewer, verdict};
use crate::report::{Figures, Luck, UnitRecord};

pub struct Debrief {
    rulebook: &'static Rulebook,
    record: Record,
    view: View,
    figures: Figures,
    scroll: Scroll,
    is_in_campaign: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Action {
    Scroll(Step),
    Replay,
    Rematch,
    Leave,
}

impl Debrief {
    /// For a game that is over, and so has no secrets left.
    pub fn new(rulebook: &'static Rulebook, record: Record) -> Self {
        Self {
            rulebook,
            view: record.journal.view(&record.setup, Viewer::Referee),
            figures: Figures::of(&record.setup, &record.journal, Viewer::Referee),
            record,
            scroll: Scroll::default(),
            is_in_campaign: false,
        }
    }

    /// A campaign's battle is fought once, and so offers no rematch.
    pub fn in_campaign(self) -> Self {
        Self {
            is_in_campaign: true,
            ..self
        }
    }

    fn headline(&self, theme: &Theme) -> Line<'static> {
        let outcome = self.view.outcome();
        let words = outcome
            .map(|it| verdict(&self.view, it))
            .unwrap_or_default();
        let winner = outcome.and_then(|it| it.winner);
        Line::styled(format!("  {words}  "), names::styles(winner, theme).counter)
    }

    /// A row for each kind of test, and a column for each seat.
    fn luck_lines(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        const LABEL: u16 = 6;
        let luck = &self.figures.luck;
        if luck.is_empty() {
            return vec![Line::styled("No test was rolled.", theme.dim)];
        }
        let column = ((width - LABEL) / self.view.seats().count() as u16).min(20);
        let row = |label: &'static str, cell: &dyn Fn(Seat) -> Line<'static>| {
            let cells = self
                .view
                .seats()
                .map(|seat| text::spread("", cell(seat), column));
            text::concat(
                [format!("{label:0$}", LABEL.into()).into()]
                    .into_iter()
                    .chain(cells),
            )
        };
        let kinds = BTreeMap::from_iter(luck.iter().map(|it| (it.kind, it.title())));
        let rows = kinds.into_iter().map(|(kind, title)| {
            row(title.split(' ').next().unwrap_or(title), &|seat| {
                let own = luck.iter().find(|it| (it.seat, it.kind) == (seat, kind));
                own.map(|it| luck_cell(it, column, theme))
                    .unwrap_or_default()
            })
        });
        let heading = row("", &|seat| {
            names::seat(&self.view, Some(seat), theme).into()
        });
        [heading].into_iter().chain(rows).collect()
    }

    fn unit_lines(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let most = self.figures.units.iter().map(|unit| unit.destroyed).max();
        let row = |unit: &UnitRecord| {
            let chip = Span::styled(
                names::letters(&self.view, unit.id),
                names::styles(unit.seat, theme).counter,
            );
            let name = Span::styled(
                format!(" {}", unit.name),
                if unit.lost == unit.models {
                    theme.dim
                } else {
                    theme.text
                },
            );
            let left = format!("{}/{}", unit.models - unit.lost, unit.models);
            let figures = format!("{left:>5}{:>6}{:>6}", unit.kills, unit.destroyed.0);
            let is_best = unit.kills > 0 && Some(unit.destroyed) == most;
            text::spread(
                vec![chip, name],
                Line::styled(figures, if is_best { theme.key } else { theme.text }),
                width,
            )
        };
        let mut lines = Vec::new();
        for seat in self.view.seats().map(Some).chain([None]) {
            let mut units = self
                .figures
                .units
                .iter()
                .filter(|unit| unit.seat == seat)
                .peekable();
            if units.peek().is_some() {
                let heading = Line::styled("left kills worth", theme.dim);
                lines.push(text::spread(
                    names::seat(&self.view, seat, theme),
                    heading,
                    width,
                ));
                lines.extend(units.map(row));
            }
        }
        lines
    }
}

/// Such as `12/30 +2.5`; in a narrow column only the last.
fn luck_cell(luck: &Luck, width: u16, theme: &Theme) -> Line<'static> {
    let surplus = (luck.surplus() * 10.0).round() / 10.0 + 0.0;
    let style = match surplus {
        1.0.. => theme.good,
        ..=-1.0 => theme.bad,
        _ => theme.dim,
    };
    let count = Line::from(format!("{}/{}", luck.passed, luck.rolled));
    let surplus = Line::styled(format!(" {surplus:>+5.1}"), style);
    let count = Some(count).filter(|it| it.width() + surplus.width() < width.into());
    text::concat(count.into_iter().chain([surplus]))
}

impl Screen for Debrief {
    type Action = Action;

    fn keys(&self) -> Keymap<Action> {
        Keymap::new()
            .hint('r', Action::Replay, "replay")
            .when(self.is_in_campaign, |keys| {
                keys.hint(Key::ENTER, Action::Leave, "go on")
            })
            .when(!self.is_in_campaign, |keys| {
                keys.hint('m', Action::Rematch, "rematch, sides swapped")
            })
            .hint(Key::ESC, Action::Leave, "leave")
            .alias('q', Action::Leave)
            .list(Action::Scroll, "scroll the units")
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Transition {
        match action {
            Action::Scroll(step) => {
                self.scroll.step(step);
                Transition::Stay
            }
            Action::Replay => Transition::push(Replay::new(self.rulebook, self.record.clone())),
            Action::Rematch => match launch::rematch(self.rulebook, &self.record) {
                Ok(game) => Transition::Replace(launch::begin(game, cx)),
                Err(why) => Transition::push(Page::error("No rematch", why)),
            },
            Action::Leave => Transition::Pop,
        }
    }

    fn input(&mut self, input: Input, _: &mut Context) -> Transition {
        self.scroll.mouse(&input);
        Transition::Stay
    }

    fn prompt(&self, _: &Theme) -> Line<'static> {
        "The battle is over.".into()
    }

    fn help(&self, _: &Theme) -> Vec<Line<'static>> {
        let lines = [
            "Luck is how many more tests a side passed than the odds of those same rolls promised.",
            "A unit's worth is the points of the enemies that it killed or put to flight.",
        ];
        lines.map(Line::from).into()
    }

    fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
        use Constraint::{Fill, Length, Max};
        let theme = canvas.theme;
        let state = Line::styled("result", theme.dim);
        let body = board::draw_title(&self.view, self.rulebook.name, state, area, canvas);
        let body = body.centered(Max(130), Max(40));
        let [headline, body] = Layout::vertical([Length(3), Fill(1)]).areas(body);
        canvas.centred(headline, [self.headline(theme)]);
        let [left, units] = Layout::horizontal([Fill(1); 2]).areas(body);
        let luck_lines = self.luck_lines(left.width - 4, theme);
        let luck_height = (luck_lines.len() as u16 + 2).min(left.height.saturating_sub(7));
        let [scores, luck] = Layout::vertical([Fill(1), Length(luck_height)]).areas(left);
        let inside = |area: Rect| area.inner(Margin::new(1, 0));
        let highest = self
            .figures
            .scores
            .iter()
            .flatten()
            .max()
            .copied()
            .unwrap_or_default();
        chart::draw(
            &self.figures.scores,
            &self.view,
            inside(canvas.panel(scores, format!("Score by turn, up to {highest}"))),
            canvas,
        );
        Scroll::default().draw(
            luck_lines,
            inside(canvas.panel(luck, "Dice passed, and luck")),
            canvas,
        );
        let units = inside(canvas.panel(units, "Units"));
        self.scroll
            .draw(self.unit_lines(units.width, theme), units, canvas);
    }
}
