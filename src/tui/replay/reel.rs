//! A journal as one viewer saw it, indexed so that any moment of it is found at once.

use std::ops::Range;
use std::sync::Arc;

use crate::engine::{Entry, Event, Fate, Journal, Log, Purpose, Seat, Setup, View, Viewer};
use crate::table::Cell;

/// A view is kept after every so many events, so that a jump folds no more than these.
const EVENTS_PER_SNAPSHOT: usize = 512;

/// A moment of the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Frame {
    /// How many events have happened, seen or not.
    pub events: usize,
    /// How many commands have had all of their effect. Play can be taken up after the last.
    pub commands: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stride {
    /// One line of the log.
    Line,
    Command,
    Activation,
    Turn,
    Kill,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Back,
    On,
}

/// Something that leaves a mark on the table or on the timeline.
#[derive(Debug, Clone)]
pub struct Trace {
    /// How many events came before it.
    pub event: usize,
    pub seat: Option<Seat>,
    pub kind: TraceKind,
}

#[derive(Debug, Clone)]
pub enum TraceKind {
    /// By its waypoints.
    Walk(Vec<Cell>),
    Shot(Cell, Cell),
    Fall(Cell),
}

pub struct Reel {
    journal: Journal,
    log: Log,
    /// For the opening and for each command, how many events there have been by its end.
    ends: Vec<usize>,
    snapshots: Vec<View>,
    /// Where each stride stops, in events, in order.
    lines: Vec<usize>,
    activations: Vec<usize>,
    turns: Vec<usize>,
    kills: Vec<usize>,
    traces: Vec<Trace>,
}

impl Reel {
    pub fn new(setup: &Arc<Setup>, journal: &Journal, viewer: Viewer) -> Self {
        let log = Log::of(setup, viewer, journal);
        let ends = journal.moments().iter().scan(0, |total, moment| {
            *total += moment.events.len();
            Some(*total)
        });
        let ends: Vec<_> = ends.collect();
        // A line has been told when the next begins.
        let starts = log.entries().iter().skip(1).map(|entry| entry.event);
        let mut reel = Self {
            lines: starts.chain(ends.last().copied()).collect(),
            journal: journal.clone(),
            log,
            ends,
            snapshots: Vec::new(),
            activations: Vec::new(),
            turns: Vec::new(),
            kills: Vec::new(),
            traces: Vec::new(),
        };
        let mut view = View::new(setup, viewer);
        reel.snapshots.push(view.clone());
        for (index, event) in journal.events().enumerate() {
            if let Some(event) = viewer.sees(event) {
                reel.note(index, event, &view);
                view.apply(event);
            }
            if (index + 1) % EVENTS_PER_SNAPSHOT == 0 {
                reel.snapshots.push(view.clone());
            }
        }
        reel
    }

    pub fn first(&self) -> Frame {
        self.after_events(self.lines[0])
    }

    pub fn last(&self) -> Frame {
        self.after_commands(usize::MAX)
    }

    /// With both sides deployed, if the game has got so far.
    pub fn first_turn(&self) -> Frame {
        self.turns
            .first()
            .map_or(self.last(), |&events| self.after_events(events))
    }

    pub fn after_commands(&self, commands: usize) -> Frame {
        let commands = commands.min(self.ends.len() - 1);
        let events = self.ends[commands];
        Frame { events, commands }
    }

    /// It stops at the two ends, except that there may be no further kill to go to.
    pub fn step(&self, from: Frame, stride: Stride, way: Way) -> Option<Frame> {
        let stops = match (stride, way) {
            (Stride::Command, Way::On) => return Some(self.after_commands(from.commands + 1)),
            (Stride::Command, Way::Back) => {
                let is_between = self.after_commands(from.commands) < from;
                let commands = from.commands.saturating_sub((!is_between).into());
                return Some(self.after_commands(commands).min(from));
            }
            (Stride::Line, _) => &self.lines,
            (Stride::Activation, _) => &self.activations,
            (Stride::Turn, _) => &self.turns,
            (Stride::Kill, _) => &self.kills,
        };
        let (stop, end) = match way {
            Way::On => (stops.iter().find(|&&it| it > from.events), self.last()),
            Way::Back => (stops.iter().rfind(|&&it| it < from.events), self.first()),
        };
        let stop = stop.map(|&events| self.after_events(events));
        stop.or((stride != Stride::Kill).then_some(end))
    }

