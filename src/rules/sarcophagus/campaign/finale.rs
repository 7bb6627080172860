//! The finale: who plays which, the emergency reinforcements, and who takes the campaign.

use super::ask::named;
use super::common::*;
use super::track::picks_of_scenarios;
use super::veteran::Standing;
use super::{quarters, roster};
use crate::engine::Fate;

/// The leader chooses the first finale. If it does not win, the other side chooses anything.
pub fn choose(cx: &mut Cx) -> Step<Id> {
    let (charter, failed) = (Arc::clone(&cx.profiles), cx.state.contender);
    let seat = match failed {
        Some(seat) => seat,
        None => roster::underdog_or_roll(cx)?,
    };
    let (rival, seat) = (seat, cx.board.next_seat(seat));
    let own = charter
        .tables
        .allegiance(cx.faction(seat))
        .filter(|it| it.nemesis == *cx.faction(rival));
    let any = charter
        .tables
        .all_missions()
        .map(|it| &it.0)
        .filter(|_| failed.is_some());
    let open = own
        .map(|it| &it.finale)
        .into_iter()
        .chain([&charter.tables.last_resort])
        .chain(any);
    cx.state_mut().contender = Some(seat);
    cx.emit(Event::TurnLimit(cx.board.turn()));
    let chosen = cx.decide(seat, "choose your finale", picks_of_scenarios(open))?;
    Ok(chosen.unwrap_or_else(|| charter.tables.last_resort.clone()))
}

/// Ends the campaign if this sortie has decided it.
pub fn conclude(cx: &mut Cx, winner: Option<Seat>) -> Step {
    let is_second = cx.board.turn() > cx.profiles.missions + 1;
    if cx.state.contender.is_some() && (is_second || winner == cx.state.contender) {
        roster::take_stock(cx);
        return cx.finish(winner, "in the finale");
    }
    Ok(())
}

/// The side with less Dominance makes up its numbers.
pub fn reinforce(cx: &mut Cx) -> Step {
    let Some(seat) = cx.underdog() else {
        return Ok(());
    };
    let charter = Arc::clone(&cx.profiles);
    let mut short = cx[cx.board.next_seat(seat)]
        .fielded
        .len()
        .saturating_sub(cx[seat].fielded.len());
    let models = charter
        .lists
        .faction(cx.faction(seat))
        .map_or(&[][..], |faction| &faction.models);
    loop {
        let terms = |class| match class {
            Class::Core => Some((1, 1)),
            Class::Specialist => Some((2, 1)),
            Class::Chaff => Some((2, 3)),
            _ => None,
        };
        let mut deals: Vec<_> = models
            .iter()
            .filter_map(|entry| {
                Some((
                    terms(entry.class).filter(|(price, _)| *price <= short)?,
                    entry,
                ))
            })
            .collect();
        deals.sort_by_key(|((price, _), _)| *price);
        let picks = deals.into_iter().map(|((price, count), it)| {
            Pick(
                it.id.clone().into(),
                format!("{count} {}, for {price}", it.name).into(),
                (price, count, it.id.clone()),
            )
        });
        let Some((price, count, model)) = cx.decide_or_not(
            seat,
            format!("call up reinforcements? You are {short} short"),
            picks.collect(),
        )?
        else {
            return Ok(());
        };
        short -= price;
        for _ in 0..count {
            call_up(cx, seat, &model)?;
        }
    }
}

fn call_up(cx: &mut Cx, seat: Seat, model: &Id) -> Step {
    let Some(recruit) = roster::enrol(cx, seat, model) else {
        return Ok(());
    };
    cx[recruit].standing = Standing::Borrowed;
    cx[seat].fielded.push(recruit);
    let stock = cx[seat]
        .warchest
        .iter()
        .filter(|owned| quarters::refit(cx, recruit, owned).is_ok());
    let picks = stock
        .map(|owned| named(owned.name(&cx.profiles.lists), owned.clone()))
        .collect();
    if let Some(owned) = cx.decide_or_not(seat, format!("lend {recruit} an item?"), picks)? {
        // What the loan displaces was never the warband's.
        let left = cx[seat].warchest.len() - 1;
        quarters::issue(cx, recruit, &owned);
        cx[seat].warchest.truncate(left);
    }
    Ok(())
}

/// After a finale, the reinforcements that have survived may stay if there is room.
pub fn settle_up(cx: &mut Cx, seat: Seat) -> Step {
    let borrowed: Vec<_> = cx
        .members(seat)
        .into_iter()
        .filter(|&it| cx[it].standing == Standing::Borrowed)
        .collect();
    borrowed
        .iter()
        .for_each(|&model| cx[model].standing = Standing::Discharged);
    for model in borrowed {
        if cx.has_room(seat) && cx.agrees(seat, format!("keep {model} in the warband?"), true)? {
            cx[model].standing = Standing::Serving;
        } else {
            let lent: Vec<_> = cx[model]
                .kit
                .extract_if(.., |owned| !owned.is_issued)
                .collect();
            cx[seat].warchest.extend(lent);
            cx.remove(model, Fate::Withdrew, None);
        }
    }
    Ok(())
}
