//! Setting up: a platoon at a time in turn, and the other units last.

use std::sync::Arc;

use super::attack::FIREFIGHT_RANGE;
use super::characteristics::Level;
use super::distance::nearest;
use super::lists::Role;
use super::march::COHERENCY;
use super::scenario::{forward, zone};
use super::state::Stage;
use super::terrain::Going;
use super::{Cx, Menu, Offer, World};
use crate::engine::{Fate, ModelId, Presence, Preview, Purpose, Route, Seat, Spots, Step, UnitId};
use crate::table::{Base, Cell, Facing, Form, Length, Map, Occupancy, Zone, plan_layout};

/// The room left beside a squad, for the guns to fire through.
const LANE: i16 = 4;
/// How far each line stands behind the one before.
const LINE_DEPTH: i16 = 4;

#[derive(Clone)]
struct Placing {
    units: Vec<UnitId>,
    routes: Vec<Route>,
    cowering: bool,
}

pub fn step(cx: &mut Cx, seat: Seat) -> Step {
    let other = cx.board.next_seat(seat);
    let group = next_group(cx, seat);
    if group.is_empty() {
        let is_over = next_group(cx, other).is_empty();
        cx.state_mut().stage = if is_over {
            Stage::TurnStart
        } else {
            Stage::Deployment(other)
        };
        return Ok(());
    }
    let placing = cx.ask(seat, |world| menu(world, &group))?;
    placing.routes.iter().for_each(|route| cx.follow(route));
    for &unit in &placing.units {
        cx.state_mut()[unit].cowering = placing.cowering;
        // Only a table with no room left at all leaves anybody out.
        for model in waiting(cx, unit) {
            cx.remove(model, Fate::Withdrew, None);
        }
    }
    if placing.units.len() == group.len() && !cx.profiles.mission.has_defender() {
        cx.state_mut().stage = Stage::Deployment(other);
    }
    Ok(())
}

fn waiting(world: &World, unit: UnitId) -> Vec<ModelId> {
    let members = world.board.members(unit);
    members
        .filter(|it| it.presence == Presence::Reserve)
        .map(|it| it.id)
        .collect()
}

/// The unit's platoon, unless it serves directly under a higher command.
fn platoon_of(world: &World, unit: UnitId) -> Option<usize> {
    let posting = world.profiles.posting(unit);
    let level = world.profiles.commands(posting.seat)[posting.command].level;
    (level == Level::Platoon).then_some(posting.command)
}

/// What is left of the platoon that is being set up; after the platoons, everybody else.
fn next_group(world: &World, seat: Seat) -> Vec<UnitId> {
    let units = world.board.units_of(seat).map(|unit| unit.id);
    let units = units.filter(|&unit| !waiting(world, unit).is_empty());
    let platoon = units
        .clone()
        .filter_map(|unit| platoon_of(world, unit))
        .min();
    units
        .filter(|&unit| platoon_of(world, unit) == platoon)
        .collect()
}

fn menu(world: &World, group: &[UnitId]) -> Menu<Placing> {
    let commands = world.profiles.commands(world.seat_of(group[0]));
    let name = platoon_of(world, group[0]).map_or("the other units", |it| &commands[it].name);
    let units = group.to_vec();
    let whole = shown(Menu::planned(move |world| as_suggested(world, &units)));
    let accept = Offer::to("accept", "Set them all up as shown", whole).purpose(Purpose::Deploy);
    let singly = group.iter().map(|&unit| {
        Offer::actor(unit, move |_| {
            vec![Offer::to("deploy", "Deploy", places(unit)).purpose(Purpose::Deploy)]
        })
    });
    Menu::list(
        format!("set up {name}"),
        [accept.preferred()].into_iter().chain(singly),
    )
}

fn shown(menu: Menu<Placing>) -> Menu<Placing> {
    menu.preview(|_, placing| Preview {
        routes: placing.routes.clone(),
        ..Preview::default()
    })
}

