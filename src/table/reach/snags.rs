//! Telling at a glance that a stretch of ground holds nothing to slow a move.

use crate::table::grid::Grid;
use crate::table::{Cell, Zone};

/// For each cell, how many snags lie above and to the left of it, itself included.
pub(super) struct Snags(Grid<i32>);

impl Snags {
    pub fn count(window: Zone, is_snag: impl Fn(Cell) -> bool) -> Self {
        let mut snags = Self(Grid::filled(window, 0));
        let mut in_row = 0;
        for cell in window.cells() {
            if cell.column == window.first.column {
                in_row = 0;
            }
            in_row += i32::from(is_snag(cell));
            snags.0[cell] = in_row + snags.up_to(cell.column, cell.row - 1);
        }
        snags
    }

    /// Whether there is none in the box that two cells of the window span.
    pub fn none_between(&self, one: Cell, other: Cell) -> bool {
        let Zone { first, last } = Zone::spanning(one, other);
        let in_columns = |row| self.up_to(last.column, row) - self.up_to(first.column - 1, row);
        in_columns(last.row) == in_columns(first.row - 1)
    }

    fn up_to(&self, column: i16, row: i16) -> i32 {
        self.0.get(Cell::new(column, row)).unwrap_or(0)
    }
}
