//! Moving and turning a vehicle.

use super::collisions;
use super::routes::{Driver, Stop};
use crate::engine::{ModelId, Preview, Purpose};
use crate::rules::vor::battle::Battle;
use crate::rules::vor::deed::{Deed, Menu, Offer};
use crate::rules::vor::movement::{self, Pace, Trip};
use crate::rules::vor::profile::Vehicle;
use crate::rules::vor::refusal::Refusal;
use crate::table::{Base, Length};

/// `move ACTOR CELL`, `turn ACTOR FACING` and `ram ACTOR`
pub fn driving_offers(battle: &Battle, model: ModelId, vehicle: Vehicle) -> Vec<Offer> {
    let turn = Offer::then("turn", "Turn", move |battle| turns(battle, model, vehicle));
    let ram = Offer::then("ram", "Ram", move |battle| {
        collisions::ram_menu(battle, model, vehicle)
    });
    let offers = [
        Offer::to("move", "Drive", destinations(model, vehicle)).purpose(Purpose::Move),
        turn.purpose(Purpose::Adjust).costing(vehicle.turn_cost()),
        ram.purpose(Purpose::Charge),
    ];
    offers
        .map(|offer| offer.only_if(battle.may_move(model)))
        .into()
}

fn destinations(model: ModelId, vehicle: Vehicle) -> Menu {
    let survey = move |battle: &Battle| {
        let routes = Driver::new(battle, model, vehicle).routes();
        let costs = routes
            .iter()
            .filter_map(|(&cell, route)| Some((cell, route.last()?.cost)));
        (movement::bands(battle, model, costs), routes)
    };
    let cells = Menu::cells(
        "choose where to drive",
        survey,
        move |battle, routes, cell| drive(trip(battle, model, &routes[&cell]), "drives"),
    );
    cells.explaining(move |_, cell| {
        format!("{model} cannot reach {cell} straight ahead, or with one turn on the way")
    })
}

fn turns(battle: &Battle, model: ModelId, vehicle: Vehicle) -> Menu {
    let driver = Driver::new(battle, model, vehicle);
    if let Err(refusal) = driver.may_pivot() {
        return refusal.into();
    }
    let (start, open) = (driver.start, driver.pivots());
    Menu::facings(|facing| {
        if !open.contains(&facing) {
            return Refusal::CannotTurnSo.into();
        }
        let turned = Stop {
            base: Base {
                facing,
                ..start.base
            },
            cost: Length::inches(vehicle.turn_cost()),
        };
        drive(trip(battle, model, &[start, turned]), "turns")
    })
}

fn drive(trip: Trip, verb: &'static str) -> Menu {
    let (route, cost) = (trip.route(), trip.cost());
    let deed = Deed::action(&[trip.model], move |cx| {
        movement::journey(cx, std::slice::from_ref(&trip), Purpose::Move, verb)
    });
    Menu::answer(deed).preview(move |battle, _| {
        let owed = (cost - battle.model(route.model).slack)
            .inches_rounded_up()
            .max(0);
        Preview {
            routes: vec![route.clone()],
            ..Preview::saying(format!("costs {owed} MP"))
        }
    })
}

/// A vehicle passes through friends, but is interrupted only where it is clear of them.
pub(super) fn trip(battle: &Battle, model: ModelId, stops: &[Stop]) -> Trip {
    let paces = stops.iter().enumerate().map(|(index, stop)| Pace {
        base: stop.base,
        cost: stop.cost,
        may_stop: battle.is_vacant(model, stop.base),
        is_corner: stops
            .get(index + 1)
            .is_some_and(|next| next.base.at == stop.base.at),
    });
    Trip {
        model,
        paces: paces.collect(),
    }
}
