//! Setting the Groups down, one side and then the other.

use crate::engine::{Ask, Deployment, Presence, Route};
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::fighter::Entrance;
use crate::rules::sarcophagus::scenario::{Role, Twist};
use crate::rules::sarcophagus::turn::{self, Beat};
use crate::rules::sarcophagus::{injury, secrets, traits};

/// How deep the strip is in which models come on from an edge.
pub(super) const EDGE_DEPTH: i32 = 4;
const HOUNDS_WITH_AN_ABDUCTOR: usize = 2;

#[derive(Clone)]
enum Order {
    Place(Vec<Route>),
    /// Like a Fox.
    Infiltrate(ModelId),
    Hold(UnitId),
}

/// Those of a Group that have yet to be set down.
pub fn waiting_in(world: &World, group: UnitId) -> Vec<ModelId> {
    let members = world
        .board
        .members(group)
        .filter(|model| model.presence == Presence::Reserve);
    members
        .map(|model| model.id)
        .filter(|&model| world[model].duty.entrance.is_none())
        .collect()
}

fn has_a_leader(world: &World, group: UnitId) -> bool {
    world.board[group]
        .members
        .iter()
        .any(|&model| world[model].is_leader())
}

/// Sends home the Groups that an allied scenario has no place for: a Leader's is kept first.
pub(super) fn thin_out(cx: &mut Cx, seat: Seat) -> Step {
    let is_mixed = cx.profiles.scenario.has(Twist::MixedGroup);
    if !is_mixed && !cx.profiles.scenario.has(Twist::TwoGroups) {
        return Ok(());
    }
    let mut groups: Vec<_> = cx.board.units_of(seat).map(|unit| unit.id).collect();
    groups.sort_by_key(|&group| !has_a_leader(cx, group));
    let mut spare: Vec<_> = groups
        .iter()
        .skip(2)
        .flat_map(|&group| waiting_in(cx, group))
        .collect();
    if let Some(&half) = groups.get(1).filter(|_| is_mixed) {
        let members: Vec<_> = waiting_in(cx, half)
            .into_iter()
            .filter(|&it| cx.is_counted(it))
            .collect();
        spare.extend(&members[members.len().div_ceil(2)..]);
        cx.state_mut().progress.late_groups.push(half);
    }
    spare
        .into_iter()
        .try_for_each(|model| injury::remove(cx, model, Exit::Dismissed))
}

/// The Groups among which a seat may go on deploying.
fn deployable(world: &World, seat: Seat) -> Vec<UnitId> {
    let own = world
        .board
        .units_of(seat)
        .map(|unit| unit.id)
        .filter(|group| !world.state.progress.held.contains(group));
    let (begun, mut fresh): (Vec<_>, Vec<_>) =
        own.partition(|&group| !world.present_in(group).is_empty());
    let is_unfinished = |&group: &UnitId| !waiting_in(world, group).is_empty();
    if let Some(group) = begun.iter().copied().find(is_unfinished) {
        return vec![group];
    }
    fresh.retain(is_unfinished);
    match world.profiles.scenario.reserves() {
        Some(_) if !begun.is_empty() => fresh.clear(),
        Some(reserves)
            if reserves.leader_starts && fresh.iter().any(|&it| has_a_leader(world, it)) =>
        {
            fresh.retain(|&it| has_a_leader(world, it))
        }
        _ => {}
    }
    fresh
}

pub(super) fn is_deployed(world: &World, seat: Seat) -> bool {
    deployable(world, seat).is_empty()
}

pub fn deploy_next(cx: &mut Cx, seat: Seat) -> Step {
    let groups = deployable(cx, seat);
    let mut is_midway = false;
    if !groups.is_empty() {
        let ask = secrets::discreetly(cx, Ask::new(seat), seat);
        match cx.ask(ask, |world| orders(world, seat, &groups))? {
            Order::Place(routes) => {
                routes.iter().for_each(|route| cx.follow(route));
                is_midway = routes
                    .first()
                    .is_some_and(|route| !waiting_in(cx, cx.board[route.model].unit).is_empty());
                if routes.is_empty() {
                    cx.state_mut().progress.held.push(groups[0]);
                }
            }
            Order::Infiltrate(model) => {
                cx[model].duty.entrance = Some(Entrance::Infiltrating { is_sure: false });
                let group = cx.board[model].unit;
                is_midway = cx.present_in(group).is_empty() || !waiting_in(cx, group).is_empty();
            }
            Order::Hold(group) => cx.state_mut().progress.held.push(group),
        }
    }
    let other = cx.board.next_seat(seat);
    let goes_on = is_midway
        || (cx.profiles.scenario.has(Twist::Ambush) && seat == cx.seat_of(Role::Defender));
    let order = if goes_on {
        [seat, other]
    } else {
        [other, seat]
    };
    if let Some(next) = order.into_iter().find(|&it| !is_deployed(cx, it)) {
        turn::next(cx, Beat::Deploy(next));
    }
    Ok(())
}

