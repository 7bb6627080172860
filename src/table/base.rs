//! The cells that a model covers, and measuring between models.

use serde::{Deserialize, Serialize};

use super::{Cell, Facing, Length, Zone};

/// The size of a base in cells: `width` from side to side, `length` from front to back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Footprint {
    pub width: u8,
    pub length: u8,
}

impl Footprint {
    pub const SINGLE: Self = Self::square(1);

    pub const fn square(side: u8) -> Self {
        Self {
            width: side,
            length: side,
        }
    }
}

/// A footprint set down on the table.
///
/// `at` is the middle cell; where the middle falls between cells, the one above and to the left.
/// A square base covers the same cells whichever way it faces. A rectangle on a diagonal covers
/// the cells whose centres it holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Base {
    pub at: Cell,
    pub facing: Facing,
    pub footprint: Footprint,
}

impl Base {
    /// A spot on the ground, for measuring to.
    pub const fn point(at: Cell) -> Self {
        Self {
            at,
            facing: Facing::North,
            footprint: Footprint::SINGLE,
        }
    }

    pub const fn moved_to(self, at: Cell) -> Self {
        Self { at, ..self }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let is_upright = !self.is_slanted();
        let cells = self.bounds().cells();
        cells.filter(move |&cell| is_upright || self.holds_on_the_slant(cell))
    }

    /// An upright box that holds the base.
    pub fn bounds(self) -> Zone {
        let (first, last) = self.corners();
        Zone { first, last }
    }

    pub fn covers(self, cell: Cell) -> bool {
        self.overlaps(Self::point(cell))
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        !self.is_far_from(other) && self.separation(other) == (0, 0)
    }

    /// Base contact: adjacent cells, diagonals too.
    #[inline]
    pub fn touches(self, other: Self) -> bool {
        if self.is_far_from(other) {
            return false;
        }
        let (columns, rows) = self.separation(other);
        columns <= 1 && rows <= 1
    }

    /// Edge to edge: between the nearest two cell centres, less one inch. Nothing in base contact.
    #[inline]
    pub fn gap(self, other: Self) -> Length {
        match self.separation(other) {
            (0..=1, 0..=1) => Length::ZERO,
            (columns, rows) => Length::hypotenuse(columns, rows) - Length::INCH,
        }
    }

    /// The vector from this base's centre to the other's, in half inches.
    pub fn bearing(self, other: Self) -> (i32, i32) {
        let (from, to) = (self.centre(), other.centre());
        (to.0 - from.0, to.1 - from.1)
    }

    /// The facing that looks most nearly at `other`.
    pub fn facing_toward(self, other: Self) -> Facing {
        Facing::nearest_to(self.bearing(other)).unwrap_or(self.facing)
    }

    /// The centre, in half inches from the centre of `A1`.
    pub fn centre(self) -> (i32, i32) {
        let (first, last) = self.corners();
        (
            i32::from(first.column + last.column),
            i32::from(first.row + last.row),
        )
    }

    /// A quick look that rules out contact whichever way the bases face.
    #[inline]
    fn is_far_from(self, other: Self) -> bool {
        let longest = |base: Self| i32::from(base.footprint.width.max(base.footprint.length));
        let (columns, rows) = self.at.vector_to(other.at);
        columns.abs().max(rows.abs()) > longest(self) + longest(other) + 1
    }

    fn is_slanted(self) -> bool {
        self.facing.is_diagonal() && self.footprint.width != self.footprint.length
    }

    /// The top left and bottom right of the smallest upright box that holds the base.
    fn corners(self) -> (Cell, Cell) {
        let width = i16::from(self.footprint.width);
        let length = i16::from(self.footprint.length);
        if self.is_slanted() {
            let reach = (width + length) / 2;
            return (self.at.offset(-reach, -reach), self.at.offset(reach, reach));
        }
        let (across, down) = match self.facing {
            Facing::East | Facing::West => (length, width),
            _ => (width, length),
        };
        (
            self.at.offset(-(across - 1) / 2, -(down - 1) / 2),
            self.at.offset(across / 2, down / 2),
        )
    }

    fn holds_on_the_slant(self, cell: Cell) -> bool {
        let (ahead, aside) = self.facing.resolve(self.at.vector_to(cell));
        // Both are the true distances times the root of two; squaring keeps them whole.
        let fits = |distance: i32, extent: u8| 2 * distance.pow(2) <= i32::from(extent).pow(2);
        fits(ahead, self.footprint.length) && fits(aside, self.footprint.width)
    }

    /// The columns and rows between the nearest two cells of the bases.
    #[inline]
    fn separation(self, other: Self) -> (i32, i32) {
        if self.footprint == Footprint::SINGLE && other.footprint == Footprint::SINGLE {
            let (columns, rows) = self.at.vector_to(other.at);
            return (columns.abs(), rows.abs());
        }
        self.separation_of_large(other)
    }

    /// Kept apart so that the common case above is small enough to inline.
    fn separation_of_large(self, other: Self) -> (i32, i32) {
        if self.is_slanted() || other.is_slanted() {
            return self
                .cells()
                .flat_map(|ours| other.cells().map(move |theirs| ours.vector_to(theirs)))
                .map(|(columns, rows)| (columns.abs(), rows.abs()))
                .min_by_key(|(columns, rows)| columns.pow(2) + rows.pow(2))
                .unwrap_or_default();
        }
        let ((our_first, our_last), (their_first, their_last)) = (self.corners(), other.corners());
        let beyond = our_last.vector_to(their_first);
        let before = their_last.vector_to(our_first);
        (beyond.0.max(before.0).max(0), beyond.1.max(before.1).max(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn base(at: &str, facing: Facing, width: u8, length: u8) -> Base {
        Base {
            at: at.parse().unwrap(),
            facing,
            footprint: Footprint { width, length },
        }
    }

    fn names(base: Base) -> Vec<String> {
        base.cells().map(String::from).collect()
    }

    #[test]
    fn a_large_base_is_named_by_its_top_left_cell() {
        let large = base("B2", Facing::NorthEast, 2, 2);
        assert_eq!(names(large), ["B2", "C2", "B3", "C3"]);
    }

    #[test]
    fn a_rectangle_turns_with_its_facing() {
        assert_eq!(names(base("C3", Facing::East, 1, 3)), ["B3", "C3", "D3"]);
        let slanted = base("C3", Facing::NorthEast, 1, 3);
        assert_eq!(names(slanted), ["D2", "C3", "B4"]);
    }

    #[test]
    fn distance_is_edge_to_edge() {
        let large = base("A1", Facing::North, 2, 2);
        let spot = |name: &str| Base::point(name.parse().unwrap());
        assert_eq!(large.gap(spot("E6")), Length::inches(4));
        assert_eq!(large.gap(spot("C3")), Length::ZERO);
        assert!(large.touches(spot("C3")) && !large.touches(spot("D3")));
    }
}
