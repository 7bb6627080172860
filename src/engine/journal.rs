//! Everything that was done in a game, and all that came of it.

use std::sync::Arc;

use ron::value::RawValue;
use serde::{Deserialize, Serialize};

use super::{Command, Event, Ruling, Seat, Setup, Unsound, View, Viewer};
use crate::dice::Seed;

/// One act and what came of it, up to the next question.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Moment {
    /// None for the opening.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub act: Option<Act>,
    pub events: Vec<Event>,
}

/// What a seat did. It may give away a secret, so only the events are for showing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Act {
    pub seat: Seat,
    pub source: Source,
    pub deed: Deed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    Person,
    Computer,
    Standing,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deed {
    Answer(Command),
    Concede,
    /// What was taken back is gone; this records that it happened.
    TakeBack,
    FreshDice(Seed),
    /// Proposes a change by hand.
    Referee(Ruling),
    /// What a campaign needs to know of the battle that it called for, in its own terms.
    Report(Box<RawValue>),
}

/// The opening, and then a moment for each command: moment N is what the Nth command did.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Journal(pub(super) Vec<Arc<Moment>>);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("an event after command {moment} cannot have happened: {cause}")]
pub struct UnsoundJournal {
    moment: usize,
    cause: Unsound,
}

impl Journal {
    pub fn moments(&self) -> &[Arc<Moment>] {
        &self.0
    }

    pub fn commands(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.0.iter().flat_map(|moment| &moment.events)
    }

    /// As it was after so many commands.
    pub fn until(&self, commands: usize) -> Self {
        Self(
            self.0
                .iter()
                .take(commands.saturating_add(1))
                .cloned()
                .collect(),
        )
    }

    /// The game after so many commands. No rule is run.
    pub fn view_after(&self, commands: usize, setup: &Setup, viewer: Viewer) -> View {
        let mut view = View::new(setup, viewer);
        for moment in self.0.iter().take(commands.saturating_add(1)) {
            moment.events.iter().for_each(|event| view.apply(event));
        }
        view
    }

    pub fn view(&self, setup: &Setup, viewer: Viewer) -> View {
        self.view_after(self.commands(), setup, viewer)
    }

    /// Checks a journal from a file, after which every viewer can fold it without panicking.
    pub fn check(&self, setup: &Setup) -> Result<(), UnsoundJournal> {
        let seats = setup.seats().map(Viewer::Seat);
        for viewer in seats.chain([Viewer::Public, Viewer::Referee]) {
            let mut board = setup.bare_board();
            for (index, moment) in self.0.iter().enumerate() {
                for event in moment
                    .events
                    .iter()
                    .filter(|event| viewer.sees(event).is_some())
                {
                    board.admits(event).map_err(|cause| UnsoundJournal {
                        moment: index,
                        cause,
                    })?;
                    board.apply(event);
                }
            }
        }
        Ok(())
    }
}
