//! After the Melees: Fall Back, then Pile In, then Follow Up.

use std::cmp::Reverse;

use super::distance::{is_within, nearest};
use super::ground::{Gait, Ground};
use super::march::{COHERENCY, March, Ways};
use super::scenario::forward;
use super::turn::Progress;
use super::{Cx, Menu, Offer, World, charge, clash, leadership};
use crate::engine::{Action, Ask, Habit, Purpose, Seat, Spots, Step, UnitId};
use crate::table::{Base, Length};

/// Deals with the next unit that may have to give ground. After the last, those in contact Pile In.
pub fn test_one(cx: &mut Cx) -> Step<Progress> {
    let Some(unit) = cx
        .units_in_play()
        .into_iter()
        .find(|&unit| is_shaken(cx, unit))
    else {
        charge::pile_in(cx, cx.units_in_play())?;
        clash::note_contact(cx);
        return Ok(Progress::Finished);
    };
    cx.state_mut()[unit].turn.tested = true;
    if must_break_away(cx, unit) {
        retreat(cx, unit, "breaks away")?;
    } else if fails_or_chooses_to_go(cx, unit)? {
        retreat(cx, unit, "falls back")?;
    }
    Ok(Progress::More)
}

fn must_break_away(world: &World, unit: UnitId) -> bool {
    world.is_vehicle(unit) && world.state[unit].turn.in_melee
}

fn is_shaken(world: &World, unit: UnitId) -> bool {
    let state = &world.state[unit];
    let can_move = !state.immobilized && state.stun.is_none();
    let has_fought = state.turn.in_firefight || state.turn.in_melee;
    can_move
        && !state.turn.tested
        && ((state.suppressed && has_fought) || must_break_away(world, unit))
}

fn fails_or_chooses_to_go(cx: &mut Cx, unit: UnitId) -> Step<bool> {
    let action = Action::new(Purpose::Recover, unit, "takes a Fall Back test");
    if !cx.act(action, |cx| leadership::test_of_nerve(cx, unit))? {
        return Ok(true);
    }
    let prompt = format!("{} may stay: Fall Back?", cx.unit_name(unit));
    cx.confirm(
        Ask::new(cx.seat_of(unit)).about(unit),
        prompt,
        Habit::new("fall-back", None),
        false,
    )
}

fn retreat(cx: &mut Cx, unit: UnitId, verb: &'static str) -> Step {
    cx.state_mut()[unit].turn.withdrew = true;
    if cx.strength(unit) == 0 {
        return Ok(());
    }
    let gaits = Gait::normal(cx, cx.state[unit].leader).into_iter();
    let plans = gaits.map(|gait| as_far_as_possible(cx, unit, gait));
    match plans.min_by_key(|(_, distance)| Reverse(*distance)) {
        Some((march, _)) => march.carry_out(cx, Purpose::Move, verb),
        None => Ok(()),
    }
}

/// Leader first, each takes the place in coherency that is farthest from its nearest enemy. Also
/// says how far that leaves the leader from the enemy.
fn as_far_as_possible(world: &World, unit: UnitId, gait: Gait) -> (March, Length) {
    let (members, enemies) = (world.leader_first(unit), world.enemy_bases(unit));
    let ground = Ground::without(world, &members);
    let mut ends: Vec<_> = members.iter().map(|&it| world.board[it].base).collect();
    let reaches: Vec<_> = members
        .iter()
        .zip(&ends)
        .map(|(&it, &from)| ground.reach(it, from, gait))
        .collect();
    let home = forward(world, world.seat_of(unit)).opposite();
    let homeward = |base: Base| home.resolve(base.centre()).0;
    let allowance = gait.allowance(world, members[0]);
    for (index, reach) in reaches.iter().enumerate() {
        let threats = could_be_nearest(reach.mover(), allowance, &enemies);
        let (gone, waiting) = (&ends[..index], &ends[index + 1..]);
        let is_free = |base: Base| !gone.iter().chain(waiting).any(|mate| mate.overlaps(base));
        let strays_by = |base| match gone {
            [] => COHERENCY,
            _ => nearest(base, gone.iter().copied()).max(COHERENCY),
        };
        let places = reach
            .destinations()
            .map(|(cell, cost)| (reach.mover().moved_to(cell), cost));
        let best = places
            .filter(|(base, _)| is_free(*base))
            .max_by_key(|&(base, cost)| {
                (
                    Reverse(strays_by(base)),
                    nearest(base, threats.iter().copied()),
                    homeward(base),
                    Reverse(cost),
                )
            });
        ends[index] = best.map_or(ends[index], |(base, _)| base);
    }
    (
        March::new(world, &members, &reaches, &ends),
        nearest(ends[0], enemies),
    )
}

/// The enemies that a move of this length could leave as the nearest. The inch is for the grid.
fn could_be_nearest(from: Base, allowance: Length, enemies: &[Base]) -> Vec<Base> {
    let enemies = enemies.iter().copied();
    let limit = nearest(from, enemies.clone()) + allowance * 2 + Length::INCH;
    enemies.filter(|&it| is_within(from, it, limit)).collect()
}

pub fn follow_up(cx: &mut Cx, seat: Seat) -> Step<Progress> {
    let Some(march) = cx.ask(seat, |world| menu(world, seat))? else {
        return Ok(Progress::Finished);
    };
    cx.state_mut()[march.unit].turn.withdrew = true;
    march.carry_out(cx, Purpose::Move, "follows up")?;
    Ok(Progress::More)
}

fn menu(world: &World, seat: Seat) -> Menu<Option<March>> {
    let is_free = |&unit: &UnitId| {
        let turn = world.state[unit].turn;
        let is_engaged = || world.foes_within(unit, Length::ZERO).next().is_some();
        turn.in_melee && !turn.withdrew && !world.is_vehicle(unit) && !is_engaged()
    };
    let actors = world.units_of(seat).filter(is_free).map(|unit| {
        Offer::actor(unit, move |_| {
            vec![Offer::to("follow-up", "Follow Up", places(unit)).purpose(Purpose::Move)]
        })
    });
    let end = Offer::answer("end", "Stay", None).purpose(Purpose::Decline);
    Menu::list("Follow Up, no nearer to the enemy", actors.chain([end]))
}

fn places(unit: UnitId) -> Menu<Option<March>> {
    let survey = move |world: &World| {
        let ways = Ways::of_unit(world, unit, &[Gait::FollowUp]);
        let spots = Spots::new(ways.destinations().map(|(cell, ..)| cell));
        (
            spots.suggesting(world.board[world.state[unit].leader].base.at),
            ways,
        )
    };
    let menu = Menu::cells(
        "choose where its leader goes",
        survey,
        |world, ways, cell| ways.menu_at(world, cell, Some),
    );
    menu.explaining(|_, cell| format!("{cell} is out of reach, or nearer to the enemy"))
}
