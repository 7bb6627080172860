//! Deployment: a roll-off, a choice of zones, and then one model each in turn.

use super::scenario::{DEFENDER, Victory};
use super::state::Phase;
use super::{Cx, Menu, Offer, World, victory};
use crate::dice::Die;
use crate::engine::{Deployment, Event, Fate, ModelId, Presence, Purpose, Route, Seat, Step};
use crate::rules::void_system::can_stand;
use crate::table::{Facing, Length, Zone};

const ZONE_DEPTH: i16 = 12;
const NO_MANS_LAND: i16 = 24;
/// The defenders of a position begin this near to it.
const GARRISON_RADIUS: i16 = 6;

const EDGES: [(&str, Facing); 2] = [("north", Facing::North), ("south", Facing::South)];
const CORNERS: [(&str, Facing); 4] = [
    ("north-west", Facing::NorthWest),
    ("south-east", Facing::SouthEast),
    ("north-east", Facing::NorthEast),
    ("south-west", Facing::SouthWest),
];

const ORDINALS: [&str; 4] = ["first", "second", "third", "fourth"];

type NamedZone = (&'static str, Zone);

pub fn share_out_zones(cx: &mut Cx) -> Step<Phase> {
    cx.limit_turns(cx.profiles.turns);
    let seats: Vec<_> = cx.board.seats().collect();
    let winner = if cx
        .board
        .seats()
        .any(|seat| waiting(cx, seat).next().is_some())
    {
        cx.even_roll_off("deployment", Die::D10, &seats)?
    } else {
        Seat::FIRST
    };
    let mut free = zones(cx);
    // Seats that are on the table already keep the ground that they stand on.
    let mut choosers: Vec<_> = cx.board.seats_from(winner).collect();
    choosers.sort_by_key(|&seat| cx.force_of(seat).next().is_none());
    for seat in choosers {
        let zone = if holds_the_position(cx, seat) {
            victory::centre(cx).bounds().grown(GARRISON_RADIUS)
        } else {
            choose_zone(cx, seat, &free)?
        };
        // A map may draw one zone twice, for two seats to share.
        if let Some(taken) = free.iter().position(|(_, other)| *other == zone) {
            free.remove(taken);
        }
        cx.emit(Event::Zoned(seat, vec![zone]));
    }
    victory::set_out_markers(cx);
    cx.state_mut().due = winner;
    Ok(Phase::Deployment)
}

pub fn place_a_model(cx: &mut Cx) -> Step<Phase> {
    let mut seats = cx.board.seats_from(cx.state.due);
    let Some(seat) = seats.find(|&seat| waiting(cx, seat).next().is_some()) else {
        victory::name_targets(cx)?;
        return Ok(Phase::Markers);
    };
    let routes = cx.ask(seat, |world| {
        let actor = |model| Offer::actor(model, move |world| vec![deploy(world, model)]);
        Menu::list("deploy a model", waiting(world, seat).map(actor))
    })?;
    routes.iter().for_each(|route| cx.follow(route));
    if routes.is_empty() {
        // The table is full, so whoever is still waiting stays out of the battle.
        for model in waiting(cx, seat).collect::<Vec<_>>() {
            cx.remove(model, Fate::Withdrew, None);
        }
    }
    cx.state_mut().due = cx.board.next_seat(seat);
    Ok(Phase::Deployment)
}

fn waiting(world: &World, seat: Seat) -> impl Iterator<Item = ModelId> {
    let own = world.board.models().filter(move |it| it.seat == Some(seat));
    own.filter(|it| it.presence == Presence::Reserve)
        .map(|it| it.id)
}

fn holds_the_position(world: &World, seat: Seat) -> bool {
    world.profiles.victory == Victory::TakeThePosition && seat == DEFENDER
}

/// The map's own, if it has any. On a small table the usual ones are shallower, to keep the sides apart.
fn zones(world: &World) -> Vec<NamedZone> {
    if let Some(drawn) = world.board.map().zones_for(world.board.seats().count()) {
        return ORDINALS.into_iter().zip(drawn.iter().copied()).collect();
    }
    let table = world.board.map().zone();
    let (sides, across) = match world.board.seats().count() {
        2 => (&EDGES[..], table.depth()),
        _ => (&CORNERS[..], table.depth().min(table.width())),
    };
    let depth = ((across - NO_MANS_LAND) / 2)
        .max(across / 6)
        .clamp(1, ZONE_DEPTH);
    let zone = |&(name, side): &(&'static str, Facing)| (name, table.edge(side, depth));
    sides.iter().map(zone).collect()
}

fn choose_zone(cx: &mut Cx, seat: Seat, free: &[NamedZone]) -> Step<Zone> {
    let placed = cx
        .force_of(seat)
        .next()
        .map(|model| cx.board[model].base.at);
    let zones = free.iter().map(|(_, zone)| *zone);
    let nearest = |at| zones.min_by_key(|zone| zone.nearest_to(at).distance_squared(at));
    if let Some(zone) = placed.and_then(nearest) {
        return Ok(zone);
    }
    cx.ask(seat, |_| {
        let offer = |&(name, zone): &NamedZone| {
            Offer::answer(name, format!("{name} zone, {zone}"), zone)
                .preferred_if(name == free[0].0)
        };
        let prompt = "choose a deployment zone";
        let zones = Menu::list(prompt, free.iter().map(offer));
        Menu::list(
            prompt,
            [Offer::to("zone", "Zone", zones).purpose(Purpose::Deploy)],
        )
    })
}

fn deploy(world: &World, model: ModelId) -> Offer<Vec<Route>> {
    let seat = world.seat_of(model);
    let zone = world.board[seat].zones.first().copied();
    let is_garrison = holds_the_position(world, seat);
    let deployment = Deployment::of([model], zone.unwrap_or(world.board.map().zone()));
    let deployment = deployment.only_where(move |world: &World, base| {
        let is_near = base.gap(victory::centre(world)) < Length::inches(GARRISON_RADIUS.into());
        (is_near || !is_garrison)
            && can_stand(world.board.map(), base)
            && world
                .enemies(model)
                .all(|it| !world.board[it].base.touches(base))
    });
    Offer::to("deploy", "Deploy", deployment.menu(|routes| routes)).purpose(Purpose::Deploy)
}
