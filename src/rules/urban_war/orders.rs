//! The orders phase. Each seat gives one order to all its models and then makes exceptions,
//! in secret; all are turned over together.

use serde::{Deserialize, Serialize};

use super::forecast::tactics;
use super::sight::Eyes;
use super::state::{Phase, Readiness};
use super::{Cx, Menu, Offer, World, victory};
use crate::engine::{Ask, Event, ModelId, Preview, Purpose, Seat, Step};
use crate::rules::void_system::Band;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    OverWatch,
    SnapFire,
    LockFire,
}

impl Order {
    const ALL: [Self; 3] = [Self::OverWatch, Self::SnapFire, Self::LockFire];

    pub const fn name(self) -> &'static str {
        match self {
            Self::OverWatch => "over-watch",
            Self::SnapFire => "snap-fire",
            Self::LockFire => "lock-fire",
        }
    }

    pub const fn label(self) -> &'static str {
        match self {
            Self::OverWatch => "Over-watch",
            Self::SnapFire => "Snap-fire",
            Self::LockFire => "Lock-fire",
        }
    }

    const fn gist(self) -> &'static str {
        match self {
            Self::OverWatch => "stand, and fire as enemies act",
            Self::SnapFire => "act early: move, shoot, charge",
            Self::LockFire => "act late: rush, or take aim",
        }
    }
}

pub fn give(cx: &mut Cx, seat: Seat) -> Step<Phase> {
    let mut models: Vec<_> = to_be_ordered(cx, seat).collect();
    let ask = Ask::new(seat).in_secret().even_if_forced();
    if !models.is_empty() {
        for (model, order) in cx.ask(ask, |_| orders_for_all(seat))? {
            cx.status_mut(model).order = Some(order);
        }
        while let Some((model, order)) = cx.ask(ask, |_| exceptions(&models))? {
            cx.status_mut(model).order = Some(order);
            models.retain(|&it| it != model);
        }
    }
    Ok(match cx.board.next_seat(seat) {
        Seat::FIRST => Phase::Initiative,
        next => Phase::Orders(next),
    })
}

pub fn reveal(cx: &mut Cx) {
    for seat in cx.contenders() {
        let given = cx
            .force_of(seat)
            .filter_map(|it| Some((it, cx.status(it).order?)));
        let told = tell(&given.collect::<Vec<_>>());
        if !told.is_empty() {
            let orders = format!("orders {}", told.join("; "));
            cx.emit(Event::Revealed(seat.into(), orders.into()));
        }
    }
}

/// Draws afresh the orders that other seats have given and not yet shown.
pub fn imagine(cx: &mut Cx, seat: Seat) {
    let Phase::Orders(ordering) = cx.state.phase else {
        return;
    };
    for other in cx.board.seats().filter(|&it| it != seat && it < ordering) {
        for model in to_be_ordered(cx, other).collect::<Vec<_>>() {
            let drawn = Order::ALL[cx.dice().below(Order::ALL.len() as u32) as usize];
            cx.status_mut(model).order = Some(or_snap_fire(&Eyes::new(cx), model, drawn));
        }
    }
}

/// A model that is losing this turn to shock gets no order.
fn to_be_ordered(world: &World, seat: Seat) -> impl Iterator<Item = ModelId> {
    let is_fresh = |&model: &ModelId| world.status(model).readiness == Readiness::Fresh;
    world.force_of(seat).filter(is_fresh)
}

