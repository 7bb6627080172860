//! Charges and Pile In moves.

use super::distance::{Vicinity, is_within, nearest};
use super::doctrine::Doctrine;
use super::ground::{Gait, Ground};
use super::march::March;
use super::turn::Progress;
use super::{Cx, Menu, Offer, World, clash, forecast};
use crate::engine::{Action, ModelId, Purpose, Step, UnitId};
use crate::table::{Base, Foe, Length, Reach, plan_contact};

const CHARGE: Length = Length::inches(6);
const HEADLONG_CHARGE: Length = Length::inches(9);
/// Models this near an enemy in their Melee move up.
pub const PILE_IN_RANGE: Length = Length::inches(8);

/// A unit, and the units that it goes for.
type Declaration = (UnitId, Vec<UnitId>);

/// Takes one declaration. After the last, the chargers move and the defenders Pile In.
pub fn declare(cx: &mut Cx) -> Step<Progress> {
    if let Some(declaration) = cx.ask(cx.state.active, menu)? {
        cx.state_mut().charges.push(declaration);
        return Ok(Progress::More);
    }
    for (unit, targets) in std::mem::take(&mut cx.state_mut().charges) {
        if let Some(march) = close_with(cx, unit, &targets, Gait::Charge(distance(cx, unit))) {
            cx.activate(unit);
            cx.act(
                Action::new(Purpose::Charge, unit, "charges").at(targets[0]),
                |cx| march.make(cx),
            )?;
        }
    }
    let defender = cx.board.next_seat(cx.state.active);
    pile_in(cx, cx.units_of(defender).collect())?;
    clash::find_melees(cx);
    Ok(Progress::Finished)
}

/// Those of the units that are infantry with a model engaged.
pub fn pile_in(cx: &mut Cx, units: Vec<UnitId>) -> Step {
    for melee in clash::melees(cx) {
        for &unit in melee.iter().filter(|unit| units.contains(unit)) {
            if !cx.is_vehicle(unit) {
                let foes: Vec<_> = cx.foes_of(unit).filter(|foe| melee.contains(foe)).collect();
                let march = close_on(cx, unit, &foes, |model| pile_in_gait(cx, model, &foes));
                march.carry_out(cx, Purpose::Charge, "piles in")?;
            }
        }
    }
    Ok(())
}

fn pile_in_gait(world: &World, model: ModelId, foes: &[UnitId]) -> Gait {
    let mut enemies = foes.iter().flat_map(|&foe| world.bases(foe));
    let is_near = enemies.any(|enemy| is_within(world.board[model].base, enemy, PILE_IN_RANGE));
    if is_near {
        Gait::Charge(CHARGE)
    } else {
        Gait::Still
    }
}

/// None if the unit is no longer there to charge.
fn close_with(world: &World, unit: UnitId, targets: &[UnitId], gait: Gait) -> Option<March> {
    (world.strength(unit) > 0).then(|| close_on(world, unit, targets, |_| gait))
}

fn close_on(
    world: &World,
    unit: UnitId,
    targets: &[UnitId],
    gait: impl Fn(ModelId) -> Gait,
) -> March {
    let members = world.leader_first(unit);
    let ground = Ground::without(world, &members);
    let reach = |&model: &ModelId| ground.reach(model, world.board[model].base, gait(model));
    let reaches: Vec<_> = members.iter().map(reach).collect();
    let friends = world.units_of(world.seat_of(unit)).filter(|&it| it != unit);
    let friends: Vec<_> = friends.flat_map(|friend| world.bases(friend)).collect();
    let foes = targets
        .iter()
        .flat_map(|&target| world.bases(target))
        .map(|base| Foe {
            base,
            engaged: friends.iter().any(|friend| friend.touches(base)),
        });
    let foes: Vec<_> = foes.collect();
    let mut ends = plan_contact(&reaches, &foes);
    let enemies = Vicinity::new(foes.iter().map(|foe| foe.base), Length::ZERO);
    back_up_the_engaged(&mut ends, &reaches, &friends, &enemies);
    March::new(world, &members, &reaches, &ends)
}

