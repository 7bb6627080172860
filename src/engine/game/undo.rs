//! Going back to the last answer that a person gave.

use super::{Game, Refused};
use crate::engine::{Act, Deed, Event, Moment, Seat, Source};

/// Going back further means playing the game again from its start.
const POSITIONS_KEPT: usize = 64;

pub(super) fn is_undoable(act: &Act) -> bool {
    act.source == Source::Person
        && matches!(act.deed, Deed::Answer(_) | Deed::Concede | Deed::Referee(_))
}

impl Game {
    /// Free until a die is rolled or a secret shown.
    pub fn undo(&mut self) -> Result<(), Refused> {
        let (moment, _) = self.last_answer()?;
        let undone = self.journal.0[moment..]
            .iter()
            .flat_map(|moment| &moment.events);
        match undone.filter_map(commitment).next() {
            Some(why) => Err(Refused::Committed(why)),
            None => self.return_to(moment - 1),
        }
    }

    /// Undoes whatever has happened since, with the other side's consent. The log records it.
    pub fn take_back(&mut self) -> Result<(), Refused> {
        let (moment, seat) = self.last_answer()?;
        let undone = self.journal.0[moment..].iter().flat_map(|it| &it.act);
        let on_record = undone.filter(|act| act.deed == Deed::TakeBack);
        let takers: Vec<_> = on_record.map(|act| act.seat).chain([seat]).collect();
        self.return_to(moment - 1)?;
        for seat in takers {
            self.record_take_back(seat);
        }
        Ok(())
    }

    /// Whose answer an undo would take back.
    pub fn last_to_answer(&self) -> Option<Seat> {
        self.last_answer().ok().map(|(_, seat)| seat)
    }

    pub(super) fn record_take_back(&mut self, seat: Seat) {
        let (source, deed) = (Source::Person, Deed::TakeBack);
        self.append(Moment {
            act: Some(Act { seat, source, deed }),
            events: vec![Event::TookBack(seat)],
        });
    }

    pub(super) fn remember_position(&mut self) {
        if self.recent.len() == POSITIONS_KEPT {
            self.recent.pop_front();
        }
        self.recent.push_back(self.now.clone());
    }

    fn last_answer(&self) -> Result<(usize, Seat), Refused> {
        let moments = self.journal.0.iter().enumerate().skip(1).rev();
        let acts = moments.filter_map(|(index, moment)| Some((index, moment.act.as_ref()?)));
        // A battle that has been fought cannot be unfought, nor can known dice be had back.
        let is_final = |deed: &Deed| matches!(deed, Deed::Report(_) | Deed::FreshDice(_));
        let mut acts = acts.take_while(|(_, act)| !is_final(&act.deed));
        let found = acts.find(|(_, act)| is_undoable(act));
        found
            .map(|(index, act)| (index, act.seat))
            .ok_or(Refused::NothingToUndo)
    }

    fn return_to(&mut self, commands: usize) -> Result<(), Refused> {
        match self.recent.back() {
            Some(position) if position.commands == commands => {
                self.now = position.clone();
                self.recent.pop_back();
                self.journal.0.truncate(commands + 1);
                self.refold();
            }
            _ => *self = self.branch(commands)?,
        }
        Ok(())
    }
}

fn commitment(event: &Event) -> Option<&'static str> {
    match event.unveiled() {
        Event::Rolled(_) => Some("a die has been rolled"),
        Event::Revealed(..) => Some("a secret has been shown"),
        Event::TookBack(_) => Some("a take-back is on record"),
        _ => None,
    }
}
