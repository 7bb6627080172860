//! Who can see whom, how much of them, and what is in the way.
//!
//! Two figures see each other if a line from the top of one to the top of the other, between
//! the centres of any two of their cells, passes above all that lies between. So sight is mutual.
//! How much of a target shows is then judged from the looker's eye.

mod optics;
mod sighting;
#[cfg(test)]
mod tests;
mod trace;

use std::cmp::Reverse;

use super::line::Line;
use super::{Cell, Figure, Footprint, Length, Map, Occupancy};
use trace::Trace;

pub use optics::Optics;
pub use sighting::{Obstacle, Obstruction, Percent, Sighting};

/// Sight across one table. It costs nothing to make.
///
/// `Sight::new(&map, &OPTICS)` heeds only the scenery; add
/// `.among(&occupancy, |model| blocks_sight(model))` for the models.
#[derive(Debug, Clone, Copy)]
pub struct Sight<'a, Crowd = fn(Cell) -> Option<Figure>> {
    map: &'a Map,
    optics: &'a Optics,
    crowd: Crowd,
}

impl<'a> Sight<'a> {
    pub fn new(map: &'a Map, optics: &'a Optics) -> Self {
        Self {
            map,
            optics,
            crowd: |_| None,
        }
    }

    /// Lets the models that `blocks` picks out stand in the way, each filling its cells. The
    /// looker and the target never do, nor does a model more than an inch off the ground.
    pub fn among<Id: Copy>(
        self,
        occupancy: &Occupancy<Id>,
        blocks: impl Fn(Id) -> bool,
    ) -> Sight<'a, impl Fn(Cell) -> Option<Figure>> {
        Sight {
            map: self.map,
            optics: self.optics,
            crowd: move |cell| {
                let (id, figure) = occupancy.figure_at(cell)?;
                blocks(id).then_some(figure)
            },
        }
    }
}

impl<Crowd: Fn(Cell) -> Option<Figure>> Sight<'_, Crowd> {
    /// The cheap yes or no. Facing and range are for the rules to check.
    pub fn sees(&self, looker: Figure, target: Figure) -> bool {
        let trace = Trace::new(self, looker, target);
        looker.base.cells().any(|from| {
            let mut cells = target.base.cells();
            cells.any(|to| trace.is_clear(Line::between(from, to)))
        })
    }

    /// Whether any of a unit [sees](Self::sees) the target. What stops one line mostly stops its
    /// neighbour's at the same stage, so that is looked at first.
    pub fn any_sees(&self, lookers: &[Figure], target: Figure) -> bool {
        let mut stage = 0;
        lookers.iter().any(|&looker| {
            let trace = Trace::new(self, looker, target);
            let mut is_clear = |line| {
                let aground = trace.runs_aground(line, stage);
                stage = aground.unwrap_or(stage);
                aground.is_none() && trace.is_clear(line)
            };
            if [looker.base.footprint, target.base.footprint] == [Footprint::SINGLE; 2] {
                return is_clear(Line::between(looker.base.at, target.base.at));
            }
            let mut cells = looker.base.cells();
            cells.any(|from| (target.base.cells()).any(|to| is_clear(Line::between(from, to))))
        })
    }

    /// What the looker sees from the best of its cells; none exactly when it does not
    /// [see](Self::sees) the target.
    pub fn look(&self, looker: Figure, target: Figure) -> Option<Sighting> {
        let trace = Trace::new(self, looker, target);
        let views = looker.base.cells().filter_map(|from| {
            let nearness = Reverse(trace.remoteness(from, target.base));
            Some((trace.sighting_from(from)?, nearness))
        });
        let best = views.max_by_key(|(sighting, nearness)| (sighting.shows(), *nearness));
        best.map(|(sighting, _)| sighting)
    }

    /// The height to which a cell stops all sight, and what does it.
    #[inline]
    fn obstacle_at(&self, cell: Cell) -> (Length, Obstacle) {
        let scenery = self.scenery_at(cell);
        let ground = || self.map.tile(cell).unwrap_or_default().ground;
        (self.crowd)(cell)
            .filter(|figure| figure.elevation <= ground() + Length::INCH)
            .filter(|figure| figure.top() > scenery.0)
            .map_or(scenery, |figure| (figure.top(), Obstacle::Figure))
    }

    #[inline]
    fn scenery_at(&self, cell: Cell) -> (Length, Obstacle) {
        let tile = self.map.tile(cell).unwrap_or_default();
        match self.optics.opaque_height(tile.terrain) {
            Length::ZERO => (tile.ground, Obstacle::Ground),
            height => (tile.ground + height, Obstacle::Terrain(tile.terrain)),
        }
    }
}
