//! Choosing a target: sight, arcs, the nearest enemy, and where templates lie.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

use super::templates;
use crate::engine::{ModelId, UnitId};
use crate::rules::vor::attack::{Aim, Attack, Circumstances, Cover, Trajectory};
use crate::rules::vor::battle_terrain::Effect;
use crate::rules::vor::refusal::Refusal;
use crate::rules::vor::scene::Scene;
use crate::rules::vor::state::{Order, Slot, Spur, Status};
use crate::rules::vor::weapon::{Delivery, Trait, Weapon};
use crate::table::{Base, Cell, Facing, Length, Template};

const IMMEDIATE_PROXIMITY: Length = Length::inches(12);
const MOST_TARGETS: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Model(ModelId),
    Spot(Cell),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Single,
    Aimed,
    FullAuto,
    /// Full-auto from higher ground, with the template turned on its side.
    Raking,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shot {
    pub slot: Slot,
    pub target: Target,
    pub mode: Mode,
}

/// A legal shot, worked out.
#[derive(Debug, Clone)]
pub struct Solution {
    pub shot: Shot,
    pub facing: Facing,
    /// The attack on what is aimed at.
    pub attack: Attack,
    pub template: Option<Template>,
    /// Everyone that it would strike if it landed true, friends too.
    pub victims: Vec<(ModelId, Attack)>,
    /// What it counts as, of a unit's two targets; none for bare ground.
    pub counts_as: Option<UnitId>,
}

/// One model about to fire. It remembers what it has looked at.
pub struct Shooter<'a> {
    pub scene: &'a Scene<'a>,
    pub model: ModelId,
    pub held: bool,
    pub mp: i32,
    sightings: RefCell<BTreeMap<ModelId, Option<Cover>>>,
    nearby: OnceCell<Vec<(Length, ModelId, Cover)>>,
}

impl Mode {
    pub const fn is_full_auto(self) -> bool {
        matches!(self, Self::FullAuto | Self::Raking)
    }
}

impl<'a> Shooter<'a> {
    /// A model on hold fires as one that intervenes.
    pub fn new(scene: &'a Scene<'a>, model: ModelId) -> Self {
        Self {
            scene,
            model,
            held: scene.is(model, Status::Holding),
            mp: scene.model(model).mp,
            sightings: RefCell::default(),
            nearby: OnceCell::new(),
        }
    }

