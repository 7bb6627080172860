//! What the ground and the other models do to one model's move.

use super::Gait;
use crate::engine::{Model, ModelId, UnitId};
use crate::rules::void::Battle;
use crate::rules::void::profile::{Ground, Profile, Special};
use crate::rules::void_system::ground_rate;
use crate::table::{Base, Cell, Entry, Length, Map, Mobility, OnFoot, Terrain, Tile};

const GLIDES_OVER: Length = Length::inches(3);
const LEAPS_OVER: Length = Length::inches(5);

/// The models that stay where they are while a unit moves, by what they forbid in each cell.
pub struct Crowd {
    width: usize,
    cells: Vec<Entry>,
}

impl Crowd {
    pub fn nobody(map: &Map) -> Self {
        Self {
            width: map.width() as usize,
            cells: vec![Entry::Free; map.zone().area()],
        }
    }

    pub fn around(battle: &Battle, unit: UnitId, movers: &[ModelId], gait: Gait) -> Self {
        let mut crowd = Self::nobody(battle.board.map());
        let left_behind = battle.engaged_with(unit);
        let barred = if gait.is_leap() {
            Entry::PassThrough
        } else {
            Entry::Barred
        };
        let mut keep_clear = |model: &Model, margin, entry| {
            let zone = model.base.bounds().grown(margin);
            for cell in zone.intersection(battle.board.map().zone()).cells() {
                let index = crowd.index(cell);
                crowd.cells[index] = stricter(crowd.cells[index], entry);
            }
        };
        for model in battle
            .board
            .on_table()
            .filter(|it| !movers.contains(&it.id))
        {
            if model.seat == battle.board[unit].seat {
                keep_clear(model, 0, Entry::PassThrough);
                continue;
            }
            keep_clear(model, 0, barred);
            if !gait.is_assault() || battle.state[model.unit].shell.is_some() {
                let is_left = left_behind.contains(&model.unit);
                keep_clear(model, 1, if is_left { Entry::PassThrough } else { barred });
            }
        }
        crowd
    }

    fn index(&self, cell: Cell) -> usize {
        cell.row as usize * self.width + cell.column as usize
    }
}

fn stricter(one: Entry, other: Entry) -> Entry {
    match (one, other) {
        (Entry::Barred, _) | (_, Entry::Barred) => Entry::Barred,
        (Entry::Free, entry) | (entry, _) => entry,
    }
}

pub struct Going<'a> {
    map: &'a Map,
    crowd: &'a Crowd,
    profile: &'a Profile,
    /// The height of what it passes over, if it leaves the ground.
    clearance: Option<Length>,
}

impl<'a> Going<'a> {
    pub fn new(battle: &'a Battle, model: ModelId, gait: Gait, crowd: &'a Crowd) -> Self {
        let profile = battle.profile(model);
        let gliding = profile.has(Special::Glides).then_some(GLIDES_OVER);
        Self {
            map: battle.board.map(),
            crowd,
            profile,
            clearance: gait.is_leap().then_some(LEAPS_OVER).or(gliding),
        }
    }

    fn is_at_home_in(&self, terrain: Terrain) -> bool {
        let ground = match terrain {
            Terrain::Woods | Terrain::Hedge => Ground::Jungle,
            Terrain::Rubble | Terrain::Crater => Ground::Desert,
            _ => return false,
        };
        self.profile.has(Special::TerrainSpecialist(ground))
    }
}

impl Mobility for Going<'_> {
    fn rate(&self, _: Cell, tile: Tile) -> Option<u8> {
        let rate = ground_rate(tile.terrain);
        match self.clearance {
            Some(clearance) => (rate.is_some() || tile.terrain.height() <= clearance).then_some(1),
            None => rate.map(|rate| {
                if self.is_at_home_in(tile.terrain) {
                    1
                } else {
                    rate
                }
            }),
        }
    }

    fn climb(&self, from: Tile, to: Tile) -> Option<Length> {
        let rise = (to.ground - from.ground).abs();
        if rise <= self.clearance.unwrap_or(Length::INCH) {
            return Some(Length::ZERO);
        }
        OnFoot
            .climb(from, to)
            .filter(|_| self.profile.vehicle.is_none())
    }

    fn entry(&self, base: Base) -> Entry {
        let entry_to = |cell| match self.map.terrain(cell).map(ground_rate) {
            None => Entry::Barred,
            Some(None) => Entry::PassThrough,
            Some(Some(_)) => self.crowd.cells[self.crowd.index(cell)],
        };
        base.cells().map(entry_to).fold(Entry::Free, stricter)
    }
}
