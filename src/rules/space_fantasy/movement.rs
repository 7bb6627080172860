//! The Movement phase.

use super::characteristics::WeaponTrait;
use super::distance::{Vicinity, nearest};
use super::ground::Gait;
use super::march::{COHERENCY, March, Ways};
use super::turn::Progress;
use super::{Cx, Menu, Offer, World};
use crate::engine::{Band, ModelId, Purpose, Spots, Step, UnitId};
use crate::table::{Base, Cell, Length, cut_off_from_leader};

/// What the grid may add to a straight line, for a straggler who is heading back.
const LEEWAY: Length = Length::from_thousandths(500);

#[derive(Clone)]
enum Order {
    Move(March),
    MoveAlone(March),
    Cower(UnitId),
    Stand(UnitId),
    Hatches(UnitId),
    End,
}

pub fn order(cx: &mut Cx) -> Step<Progress> {
    match cx.ask(cx.state.active, menu)? {
        Order::Move(march) => {
            cx.activate(march.unit);
            make(cx, &march)?;
            cx.state_mut()[march.unit].phase.done = true;
        }
        Order::MoveAlone(march) => {
            make(cx, &march)?;
            for stride in &march.strides {
                cx.state_mut().models[stride.route.model].settled = true;
            }
        }
        Order::Cower(unit) => {
            let state = &mut cx.state_mut()[unit];
            (state.cowering, state.phase.done) = (true, true);
            cx.note(unit, "Cowers");
        }
        Order::Stand(unit) => {
            cx.state_mut()[unit].cowering = false;
            cx.note(unit, "stands up");
        }
        Order::Hatches(unit) => {
            let opens = !cx.state[unit].unbuttoned;
            let state = &mut cx.state_mut()[unit];
            (state.unbuttoned, state.phase.hatches_set) = (opens, true);
            cx.note(
                unit,
                if opens {
                    "is Unbuttoned"
                } else {
                    "is Buttoned"
                },
            );
        }
        Order::End => return Ok(Progress::Finished),
    }
    Ok(Progress::More)
}

fn make(cx: &mut Cx, march: &March) -> Step {
    for stride in &march.strides {
        let doubled = stride.is_doubled(cx);
        let model = &mut cx.state_mut().models[stride.route.model];
        model.moved = stride.route.end != stride.from;
        (model.doubled, model.set_out_from) = (doubled, Some(stride.from.at));
    }
    march.carry_out(cx, Purpose::Move, "moves")
}

fn menu(world: &World) -> Menu<Order> {
    let (mut offers, mut fine_control) = (Vec::new(), Vec::new());
    for unit in world.units_of(world.state.active) {
        let state = &world.state[unit];
        let actor = Offer::actor(unit, move |world| verbs(world, unit));
        if !state.phase.done {
            offers.push(actor);
        } else if can_work_hatches(world, unit) {
            fine_control.push(actor.minor());
        }
        let has_gone_to_ground = state.cowering && state.phase.done;
        if world.strength(unit) > 1 && !state.held && !has_gone_to_ground {
            let free = world
                .members(unit)
                .filter(|&it| !world.state.models[it].settled);
            fine_control.extend(free.map(alone));
        }
    }
    let end = Offer::answer("end", "End the phase", Order::End).purpose(Purpose::Decline);
    Menu::list(
        "move your units",
        offers.into_iter().chain([end]).chain(fine_control),
    )
}

fn can_work_hatches(world: &World, unit: UnitId) -> bool {
    let state = &world.state[unit];
    world.profile(unit.model(0)).has_hatches() && state.stun.is_none() && !state.phase.hatches_set
}

fn verbs(world: &World, unit: UnitId) -> Vec<Offer<Order>> {
    let state = &world.state[unit];
    let hindrances = [
        (state.phase.done, "already moved"),
        (state.held, "held in melee"),
        (state.immobilized, "it is Immobilized"),
        (state.stun.is_some(), "it is Stunned"),
    ];
    let hindrance = hindrances
        .into_iter()
        .find_map(|(holds, why)| holds.then_some(why));
    let mut verbs = vec![
        Offer::to("move", "Move", together(unit))
            .purpose(Purpose::Move)
            .unless(hindrance),
    ];
    if state.cowering {
        // Computer players are to get up again: they never choose to Cower.
        verbs.push(
            Offer::answer("stand", "Stand up", Order::Stand(unit))
                .purpose(Purpose::Recover)
                .merit(1.0),
        );
    } else if !world.is_vehicle(unit) {
        let has_moved = world.members(unit).any(|it| world.state.models[it].moved);
        let cower = Offer::answer("cower", "Cower", Order::Cower(unit)).purpose(Purpose::Hold);
        verbs.push(
            cower
                .merit(-1.0)
                .unless(hindrance.or(has_moved.then_some("some of it has moved"))),
        );
    }
    if can_work_hatches(world, unit) {
        let (word, label) = if state.unbuttoned {
            ("button", "Button up")
        } else {
            ("unbutton", "Unbutton")
        };
        let hatches = Offer::answer(word, label, Order::Hatches(unit)).purpose(Purpose::Ability);
        verbs.push(hatches.merit(worth_of_working_hatches(world, unit)));
    }
    verbs
}

/// Open hatches shoot better, and are fatal once enemy infantry can charge.
fn worth_of_working_hatches(world: &World, unit: UnitId) -> f64 {
    const SAFE_DISTANCE: Length = Length::inches(24);
    let is_safe = world.foes_within(unit, SAFE_DISTANCE).next().is_none();
    if is_safe == world.state[unit].unbuttoned {
        -1.0
    } else {
        5.0
    }
}

