//! The move of a unit that is pushed back.

use super::offers::{stand, standing_cost};
use super::{Gait, Going, Trip, journey};
use crate::engine::{Fate, ModelId, Purpose, Step, UnitId};
use crate::rules::vor::battle::Battle;
use crate::rules::vor::game::{Game, heading};
use crate::rules::vor::scenario::Mission;
use crate::rules::vor::state::Status;
use crate::rules::vor::{damage, melee};
use crate::table::{Base, Cell, DistanceField, Form, Length, Reach, cells_between};

/// An enemy this near the straight way home is in the way.
const BERTH: Length = Length::inches(3);

pub fn flee(cx: &mut Game, unit: UnitId) -> Step {
    for model in cx.squad(unit) {
        get_free(cx, model)?;
    }
    let runners: Vec<_> = cx
        .squad(unit)
        .into_iter()
        .filter(|&it| cx.may_move(it).is_ok())
        .collect();
    let Some(&leader) = runners.first() else {
        return Ok(());
    };
    let base = cx.board[leader].base;
    let field = DistanceField::toward(
        cx.board.map(),
        refuge(cx, leader),
        base,
        &Gait::of(cx, leader),
    );
    let reaches: Vec<_> = runners
        .iter()
        .map(|&it| Going::new(cx, it, &runners).timidly().reach())
        .collect();
    let ends = best_ends(&reaches, |_, cell| field.distance(cell));

    let is_safe = reaches
        .iter()
        .any(|it| field.distance(it.mover().at) == Some(Length::ZERO));
    if is_safe
        || ends
            .iter()
            .zip(&reaches)
            .any(|(end, reach)| *end != reach.mover())
    {
        return journey(
            cx,
            &Trip::each(&runners, &reaches, &ends),
            Purpose::Retreat,
            "falls back",
        );
    }
    bolt(cx, &runners, &reaches)
}

fn get_free(cx: &mut Game, model: ModelId) -> Step {
    if cx.is(model, Status::Prone)
        && cx.may_use_legs(model).is_ok()
        && cx.legs(model) >= standing_cost(cx)
    {
        stand(cx, &[model])?;
    }
    while cx.is_on_table(model)
        && cx.may_act(model).is_ok()
        && cx.is_held_in_melee(model)
        && cx.legs(model) > 0
    {
        cx.model_mut(model).pay_with_legs(1);
        melee::break_away(cx, model)?;
    }
    Ok(())
}

/// Its deployment zone; or any cover, if an enemy is between.
fn refuge(battle: &Battle, leader: ModelId) -> Vec<Cell> {
    let (map, at) = (battle.board.map(), battle.board[leader].base.at);
    let zones = &battle.board[battle.seat_of(leader)].zones;
    let home = zones
        .iter()
        .map(|zone| zone.nearest_to(at))
        .min_by_key(|cell| cell.distance_squared(at));
    let home = home.unwrap_or(at);
    let is_between = |enemy: Base| {
        let is_nearer_home = enemy.at.distance_squared(home) < at.distance_squared(home);
        is_nearer_home && cells_between(at, home).any(|cell| enemy.gap(Base::point(cell)) <= BERTH)
    };
    if !battle
        .enemies(leader)
        .any(|enemy| is_between(battle.board[enemy].base))
    {
        return zones.iter().flat_map(|zone| zone.cells()).collect();
    }
    let cover = map
        .tiles()
        .filter(|(_, tile)| tile.terrain.height() > Length::INCH / 2);
    let shelters = cover.flat_map(|(cell, tile)| {
        let stands_in_it = tile.terrain.form() == Form::Area;
        cell.neighbours()
            .filter(move |_| !stands_in_it)
            .chain([cell])
    });
    shelters.filter(|&cell| map.contains(cell)).collect()
}

/// For each in turn, the free place that leaves it the least way to go; of equals, the cheapest.
fn best_ends(reaches: &[Reach], way_left: impl Fn(usize, Cell) -> Option<Length>) -> Vec<Base> {
    let mut ends: Vec<_> = reaches.iter().map(Reach::mover).collect();
    for (index, reach) in reaches.iter().enumerate() {
        let is_free = |base: Base| {
            ends.iter()
                .enumerate()
                .all(|(other, it)| other == index || !it.overlaps(base))
        };
        let places = reach
            .destinations()
            .filter(|it| is_free(reach.mover().moved_to(it.0)));
        let best = places
            .filter_map(|(cell, cost)| Some((way_left(index, cell)?, cost, cell)))
            .min();
        if let Some((.., cell)) = best {
            ends[index] = reach.mover().moved_to(cell);
        }
    }
    ends
}

/// With no way to safety they run in a random direction, which may be off the table.
fn bolt(cx: &mut Game, runners: &[ModelId], reaches: &[Reach]) -> Step {
    let facing = cx.random_facing(cx.board[runners[0]].unit)?;
    let goal_of =
        |&it: &ModelId| heading(cx.board[it].base.at, facing).cell_at(Length::inches(cx.legs(it)));
    let goals: Vec<_> = runners.iter().map(goal_of).collect();
    let ends = best_ends(reaches, |index, cell| Some(cell.distance(goals[index])));
    journey(
        cx,
        &Trip::each(runners, reaches, &ends),
        Purpose::Retreat,
        "bolts",
    )?;

    for (&model, goal) in runners.iter().zip(goals) {
        let (table, base) = (cx.board.map().zone(), cx.board[model].base);
        let runs_off = !table.contains(goal) && !table.holds(base.moved_to(base.at.step(facing)));
        if runs_off && cx.is_on_table(model) && cx.profiles.scenario.mission != Mission::Bloodbath {
            damage::casualty(cx, model, Fate::Fled, None)?;
        }
    }
    Ok(())
}
