//! The neutrals' priorities.

use super::{Plan, is_fighting, senses, ways};
use crate::rules::sarcophagus::actions::{self, Deed};
use crate::rules::sarcophagus::combat::Strike;
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::fighter::{Alertness, Assailant};
use crate::rules::sarcophagus::{ground, morale, movement, scenario};

const MOST_ATTEMPTS: usize = 10;

pub(super) fn decide(world: &World, model: ModelId) -> Option<Plan> {
    let fighter = &world[model];
    let is_spent =
        fighter.ap == 0 || fighter.times_under(Effect::Used(Once::Attempt)) >= MOST_ATTEMPTS;
    if is_spent || fighter.is(Status::Shock) || fighter.is(Status::Bound) {
        return None;
    }
    if fighter.is(Status::Panicked) {
        return Some(Plan::plain(Deed::new(model, 1, move |cx| {
            morale::try_to_rally(cx, model)
        })));
    }
    if !fighter.is_upright() {
        return Some(Plan::plain(Deed::new(model, 1, move |cx| {
            movement::stand_up(cx, model)
        })));
    }
    if let Some(plan) = harvest(world, model).or_else(|| savage(world, model)) {
        return Some(plan);
    }
    let prey = if fighter.duty.alertness == Alertness::Alerted {
        senses::prey(world, model)
    } else {
        Vec::new()
    };
    let is_for_close_combat = fighter.choice_of_weapons().first().is_some_and(|&main| {
        fighter.fights_close_with(main) && !fighter.mode(main).has(Tag::Standoff)
    });
    match prey[..] {
        [] => prowl(world, model),
        _ if world.is_engaged(model) => brawl(world, model, &prey),
        _ if is_for_close_combat => close_in(world, model, &prey),
        _ => open_fire(world, model, &prey),
    }
}

fn is_helpless(world: &World, model: ModelId, foe: ModelId, range: i32) -> bool {
    !world[foe].is_upright() && world.is_within(model, foe, range)
}

/// What costs no AP first, then its main weapon while it can, with pairs and bursts.
fn best_strike(world: &World, model: ModelId, target: ModelId) -> Option<Strike> {
    let fighter = &world[model];
    let mut variants = Strike::variants(world, model, target, Manner::Action, |_, _| true);
    variants.retain(|it| {
        Some(it.slot) != fighter.fists()
            || world.are_locked(model, target)
            || world.touches(model, target)
    });
    let is_frenzied = |slot| fighter.mode(slot).rolled(Tag::Frenzy).is_some();
    let rank = |it: &Strike| {
        (
            it.ap(world),
            Some(it.slot) == fighter.fists(),
            is_frenzied(it.slot),
            it.slot,
            !it.uses_pair,
            !it.bursts,
        )
    };
    variants.into_iter().min_by_key(rank)
}

fn strike(world: &World, model: ModelId, target: ModelId) -> Option<Deed> {
    best_strike(world, model, target).map(|strike| Deed::attacking(world, strike))
}

fn brawl(world: &World, model: ModelId, prey: &[ModelId]) -> Option<Plan> {
    let mut foes = prey.to_vec();
    foes.sort_by_key(|&foe| (world[foe].is_upright(), world.board.gap(model, foe)));
    let fighter = &world[model];
    let is_disarmed = fighter
        .choice_of_weapons()
        .into_iter()
        .all(|slot| Some(slot) == fighter.fists() || !fighter.fights_close_with(slot));
    if is_disarmed && fighter.ap > 1 && fighter.moves == 0 && !fighter.has_used(Once::Attack) {
        return Some(Plan::because(
            Deed::new(model, 1, move |cx| movement::disengage(cx, model)),
            None,
            "tries to break away, to use its gun",
        ));
    }
    let blow = foes.into_iter().find_map(|foe| {
        Some(Plan::because(
            strike(world, model, foe)?,
            Some(foe),
            "it is in reach",
        ))
    });
    blow.or_else(|| actions::unready_gun(world, model).map(Plan::plain))
}

