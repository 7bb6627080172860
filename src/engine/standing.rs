//! Answers that a player gives once and for all, so as not to be nagged.

use serde::{Deserialize, Serialize};

use super::{Choice, Command, Draft, Habit, Purpose, Question, Seat, UnitId};
use crate::id::Id;
use crate::table::Length;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Policy {
    #[default]
    Ask,
    Never,
    Always,
    /// Always this near, and never farther off.
    Within(Length),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StandingAnswer {
    pub seat: Seat,
    /// None for all of the seat's units.
    pub unit: Option<UnitId>,
    /// None for every topic.
    pub topic: Option<Id>,
    pub policy: Policy,
}

impl StandingAnswer {
    fn covers(&self, seat: Seat, unit: Option<UnitId>, topic: Option<&Id>) -> bool {
        self.seat == seat
            && (self.unit.is_none() || self.unit == unit)
            && (self.topic.is_none() || self.topic.as_ref() == topic)
    }
}

/// A later one overrides an earlier.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Standing(Vec<StandingAnswer>);

impl Standing {
    pub fn set(&mut self, answer: StandingAnswer) {
        self.0
            .retain(|old| !answer.covers(old.seat, old.unit, old.topic.as_ref()));
        self.0.push(answer);
    }

    pub fn all(&self) -> &[StandingAnswer] {
        &self.0
    }

    pub fn policy(&self, seat: Seat, habit: &Habit) -> Policy {
        let mut latest_first = self.0.iter().rev();
        let found = latest_first.find(|it| it.covers(seat, habit.unit, Some(&habit.topic)));
        found.map(|answer| answer.policy).unwrap_or_default()
    }

    /// None if the player must be asked.
    pub fn answer(&self, question: &Question) -> Option<Command> {
        let blank = question.blank();
        let verdict = |choice: &Choice| self.verdict(question.seat(), choice.habit.as_ref()?);
        if blank
            .choices()
            .iter()
            .all(|choice| verdict(choice).is_none())
        {
            return None;
        }
        let open: Vec<_> = blank.open_choices().collect();
        let taken = open
            .iter()
            .filter(|(choice, _)| verdict(choice) == Some(true));
        let best = taken
            .filter_map(|(_, draft)| draft.suggestion())
            .reduce(|best, next| {
                if next.worth() > best.worth() {
                    next
                } else {
                    best
                }
            });
        let nothing_is_left = || {
            let is_settled = |choice: &Choice| {
                choice.minor
                    || choice.purpose == Some(Purpose::Decline)
                    || verdict(choice).is_some()
            };
            open.iter().all(|(choice, _)| is_settled(choice))
        };
        let answer = best.or_else(|| nothing_is_left().then(|| question.declining())?);
        answer.as_ref().map(Draft::command)
    }

    /// Whether to take the offer; none to ask.
    fn verdict(&self, seat: Seat, habit: &Habit) -> Option<bool> {
        match self.policy(seat, habit) {
            Policy::Ask => None,
            Policy::Never => Some(false),
            Policy::Always => Some(true),
            Policy::Within(range) => Some(habit.gap.is_none_or(|gap| gap <= range)),
        }
    }
}
