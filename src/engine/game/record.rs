//! Starting a game, storing it, and taking it up again.

use std::collections::VecDeque;
use std::sync::Arc;

use ron::value::RawValue;
use serde::{Deserialize, Serialize};

use super::{Game, Position};
use crate::dice::Dice;
use crate::engine::audit::Implausible;
use crate::engine::placement::opening_events;
use crate::engine::rulebook::Stored;
use crate::engine::{
    BadSetup, Deed, Event, Journal, Level, Moment, Rulebook, Setup, Standing, UnsoundJournal,
};
use crate::files::Malformed;
use crate::id::Id;

/// All that a save holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    pub setup: Arc<Setup>,
    /// The ruleset's own.
    pub profiles: Box<RawValue>,
    /// Before the first step, for playing the game again.
    pub opening: Checkpoint,
    /// Before the open step, for resuming.
    pub checkpoint: Checkpoint,
    /// Who plays each seat now; none for a person.
    pub computers: Vec<Option<Level>>,
    pub standing: Standing,
    pub journal: Journal,
    /// Endings that today's rules no longer lead to.
    pub abandoned: Vec<Journal>,
}

/// The start of a step. Its board is the journal, folded as far as the bookmark.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Checkpoint {
    bookmark: Bookmark,
    dice: Dice,
    /// The ruleset's own.
    state: Box<RawValue>,
}

/// The place just before an event of the journal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Bookmark {
    pub moment: usize,
    pub event: usize,
}

/// What never changes in a game.
pub(super) struct Origin {
    pub rulebook: &'static Rulebook,
    pub setup: Arc<Setup>,
    profiles: Box<RawValue>,
    opening: Checkpoint,
}

