//! Setting up a game: at once, or choice by choice.

mod fields;
pub mod launch;
mod plan;
mod quick;
#[cfg(test)]
mod tests;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::keys::{Key, Keymap};
use super::preview;
use super::screen::{Context, Input, Screen, Transition};
use super::theme::Theme;
use super::widgets::{Canvas, Filled, Filling, Form, Page};
use crate::dice::Seed;
use crate::engine::{BadSetup, Game, Level};
use crate::files::Home;
use crate::rules::RULEBOOKS;
use fields::fields;
use plan::{Change, Plan};

pub use quick::QuickBattle;

pub struct NewGame {
    plan: Plan,
    form: Form,
}

pub enum Action {
    Fill(Filling),
    Change(Change),
    Reseed,
    Start,
    Leave,
}

impl From<Change> for Action {
    fn from(change: Change) -> Self {
        Self::Change(change)
    }
}

impl NewGame {
    pub fn new(home: &Home) -> Self {
        Self {
            plan: Plan::new(&RULEBOOKS.as_slice()[0], home),
            form: Form::default(),
        }
    }

    fn start(&self) -> Result<Game, BadSetup> {
        let game = self.plan.request.start()?;
        if self.plan.deploys_itself {
            launch::deployed(game)
        } else {
            Ok(game)
        }
    }
}

fn player_name(computer: &Option<Level>) -> String {
    match computer {
        None => "a person".to_owned(),
        Some(level) => format!("the computer, {level}"),
    }
}

impl Screen for NewGame {
    type Action = Action;

    fn keys(&self) -> Keymap<Action> {
        let keys = self
            .form
            .keys(&fields(&self.plan, None), Keymap::new(), Action::Fill);
        keys.hint('s', Action::Start, "start")
            .hint(Key::ESC, Action::Leave, "back")
            .alias('q', Action::Leave)
            .hint('r', Action::Reseed, "new seed")
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Transition {
        match action {
            Action::Fill(filling) => match self.form.fill(filling, fields(&self.plan, None)) {
                Filled::Action(action) => self.act(action, cx),
                Filled::Transition(transition) => transition,
            },
            Action::Change(change) => {
                self.plan.change(change, &cx.home);
                Transition::Stay
            }
            Action::Reseed => self.act(Change::Seed(Seed::fresh()).into(), cx),
            Action::Start => match self.start() {
                Ok(game) => Transition::Replace(launch::begin(game, cx)),
                Err(why) => Transition::push(Page::error("This game cannot start", why)),
            },
            Action::Leave => Transition::Pop,
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Transition {
        if self.form.mouse(&input, &fields(&self.plan, None)) {
            return self.act(Action::Fill(Filling::Open), cx);
        }
        Transition::Stay
    }

    fn prompt(&self, _: &Theme) -> Line<'static> {
        "Set up the game.".into()
    }

    fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
        let (theme, rulebook) = (canvas.theme, self.plan.request.rulebook);
        let [form, table] = preview::page("New game", rulebook.name, 42, area, canvas);
        let form = canvas.panel(form, "");
        self.form
            .draw(&fields(&self.plan, Some(theme)), form, canvas);
        match &self.plan.setup {
            Ok(setup) => {
                let inside = canvas.panel(table, preview::map_title(&setup.map));
                let sides = preview::sides(setup, rulebook, theme);
                preview::draw_map(&setup.map, preview::above(sides, inside, canvas), canvas);
            }
            Err(why) => preview::draw_fault(why, canvas.panel(table, "This will not do"), canvas),
        }
    }
}
