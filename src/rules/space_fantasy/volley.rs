//! Who of some units attacks whom with what, and who lies down to let them.

use std::cmp::Reverse;

use super::attack::{FIREFIGHT_RANGE, Phase};
use super::characteristics::WeaponTrait;
use super::distance::{Vicinity, nearest};
use super::salvo::{Aim, Salvo, Strike};
use super::sight::Sightlines;
use super::state::Stance;
use super::{Cx, World};
use crate::engine::{ModelId, UnitId};

/// A unit's fire in the Shooting phase, or all of one side's in a Firefight or Melee.
#[derive(Debug, Clone, Default)]
pub struct Volley {
    pub salvos: Vec<Salvo>,
    /// Those who were ready, and have nothing to attack.
    pub idle: Vec<ModelId>,
}

/// A model that is ready, with its targets, nearest first.
struct Firer {
    model: ModelId,
    targets: Vec<UnitId>,
}

impl Volley {
    /// Each model that has no aim of its own takes the nearest of the foes that it can attack.
    pub fn plan(world: &World, units: &[UnitId], foes: &[UnitId]) -> Self {
        let mut firers = Firer::all(world, units, foes);
        let mut lines = lying_down(world, units);
        let able = firers.iter().filter(|it| it.aims(&lines).next().is_some());
        let able: Vec<_> = able.map(|it| it.model).collect();
        able.iter().for_each(|&model| lines.standing[model] = true);

        // Where one is in another's way, the one in front fires.
        let enemies: Vec<_> = foes.iter().flat_map(|&foe| world.bases(foe)).collect();
        firers.sort_by_cached_key(|it| {
            Reverse(nearest(world.board[it.model].base, enemies.iter().copied()))
        });
        for firer in firers.iter().filter(|it| able.contains(&it.model)) {
            let has_shot = firer.aims(&lines).next().is_some();
            lines.standing[firer.model] = has_shot;
        }

        firers.sort_by_key(|firer| firer.model);
        let (firing, idle): (Vec<_>, Vec<_>) =
            firers.iter().partition(|it| lines.standing[it.model]);
        Self {
            salvos: firing
                .iter()
                .flat_map(|firer| firer.salvos(&lines))
                .collect(),
            idle: idle.iter().map(|firer| firer.model).collect(),
        }
    }

    /// Whether [the plan](Self::plan) would have anybody attack.
    pub fn is_possible(world: &World, units: &[UnitId], foes: &[UnitId]) -> bool {
        let lines = lying_down(world, units);
        let mut firers = Firer::all(world, units, foes).into_iter();
        firers.any(|firer| firer.aims(&lines).any(|aim| foes.contains(&aim.target)))
    }

    pub fn strikes(&self) -> impl Iterator<Item = &Strike> + Clone {
        self.salvos.iter().flat_map(|salvo| &salvo.strikes)
    }
}

impl Firer {
    fn all(world: &World, units: &[UnitId], foes: &[UnitId]) -> Vec<Self> {
        let firer = |model: ModelId| {
            let mut targets = foes.to_vec();
            targets.sort_by_cached_key(|&foe| nearest(world.board[model].base, world.bases(foe)));
            Self { model, targets }
        };
        units
            .iter()
            .flat_map(|&unit| ready(world, unit))
            .map(firer)
            .collect()
    }

    /// What it has been told to aim at, and the nearest target for each weapon that is left.
    fn aims<'a>(&'a self, lines: &'a Sightlines<'_>) -> impl Iterator<Item = Aim> + 'a {
        let ordered = lines
            .world
            .state
            .aims
            .iter()
            .copied()
            .filter(|aim| aim.by == self.model);
        let unordered = free_weapons(lines.world, self.model).filter_map(|weapon| {
            let mut aims = self
                .targets
                .iter()
                .map(|&target| Aim::new(self.model, weapon, target));
            aims.find(|aim| aim.is_possible(lines))
        });
        ordered
            .filter(|aim| aim.is_possible(lines))
            .chain(unordered)
    }

    /// Of weapons that exclude each other, the one that does most to the nearest target.
    fn salvos(&self, lines: &Sightlines<'_>) -> Vec<Salvo> {
        let world = lines.world;
        let mut salvos: Vec<_> = self
            .aims(lines)
            .filter_map(|aim| aim.salvo(lines))
            .collect();
        let remoteness = |salvo: &Salvo| self.targets.iter().position(|&it| it == salvo.aim.target);
        salvos.sort_by_cached_key(|salvo| (remoteness(salvo), Reverse(salvo.promise(world))));
        let mut kept: Vec<Salvo> = Vec::new();
        for salvo in salvos {
            if !kept
                .iter()
                .any(|other| excludes(world, other.aim, salvo.aim.weapon))
            {
                kept.push(salvo);
            }
        }
        kept.sort_by_key(|salvo| salvo.aim.weapon);
        kept
    }
}

