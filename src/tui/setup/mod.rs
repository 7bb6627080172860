//! Setting up a game: at once, or choice by choice.

mod fields;
pub mod launch;
mod plan;
mod quick;
#[cfg(test)]
mod tests;

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::keys::{Key, Keymap};
use super::screen::{AnyScreen, Context, Input, Screen, Transition};
use super::theme::Theme;
use super::widgets::{Canvas, Filled, Filling, Form, Page};
use super::{campaign, preview};
use crate::dice::Seed;
use crate::engine::Setup;
use crate::files::Home;
use crate::rules::{Campaign, Request};
use crate::save::SaveFile;
use fields::fields;
use plan::{Change, Kind, Plan};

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
        Self::of(Kind::Battle, home)
    }

    pub fn campaign(home: &Home) -> anyhow::Result<Self> {
        anyhow::ensure!(!Kind::Campaign.games().is_empty(), "no game has campaigns");
        Ok(Self::of(Kind::Campaign, home))
    }

    fn of(kind: Kind, home: &Home) -> Self {
        Self {
            plan: Plan::new(kind, home),
            form: Form::default(),
        }
    }

    fn start(&self, cx: &mut Context) -> anyhow::Result<AnyScreen> {
        let request = Request {
            rulebook: self.plan.rulebook(),
            ..self.plan.request.clone()
        };
        Ok(match self.plan.kind {
            Kind::Battle if self.plan.deploys_itself => {
                launch::begin(launch::deployed(request.start()?)?, cx)
            }
            Kind::Battle => launch::begin(request.start()?, cx),
            Kind::Campaign => {
                let campaign = Campaign::start(&request)?;
                campaign::open(SaveFile::fresh(&cx.home.saves(), &campaign), campaign, cx)
            }
        })
    }

    /// The table, or for a campaign how it goes.
    fn draw_outlook(&self, setup: &Setup, area: Rect, canvas: &mut Canvas) {
        let (theme, scenario) = (canvas.theme, self.plan.scenario());
        let sides = preview::sides(setup, self.plan.request.rulebook, theme);
        match self.plan.kind {
            Kind::Battle => {
                let inside = canvas.panel(area, preview::map_title(&setup.map));
                preview::draw_map(&setup.map, preview::above(sides, inside, canvas), canvas);
            }
            Kind::Campaign => {
                let inside = canvas.panel(area, scenario.name.as_str());
                let inside = preview::above(sides, inside, canvas).inner(Margin::new(2, 1));
                let words = [self.plan.request.rulebook.blurb, "", &scenario.goal];
                canvas.centred(inside, words.map(Line::from));
            }
        }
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
            Action::Start => match self.start(cx) {
                Ok(screen) => Transition::Replace(screen),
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
        let theme = canvas.theme;
        let title = match self.plan.kind {
            Kind::Battle => "New game",
            Kind::Campaign => "New campaign",
        };
        let [form, table] = preview::page(title, self.plan.rulebook().name, 42, area, canvas);
        let form = canvas.panel(form, "");
        self.form
            .draw(&fields(&self.plan, Some(theme)), form, canvas);
        match &self.plan.setup {
            Ok(setup) => self.draw_outlook(setup, table, canvas),
            Err(why) => preview::draw_fault(why, canvas.panel(table, "This will not do"), canvas),
        }
    }
}
