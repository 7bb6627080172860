//! The verbs that use a weapon, make it ready, or change it.

use super::{Deed, Order};
use crate::rules::sarcophagus::checks::tests_grit;
use crate::rules::sarcophagus::combat;
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::lists::Use;

/// Swaps that cost nothing are limited only so that an activation must end.
const MOST_FREE_SWAPS: usize = 3;

pub(super) fn offers(world: &World, model: ModelId) -> Vec<Order> {
    let is_engaged = world.is_engaged(model);
    let shoot = Offer::then("shoot", "Shoot", move |world| {
        combat::targets(
            world,
            model,
            Manner::Action,
            Fighter::is_gun,
            Deed::attacking,
        )
    });
    let suits = if is_engaged {
        Fighter::fights_close_with
    } else {
        Fighter::is_blade
    };
    let fight = Offer::then("fight", "Fight", move |world| {
        combat::targets(world, model, Manner::Action, suits, Deed::attacking)
    });
    let mut offers = vec![
        shoot
            .purpose(Purpose::Shoot)
            .cost("1 AP")
            .unless(is_engaged.then_some("it is engaged")),
        fight.purpose(Purpose::Fight).cost("1 AP"),
    ];
    offers.extend(reloading(world, model));
    offers.extend(swapping(world, model));
    offers
}

/// Which swaps or reloads to offer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Price {
    Any,
    Free,
}

/// What is left to a model that has spent its last AP.
pub(super) fn free_offers(world: &World, model: ModelId) -> Vec<Order> {
    let fighter = &world[model];
    if !fighter.is_upright() || fighter.is(Status::Panicked) || fighter.duty.climbing.is_some() {
        return Vec::new();
    }
    let offers = [
        reloading_at(world, model, Price::Free),
        swapping_at(world, model, Price::Free),
    ];
    offers
        .into_iter()
        .flatten()
        .map(|offer| offer.cost("free"))
        .collect()
}

/// An overheated gun cools only in a later activation.
fn wants_tending(fighter: &Fighter, slot: Slot) -> bool {
    let carried = &fighter[slot];
    fighter.is_ready(slot) && (carried.reloading > 0 || (carried.heat > 0 && carried.uses == 0))
}

/// A gun in hand that an AP would help toward firing.
pub fn unready_gun(world: &World, model: ModelId) -> Option<Deed> {
    let fighter = &world[model];
    let slot = fighter.slots().find(|&slot| wants_tending(fighter, slot))?;
    Some(Deed::new(model, 1, move |cx| reload(cx, model, slot, None)))
}

/// `reload WEAPON`, which also cools a gun or changes its ammunition.
pub fn reloading(world: &World, model: ModelId) -> Option<Order> {
    reloading_at(world, model, Price::Any)
}

fn reloading_at(world: &World, model: ModelId, price: Price) -> Option<Order> {
    let owner = world[model]
        .duty
        .owner
        .filter(|&owner| world[model].has(Trait::MinionProtocol) && world.is_present(owner));
    let bearer = owner.unwrap_or(model);
    let fighter = &world[bearer];
    let (mut offers, mut seen) = (Vec::new(), Vec::new());
    for slot in fighter.ready_slots() {
        let (carried, weapon) = (&fighter[slot], &fighter[slot].weapon);
        let is_wanted = wants_tending(fighter, slot);
        if seen.contains(&&weapon.id) || (!is_wanted && weapon.modes.len() == 1) {
            continue;
        }
        seen.push(&weapon.id);
        let is_free = carried.reloading > 0
            && fighter.is_fitted_with(slot, &Use::ExtendedMags)
            && !fighter.has_used(Once::FreeReload);
        if price == Price::Free && !is_free {
            continue;
        }
        let deed = |mode| {
            Deed::new(model, i32::from(!is_free), move |cx| {
                if is_free {
                    cx[bearer].undergo(Effect::Used(Once::FreeReload), Until::SortieEnds);
                }
                reload(cx, bearer, slot, mode)
            })
        };
        if is_wanted {
            offers.push(
                deed(None)
                    .offer(weapon.id.clone(), weapon.name.clone())
                    .merit(2.5),
            );
        }
        let other = (carried.mode + 1) % weapon.modes.len();
        if other != carried.mode && bearer == model {
            let word = Id::new(&format!("{} alt", weapon.id));
            offers
                .push(deed(Some(other)).offer(word, format!("Change to {}", weapon.modes[other])));
        }
    }
    let has_any = !offers.is_empty();
    has_any.then(|| {
        Offer::to(
            "reload",
            "Reload or cool",
            Menu::list("choose a gun", offers),
        )
        .purpose(Purpose::Recover)
        .cost("1 AP")
    })
}

