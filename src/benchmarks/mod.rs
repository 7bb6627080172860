//! The timings of `docs/performance.md`. They live in the crate to reach its private parts.

mod growth;
mod play;
mod saves;
mod screen;
mod table;

use crate::bot;
use crate::dice::Seed;
use crate::engine::{Game, Level, Source};
use crate::id::Id;
use crate::rules::{self, RULEBOOKS, Request};

/// Runs the benchmarks that the command line names.
pub fn run_benchmarks() {
    divan::main();
}

fn rulesets() -> impl Iterator<Item = &'static str> {
    RULEBOOKS.iter().map(|rulebook| rulebook.id)
}

fn default_game(rules: &str, seed: u64) -> Request {
    let rulebook = rules::find(&Id::new(rules)).expect("the ruleset is in the registry");
    Request {
        seed: Some(Seed(seed)),
        ..Request::new(rulebook)
    }
}

fn start(request: &Request) -> Game {
    request.start().expect("the set-up is sound")
}

/// Has the computer give one answer. False if the game is over.
fn play_one(game: &mut Game, level: Level) -> bool {
    let Some(briefing) = game.briefing() else {
        return false;
    };
    let command = bot::answer(level, &briefing);
    let answered = game.answer(&command, Source::Computer);
    answered.expect("the computer's answers are legal");
    true
}

fn played_out(mut game: Game, level: Level) -> Game {
    while play_one(&mut game, level) {}
    game
}
