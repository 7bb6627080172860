//! The setting that answers reactions in new games.

use super::Settings;
use crate::engine::{Game, Policy, StandingAnswer};
use crate::files::Home;

/// Gives every seat the standing answer that the settings hold.
pub fn give_usual_answers(game: &mut Game, home: &Home) {
    let policy = Settings::load(home).map_or(Policy::Ask, |settings| settings.reactions);
    for seat in game.setup().seats().filter(|_| policy != Policy::Ask) {
        let (unit, topic) = (None, None);
        game.standing_mut().set(StandingAnswer {
            seat,
            unit,
            topic,
            policy,
        });
    }
}
