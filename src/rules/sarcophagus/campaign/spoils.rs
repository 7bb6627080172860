//! The salvage table, and spending RP on items.

use super::common::*;
use crate::rules::sarcophagus::lists::License;

const FIRST_FOREIGN_RESULT: i32 = 13;
const FIRST_RELIC_RESULT: i32 = 17;

/// Credit that can only be spent on items, at once.
#[derive(Debug, Clone, Copy)]
pub struct Voucher {
    worth: Points,
    armory: Armory,
    most_items: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Armory {
    Own,
    Foreign,
    Any,
}

impl Voucher {
    pub fn one_item(worth: Points) -> Self {
        Self {
            worth,
            armory: Armory::Own,
            most_items: 1,
        }
    }

    pub fn any_armory(worth: Points) -> Self {
        Self {
            worth,
            armory: Armory::Any,
            most_items: usize::MAX,
        }
    }
}

/// The items on sale, the dearest first.
pub fn wares(world: &World, seat: Seat, armory: Armory) -> Vec<Owned> {
    let (lists, faction) = (&world.profiles.lists, world.faction(seat));
    let members = world.members(seat);
    let is_unlocked = |license| match license {
        Some(License::Warband(needed)) => members.iter().any(|&it| world[it].has(needed)),
        _ => true,
    };
    let on_sale = lists.wares().filter(|(_, sale)| match armory {
        Armory::Own => sale.to.contains(faction) && is_unlocked(sale.license),
        Armory::Foreign => sale.to.iter().any(|it| it != faction),
        Armory::Any => true,
    });
    let mut wares: Vec<_> = on_sale
        .map(|(item, _)| Owned::new(item.id().clone()))
        .collect();
    wares.sort_by_cached_key(|owned| -owned.price(lists).0);
    wares
}

pub fn shop(cx: &mut Cx, seat: Seat, voucher: Voucher) -> Step {
    let (charter, mut left) = (Arc::clone(&cx.profiles), voucher.worth);
    let (lists, wares) = (&charter.lists, wares(cx, seat, voucher.armory));
    for _ in 0..voucher.most_items {
        let pick = |owned: &Owned| {
            Pick(
                owned.id.clone().into(),
                format!("{}, {} RP", owned.name(lists), owned.price(lists)).into(),
                owned.clone(),
            )
        };
        let picks = wares
            .iter()
            .filter(|owned| owned.price(lists) <= left)
            .map(pick)
            .collect();
        let Some(owned) =
            cx.decide_or_not(seat, format!("take an item of up to {left} RP?"), picks)?
        else {
            break;
        };
        left = left - owned.price(lists).max(Points(1));
        stock(cx, seat, owned);
    }
    Ok(())
}

pub fn stock(cx: &mut Cx, seat: Seat, owned: Owned) {
    cx.note(
        seat,
        format!("gains the {}", owned.name(&cx.profiles.lists)),
    );
    cx[seat].warchest.push(owned);
}

enum Find {
    Money(Points),
    Foreign(Points),
    Relic(Owned),
}

fn find(world: &World, face: i32) -> Find {
    match world
        .profiles
        .tables
        .relics
        .get((face - FIRST_RELIC_RESULT) as usize)
    {
        Some(relic) => Find::Relic(Owned::new(relic.clone())),
        None if face >= FIRST_FOREIGN_RESULT => {
            Find::Foreign(Points(50 + 10 * (face - FIRST_FOREIGN_RESULT)))
        }
        None => Find::Money(Points(10 + 5 * face)),
    }
}

/// Rolls so many d20, and keeps so many of them.
pub fn salvage(cx: &mut Cx, seat: Seat, dice: usize, kept: usize) -> Step {
    let mut faces = cx.rolls(Roll::plain(seat, "salvage"), D20, dice)?;
    faces.sort_by_key(|&face| -face);
    for _ in 0..kept {
        let label = |face| match find(cx, face) {
            Find::Money(points) => format!("{points} RP"),
            Find::Foreign(points) => format!("{points} RP of foreign items"),
            Find::Relic(owned) => owned.name(&cx.profiles.lists),
        };
        let picks = faces
            .iter()
            .enumerate()
            .map(|(place, &face)| Pick(face.into(), label(face).into(), place))
            .collect();
        let Some(place) = cx.decide(seat, "choose your salvage", picks)? else {
            break;
        };
        match find(cx, faces.remove(place)) {
            Find::Money(points) => {
                cx[seat].purse += points;
                cx.note(seat, format!("salvages {points} RP"));
            }
            Find::Foreign(worth) => shop(
                cx,
                seat,
                Voucher {
                    worth,
                    armory: Armory::Foreign,
                    most_items: usize::MAX,
                },
            )?,
            Find::Relic(owned) => stock(cx, seat, owned),
        }
    }
    Ok(())
}

pub fn greater_salvage(cx: &mut Cx, seat: Seat) -> Step {
    salvage(cx, seat, 3, 2)
}
