//! Changes by hand, for what no rulebook covers. They need every seat's consent.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::deployment::is_standable;
use super::{Board, Cx, Event, Fate, Menu, ModelId, Offer, Purpose, Ruleset, Seat, Step, Subject};
use crate::id::{Id, Unknown};
use crate::table::Cell;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ruling {
    pub model: ModelId,
    pub change: Change,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    Move(Cell),
    /// It has so many left.
    Wounds(u16),
    Mark(Id),
    Unmark(Id),
    Remove,
    Restore(Cell),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadRuling {
    #[error("`{0}` is not in this game")]
    Nobody(ModelId),
    #[error("{0} is not on the table")]
    NotOnTable(ModelId),
    #[error("{0} has not been removed")]
    NotRemoved(ModelId),
    #[error("there is no room for {0} at {1}")]
    NoRoom(ModelId, Cell),
    #[error("{0} can have from 1 to {1} wounds; to kill it, use `referee remove`")]
    Wounds(ModelId, u16),
    #[error(transparent)]
    Mark(#[from] Unknown),
}

impl Ruling {
    pub(super) fn check(&self, board: &Board, marks: &[&str]) -> Result<(), BadRuling> {
        let id = self.model;
        let model = board.model(id).ok_or(BadRuling::Nobody(id))?;
        let has_room_at = |cell| {
            let base = model.base.moved_to(cell);
            board.map().contains(cell)
                && is_standable(board.map(), base)
                && board.occupancy().under(base).all(|other| other == id)
        };
        match &self.change {
            Change::Restore(_) if model.is_alive() => Err(BadRuling::NotRemoved(id)),
            Change::Restore(cell) | Change::Move(cell) if !has_room_at(*cell) => {
                Err(BadRuling::NoRoom(id, *cell))
            }
            Change::Restore(_) => Ok(()),
            _ if !model.is_on_table() => Err(BadRuling::NotOnTable(id)),
            Change::Wounds(left) if !(1..=model.card.wounds).contains(left) => {
                Err(BadRuling::Wounds(id, model.card.wounds))
            }
            Change::Mark(mark) | Change::Unmark(mark) if !marks.contains(&mark.as_str()) => {
                Err(Unknown::new("marker", mark.as_str(), marks).into())
            }
            _ => Ok(()),
        }
    }

    /// Asks every seat but the proposer, until one objects.
    pub(super) fn is_agreed<R: Ruleset>(&self, cx: &mut Cx<R>, proposer: Seat) -> Step<bool> {
        let others: Vec<_> = cx
            .board
            .playing_seats()
            .filter(|&seat| seat != proposer)
            .collect();
        for seat in others {
            let agrees = cx.ask(seat, |world| {
                let agree = Offer::answer("agree", "Agree", true).purpose(Purpose::Decide);
                let object = Offer::answer("object", "Object", false).purpose(Purpose::Decline);
                let prompt = format!("let {} {self}?", world.board[proposer].name);
                Menu::list(prompt, [agree.preferred().about(self.model), object])
            })?;
            if !agrees {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Between steps, when no rule is relying on the model.
    pub(super) fn carry_out<R: Ruleset>(&self, cx: &mut Cx<R>) {
        if let Err(why) = self.check(&cx.board, R::REFEREE_MARKS) {
            return cx.note(
                Subject::Table,
                format!("The referee can no longer {self}: {why}"),
            );
        }
        cx.note(Subject::Table, format!("Referee, by agreement: {self}"));
        let id = self.model;
        let (facing, wounds) = (cx.board[id].base.facing, cx.board[id].wounds);
        match &self.change {
            Change::Move(cell) => cx.emit(Event::Placed(id, *cell, facing)),
            Change::Restore(cell) => {
                cx.emit(Event::Placed(id, *cell, facing));
                if wounds == 0 {
                    cx.emit(Event::Healed(id, 1));
                }
            }
            Change::Wounds(left) if *left > wounds => cx.emit(Event::Healed(id, left - wounds)),
            Change::Wounds(left) => drop(cx.wound(id, wounds - left)),
            Change::Remove => cx.remove(id, Fate::Withdrew, None),
            Change::Mark(_) | Change::Unmark(_) => {}
        }
        R::refereed(cx, self);
    }
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let model = self.model;
        match &self.change {
            Change::Move(cell) => write!(f, "move {model} to {cell}"),
            Change::Wounds(left) => write!(f, "set the wounds of {model} to {left}"),
            Change::Mark(mark) => write!(f, "mark {model} as {mark}"),
            Change::Unmark(mark) => write!(f, "take the {mark} marker off {model}"),
            Change::Remove => write!(f, "remove {model}"),
            Change::Restore(cell) => write!(f, "restore {model} at {cell}"),
        }
    }
}
