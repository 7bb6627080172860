//! The figures that a ruleset chooses for sight.

use super::Percent;
use crate::table::{Form, Length, Terrain};

/// How a ruleset sees. Meant to be a constant, such as
/// `Optics::PLAIN.eye_at(Percent(75)).seeing_into(Terrain::Woods, Length::inches(6))`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Optics {
    eye: Percent,
    opaque_heights: [Length; Terrain::ALL.len()],
    visibilities: [Option<Length>; Terrain::ALL.len()],
}

impl Optics {
    /// Eyes are at the top of a figure, and no area hinders sight: not even woods or smoke.
    pub const PLAIN: Self = {
        let mut opaque_heights = [Length::ZERO; Terrain::ALL.len()];
        let mut index = 0;
        while index < Terrain::ALL.len() {
            opaque_heights[index] = Terrain::ALL[index].opaque_height();
            index += 1;
        }
        Self {
            eye: Percent::ALL,
            opaque_heights,
            visibilities: [None; Terrain::ALL.len()],
        }
    };

    /// Puts the eye this far up a figure. It decides how much of a target shows, not whether.
    pub const fn eye_at(mut self, share_of_height: Percent) -> Self {
        self.eye = share_of_height;
        self
    }

    /// Sight runs at most `depth` into, out of or within such an area, and never right across
    /// one. A depth of nothing makes it opaque. Kinds given the same depth count as one area.
    /// An area is as tall as its terrain, and no lower than a wall.
    pub const fn seeing_into(mut self, area: Terrain, depth: Length) -> Self {
        self.visibilities[area as usize] = Some(depth);
        self
    }

    /// Sets the height of all [linear](Form::Linear) terrain, to suit a ruleset's models.
    pub const fn waist_height(mut self, height: Length) -> Self {
        let mut index = 0;
        while index < Terrain::ALL.len() {
            if matches!(Terrain::ALL[index].form(), Form::Linear) {
                self.opaque_heights[index] = height;
            }
            index += 1;
        }
        self
    }

    pub(super) fn eye_height(&self, figure_height: Length) -> Length {
        figure_height * i32::from(self.eye.0) / 100
    }

    pub(super) fn opaque_height(&self, terrain: Terrain) -> Length {
        self.opaque_heights[terrain as usize]
    }

    pub(super) fn visibility(&self, terrain: Terrain) -> Option<Length> {
        self.visibilities[terrain as usize]
    }
}
