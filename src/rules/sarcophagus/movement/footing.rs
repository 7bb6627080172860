//! What the ground, and those who stand on it, do to one mover.

use super::plan::{Stride, Way};
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::ground::{is_dangerous, is_difficult};
use crate::table::{Entry, Form, Mobility, Tile};

struct Bystander {
    id: ModelId,
    base: Base,
    blocks: bool,
    engages: bool,
    /// The mover is breaking away from it.
    is_being_left: bool,
}

pub(super) struct Footing<'a> {
    world: &'a World,
    stride: Stride,
    pub(super) way: Way,
    hovers: bool,
    is_sure_footed: bool,
    may_climb: bool,
    bystanders: Vec<Bystander>,
}

impl<'a> Footing<'a> {
    pub(super) fn new(world: &'a World, stride: Stride) -> Self {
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
    pub(super) fn ways(&self) -> Vec<Way> {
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
        (self.hovers || (is_allowed && tile.terrain.bears_weight())).then_some(1)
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
        let mut must_go_on = self.hovers && !terrain().all(Terrain::bears_weight);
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
