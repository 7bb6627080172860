//! Before a sortie: issuing kit from the Warchest, hiring, and mutating a Feral.

use super::common::*;
use super::roster::{self, MOST_LEADERS};
use super::{Stage, advancement, mutation};
use crate::rules::sarcophagus::lists::{Entry, Use};
use crate::rules::sarcophagus::warband;

#[derive(Clone)]
enum Order {
    Issue(ModelId, Owned),
    Stow(ModelId, Owned),
    Hire(Id, Points),
    Mutate(ModelId),
    Done,
}

pub fn order(cx: &mut Cx, seat: Seat) -> Step {
    match cx.ask(seat, |world| orders(world, seat))? {
        Order::Issue(model, owned) => issue(cx, model, &owned),
        Order::Stow(model, owned) => {
            take_from(&mut cx[model].kit, &owned);
            cx[seat].warchest.push(owned);
        }
        Order::Hire(model, price) => {
            cx[seat].purse = cx[seat].purse - price;
            if let Some(leader) = roster::enrol(cx, seat, &model).filter(|&it| cx[it].is_leader()) {
                advancement::head_start(cx, leader)?;
            }
        }
        Order::Mutate(feral) => {
            spend(cx, seat, &Use::Serum);
            mutation::mutate(cx, feral)?;
        }
        Order::Done => return Ok(()),
    }
    cx.state_mut().agenda.push_front(Stage::Quarters(seat));
    Ok(())
}

pub fn take_from(items: &mut Vec<Owned>, owned: &Owned) {
    if let Some(place) = items.iter().position(|it| it == owned) {
        items.remove(place);
    }
}

fn does(world: &World, owned: &Owned, wanted: &Use) -> bool {
    matches!(owned.item(&world.profiles.lists), Some(Item::Gear(gear)) if gear.does == *wanted)
}

/// Whether a warband has such an item, in its Warchest or in anybody's kit.
pub fn has(world: &World, seat: Seat, wanted: &Use) -> bool {
    let kits = world
        .muster_roll(seat)
        .filter(|&it| world[it].is_on_the_books())
        .flat_map(|model| &world[model].kit);
    world[seat]
        .warchest
        .iter()
        .chain(kits)
        .any(|owned| does(world, owned, wanted))
}

pub fn spend(cx: &mut Cx, seat: Seat, wanted: &Use) {
    let find = |cx: &Cx, items: &[Owned]| items.iter().position(|owned| does(cx, owned, wanted));
    if let Some(place) = find(cx, &cx[seat].warchest) {
        cx[seat].warchest.remove(place);
    } else if let Some((model, place)) = cx
        .members(seat)
        .into_iter()
        .find_map(|it| Some((it, find(cx, &cx[it].kit)?)))
    {
        cx[model].kit.remove(place);
    }
}

/// What a model would have to give up to take an item, or why it cannot.
pub fn refit(world: &World, model: ModelId, new: &Owned) -> Result<Vec<Owned>, Text> {
    let (lists, veteran) = (&world.profiles.lists, &world[model]);
    let (Some(item), Ok(entry)) = (new.item(lists), lists.model(&veteran.profile.id)) else {
        return Err("no armory knows it".into());
    };
    if !entry.may_use(item) {
        return Err("it is unable to use that".into());
    }
    let mut displaced = Vec::new();
    let mut spare: Vec<_> = veteran
        .kit
        .iter()
        .filter(|owned| veteran.can_part_with(lists, owned))
        .collect();
    spare.retain(|owned| {
        matches!(
            (item, owned.item(lists)),
            (Item::Weapon(_), Some(Item::Weapon(_))) | (Item::Armor(_), Some(Item::Armor(_)))
        )
    });
    let is_alike = |owned: &Owned| matches!((item, owned.item(lists)), (Item::Weapon(new), Some(Item::Weapon(old))) if new.kind == old.kind);
    spare.sort_by_key(|owned| (!is_alike(owned), owned.price(lists)));
    let mut load = veteran.load(lists) + item.weight();
    for owned in spare {
        if matches!(item, Item::Armor(_)) || load > veteran.profile.stats.eqp {
            load -= owned.weight(lists);
            displaced.push(owned.clone());
        }
    }
    match veteran.profile.stats.eqp {
        eqp if load > eqp => Err(format!("it would carry WGT {load}, and has EQP {eqp}").into()),
        _ => Ok(displaced),
    }
}

pub fn issue(cx: &mut Cx, model: ModelId, new: &Owned) {
    let seat = cx.seat_of(model);
    for old in refit(cx, model, new).unwrap_or_default() {
        take_from(&mut cx[model].kit, &old);
        cx[seat].warchest.push(old);
    }
    take_from(&mut cx[seat].warchest, new);
    cx[model].kit.insert(0, new.clone());
    cx.note(
        model,
        format!("is issued the {}", new.name(&cx.profiles.lists)),
    );
}

/// Specialists and Elites cost double after the founding.
fn price_of(entry: &Entry) -> Points {
    entry.price
        * if matches!(entry.class, Class::Specialist | Class::Elite) {
            2
        } else {
            1
        }
}

/// Why the warband cannot take on such a model, whatever it costs.
pub fn objection_to(world: &World, seat: Seat, entry: &Entry) -> Option<String> {
    let lists = &world.profiles.lists;
    let members = world.members(seat);
    let entries: Vec<_> = members
        .iter()
        .filter_map(|&it| lists.model(&world[it].profile.id).ok())
        .collect();
    if !world.has_room(seat) {
        Some("the warband is full".to_owned())
    } else if entry.class == Class::Leader && world.leaders(seat).len() >= MOST_LEADERS {
        Some(format!("a warband has at most {MOST_LEADERS} Leaders"))
    } else {
        warband::objection_to_adding(&entries, entry)
    }
}

