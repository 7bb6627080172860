//! The table as one seat reads it at one question.

use std::cell::OnceCell;

use super::style::Style;
use crate::engine::{Board, Model, Question, Seat, Tactics, TokenKind};
use crate::table::{Base, Cell, DistanceField, Figure, OnFoot, Optics, Sight};

/// A unit is represented by at most so many of its models.
const SAMPLES_A_UNIT: usize = 3;
/// In a longer game, a player behaves from this turn on as if it were the last.
const PATIENCE: u16 = 7;

pub struct Situation<'a> {
    pub board: &'a Board,
    pub question: &'a Question,
    pub style: &'static Style,
    pub sight: Sight<'a>,
    pub threats: Vec<Threat>,
    /// Where the enemy is, or else where to look for it.
    pub enemy: Goal,
    pub objectives: Vec<Objective>,
    pub hazards: Vec<Cell>,
}

/// An enemy model that stands for part of its unit.
#[derive(Clone, Copy)]
pub struct Threat {
    pub figure: Figure,
    pub tactics: Tactics,
    pub worth: f64,
}

pub struct Objective {
    pub goal: Goal,
    pub worth: f64,
}

/// Some cells to head for, and the way to them once it is wanted.
pub struct Goal {
    cells: Vec<Cell>,
    way: OnceCell<DistanceField>,
}

impl Goal {
    fn new(cells: Vec<Cell>) -> Self {
        let way = OnceCell::new();
        Self { cells, way }
    }

    /// In inches, round obstacles if there is a way round them.
    pub fn distance(&self, board: &Board, from: Cell) -> f64 {
        let survey = || {
            let goals = self.cells.iter().copied();
            DistanceField::toward(board.map(), goals, Base::point(from), &OnFoot)
        };
        let walk = self.way.get_or_init(survey).distance(from);
        walk.map_or_else(|| self.beeline(from), |walk| walk.as_inches())
    }

    /// Whether it is a stretch of ground or a way out, which has room for everybody.
    pub fn is_wide(&self) -> bool {
        self.cells.len() >= 16
    }

    pub fn beeline(&self, from: Cell) -> f64 {
        self.nearest(from)
            .map_or(0.0, |cell| cell.distance(from).as_inches())
    }

    pub fn nearest(&self, from: Cell) -> Option<Cell> {
        self.cells
            .iter()
            .copied()
            .min_by_key(|cell| cell.distance_squared(from))
    }
}

impl<'a> Situation<'a> {
    pub fn new(
        board: &'a Board,
        question: &'a Question,
        optics: &'a Optics,
        style: &'static Style,
    ) -> Self {
        let seat = question.seat();
        let mut objectives = Vec::new();
        let mut hazards = Vec::new();
        for token in board
            .tokens()
            .values()
            .filter(|token| !token.cells.is_empty())
        {
            match token.kind {
                TokenKind::Objective { worth, wanted_by }
                    if style.is_artful && wanted_by.is_none_or(|it| it == seat) =>
                {
                    let (goal, worth) = (Goal::new(token.cells.clone()), f64::from(worth.0));
                    objectives.push(Objective { goal, worth });
                }
                TokenKind::Hazard => hazards.extend(&token.cells),
                TokenKind::Objective { .. } | TokenKind::Marker => {}
            }
        }
        hazards.sort_unstable();
        Self {
            board,
            question,
            style,
            sight: Sight::new(board.map(), optics),
            threats: threats(board, seat),
            enemy: Goal::new(enemy_cells(board, seat)),
            objectives,
            hazards,
        }
    }

    pub fn seat(&self) -> Seat {
        self.question.seat()
    }

    /// From 0 at the start of the game to 1 in its last turn, or when patience runs out.
    pub fn lateness(&self) -> f64 {
        let last = self
            .board
            .last_turn()
            .unwrap_or(PATIENCE)
            .clamp(1, PATIENCE);
        (f64::from(self.board.turn()) / f64::from(last)).min(1.0)
    }
}

/// Its price, less a share for the wounds that it has lost.
pub fn worth(model: &Model) -> f64 {
    let health = f64::from(model.wounds.max(1)) / f64::from(model.card.wounds.max(1));
    f64::from(model.card.worth.0.max(1)) * (1.0 + health) / 2.0
}

/// So many items, evenly spaced.
pub fn spread<T>(items: &[T], most: usize) -> impl ExactSizeIterator<Item = &T> + Clone {
    items
        .iter()
        .step_by(items.len().div_ceil(most.max(1)).max(1))
}

fn threats(board: &Board, seat: Seat) -> Vec<Threat> {
    let mut threats = Vec::new();
    for unit in board.units().iter().filter(|unit| unit.seat != Some(seat)) {
        let members: Vec<_> = board.members_on_table(unit.id).collect();
        let samples = spread(&members, SAMPLES_A_UNIT);
        let share = members.iter().copied().map(worth).sum::<f64>() / samples.len() as f64;
        threats.extend(samples.map(|model| Threat {
            figure: board.figure(model.id),
            tactics: model.card.tactics,
            worth: share,
        }));
    }
    threats
}

/// The players' models if any are in view; neutrals are fought only where they are met.
fn enemy_cells(board: &Board, seat: Seat) -> Vec<Cell> {
    let enemies = board
        .enemies_of(Some(seat))
        .filter(|model| model.seat.is_some());
    let seen: Vec<_> = enemies.map(|model| model.base.at).collect();
    if !seen.is_empty() {
        return seen;
    }
    let others = board.seats().filter(|&other| other != seat);
    let zones = others.flat_map(|other| board[other].zones.iter().map(|zone| zone.centre()));
    let homes: Vec<_> = zones.collect();
    if homes.is_empty() {
        vec![board.map().zone().centre()]
    } else {
        homes
    }
}
