//! A town: streets that cut the table into blocks, a building on most, and barricades.

use super::layout::Layout;
use super::pieces::{self, Outline};
use super::{Density, between, buildings};
use crate::dice::Dice;
use crate::table::{Facing, Map, Terrain, Zone};

const STREET_WIDTH: i16 = 2;

/// The smallest building, and a pavement all round it.
const SMALLEST_BLOCK: i16 = 7;

pub fn build(layout: &mut Layout, density: Density, dice: &mut Dice) {
    let (built_in_ten, area_per_barricade) = match density {
        Density::Sparse => (5, 200),
        Density::Normal => (7, 120),
        Density::Dense => (10, 70),
    };
    let quarter = layout.quarter();
    for side in [Facing::East, Facing::South] {
        layout.pave(quarter.edge(side, STREET_WIDTH));
    }
    let off_the_avenues = Zone {
        last: quarter.last.offset(-STREET_WIDTH, -STREET_WIDTH),
        ..quarter
    };
    let mut blocks = divide(off_the_avenues, layout, dice);
    dice.shuffle(&mut blocks);
    let built = (blocks.len() * built_in_ten).div_ceil(10);
    for (turn, block) in blocks.into_iter().enumerate() {
        let plot = block.grown(-1);
        let piece = if turn < built && block.width().min(block.depth()) >= SMALLEST_BLOCK {
            building(plot, dice)
        } else {
            vacant_lot(plot, dice)
        };
        layout.place(piece, plot);
    }
    place_monument(layout);
    let streets = quarter.grown(1).intersection(layout.table().grown(-1));
    for _ in 0..quarter.area().div_ceil(area_per_barricade) {
        let piece = match dice.below(2) {
            0 => pieces::fence(Terrain::Sandbags, 3, dice),
            _ => pieces::clutter(dice),
        };
        layout.scatter(piece, streets, 1, dice);
    }
}

/// Runs a street across the longer side, and again, until the blocks are too small to cut.
fn divide(block: Zone, layout: &mut Layout, dice: &mut Dice) -> Vec<Zone> {
    let (side, length) = if block.width() > block.depth() {
        (Facing::West, block.width())
    } else {
        (Facing::North, block.depth())
    };
    let to_share = length - STREET_WIDTH;
    if to_share < 2 * SMALLEST_BLOCK {
        return vec![block];
    }
    let least = (to_share * 2 / 5).max(SMALLEST_BLOCK);
    let near = between(dice, least, to_share - least);
    let with_street = block.edge(side, near + STREET_WIDTH);
    layout.pave(with_street.edge(side.opposite(), STREET_WIDTH));
    let mut blocks = divide(block.edge(side, near), layout, dice);
    let far = block.edge(side.opposite(), to_share - near);
    blocks.extend(divide(far, layout, dice));
    blocks
}

fn building(plot: Zone, dice: &mut Dice) -> Map {
    let (width, depth) = (plot.width(), plot.depth());
    match dice.below(4) {
        0 => buildings::blockhouse(width.min(8), depth.min(8), dice),
        1 => buildings::house(width, depth, dice),
        _ => buildings::ruin(width, depth, dice),
    }
}

fn vacant_lot(plot: Zone, dice: &mut Dice) -> Map {
    let outline = Outline::ragged(plot.width().min(5), plot.depth().min(5), dice);
    match dice.below(3) {
        0 => outline.patch(Terrain::Woods, Terrain::Open),
        1 => outline.patch(Terrain::Crater, Terrain::Open),
        _ => outline.patch(Terrain::Rubble, Terrain::Open),
    }
}

/// Stands where the avenues cross, so that they are not one long line of fire.
fn place_monument(layout: &mut Layout) {
    let table = layout.table();
    let mut monument = Map::open(2 - table.width() % 2, 2 - table.depth() % 2);
    monument.fill(monument.zone(), Terrain::Rock);
    layout.place(monument, table);
}
