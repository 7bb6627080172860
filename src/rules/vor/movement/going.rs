//! The going: what the ground costs a model, and who is in its way.

use crate::engine::ModelId;
use crate::rules::vor::battle::Battle;
use crate::rules::vor::battle_terrain::{Effect, Weather};
use crate::rules::vor::profile::{Drive, Size};
use crate::rules::vor::state::Status;
use crate::table::{Base, Cell, Entry, Length, Mobility, Reach, Terrain, Tile, Zone};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Ground {
    Open,
    Broken,
    Hazardous,
    Impassable,
}

const fn ground(terrain: Terrain) -> Ground {
    use Terrain::*;
    match terrain {
        Open | Road | Floor | Roof | Ladder | Smoke => Ground::Open,
        Scrub | Woods | Crater | ShallowWater | Hedge | LowWall | Sandbags | Crates => {
            Ground::Broken
        }
        Rubble | DeepWater | Hazard => Ground::Hazardous,
        Wall | Window | Rock | Wreck | Chasm => Ground::Impassable,
    }
}

/// How one model gets over the scenery, as if it were alone on the table.
#[derive(Debug, Clone, Copy)]
pub struct Gait {
    drive: Option<Drive>,
    /// The highest sheer side that it can climb.
    sheer: Length,
    in_mud: bool,
    in_solid_fog: bool,
}

impl Gait {
    pub fn of(battle: &Battle, model: ModelId) -> Self {
        let profile = battle.profile(model);
        let drive = profile.vehicle.map(|vehicle| vehicle.drive);
        let has_legs = matches!(drive, None | Some(Drive::Walker));
        let sheer = match profile.size {
            _ if !has_legs || !battle.profiles.settings.sheer_climbs => 1,
            Size::Small => 2,
            Size::Medium | Size::Large => 3,
        };
        Self {
            drive,
            sheer: Length::inches(sheer),
            in_mud: battle.under(Effect::ShiftingMudflats),
            in_solid_fog: battle.in_weather(Weather::SolidFog),
        }
    }

    /// Whether the base may rest there. Mud stops wheels, but they can stand in it.
    pub fn can_stand(self, battle: &Battle, base: Base) -> bool {
        let on_dry_land = Self {
            in_mud: false,
            ..self
        };
        base.cells().all(|cell| {
            let tile = battle.board.map().tile(cell);
            tile.is_some_and(|tile| on_dry_land.rate(cell, tile).is_some())
        })
    }
}

impl Mobility for Gait {
    fn rate(&self, _: Cell, tile: Tile) -> Option<u8> {
        let muddy = self.in_mud && tile.terrain == Terrain::Open;
        let ground = if muddy {
            Ground::Broken
        } else {
            ground(tile.terrain)
        };
        let rate = match (self.drive, ground) {
            (Some(Drive::Flyer), _) | (_, Ground::Open) | (Some(Drive::Walker), Ground::Broken) => {
                1
            }
            (None | Some(Drive::Tracked), Ground::Broken)
            | (Some(Drive::Walker), Ground::Hazardous) => 2,
            (None, Ground::Hazardous) => 3,
            _ => return None,
        };
        Some(rate + u8::from(self.in_solid_fog))
    }

    fn climb(&self, from: Tile, to: Tile) -> Option<Length> {
        let height = (to.ground - from.ground).abs();
        let by_stairs =
            self.drive.is_none() && [from.terrain, to.terrain].contains(&Terrain::Ladder);
        match self.drive {
            Some(Drive::Flyer) => Some(Length::ZERO),
            _ => (by_stairs || height <= self.sheer).then_some(height),
        }
    }
}

/// One move by one model, among the others.
pub struct Going<'a> {
    battle: &'a Battle,
    gait: Gait,
    start: Base,
    friends: Vec<Base>,
    /// Each with whether touching it ends the move, as it does unless the mover is leaving it.
    enemies: Vec<(Base, bool)>,
    /// The farthest that the weather lets it go.
    leash: Option<Length>,
    /// Those whom it dares not come nearer.
    dreaded: Vec<Base>,
    allowance: Length,
    timid: bool,
}

