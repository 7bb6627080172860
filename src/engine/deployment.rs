//! The menu for setting models down in a zone, which every rulebook needs.

use std::sync::Arc;

use super::{Board, Keep, Menu, ModelId, Offer, Preview, Purpose, Route, Ruleset, Spots, World};
use crate::table::{Base, Cell, Facing, Form, Length, Map, Occupancy, Terrain, Zone, plan_layout};

type Allows<R> = Arc<dyn Fn(&World<R>, Base) -> bool + Send + Sync>;

/// `CELL [face FACING]`: the models gather round the cell. It suggests a place at the front of the
/// zone, so that a seat's units form a line in the order of its roster.
pub struct Deployment<R: Ruleset> {
    models: Vec<ModelId>,
    zone: Zone,
    link: Length,
    facing: Option<Facing>,
    suggestion: Option<Cell>,
    allows: Allows<R>,
}

impl<R: Ruleset> Deployment<R> {
    /// At least one model, the leader first. Those already on the table are set down anew.
    pub fn of(models: impl IntoIterator<Item = ModelId>, zone: Zone) -> Self {
        Self {
            models: models.into_iter().collect(),
            zone,
            link: Length::INCH,
            facing: None,
            suggestion: None,
            allows: Arc::new(|_, _| true),
        }
    }

    /// The greatest gap between neighbours; an inch unless it is set.
    pub fn linked_by(self, link: Length) -> Self {
        Self { link, ..self }
    }

    /// Toward the far side of the table unless it is set.
    pub fn facing(self, facing: Facing) -> Self {
        let facing = Some(facing);
        Self { facing, ..self }
    }

    pub fn suggesting(self, cell: Cell) -> Self {
        let suggestion = Some(cell);
        Self { suggestion, ..self }
    }

    /// A rule of the book's own, such as a distance from the enemy. Impassable ground, deep water
    /// and other models are kept clear of anyway.
    pub fn only_where(self, allows: impl Fn(&World<R>, Base) -> bool + Keep) -> Self {
        let allows = Arc::new(allows);
        Self { allows, ..self }
    }

    /// There is always an answer: models that cannot fit spill out of the zone, and if the table
    /// is full there are no routes. Hand each route to [`Cx::follow`](super::Cx::follow).
    pub fn menu<T: Keep + Clone>(self, value: impl Fn(Vec<Route>) -> T + Keep) -> Menu<R, T> {
        let plan = Arc::new((self, value));
        let surveyed = Arc::clone(&plan);
        let survey = move |world: &World<R>| (surveyed.0.spots(world), ());
        let menu = Menu::cells("choose where to deploy", survey, move |world, _, cell| {
            let plan = Arc::clone(&plan);
            let usual = plan.0.usual_facing(&world.board);
            Self::answer(&plan, cell, usual).or_more(move |_| {
                let facings = Menu::facings(|facing| Self::answer(&plan, cell, facing));
                let face = Offer::to("face", "Face", facings).purpose(Purpose::Adjust);
                Menu::list("confirm, or turn", [face])
            })
        });
        menu.explaining(|_, cell| format!("{cell} is outside the zone, or not free"))
    }

    fn answer<T: Keep, Value: Fn(Vec<Route>) -> T + Keep>(
        plan: &Arc<(Self, Value)>,
        cell: Cell,
        facing: Facing,
    ) -> Menu<R, T> {
        let (planned, shown) = (Arc::clone(plan), Arc::clone(plan));
        let menu = Menu::planned(move |world| planned.1(planned.0.routes(world, cell, facing)));
        menu.preview(move |world, _| Preview {
            routes: shown.0.routes(world, cell, facing),
            ..Preview::default()
        })
    }

    fn usual_facing(&self, board: &Board) -> Facing {
        self.facing
            .unwrap_or_else(|| inward(board.map().zone(), self.zone.centre()))
    }

    fn others(&self, board: &Board) -> Occupancy<ModelId> {
        board.occupancy_of(|model| !self.models.contains(&model.id))
    }

