//! One move, leg by leg and cell by cell.

use super::search::Arrival;
use super::survey::Survey;
use crate::table::grid::Grid;
use crate::table::line::Line;
use crate::table::{Cell, Length};

/// A cell on a path, where something may interrupt the move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PathStep {
    pub cell: Cell,
    /// What the move has cost by the time that it is half way across the cell.
    pub cost: Length,
    /// False where the mover is only passing through.
    pub may_stop: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Path {
    waypoints: Vec<Cell>,
    steps: Vec<PathStep>,
}

impl Path {
    /// The start, each turn, and the end.
    pub fn waypoints(&self) -> &[Cell] {
        &self.waypoints
    }

    /// Every cell crossed, from the start to the end; each touches the one before.
    pub fn steps(&self) -> &[PathStep] {
        &self.steps
    }

    pub fn cost(&self) -> Length {
        self.steps.last().map_or(Length::ZERO, |step| step.cost)
    }

    pub(super) fn traced(
        survey: &Survey,
        arrivals: &Grid<Arrival>,
        start: Cell,
        end: Cell,
    ) -> Self {
        let previous = |&cell: &Cell| (cell != start).then(|| arrivals[cell].waypoint);
        let mut waypoints: Vec<_> = std::iter::successors(Some(end), previous).collect();
        waypoints.reverse();

        let step = |cell, cost| PathStep {
            cell,
            cost,
            may_stop: cell == start || survey.may_stop(cell),
        };
        let mut steps = vec![step(start, Length::ZERO)];
        let mut so_far = Length::ZERO;
        for leg in waypoints.windows(2) {
            let line = Line::between(leg[0], leg[1]);
            let mut rated_ticks = 0;
            for crossing in line.crossings() {
                let across = i64::from(crossing.ticks()) * survey.rate(crossing.cell);
                if !leg.contains(&crossing.cell) {
                    let half_way = line.length_of(rated_ticks + across / 2);
                    steps.push(step(crossing.cell, so_far + half_way));
                }
                rated_ticks += across;
            }
            so_far = arrivals[line.to].cost().expect("a waypoint was reached");
            steps.push(step(line.to, so_far));
        }
        Self { waypoints, steps }
    }
}
