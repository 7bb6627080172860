//! Places on a table of any size, and the scenery that a scenario insists on.

use std::collections::BTreeSet;

use super::Site;
use crate::engine::{Token, TokenKind};
use crate::force::Points;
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

/// How something that a scenario puts on the table is shown.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sign {
    pub name: &'static str,
    pub glyph: char,
    /// To computer players; nothing if nobody need go there.
    pub worth: i32,
    pub wanted_by: Option<Seat>,
}

impl Sign {
    pub const fn new(name: &'static str, glyph: char, worth: i32) -> Self {
        Self {
            name,
            glyph,
            worth,
            wanted_by: None,
        }
    }

    pub fn only_for(self, seat: Seat) -> Self {
        Self {
            wanted_by: Some(seat),
            ..self
        }
    }

    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub fn show(self, cx: &mut Cx, id: &str, cells: impl IntoIterator<Item = Cell>) {
        let kind = match self.worth {
            0 => TokenKind::Marker,
            worth => TokenKind::Objective {
                worth: Points(worth),
                wanted_by: self.wanted_by,
            },
        };
        let token = Token {
            name: self.name.into(),
            glyph: self.glyph,
            cells: cells.into_iter().collect(),
            kind,
        };
        cx.set_token(Id::new(id), token);
    }

    /// Shows it on a site, in place of what was there.
    pub fn mark(self, cx: &mut Cx, site: usize) {
        self.show(
            cx,
            &format!("site-{site}"),
            cx.state.progress.sites[site].cells.clone(),
        );
    }

    /// Adds a site, and shows it.
    pub fn found(self, cx: &mut Cx, cells: BTreeSet<Cell>) {
        let site = cx.state.progress.sites.len();
        cx.state_mut().progress.sites.push(Site {
            cells,
            ..Site::default()
        });
        self.mark(cx, site);
    }
}

impl Site {
    pub(super) fn holds(&self, base: Base) -> bool {
        base.cells().any(|cell| self.cells.contains(&cell))
    }

    /// Nothing for a base that is in it or touches it.
    pub(super) fn gap(&self, base: Base) -> Length {
        let gaps = self.cells.iter().map(|&cell| base.gap(Base::point(cell)));
        gaps.min().unwrap_or(inches(1000))
    }

    pub(super) fn centre(&self) -> Cell {
        let ends = self.cells.first().zip(self.cells.last());
        ends.map_or(Cell::new(0, 0), |(&first, &last)| {
            Zone::spanning(first, last).centre()
        })
    }
}

impl World {
    pub(super) fn sites(&self) -> impl Iterator<Item = (usize, &Site)> {
        self.state.progress.sites.iter().enumerate()
    }

    /// The sites that a model is in or touches, and that are not done with.
    pub(super) fn sites_by(&self, model: ModelId) -> impl Iterator<Item = (usize, &Site)> {
        self.sites().filter(move |(_, site)| {
            !site.is_spent && site.gap(self.base_of(model)) == Length::ZERO
        })
    }

    /// Says which upright enemy, if any, is too near to a site for a model to work there.
    pub(super) fn contest(&self, model: ModelId, site: &Site, range: i32) -> Option<String> {
        let is_near = |&foe: &ModelId| {
            self[foe].is_upright()
                && if range == 0 {
                    site.holds(self.base_of(foe))
                } else {
                    site.gap(self.base_of(foe)) <= inches(range)
                }
        };
        self.foes(model)
            .find(is_near)
            .map(|foe| format!("{foe} is too near"))
    }
}

impl Cx {
    pub(super) fn site(&mut self, site: usize) -> &mut Site {
        &mut self.state_mut().progress.sites[site]
    }
}
