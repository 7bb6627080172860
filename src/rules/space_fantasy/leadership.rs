//! Leadership: rallying, Suppression, succession, and Break tests up the chain of command.

use std::cmp::Reverse;

use super::characteristics::Rank;
use super::doctrine::Doctrine;
use super::{Cx, Menu, Offer, World, doctrine_dice};
use crate::dice::{Die, Test};
use crate::engine::{
    Action, Ask, Fate, Habit, ModelId, Purpose, Roll, RollKind, Seat, Step, Subject, UnitId,
};

fn test(cx: &mut Cx, by: impl Into<Subject>, leadership: i32) -> Step<bool> {
    let roll = Roll::new(RollKind::Nerve, by, "Leadership");
    Ok(cx.test(roll, Test::at_least(Die::D6, leadership))?.passed)
}

/// On the best Leadership in the unit.
pub fn unit_test(cx: &mut Cx, unit: UnitId) -> Step<bool> {
    let best = cx
        .members(unit)
        .map(|it| cx.profile(it).stats.leadership)
        .min();
    best.map_or(Ok(false), |leadership| test(cx, unit, leadership))
}

/// A Break or Fall Back test, which a Doctrine may save.
pub fn test_of_nerve(cx: &mut Cx, unit: UnitId) -> Step<bool> {
    if unit_test(cx, unit)? {
        return Ok(true);
    }
    doctrine_dice::after_failed_test(cx, unit)?;
    let doctrines = cx.state[unit].phase.doctrines;
    if doctrines.contains(Doctrine::HoldTheLine) {
        return unit_test(cx, unit);
    }
    Ok(doctrines.contains(Doctrine::BeyondFear))
}

pub fn rally(cx: &mut Cx, seat: Seat) -> Step {
    let suppressed = cx.units_of(seat).filter(|&unit| cx.state[unit].suppressed);
    for unit in suppressed.collect::<Vec<_>>() {
        let action = Action::new(Purpose::Recover, unit, "tries to rally");
        cx.state_mut()[unit].suppressed = !cx.act(action, |cx| unit_test(cx, unit))?;
    }
    Ok(())
}

pub fn wounds_to_suppress(models: usize) -> usize {
    models.div_ceil(2)
}

pub fn apply_suppression(cx: &mut Cx) {
    for unit in cx.units_in_play() {
        let phase = cx.state[unit].phase;
        if phase.wounds >= wounds_to_suppress(phase.began_with).max(1) {
            suppress(cx, unit);
        }
    }
}

pub fn suppress(cx: &mut Cx, unit: UnitId) {
    if !cx.state[unit].suppressed {
        cx.state_mut()[unit].suppressed = true;
        cx.note(unit, "is Suppressed");
    }
}

/// If the unit's leader has fallen, the next in rank takes over.
pub fn keep_a_leader(cx: &mut Cx, unit: UnitId) -> Step {
    let heirs = heirs(cx, unit);
    if !heirs.is_empty() {
        cx.state_mut()[unit].leader = owner_picks(cx, "lead", "choose the new leader", &heirs)?;
    }
    Ok(())
}

/// Those of the highest rank, the nearest to the fallen leader first. None while he lives.
pub fn heirs(world: &World, unit: UnitId) -> Vec<ModelId> {
    let fallen = world.state[unit].leader;
    if world.board[fallen].is_alive() {
        return Vec::new();
    }
    let rank = |model| world.profile(model).stats.rank;
    let highest = world.members(unit).map(rank).max();
    let mut heirs: Vec<_> = world
        .members(unit)
        .filter(|&it| Some(rank(it)) == highest)
        .collect();
    heirs.sort_by_key(|&heir| world.board.gap(heir, fallen));
    heirs
}

