//! Pieces of scenery, and changing them under the models' feet.

use serde::{Deserialize, Serialize};

use super::battle::Battle;
use super::game::Game;
use super::movement::{self, Gait};
use super::structures;
use crate::engine::{Event, ModelId, Step};
use crate::table::{Cell, Length, Map, Terrain, Tile, Zone};

/// A piece that is longer than this either way is too big to be blown away.
const OUTSIZE: i16 = 12;

/// A building, a wood or a wall. It has at least one tile.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Piece {
    pub tiles: Vec<(Cell, Tile)>,
}

impl Piece {
    /// None on bare ground, and on what is part of the ground.
    pub fn at(map: &Map, cell: Cell) -> Option<Self> {
        Self::of(map, map.piece_at(cell))
    }

    fn of(map: &Map, cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let tiles: Vec<_> = cells
            .into_iter()
            .filter_map(|cell| Some((cell, map.tile(cell)?)))
            .collect();
        let is_ground = matches!(
            tiles.first()?.1.terrain,
            Terrain::Road | Terrain::Ladder | Terrain::Chasm
        );
        (!is_ground).then_some(Self { tiles })
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.tiles.iter().map(|&(cell, _)| cell)
    }

    pub fn covers(&self, cell: Cell) -> bool {
        self.cells().any(|own| own == cell)
    }

    pub fn bounds(&self) -> Zone {
        let (columns, rows) = (
            self.cells().map(|it| it.column),
            self.cells().map(|it| it.row),
        );
        let first = Cell::new(
            columns.clone().min().unwrap_or(0),
            rows.clone().min().unwrap_or(0),
        );
        Zone::spanning(
            first,
            Cell::new(columns.max().unwrap_or(0), rows.max().unwrap_or(0)),
        )
    }

    pub fn is_outsize(&self) -> bool {
        self.bounds().width().max(self.bounds().depth()) > OUTSIZE
    }

    pub fn is_building(&self) -> bool {
        self.tiles
            .iter()
            .any(|(_, tile)| tile.terrain.is_building())
    }

    pub fn name(&self) -> String {
        let terrain = self
            .tiles
            .first()
            .map(|(_, tile)| tile.terrain)
            .unwrap_or_default();
        let kind = if terrain.is_building() {
            "building"
        } else {
            terrain.name()
        };
        format!("the {kind}")
    }

    /// The same cells, at ground level, with something else on them.
    pub fn replaced_by(&self, terrain: Terrain) -> Vec<(Cell, Tile)> {
        let level = |tile: Tile| {
            if tile.terrain == Terrain::Roof {
                Length::ZERO
            } else {
                tile.ground
            }
        };
        self.tiles
            .iter()
            .map(|&(cell, tile)| {
                (
                    cell,
                    Tile {
                        terrain,
                        ground: level(tile),
                    },
                )
            })
            .collect()
    }

    /// Whoever stands in it or on it. Flyers are above it.
    pub fn occupants(&self, battle: &Battle) -> Vec<ModelId> {
        let inside = battle
            .board
            .on_table()
            .filter(|it| it.base.cells().any(|cell| self.covers(cell)));
        inside
            .map(|it| it.id)
            .filter(|&it| !battle.profile(it).flies())
            .collect()
    }
}

pub fn pieces(map: &Map) -> Vec<Piece> {
    map.pieces()
        .into_iter()
        .filter_map(|cells| Piece::of(map, cells))
        .collect()
}

/// Whoever can no longer stand where it is goes to the nearest place that it can.
pub fn lay(cx: &mut Game, tiles: Vec<(Cell, Tile)>) -> Step {
    let is_on_it = |&model: &ModelId| {
        tiles
            .iter()
            .any(|&(cell, _)| cx.board[model].base.covers(cell))
    };
    let affected: Vec<_> = cx.everyone().into_iter().filter(is_on_it).collect();
    cx.emit(Event::TerrainChanged(tiles));
    for model in affected {
        let base = cx.board[model].base;
        if !Gait::of(cx, model).can_stand(cx, base) {
            movement::put_near(cx, model, base)?;
        }
    }
    Ok(())
}

/// Those of the cells that are on the table, each keeping its height.
pub fn cover(map: &Map, cells: impl IntoIterator<Item = Cell>, terrain: Terrain) -> Piece {
    let tiles = cells.into_iter().filter_map(|cell| {
        Some((
            cell,
            Tile {
                terrain,
                ..map.tile(cell)?
            },
        ))
    });
    Piece {
        tiles: tiles.collect(),
    }
}

/// Leaves bare ground, and harms nobody.
pub fn clear(cx: &mut Game, piece: &Piece) -> Step {
    lay(cx, piece.replaced_by(Terrain::Open))
}

/// A building falls on whoever is in it, and anything else is swept away.
pub fn destroy(cx: &mut Game, piece: &Piece) -> Step {
    if piece.is_building() {
        return structures::collapse(cx, piece, None);
    }
    cx.tell(format!(
        "Nothing is left of {} at {}",
        piece.name(),
        piece.bounds().centre()
    ));
    clear(cx, piece)
}
