//! What some attacks are likely to do, for previews and computer players.

use std::collections::BTreeMap;

use super::attack::Attack;
use super::battle::Battle;
use crate::dice::Distribution;
use crate::engine::{Forecast, ModelId, Preview, Subject};

pub struct Outlook<'a> {
    battle: &'a Battle,
    /// Whether the attacks move on to the rest of a squad once their target is dead.
    moves_on: bool,
    no_hit: f64,
    no_harm: f64,
    /// For each target: the model that is struck first, whether it is an enemy, and the wounds.
    targets: BTreeMap<Subject, (ModelId, bool, Distribution)>,
    shots: Vec<(ModelId, ModelId)>,
}

impl<'a> Outlook<'a> {
    pub fn of_one_attack(battle: &'a Battle) -> Self {
        Self {
            battle,
            moves_on: false,
            no_hit: 1.0,
            no_harm: 1.0,
            targets: BTreeMap::new(),
            shots: Vec::new(),
        }
    }

    /// Its odds take the rest of a squad to be as easy to hurt as the first target.
    pub fn of_many(battle: &'a Battle) -> Self {
        Self {
            moves_on: true,
            ..Self::of_one_attack(battle)
        }
    }

    /// Each victim is rolled against by itself.
    pub fn add(&mut self, attacker: ModelId, victim: ModelId, attack: &Attack) {
        let harm = self.count_wounds(attacker, victim, attack);
        if self.battle.are_enemies(attacker, victim) {
            self.no_hit *= 1.0 - attack.hit_chance();
            self.no_harm *= 1.0 - harm;
        }
    }

    /// One roll hits them all, or none.
    pub fn add_blast(&mut self, attacker: ModelId, hit: f64, victims: &[(ModelId, Attack)]) {
        let mut unharmed_once_hit = 1.0;
        for (victim, attack) in victims {
            let harm = self.count_wounds(attacker, *victim, attack);
            if self.battle.are_enemies(attacker, *victim) {
                unharmed_once_hit *= 1.0 - harm / hit;
            }
        }
        self.no_hit *= 1.0 - hit;
        self.no_harm *= 1.0 - hit * (1.0 - unharmed_once_hit);
    }

    /// Returns the chance of any.
    fn count_wounds(&mut self, attacker: ModelId, victim: ModelId, attack: &Attack) -> f64 {
        let wounds = attack.wounds(self.battle.defence(victim));
        let target = if self.moves_on {
            self.battle.board[victim].unit.into()
        } else {
            victim.into()
        };
        let is_enemy = self.battle.are_enemies(attacker, victim);
        let entry = self.targets.entry(target);
        let (.., total) = entry.or_insert((victim, is_enemy, Distribution::certain(0)));
        *total = total.plus(&wounds);
        if !self.shots.contains(&(attacker, victim)) {
            self.shots.push((attacker, victim));
        }
        wounds.at_least(1)
    }

    pub fn forecast(&self) -> Forecast {
        let mut forecast = Forecast {
            hit: 1.0 - self.no_hit,
            harm: 1.0 - self.no_harm,
            ..Forecast::default()
        };
        for (&target, (first, is_enemy, wounds)) in &self.targets {
            let mut models = self.battle.board.models_of(target);
            models.sort_by_key(|model| model.id != *first);
            let mut dealt = 0;
            for model in models {
                let worth = f64::from(model.card.worth.0) / f64::from(model.card.wounds);
                let life = usize::from(model.wounds);
                let expected: f64 = (dealt + 1..=dealt + life)
                    .map(|it| wounds.at_least(it))
                    .sum();
                dealt += life;
                if *is_enemy {
                    forecast.gain += worth * expected;
                    forecast.kills += wounds.at_least(dealt);
                } else {
                    forecast.gain -= worth * expected;
                }
            }
        }
        forecast
    }

    pub fn preview(self, details: impl IntoIterator<Item = String>) -> Preview {
        let forecast = self.forecast();
        let (hit, harm) = (100.0 * forecast.hit, 100.0 * forecast.harm);
        let summary = if self.moves_on || self.targets.len() > 1 {
            format!("wound {harm:.0}%, kills {:.1}", forecast.kills)
        } else {
            format!("hit {hit:.0}%, wound {harm:.0}%")
        };
        Preview {
            lines: [summary].into_iter().chain(details).collect(),
            shots: self.shots,
            forecast: Some(forecast),
            ..Preview::default()
        }
    }
}
