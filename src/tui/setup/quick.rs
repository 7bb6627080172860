//! A battle in one key: choose a game, and both sides are already on the table.

use std::collections::BTreeMap;
use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span, Text};

use super::launch;
use crate::engine::{BadSetup, Game, Level, Rulebook, Seat, Viewer};
use crate::rules::{RULEBOOKS, Request};
use crate::tui::keys::{Key, Keymap, Step};
use crate::tui::preview;
use crate::tui::screen::{Context, Input, Mouse, Screen, Transition};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Canvas, List, Page, text};

/// In the order in which Right goes through them.
const OPPONENTS: [Option<Level>; 4] = [
    None,
    Some(Level::Normal),
    Some(Level::Hard),
    Some(Level::Easy),
];

#[derive(Default)]
pub struct QuickBattle {
    list: List,
    /// An index into [`OPPONENTS`].
    opponent: usize,
    opponent_panel: Rect,
    /// The battles that have been looked at, by their place in the list.
    battles: BTreeMap<usize, Result<Game, BadSetup>>,
}

#[derive(Debug, Clone, Copy)]
pub enum Action {
    Step(Step),
    /// So many opponents on.
    Opponent(usize),
    Fight,
    Leave,
}

impl QuickBattle {
    fn battle(&mut self) -> &Result<Game, BadSetup> {
        let index = self.list.selected;
        let set_out = || launch::deployed(Request::quick_battle(&RULEBOOKS[index]).start()?);
        self.battles.entry(index).or_insert_with(set_out)
    }

    fn fight(&mut self, cx: &mut Context) -> anyhow::Result<Transition> {
        let mut game = self.battle().clone()?;
        game.set_computer(Seat::from_index(1), OPPONENTS[self.opponent])?;
        Ok(Transition::Replace(launch::begin(game, cx)))
    }

    fn opponent_line(&self, theme: &Theme) -> Line<'static> {
        let name = match OPPONENTS[self.opponent] {
            None => "a friend at this keyboard".to_owned(),
            computer => crate::tui::board::names::player(computer),
        };
        let arrow = |arrow| Span::styled(arrow, theme.key);
        vec![arrow("◂ "), Span::styled(name, theme.strong), arrow(" ▸")].into()
    }
}

/// With its blurb, where the list has room for them all or this one is chosen.
fn item(rulebook: &Rulebook, has_blurb: bool, width: u16, theme: &Theme) -> Text<'static> {
    let mut lines = vec![Line::styled(rulebook.name, theme.strong)];
    if has_blurb {
        lines.extend(text::wrap(Line::styled(rulebook.blurb, theme.dim), width));
    }
    lines.push(Line::default());
    lines.into()
}

impl Screen for QuickBattle {
    type Action = Action;

    fn keys(&self) -> Keymap<Action> {
        let (on, back) = (Action::Opponent(1), Action::Opponent(OPPONENTS.len() - 1));
        let sideways = [
            (Key::RIGHT, on),
            ('l'.into(), on),
            (Key::TAB, on),
            (Key::LEFT, back),
            ('h'.into(), back),
        ];
        Keymap::new()
            .hint(Key::ENTER, Action::Fight, "fight")
            .group("Left Right", sideways, "opponent")
            .hinted()
            .hint(Key::ESC, Action::Leave, "back")
            .alias('q', Action::Leave)
            .list(Action::Step, "choose a game")
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Transition {
        match action {
            Action::Step(step) => self.list.step(step, RULEBOOKS.len()),
            Action::Opponent(stride) => self.opponent = (self.opponent + stride) % OPPONENTS.len(),
            Action::Fight => {
                let refusal = |error| Transition::push(Page::error("No battle", error));
                return self.fight(cx).unwrap_or_else(refusal);
            }
            Action::Leave => return Transition::Pop,
        }
        Transition::Stay
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Transition {
        match input {
            Input::Mouse(Mouse::Click, at) if self.opponent_panel.contains(at) => {
                self.act(Action::Opponent(1), cx)
            }
            _ if self.list.mouse(&input, RULEBOOKS.len()) => self.act(Action::Fight, cx),
            _ => Transition::Stay,
        }
    }

    fn alarm(&self) -> Option<Duration> {
        (!self.battles.contains_key(&self.list.selected)).then_some(Duration::ZERO)
    }

    fn tick(&mut self, _: Duration, _: &mut Context) -> Transition {
        self.battle();
        Transition::Stay
    }

    fn prompt(&self, _: &Theme) -> Line<'static> {
        "Choose a game.".into()
    }

    fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
        let theme = canvas.theme;
        let [left, right] = preview::page("Quick battle", "", 33, area, canvas);
        let [games, opponent] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(3)]).areas(left);
        let games = canvas.panel(games, "Game");
        let width = games.width - List::MARGIN;
        let full_height: usize = RULEBOOKS
            .iter()
            .map(|it| item(it, true, width, theme).height())
            .sum();
        let (is_roomy, chosen) = (full_height <= games.height.into(), self.list.selected);
        let items = RULEBOOKS.iter().enumerate();
        let items = items
            .map(|(index, rulebook)| item(rulebook, is_roomy || index == chosen, width, theme));
        self.list.draw(items, games, canvas);
        self.opponent_panel = opponent;
        let opponent = canvas.panel(opponent, "Opponent").inner(Margin::new(1, 0));
        canvas.line(opponent, self.opponent_line(theme));
        match self.battles.get(&chosen) {
            Some(Ok(game)) => {
                let view = game.view(Viewer::Public);
                let (scenario, goal) = view.announcements().first().cloned().unwrap_or_default();
                let inside = canvas.panel(right, scenario);
                let mut words = preview::sides(game.setup(), game.rulebook(), theme);
                words.push(Line::styled(goal, theme.dim));
                preview::draw_view(view, preview::above(words, inside, canvas), canvas);
            }
            Some(Err(why)) => preview::draw_fault(why, canvas.panel(right, ""), canvas),
            None => drop(canvas.panel(right, "")),
        }
    }
}
