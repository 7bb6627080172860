//! Models as the table knows them, and who stands where.

use super::grid::Grid;
use super::{Base, Cell, Length, Map};

/// The room that a model takes up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Figure {
    pub base: Base,
    /// The height of its feet above the table, the ground under it included.
    pub elevation: Length,
    pub height: Length,
}

impl Figure {
    /// On the ground.
    pub fn standing(map: &Map, base: Base, height: Length) -> Self {
        Self {
            base,
            elevation: map.ground_under(base),
            height,
        }
    }

    /// Lifted, as when climbing or hovering.
    pub fn raised(self, by: Length) -> Self {
        Self {
            elevation: self.elevation + by,
            ..self
        }
    }

    pub fn top(self) -> Length {
        self.elevation + self.height
    }
}

/// Who stands on each cell, by whatever `Id` the rules know a model.
///
/// It is cheap to build, so build one when it is wanted and do not keep it up to date. Where two
/// figures share a cell, the later one holds it.
#[derive(Debug, Clone)]
pub struct Occupancy<Id> {
    /// Counts the figures from one; nought is an empty cell.
    numbers: Grid<u16>,
    figures: Vec<(Id, Figure)>,
}

impl<Id: Copy> Occupancy<Id> {
    pub fn new(map: &Map, figures: impl IntoIterator<Item = (Id, Figure)>) -> Self {
        let figures: Vec<_> = figures.into_iter().collect();
        let mut numbers = Grid::filled(map.zone(), 0);
        for (number, (_, figure)) in (1..=u16::MAX).zip(&figures) {
            for cell in figure.base.cells() {
                numbers.set(cell, number);
            }
        }
        Self { numbers, figures }
    }

    pub fn at(&self, cell: Cell) -> Option<Id> {
        self.figure_at(cell).map(|(id, _)| id)
    }

    pub fn figure_at(&self, cell: Cell) -> Option<(Id, Figure)> {
        let index = self.numbers.get(cell)?.checked_sub(1)?;
        Some(self.figures[usize::from(index)])
    }

    /// Whoever the base would overlap, once for each cell.
    pub fn under(&self, base: Base) -> impl Iterator<Item = Id> {
        base.cells().filter_map(|cell| self.at(cell))
    }

    /// Whoever the base would overlap or touch. A model may come more than once.
    pub fn touching(&self, base: Base) -> impl Iterator<Item = Id> {
        let around = base.bounds().grown(1).cells();
        around
            .filter_map(|cell| self.figure_at(cell))
            .filter(move |(_, figure)| figure.base.touches(base))
            .map(|(id, _)| id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::testing::{cell, large, spot};

    #[test]
    fn a_large_figure_holds_all_of_its_cells() {
        let map = Map::open(6, 6);
        let ogre = Figure::standing(&map, large("B2"), Length::inches(2));
        let occupancy = Occupancy::new(&map, [("ogre", ogre)]);
        assert_eq!(occupancy.at(cell("C3")), Some("ogre"));
        assert_eq!(occupancy.under(spot("D4")).next(), None);
        assert_eq!(occupancy.touching(spot("D4")).next(), Some("ogre"));
        assert_eq!(occupancy.touching(spot("E4")).next(), None);
    }
}
