//! Places on a table of any size, and the scenery that a scenario insists on.

use std::collections::BTreeSet;

use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::ground;
use crate::table::{Template, Tile};

/// So many hundredths of the way across the table, and down it.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Spot(u8, u8);

impl Spot {
    pub fn cell(self, world: &World) -> Cell {
        let table = world.board.map().zone();
        let along = |share: u8, extent: i16| (i32::from(share) * i32::from(extent) / 100) as i16;
        table.nearest_to(Cell::new(
            along(self.0, table.width()),
            along(self.1, table.depth()),
        ))
    }

    /// Where something put there comes to rest, after straying by a roll.
    pub fn scattered(self, cx: &mut Cx, scatter: Option<Amount>) -> Step<Cell> {
        let mut cell = self.cell(cx);
        if let Some(amount) = scatter {
            let distance = inches(cx.roll_amount(Subject::Table, "scatter", amount)?);
            cell = ground::by_the_clock(
                cell,
                Facing::North,
                cx.roll_d(12, Subject::Table, "direction")?,
                distance,
            );
        }
        Ok(cx.firm_ground_near(cell))
    }
}

/// Sizes are in inches.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) enum Area {
    Edge(Facing, u8),
    /// So long and so deep, in the middle of an edge.
    Strip(Facing, u8, u8),
    Half(Facing),
    Quadrant(Facing),
    Corner(Facing, u8),
    Middle(u8),
}

impl Area {
    pub fn zone(self, table: Zone) -> Zone {
        let (half_width, half_depth) = (table.width() / 2, table.depth() / 2);
        match self {
            Self::Edge(side, depth) | Self::Corner(side, depth) => table.edge(side, depth.into()),
            Self::Strip(side @ (Facing::East | Facing::West), length, depth) => {
                table.against(side, depth.into(), length.into())
            }
            Self::Strip(side, length, depth) => table.against(side, length.into(), depth.into()),
            Self::Half(side @ (Facing::East | Facing::West)) => table.edge(side, half_width),
            Self::Half(side) => table.edge(side, half_depth),
            Self::Quadrant(corner) => table.against(corner, half_width, half_depth),
            Self::Middle(side) => table.middle(side.into(), side.into()),
        }
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) enum Shape {
    /// By its diameter.
    Circle(u8),
    Square(u8),
}

impl Shape {
    pub fn cells(self, world: &World, centre: Cell) -> BTreeSet<Cell> {
        let mut cells = match self {
            Self::Circle(diameter) => {
                Template::circle(Base::point(centre), inches(diameter.into()) / 2).cells()
            }
            Self::Square(side) => square(centre, side).cells().collect(),
        };
        cells.retain(|&cell| world.board.map().contains(cell));
        cells
    }
}

pub(super) fn square(centre: Cell, side: u8) -> Zone {
    let side = i16::from(side);
    Zone::sized(centre.offset(-side / 2, -side / 2), side, side)
}

pub(super) const KEEP_SIZE: u8 = 10;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) enum Scenery {
    Clearing(Spot, u8),
    /// Low walls, which are hard cover.
    Ruin(Spot),
    House(Spot),
    /// A large, fortified house.
    Keep(Spot),
    /// Fortified sandbags.
    Fort(Area),
}

impl Scenery {
    /// Each has a clear lane round it, and a gap in the middle of each side.
    pub fn build(self, cx: &mut Cx) {
        let (zone, wall, floor) = match self {
            Self::Clearing(spot, size) => {
                (square(spot.cell(cx), size), Terrain::Open, Terrain::Open)
            }
            Self::Ruin(spot) => (square(spot.cell(cx), 6), Terrain::LowWall, Terrain::Floor),
            Self::House(spot) => (square(spot.cell(cx), 8), Terrain::Wall, Terrain::Floor),
            Self::Keep(spot) => (
                square(spot.cell(cx), KEEP_SIZE),
                Terrain::Wall,
                Terrain::Floor,
            ),
            Self::Fort(area) => (
                area.zone(cx.board.map().zone()),
                Terrain::Sandbags,
                Terrain::Open,
            ),
        };
        let (inside, door) = (zone.grown(-1), zone.centre());
        let terrain = |cell: Cell| {
            let from_door = (cell.column - door.column, cell.row - door.row);
            let is_across = |offsets: [i16; 2]| {
                offsets.contains(&from_door.0) || offsets.contains(&from_door.1)
            };
            match wall {
                _ if !zone.contains(cell) => Terrain::Open,
                _ if inside.contains(cell)
                    || is_across([0, 1])
                    || cx.board.model_at(cell).is_some() =>
                {
                    floor
                }
                Terrain::Wall if is_across([-2, 3]) => Terrain::Window,
                _ => wall,
            }
        };
        let plot = zone.grown(1).intersection(cx.board.map().zone());
        let tiles: Vec<_> = plot
            .cells()
            .map(|cell| (cell, Tile::from(terrain(cell))))
            .collect();
        if matches!(self, Self::Keep(_) | Self::Fort(_)) {
            let walls = tiles
                .iter()
                .filter(|(_, tile)| ground::tier_of(tile.terrain) > Tier::None);
            cx.state_mut()
                .ground
                .tiers
                .extend(walls.map(|&(cell, _)| (cell, Tier::Fortified)));
            cx.emit(Event::Announced(
                "Fortified".into(),
                format!("The walls round {zone} are fortified cover.").into(),
            ));
        }
        cx.emit(Event::TerrainChanged(tiles));
    }
}
