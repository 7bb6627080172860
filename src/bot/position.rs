//! What it is worth to a unit to stand somewhere.

use super::situation::{Objective, Situation, Threat, worth};
use super::temperament::{Temper, typical};
use crate::engine::{Model, Role, Tactics};
use crate::table::{Base, Cell, Facing, Figure, Form, Length};

/// Friends within so many inches are company.
const SUPPORT: i32 = 8;
// The rest are in turns of the unit's own firepower.
const HAZARD: f64 = 4.0;
/// For pointing the right way, where turning costs something.
const HEADING: f64 = 0.5;

/// A unit or model that may move.
pub struct Mover<'a> {
    situation: &'a Situation<'a>,
    pub leader: &'a Model,
    tactics: Tactics,
    pub temper: &'static Temper,
    /// What a turn of its attacks is worth.
    pub firepower: f64,
    worth: f64,
    threats: Vec<Threat>,
    /// Where the models of its side's other units are.
    friends: Vec<Cell>,
    objective: Option<&'a Objective>,
}

/// The parts of a position's worth, in points.
#[derive(Debug, Clone, Copy, Default)]
pub struct Prospect {
    /// What a whole turn's shooting from there would gain.
    pub fire: f64,
    /// Ground gained, less the harm to be expected there.
    pub footing: f64,
}

