//! Playing on from a moment of a replay, in a new save.

use anyhow::{Result, bail};

use super::Replay;
use super::keys::Action;
use crate::dice::Seed;
use crate::engine::Game;
use crate::tui::board::names;
use crate::tui::screen::{Context, Transition};
use crate::tui::setup::launch;
use crate::tui::widgets::Dialog;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dice {
    Same,
    Fresh,
}

impl Replay {
    /// Goes back to the question that would be taken over, so that the table shows it.
    pub(super) fn offer_take_over(&mut self, cx: &Context) -> Result<Transition> {
        let (game, wanted) = (self.branch()?, self.frame.commands);
        let Some(question) = game.question() else {
            bail!("the game is over here; step back to a moment that is still open");
        };
        let reached = game.journal().commands();
        self.jump(self.reel.after_commands(reached));
        let seat = names::seat(self.playback.view(), Some(question.seat()), cx.theme());
        let mut dialog = Dialog::new("Take over from here");
        if reached < wanted {
            dialog = dialog.saying("Today's rules agree with this game only as far as here.");
        }
        let words = " is to decide. Play goes on in a new save, and this one stays as it is.";
        Ok(Transition::push(
            dialog
                .saying(vec![seat, words.into()])
                .choice("With the same dice", Action::TakeOver(Dice::Same))
                .choice("With fresh dice", Action::TakeOver(Dice::Fresh)),
        ))
    }

    /// A person takes the seat that is being asked, whoever had it.
    pub(super) fn take_over(&self, dice: Dice, cx: &mut Context) -> Result<Transition> {
        let mut game = self.branch()?;
        if let Some(seat) = game.question().map(|question| question.seat()) {
            game.set_computer(seat, None)?;
        }
        if dice == Dice::Fresh {
            game.fresh_dice(Seed::fresh())?;
        }
        Ok(Transition::Replace(launch::play(game, cx)))
    }

    /// The game at this moment, or at the last before it that today's rules agree with.
    fn branch(&self) -> Result<Game> {
        let game = Game::resume(self.rulebook, self.record.clone())?.game;
        Ok(game.branch(self.frame.commands).or_else(|divergence| {
            let agreed = divergence.command.checked_sub(1).ok_or(divergence)?;
            game.branch(agreed)
        })?)
    }
}
