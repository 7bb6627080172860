//! A model as the army list prints it.

use serde::{Deserialize, Serialize};

use super::{Item, License, PerPart, Thresholds, Trait};
use crate::force::Points;
use crate::id::Id;
use crate::table::{Footprint, Length};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub id: Id,
    pub name: String,
    pub class: Class,
    #[serde(default)]
    pub price: Points,
    pub stats: Stats,
    pub parts: PerPart<Thresholds>,
    #[serde(default)]
    pub size: Size,
    /// A neutral has one of these sets of weapons, the first unless another is named.
    #[serde(default)]
    pub kits: Vec<Vec<Id>>,
    pub weapons: Vec<Id>,
    pub armor: Id,
    #[serde(default)]
    pub gear: Vec<Id>,
    #[serde(default)]
    pub traits: Vec<Trait>,
    #[serde(default)]
    pub natures: Vec<Nature>,
    /// A model that comes with it for nothing.
    pub companion: Option<Id>,
    #[serde(default)]
    pub hiring: Hiring,
}

impl Entry {
    /// Whether it is able to use an item, whoever sells it.
    pub fn may_use(&self, item: Item) -> bool {
        let bans = |ban| self.hiring.bans.contains(&ban);
        let is_banned = match item {
            Item::Weapon(weapon) => {
                bans(Ban::Weapons) || (weapon.weight >= 3 && bans(Ban::HeaviestWeapons))
            }
            Item::Armor(_) => bans(Ban::Armor),
            Item::Gear(_) => bans(Ban::Gear),
        };
        match item.sale().and_then(|sale| sale.license) {
            Some(License::Own(needed)) => !is_banned && self.traits.contains(&needed),
            _ => !is_banned,
        }
    }
}

/// `acc`, `cqc` and `grit` are what a d12 must reach.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stats {
    pub ap: i32,
    pub acc: i32,
    pub cqc: i32,
    pub vit: i32,
    pub grit: i32,
    pub movement: i32,
    pub eqp: i32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Class {
    Leader,
    Chaff,
    Core,
    Specialist,
    Elite,
    Bonded,
    Neutral,
    /// Somebody whom a scenario gives a side to protect.
    Ward,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Size {
    #[default]
    Standard,
    Large,
    Huge,
}

impl Size {
    /// The sizes above standard.
    pub const fn steps(self) -> i32 {
        self as i32
    }

    pub const fn footprint(self) -> Footprint {
        match self {
            Self::Standard => Footprint::SINGLE,
            Self::Large | Self::Huge => Footprint::square(2),
        }
    }

    pub const fn height(self) -> Length {
        Length::from_thousandths(match self {
            Self::Standard => 1300,
            Self::Large => 2000,
            Self::Huge => 2800,
        })
    }
}

/// What a model is. Unlike a trait, it can be neither switched off nor copied.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Nature {
    Drone,
    Hovers,
    BuiltInWeapons,
    ExtremeThreat,
    Exosuit,
    Noncombatant,
    Vehicle,
}

/// How a model bears on the building of a warband.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hiring {
    pub bans: Vec<Ban>,
    pub needs_leader: Option<Id>,
    pub extra_elites: usize,
    pub extra_xp_per_kill: i32,
    /// Under this Leader, two Specialists of these types may count as Core.
    pub counts_as_core: Vec<Id>,
}

/// What a model may not buy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ban {
    Armor,
    Weapons,
    /// Those of WGT 3.
    HeaviestWeapons,
    Gear,
}
