//! What changes during a game and is not on the board.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::profile::Damage;
use crate::engine::{Board, ModelId, Seat, UnitId};
use crate::table::Cell;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub stage: Stage,
    pub activation: Option<Activation>,
    units: Vec<Status>,
    pub portals: Vec<Portal>,
    /// The seats that have destroyed a hunted unit, the earliest first.
    pub hunters: Vec<Seat>,
}

/// What the next step is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    Opening,
    Deploying(Seat),
    NewTurn,
    /// This seat, or the next that has a unit left, is to activate one.
    Activating(Seat),
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Status {
    pub turn: ThisTurn,
    /// For a vehicle this is being shaken.
    pub panicked: bool,
    /// An execution will have calmed it by its next activation.
    pub cowed: bool,
    pub morale: Morale,
    /// Who dealt it wounds for which its damage table is yet to be rolled.
    pub struck_by: Option<ModelId>,
    pub damage: Vec<Damage>,
    pub aboard: Option<UnitId>,
    /// The Phazon whose power shell it is in.
    pub shell: Option<ModelId>,
    /// Its enemies win by destroying it.
    pub hunted: bool,
}

/// What the marker phase clears.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ThisTurn {
    pub readiness: Readiness,
    pub moved: bool,
    pub leap_failed: bool,
    pub stalled: bool,
    pub fought_back: bool,
    pub wounded: bool,
    pub terrified: bool,
    /// Its overseer has freed a unit from its SPOMMs.
    pub has_overseen: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Readiness {
    #[default]
    Inactivated,
    Holding,
    Activated,
}

/// The one morale check that a unit can be made to take during any unit's activation.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Morale {
    #[default]
    Untested,
    Due,
    Tested,
}

/// How far the active unit has come.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Activation {
    pub unit: UnitId,
    /// The earliest order that it can still be given.
    pub next: Phase,
    /// Its chain was broken when it was activated, and is not yet mended.
    pub scattered: bool,
    /// A vehicle that has taken its parting blows, and may drive off.
    pub leaving: bool,
    pub assaulted: bool,
    pub free_of_spomm: bool,
    /// Models that have had their part in the shoot order.
    pub fired: Vec<ModelId>,
    /// Snipers and bombers that have failed a roll which they may not repeat just now.
    pub failed: Vec<ModelId>,
}

/// The orders, in the sequence in which they must come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Phase {
    Move,
    Hold,
    Shoot,
    Assault,
    Over,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Portal {
    pub phazon: ModelId,
    pub exit: Cell,
}

impl State {
    pub fn new(units: usize) -> Self {
        Self {
            stage: Stage::Opening,
            activation: None,
            units: vec![Status::default(); units],
            portals: Vec::new(),
            hunters: Vec::new(),
        }
    }

    pub fn fits(&self, board: &Board) -> bool {
        self.units.len() == board.units().len()
    }

    pub fn statuses_mut(&mut self) -> impl Iterator<Item = &mut Status> {
        self.units.iter_mut()
    }

    /// Only for rules that run during an activation.
    pub fn active(&mut self) -> &mut Activation {
        self.activation.as_mut().expect("a unit is active")
    }
}

impl Status {
    pub fn times(&self, result: Damage) -> usize {
        self.damage.iter().filter(|it| **it == result).count()
    }

    pub fn drive_hits(&self) -> usize {
        let is_drive = |it: &&Damage| matches!(it, Damage::Drive { .. });
        self.damage.iter().filter(is_drive).count()
    }

    pub fn is_gun_ruined(&self) -> bool {
        [Damage::Feed, Damage::Rail, Damage::Gun]
            .into_iter()
            .any(|result| self.times(result) > 1)
    }

    /// Whether it may still evade, counter-charge or set off its bombs when charged.
    pub fn can_react(&self) -> bool {
        self.turn.readiness != Readiness::Activated
    }
}

impl Index<UnitId> for State {
    type Output = Status;

    fn index(&self, unit: UnitId) -> &Status {
        &self.units[unit.index()]
    }
}

impl IndexMut<UnitId> for State {
    fn index_mut(&mut self, unit: UnitId) -> &mut Status {
        &mut self.units[unit.index()]
    }
}
