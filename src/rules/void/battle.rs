//! The questions about the state of the battle that many rules ask.

use std::sync::Arc;

use super::Battle;
use super::attack::Circumstances;
use super::profile::{Damage, Profile, Role, Special};
use super::state::Status;
use crate::engine::{Model, ModelId, Route, Seat, UnitId};
use crate::table::{Base, Length, Quarter, cut_off_from_leader};

/// The widest gap in a squad's chain.
pub const COHESION: Length = Length::inches(2);

impl Battle {
    pub(super) fn profile(&self, model: ModelId) -> &Profile {
        self.profiles.profile(model)
    }

    /// That of the model's unit.
    pub(super) fn status(&self, model: ModelId) -> &Status {
        &self.state[self.board[model].unit]
    }

    pub(super) fn seat_of(&self, unit: UnitId) -> Seat {
        self.board[unit].seat.expect("no unit is neutral")
    }

    pub(super) fn unit_ids(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        (0..self.board.units().len()).map(UnitId::from_index)
    }

    /// A unit's models on the table, its leader first.
    pub(super) fn models(&self, unit: UnitId) -> impl Iterator<Item = ModelId> + Clone {
        self.board.members_on_table(unit).map(|model| model.id)
    }

    /// Those of a unit's models that can be harmed, which is all but a team's gun.
    pub(super) fn troops(&self, unit: UnitId) -> impl Iterator<Item = &Model> + Clone {
        self.board
            .members_on_table(unit)
            .filter(|model| !self.is_gun(model.id))
    }

    /// On the table or off it.
    pub(super) fn survivors(&self, unit: UnitId) -> impl Iterator<Item = &Model> + Clone {
        self.board.members(unit).filter(|model| model.is_alive())
    }

    pub(super) fn is_gun(&self, model: ModelId) -> bool {
        self.profile(model).role == Role::Gun
    }

    pub(super) fn is_fielded(&self, unit: UnitId) -> bool {
        self.models(unit).next().is_some()
    }

    pub(super) fn is_vehicle(&self, unit: UnitId) -> bool {
        self.profile(unit.model(0)).vehicle.is_some()
    }

    pub(super) fn is_team(&self, unit: UnitId) -> bool {
        self.is_gun(unit.model(0))
    }

    pub(super) fn is_panicked(&self, unit: UnitId) -> bool {
        self.state[unit].panicked && !self.is_vehicle(unit)
    }

    /// The first of the unit's models on the table that has the rule.
    pub(super) fn model_with(&self, unit: UnitId, rule: Special) -> Option<ModelId> {
        self.models(unit)
            .find(|&model| self.profile(model).has(rule))
    }

    /// Whose rules the whole unit follows: one of the squad's own, while any lives.
    pub(super) fn rank_and_file(&self, unit: UnitId) -> Option<&Profile> {
        let profiles = self.troops(unit).map(|model| self.profile(model.id));
        profiles.min_by_key(|profile| profile.role == Role::Individual)
    }

    /// The other units of its side that are on the table.
    pub(super) fn friendly_units(&self, unit: UnitId) -> impl Iterator<Item = UnitId> + Clone {
        let own = self.board.units_of(self.seat_of(unit)).map(|it| it.id);
        own.filter(move |&other| other != unit && self.is_fielded(other))
    }

    pub(super) fn enemy_units(&self, unit: UnitId) -> impl Iterator<Item = UnitId> + Clone {
        let seat = self.seat_of(unit);
        self.unit_ids()
            .filter(move |&other| self.seat_of(other) != seat && self.is_fielded(other))
    }

    pub(super) fn enemy_troops(&self, unit: UnitId) -> impl Iterator<Item = &Model> + Clone {
        let enemies = self.board.enemies_of(self.board[unit].seat);
        enemies.filter(|enemy| !self.is_gun(enemy.id))
    }

    pub(super) fn nearest_enemy(&self, unit: UnitId, from: Base) -> Option<&Model> {
        self.enemy_troops(unit)
            .min_by_key(|enemy| from.gap(enemy.base))
    }

    /// Between their nearest models; none unless both are on the table.
    pub(super) fn unit_gap(&self, one: UnitId, other: UnitId) -> Option<Length> {
        let gaps_from = |model: &Model| self.troops(other).map(|it| model.base.gap(it.base)).min();
        self.troops(one).filter_map(gaps_from).min()
    }

    /// The enemies in base contact with a model.
    pub(super) fn opponents(&self, model: ModelId) -> impl Iterator<Item = &Model> + Clone {
        let Model { unit, base, .. } = self.board[model];
        self.enemy_troops(unit)
            .filter(move |enemy| enemy.base.touches(base))
    }

    pub(super) fn is_engaged(&self, unit: UnitId) -> bool {
        self.troops(unit)
            .any(|model| self.opponents(model.id).next().is_some())
    }

    /// The enemy units in base contact with this one.
    pub(super) fn engaged_with(&self, unit: UnitId) -> Vec<UnitId> {
        let opponents = self.troops(unit).flat_map(|model| self.opponents(model.id));
        let mut units: Vec<_> = opponents.map(|enemy| enemy.unit).collect();
        units.sort_unstable();
        units.dedup();
        units
    }

    pub(super) fn is_scattered(&self, unit: UnitId) -> bool {
        let bases: Vec<_> = self
            .board
            .members_on_table(unit)
            .map(|model| model.base)
            .collect();
        !cut_off_from_leader(&bases, COHESION).is_empty()
    }

    pub(super) fn crew_lost(&self, unit: UnitId) -> i32 {
        let is_lost_crew = |it: &&Model| !it.is_alive() && self.profile(it.id).role == Role::Crew;
        self.board.members(unit).filter(is_lost_crew).count() as i32
    }

    pub(super) fn holds_portal(&self, model: ModelId) -> bool {
        self.state
            .portals
            .iter()
            .any(|portal| portal.phazon == model)
    }

    /// All but what only a charge or a speculative shot brings.
    pub(super) fn circumstances(&self, attacker: ModelId, target: ModelId) -> Circumstances {
        let (attacker, target) = (&self.board[attacker], &self.board[target]);
        let status = &self.state[attacker.unit];
        Circumstances {
            moved: status.turn.moved,
            leap_failed: status.turn.leap_failed,
            crew_lost: self.crew_lost(attacker.unit),
            misaligned: status.times(Damage::Rail) > 0,
            shaken: status.panicked && self.is_vehicle(attacker.unit),
            panicked: self.is_panicked(attacker.unit),
            target_panicked: self.is_panicked(target.unit),
            limbs_lost: status.times(Damage::Limb) as u32,
            from: Quarter::of(target.base, attacker.base),
            toward: Quarter::of(attacker.base, target.base),
            ..Circumstances::PLAIN
        }
    }

    /// The battle as it would be after some moves, for a preview.
    pub(super) fn after<'a>(&self, routes: impl IntoIterator<Item = &'a Route>) -> Self {
        Self {
            board: self.board.after(routes),
            state: self.state.clone(),
            profiles: Arc::clone(&self.profiles),
            setup: Arc::clone(&self.setup),
        }
    }
}