    pub fn weapon(&self, slot: Slot) -> &'a Weapon {
        self.scene.weapon(self.model, slot)
    }

    /// Whether the weapon can be fired so, whatever the target.
    pub fn ready(&self, slot: Slot, mode: Mode) -> Result<(), Refusal> {
        let (scene, weapon) = (self.scene, self.weapon(slot));
        scene.may_wield(self.model, slot)?;
        if mode.is_full_auto() && scene.is(self.model, Status::FiredFullAuto) {
            return Err(Refusal::FullAutoSpent);
        }
        if scene.unit_turn(self.model).split {
            return Err(Refusal::JustSplit);
        }
        if mode == Mode::Aimed && scene.under(Effect::InfestedGround) {
            return Err(Refusal::NoAim("a shot from this heaving ground"));
        }
        if scene.shot_limit() == Length::ZERO && weapon.is_gun() {
            return Err(Refusal::SolidFog);
        }
        if self.is_pinned() && weapon.is_gun() && !weapon.is(Trait::PointBlank) {
            return Err(Refusal::NotPointBlank);
        }
        let cost = Attack::cost_of_shot(scene.profile(self.model), weapon, &self.stance(mode));
        Refusal::afford(cost, self.mp)
    }

    pub fn solve(&self, shot: Shot) -> Result<Solution, Refusal> {
        self.ready(shot.slot, shot.mode)?;
        let (scene, weapon) = (self.scene, self.weapon(shot.slot));
        let (from, to) = (scene.base(self.model), self.base_of(shot.target));
        self.check_reach(weapon, shot.target)?;
        let facing = if self.turns_freely() {
            from.facing_toward(to)
        } else {
            from.facing
        };

        let trajectory = self.trajectory(weapon, shot.target)?;
        let attack = self.attack(shot, shot.target, trajectory)?;
        let template = templates::laid(weapon, shot.mode, from, to);
        let victims = match (&template, shot.target) {
            (Some(template), _) => self.caught_by(template, shot, &attack),
            (None, Target::Model(target)) => vec![(target, attack.clone())],
            (None, Target::Spot(_)) => return Err(Refusal::NoSuchMode("at the ground")),
        };
        let counts_as = self.unit_fired_at(shot.target, &victims);
        let solution = Solution {
            shot,
            facing,
            attack,
            template,
            victims,
            counts_as,
        };
        if shot.mode.is_full_auto() {
            self.check_zone(&solution)?;
        }
        if weapon.is_gun() {
            self.check_discipline(&solution)?;
        }
        Ok(solution)
    }

    pub fn cover_of(&self, target: ModelId) -> Option<Cover> {
        let mut sightings = self.sightings.borrow_mut();
        *sightings
            .entry(target)
            .or_insert_with(|| self.scene.cover(self.model, target))
    }

    pub(super) fn base_of(&self, target: Target) -> Base {
        match target {
            Target::Model(model) => self.scene.base(model),
            Target::Spot(cell) => Base::point(cell),
        }
    }

    /// Only infantry is kept from shooting by an enemy at its throat.
    fn is_pinned(&self) -> bool {
        self.scene.profile(self.model).is_infantry() && self.scene.in_melee(self.model)
    }

    fn turns_freely(&self) -> bool {
        !self.held && self.scene.profile(self.model).is_infantry()
    }

    fn bears_on(&self, weapon: &Weapon, target: Base) -> bool {
        self.turns_freely() || weapon.arc().contains(self.scene.base(self.model), target)
    }

    fn check_reach(&self, weapon: &Weapon, target: Target) -> Result<(), Refusal> {
        let (from, to) = (self.scene.base(self.model), self.base_of(target));
        let mut limit = self.scene.sight_limit(self.model);
        if weapon.is_gun() {
            limit = limit.min(self.scene.shot_limit());
        }
        let (range, reach) = (from.gap(to), weapon.reach().min(limit));
        if range > reach {
            Err(Refusal::OutOfRange { range, reach })
        } else if weapon.is_gun() && self.is_pinned() && !self.scene.bases_touch(from, to) {
            Err(Refusal::NotInContact)
        } else if !self.bears_on(weapon, to) {
            Err(Refusal::OutOfArc)
        } else {
            Ok(())
        }
    }

    fn trajectory(&self, weapon: &Weapon, target: Target) -> Result<Trajectory, Refusal> {
        let scene = self.scene;
        let is_seen_by = |looker| match target {
            Target::Model(model) if looker == self.model => self.cover_of(model).is_some(),
            Target::Model(model) => scene.sees(looker, model),
            Target::Spot(cell) => scene.sees_spot(looker, cell),
        };
        if !matches!(weapon.delivery, Delivery::Ranged(_)) || is_seen_by(self.model) {
            return Ok(Trajectory::Direct);
        }
        if !weapon.is(Trait::Indirect) {
            return Err(Refusal::OutOfSight);
        }
        let range = scene.base(self.model).gap(self.base_of(target));
        let mut friends = scene
            .board
            .on_table()
            .filter(|it| !scene.are_enemies(self.model, it.id));
        if weapon.can_go_blind(range) {
            Ok(Trajectory::Blind)
        } else if friends.any(|friend| is_seen_by(friend.id)) {
            Ok(Trajectory::Indirect)
        } else {
            Err(Refusal::NoSpotter)
        }
    }

    fn stance(&self, mode: Mode) -> Circumstances {
        let scene = self.scene;
        let free_aim =
            scene.is_spurred(self.model, Spur::Aim) && !scene.under(Effect::InfestedGround);
        Circumstances {
            aim: match mode {
                _ if free_aim => Aim::Free,
                Mode::Aimed => Aim::Paid,
                _ => Aim::None,
            },
            full_auto: mode.is_full_auto(),
            held: self.held,
            under_fire_order: self.is_under_fire_order(),
            ..Circumstances::default()
        }
    }

    fn is_under_fire_order(&self) -> bool {
        self.scene.unit_turn(self.model).order == Some(Order::FireFireFire)
    }

    /// The attack that a shot makes on one model or spot, legal as a target or not.
    pub fn attack(
        &self,
        shot: Shot,
        on: Target,
        trajectory: Trajectory,
    ) -> Result<Attack, Refusal> {
        let (scene, weapon) = (self.scene, self.weapon(shot.slot));
        let (mut from, to) = (scene.base(self.model), self.base_of(on));
        if self.turns_freely() {
            from.facing = from.facing_toward(self.base_of(shot.target));
        }
        let mut at = Circumstances {
            range: (!self.is_pinned() || !weapon.is_gun()).then(|| from.gap(to)),
            trajectory,
            through_souls: scene.souls_between(from, to),
            ..self.stance(shot.mode)
        };
        scene.hinder(self.model, &mut at);
        scene.hinder_shot(self.model, from.facing, &mut at);
        let Target::Model(target) = on else {
            return Attack::new(scene.profile(self.model), weapon, None, &at);
        };
        let melee = scene.melee_around(target).len() as i32;
        at.combatants = if melee > 1 { melee } else { 0 };
        at.cover = self.cover_of(target).unwrap_or_default();
        at.blur_faded = scene.is(target, Status::BlurFaded);
        at.target_paralyzed = scene.is_paralyzed(target);
        Attack::new(
            scene.profile(self.model),
            weapon,
            Some(scene.profile(target)),
            &at,
        )
    }

    fn unit_fired_at(&self, target: Target, victims: &[(ModelId, Attack)]) -> Option<UnitId> {
        let enemies = victims
            .iter()
            .map(|it| it.0)
            .filter(|&it| self.scene.are_enemies(self.model, it));
        let model = match target {
            Target::Model(model) => model,
            Target::Spot(_) => enemies.min_by_key(|&it| self.scene.gap(self.model, it))?,
        };
        Some(self.scene.board[model].unit)
    }

    /// The nearest enemy comes first, and a unit has two targets at most.
    fn check_discipline(&self, solution: &Solution) -> Result<(), Refusal> {
        let forced = self.forced_targets(self.weapon(solution.shot.slot));
        let covers_one = solution.victims.iter().any(|it| forced.contains(&it.0));
        if let Some(&nearest) = forced.first().filter(|_| !covers_one) {
            return Err(Refusal::NotTheNearest(nearest));
        }
        let activation = self.scene.state.activation.as_ref().filter(|_| !self.held);
        let targets = activation.map_or(&[][..], |activation| &activation.targets);
        if targets.len() >= MOST_TARGETS && !targets.contains(&solution.counts_as) {
            return Err(Refusal::ThirdTarget);
        }
        Ok(())
    }

    /// The nearest within 12", and the nearest of those in the open. None if it is free to choose.
    fn forced_targets(&self, weapon: &Weapon) -> Vec<ModelId> {
        if self.is_under_fire_order() || self.is_pinned() {
            return Vec::new();
        }
        let nearby = self.nearby.get_or_init(|| {
            let gaps = self
                .scene
                .enemies(self.model)
                .map(|it| (self.scene.gap(self.model, it), it));
            let near = gaps.filter(|(gap, _)| *gap <= IMMEDIATE_PROXIMITY);
            let mut seen: Vec<_> = near
                .filter_map(|(gap, it)| Some((gap, it, self.cover_of(it)?)))
                .collect();
            seen.sort();
            seen
        });
        let in_arc = nearby
            .iter()
            .filter(|it| self.bears_on(weapon, self.scene.base(it.1)));
        let nearest = in_arc.clone().next().map(|it| it.0);
        let nearest_open = in_arc.clone().find(|it| it.2 == Cover::None).map(|it| it.0);
        let is_forced = |gap, cover| {
            Some(gap) == nearest || (cover == Cover::None && Some(gap) == nearest_open)
        };
        in_arc
            .filter(|it| is_forced(it.0, it.2))
            .map(|it| it.1)
            .collect()
    }
}
