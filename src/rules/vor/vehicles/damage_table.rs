//! The Vehicle Damage Table and the Internal Damage Table.

use crate::engine::{Fate, Habit, ModelId, Purpose, Step};
use crate::rules::vor::attack::Blow;
use crate::rules::vor::deed::{Menu, Offer};
use crate::rules::vor::game::{Blame, Game};
use crate::rules::vor::state::{Slot, Status};
use crate::rules::vor::weapon::Trait;
use crate::rules::vor::{damage, movement, resources, shooting};
use crate::table::Length;

const FIREBALL: Blow = Blow::new(6, -3);
const FIREBALL_RADIUS: Length = Length::inches(3);
/// What a passenger's armor is tested against.
const SHRAPNEL: Blow = Blow::new(0, 0);

/// For a vehicle that has just lost Lifeforce, even its last.
pub fn damaged(cx: &mut Game, vehicle: ModelId, by: Blame) -> Step {
    let lost = cx.board[vehicle].card.wounds - cx.board[vehicle].wounds;
    match cx.d10(vehicle, "vehicle damage")? + i32::from(lost) {
        11.. => return detonate(cx, vehicle, by),
        7..=10 if cx.board[vehicle].wounds > 0 => internal_damage(cx, vehicle, by)?,
        _ => {}
    }
    if cx.board[vehicle].wounds > 0 {
        return Ok(());
    }
    let passengers = wreck(cx, vehicle, by)?;
    let hull = cx.board[vehicle].base;
    passengers
        .into_iter()
        .try_for_each(|it| movement::put_near(cx, it, cx.board[it].base.moved_to(hull.at)))
}

/// Returns its passengers, who have yet to be set down.
fn wreck(cx: &mut Game, vehicle: ModelId, by: Blame) -> Step<Vec<ModelId>> {
    let passengers = cx.passengers(vehicle);
    for &passenger in &passengers {
        cx.model_mut(passenger).clear(Status::Aboard(vehicle));
    }
    damage::casualty(cx, vehicle, Fate::Killed, by)?;
    Ok(passengers)
}

fn detonate(cx: &mut Game, vehicle: ModelId, by: Blame) -> Step {
    cx.note(vehicle, "detonates");
    let (passengers, hull) = (wreck(cx, vehicle, by)?, cx.board[vehicle].base);
    shooting::explode(cx, hull, FIREBALL_RADIUS, FIREBALL, by)?;
    for passenger in passengers {
        if !damage::armor_holds(cx, passenger, SHRAPNEL)? {
            resources::let_go_at(cx, passenger, hull.at);
            damage::kill(cx, passenger, by)?;
        }
        if cx.board[passenger].is_alive() {
            let landing = cx.scatter(passenger, hull.at)?;
            movement::put_near(cx, passenger, cx.board[passenger].base.moved_to(landing))?;
            damage::knock_down(cx, passenger)?;
        }
    }
    Ok(())
}

fn internal_damage(cx: &mut Game, vehicle: ModelId, by: Blame) -> Step {
    hit_cargo(cx, vehicle, by)?;
    let (status, what) = match cx.d10(vehicle, "internal damage")? {
        4..=5 if !cx.is(vehicle, Status::Lamed) => (Status::Lamed, "is down to half speed"),
        2..=5 => (Status::Immobile, "is immobilized"),
        6..=7 => return destroy_weapon(cx, vehicle, by),
        8..=9 => (Status::Haywire, "goes haywire"),
        10 => {
            cx.wound(vehicle, 1);
            return Ok(());
        }
        _ => return Ok(()),
    };
    cx.model_mut(vehicle).stack(status);
    cx.note(vehicle, what);
    if status == Status::Lamed && !cx.is(vehicle, Status::Holding) {
        let left = (cx.full_mp(vehicle) - cx.model(vehicle).spent).max(0);
        cx.model_mut(vehicle).mp = left.min(cx.model(vehicle).mp);
    }
    Ok(())
}

fn hit_cargo(cx: &mut Game, vehicle: ModelId, by: Blame) -> Step {
    let passengers = cx.passengers(vehicle);
    let is_open = cx.profile(vehicle).vehicle.is_some_and(|it| it.open_topped);
    if passengers.is_empty() || !cx.befalls(vehicle, "cargo hit", if is_open { 6 } else { 3 })? {
        return Ok(());
    }
    for passenger in passengers {
        if !damage::armor_holds(cx, passenger, SHRAPNEL)? {
            damage::wound(cx, passenger, 1, by)?;
        }
    }
    Ok(())
}

/// `wreck WEAPON`
fn destroy_weapon(cx: &mut Game, vehicle: ModelId, by: Blame) -> Step {
    let fitted = cx.weapons(vehicle).filter(|it| !it.1.is(Trait::Unarmed));
    let slots: Vec<Slot> = fitted.map(|(slot, _)| slot).collect();
    if slots.is_empty() {
        return Ok(());
    }
    let attacker_picks = slots.len() > 1 && cx.befalls(vehicle, "attacker picks", 5)?;
    let chooser = by.filter(|_| attacker_picks).unwrap_or(vehicle);
    let slot = cx.ask(cx.seat_of(chooser), |battle| {
        let sensible = if battle.are_enemies(chooser, vehicle) {
            slots.first()
        } else {
            slots.last()
        };
        let offers = slots.iter().map(|slot| {
            let weapon = battle.weapon(vehicle, *slot);
            Offer::answer(weapon.id.clone(), weapon.name.clone(), *slot)
                .preferred_if(Some(slot) == sensible)
        });
        let offer = Offer::to(
            "wreck",
            "Destroy a weapon",
            Menu::list("choose a weapon", offers),
        );
        let offer = offer
            .purpose(Purpose::Decide)
            .habit(Habit::new("wreck", None))
            .about(vehicle);
        Menu::list(format!("choose the weapon that {vehicle} loses"), [offer])
    })?;
    cx.model_mut(vehicle).set(Status::Lost(slot));
    cx.note(
        vehicle,
        format!("loses its {}", cx.weapon(vehicle, slot).name),
    );
    Ok(())
}
