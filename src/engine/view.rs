//! The game as one viewer may know it. Screens, reports and computer players get nothing else.

use std::collections::BTreeMap;
use std::ops::Deref;

use super::{Badge, Board, Event, Mark, ModelId, Seat, Setup, Subject};
use crate::id::Text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Viewer {
    /// Knows what every seat may know.
    Public,
    Seat(Seat),
    /// Knows every secret.
    Referee,
}

impl Viewer {
    /// The event without its veil, if this viewer may know of it.
    pub fn sees(self, event: &Event) -> Option<&Event> {
        match event {
            Event::Secret(seat, event) if self.knows_secrets_of(*seat) => self.sees(event),
            Event::Secret(..) => None,
            event => Some(event),
        }
    }

    pub fn knows_secrets_of(self, seat: Seat) -> bool {
        self == Self::Referee || self == Self::Seat(seat)
    }
}

/// A fold of the journal: the [`Board`], which it derefs to, and the marks on it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct View {
    viewer: Viewer,
    board: Board,
    open_marks: BTreeMap<Subject, Vec<Mark>>,
    secret_marks: BTreeMap<Subject, Vec<Mark>>,
    announcements: Vec<(Text, Text)>,
}

impl View {
    /// Before the first event.
    pub fn new(setup: &Setup, viewer: Viewer) -> Self {
        Self {
            viewer,
            board: setup.bare_board(),
            open_marks: BTreeMap::new(),
            secret_marks: BTreeMap::new(),
            announcements: Vec::new(),
        }
    }

    /// Does nothing if the event is another seat's secret.
    pub fn apply(&mut self, event: &Event) {
        match self.viewer.sees(event) {
            Some(Event::Marked(subject, marks)) => replace(&mut self.open_marks, *subject, marks),
            Some(Event::Confided(subject, marks)) => {
                replace(&mut self.secret_marks, *subject, marks);
            }
            Some(Event::Announced(title, meaning)) => {
                self.announcements.push((title.clone(), meaning.clone()));
            }
            Some(event) => self.board.apply(event),
            None => {}
        }
    }

    pub fn viewer(&self) -> Viewer {
        self.viewer
    }

    pub fn marks(&self, subject: impl Into<Subject>) -> impl Iterator<Item = &Mark> + Clone {
        let subject = subject.into();
        self.open_marks(subject)
            .iter()
            .chain(self.secret_marks(subject))
    }

    /// The model's own, and then its unit's.
    pub fn badges(&self, model: ModelId) -> impl Iterator<Item = Badge> + Clone {
        let marks = self.marks(model).chain(self.marks(self.board[model].unit));
        marks.filter_map(|mark| mark.badge)
    }

    /// The scenario and its goal come first; then whatever else holds for the whole game.
    pub fn announcements(&self) -> &[(Text, Text)] {
        &self.announcements
    }

    /// The scenario's name and its goal.
    pub fn scenario(&self) -> (&str, &str) {
        let first = self.announcements.first();
        first.map_or(("", ""), |(name, goal)| (name, goal))
    }

    pub(super) fn open_marks(&self, subject: Subject) -> &[Mark] {
        self.open_marks.get(&subject).map_or(&[], Vec::as_slice)
    }

    pub(super) fn secret_marks(&self, subject: Subject) -> &[Mark] {
        self.secret_marks.get(&subject).map_or(&[], Vec::as_slice)
    }
}

impl Deref for View {
    type Target = Board;

    fn deref(&self) -> &Board {
        &self.board
    }
}

fn replace(all: &mut BTreeMap<Subject, Vec<Mark>>, subject: Subject, marks: &[Mark]) {
    if marks.is_empty() {
        all.remove(&subject);
    } else {
        all.insert(subject, marks.to_vec());
    }
}