fn orders(world: &World, seat: Seat, groups: &[UnitId]) -> Menu<Order> {
    let (mut places, mut holds) = (Vec::new(), Vec::new());
    let may_ambush = world.profiles.scenario.has(Twist::Ambush)
        && seat == world.state.attacker
        && world.state.progress.held.is_empty();
    for &group in groups {
        let (name, waiting) = (
            world.board[group].name.to_string(),
            waiting_in(world, group),
        );
        let together = waiting.clone();
        places.push(
            Offer::then(group, name.clone(), move |world| {
                places_for(world, together.clone()).menu(Order::Place)
            })
            .preferred_if(places.is_empty()),
        );
        if may_ambush && groups.len() > 1 {
            holds.push(Offer::answer(group, name, Order::Hold(group)));
        }
        for model in waiting {
            let name = world.board[model].card.name.clone();
            places.push(
                Offer::then(model, name.clone(), move |world| {
                    places_for(world, vec![model]).menu(Order::Place)
                })
                .minor(),
            );
            if world[model].has(Trait::LikeAFox) {
                holds.push(Offer::answer(model, name, Order::Infiltrate(model)));
            }
        }
    }
    let deploy = Offer::to(
        "deploy",
        "Deploy",
        Menu::list("choose a Group, or one model", places),
    );
    let reserve = (!holds.is_empty()).then(|| {
        Offer::to(
            "reserve",
            "Keep off the table",
            Menu::list("choose who waits", holds),
        )
    });
    let offers = [deploy.preferred()].into_iter().chain(reserve);
    Menu::list(
        "deploy a Group",
        offers.map(|offer| offer.purpose(Purpose::Deploy)),
    )
}

/// Where some models of one Group may start.
struct StartingArea {
    side: Side,
    zones: Vec<Zone>,
    /// The traits that widen the zones.
    liberties: Vec<Trait>,
    /// The groupmates that are down already, of which one must be within the link.
    mates: Vec<Base>,
    link: Length,
}

impl StartingArea {
    fn of(world: &World, models: &[ModelId]) -> Self {
        let (first, group) = (models[0], world.board[models[0]].unit);
        let members = || world.board[group].members.iter().copied();
        let mut liberties: Vec<_> = [Trait::Hellraiser, Trait::BestDefense]
            .into_iter()
            .filter(|&it| members().any(|model| world[model].has(it)))
            .collect();
        let is_out_hunting = |&model: &ModelId| {
            world.is_present(model)
                && !world
                    .zones_for(group)
                    .iter()
                    .any(|zone| zone.holds(world.base_of(model)))
        };
        let is_hound = |model: ModelId| world[model].has(Trait::TenaciousPredator);
        let hunter = members().find(|&model| world[model].has(Trait::HunterOfMen));
        let hounds_out = members()
            .filter(|&it| is_hound(it) && is_out_hunting(&it))
            .count();
        let may_hunt = |hunter| {
            first == hunter
                || (is_hound(first)
                    && is_out_hunting(&hunter)
                    && hounds_out < HOUNDS_WITH_AN_ABDUCTOR)
        };
        let is_hunting = models.len() == 1 && hunter.is_some_and(may_hunt);
        liberties.extend(is_hunting.then_some(Trait::HunterOfMen));
        let is_apart = |model: &ModelId| hunter.is_some() && !is_hunting && is_out_hunting(model);
        let mates = members().filter(|it| {
            world.is_present(*it) && !models.contains(it) && !is_apart(it) && hunter != Some(first)
        });
        Self {
            side: world[first].side,
            zones: world.zones_for(group),
            liberties,
            mates: mates.map(|mate| world.base_of(mate)).collect(),
            link: inches(if has_a_leader(world, group) { 12 } else { 6 }),
        }
    }

    fn allows(&self, world: &World, base: Base) -> bool {
        let is_linked =
            self.mates.is_empty() || self.mates.iter().any(|mate| mate.gap(base) <= self.link);
        let is_in_zone = self.zones.iter().any(|zone| zone.holds(base))
            && world.is_clear_of_foes(self.side, base, 1);
        is_linked
            && (is_in_zone
                || self
                    .liberties
                    .iter()
                    .any(|&it| self.is_at_liberty(world, it, base)))
    }