/// The first of the priorities that singles anybody out; of equals, the nearest.
fn ranged_priority(
    world: &World,
    model: ModelId,
    targets: &[ModelId],
) -> Option<(ModelId, &'static str)> {
    let grudges = |victims: Vec<ModelId>, foe: ModelId| -> Vec<Assailant> {
        let assailants = victims
            .into_iter()
            .flat_map(|victim| world[victim].duty.assailants.clone());
        assailants.filter(|it| it.model == foe).collect()
    };
    let group = world.board[world.board[model].unit].members.to_vec();
    let priorities: [(&dyn Fn(ModelId) -> i32, &str); 5] = [
        (
            &|foe| is_helpless(world, model, foe, 12).into(),
            "it is down",
        ),
        (
            &|foe| {
                grudges(world.self_and_allies_within(model, 6), foe)
                    .iter()
                    .any(|it| it.has_injured)
                    .into()
            },
            "it has drawn blood",
        ),
        (
            &|foe| grudges(group.clone(), foe).iter().map(|it| it.dice).sum(),
            "it has fired most at the Group",
        ),
        (
            &|foe| world[foe].profile.level * 1000 + world[foe].profile.cost.0,
            "it is the finest in sight",
        ),
        (
            &|foe| (world.cover_from(world.board.figure(model), foe).tier == Tier::None).into(),
            "it is in the open",
        ),
    ];
    let (mut left, mut why) = (targets.to_vec(), None);
    for (score, reason) in priorities {
        let (before, best) = (left.len(), left.iter().map(|&foe| score(foe)).max());
        left.retain(|&foe| Some(score(foe)) == best);
        why = why.or((left.len() < before).then_some(reason));
    }
    Some((
        world.nearest(model, left)?,
        why.unwrap_or("it is the nearest"),
    ))
}

fn open_fire(world: &World, model: ModelId, prey: &[ModelId]) -> Option<Plan> {
    let fighter = &world[model];
    let targets: Vec<_> = prey
        .iter()
        .copied()
        .filter(|&foe| best_strike(world, model, foe).is_some())
        .collect();
    let main = fighter.choice_of_weapons().first().copied()?;
    let range = fighter.mode(main).range;
    let Some((target, why)) = ranged_priority(world, model, &targets) else {
        let nearest = world.nearest(model, prey.iter().copied())?;
        if let Some(reload) = actions::unready_gun(world, model) {
            return Some(Plan::plain(reload));
        }
        let travel = ways::toward(world, model, world.cell_of(nearest), None)
            .filter(|_| world.board.gap(model, nearest) > range)?;
        return Some(Plan::because(
            Deed::moving(travel),
            Some(nearest),
            "it is the nearest, and out of range",
        ));
    };
    let has_ap_to_spare = fighter.moves == 0
        && fighter.ap > fighter.mode(main).rof - fighter[main].uses
        && !fighter.mode(main).has(Tag::Heavy);
    let is_exposed = || world.cover_from(world.board.figure(target), model).tier == Tier::None;
    let cover = (has_ap_to_spare && !fighter.has_used(Once::Attack) && is_exposed())
        .then(|| ways::to_cover(world, model, target, range));
    let deed = cover
        .flatten()
        .map(Deed::moving)
        .or_else(|| strike(world, model, target))?;
    Some(Plan::because(deed, Some(target), why))
}

fn close_in(world: &World, model: ModelId, prey: &[ModelId]) -> Option<Plan> {
    let fighter = &world[model];
    let helpless = world.nearest(
        model,
        prey.iter()
            .copied()
            .filter(|&foe| is_helpless(world, model, foe, 9)),
    );
    let target = helpless.or_else(|| world.nearest(model, prey.iter().copied()))?;
    let (gap, speed) = (world.board.gap(model, target), world.speed(model));
    let reach_by = |moves: i32| {
        speed * (moves + 1) / 2
            - if fighter.moves == 0 {
                Length::ZERO
            } else {
                speed * (fighter.moves + 1) / 2
            }
    };
    let can_strike = |is_close: bool| {
        best_strike(world, model, target)
            .filter(|it| (fighter.is_blade(it.slot) || it.ap(world) == 0) == is_close)
    };
    let why = match helpless {
        Some(_) => "it is down",
        None if gap <= reach_by(1) => "it is within a move",
        None if gap <= reach_by(2) => "it is within a run",
        None => "it is the nearest",
    };
    let plan = |deed| Some(Plan::because(deed, Some(target), why));
    if let Some(blow) = can_strike(true) {
        return plan(Deed::attacking(world, blow));
    }
    if let Some(charge) =
        ways::into_contact(world, model, target).filter(|_| !world.touches(model, target))
    {
        return plan(Deed::moving(charge).at(target));
    }
    let is_charging = fighter.ap > 1 && gap <= reach_by(2);
    match can_strike(false) {
        Some(shot) if world.touches(model, target) || (fighter.moves > 0 && !is_charging) => {
            plan(Deed::attacking(world, shot))
        }
        shot => {
            let lurks = (!is_charging
                && helpless.is_none()
                && shot.is_none()
                && fighter.main_gun().is_none())
            .then_some(target);
            let travel = ways::toward(world, model, world.cell_of(target), lurks)
                .filter(|_| !world.touches(model, target));
            let shot = shot.map(|shot| Deed::attacking(world, shot));
            plan(
                travel
                    .map(Deed::moving)
                    .or(shot)
                    .or_else(|| actions::unready_gun(world, model))?,
            )
        }
    }
}

