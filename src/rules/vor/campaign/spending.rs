//! Spending Campaign Points on Force Traits and named models.

use super::roster::Prospect;
use super::veteran::Veteran;
use super::{Headquarters, Interlude, Menu, Offer};
use crate::dice::{Die, Test};
use crate::engine::{ModelId, Preview, Purpose, Roll, Seat, Step};
use crate::id::Id;
use crate::rules::vor::profile::Stat;
use crate::rules::vor::traits::Traits;

const NAMING_COST: i32 = 1;
const HIGHEST_STAT: i32 = 10;
/// A computer player names so many models, and saves for traits after that.
const VETERANS_ENOUGH: usize = 2;

#[derive(Clone, Copy)]
struct ForceTrait {
    id: &'static str,
    about: &'static str,
    cost: i32,
    level: fn(&mut Traits) -> &mut i32,
}

const FORCE_TRAITS: [ForceTrait; 4] = [
    ForceTrait {
        id: "strategy",
        about: "+1 to both deployment rolls",
        cost: 10,
        level: |it| &mut it.strategy,
    },
    ForceTrait {
        id: "tactics",
        about: "+1 to initiative",
        cost: 20,
        level: |it| &mut it.tactics,
    },
    ForceTrait {
        id: "morale",
        about: "a Morale re-roll each battle",
        cost: 10,
        level: |it| &mut it.morale,
    },
    ForceTrait {
        id: "luck",
        about: "a combat re-roll each battle",
        cost: 20,
        level: |it| &mut it.luck,
    },
];

#[derive(Clone)]
enum Purchase {
    Nothing,
    Trait(ForceTrait),
    Name(ModelId, String),
    Rise(ModelId, Stat),
}

/// One command. Says whether the seat has done.
pub fn go_on(cx: &mut Interlude, seat: Seat) -> Step<bool> {
    if cx.sheet(seat).is_finished {
        return Ok(true);
    }
    match cx.ask(seat, |world| menu(world, seat))? {
        Purchase::Nothing => return Ok(true),
        Purchase::Trait(bought) => {
            let sheet = cx.sheet_mut(seat);
            sheet.unspent -= bought.cost;
            *(bought.level)(&mut sheet.traits) += 1;
            cx.note(seat, format!("buys a point of {}", bought.id));
        }
        Purchase::Name(model, name) => {
            cx.sheet_mut(seat).unspent -= naming_cost(cx, model);
            cx.note(model, format!("earns the name \"{name}\""));
            cx.amend(model, |soldier| {
                soldier.veteran = Some(Veteran {
                    name,
                    battles: 1,
                    ..Veteran::default()
                })
            });
        }
        Purchase::Rise(model, stat) => improve(cx, seat, model, stat)?,
    }
    Ok(false)
}

/// `buy TRAIT`, `name MODEL [NAME]`, `improve MODEL STAT` and `done`
fn menu(world: &Headquarters, seat: Seat) -> Menu<Purchase> {
    let unspent = world.sheet(seat).unspent;
    let traits = FORCE_TRAITS.map(|it| {
        let offer = Offer::answer(it.id, it.about, Purchase::Trait(it)).merit(f64::from(it.cost));
        priced(offer, it.cost, unspent)
    });
    let purchases = [
        Offer::to(
            "buy",
            "Buy a Force Trait",
            Menu::list("choose a trait", traits),
        ),
        Offer::then("name", "Name a model", move |world| nameless(world, seat)),
        Offer::then("improve", "Improve a named model", move |world| {
            named(world, seat)
        }),
    ];
    let done = Offer::answer("done", "Keep the rest", Purchase::Nothing).purpose(Purpose::Decline);
    let offers = purchases
        .map(|offer| offer.purpose(Purpose::Decide))
        .into_iter()
        .chain([done]);
    Menu::list(format!("spend Campaign Points: {unspent} left"), offers)
}

fn priced(offer: Offer<Purchase>, cost: i32, unspent: i32) -> Offer<Purchase> {
    offer
        .cost(format!("{cost} CP"))
        .unless((cost > unspent).then(|| format!("needs {cost} CP, has {unspent}")))
}

/// The living of the whole roster who have a name, or who have none.
fn models(world: &Headquarters, seat: Seat, are_named: bool) -> Vec<ModelId> {
    let all = world
        .roster(seat)
        .into_iter()
        .flat_map(|unit| world.ranks(unit));
    all.filter(|&it| world.soldier(it).veteran.is_some() == are_named)
        .collect()
}

fn why_not(world: &Headquarters, model: ModelId) -> Option<&'static str> {
    match world.soldier(model).prospect {
        Prospect::None => Some("did not fight in the latest battle"),
        Prospect::HasTried => Some("has had its one try for this battle"),
        Prospect::MayImprove | Prospect::ImprovesFree => None,
    }
}

fn is_champion(world: &Headquarters, model: ModelId) -> bool {
    world.soldier(model).prospect == Prospect::ImprovesFree
}

fn naming_cost(world: &Headquarters, model: ModelId) -> i32 {
    if is_champion(world, model) {
        0
    } else {
        NAMING_COST
    }
}

