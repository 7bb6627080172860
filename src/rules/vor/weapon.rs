//! Weapons, and the abilities that strike like them.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::profile::Size;
use crate::id::Id;
use crate::table::{FireArc, Length};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub id: Id,
    pub name: String,
    /// In MP.
    pub cost: i32,
    /// The most uses in a turn.
    pub uses: Option<u8>,
    pub delivery: Delivery,
    pub power: Power,
    #[serde(default)]
    pub piercing: Piercing,
    #[serde(default = "one_point")]
    pub damage: i32,
    #[serde(default)]
    pub traits: Vec<Trait>,
}

pub const fn one_point() -> i32 {
    1
}

/// How an attack gets to its target.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Delivery {
    Melee,
    /// Each band with its inclusive end and its modifier, nearest first.
    Ranged(Vec<(Band, Length, i32)>),
    Splash,
    Shockwave,
    SoulForge,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Band {
    Short,
    Medium,
    Long,
}

impl Band {
    pub const ALL: [Self; 3] = [Self::Short, Self::Medium, Self::Long];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Short => "short",
            Self::Medium => "medium",
            Self::Long => "long",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Power {
    Fixed(i32),
    /// The wielder's POW, and this much more.
    Own(i32),
}

/// The armor modifier.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Piercing {
    Modifier(i32),
    NoTest,
}

impl Default for Piercing {
    fn default() -> Self {
        Self::Modifier(0)
    }
}

