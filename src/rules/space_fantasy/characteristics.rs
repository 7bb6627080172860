//! What models and weapons are made of.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};

use super::doctrine::Doctrine;
use crate::force::Points;
use crate::id::Id;
use crate::table::{Footprint, Length};

/// One kind of model, with its options taken.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub id: Id,
    pub name: String,
    pub points: Points,
    pub stats: Stats,
    pub body: Body,
    pub weapons: Vec<Weapon>,
    /// Whether it has taken one of its unit's few special weapons.
    pub specialist: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stats {
    #[serde(deserialize_with = "rating")]
    pub ranged: i32,
    #[serde(deserialize_with = "rating")]
    pub melee: i32,
    /// The lowest die that passes a Leadership test.
    #[serde(deserialize_with = "rating")]
    pub leadership: i32,
    #[serde(default)]
    pub rank: Rank,
    /// The Activation Dice that it adds to its side's pool.
    #[serde(default)]
    pub dice: u8,
    #[serde(default, deserialize_with = "rating")]
    pub awkward: i32,
    #[serde(default)]
    pub traits: Vec<Trait>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trait {
    /// Leaves its battery to form a unit of its own, and lends the guns its sight.
    Spotter,
    /// May be given to the lash.
    Expendable,
    /// A Special Leader, who alone has this Doctrine to give.
    Confers(Doctrine),
}

/// Lowest first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rank {
    #[default]
    Ranker,
    UnitLeader,
    Seer,
    Officer(Level),
}

/// A level of the chain of command, lowest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Level {
    Platoon,
    Company,
    Battalion,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Body {
    Infantry {
        kind: Kind,
        #[serde(deserialize_with = "rating")]
        toughness: i32,
        #[serde(deserialize_with = "rating")]
        armor: i32,
    },
    Vehicle(Hull),
}

/// The types of infantry that a Preferred Type weapon can name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Trooper,
    Gun,
    Monster,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hull {
    pub footprint: Footprint,
    #[serde(deserialize_with = "rating")]
    pub front: i32,
    #[serde(deserialize_with = "rating")]
    pub other: i32,
    pub top: Top,
    /// Gives the Defensive Save in melee.
    #[serde(default)]
    pub field: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Top {
    Open,
    Closed,
    Sealed,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub id: Id,
    pub name: String,
    /// None for a melee weapon.
    #[serde(default)]
    pub range: Option<Length>,
    /// Rate of Fire or Rate of Attacks.
    #[serde(default = "once", deserialize_with = "rate")]
    pub rate: u8,
    #[serde(default)]
    pub template: Option<Blast>,
    #[serde(default, deserialize_with = "rating")]
    pub massive: i32,
    #[serde(default, deserialize_with = "rating")]
    pub ap: i32,
    #[serde(default, deserialize_with = "rating")]
    pub he: i32,
    #[serde(default, deserialize_with = "rating")]
    pub at: i32,
    #[serde(default, deserialize_with = "rating")]
    pub offense: i32,
    #[serde(default, deserialize_with = "rating")]
    pub defense: i32,
    /// How many times each wound counts toward Suppression.
    #[serde(default = "once")]
    pub suppression: u8,
    #[serde(default)]
    pub traits: Vec<WeaponTrait>,
}

/// Read as a byte, so that no figure in a player's own list can overflow a need.
fn rating<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
    u8::deserialize(deserializer).map(i32::from)
}

/// A template multiplies it by the models that it covers, and a volley by those that fire.
fn rate<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    const HIGHEST: u8 = 12;
    match u8::deserialize(deserializer)? {
        rate @ ..=HIGHEST => Ok(rate),
        rate => Err(serde::de::Error::custom(format!(
            "a rate is at most {HIGHEST}, not {rate}"
        ))),
    }
}

fn once() -> u8 {
    1
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum WeaponTrait {
    Heavy,
    Static,
    SingleOut,
    PreferredType,
    Indirect,
    NoFirefight,
    FirefightOnly,
    Flame,
    /// Fires only while the vehicle is Unbuttoned.
    Hatch,
    /// One kind of round for a gun that fires one kind a phase.
    MainGun,
    /// Gains from volley drill.
    Drilled,
}

/// The size of a template.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blast {
    Small,
    Medium,
    Large,
}

impl Profile {
    pub fn hull(&self) -> Option<Hull> {
        match self.body {
            Body::Vehicle(hull) => Some(hull),
            Body::Infantry { .. } => None,
        }
    }

    /// None for a vehicle.
    pub fn kind(&self) -> Option<Kind> {
        match self.body {
            Body::Infantry { kind, .. } => Some(kind),
            Body::Vehicle(_) => None,
        }
    }

    pub fn is_vehicle(&self) -> bool {
        self.hull().is_some()
    }

    pub fn has_hatches(&self) -> bool {
        self.hull().is_some_and(|hull| hull.top == Top::Closed)
    }

    pub fn has(&self, wanted: Trait) -> bool {
        self.stats.traits.contains(&wanted)
    }

    pub fn footprint(&self) -> Footprint {
        match self.body {
            Body::Vehicle(hull) => hull.footprint,
            Body::Infantry {
                kind: Kind::Trooper,
                ..
            } => Footprint::SINGLE,
            Body::Infantry { .. } => Footprint::square(2),
        }
    }

    pub fn height(&self) -> Length {
        match self.kind() {
            Some(Kind::Trooper | Kind::Gun) => Length::INCH,
            Some(Kind::Monster) | None => Length::inches(2),
        }
    }

    /// The best that it carries counts, whichever weapon it strikes with.
    pub fn melee_defense(&self) -> i32 {
        let defenses = self.weapons.iter().map(|weapon| weapon.defense);
        defenses.max().unwrap_or(0)
    }
}

impl Weapon {
    pub fn is(&self, wanted: WeaponTrait) -> bool {
        self.traits.contains(&wanted)
    }
}

impl Blast {
    pub const fn radius(self) -> Length {
        match self {
            Self::Small => Length::from_thousandths(1500),
            Self::Medium => Length::inches(3),
            Self::Large => Length::inches(6),
        }
    }
}

impl Level {
    pub const fn below(self) -> Option<Self> {
        match self {
            Self::Platoon => None,
            Self::Company => Some(Self::Platoon),
            Self::Battalion => Some(Self::Company),
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Platoon => "platoon",
            Self::Company => "company",
            Self::Battalion => "battalion",
        })
    }
}
