//! Line of sight, and the concealment and cover that lie along it.

use std::cell::OnceCell;

use super::World;
use super::attack::{Cover, Shelter};
use super::terrain::{OPTICS, area_protection, protection};
use crate::engine::{ByModel, ModelId};
use crate::table::{Base, Cell, Figure, Form, Occupancy, Quarter, Sight, cells_between};

/// The table as firers see it.
pub struct Sightlines<'a> {
    pub world: &'a World,
    /// Made at the first look, since range alone settles most questions.
    occupancy: OnceCell<Occupancy<ModelId>>,
    /// Who is upright, and so in his friends' way.
    pub standing: ByModel<bool>,
}

/// Who stops a line. Each takes in those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Blockers {
    Vehicles,
    StandingFriends,
    /// Enemy infantry of other units than the target's. They only screen it.
    Screens,
}

/// One model looking at another.
#[derive(Clone, Copy)]
struct Gaze {
    looker: ModelId,
    target: ModelId,
}

impl<'a> Sightlines<'a> {
    pub fn new(world: &'a World, standing: ByModel<bool>) -> Self {
        Self {
            world,
            occupancy: OnceCell::new(),
            standing,
        }
    }

    pub fn sees(&self, looker: ModelId, target: ModelId) -> bool {
        let (from, to) = (
            self.world.board.figure(looker),
            self.world.board.figure(target),
        );
        self.is_clear(Gaze { looker, target }, Blockers::StandingFriends, from, to)
    }

    /// What protects the target. One that is out of sight, as under a template, is well hidden.
    pub fn shelter(&self, looker: ModelId, target: ModelId) -> Shelter {
        let (board, gaze) = (&self.world.board, Gaze { looker, target });
        let (eye, base) = (self.eye(gaze), board[target].base);
        let lines = base
            .cells()
            .map(|cell| self.protection_along(gaze, eye, cell));
        let in_area = area_protection(board.map(), base);
        let (concealed, cover) = if self.world.profile(target).is_vehicle() {
            let inside = base
                .cells()
                .map(|cell| area_protection(board.map(), Base::point(cell)));
            let parts: Vec<_> = lines
                .zip(inside)
                .map(|(line, inside)| line.max(inside))
                .collect();
            vehicle_protection(&parts, in_area)
        } else {
            let best = lines.max().flatten().max(in_area);
            (best.is_some(), best.unwrap_or_default())
        };
        Shelter {
            concealed,
            cover,
            flanked: Quarter::of(base, board[looker].base) != Quarter::Front,
        }
    }

    fn blocks(&self, gaze: Gaze, blockers: Blockers, other: ModelId) -> bool {
        let board = &self.world.board;
        if other == gaze.looker || other == gaze.target {
            false
        } else if self.world.profile(other).is_vehicle() {
            true
        } else if board[other].seat == board[gaze.looker].seat {
            blockers >= Blockers::StandingFriends && self.standing[other]
        } else {
            blockers >= Blockers::Screens && board[other].unit != board[gaze.target].unit
        }
    }

    fn is_clear(&self, gaze: Gaze, blockers: Blockers, from: Figure, to: Figure) -> bool {
        let sight = Sight::new(self.world.board.map(), &OPTICS);
        let occupancy = self.occupancy.get_or_init(|| self.world.board.occupancy());
        sight
            .among(occupancy, |other| self.blocks(gaze, blockers, other))
            .sees(from, to)
    }

    /// One cell's worth of a model.
    fn part(&self, model: ModelId, cell: Cell) -> Figure {
        Figure {
            base: Base::point(cell),
            ..self.world.board.figure(model)
        }
    }

    /// The nearest of the looker's cells that has the target in sight.
    fn eye(&self, gaze: Gaze) -> Cell {
        let board = &self.world.board;
        let (own, target) = (board[gaze.looker].base, board.figure(gaze.target));
        if own.cells().nth(1).is_none() {
            return own.at;
        }
        let mut cells: Vec<_> = own.cells().collect();
        cells.sort_by_key(|cell| cell.distance_squared(target.base.at));
        let sees = |&cell: &Cell| {
            self.is_clear(
                gaze,
                Blockers::StandingFriends,
                self.part(gaze.looker, cell),
                target,
            )
        };
        cells.iter().copied().find(sees).unwrap_or(cells[0])
    }

    /// None if nothing at all lies on the line.
    fn protection_along(&self, gaze: Gaze, eye: Cell, cell: Cell) -> Option<Cover> {
        let (from, to) = (self.part(gaze.looker, eye), self.part(gaze.target, cell));
        let blocked = if self.is_clear(gaze, Blockers::Screens, from, to) {
            None
        } else if self.is_clear(gaze, Blockers::Vehicles, from, to) {
            Some(Cover::Soft)
        } else {
            Some(Cover::Hard)
        };
        let board = &self.world.board;
        let touches = |model: ModelId, cell| board[model].base.touches(Base::point(cell));
        let linear = |cell| {
            board
                .map()
                .terrain(cell)
                .filter(|it| it.form() == Form::Linear)
        };
        // A firer leans over what it touches, unless its target is just on the other side.
        let crossed = cells_between(eye, cell).chain([cell]).filter_map(|cell| {
            linear(cell).filter(|_| !touches(gaze.looker, cell) || touches(gaze.target, cell))
        });
        crossed.filter_map(protection).max().max(blocked)
    }
}

/// Whether it is Concealed, and its cover, from what protects each cell of it.
fn vehicle_protection(parts: &[Option<Cover>], in_area: Option<Cover>) -> (bool, Cover) {
    let percent =
        |least: Cover| 100 * parts.iter().filter(|&&it| it >= Some(least)).count() / parts.len();
    let cover = if percent(Cover::Hard) >= 50 {
        Cover::Hard
    } else if percent(Cover::Soft) >= 50
        || percent(Cover::Hard) >= 25
        || in_area >= Some(Cover::Soft)
    {
        Cover::Soft
    } else {
        Cover::None
    };
    (in_area.is_some() || percent(Cover::None) >= 50, cover)
}
