//! Rectangles of the table, and the usual ways to share it out for deployment.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Base, Cell, Facing, Map};

/// A rectangle of cells, from its top left to its bottom right, both included.
///
/// The layouts divide any zone; begin with [`Map::zone`] for the whole table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    pub first: Cell,
    pub last: Cell,
}

impl Zone {
    /// `width` columns and `depth` rows, with `first` at the top left.
    pub const fn sized(first: Cell, width: i16, depth: i16) -> Self {
        Self {
            first,
            last: first.offset(width - 1, depth - 1),
        }
    }

    /// The smallest zone that holds both cells.
    pub fn spanning(one: Cell, other: Cell) -> Self {
        Self {
            first: Cell::new(one.column.min(other.column), one.row.min(other.row)),
            last: Cell::new(one.column.max(other.column), one.row.max(other.row)),
        }
    }

    pub fn width(self) -> i16 {
        (self.last.column - self.first.column + 1).max(0)
    }

    pub fn depth(self) -> i16 {
        (self.last.row - self.first.row + 1).max(0)
    }

    pub fn area(self) -> usize {
        self.width() as usize * self.depth() as usize
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.first.column..=self.last.column).contains(&cell.column)
            && (self.first.row..=self.last.row).contains(&cell.row)
    }

    /// Whether the whole of the base is inside.
    pub fn holds(self, base: Base) -> bool {
        base.cells().all(|cell| self.contains(cell))
    }

    /// Row by row, from the top left.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let mut next = self.first;
        std::iter::from_fn(move || {
            let cell = Some(next).filter(|&cell| self.contains(cell))?;
            next = if cell.column < self.last.column {
                cell.offset(1, 0)
            } else {
                Cell::new(self.first.column, cell.row + 1)
            };
            Some(cell)
        })
    }

    /// The middle cell; where the middle falls between cells, the one above and to the left.
    pub fn centre(self) -> Cell {
        self.first
            .offset((self.width() - 1) / 2, (self.depth() - 1) / 2)
    }

    /// The cell of the zone that is nearest to `cell`.
    pub fn nearest_to(self, cell: Cell) -> Cell {
        Cell::new(
            cell.column.max(self.first.column).min(self.last.column),
            cell.row.max(self.first.row).min(self.last.row),
        )
    }

    /// Larger by `margin` on every side; smaller if it is negative. No margin is wider than the
    /// largest table, so that an absurd range in a file cannot make a search endless.
    pub fn grown(self, margin: i16) -> Self {
        let margin = margin.clamp(-Map::LONGEST_SIDE, Map::LONGEST_SIDE);
        Self {
            first: self.first.offset(-margin, -margin),
            last: self.last.offset(margin, margin),
        }
    }

    /// The cells in both zones, which may be none.
    pub fn intersection(self, other: Self) -> Self {
        Self {
            first: Cell::new(
                self.first.column.max(other.first.column),
                self.first.row.max(other.first.row),
            ),
            last: Cell::new(
                self.last.column.min(other.last.column),
                self.last.row.min(other.last.row),
            ),
        }
    }

    /// A box against one side, centred along it; for a diagonal `side`, in that corner.
    pub fn against(self, side: Facing, width: i16, depth: i16) -> Self {
        self.aligned(side.vector(), width, depth)
    }

    /// A box in the middle.
    pub fn middle(self, width: i16, depth: i16) -> Self {
        self.aligned((0, 0), width, depth)
    }

    /// The strip `depth` deep along one whole side; for a diagonal `side`, that corner's square.
    pub fn edge(self, side: Facing, depth: i16) -> Self {
        match side {
            Facing::North | Facing::South => self.against(side, self.width(), depth),
            Facing::East | Facing::West => self.against(side, depth, self.depth()),
            _ => self.against(side, depth, depth),
        }
    }

    /// The north and the south strips.
    pub fn opposite_edges(self, depth: i16) -> [Self; 2] {
        [Facing::North, Facing::South].map(|side| self.edge(side, depth))
    }

    /// Clockwise from the north-west.
    pub fn corners(self, width: i16, depth: i16) -> [Self; 4] {
        [
            Facing::NorthWest,
            Facing::NorthEast,
            Facing::SouthEast,
            Facing::SouthWest,
        ]
        .map(|corner| self.against(corner, width, depth))
    }

    /// The west, middle and east thirds. The middle one takes any spare columns.
    pub fn thirds(self) -> [Self; 3] {
        let third = self.width() / 3;
        [
            self.edge(Facing::West, third),
            self.middle(self.width() - 2 * third, self.depth()),
            self.edge(Facing::East, third),
        ]
    }

    fn aligned(self, (across, down): (i16, i16), width: i16, depth: i16) -> Self {
        let (width, depth) = (width.min(self.width()), depth.min(self.depth()));
        let first = self.first.offset(
            (self.width() - width) * (across + 1) / 2,
            (self.depth() - depth) * (down + 1) / 2,
        );
        Self::sized(first, width, depth)
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.first, self.last)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TABLE: Zone = Zone::sized(Cell::new(0, 0), 48, 48);

    fn names<const N: usize>(zones: [Zone; N]) -> [String; N] {
        zones.map(|zone| zone.to_string())
    }

    #[test]
    fn opposite_edges_run_the_width_of_the_table() {
        assert_eq!(
            names(TABLE.opposite_edges(12)),
            ["A1 to AV12", "A37 to AV48"]
        );
    }

    #[test]
    fn a_zone_grows_by_no_more_than_the_largest_table() {
        assert_eq!(TABLE.grown(i16::MAX), TABLE.grown(256));
        assert_ne!(TABLE.grown(256), TABLE.grown(255));
    }

    #[test]
    fn corners_go_clockwise() {
        assert_eq!(
            names(TABLE.corners(12, 6)),
            ["A1 to L6", "AK1 to AV6", "AK43 to AV48", "A43 to L48"]
        );
    }

    #[test]
    fn thirds_share_out_every_column() {
        let thirds = Zone::sized(Cell::new(0, 0), 8, 2).thirds();
        assert_eq!(names(thirds), ["A1 to B2", "C1 to F2", "G1 to H2"]);
    }

    #[test]
    fn zones_that_do_not_meet_share_no_cells() {
        let [north, south] = TABLE.opposite_edges(12);
        assert_eq!(north.intersection(south).area(), 0);
        assert_eq!(north.intersection(south).cells().count(), 0);
    }
}
