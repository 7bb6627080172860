//! Short ways to ask how things stand.

use super::Vor;
use super::attack::Defence;
use super::battle_terrain::{Effect, Weather};
use super::profile::{Ability, Profile, Stats};
use super::resources::BURDEN;
use super::settings::Squads;
use super::state::{ModelState, Panic, Slot, Spur, Status, UnitState, UnitTurn};
use super::weapon::Weapon;
use crate::engine::{Model, ModelId, Seat, UnitId, World};
use crate::table::{Base, Length};

pub type Battle = World<Vor>;

/// Models this far apart in height are out of each other's reach.
const OUT_OF_REACH: Length = Length::inches(2);

/// No two bases touch whose middles are more inches apart than this, which is quick to rule out.
const WIDEST_CONTACT: i32 = 10;

impl Battle {
    pub fn profile(&self, model: ModelId) -> &Profile {
        &self.profiles.models[model]
    }

    pub fn has(&self, model: ModelId, ability: Ability) -> bool {
        self.profile(model).has(ability)
    }

    pub fn stats(&self, model: ModelId) -> Stats {
        let profile = self.profile(model);
        let scorched = profile.is_infantry() && self.in_weather(Weather::SolarStorm);
        Stats {
            bod: profile.stats.bod - i32::from(scorched),
            ..profile.stats
        }
    }

    pub fn defence(&self, model: ModelId) -> Defence {
        Defence {
            body: self.stats(model).bod,
            life: self.board[model].wounds.into(),
            ..Defence::of(self.profile(model))
        }
    }

    pub fn model(&self, model: ModelId) -> &ModelState {
        &self.state.models[model]
    }

    pub fn is(&self, model: ModelId, status: Status) -> bool {
        self.model(model).is(status)
    }

    pub fn unit(&self, unit: UnitId) -> &UnitState {
        &self.state.units[unit.index()]
    }

    /// What is true this turn of the unit that the model is in.
    pub fn unit_turn(&self, model: ModelId) -> &UnitTurn {
        &self.unit(self.board[model].unit).this_turn
    }

    pub fn is_spurred(&self, model: ModelId, spur: Spur) -> bool {
        self.unit_turn(model).spurs.contains(&spur)
    }

    pub fn is_paralyzed(&self, model: ModelId) -> bool {
        self.unit(self.board[model].unit).panic == Some(Panic::Paralyzed)
    }

    /// Unable to parry, or to keep an enemy from leaving.
    pub fn is_helpless(&self, model: ModelId) -> bool {
        self.is(model, Status::Prone)
            || self.is(model, Status::Hypnotized)
            || self.is_paralyzed(model)
    }

    pub fn can_dodge(&self, model: ModelId) -> bool {
        self.profile(model).is_infantry()
            && !self.is_paralyzed(model)
            && !self.is(model, Status::Hypnotized)
    }

    pub fn seat_of(&self, model: ModelId) -> Seat {
        self.board[model].seat.expect("VOR has no neutral models")
    }

    pub fn seat_of_unit(&self, unit: UnitId) -> Seat {
        self.board[unit].seat.expect("VOR has no neutral units")
    }

    pub fn are_enemies(&self, one: ModelId, other: ModelId) -> bool {
        self.board[one].seat != self.board[other].seat
    }

    pub fn is_on_table(&self, model: ModelId) -> bool {
        self.board[model].is_on_table()
    }

    pub fn everyone(&self) -> Vec<ModelId> {
        self.board.on_table().map(|model| model.id).collect()
    }

    /// Those on the table.
    pub fn squad(&self, unit: UnitId) -> Vec<ModelId> {
        self.board
            .members_on_table(unit)
            .map(|model| model.id)
            .collect()
    }

    /// Those who can be activated: on the table, or aboard a transport that is.
    pub fn present(&self, unit: UnitId) -> Vec<ModelId> {
        let mut survivors = self.survivors(unit);
        survivors.retain(|&it| self.is_on_table(self.model(it).transport().unwrap_or(it)));
        survivors
    }

