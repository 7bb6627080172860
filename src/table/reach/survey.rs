//! The going for one base, asked of the rules once for each position.

use super::snags::Snags;
use super::{Entry, Mobility};
use crate::table::grid::Grid;
use crate::table::line::Line;
use crate::table::{Base, Cell, Footprint, Length, Map, Terrain, Tile, Zone};

/// The going with the base at one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Footing {
    tile: Tile,
    rate: u8,
    entry: Entry,
}

impl Footing {
    const BARRED: Self = Self {
        tile: Tile {
            terrain: Terrain::Open,
            ground: Length::ZERO,
        },
        rate: 1,
        entry: Entry::Barred,
    };

    fn of(map: &Map, base: Base, mobility: &impl Mobility) -> Option<Self> {
        let mut footing = Self::BARRED;
        let mut tread = |cell| {
            let tile = map.tile(cell)?;
            footing.rate = footing.rate.max(mobility.rate(cell, tile)?);
            footing.tile = std::cmp::max_by_key(footing.tile, tile, |&tile| support(tile));
            Some(())
        };
        match base.footprint {
            Footprint::SINGLE => tread(base.at)?,
            _ => base.cells().try_for_each(tread)?,
        }
        footing.entry = mobility.entry(base);
        Some(footing)
    }
}

/// Ranks the tiles under a base by which it stands on: the highest, and a ladder before others.
fn support(tile: Tile) -> (Length, bool, Terrain) {
    (tile.ground, tile.terrain == Terrain::Ladder, tile.terrain)
}

#[derive(Debug, Clone)]
pub(super) struct Survey {
    footings: Grid<Footing>,
}

impl Survey {
    /// Positions that are not `wanted` count as barred.
    pub fn new(
        map: &Map,
        window: Zone,
        base: Base,
        mobility: &impl Mobility,
        wanted: impl Fn(Cell) -> bool,
    ) -> Self {
        let footing = |cell| {
            let asked = wanted(cell).then(|| Footing::of(map, base.moved_to(cell), mobility));
            asked.flatten().unwrap_or(Footing::BARRED)
        };
        Self {
            footings: Grid::from_fn(window, footing),
        }
    }

    /// Frees the place where a base already stands, whatever the rules say of entering it.
    pub fn let_out(&mut self, map: &Map, base: Base) {
        let tiles = base.cells().filter_map(|cell| map.tile(cell));
        let footing = Footing {
            tile: tiles.max_by_key(|&tile| support(tile)).unwrap_or_default(),
            entry: Entry::Free,
            ..self.footing(base.at)
        };
        self.footings.set(base.at, footing);
    }

    pub fn window(&self) -> Zone {
        self.footings.zone()
    }

    pub fn may_enter(&self, cell: Cell) -> bool {
        self.footing(cell).entry != Entry::Barred
    }

    pub fn may_stop(&self, cell: Cell) -> bool {
        matches!(self.footing(cell).entry, Entry::Free | Entry::EndsMove)
    }

    pub fn may_go_on(&self, cell: Cell) -> bool {
        matches!(self.footing(cell).entry, Entry::Free | Entry::PassThrough)
    }

    pub fn rate(&self, cell: Cell) -> i64 {
        i64::from(self.footing(cell).rate)
    }

    /// Marks all but the easiest going on the level of the cell given.
    pub fn snags(&self, level_with: Cell) -> Snags {
        let ground = self.footing(level_with).tile.ground;
        Snags::count(self.window(), |cell| {
            let footing = self.footing(cell);
            footing.rate > 1 || footing.tile.ground != ground || !self.may_go_on(cell)
        })
    }

    /// The cost of a step to a neighbouring cell, climbing included.
    pub fn step(&self, from: Cell, to: Cell, mobility: &impl Mobility) -> Option<Length> {
        let (here, there) = (self.footing(from), self.footing(to));
        let is_diagonal = from.column != to.column && from.row != to.row;
        let sides = [
            Cell::new(to.column, from.row),
            Cell::new(from.column, to.row),
        ];
        if there.entry == Entry::Barred || (is_diagonal && self.is_pinched(here, there, sides)) {
            return None;
        }
        let length = if is_diagonal {
            Length::DIAGONAL
        } else {
            Length::INCH
        };
        let both_halves = length.thousandths() * (i32::from(here.rate) + i32::from(there.rate));
        Some(Length::from_thousandths((both_halves + 1) / 2) + climb(here, there, mobility)?)
    }

    /// The cost of going straight; none if the way is barred, or has a climb to pay for.
    pub fn leg(&self, from: Cell, to: Cell, mobility: &impl Mobility) -> Option<Length> {
        let line = Line::between(from, to);
        let mut here = self.footing(from);
        let mut rated_ticks = 0;
        for crossing in line.crossings() {
            let there = self.footing(crossing.cell);
            let is_pinched = |sides| self.is_pinched(here, there, sides);
            if here.entry == Entry::EndsMove
                || there.entry == Entry::Barred
                || crossing.corner.is_some_and(is_pinched)
                || climb(here, there, mobility)? != Length::ZERO
            {
                return None;
            }
            rated_ticks += i64::from(crossing.ticks()) * i64::from(there.rate);
            here = there;
        }
        Some(line.length_of(rated_ticks))
    }

    /// Whether a diagonal step would slip between two walls, or two cliffs.
    fn is_pinched(&self, here: Footing, there: Footing, sides: [Cell; 2]) -> bool {
        let highest_step = here.tile.ground.max(there.tile.ground) + Length::INCH;
        sides.into_iter().all(|side| {
            let side = self.footing(side);
            side.entry == Entry::Barred || side.tile.ground > highest_step
        })
    }

    fn footing(&self, cell: Cell) -> Footing {
        self.footings.get(cell).unwrap_or(Footing::BARRED)
    }
}

fn climb(here: Footing, there: Footing, mobility: &impl Mobility) -> Option<Length> {
    if here.tile.ground == there.tile.ground {
        return Some(Length::ZERO);
    }
    mobility.climb(here.tile, there.tile)
}
