//! Finding the cheapest any-angle paths from one cell.
//!
//! Straight lines come first, and on open ground they are the whole answer. The rest is Theta*:
//! a step on from a cell also tries the short cut from the waypoint before that cell.
//!
//! Cells are settled in waves an inch wide. No step costs less than an inch, so this does the
//! work of a heap; and as nothing depends on the order within a wave, no side is favoured.

use super::Mobility;
use super::survey::Survey;
use crate::table::grid::Grid;
use crate::table::{Cell, Length};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Progress {
    /// Barred, or out of range even as the crow flies.
    Impossible,
    Unreached,
    Reached,
    /// No cheaper path will be looked for.
    Settled,
}

/// The best way found to a cell.
#[derive(Debug, Clone, Copy)]
pub(super) struct Arrival {
    progress: Progress,
    /// Until the cell is reached, the most that a path to it may cost.
    cost: Length,
    /// Where the last leg begins.
    pub waypoint: Cell,
}

impl Arrival {
    pub fn cost(self) -> Option<Length> {
        matches!(self.progress, Progress::Reached | Progress::Settled).then_some(self.cost)
    }
}

pub(super) struct Search<'a, M> {
    survey: &'a Survey,
    mobility: &'a M,
    start: Cell,
    arrivals: Grid<Arrival>,
    /// Reached, but not yet stepped on from.
    frontier: Vec<(Cell, Length)>,
}

impl<'a, M: Mobility> Search<'a, M> {
    pub fn along_straight_lines(
        survey: &'a Survey,
        mobility: &'a M,
        start: Cell,
        allowance: Length,
    ) -> Self {
        let snags = survey.snags(start);
        let straight = |cell: Cell| {
            if snags.none_between(start, cell) {
                Some(start.distance(cell))
            } else {
                survey.leg(start, cell, mobility)
            }
        };
        let arrival = |cell: Cell| {
            let distance = start.distance(cell);
            let (progress, cost) = if distance > allowance || !survey.may_enter(cell) {
                (Progress::Impossible, allowance)
            } else {
                match straight(cell) {
                    Some(cost) if cost == distance => (Progress::Settled, cost),
                    Some(cost) if cost <= allowance => (Progress::Reached, cost),
                    _ => (Progress::Unreached, allowance),
                }
            };
            Arrival {
                progress,
                cost,
                waypoint: start,
            }
        };
        Self {
            survey,
            mobility,
            start,
            arrivals: Grid::from_fn(survey.window(), arrival),
            frontier: Vec::new(),
        }
    }

    pub fn go_round_obstacles(&mut self) {
        self.seed_frontier();
        let mut wave = Vec::new();
        let mut horizon = Length::ZERO;
        while !self.frontier.is_empty() {
            horizon += Length::INCH;
            wave.extend(self.frontier.extract_if(.., |(_, cost)| *cost < horizon));
            // A cell is on the frontier once for each cost found for it; only the last stands.
            wave.retain(|&(cell, cost)| self.arrivals[cell].cost == cost);
            for &(cell, _) in &wave {
                self.arrivals[cell].progress = Progress::Settled;
            }
            for (cell, _) in wave.drain(..) {
                self.step_on_from(cell);
            }
        }
    }

    pub fn into_arrivals(self) -> Grid<Arrival> {
        self.arrivals
    }

    /// Only cells beside one that a straight line did not settle have anything to offer.
    fn seed_frontier(&mut self) {
        let window = self.survey.window();
        let mut is_useful = Grid::filled(window, false);
        for cell in window.cells().filter(|&cell| self.may_improve(cell)) {
            is_useful[cell] = true;
            for neighbour in cell.neighbours() {
                is_useful.set(neighbour, true);
            }
        }
        let useful = window.cells().filter(|&cell| is_useful[cell]);
        self.frontier = useful
            .filter_map(|cell| Some((cell, self.arrivals[cell].cost()?)))
            .collect();
    }

    fn may_improve(&self, cell: Cell) -> bool {
        self.arrivals.get(cell).is_some_and(|arrival| {
            matches!(arrival.progress, Progress::Unreached | Progress::Reached)
        })
    }

    fn step_on_from(&mut self, cell: Cell) {
        if !self.survey.may_go_on(cell) {
            return;
        }
        let Arrival { cost, waypoint, .. } = self.arrivals[cell];
        for next in cell.neighbours() {
            if !self.may_improve(next) {
                continue;
            }
            if let Some(step) = self.survey.step(cell, next, self.mobility) {
                self.offer(next, cell, cost + step);
                self.try_short_cut(next, waypoint);
            }
        }
    }

    fn try_short_cut(&mut self, to: Cell, waypoint: Cell) {
        let best = self.arrivals[to];
        let so_far = self.arrivals[waypoint].cost;
        let is_known = waypoint == self.start || waypoint == best.waypoint;
        if is_known || so_far + waypoint.distance(to) > best.cost {
            return;
        }
        if let Some(leg) = self.survey.leg(waypoint, to, self.mobility) {
            self.offer(to, waypoint, so_far + leg);
        }
    }

    fn offer(&mut self, to: Cell, waypoint: Cell, cost: Length) {
        let best = self.arrivals[to];
        if cost > best.cost {
            return;
        }
        if cost < best.cost || best.progress == Progress::Unreached {
            self.frontier.push((to, cost));
        } else if self.rank(to, best.waypoint) <= self.rank(to, waypoint) {
            return;
        }
        self.arrivals[to] = Arrival {
            progress: Progress::Reached,
            cost,
            waypoint,
        };
    }

    /// Settles a tie between waypoints without the compass: the earlier, and then the left.
    fn rank(&self, to: Cell, waypoint: Cell) -> (i32, i32) {
        let (ahead, turn) = (self.start.vector_to(to), self.start.vector_to(waypoint));
        (
            ahead.0 * turn.0 + ahead.1 * turn.1,
            ahead.0 * turn.1 - ahead.1 * turn.0,
        )
    }
}