fn hires(world: &World, seat: Seat) -> Vec<(&Entry, Option<String>)> {
    let models = world
        .profiles
        .lists
        .faction(world.faction(seat))
        .map_or(&[][..], |faction| &faction.models);
    let purse = world[seat].purse;
    let objection = |entry: &Entry| {
        objection_to(world, seat, entry).or_else(|| {
            (price_of(entry) > purse)
                .then(|| format!("it costs {} RP, and you have {purse}", price_of(entry)))
        })
    };
    models
        .iter()
        .map(|entry| (entry, objection(entry)))
        .collect()
}

fn orders(world: &World, seat: Seat) -> Menu<Order> {
    let hires = hires(world, seat);
    let must_hire = world[seat].primary.is_none()
        && hires
            .iter()
            .any(|(entry, objection)| entry.class == Class::Leader && objection.is_none());
    let can_hire = hires
        .iter()
        .any(|(entry, objection)| entry.class == Class::Core && objection.is_none());
    let is_idle = !can_hire && world[seat].warchest.is_empty() && !has(world, seat, &Use::Serum);
    let hire = |(entry, objection): (&Entry, Option<String>)| {
        let merit = match entry.class {
            Class::Leader if must_hire => 100.0,
            Class::Core => 5.0,
            _ => 0.0,
        };
        let offer = Offer::answer(
            entry.id.clone(),
            entry.name.clone(),
            Order::Hire(entry.id.clone(), price_of(entry)),
        );
        offer
            .cost(format!("{} RP", price_of(entry)))
            .merit(merit)
            .unless(objection)
    };
    let members = world.members(seat);
    let for_each = |prompt, menu: fn(&World, ModelId) -> Menu<Order>| {
        Menu::list(
            prompt,
            members.iter().map(|&it| {
                Offer::then(it, world.board[it].card.name.clone(), move |world| {
                    menu(world, it)
                })
            }),
        )
    };
    let ferals = members
        .iter()
        .filter(|&&it| world[it].has(Trait::MalignantCastoff) && has(world, seat, &Use::Serum));
    let ferals: Vec<_> = ferals
        .map(|&it| {
            Offer::answer(it, world.board[it].card.name.clone(), Order::Mutate(it)).merit(5.0)
        })
        .collect();
    let mut offers = vec![
        Offer::to(
            "issue",
            "Issue an item",
            for_each("choose who takes it", issues),
        ),
        Offer::to("stow", "Take gear back", for_each("choose whose", stowals)),
        Offer::to(
            "hire",
            "Hire a model",
            Menu::list("choose a model", hires.into_iter().map(hire)),
        ),
    ];
    offers.extend((!ferals.is_empty()).then(|| {
        Offer::to(
            "mutate",
            "Use a serum",
            Menu::list("choose a Feral", ferals),
        )
    }));
    let done = Offer::answer("done", "Go on to the muster", Order::Done).purpose(Purpose::Decline);
    let done = done
        .preferred_if(is_idle)
        .unless(must_hire.then_some("the warband must hire a Leader"));
    Menu::list(
        "fit out the warband",
        offers
            .into_iter()
            .map(|offer| offer.purpose(Purpose::Decide))
            .chain([done]),
    )
}

/// Each kind of item once.
pub fn distinct<'a>(items: impl IntoIterator<Item = &'a Owned>) -> Vec<&'a Owned> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort_by_key(|owned| (&owned.id, !owned.is_issued));
    items.dedup_by_key(|owned| &owned.id);
    items
}

fn issues(world: &World, model: ModelId) -> Menu<Order> {
    let lists = &world.profiles.lists;
    // What no armory sells is better than anything that one does.
    let value = |owned: &Owned| {
        if owned.price(lists) == Points(0) {
            100
        } else {
            owned.price(lists).0
        }
    };
    let offer = |owned: &Owned| {
        let (name, displaced) = (owned.name(lists), refit(world, model, owned));
        match displaced {
            Ok(displaced) => {
                let gain = value(owned) - displaced.iter().map(value).sum::<i32>();
                let names: Vec<_> = displaced.iter().map(|it| it.name(lists)).collect();
                let cost = if names.is_empty() {
                    String::new()
                } else {
                    format!("for the {}", names.join(", "))
                };
                Offer::answer(owned.id.clone(), name, Order::Issue(model, owned.clone()))
                    .cost(cost)
                    .merit(gain.into())
            }
            Err(why) => Offer::closed(owned.id.clone(), name, why),
        }
    };
    match &world[world.seat_of(model)].warchest[..] {
        [] => Menu::closed("the Warchest is empty"),
        stock => Menu::list("choose an item", distinct(stock).into_iter().map(offer)),
    }
}

fn stowals(world: &World, model: ModelId) -> Menu<Order> {
    let lists = &world.profiles.lists;
    let gear = distinct(
        world[model]
            .kit
            .iter()
            .filter(|owned| matches!(owned.item(lists), Some(Item::Gear(_)))),
    );
    if gear.is_empty() {
        return Menu::closed("it has no gear");
    }
    Menu::list(
        "choose an item",
        gear.into_iter().map(|it| {
            Offer::answer(
                it.id.clone(),
                it.name(lists),
                Order::Stow(model, it.clone()),
            )
        }),
    )
}
