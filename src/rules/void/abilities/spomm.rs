//! SPOMMs: machine minds that march on the enemy until they can make it out.

use crate::engine::{Purpose, UnitId};
use crate::rules::void::movement::{self, Gait};
use crate::rules::void::orders::{Deed, Order};
use crate::rules::void::profile::Special;
use crate::rules::void::sight::Outlook;
use crate::rules::void::{Battle, Menu, Offer};
use crate::rules::void_system::Band;

/// What computer players reckon a free hand at, in points.
const WORTH_OF_FREEDOM: f64 = 20.0;

impl Battle {
    /// True too of a unit that has no SPOMMs, and when there is no enemy to march on.
    pub(in crate::rules::void) fn has_enemy_in_scan(&self, unit: UnitId) -> bool {
        let grades = self
            .troops(unit)
            .filter_map(|model| self.profile(model.id).spomm_grade());
        let Some(grade) = grades.max() else {
            return true;
        };
        let nearest = self
            .enemy_units(unit)
            .filter_map(|enemy| self.unit_gap(unit, enemy))
            .min();
        nearest.is_none_or(|gap| gap <= Band::Short.limit() * grade)
    }

    /// The unit of an overseer who sees this one, and has freed no other this turn.
    fn overseers_of(&self, unit: UnitId) -> Option<UnitId> {
        self.friendly_units(unit).chain([unit]).find(|&friends| {
            let sees = |overseer| {
                friends == unit
                    || Outlook::of(self, friends)
                        .range_to(overseer, unit)
                        .is_some()
            };
            !self.state[friends].turn.has_overseen
                && self
                    .model_with(friends, Special::Overseer)
                    .is_some_and(sees)
        })
    }
}

/// What a unit with no enemy in scan can do.
pub fn spomm_orders(battle: &Battle, unit: UnitId) -> Vec<Offer> {
    let advance = |word, label, gait| {
        let menu = Menu::planned(move |battle| advance(battle, unit, gait));
        Offer::to(word, label, menu.preview(Order::preview)).purpose(Purpose::Move)
    };
    let freedom = battle.overseers_of(unit).map(|overseers| {
        let offer = Offer::answer(
            "override",
            "Override the SPOMMs",
            Deed::BeOverseen(overseers).by(unit),
        );
        offer.purpose(Purpose::Ability).merit(WORTH_OF_FREEDOM)
    });
    let marches = [
        advance("advance", "Advance on the enemy", Gait::Walk),
        advance("rush", "Rush at the enemy", Gait::Rush),
    ];
    marches.into_iter().chain(freedom).collect()
}

fn advance(battle: &Battle, unit: UnitId, gait: Gait) -> Order {
    let gap_to = |base| battle.troops(unit).map(|model| model.base.gap(base)).min();
    let nearest = battle
        .enemy_troops(unit)
        .min_by_key(|enemy| gap_to(enemy.base));
    let march = nearest.and_then(|enemy| movement::advance_on(battle, unit, gait, enemy.base));
    march.map_or(Deed::End, Deed::Move).by(unit)
}
