//! Scenery in words, and which of it shows from afar.

use ratatui::text::{Line, Span};

use crate::table::{Form, Length, Map, Terrain, Tile, Zone};
use crate::tui::theme::Theme;
use crate::tui::widgets::text;

/// Of the cells that share a character, the one that matters most to a player. The fringe of a
/// wood is left out, or from afar the table would be all scenery.
pub(super) fn most_telling(map: &Map, cells: Zone) -> Tile {
    if cells.first == cells.last {
        return map.tile(cells.first).unwrap_or_default();
    }
    let tiles = || cells.cells().filter_map(|cell| map.tile(cell));
    let all = tiles().count();
    let weight = |tile: &Tile| {
        let alike = tiles()
            .filter(|it| it.terrain.form() == tile.terrain.form())
            .count();
        match (tile.terrain, tile.terrain.form()) {
            (Terrain::Open, _) => 1,
            (_, Form::Flat) if alike * 2 >= all => 2,
            (_, Form::Area) if alike * 2 >= all => 3,
            (_, Form::Linear) if alike * 4 >= all => 4,
            (_, Form::Impassable) if alike * 4 >= all => 5,
            _ => 0,
        }
    };
    tiles().max_by_key(weight).unwrap_or_default()
}

/// Such as `woods, 2" up`.
pub fn describe_tile(tile: Tile) -> String {
    if tile.ground == Length::ZERO {
        tile.terrain.to_string()
    } else {
        format!("{}, {} up", tile.terrain, tile.ground)
    }
}

/// The kinds of scenery on this map.
pub fn terrain_legend(map: &Map, theme: &Theme) -> Vec<Line<'static>> {
    let hill = Tile {
        terrain: Terrain::Open,
        ground: Length::INCH,
    };
    let is_hill =
        |(_, tile): (_, Tile)| tile.terrain == Terrain::Open && tile.ground > Length::ZERO;
    let hills = map.tiles().any(is_hill).then_some((hill, "high ground"));
    let kinds = Terrain::ALL.into_iter();
    let kinds = kinds.filter(|&kind| map.tiles().any(|(_, tile)| tile.terrain == kind));
    let tiles = kinds
        .map(|kind| (Tile::from(kind), kind.name()))
        .chain(hills);
    key_rows(tiles.map(|(tile, name)| {
        let sample = String::from_iter(theme.glyphs.tile(tile));
        (Span::styled(sample, theme.tile(tile)), name.to_owned())
    }))
}

/// Samples and what they mean, three to a line.
pub fn key_rows(entries: impl IntoIterator<Item = (Span<'static>, String)>) -> Vec<Line<'static>> {
    const COLUMN: u16 = 24;
    let entry = |(sample, name)| text::pad(vec![sample, format!(" {name}").into()], COLUMN);
    let entries: Vec<Line> = entries.into_iter().map(entry).collect();
    entries
        .chunks(3)
        .map(|row| text::concat(row.to_vec()))
        .collect()
}
