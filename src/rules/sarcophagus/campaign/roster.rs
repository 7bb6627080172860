//! Who is in a warband, who leads it, and how it is shown.

use super::common::*;
use super::veteran::Standing;
use super::{Warband, advancement, spoils};
use crate::engine::{BadSetup, Fate, Mark, Muster};
use crate::force::{Bill, Force};
use crate::rules::sarcophagus::sheet;
use crate::rules::sarcophagus::warband::{self, Recruit};

/// The salvage rolls that an Aberrant's warband starts with.
const HEAD_START_IN_SALVAGE: usize = 2;
pub const MOST_LEADERS: usize = 3;

pub fn found(
    lists: &Lists,
    seat: Seat,
    force: &Force,
    budget: Points,
) -> Result<(Muster, Vec<Veteran>, Warband), BadSetup> {
    let (units, bill) = warband::muster(lists, force);
    let veterans: Vec<_> = units.iter().flatten().map(Veteran::new).collect();
    let stock: Vec<Id> = force
        .extra(warband::WARCHEST)
        .map_err(BadSetup::new)?
        .unwrap_or_default();
    let warband = Warband {
        purse: budget - bill.points(),
        warchest: stock.into_iter().map(Owned::new).collect(),
        ..Warband::default()
    };
    let muster = Muster::new(
        Some(seat),
        &force.name,
        veterans.iter().map(|it| sheet::card(&it.fighter(lists))),
    );
    Ok((muster, veterans, warband))
}

pub fn founding(cx: &mut Cx) -> Step {
    cx.emit(Event::TurnLimit(cx.profiles.missions + 1));
    cx.begin_phase("founding");
    for seat in cx.board.seats() {
        for model in cx.members(seat) {
            if cx[model].is_leader() {
                advancement::head_start(cx, model)?;
            }
            if cx[model].has(Trait::AdaptiveOutcast) {
                (0..HEAD_START_IN_SALVAGE).try_for_each(|_| spoils::salvage(cx, seat, 1, 1))?;
            }
        }
    }
    Ok(())
}

impl World {
    /// Everybody that it has ever had.
    pub(super) fn muster_roll(&self, seat: Seat) -> impl Iterator<Item = ModelId> {
        self.board
            .models()
            .filter(move |model| model.seat == Some(seat))
            .map(|model| model.id)
    }

    pub(super) fn members(&self, seat: Seat) -> Vec<ModelId> {
        self.muster_roll(seat)
            .filter(|&model| self[model].is_on_the_books())
            .collect()
    }

    pub(super) fn leaders(&self, seat: Seat) -> Vec<ModelId> {
        self.members(seat)
            .into_iter()
            .filter(|&model| self[model].is_leader())
            .collect()
    }

    pub(super) fn seat_of(&self, model: ModelId) -> Seat {
        self.board[model].seat.expect("a campaign has no neutrals")
    }

    pub(super) fn faction(&self, seat: Seat) -> &Id {
        &self.setup.players[seat.index()].force.faction
    }

    pub(super) fn has_room(&self, seat: Seat) -> bool {
        self.members(seat).len() < *warband::SIZES.end()
    }

    pub(super) fn worth(&self, models: &[ModelId]) -> Points {
        models
            .iter()
            .map(|&model| self[model].cost(&self.profiles.lists))
            .sum()
    }

    /// 1 for each Leader, 1 for each model of level 3 or 4, 2 for each of level 5, and what it has won.
    pub(super) fn dominance(&self, seat: Seat) -> i32 {
        let standing = |model: ModelId| {
            i32::from(self[model].is_leader()) + (self[model].profile.level - 1) / 2
        };
        self.members(seat).into_iter().map(standing).sum::<i32>() + self[seat].earned
    }

    /// The side with less Dominance, if either has.
    pub(super) fn underdog(&self) -> Option<Seat> {
        self.board
            .seats()
            .find(|&seat| self.dominance(seat) < self.dominance(self.board.next_seat(seat)))
    }
}

/// The side with less Dominance; of equals, the loser of a roll-off.
pub fn underdog_or_roll(cx: &mut Cx) -> Step<Seat> {
    match cx.underdog() {
        Some(seat) => Ok(seat),
        None => {
            let winner = cx.roll_off(
                "who has the upper hand",
                D12,
                &[(Seat::FIRST, 0), (Seat::SECOND, 0)],
            )?;
            Ok(cx.board.next_seat(winner))
        }
    }
}

pub fn earn(cx: &mut Cx, seat: Seat, dominance: i32, what: &'static str) {
    let dominance = dominance.max(-cx.dominance(seat).max(0));
    cx[seat].earned += dominance;
    cx.score(seat, Points(dominance), what);
}

