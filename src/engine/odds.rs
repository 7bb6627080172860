//! Asking a ruleset about one attack, with no game.

use crate::force::ModelSpec;
use crate::id::{Id, Unknown};
use crate::table::Length;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OddsQuery {
    pub attacker: ModelSpec,
    pub target: ModelSpec,
    pub weapon: Option<Id>,
    /// None where neither `--range` nor `--melee` is given.
    pub distance: Option<Distance>,
    /// All are among the catalogue's circumstances.
    pub with: Vec<Id>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Distance {
    Range(Length),
    Melee,
}

impl OddsQuery {
    pub fn has(&self, circumstance: &str) -> bool {
        self.with.iter().any(|id| id.as_str() == circumstance)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Odds {
    /// The chance of at least one hit.
    pub hit: f64,
    /// The chance that exactly so many wounds are lost, from none.
    pub wounds: Vec<f64>,
    /// A line for each roll, with its modifiers.
    pub explanation: Vec<String>,
}

/// Why the rules forbid an attack, as a sentence.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Forbidden(String);

impl Forbidden {
    pub fn new(why: impl ToString) -> Self {
        Self(why.to_string())
    }
}

impl From<Unknown> for Forbidden {
    fn from(unknown: Unknown) -> Self {
        Self::new(unknown)
    }
}
