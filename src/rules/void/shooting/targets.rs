//! Target priority, and who may set it aside.

use crate::engine::{Model, ModelId, UnitId};
use crate::rules::void::Battle;
use crate::rules::void::profile::{Role, Special};
use crate::rules::void::sight::Outlook;
use crate::table::Length;

/// The enemy units that a unit has to consider, from the nearest, and which is its priority.
pub struct Priorities {
    in_sight: Vec<(Length, UnitId)>,
    /// The nearest that is not fighting the shooter's friends.
    first: Option<(Length, UnitId)>,
}

impl Priorities {
    pub fn of(battle: &Battle, unit: UnitId) -> Self {
        let outlook = Outlook::of(battle, unit);
        let range = |enemy| match battle.is_vehicle(unit) {
            true => battle.range_under_the_guns(&outlook, unit, enemy),
            false => outlook.range_between(unit, enemy),
        };
        let in_sight = battle
            .enemy_units(unit)
            .filter_map(|enemy| Some((range(enemy)?, enemy)));
        let mut in_sight: Vec<_> = in_sight.collect();
        in_sight.sort_unstable();
        let first = in_sight
            .iter()
            .find(|(_, enemy)| !battle.fights_friends_of(*enemy, unit))
            .copied();
        Self { in_sight, first }
    }

    /// None if it is out of sight; for a vehicle, also if it is out of arc or range.
    pub fn range_to(&self, enemy: UnitId) -> Option<Length> {
        self.in_sight
            .iter()
            .find(|(_, it)| *it == enemy)
            .map(|(range, _)| *range)
    }

    /// The priority target, one as near, or one in combat that is nearer still.
    pub fn allows(&self, enemy: UnitId) -> bool {
        self.range_to(enemy)
            .is_some_and(|range| self.first.is_none_or(|(least, _)| range <= least))
    }

    pub fn first(&self) -> Option<UnitId> {
        self.first.map(|(_, enemy)| enemy)
    }
}

impl Battle {
    fn range_under_the_guns(
        &self,
        outlook: &Outlook,
        vehicles: UnitId,
        enemy: UnitId,
    ) -> Option<Length> {
        let pairs = self
            .models(vehicles)
            .flat_map(|by| self.troops(enemy).map(move |it| (by, it)));
        let range = |(by, target): (ModelId, &Model)| {
            let range = self.board.gap(by, target.id);
            let mut weapons = self.profile(by).weapons.iter();
            let is_threatened = weapons.any(|weapon| weapon.line_at(range).is_some())
                && self.can_bear_on(by, target.base)
                && outlook.sees(by, target.id);
            is_threatened.then_some(range)
        };
        pairs.filter_map(range).min()
    }

    /// The models of the shooters' side that are in base contact with the target.
    pub(super) fn friends_fighting(
        &self,
        target: UnitId,
        shooters: UnitId,
    ) -> impl Iterator<Item = &Model> {
        let friends = self
            .friendly_units(shooters)
            .flat_map(|unit| self.troops(unit));
        friends.filter(move |friend| self.troops(target).any(|it| it.base.touches(friend.base)))
    }

    pub(super) fn fights_friends_of(&self, target: UnitId, shooters: UnitId) -> bool {
        self.friends_fighting(target, shooters).next().is_some()
    }

    /// Whose Tactical Awareness serves the whole unit: the best of all but its support models.
    pub(super) fn aware_leader(&self, unit: UnitId) -> Option<ModelId> {
        let leads = |&model: &ModelId| {
            let profile = self.profile(model);
            profile.has(Special::TacticalAwareness) && profile.role != Role::Support
        };
        let leaders = self.troops(unit).map(|it| it.id).filter(leads);
        leaders.max_by_key(|&model| self.profile(model).stats.command)
    }
}
