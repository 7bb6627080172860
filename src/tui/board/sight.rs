//! Who can see what, by the scenery alone.

use crate::engine::{Model, ModelId, Route, Seat, View};
use crate::table::{Base, Cell, Figure, Length, Optics, Sight, Sighting};

/// The height of somebody who might stand on an empty cell.
const PASSER_BY: Length = Length::INCH;

/// Looking from one place.
pub struct Eyes<'a> {
    view: &'a View,
    sight: Sight<'a>,
    looker: Figure,
}

impl<'a> Eyes<'a> {
    /// Those of a model, were it at `base`.
    pub fn of(model: &Model, base: Base, view: &'a View, optics: &'a Optics) -> Self {
        Self {
            view,
            sight: Sight::new(view.map(), optics),
            looker: figure_of(model, base, view),
        }
    }

    /// Those of whoever stands on the cell, or might.
    pub fn at(cell: Cell, view: &'a View, optics: &'a Optics) -> Self {
        Self {
            view,
            sight: Sight::new(view.map(), optics),
            looker: figure_at(view, cell),
        }
    }

    pub fn range_to(&self, cell: Cell) -> Length {
        self.looker.base.gap(figure_at(self.view, cell).base)
    }

    pub fn look_at(&self, cell: Cell) -> Option<Sighting> {
        self.sight.look(self.looker, figure_at(self.view, cell))
    }

    /// Where somebody could stand unseen.
    pub fn dead_ground(&self) -> Vec<Cell> {
        let map = self.view.map();
        let is_hidden = |&cell: &Cell| {
            let there = Figure::standing(map, Base::point(cell), PASSER_BY);
            !self.looker.base.covers(cell) && !self.sight.sees(self.looker, there)
        };
        map.cells().filter(is_hidden).collect()
    }
}

/// The enemies of a seat that would see any of its models at the end of their routes.
pub fn onlookers(routes: &[Route], seat: Seat, view: &View, optics: &Optics) -> Vec<ModelId> {
    let sight = Sight::new(view.map(), optics);
    let at_its_end = |route: &Route| figure_of(&view[route.model], route.end, view);
    let movers: Vec<_> = routes.iter().map(at_its_end).collect();
    let enemies = view.enemies_of(Some(seat)).map(|enemy| enemy.id);
    enemies
        .filter(|&enemy| sight.any_sees(&movers, view.figure(enemy)))
        .collect()
}

fn figure_of(model: &Model, base: Base, view: &View) -> Figure {
    Figure::standing(view.map(), base, model.card.height).raised(model.raised)
}

fn figure_at(view: &View, cell: Cell) -> Figure {
    match view.model_at(cell) {
        Some(model) => view.figure(model.id),
        None => Figure::standing(view.map(), Base::point(cell), PASSER_BY),
    }
}
