//! Scenery in words, and which of it shows from afar.

use ratatui::text::{Line, Span};

use crate::table::{Form, Length, Map, Terrain, Tile, Zone};
use crate::tui::theme::Theme;
use crate::tui::widgets::text;

/// Of the cells that share a character, the one that matters most to a player.
pub(super) fn most_telling(map: &Map, cells: Zone) -> Tile {
    let weight = |tile: &Tile| match (tile.terrain, tile.terrain.form()) {
        (Terrain::Open, _) => 0,
        (_, Form::Flat) => 1,
        (_, Form::Area) => 2,
        (_, Form::Linear) => 3,
        (_, Form::Impassable) => 4,
    };
    let tiles = cells.cells().filter_map(|cell| map.tile(cell));
    tiles.max_by_key(weight).unwrap_or_default()
}

/// Such as `woods, 2" up`.
pub fn describe_tile(tile: Tile) -> String {
    if tile.ground == Length::ZERO {
        tile.terrain.to_string()
    } else {
        format!("{}, {} up", tile.terrain, tile.ground)
    }
}

/// The kinds of scenery on this map, three to a line.
pub fn terrain_legend(map: &Map, theme: &Theme) -> Vec<Line<'static>> {
    const COLUMN: u16 = 22;
    let hill = Tile {
        terrain: Terrain::Open,
        ground: Length::INCH,
    };
    let is_hill = |tile: Tile| tile.terrain == Terrain::Open && tile.ground > Length::ZERO;
    let kinds = Terrain::ALL.into_iter();
    let kinds = kinds.filter(|&kind| map.tiles().any(|(_, tile)| tile.terrain == kind));
    let entries: Vec<Line> = kinds
        .map(|kind| (Tile::from(kind), kind.name()))
        .chain(
            map.tiles()
                .any(|(_, tile)| is_hill(tile))
                .then_some((hill, "high ground")),
        )
        .map(|(tile, name)| {
            let sample = Span::styled(String::from_iter(theme.glyphs.tile(tile)), theme.tile(tile));
            text::pad(vec![sample, format!(" {name}").into()], COLUMN)
        })
        .collect();
    entries
        .chunks(3)
        .map(|row| text::concat(row.to_vec()))
        .collect()
}
