//! The public types. Each wraps an inner one, so that the inner ones stay free to change.

use std::fmt;
use std::path::Path;

use crate::dice::Seed;
use crate::engine::{self, Order, Outcome, Playable, Queue, Seat, View, Viewer};
use crate::id::Id;
use crate::rules::{self, ForceChoice, Request};
use crate::save::{self, SaveFile, Saved};
use crate::{bot, files};

/// Why something was refused, in words fit to show to a player.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(anyhow::Error);

impl Error {
    fn of(cause: impl Into<anyhow::Error>) -> Self {
        Self(cause.into())
    }
}

/// A game being set up. Whatever is left out gets the default that `sandtable new` gives it.
///
/// Only built-in content is known here; the data folder is not read. For a map, a turn limit or
/// manual dice, set the game up with `sandtable new --no-tui` and [load](Game::load) it.
#[derive(Clone)]
pub struct NewGame(Request);

impl fmt::Debug for NewGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NewGame")
            .field("rules", &self.0.rulebook.id)
            .finish_non_exhaustive()
    }
}

impl NewGame {
    /// Begins with a ruleset's id, as `sandtable list rules` prints it.
    pub fn of(rules: &str) -> Result<Self, Error> {
        let rulebook = rules::find(&Id::new(rules)).map_err(Error::of)?;
        Ok(Self(Request::new(rulebook)))
    }

    /// Picks the scenario.
    #[must_use]
    pub fn scenario(mut self, id: &str) -> Self {
        self.0.scenario = Some(Id::new(id));
        self
    }

    /// Gives the next seat a stock force.
    #[must_use]
    pub fn stock_force(mut self, id: &str) -> Self {
        self.0.forces.push(ForceChoice::Stock(Id::new(id)));
        self
    }

    /// Gives the next seat the force in a file.
    pub fn force_file(mut self, path: impl AsRef<Path>) -> Result<Self, Error> {
        let force = files::read_ron(path.as_ref()).map_err(Error::of)?;
        self.0.forces.push(ForceChoice::Own(force));
        Ok(self)
    }

    /// Sets one of the ruleset's optional rules.
    #[must_use]
    pub fn setting(mut self, key: &str, value: &str) -> Self {
        self.0.settings.push((Id::new(key), Id::new(value)));
        self
    }

    /// Fixes the dice, and the table if it is a generated one.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.0.seed = Some(Seed(seed));
        self
    }

    /// Sets the game up, at its first question. It refuses an unknown id, an illegal force, and
    /// anything else that would not make a game.
    pub fn start(&self) -> Result<Game, Error> {
        Ok(Game(self.0.start().map_err(Error::of)?.into()))
    }
}

/// A battle, or a campaign that was loaded. What it shows of the table is what every seat may know.
#[derive(Clone)]
pub struct Game(Saved);

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.0.game().rulebook().id;
        f.debug_struct("Game")
            .field("rules", &rules)
            .field("turn", &self.turn())
            .finish_non_exhaustive()
    }
}

impl Game {
    /// Reads a save. It may be open in another process. If a rule has changed since, the step that
    /// was under way begins again.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let loaded = save::load(path.as_ref()).map_err(Error::of)?;
        Ok(Self(loaded.saved))
    }

    /// Writes a save over whatever is there, unless another process has that open. What was there
    /// is kept beside it, with `.bak` added to its name.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let written = SaveFile::overwrite(path.as_ref(), &self.0);
        written.map(drop).map_err(Error::of)
    }

    /// Obeys one line of the language of `sandtable run`. The computer's seats then answer by
    /// themselves. A refused line changes nothing.
    pub fn apply(&mut self, line: &str) -> Result<(), Error> {
        let mut game = self.0.clone();
        let mut queue = Queue::new(bot::answer);
        if let Some(order) = Order::of_line(line) {
            queue.push(order.map_err(Error::of)?);
        }
        let drained = save::contained(|| queue.drain(&mut game));
        drained.map_err(Error::of)?.map_err(Error::of)?;
        self.0 = game;
        Ok(())
    }

    /// None once the game is over. It is the asked seat's, and may be a secret from the others.
    pub fn question(&self) -> Option<Question> {
        let question = self.0.game().question()?;
        Some(Question {
            seat: question.seat().number(),
            prompt: question.prompt().to_owned(),
            answers: question.answers().iter().map(ToString::to_string).collect(),
        })
    }

    /// Every model, the fallen too.
    pub fn models(&self) -> Vec<Model> {
        let describe = |model: &engine::Model| Model {
            id: model.id.to_string(),
            seat: model.seat.map(Seat::number),
            model: model.card.model.as_ref().map(Id::to_string),
            at: model.at().map(|cell| cell.to_string()),
            alive: model.is_alive(),
        };
        self.view().models().map(describe).collect()
    }

    /// The turn, from 1; nought during deployment.
    pub fn turn(&self) -> u16 {
        self.view().turn()
    }

    /// Each seat's score, in the order of the seats.
    pub fn scores(&self) -> Vec<i64> {
        let view = self.view();
        view.seats().map(|seat| view[seat].score.0.into()).collect()
    }

    /// Whether the game has been won or drawn.
    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// A seat, numbered from 1. None for a draw, and until the game is over.
    pub fn winner(&self) -> Option<u8> {
        self.outcome()?.winner.map(Seat::number)
    }

    fn outcome(&self) -> Option<&Outcome> {
        self.0.outcome()
    }

    fn view(&self) -> &View {
        self.0.game().view(Viewer::Public)
    }
}

/// What a game is waiting for.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// Who is asked, numbered from 1.
    pub seat: u8,
    /// What is asked.
    pub prompt: String,
    /// Each is a line that [`Game::apply`] accepts now.
    pub answers: Vec<String>,
}

/// One miniature.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Model {
    /// As commands name it, such as `a.3`.
    pub id: String,
    /// None for a neutral.
    pub seat: Option<u8>,
    /// Its id in the army list. None while its identity is hidden.
    pub model: Option<String>,
    /// Its cell, such as `C7`. None while it is off the table or hidden.
    pub at: Option<String>,
    /// False once it has been killed, has fled or has left the table; true in reserve.
    pub alive: bool,
}
