//! One value for each cell of a rectangle.

use std::ops::{Index, IndexMut};

use super::{Cell, Zone};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Grid<T> {
    zone: Zone,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn filled(zone: Zone, value: T) -> Self {
        Self {
            zone,
            values: vec![value; zone.area()],
        }
    }

    pub fn from_fn(zone: Zone, value: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(zone.area());
        zone.cells().map(value).for_each(|value| values.push(value));
        Self { zone, values }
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

    fn position(&self, cell: Cell) -> Option<usize> {
        let (column, row) = self.zone.first.vector_to(cell);
        self.zone
            .contains(cell)
            .then(|| (row * i32::from(self.zone.width()) + column) as usize)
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
