//! Deployment zones, and who gets which.

use std::cmp::Reverse;

use crate::engine::{Event, Preview, Purpose, Seat, Step};
use crate::rules::vor::battle::Battle;
use crate::rules::vor::deed::{Menu, Offer};
use crate::rules::vor::game::Game;
use crate::rules::vor::scenario::Mission;
use crate::rules::vor::turn::Stage;
use crate::table::{Facing, Map, Zone};

const DEPTH: i16 = 12;
/// What lies between two zones, on a table that has the room.
const NO_MANS_LAND: i16 = 24;

pub fn choose_zones(cx: &mut Game) -> Step<Stage> {
    if cx.profiles.scenario.mission == Mission::Ambush {
        let [west, middle, east] = cx.board.map().zone().thirds();
        cx.emit(Event::Zoned(Seat::FIRST, vec![west, east]));
        cx.emit(Event::Zoned(Seat::SECOND, vec![middle]));
        return Ok(Stage::Deploying(Seat::SECOND));
    }
    let zones = sites(cx.board.map(), cx.board.seats().count());
    let is_set_up = cx
        .board
        .models()
        .all(|model| model.is_on_table() || !model.is_alive());
    let seats: Vec<_> = cx.board.seats().collect();
    let mut order = if is_set_up {
        seats
    } else {
        ranking(cx, &seats)?
    };
    // Seats that are on the table already keep the ground that they stand on.
    order.sort_by_key(|&seat| !cx.force_of(seat).any(|it| it.is_on_table()));

    let mut free: Vec<_> = zones.into_iter().enumerate().collect();
    let mut places = Vec::new();
    for seat in order {
        let chosen = match nearest_to_its_models(cx, seat, &free) {
            Some(nearest) => nearest,
            None => cx.ask(seat, |_| zone_menu(&free))?,
        };
        let (place, (_, zone)) = free.remove(chosen);
        cx.emit(Event::Zoned(seat, vec![zone]));
        places.push((place, seat));
    }
    places.sort();
    cx.state_mut().clockwise = places.into_iter().map(|(_, seat)| seat).collect();
    if is_set_up {
        return Ok(Stage::StartOfTurn);
    }
    let winner = super::roll_off(cx, "first to deploy")?;
    cx.ask(winner, |battle| first_menu(battle, winner))
        .map(Stage::Deploying)
}

/// A zone, and the side of the table that it is on.
type Site = (Facing, Zone);

/// The map's own, if it has them and they can be told apart by their sides.
fn sites(map: &Map, seats: usize) -> Vec<Site> {
    let middle = map.zone().centre();
    let side_of =
        |zone: Zone| Facing::nearest_to(middle.vector_to(zone.centre())).unwrap_or_default();
    let drawn = map.zones_for(seats).unwrap_or_default().iter();
    let mut drawn: Vec<_> = drawn.map(|&zone| (side_of(zone), zone)).collect();
    drawn.sort_by_key(|&(side, _)| side);
    drawn.dedup_by_key(|&mut (side, _)| side);
    if drawn.len() == seats {
        drawn
    } else {
        layout(map.zone(), seats)
    }
}

/// Clockwise.
fn layout(table: Zone, seats: usize) -> Vec<Site> {
    let beside_no_mans_land = |extent: i16| ((extent - NO_MANS_LAND) / 2).max(extent / 6).max(1);
    let (width, depth) = (
        beside_no_mans_land(table.width()),
        beside_no_mans_land(table.depth()).min(DEPTH),
    );
    let corner = |side| (side, table.against(side, width, depth));
    match seats {
        ..=2 => [Facing::North, Facing::South]
            .map(|side| (side, table.edge(side, depth)))
            .into(),
        3 => {
            let far = table.against(Facing::South, NO_MANS_LAND.min(table.width()), depth);
            vec![
                corner(Facing::NorthWest),
                corner(Facing::NorthEast),
                (Facing::South, far),
            ]
        }
        _ => [
            Facing::NorthWest,
            Facing::NorthEast,
            Facing::SouthEast,
            Facing::SouthWest,
        ]
        .map(corner)
        .into(),
    }
}

/// From the highest roll down. Those who tie roll again among themselves.
fn ranking(cx: &mut Game, seats: &[Seat]) -> Step<Vec<Seat>> {
    if seats.len() < 2 {
        return Ok(seats.to_vec());
    }
    let mut totals = Vec::new();
    for &seat in seats {
        totals.push((
            cx.d10(seat, "choice of zone")? + cx.profiles.traits[seat.index()].strategy,
            seat,
        ));
    }
    totals.sort_by_key(|&(total, _)| Reverse(total));
    let mut order = Vec::new();
    for tied in totals.chunk_by(|one, next| one.0 == next.0) {
        let tied: Vec<_> = tied.iter().map(|&(_, seat)| seat).collect();
        order.extend(ranking(cx, &tied)?);
    }
    Ok(order)
}

/// A seat whose models the set-up has placed is not asked.
fn nearest_to_its_models(battle: &Battle, seat: Seat, free: &[(usize, Site)]) -> Option<usize> {
    let at = battle.force_of(seat).find_map(|model| model.at())?;
    (0..free.len()).min_by_key(|&index| free[index].1.1.nearest_to(at).distance_squared(at))
}

/// `zone SIDE`
fn zone_menu(free: &[(usize, Site)]) -> Menu<usize> {
    let offers = free.iter().enumerate().map(|(index, &(_, (side, zone)))| {
        let shown = move |_: &Battle, _: &usize| Preview {
            area: zone.cells().collect(),
            ..Preview::saying(zone.to_string())
        };
        Offer::to(
            side,
            format!("The {side} zone"),
            Menu::answer(index).preview(shown),
        )
        .preferred_if(index == 0)
    });
    let zones = Offer::to(
        "zone",
        "Take a zone",
        Menu::list("choose a deployment zone", offers),
    );
    Menu::list("choose a deployment zone", [zones.purpose(Purpose::Decide)])
}

/// `first SEAT`
fn first_menu(battle: &Battle, winner: Seat) -> Menu<Seat> {
    let offers = battle.board.seats().map(|seat| {
        Offer::answer(seat, battle.board[seat].name.to_string(), seat)
            .preferred_if(seat == battle.seat_after(winner))
    });
    let seats = Offer::to(
        "first",
        "Name a player",
        Menu::list("choose who deploys first", offers),
    );
    Menu::list("choose who deploys first", [seats.purpose(Purpose::Decide)])
}
