//! Trying the best few answers on an imagined copy of the game.
//!
//! A line of play is scored by the forecasts of the attacks in it, not by how its dice fall, so
//! that one short line tells as much as many long ones would.

use super::options::{self, Candidate};
use super::situation::{Mind, Situation};
use super::style::Style;
use crate::engine::{Briefing, Draft, Imagined, Seat};

const RIVALS: usize = 4;
/// A line ends when another of the seat's units is to act, or after so many answers. The sides
/// are counted apart, so that dawdling cannot push a reply out of sight.
const OWN_ANSWERS: usize = 5;
const REPLIES: usize = 3;
/// The other side may not answer as imagined, so its gains count for less than one's own.
const REPLY_WEIGHT: f64 = 0.6;
/// How much a candidate's first impression still counts, beside its lines.
const FIRST_IMPRESSION: f64 = 0.8;

pub fn answer(briefing: &Briefing<'_>, mind: Mind) -> Option<Draft> {
    let question = briefing.question();
    let situation = Situation::new(briefing.view(), question, mind);
    let mut rivals = options::ranked(&situation);
    let first = rivals.first()?.clone();
    // Which unit goes first matters little; what it does matters much.
    rivals.retain(|rival| rival.draft.actor() == first.draft.actor());
    // A free action that does nothing could put off the enemy's reply for ever.
    if first.is_pointless() {
        return Some(first.draft);
    }
    rivals.retain(|rival| !rival.is_pointless());
    // Near-identical moves must not crowd out the shot or the charge.
    let mut purposes = Vec::new();
    rivals.sort_by_cached_key(|rival| {
        let purpose = rival.draft.purpose();
        purposes.push(purpose);
        purposes.iter().filter(|&&it| it == purpose).count() > 2
    });
    rivals.truncate(RIVALS);
    if rivals.len() == 1 || briefing.view().turn() == 0 {
        return Some(first.draft);
    }
    let game = briefing.imagine(briefing.seed());
    let rate = |rival: Candidate| {
        let sequel = line(&game, &rival, question.seat(), mind).unwrap_or_default();
        (sequel + FIRST_IMPRESSION * rival.score, rival.draft)
    };
    let best = rivals
        .into_iter()
        .map(rate)
        .reduce(|a, b| if b.0 > a.0 { b } else { a });
    best.map(|(_, draft)| draft)
}

/// None if the imagined secrets leave no room for the answer.
fn line(game: &Imagined, first: &Candidate, seat: Seat, mind: Mind) -> Option<f64> {
    let style = &Style::HASTY;
    let hasty = Mind { style, ..mind };
    let draft = game.question()?.resolve(&first.draft.command()).ok()?;
    let mut total = draft.worth() + first.lasting;
    let mut game = game.after(&draft);
    let (mut own_answers, mut replies) = (OWN_ANSWERS, REPLIES);
    while let Some(question) = game.question() {
        let is_own = question.seat() == seat;
        let left = if is_own {
            &mut own_answers
        } else {
            &mut replies
        };
        if *left == 0 {
            break;
        }
        *left -= 1;
        let situation = Situation::new(game.board(), question, hasty);
        let Some(next) = options::best(&situation) else {
            break;
        };
        if !is_own {
            total -= REPLY_WEIGHT * next.draft.worth().max(0.0);
        } else if next
            .draft
            .actor()
            .is_none_or(|it| Some(it) == draft.actor())
        {
            total += next.draft.worth() + next.lasting;
        } else {
            break;
        }
        game = game.after(&next.draft);
    }
    Some(total)
}
