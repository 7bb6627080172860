//! A model's part in the sortie: its activation, its ties to others, and how it left.

use serde::{Deserialize, Serialize};

use crate::engine::ModelId;
use crate::table::{Cell, Length};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Duty {
    pub stage: Stage,
    /// The cells that it has moved through this Table Turn, and how far that was.
    pub trail: Vec<Cell>,
    pub travelled: Length,
    /// The cell that it is part of the way up to.
    pub climbing: Option<Cell>,
    /// The foes that it has engaged from beyond base contact.
    pub holds_at_bay: Vec<ModelId>,
    /// Whose bonded drone or personal Pighound it is.
    pub owner: Option<ModelId>,
    /// The other figure of a Deceiver.
    pub double: Option<ModelId>,
    /// The model that it looks just like.
    pub masked_with: Option<ModelId>,
    /// Whether the other side sees only a blank counter.
    pub is_disguised: bool,
    pub last_hurt_by: Option<ModelId>,
    /// How it comes onto the table, if it is not waiting with its Group.
    pub entrance: Option<Entrance>,
    pub exit: Option<Exit>,
    pub alertness: Alertness,
    /// For a neutral, who has attacked it.
    pub assailants: Vec<Assailant>,
}

/// Where a model is in this Table Turn's activation.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    #[default]
    Waiting,
    Active,
    Done,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entrance {
    /// By any edge, on a roll or else surely.
    Infiltrating {
        is_sure: bool,
    },
    /// By its own edge, on a roll.
    Straggling,
    InTerrain,
    BesideAnAlly,
    /// It is being carried.
    Captive,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Casualty,
    Killed,
    Fled,
    Captured,
    /// Left as the scenario wanted, which is no loss.
    Escaped,
    /// A decoy, or a drone that went with its owner.
    Dismissed,
}

impl Exit {
    pub fn is_casualty(self) -> bool {
        matches!(self, Self::Casualty | Self::Killed)
    }
}

/// What a neutral knows of the warbands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Alertness {
    #[default]
    Wandering,
    /// It heard something there.
    Curious(Cell),
    Alerted,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assailant {
    pub model: ModelId,
    pub dice: i32,
    pub has_injured: bool,
}
