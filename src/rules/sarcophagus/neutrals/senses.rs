//! What alerts a neutral.

use crate::rules::sarcophagus::attack::Situation;
use crate::rules::sarcophagus::combat::{Outcome, Strike};
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::fighter::{Alertness, Assailant};

const SIGHT: i32 = 12;
const HEARING: i32 = 18;
const ALARM: i32 = 12;

/// A Skulker is noticed at half the distance.
fn notice_range(world: &World, model: ModelId, usual: i32) -> i32 {
    if world[model].has(Trait::Skulker) {
        usual / 2
    } else {
        usual
    }
}

/// The enemies that it sees or is fighting.
pub(super) fn prey(world: &World, model: ModelId) -> Vec<ModelId> {
    let is_known = |&foe: &ModelId| {
        !world[foe].is_under(Effect::Concealed)
            && (world.are_locked(model, foe) || world.sees(model, foe))
    };
    world.foes(model).filter(is_known).collect()
}

pub(super) fn look_out(cx: &mut Cx, model: ModelId) {
    let is_seen = |foe: ModelId| {
        cx.is_within(model, foe, notice_range(cx, foe, SIGHT)) && cx.sees(model, foe)
    };
    match cx[model].duty.alertness {
        Alertness::Alerted => {}
        _ if cx.foes(model).any(is_seen) => cx[model].duty.alertness = Alertness::Alerted,
        Alertness::Curious(cell) if cx.sees_cell(model, cell) => {
            let is_anybody_there = !prey(cx, model).is_empty();
            cx[model].duty.alertness = if is_anybody_there {
                Alertness::Alerted
            } else {
                Alertness::Wandering
            };
        }
        Alertness::Curious(_) | Alertness::Wandering => {}
    }
}

/// A player's model has made a noise there.
pub fn hear(cx: &mut Cx, maker: ModelId, cell: Cell) {
    let range = inches(notice_range(cx, maker, HEARING));
    let hears = |&model: &ModelId| {
        cx[model].duty.alertness != Alertness::Alerted
            && cx.base_of(model).gap(Base::point(cell)) <= range
    };
    for model in cx
        .present(None)
        .filter(|_| cx[maker].side.is_some())
        .filter(hears)
        .collect::<Vec<_>>()
    {
        cx[model].duty.alertness = Alertness::Curious(cell);
    }
}

/// Alerts a neutral's Group, and all neutrals near it.
pub fn raise_alarm(cx: &mut Cx, victim: ModelId) {
    let is_roused = |&model: &ModelId| {
        cx.board[model].unit == cx.board[victim].unit || cx.is_within(model, victim, ALARM)
    };
    for model in cx
        .present(None)
        .filter(|_| cx[victim].side.is_none())
        .filter(is_roused)
        .collect::<Vec<_>>()
    {
        cx[model].duty.alertness = Alertness::Alerted;
    }
}

pub fn on_attack(cx: &mut Cx, strike: Strike, situation: &Situation, outcome: &Outcome) {
    let Strike {
        attacker, target, ..
    } = strike;
    if !situation.is_close || cx[attacker].is_gun(strike.slot) {
        hear(cx, attacker, cx.cell_of(attacker));
    }
    if cx[target].side.is_none() {
        raise_alarm(cx, target);
        let (dice, has_injured) = (
            (outcome.hits + outcome.misses.len()) as i32,
            outcome.toll.injuries > 0,
        );
        let assailants = &mut cx[target].duty.assailants;
        match assailants.iter_mut().find(|it| it.model == attacker) {
            Some(known) => {
                (known.dice, known.has_injured) =
                    (known.dice + dice, known.has_injured || has_injured)
            }
            None => assailants.push(Assailant {
                model: attacker,
                dice,
                has_injured,
            }),
        }
    }
}
