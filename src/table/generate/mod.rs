//! Setting out a fresh table from a seed.
//!
//! Whole pieces of scenery are placed in one quarter and repeated in the other three, so that no
//! corner is the better one, and neither of two opposite edges.

mod buildings;
mod country;
mod layout;
mod pieces;
mod town;

use serde::{Deserialize, Serialize};

use super::playable::check_size;
use super::{Cell, Facing, Footprint, Form, Map, Tile, Unplayable};
use crate::dice::{Dice, Seed};
use layout::Layout;

pub use buildings::Building;

/// The largest base that is promised a lane.
const VEHICLE: Footprint = Footprint::square(4);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    /// Farms and ruins among woods and hills.
    #[default]
    Mixed,
    /// Blocks of buildings, with streets that may be too narrow for vehicles.
    City,
    /// Woods, hills, rocks and ponds.
    Wilds,
}

impl Theme {
    pub const ALL: [Self; 3] = [Self::Mixed, Self::City, Self::Wilds];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Mixed => "mixed",
            Self::City => "city",
            Self::Wilds => "wilds",
        }
    }

    const fn title(self) -> &'static str {
        match self {
            Self::Mixed => "Borderland",
            Self::City => "District",
            Self::Wilds => "Wilderness",
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Density {
    Sparse,
    #[default]
    Normal,
    Dense,
}

impl Density {
    pub const ALL: [Self; 3] = [Self::Sparse, Self::Normal, Self::Dense];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Sparse => "sparse",
            Self::Normal => "normal",
            Self::Dense => "dense",
        }
    }
}

/// The kind of table that is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Landscape {
    pub width: i16,
    pub depth: i16,
    pub theme: Theme,
    pub density: Density,
}

impl Landscape {
    /// A map that is [playable](Map::playable) from any edge and, unless it is a city, has lanes
    /// of open ground four cells wide both ways. Only a size out of bounds is refused.
    pub fn generate(self, seed: Seed) -> Result<Map, Unplayable> {
        check_size(self.width, self.depth)?;
        let mut dice = Dice::seeded(seed);
        let mut layout = Layout::new(self.width, self.depth);
        match self.theme {
            Theme::Mixed => country::FARMLAND.plant(&mut layout, self.density, &mut dice),
            Theme::Wilds => country::WILDS.plant(&mut layout, self.density, &mut dice),
            Theme::City => town::build(&mut layout, self.density, &mut dice),
        }
        // A bare table passes, so this ends.
        let mut map = layout.to_map();
        while !self.is_met_by(&map) {
            layout.thin_out();
            map = layout.to_map();
        }
        let (theme, density) = (self.theme.name(), self.density.name());
        let description = format!("Generated from seed {seed}: {theme}, {density}");
        Ok(map.titled(self.theme.title(), description))
    }

    /// The other two edges are these two over again.
    fn is_met_by(self, map: &Map) -> bool {
        let on_wheels = |_: Cell, tile: Tile| (tile.terrain.form() == Form::Flat).then_some(1);
        [Facing::North, Facing::West].into_iter().all(|side| {
            map.playable_from(side).is_ok()
                && (self.theme == Theme::City || map.has_way_across(side, VEHICLE, &on_wheels))
        })
    }
}

/// Both ends included.
fn between(dice: &mut Dice, least: i16, most: i16) -> i16 {
    least + dice.below((most - least + 1).max(1) as u32) as i16
}

fn one_of<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    *dice.pick(choices).expect("there is a choice")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn landscape(width: i16, depth: i16) -> Landscape {
        Landscape {
            width,
            depth,
            theme: Theme::default(),
            density: Density::default(),
        }
    }

    #[test]
    fn the_seed_decides_the_map() {
        let rows = |seed| {
            landscape(48, 48)
                .generate(Seed(seed))
                .unwrap()
                .terrain_rows()
        };
        assert_eq!(rows(1), rows(1));
        assert_ne!(rows(1), rows(2));
    }

    #[test]
    fn a_denser_table_has_more_scenery() {
        for theme in Theme::ALL {
            let scenery = Density::ALL.map(|density| {
                let landscape = Landscape {
                    theme,
                    density,
                    ..landscape(48, 48)
                };
                let maps = (0..8).map(|seed| landscape.generate(Seed(seed)).unwrap());
                let is_scenery = |(_, tile): &(Cell, Tile)| tile.terrain.form() != Form::Flat;
                maps.map(|map| map.tiles().filter(is_scenery).count())
                    .sum::<usize>()
            });
            assert!(scenery.is_sorted(), "{theme:?}: {scenery:?}");
        }
    }

    #[test]
    fn a_size_out_of_bounds_is_refused() {
        for (width, depth) in [(0, 48), (48, 257), (-5, 11)] {
            let refusal = landscape(width, depth).generate(Seed(1));
            assert_eq!(refusal, Err(Unplayable::Size { width, depth }));
        }
    }
}
