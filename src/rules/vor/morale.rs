//! Guts, Morale Tests and panic.

use super::attack::at_most;
use super::battle::Battle;
use super::battle_terrain::Effect;
use super::damage;
use super::game::{Blame, Game};
use super::profile::Ability;
use super::scenario::Mission;
use super::scene::Scene;
use super::state::{Panic, Spur, Status};
use crate::dice::Tally;
use crate::engine::{Action, Fate, ModelId, Purpose, Roll, RollKind, Step, UnitId};
use crate::table::{Length, without_a_mate};

const COMMAND_RANGE: Length = Length::inches(12);
const LARGE_SQUAD: usize = 8;

/// Tests every unit that its latest losses have brought to a threshold.
pub fn settle(cx: &mut Game) -> Step {
    while let Some(&(model, by)) = cx.state.losses.first() {
        cx.state_mut().losses.remove(0);
        let mustered = model.mustered_in();
        while cx.unit(mustered).thresholds_passed < thresholds_reached(cx, model) {
            cx.unit_mut(mustered).thresholds_passed += 1;
            let mut kin = kin(cx, model).filter(|&it| cx.board[it].is_alive());
            let own_half = kin
                .clone()
                .find(|&it| cx.board[it].unit == cx.board[model].unit);
            let unit = own_half
                .or_else(move || kin.next())
                .map(|it| cx.board[it].unit);
            if let Some(unit) = unit {
                test(cx, unit, "tests morale for its losses", by)?;
            }
        }
    }
    Ok(())
}

/// All who were mustered with the model, however the squad has split since.
fn kin(battle: &Battle, model: ModelId) -> impl Iterator<Item = ModelId> + Clone {
    let everyone = battle.board.models().map(|it| it.id);
    everyone.filter(move |&it| {
        it.mustered_in() == model.mustered_in() && !battle.is(it, Status::Absent)
    })
}

fn thresholds_reached(battle: &Battle, model: ModelId) -> usize {
    let mustered = kin(battle, model).count();
    let (left, full) = match mustered {
        1 => (
            battle.board[model].wounds.into(),
            battle.board[model].card.wounds.into(),
        ),
        _ => (
            kin(battle, model)
                .filter(|&it| battle.board[it].is_alive())
                .count(),
            mustered,
        ),
    };
    usize::from(2 * left <= full) + usize::from(mustered >= LARGE_SQUAD && 4 * left <= 3 * full)
}

/// Whether a member that is not in melee has no mate near enough.
pub fn is_scattered(battle: &Battle, unit: UnitId) -> bool {
    let squad = battle.squad(unit);
    let Some(&first) = squad.first() else {
        return false;
    };
    let bases: Vec<_> = squad.iter().map(|&it| battle.board[it].base).collect();
    let strays = without_a_mate(&bases, battle.profile(first).coherency());
    strays
        .into_iter()
        .any(|index| !battle.is_engaged(squad[index]))
}

pub fn check_coherency(cx: &mut Game, unit: UnitId) -> Step {
    if is_scattered(cx, unit) {
        test(cx, unit, "is out of coherency", None)?;
    }
    Ok(())
}

fn test(cx: &mut Game, unit: UnitId, occasion: &'static str, by: Blame) -> Step {
    let members = cx.survivors(unit);
    let Some(&first) = members.first().filter(|&&it| cx.profile(it).is_infantry()) else {
        return Ok(());
    };
    let best = members.iter().map(|&it| morale_of(cx, it)).max();
    let mut guts = Tally::new("GUT", best.unwrap_or_default());
    guts.add_if(cx.under(Effect::AncientBattleground), -1, "haunted");
    guts.add_if(
        members.iter().any(|&it| cx.is_benighted(it)),
        -1,
        "darkness",
    );
    cx.act(Action::new(Purpose::Recover, unit, occasion), |cx| {
        if keep_their_nerve(cx, &members, &guts)? {
            return Ok(());
        }
        let again = Roll::new(RollKind::Nerve, unit, "guts").because(&guts);
        if cx
            .reroll(first, again, at_most(guts.total()))?
            .is_some_and(|it| it.passed)
        {
            return Ok(());
        }
        if cx.under(Effect::AwesomePresence) {
            return rout(cx, &members, by);
        }
        let paralyzing = if cx.under(Effect::AncientBattleground) {
            3
        } else {
            2
        };
        let can_break =
            kin(cx, first).count() > 1 && cx.profiles.scenario.mission != Mission::Bloodbath;
        match cx.d10(unit, "panic")? {
            10 if can_break => return rout(cx, &members, by),
            roll if roll <= paralyzing => panic(cx, unit, Panic::Paralyzed),
            _ => panic(cx, unit, Panic::PushedBack),
        }
        Ok(())
    })
}

