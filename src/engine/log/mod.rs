//! The journal in words, as one viewer may read it: a line an action, opening to every die.

mod summary;
mod wording;

use std::sync::Arc;

use super::{Action, Event, Journal, Moment, Purpose, Seat, Setup, Subject, View, Viewer};
use summary::Summary;

pub use wording::{name_of, verdict};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    /// The number of the command that began it.
    pub moment: usize,
    /// How many events of the journal, seen or not, came before the one that began it.
    pub event: usize,
    pub turn: u16,
    pub kind: EntryKind,
    /// Who did it, or to whom it happened.
    pub subject: Subject,
    pub seat: Option<Seat>,
    pub text: String,
    /// Each roll and step, if the text only sums them up.
    pub details: Vec<String>,
    /// The verbs, weapons and rolls that it mentions, to look up in the glossary.
    pub terms: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EntryKind {
    Turn,
    TurnLimit,
    Verdict,
    Phase,
    Action(Purpose),
    Remark,
}

#[derive(Debug, Clone)]
pub struct Log {
    setup: Arc<Setup>,
    view: View,
    entries: Vec<Entry>,
    /// The actions under way, outermost first.
    open: Vec<OpenAction>,
    last_read: Option<Arc<Moment>>,
    moments_read: usize,
    events_read: usize,
}

#[derive(Debug, Clone)]
struct OpenAction {
    entry: usize,
    summary: Summary,
    /// How many actions within it share its line.
    joined: usize,
}

impl Log {
    pub fn new(setup: &Arc<Setup>, viewer: Viewer) -> Self {
        Self {
            setup: Arc::clone(setup),
            view: View::new(setup, viewer),
            entries: Vec::new(),
            open: Vec::new(),
            last_read: None,
            moments_read: 0,
            events_read: 0,
        }
    }

    pub fn of(setup: &Arc<Setup>, viewer: Viewer, journal: &Journal) -> Self {
        let mut log = Self::new(setup, viewer);
        log.catch_up(journal);
        log
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Reads what is new in the journal; all of it again if something has been undone.
    pub fn catch_up(&mut self, journal: &Journal) {
        let moments = journal.moments();
        let last = self
            .moments_read
            .checked_sub(1)
            .and_then(|index| moments.get(index));
        if last.map(Arc::as_ptr) != self.last_read.as_ref().map(Arc::as_ptr) {
            *self = Self::new(&self.setup, self.view.viewer());
        }
        for moment in &moments[self.moments_read..] {
            moment.events.iter().for_each(|event| self.read(event));
            self.moments_read += 1;
        }
        self.last_read = moments.last().cloned();
    }

    fn read(&mut self, event: &Event) {
        self.view.apply(event);
        match self.view.viewer().sees(event) {
            None => {}
            Some(Event::Began(action)) => self.begin(action),
            Some(Event::Ended) => self.end(),
            Some(event) => self.tell(event),
        }
        self.events_read += 1;
    }

    fn begin(&mut self, action: &Action) {
        let text = wording::action(&self.view, action);
        let (kind, seat) = (
            EntryKind::Action(action.purpose),
            self.view.owner(action.actor),
        );
        let terms = [Some(&action.verb), action.weapon.as_ref()];
        let terms = terms.into_iter().flatten().map(ToString::to_string);
        if let Some(outer) = self.open.last_mut()
            && let entry = &mut self.entries[outer.entry]
            && (entry.kind, entry.seat) == (kind, seat)
        {
            outer.joined += 1;
            entry.details.push(text);
            entry.terms.extend(terms);
            return;
        }
        self.open.push(OpenAction {
            entry: self.entries.len(),
            summary: Summary::new(text.clone(), action.actor),
            joined: 0,
        });
        self.add(kind, action.actor, text).terms.extend(terms);
    }

    fn end(&mut self) {
        match self.open.last_mut() {
            Some(action) if action.joined > 0 => action.joined -= 1,
            _ => {
                if let Some(action) = self.open.pop() {
                    self.entries[action.entry].text = action.summary.finish();
                }
            }
        }
    }

    fn tell(&mut self, event: &Event) {
        let Some((subject, text)) = wording::sentence(&self.view, event) else {
            return;
        };
        let kind = match event {
            Event::TurnBegan(_) => EntryKind::Turn,
            Event::TurnLimit(_) => EntryKind::TurnLimit,
            Event::GameEnded(_) => EntryKind::Verdict,
            Event::PhaseBegan(_) => EntryKind::Phase,
            _ => EntryKind::Remark,
        };
        let stands_alone = kind != EntryKind::Remark
            || matches!(
                event,
                Event::Conceded(_) | Event::TookBack(_) | Event::Announced(..)
            );
        if self.open.is_empty() && self.joins_its_unit(event, subject, &text) {
            return;
        }
        let entry = match self.open.last_mut().filter(|_| !stands_alone) {
            Some(action) => {
                let entry = &mut self.entries[action.entry];
                action.summary.add(event);
                entry.text = action.summary.to_string();
                entry.details.push(text);
                entry
            }
            None => self.add(kind, subject, text),
        };
        if let Event::Rolled(roll) = event
            && !entry.terms.iter().any(|term| *term == roll.label)
        {
            entry.terms.push(roll.label.to_string());
        }
    }

    /// Gathers the placing or moving of a unit's models, one after another, into one line.
    fn joins_its_unit(&mut self, event: &Event, subject: Subject, text: &str) -> bool {
        let (model, purpose, verb) = match event {
            Event::Placed(model, ..) => (*model, Purpose::Deploy, "is set down"),
            Event::Moved(model, ..) => (*model, Purpose::Move, "moves"),
            _ => return false,
        };
        let (unit, kind) = (self.view[model].unit, EntryKind::Action(purpose));
        let is_of_unit = |subject| match subject {
            Subject::Model(mate) => self.view[mate].unit == unit,
            other => other == Subject::Unit(unit),
        };
        let last = self.entries.last_mut();
        match last.filter(|it| {
            (it.moment, it.kind) == (self.moments_read, kind) && is_of_unit(it.subject)
        }) {
            Some(entry) => {
                if entry.details.is_empty() {
                    entry.details.push(entry.text.clone());
                }
                entry.details.push(text.to_owned());
                entry.subject = unit.into();
                entry.text = format!("{} {verb}", name_of(&self.view, entry.subject));
            }
            None => drop(self.add(kind, subject, text.to_owned())),
        }
        true
    }

    fn add(&mut self, kind: EntryKind, subject: Subject, text: String) -> &mut Entry {
        self.entries.push(Entry {
            moment: self.moments_read,
            event: self.events_read,
            turn: self.view.turn(),
            kind,
            subject,
            seat: self.view.owner(subject),
            text,
            details: Vec::new(),
            terms: Vec::new(),
        });
        self.entries.last_mut().expect("it was just added")
    }
}