/// A model joins, at level 1 and with its starting kit.
pub fn enrol(cx: &mut Cx, seat: Seat, model: &Id) -> Option<ModelId> {
    let charter = Arc::clone(&cx.profiles);
    let veteran = Veteran::new(
        &Recruit::new(&charter.lists, &warband::plain(model), &mut Bill::default()).ok()?,
    );
    let recruit = cx
        .muster(Muster::new(
            Some(seat),
            "Recruit",
            [sheet::card(&veteran.fighter(&charter.lists))],
        ))
        .model(0);
    cx.state_mut().veterans.push_unit([veteran]);
    cx.note(recruit, "joins the warband");
    Some(recruit)
}

/// `how` is the rest of a sentence about it.
pub fn bury(cx: &mut Cx, model: ModelId, how: &'static str) {
    cx[model].standing = Standing::Dead;
    cx.note(model, how);
    cx.remove(model, Fate::Killed, None);
}

/// A prisoner or one of the dead is back.
pub fn restore(cx: &mut Cx, model: ModelId, how: &'static str) {
    cx[model].standing = Standing::Serving;
    cx.emit(Event::Lifted(model));
    cx.note(model, how);
}

/// After every step: the succession, the cards and the Dominance of the rosters.
pub fn take_stock(cx: &mut Cx) {
    for seat in cx.board.seats() {
        let leaders = cx.leaders(seat);
        if !cx[seat]
            .primary
            .is_some_and(|primary| leaders.contains(&primary))
        {
            let heir = leaders
                .into_iter()
                .min_by_key(|&leader| -cx[leader].profile.level);
            if let (Some(heir), true) = (heir, cx.board.turn() > 0) {
                cx.note(heir, "takes command");
            }
            cx[seat].primary = heir;
        }
        for model in cx.members(seat) {
            let card = sheet::card(&cx[model].fighter(&cx.profiles.lists));
            if card != *cx.board[model].card {
                cx.emit(Event::Identified(model, Arc::new(card)));
            }
        }
        cx.score(
            seat,
            Points(cx.dominance(seat)) - cx.board[seat].score,
            "Leaders and veterans",
        );
    }
}

/// With no Leader, the Specialist of the highest level stands in, but has no aura.
fn stand_in(world: &World, seat: Seat) -> Option<ModelId> {
    let specialists = world
        .members(seat)
        .into_iter()
        .filter(|&it| world[it].profile.class == Class::Specialist);
    specialists
        .min_by_key(|&it| -world[it].profile.level)
        .filter(|_| world[seat].primary.is_none())
}

pub fn marks(world: &World, subject: Subject, marks: &mut Vec<Mark>) {
    match subject {
        Subject::Seat(seat) => warband_marks(world, seat, marks),
        Subject::Model(model) => veteran_marks(world, model, marks),
        Subject::Table if world.state.agenda.contains(&super::Stage::Sortie) => {
            marks.push(Mark::words(
                "sortie",
                format!("{}, {}", world.state.scenario, world.state.limit),
            ))
        }
        _ => {}
    }
}

fn warband_marks(world: &World, seat: Seat, marks: &mut Vec<Mark>) {
    let warband = &world[seat];
    marks.push(Mark::number("RP", warband.purse.0));
    if !warband.warchest.is_empty() {
        let names: Vec<_> = warband
            .warchest
            .iter()
            .map(|owned| owned.name(&world.profiles.lists))
            .collect();
        marks.push(Mark::words("Warchest", names.join(", ")));
    }
    marks.extend(
        warband
            .boons
            .iter()
            .map(|boon| Mark::words("next downtime", boon.to_string())),
    );
    marks.extend(
        warband
            .plans
            .iter()
            .map(|plan| Mark::words("plans", plan.activity.name()).in_secret()),
    );
}

fn veteran_marks(world: &World, model: ModelId, marks: &mut Vec<Mark>) {
    let (veteran, seat) = (&world[model], world.seat_of(model));
    marks.push(Mark::number("level", veteran.profile.level));
    marks.extend(
        advancement::threshold(veteran).map(|needed| Mark::gauge("XP", veteran.xp, needed)),
    );
    marks.extend(
        veteran
            .accolade
            .map(|feat| Mark::words("accolade", feat.accolade().name.as_str())),
    );
    for part in Part::ALL
        .into_iter()
        .filter(|&part| veteran.harm(part) > Harm::Sound)
    {
        marks.push(Mark::words(
            part.name(),
            if veteran.harm(part) == Harm::Injured {
                "injured"
            } else {
                "destroyed"
            },
        ));
    }
    let flags = [
        ("primary Leader", world[seat].primary == Some(model)),
        (
            "stands in",
            veteran.profile.class == Class::Specialist && stand_in(world, seat) == Some(model),
        ),
        ("fielded", world[seat].fielded.contains(&model)),
        ("resting", veteran.standing == Standing::Resting),
        ("prisoner", veteran.standing == Standing::Prisoner),
    ];
    marks.extend(
        flags
            .into_iter()
            .filter(|(_, applies)| *applies)
            .map(|(label, _)| Mark::flag(label)),
    );
}
