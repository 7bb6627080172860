//! Suits, hulls and hides.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Part, Sale};
use crate::id::Id;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Armor {
    pub id: Id,
    pub name: String,
    pub save: i32,
    /// The Armor Value when new.
    pub value: i32,
    pub covers: Coverage,
    #[serde(default)]
    pub weight: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quirk: Option<Quirk>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sale: Option<Sale>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Coverage {
    HeadAndTorso,
    AllButLegs,
    Full,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quirk {
    Parry,
    Spiked,
    Razorscale,
    /// Shielded 3, which it lends to allies, and it stuns whoever breaks it.
    Aegis,
}

impl Coverage {
    pub fn includes(self, part: Part) -> bool {
        match self {
            Self::HeadAndTorso => !part.is_limb(),
            Self::AllButLegs => part != Part::Legs,
            Self::Full => true,
        }
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::HeadAndTorso => "H/T",
            Self::AllButLegs => "H/T/A",
            Self::Full => "full",
        })
    }
}
