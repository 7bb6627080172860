//! The kinds of scenery, and what is physically true of each.
//!
//! What a kind costs to cross and what cover it gives is for each ruleset to say.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Length;

/// What stands on one cell.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Terrain {
    #[default]
    Open,
    /// Also a bridge, and a paved square.
    Road,
    Scrub,
    Woods,
    Rubble,
    Crater,
    ShallowWater,
    DeepWater,
    /// Ground that hurts: wire, embers, a chemical spill.
    Hazard,
    Smoke,
    Hedge,
    LowWall,
    Sandbags,
    Crates,
    Wall,
    /// A wall with a gap in it, from the sill up.
    Window,
    /// The inside of a building or ruin, doorways included.
    Floor,
    /// A roof or upper storey. The cell's ground is raised to it; nobody stands beneath.
    Roof,
    /// A ladder or stairs: the easy way between this cell and a higher one beside it.
    Ladder,
    Rock,
    Wreck,
    Chasm,
}

/// How a kind of terrain is laid out, which decides how most rules treat it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    /// Nothing to speak of stands there.
    Flat,
    /// A patch that models stand in.
    Area,
    /// Something low that models stand behind, and can scramble over.
    Linear,
    /// Something that nobody walks through.
    Impassable,
}

const WALL_HEIGHT: Length = Length::inches(3);
const WAIST_HEIGHT: Length = Length::from_thousandths(800);

impl Terrain {
    pub const ALL: [Self; 22] = [
        Self::Open,
        Self::Road,
        Self::Scrub,
        Self::Woods,
        Self::Rubble,
        Self::Crater,
        Self::ShallowWater,
        Self::DeepWater,
        Self::Hazard,
        Self::Smoke,
        Self::Hedge,
        Self::LowWall,
        Self::Sandbags,
        Self::Crates,
        Self::Wall,
        Self::Window,
        Self::Floor,
        Self::Roof,
        Self::Ladder,
        Self::Rock,
        Self::Wreck,
        Self::Chasm,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Open => "open ground",
            Self::Road => "road",
            Self::Scrub => "scrub",
            Self::Woods => "woods",
            Self::Rubble => "rubble",
            Self::Crater => "crater",
            Self::ShallowWater => "shallow water",
            Self::DeepWater => "deep water",
            Self::Hazard => "hazard",
            Self::Smoke => "smoke",
            Self::Hedge => "hedge",
            Self::LowWall => "low wall",
            Self::Sandbags => "sandbags",
            Self::Crates => "crates",
            Self::Wall => "wall",
            Self::Window => "window",
            Self::Floor => "floor",
            Self::Roof => "roof",
            Self::Ladder => "ladder",
            Self::Rock => "rock",
            Self::Wreck => "wreck",
            Self::Chasm => "chasm",
        }
    }

    /// The character that stands for it in a map file.
    pub const fn glyph(self) -> char {
        match self {
            Self::Open => '.',
            Self::Road => '=',
            Self::Scrub => ',',
            Self::Woods => 'T',
            Self::Rubble => ':',
            Self::Crater => 'u',
            Self::ShallowWater => '~',
            Self::DeepWater => 'W',
            Self::Hazard => '!',
            Self::Smoke => '*',
            Self::Hedge => 'h',
            Self::LowWall => '-',
            Self::Sandbags => 's',
            Self::Crates => 'x',
            Self::Wall => '#',
            Self::Window => 'o',
            Self::Floor => '_',
            Self::Roof => '^',
            Self::Ladder => 'H',
            Self::Rock => 'R',
            Self::Wreck => 'X',
            Self::Chasm => 'V',
        }
    }

    pub fn from_glyph(glyph: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.glyph() == glyph)
    }

    /// Whether any rulebook lets a model stand on it.
    pub const fn bears_weight(self) -> bool {
        !matches!(
            (self, self.form()),
            (Self::DeepWater, _) | (_, Form::Impassable)
        )
    }

    pub const fn form(self) -> Form {
        match self {
            Self::Open | Self::Road | Self::Ladder => Form::Flat,
            Self::Scrub
            | Self::Woods
            | Self::Rubble
            | Self::Crater
            | Self::ShallowWater
            | Self::DeepWater
            | Self::Hazard
            | Self::Smoke
            | Self::Floor
            | Self::Roof => Form::Area,
            Self::Hedge | Self::LowWall | Self::Sandbags | Self::Crates | Self::Window => {
                Form::Linear
            }
            Self::Wall | Self::Rock | Self::Wreck | Self::Chasm => Form::Impassable,
        }
    }

    /// How high it stands above its ground.
    pub const fn height(self) -> Length {
        match self {
            Self::Woods | Self::Smoke => Length::inches(4),
            Self::Wall | Self::Window | Self::Rock => WALL_HEIGHT,
            Self::Wreck => Length::inches(2),
            Self::Hedge | Self::LowWall | Self::Sandbags | Self::Crates => WAIST_HEIGHT,
            Self::Scrub | Self::Rubble => Length::from_thousandths(400),
            Self::Open
            | Self::Road
            | Self::Crater
            | Self::ShallowWater
            | Self::DeepWater
            | Self::Hazard
            | Self::Floor
            | Self::Roof
            | Self::Ladder
            | Self::Chasm => Length::ZERO,
        }
    }

    /// How high above its ground one cell of it stops all sight. Woods and other areas stop
    /// none: they thicken with depth.
    pub const fn opaque_height(self) -> Length {
        match (self, self.form()) {
            (Self::Window, _) => WAIST_HEIGHT,
            (_, Form::Linear | Form::Impassable) => self.height(),
            (_, Form::Flat | Form::Area) => Length::ZERO,
        }
    }

    /// Stone, metal or earth, which stops a bullet; leaves and smoke only hide.
    pub const fn is_solid(self) -> bool {
        self.is_building()
            || matches!(
                self,
                Self::Rubble
                    | Self::Crater
                    | Self::LowWall
                    | Self::Sandbags
                    | Self::Crates
                    | Self::Rock
                    | Self::Wreck
            )
    }

    pub const fn is_building(self) -> bool {
        matches!(self, Self::Wall | Self::Window | Self::Floor | Self::Roof)
    }

    pub const fn is_water(self) -> bool {
        matches!(self, Self::ShallowWater | Self::DeepWater)
    }

    /// Whether the two, side by side, are parts of one piece of scenery.
    pub fn joins(self, other: Self) -> bool {
        self == other
            || (self.is_building() && other.is_building())
            || (self.is_water() && other.is_water())
    }
}

impl fmt::Display for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_has_a_glyph_of_its_own() {
        for kind in Terrain::ALL {
            assert_eq!(Terrain::from_glyph(kind.glyph()), Some(kind));
        }
    }

    #[test]
    fn a_window_is_seen_through_above_its_sill() {
        assert!(Terrain::Window.opaque_height() < Terrain::Window.height());
        assert_eq!(Terrain::Wall.opaque_height(), Terrain::Wall.height());
    }
}
