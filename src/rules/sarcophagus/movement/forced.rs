//! Changes of place that are no move of the model's own.

use super::heights::{fall, plummet};
use super::{Moves, Stride, come_down, let_loose};
use crate::rules::sarcophagus::common::*;
use crate::table::{Form, Ray};

/// Sets a model down on a cell, or as near to it as there is room.
pub fn put(cx: &mut Cx, model: ModelId, wanted: Cell) {
    put_where(cx, model, wanted, |_, _| true);
}

/// Sets newcomers down round a cell, out of contact with the enemy.
pub fn settle(cx: &mut Cx, models: &[ModelId], wanted: Cell) {
    for &model in models {
        let side = cx[model].side;
        put_where(cx, model, wanted, |world, base| {
            world.is_clear_of_foes(side, base, 1)
        });
    }
}

fn put_where(cx: &mut Cx, model: ModelId, wanted: Cell, suits: impl Fn(&World, Base) -> bool) {
    let (table, base) = (cx.board.map().zone(), cx.base_of(model));
    let wanted = table.nearest_to(wanted);
    let within = |margin| {
        let around = Zone::spanning(wanted, wanted)
            .grown(margin)
            .intersection(table);
        let is_free = |&cell: &Cell| {
            cx.has_room(model, base.moved_to(cell)) && suits(cx, base.moved_to(cell))
        };
        around
            .cells()
            .filter(is_free)
            .min_by_key(|cell| cell.distance_squared(wanted))
    };
    let margins = [0, 3, table.width().max(table.depth())];
    if let Some(cell) = margins.into_iter().find_map(within) {
        come_down(cx, model);
        let_loose(cx, model);
        cx.emit(Event::Placed(model, cell, base.facing));
    }
}

pub fn trade_places(cx: &mut Cx, one: ModelId, other: ModelId) {
    let (here, there) = (cx.cell_of(one), cx.cell_of(other));
    cx.emit(Event::Lifted(other));
    put(cx, one, there);
    put(cx, other, here);
}

/// Moves a model out of contact with its enemies, if it can be done within so many inches.
pub fn step_clear(cx: &mut Cx, model: ModelId, distance: i32) {
    // Half an inch more lets a step of one inch be taken on the diagonal.
    let allowance = inches(distance) + Length::INCH / 2;
    let moves = Moves::new(cx, Stride::free(model, allowance).avoiding_foes());
    if let Some(travel) = moves.best(|_, cost| (cost - inches(distance)).abs()) {
        come_down(cx, model);
        let_loose(cx, model);
        cx.follow(&travel.route(cx));
    }
}

/// Pushes a model straight away from something.
pub fn drive_back(cx: &mut Cx, model: ModelId, from: Base, distance: i32) -> Step {
    let base = cx.base_of(model);
    slide(
        cx,
        model,
        Ray::between(from, base).moved_to(Base::point(base.at)),
        distance,
    )
}

/// Pulls a model straight toward something.
pub fn draw_in(cx: &mut Cx, model: ModelId, toward: Base, distance: i32) -> Step {
    let base = cx.base_of(model);
    let distance = distance.min(base.gap(toward).inches_rounded_up());
    slide(
        cx,
        model,
        Ray::between(base, toward).moved_to(Base::point(base.at)),
        distance,
    )
}

/// Obstacles stop it, and a drop is a fall.
fn slide(cx: &mut Cx, model: ModelId, ray: Ray, distance: i32) -> Step {
    if !cx.is_present(model) || cx[model].is_by_nature(Nature::Vehicle) {
        return Ok(());
    }
    let (start, can_fall) = (cx.base_of(model), !cx[model].is_by_nature(Nature::Hovers));
    let (mut at, mut drop) = (start.at, Length::ZERO);
    for next in (1..=distance).map(|step| ray.cell_at(inches(step))) {
        if can_fall && cx.terrain_at(next) == Terrain::Chasm {
            return plummet(cx, model);
        }
        let descent = cx.level_at(model, at) - cx.level_at(model, next);
        let is_blocked =
            cx.terrain_at(next).form() == Form::Linear || descent + Length::INCH < Length::ZERO;
        if is_blocked || drop > Length::INCH || !cx.has_room(model, start.moved_to(next)) {
            break;
        }
        (at, drop) = (next, descent);
    }
    if at != start.at {
        come_down(cx, model);
        let_loose(cx, model);
        cx.emit(Event::Moved(model, vec![start.at, at], start.facing));
    }
    if can_fall && drop > Length::INCH {
        fall(cx, model, drop)?;
    }
    Ok(())
}
