//! The game turn: initiative, and the seats taking turns to activate a unit.

mod actions;
mod activation;

use serde::{Deserialize, Serialize};

pub use activation::Activation;

use super::battle::Battle;
use super::deed::{Menu, Offer};
use super::game::Game;
use super::markers::{self, MarkerKind};
use super::profile::Ability;
use super::setup::{self, Landscaping};
use super::state::UnitTurn;
use super::{abilities, battle_terrain, morale, scenario};
use crate::dice::Die;
use crate::engine::{Purpose, Seat, Step, UnitId};

/// What comes next, once any activation is over.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    Opening,
    Landscaping(Landscaping),
    /// The seat places the first of these markers.
    Marking(Seat, Vec<MarkerKind>),
    Zoning,
    Deploying(Seat),
    StartOfTurn,
    Initiative,
    /// The seat has won the initiative.
    Leading(Seat),
    Choosing(Seat),
    EndOfTurn,
}

pub fn step(cx: &mut Game) -> Step {
    if cx.board.turn() > 0 {
        scenario::finish_if_unopposed(cx)?;
    }
    if cx.state.activation.is_some() {
        return activation::go_on(cx);
    }
    let next = match cx.state.stage.clone() {
        Stage::Opening => setup::open(cx)?,
        Stage::Landscaping(landscaping) => landscaping.go_on(cx)?,
        Stage::Marking(seat, markers) => setup::place_marker(cx, seat, &markers)?,
        Stage::Zoning => setup::choose_zones(cx)?,
        Stage::Deploying(seat) => setup::deploy(cx, seat)?,
        Stage::StartOfTurn => start_turn(cx)?,
        Stage::Initiative => Stage::Leading(initiative(cx)?),
        Stage::Leading(seat) => choose_unit(cx, seat, true)?,
        Stage::Choosing(seat) => choose_unit(cx, seat, false)?,
        Stage::EndOfTurn => end_turn(cx)?,
    };
    cx.state_mut().stage = next;
    Ok(())
}

fn start_turn(cx: &mut Game) -> Step<Stage> {
    cx.begin_turn();
    battle_terrain::start_of_turn(cx)?;
    Ok(Stage::Initiative)
}

fn initiative(cx: &mut Game) -> Step<Seat> {
    let winner = match scenario::ambusher(cx) {
        Some(seat) => seat,
        None => {
            let seats = cx.seats_in_play().into_iter();
            let bonuses: Vec<_> = seats
                .map(|seat| (seat, initiative_bonus(cx, seat)))
                .collect();
            cx.roll_off("initiative", Die::D10, &bonuses)?
        }
    };
    cx.note(winner, "has the initiative");
    Ok(winner)
}

fn initiative_bonus(battle: &Battle, seat: Seat) -> i32 {
    let tacticians = battle
        .force_of(seat)
        .filter(|it| battle.has(it.id, Ability::SuperiorTactics));
    let leadership: i32 = tacticians
        .map(|it| if it.is_alive() { 1 } else { -1 })
        .sum();
    leadership + battle.profiles.traits[seat.index()].tactics
}

/// A seat with nothing left to activate is skipped.
fn choose_unit(cx: &mut Game, first: Seat, has_initiative: bool) -> Step<Stage> {
    let Some(seat) = cx
        .clockwise_from(first)
        .find(|&it| !cx.waiting_units(it).is_empty())
    else {
        return Ok(Stage::EndOfTurn);
    };
    if scenario::retreats(cx, seat) {
        return Ok(Stage::Choosing(cx.seat_after(seat)));
    }
    let unit = cx.ask(seat, |battle| unit_menu(battle, seat, has_initiative))?;
    activation::begin(cx, unit)?;
    Ok(Stage::Choosing(cx.seat_after(cx.seat_of_unit(unit))))
}

/// `activate UNIT`, or with the initiative `force UNIT`
fn unit_menu(battle: &Battle, seat: Seat, has_initiative: bool) -> Menu<UnitId> {
    let own = battle.waiting_units(seat).into_iter().map(|unit| {
        Offer::actor(unit, move |_| {
            vec![Offer::answer("activate", "Activate", unit).purpose(Purpose::Activate)]
        })
    });
    if !has_initiative {
        return Menu::list("choose a unit to activate", own);
    }
    let theirs = battle
        .clockwise_from(seat)
        .skip(1)
        .flat_map(|it| battle.waiting_units(it));
    let theirs = theirs.map(|unit| Offer::answer(unit, battle.board[unit].name.to_string(), unit));
    let force = Offer::to(
        "force",
        "Make an enemy go first",
        Menu::list("choose their unit", theirs),
    );
    Menu::list(
        "choose a unit to go first",
        own.chain([force.purpose(Purpose::Decide)]),
    )
}

fn end_turn(cx: &mut Game) -> Step<Stage> {
    abilities::fade_blurs(cx)?;
    markers::remove_where(cx, |kind| matches!(kind, MarkerKind::RadCloud(_)));
    battle_terrain::end_of_turn(cx)?;
    morale::settle(cx)?;
    scenario::finish_if_unopposed(cx)?;
    scenario::finish_if_time_is_up(cx)?;
    let state = cx.state_mut();
    state.models.values_mut().for_each(|model| model.end_turn());
    for unit in &mut state.units {
        unit.this_turn = UnitTurn::default();
    }
    Ok(Stage::StartOfTurn)
}

impl Battle {
    /// Every seat once, round the table.
    pub fn clockwise_from(&self, first: Seat) -> impl Iterator<Item = Seat> + Clone + use<> {
        let mut seats = self.state.clockwise.clone();
        let place = seats.iter().position(|&seat| seat == first);
        seats.rotate_left(place.unwrap_or(0));
        seats.into_iter()
    }

    pub fn seat_after(&self, seat: Seat) -> Seat {
        self.clockwise_from(seat).nth(1).unwrap_or(seat)
    }

    /// Those that still have a model.
    pub fn seats_in_play(&self) -> Vec<Seat> {
        let has_a_model = |&seat: &Seat| self.force_of(seat).any(|model| model.is_alive());
        self.board.seats().filter(has_a_model).collect()
    }

    fn waiting_units(&self, seat: Seat) -> Vec<UnitId> {
        let units = self.board.units_of(seat).map(|unit| unit.id);
        let waiting = units.filter(|&unit| !self.unit(unit).this_turn.activated);
        waiting
            .filter(|&unit| !self.present(unit).is_empty())
            .collect()
    }
}