/// Whoever has reached no enemy touches a friend who has, if it can. The nearest go first.
fn back_up_the_engaged(ends: &mut [Base], reaches: &[Reach], friends: &[Base], enemies: &Vicinity) {
    let everybody = ends.iter().chain(friends).copied();
    let engaged = Vicinity::new(everybody.filter(|&it| enemies.takes_in(it)), Length::ZERO);
    let remoteness = |base| nearest(base, enemies.bases.iter().copied());
    let mut spare: Vec<_> = (0..ends.len())
        .filter(|&it| !enemies.takes_in(ends[it]) && !engaged.takes_in(ends[it]))
        .collect();
    spare.sort_by_key(|&it| remoteness(reaches[it].mover()));
    for member in spare {
        let reach = &reaches[member];
        let is_free = |base: Base| {
            let mut mates = ends.iter().enumerate();
            mates.all(|(mate, end)| mate == member || !end.overlaps(base))
        };
        let best = reach
            .destinations()
            .map(|(cell, cost)| (reach.mover().moved_to(cell), cost))
            .filter(|&(base, _)| engaged.takes_in(base) && is_free(base))
            .min_by_key(|&(base, cost)| (remoteness(base), cost));
        if let Some((base, _)) = best {
            ends[member] = base;
        }
    }
}

fn is_headlong(world: &World, unit: UnitId) -> bool {
    world.state[unit]
        .phase
        .doctrines
        .contains(Doctrine::Headlong)
}

fn distance(world: &World, unit: UnitId) -> Length {
    if is_headlong(world, unit) {
        HEADLONG_CHARGE
    } else {
        CHARGE
    }
}

pub fn gains_by_going_headlong(world: &World, unit: UnitId) -> bool {
    let state = &world.state[unit];
    !state.held && !state.cowering && world.foes_within(unit, HEADLONG_CHARGE).next().is_some()
}

fn menu(world: &World) -> Menu<Option<Declaration>> {
    let has_declared = |unit| {
        world
            .state
            .charges
            .iter()
            .any(|(charger, _)| *charger == unit)
    };
    let units = world.units_of(world.state.active);
    let units = units.filter(|&unit| !world.is_vehicle(unit) && !has_declared(unit));
    let actors = units.map(|unit| Offer::actor(unit, move |world| vec![verb(world, unit)]));
    let label = if world.state.charges.is_empty() {
        "No charges"
    } else {
        "Make the charges"
    };
    let end = Offer::answer("end", label, None).purpose(Purpose::Decline);
    Menu::list("declare your charges", actors.chain([end]))
}

fn verb(world: &World, unit: UnitId) -> Offer<Option<Declaration>> {
    let state = &world.state[unit];
    let hindrances = [
        (state.held, "already in melee"),
        (state.cowering, "it is Cowering"),
        (
            state.suppressed && !is_headlong(world, unit),
            "it is Suppressed",
        ),
    ];
    let hindrance = hindrances
        .into_iter()
        .find_map(|(holds, why)| holds.then_some(why));
    let charge = Offer::then("charge", "Charge", move |world| targets(world, unit, &[]));
    charge.purpose(Purpose::Charge).unless(hindrance)
}

/// One more unit to go for, besides those named.
fn targets(world: &World, unit: UnitId, named: &[UnitId]) -> Menu<Option<Declaration>> {
    let range = distance(world, unit);
    let offer = |foe: UnitId| {
        let named = [named, &[foe]].concat();
        let answer = Menu::answer(Some((unit, named.clone()))).preview(move |world, declared| {
            let targets = declared.as_ref().map_or(&[][..], |(_, targets)| targets);
            forecast::of_charge(
                world,
                &close_on(world, unit, targets, |_| Gait::Charge(range)),
                targets,
            )
        });
        let answer = answer.or_more(move |world| targets(world, unit, &named));
        Offer::to(foe, world.unit_name(foe), answer).cost(world.gap_between(unit, foe).to_string())
    };
    let foes = world
        .foes_within(unit, range)
        .filter(|foe| !named.contains(foe));
    let offers: Vec<_> = foes.map(offer).collect();
    match (named, &offers[..]) {
        ([], []) => Menu::closed(format!("no enemy in {range}")),
        ([], _) => Menu::list("choose whom to charge", offers),
        _ => Menu::list("confirm, or charge another unit too", offers),
    }
}
