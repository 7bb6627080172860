//! The four parts of a body.

use std::fmt;
use std::ops::{Index, IndexMut, RangeInclusive};

use serde::{Deserialize, Serialize};

/// Both arms are one part, as are both legs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    Head,
    Torso,
    Arms,
    Legs,
}

impl Part {
    pub const ALL: [Self; 4] = [Self::Head, Self::Torso, Self::Arms, Self::Legs];

    /// The faces of the location die that strike it.
    pub const fn faces(self) -> RangeInclusive<i32> {
        match self {
            Self::Head => 11..=12,
            Self::Torso => 7..=10,
            Self::Arms => 4..=6,
            Self::Legs => 1..=3,
        }
    }

    pub fn at(face: i32) -> Self {
        let mut parts = Self::ALL.into_iter();
        let struck = parts.find(|part| part.faces().contains(&face));
        struck.expect("the location die is a d12")
    }

    /// Whether a location roll can be shifted to this part.
    pub fn is_within(self, shift: i32, face: i32) -> bool {
        let (lowest, highest) = self.faces().into_inner();
        (lowest - shift..=highest + shift).contains(&face)
    }

    pub const fn is_limb(self) -> bool {
        matches!(self, Self::Arms | Self::Legs)
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Head => "head",
            Self::Torso => "torso",
            Self::Arms => "arms",
            Self::Legs => "legs",
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PerPart<T> {
    head: T,
    torso: T,
    arms: T,
    legs: T,
}

impl<T> PerPart<T> {
    pub fn from_fn(of: impl FnMut(Part) -> T) -> Self {
        let [head, torso, arms, legs] = Part::ALL.map(of);
        Self {
            head,
            torso,
            arms,
            legs,
        }
    }
}

impl<T> Index<Part> for PerPart<T> {
    type Output = T;

    fn index(&self, part: Part) -> &T {
        match part {
            Part::Head => &self.head,
            Part::Torso => &self.torso,
            Part::Arms => &self.arms,
            Part::Legs => &self.legs,
        }
    }
}

impl<T> IndexMut<Part> for PerPart<T> {
    fn index_mut(&mut self, part: Part) -> &mut T {
        match part {
            Part::Head => &mut self.head,
            Part::Torso => &mut self.torso,
            Part::Arms => &mut self.arms,
            Part::Legs => &mut self.legs,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Harm {
    Sound,
    Injured,
    Destroyed,
}

/// The damage that injures a part, and the further damage that destroys it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thresholds(i32, i32);

impl Thresholds {
    pub const fn injured_at(self) -> i32 {
        self.0
    }

    pub const fn destroyed_at(self) -> i32 {
        self.0 + self.1
    }

    /// With the damage that does such harm raised by 1.
    pub const fn raised(self, harm: Harm) -> Self {
        match harm {
            Harm::Destroyed => Self(self.0, self.1 + 1),
            _ => Self(self.0 + 1, self.1),
        }
    }

    pub const fn harm(self, damage: i32) -> Harm {
        if damage >= self.destroyed_at() {
            Harm::Destroyed
        } else if damage >= self.injured_at() {
            Harm::Injured
        } else {
            Harm::Sound
        }
    }
}

impl fmt::Display for Thresholds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.0, self.1)
    }
}
