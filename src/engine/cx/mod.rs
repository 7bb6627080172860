//! What a rule is handed: the world to read, and the means to change it, to roll and to ask.

mod deeds;
mod rolls;

use std::ops::Deref;
use std::sync::Arc;

use ron::value::RawValue;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::question::{Value, cast};
use super::summons::Awaited;
use super::{
    Ask, Event, Journal, Keep, Menu, Outcome, Question, Ruleset, Ruling, Seat, Subject, Summons,
    World,
};
use crate::dice::{Dice, Seed};
use crate::files;
use crate::id::Text;

pub use deeds::LONGEST_GAME;
pub use rolls::Throw;

/// Far more than a step emits or a roll throws, unless a profile has been tampered with.
const MOST_EVENTS: usize = 200_000;
const MOST_DICE: usize = 10_000;

/// What a rule returns. Pass every [`Stop`] up with `?`, and do nothing after one.
pub type Step<T = ()> = Result<T, Stop>;

/// Somebody must answer, or the game is over.
#[derive(Debug)]
pub struct Stop(());

/// What came from outside at a question.
#[derive(Clone)]
pub(super) enum Reply {
    Answer(Value),
    Concede(Seat),
    FreshDice(Seed),
    Imagine(Seat, Seed),
    Referee(Seat, Ruling),
}

/// The game as it stood when a step began.
pub(super) struct Outset<R: Ruleset> {
    pub world: Arc<World<R>>,
    pub dice: Dice,
    pub manual_dice: bool,
}

impl<R: Ruleset> Clone for Outset<R> {
    fn clone(&self) -> Self {
        Self {
            world: Arc::clone(&self.world),
            dice: self.dice.clone(),
            manual_dice: self.manual_dice,
        }
    }
}

/// One run of one step. It derefs to the [`World`]: read `cx.board`, `cx.state`, `cx.profiles`.
pub struct Cx<R: Ruleset> {
    outset: Outset<R>,
    now: Outset<R>,
    replies: Vec<Reply>,
    replies_used: usize,
    /// How many events this run has emitted, and how many of them earlier runs already did.
    emitted: usize,
    journaled: usize,
    new_events: Vec<Event>,
    veil: Option<Seat>,
    conceders: Vec<Seat>,
    rulings: Vec<Ruling>,
    question: Option<Question>,
}

/// What a run leaves behind.
pub(super) struct Aftermath<R: Ruleset> {
    pub now: Outset<R>,
    pub replies: Vec<Reply>,
    pub emitted: usize,
    pub new_events: Vec<Event>,
    pub question: Option<Question>,
}

impl<R: Ruleset> Deref for Cx<R> {
    type Target = World<R>;

    fn deref(&self) -> &World<R> {
        &self.now.world
    }
}

impl<R: Ruleset> Cx<R> {
    pub fn state_mut(&mut self) -> &mut R::State {
        &mut Arc::make_mut(&mut self.now.world).state
    }

    /// The only way to change the board.
    pub fn emit(&mut self, event: Event) {
        Arc::make_mut(&mut self.now.world).board.apply(&event);
        self.emitted += 1;
        assert!(self.emitted < MOST_EVENTS, "a step never ends");
        if self.emitted > self.journaled {
            self.new_events.push(match self.veil {
                Some(seat) => Event::Secret(seat, Box::new(event)),
                None => event,
            });
        }
    }

    /// All that is emitted, rolled or asked inside is known to this seat alone.
    pub fn secretly<T>(&mut self, seat: Seat, rule: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.veil.replace(seat);
        let result = rule(self);
        self.veil = outer;
        result
    }

    /// Returns the answer if it has been given, and otherwise stops the step at the question.
    /// A menu with one answer answers itself. One with none is a bug.
    pub fn ask<T: Keep + Clone>(
        &mut self,
        ask: impl Into<Ask>,
        menu: impl FnOnce(&World<R>) -> Menu<R, T>,
    ) -> Step<T> {
        let value = match self.recorded_answer()? {
            Some(value) => value,
            None => {
                let mut ask = ask.into();
                ask.secret |= self.veil.is_some();
                let question = Question::new(ask, Arc::clone(&self.now.world), menu(self));
                self.put(question, ask)?
            }
        };
        Ok(cast::<T>(&*value).clone())
    }

