//! The scenarios, which are this project's own: where to set up, and how to win.

use serde::{Deserialize, Serialize};

use super::characteristics::Rank;
use super::distance::nearest;
use super::lists::Role;
use super::state::Stage;
use super::{Cx, World, doctrine_dice};
use crate::dice::Die;
use crate::engine::{Event, Model, Placement, Seat, Step, Token, TokenKind, UnitId, inward};
use crate::force::Points;
use crate::id::Id;
use crate::table::{Base, Cell, Facing, Length, Map, Zone};

const HOLDING_DISTANCE: Length = Length::inches(6);
/// Rows that each side leaves empty on its own side of the centre line.
const NO_MANS_LAND: i16 = 12;
const DEFENDERS_MARGIN: i16 = 6;
/// Room for the longest vehicle, however small the table.
const SHALLOWEST_ZONE: i16 = 5;
/// What an objective is worth to a computer player: about a squad.
const OBJECTIVE_WORTH: Points = Points(120);

const ATTACKER: Seat = Seat::FIRST;
const DEFENDER: Seat = Seat::SECOND;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mission {
    pub name: String,
    pub goal: String,
    turns: u16,
    pub forces: Vec<Id>,
    objectives: Objectives,
    victory: Victory,
    /// A game keeps these in its set-up.
    #[serde(default, skip_serializing)]
    pub starts: Vec<Placement>,
}

/// They are spaced evenly across the table.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Objectives {
    count: u8,
    south_of_centre: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Victory {
    Ground { from_turn: u16 },
    Breakthrough,
    Attrition { least_lead_percent: i32 },
}

impl Mission {
    /// Whether the second seat sets up all of its force first, and the first seat then moves first.
    pub fn has_defender(&self) -> bool {
        self.victory == Victory::Breakthrough
    }
}

pub fn open(cx: &mut Cx) -> Step {
    let mission = cx.profiles.mission.clone();
    cx.limit_turns(Some(mission.turns));
    place_objectives(cx, mission.objectives);
    for seat in cx.board.seats() {
        cx.emit(Event::Zoned(seat, vec![zone(cx, seat)]));
    }
    let (first, deploys) = if mission.has_defender() {
        (ATTACKER, DEFENDER)
    } else {
        let seats = [(Seat::FIRST, 0), (Seat::SECOND, 0)];
        let winner = cx.roll_off("first turn", Die::D6, &seats)?;
        (winner, winner)
    };
    cx.note(first, "will move first");
    for seat in cx.board.seats() {
        doctrine_dice::refill(cx, seat);
    }
    let state = cx.state_mut();
    (state.first, state.active, state.stage) = (first, first, Stage::Deployment(deploys));
    Ok(())
}

/// The way that a seat faces as it sets up.
pub fn forward(world: &World, seat: Seat) -> Facing {
    inward(world.board.map().zone(), zone(world, seat).centre())
}

pub fn zone(world: &World, seat: Seat) -> Zone {
    if let Some(zones) = world.board.map().zones_for(2) {
        return zones[seat.index()];
    }
    let edge = if seat == Seat::FIRST {
        Facing::North
    } else {
        Facing::South
    };
    let table = world.board.map().zone();
    let margin = match (world.profiles.mission.has_defender(), seat) {
        (true, DEFENDER) => DEFENDERS_MARGIN,
        (true, _) => 0,
        (false, _) => NO_MANS_LAND,
    };
    table.edge(edge, (table.depth() / 2 - margin).max(SHALLOWEST_ZONE))
}

/// The cells of each objective. A map's own replace those of a scenario that has any.
fn objective_places(map: &Map, objectives: Objectives) -> Vec<Vec<Cell>> {
    let (count, south) = (
        i32::from(objectives.count),
        i16::from(objectives.south_of_centre),
    );
    if count > 0 && !map.objectives().is_empty() {
        return map.objectives().iter().map(|&cell| vec![cell]).collect();
    }
    let table = map.zone();
    let place = |number: i32| {
        let column = (i32::from(table.width()) * number / (count + 1)) as i16;
        // On a table of even depth a line across it falls between two rows.
        let rows = [(table.depth() - 1) / 2, table.depth() / 2];
        let mut cells = rows
            .map(|row| table.nearest_to(Cell::new(column, row + south)))
            .to_vec();
        cells.dedup();
        cells
    };
    (1..=count).map(place).collect()
}

