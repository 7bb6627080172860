//! The scenario files.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

use crate::engine::{self, MapChoice, Placement, Seat};
use crate::files::assets;
use crate::force::Points;
use crate::id::Id;

pub const USUAL: Id = Id::literal("most-survivors");

/// In the scenarios that have such roles.
pub const DEFENDER: Seat = Seat::FIRST;
pub const ATTACKER: Seat = Seat::SECOND;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    name: String,
    goal: String,
    pub victory: Victory,
    #[serde(default)]
    pub turns: Option<NonZeroU16>,
    map: MapChoice,
    forces: Vec<Id>,
    #[serde(default)]
    pub starts: Vec<Placement>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Victory {
    MostSurvivors,
    StrategicWithdrawal,
    Objectives,
    HoldThePass,
    TakeThePosition,
    SeekAndDestroy,
}

/// The share of its models that a force can lose before it thinks of withdrawing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Losses {
    Half,
    Quarter,
}

/// The usual one first, and then in the book's order.
pub fn load() -> Vec<(Id, Scenario)> {
    let mut scenarios = assets::load_folder::<Scenario>("urban-war/scenarios");
    scenarios.sort_by_key(|(id, scenario)| (*id != USUAL, scenario.victory));
    scenarios
}

impl Scenario {
    pub fn listing(&self, id: &Id) -> engine::Scenario {
        engine::Scenario {
            id: id.clone(),
            name: self.name.clone(),
            goal: self.goal.clone(),
            seats: 2..=if self.victory.has_defender() { 2 } else { 4 },
            map: self.map.clone(),
            forces: self.forces.clone(),
        }
    }
}

impl Victory {
    const fn has_defender(self) -> bool {
        matches!(self, Self::HoldThePass | Self::TakeThePosition)
    }

    /// An attacker may spend half as much again. None where no limit was agreed.
    pub fn budget(self, seat: Seat, agreed: Points) -> Option<Points> {
        let is_attacker = self.has_defender() && seat == ATTACKER;
        let extra = Points(if is_attacker { agreed.0 / 2 } else { 0 });
        (agreed > Points(0)).then_some(agreed + extra)
    }
}

impl Losses {
    pub const fn are_reached(self, dead: usize, mustered: usize) -> bool {
        match self {
            Self::Half => dead * 2 >= mustered,
            Self::Quarter => dead * 4 >= mustered,
        }
    }
}
