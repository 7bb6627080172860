//! The scenery on the table: a kind of terrain and a ground height for every cell.

mod file;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::grid::Grid;
use super::{Base, Cell, Footprint, Length, Terrain, Zone};

pub use file::MapError;

/// What one cell holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tile {
    pub terrain: Terrain,
    /// The height that a model here stands at.
    pub ground: Length,
}

impl Tile {
    /// The height of the top of whatever stands here.
    pub fn top(self) -> Length {
        self.ground + self.terrain.height()
    }
}

/// On the flat.
impl From<Terrain> for Tile {
    fn from(terrain: Terrain) -> Self {
        Self {
            terrain,
            ground: Length::ZERO,
        }
    }
}

/// A table with its scenery. Files hold it as rows of [glyphs](Terrain::glyph).
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "file::MapFile", into = "file::MapFile")]
pub struct Map {
    name: String,
    description: String,
    tiles: Grid<Tile>,
    zones: Vec<Zone>,
    objectives: Vec<Cell>,
}

impl Map {
    /// The most cells that a side may have.
    pub const LONGEST_SIDE: i16 = 256;

    /// The highest that ground may be: the most that one digit of a map file can say.
    pub const HIGHEST_GROUND: Length = Length::inches(9);

    /// A bare table. Each side is kept between 1 and [`Self::LONGEST_SIDE`].
    pub fn open(width: i16, depth: i16) -> Self {
        let side = |cells: i16| cells.clamp(1, Self::LONGEST_SIDE);
        let zone = Zone::sized(Cell::new(0, 0), side(width), side(depth));
        Self {
            name: "Open table".to_owned(),
            description: String::new(),
            tiles: Grid::filled(zone, Tile::default()),
            zones: Vec::new(),
            objectives: Vec::new(),
        }
    }

    pub fn titled(self, name: impl Into<String>, description: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            description: description.into(),
            ..self
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// One line, for a list of maps. It may be empty.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// The whole table.
    pub fn zone(&self) -> Zone {
        self.tiles.zone()
    }

    /// The map's own deployment zones, in the order of the seats. Most maps leave them to the
    /// scenario, and have none.
    pub fn zones(&self) -> &[Zone] {
        &self.zones
    }

    /// A zone for each of so many seats, if the map has enough of its own.
    pub fn zones_for(&self, seats: usize) -> Option<&[Zone]> {
        self.zones.get(..seats)
    }

    /// Where the objectives go, in a scenario that has any. With none, the scenario decides.
    pub fn objectives(&self) -> &[Cell] {
        &self.objectives
    }

    /// Each zone may be given by any two opposite corners.
    pub fn with_zones(self, zones: &[Zone]) -> Result<Self, MapError> {
        let upright = |zone: &Zone| Zone::spanning(zone.first, zone.last);
        let zones: Vec<_> = zones.iter().map(upright).collect();
        self.check_on_table(zones.iter().flat_map(|zone| [zone.first, zone.last]))?;
        for (index, &zone) in zones.iter().enumerate() {
            let overlaps = |other: &&Zone| zone.intersection(**other).area() > 0;
            if let Some(&other) = zones[..index].iter().find(overlaps) {
                return Err(MapError::Overlap(other, zone));
            }
        }
        Ok(Self { zones, ..self })
    }

    pub fn with_objectives(self, objectives: Vec<Cell>) -> Result<Self, MapError> {
        self.check_on_table(objectives.iter().copied())?;
        Ok(Self { objectives, ..self })
    }

    fn check_on_table(&self, mut cells: impl Iterator<Item = Cell>) -> Result<(), MapError> {
        let stray = cells.find(|&cell| !self.contains(cell));
        stray.map_or(Ok(()), |cell| Err(MapError::OffTheTable(cell, self.zone())))
    }

    /// The number of columns.
    pub fn width(&self) -> i16 {
        self.zone().width()
    }

    /// The number of rows.
    pub fn depth(&self) -> i16 {
        self.zone().depth()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.zone().contains(cell)
    }

    /// Row by row, from `A1`.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        self.zone().cells()
    }

