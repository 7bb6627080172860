//! The table as one seat reads it at one question.

use super::goal::Goal;
use super::style::Style;
use super::temperament::Temperament;
use crate::engine::{Board, Model, Question, Seat, Tactics, TokenKind};
use crate::table::{Cell, Figure, Length, Optics, Sight, Terrain};

/// A unit is represented by at most so many of its models.
const SAMPLES_A_UNIT: usize = 3;
/// In a longer game, a player behaves from this turn on as if it were the last.
const PATIENCE: u16 = 7;

pub struct Situation<'a> {
    pub board: &'a Board,
    pub question: &'a Question,
    pub style: &'static Style,
    pub temperament: &'static Temperament,
    pub sight: Sight<'a>,
    pub threats: Vec<Threat>,
    /// Where the enemy is, or else where to look for it.
    pub enemy: Goal,
    pub objectives: Vec<Objective>,
    hazards: Vec<Cell>,
    /// Hazards that strike from afar, and how far.
    menaces: Vec<(Cell, Length)>,
    /// From 0 if the seat's losses are well below its enemies' to 1 if they are no lower.
    pub need: f64,
}

/// All that a player brings to every question of a game.
#[derive(Clone, Copy)]
pub struct Mind {
    pub optics: &'static Optics,
    pub style: &'static Style,
    pub temperament: &'static Temperament,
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

impl<'a> Situation<'a> {
    pub fn new(board: &'a Board, question: &'a Question, mind: Mind) -> Self {
        let Mind {
            optics,
            style,
            temperament,
        } = mind;
        let seat = question.seat();
        let mut objectives = Vec::new();
        let (mut hazards, mut menaces) = (Vec::new(), Vec::new());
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
                TokenKind::Menace(reach) => {
                    menaces.extend(token.cells.iter().map(|&cell| (cell, reach)));
                }
                TokenKind::Objective { .. } | TokenKind::Marker => {}
            }
        }
        hazards.sort_unstable();
        Self {
            board,
            question,
            style,
            temperament,
            need: need(board, seat),
            sight: Sight::new(board.map(), optics),
            threats: threats(board, seat),
            enemy: Goal::new(enemy_cells(board, seat)),
            objectives,
            hazards,
            menaces,
        }
    }

    pub fn seat(&self) -> Seat {
        self.question.seat()
    }

    pub fn is_hazardous(&self, cell: Cell) -> bool {
        /// Models are wider than a cell, and menaces wander.
        const MARGIN: Length = Length::inches(2);
        let strikes = |&(at, reach): &(Cell, Length)| at.distance(cell) <= reach + MARGIN;
        self.hazards.binary_search(&cell).is_ok()
            || self.menaces.iter().any(strikes)
            || self.board.map().terrain(cell) == Some(Terrain::Hazard)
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

fn need(board: &Board, seat: Seat) -> f64 {
    /// A lead of this share of a force is a safe one.
    const SAFE_LEAD: f64 = 0.25;
    let share_lost = |is_own: bool| {
        let side = board
            .models()
            .filter(|it| it.seat.is_some_and(|it| (it == seat) == is_own));
        let price = |model: &Model| f64::from(model.card.worth.0);
        let lost = side.clone().filter(|model| !model.is_alive());
        lost.map(price).sum::<f64>() / side.map(price).sum::<f64>().max(1.0)
    };
    (1.0 - (share_lost(false) - share_lost(true)) / SAFE_LEAD).clamp(0.0, 1.0)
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