fn gaits(world: &World, model: ModelId) -> Vec<Gait> {
    let mut gaits = Gait::normal(world, model);
    gaits.extend(gaits.contains(&Gait::Normal).then_some(Gait::Double));
    gaits
}

fn together(unit: UnitId) -> Menu<Order> {
    let survey = move |world: &World| {
        let leader = world.state[unit].leader;
        let ways = Ways::of_unit(world, unit, &gaits(world, leader));
        let cells = ways.destinations().map(|(cell, gait, _)| (cell, gait));
        (
            spots(world, leader, world.board[leader].base.at, cells),
            ways,
        )
    };
    let menu = Menu::cells(
        "choose where its leader goes",
        survey,
        |world, ways, cell| ways.menu_at(world, cell, Order::Move),
    );
    menu.explaining(move |world, cell| out_of_reach(world, world.state[unit].leader, cell))
}

/// Before its unit's move or after it, one model may make its own move instead.
fn alone(model: ModelId) -> Offer<Order> {
    let survey = move |world: &World| {
        let (now, from) = (world.board[model].base, origin(world, model));
        let ways = Ways::new(world, vec![(model, from)], &gaits(world, model));
        let chain = Chain::around(world, model);
        // Somebody may have stepped into the place that it left.
        let is_taken = world
            .board
            .on_table()
            .any(|it| it.id != model && it.base.overlaps(from));
        let is_allowed = |&(cell, _, cost): &(Cell, Gait, Length)| {
            cell != now.at && !(is_taken && cell == from.at) && chain.allows(from, cell, cost)
        };
        let cells = ways
            .destinations()
            .filter(is_allowed)
            .map(|(cell, gait, _)| (cell, gait));
        (spots(world, model, from.at, cells), ways)
    };
    let verbs = move |_: &World| {
        let menu = Menu::cells("choose where it goes", survey, |world, ways, cell| {
            ways.menu_at(world, cell, Order::MoveAlone)
        });
        let menu = menu.explaining(move |world, cell| {
            format!(
                "{}, and must keep its unit in a {COHERENCY} chain",
                out_of_reach(world, model, cell)
            )
        });
        vec![Offer::to("move", "Move", menu).purpose(Purpose::Move)]
    };
    Offer::actor(model, verbs).minor()
}

/// Where the model stood when the phase began.
fn origin(world: &World, model: ModelId) -> Base {
    let base = world.board[model].base;
    base.moved_to(world.state.models[model].set_out_from.unwrap_or(base.at))
}

fn out_of_reach(world: &World, model: ModelId, cell: Cell) -> String {
    let distance = origin(world, model).at.distance(cell);
    let (normal, double) = (
        Gait::Normal.allowance(world, model),
        Gait::Double.allowance(world, model),
    );
    format!(
        "{cell} is {distance} away; {model} moves {normal} to a free place, or {double} over 12\" from the enemy"
    )
}

fn spots(
    world: &World,
    model: ModelId,
    start: Cell,
    cells: impl Iterator<Item = (Cell, Gait)>,
) -> Spots {
    let profile = world.profile(model);
    let is_static =
        !profile.is_vehicle() && profile.weapons.iter().any(|it| it.is(WeaponTrait::Static));
    let mut bands = vec![
        Band::new("stays put", 1.0),
        match is_static {
            true => Band::new("Static: cannot fire", 0.0),
            false => Band::new("fires 1 worse", 0.7),
        },
    ];
    bands.extend(
        profile
            .is_vehicle()
            .then(|| Band::new("through terrain", 0.4)),
    );
    bands.push(Band::new("double speed: no Shooting", 0.0));
    let last = bands.len() - 1;
    let band = |(cell, gait)| match gait {
        _ if cell == start => (cell, 0),
        Gait::Rough => (cell, 2),
        Gait::Double => (cell, last),
        _ => (cell, 1),
    };
    Spots::banded(bands, cells.map(band)).suggesting(world.board[model].base.at)
}

/// A unit's coherency, as one of its models is about to move.
struct Chain {
    /// What the unit's chain would fall into without the mover, who must keep the pieces joined.
    pieces: Vec<Vicinity>,
    is_straggler: bool,
}

impl Chain {
    fn around(world: &World, mover: ModelId) -> Self {
        let members = world.leader_first(world.board[mover].unit);
        let own = world.board[mover].base;
        let (mut mates, stragglers) =
            split_at_the_break(members.iter().map(|&it| world.board[it].base).collect());
        mates.retain(|&base| base != own);
        let mut pieces = Vec::new();
        while !mates.is_empty() {
            let (piece, rest) = split_at_the_break(mates);
            pieces.push(Vicinity::new(piece, COHERENCY));
            mates = rest;
        }
        Self {
            pieces,
            is_straggler: stragglers.contains(&own),
        }
    }

    /// Nobody may be newly cut off, and a straggler must head straight back.
    fn allows(&self, from: Base, cell: Cell, cost: Length) -> bool {
        let to = from.moved_to(cell);
        let body = self.pieces.iter().flat_map(|piece| &piece.bases).copied();
        let heads_back =
            || nearest(to, body.clone()) + cost <= nearest(from, body.clone()) + LEEWAY;
        self.pieces.iter().all(|piece| piece.takes_in(to)) || (self.is_straggler && heads_back())
    }
}

/// The bases that are chained to the first, and the rest.
fn split_at_the_break(mut bases: Vec<Base>) -> (Vec<Base>, Vec<Base>) {
    let cut_off = cut_off_from_leader(&bases, COHERENCY);
    let rest: Vec<_> = cut_off.into_iter().map(|index| bases[index]).collect();
    bases.retain(|base| !rest.contains(base));
    (bases, rest)
}
