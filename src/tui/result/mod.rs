//! After the battle: who won, how the score went, what each unit did, and whose the dice were.

mod chart;
#[cfg(test)]
mod tests;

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
    offers_rematch: bool,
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
            offers_rematch: true,
        }
    }

    /// A campaign's battle is fought once.
    pub fn without_rematch(self) -> Self {
        Self {
            offers_rematch: false,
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

    fn luck_lines(&self, theme: &Theme) -> Vec<Line<'static>> {
        let side = |seat: Seat| {
            let own = self
                .figures
                .luck
                .iter()
                .filter(move |luck| luck.seat == seat);
            own.enumerate().map(move |(index, luck)| {
                let name = (index == 0).then(|| names::seat(&self.view, Some(seat), theme));
                text::concat([
                    text::pad(name.unwrap_or_default(), 7),
                    luck_line(luck, theme),
                ])
            })
        };
        let lines: Vec<_> = self.view.seats().flat_map(side).collect();
        if lines.is_empty() {
            return vec![Line::styled("No test was rolled.", theme.dim)];
        }
        let heading = format!("{:>26}{:>6}", "passed", "luck");
        [Line::styled(heading, theme.dim)]
            .into_iter()
            .chain(lines)
            .collect()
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

/// Such as `hits 12 of 30 +2.5`.
fn luck_line(luck: &Luck, theme: &Theme) -> Line<'static> {
    let surplus = (luck.surplus() * 10.0).round() / 10.0 + 0.0;
    let style = match surplus {
        1.0.. => theme.good,
        ..=-1.0 => theme.bad,
        _ => theme.dim,
    };
    let count = format!("{}/{}", luck.passed, luck.rolled);
    text::concat([
        text::spread(luck.title(), count, 19),
        Line::styled(format!("{surplus:>+6.1}"), style),
    ])
}

impl Screen for Debrief {
    type Action = Action;

    fn keys(&self) -> Keymap<Action> {
        Keymap::new()
            .hint('r', Action::Replay, "replay")
            .when(self.offers_rematch, |keys| {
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
        let luck_lines = self.luck_lines(theme);
        let luck_height = (luck_lines.len() as u16 + 2).min(left.height.saturating_sub(7));
        let [scores, luck] = Layout::vertical([Fill(1), Length(luck_height)]).areas(left);
        let inside = |area: Rect| area.inner(Margin::new(1, 0));
        chart::draw(
            &self.figures.scores,
            &self.view,
            inside(canvas.panel(scores, "Score by turn")),
            canvas,
        );
        Scroll::default().draw(luck_lines, inside(canvas.panel(luck, "Dice")), canvas);
        let units = inside(canvas.panel(units, "Units"));
        self.scroll
            .draw(self.unit_lines(units.width, theme), units, canvas);
    }
}