fn orders_for_all(seat: Seat) -> Menu<Vec<(ModelId, Order)>> {
    let plan = move |order: Option<Order>| {
        let menu = Menu::planned(move |world| {
            let eyes = Eyes::new(world);
            let wish = |model| order.unwrap_or_else(|| advice(&eyes, model));
            let given = |model| (model, or_snap_fire(&eyes, model, wish(model)));
            to_be_ordered(world, seat).map(given).collect::<Vec<_>>()
        });
        menu.preview(move |_, given| {
            let mut preview = Preview::saying(order.map_or("what suits each model", Order::gist));
            preview.lines.extend(tell(given));
            preview
        })
    };
    let advised = Offer::to("advised", "As advised", plan(None)).preferred();
    let alike = Order::ALL.map(|order| Offer::to(order.name(), order.label(), plan(Some(order))));
    let prompt = "give all your models an order; exceptions come next";
    let orders = Menu::list(prompt, [advised].into_iter().chain(alike));
    let all = Offer::to("all", "Order all", orders).purpose(Purpose::Decide);
    Menu::list(prompt, [all])
}

fn exceptions(models: &[ModelId]) -> Menu<Option<(ModelId, Order)>> {
    let actor = |&model: &ModelId| {
        Offer::actor(model, move |world| {
            let eyes = Eyes::new(world);
            let offer = |order: Order| {
                let menu = Menu::answer(Some((model, order)));
                let menu = menu.preview(move |_, _| Preview::saying(order.gist()));
                Offer::to(order.name(), order.label(), menu)
                    .purpose(Purpose::Decide)
                    .unless(objection(&eyes, model, order))
            };
            Order::ALL.map(offer).into()
        })
    };
    let done = Offer::answer("done", "Seal the orders", None).purpose(Purpose::Decline);
    let offers = [done.preferred()]
        .into_iter()
        .chain(models.iter().map(actor));
    Menu::list("change single orders, or seal them", offers)
}

/// A line for each order that anybody has: `snap-fire a.1 c.1`.
fn tell(given: &[(ModelId, Order)]) -> Vec<String> {
    let line = |order: Order| {
        let models = given.iter().filter(|(_, it)| *it == order);
        let models: Vec<_> = models.map(|(model, _)| model.to_string()).collect();
        (!models.is_empty()).then(|| format!("{} {}", order.name(), models.join(" ")))
    };
    Order::ALL.into_iter().filter_map(line).collect()
}

fn objection(eyes: &Eyes<'_>, model: ModelId, order: Order) -> Option<String> {
    match order {
        Order::SnapFire => None,
        _ if eyes.world.is_engaged(model) => Some(format!(
            "{model} is in close combat, and must take snap-fire"
        )),
        Order::LockFire => None,
        Order::OverWatch => {
            let (gap, enemy) = eyes.visible_enemies(model).next()?;
            let short = Band::Short.limit();
            (gap <= short).then(|| format!("enemy within {short}: {enemy} is in sight at {gap}"))
        }
    }
}

fn or_snap_fire(eyes: &Eyes<'_>, model: ModelId, order: Order) -> Order {
    match objection(eyes, model, order) {
        Some(_) => Order::SnapFire,
        None => order,
    }
}

/// A sound order, from what everybody knows: be quick at close quarters, take aim at what is in
/// range, cover a post or a corner, and otherwise hurry.
fn advice(eyes: &Eyes<'_>, model: ModelId) -> Order {
    let world = eyes.world;
    let (profile, tactics) = (world.profile(model), tactics(world.profile(model)));
    let seen = eyes.visible_enemies(model).next().map(|(gap, _)| gap);
    let nearest = world
        .enemies(model)
        .map(|it| world.board.gap(model, it))
        .min();
    let is_near = |range| nearest.is_some_and(|gap| gap <= range);
    let short = Band::Short.limit();
    // Taking it in turns keeps two sides from watching each other for ever.
    let is_lookout =
        (model.mustered_in().index() + usize::from(world.board.turn())).is_multiple_of(3);
    match seen {
        _ if is_near(profile.charge().max(short)) => Order::SnapFire,
        _ if tactics.melee => Order::LockFire,
        Some(gap) if gap <= tactics.range => Order::LockFire,
        _ if victory::is_at_its_post(world, model) => Order::OverWatch,
        _ if is_lookout && is_near(tactics.range.min(short * 3 / 2)) => Order::OverWatch,
        _ => Order::LockFire,
    }
}