fn reload(cx: &mut Cx, model: ModelId, slot: Slot, mode: Option<usize>) -> Step {
    let fighter = &mut cx[model];
    let twin = fighter
        .twin_of(slot)
        .filter(|_| fighter.has(Trait::Equilibrium));
    let is_cooling = fighter[slot].reloading == 0 && mode.is_none();
    for slot in twin.into_iter().chain([slot]) {
        let carried = &mut fighter[slot];
        let owed = if is_cooling {
            &mut carried.heat
        } else {
            &mut carried.reloading
        };
        *owed = (*owed - 1).max(0);
        carried.mode = mode.unwrap_or(carried.mode);
    }
    let told = format!(
        "{} the {}",
        if is_cooling { "cools" } else { "reloads" },
        fighter[slot].weapon.name
    );
    cx.note(model, told);
    Ok(())
}

/// `swap WEAPONS`, where the word names all that it would then hold.
pub fn swapping(world: &World, model: ModelId) -> Option<Order> {
    swapping_at(world, model, Price::Any)
}

fn is_free_swap(fighter: &Fighter, hold: &[Slot]) -> bool {
    let is_slung = |slot: Slot| {
        fighter.is_fitted_with(slot, &Use::Sling) && hold.contains(&slot) != fighter[slot].is_held
    };
    (fighter.has(Trait::Quickdraw) || fighter.slots().any(is_slung))
        && fighter.times_under(Effect::Used(Once::FreeSwap)) < MOST_FREE_SWAPS
}

fn swapping_at(world: &World, model: ModelId, price: Price) -> Option<Order> {
    let fighter = &world[model];
    if price == Price::Free
        && !fighter
            .other_holds()
            .iter()
            .any(|it| is_free_swap(fighter, it))
    {
        return None;
    }
    let has_stowed = fighter
        .slots()
        .any(|slot| fighter.needs_a_hand(slot) && !fighter[slot].is_held);
    let can_lighten =
        fighter.excess_weight() > 0 || fighter.slots().any(|slot| fighter.is_straining(slot));
    let menu = move |world: &World| {
        let fighter = &world[model];
        let mut holds: Vec<_> = fighter
            .other_holds()
            .into_iter()
            .filter(|hold| price == Price::Any || is_free_swap(fighter, hold))
            .map(|hold| (fighter.names_of(&hold), hold))
            .collect();
        holds.sort();
        holds.dedup_by(|one, other| one.0 == other.0);
        Menu::list(
            "choose what to hold",
            holds
                .into_iter()
                .map(|(names, hold)| swap_to(world, model, names, hold)),
        )
    };
    (has_stowed || can_lighten).then(|| {
        Offer::then("swap", "Swap weapons", menu)
            .purpose(Purpose::Ability)
            .cost("1 AP")
    })
}

fn swap_to(world: &World, model: ModelId, names: String, hold: Vec<Slot>) -> Order {
    let (fighter, is_engaged) = (&world[model], world.is_engaged(model));
    let is_free = is_free_swap(fighter, &hold);
    let is_apt = |&slot: &Slot| {
        if is_engaged {
            fighter.fights_close_with(slot)
        } else {
            fighter.is_gun(slot)
        }
    };
    let is_near = !world.foes_within(model, 6).is_empty();
    let helps =
        hold.iter().any(is_apt) && !fighter.held().iter().any(is_apt) && (is_engaged || !is_near);
    let told = format!("now holds {names}");
    let deed = Deed::new(model, i32::from(!is_free), move |cx| {
        if is_free {
            cx[model].undergo(Effect::Used(Once::FreeSwap), Until::ActivationEnds);
        }
        if !cx.is_engaged(model) || tests_grit(cx, model, "swap")? {
            cx[model].hold(&hold);
            cx[model].loosen_grip();
            cx.note(model, told.clone());
        }
        Ok(())
    });

    let offer = deed.offer(Id::new(&names.replace(',', "")), names);
    offer
        .merit(if helps { 3.0 } else { 0.0 })
        .cost(if is_free { "free" } else { "1 AP" })
}
