//! Single models that come onto the table at the top of a Table Turn.

use super::deployment::{EDGE_DEPTH, send_in};
use crate::engine::Presence;
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::fighter::Entrance;

const INFILTRATES_ON: i32 = 7;
const STRAGGLES_IN_ON: i32 = 6;

/// Scouts that hit a snag start off the table.
pub(super) fn hold_back_scouts(cx: &mut Cx) {
    for seat in cx.board.seats() {
        let stragglers = &cx.profiles.errands[seat.index()].stragglers;
        let is_late = |&model: &ModelId| {
            cx[model]
                .serial
                .is_some_and(|serial| stragglers.contains(&serial))
        };
        for model in cx.roster(Some(seat)).filter(is_late).collect::<Vec<_>>() {
            cx[model].duty.entrance = Some(Entrance::Straggling);
        }
    }
}

pub fn late_entrances(cx: &mut Cx) -> Step {
    let absent = cx
        .board
        .models()
        .filter(|model| model.presence == Presence::Reserve);
    for model in absent.map(|model| model.id).collect::<Vec<_>>() {
        if let Some(entrance) = cx[model].duty.entrance {
            enter(cx, model, entrance)?;
        }
    }
    Ok(())
}

fn enter(cx: &mut Cx, model: ModelId, entrance: Entrance) -> Step {
    let (side, middle) = (cx[model].side, cx.board.map().zone().centre());
    let is_far = move |world: &World, base| world.is_clear_of_foes(side, base, 12);
    match entrance {
        Entrance::Infiltrating { is_sure }
            if cx.board.turn() > 1 && (is_sure || infiltrates(cx, model)?) =>
        {
            send_in(cx, vec![model], middle, move |world, base| {
                world.nearest_edge(base).0 < inches(EDGE_DEPTH) && is_far(world, base)
            })
        }
        Entrance::Straggling if cx.rolls_at_least(STRAGGLES_IN_ON, model, "catching up")? => {
            let zones = cx.zones_for(cx.board[model].unit);
            send_in(cx, vec![model], middle, move |_, base| {
                zones.iter().any(|zone| zone.holds(base))
            })
        }
        Entrance::InTerrain => send_in(cx, vec![model], cx.cell_of(model), move |world, base| {
            world.is_by_cover(base) && is_far(world, base)
        }),
        Entrance::BesideAnAlly => {
            let is_beside = move |world: &World, base: Base| {
                world
                    .present(side)
                    .any(|ally| world.base_of(ally).touches(base))
            };
            send_in(cx, vec![model], cx.cell_of(model), is_beside)
        }
        _ => Ok(()),
    }
}

fn infiltrates(cx: &mut Cx, model: ModelId) -> Step<bool> {
    if cx.may(
        model,
        "like-a-fox",
        "roll to enter now, rather than enter surely next turn?",
        true,
    )? {
        return cx.rolls_at_least(INFILTRATES_ON, model, "entering");
    }
    cx[model].duty.entrance = Some(Entrance::Infiltrating { is_sure: true });
    Ok(false)
}
