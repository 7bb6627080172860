//! What the Doctrines are, and when and to whom each may be given.

use serde::{Deserialize, Serialize};

use super::attack::Phase;
use super::lists::Role;
use crate::id::Id;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Doctrine {
    VolleyDrill,
    FireAndMove,
    OnYourFeet,
    HoldTheLine,
    Foresight,
    RedHymn,
    Headlong,
    TheLash,
    BeyondFear,
    AshVeil,
}

/// A Doctrine as a faction has it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Teaching {
    pub doctrine: Doctrine,
    pub id: Id,
    pub name: String,
    /// What one of the Activation Dice must reach.
    pub number: i32,
    pub for_units: Recipients,
    /// Whether only a Special Leader can confer it.
    #[serde(default)]
    pub personal: bool,
    pub windows: Vec<Window>,
    /// What it does, in a few words.
    pub effect: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Recipients {
    Any,
    Infantry,
    Roles(Vec<Role>),
}

/// A moment at which Doctrines may be tried.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Window {
    /// As a phase of the player's own turn begins.
    Own(Phase),
    /// As a phase of the other player's turn begins.
    Enemy(Phase),
    /// In either player's Melee phase, once the charges are made.
    BeforeBlows,
    /// Just after the unit fails a Break or Fall Back test.
    FailedTest,
}

/// A set of Doctrines that costs nothing to copy.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Doctrines(u16);

impl Doctrines {
    pub fn contains(self, doctrine: Doctrine) -> bool {
        self.0 & (1 << doctrine as u16) != 0
    }

    pub fn insert(&mut self, doctrine: Doctrine) {
        self.0 |= 1 << doctrine as u16;
    }
}