/// Infantry uses one weapon a phase. A vehicle uses all, but only one round for its main gun.
fn excludes(world: &World, aim: Aim, weapon: usize) -> bool {
    let profile = world.profile(aim.by);
    let is_main_gun = |weapon: usize| profile.weapons[weapon].is(WeaponTrait::MainGun);
    !profile.is_vehicle()
        || weapon == aim.weapon
        || (is_main_gun(weapon) && is_main_gun(aim.weapon))
}

/// The weapons that the model can use in this phase, and that no aim has taken up.
pub fn free_weapons(world: &World, model: ModelId) -> impl Iterator<Item = usize> {
    let is_taken = move |weapon| {
        world
            .state
            .aims
            .iter()
            .any(|&aim| aim.by == model && excludes(world, aim, weapon))
    };
    let all = 0..world.profile(model).weapons.len();
    all.filter(move |&weapon| world.attack(model, weapon).check().is_ok() && !is_taken(weapon))
}

pub fn ready(world: &World, unit: UnitId) -> impl Iterator<Item = ModelId> + Clone {
    world
        .members(unit)
        .filter(|&model| world.state.models[model].stance == Stance::Ready)
}

/// Sight as it would be if all who are ready in these units lay down.
pub fn lying_down<'a>(world: &'a World, units: &[UnitId]) -> Sightlines<'a> {
    let mut standing = world
        .state
        .models
        .map(|model| model.stance != Stance::Lying);
    for model in units.iter().flat_map(|&unit| ready(world, unit)) {
        standing[model] = false;
    }
    Sightlines::new(world, standing)
}

/// Settles who may fire, among the models that have this stance now. Those with nothing to fire
/// at lose nothing by lying down, so they do it unasked.
pub fn take_stances(cx: &mut Cx, among: Stance) {
    let is_shooting = cx.state.phase == Phase::Shooting;
    let lines = Sightlines::new(cx, cx.state.models.map(|_| false));
    let inactive = cx.board.enemies_of(Some(cx.state.active));
    let too_near = Vicinity::new(inactive.map(|it| it.base), FIREFIGHT_RANGE);
    let mut stances = Vec::new();
    for unit in cx.units_in_play() {
        let takes_part = !is_shooting || cx.seat_of(unit) == cx.state.active;
        let models = cx
            .members(unit)
            .filter(|&it| takes_part && cx.state.models[it].stance == among);
        stances.extend(models.map(|model| (model, stance(&lines, &too_near, model))));
    }
    for (model, stance) in stances {
        cx.state_mut().models[model].stance = stance;
    }
}

fn stance(lines: &Sightlines<'_>, too_near: &Vicinity, model: ModelId) -> Stance {
    let world = lines.world;
    let own = &world.board[model];
    let is_shooting = world.state.phase == Phase::Shooting;
    let may_fire = is_shooting || world.state[own.unit].turn.in_firefight;
    let has_mark = |weapon| {
        world
            .foes_of(own.unit)
            .any(|foe| Aim::new(model, weapon, foe).marks(lines).next().is_some())
    };
    if world.state[own.unit].held {
        Stance::Standing
    } else if is_shooting && too_near.takes_in(own.base) {
        Stance::TooNear
    } else if may_fire && free_weapons(world, model).any(has_mark) {
        Stance::Ready
    } else {
        Stance::Lying
    }
}