fn panic(cx: &mut Game, unit: UnitId, panic: Panic) {
    let worst = cx.unit(unit).panic.max(Some(panic));
    cx.unit_mut(unit).panic = worst;
    for model in cx.survivors(unit) {
        cx.model_mut(model).end_hold();
        if panic == Panic::Paralyzed {
            cx.model_mut(model).lose_mp();
        }
    }
    cx.note(unit, format!("is {}", panic.name()));
}

fn rout(cx: &mut Game, members: &[ModelId], by: Blame) -> Step {
    cx.note(cx.board[members[0]].unit, "is broken");
    members
        .iter()
        .try_for_each(|&model| damage::casualty(cx, model, Fate::Fled, by))
}

/// A sergeant lends his to the squad.
fn guts_of(battle: &Battle, model: ModelId) -> i32 {
    let mut squad = battle.board.members(battle.board[model].unit);
    let sergeant = squad.find(|it| it.is_alive() && battle.has(it.id, Ability::SquadLeader));
    battle
        .stats(sergeant.map_or(model, |sergeant| sergeant.id))
        .gut
}

/// A named model may be braver than its sergeant.
fn morale_of(battle: &Battle, model: ModelId) -> i32 {
    let own = if battle.has(model, Ability::Named) {
        battle.stats(model).gut
    } else {
        0
    };
    guts_of(battle, model).max(own)
}

pub fn guts_test(cx: &mut Game, model: ModelId, modifier: i32) -> Step<bool> {
    let mut guts = Tally::new("GUT", guts_of(cx, model));
    guts.add(modifier, "terror");
    keep_their_nerve(cx, &[model], &guts)
}

/// One roll for all of them, and a second if their commander is near.
fn keep_their_nerve(cx: &mut Game, models: &[ModelId], guts: &Tally) -> Step<bool> {
    if !cx.profile(models[0]).is_infantry() || cx.is_spurred(models[0], Spur::Guts) {
        return Ok(true);
    }
    let (who, test) = (cx.subject_of(models), at_most(guts.total()));
    let roll = |label| Roll::new(RollKind::Nerve, who, label).because(guts);
    Ok(cx.test(roll("guts"), test)?.passed
        || (is_commanded(cx, models) && cx.test(roll("guts again"), test)?.passed))
}

fn is_commanded(battle: &Battle, models: &[ModelId]) -> bool {
    let scene = Scene::new(battle);
    let mut commanders = battle.everyone().into_iter().filter(|&it| {
        battle.has(it, Ability::CommandingPresence) && !battle.are_enemies(it, models[0])
    });
    commanders.any(|commander| {
        let mut present = models.iter().filter(|&&it| battle.is_on_table(it));
        present.any(|&it| {
            it == commander
                || (scene.gap(commander, it) <= COMMAND_RANGE && scene.sees(commander, it))
        })
    })
}

/// Vehicles always pass.
pub fn brains_test(cx: &mut Game, model: ModelId, bonus: i32) -> Step<bool> {
    let brains = cx.stats(model).brn + bonus;
    Ok(!cx.profile(model).is_infantry() || cx.passes(model, "brains", brains)?)
}

impl Panic {
    pub const fn name(self) -> &'static str {
        match self {
            Self::PushedBack => "pushed back",
            Self::Paralyzed => "paralyzed",
        }
    }
}
