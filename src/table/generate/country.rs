//! Open country: large features with lanes between them, and then thickets and cover in the gaps.

use super::layout::Layout;
use super::pieces::{self, Outline};
use super::{Density, VEHICLE, between, buildings, one_of};
use crate::dice::Dice;
use crate::table::{Map, Terrain, Zone};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Feature {
    Wood,
    Hill,
    Crag,
    Pond,
    Scrub,
    Crater,
    House,
    Ruin,
    Blockhouse,
}

/// What a stretch of country is made of.
pub struct Country {
    /// Dealt like a pack of cards, so that a table has some of each sort.
    features: &'static [Feature],
    cover: fn(&mut Dice) -> Map,
}

pub const FARMLAND: Country = Country {
    features: &[
        Feature::Wood,
        Feature::Wood,
        Feature::House,
        Feature::Ruin,
        Feature::Blockhouse,
        Feature::Hill,
        Feature::Crater,
    ],
    cover: |dice| match dice.below(4) {
        0 => pieces::clutter(dice),
        1 => pieces::fence(Terrain::Hedge, 6, dice),
        _ => pieces::fence(Terrain::LowWall, 6, dice),
    },
};

pub const WILDS: Country = Country {
    features: &[
        Feature::Wood,
        Feature::Wood,
        Feature::Wood,
        Feature::Hill,
        Feature::Crag,
        Feature::Pond,
        Feature::Scrub,
    ],
    cover: |dice| match dice.below(3) {
        0 => pieces::fence(Terrain::Hedge, 4, dice),
        _ => pieces::boulders(dice),
    },
};

impl Country {
    pub fn plant(&self, layout: &mut Layout, density: Density, dice: &mut Dice) {
        let (area_per_feature, area_per_thicket, area_per_cover) = match density {
            Density::Sparse => (300, 600, 300),
            Density::Normal => (200, 300, 150),
            Density::Dense => (110, 100, 80),
        };
        let area = layout.quarter().area();
        let ground = reach_of_quarter(layout);
        place_centrepiece(layout, dice);

        let mut pack = self.features.to_vec();
        dice.shuffle(&mut pack);
        let wanted = area.div_ceil(area_per_feature);
        let mut placed = 0;
        for feature in pack.iter().cycle().take(wanted * 3) {
            let clearance = VEHICLE.width.into();
            if placed < wanted && layout.scatter(feature.draw(dice), ground, clearance, dice) {
                placed += 1;
            }
        }
        for _ in 0..area / area_per_thicket {
            let outline = Outline::ragged(between(dice, 3, 4), between(dice, 3, 4), dice);
            let thicket = outline.patch(Terrain::Woods, Terrain::Scrub);
            layout.scatter(thicket, ground, 2, dice);
        }
        for _ in 0..area.div_ceil(area_per_cover) {
            layout.scatter((self.cover)(dice), ground, 1, dice);
        }
    }
}

/// The quarter and a little of its neighbours, so that the seams are not left as bare avenues.
fn reach_of_quarter(layout: &Layout) -> Zone {
    let quarter = layout.quarter().grown(4);
    quarter.intersection(layout.table().grown(-1))
}

/// Something to fight over, which also breaks the longest lines of fire.
fn place_centrepiece(layout: &mut Layout, dice: &mut Dice) {
    let table = layout.table();
    let half = (table.width().min(table.depth()) / 12).min(5);
    // It can be centred only if it is odd or even as the table is.
    let outline = Outline::regular(2 * half + table.width() % 2, 2 * half + table.depth() % 2);
    let piece = match dice.below(3) {
        0 => outline.patch(Terrain::Woods, Terrain::Scrub),
        1 => outline.patch(Terrain::Rubble, Terrain::Open),
        _ => outline.hill(),
    };
    layout.place(piece, table);
}

impl Feature {
    fn draw(self, dice: &mut Dice) -> Map {
        let (least, most) = match self {
            Self::Hill => (7, 11),
            Self::Crag | Self::Crater => (4, 5),
            _ => (5, 7),
        };
        let sides = [
            between(dice, least, most),
            between(dice, least + 1, most + 1),
        ];
        let [width, depth] = one_of(dice, &[sides, [sides[1], sides[0]]]);
        let outline = Outline::ragged(width, depth, dice);
        match self {
            Self::Wood => outline.patch(Terrain::Woods, Terrain::Scrub),
            Self::Hill => outline.hill(),
            Self::Crag => outline.patch(Terrain::Rock, Terrain::Rubble),
            Self::Pond => outline.pond(),
            Self::Scrub => outline.patch(Terrain::Scrub, Terrain::Open),
            Self::Crater => outline.patch(Terrain::Crater, Terrain::Open),
            Self::House => buildings::house(width, depth, dice),
            Self::Ruin => buildings::ruin(width, depth, dice),
            Self::Blockhouse => buildings::blockhouse(width, depth, dice),
        }
    }
}