    /// None off the table.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.tiles.get(cell)
    }

    /// None off the table.
    pub fn terrain(&self, cell: Cell) -> Option<Terrain> {
        self.tile(cell).map(|tile| tile.terrain)
    }

    /// The height that a base stands at: that of the highest ground under it.
    pub fn ground_under(&self, base: Base) -> Length {
        if base.footprint == Footprint::SINGLE {
            return self.tile(base.at).unwrap_or_default().ground;
        }
        let tiles = base.cells().filter_map(|cell| self.tile(cell));
        tiles.map(|tile| tile.ground).max().unwrap_or_default()
    }

    /// Does nothing off the table. Ground is kept to what a map file can hold: whole inches,
    /// from none to [`Self::HIGHEST_GROUND`].
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) {
        let ground = Length::inches(tile.ground.inches_rounded_down())
            .clamp(Length::ZERO, Self::HIGHEST_GROUND);
        self.tiles.set(cell, Tile { ground, ..tile });
    }

    /// Changes what stands on a cell, and leaves its ground as it is.
    pub fn set_terrain(&mut self, cell: Cell, terrain: Terrain) {
        if let Some(tile) = self.tile(cell) {
            self.tiles.set(cell, Tile { terrain, ..tile });
        }
    }

    /// [Sets the terrain](Self::set_terrain) of every cell of a zone.
    pub fn fill(&mut self, zone: Zone, terrain: Terrain) {
        for cell in zone.cells() {
            self.set_terrain(cell, terrain);
        }
    }

    /// The scenery as the player opposite sees it: mirrored through its centre.
    #[cfg(test)]
    pub fn mirrored(&self) -> Self {
        let mut mirrored = self.clone();
        for (cell, tile) in self.tiles() {
            mirrored.tiles.set(self.opposite(cell), tile);
        }
        mirrored
    }

    /// Where a cell would be if the table were mirrored through its centre.
    pub fn opposite(&self, cell: Cell) -> Cell {
        self.zone().last.offset(-cell.column, -cell.row)
    }

    /// Those of the cells that are on the table.
    pub fn clip(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        cells
            .into_iter()
            .filter(|&cell| self.contains(cell))
            .collect()
    }

    /// Every cell with what it holds, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> + '_ {
        self.cells()
            .filter_map(|cell| Some((cell, self.tile(cell)?)))
    }

    /// The cells of the building, wood or wall that `cell` is part of; none on open ground.
    pub fn piece_at(&self, cell: Cell) -> BTreeSet<Cell> {
        let mut piece = BTreeSet::new();
        let Some(kind) = self.terrain(cell).filter(|&kind| kind != Terrain::Open) else {
            return piece;
        };
        let mut unvisited = vec![cell];
        while let Some(cell) = unvisited.pop() {
            if self.terrain(cell).is_some_and(|other| kind.joins(other)) && piece.insert(cell) {
                unvisited.extend(cell.neighbours());
            }
        }
        piece
    }

    /// Every [piece](Self::piece_at) of scenery, in the order of their first cells.
    pub fn pieces(&self) -> Vec<BTreeSet<Cell>> {
        let mut taken = Grid::filled(self.zone(), false);
        let mut pieces = Vec::new();
        for (cell, tile) in self.tiles() {
            if tile.terrain != Terrain::Open && taken.get(cell) == Some(false) {
                let piece = self.piece_at(cell);
                for &part in &piece {
                    taken.set(part, true);
                }
                pieces.push(piece);
            }
        }
        pieces
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn walls_windows_and_floor_are_one_building() {
        let map = Map::from_rows("hut", &["#o#.T", "#_#T.", "#_#.-"]).unwrap();
        let sizes: Vec<_> = map.pieces().iter().map(BTreeSet::len).collect();
        assert_eq!(sizes, [9, 2, 1]);
        assert!(map.piece_at(Cell::new(3, 0)).is_empty());
    }

    #[test]
    fn a_mirrored_map_is_seen_from_the_other_side() {
        let map = Map::from_rows("yard", &["#..", ".T."]).unwrap();
        assert_eq!(map.mirrored().terrain_rows(), [".T.", "..#"]);
    }

    #[test]
    fn there_is_nothing_off_the_table() {
        let mut map = Map::open(2, 2);
        map.set_tile(Cell::new(2, 0), Terrain::Wall.into());
        assert_eq!(map, Map::open(2, 2));
        assert_eq!(map.tile(Cell::new(-1, 1)), None);
    }
}