    /// For a campaign: stops until a battle of the ruleset `B` has been fought, and returns what
    /// `report` makes of its end. The report is stored in the campaign's file.
    pub fn fight<B: Ruleset, T: Serialize + DeserializeOwned + 'static>(
        &mut self,
        summons: impl FnOnce(&World<R>) -> Summons,
        report: fn(&World<B>, &Journal) -> T,
    ) -> Step<T> {
        if let Some(value) = self.recorded_answer()? {
            let report = files::from_ron(cast::<Box<RawValue>>(&*value).get_ron());
            return Ok(report.expect("a report is checked before it is accepted"));
        }
        let waiting = Menu::<R, ()>::list("fight the battle", []);
        let mut question = Question::new(Seat::FIRST.into(), Arc::clone(&self.now.world), waiting);
        question.awaited = Some(Awaited::new(summons(self), report));
        self.question = Some(question);
        Err(Stop(()))
    }

    /// Ends the game. `why` reads after "Red wins" or "A draw": `on glory points`.
    pub fn finish<T>(&mut self, winner: Option<Seat>, why: impl Into<Text>) -> Step<T> {
        self.veil = None;
        let winner = winner.filter(|&seat| !self.board[seat].conceded);
        let why = why.into();
        self.emit(Event::GameEnded(Outcome { winner, why }));
        Err(Stop(()))
    }

    /// Ends the game in favour of the highest score; equal ones draw.
    pub fn finish_on_points<T>(&mut self, why: impl Into<Text>) -> Step<T> {
        self.finish(self.board.leader(), why)
    }

    /// For chance that is no die at the table, such as a shuffle or a random spot. The players
    /// are never asked for it and the log does not show it.
    pub fn dice(&mut self) -> &mut Dice {
        &mut self.now.dice
    }

    pub(super) fn new(outset: Outset<R>, replies: Vec<Reply>, journaled: usize) -> Self {
        Self {
            now: outset.clone(),
            outset,
            replies,
            replies_used: 0,
            emitted: 0,
            journaled,
            new_events: Vec::new(),
            veil: None,
            conceders: Vec::new(),
            rulings: Vec::new(),
            question: None,
        }
    }

    /// One step of the ruleset's, and what must wait until it is over.
    pub(super) fn step(&mut self) -> Step {
        R::step(self)?;
        for seat in std::mem::take(&mut self.conceders) {
            R::withdraw(self, seat);
        }
        for ruling in std::mem::take(&mut self.rulings) {
            ruling.carry_out(self);
        }
        Ok(())
    }

    pub(super) fn into_aftermath(self) -> Aftermath<R> {
        Aftermath {
            now: self.now,
            replies: self.replies,
            emitted: self.emitted,
            new_events: self.new_events,
            question: self.question,
        }
    }

    /// Acts on any interventions that were made at this question, on the way to its answer.
    fn recorded_answer(&mut self) -> Step<Option<Value>> {
        while let Some(reply) = self.replies.get(self.replies_used).cloned() {
            self.replies_used += 1;
            match reply {
                Reply::Answer(value) => return Ok(Some(value)),
                Reply::Concede(seat) => self.concede(seat)?,
                Reply::Referee(seat, ruling) => self.referee(seat, ruling)?,
                Reply::FreshDice(seed) => self.now.dice = Dice::seeded(seed),
                Reply::Imagine(seat, seed) => {
                    self.now.dice = Dice::seeded(seed);
                    self.now.manual_dice = false;
                    R::imagine(self, seat);
                }
            }
        }
        Ok(None)
    }

    fn put(&mut self, question: Question, ask: Ask) -> Step<Value> {
        let forced = question.only_answer();
        let automatic = if self.board[ask.seat].conceded {
            question
                .declining()
                .or_else(|| question.blank().suggestion())
        } else {
            forced.filter(|_| !ask.even_if_forced)
        };
        let Some(value) = automatic.and_then(|draft| draft.value()) else {
            self.question = Some(question);
            return Err(Stop(()));
        };
        // Kept, so that the next run need not build the menu again.
        self.replies.push(Reply::Answer(Arc::clone(&value)));
        self.replies_used += 1;
        Ok(value)
    }

    /// A step that has done nothing yet is given up, so that the change is made at once.
    fn referee(&mut self, proposer: Seat, ruling: Ruling) -> Step {
        let veil = self.veil.take();
        if ruling.is_agreed(self, proposer)? {
            if self.emitted == 0 {
                self.now = self.outset.clone();
                ruling.carry_out(self);
                return Err(Stop(()));
            }
            let note = format!("The referee will {ruling} when the action under way is over");
            self.note(Subject::Table, note);
            self.rulings.push(ruling);
        }
        self.veil = veil;
        Ok(())
    }

    fn concede(&mut self, seat: Seat) -> Step {
        let veil = self.veil.take();
        self.emit(Event::Conceded(seat));
        self.veil = veil;
        self.conceders.push(seat);
        let left: Vec<_> = self.board.playing_seats().collect();
        match left[..] {
            [_, _, ..] => Ok(()),
            _ => self.finish(left.first().copied(), "by concession"),
        }
    }
}
