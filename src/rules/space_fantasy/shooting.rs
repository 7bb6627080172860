//! The Shooting phase: the active player's fire at over 12", a unit at a time.

use super::damage::{self, Spread};
use super::orders::{self, Order};
use super::state::Stance;
use super::turn::Progress;
use super::volley::{Volley, ready, take_stances};
use super::{Cx, Menu, Offer, World};
use crate::engine::{Action, Purpose, Step, UnitId};

pub fn order(cx: &mut Cx) -> Step<Progress> {
    match cx.ask(cx.state.active, menu)? {
        Order::Prepare(preparation) => preparation.carry_out(cx),
        Order::Attack(volley) => fire(cx, &volley)?,
        Order::First(_) | Order::End => return Ok(Progress::Finished),
    }
    Ok(Progress::More)
}

fn fire(cx: &mut Cx, volley: &Volley) -> Step {
    let aim = volley.salvos[0].aim;
    let unit = cx.board[aim.by].unit;
    cx.activate(unit);
    cx.state_mut()[unit].phase.done = true;
    let mut action = Action::new(Purpose::Shoot, unit, "shoots");
    if volley
        .salvos
        .iter()
        .all(|salvo| salvo.aim.target == aim.target)
    {
        action = action.at(aim.target);
    }
    cx.act(action, |cx| damage::resolve(cx, volley, &mut Spread::new()))?;
    // The enemy that kept others from firing may have fallen.
    take_stances(cx, Stance::TooNear);
    damage::replace_leaders(cx)
}

fn menu(world: &World) -> Menu<Order> {
    let active = world.state.active;
    let foes: Vec<_> = world.units_of(world.board.next_seat(active)).collect();
    let units = world
        .units_of(active)
        .filter(|&unit| !world.state[unit].phase.done);
    let actors = units
        .clone()
        .map(|unit| Offer::actor(unit, move |world| verbs(world, unit)));
    let end = Offer::answer("end", "End the phase", Order::End).purpose(Purpose::Decline);
    let fine_control = units.flat_map(|unit| orders::single_models(world, unit, &foes));
    Menu::list("fire your units", actors.chain([end]).chain(fine_control))
}

fn verbs(world: &World, unit: UnitId) -> Vec<Offer<Order>> {
    let shoot =
        Offer::then("shoot", "Shoot", move |world| targets(world, unit)).purpose(Purpose::Shoot);
    if ready(world, unit).next().is_none() {
        return vec![shoot.unless(Some(why_idle(world, unit)))];
    }
    let foes: Vec<_> = world.foes_of(unit).collect();
    [shoot]
        .into_iter()
        .chain(orders::for_unit(world, unit, &foes))
        .collect()
}

fn why_idle(world: &World, unit: UnitId) -> String {
    let leader = world.state[unit].leader;
    let is_armed = !world.profile(leader).weapons.is_empty();
    let first_weapon = is_armed.then(|| world.attack(leader, 0).check());
    if world.state[unit].held {
        "held in melee".to_owned()
    } else if world.state.models[leader].stance == Stance::TooNear {
        "Firefight only: within 12\" of the enemy".to_owned()
    } else if let Some(Err(why)) = first_weapon {
        why.to_string()
    } else {
        "no target that it can harm, or lying down".to_owned()
    }
}

/// Nearest first, so that a refusal speaks of the likeliest target.
fn targets(world: &World, unit: UnitId) -> Menu<Order> {
    let mut foes: Vec<_> = world
        .foes_of(unit)
        .map(|foe| (world.gap_between(unit, foe), foe))
        .collect();
    foes.sort_unstable();
    let offers = foes.into_iter().map(|(gap, foe)| {
        let menu = move |world: &World| match Volley::is_possible(world, &[unit], &[foe]) {
            true => orders::attack(vec![unit], vec![foe]),
            false => Menu::closed(orders::why_not(world, ready(world, unit), foe)),
        };
        Offer::then(foe, world.unit_name(foe), menu).cost(gap.to_string())
    });
    Menu::list("choose a target", offers)
}
