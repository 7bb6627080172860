//! All that is settled before a game begins.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::de::value::{Error as ValueError, StrDeserializer};
use serde::{Deserialize, Serialize};

use super::{Board, Placement, Seat};
use crate::dice::Seed;
use crate::force::Force;
use crate::id::{Id, Unknown};
use crate::table::Map;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    pub rules: Id,
    pub scenario: Id,
    pub seed: Seed,
    /// Overrides the scenario's own length.
    pub turns: Option<u16>,
    pub dice: DiceMode,
    /// A value for each of the ruleset's settings.
    pub settings: BTreeMap<Id, Id>,
    /// In the order of their seats.
    pub players: Vec<Player>,
    /// Models that are on the table before any rule is run.
    pub placements: Vec<Placement>,
    pub map: Arc<Map>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub name: String,
    /// None for a person.
    pub computer: Option<Level>,
    pub force: Force,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum DiceMode {
    #[default]
    Auto,
    /// Each die is a question to whoever rolls it.
    Manual,
}

/// How well the computer plays a seat.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    Random,
    Easy,
    #[default]
    Normal,
    Hard,
}

/// Why no game can be made of a set-up, as a sentence.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadSetup(String);

impl BadSetup {
    pub fn new(why: impl ToString) -> Self {
        Self(why.to_string())
    }
}

impl From<Unknown> for BadSetup {
    fn from(unknown: Unknown) -> Self {
        Self::new(unknown)
    }
}

impl Setup {
    /// The names of players who give none, which are also as many as there can be seats.
    pub const COLOURS: [&str; 4] = ["Red", "Blue", "Green", "Gold"];
    pub const SEATS: RangeInclusive<usize> = 2..=Self::COLOURS.len();
    pub const MOST_TURNS: u16 = 999;

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.players.len())
    }

    pub fn forces(&self) -> impl Iterator<Item = (Seat, &Force)> + Clone {
        self.seats()
            .zip(self.players.iter().map(|player| &player.force))
    }

    /// A setting as an enum with `#[serde(rename_all = "kebab-case")]`.
    pub fn choice<T: DeserializeOwned>(&self, setting: &str) -> Result<T, BadSetup> {
        let value = StrDeserializer::<ValueError>::new(self.value(setting)?);
        T::deserialize(value).map_err(|error| BadSetup::new(format!("`{setting}`: {error}")))
    }

    /// A setting that is `on` or `off`.
    pub fn switch(&self, setting: &str) -> Result<bool, BadSetup> {
        Ok(self.value(setting)? == "on")
    }

    pub fn number(&self, setting: &str) -> Result<i32, BadSetup> {
        let number = self.value(setting)?.parse();
        number.map_err(|_| BadSetup::new(format!("`{setting}` must be a number")))
    }

    pub fn value(&self, setting: &str) -> Result<&str, BadSetup> {
        let value = self.settings.get(&Id::new(setting)).map(Id::as_str);
        value.ok_or_else(|| BadSetup::new(format!("the setting `{setting}` has no value")))
    }

    pub(super) fn bare_board(&self) -> Board {
        let names = self.players.iter().map(|player| player.name.as_str());
        Board::bare(Arc::clone(&self.map), names)
    }
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Random, Self::Easy, Self::Normal, Self::Hard];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = Unknown;

    fn from_str(typed: &str) -> Result<Self, Unknown> {
        let named = |level: &Self| level.name().eq_ignore_ascii_case(typed);
        let level = Self::ALL.into_iter().find(named);
        level.ok_or_else(|| Unknown::new("level", typed, Self::ALL))
    }
}
