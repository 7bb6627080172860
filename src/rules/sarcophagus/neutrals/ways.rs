//! How a neutral picks its way.

use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::movement::{Moves, Stride, Travel, Way};
use crate::table::{DistanceField, Mobility, Tile};

/// How much of a move a neutral gives up to end by cover, or out of sight.
const WORTH_OF_COVER: Length = inches(2);
const WORTH_OF_STEALTH: Length = inches(3);

/// Over the whole table, whoever is in the way.
struct AsTheCrowWalks {
    hovers: bool,
}

impl Mobility for AsTheCrowWalks {
    fn rate(&self, _: Cell, tile: Tile) -> Option<u8> {
        (self.hovers || tile.terrain.bears_weight()).then_some(1)
    }

    fn climb(&self, from: Tile, to: Tile) -> Option<Length> {
        let height = (to.ground - from.ground).abs();
        Some(if self.hovers || height <= Length::INCH {
            Length::ZERO
        } else {
            height
        })
    }
}

/// One move action that brings it nearer to a cell, by cover if that costs little.
pub(super) fn toward(
    world: &World,
    model: ModelId,
    goal: Cell,
    unseen_by: Option<ModelId>,
) -> Option<Travel> {
    if world.is_engaged(model) {
        return None;
    }
    let (base, goal) = (world.base_of(model), world.firm_ground_near(goal));
    let mobility = AsTheCrowWalks {
        hovers: world[model].is_by_nature(Nature::Hovers),
    };
    let field = DistanceField::toward(world.board.map(), [goal], base, &mobility);
    let left = |cell: Cell| {
        field
            .distance(cell)
            .unwrap_or_else(|| cell.distance(goal) + inches(100))
    };
    let moves = Moves::new(world, Stride::next(world, model));
    let least = moves
        .cells()
        .map(left)
        .min()
        .filter(|&least| least < left(base.at))?;
    let is_hidden = |cell| {
        unseen_by.is_some_and(|foe| {
            !world
                .sight()
                .sees(world.board.figure(foe), world.figure_at(model, cell))
        })
    };
    moves.best(|cell, cost| {
        let is_candidate = left(cell) < left(base.at) && left(cell) <= least + WORTH_OF_STEALTH;
        let bonus = match is_candidate {
            true if is_hidden(cell) => WORTH_OF_STEALTH,
            true if left(cell) > WORTH_OF_COVER && world.is_by_cover(base.moved_to(cell)) => {
                WORTH_OF_COVER
            }
            _ => Length::ZERO,
        };
        (left(cell) - bonus, cost)
    })
}

/// One move straight toward a cell, as far as it goes.
pub(super) fn straight(world: &World, model: ModelId, goal: Cell) -> Option<Travel> {
    let moves = Moves::new(world, Stride::next(world, model).avoiding_foes().heedless());
    let travel = moves.best(|cell, cost| (cell.distance_squared(goal), cost))?;
    let is_nearer =
        travel.end().distance_squared(goal) < world.cell_of(model).distance_squared(goal);
    (is_nearer && travel.way != Way::Risky).then_some(travel)
}

pub(super) fn into_contact(world: &World, model: ModelId, foe: ModelId) -> Option<Travel> {
    let stride = Stride::next(world, model);
    let is_near = !world.is_engaged(model) && world.board.gap(model, foe) <= stride.allowance;
    is_near.then(|| Moves::new(world, stride).engaging(world, foe))?
}

/// A move to cover from which it still has the target in range and sight.
pub(super) fn to_cover(
    world: &World,
    model: ModelId,
    target: ModelId,
    range: Length,
) -> Option<Travel> {
    let (moves, foe) = (
        Moves::new(world, Stride::next(world, model).avoiding_foes()),
        world.board.figure(target),
    );
    let will_do = |cell: Cell| {
        let own = world.figure_at(model, cell);
        world.is_by_cover(own.base)
            && own.base.gap(foe.base) <= range
            && world.sight().sees(own, foe)
            && world.scenery_cover(foe, own).tier > Tier::None
    };
    moves
        .best(|cell, cost| (!will_do(cell), cost))
        .filter(|travel| will_do(travel.end()))
}