    /// The fallen too.
    pub fn force_of(&self, seat: Seat) -> impl Iterator<Item = &Model> + Clone {
        self.board
            .models()
            .filter(move |model| model.seat == Some(seat))
    }

    /// Passengers too.
    pub fn survivors(&self, unit: UnitId) -> Vec<ModelId> {
        let alive = self.board.members(unit).filter(|model| model.is_alive());
        alive.map(|model| model.id).collect()
    }

    pub fn enemies(&self, model: ModelId) -> impl Iterator<Item = ModelId> + Clone {
        self.board
            .enemies_of(self.board[model].seat)
            .map(|enemy| enemy.id)
    }

    pub fn nearest_enemy(&self, model: ModelId) -> Option<ModelId> {
        self.enemies(model)
            .min_by_key(|&enemy| self.board.gap(model, enemy))
    }

    /// Those with a model on the table, nearest first.
    pub fn enemy_units(&self, model: ModelId) -> Vec<UnitId> {
        let mut enemies: Vec<_> = self.enemies(model).collect();
        enemies.sort_by_key(|&enemy| self.board.gap(model, enemy));
        let mut units = Vec::new();
        for unit in enemies.into_iter().map(|enemy| self.board[enemy].unit) {
            if !units.contains(&unit) {
                units.push(unit);
            }
        }
        units
    }

    /// Everyone whose base is at most this far from that one.
    pub fn within(&self, gap: Length, of: Base) -> Vec<ModelId> {
        let near = self
            .board
            .on_table()
            .filter(|model| model.base.gap(of) <= gap);
        near.map(|model| model.id).collect()
    }

    pub fn bases_touch(&self, one: Base, other: Base) -> bool {
        let map = self.board.map();
        one.at.distance_squared(other.at) <= WIDEST_CONTACT.pow(2)
            && one.touches(other)
            && (map.ground_under(one) - map.ground_under(other)).abs() < OUT_OF_REACH
    }

    /// The enemies in base contact.
    pub fn opponents(&self, model: ModelId) -> impl Iterator<Item = ModelId> + Clone {
        let base = self.board[model].base;
        self.enemies(model)
            .filter(move |&enemy| self.bases_touch(base, self.board[enemy].base))
    }

    pub fn is_engaged(&self, model: ModelId) -> bool {
        self.is_on_table(model) && self.opponents(model).next().is_some()
    }

    pub fn weapon(&self, model: ModelId, slot: Slot) -> &Weapon {
        &self.armament(model)[slot]
    }

    /// Those that it still has.
    pub fn weapons(&self, model: ModelId) -> impl Iterator<Item = (Slot, &Weapon)> + Clone {
        let all = self.armament(model).iter().enumerate();
        all.filter(move |&(slot, _)| !self.is(model, Status::Lost(slot)))
    }

    fn armament(&self, model: ModelId) -> &[Weapon] {
        let profile = self.profile(model);
        match &profile.standard_issue {
            Some(weapons) if self.is(model, Status::Rearmed) => weapons,
            _ => &profile.weapons,
        }
    }

    /// Its MP stat, less what damage and burdens take.
    pub fn full_mp(&self, model: ModelId) -> i32 {
        let state = self.model(model);
        let mp = self.profile(model).stats.mp - BURDEN * state.count(Status::Carrying);
        if state.is(Status::Lamed) {
            mp / 2
        } else {
            mp.max(0)
        }
    }

    /// Whether its squad pays for movement in advance, all alike.
    pub fn moves_as_group(&self, model: ModelId) -> bool {
        let is_squad = self.board[self.board[model].unit].members.len() > 1;
        self.profiles.settings.squads == Squads::Group
            && is_squad
            && self.profile(model).is_infantry()
    }

    /// The MP that it can spend on moving, jumping and standing.
    pub fn legs(&self, model: ModelId) -> i32 {
        self.model(model).legs(!self.moves_as_group(model))
    }

    pub fn under(&self, effect: Effect) -> bool {
        self.state.environment.effects.contains(&effect)
    }

    pub fn in_weather(&self, weather: Weather) -> bool {
        self.state.environment.weather.contains(&weather)
    }
}