    fn spots(&self, world: &World<R>) -> Spots {
        let (board, map) = (&world.board, world.board.map());
        let others = self.others(board);
        let leader = Base {
            facing: self.usual_facing(board),
            ..board[self.models[0]].base
        };
        let free_in = |zone: Zone, strictly: bool| -> Vec<Cell> {
            let fits = |&cell: &Cell| {
                let base = leader.moved_to(cell);
                zone.holds(base)
                    && is_free(map, &others, base)
                    && (!strictly || (self.allows)(world, base))
            };
            zone.intersection(map.zone()).cells().filter(fits).collect()
        };
        let mut cells = free_in(self.zone, true);
        if cells.is_empty() {
            cells = free_in(map.zone(), false);
        }
        if cells.is_empty() {
            cells.push(self.zone.intersection(map.zone()).centre());
        }
        let ideal = self.suggestion.unwrap_or_else(|| self.place_in_line(board));
        let sensible = cells.iter().filter(|&&cell| is_good_ground(map, cell));
        let nearest = sensible
            .min_by_key(|cell| cell.distance_squared(ideal))
            .copied();
        Spots::new(cells).suggesting(nearest.unwrap_or(ideal))
    }

    fn place_in_line(&self, board: &Board) -> Cell {
        let leader = &board[self.models[0]];
        let comrades: Vec<_> = board
            .models()
            .filter(|model| model.seat == leader.seat)
            .collect();
        let before = comrades
            .iter()
            .take_while(|model| model.id != leader.id)
            .count();
        // In half models, from the middle of the line.
        let aside = (2 * before + self.models.len()) as i32 - comrades.len() as i32;
        let (width, depth) = (i32::from(self.zone.width()), i32::from(self.zone.depth()));
        let (ahead_x, ahead_y) = self.usual_facing(board).vector();
        let along = |extent: i32, ahead: i16, sideways: i16| {
            let front = i32::from(ahead) * (extent / 2 - 2).max(0);
            let flank = i32::from(sideways) * aside * extent / (3 * comrades.len() as i32);
            (front + flank) as i16
        };
        let (columns, rows) = (
            along(width, ahead_x, -ahead_y),
            along(depth, ahead_y, ahead_x),
        );
        self.zone
            .nearest_to(self.zone.centre().offset(columns, rows))
    }

    fn routes(&self, world: &World<R>, cell: Cell, facing: Facing) -> Vec<Route> {
        let (board, map) = (&world.board, world.board.map());
        let others = self.others(board);
        let footprints: Vec<_> = self
            .models
            .iter()
            .map(|&id| board[id].card.footprint)
            .collect();
        let free = |base| is_free(map, &others, base);
        let allowed = |base| free(base) && (self.allows)(world, base);
        let zone = self.zone.intersection(map.zone());
        let anyhow = Length::inches(Map::LONGEST_SIDE.into());
        let bases = plan_layout(&footprints, cell, facing, zone, self.link, allowed)
            .or_else(|| plan_layout(&footprints, cell, facing, zone, anyhow, allowed))
            .or_else(|| plan_layout(&footprints, cell, facing, map.zone(), anyhow, free));
        let placed = self.models.iter().zip(bases.unwrap_or_default());
        let route = |(&model, end)| Route {
            model,
            path: Vec::new(),
            end,
        };
        placed.map(route).collect()
    }
}

/// North, south, east or west: whichever looks most nearly at the middle of the table.
pub fn inward(table: Zone, from: Cell) -> Facing {
    let (east, south) = from.vector_to(table.centre());
    let is_aside = east.abs() * i32::from(table.depth()) > south.abs() * i32::from(table.width());
    let toward = if is_aside { (east, 0) } else { (0, south) };
    Facing::nearest_to(toward).unwrap_or_default()
}

/// Whether the base is on the table, and on ground that some rulebook lets a model stand on.
pub(super) fn is_standable(map: &Map, base: Base) -> bool {
    base.cells()
        .all(|cell| map.terrain(cell).is_some_and(Terrain::bears_weight))
}

fn is_free(map: &Map, others: &Occupancy<ModelId>, base: Base) -> bool {
    let is_astride = |cell| {
        map.terrain(cell)
            .is_some_and(|it| it.form() == Form::Linear)
    };
    is_standable(map, base) && !base.cells().any(is_astride) && others.under(base).next().is_none()
}

/// Where a unit is neither shut in nor hurt.
fn is_good_ground(map: &Map, cell: Cell) -> bool {
    let is_good = |terrain: Terrain| !terrain.is_building() && terrain != Terrain::Hazard;
    cell.neighbours()
        .chain([cell])
        .filter_map(|cell| map.terrain(cell))
        .all(is_good)
}