    fn is_at_liberty(&self, world: &World, liberty: Trait, base: Base) -> bool {
        let gap_to = |zone: &Zone| base.gap(Base::point(zone.nearest_to(base.at)));
        match liberty {
            Trait::BestDefense => {
                self.zones.iter().any(|zone| gap_to(zone) < inches(12))
                    && world.is_clear_of_foes(self.side, base, 12)
            }
            Trait::HunterOfMen => {
                world.nearest_edge(base).0 < inches(EDGE_DEPTH)
                    && world.is_clear_of_foes(self.side, base, 18)
            }
            _ => {
                let theirs = world
                    .board
                    .seats()
                    .filter(|&seat| world.is_hostile(Some(seat), self.side));
                let objectives = world.board.tokens().values().flat_map(|token| &token.cells);
                theirs
                    .flat_map(|seat| world.board[seat].zones.iter())
                    .all(|zone| gap_to(zone) >= inches(12))
                    && objectives
                        .into_iter()
                        .all(|&cell| base.gap(Base::point(cell)) >= inches(12))
                    && world.is_clear_of_foes(self.side, base, 1)
            }
        }
    }
}

fn places_for(
    world: &World,
    models: Vec<ModelId>,
) -> Deployment<crate::rules::sarcophagus::Sarcophagus> {
    let (ground, group) = (
        StartingArea::of(world, &models),
        world.board[models[0]].unit,
    );
    let home = ground.zones[group.index() % ground.zones.len()];
    let is_plain = ground.zones.len() == 1 && ground.liberties.is_empty();
    let mut deployment = Deployment::of(
        models,
        if is_plain {
            home
        } else {
            world.board.map().zone()
        },
    );
    if !is_plain {
        deployment = deployment.suggesting(home.centre());
    }
    deployment
        .linked_by(ground.link)
        .only_where(move |world, base| ground.allows(world, base))
}

/// Has its owner bring some models onto the table where `allows` lets them, and near `ideal` by default.
pub fn send_in(
    cx: &mut Cx,
    models: Vec<ModelId>,
    ideal: Cell,
    allows: impl Fn(&World, Base) -> bool + Send + Sync + 'static,
) -> Step {
    let Some((&first, seat)) = models
        .first()
        .and_then(|first| Some((first, cx[*first].side?)))
    else {
        return Ok(());
    };
    let subject: Subject = if models.len() == 1 {
        first.into()
    } else {
        cx.board[first].unit.into()
    };
    let routes = cx.ask(secrets::discreetly(cx, Ask::new(seat), seat), |world| {
        let is_allowed = move |world: &World, base| {
            allows(world, base) && world.is_clear_of_foes(Some(seat), base, 1)
        };
        let deployment = Deployment::of(models, world.board.map().zone())
            .linked_by(inches(6))
            .suggesting(ideal);
        let places = Offer::to(
            subject,
            "Arriving",
            deployment.only_where(is_allowed).menu(|routes| routes),
        );
        let deploy = Offer::to(
            "deploy",
            "Deploy",
            Menu::list("choose who arrives", [places]),
        );
        Menu::list(
            format!("bring {subject} onto the table"),
            [deploy.purpose(Purpose::Deploy)],
        )
    })?;
    let mut newcomers = Vec::new();
    for route in &routes {
        let entrance = cx[route.model].duty.entrance.take();
        if !matches!(entrance, Some(Entrance::InTerrain | Entrance::BesideAnAlly)) {
            newcomers.push(route.model);
        }
        cx.follow(route);
    }
    cx.note(subject, "arrives");
    newcomers
        .into_iter()
        .try_for_each(|model| traits::on_arrival(cx, model))
}

pub fn offer_redeployment(cx: &mut Cx, model: ModelId) -> Step {
    let (zones, side) = (cx.zones_for(cx.board[model].unit), cx[model].side);
    let cells = cx.room_for(model, |base| {
        zones.iter().any(|zone| zone.holds(base)) && cx.is_clear_of_foes(side, base, 1)
    });
    if let Some(cell) = cx.choose_cell(
        model,
        "redeploy",
        "deploy anew?",
        cx.safest_first(model, cells),
    )? {
        crate::rules::sarcophagus::movement::put(cx, model, cell);
    }
    Ok(())
}
