//! Moves that end in base contact: charging, closing, piling in and boarding.

use super::scope::{Outset, Scope, is_free};
use super::way::Way;
use super::{Gait, March};
use crate::engine::{Model, Step, UnitId};
use crate::rules::void::{Battle, Cx};
use crate::table::{Base, Foe, Length, OnFoot, Quarter, Reach, plan_contact};

/// Engages as many models of the foes as can be, and brings the rest as near as they can come.
pub fn approach(battle: &Battle, unit: UnitId, foes: &[UnitId], gait: Gait) -> Option<March> {
    plan(battle, unit, foes, gait, Outset::Standstill)
}

fn plan(
    battle: &Battle,
    unit: UnitId,
    foes: &[UnitId],
    gait: Gait,
    outset: Outset,
) -> Option<March> {
    let scope = Scope::new(battle, unit, gait, outset)?;
    let foe = |model: &Model| Foe {
        base: model.base,
        engaged: battle.opponents(model.id).any(|it| it.unit != unit),
    };
    let foes: Vec<_> = foes
        .iter()
        .flat_map(|&unit| battle.troops(unit))
        .map(foe)
        .collect();
    let ways = scope.ways(battle);
    let is_busy = |way: &Way| battle.opponents(way.model).next().is_some();
    let reaches = ways.iter().map(|way| {
        // A model that is fighting some other unit stays to fight it.
        let reach = way.reach()?;
        let rooted = || Reach::new(battle.board.map(), reach.mover(), Length::ZERO, &OnFoot);
        Some(if is_busy(way) {
            rooted()
        } else {
            reach.clone()
        })
    });
    if let Some(reaches) = reaches.collect::<Option<Vec<_>>>() {
        return Some(scope.march(battle, &plan_contact(&reaches, &foes)));
    }
    let mut ends: Vec<_> = ways
        .iter()
        .map(|way| battle.board[way.model].base)
        .collect();
    for (index, way) in ways.iter().enumerate().filter(|(_, way)| !is_busy(way)) {
        let flaws = |&&(end, cost): &&(Base, Length)| {
            let to_foe = |foe: &Foe| {
                let is_taken = foe.engaged || ends[..index].iter().any(|it| it.touches(foe.base));
                (
                    end.gap(foe.base),
                    Quarter::of(end, foe.base) != Quarter::Front,
                    is_taken,
                )
            };
            (foes.iter().map(to_foe).min(), cost)
        };
        let free = way
            .ends
            .iter()
            .filter(|(end, _)| is_free(&ends, index, *end));
        ends[index] = free.min_by_key(flaws).map_or(ends[index], |(end, _)| *end);
    }
    Some(scope.march(battle, &ends))
}

/// A vehicle that fails a turn tries again with what is left of its move.
pub fn close_in(cx: &mut Cx, unit: UnitId, foes: &[UnitId], gait: Gait) -> Step {
    let mut outset = Outset::Standstill;
    while cx
        .troops(unit)
        .any(|model| cx.opponents(model.id).next().is_none())
        && let Some(march) = plan(cx, unit, foes, gait, outset)
        && let Some(left) = march.follow(cx)?
    {
        outset = Outset::Midway(left);
    }
    Ok(())
}

/// Whether a move order could bring each model of the unit up against this base.
pub fn can_all_touch(battle: &Battle, unit: UnitId, base: Base) -> bool {
    let scope = Scope::new(battle, unit, Gait::Rush, Outset::Standstill);
    scope.is_some_and(|scope| {
        let can_touch = |way: &Way| way.cost_to_touch(base).is_some();
        can_touch(&scope.lead) && scope.ways(battle).iter().all(can_touch)
    })
}
