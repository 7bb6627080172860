//! The characters of the table. Scenery uses no letters or digits: those are the counters'.

use serde::{Deserialize, Serialize};

use super::Shade;
use crate::table::{Facing, Length, Terrain, Tile};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Glyphs {
    /// Nothing but ASCII.
    Ascii,
    /// An ASCII table among box lines.
    Lines,
    /// Unicode on the table too.
    Rich,
}

impl Glyphs {
    pub const ALL: [Self; 3] = [Self::Ascii, Self::Lines, Self::Rich];

    pub(super) fn suited_to(variable: impl Fn(&str) -> Option<String>) -> Self {
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .into_iter()
            .find_map(variable);
        match locale {
            Some(locale) if !locale.to_lowercase().contains("utf") => Self::Ascii,
            _ => Self::Lines,
        }
    }

    /// The two columns of a cell seen close up. From afar only the first shows.
    pub fn tile(self, tile: Tile) -> [char; 2] {
        let (ascii, rich) = match tile.terrain {
            Terrain::Open if tile.ground > Length::ZERO => (['^', ' '], ['˄', ' ']),
            Terrain::Open => (['.', ' '], ['·', ' ']),
            Terrain::Road => ([' ', ' '], [' ', ' ']),
            Terrain::Scrub => (['"', ' '], ['„', ' ']),
            Terrain::Woods => (['&', ' '], ['♣', ' ']),
            Terrain::Rubble => ([':', '.'], ['∴', '.']),
            Terrain::Crater => (['(', ')'], ['(', ')']),
            Terrain::ShallowWater => (['~', ' '], ['~', ' ']),
            Terrain::DeepWater => (['~', '~'], ['≈', '≈']),
            Terrain::Hazard => (['!', '!'], ['‼', ' ']),
            Terrain::Smoke => ([';', ';'], ['░', '░']),
            Terrain::Hedge => (['&', '&'], ['♠', '♠']),
            Terrain::LowWall => (['=', '='], ['═', '═']),
            Terrain::Sandbags => (['{', '}'], ['∞', '∞']),
            Terrain::Crates => (['<', '>'], ['▣', ' ']),
            Terrain::Wall => (['#', '#'], ['█', '█']),
            Terrain::Window => (['|', '|'], ['▒', '▒']),
            Terrain::Floor => (['_', ' '], ['_', ' ']),
            Terrain::Roof => (['/', '/'], ['╱', '╱']),
            Terrain::Ladder => (['|', '='], ['╞', '╡']),
            Terrain::Rock => (['@', '@'], ['▲', '▲']),
            Terrain::Wreck => (['%', '%'], ['▚', '▞']),
            Terrain::Chasm => (['\\', '/'], ['╲', '╱']),
        };
        if self == Self::Rich { rich } else { ascii }
    }

    /// What a wash puts on bare ground, so that it shows without colour.
    pub fn shade(self, shade: Shade) -> char {
        match shade {
            Shade::Reach(0) => '+',
            Shade::Reach(1) => '-',
            Shade::Reach(_) => '\'',
            Shade::Blast => '*',
            Shade::Zone(_) => ',',
            Shade::Hidden => ' ',
        }
    }

    /// A cell of a path.
    pub fn step(self) -> [char; 2] {
        if self == Self::Rich {
            ['•', ' ']
        } else {
            ['`', '`']
        }
    }

    /// A cell of a line of fire.
    pub fn fire(self) -> [char; 2] {
        if self == Self::Rich {
            ['×', ' ']
        } else {
            ['*', '*']
        }
    }

    pub fn arrow(self, facing: Facing) -> char {
        let arrows = match self {
            Self::Rich => ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'],
            Self::Ascii | Self::Lines => ['^', '/', '>', '\\', 'v', '/', '<', '\\'],
        };
        arrows[facing as usize]
    }
}

/// The ASCII that stands in for one of the screen's own symbols. Other text is left as it is.
pub fn plain_symbol(symbol: char) -> Option<char> {
    Some(match symbol {
        '─' | '━' | '–' | '—' | '−' | '·' => '-',
        '│' | '┃' => '|',
        '█' | '▀' | '▄' | '■' => '#',
        '░' | '…' | '□' | '○' => '.',
        '\u{2500}'..='\u{259f}' => '+',
        '▸' | '▶' | '→' | '›' | '»' => '>',
        '◂' | '◀' | '←' | '‹' | '«' => '<',
        '▾' | '▼' | '↓' => 'v',
        '▴' | '▲' | '↑' => '^',
        '•' | '●' | '✓' => '*',
        '×' | '✗' => 'x',
        '°' => 'o',
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_terrain_looks_different_close_up() {
        for glyphs in Glyphs::ALL {
            let looks = BTreeSet::from(Terrain::ALL.map(|kind| glyphs.tile(kind.into())));
            assert_eq!(looks.len(), Terrain::ALL.len(), "{glyphs:?}");
        }
    }
}
