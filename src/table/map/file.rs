//! A map as people write it: rows of glyphs, and rows of digits for the height of the ground.

use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use super::{Map, Tile};
use crate::table::{Cell, Length, Terrain, Zone};

/// Stands for ground of no height, so that hills stand out on the page.
const LEVEL: char = '.';

#[derive(Serialize, Deserialize)]
#[serde(rename = "Map", deny_unknown_fields)]
pub(super) struct MapFile {
    name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    description: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    zones: Vec<Zone>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    objectives: Vec<Cell>,
    terrain: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    ground: Vec<String>,
}

/// Why some rows are not a map. Rows and columns count from one.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum MapError {
    #[error(
        "the map is {width} by {depth}; give it from 1 to {} cells a side",
        Map::LONGEST_SIDE
    )]
    Size { width: usize, depth: usize },
    #[error("{layer} row {row} has {found} cells; make it {wanted}, like the first terrain row")]
    Ragged {
        layer: &'static str,
        row: usize,
        found: usize,
        wanted: usize,
    },
    #[error("there are {found} ground rows; give {wanted}, one for each terrain row, or none")]
    GroundRows { found: usize, wanted: usize },
    #[error(
        "terrain row {row}, column {column}: {glyph:?} is no terrain; use one of {}",
        legend()
    )]
    UnknownTerrain {
        row: usize,
        column: usize,
        glyph: char,
    },
    #[error(
        "ground row {row}, column {column}: {glyph:?} is no height; \
         use a digit for inches, or '{LEVEL}' for none"
    )]
    UnknownHeight {
        row: usize,
        column: usize,
        glyph: char,
    },
    #[error("{0} is off the table, which runs from {1}")]
    OffTheTable(Cell, Zone),
    #[error("the zones {0} and {1} overlap")]
    Overlap(Zone, Zone),
}

fn legend() -> String {
    Terrain::ALL
        .map(|kind| format!("{:?} {kind}", kind.glyph()))
        .join(", ")
}

impl Map {
    /// A flat table from rows of [glyphs](Terrain::glyph), north first.
    pub fn from_rows(name: &str, rows: &[impl AsRef<str>]) -> Result<Self, MapError> {
        let width = rows.first().map_or(0, |row| row.as_ref().chars().count());
        let depth = rows.len();
        let sides = 1..=Self::LONGEST_SIDE as usize;
        if !sides.contains(&width) || !sides.contains(&depth) {
            return Err(MapError::Size { width, depth });
        }
        let mut map = Self::open(width as i16, depth as i16).titled(name, "");
        for (cell, glyph) in map.read_layer("terrain", rows)? {
            let (row, column) = place_in_file(cell);
            let unknown = MapError::UnknownTerrain { row, column, glyph };
            map.set_terrain(cell, Terrain::from_glyph(glyph).ok_or(unknown)?);
        }
        Ok(map)
    }

    /// Sets the ground from rows of digits, in inches; `.` is the same as `0`.
    pub fn with_ground(mut self, rows: &[impl AsRef<str>]) -> Result<Self, MapError> {
        let (found, wanted) = (rows.len(), self.depth() as usize);
        if found != wanted {
            return Err(MapError::GroundRows { found, wanted });
        }
        for (cell, glyph) in self.read_layer("ground", rows)? {
            let (row, column) = place_in_file(cell);
            let unknown = MapError::UnknownHeight { row, column, glyph };
            let tile = Tile {
                terrain: self.terrain(cell).unwrap_or_default(),
                ground: height_of_glyph(glyph).ok_or(unknown)?,
            };
            self.set_tile(cell, tile);
        }
        Ok(self)
    }

    /// The inverse of [`Self::from_rows`].
    pub fn terrain_rows(&self) -> Vec<String> {
        self.write_layer(|tile| tile.terrain.glyph())
    }

    /// The inverse of [`Self::with_ground`].
    pub fn ground_rows(&self) -> Vec<String> {
        self.write_layer(|tile| glyph_of_height(tile.ground))
    }

    /// The text of its file, with each row on a line of its own.
    pub fn to_file(&self) -> String {
        let layout = PrettyConfig::new().depth_limit(2);
        ron::ser::to_string_pretty(self, layout).expect("a map is plain data") + "\n"
    }

    fn read_layer(
        &self,
        layer: &'static str,
        rows: &[impl AsRef<str>],
    ) -> Result<Vec<(Cell, char)>, MapError> {
        let wanted = self.width() as usize;
        for (row, text) in (1..).zip(rows) {
            let found = text.as_ref().chars().count();
            if found != wanted {
                return Err(MapError::Ragged {
                    layer,
                    row,
                    found,
                    wanted,
                });
            }
        }
        let glyphs = rows.iter().flat_map(|row| row.as_ref().chars());
        Ok(self.cells().zip(glyphs).collect())
    }

