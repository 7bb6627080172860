//! Computer players. They know no rulebook: only a seat's view and its question, as a person does.

mod random;

use crate::dice::Dice;
use crate::engine::{Briefing, Command, Level};

/// The answer that a player of this level gives. The same game always gets the same one.
pub fn answer(level: Level, briefing: &Briefing<'_>) -> Command {
    let mut dice = Dice::seeded(briefing.seed());
    let question = briefing.question();
    let draft = match level {
        Level::Random => random::answer(question.blank(), &mut dice),
        Level::Easy | Level::Normal | Level::Hard => question.blank().suggestion(),
    };
    draft.expect("every question has an answer").command()
}
