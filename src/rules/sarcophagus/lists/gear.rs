//! Equipment that is neither weapon nor armor.

use serde::{Deserialize, Serialize};

use super::{Amount, Sale};
use crate::id::Id;
use crate::table::Length;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gear {
    pub id: Id,
    pub name: String,
    #[serde(default)]
    pub weight: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sale: Option<Sale>,
    pub does: Use,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Use {
    Heal(Amount),
    Regenerate {
        amount: Amount,
        activations: i32,
    },
    Throw(Grenade),
    Snare(Snare),
    Bind,
    /// A bonus to hit with the main gun.
    Sight(i32),
    ExtendedMags,
    Stabilizer,
    Sling,
    Plating,
    Harness,
    UnderArmor,
    /// Brings this bonded model.
    Drone(Id),
    /// These two are used between the sorties of a campaign.
    EvacBeacon,
    Serum,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grenade {
    pub range: Length,
    pub radius: Length,
    pub payload: Payload,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Payload {
    Fragments {
        hits: Amount,
        damage: Amount,
    },
    /// It lasts for the rest of this Table Turn and so many more.
    Smoke {
        further_turns: Amount,
    },
    Concussion(Amount),
    Flash(Amount),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Snare {
    Bolas,
    Traps,
}

impl Use {
    /// Gear without charges works by being carried.
    pub fn has_charges(&self) -> bool {
        matches!(
            self,
            Self::Heal(_) | Self::Regenerate { .. } | Self::Throw(_) | Self::Snare(_) | Self::Bind
        )
    }
}
