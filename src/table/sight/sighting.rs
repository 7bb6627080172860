//! What a looker sees of a target.

use std::fmt;

use crate::table::{Cell, Length, Terrain};

/// A share of a whole, from 0 to 100.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Percent(pub u8);

impl Percent {
    pub const NONE: Self = Self(0);
    pub const HALF: Self = Self(50);
    pub const ALL: Self = Self(100);
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Obstacle {
    /// The brow of a hill, or the edge of a roof.
    Ground,
    /// Something opaque, or an area too deep to see through.
    Terrain(Terrain),
    /// Ask the occupancy who stands on the obstruction's cell.
    Figure,
}

/// A cell that hides some of the target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Obstruction {
    pub obstacle: Obstacle,
    pub cell: Cell,
    /// Edge to edge: nothing if the target touches it, an inch with one cell between.
    pub gap_to_target: Length,
    pub gap_to_looker: Length,
}

/// How much of one upright strip of the target an obstruction hides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Shadow {
    pub strip: u32,
    pub hides: Percent,
    pub cast_by: Obstruction,
}

/// A target in sight. Each cell of it is judged as three upright strips, so a corner hides a
/// third of a small figure, and a low wall the lower part of all three.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sighting {
    pub(super) strips: u32,
    /// In the order of their strips.
    pub(super) shadows: Vec<Shadow>,
    pub(super) areas: Vec<(Terrain, Length)>,
}

impl Sighting {
    /// Never nothing, since the target is in sight.
    pub fn shows(&self) -> Percent {
        let hidden = self.hidden_by(|_| true);
        Percent((Percent::ALL.0 - hidden.0).max(1))
    }

    /// How much the obstructions that count would hide if there were no others, rounded up.
    /// This is how to ask about cover: `hidden_by(|it| it.gap_to_target <= Length::INCH)`.
    pub fn hidden_by(&self, counts: impl Fn(&Obstruction) -> bool) -> Percent {
        let strips = self.shadows.chunk_by(|one, next| one.strip == next.strip);
        let hidden = strips.filter_map(|shadows| {
            let counted = shadows.iter().filter(|shadow| counts(&shadow.cast_by));
            counted.map(|shadow| u32::from(shadow.hides.0)).max()
        });
        Percent(hidden.sum::<u32>().div_ceil(self.strips.max(1)) as u8)
    }

    /// All that hides any of the target. A cell may come more than once.
    pub fn obstructions(&self) -> impl Iterator<Item = Obstruction> {
        self.shadows.iter().map(|shadow| shadow.cast_by)
    }

    /// Each kind of area that the shortest clear line passes through or over, and for how far.
    /// The looker's own cell is left out, and the near half of the target's counted.
    pub fn areas(&self) -> &[(Terrain, Length)] {
        &self.areas
    }
}
