//! What it is worth to a unit to stand somewhere.

use super::situation::{Objective, Situation, Threat, worth};
use crate::engine::{Model, Role, Tactics};
use crate::table::{Base, Cell, Facing, Figure, Form, Length, Terrain};

/// The share of its own price that a model destroys in a turn of good shooting.
const FIREPOWER: f64 = 0.2;
// The rest are in turns of the unit's own firepower.
/// A field of fire is also good for the turns to come.
const LATER_FIRE: f64 = 0.4;
/// For each move nearer to the enemy, while it has nobody to attack.
const EAGERNESS: f64 = 0.6;
const HAZARD: f64 = 2.0;
/// For pointing the right way, where turning costs something.
const HEADING: f64 = 0.5;

/// A unit or model that may move.
pub struct Mover<'a> {
    situation: &'a Situation<'a>,
    pub leader: &'a Model,
    tactics: Tactics,
    /// What a turn of its attacks is worth.
    pub firepower: f64,
    worth: f64,
    threats: Vec<Threat>,
    objective: Option<&'a Objective>,
}

/// The parts of a position's worth, in points.
#[derive(Debug, Clone, Copy, Default)]
pub struct Standing {
    /// What a whole turn's shooting from there would gain.
    pub fire: f64,
    /// Ground gained, less the harm to be expected there.
    pub footing: f64,
}

impl Standing {
    pub fn total(self, attacks_left: f64) -> f64 {
        self.fire * (attacks_left + LATER_FIRE) + self.footing
    }
}

impl<'a> Mover<'a> {
    /// None if no model of it is on the table.
    pub fn new(situation: &'a Situation<'a>, models: &[&'a Model]) -> Option<Self> {
        let leader = *models.first()?;
        let worth: f64 = models.iter().copied().map(worth).sum();
        let mut threats = situation.threats.clone();
        threats.sort_by_key(|threat| threat.figure.base.at.distance_squared(leader.base.at));
        threats.truncate(situation.style.threats);
        Some(Self {
            situation,
            leader,
            // The leader is often armed unlike the rest.
            tactics: models[models.len() / 2].card.tactics,
            firepower: worth * FIREPOWER,
            worth,
            threats,
            objective: objective_for(situation, leader),
        })
    }

    /// Ground gained and hazards alone, which need no line of sight.
    pub fn progress(&self, cell: Cell) -> f64 {
        let situation = self.situation;
        let moves = |inches: f64| inches / self.tactics.speed.as_inches().max(3.0);
        let to_enemy = situation.enemy.distance(situation.board, cell);
        let stand_off = if self.tactics.melee {
            0.0
        } else {
            self.tactics.range.as_inches() / 2.0
        };
        // Within its range a shooter drifts on only gently, in case it sees nobody there.
        let too_far = (to_enemy - stand_off).max(0.0) + 0.25 * to_enemy.min(stand_off);
        let eagerness = if self.tactics.melee {
            2.0 * EAGERNESS
        } else {
            EAGERNESS
        };
        let hunt = -moves(too_far) * eagerness * self.firepower;
        let ground = self.objective.map_or(hunt, |objective| {
            let pull = (objective.worth / 3.0).clamp(self.firepower, 3.0 * self.firepower);
            let distance = objective.goal.distance(situation.board, cell);
            let arrival = if distance < 1.5 { 0.5 } else { 0.0 };
            (arrival - moves(distance)) * pull * (0.7 + situation.lateness()) + hunt / 4.0
        });
        let is_hazard = situation.hazards.binary_search(&cell).is_ok()
            || situation.board.map().terrain(cell) == Some(Terrain::Hazard);
        if is_hazard {
            ground - HAZARD * self.firepower
        } else {
            ground
        }
    }

    pub fn standing(&self, base: Base) -> Standing {
        let situation = self.situation;
        let figure = Figure::standing(situation.board.map(), base, self.leader.card.height);
        let (mut best_shot, mut incoming) = (0.0_f64, 0.0);
        for threat in &self.threats {
            let gap = base.gap(threat.figure.base);
            let ours = effect(gap, self.tactics.range);
            let theirs = effect(gap, threat.tactics.range + threat.tactics.speed / 2);
            let is_in_sight = ours + theirs > 0.0 && situation.sight.sees(figure, threat.figure);
            if is_in_sight {
                best_shot = best_shot.max(ours * self.openness(threat.figure.base, base));
            }
            let fire = if is_in_sight {
                theirs * self.openness(base, threat.figure.base)
            } else {
                0.0
            };
            let is_chargeable = threat.tactics.melee && gap <= threat.tactics.speed * 3 / 2;
            let blows = if is_chargeable && !self.tactics.melee {
                1.5
            } else {
                0.0
            };
            incoming += threat.worth * FIREPOWER * fire.max(blows);
        }
        // The enemy has other targets too, so harm grows ever more slowly with its numbers.
        let harm = self.worth * incoming / (self.worth + 3.0 * incoming);
        let is_a_shooter = if self.tactics.melee { 0.3 } else { 1.0 };
        let caution = situation.style.caution * is_a_shooter;
        Standing {
            fire: self.firepower * best_shot * is_a_shooter,
            footing: self.progress(base.at) + self.heading(base) - caution * harm,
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

    /// How much of a shooter's effect is left after the target's cover.
    fn openness(&self, target: Base, shooter: Base) -> f64 {
        let map = self.situation.board.map();
        let shelters = |cell: Cell, forms: &[Form]| {
            let terrain = map.terrain(cell).unwrap_or_default();
            forms.contains(&terrain.form()) && terrain.height() > Length::ZERO
        };
        let before = target.at.step(target.facing_toward(shooter));
        if shelters(before, &[Form::Linear, Form::Impassable]) {
            0.55
        } else if shelters(target.at, &[Form::Area]) || shelters(before, &[Form::Area]) {
            0.75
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

/// 1 at point blank, a half at the end of the good range, and nothing half as far again.
fn effect(gap: Length, range: Length) -> f64 {
    match gap.as_inches() / range.as_inches().max(0.1) {
        share if share <= 1.0 => 1.0 - share / 2.0,
        share => (1.5 - share).max(0.0),
    }
}

/// The most rewarding for its distance, where each friendly unit that is nearer halves the reward.
fn objective_for<'a>(situation: &'a Situation<'_>, leader: &Model) -> Option<&'a Objective> {
    /// Beyond so many units on one objective, the rest go and fight.
    const ENOUGH: usize = 3;
    let board = situation.board;
    let appeal = |objective: &'a Objective| {
        let distance = objective.goal.beeline(leader.base.at);
        let friends = board
            .units_of(situation.seat())
            .filter(|unit| unit.id != leader.unit);
        let friends = friends.filter_map(|unit| board.members_on_table(unit.id).next());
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
