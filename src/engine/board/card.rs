//! A model's profile as anybody may read it, in terms that belong to no rulebook.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::Seat;
use crate::force::Points;
use crate::id::{Id, Text};
use crate::table::{Footprint, Length};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    /// Its id in the army list; none on the card that stands in for a hidden identity.
    pub model: Option<Id>,
    pub name: Text,
    pub role: Role,
    pub footprint: Footprint,
    pub height: Length,
    /// How many it can lose.
    pub wounds: u16,
    pub worth: Points,
    /// Short names and values, such as `("RC", "5")`, in the book's order.
    pub stats: Vec<(Text, Text)>,
    /// Names, each with a line of figures.
    pub weapons: Vec<(Text, Text)>,
    /// Special rules and gear, named as in the glossary.
    pub rules: Vec<Text>,
    pub tactics: Tactics,
}

/// What a counter shows beside its unit's letter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Trooper,
    Leader,
    /// Carries a heavy or special weapon.
    Gunner,
    /// A medic, a spotter, a psychic.
    Specialist,
    Hero,
    Beast,
    Vehicle,
}

/// Rough figures by which a computer player judges where a model wants to be.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tactics {
    /// How far it moves in a turn in which it also attacks.
    pub speed: Length,
    /// How far it shoots to good effect; nothing if it has no gun.
    pub range: Length,
    /// Whether it would rather fight hand to hand.
    pub melee: bool,
}

/// A unit joining the game. Its models begin off the table.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Muster {
    /// None for neutrals.
    pub seat: Option<Seat>,
    pub name: Arc<str>,
    /// The commands that it serves under, highest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub under: Vec<String>,
    /// Runs of identical models, each with its count.
    pub models: Vec<(u16, Arc<Card>)>,
}

impl Muster {
    pub fn new(seat: Option<Seat>, name: &str, cards: impl IntoIterator<Item = Card>) -> Self {
        let mut models: Vec<(u16, Arc<Card>)> = Vec::new();
        for card in cards {
            match models.last_mut() {
                Some((count, last)) if **last == card => *count += 1,
                _ => models.push((1, Arc::new(card))),
            }
        }
        Self {
            seat,
            name: name.into(),
            under: Vec::new(),
            models,
        }
    }

    pub fn serving_under(self, under: Vec<String>) -> Self {
        Self { under, ..self }
    }

    /// One for each model.
    pub fn cards(&self) -> impl Iterator<Item = &Arc<Card>> {
        let runs = self.models.iter();
        runs.flat_map(|(count, card)| std::iter::repeat_n(card, usize::from(*count)))
    }
}