fn place_objectives(cx: &mut Cx, objectives: Objectives) {
    for (cells, number) in objective_places(cx.board.map(), objectives)
        .into_iter()
        .zip(1..)
    {
        let token = Token {
            name: format!("Objective {number}").into(),
            glyph: '*',
            cells,
            kind: TokenKind::Objective {
                worth: OBJECTIVE_WORTH,
                wanted_by: None,
            },
        };
        cx.set_token(Id::new(&format!("objective-{number}")), token);
    }
}

/// The names of the objectives that the seat holds.
fn held_by(world: &World, seat: Seat) -> Vec<String> {
    let can_hold = |&unit: &UnitId| {
        let role = world.profiles.posting(unit).role;
        let is_alone = role.is_independent() || role == Role::Spotter;
        !is_alone && !world.is_vehicle(unit) && !world.state[unit].suppressed
    };
    let claims = |seat: Seat, token: &Token| {
        let mut bases = world
            .units_of(seat)
            .filter(can_hold)
            .flat_map(|unit| world.bases(unit));
        bases.any(|base| {
            nearest(base, token.cells.iter().copied().map(Base::point)) <= HOLDING_DISTANCE
        })
    };
    let tokens = world.board.tokens().values();
    let held =
        tokens.filter(|token| claims(seat, token) && !claims(world.board.next_seat(seat), token));
    held.map(|token| token.name.to_lowercase()).collect()
}

pub fn as_turn_starts(cx: &mut Cx) -> Step {
    if cx.profiles.mission.has_defender() && cx.state.active == ATTACKER {
        check_breakthrough(cx)?;
    }
    Ok(())
}

fn check_breakthrough(cx: &mut Cx) -> Step {
    match held_by(cx, ATTACKER).first() {
        Some(objective) => cx.finish(Some(ATTACKER), format!("by holding {objective}")),
        None => Ok(()),
    }
}

/// Scores the phase's losses, and ends the game if a force is gone.
pub fn as_phase_ends(cx: &mut Cx) -> Step {
    if let Victory::Attrition { .. } = cx.profiles.mission.victory {
        for seat in cx.board.seats() {
            let fallen = cx
                .board
                .models()
                .filter(|it| it.seat != Some(seat) && !it.is_alive());
            let total: Points = fallen.map(|model| bounty(cx, model)).sum();
            cx.score(seat, total - cx.board[seat].score, "enemy losses");
        }
    }
    let standing = cx
        .board
        .seats()
        .filter(|&seat| cx.units_of(seat).next().is_some());
    match standing.collect::<Vec<_>>()[..] {
        [] => cx.finish(None, "with both forces lost"),
        [winner] => cx.finish(Some(winner), "by breaking the enemy force"),
        _ => Ok(()),
    }
}

fn bounty(world: &World, model: &Model) -> Points {
    let profile = world.profile(model.id);
    let is_officer = matches!(profile.stats.rank, Rank::Officer(_));
    profile.points * if is_officer { 2 } else { 1 }
}

pub fn as_turn_ends(cx: &mut Cx) -> Step {
    let (active, victory) = (cx.state.active, cx.profiles.mission.victory);
    if let Victory::Ground { from_turn } = victory
        && cx.board.turn() >= from_turn
    {
        for objective in held_by(cx, active) {
            cx.score(active, Points(1), objective);
        }
    }
    if active == cx.state.first || !cx.board.is_last_turn() {
        return Ok(());
    }
    match victory {
        Victory::Ground { .. } => cx.finish_on_points("on objectives"),
        Victory::Breakthrough => {
            check_breakthrough(cx)?;
            cx.finish(Some(DEFENDER), "by keeping the attacker out")
        }
        Victory::Attrition { least_lead_percent } if !has_lead(cx, least_lead_percent) => {
            cx.finish(None, "with losses too close to call")
        }
        Victory::Attrition { .. } => cx.finish_on_points("on points destroyed"),
    }
}

/// Whether the scores differ by at least this share of the larger force.
fn has_lead(world: &World, percent: i32) -> bool {
    let price = |seat| {
        let own = world
            .board
            .models()
            .filter(|model| model.seat == Some(seat));
        own.map(|model| model.card.worth).sum::<Points>()
    };
    let larger = price(Seat::FIRST).max(price(Seat::SECOND));
    let lead = world.board[Seat::FIRST].score - world.board[Seat::SECOND].score;
    Points(lead.0.abs()) * 100 >= larger * percent
}