    fn write_layer(&self, glyph: impl Fn(Tile) -> char) -> Vec<String> {
        let glyphs: Vec<char> = self.tiles().map(|(_, tile)| glyph(tile)).collect();
        let rows = glyphs.chunks(self.width() as usize);
        rows.map(String::from_iter).collect()
    }
}

fn place_in_file(cell: Cell) -> (usize, usize) {
    (cell.row as usize + 1, cell.column as usize + 1)
}

fn height_of_glyph(glyph: char) -> Option<Length> {
    match glyph {
        LEVEL => Some(Length::ZERO),
        digit => Some(Length::inches(digit.to_digit(10)? as i32)),
    }
}

fn glyph_of_height(height: Length) -> char {
    match height.inches_rounded_down() {
        inches @ 1..=9 => char::from(b'0' + inches as u8),
        _ => LEVEL,
    }
}

impl TryFrom<MapFile> for Map {
    type Error = MapError;

    fn try_from(file: MapFile) -> Result<Self, MapError> {
        let mut map = Self::from_rows(&file.name, &trimmed(&file.terrain))?;
        map.description = file.description;
        if !file.ground.is_empty() {
            map = map.with_ground(&trimmed(&file.ground))?;
        }
        map.with_zones(&file.zones)?
            .with_objectives(file.objectives)
    }
}

/// No glyph is a space, so those that an editor adds to a row or strips from it change nothing.
fn trimmed(rows: &[String]) -> Vec<&str> {
    rows.iter().map(|row| row.trim_end()).collect()
}

impl From<Map> for MapFile {
    fn from(map: Map) -> Self {
        let is_flat = map.tiles().all(|(_, tile)| tile.ground == Length::ZERO);
        Self {
            terrain: map.terrain_rows(),
            ground: if is_flat { vec![] } else { map.ground_rows() },
            name: map.name,
            description: map.description,
            zones: map.zones,
            objectives: map.objectives,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn complaint(text: &str) -> String {
        ron::from_str::<Map>(text).unwrap_err().code.to_string()
    }

    #[test]
    fn a_map_is_written_as_it_was_read() {
        let text = r#"(name:"Knoll",description:"Small",terrain:[".T","H^"],ground:[".1",".3"])"#;
        let map: Map = ron::from_str(text).unwrap();
        assert_eq!(map.tile(Cell::new(1, 0)).unwrap().top(), Length::inches(5));
        assert_eq!(ron::to_string(&map).unwrap(), text);
    }

    #[test]
    fn a_fault_is_given_its_place_and_its_cure() {
        let unknown = complaint(r#"(name:"",terrain:["..",".?"])"#);
        assert!(unknown.starts_with("terrain row 2, column 2: '?' is no terrain; use one of '.'"));
        assert_eq!(
            complaint(r#"(name:"",terrain:["..","."])"#),
            "terrain row 2 has 1 cells; make it 2, like the first terrain row"
        );
        assert_eq!(
            complaint(r#"(name:"",terrain:[".."],ground:[".x"])"#),
            "ground row 1, column 2: 'x' is no height; use a digit for inches, or '.' for none"
        );
    }

    #[test]
    fn spaces_after_a_row_change_nothing() {
        let padded =
            ron::from_str::<Map>(r#"(name:"",terrain:[".T  ","..\t"],ground:["1. ",".."])"#);
        let clean = ron::from_str(r#"(name:"",terrain:[".T",".."],ground:["1.",".."])"#);
        assert_eq!(padded.unwrap(), clean.unwrap());
    }

    #[test]
    fn zones_and_objectives_are_kept_and_must_fit() {
        let text = |marks| format!(r#"(name:"",{marks},terrain:["...","..."])"#);
        let marks = r#"zones:[(first:"B1",last:"A1"),(first:"A2",last:"C2")],objectives:["C1"]"#;
        let map: Map = ron::from_str(&text(marks)).unwrap();
        assert_eq!(map.zones_for(2).unwrap()[0].to_string(), "A1 to B1");
        assert_eq!(map.zones_for(3), None);
        assert_eq!(map.objectives(), [Cell::new(2, 0)]);
        assert_eq!(ron::from_str(&map.to_file()), Ok(map));
        assert_eq!(
            complaint(&text(r#"objectives:["D1"]"#)),
            "D1 is off the table, which runs from A1 to C2"
        );
        assert_eq!(
            complaint(&text(&marks.replace("A2", "B1"))),
            "the zones A1 to B1 and B1 to C2 overlap"
        );
    }

    #[test]
    fn a_map_is_neither_empty_nor_vast() {
        for width in [0, 257] {
            let refusal = Map::from_rows("", &[".".repeat(width)]);
            assert_eq!(refusal, Err(MapError::Size { width, depth: 1 }));
        }
    }
}