/// With nobody to fight.
fn prowl(world: &World, model: ModelId) -> Option<Plan> {
    let fighter = &world[model];
    let go = |cell, why| {
        Some(Plan::because(
            Deed::moving(ways::toward(world, model, cell, None)?),
            None,
            why,
        ))
    };
    if let Some(errand) = scenario::errand_of_a_neutral(world, model) {
        return match errand {
            scenario::Fetch::Now(deed) => Some(Plan::plain(deed)),
            scenario::Fetch::GoTo(cell, why) => go(cell, why),
        };
    }
    match fighter.duty.alertness {
        Alertness::Curious(cell) => go(cell, "goes to see what made the noise"),
        Alertness::Alerted => match world.nearest(
            model,
            world.allies(model).filter(|&ally| is_fighting(world, ally)),
        ) {
            Some(ally) => go(world.cell_of(ally), "hurries to an ally's fight"),
            None => go(
                world.cell_of(world.nearest(model, world.foes(model))?),
                "hunts for the enemy",
            ),
        },
        Alertness::Wandering if fighter.moves == 0 => {
            let goal = ground::by_the_clock(
                world.cell_of(model),
                Facing::North,
                world.state.progress.bearing,
                world.speed(model),
            );
            Some(Plan::because(
                Deed::moving(ways::straight(world, model, goal)?),
                None,
                "wanders",
            ))
        }
        Alertness::Wandering => None,
    }
}

/// A Locust seizes the helpless, and drags them to the nearest edge.
fn harvest(world: &World, model: ModelId) -> Option<Plan> {
    if !world[model].has(Trait::DarkHarvest) || world.is_engaged(model) {
        return None;
    }
    let Some(captive) = world.captive_of(model) else {
        let is_ripe = |&foe: &ModelId| world.touches(model, foe) && !world[foe].is_upright();
        let foe = world.foes(model).find(is_ripe)?;
        return Some(Plan::because(
            Deed::new(model, 1, move |cx| scenario::seize(cx, model, foe)).at(foe),
            Some(foe),
            "it is down",
        ));
    };
    let (gap, edge) = world.nearest_edge(world.base_of(model));
    if gap == Length::ZERO {
        return Some(Plan::plain(Deed::quiet(model, 0, move |cx| {
            scenario::carry_off(cx, model, captive)
        })));
    }
    let goal = world
        .board
        .map()
        .zone()
        .edge(edge, 1)
        .nearest_to(world.cell_of(model));
    Some(Plan::because(
        Deed::moving(ways::straight(world, model, goal)?),
        None,
        "drags its catch toward the edge",
    ))
}

/// A Murk Titan whose handlers are dead turns on whatever is nearest.
fn savage(world: &World, model: ModelId) -> Option<Plan> {
    if !world[model].has(Trait::BondedInMisery) || world[model].harm(Part::Torso) < Harm::Destroyed
    {
        return None;
    }
    let target = world.nearest(model, world.everyone().filter(|&other| other != model))?;
    Some(Plan::because(
        go_for(world, model, target, true)?,
        Some(target),
        "it is the nearest of any side",
    ))
}

fn go_for(world: &World, model: ModelId, target: ModelId, closes: bool) -> Option<Deed> {
    let has_attacked = world[model].has_used(Once::Attack);
    let approach = || {
        ways::into_contact(world, model, target)
            .or_else(|| ways::toward(world, model, world.cell_of(target), None))
    };
    let may_approach = (closes || !has_attacked) && !world.touches(model, target);
    strike(world, model, target).or_else(|| may_approach.then(approach)?.map(Deed::moving))
}

/// Spends a model's activation on attacking somebody, friend or foe. It `closes` to go on in melee.
pub fn run_amok(cx: &mut Cx, model: ModelId, target: Option<ModelId>, closes: bool) -> Step {
    for _ in 0..MOST_ATTEMPTS {
        let is_able = cx.is_standing(model) && cx[model].ap > 0;
        let Some(deed) = target
            .filter(|&it| is_able && cx.is_present(it))
            .and_then(|it| go_for(cx, model, it, closes))
        else {
            break;
        };
        deed.run(cx)?;
        cx[model].ap = (cx[model].ap - deed.ap).max(0);
    }
    cx[model].ap = 0;
    Ok(())
}
