//! Range bands, and what a weapon does in each.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Roll;
use crate::table::Length;

/// A range band for shooting. Each is twelve inches deep and includes its far limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Band {
    Short,
    Medium,
    Long,
    Extreme,
}

impl Band {
    pub const ALL: [Self; 4] = [Self::Short, Self::Medium, Self::Long, Self::Extreme];

    /// None beyond extreme range.
    pub fn of(range: Length) -> Option<Self> {
        Self::ALL.into_iter().find(|band| range <= band.limit())
    }

    /// From one for short to four for extreme.
    pub const fn number(self) -> i32 {
        self as i32 + 1
    }

    pub const fn limit(self) -> Length {
        Length::inches(12 * self.number())
    }
}

/// The power of a hit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dam {
    Fixed(i32),
    /// The wielder's ST, with this modifier on the die.
    Strength(i32),
}

impl Dam {
    /// The roll to damage, for a wielder of this strength.
    pub fn roll(self, strength: i32, toughness: i32) -> Roll {
        match self {
            Self::Fixed(dam) => Roll::opposed(dam, toughness),
            Self::Strength(bonus) => Roll::opposed(strength, toughness).with(bonus, "weapon"),
        }
    }
}

impl fmt::Display for Dam {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(dam) => dam.fmt(f),
            Self::Strength(bonus) => write!(f, "ST{bonus:+}"),
        }
    }
}

/// One column of a weapon's profile. It reads `+1(x2)/5`: to hit, then Dam.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    #[serde(default)]
    pub hit: i32,
    #[serde(default = "one")]
    pub hit_dice: u32,
    pub dam: Dam,
    #[serde(default = "one")]
    pub dam_dice: u32,
}

const fn one() -> u32 {
    1
}

impl Line {
    /// One die to hit with no modifier, and one to damage.
    #[cfg(test)]
    pub const fn plain(dam: Dam) -> Self {
        Self {
            hit: 0,
            hit_dice: 1,
            dam,
            dam_dice: 1,
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let times = |dice| match dice {
            1 => String::new(),
            _ => format!("(x{dice})"),
        };
        let (hits, wounds) = (times(self.hit_dice), times(self.dam_dice));
        write!(f, "{:+}{hits}/{}{wounds}", self.hit, self.dam)
    }
}

/// A weapon's five columns. Where one is empty the weapon cannot be used.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lines {
    pub cc: Option<Line>,
    pub short: Option<Line>,
    pub medium: Option<Line>,
    pub long: Option<Line>,
    pub extreme: Option<Line>,
}

impl Lines {
    pub fn at(&self, band: Band) -> Option<Line> {
        match band {
            Band::Short => self.short,
            Band::Medium => self.medium,
            Band::Long => self.long,
            Band::Extreme => self.extreme,
        }
    }

    /// The far limit of its last band; none if it cannot shoot.
    pub fn reach(&self) -> Option<Length> {
        let last = Band::ALL.into_iter().rfind(|&band| self.at(band).is_some());
        last.map(Band::limit)
    }
}

/// The columns that have an entry: `CC -1/5, 12" +0/5, 24" +0/5`.
impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let close = self.cc.map(|line| format!("CC {line}"));
        let ranged = Band::ALL
            .into_iter()
            .filter_map(|band| Some(format!("{} {}", band.limit(), self.at(band)?)));
        let columns: Vec<_> = close.into_iter().chain(ranged).collect();
        f.write_str(&columns.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_belongs_to_the_nearer_band() {
        let band = |thousandths| Band::of(Length::from_thousandths(thousandths));
        assert_eq!(band(12_000), Some(Band::Short));
        assert_eq!(band(12_001), Some(Band::Medium));
        assert_eq!(band(48_000), Some(Band::Extreme));
        assert_eq!(band(48_001), None);
    }

    #[test]
    fn a_strength_bonus_goes_on_the_die() {
        assert_eq!(Dam::Strength(1).roll(1, 9).chance(), 0.2);
        assert_eq!(Dam::Fixed(2).roll(9, 9).chance(), 0.1);
    }

    #[test]
    fn a_profile_reads_column_by_column() {
        let lines = Lines {
            cc: Some(Line::plain(Dam::Strength(1))),
            short: ron::from_str("Some((hit: -1, hit_dice: 2, dam: Fixed(5)))").unwrap(),
            ..Lines::default()
        };
        assert_eq!(lines.to_string(), "CC +0/ST+1, 12\" -1(x2)/5");
        assert_eq!(lines.reach(), Some(Length::inches(12)));
    }
}
