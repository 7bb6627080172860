//! The re-run loop: a game at one question, and how it gets to the next.
//!
//! A step is run from its outset with the replies given so far, until it needs another. What
//! waits is thus plain data, never a blocked call.

use std::sync::Arc;

use ron::value::RawValue;
use serde::Serialize;

use super::cx::{Outset, Reply};
use super::question::Erased;
use super::{Board, Cx, Event, Mark, Question, Ruleset, Subject, World};
use crate::dice::Dice;
use crate::files;

/// Far more steps than any rule takes without asking anybody anything.
const MOST_SILENT_STEPS: usize = 100_000;

/// A game of any ruleset, stopped at a question or at its end. It never changes.
pub(super) trait Progress: Send + Sync {
    fn board(&self) -> &Board;

    fn question(&self) -> Option<&Question>;

    fn world(&self) -> &Erased;

    fn reply(&self, reply: Reply) -> Advance;

    fn marks(&self, subject: Subject, marks: &mut Vec<Mark>);

    /// The state and the dice as they were when the step began.
    fn outset(&self) -> (Box<RawValue>, Dice);
}

pub(super) struct Advance<P: ?Sized = dyn Progress> {
    pub progress: Arc<P>,
    pub events: Vec<Event>,
    /// How many of the events came before the step that is now open, if that step is a new one.
    pub step_began: Option<usize>,
}

pub(super) struct Run<R: Ruleset> {
    outset: Outset<R>,
    replies: Vec<Reply>,
    emitted: usize,
    pub world: Arc<World<R>>,
    pub question: Option<Question>,
}

impl<R: Ruleset> Run<R> {
    pub fn begin(outset: Outset<R>) -> Advance<Self> {
        Self::advance(outset, Vec::new(), 0)
    }

    pub fn with(&self, reply: Reply) -> Advance<Self> {
        let replies = self.replies.iter().cloned().chain([reply]).collect();
        Self::advance(self.outset.clone(), replies, self.emitted)
    }

    fn advance(
        mut outset: Outset<R>,
        mut replies: Vec<Reply>,
        mut emitted: usize,
    ) -> Advance<Self> {
        let mut events = Vec::new();
        let mut step_began = None;
        for _ in 0..MOST_SILENT_STEPS {
            let mut cx = Cx::new(outset.clone(), replies, emitted);
            // A finished game stays finished, whatever today's rules would make of its last step.
            let is_over = outset.world.board.outcome().is_some();
            let stopped = !is_over && cx.step().is_err();
            let mut after = cx.into_aftermath();
            events.append(&mut after.new_events);
            if is_over || (stopped && after.question.is_some()) {
                let progress = Arc::new(Self {
                    outset,
                    replies: after.replies,
                    emitted: after.emitted,
                    world: after.now.world,
                    question: after.question,
                });
                return Advance {
                    progress,
                    events,
                    step_began,
                };
            }
            (outset, replies, emitted) = (after.now, Vec::new(), 0);
            debug_assert!(R::is_sound(&outset.world), "this game could not be loaded");
            step_began = Some(events.len());
        }
        panic!("{} never asks a question and never ends", R::NAME)
    }
}

impl<R: Ruleset> Advance<Run<R>> {
    pub fn erased(self) -> Advance {
        Advance {
            progress: self.progress,
            events: self.events,
            step_began: self.step_began,
        }
    }
}

impl<R: Ruleset> Progress for Run<R> {
    fn board(&self) -> &Board {
        &self.world.board
    }

    fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    fn world(&self) -> &Erased {
        &*self.world
    }

    fn reply(&self, reply: Reply) -> Advance {
        self.with(reply).erased()
    }

    fn marks(&self, subject: Subject, marks: &mut Vec<Mark>) {
        R::marks(&self.world, subject, marks);
    }

    fn outset(&self) -> (Box<RawValue>, Dice) {
        (to_raw(&self.outset.world.state), self.outset.dice.clone())
    }
}

pub(super) fn to_raw(value: &impl Serialize) -> Box<RawValue> {
    let text = files::ron_options().to_string(value);
    let raw = RawValue::from_boxed_ron(text.expect("a ruleset's data is plain").into());
    raw.expect("what was just written as RON is RON")
}
