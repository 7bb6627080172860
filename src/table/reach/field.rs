//! How far it is to some goal from everywhere on the table.

use super::Mobility;
use super::survey::Survey;
use crate::table::grid::Grid;
use crate::table::{Base, Cell, Length, Map};

/// The cost of the way to the nearest goal, for choosing a direction over several moves.
///
/// It steps in the eight facings only, so it may overstate a cost by a twelfth.
#[derive(Debug, Clone)]
pub struct DistanceField {
    distances: Grid<Option<Length>>,
}

impl DistanceField {
    /// A goal is met when the base covers it, so one that the base cannot stand on is ignored:
    /// to head for an enemy, use a mobility that overlooks models. Only the size and facing of
    /// `base` matter.
    pub fn toward(
        map: &Map,
        goals: impl IntoIterator<Item = Cell>,
        base: Base,
        mobility: &impl Mobility,
    ) -> Self {
        let survey = Survey::new(map, map.zone(), base, mobility, |_| true);
        let mut field = Self {
            distances: Grid::filled(map.zone(), None),
        };
        let mut frontier = Vec::new();
        let shape = base.moved_to(Cell::new(0, 0));
        for goal in goals {
            for at in shape
                .cells()
                .map(|part| goal.offset(-part.column, -part.row))
            {
                if survey.may_enter(at) && field.lower(at, Length::ZERO) {
                    frontier.push((at, Length::ZERO));
                }
            }
        }
        field.spread(frontier, &survey, mobility);
        field
    }

    /// None where there is no way.
    pub fn distance(&self, from: Cell) -> Option<Length> {
        self.distances.get(from)?
    }

    /// No step costs less than an inch, so waves an inch wide do the work of a heap.
    fn spread(
        &mut self,
        mut frontier: Vec<(Cell, Length)>,
        survey: &Survey,
        mobility: &impl Mobility,
    ) {
        let mut wave = Vec::new();
        let mut horizon = Length::ZERO;
        while !frontier.is_empty() {
            horizon += Length::INCH;
            wave.extend(frontier.extract_if(.., |(_, distance)| *distance < horizon));
            wave.retain(|&(cell, distance)| self.distance(cell) == Some(distance));
            for (cell, distance) in wave.drain(..) {
                for from in cell.neighbours() {
                    let is_settled = self.distance(from).is_some_and(|known| known < horizon);
                    if !is_settled
                        && survey.may_go_on(from)
                        && let Some(step) = survey.step(from, cell, mobility)
                        && self.lower(from, distance + step)
                    {
                        frontier.push((from, distance + step));
                    }
                }
            }
        }
    }

    /// Records the distance if it is the best yet, and says whether it was.
    fn lower(&mut self, cell: Cell, distance: Length) -> bool {
        let is_better = self.distance(cell).is_none_or(|known| distance < known);
        if is_better {
            self.distances[cell] = Some(distance);
        }
        is_better
    }
}
