//! The Table Turn. Each step of the game plays one [`Beat`] of the agenda.

use super::actions::{self, Deed};
use super::common::*;
use super::fighter::Stage;
use super::morale::Rout;
use super::scenario::{self, Timing, Twist};
use super::{activation, ground, injury, morale, neutrals, secrets, setup, traits};
use crate::engine::Ask;

/// After this Table Turn a side may retreat in good order.
const RETREAT_AFTER: u16 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Beat {
    Opening,
    Deploy(Seat),
    LastPreparations,
    TopOfTurn,
    /// Draws up the order of the Groups, once the reserves are in.
    Schedule,
    ChooseGroup(Seat),
    /// The dice have chosen the Group, but its side may still leave the field.
    RolledGroup(Seat, UnitId),
    BeginGroup(UnitId),
    /// One action of the acting Group.
    Act,
    EndGroup,
    BottomOfTurn,
}

pub fn step(cx: &mut Cx) -> Step {
    let beat = cx.state_mut().agenda.pop_front().unwrap_or(Beat::TopOfTurn);
    match beat {
        Beat::Opening => setup::open(cx),
        Beat::Deploy(seat) => setup::deploy_next(cx, seat),
        Beat::LastPreparations => setup::last_preparations(cx),
        Beat::TopOfTurn => top_of_turn(cx),
        Beat::Schedule => schedule(cx),
        Beat::ChooseGroup(seat) => choose_group(cx, seat, None),
        Beat::RolledGroup(seat, group) => rolled_group(cx, seat, group),
        Beat::BeginGroup(group) => begin_group(cx, group),
        Beat::Act => act(cx),
        Beat::EndGroup => end_group(cx),
        Beat::BottomOfTurn => bottom_of_turn(cx),
    }?;
    secrets::look_around(cx);
    scenario::take_stock(cx)
}

/// Puts a beat at the head of the agenda.
pub fn next(cx: &mut Cx, beat: Beat) {
    cx.state_mut().agenda.push_front(beat);
}

fn top_of_turn(cx: &mut Cx) -> Step {
    cx.begin_turn();
    let state = cx.state_mut();
    state.activated.clear();
    for fighter in state.fighters.values_mut() {
        (fighter.moves, fighter.pace, fighter.body.shielding_spent) = (0, Pace::Still, 0);
        fighter.duty.stage = Stage::Waiting;
        fighter.duty.travelled = Length::ZERO;
        fighter.duty.trail.clear();
    }
    morale::test_forces(cx)?;
    scenario::top_of_turn(cx)?;
    setup::late_entrances(cx)?;
    next(cx, Beat::Schedule);
    Ok(())
}

/// The Groups of a side that have somebody on the table and have yet to activate.
fn groups_to_come(world: &World, side: Side) -> Vec<UnitId> {
    let groups = world
        .board
        .units()
        .iter()
        .filter(|unit| unit.seat == side)
        .map(|unit| unit.id);
    let can_act = |model: ModelId| !world[model].is_by_nature(Nature::Vehicle);
    let is_to_come = |&group: &UnitId| {
        !world.state.activated.contains(&group) && world.present_in(group).into_iter().any(can_act)
    };
    groups.filter(is_to_come).collect()
}

/// The Groups that a seat chooses among: not those that the scenario moves at its own time.
fn groups_to_choose(world: &World, seat: Seat) -> Vec<UnitId> {
    let mut groups = groups_to_come(world, Some(seat));
    groups.retain(|group| !world.state.progress.late_groups.contains(group));
    groups
}

fn schedule(cx: &mut Cx) -> Step {
    let mut sides = Vec::new();
    for seat in cx.board.seats_from(cx.state.leads) {
        sides.push(turns_of(cx, seat)?);
    }
    let mut players: Vec<Vec<Beat>> = alternate(&sides[0], &sides[1])
        .map(|beat| vec![beat])
        .collect();
    let late = cx
        .state
        .progress
        .late_groups
        .iter()
        .copied()
        .map(Beat::BeginGroup);
    let mut late: Vec<_> = late.collect();
    if cx.profiles.scenario.has(Twist::MixedGroup) {
        players.push(std::mem::take(&mut late));
    }
    let mut neutrals: Vec<_> = groups_to_come(cx, None)
        .into_iter()
        .map(|it| vec![Beat::BeginGroup(it)])
        .collect();
    let order: Vec<Vec<Beat>> = match cx.profiles.scenario.neutrals_act {
        Timing::AtBottom => [players, neutrals].concat(),
        Timing::TopAndBottom => {
            let early = cx
                .state
                .progress
                .early_group
                .map(|group| vec![Beat::BeginGroup(group)]);
            early.into_iter().chain(players).chain(neutrals).collect()
        }
        Timing::AfterEachGroup => {
            cx.dice().shuffle(&mut neutrals);
            alternate(&players, &neutrals).collect()
        }
        Timing::BetweenGroups if neutrals.len() > players.len() => {
            alternate(&neutrals, &players).collect()
        }
        Timing::BetweenGroups => alternate(&players, &neutrals).collect(),
    };
    let beats = order
        .into_iter()
        .flatten()
        .chain(late)
        .chain([Beat::BottomOfTurn]);
    cx.state_mut().agenda.extend(beats);
    Ok(())
}

fn turns_of(cx: &mut Cx, seat: Seat) -> Step<Vec<Beat>> {
    let groups = groups_to_choose(cx, seat);
    if !cx.profiles.scenario.has(Twist::LockedOrder) {
        return Ok(vec![Beat::ChooseGroup(seat); groups.len()]);
    }
    let mut rolled = Vec::new();
    for group in groups {
        rolled.push((-cx.roll_d(12, group, "order")?, group));
    }
    rolled.sort();
    Ok(rolled
        .into_iter()
        .map(|(_, group)| Beat::RolledGroup(seat, group))
        .collect())
}

