//! The table from above, two characters a cell, so that it keeps its shape.

use std::collections::BTreeMap;
use std::fmt;

use crate::engine::{Board, Model};
use crate::table::{Cell, Length, Map, Terrain};

const RAISED: char = '\'';
const NEUTRAL: char = '0';

/// Terrain is drawn as in a map file, a token as its glyph twice, and a model as its unit's
/// letter and its seat's number.
pub struct Plan<'a> {
    map: &'a Map,
    pieces: BTreeMap<Cell, String>,
}

impl<'a> Plan<'a> {
    pub fn bare(map: &'a Map) -> Self {
        let pieces = BTreeMap::new();
        Self { map, pieces }
    }

    pub fn of(board: &'a Board) -> Self {
        let mut plan = Self::bare(board.map());
        for token in board.tokens().values() {
            plan.put(
                token.cells.iter().copied(),
                &token.glyph.to_string().repeat(2),
            );
        }
        for model in board.on_table() {
            plan.put(model.base.cells(), &counter(model));
        }
        plan
    }

    /// What the terrain on this table is.
    pub fn legend(&self) -> String {
        let tiles = || self.map.tiles().map(|(_, tile)| tile);
        let is_here = |kind: &Terrain| tiles().any(|tile| tile.terrain == *kind);
        let kinds = Terrain::ALL.into_iter().filter(is_here);
        let mut keys: Vec<_> = kinds.map(|it| format!("{} {it}", it.glyph())).collect();
        if tiles().any(|tile| tile.ground > Length::ZERO) {
            keys.push(format!("{RAISED} high ground"));
        }
        keys.join("  ")
    }

    fn put(&mut self, cells: impl Iterator<Item = Cell>, sign: &str) {
        self.pieces
            .extend(cells.map(|cell| (cell, sign.to_owned())));
    }

    fn sign(&self, cell: Cell) -> String {
        match (self.pieces.get(&cell), self.map.tile(cell)) {
            (Some(piece), _) => piece.clone(),
            (None, Some(tile)) if tile.ground > Length::ZERO => {
                format!("{}{RAISED}", tile.terrain.glyph())
            }
            (None, tile) => format!("{} ", tile.map_or(' ', |tile| tile.terrain.glyph())),
        }
    }

    /// A column's name reads downward, so that `AB` is an `A` over a `B`.
    fn headings(&self) -> [String; 2] {
        let names: Vec<_> = (0..self.map.width() as u16)
            .map(Cell::column_name)
            .collect();
        [1, 0].map(|from_end| {
            let letter = |name: &String| name.chars().nth_back(from_end).unwrap_or(' ');
            names.iter().flat_map(|name| [letter(name), ' ']).collect()
        })
    }
}

/// A unit of two letters leaves no room for the seat.
fn counter(model: &Model) -> String {
    let seat = model.seat.map_or(NEUTRAL.into(), |seat| seat.to_string());
    format!("{}{seat}", model.unit).chars().take(2).collect()
}

impl fmt::Display for Plan<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let margin = self.map.depth().to_string().len();
        for heading in self.headings().iter().filter(|it| !it.trim().is_empty()) {
            writeln!(f, "{:margin$} {}", "", heading.trim_end())?;
        }
        for row in 0..self.map.depth() {
            let cells = (0..self.map.width()).map(|column| self.sign(Cell::new(column, row)));
            writeln!(
                f,
                "{:margin$} {}",
                row + 1,
                String::from_iter(cells).trim_end()
            )?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Viewer;
    use crate::engine::tests::game;

    #[test]
    fn a_model_stands_under_its_column_and_beside_its_row() {
        let plan = Plan::of(game().view(Viewer::Public)).to_string();
        let lines: Vec<_> = plan.lines().collect();
        assert_eq!(lines[0], "   A B C D E F G H I J K L");
        assert_eq!(lines[2], " 2 . a1. a1. . . . . . . .");
        assert_eq!(lines[12], "12 . . . . . . . . . . . b2");
    }
}