    pub fn view_at(&self, frame: Frame) -> View {
        let snapshot = frame.events / EVENTS_PER_SNAPSHOT;
        let mut view = self.snapshots[snapshot].clone();
        let since = snapshot * EVENTS_PER_SNAPSHOT..frame.events;
        self.events(since).for_each(|event| view.apply(event));
        view
    }

    pub fn events(&self, range: Range<usize>) -> impl Iterator<Item = &Event> {
        let moment = self.ends.partition_point(|&end| end <= range.start);
        let passed = moment.checked_sub(1).map_or(0, |last| self.ends[last]);
        let events = self.journal.moments()[moment..]
            .iter()
            .flat_map(|it| &it.events);
        events.skip(range.start - passed).take(range.len())
    }

    /// The log so far.
    pub fn told(&self, frame: Frame) -> &[Entry] {
        let entries = self.log.entries();
        &entries[..entries.partition_point(|entry| entry.event < frame.events)]
    }

    pub fn traces(&self, range: Range<usize>) -> &[Trace] {
        let count_before = |events| self.traces.partition_point(|it| it.event < events);
        &self.traces[count_before(range.start)..count_before(range.end)]
    }

    /// Who gave the next command; none at the end.
    pub fn next_to_answer(&self, frame: Frame) -> Option<Seat> {
        let next = self.journal.moments().get(frame.commands + 1)?;
        next.act.as_ref().map(|act| act.seat)
    }

    /// Where each turn begins, in events.
    pub fn turns(&self) -> &[usize] {
        &self.turns
    }

    /// Which of so many columns an event falls in, with the log's lines spread evenly over them.
    pub fn column_of(&self, events: usize, columns: u16) -> u16 {
        let line = self.lines.partition_point(|&end| end < events);
        let last = usize::from(columns.saturating_sub(1));
        (line * last / (self.lines.len() - 1).max(1)).min(last) as u16
    }

    /// The inverse of [`column_of`](Self::column_of).
    pub fn frame_in(&self, column: u16, columns: u16) -> Frame {
        let (last_line, last_column) = (self.lines.len() - 1, columns.max(2) - 1);
        let line = (usize::from(column) * last_line).div_ceil(last_column.into());
        self.after_events(self.lines[line.min(last_line)])
    }

    fn after_events(&self, events: usize) -> Frame {
        let complete = self.ends.partition_point(|&end| end <= events);
        let commands = complete.saturating_sub(1);
        Frame { events, commands }
    }

    /// `view` is as it was before the event.
    fn note(&mut self, index: usize, event: &Event, view: &View) {
        let line_end = self.lines[self.lines.partition_point(|&end| end <= index)];
        let mut trace = |seat, kind| {
            self.traces.push(Trace {
                event: index,
                seat,
                kind,
            })
        };
        match event {
            // Those before the first line is told are all one with the start.
            Event::Activated(_) => self.activations.push(index.max(self.lines[0])),
            Event::TurnBegan(_) => self.turns.push(line_end),
            Event::Moved(model, path, _) => trace(view[*model].seat, TraceKind::Walk(path.clone())),
            Event::Began(action) if matches!(action.purpose, Purpose::Shoot | Purpose::React) => {
                let place = |subject| Some(view.models_of(subject).first()?.base.at);
                if let Some((from, to)) = place(action.actor).zip(action.target.and_then(place)) {
                    trace(view.owner(action.actor), TraceKind::Shot(from, to));
                }
            }
            Event::Removed { model, fate, .. } if *fate != Fate::Withdrew => {
                trace(view[*model].seat, TraceKind::Fall(view[*model].base.at));
                self.kills.push(line_end);
            }
            _ => {}
        }
    }
}
