//! A game of any ruleset: its journal, its views and its open question.

mod briefing;
mod record;
mod undo;

use std::collections::VecDeque;
use std::sync::Arc;

use ron::value::RawValue;

use super::cx::Reply;
use super::progress::{Advance, Progress};
use super::summons::Awaited;
use super::{
    Act, BadRuling, BadSetup, Command, Deed, Event, Journal, Level, Mark, Moment, Outcome,
    Question, Refusal, Rulebook, Ruling, Seat, Setup, Source, Standing, Subject, View, Viewer,
};
use crate::dice::Seed;

pub use briefing::{Briefing, Imagined};
use record::{Bookmark, Origin};
pub use record::{Checkpoint, Divergence, Record, Unresumable};

/// Why a game would not do as it was told. It is then just as it was.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refused {
    #[error(transparent)]
    Answer(#[from] Refusal),
    #[error("the game is over")]
    Over,
    #[error("seat {asked} is being asked, not seat {named}")]
    OutOfTurn { named: Seat, asked: Seat },
    #[error("`{0}` is not in this game")]
    Nobody(Subject),
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("{0}, so this needs the other side to agree to a `take-back`")]
    Committed(&'static str),
    #[error("cannot go back: {0}")]
    Diverged(#[from] Divergence),
    #[error(transparent)]
    Ruling(#[from] BadRuling),
    #[error("no such battle is awaited")]
    NoSuchBattle,
    #[error("the next battle cannot begin: {0}")]
    Battle(#[from] BadSetup),
}

/// Cloning it is cheap enough to do for every command.
#[derive(Clone)]
pub struct Game {
    origin: Arc<Origin>,
    now: Position,
    journal: Journal,
    /// The referee's, the public one, and then each seat's.
    views: Vec<View>,
    /// Where people gave their latest answers, for quick undoing.
    recent: VecDeque<Position>,
    /// Endings that today's rules no longer lead to.
    abandoned: Vec<Journal>,
    computers: Vec<Option<Level>>,
    standing: Standing,
    /// How often each seat has acted.
    acts: Vec<u64>,
    decisions: u64,
    keeps_marks: bool,
}

#[derive(Clone)]
struct Position {
    progress: Arc<dyn Progress>,
    /// Where in the journal the open step began.
    bookmark: Bookmark,
    commands: usize,
}

impl Game {
    pub fn rulebook(&self) -> &'static Rulebook {
        self.origin.rulebook
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.origin.setup
    }

    /// It holds every secret: show it only through a [`View`] or a [`Log`](super::Log).
    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// A seat that is not in the game gets the public view.
    pub fn view(&self, viewer: Viewer) -> &View {
        let mut views = self.views.iter();
        views
            .find(|view| view.viewer() == viewer)
            .unwrap_or(&self.views[1])
    }

    /// None once the game is over.
    pub fn question(&self) -> Option<&Question> {
        self.now.progress.question()
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.now.progress.board().outcome()
    }

    /// Answers chosen since the game was started or loaded, a unit's once for each model.
    pub fn decisions(&self) -> u64 {
        self.decisions
    }

    /// None if a person plays the seat.
    pub fn computer(&self, seat: Seat) -> Option<Level> {
        self.computers.get(seat.index()).copied().flatten()
    }

    /// Hands a seat to the computer, or back to a person.
    pub fn set_computer(&mut self, seat: Seat, level: Option<Level>) -> Result<(), Refused> {
        let computer = self.computers.get_mut(seat.index());
        *computer.ok_or(Refused::Nobody(seat.into()))? = level;
        Ok(())
    }

    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    pub fn standing_mut(&mut self) -> &mut Standing {
        &mut self.standing
    }

    /// Stops working out marks, which only people read, for a game that nobody will see.
    pub fn unwatched(self) -> Self {
        Self {
            keeps_marks: false,
            ..self
        }
    }

    pub fn answer(&mut self, command: &Command, source: Source) -> Result<(), Refused> {
        let question = self.question().ok_or(Refused::Over)?;
        let draft = question.resolve(command)?;
        let value = draft.value().expect("a resolved command is complete");
        self.decisions += match draft.actor().or(question.about()) {
            Some(Subject::Unit(unit)) => {
                let board = self.now.progress.board();
                board.members_on_table(unit).count().max(1) as u64
            }
            _ => 1,
        };
        self.reply(Reply::Answer(value), Deed::Answer(draft.command()), source)
    }

    /// The seat that is being asked gives up.
    pub fn concede(&mut self, source: Source) -> Result<(), Refused> {
        let seat = self.question().ok_or(Refused::Over)?.seat();
        self.reply(Reply::Concede(seat), Deed::Concede, source)
    }

    /// All rolls from here on follow from another seed.
    pub fn fresh_dice(&mut self, seed: Seed) -> Result<(), Refused> {
        self.reply(
            Reply::FreshDice(seed),
            Deed::FreshDice(seed),
            Source::Person,
        )
    }

    /// The seat that is being asked proposes a change by hand, and the others are asked to agree.
    pub fn propose(&mut self, ruling: Ruling) -> Result<(), Refused> {
        let seat = self.question().ok_or(Refused::Over)?.seat();
        ruling.check(self.view(Viewer::Seat(seat)), self.rulebook().referee_marks)?;
        self.reply(
            Reply::Referee(seat, ruling.clone()),
            Deed::Referee(ruling),
            Source::Person,
        )
    }

    /// Tells a campaign how the battle that it called for has ended.
    pub fn report(&mut self, battle: &Self) -> Result<(), Refused> {
        let report = (self.awaited()?.write_report)(battle.now.progress.world(), &battle.journal);
        self.accept_report(report)
    }

    fn accept_report(&mut self, report: Box<RawValue>) -> Result<(), Refused> {
        if !(self.awaited()?.is_report)(&report) {
            return Err(Refused::NoSuchBattle);
        }
        let reply = Reply::Answer(Arc::new(report.clone()));
        self.reply(reply, Deed::Report(report), Source::Computer)
    }

    fn awaited(&self) -> Result<&Awaited, Refused> {
        let awaited = self
            .question()
            .and_then(|question| question.awaited.as_ref());
        awaited.ok_or(Refused::NoSuchBattle)
    }

    fn reply(&mut self, reply: Reply, deed: Deed, source: Source) -> Result<(), Refused> {
        let seat = self.question().ok_or(Refused::Over)?.seat();
        let advance = self.now.progress.reply(reply);
        let act = Act { seat, source, deed };
        if undo::is_undoable(&act) {
            self.remember_position();
        }
        self.arrive(Some(act), Vec::new(), advance);
        Ok(())
    }

    /// Journals a moment: the events that the views already know of, and then the advance's.
    fn arrive(&mut self, act: Option<Act>, mut events: Vec<Event>, advance: Advance) {
        let moment = self.journal.0.len();
        if let Some(before) = advance.step_began {
            let event = events.len() + before;
            self.now.bookmark = Bookmark { moment, event };
        }
        self.now.progress = advance.progress;
        self.show(&advance.events);
        events.extend(advance.events);
        if self.keeps_marks {
            let changes = self.changed_marks();
            self.show(&changes);
            events.extend(changes);
        }
        self.append(Moment { act, events });
    }

    fn append(&mut self, moment: Moment) {
        if let Some(acts) = moment
            .act
            .as_ref()
            .and_then(|act| self.acts.get_mut(act.seat.index()))
        {
            *acts += 1;
        }
        self.journal.0.push(Arc::new(moment));
        self.now.commands = self.journal.commands();
    }

    fn show(&mut self, events: &[Event]) {
        for view in &mut self.views {
            events.iter().for_each(|event| view.apply(event));
        }
    }

    fn changed_marks(&self) -> Vec<Event> {
        let shown = self.view(Viewer::Referee);
        let mut changes = Vec::new();
        let mut open: Vec<Mark> = Vec::new();
        for subject in shown.subjects() {
            open.clear();
            self.now.progress.marks(subject, &mut open);
            let mut secret: Vec<_> = open.extract_if(.., |mark| mark.secret).collect();
            secret.iter_mut().for_each(|mark| mark.secret = false);
            if open != shown.open_marks(subject) {
                changes.push(Event::Marked(subject, open.clone()));
            }
            if let Some(owner) = shown.owner(subject)
                && secret != shown.secret_marks(subject)
            {
                changes.push(Event::Secret(
                    owner,
                    Box::new(Event::Confided(subject, secret)),
                ));
            }
        }
        changes
    }

    /// Works out the views and the counts again, after the journal has been cut.
    fn refold(&mut self) {
        let setup = &self.origin.setup;
        let viewers = [Viewer::Referee, Viewer::Public].into_iter();
        let viewers = viewers.chain(setup.seats().map(Viewer::Seat));
        self.views = viewers
            .map(|viewer| self.journal.view(setup, viewer))
            .collect();
        let acts = self
            .journal
            .0
            .iter()
            .filter_map(|moment| moment.act.as_ref());
        let count = |seat| acts.clone().filter(|act| act.seat == seat).count() as u64;
        self.acts = setup.seats().map(count).collect();
    }

    /// The board that the rules see, for checking that the journal folds to it.
    #[cfg(test)]
    pub fn live_board(&self) -> &super::Board {
        self.now.progress.board()
    }
}