fn places(unit: UnitId) -> Menu<Placing> {
    let survey = move |world: &World| {
        let site = Site::new(world, world.seat_of(unit));
        let leader = Base {
            facing: site.facing,
            ..world.board[waiting(world, unit)[0]].base
        };
        let fits = |&cell: &Cell| site.allows(world, leader.moved_to(cell));
        (
            Spots::new(site.zone.cells().filter(fits)).suggesting(suggestion(world, unit)),
            site,
        )
    };
    let menu = Menu::cells(
        "choose where its leader stands",
        survey,
        move |world, site, cell| {
            let placed = move |site: Arc<Site>, cowering| {
                shown(Menu::planned(move |world| Placing {
                    units: vec![unit],
                    routes: site.line_up(world, unit, cell, &[]),
                    cowering,
                }))
            };
            let (standing, site) = (placed(Arc::clone(site), false), Arc::clone(site));
            if world.is_vehicle(unit) {
                return standing;
            }
            standing.or_more(move |_| {
                let cowering = Offer::to("cowering", "Cowering", placed(Arc::clone(&site), true));
                Menu::list("confirm, or begin Cowering", [cowering.minor()])
            })
        },
    );
    menu.explaining(|_, cell| {
        format!("{cell} is outside the zone, not free, or too near the enemy")
    })
}

fn as_suggested(world: &World, units: &[UnitId]) -> Placing {
    let site = Site::new(world, world.seat_of(units[0]));
    let mut routes = Vec::new();
    for &unit in units {
        routes.extend(site.line_up(world, unit, suggestion(world, unit), &routes));
    }
    Placing {
        units: units.to_vec(),
        routes,
        cowering: false,
    }
}

/// Where one seat may set up.
struct Site {
    facing: Facing,
    zone: Zone,
    occupancy: Occupancy<ModelId>,
    /// Those that it must stay out of Firefight distance of.
    defenders: Vec<Base>,
}

impl Site {
    fn new(world: &World, seat: Seat) -> Self {
        let enemies = world.board.enemies_of(Some(seat)).map(|enemy| enemy.base);
        Self {
            facing: forward(world, seat),
            zone: zone(world, seat),
            occupancy: world.board.occupancy(),
            defenders: enemies
                .filter(|_| world.profiles.mission.has_defender())
                .collect(),
        }
    }

    fn is_free(&self, map: &Map, base: Base) -> bool {
        let bears = |cell| {
            map.terrain(cell)
                .is_some_and(|it| it.form() != Form::Impassable)
        };
        base.cells().all(bears) && self.occupancy.under(base).next().is_none()
    }

    fn allows(&self, world: &World, base: Base) -> bool {
        self.zone.holds(base)
            && self.is_free(world.board.map(), base)
            && nearest(base, self.defenders.iter().copied()) > FIREFIGHT_RANGE
    }

    fn front(&self) -> Zone {
        self.zone.edge(self.facing, 1)
    }

    /// So far along the front, and so far behind the foremost place there that is allowed.
    fn behind_the_front(&self, along: i16, rows: i16) -> Cell {
        let start = self
            .front()
            .cells()
            .nth(along as usize)
            .unwrap_or(self.zone.centre());
        let rearward =
            std::iter::successors(Some(start), |cell| Some(cell.step(self.facing.opposite())));
        let file = rearward.take_while(|&cell| self.zone.contains(cell));
        let is_too_near = |&cell: &Cell| {
            nearest(Base::point(cell), self.defenders.iter().copied()) <= FIREFIGHT_RANGE
        };
        file.clone()
            .skip_while(is_too_near)
            .nth(rows as usize)
            .or(file.last())
            .unwrap_or(start)
    }

