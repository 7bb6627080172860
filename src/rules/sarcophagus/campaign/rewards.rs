//! What a sortie brings its sides: Dominance, salvage, and each scenario's own prize.

use super::ask::named;
use super::common::*;
use super::downtime::{Activity, Boon};
use super::report::{Haul, Lot, Report, Showing};
use super::spoils::{self, Voucher};
use super::{advancement, roster};

const IN_A_WEAPON_CACHE: Points = Points(60);

/// A prize for a scenario's winner.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Reward {
    Dominance,
    GreaterSalvage,
    Xp(i32),
    /// Its survivor of the lowest level goes up one.
    Promotion,
    Boons(Vec<Boon>),
    /// It picks one: each is a name, what it gains, and what its opponent suffers.
    Either(Vec<(String, Vec<Boon>, Vec<Boon>)>),
    /// For a major victory only: 1 Dominance, and what the opponent may not do next downtime.
    Major {
        as_attacker: Vec<Activity>,
        as_defender: Vec<Activity>,
    },
    /// Both sides gain 1 Dominance, unless one has routed.
    SharedGlory,
}

pub fn grant(cx: &mut Cx, report: &Report, showings: &[(ModelId, Showing)]) -> Step {
    let charter = Arc::clone(&cx.profiles);
    let mission = charter
        .tables
        .all_missions()
        .find(|it| it.0 == cx.state.scenario);
    if let Some(winner) = report.winner {
        roster::earn(cx, winner, 1, "winning the sortie");
    }
    for &(seat, haul) in &report.hauls {
        match haul {
            Haul::Cache => spoils::salvage(cx, seat, 2, 1)?,
            Haul::GreaterCache => spoils::greater_salvage(cx, seat)?,
            Haul::WeaponCache => spoils::shop(cx, seat, Voucher::any_armory(IN_A_WEAPON_CACHE))?,
        }
    }
    advancement::promote_all(cx)?;
    for reward in mission.iter().flat_map(|it| &it.1) {
        match (reward, report.winner) {
            (Reward::SharedGlory, _) if !report.was_a_rout => cx
                .board
                .seats()
                .for_each(|seat| roster::earn(cx, seat, 1, "holding out")),
            (_, Some(winner)) => reward_winner(cx, winner, reward, report, showings)?,
            (_, None) => {}
        }
    }
    advancement::promote_all(cx)
}

fn reward_winner(
    cx: &mut Cx,
    winner: Seat,
    reward: &Reward,
    report: &Report,
    showings: &[(ModelId, Showing)],
) -> Step {
    let loser = cx.board.next_seat(winner);
    match reward {
        Reward::Dominance => roster::earn(cx, winner, 1, "the mission's objective"),
        Reward::GreaterSalvage => spoils::greater_salvage(cx, winner)?,
        Reward::Xp(xp) => advancement::share_out(cx, cx.members(winner), *xp)?,
        Reward::Promotion => {
            let fought = showings.iter().map(|(model, _)| *model);
            let mut survivors: Vec<_> = fought
                .filter(|&it| {
                    cx.members(winner).contains(&it) && advancement::threshold(&cx[it]).is_some()
                })
                .collect();
            let lowest = survivors.iter().map(|&it| cx[it].profile.level).min();
            survivors.retain(|&it| Some(cx[it].profile.level) == lowest);
            if let Some(model) = cx.decide_or_not(
                winner,
                "choose a survivor to go up a level",
                cx.picks(survivors),
            )? {
                advancement::level_up(cx, model)?;
            }
        }
        Reward::Boons(boons) => cx[winner].boons.extend(boons),
        Reward::Either(options) => {
            let picks = options
                .iter()
                .map(|(name, own, theirs)| named(name.clone(), (own.clone(), theirs.clone())));
            let (own, theirs) = cx
                .decide(winner, "choose your prize", picks.collect())?
                .unwrap_or_default();
            cx[winner].boons.extend(own);
            cx[loser].boons.extend(theirs);
        }
        Reward::Major {
            as_attacker,
            as_defender,
        } if report.major_victor == Some(winner) => {
            roster::earn(cx, winner, 1, "a major victory");
            let barred = if report.attacker == Some(winner) {
                as_attacker
            } else {
                as_defender
            };
            cx[loser]
                .boons
                .extend(barred.iter().copied().map(Boon::Barred));
        }
        Reward::Major { .. } | Reward::SharedGlory => {}
    }
    Ok(())
}

/// If both sides agree, all captives go home.
pub fn exchange_hostages(cx: &mut Cx, showings: &mut [(ModelId, Showing)]) -> Step {
    let captives: Vec<_> = showings
        .iter()
        .filter(|(_, it)| it.lot == Lot::Captured)
        .map(|(model, _)| *model)
        .collect();
    if captives.is_empty() {
        return Ok(());
    }
    for seat in cx.board.seats() {
        let own = captives
            .iter()
            .filter(|&&it| cx.seat_of(it) == seat)
            .count();
        let prompt = format!(
            "exchange all captives: {own} of yours for {} of theirs?",
            captives.len() - own
        );
        if !cx.agrees(seat, prompt, 2 * own >= captives.len())? {
            return Ok(());
        }
    }
    for (_, showing) in showings
        .iter_mut()
        .filter(|(_, it)| it.lot == Lot::Captured)
    {
        showing.lot = Lot::StillStanding;
    }
    Ok(())
}
