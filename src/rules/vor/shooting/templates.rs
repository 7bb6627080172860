//! The blast, splash and zone templates, and whom they catch.

use super::targeting::{Mode, Shooter, Shot, Solution, Target};
use crate::engine::ModelId;
use crate::rules::vor::attack::{Attack, Blow, Cover, ToHit, Trajectory};
use crate::rules::vor::refusal::Refusal;
use crate::rules::vor::weapon::{Delivery, SOUL_FORGE_RADIUS, SPLASH_LENGTH, Trait, Weapon};
use crate::table::{Base, Length, Ray, Template};

const SPLASH_WIDTH: Length = Length::inches(4);
const ZONE_WIDTH: Length = Length::inches(6);
const ZONE_DEPTH: Length = Length::inches(2);

/// None for an attack on a single model.
pub fn laid(weapon: &Weapon, mode: Mode, from: Base, to: Base) -> Option<Template> {
    let line_of_fire = || Ray::between(from, to).moved_to(to);
    match (&weapon.delivery, mode) {
        (Delivery::Splash, _) => Some(Template::cone(
            Ray::from_rim(from, to),
            SPLASH_LENGTH,
            SPLASH_WIDTH,
        )),
        (Delivery::Shockwave, _) => Some(shockwave(from, to, weapon.reach())),
        (Delivery::SoulForge, _) => Some(Template::within_gap(from, SOUL_FORGE_RADIUS)),
        (_, Mode::FullAuto) => Some(Template::rectangle(line_of_fire(), ZONE_DEPTH, ZONE_WIDTH)),
        (_, Mode::Raking) => Some(Template::rectangle(line_of_fire(), ZONE_WIDTH, ZONE_DEPTH)),
        (_, Mode::Single | Mode::Aimed) => weapon.blast().map(|radius| blast(to, radius)),
    }
}

pub fn blast(centre: Base, radius: Length) -> Template {
    Template::within_gap(centre, radius)
}

/// It catches a base within an inch of its line, which is a cell's centre within an inch and a half.
pub fn shockwave(from: Base, toward: Base, length: Length) -> Template {
    Template::line(
        Ray::from_rim(from, toward),
        length + Length::INCH / 2,
        Length::inches(3),
    )
}

impl Shooter<'_> {
    /// Nearest first, each with the attack that it would suffer.
    pub(super) fn caught_by(
        &self,
        template: &Template,
        shot: Shot,
        aimed: &Attack,
    ) -> Vec<(ModelId, Attack)> {
        let (scene, weapon) = (self.scene, self.weapon(shot.slot));
        let everyone = scene.board.on_table().map(|model| model.id);
        let mut touched: Vec<_> = everyone
            .filter(|&it| template.touches(scene.base(it)))
            .collect();
        touched.sort_by_key(|&it| scene.gap(self.model, it));

        let needs_sight = weapon.is_gun() && !weapon.is(Trait::IgnoresTerrain);
        let attack_on = |victim: ModelId| -> Option<Attack> {
            if weapon.blast().is_some() {
                let blow = self.blast_on(weapon, victim);
                let mut attack = Attack {
                    blow,
                    ..aimed.clone()
                };
                if shot.target != Target::Model(victim) {
                    attack.to_hit = ToHit::Chance(aimed.to_hit.test());
                }
                return Some(attack);
            }
            let spared = match weapon.delivery {
                Delivery::SoulForge => false,
                _ => victim == self.model || (needs_sight && !self.is_exposed(victim)),
            };
            let mut attack = self
                .attack(shot, Target::Model(victim), Trajectory::Direct)
                .ok();
            if let Some(attack) = attack
                .as_mut()
                .filter(|_| !scene.are_enemies(self.model, victim))
            {
                attack.blow = attack.blow.on_a_friend();
            }
            attack.filter(|_| !spared)
        };
        touched
            .into_iter()
            .filter_map(|it| Some((it, attack_on(it)?)))
            .collect()
    }

    /// A spray or a burst goes past other models, but not through walls.
    fn is_exposed(&self, victim: ModelId) -> bool {
        self.cover_of(victim).is_some() || self.scene.sees_past_models(self.model, victim)
    }

    pub fn blast_on(&self, weapon: &Weapon, victim: ModelId) -> Blow {
        let sheltered = victim != self.model && self.cover_of(victim) == Some(Cover::Hard);
        Blow {
            hard_cover: sheltered && !weapon.is(Trait::IgnoresTerrain),
            ..Blow::of(self.scene.profile(self.model), weapon)
        }
    }

    pub(super) fn check_zone(&self, solution: &Solution) -> Result<(), Refusal> {
        let (scene, map) = (self.scene, self.scene.board.map());
        let below = map.ground_under(self.base_of(solution.shot.target));
        if solution.shot.mode == Mode::Raking && map.ground_under(scene.base(self.model)) <= below {
            return Err(Refusal::NotAbove);
        }
        let squad = solution.counts_as.ok_or(Refusal::NobodyUnderIt)?;
        let seen = scene
            .squad(squad)
            .into_iter()
            .filter(|&it| self.cover_of(it).is_some());
        let Some(nearest) = seen.min_by_key(|&it| scene.gap(self.model, it)) else {
            return Ok(());
        };
        let as_near = |it: ModelId| {
            scene.board[it].unit == squad
                && scene.gap(self.model, it) <= scene.gap(self.model, nearest)
        };
        if solution.victims.iter().any(|it| as_near(it.0)) {
            Ok(())
        } else {
            Err(Refusal::NotTheNearest(nearest))
        }
    }
}
