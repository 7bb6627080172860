//! The six scenarios: how long each lasts, and how it is won.

use serde::{Deserialize, Serialize};

use super::battle::Battle;
use super::game::Game;
use super::markers::{self, MarkerKind};
use super::resources::{self, RESOURCE_WORTH};
use super::state::Status;
use super::{damage, morale};
use crate::engine::{
    self, Event, Fate, LONGEST_GAME, MapChoice, Placement, Seat, Step, Subject, UnitId,
};
use crate::id::Id;

const RESOURCES_A_SEAT: usize = 3;

/// A file of `assets/vor/scenarios`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScenarioFile {
    name: String,
    goal: String,
    pub mission: Mission,
    most_seats: usize,
    #[serde(default)]
    lengths: Vec<(i32, u16)>,
    map: MapChoice,
    forces: Vec<Id>,
    #[serde(default)]
    pub starts: Vec<Placement>,
}

/// The part of it that a game needs.
#[derive(Debug, Serialize, Deserialize)]
pub struct Scenario {
    pub mission: Mission,
    /// The highest roll that gives each length, and the turns. Empty for a game with no limit.
    lengths: Vec<(i32, u16)>,
}

/// In the book's order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Mission {
    Confrontation,
    /// The first seat is the ambusher.
    Ambush,
    TakeAndHold,
    ResourceRaid,
    Skirmish,
    Bloodbath,
}

impl ScenarioFile {
    pub fn listing(&self, id: &Id) -> engine::Scenario {
        let most_seats = match self.mission {
            Mission::Ambush => 2,
            _ => self.most_seats.clamp(2, 4),
        };
        engine::Scenario {
            id: id.clone(),
            name: self.name.clone(),
            goal: self.goal.clone(),
            seats: 2..=most_seats,
            map: self.map.clone(),
            forces: self.forces.clone(),
        }
    }

    pub fn terms(&self) -> Scenario {
        Scenario {
            mission: self.mission,
            lengths: self.lengths.clone(),
        }
    }
}

/// The length is not rolled if the players have set their own.
pub fn open(cx: &mut Game) -> Step {
    let mut turns = None;
    if cx.setup.turns.is_none() && !cx.profiles.scenario.lengths.is_empty() {
        let roll = cx.d10(Subject::Table, "length of the game")?;
        let mut lengths = cx.profiles.scenario.lengths.iter();
        turns = lengths
            .find(|&&(highest, _)| roll <= highest)
            .map(|&(_, turns)| turns);
    }
    cx.limit_turns(turns);
    Ok(())
}

pub fn set_objective(cx: &mut Game) {
    if cx.profiles.scenario.mission == Mission::TakeAndHold {
        let map = cx.board.map();
        let site = map
            .objectives()
            .first()
            .copied()
            .unwrap_or(map.zone().centre());
        markers::add(cx, MarkerKind::Objective, site);
    }
}

/// Those that the seats take turns to place.
pub fn markers(battle: &Battle) -> Vec<MarkerKind> {
    match battle.profiles.scenario.mission {
        Mission::ResourceRaid => {
            vec![MarkerKind::Resource; RESOURCES_A_SEAT * battle.board.seats().count()]
        }
        _ => Vec::new(),
    }
}

/// The seat that has the initiative without a roll.
pub fn ambusher(battle: &Battle) -> Option<Seat> {
    (battle.profiles.scenario.mission == Mission::Ambush && battle.board.turn() == 1)
        .then_some(Seat::FIRST)
}

/// An ambushed unit tests on the best BRN that it has.
pub fn is_stunned(cx: &mut Game, unit: UnitId) -> Step<bool> {
    let is_ambushed = ambusher(cx).is_some_and(|seat| seat != cx.seat_of_unit(unit));
    let sharpest = cx
        .present(unit)
        .into_iter()
        .min_by_key(|&it| -cx.stats(it).brn);
    let Some(sharpest) = sharpest.filter(|_| is_ambushed) else {
        return Ok(false);
    };
    let is_stunned = !morale::brains_test(cx, sharpest, 0)?;
    if is_stunned {
        cx.note(unit, "is stunned by the ambush");
    }
    Ok(is_stunned)
}

/// In a skirmish, a seat below half its models leaves when its go comes. Says whether it has.
pub fn retreats(cx: &mut Game, seat: Seat) -> bool {
    let fielded = cx.force_of(seat).filter(|it| !cx.is(it.id, Status::Absent));
    let (left, full) = (
        fielded.clone().filter(|it| it.is_alive()).count(),
        fielded.count(),
    );
    let retreats = cx.profiles.scenario.mission == Mission::Skirmish && 2 * left < full;
    if retreats {
        cx.note(seat, "is below half strength, and retreats");
        withdraw(cx, seat);
    }
    retreats
}

/// Nobody scores the models that leave.
pub fn withdraw(cx: &mut Game, seat: Seat) {
    let alive = cx.force_of(seat).filter(|it| it.is_alive()).map(|it| it.id);
    for model in alive.collect::<Vec<_>>() {
        resources::let_go(cx, model);
        cx.remove(model, Fate::Withdrew, None);
        damage::forget(cx, model);
    }
}

pub fn finish_if_unopposed(cx: &mut Game) -> Step {
    let seats = cx.seats_in_play();
    match cx.profiles.scenario.mission {
        _ if seats.len() > 1 => Ok(()),
        Mission::Confrontation | Mission::Ambush | Mission::ResourceRaid => finish_on_glory(cx),
        _ if seats.is_empty() => cx.finish(None, "with nobody left standing"),
        _ => cx.finish(seats.first().copied(), "as the last side on the table"),
    }
}

pub fn finish_if_time_is_up(cx: &mut Game) -> Step {
    match cx.profiles.scenario.mission {
        _ if !cx.board.is_last_turn() => Ok(()),
        Mission::Bloodbath => cx.finish(None, "with the fighting undecided"),
        Mission::TakeAndHold => finish_if_held(cx),
        _ => finish_on_glory(cx),
    }
}

/// A length that the players have set allows no overtime.
fn finish_if_held(cx: &mut Game) -> Step {
    let near = cx
        .markers_of(MarkerKind::Objective)
        .into_iter()
        .flat_map(|it| cx.caught_by(it));
    let mut holders: Vec<_> = near.map(|model| cx.seat_of(model)).collect();
    holders.sort();
    holders.dedup();
    if let [holder] = holders[..] {
        return cx.finish(Some(holder), "by holding the objective");
    }
    if cx.setup.turns.is_some() || cx.board.turn() >= LONGEST_GAME {
        return cx.finish(None, "with nobody in sole control of the objective");
    }
    cx.tell("Nobody has sole control of the objective, so play goes on");
    cx.emit(Event::TurnLimit(cx.board.turn() + 1));
    Ok(())
}

/// A seat that has been driven from a skirmish cannot win it.
fn finish_on_glory(cx: &mut Game) -> Step {
    let carriers = cx
        .board
        .models()
        .filter(|it| cx.is(it.id, Status::Carrying));
    for carrier in carriers.map(|it| it.id).collect::<Vec<_>>() {
        cx.score(
            cx.seat_of(carrier),
            RESOURCE_WORTH,
            format!("the resource that {carrier} carries"),
        );
    }
    let mut rivals: Vec<_> = cx.board.playing_seats().collect();
    if cx.profiles.scenario.mission == Mission::Skirmish {
        rivals = cx.seats_in_play();
    }
    let winner = cx.board.leader_among(rivals.into_iter());
    cx.finish(winner, "on glory points")
}