    /// In one rank if there is room, since a model cannot fire through its mates.
    fn line_up(&self, world: &World, unit: UnitId, cell: Cell, taken: &[Route]) -> Vec<Route> {
        let (map, models) = (world.board.map(), waiting(world, unit));
        let footprints: Vec<_> = models
            .iter()
            .map(|&it| world.profile(it).footprint())
            .collect();
        let facing = self.facing;
        let is_untaken = |base: Base| taken.iter().all(|route| !route.end.overlaps(base));
        let within = |rows: i16| {
            let fits = |base: Base| {
                facing.resolve(cell.vector_to(base.at)).0.abs() <= i32::from(rows)
                    && self.allows(world, base)
                    && is_untaken(base)
            };
            let nearby = Zone::spanning(cell, cell).grown(rows.max(2 * models.len() as i16 + LANE));
            plan_layout(
                &footprints,
                cell,
                facing,
                nearby.intersection(self.zone),
                COHERENCY,
                fits,
            )
        };
        let anywhere = || {
            let fits = |base| self.is_free(map, base) && is_untaken(base);
            let unlinked = Length::inches(Map::LONGEST_SIDE.into());
            plan_layout(&footprints, cell, facing, map.zone(), unlinked, fits)
        };
        let bases = [0, 1, Map::LONGEST_SIDE]
            .into_iter()
            .find_map(within)
            .or_else(anywhere);
        let placed = models.iter().zip(bases.unwrap_or_default());
        placed
            .map(|(&model, end)| Route {
                model,
                path: Vec::new(),
                end,
            })
            .collect()
    }
}

/// Platoons share out the front. Within its share each has as many squads abreast as fit, and the
/// rest behind. Other units spread along the whole front, with officers and artillery in the rear.
/// A unit that has a model on the table already gathers round it.
fn suggestion(world: &World, unit: UnitId) -> Cell {
    if let Some(placed) = world.bases(unit).next() {
        return placed.at;
    }
    let seat = world.seat_of(unit);
    let role = |unit| world.profiles.posting(unit).role;
    let is_squad = |unit| role(unit) == Role::Squad;
    let units = world.board.units_of(seat).map(|it| it.id);
    let mut platoons: Vec<_> = units
        .clone()
        .filter_map(|it| platoon_of(world, it))
        .collect();
    platoons.sort_unstable();
    platoons.dedup();
    let platoon = platoon_of(world, unit);
    let share = platoons.iter().position(|&it| Some(it) == platoon);
    let (share, shares) = share.map_or((0, 1), |share| (share as i16, platoons.len() as i16));
    let site = Site::new(world, seat);
    let width = site.front().area() as i16 / shares;

    let is_like = |&other: &UnitId| {
        platoon_of(world, other) == platoon
            && is_squad(other) == is_squad(unit)
            && role(other).is_independent() == role(unit).is_independent()
    };
    let like: Vec<_> = units.filter(is_like).collect();
    let place = like.iter().take_while(|&&other| other != unit).count() as i16;
    let frontage = if is_squad(unit) {
        world.board[unit].members.len() as i16 + LANE
    } else {
        1
    };
    let abreast = (width / frontage).max(1);
    let (line, place) = (place / abreast, place % abreast);
    let in_line = (like.len() as i16 - line * abreast).min(abreast);
    let across = i32::from(width) * i32::from(2 * place + 1) / i32::from(2 * in_line);
    let behind = match role(unit) {
        Role::Officer | Role::Seer | Role::Tank | Role::Car => 2,
        Role::Battery => 3 * LINE_DEPTH,
        _ => line * LINE_DEPTH,
    };
    let cell = site.behind_the_front(share * width + across as i16, behind);
    firm_ground(world, unit, cell)
}

/// For a vehicle, the nearest place that it can drive out of without a test.
fn firm_ground(world: &World, unit: UnitId, ideal: Cell) -> Cell {
    if !world.is_vehicle(unit) {
        return ideal;
    }
    let (zone, hull) = (
        zone(world, world.seat_of(unit)),
        world.board[unit.model(0)].base,
    );
    let is_firm = |&cell: &Cell| {
        let base = hull.moved_to(cell);
        zone.holds(base) && Going::under(world.board.map(), base) == Going::Clear
    };
    zone.cells()
        .filter(is_firm)
        .min_by_key(|cell| cell.distance_squared(ideal))
        .unwrap_or(ideal)
}
