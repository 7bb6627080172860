//! Deployment: zones, setting down the units, and drop troops.

use super::dice::roll_off;
use super::movement::Landing;
use super::orders::Deed;
use super::profile::Special;
use super::state::Stage;
use super::victory::{self, DEFENDER, Victory};
use super::{Battle, Cx, Menu, Offer, vehicles};
use crate::engine::{
    Deployment, Event, Fate, Model, Presence, Preview, Purpose, Route, Seat, Step, UnitId,
};
use crate::rules::void_system::can_stand;
use crate::table::{Base, Cell, Length, Zone};

const BETWEEN_ARMIES: i16 = 24;
const DEEPEST_ZONE: i16 = 12;
/// Enough for the largest vehicle, on a table too small to keep the armies apart.
const SHALLOWEST_ZONE: i16 = 4;
const POSITION_RADIUS: i16 = 6;
const DROP_MARGIN: i16 = 6;
const DROP_CLEARANCE: Length = Length::inches(12);

#[derive(Clone)]
enum Placing {
    OnTable(Vec<Route>),
    Aboard(UnitId, UnitId),
}

impl Battle {
    pub(super) fn is_in_reserve(&self, unit: UnitId) -> bool {
        let is_waiting = self
            .board
            .members(unit)
            .any(|it| it.presence == Presence::Reserve);
        is_waiting && self.state[unit].aboard.is_none()
    }

    fn undeployed(&self, seat: Seat) -> impl Iterator<Item = UnitId> {
        let drops = |unit: UnitId| {
            self.profile(unit.model(0)).has(Special::DropTrooper) && !self.is_fielded(unit)
        };
        let units = self.board.units_of(seat).map(|unit| unit.id);
        units.filter(move |&unit| self.is_in_reserve(unit) && !drops(unit))
    }

    fn defends_position(&self, seat: Seat) -> bool {
        self.profiles.victory == Victory::TakeThePosition && seat == DEFENDER
    }

    /// The zones to choose from, clockwise.
    fn zones(&self) -> Vec<(&'static str, Zone)> {
        let table = self.board.map().zone();
        if let Some(zones) = self.board.map().zones_for(self.board.seats().count()) {
            return ["first", "second", "third", "fourth"]
                .into_iter()
                .zip(zones.iter().copied())
                .collect();
        }
        let deepest = match self.profiles.victory {
            Victory::TakeThePosition => DEEPEST_ZONE / 2,
            _ => DEEPEST_ZONE,
        };
        let depth = |side: i16| ((side - BETWEEN_ARMIES) / 2).clamp(SHALLOWEST_ZONE, deepest);
        if self.board.seats().count() == 2 {
            let edges = table.opposite_edges(depth(table.depth()));
            return ["north", "south"].into_iter().zip(edges).collect();
        }
        let corners = table.corners(depth(table.width()), depth(table.depth()));
        ["north-west", "north-east", "south-east", "south-west"]
            .into_iter()
            .zip(corners)
            .collect()
    }
}

/// The winner of the roll picks a zone, and the other seats take theirs clockwise from it.
pub fn open(cx: &mut Cx) -> Step {
    cx.limit_turns(Some(cx.profiles.turns));
    cx.begin_phase("Deployment");
    let (seats, zones): (Vec<_>, _) = (cx.board.playing_seats().collect(), cx.zones());
    let is_waiting = |&seat: &Seat| cx.undeployed(seat).next().is_some();
    let has_roll = seats.iter().any(is_waiting);
    let first = if has_roll {
        roll_off(cx, "deployment", &seats)?
    } else {
        Seat::FIRST
    };
    let choice = match settled_zone(cx, first, &zones) {
        Some(settled) => settled,
        None if has_roll => choose_zone(cx, first, &zones)?,
        None => 0,
    };
    for (offset, seat) in cx.board.seats_from(first).enumerate() {
        let centre = cx.position();
        let zone = match cx.defends_position(seat) {
            true => Zone::spanning(centre, centre).grown(POSITION_RADIUS),
            false => zones[(choice + offset) % zones.len()].1,
        };
        cx.emit(Event::Zoned(seat, vec![zone]));
    }
    victory::mark_objectives(cx);
    cx.state_mut().stage = Stage::Deploying(first);
    Ok(())
}

