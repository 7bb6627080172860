//! Where a model can move, by what path, and at what cost.
//!
//! A path is a chain of straight legs between cell centres, at any angle. A leg costs its length
//! times the rate of each cell that it crosses; a climb is a leg of one step, paid for on top.
//! A path never costs more than the straight line; round obstacles it is taut to within a small
//! part of an inch. Positions are always a base's `at` cell, and a base keeps its facing.

mod field;
mod mobility;
mod path;
mod search;
mod snags;
mod survey;
#[cfg(test)]
mod tests;

use super::grid::Grid;
use super::{Base, Cell, Length, Map, Zone};
use search::{Arrival, Search};
use survey::Survey;

pub use field::DistanceField;
pub use mobility::{Entry, Mobility, OnFoot};
pub use path::{Path, PathStep};

/// Everywhere that one move can end. Staying put is always among them, and free.
#[derive(Debug, Clone)]
pub struct Reach {
    mover: Base,
    survey: Survey,
    arrivals: Grid<Arrival>,
}

impl Reach {
    /// The moves that cost at most `allowance`.
    pub fn new(map: &Map, mover: Base, allowance: Length, mobility: &impl Mobility) -> Self {
        let survey = Self::survey(map, mover, allowance, mobility);
        let mut search = Search::along_straight_lines(&survey, mobility, mover.at, allowance);
        search.go_round_obstacles();
        Self {
            mover,
            arrivals: search.into_arrivals(),
            survey,
        }
    }

    /// Only the moves of one straight leg, as of a leap or of a vehicle between turns.
    pub fn straight(map: &Map, mover: Base, allowance: Length, mobility: &impl Mobility) -> Self {
        let survey = Self::survey(map, mover, allowance, mobility);
        let search = Search::along_straight_lines(&survey, mobility, mover.at, allowance);
        Self {
            mover,
            arrivals: search.into_arrivals(),
            survey,
        }
    }

    /// The base, where the move begins.
    pub fn mover(&self) -> Base {
        self.mover
    }

    /// None if the move cannot end there.
    pub fn cost(&self, to: Cell) -> Option<Length> {
        if to == self.mover.at {
            return Some(Length::ZERO);
        }
        let cost = self.arrivals.get(to)?.cost()?;
        self.survey.may_stop(to).then_some(cost)
    }

    pub fn contains(&self, to: Cell) -> bool {
        self.cost(to).is_some()
    }

    /// Every cell where the move can end, row by row, with its cost.
    pub fn destinations(&self) -> impl Iterator<Item = (Cell, Length)> {
        let cells = self.arrivals.zone().cells();
        cells.filter_map(|cell| Some((cell, self.cost(cell)?)))
    }

    /// None if the move cannot end there.
    pub fn path(&self, to: Cell) -> Option<Path> {
        self.contains(to)
            .then(|| Path::traced(&self.survey, &self.arrivals, self.mover.at, to))
    }

    /// The destination nearest to `goal` as the crow flies; of equals, the cheapest.
    pub fn nearest_to(&self, goal: Cell) -> Cell {
        self.destinations()
            .min_by_key(|&(cell, cost)| (cell.distance_squared(goal), cost))
            .map_or(self.mover.at, |(cell, _)| cell)
    }

    fn survey(map: &Map, mover: Base, allowance: Length, mobility: &impl Mobility) -> Survey {
        let longest = i32::from(Map::LONGEST_SIDE);
        let radius = allowance.inches_rounded_down().clamp(0, longest) as i16;
        let window = Zone::spanning(mover.at, mover.at).grown(radius);
        // A line to a cell in range may clip cells whose centres are a little out of it.
        let rim = (i32::from(radius) + 2).pow(2);
        let wanted = |cell: Cell| cell.distance_squared(mover.at) < rim;
        let mut survey = Survey::new(
            map,
            window.intersection(map.zone()),
            mover,
            mobility,
            wanted,
        );
        survey.let_out(map, mover);
        survey
    }
}
