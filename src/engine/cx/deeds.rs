//! Short ways to emit the commonest events, and to ask the commonest question.

use super::{Cx, Step};
use crate::engine::{
    Action, Ask, Event, Fate, Habit, Menu, ModelId, Muster, Offer, Purpose, Route, Ruleset, Seat,
    Subject, Token, UnitId,
};
use crate::force::Points;
use crate::id::{Id, Text};
use crate::table::Facing;

/// When a scenario with no limit of its own is called off.
pub const LONGEST_GAME: u16 = 30;

impl<R: Ruleset> Cx<R> {
    /// All that happens inside is one line of the log, which opens to the dice. An action within
    /// another of the same side and purpose, as a shot within a volley, joins its line.
    pub fn act<T>(&mut self, action: Action, rule: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        self.emit(Event::Began(Box::new(action)));
        let result = rule(self)?;
        self.emit(Event::Ended);
        Ok(result)
    }

    /// Sets the last turn: the players' own, or else the scenario's, or else the thirtieth.
    pub fn limit_turns(&mut self, scenario: Option<u16>) {
        let last = self.setup.turns.or(scenario).unwrap_or(LONGEST_GAME);
        self.emit(Event::TurnLimit(last));
    }

    pub fn begin_turn(&mut self) {
        self.emit(Event::TurnBegan(self.board.turn() + 1));
    }

    pub fn begin_phase(&mut self, phase: impl Into<Text>) {
        self.emit(Event::PhaseBegan(phase.into()));
    }

    /// Nothing is journalled if it faces that way already.
    pub fn turn_to(&mut self, model: ModelId, facing: Facing) {
        if self.board[model].base.facing != facing {
            self.emit(Event::Turned(model, facing));
        }
    }

    pub fn activate(&mut self, subject: impl Into<Subject>) {
        self.emit(Event::Activated(subject.into()));
    }

    /// Moves the model along the route, or sets it down if the route has no path.
    pub fn follow(&mut self, route: &Route) {
        let (model, end) = (route.model, route.end);
        self.emit(match route.path[..] {
            [] => Event::Placed(model, end.at, end.facing),
            _ => Event::Moved(model, route.path.clone(), end.facing),
        });
    }

    /// Takes at most the wounds that it has, and returns how many are left. Whether it then dies
    /// is for the rules to say.
    pub fn wound(&mut self, model: ModelId, wounds: u16) -> u16 {
        let lost = wounds.min(self.board[model].wounds);
        if lost > 0 {
            self.emit(Event::Wounded(model, lost));
        }
        self.board[model].wounds
    }

    pub fn remove(&mut self, model: ModelId, fate: Fate, by: Option<ModelId>) {
        self.emit(Event::Removed { model, fate, by });
    }

    /// `what` reads after "for": `c.1`, `holding the relay`.
    pub fn score(&mut self, seat: Seat, points: Points, what: impl Into<Text>) {
        if points != Points(0) {
            self.emit(Event::Scored(seat, points, what.into()));
        }
    }

    /// The rest of a sentence about the subject, such as `is knocked down`.
    pub fn note(&mut self, subject: impl Into<Subject>, what: impl Into<Text>) {
        self.emit(Event::Noted(subject.into(), what.into()));
    }

    pub fn set_token(&mut self, id: Id, token: Token) {
        self.emit(Event::TokenSet(id, Box::new(token)));
    }

    /// Brings a new unit into reserve.
    pub fn muster(&mut self, muster: Muster) -> UnitId {
        let unit = self.next_unit();
        self.emit(Event::Mustered(Box::new(muster)));
        unit
    }

    /// Makes a new unit of some models. It has none of its own in a
    /// [`ByModel`](crate::engine::ByModel).
    pub fn split_off(&mut self, models: Vec<ModelId>, name: impl Into<Text>) -> UnitId {
        let (into, name) = (self.next_unit(), name.into());
        self.emit(Event::Regrouped { models, into, name });
        into
    }

    /// Asks `yes` or `no`, with a default and a standing answer.
    pub fn confirm(
        &mut self,
        ask: impl Into<Ask>,
        prompt: impl Into<Text>,
        habit: impl Into<Option<Habit>>,
        default: bool,
    ) -> Step<bool> {
        self.ask(ask, |_| {
            let yes = Offer::answer("yes", "Yes", true).purpose(Purpose::Decide);
            let yes = habit.into().into_iter().fold(yes, Offer::habit);
            let no = Offer::answer("no", "No", false).purpose(Purpose::Decline);
            Menu::list(
                prompt,
                [yes.preferred_if(default), no.preferred_if(!default)],
            )
        })
    }

    fn next_unit(&self) -> UnitId {
        UnitId::from_index(self.board.units().len())
    }
}
