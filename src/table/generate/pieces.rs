//! Natural features and small cover, each drawn on a map of its own.

use super::{between, one_of};
use crate::dice::Dice;
use crate::table::{Cell, Facing, Length, Map, Terrain, Tile, Zone};

/// A rectangle with its corners cut off, like a piece cut from board.
pub struct Outline {
    zone: Zone,
    /// Clockwise from the north-west.
    cuts: [i16; 4],
}

impl Outline {
    pub fn ragged(width: i16, depth: i16, dice: &mut Dice) -> Self {
        let most = width.min(depth) / 2;
        Self {
            zone: Zone::sized(Cell::new(0, 0), width, depth),
            cuts: std::array::from_fn(|_| between(dice, 1, most)),
        }
    }

    /// The same from every side.
    pub fn regular(width: i16, depth: i16) -> Self {
        Self {
            zone: Zone::sized(Cell::new(0, 0), width, depth),
            cuts: [width.min(depth) / 3; 4],
        }
    }

    /// Filled with `core`, with a little `fringe` round the corners.
    pub fn patch(&self, core: Terrain, fringe: Terrain) -> Map {
        self.draw(|inset| match inset {
            0.. => core.into(),
            -1 => fringe.into(),
            _ => Tile::default(),
        })
    }

    pub fn pond(&self) -> Map {
        self.draw(|inset| match inset {
            2.. => Terrain::DeepWater.into(),
            0.. => Terrain::ShallowWater.into(),
            _ => Tile::default(),
        })
    }

    /// In terraces two cells wide, so that every slope can be walked.
    pub fn hill(&self) -> Map {
        self.draw(|inset| Tile {
            terrain: Terrain::Open,
            ground: Length::inches(((inset + 2) / 2).clamp(0, 3).into()),
        })
    }

    fn draw(&self, tile_at_inset: impl Fn(i16) -> Tile) -> Map {
        let mut piece = Map::open(self.zone.width(), self.zone.depth());
        for cell in self.zone.cells() {
            piece.set_tile(cell, tile_at_inset(self.inset(cell)));
        }
        piece
    }

    /// How many cells in from the edge; negative outside it.
    fn inset(&self, cell: Cell) -> i16 {
        let (west, east) = (cell.column, self.zone.last.column - cell.column);
        let (north, south) = (cell.row, self.zone.last.row - cell.row);
        let from_corners = [north + west, north + east, south + east, south + west];
        let from_cuts = from_corners.into_iter().zip(self.cuts);
        let from_sides = west.min(east).min(north).min(south);
        from_cuts.fold(from_sides, |least, (steps, cut)| least.min(steps - cut))
    }
}

/// A straight run, or one with a short return at its end.
pub fn fence(kind: Terrain, longest: i16, dice: &mut Dice) -> Map {
    let (run, turn) = (between(dice, 3, longest), one_of(dice, &[1, 1, 2, 3]));
    let (width, depth) = one_of(dice, &[(run, turn), (turn, run)]);
    let mut piece = Map::open(width, depth);
    let sides = [
        one_of(dice, &[Facing::North, Facing::South]),
        one_of(dice, &[Facing::East, Facing::West]),
    ];
    for side in sides {
        piece.fill(piece.zone().edge(side, 1), kind);
    }
    piece
}

/// Something man-made to duck behind.
pub fn clutter(dice: &mut Dice) -> Map {
    let drawings: [&[&str]; 7] = [
        &["xx", ".x"],
        &["x", "x"],
        &["xx"],
        &["XX"],
        &["X", "X"],
        &["uu", "uu"],
        &[".::", "::."],
    ];
    drawn(one_of(dice, &drawings))
}

/// Something natural to duck behind.
pub fn boulders(dice: &mut Dice) -> Map {
    let drawings: [&[&str]; 4] = [
        &["RR", ":R"],
        &["R:", "R."],
        &[":RR"],
        &[".,,", ",,,", ",,."],
    ];
    drawn(one_of(dice, &drawings))
}

fn drawn(rows: &[&str]) -> Map {
    Map::from_rows("", rows).expect("the drawing is sound")
}
