//! Taking turns to place the scenery. The map's own pieces are the ones in the box.

use serde::{Deserialize, Serialize};

use crate::dice::Die;
use crate::engine::{Preview, Purpose, Seat, Spots, Step};
use crate::rules::vor::battle::Battle;
use crate::rules::vor::deed::{Menu, Offer};
use crate::rules::vor::game::Game;
use crate::rules::vor::scenery::{self, Piece};
use crate::rules::vor::turn::Stage;
use crate::table::{Cell, Terrain, Tile};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Landscaping {
    seat: Seat,
    /// Each as it lay on the map.
    unplaced: Vec<Piece>,
    /// Those who passed their last go.
    passed: Vec<Seat>,
    /// Those who placed an outsize piece, and miss their next.
    forfeits: Vec<Seat>,
}

/// Which of the unplaced pieces, and where it goes.
type Placing = Option<(usize, Piece)>;

impl Landscaping {
    pub fn begin(cx: &mut Game) -> Step<Self> {
        let unplaced = scenery::pieces(cx.board.map());
        for piece in &unplaced {
            scenery::clear(cx, piece)?;
        }
        let seats: Vec<_> = cx.board.seats().collect();
        let seat = cx.even_roll_off("first piece", Die::D10, &seats)?;
        Ok(Self {
            seat,
            unplaced,
            passed: Vec::new(),
            forfeits: Vec::new(),
        })
    }

    /// It ends when a seat passes twice running, or all have passed, or the box is empty.
    pub fn go_on(mut self, cx: &mut Game) -> Step<Stage> {
        let seat = self.seat;
        self.seat = cx.seat_after(seat);
        if self.forfeits.contains(&seat) {
            self.forfeits.retain(|&it| it != seat);
            cx.note(seat, "misses a go");
            return Ok(Stage::Landscaping(self));
        }
        match cx.ask(seat, |_| self.menu())? {
            Some((index, piece)) => {
                self.unplaced.remove(index);
                self.passed.retain(|&it| it != seat);
                self.forfeits.extend(piece.is_outsize().then_some(seat));
                cx.note(
                    seat,
                    format!("places {} at {}", piece.name(), piece.bounds().centre()),
                );
                scenery::lay(cx, piece.tiles)?;
            }
            None if self.passed.contains(&seat) => return super::start_marking(cx),
            None => self.passed.push(seat),
        }
        if self.unplaced.is_empty() || self.passed.len() == cx.board.seats().count() {
            return super::start_marking(cx);
        }
        Ok(Stage::Landscaping(self))
    }

    /// `place NUMBER CELL` or `pass`
    fn menu(&self) -> Menu<Placing> {
        let pieces = self
            .unplaced
            .iter()
            .cloned()
            .enumerate()
            .map(|(index, piece)| {
                let bounds = piece.bounds();
                let label = format!(
                    "{}, {}\" by {}\"",
                    piece.name(),
                    bounds.width(),
                    bounds.depth()
                );
                Offer::to(index as i32 + 1, label, sites(index, piece)).preferred_if(index == 0)
            });
        let place = Offer::to(
            "place",
            "Place a piece",
            Menu::list("choose a piece", pieces),
        );
        let pass = Offer::answer("pass", "Pass", None).purpose(Purpose::Decline);
        Menu::list(
            "place a piece of scenery",
            [place.purpose(Purpose::Deploy).preferred(), pass],
        )
    }
}

/// It suggests the place that the piece had on the map.
fn sites(index: usize, piece: Piece) -> Menu<Placing> {
    let (surveyed, centre) = (piece.clone(), piece.bounds().centre());
    let survey = move |battle: &Battle| {
        let (map, models) = (battle.board.map(), battle.board.occupancy());
        let is_bare = |cell| map.terrain(cell) == Some(Terrain::Open) && models.at(cell).is_none();
        let fits = |&to: &Cell| {
            surveyed
                .cells()
                .all(|cell| is_bare(shifted(cell, centre, to)))
        };
        (Spots::new(map.cells().filter(fits)).suggesting(centre), ())
    };
    let cells = Menu::cells(
        "choose where its middle goes",
        survey,
        move |battle, _, to| {
            let moved = piece.tiles.iter().map(|&(cell, tile)| {
                let cell = shifted(cell, centre, to);
                let beneath = battle.board.map().tile(cell).unwrap_or_default().ground;
                let ground = if tile.terrain == Terrain::Roof {
                    tile.ground.max(beneath)
                } else {
                    beneath
                };
                (cell, Tile { ground, ..tile })
            });
            Menu::answer(Some((
                index,
                Piece {
                    tiles: moved.collect(),
                },
            )))
            .preview(|_, placing| Preview {
                area: placing
                    .iter()
                    .flat_map(|(_, piece)| piece.cells())
                    .collect(),
                ..Preview::default()
            })
        },
    );
    cells.explaining(|_, cell| format!("it does not fit on bare ground at {cell}"))
}

fn shifted(cell: Cell, from: Cell, to: Cell) -> Cell {
    cell.offset(to.column - from.column, to.row - from.row)
}
