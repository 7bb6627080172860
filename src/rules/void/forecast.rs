//! Adding up what several attacks are likely to do.

use std::collections::BTreeMap;

use super::Battle;
use super::armoury::Trait;
use super::attack::{Attack, Protection};
use super::profile::Role;
use crate::engine::{Forecast, ModelId, Seat, UnitId};

/// The share of a model's worth that costing it a turn is reckoned at.
const WORTH_OF_A_LOST_TURN: f64 = 0.2;

/// The chances for one attacker against one victim are exact. Where the victim's owner will
/// share out the hits, the model likeliest to take them stands in for the rest.
#[derive(Clone)]
pub struct Prospect<'a> {
    battle: &'a Battle,
    attacker: Seat,
    no_hit: f64,
    no_harm: f64,
    tolls: BTreeMap<UnitId, Toll>,
}

/// What a unit is expected to lose.
#[derive(Clone, Copy, Default)]
struct Toll {
    models: f64,
    points: f64,
}

impl<'a> Prospect<'a> {
    pub fn new(battle: &'a Battle, attacker: UnitId) -> Self {
        Self {
            battle,
            attacker: battle.seat_of(attacker),
            no_hit: 1.0,
            no_harm: 1.0,
            tolls: BTreeMap::new(),
        }
    }

    /// An attack whose hits may be shared among `victims` models like this one.
    pub fn add(
        &mut self,
        attack: &Attack,
        victim: ModelId,
        protection: Protection,
        victims: usize,
    ) {
        let (model, profile) = (&self.battle.board[victim], self.battle.profile(victim));
        let shared_by = victims.min(attack.hit_dice() as usize).max(1);
        let wounds = attack.wounds(profile, protection, usize::from(model.wounds) * shared_by);
        let worth = self.battle.worth(victim);
        let toll = self.tolls.entry(model.unit).or_default();
        if attack.weapon.is(Trait::KnocksOver) {
            toll.points += wounds.at_least(1) * worth * WORTH_OF_A_LOST_TURN;
            return;
        }
        let share = wounds.mean() / f64::from(profile.stats.wounds);
        toll.models += share;
        toll.points += share * worth;
        if model.seat != Some(self.attacker) {
            self.no_hit *= 1.0 - attack.hit_chance();
            self.no_harm *= 1.0 - wounds.at_least(1);
        }
    }

    /// If it takes place with the given chance.
    pub fn forecast(&self, chance: f64) -> Forecast {
        let mut forecast = Forecast {
            hit: chance * (1.0 - self.no_hit),
            harm: chance * (1.0 - self.no_harm),
            ..Forecast::default()
        };
        for (&unit, toll) in &self.tolls {
            let standing = self.battle.troops(unit).count() as f64;
            let scale = chance * (standing / toll.models).min(1.0);
            if self.battle.seat_of(unit) == self.attacker {
                forecast.gain -= scale * toll.points;
            } else {
                forecast.kills += scale * toll.models;
                forecast.gain += scale * toll.points;
            }
        }
        forecast
    }

    /// The attacker's own models that are expected to fall.
    pub fn losses(&self) -> f64 {
        let own = self
            .tolls
            .iter()
            .filter(|(unit, _)| self.battle.seat_of(**unit) == self.attacker);
        own.fold(0.0, |sum, (&unit, toll)| {
            sum + toll.models.min(self.battle.troops(unit).count() as f64)
        })
    }

    pub fn gain(&self) -> f64 {
        self.forecast(1.0).gain
    }
}

impl Battle {
    /// A model's price; for a team's crew, an equal share of the team's.
    pub(super) fn worth(&self, model: ModelId) -> f64 {
        let unit = self.board[model].unit;
        let price = |model| f64::from(self.profile(model).cost.0);
        match self.profile(model).role {
            Role::Crew => price(unit.model(0)) / (self.board[unit].members.len() - 1) as f64,
            _ => price(model),
        }
    }
}

/// The first line of an attack's preview.
pub fn headline(forecast: Forecast) -> String {
    format!(
        "{:.1} kills, wound {:.0}%",
        forecast.kills,
        forecast.harm * 100.0
    )
}

/// Models that roll alike share a line.
pub fn add_line(lines: &mut Vec<String>, model: ModelId, rolls: &str) {
    let ending = format!(" - {rolls}");
    match lines.iter_mut().find(|line| line.ends_with(&ending)) {
        Some(line) => line.insert_str(line.len() - ending.len(), &format!(" {model}")),
        None => lines.push(format!("{model}{ending}")),
    }
}
