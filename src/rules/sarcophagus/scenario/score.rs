//! Victory points, and the end of a sortie.

use super::prizes::{Place, PrizeKind};
use super::{Role, Twist, Verdict, each};
use crate::force::Points;
use crate::rules::sarcophagus::common::*;

/// What a scenario may give points for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Score {
    Casualty,
    /// In place of `Casualty`.
    CasualtyOf(Class),
    Neutral,
    /// In place of `Neutral`.
    ExtremeThreat,
    Escape,
    /// In place of `Escape`.
    EscapeOf(Class),
    /// For each enemy that has not escaped by the end.
    Stranded,
    Cache,
    GreaterCache,
    Captive,
    Delivery,
    Detonation,
    Entry,
    Loot,
    PointHeld,
    PointKept,
    Repair,
    Rummage,
    Stabilize,
    Theft,
    MostEscaped,
    MostNeutrals,
    MostNodes,
    MostSalvage,
}

pub(super) fn rate(world: &World, seat: Seat, score: Score) -> Option<Points> {
    let scenario = &world.profiles.scenario;
    let own = if seat == world.state.attacker {
        &scenario.attacker_scoring
    } else {
        &scenario.defender_scoring
    };
    own.get(&score).or(scenario.scoring.get(&score)).copied()
}

pub(super) fn award(cx: &mut Cx, seat: Seat, score: Score, what: impl Into<Text>) {
    cx.score(seat, rate(cx, seat, score).unwrap_or_default(), what);
}

/// An objective that one model has achieved.
pub(super) fn credit(cx: &mut Cx, model: ModelId, score: Score, what: impl Into<Text>) {
    cx[model].record.has_met_an_objective = true;
    if let Some(seat) = cx[model].side {
        award(cx, seat, score, what);
    }
}

/// To the side with more; a tie scores for nobody.
pub(super) fn award_most(
    cx: &mut Cx,
    score: Score,
    what: &'static str,
    measure: impl Fn(&World, Seat) -> i32,
) {
    if let Some(seat) = ahead(cx, measure) {
        award(cx, seat, score, what);
    }
}

fn ahead(world: &World, measure: impl Fn(&World, Seat) -> i32) -> Option<Seat> {
    world
        .board
        .seats()
        .find(|&seat| measure(world, seat) > measure(world, world.board.next_seat(seat)))
}

pub(super) fn on_removal(cx: &mut Cx, model: ModelId, slayer: Option<ModelId>) {
    let (fighter, class) = (&cx[model], cx[model].profile.class);
    let slayers_seat = slayer
        .filter(|&it| cx.are_foes(it, model))
        .and_then(|it| cx[it].side);
    let (seat, special, usual) = match (fighter.side, fighter.duty.exit) {
        _ if !cx.is_counted(model) => return,
        (Some(own), Some(Exit::Escaped)) => {
            (Some(own), Some(Score::EscapeOf(class)), Score::Escape)
        }
        (Some(_), _) => (
            slayers_seat,
            Some(Score::CasualtyOf(class)),
            Score::Casualty,
        ),
        (None, _) => (
            slayers_seat,
            fighter
                .is_by_nature(Nature::ExtremeThreat)
                .then_some(Score::ExtremeThreat),
            Score::Neutral,
        ),
    };
    if let Some(seat) = seat {
        let score = special
            .filter(|&it| rate(cx, seat, it).is_some())
            .unwrap_or(usual);
        award(cx, seat, score, model.to_string());
    }
}

fn worth_of(world: &World, seat: Seat, counts: impl Fn(&Fighter) -> bool) -> i32 {
    let own = world
        .roster(Some(seat))
        .filter(|&model| world.is_counted(model) && counts(&world[model]));
    own.map(|model| world[model].profile.cost.0).sum()
}

fn final_scores(cx: &mut Cx) -> Step {
    each(cx, |rule, cx| {
        rule.at_the_end(cx);
        Ok(())
    })?;
    award_most(
        cx,
        Score::MostNeutrals,
        "slaying most neutrals",
        |world, seat| {
            let felled = world
                .roster(Some(seat))
                .flat_map(|model| &world[model].record.felled);
            felled.filter(|&&it| world[it].side.is_none()).count() as i32
        },
    );
    award_most(
        cx,
        Score::MostSalvage,
        "gathering most salvage",
        |world, seat| {
            world
                .state
                .prizes
                .iter()
                .filter(|prize| prize.kind.is_salvage() && prize.holder(world) == Some(seat))
                .count() as i32
        },
    );
    award_most(cx, Score::MostEscaped, "getting most out", |world, seat| {
        worth_of(world, seat, |it| it.duty.exit == Some(Exit::Escaped))
    });
    Ok(())
}

pub fn end_in_time(cx: &mut Cx) -> Step {
    final_scores(cx)?;
    match cx.profiles.scenario.verdict {
        Verdict::Points => end(cx, cx.board.leader(), "on victory points"),
        Verdict::DefenderHolds => end(cx, Some(cx.seat_of(Role::Defender)), "by holding out"),
        Verdict::LastStanding => {
            let winner = ahead(cx, |world, seat| {
                worth_of(world, seat, |it| {
                    it.duty.exit.is_none() && !it.is(Status::Shock)
                })
            });
            end(cx, winner, "by the forces left fighting")
        }
    }
}

/// `verb` reads after the side's name.
pub fn end_by_rout(cx: &mut Cx, seat: Seat, verb: &str) -> Step {
    let winner = (!cx.profiles.scenario.has(Twist::SharedFate)).then(|| cx.board.next_seat(seat));
    cx.state_mut().routed = Some(seat);
    end(cx, winner, format!("as {} {verb}", cx.board[seat].name))
}

/// The winner takes the salvage that lies loose.
pub(super) fn end(cx: &mut Cx, winner: Option<Seat>, why: impl Into<Text>) -> Step {
    for prize in &mut cx.state_mut().prizes {
        if let (PrizeKind::Cache | PrizeKind::GreaterCache, Place::Lying(_), Some(seat)) =
            (prize.kind, prize.place, winner)
        {
            prize.place = Place::Claimed(seat);
        }
    }
    cx.finish(winner, why)
}

pub(super) fn end_if_a_side_is_gone(cx: &mut Cx) -> Step {
    let is_gone = |seat| {
        !cx.roster(Some(seat)).any(|model| {
            cx.board[model].is_alive() && cx.is_counted(model) && !cx.is_a_captive(model)
        })
    };
    let has_got_out = |seat| {
        cx.roster(Some(seat))
            .any(|model| cx[model].duty.exit == Some(Exit::Escaped))
    };
    // Where an escape can win, it has done so already, or too few got out.
    let counts_points = matches!(cx.profiles.scenario.verdict, Verdict::Points);
    let gone: Vec<_> = cx.board.seats().filter(|&seat| is_gone(seat)).collect();
    match gone[..] {
        [] => Ok(()),
        [seat] if !(counts_points && has_got_out(seat)) => end_by_rout(cx, seat, "is wiped out"),
        [_] if cx.profiles.scenario.is_allied() => Ok(()),
        _ => end_in_time(cx),
    }
}