/// The zone that `first` must take for a seat that is on the table already to keep its ground.
fn settled_zone(battle: &Battle, first: Seat, zones: &[(&'static str, Zone)]) -> Option<usize> {
    let seats = battle.board.seats_from(first).enumerate();
    let mut free = seats.filter(|&(_, seat)| !battle.defends_position(seat));
    let (offset, at) = free.find_map(|(offset, seat)| {
        let model = battle.board.on_table().find(|it| it.seat == Some(seat))?;
        Some((offset, model.base.at))
    })?;
    (0..zones.len()).min_by_key(|choice| {
        let (_, zone) = zones[(choice + offset) % zones.len()];
        zone.nearest_to(at).distance_squared(at)
    })
}

fn choose_zone(cx: &mut Cx, seat: Seat, zones: &[(&'static str, Zone)]) -> Step<usize> {
    cx.ask(seat, |_| {
        let offers = zones.iter().enumerate().map(|(index, &(name, zone))| {
            let shown = Menu::answer(index).preview(move |_, _| Preview {
                area: zone.cells().collect(),
                ..Preview::saying(zone.to_string())
            });
            Offer::to(name, name, shown).preferred_if(index == seat.index())
        });
        let choice = Offer::to("zone", "Choose a zone", Menu::list("choose a zone", offers));
        Menu::list(
            "choose your deployment zone",
            [choice.purpose(Purpose::Deploy)],
        )
    })
}

/// One unit of this seat's, or of the next seat that has one left.
pub fn deploy_next(cx: &mut Cx, from: Seat) -> Step {
    let mut seats = cx.board.seats_from(from);
    let Some(seat) = seats.find(|&seat| cx.undeployed(seat).next().is_some()) else {
        name_hunted_units(cx)?;
        cx.state_mut().stage = Stage::NewTurn;
        return Ok(());
    };
    let placing = cx.ask(seat, |battle| {
        let mut units: Vec<_> = battle.undeployed(seat).collect();
        // Vehicles need the most room, and their passengers need them first.
        units.sort_by_key(|&unit| !battle.is_vehicle(unit));
        let actor = |(index, unit)| {
            Offer::actor(unit, move |battle| placings(battle, unit)).preferred_if(index == 0)
        };
        Menu::list("deploy a unit", units.into_iter().enumerate().map(actor))
    })?;
    match placing {
        Placing::OnTable(routes) if routes.is_empty() => withdraw_for_want_of_room(cx, seat),
        Placing::OnTable(routes) => routes.iter().for_each(|route| cx.follow(route)),
        Placing::Aboard(unit, transport) => vehicles::embark(cx, unit, transport),
    }
    cx.state_mut().stage = Stage::Deploying(cx.board.next_seat(seat));
    Ok(())
}

/// When the table is full, whoever is still waiting stays out of the battle.
fn withdraw_for_want_of_room(cx: &mut Cx, seat: Seat) {
    let waiting = cx.undeployed(seat).flat_map(|unit| cx.survivors(unit));
    for model in waiting
        .filter(|it| !it.is_on_table())
        .map(|it| it.id)
        .collect::<Vec<_>>()
    {
        cx.remove(model, Fate::Withdrew, None);
    }
}

fn placings(battle: &Battle, unit: UnitId) -> Vec<Offer<Placing>> {
    let seat = battle.seat_of(unit);
    let waiting = battle
        .survivors(unit)
        .filter(|it| !it.is_on_table())
        .map(|it| it.id);
    let centre = battle.defends_position(seat).then(|| battle.position());
    let radius = Length::inches(POSITION_RADIUS.into());
    let zone = battle.board[seat].zones.first().copied();
    let mut deployment = Deployment::of(waiting, zone.unwrap_or(battle.board.map().zone()))
        .linked_by(battle.marching_link(unit))
        .only_where(move |battle: &Battle, base| {
            can_stand(battle.board.map(), base)
                && centre.is_none_or(|centre| base.gap(Base::point(centre)) <= radius)
        });
    if let Some(centre) = centre {
        deployment = deployment.suggesting(centre);
    }
    let deploy = Offer::to("deploy", "Deploy", deployment.menu(Placing::OnTable));
    let aboard = move |transport| Menu::answer(Placing::Aboard(unit, transport));
    let board = vehicles::transports(battle, unit, aboard).filter(|_| !battle.is_fielded(unit));
    let board = board.map(|menu| Offer::to("board", "Start aboard", menu).purpose(Purpose::Deploy));
    // Troops who fight hand to hand have the most to gain from a ride.
    let rides = board.is_some() && battle.board[unit.model(0)].card.tactics.melee;
    let deploy = deploy.purpose(Purpose::Deploy).preferred_if(!rides);
    [deploy]
        .into_iter()
        .chain(board.map(|it| it.preferred_if(rides)))
        .collect()
}

fn name_hunted_units(cx: &mut Cx) -> Step {
    if cx.profiles.victory != Victory::SeekAndDestroy {
        return Ok(());
    }
    for seat in cx.board.playing_seats().collect::<Vec<_>>() {
        let hunted = cx.ask(seat, |battle| {
            let offers = battle.board.units_of(seat).map(|unit| {
                let staying_power = |it: &Model| {
                    f64::from(it.wounds) * f64::from(battle.profile(it.id).stats.toughness)
                };
                let offer = Offer::answer(unit.id, unit.name.to_string(), unit.id);
                offer.merit(battle.survivors(unit.id).map(staying_power).sum())
            });
            let name = Offer::to("name", "Name a unit", Menu::list("choose a unit", offers));
            Menu::list(
                "name the unit that your enemies must destroy",
                [name.purpose(Purpose::Deploy)],
            )
        })?;
        cx.state_mut()[hunted].hunted = true;
        cx.note(hunted, "is the unit to destroy");
    }
    Ok(())
}

/// Where drop troopers can come down: near an edge, and far from every enemy.
pub fn drop_sites(battle: &Battle, unit: UnitId) -> Menu {
    let inland = battle.board.map().zone().grown(-DROP_MARGIN);
    let allows = move |battle: &Battle, base: Base| {
        let mut enemies = battle.enemy_troops(unit);
        !base.cells().any(|cell| inland.contains(cell))
            && enemies.all(|enemy| enemy.base.gap(base) > DROP_CLEARANCE)
    };
    let why_not = |_: &Battle, cell: Cell| {
        format!("{cell} is not within 6\" of an edge and over 12\" from every enemy, with room")
    };
    let landing = Landing::new(unit, battle.board.map().zone(), allows);
    landing
        .menu(move |routes| Deed::Arrive(routes).by(unit))
        .explaining(why_not)
}
