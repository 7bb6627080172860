//! Where a move can end, and by what way.

use super::footing::Footing;
use crate::engine::Route;
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::fighter::Malfunction;
use crate::table::Reach;

/// A free enemy this near forbids a run that does not end engaging it.
const MENACE: i32 = 6;
/// How far a bonded drone may stray from its owner.
const LEASH: Length = inches(6);

/// The terms of one move.
#[derive(Debug, Clone, Copy)]
pub struct Stride {
    pub model: ModelId,
    pub allowance: Length,
    /// `Still` for a move that is no move action.
    pub pace: Pace,
    pub(super) may_engage: bool,
    heeds_menace: bool,
}

impl Stride {
    /// Its next move action.
    pub fn next(world: &World, model: ModelId) -> Self {
        let (fighter, speed) = (&world[model], world.speed(model));
        let is_whole = fighter.moves == 0 || (fighter.moves == 1 && fighter.has(Trait::SpeedDemon));
        Self {
            pace: Pace::after(fighter.moves),
            heeds_menace: !fighter.has(Trait::NoBrakes),
            ..Self::free(model, if is_whole { speed } else { speed / 2 })
        }
    }

    pub fn disengaging(world: &World, model: ModelId) -> Self {
        let halves = 1 + i32::from(world[model].has(Trait::Outriggers));
        let allowance = world.speed(model) * halves / 2;
        Self {
            allowance,
            ..Self::next(world, model).heedless()
        }
    }

    pub fn free(model: ModelId, allowance: Length) -> Self {
        Self {
            model,
            allowance,
            pace: Pace::Still,
            may_engage: true,
            heeds_menace: false,
        }
    }

    /// It may run, however near the enemy is.
    pub fn heedless(self) -> Self {
        Self {
            heeds_menace: false,
            ..self
        }
    }

    pub fn avoiding_foes(self) -> Self {
        Self {
            may_engage: false,
            ..self
        }
    }

    pub fn barges(self, world: &World) -> bool {
        self.pace.is_running() && world[self.model].has(Trait::NoBrakes)
    }

    pub fn may_climb(self, world: &World) -> bool {
        let fighter = &world[self.model];
        !self.pace.is_running()
            || fighter.has(Trait::Parkour)
            || fighter.wielding(Tag::Grapple).is_some()
    }

    /// The enemies of which a run must end engaging one.
    pub fn menaces(self, world: &World) -> Vec<ModelId> {
        if !self.heeds_menace || !self.pace.is_running() {
            return Vec::new();
        }
        let mut foes = world.foes_within(self.model, MENACE);
        foes.retain(|&foe| world.can_engage(foe) && !world.is_engaged(foe));
        foes
    }
}

impl World {
    /// Its MOVE, here and now.
    pub fn speed(&self, model: ModelId) -> Length {
        let fighter = &self[model];
        let is_stuck =
            fighter.is(Status::Snared) || fighter.is_under(Effect::Malfunction(Malfunction::Fried));
        let speed = if is_stuck {
            Length::ZERO
        } else {
            fighter.movement(self.headwind(model))
        };
        if self.is_burdened(model) {
            speed / 2
        } else {
            speed
        }
    }
}

/// A cell is reached by the first of these that gets there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Clear,
    /// Over dangerous ground, or down a drop.
    Risky,
    /// Through ground that halves the move.
    Slow,
}

/// A move, planned.
#[derive(Debug, Clone)]
pub struct Travel {
    pub stride: Stride,
    pub way: Way,
    pub cost: Length,
    /// Every cell crossed, the start first.
    pub cells: Vec<Cell>,
    waypoints: Vec<Cell>,
}

impl Travel {
    pub fn end(&self) -> Cell {
        self.cells[self.cells.len() - 1]
    }

    pub fn route(&self, world: &World) -> Route {
        let model = self.stride.model;
        Route {
            model,
            path: self.waypoints.clone(),
            end: world.base_of(model).moved_to(self.end()),
        }
    }

    /// The enemies that it would newly engage.
    pub fn foes_met(&self, world: &World) -> Vec<ModelId> {
        let model = self.stride.model;
        let end = world.base_of(model).moved_to(self.end());
        let meets = |&foe: &ModelId| {
            world.would_touch(end, Length::ZERO, foe)
                && !world.touches(model, foe)
                && world.can_engage(foe)
        };
        world.foes(model).filter(meets).collect()
    }

