//! Firefights and Melees, in which both sides attack at once.

use super::attack::{FIREFIGHT_RANGE, Phase};
use super::damage::{self, Spread};
use super::orders::{self, Order};
use super::state::Stance;
use super::turn::Progress;
use super::volley::{Volley, ready, take_stances};
use super::{Cx, Menu, Offer, World};
use crate::engine::{Action, Ask, Habit, Purpose, Seat, Step, UnitId};
use crate::table::Length;

/// The units that are chained together, each by being in range of an enemy that it can fight.
fn chains(
    world: &World,
    range: Length,
    can_fight: impl Fn(UnitId, UnitId) -> bool,
) -> Vec<Vec<UnitId>> {
    let (mut chains, mut loose) = (Vec::new(), world.units_in_play());
    while !loose.is_empty() {
        let mut chain = vec![loose.remove(0)];
        let mut next = 0;
        while let Some(&unit) = chain.get(next) {
            let near: Vec<_> = world.foes_within(unit, range).collect();
            let joins = |other: &mut UnitId| near.contains(other) && can_fight(unit, *other);
            chain.extend(loose.extract_if(.., joins));
            next += 1;
        }
        chain.sort_by_key(|&unit| (world.seat_of(unit) != world.state.active, unit));
        chains.extend((chain.len() > 1).then_some(chain));
    }
    chains
}

/// Vehicles never fight each other.
pub fn melees(world: &World) -> Vec<Vec<UnitId>> {
    chains(world, Length::ZERO, |one, other| {
        !(world.is_vehicle(one) && world.is_vehicle(other))
    })
}

pub fn find_firefights(cx: &mut Cx) {
    let firefights = chains(cx, FIREFIGHT_RANGE, |_, _| true);
    for &unit in firefights.iter().flatten() {
        cx.state_mut()[unit].turn.in_firefight = true;
    }
    cx.state_mut().clashes = firefights;
    take_stances(cx, Stance::Ready);
}

pub fn find_melees(cx: &mut Cx) {
    note_contact(cx);
    let melees = melees(cx);
    for &unit in melees.iter().flatten() {
        let state = &mut cx.state_mut()[unit];
        (state.turn.in_melee, state.cowering) = (true, false);
    }
    cx.state_mut().clashes = melees;
}

/// Infantry holds the enemy infantry that it touches.
pub fn note_contact(cx: &mut Cx) {
    let on_foot = |one, other| !cx.is_vehicle(one) && !cx.is_vehicle(other);
    let held = chains(cx, Length::ZERO, on_foot).concat();
    for unit in cx.units_in_play() {
        cx.state_mut()[unit].held = held.contains(&unit);
    }
}

/// Each side confirms its attack, and only then is any die thrown.
pub fn resolve_one(cx: &mut Cx) -> Step<Progress> {
    if cx.state.clashes.is_empty() {
        return Ok(Progress::Finished);
    }
    let mut volleys = Vec::new();
    for seat in cx.board.seats_from(cx.state.active) {
        volleys.push((seat, confirm(cx, seat)?));
    }
    let clash = cx.state_mut().clashes.remove(0);
    // Before either side's losses, which might take a unit's best Leadership with them.
    for (_, volley) in &volleys {
        damage::test_for_friendly_fire(cx, volley)?;
    }
    let mut spread = Spread::new();
    for (seat, volley) in volleys
        .iter()
        .filter(|(_, volley)| !volley.salvos.is_empty())
    {
        let (purpose, verb) = damage::purpose_and_verb(cx.state.phase);
        let action = match sides(cx, &clash, *seat) {
            (own, foes) if own.len() == 1 && foes.len() == 1 => {
                Action::new(purpose, own[0], verb).at(foes[0])
            }
            _ => Action::new(purpose, *seat, format!("{verb} in the {}", cx.state.phase)),
        };
        cx.act(action, |cx| damage::resolve(cx, volley, &mut spread))?;
    }
    damage::replace_leaders(cx)?;
    Ok(Progress::More)
}

/// The seat's units in the clash, and the other's.
fn sides(world: &World, clash: &[UnitId], seat: Seat) -> (Vec<UnitId>, Vec<UnitId>) {
    clash.iter().partition(|&&unit| world.seat_of(unit) == seat)
}

fn confirm(cx: &mut Cx, seat: Seat) -> Step<Volley> {
    let mut may_reorder = seat == cx.state.active;
    loop {
        let (own, _) = sides(cx, &cx.state.clashes[0], seat);
        let Some(&unit) = own.iter().find(|&&unit| ready(cx, unit).next().is_some()) else {
            return Ok(Volley::default());
        };
        match cx.ask(Ask::new(seat).about(unit), |world| {
            menu(world, seat, may_reorder)
        })? {
            Order::Prepare(preparation) => preparation.carry_out(cx),
            Order::Attack(volley) => return Ok(volley),
            Order::First(unit) => cx
                .state_mut()
                .clashes
                .sort_by_key(|clash| !clash.contains(&unit)),
            Order::End => return Ok(Volley::default()),
        }
        may_reorder = false;
    }
}

fn menu(world: &World, seat: Seat, may_reorder: bool) -> Menu<Order> {
    let (phase, clashes) = (world.state.phase, &world.state.clashes);
    let (own, foes) = sides(world, &clashes[0], seat);
    let (word, label, topic) = match phase {
        Phase::Melee => ("fight", "Fight", "melees"),
        _ => ("fire", "Fire", "firefights"),
    };
    let attack = Offer::to(word, label, orders::attack(own.clone(), foes.clone()));
    let attack = attack
        .purpose(damage::purpose_and_verb(phase).0)
        .habit(Habit::new(topic, None));
    let mut offers = vec![attack.preferred()];
    if may_reorder && clashes.len() > 1 {
        let others = clashes[1..]
            .iter()
            .map(|clash| Offer::answer(clash[0], names(clash), Order::First(clash[0])));
        let first = Offer::to(
            "first",
            "Resolve another first",
            Menu::list(format!("choose a {phase}"), others),
        );
        offers.push(first.purpose(Purpose::Decide).minor());
    }
    for &unit in own
        .iter()
        .filter(|&&unit| ready(world, unit).next().is_some())
    {
        let targets = foes.clone();
        let verbs = move |world: &World| {
            let aim = orders::aim_unit(unit, targets.clone());
            [aim]
                .into_iter()
                .chain(orders::for_unit(world, unit, &targets))
                .collect()
        };
        offers.push(Offer::actor(unit, verbs).minor());
        offers.extend(orders::single_models(world, unit, &foes));
    }
    Menu::list(
        format!("{phase}: {} against {}", names(&own), names(&foes)),
        offers,
    )
}

fn names(units: &[UnitId]) -> String {
    const MOST_NAMED: usize = 4;
    if units.len() > MOST_NAMED {
        return format!("{} units", units.len());
    }
    units
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}
