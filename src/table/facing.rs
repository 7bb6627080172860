//! The eight directions that a model can face.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::id::Unknown;

/// North is the top of the table.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Facing {
    #[default]
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Facing {
    /// Clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    /// One step this way, as columns and rows.
    pub const fn vector(self) -> (i16, i16) {
        match self {
            Self::North => (0, -1),
            Self::NorthEast => (1, -1),
            Self::East => (1, 0),
            Self::SouthEast => (1, 1),
            Self::South => (0, 1),
            Self::SouthWest => (-1, 1),
            Self::West => (-1, 0),
            Self::NorthWest => (-1, -1),
        }
    }

    /// The facing nearest to a vector of columns and rows; none for a vector of no length.
    pub fn nearest_to((columns, rows): (i32, i32)) -> Option<Self> {
        // The tangent of 22.5 degrees, where two facings meet, is all but 408/985.
        let counts = |part: i32, other: i32| part.abs() * 985 > other.abs() * 408;
        let sign = |part: i32, other: i32| i16::from(counts(part, other)) * part.signum() as i16;
        let vector = (sign(columns, rows), sign(rows, columns));
        Self::ALL.into_iter().find(|f| f.vector() == vector)
    }

    /// How far a vector goes ahead, and how far to the right. For a diagonal facing both come
    /// out too large by the root of two, which keeps them whole.
    pub const fn resolve(self, (columns, rows): (i32, i32)) -> (i32, i32) {
        let (across, down) = (self.vector().0 as i32, self.vector().1 as i32);
        (
            columns * across + rows * down,
            rows * across - columns * down,
        )
    }

    /// Turned clockwise by eighths of a circle; anticlockwise if negative.
    pub const fn turned(self, eighths: i8) -> Self {
        Self::ALL[(self as i16 + eighths as i16).rem_euclid(8) as usize]
    }

    pub const fn opposite(self) -> Self {
        self.turned(4)
    }

    pub const fn is_diagonal(self) -> bool {
        self as u8 % 2 == 1
    }

    /// The compass letters, as commands spell them.
    pub const fn abbreviation(self) -> &'static str {
        ["n", "ne", "e", "se", "s", "sw", "w", "nw"][self as usize]
    }
}

/// By its abbreviation, in either case.
impl FromStr for Facing {
    type Err = Unknown;

    fn from_str(typed: &str) -> Result<Self, Unknown> {
        let named = |facing: &Self| facing.abbreviation().eq_ignore_ascii_case(typed);
        let facing = Self::ALL.into_iter().find(named);
        facing.ok_or_else(|| Unknown::new("facing", typed, Self::ALL.map(Self::abbreviation)))
    }
}

impl fmt::Display for Facing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::North => "north",
            Self::NorthEast => "north-east",
            Self::East => "east",
            Self::SouthEast => "south-east",
            Self::South => "south",
            Self::SouthWest => "south-west",
            Self::West => "west",
            Self::NorthWest => "north-west",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vector_takes_the_nearest_facing() {
        assert_eq!(Facing::nearest_to((5, -2)), Some(Facing::East));
        assert_eq!(Facing::nearest_to((4, -2)), Some(Facing::NorthEast));
        assert_eq!(Facing::nearest_to((0, 0)), None);
    }

    #[test]
    fn turning_wraps_round_the_compass() {
        assert_eq!(Facing::North.turned(-1), Facing::NorthWest);
        assert_eq!(Facing::SouthWest.opposite(), Facing::NorthEast);
    }
}
