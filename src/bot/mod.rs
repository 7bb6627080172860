//! Computer players. They know no rulebook: only a seat's view and its question, as a person does.
//!
//! Everything is weighed in points, the models' prices. Attacks come with exact forecasts and
//! other offers with merits; only the worth of standing somewhere is the player's own guess.
//! Effort is bounded by counts and never by the clock, so a seed repeats.

mod destinations;
mod goal;
mod lookahead;
mod options;
mod position;
mod random;
mod situation;
mod style;
mod temperament;
#[cfg(test)]
mod tests;
mod tuning;

use crate::dice::Dice;
use crate::engine::{Briefing, Command, Level};
use situation::{Mind, Situation};
use style::Style;
use temperament::Temperament;
use tuning::Tuning;

/// The answer that a player of this level gives. The same game always gets the same one.
pub fn answer(level: Level, briefing: &Briefing<'_>) -> Command {
    let question = briefing.question();
    let rulebook = briefing.rulebook();
    let mind = |style, temperament| Mind {
        optics: &rulebook.catalogue().optics,
        style,
        temperament,
    };
    let best_for = |mind| {
        let situation = Situation::new(briefing.view(), question, mind);
        options::best(&situation).map(|option| option.draft)
    };
    let tuning = Tuning::of(rulebook.id);
    let draft = match level {
        Level::Random => random::answer(question.blank(), &mut Dice::seeded(briefing.seed())),
        Level::Easy => best_for(mind(&Style::EASY, &Temperament::HEADLONG)),
        Level::Normal => best_for(mind(&tuning.normal_style, &tuning.normal)),
        Level::Hard => lookahead::answer(briefing, mind(&Style::HARD, &tuning.best)),
    };
    let draft = draft.or_else(|| question.blank().suggestion());
    draft.expect("every question has an answer").command()
}
