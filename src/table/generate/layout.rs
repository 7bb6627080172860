//! Pieces of scenery, each set down four times over.

use super::between;
use crate::dice::Dice;
use crate::table::{Cell, Map, Terrain, Tile, Zone};

/// How many places a piece is tried in before it is given up.
const TRIES: usize = 40;

/// A piece is a small map, whose bare cells let what is under it show.
struct Placed {
    piece: Map,
    zone: Zone,
}

pub struct Layout {
    /// What is under the pieces.
    ground: Map,
    placed: Vec<Placed>,
}

impl Layout {
    pub fn new(width: i16, depth: i16) -> Self {
        Self {
            ground: Map::open(width, depth),
            placed: Vec::new(),
        }
    }

    pub fn table(&self) -> Zone {
        self.ground.zone()
    }

    /// The north-west quarter.
    pub fn quarter(&self) -> Zone {
        Zone::spanning(self.table().first, self.table().centre())
    }

    pub fn pave(&mut self, road: Zone) {
        for image in self.images_of_zone(road) {
            self.ground.fill(image, Terrain::Road);
        }
    }

    /// Centres a piece in a zone, whatever is there.
    pub fn place(&mut self, piece: Map, within: Zone) {
        let zone = within.middle(piece.width(), piece.depth());
        self.placed.push(Placed { piece, zone });
    }

    /// Puts a piece somewhere in a zone, `clearance` from all others; says whether it found room.
    pub fn scatter(&mut self, piece: Map, within: Zone, clearance: i16, dice: &mut Dice) -> bool {
        let spare = (
            within.width() - piece.width(),
            within.depth() - piece.depth(),
        );
        if spare.0 < 0 || spare.1 < 0 {
            return false;
        }
        for _ in 0..TRIES {
            let (columns, rows) = (between(dice, 0, spare.0), between(dice, 0, spare.1));
            let first = within.first.offset(columns, rows);
            let zone = Zone::sized(first, piece.width(), piece.depth());
            if self.is_clear(zone, clearance) {
                self.placed.push(Placed { piece, zone });
                return true;
            }
        }
        false
    }

    /// Takes away the last few pieces, and at least one.
    pub fn thin_out(&mut self) {
        assert!(!self.placed.is_empty(), "a bare table needs no thinning");
        self.placed.truncate(self.placed.len() * 15 / 16);
    }

    pub fn to_map(&self) -> Map {
        let mut map = self.ground.clone();
        for Placed { piece, zone } in &self.placed {
            for (cell, tile) in piece.tiles().filter(|&(_, tile)| tile != Tile::default()) {
                for image in self.images(zone.first.offset(cell.column, cell.row)) {
                    map.set_tile(image, tile);
                }
            }
        }
        map
    }

    fn is_clear(&self, zone: Zone, clearance: i16) -> bool {
        let [_, own_images @ ..] = self.images_of_zone(zone);
        let others = self
            .placed
            .iter()
            .flat_map(|it| self.images_of_zone(it.zone));
        let mut taken = own_images.into_iter().chain(others);
        taken.all(|other| zone.grown(clearance).intersection(other).area() == 0)
    }

    /// A cell and its three counterparts: by quarter turns on a square table, which looks the
    /// more natural, and by reflection on any other.
    fn images(&self, cell: Cell) -> [Cell; 4] {
        let opposite = self.ground.opposite(cell);
        let beside = if self.ground.width() == self.ground.depth() {
            Cell::new(opposite.row, cell.column)
        } else {
            Cell::new(opposite.column, cell.row)
        };
        [cell, beside, opposite, self.ground.opposite(beside)]
    }

    fn images_of_zone(&self, zone: Zone) -> [Zone; 4] {
        let (firsts, lasts) = (self.images(zone.first), self.images(zone.last));
        std::array::from_fn(|image| Zone::spanning(firsts[image], lasts[image]))
    }
}