fn nameless(world: &Headquarters, seat: Seat) -> Menu<Purchase> {
    let wants_more = models(world, seat, true).len() < VETERANS_ENOUGH;
    let offers = models(world, seat, false).into_iter().map(|model| {
        let card = &world.board[model].card;
        let merit = if wants_more || is_champion(world, model) {
            f64::from(card.worth.0) / 100.0
        } else {
            0.0
        };
        let offer =
            Offer::then(model, card.name.clone(), move |world| names(world, model)).merit(merit);
        priced(offer, naming_cost(world, model), world.sheet(seat).unspent)
            .unless(why_not(world, model))
    });
    Menu::list("choose whom to name", offers)
}

/// The first call sign that is free, unless another is picked. When all are taken, its own id.
fn names(world: &Headquarters, model: ModelId) -> Menu<Purchase> {
    let taken = world
        .state
        .soldiers
        .values()
        .filter_map(|it| Some(&it.veteran.as_ref()?.name));
    let mut free = world.profiles.call_signs.clone();
    free.retain(|name| !taken.clone().any(|it| it == name));
    let naming = move |name: String| {
        let summary = format!("as \"{name}\"");
        Menu::answer(Purchase::Name(model, name)).preview(move |_, _| Preview::saying(&summary))
    };
    naming(free.first().cloned().unwrap_or_else(|| model.to_string())).or_more(move |_| {
        let offers = free
            .iter()
            .map(|name| Offer::to(Id::new(name), name.clone(), naming(name.clone())));
        Menu::list("confirm, or pick a name", offers)
    })
}

fn named(world: &Headquarters, seat: Seat) -> Menu<Purchase> {
    if models(world, seat, true).is_empty() {
        return Menu::closed("no model has a name yet");
    }
    let offers = models(world, seat, true).into_iter().map(|model| {
        let stats = move |world: &Headquarters| {
            Menu::list(
                "choose a stat",
                Stat::ALL.map(|it| rise_offer(world, seat, model, it)),
            )
        };
        Offer::then(model, world.board[model].card.name.clone(), stats)
            .unless(why_not(world, model))
    });
    Menu::list("choose whom to improve", offers)
}

/// What trying for a rise takes.
struct Terms {
    cost: i32,
    /// None where it is certain.
    test: Option<Test>,
    most_rises: usize,
}

fn terms(world: &Headquarters, model: ModelId, stat: Stat) -> Terms {
    let terms = match stat {
        Stat::Mp | Stat::Lif => Terms {
            cost: 5,
            test: None,
            most_rises: 1,
        },
        _ => Terms {
            cost: 1,
            test: Some(Test::at_least(Die::D10, world.stat(model, stat) + 1)),
            most_rises: 2,
        },
    };
    if is_champion(world, model) {
        Terms {
            cost: 0,
            test: None,
            ..terms
        }
    } else {
        terms
    }
}

fn rise_offer(world: &Headquarters, seat: Seat, model: ModelId, stat: Stat) -> Offer<Purchase> {
    let (
        now,
        Terms {
            cost,
            test,
            most_rises,
        },
    ) = (world.stat(model, stat), terms(world, model, stat));
    let rises = world
        .soldier(model)
        .veteran
        .as_ref()
        .map_or(0, |it| it.rises_in(stat));
    let refusal = if rises >= most_rises {
        Some(format!("has had all {most_rises} of its rises"))
    } else if now >= HIGHEST_STAT && stat != Stat::Mp {
        Some(format!("is at {HIGHEST_STAT} already"))
    } else {
        (now == 0 && stat != Stat::Ar).then(|| "is not a stat of this model".to_owned())
    };
    let chance = test.map_or(1.0, Test::chance);
    let label = format!(
        "{} {now} to {}, {:.0}%",
        stat.name(),
        now + 1,
        100.0 * chance
    );
    let matters = matches!(stat, Stat::Cc | Stat::Rc | Stat::Bod | Stat::Ar | Stat::Lif);
    let offer = Offer::answer(Id::new(stat.name()), label, Purchase::Rise(model, stat));
    priced(
        offer.merit(if matters { chance } else { 0.0 }),
        cost,
        world.sheet(seat).unspent,
    )
    .unless(refusal)
}

fn improve(cx: &mut Interlude, seat: Seat, model: ModelId, stat: Stat) -> Step {
    let Terms { cost, test, .. } = terms(cx, model, stat);
    cx.sheet_mut(seat).unspent -= cost;
    let rises = match test {
        Some(test) => cx.test(Roll::plain(model, "training"), test)?.passed,
        None => true,
    };
    cx.amend(model, |soldier| {
        soldier.prospect = Prospect::HasTried;
        soldier
            .veteran
            .iter_mut()
            .for_each(|it| it.rises.extend(rises.then_some(stat)));
    });
    let outcome = if rises {
        "improves"
    } else {
        "fails to improve"
    };
    cx.note(model, format!("{outcome} its {}", stat.name()));
    Ok(())
}