/// One of each in turn; what is left of the longer goes back to back.
fn alternate<'a, T: Clone>(first: &'a [T], second: &'a [T]) -> impl Iterator<Item = T> {
    let rounds = 0..first.len().max(second.len());
    rounds.flat_map(|round| {
        first
            .get(round)
            .into_iter()
            .chain(second.get(round))
            .cloned()
    })
}

#[derive(Clone, Copy)]
enum Order {
    Activate(UnitId),
    Leave(Rout),
}

fn rolled_group(cx: &mut Cx, seat: Seat, group: UnitId) -> Step {
    match ways_out(cx, seat) {
        Some(_) => choose_group(cx, seat, Some(group)),
        None => begin_group(cx, group),
    }
}

fn choose_group(cx: &mut Cx, seat: Seat, only: Option<UnitId>) -> Step {
    let mut groups = groups_to_choose(cx, seat);
    groups.retain(|&group| only.is_none_or(|it| it == group));
    if groups.is_empty() {
        return Ok(());
    }
    let order = cx.ask(seat, |world| {
        let offer = |&group: &UnitId| {
            Offer::answer(
                group,
                world.board[group].name.to_string(),
                Order::Activate(group),
            )
        };
        let groups = Menu::list("choose a Group", groups.iter().map(offer));
        let activate = Offer::to("activate", "Activate a Group", groups).purpose(Purpose::Activate);
        let ways_out = ways_out(world, seat);
        Menu::list(
            "activate a Group",
            [activate.preferred()].into_iter().chain(ways_out),
        )
    })?;
    match order {
        Order::Activate(group) => begin_group(cx, group),
        Order::Leave(how) => morale::rout(cx, seat, how),
    }
}

/// A side may give up the field before its first Group of a Table Turn.
fn ways_out(world: &World, seat: Seat) -> Option<Offer<Order>> {
    let has_begun = world
        .state
        .activated
        .iter()
        .any(|&group| world.board[group].seat == Some(seat));
    let offer = if world.board.turn() > RETREAT_AFTER {
        Offer::answer(
            "retreat",
            "Retreat, and lose",
            Order::Leave(Rout::TacticalRetreat),
        )
    } else {
        Offer::answer("rout", "Rout, and lose", Order::Leave(Rout::Voluntary))
    };
    let is_allowed = !has_begun && !world.profiles.scenario.has(Twist::ToTheDeath);
    is_allowed.then(|| offer.purpose(Purpose::Retreat).minor())
}

fn begin_group(cx: &mut Cx, group: UnitId) -> Step {
    if !groups_to_come(cx, cx.board[group].seat).contains(&group) {
        return Ok(());
    }
    cx.activate(group);
    cx.state_mut().acting = Some(group);
    cx.state_mut().activated.push(group);
    for model in cx.present_in(group) {
        if activation::is_due(cx, model) {
            activation::ready(&mut cx[model]);
        }
    }
    next(cx, Beat::EndGroup);
    next(cx, Beat::Act);
    morale::test_group(cx, group)?;
    if cx.board[group].seat.is_none() {
        neutrals::begin_group(cx, group)?;
    }
    Ok(())
}

fn act(cx: &mut Cx) -> Step {
    let Some(group) = cx.state.acting else {
        return Ok(());
    };
    let goes_on = match cx.board[group].seat {
        Some(seat) => match cx.ask(secrets::discreetly(cx, Ask::new(seat), seat), |world| {
            orders(world, seat, group)
        })? {
            Some(deed) => actions::perform(cx, &deed).map(|_| true)?,
            None => false,
        },
        None => neutrals::act(cx, group)?,
    };
    if goes_on {
        next(cx, Beat::Act);
    }
    Ok(())
}

fn orders(world: &World, seat: Seat, group: UnitId) -> Menu<Option<Deed>> {
    let actors = world
        .present(Some(seat))
        .filter(|&model| actions::can_act(world, model));
    let actor = |model| {
        let offer = Offer::actor(model, move |world| actions::offers(world, model));
        if activation::is_due(world, model) {
            offer
        } else {
            offer.minor()
        }
    };
    let together = actions::advancing(world, group);
    let end = Offer::answer("end", "End the Group's activation", None).purpose(Purpose::Decline);
    let prompt = format!("spend the AP of {}", world.board[group].name);
    Menu::list(prompt, actors.map(actor).chain(together).chain([end]))
}

fn end_group(cx: &mut Cx) -> Step {
    let Some(group) = cx.state.acting else {
        return Ok(());
    };
    let side = cx.board[group].seat;
    let is_last = groups_to_come(cx, side).is_empty();
    for model in cx.roster(side).collect::<Vec<_>>() {
        let is_waiting = cx[model].duty.stage == Stage::Waiting;
        let is_over = if is_waiting && traits::joins_any_group(&cx[model]) {
            is_last
        } else {
            activation::is_due(cx, model)
        };
        if is_over {
            activation::finish(cx, model)?;
        }
    }
    let state = cx.state_mut();
    state.acting = None;
    state
        .fighters
        .values_mut()
        .for_each(|fighter| fighter.expire(Until::GroupEnds));
    Ok(())
}

fn bottom_of_turn(cx: &mut Cx) -> Step {
    traits::at_bottom_of_turn(cx)?;
    injury::count_down_shock(cx)?;
    scenario::bottom_of_turn(cx)?;
    ground::thin_smoke(cx);
    cx.state_mut()
        .fighters
        .values_mut()
        .for_each(|fighter| fighter.expire(Until::TurnEnds));
    if cx.board.is_last_turn() {
        return scenario::end_in_time(cx);
    }
    Ok(())
}