pub struct Resumed {
    pub game: Game,
    /// If today's rules make something else of the open step, it is begun again.
    pub went_back: Option<Divergence>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unresumable {
    #[error(transparent)]
    Journal(#[from] UnsoundJournal),
    #[error("its checkpoint points outside its journal")]
    Bookmark,
    #[error("it names other rules than those that it is played by")]
    Rules,
    #[error("it needs two to four players, each either a person or the computer")]
    Seats,
    #[error("the rules cannot read its profiles or its checkpoint: {0}")]
    State(#[from] Malformed),
    #[error(transparent)]
    Implausible(#[from] Implausible),
}

/// Where the rules and a record part ways.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("at command {command}, {cause}")]
pub struct Divergence {
    /// Nought is the opening. Every command before this one agrees.
    pub command: usize,
    cause: String,
}

impl Divergence {
    fn at(command: usize, cause: impl ToString) -> Self {
        let cause = cause.to_string();
        Self { command, cause }
    }
}

impl Game {
    pub fn start(rulebook: &'static Rulebook, setup: Setup) -> Result<Self, BadSetup> {
        let prepared = rulebook.prepare(&setup)?;
        let scenarios = &rulebook.catalogue().scenarios;
        let scenario = Id::find_in(&setup.scenario, "scenario", scenarios, |it| &it.id)?;
        let briefing = Event::Announced(scenario.name.clone().into(), scenario.goal.clone().into());
        let mut events = vec![briefing];
        events.extend(opening_events(&setup, prepared.musters)?);
        let opening = Checkpoint {
            bookmark: Bookmark {
                moment: 0,
                event: events.len(),
            },
            dice: Dice::seeded(setup.seed),
            state: prepared.state,
        };
        let origin = Arc::new(Origin {
            rulebook,
            setup: Arc::new(setup),
            profiles: prepared.profiles,
            opening,
        });
        let journal = Journal(vec![Arc::new(Moment { act: None, events })]);
        Self::from_checkpoint(&origin, &origin.opening, &journal).map_err(BadSetup::new)
    }

    pub fn record(&self) -> Record {
        Record {
            setup: Arc::clone(&self.origin.setup),
            profiles: self.origin.profiles.clone(),
            opening: self.origin.opening.clone(),
            checkpoint: self.checkpoint(),
            computers: self.computers.clone(),
            standing: self.standing.clone(),
            journal: self.journal.clone(),
            abandoned: self.abandoned.clone(),
        }
    }

    /// Runs only the open step again, and checks that it comes out as recorded.
    pub fn resume(rulebook: &'static Rulebook, record: Record) -> Result<Resumed, Unresumable> {
        if record.setup.rules.as_str() != rulebook.id {
            return Err(Unresumable::Rules);
        }
        let seats = record.setup.players.len();
        if !Setup::SEATS.contains(&seats) || record.computers.len() != seats {
            return Err(Unresumable::Seats);
        }
        record.journal.check(&record.setup)?;
        let origin = Arc::new(Origin {
            rulebook,
            setup: record.setup,
            profiles: record.profiles,
            opening: record.opening,
        });
        let at_outset = Self::from_checkpoint(&origin, &record.checkpoint, &record.journal)?;
        let mut game = at_outset.clone();
        let went_back = game
            .catch_up(&record.journal, record.journal.commands())
            .err();
        let mut abandoned = record.abandoned;
        if went_back.is_some() {
            game = at_outset;
            abandoned.push(Journal(
                record.journal.0[game.journal.commands()..].to_vec(),
            ));
        }
        (game.computers, game.standing) = (record.computers, record.standing);
        game.abandoned = abandoned;
        Ok(Resumed { game, went_back })
    }

    /// The game as it was after so many commands, found by playing them again.
    pub fn branch(&self, commands: usize) -> Result<Self, Divergence> {
        let opened = Self::from_checkpoint(&self.origin, &self.origin.opening, &self.journal);
        let mut game = opened.map_err(|error| Divergence::at(0, error))?;
        game.catch_up(&self.journal, commands.min(self.journal.commands()))?;
        game.computers.clone_from(&self.computers);
        game.standing.clone_from(&self.standing);
        game.abandoned.clone_from(&self.abandoned);
        Ok(game)
    }

    /// Plays every command again, and compares the events and the final state with the record.
    pub fn verify(&self) -> Result<(), Divergence> {
        let commands = self.journal.commands();
        if self.branch(commands)?.checkpoint() == self.checkpoint() {
            return Ok(());
        }
        Err(Divergence::at(
            commands,
            "the state is not the one recorded",
        ))
    }

    fn checkpoint(&self) -> Checkpoint {
        let (state, dice) = self.now.progress.outset();
        Checkpoint {
            bookmark: self.now.bookmark,
            dice,
            state,
        }
    }

    /// The game at the first question after a checkpoint, with the journal before it kept.
    fn from_checkpoint(
        origin: &Arc<Origin>,
        checkpoint: &Checkpoint,
        journal: &Journal,
    ) -> Result<Self, Unresumable> {
        let bookmark = checkpoint.bookmark;
        let moment = journal
            .0
            .get(bookmark.moment)
            .ok_or(Unresumable::Bookmark)?;
        let before = moment
            .events
            .get(..bookmark.event)
            .ok_or(Unresumable::Bookmark)?;
        let earlier = Journal(journal.0[..bookmark.moment].to_vec());
        let mut board = origin.setup.bare_board();
        earlier
            .events()
            .chain(before)
            .for_each(|event| board.apply(event));
        let advance = origin.rulebook.resume(Stored {
            setup: &origin.setup,
            profiles: &origin.profiles,
            state: &checkpoint.state,
            dice: &checkpoint.dice,
            board,
        })?;
        let mut game = Self {
            origin: Arc::clone(origin),
            now: Position {
                progress: Arc::clone(&advance.progress),
                bookmark,
                commands: 0,
            },
            journal: earlier,
            views: Vec::new(),
            recent: VecDeque::new(),
            abandoned: Vec::new(),
            computers: origin
                .setup
                .players
                .iter()
                .map(|player| player.computer)
                .collect(),
            standing: Standing::default(),
            acts: Vec::new(),
            decisions: 0,
            keeps_marks: true,
        };
        game.refold();
        game.show(before);
        game.arrive(moment.act.clone(), before.to_vec(), advance);
        Ok(game)
    }

    /// Checks its own last moment against a journal, and then follows that one.
    fn catch_up(&mut self, recorded: &Journal, commands: usize) -> Result<(), Divergence> {
        loop {
            let done = self.journal.commands();
            if !rulings(&self.journal.0[done]).eq(rulings(&recorded.0[done])) {
                return Err(Divergence::at(
                    done,
                    "the rules give other results than those recorded",
                ));
            }
            if done >= commands {
                return Ok(());
            }
            let differs = |cause: &dyn ToString| Divergence::at(done + 1, cause.to_string());
            let act = recorded.0[done + 1].act.as_ref();
            let act = act.ok_or_else(|| differs(&"no command is recorded"))?;
            let redone = match &act.deed {
                Deed::Answer(command) => self.answer(command, act.source),
                Deed::Concede => self.concede(act.source),
                Deed::FreshDice(seed) => self.fresh_dice(*seed),
                Deed::Referee(ruling) => self.propose(ruling.clone()),
                Deed::Report(report) => self.accept_report(report.clone()),
                Deed::TakeBack => {
                    self.record_take_back(act.seat);
                    Ok(())
                }
            };
            redone.map_err(|refused| differs(&refused))?;
        }
    }
}

/// What the rules decided. Marks and wording may change between releases without harm.
fn rulings(moment: &Moment) -> impl Iterator<Item = Event> {
    moment.events.iter().filter_map(Event::without_wording)
}
