//! The colours of the scenery. It keeps to greys for its background, so that counters and washes
//! stand out from it.

use ratatui::style::Style;

use super::palettes::inked;
use super::{Palette, Theme};
use crate::table::{Form, Terrain, Tile};

/// Ground that is higher than this many inches looks no higher.
const CONTOURS: i32 = 4;

impl Theme {
    pub fn tile(&self, tile: Tile) -> Style {
        let contour = tile.ground.inches_rounded_down().clamp(0, CONTOURS) as u8;
        match self.palette {
            Palette::Dark => dark(tile.terrain, contour),
            Palette::Light => light(tile.terrain, contour),
            Palette::Sixteen => sixteen(tile.terrain),
            Palette::Mono if tile.terrain.form() == Form::Flat => self.dim,
            Palette::Mono => self.text,
        }
    }
}

fn dark(terrain: Terrain, contour: u8) -> Style {
    let ground = 234 + contour + contour.min(1);
    match terrain {
        Terrain::Open if contour > 0 => inked(101, ground),
        Terrain::Open => inked(239, ground),
        Terrain::Road => inked(240, ground + 2),
        Terrain::Scrub => inked(65, ground),
        Terrain::Woods => inked(71, ground + 1),
        Terrain::Hedge => inked(70, ground + 1),
        Terrain::Rubble => inked(138, ground),
        Terrain::Crater => inked(95, ground),
        Terrain::ShallowWater => inked(74, 24),
        Terrain::DeepWater => inked(32, 18),
        Terrain::Hazard => inked(208, ground),
        Terrain::Smoke => inked(252, 240),
        Terrain::LowWall => inked(250, ground + 1),
        Terrain::Sandbags => inked(180, ground + 1),
        Terrain::Crates => inked(173, ground + 1),
        Terrain::Wall => inked(246, 242),
        Terrain::Window => inked(153, 240),
        Terrain::Floor => inked(241, ground + 2),
        Terrain::Roof => inked(138, ground),
        Terrain::Ladder => inked(222, ground),
        Terrain::Rock => inked(144, 240),
        Terrain::Wreck => inked(173, 239),
        Terrain::Chasm => inked(238, 16),
    }
}

fn light(terrain: Terrain, contour: u8) -> Style {
    let ground = [230, 187, 186, 180, 179][usize::from(contour)];
    match terrain {
        Terrain::Open if contour > 0 => inked(101, ground),
        Terrain::Open => inked(144, ground),
        Terrain::Road => inked(248, 254),
        Terrain::Scrub => inked(64, ground),
        Terrain::Woods | Terrain::Hedge => inked(22, 151),
        Terrain::Rubble | Terrain::Crater => inked(95, ground),
        Terrain::ShallowWater => inked(31, 195),
        Terrain::DeepWater => inked(25, 117),
        Terrain::Hazard => inked(166, ground),
        Terrain::Smoke => inked(242, 251),
        Terrain::LowWall => inked(238, ground),
        Terrain::Sandbags | Terrain::Ladder => inked(94, ground),
        Terrain::Crates => inked(130, ground),
        Terrain::Wall => inked(240, 244),
        Terrain::Window => inked(24, 250),
        Terrain::Floor => inked(248, 255),
        Terrain::Roof => inked(95, 181),
        Terrain::Rock => inked(238, 144),
        Terrain::Wreck => inked(52, 138),
        Terrain::Chasm => inked(244, 237),
    }
}

fn sixteen(terrain: Terrain) -> Style {
    let plain = Style::new();
    match terrain {
        Terrain::Open | Terrain::Road | Terrain::Floor | Terrain::Chasm => plain.dark_gray(),
        Terrain::Scrub | Terrain::Woods | Terrain::Hedge => plain.green(),
        Terrain::ShallowWater | Terrain::Window => plain.cyan(),
        Terrain::DeepWater => plain.blue(),
        Terrain::Hazard => plain.red(),
        Terrain::Rubble
        | Terrain::Crater
        | Terrain::Sandbags
        | Terrain::Crates
        | Terrain::Ladder
        | Terrain::Wreck => plain.yellow(),
        Terrain::Smoke | Terrain::LowWall | Terrain::Wall | Terrain::Roof | Terrain::Rock => plain,
    }
}