impl Piercing {
    pub const fn worsened(self, by: i32) -> Self {
        match self {
            Self::Modifier(modifier) => Self::Modifier(modifier - by),
            Self::NoTest => Self::NoTest,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trait {
    Unarmed,
    PointBlank,
    FullAuto,
    Blast(Length),
    Indirect,
    /// May be thrown blind.
    Grenade,
    /// A support weapon, which acid rain can ruin.
    Heavy,
    IgnoresTerrain,
    Turret,
    HullMounted,
    /// Stronger on the first blow of a charge.
    Lunging,
    Unwieldy,
    /// Knocks down small and medium models.
    Felling,
    Parries,
    Gore,
    TwoArmorTests,
    Shocking,
    /// No other weapon may be used in the same turn.
    Exclusive,
    /// Lost on a critical hit.
    Lodges,
    SeeksArmor,
    /// Works only on a Brains Test.
    Mystic,
    /// Leaves a cloud until the turn ends.
    Lingers,
    Mutates,
}

pub const SPLASH_LENGTH: Length = Length::inches(8);
pub const SMALL_CONE_LENGTH: Length = Length::inches(4);
/// A shockwave runs this many inches and a roll more.
pub const SHOCKWAVE_START: i32 = 6;
pub const SOUL_FORGE_RADIUS: Length = Length::inches(2);

impl Weapon {
    pub fn unarmed(size: Size) -> Self {
        Self {
            id: Id::literal("unarmed"),
            name: "Unarmed".into(),
            cost: if size == Size::Large { 4 } else { 3 },
            uses: None,
            delivery: Delivery::Melee,
            power: Power::Own(0),
            piercing: Piercing::default(),
            damage: 1,
            traits: vec![Trait::Unarmed],
        }
    }

    pub fn is(&self, kind: Trait) -> bool {
        self.traits.contains(&kind)
    }

    /// Whether a player's own weapon is one that the rules can work with.
    pub fn is_plausible(&self) -> bool {
        let (Power::Fixed(power) | Power::Own(power)) = self.power;
        let modifier = match self.piercing {
            Piercing::Modifier(modifier) => modifier,
            Piercing::NoTest => 0,
        };
        let bands = match &self.delivery {
            Delivery::Ranged(bands) => &bands[..],
            _ => &[],
        };
        let mut modifiers = bands.iter().map(|band| band.2).chain([power, modifier]);
        [self.cost, self.damage]
            .iter()
            .all(|it| (0..=20).contains(it))
            && modifiers.all(|it| (-20..=20).contains(&it))
            && bands.is_sorted_by_key(|band| band.1)
            && self
                .blast()
                .is_none_or(|radius| (Length::ZERO..=Length::inches(12)).contains(&radius))
    }

    pub fn is_melee(&self) -> bool {
        self.delivery == Delivery::Melee
    }

    /// Whether it shoots at a model of its wielder's choosing, under the rules for picking targets.
    pub fn is_gun(&self) -> bool {
        matches!(self.delivery, Delivery::Ranged(_) | Delivery::Splash)
    }

    pub fn blast(&self) -> Option<Length> {
        self.traits.iter().find_map(|kind| match kind {
            Trait::Blast(radius) => Some(*radius),
            _ => None,
        })
    }

    pub fn arc(&self) -> FireArc {
        if self.is(Trait::Turret) {
            FireArc::AllRound
        } else if self.is(Trait::HullMounted) {
            FireArc::Front90
        } else {
            FireArc::Front180
        }
    }

    /// The farthest that it can ever strike.
    pub fn reach(&self) -> Length {
        match &self.delivery {
            Delivery::Melee => Length::ZERO,
            Delivery::Ranged(bands) => bands.last().map_or(Length::ZERO, |band| band.1),
            Delivery::Splash => SPLASH_LENGTH,
            Delivery::Shockwave => Length::inches(SHOCKWAVE_START + 10),
            Delivery::SoulForge => SOUL_FORGE_RADIUS,
        }
    }

    /// The end of its last band that is no longer than this one.
    pub fn reach_within(&self, longest: Band) -> Length {
        let Delivery::Ranged(bands) = &self.delivery else {
            return self.reach();
        };
        let last = bands.iter().rfind(|(band, ..)| *band <= longest);
        last.map_or(Length::ZERO, |band| band.1)
    }

    pub fn can_go_blind(&self, range: Length) -> bool {
        self.is(Trait::Grenade) && range <= self.reach_within(Band::Short)
    }

    /// The band that holds this range, with its modifier.
    pub fn band(&self, range: Length) -> Option<(Band, i32)> {
        let Delivery::Ranged(bands) = &self.delivery else {
            return None;
        };
        let band = bands.iter().find(|(_, end, _)| range <= *end)?;
        Some((band.0, band.2))
    }
}

/// Its figures, as a card shows them: `3 MP x2 10/20/30" P4 AM-1`.
impl fmt::Display for Weapon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} MP", self.cost)?;
        if let Some(uses) = self.uses {
            write!(f, " x{uses}")?;
        }
        match &self.delivery {
            Delivery::Melee => write!(f, " melee")?,
            Delivery::Ranged(bands) => {
                let ends = bands
                    .iter()
                    .map(|band| band.1.inches_rounded_up().to_string());
                write!(f, " {}\"", ends.collect::<Vec<_>>().join("/"))?;
            }
            Delivery::Splash => write!(f, " splash")?,
            Delivery::Shockwave => write!(f, " line")?,
            Delivery::SoulForge => return write!(f, " all within 2\" test GUT or die"),
        }
        match self.power {
            _ if self.is(Trait::Mutates) => write!(f, " mutates")?,
            Power::Fixed(power) => write!(f, " P{power}")?,
            Power::Own(0) => write!(f, " POW")?,
            Power::Own(bonus) => write!(f, " POW{bonus:+}")?,
        }
        match self.piercing {
            Piercing::Modifier(0) => {}
            Piercing::Modifier(modifier) => write!(f, " AM{modifier}")?,
            Piercing::NoTest => write!(f, " no armor")?,
        }
        if self.damage > 1 {
            write!(f, " D{}", self.damage)?;
        }
        self.traits.iter().try_for_each(|kind| match kind {
            Trait::Blast(radius) => write!(f, " blast {radius}"),
            Trait::Indirect => write!(f, " indirect"),
            Trait::FullAuto => write!(f, " full-auto"),
            Trait::PointBlank => write!(f, " point-blank"),
            _ => Ok(()),
        })
    }
}