    /// As far as it goes before it engages anybody.
    pub(super) fn cut_short(&self, world: &World) -> Self {
        let (model, mut short) = (self.stride.model, self.clone());
        let has_room = |cell| world.has_room(model, world.base_of(model).moved_to(cell));
        while short.cells.len() > 1 && !(has_room(short.end()) && short.foes_met(world).is_empty())
        {
            short.cells.pop();
        }
        short.waypoints.clone_from(&short.cells);
        short
    }
}

/// Every way that one move can go.
pub struct Moves {
    pub stride: Stride,
    start: Cell,
    reaches: Vec<(Way, Reach)>,
    ends: Vec<(Cell, Length, Way)>,
}

impl Moves {
    pub fn new(world: &World, stride: Stride) -> Self {
        let base = world.base_of(stride.model);
        let mut footing = Footing::new(world, stride);
        let mut moves = Self {
            stride,
            start: base.at,
            reaches: Vec::new(),
            ends: Vec::new(),
        };
        let menaces = stride.menaces(world);
        let may_end = |cell: Cell| {
            let end = base.moved_to(cell);
            let engages = |&foe: &ModelId| world.would_touch(end, Length::ZERO, foe);
            cell != base.at
                && (menaces.is_empty() || menaces.iter().any(engages))
                && is_on_leash(world, stride.model, end)
        };
        for way in footing.ways() {
            footing.way = way;
            let allowance = if way == Way::Slow {
                stride.allowance / 2
            } else {
                stride.allowance
            };
            let reach = Reach::new(world.board.map(), base, allowance, &footing);
            let is_new = |cell| {
                !moves
                    .reaches
                    .iter()
                    .any(|(_, better)| better.contains(cell))
            };
            let ends = reach
                .destinations()
                .filter(|&(cell, _)| is_new(cell) && may_end(cell));
            moves
                .ends
                .extend(ends.map(|(cell, cost)| (cell, cost, way)));
            moves.reaches.push((way, reach));
        }
        moves
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.ways().map(|(cell, _)| cell)
    }

    pub fn ways(&self) -> impl Iterator<Item = (Cell, Way)> {
        self.ends.iter().map(|&(cell, _, way)| (cell, way))
    }

    pub fn to(&self, cell: Cell) -> Option<Travel> {
        let &(_, cost, way) = self.ends.iter().find(|(end, ..)| *end == cell)?;
        let path = self
            .reaches
            .iter()
            .find(|(own, _)| *own == way)?
            .1
            .path(cell)?;
        Some(Travel {
            stride: self.stride,
            way,
            cost,
            cells: path.steps().iter().map(|step| step.cell).collect(),
            waypoints: path.waypoints().to_vec(),
        })
    }

    /// The move whose end and cost give the least key.
    pub fn best<K: Ord>(&self, key: impl Fn(Cell, Length) -> K) -> Option<Travel> {
        let best = self
            .ends
            .iter()
            .min_by_key(|&&(cell, cost, _)| key(cell, cost))?;
        self.to(best.0)
    }

    /// The safest and shortest move into contact with a model.
    pub fn engaging(&self, world: &World, foe: ModelId) -> Option<Travel> {
        let base = world.base_of(self.stride.model);
        let touching = self
            .ends
            .iter()
            .filter(|(cell, ..)| world.would_touch(base.moved_to(*cell), Length::ZERO, foe));
        self.to(touching
            .min_by_key(|&&(_, cost, way)| (way != Way::Clear, cost))?
            .0)
    }

    pub fn standing_still(&self) -> Travel {
        let here = vec![self.start];
        Travel {
            stride: self.stride,
            way: Way::Clear,
            cost: Length::ZERO,
            cells: here.clone(),
            waypoints: here,
        }
    }
}

/// A drone that has been left behind may still close up.
fn is_on_leash(world: &World, model: ModelId, end: Base) -> bool {
    let owner = world[model]
        .duty
        .owner
        .filter(|&owner| world[model].profile.class == Class::Bonded && world.is_present(owner));
    owner.is_none_or(|owner| {
        end.gap(world.base_of(owner)) <= LEASH.max(world.board.gap(model, owner))
    })
}