impl<'a> Going<'a> {
    /// Its `mates` are moving too, and so are left out.
    pub fn new(battle: &'a Battle, model: ModelId, mates: &[ModelId]) -> Self {
        let (start, state) = (battle.board[model].base, battle.model(model));
        let allowance = Length::inches(battle.legs(model)) + state.slack;
        let mut going = Self {
            battle,
            gait: Gait::of(battle, model),
            start,
            friends: Vec::new(),
            enemies: Vec::new(),
            leash: battle.speed_limit(model).map(|limit| limit - state.moved),
            dreaded: Vec::new(),
            allowance,
            timid: false,
        };
        let others = battle
            .board
            .on_table()
            .filter(|it| it.id != model && !mates.contains(&it.id));
        for other in others {
            if state.is(Status::Cowed(other.id)) {
                going.dreaded.push(other.base);
            }
            if other.base.gap(start) > allowance + Length::inches(3) {
                continue;
            }
            if battle.are_enemies(model, other.id) {
                going
                    .enemies
                    .push((other.base, !battle.bases_touch(start, other.base)));
            } else {
                going.friends.push(other.base);
            }
        }
        going
    }

    pub fn keeping_back(mut self, mp: i32) -> Self {
        self.allowance = (self.allowance - Length::inches(mp)).max(Length::ZERO);
        self
    }

    /// Without coming into contact with anybody new.
    pub fn timidly(self) -> Self {
        Self {
            timid: true,
            ..self
        }
    }

    pub fn allowance(&self) -> Length {
        self.allowance
    }

    pub fn reach(&self) -> Reach {
        Reach::new(self.battle.board.map(), self.start, self.allowance, self)
    }

    /// Whether neither the weather nor its own fear keeps it from there.
    pub fn may_venture_to(&self, base: Base) -> bool {
        let is_within = |leash| self.start.at.distance(base.at) <= leash;
        let nears = |dreaded: &Base| base.gap(*dreaded) < self.start.gap(*dreaded);
        self.leash.is_none_or(is_within) && !self.dreaded.iter().any(nears)
    }
}

impl Mobility for Going<'_> {
    fn rate(&self, cell: Cell, tile: Tile) -> Option<u8> {
        self.gait.rate(cell, tile)
    }

    fn climb(&self, from: Tile, to: Tile) -> Option<Length> {
        self.gait.climb(from, to)
    }

    fn entry(&self, base: Base) -> Entry {
        if !self.may_venture_to(base) {
            return Entry::Barred;
        }
        let mut engages = false;
        for &(enemy, is_new) in self.enemies.iter().filter(|it| it.0.touches(base)) {
            if base.overlaps(enemy) {
                return Entry::Barred;
            }
            engages |= is_new && self.battle.bases_touch(base, enemy);
        }
        match (
            engages,
            self.friends.iter().any(|friend| friend.overlaps(base)),
        ) {
            (true, crowded) if crowded || self.timid => Entry::Barred,
            (true, _) => Entry::EndsMove,
            (false, true) => Entry::PassThrough,
            (false, false) => Entry::Free,
        }
    }
}

impl Battle {
    /// Whether the model could be set down there, clear of everybody else.
    pub fn has_room(&self, model: ModelId, base: Base) -> bool {
        Gait::of(self, model).can_stand(self, base) && self.is_vacant(model, base)
    }

    /// Whatever the ground is like.
    pub fn is_vacant(&self, model: ModelId, base: Base) -> bool {
        !self
            .board
            .on_table()
            .any(|other| other.id != model && other.base.overlaps(base))
    }

    /// The places nearest to `wanted` that have room and suit; none on a table with no such place.
    pub fn nearest_room(
        &self,
        model: ModelId,
        wanted: Base,
        suits: impl Fn(Base) -> bool,
    ) -> Vec<Base> {
        let table = self.board.map().zone();
        let found = [1, 6, table.width().max(table.depth())]
            .into_iter()
            .find_map(|margin| {
                let around = Zone::sized(table.nearest_to(wanted.at), 1, 1).grown(margin);
                let places = around
                    .intersection(table)
                    .cells()
                    .map(|cell| wanted.moved_to(cell));
                let mut free: Vec<_> = places
                    .filter(|&base| suits(base) && self.has_room(model, base))
                    .collect();
                let distance = |base: &Base| base.at.distance_squared(wanted.at);
                let least = free.iter().map(distance).min()?;
                free.retain(|base| distance(base) == least);
                Some(free)
            });
        found.unwrap_or_default()
    }
}
