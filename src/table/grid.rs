//! One value for each cell of a rectangle.

use std::ops::{Index, IndexMut};

use super::{Cell, Zone};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Grid<T> {
    zone: Zone,
    /// The zone's width and depth, kept because every look-up needs them.
    size: (u32, u32),
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn filled(zone: Zone, value: T) -> Self {
        Self::new(zone, vec![value; zone.area()])
    }

    pub fn from_fn(zone: Zone, value: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(zone.area());
        values.extend(zone.cells().map(value));
        Self::new(zone, values)
    }

    pub fn zone(&self) -> Zone {
        self.zone
    }

    pub fn get(&self, cell: Cell) -> Option<T> {
        self.position(cell).map(|index| self.values[index])
    }

    /// Does nothing outside the rectangle.
    pub fn set(&mut self, cell: Cell, value: T) {
        if let Some(index) = self.position(cell) {
            self.values[index] = value;
        }
    }

    fn new(zone: Zone, values: Vec<T>) -> Self {
        let size = (zone.width() as u32, zone.depth() as u32);
        Self { zone, size, values }
    }

    fn position(&self, cell: Cell) -> Option<usize> {
        let (column, row) = self.zone.first.vector_to(cell);
        // What is negative wraps round to something too large.
        let (column, row) = (column.cast_unsigned(), row.cast_unsigned());
        let (width, depth) = self.size;
        (column < width && row < depth).then(|| (row * width + column) as usize)
    }
}

impl<T: Copy> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.position(cell).expect("the cell is in the grid")]
    }
}

impl<T: Copy> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let position = self.position(cell).expect("the cell is in the grid");
        &mut self.values[position]
    }
}
