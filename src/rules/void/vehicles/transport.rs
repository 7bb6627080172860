//! Passengers: getting in, and getting out.

use crate::engine::{Ask, Event, Fate, Keep, Model, ModelId, Purpose, Route, Step, UnitId};
use crate::rules::void::movement::{self, Landing};
use crate::rules::void::orders::Deed;
use crate::rules::void::state::Readiness;
use crate::rules::void::{Battle, Cx, Menu, Offer, casualties};
use crate::table::{Base, Length, Quarter};

const LARGEST_PASSENGER: u8 = 2;
const UNLOADS_WITHIN: i16 = 4;
/// Computer players unload this near to the enemy, or from this turn on.
const TIME_TO_UNLOAD: (Length, u16) = (Length::inches(12), 3);
const WORTH_OF_UNLOADING: f64 = 40.0;

impl Battle {
    pub(in crate::rules::void) fn passenger_units(
        &self,
        transport: UnitId,
    ) -> impl Iterator<Item = UnitId> {
        let carried = self
            .unit_ids()
            .filter(move |&it| self.state[it].aboard == Some(transport));
        carried.filter(|&unit| self.survivors(unit).next().is_some())
    }

    pub(in crate::rules::void) fn passengers(
        &self,
        transport: UnitId,
    ) -> impl Iterator<Item = &Model> {
        self.passenger_units(transport)
            .flat_map(|unit| self.survivors(unit))
    }

    fn free_seats(&self, transport: UnitId) -> usize {
        let seats = self.profile(transport.model(0)).seats();
        seats.saturating_sub(self.passengers(transport).count())
    }
}

/// None unless the unit's side has a transport on the table with room for it.
pub fn transports<T: Keep>(
    battle: &Battle,
    unit: UnitId,
    aboard: impl Fn(UnitId) -> Menu<T>,
) -> Option<Menu<T>> {
    let is_small = |model: &Model| battle.profile(model.id).stats.size <= LARGEST_PASSENGER;
    let has_room = |&transport: &UnitId| {
        battle.free_seats(transport) >= battle.survivors(unit).count()
            && battle.survivors(unit).all(is_small)
    };
    let offer = |transport: UnitId| {
        let offer = Offer::to(
            transport,
            battle.board[transport].name.to_string(),
            aboard(transport),
        );
        offer.cost(format!("{} seats free", battle.free_seats(transport)))
    };
    let offers: Vec<_> = battle
        .friendly_units(unit)
        .filter(has_room)
        .map(offer)
        .collect();
    (!offers.is_empty()).then(|| Menu::list("choose a transport", offers))
}

pub fn boarding(battle: &Battle, unit: UnitId) -> Option<Offer> {
    transports(battle, unit, |_| Menu::answer(()))?;
    let menu = move |battle: &Battle| {
        let aboard = |transport: UnitId| match movement::can_all_touch(
            battle,
            unit,
            battle.board[transport.model(0)].base,
        ) {
            true => Menu::answer(Deed::Board(transport).by(unit)),
            false => Menu::closed(format!("not every model can reach {transport}")),
        };
        transports(battle, unit, aboard).unwrap_or_else(|| Menu::closed("no transport has room"))
    };
    Some(Offer::then("board", "Board", menu).purpose(Purpose::Ability))
}

pub fn embark(cx: &mut Cx, unit: UnitId, transport: UnitId) {
    for model in cx.models(unit).collect::<Vec<_>>() {
        cx.emit(Event::Lifted(model));
    }
    cx.state_mut()[unit].aboard = Some(transport);
    cx.note(unit, format!("boards {transport}"));
}

/// Beside or behind the transport, and near it.
fn doors(
    battle: &Battle,
    passengers: UnitId,
    transport: UnitId,
) -> Landing<impl Fn(&Battle, Base) -> bool + Keep + use<>> {
    let hull = battle.board[transport.model(0)].base;
    let zone = hull.bounds().grown(UNLOADS_WITHIN + 1);
    Landing::new(passengers, zone, move |_: &Battle, base: Base| {
        hull.gap(base) <= Length::inches(UNLOADS_WITHIN.into())
            && Quarter::of(hull, base) != Quarter::Front
    })
}

fn exits(battle: &Battle, passengers: UnitId, transport: UnitId) -> Menu {
    let order = move |routes| Deed::Unload(passengers, routes).by(transport);
    let why_not = |_: &Battle, cell| format!("{cell} is not free, within 4\" and beside or behind");
    doors(battle, passengers, transport)
        .menu(order)
        .explaining(why_not)
}

pub fn unloading(battle: &Battle, transport: UnitId) -> Option<Offer> {
    let offer = |unit: UnitId| {
        Offer::to(
            unit,
            battle.board[unit].name.to_string(),
            exits(battle, unit, transport),
        )
    };
    let offers: Vec<_> = battle.passenger_units(transport).map(offer).collect();
    if offers.is_empty() {
        return None;
    }
    let hull = battle.board[transport.model(0)].base;
    let (near, late) = TIME_TO_UNLOAD;
    let is_near = battle
        .enemy_troops(transport)
        .any(|enemy| enemy.base.gap(hull) <= near);
    let is_time = battle.state[transport].turn.moved && is_near || battle.board.turn() >= late;
    let unload = Offer::to(
        "unload",
        "Unload",
        Menu::list("choose who gets out", offers),
    );
    Some(
        unload
            .purpose(Purpose::Ability)
            .merit(if is_time { WORTH_OF_UNLOADING } else { 0.0 }),
    )
}

pub fn disembark(cx: &mut Cx, unit: UnitId, routes: &[Route]) {
    routes.iter().for_each(|route| cx.follow(route));
    let status = &mut cx.state_mut()[unit];
    (status.aboard, status.turn.readiness) = (None, Readiness::Holding);
    cx.note(unit, "gets out, and holds");
}

/// The passengers of a doomed transport get out; those for whom there is no room die.
pub fn abandon(cx: &mut Cx, transport: UnitId, by: Option<ModelId>) -> Step {
    while let Some(unit) = { cx.passenger_units(transport).next() } {
        if !doors(cx, unit, transport).has_room(cx) {
            let last = cx.survivors(unit).last().expect("passengers are alive").id;
            casualties::remove(cx, last, Fate::Killed, by)?;
            continue;
        }
        let order = cx.ask(Ask::new(cx.seat_of(unit)).about(transport), |battle| {
            let bail = Offer::to("bail-out", "Bail out", exits(battle, unit, transport));
            let prompt = format!("{transport} is lost: where does {unit} get out?");
            Menu::list(prompt, [bail.purpose(Purpose::Deploy).preferred()])
        })?;
        if let Deed::Unload(_, routes) = order.deed {
            disembark(cx, unit, &routes);
        }
    }
    Ok(())
}
