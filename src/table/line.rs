//! The cells that a straight line crosses, found exactly, and alike from either end.

use super::{Cell, Length};

/// An inch is cut into this many parts, so that a line can end a third of one off centre.
const PARTS: i32 = 6;

/// For sampling a line. The number is odd, so that no stage ends on the edge of a cell.
pub(super) const STAGES: i32 = 63;

/// The cells that the line between two centres crosses, in order and without the two ends.
/// A cell that it meets only at a corner is not crossed.
pub fn cells_between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    Line::between(from, to)
        .crossings()
        .map(|crossing| crossing.cell)
        .filter(move |&cell| cell != from && cell != to)
}

/// Places along a line are counted in ticks, chosen so that every cell's edge falls on one.
#[derive(Debug, Clone, Copy)]
pub(super) struct Line {
    pub from: Cell,
    pub to: Cell,
    /// In parts of an inch.
    vector: (i32, i32),
}

/// The stretch of a line that lies in one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Crossing {
    pub cell: Cell,
    pub enters: i32,
    pub leaves: i32,
    /// The two cells that the line squeezed between, if it came in by a corner.
    pub corner: Option<[Cell; 2]>,
}

impl Crossing {
    pub fn ticks(self) -> i32 {
        self.leaves - self.enters
    }
}

impl Line {
    pub fn between(from: Cell, to: Cell) -> Self {
        let (columns, rows) = from.vector_to(to);
        Self {
            from,
            to,
            vector: (columns * PARTS, rows * PARTS),
        }
    }

    /// Ends a third of an inch from the last cell's centre, in the direction given.
    pub fn aimed_aside(self, (columns, rows): (i16, i16)) -> Self {
        let third = |step: i16| i32::from(step) * PARTS / 3;
        Self {
            vector: (self.vector.0 + third(columns), self.vector.1 + third(rows)),
            ..self
        }
    }

    /// The whole line, in ticks.
    pub fn ticks(self) -> i32 {
        self.vector.0.abs().max(1) * self.vector.1.abs().max(1)
    }

    /// How long so many ticks are, rounded up.
    pub fn length_of(self, ticks: i64) -> Length {
        let whole = i64::from(self.from.distance(self.to).thousandths());
        let all_ticks = i64::from(self.ticks());
        Length::from_thousandths(((whole * ticks + all_ticks - 1) / all_ticks) as i32)
    }

    /// The cell that the line is in after so many of its [`STAGES`].
    pub fn cell_at(self, stage: i32) -> Cell {
        let (columns, rows) = self.from.vector_to(self.to);
        let along = |run: i32| (2 * run * stage + STAGES).div_euclid(2 * STAGES) as i16;
        self.from.offset(along(columns), along(rows))
    }

    /// Every cell on the way, both ends included.
    pub fn crossings(self) -> Crossings {
        let (across, down) = self.vector;
        Crossings {
            cell: self.from,
            corner: None,
            tick: 0,
            last_tick: self.ticks(),
            columns: Edges::along(across, down),
            rows: Edges::along(down, across),
        }
    }
}

/// The edges between columns, or between rows, as a line meets them.
#[derive(Debug, Clone, Copy)]
struct Edges {
    next: i32,
    spacing: i32,
    step: i16,
}

impl Edges {
    fn along(run: i32, other_run: i32) -> Self {
        let spacing = PARTS * other_run.abs().max(1);
        Self {
            next: if run == 0 { i32::MAX } else { spacing / 2 },
            spacing,
            step: run.signum() as i16,
        }
    }

    /// The step across the edge, if there is one at this tick.
    fn cross(&mut self, tick: i32) -> i16 {
        if self.next != tick {
            return 0;
        }
        self.next += self.spacing;
        self.step
    }
}

#[derive(Debug, Clone)]
pub(super) struct Crossings {
    cell: Cell,
    corner: Option<[Cell; 2]>,
    tick: i32,
    last_tick: i32,
    columns: Edges,
    rows: Edges,
}

impl Iterator for Crossings {
    type Item = Crossing;

    #[inline]
    fn next(&mut self) -> Option<Crossing> {
        if self.tick == self.last_tick {
            return None;
        }
        let leaves = self.columns.next.min(self.rows.next).min(self.last_tick);
        let crossing = Crossing {
            cell: self.cell,
            enters: self.tick,
            leaves,
            corner: self.corner,
        };
        let (columns, rows) = (self.columns.cross(leaves), self.rows.cross(leaves));
        self.corner = (columns != 0 && rows != 0)
            .then(|| [self.cell.offset(columns, 0), self.cell.offset(0, rows)]);
        self.cell = self.cell.offset(columns, rows);
        self.tick = leaves;
        Some(crossing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn between(from: &str, to: &str) -> Vec<String> {
        let cells = cells_between(from.parse().unwrap(), to.parse().unwrap());
        cells.map(String::from).collect()
    }

    #[test]
    fn a_line_crosses_every_cell_that_it_cuts() {
        assert_eq!(between("A1", "C2"), ["B1", "B2"]);
        assert_eq!(between("C2", "A1"), ["B2", "B1"]);
        assert_eq!(between("A1", "A4"), ["A2", "A3"]);
    }

    #[test]
    fn every_stage_ends_in_a_cell_that_is_crossed() {
        let from = Cell::new(20, 20);
        for to in crate::table::Zone::sized(Cell::new(0, 0), 41, 41).cells() {
            let line = Line::between(from, to);
            let is_crossed = |cell| line.crossings().any(|crossing| crossing.cell == cell);
            assert!(
                (0..STAGES).map(|it| line.cell_at(it)).all(is_crossed),
                "{to}"
            );
        }
    }

    #[test]
    fn a_corner_is_not_a_crossing() {
        assert_eq!(between("A1", "C3"), ["B2"]);
        assert!(between("A1", "A1").is_empty());
    }
}
