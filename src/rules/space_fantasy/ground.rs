//! Where one model can go: the scenery, and the other models in its way.

use super::World;
use super::attack::FIREFIGHT_RANGE;
use super::distance::{Vicinity, is_within, nearest};
use super::terrain::Going;
use crate::engine::ModelId;
use crate::table::{Base, Cell, Entry, Form, Length, Mobility, Occupancy, Reach, Terrain, Tile};

pub const INFANTRY_MOVE: Length = Length::inches(6);
pub const VEHICLE_MOVE: Length = Length::inches(12);
const VEHICLE_MOVE_IN_TERRAIN: Length = Length::inches(6);
/// The height of a ruin's floor, and the cost of climbing one.
const FLOOR: Length = Length::inches(3);
/// Turns "nearer than" into "within".
const HAIRSBREADTH: Length = Length::from_thousandths(1);

/// The rules that a move is made under.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gait {
    Still,
    /// For a vehicle, over clear ground only.
    Normal,
    /// A vehicle's move that touches terrain.
    Rough,
    Double,
    /// Also a Pile In. Only these may end touching an enemy.
    Charge(Length),
    FollowUp,
}

impl Gait {
    /// The ways in which the model can make a normal move from where it is, the safest first.
    pub fn normal(world: &World, model: ModelId) -> Vec<Self> {
        let is_in_terrain =
            Going::under(world.board.map(), world.board[model].base) != Going::Clear;
        match (world.profile(model).is_vehicle(), is_in_terrain) {
            (false, _) => vec![Self::Normal],
            (true, false) => vec![Self::Normal, Self::Rough],
            (true, true) => vec![Self::Rough],
        }
    }

    pub fn allowance(self, world: &World, model: ModelId) -> Length {
        let normal = if world.profile(model).is_vehicle() {
            VEHICLE_MOVE
        } else {
            INFANTRY_MOVE
        };
        match self {
            Self::Still => Length::ZERO,
            Self::Normal | Self::FollowUp => normal,
            Self::Rough => VEHICLE_MOVE_IN_TERRAIN,
            Self::Double => normal * 2,
            Self::Charge(distance) => distance,
        }
    }
}

/// The table without some models of one unit, which are about to move together.
pub struct Ground<'a> {
    world: &'a World,
    others: Occupancy<ModelId>,
    enemies: Vec<Base>,
}

impl<'a> Ground<'a> {
    pub fn without(world: &'a World, movers: &[ModelId]) -> Self {
        Self {
            world,
            others: world
                .board
                .occupancy_of(|model| !movers.contains(&model.id)),
            enemies: world.enemy_bases(world.board[movers[0]].unit),
        }
    }

    /// Whether a model that sets out from here is too near the enemy for the gait.
    pub fn forbids(&self, gait: Gait, from: Base) -> bool {
        let is_near = |&enemy: &Base| is_within(from, enemy, FIREFIGHT_RANGE);
        gait == Gait::Double && self.enemies.iter().any(is_near)
    }

    /// A model that is too near the enemy for double speed keeps up as well as it can.
    pub fn reach(&self, model: ModelId, from: Base, gait: Gait) -> Reach {
        let gait = if self.forbids(gait, from) {
            Gait::Normal
        } else {
            gait
        };
        let allowance = gait.allowance(self.world, model);
        Reach::new(
            self.world.board.map(),
            from,
            allowance,
            &self.passage(model, from, gait),
        )
    }

    /// Whether a move could end with the base just so.
    pub fn has_room(&self, model: ModelId, base: Base, gait: Gait) -> bool {
        let (map, passage) = (self.world.board.map(), self.passage(model, base, gait));
        let bears = |cell| {
            map.tile(cell)
                .and_then(|tile| passage.rate(cell, tile))
                .is_some()
        };
        base.cells().all(bears) && passage.entry(base) == Entry::Free
    }

    fn passage(&self, model: ModelId, from: Base, gait: Gait) -> Passage<'_> {
        let berth = match gait {
            Gait::Double => FIREFIGHT_RANGE,
            Gait::FollowUp => nearest(from, self.enemies.iter().copied()) - HAIRSBREADTH,
            _ => Length::ZERO,
        };
        let concern = gait.allowance(self.world, model) + berth + Length::INCH;
        let enemies = self.enemies.iter().copied();
        let enemies = enemies.filter(|&enemy| is_within(from, enemy, concern));
        Passage {
            ground: self,
            is_vehicle: self.world.profile(model).is_vehicle(),
            model,
            gait,
            too_near: Vicinity::new(enemies, berth),
        }
    }
}

/// One model's move over the ground.
struct Passage<'a> {
    ground: &'a Ground<'a>,
    model: ModelId,
    is_vehicle: bool,
    gait: Gait,
    /// Where it is nearer to the enemy than its gait allows.
    too_near: Vicinity,
}

impl Passage<'_> {
    fn can_pass_through(&self, other: ModelId) -> bool {
        let world = self.ground.world;
        let is_friend = world.board[other].seat == world.board[self.model].seat;
        is_friend && !self.is_vehicle && !world.profile(other).is_vehicle()
    }
}

impl Mobility for Passage<'_> {
    fn rate(&self, cell: Cell, tile: Tile) -> Option<u8> {
        let needs_clear = self.is_vehicle && self.gait != Gait::Rough;
        let is_barred = tile.terrain.form() == Form::Impassable
            || (needs_clear && Going::at(self.ground.world.board.map(), cell) != Going::Clear);
        (!is_barred).then_some(1)
    }

    fn climb(&self, from: Tile, to: Tile) -> Option<Length> {
        let height = (to.ground - from.ground).abs();
        if height <= Length::INCH {
            return Some(Length::ZERO);
        }
        let upper = if to.ground > from.ground { to } else { from };
        let is_storey =
            upper.terrain.is_building() || [from.terrain, to.terrain].contains(&Terrain::Ladder);
        let floors = (height.inches_rounded_up() - 1) / FLOOR.inches_rounded_up() + 1;
        (is_storey && !self.is_vehicle).then(|| FLOOR * floors)
    }

    fn entry(&self, base: Base) -> Entry {
        let mut entry = Entry::Free;
        for other in self.ground.others.under(base) {
            if !self.can_pass_through(other) {
                return Entry::Barred;
            }
            entry = Entry::PassThrough;
        }
        match self.gait {
            Gait::Still | Gait::Charge(_) => entry,
            _ if !self.too_near.takes_in(base) => entry,
            Gait::Double => Entry::Barred,
            Gait::Normal | Gait::Rough | Gait::FollowUp => Entry::PassThrough,
        }
    }
}
