//! What each kind of scenery does to sight, to fire and to vehicles.

use super::attack::Cover;
use crate::table::{Base, Cell, Facing, Form, Length, Map, Optics, Terrain};

/// Sight runs into and out of an area however deep it is.
const ANY_DEPTH: Length = Length::inches(1000);

/// Areas of one depth count as one area, so a wood beside a ruin needs a depth of its own.
pub const OPTICS: Optics = Optics::PLAIN
    .seeing_into(Terrain::Woods, Length::inches(999))
    .seeing_into(Terrain::Smoke, Length::inches(998))
    .seeing_into(Terrain::Floor, ANY_DEPTH);

/// How hard the ground is on a vehicle. Easiest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Going {
    Clear,
    /// Halves the move, but needs no test.
    Slow,
    Difficult,
    VeryDifficult,
}

impl Going {
    fn of(terrain: Terrain) -> Self {
        use Terrain::*;
        match terrain {
            Open | Road | Ladder | Smoke => Self::Clear,
            Scrub | Crater => Self::Slow,
            Woods | Hedge | Rubble | Hazard | ShallowWater => Self::Difficult,
            LowWall | Sandbags | Crates | Window | Floor | Roof | DeepWater => Self::VeryDifficult,
            Wall | Rock | Wreck | Chasm => Self::VeryDifficult,
        }
    }

    /// A ford is one step easier than its river.
    pub fn at(map: &Map, cell: Cell) -> Self {
        match map.terrain(cell).unwrap_or_default() {
            Terrain::ShallowWater if is_ford(map, cell) => Self::Slow,
            Terrain::DeepWater if is_ford(map, cell) => Self::Difficult,
            terrain => Self::of(terrain),
        }
    }

    /// The worst under the base.
    pub fn under(map: &Map, base: Base) -> Self {
        let cells = base.cells().map(|cell| Self::at(map, cell));
        cells.max().unwrap_or(Self::Clear)
    }

    /// The die that a vehicle needs to keep moving.
    pub fn need(self) -> Option<i32> {
        match self {
            Self::Clear | Self::Slow => None,
            Self::Difficult => Some(2),
            Self::VeryDifficult => Some(4),
        }
    }
}

/// A ford is where a road runs into the water and straight out on the other side.
fn is_ford(map: &Map, cell: Cell) -> bool {
    let bank_is_road = |way: Facing| {
        let cells = std::iter::successors(Some(cell), |cell| Some(cell.step(way)));
        let mut ground = cells.map_while(|cell| map.terrain(cell));
        ground.find(|terrain| !terrain.is_water()) == Some(Terrain::Road)
    };
    let crosses = |way: Facing| bank_is_road(way) && bank_is_road(way.opposite());
    crosses(Facing::North) || crosses(Facing::East)
}

/// The cover that a model in it or behind it has. None if it does not even conceal.
pub fn protection(terrain: Terrain) -> Option<Cover> {
    use Terrain::*;
    match terrain {
        Open | Road | Ladder | Hazard | ShallowWater | DeepWater | Chasm => None,
        Smoke => Some(Cover::None),
        Woods | Scrub | Crater | Hedge => Some(Cover::Soft),
        Rubble | Floor | Roof | LowWall | Sandbags | Crates | Window => Some(Cover::Hard),
        Wall | Rock | Wreck => Some(Cover::Hard),
    }
}

/// The best protection of the areas that the base stands in.
pub fn area_protection(map: &Map, base: Base) -> Option<Cover> {
    let areas = terrain_under(map, base).filter(|terrain| terrain.form() == Form::Area);
    areas.filter_map(protection).max()
}

pub fn is_wading(map: &Map, base: Base) -> bool {
    terrain_under(map, base).any(Terrain::is_water)
}

fn terrain_under(map: &Map, base: Base) -> impl Iterator<Item = Terrain> {
    base.cells().filter_map(|cell| map.terrain(cell))
}
