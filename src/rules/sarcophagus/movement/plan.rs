//! Where a move can end, and by what way.

use crate::engine::Route;
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::fighter::Malfunction;
use crate::rules::sarcophagus::ground::{bears_weight, is_dangerous, is_difficult};
use crate::table::{Entry, Form, Mobility, Reach, Tile};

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
    may_engage: bool,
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

struct Bystander {
    id: ModelId,
    base: Base,
    blocks: bool,
    engages: bool,
    /// The mover is breaking away from it.
    is_being_left: bool,
}

struct Footing<'a> {
    world: &'a World,
    stride: Stride,
    way: Way,
    hovers: bool,
    is_sure_footed: bool,
    may_climb: bool,
    bystanders: Vec<Bystander>,
}

impl<'a> Footing<'a> {
    fn new(world: &'a World, stride: Stride) -> Self {
        let (model, barges) = (stride.model, stride.barges(world));
        let is_near = |&other: &ModelId| {
            other != model && world.board.gap(model, other) <= stride.allowance + inches(2)
        };
        let bystander = |id| {
            let is_foe = !barges && world.are_foes(model, id);
            Bystander {
                id,
                base: world.base_of(id),
                blocks: is_foe,
                engages: is_foe && world.can_engage(id),
                is_being_left: world.touches(model, id),
            }
        };
        Self {
            world,
            stride,
            way: Way::Clear,
            hovers: world[model].is_by_nature(Nature::Hovers),
            is_sure_footed: world[model].has(Trait::Momentum),
            may_climb: stride.may_climb(world),
            bystanders: world.everyone().filter(is_near).map(bystander).collect(),
        }
    }

    fn slows(&self, terrain: Terrain) -> bool {
        (is_difficult(terrain) && !self.is_sure_footed)
            || (is_dangerous(terrain) && self.stride.pace.is_running())
    }

    /// Only those that the ground nearby calls for.
    fn ways(&self) -> Vec<Way> {
        let (map, base) = (
            self.world.board.map(),
            self.world.base_of(self.stride.model),
        );
        if self.hovers {
            return vec![Way::Clear];
        }
        if base
            .cells()
            .any(|cell| self.slows(self.world.terrain_at(cell)))
        {
            return vec![Way::Slow];
        }
        let level = map.ground_under(base);
        let nearby = base
            .bounds()
            .grown(self.stride.allowance.inches_rounded_down() as i16);
        let (mut is_risky, mut is_slow) = (false, false);
        for tile in nearby.cells().filter_map(|cell| map.tile(cell)) {
            is_risky |= is_dangerous(tile.terrain) || level - tile.ground > Length::INCH;
            is_slow |= self.slows(tile.terrain);
        }
        let ways = [
            (Way::Clear, true),
            (Way::Risky, is_risky),
            (Way::Slow, is_slow),
        ];
        ways.into_iter()
            .filter_map(|(way, is_wanted)| is_wanted.then_some(way))
            .collect()
    }
}

impl Mobility for Footing<'_> {
    fn rate(&self, _: Cell, tile: Tile) -> Option<u8> {
        let is_allowed = match self.way {
            Way::Clear => !self.slows(tile.terrain) && !is_dangerous(tile.terrain),
            Way::Risky => !self.slows(tile.terrain),
            Way::Slow => true,
        };
        (self.hovers || (is_allowed && bears_weight(tile.terrain))).then_some(1)
    }

    fn climb(&self, from: Tile, to: Tile) -> Option<Length> {
        let height = (to.ground - from.ground).abs();
        let leaps = self.way == Way::Risky && to.ground < from.ground;
        if self.hovers || leaps || height <= Length::INCH {
            return Some(Length::ZERO);
        }
        self.may_climb.then_some(height)
    }

    fn entry(&self, base: Base) -> Entry {
        let terrain = || base.cells().map(|cell| self.world.terrain_at(cell));
        let mut must_go_on = self.hovers && !terrain().all(bears_weight);
        let mut must_stop = false;
        for other in self
            .bystanders
            .iter()
            .filter(|other| base.touches(other.base))
        {
            let overlaps = base.overlaps(other.base);
            if overlaps && other.blocks {
                return Entry::Barred;
            }
            let is_met = other.engages && self.world.would_touch(base, Length::ZERO, other.id);
            must_go_on |= overlaps || (is_met && other.is_being_left);
            must_stop |= is_met && !other.is_being_left;
        }
        match (must_stop, must_go_on) {
            (true, false) if self.stride.may_engage => Entry::EndsMove,
            (true, _) => Entry::Barred,
            // Nobody stands on a low wall, except to fight across it.
            (false, false) if terrain().all(|kind| kind.form() != Form::Linear) => Entry::Free,
            (false, _) => Entry::PassThrough,
        }
    }
}
