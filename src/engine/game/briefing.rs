//! All that a computer player is given.

use std::sync::Arc;

use super::Game;
use crate::dice::Seed;
use crate::engine::cx::Reply;
use crate::engine::progress::Progress;
use crate::engine::{Board, Draft, Question, Rulebook, View, Viewer};

/// The open question and the asked seat's view, as a person in that seat has them.
pub struct Briefing<'a> {
    game: &'a Game,
    question: &'a Question,
}

impl Game {
    /// None once the game is over, and while it waits for a battle.
    pub fn briefing(&self) -> Option<Briefing<'_>> {
        let question = self.question().filter(|it| it.summons().is_none())?;
        Some(Briefing {
            game: self,
            question,
        })
    }
}

impl<'a> Briefing<'a> {
    pub fn question(&self) -> &'a Question {
        self.question
    }

    pub fn view(&self) -> &'a View {
        self.game.view(Viewer::Seat(self.question.seat()))
    }

    pub fn rulebook(&self) -> &'static Rulebook {
        self.game.rulebook()
    }

    /// For the player's own randomness. It follows from the game's seed and from how often this
    /// seat has acted, so it tells nothing of the dice or of what other seats did in secret.
    pub fn seed(&self) -> Seed {
        let seat = self.question.seat();
        let stream = self.game.setup().seed.derive(seat.number().into());
        stream.derive(self.game.acts[seat.index()])
    }

    /// A copy of the game at this question, with other dice and with every secret that the seat
    /// cannot know drawn afresh.
    pub fn imagine(&self, seed: Seed) -> Imagined {
        let reply = Reply::Imagine(self.question.seat(), seed);
        Imagined(self.game.now.progress.reply(reply).progress)
    }
}

/// A game that might be, for looking ahead. It keeps no journal.
#[derive(Clone)]
pub struct Imagined(Arc<dyn Progress>);

impl Imagined {
    pub fn board(&self) -> &Board {
        self.0.board()
    }

    pub fn question(&self) -> Option<&Question> {
        self.0.question()
    }

    /// The game after a complete draft of its own question.
    pub fn after(&self, draft: &Draft) -> Self {
        let value = draft.value().expect("the draft is complete");
        Self(self.0.reply(Reply::Answer(value)).progress)
    }
}
