//! Choosing the game and the faction of a new force.

use std::collections::BTreeMap;

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::Builder;
use crate::engine::{Faction, Rulebook};
use crate::force::Force;
use crate::id::Id;
use crate::rules::RULEBOOKS;
use crate::tui::keys::{Key, Keymap, Step};
use crate::tui::preview;
use crate::tui::screen::{Context, Input, Screen, Transition};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Canvas, List, Scroll, text};
use crate::tui::workpiece::{Original, Work};

pub struct NewForce {
    factions: Vec<(&'static Rulebook, &'static Faction)>,
    list: List,
}

#[derive(Debug, Clone, Copy)]
pub enum Action {
    Step(Step),
    Start,
    Leave,
}

impl Default for NewForce {
    fn default() -> Self {
        let factions = |rulebook: &'static Rulebook| {
            rulebook
                .catalogue()
                .factions
                .iter()
                .map(move |it| (rulebook, it))
        };
        Self {
            factions: RULEBOOKS.iter().flat_map(factions).collect(),
            list: List::default(),
        }
    }
}

impl Screen for NewForce {
    type Action = Action;

    fn keys(&self) -> Keymap<Action> {
        Keymap::new()
            .hint(Key::ENTER, Action::Start, "start")
            .hint(Key::ESC, Action::Leave, "back")
            .alias('q', Action::Leave)
            .list(Action::Step, "choose")
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        match action {
            Action::Step(step) => {
                self.list.step(step, self.factions.len());
                Transition::Stay
            }
            Action::Start => {
                let (rulebook, faction) = self.factions[self.list.selected];
                let force = Force {
                    rules: Id::literal(rulebook.id),
                    name: format!("My {}", faction.name.trim_start_matches("The ")),
                    faction: faction.id.clone(),
                    units: Vec::new(),
                    extras: BTreeMap::new(),
                };
                Transition::replace(Builder::new(Work::on(force, Original::New), rulebook))
            }
            Action::Leave => Transition::Pop,
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Transition {
        if self.list.mouse(&input, self.factions.len()) {
            return self.act(Action::Start, cx);
        }
        Transition::Stay
    }

    fn prompt(&self, _: &Theme) -> Line<'static> {
        "Choose a faction.".into()
    }

    fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
        let theme = canvas.theme;
        let [left, right] = preview::page("New force", "", 44, area, canvas);
        let left = canvas.panel(left, "Faction");
        let row = |(rulebook, faction): &(&Rulebook, &Faction)| {
            text::spread(
                faction.name.clone(),
                Line::styled(preview::short_name(rulebook), theme.dim),
                left.width - 2,
            )
        };
        self.list.draw(self.factions.iter().map(row), left, canvas);
        let (_, faction) = self.factions[self.list.selected];
        let right = canvas
            .panel(right, faction.name.as_str())
            .inner(Margin::new(1, 0));
        let models = faction.models.iter().map(|model| {
            text::spread(
                model.name.as_str(),
                Line::styled(model.points.to_string(), theme.dim),
                right.width.min(44),
            )
        });
        Scroll::default().draw(models.collect(), right, canvas);
    }
}