impl<'a> Mover<'a> {
    /// None if no model of it is on the table.
    pub fn new(situation: &'a Situation<'a>, models: &[&'a Model]) -> Option<Self> {
        let leader = *models.first()?;
        let worth: f64 = models.iter().copied().map(worth).sum();
        let mut threats = situation.threats.clone();
        threats.sort_by_key(|threat| threat.figure.base.at.distance_squared(leader.base.at));
        threats.truncate(situation.style.threats);
        let is_friend = |model: &&Model| model.seat == leader.seat && model.unit != leader.unit;
        let friends = situation.board.on_table().filter(is_friend);
        Some(Self {
            situation,
            leader,
            tactics: typical(models).card.tactics,
            temper: situation.temperament.temper_of(models),
            firepower: worth * situation.temperament.firepower,
            worth,
            threats,
            friends: friends.map(|friend| friend.base.at).collect(),
            objective: objective_for(situation, leader),
        })
    }

    /// Ground gained and hazards alone, which need no line of sight.
    pub fn progress(&self, cell: Cell) -> f64 {
        let situation = self.situation;
        let to_enemy = situation.enemy.distance(situation.board, cell);
        let hunt = -self.remoteness(to_enemy) * self.firepower;
        let ground = self.objective.map_or(hunt, |objective| {
            let pull = (objective.worth / 3.0).clamp(1.5 * self.firepower, 5.0 * self.firepower);
            let to_go =
                objective.goal.distance(situation.board, cell) - situation.temperament.arrival;
            let arrival = if to_go < 0.0 { 0.5 } else { 0.0 };
            let lateness = situation.lateness();
            let urgency = self.temper.duty * (0.7 + lateness)
                + situation.temperament.last_dash * lateness.powi(4);
            (arrival - self.moves(to_go.max(0.0))) * pull * urgency + hunt / 4.0
        });
        if situation.is_hazardous(cell) {
            ground - HAZARD * self.firepower
        } else {
            ground
        }
    }

    pub fn prospect(&self, base: Base) -> Prospect {
        let (situation, weights) = (self.situation, self.situation.temperament);
        let figure = Figure::standing(situation.board.map(), base, self.leader.card.height);
        let (mut best_shot, mut incoming) = (0.0_f64, 0.0);
        for threat in &self.threats {
            let gap = base.gap(threat.figure.base).as_inches();
            let [range, speed] =
                [threat.tactics.range, threat.tactics.speed].map(Length::as_inches);
            let ours = effect(gap, self.tactics.range.as_inches());
            let theirs = effect(gap, range + speed * weights.enemy_advance);
            let is_in_sight = ours + theirs > 0.0 && situation.sight.sees(figure, threat.figure);
            let exposure = if is_in_sight {
                best_shot = best_shot.max(ours * self.openness(threat.figure.base, base));
                self.openness(base, threat.figure.base)
            } else {
                weights.unseen
            };
            let is_chargeable = threat.tactics.melee && gap <= speed * weights.charge_reach;
            let blows = if is_chargeable && !self.tactics.melee {
                weights.blows
            } else {
                0.0
            };
            incoming += threat.worth * weights.firepower * blows.max(theirs * exposure);
        }
        // The enemy has other targets too, so harm grows ever more slowly with its numbers.
        let harm = self.worth * incoming / (self.worth + 2.0 * incoming);
        let ground = self.progress(base.at) + self.heading(base) + self.company(base.at);
        Prospect {
            fire: self.firepower * best_shot * self.temper.gunnery,
            footing: ground - self.temper.caution * harm,
        }
    }

    /// What a standing comes to, with that share of this turn's attacks still to make.
    pub fn total(&self, prospect: Prospect, attacks_left: f64) -> f64 {
        prospect.fire * (attacks_left + self.situation.temperament.later_fire) + prospect.footing
    }

    /// For waiting where it is, ready to react.
    pub fn worth_of_watching(&self) -> f64 {
        let may_come = |threat: &Threat| {
            self.leader.base.gap(threat.figure.base) <= self.tactics.range + threat.tactics.speed
        };
        let is_expecting = self.threats.iter().any(may_come);
        let weight = self.situation.temperament.watchfulness * self.temper.gunnery;
        if is_expecting {
            weight * self.firepower
        } else {
            0.0
        }
    }

    /// Whether there is something beside the cell to get behind, or in it to hide in.
    pub fn has_cover_at(&self, cell: Cell) -> bool {
        let enemy = self.situation.enemy.nearest(cell);
        enemy.is_some_and(|enemy| self.openness(Base::point(cell), Base::point(enemy)) < 1.0)
    }

    /// Toward the nearest enemy.
    pub fn watchful_facing(&self, base: Base) -> Option<Facing> {
        Facing::nearest_to(base.at.vector_to(self.situation.enemy.nearest(base.at)?))
    }

    fn moves(&self, inches: f64) -> f64 {
        inches / self.tactics.speed.as_inches().max(3.0)
    }

    /// What it costs to be so far from the enemy, in turns of firepower. The last move into range
    /// is the dangerous one, so the pull is weakest there until time runs short.
    fn remoteness(&self, to_enemy: f64) -> f64 {
        let (temper, weights) = (self.temper, self.situation.temperament);
        let lateness = self.situation.lateness();
        let impatience = (weights.impatience + weights.resolve * self.situation.need) * lateness;
        let stand_off = temper.stand_off * self.tactics.range.as_inches();
        let eagerness = temper.eagerness + impatience;
        let to_go = self.moves(to_enemy - stand_off).max(0.0);
        let approach = (to_go - 1.0).max(0.0) * eagerness.max(weights.approach);
        // Within its range it drifts on, in case it sees nobody there.
        let drift = self.moves(to_enemy.min(stand_off)) * impatience * lateness;
        approach + to_go.min(1.0) * eagerness + drift
    }

    fn company(&self, cell: Cell) -> f64 {
        let is_near = |friend: &&Cell| friend.distance_squared(cell) <= SUPPORT.pow(2);
        let near = self.friends.iter().filter(is_near).count() as f64;
        self.situation.temperament.company * self.firepower * near / (near + 3.0)
    }

    /// How much of a shooter's effect is left after the target's cover.
    fn openness(&self, target: Base, shooter: Base) -> f64 {
        let (map, cover) = (self.situation.board.map(), self.situation.temperament.cover);
        let shelters = |cell: Cell, forms: &[Form]| {
            let terrain = map.terrain(cell).unwrap_or_default();
            forms.contains(&terrain.form()) && terrain.height() > Length::ZERO
        };
        let before = target.at.step(target.facing_toward(shooter));
        if shelters(before, &[Form::Linear, Form::Impassable]) {
            1.0 - cover
        } else if shelters(target.at, &[Form::Area]) || shelters(before, &[Form::Area]) {
            1.0 - cover / 2.0
        } else {
            1.0
        }
    }

    fn heading(&self, base: Base) -> f64 {
        if self.leader.card.role != Role::Vehicle {
            return 0.0;
        }
        const AHEAD: i16 = 3;
        let (columns, rows) = base.facing.vector();
        let ahead = base.at.offset(columns * AHEAD, rows * AHEAD);
        let ahead = self.situation.board.map().zone().nearest_to(ahead);
        let gain = (self.progress(ahead) - self.progress(base.at)) / self.firepower;
        HEADING * self.firepower * (8.0 * gain).clamp(-1.0, 1.0)
    }
}

/// 1 at point blank, two thirds at the end of the good range, and nothing half as far again.
fn effect(gap: f64, range: f64) -> f64 {
    match gap / range.max(0.1) {
        share if share <= 1.0 => 1.0 - share / 3.0,
        share => (1.5 - share).max(0.0) * 4.0 / 3.0,
    }
}

/// The most rewarding for its distance, where each friendly unit that is nearer halves the reward.
fn objective_for<'a>(situation: &'a Situation<'_>, leader: &Model) -> Option<&'a Objective> {
    /// Beyond so many units on one objective, the rest go and fight.
    const ENOUGH: usize = 3;
    let board = situation.board;
    // A squad does not leave an objective to a lone model.
    let leaders_unit = board[leader.unit].members.len();
    let appeal = |objective: &'a Objective| {
        let distance = objective.goal.beeline(leader.base.at);
        let friends = board
            .units_of(situation.seat())
            .filter(|unit| unit.id != leader.unit);
        let friends = friends.filter_map(|unit| board.members_on_table(unit.id).next());
        let friends =
            friends.filter(|friend| board[friend.unit].members.len() >= leaders_unit.min(2));
        let nearer = friends
            .filter(|friend| objective.goal.beeline(friend.base.at) < distance)
            .count();
        let is_roomy = objective.goal.is_wide();
        let appeal = objective.worth / (distance + 8.0) / f64::from(1 << nearer.min(ENOUGH));
        (nearer < ENOUGH || is_roomy).then_some((appeal, objective))
    };
    let appeals = situation.objectives.iter().filter_map(appeal);
    appeals
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, objective)| objective)
}