/// The first of some models of one unit, unless the players have chosen to be asked.
pub fn owner_picks(
    cx: &mut Cx,
    verb: &'static str,
    prompt: &'static str,
    models: &[ModelId],
) -> Step<ModelId> {
    if !cx.profiles.asks_casualties {
        return Ok(models[0]);
    }
    let unit = cx.board[models[0]].unit;
    cx.ask(Ask::new(cx.seat_of(unit)).about(unit), |world| {
        let offer = |&model: &ModelId| {
            Offer::answer(model, world.profile(model).name.clone(), model)
                .preferred_if(model == models[0])
        };
        let pick = Offer::to(verb, "Choose", Menu::list(prompt, models.iter().map(offer)));
        let pick = pick
            .purpose(Purpose::Decide)
            .habit(Habit::new("casualties", unit));
        Menu::list(prompt, [pick.preferred()])
    })
}

/// From the bottom up, so that each removal counts at the next level.
pub fn break_tests(cx: &mut Cx) -> Step {
    for unit in cx.units_in_play() {
        let (start, left) = (cx.board[unit].members.len(), cx.strength(unit));
        if must_test(start, cx.state[unit].phase.began_with, left) {
            let action = Action::new(Purpose::Recover, unit, "takes a Break test");
            cx.act(action, |cx| {
                if !test_of_nerve(cx, unit)? {
                    remove(cx, &[unit]);
                }
                Ok(())
            })?;
        }
    }
    for seat in cx.board.seats_from(cx.state.active) {
        let mut commands: Vec<_> = (0..cx.profiles.commands(seat).len()).collect();
        commands.sort_by_key(|&command| cx.profiles.commands(seat)[command].level);
        for command in commands {
            test_command(cx, seat, command)?;
        }
    }
    Ok(())
}

/// Whether something has lost some of its number in this phase, and is left under half.
fn must_test(at_start: usize, before: usize, left: usize) -> bool {
    left < before && 2 * left < at_start
}

fn test_command(cx: &mut Cx, seat: Seat, command: usize) -> Step {
    let units = cx.board.units_of(seat).map(|unit| unit.id);
    let units: Vec<_> = units
        .filter(|&it| cx.profiles.chain_above(it).any(|above| above == command))
        .collect();
    let counted = units
        .iter()
        .filter(|&&unit| !cx.profiles.posting(unit).role.is_independent());
    let before = counted
        .clone()
        .filter(|&&unit| cx.state[unit].phase.began_with > 0)
        .count();
    let left = counted
        .clone()
        .filter(|&&unit| cx.strength(unit) > 0)
        .count();
    let Some(senior) =
        senior_survivor(cx, &units).filter(|_| must_test(counted.count(), before, left))
    else {
        return Ok(());
    };
    let name = &cx.profiles.commands(seat)[command].name;
    let action = Action::new(
        Purpose::Recover,
        senior,
        format!("takes a Break test for {name}"),
    );
    cx.act(action, |cx| {
        if !test(cx, senior, cx.profile(senior).stats.leadership)? {
            remove(cx, &units);
        }
        Ok(())
    })
}

/// Among equal ranks the owner would pick the best Leadership, so nobody is asked.
fn senior_survivor(world: &World, units: &[UnitId]) -> Option<ModelId> {
    let survivors = units.iter().flat_map(|&unit| world.members(unit));
    survivors.min_by_key(|&model| {
        let leadership = world.profile(model).stats.leadership;
        (Reverse(standing(world, model)), leadership)
    })
}

/// Whoever leads a unit ranks with its sergeants, whatever he was bought as.
fn standing(world: &World, model: ModelId) -> Rank {
    let rank = world.profile(model).stats.rank;
    if world.state[world.board[model].unit].leader == model {
        rank.max(Rank::UnitLeader)
    } else {
        rank
    }
}

fn remove(cx: &mut Cx, units: &[UnitId]) {
    let models: Vec<_> = units.iter().flat_map(|&unit| cx.members(unit)).collect();
    for model in models {
        cx.remove(model, Fate::Fled, None);
    }
}
