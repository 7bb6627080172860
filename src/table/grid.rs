//! One value for each cell of a rectangle.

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

    pub fn zone(&self) -> Zone {
        self.zone
    }

    pub fn get(&self, cell: Cell) -> Option<T> {
        self.index(cell).map(|index| self.values[index])
    }

    /// Does nothing outside the rectangle.
    pub fn set(&mut self, cell: Cell, value: T) {
        if let Some(index) = self.index(cell) {
            self.values[index] = value;
        }
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let (column, row) = self.zone.first.vector_to(cell);
        self.zone
            .contains(cell)
            .then(|| (row * i32::from(self.zone.width()) + column) as usize)
    }
}
