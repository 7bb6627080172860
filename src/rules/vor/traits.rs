//! Force Traits, which a campaign force brings to its battles.

use serde::{Deserialize, Serialize};

use super::game::Game;
use crate::dice::Test;
use crate::engine::{Habit, ModelId, Roll, RollKind, Step, Throw};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Traits {
    /// Added to both deployment rolls.
    pub strategy: i32,
    /// Added to the initiative.
    pub tactics: i32,
    pub morale: i32,
    pub luck: i32,
}

/// What a seat has left of its Morale and its Luck.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rerolls {
    pub morale: i32,
    pub luck: i32,
}

impl Rerolls {
    pub const fn of(traits: Traits) -> Self {
        Self {
            morale: traits.morale,
            luck: traits.luck,
        }
    }

    const fn for_roll(&mut self, kind: RollKind) -> (&mut i32, &'static str) {
        match kind {
            RollKind::Nerve => (&mut self.morale, "morale"),
            _ => (&mut self.luck, "luck"),
        }
    }
}

impl Game {
    /// A test that the model's seat may spend a point of Luck on, if it fails.
    pub fn test_with_luck(&mut self, model: ModelId, roll: Roll, test: Test) -> Step<Throw> {
        let throw = self.test(roll.clone(), test)?;
        if throw.passed {
            return Ok(throw);
        }
        Ok(self.reroll(model, roll, test)?.unwrap_or(throw))
    }

    /// None if the seat has no point to spend on it, or keeps it.
    pub fn reroll(&mut self, model: ModelId, roll: Roll, test: Test) -> Step<Option<Throw>> {
        let seat = self.seat_of(model);
        let mut rerolls = self.state.rerolls[seat.index()];
        let (left, name) = rerolls.for_roll(roll.kind);
        if *left <= 0 {
            return Ok(None);
        }
        let passing_faces = test.die.faces().filter(|&face| test.passes(face)).count();
        let prompt = format!(
            "spend a point of {name} to roll again ({}, needing {})?",
            roll.label, test.need
        );
        if passing_faces == 0
            || !self.confirm(seat, prompt, Habit::new(name, None), passing_faces >= 5)?
        {
            return Ok(None);
        }
        *left -= 1;
        self.state_mut().rerolls[seat.index()] = rerolls;
        self.test(roll, test).map(Some)
    }
}
