//! Buildings, each drawn on a map of its own, at least five cells a side.

use super::{between, one_of};
use crate::dice::Dice;
use crate::table::{Facing, Map, Terrain, Tile, Zone};

const SIDES: [Facing; 4] = [Facing::North, Facing::East, Facing::South, Facing::West];

/// Wide enough for a large base.
const DOOR_WIDTH: usize = 2;

const WINDOW_SPACING: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Building {
    House,
    Ruin,
    Blockhouse,
}

impl Building {
    pub const ALL: [Self; 3] = [Self::House, Self::Ruin, Self::Blockhouse];

    pub const SHORTEST_SIDE: i16 = 5;

    pub const fn name(self) -> &'static str {
        match self {
            Self::House => "house",
            Self::Ruin => "ruin",
            Self::Blockhouse => "blockhouse",
        }
    }

    /// A side that is too short is lengthened.
    pub fn plan(self, width: i16, depth: i16, dice: &mut Dice) -> Map {
        let [width, depth] = [width, depth].map(|side| side.max(Self::SHORTEST_SIDE));
        match self {
            Self::House => house(width, depth, dice),
            Self::Ruin => ruin(width, depth, dice),
            Self::Blockhouse => blockhouse(width, depth, dice),
        }
    }
}

/// Four walls with windows, and a door in two of them.
pub fn house(width: i16, depth: i16, dice: &mut Dice) -> Map {
    let mut house = Map::open(width, depth);
    house.fill(house.zone(), Terrain::Wall);
    house.fill(house.zone().grown(-1), Terrain::Floor);
    let mut sides = SIDES;
    dice.shuffle(&mut sides);
    for (turn, side) in sides.into_iter().enumerate() {
        let wall: Vec<_> = between_corners(house.zone(), side).cells().collect();
        for &cell in wall.iter().skip(1).step_by(WINDOW_SPACING) {
            house.set_terrain(cell, Terrain::Window);
        }
        if turn < 2 {
            let places: Vec<_> = wall.windows(DOOR_WIDTH).collect();
            for &cell in one_of(dice, &places) {
                house.set_terrain(cell, Terrain::Floor);
            }
        }
    }
    house
}

/// A house with one corner fallen in.
pub fn ruin(width: i16, depth: i16, dice: &mut Dice) -> Map {
    let mut ruin = house(width, depth, dice);
    let corner = ruin.zone().edge(one_of(dice, &SIDES).turned(1), 1).first;
    let damage = i32::from(between(dice, 3, width.min(depth) - 2));
    for cell in ruin.cells() {
        let (columns, rows) = corner.vector_to(cell);
        let is_wall = ruin.terrain(cell) != Some(Terrain::Floor);
        match columns.abs() + rows.abs() {
            0 => ruin.set_terrain(cell, Terrain::Open),
            steps if steps < damage => ruin.set_terrain(cell, Terrain::Rubble),
            steps if steps == damage && is_wall => ruin.set_terrain(cell, Terrain::LowWall),
            _ => {}
        }
    }
    ruin
}

/// A flat roof behind a parapet, with a ladder at each end.
pub fn blockhouse(width: i16, depth: i16, dice: &mut Dice) -> Map {
    let mut block = Map::open(width, depth);
    let (ends, roof) = if width > depth {
        (Facing::East, block.zone().middle(width - 2, depth))
    } else {
        (Facing::North, block.zone().middle(width, depth - 2))
    };
    let ground = Terrain::Wall.height();
    let terrain = Terrain::LowWall;
    for cell in roof.cells() {
        block.set_tile(cell, Tile { terrain, ground });
    }
    block.fill(roof.grown(-1), Terrain::Roof);
    for side in [ends, ends.opposite()] {
        let parapet: Vec<_> = between_corners(roof, side).cells().collect();
        let gap = one_of(dice, &parapet);
        block.set_terrain(gap, Terrain::Roof);
        block.set_terrain(gap.step(side), Terrain::Ladder);
    }
    block
}

fn between_corners(building: Zone, side: Facing) -> Zone {
    match side {
        Facing::North | Facing::South => building.against(side, building.width() - 2, 1),
        _ => building.against(side, 1, building.depth() - 2),
    }
}
