//! One die against one number.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A die, by its number of sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Die(pub u16);

impl Die {
    pub const D6: Self = Self(6);
    pub const D10: Self = Self(10);
    pub const D12: Self = Self(12);

    pub fn sides(self) -> i32 {
        self.0.into()
    }

    pub fn faces(self) -> impl Iterator<Item = i32> + Clone {
        1..=self.sides()
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "d{}", self.0)
    }
}

/// What the face of the die must show, with every modifier already counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Need {
    AtMost(i32),
    AtLeast(i32),
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtMost(face) => write!(f, "{face}-"),
            Self::AtLeast(face) => write!(f, "{face}+"),
        }
    }
}

/// The roll, the preview and the odds all read the same test.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Test {
    pub die: Die,
    pub need: Need,
}

impl Test {
    pub const fn at_most(die: Die, face: i32) -> Self {
        let need = Need::AtMost(face);
        Self { die, need }
    }

    pub const fn at_least(die: Die, face: i32) -> Self {
        let need = Need::AtLeast(face);
        Self { die, need }
    }

    /// The same test, except that the best face always passes and the worst always fails.
    pub fn with_naturals(self) -> Self {
        let sides = self.die.sides();
        match self.need {
            Need::AtMost(face) => Self::at_most(self.die, face.clamp(1, sides - 1)),
            Need::AtLeast(face) => Self::at_least(self.die, face.clamp(2, sides)),
        }
    }

    pub fn passes(self, face: i32) -> bool {
        match self.need {
            Need::AtMost(most) => face <= most,
            Need::AtLeast(least) => face >= least,
        }
    }

    pub fn chance(self) -> f64 {
        let sides = self.die.sides();
        let passing = match self.need {
            Need::AtMost(most) => most,
            Need::AtLeast(least) => (sides + 1).saturating_sub(least),
        };
        f64::from(passing.clamp(0, sides)) / f64::from(sides)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chance_is_the_share_of_passing_faces() {
        assert_eq!(Test::at_most(Die::D10, 7).chance(), 0.7);
        assert_eq!(Test::at_least(Die::D6, 4).chance(), 0.5);
        assert_eq!(Test::at_least(Die::D6, 9).chance(), 0.0);
    }

    #[test]
    fn naturals_leave_one_face_each_way() {
        assert_eq!(Test::at_most(Die::D10, 14).with_naturals().chance(), 0.9);
        assert_eq!(Test::at_least(Die::D10, 14).with_naturals().chance(), 0.1);
    }
}
