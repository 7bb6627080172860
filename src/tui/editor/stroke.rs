//! What can be done to a map.

use std::collections::BTreeSet;

use crate::dice::{Dice, Seed};
use crate::table::{Building, Cell, Facing, Length, Map, Terrain, Tile, Zone};

/// Which other cells change with the one that is painted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    None,
    /// The same for the player opposite.
    Opposite,
    /// The same in all four quarters.
    Quarters,
}

impl Symmetry {
    pub fn next(self) -> Self {
        match self {
            Self::None => Self::Opposite,
            Self::Opposite => Self::Quarters,
            Self::Quarters => Self::None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::None => "off",
            Self::Opposite => "opposite",
            Self::Quarters => "quarters",
        }
    }

    /// The cell itself comes first.
    pub fn images(self, cell: Cell, map: &Map) -> Vec<Cell> {
        let far = map.opposite(cell);
        let flipped = [
            Cell::new(far.column, cell.row),
            Cell::new(cell.column, far.row),
        ];
        match self {
            Self::None => vec![cell],
            Self::Opposite => vec![cell, far],
            Self::Quarters => [cell, far].into_iter().chain(flipped).collect(),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Stroke {
    Paint(Zone, Terrain),
    /// All the like cells that touch this one.
    Flood(Cell, Terrain),
    Raise(Zone, Length),
    Stamp(Zone, Building, Seed),
    /// The half on this side, turned about, replaces the other.
    CopyHalf(Facing),
}

impl Stroke {
    pub fn applied_to(self, before: &Map, symmetry: Symmetry) -> Map {
        let mut map = before.clone();
        for (cell, tile) in self.tiles(before) {
            for image in symmetry.images(cell, before) {
                map.set_tile(image, tile);
            }
        }
        map
    }

    fn tiles(self, map: &Map) -> Vec<(Cell, Tile)> {
        let within = |zone: Zone| {
            zone.cells()
                .filter_map(|cell| Some((cell, map.tile(cell)?)))
        };
        match self {
            Self::Paint(zone, terrain) => within(zone)
                .map(|(cell, tile)| (cell, Tile { terrain, ..tile }))
                .collect(),
            Self::Flood(start, terrain) => {
                let tile = Tile {
                    terrain,
                    ..map.tile(start).unwrap_or_default()
                };
                patch(map, start)
                    .into_iter()
                    .map(|cell| (cell, tile))
                    .collect()
            }
            Self::Raise(zone, rise) => {
                let raised = |tile: Tile| Tile {
                    ground: tile.ground + rise,
                    ..tile
                };
                within(zone)
                    .map(|(cell, tile)| (cell, raised(tile)))
                    .collect()
            }
            Self::Stamp(zone, building, seed) => {
                let plan = building.plan(zone.width(), zone.depth(), &mut Dice::seeded(seed));
                let footing = within(zone)
                    .map(|(_, tile)| tile.ground)
                    .min()
                    .unwrap_or_default();
                let built = plan.tiles().map(|(cell, tile)| {
                    let ground = tile.ground + footing;
                    (
                        zone.first.offset(cell.column, cell.row),
                        Tile { ground, ..tile },
                    )
                });
                built.collect()
            }
            Self::CopyHalf(side) => {
                let half = map.zone().edge(side, map.depth() / 2);
                within(half)
                    .map(|(cell, tile)| (map.opposite(cell), tile))
                    .collect()
            }
        }
    }
}

/// The cells just like `start` that can be reached from it without cutting a corner.
fn patch(map: &Map, start: Cell) -> BTreeSet<Cell> {
    let mut patch = BTreeSet::new();
    let mut unvisited = vec![start];
    while let Some(cell) = unvisited.pop() {
        if map.tile(cell) == map.tile(start) && patch.insert(cell) {
            unvisited.extend(
                cell.neighbours()
                    .filter(|next| next.distance_squared(cell) == 1),
            );
        }
    }
    patch
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_does_not_leak_through_a_diagonal_wall() {
        let map = Map::from_rows("yard", &["..#", ".#.", "#.."]).unwrap();
        let flooded =
            Stroke::Flood(Cell::new(0, 0), Terrain::Woods).applied_to(&map, Symmetry::None);
        assert_eq!(flooded.terrain_rows(), ["TT#", "T#.", "#.."]);
    }

    #[test]
    fn symmetry_repeats_a_stroke() {
        let stroke = Stroke::Paint(Zone::sized(Cell::new(0, 0), 2, 1), Terrain::Wall);
        let rows = |symmetry| stroke.applied_to(&Map::open(5, 3), symmetry).terrain_rows();
        assert_eq!(rows(Symmetry::Opposite), ["##...", ".....", "...##"]);
        assert_eq!(rows(Symmetry::Quarters), ["##.##", ".....", "##.##"]);
    }

    #[test]
    fn a_copied_half_is_the_same_from_the_other_side() {
        let map = Map::from_rows("yard", &["#T.", "~~~"]).unwrap();
        let copied = Stroke::CopyHalf(Facing::North).applied_to(&map, Symmetry::None);
        assert_eq!(copied.terrain_rows(), ["#T.", ".T#"]);
    }
}
