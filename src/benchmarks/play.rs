//! Each ruleset's default game. Where a sample is one command, read the `slowest` column too.

use divan::Bencher;

use super::{default_game, play_one, played_out, rulesets, start};
use crate::engine::{Deed, Game, Level, Source};

const SEEDS: u64 = 10;

/// An item is a decision.
#[divan::bench(args = rulesets(), sample_count = 10, sample_size = 1)]
fn random_games(bencher: Bencher, rules: &str) {
    let play = || -> u64 {
        let games = (0..SEEDS).map(|seed| start(&default_game(rules, seed)).unwatched());
        let decisions = games.map(|game| played_out(game, Level::Random).decisions());
        decisions.sum()
    };
    bencher.counter(play()).bench_local(play);
}

/// The commands of a game between `normal` players, given again as a person would give them.
#[divan::bench(args = rulesets(), sample_count = 3000, sample_size = 1)]
fn one_command(bencher: Bencher, rules: &str) {
    let opening = || start(&default_game(rules, 0));
    let finished = played_out(opening(), Level::Normal);
    let moments = finished.journal().moments().iter();
    let answers = moments.filter_map(|moment| match &moment.act.as_ref()?.deed {
        Deed::Answer(command) => Some(command),
        _ => None,
    });
    let mut commands = answers.cycle();
    one_step_a_sample(bencher, opening, |game| {
        let command = commands.next().expect("a game has commands");
        let answered = game.answer(command, Source::Person);
        answered.expect("the same seed gives the same game");
    });
}

#[divan::bench(args = rulesets(), sample_count = 2000, sample_size = 1)]
fn one_normal_decision(bencher: Bencher, rules: &str) {
    one_decision(bencher, rules, Level::Normal);
}

#[divan::bench(args = rulesets(), sample_count = 1000, sample_size = 1)]
fn one_hard_decision(bencher: Bencher, rules: &str) {
    one_decision(bencher, rules, Level::Hard);
}

/// Both seats' thinking.
#[divan::bench(args = rulesets(), sample_count = 3, sample_size = 1)]
fn whole_hard_game(bencher: Bencher, rules: &str) {
    let mut seeds = 0..;
    bencher
        .with_inputs(|| seeds.next().map(|seed| start(&default_game(rules, seed))))
        .bench_local_values(|game| game.map(|game| played_out(game, Level::Hard)));
}

fn one_decision(bencher: Bencher, rules: &str, level: Level) {
    let opening = || start(&default_game(rules, 0));
    one_step_a_sample(bencher, opening, |game| {
        play_one(game, level);
    });
}

/// A new game is set up, off the clock, whenever the last one is over.
fn one_step_a_sample(
    bencher: Bencher,
    opening: impl Fn() -> Game,
    mut step: impl FnMut(&mut Game),
) {
    let game = std::cell::RefCell::new(opening());
    let begin_again = || {
        if game.borrow().outcome().is_some() {
            game.replace(opening());
        }
    };
    bencher
        .with_inputs(begin_again)
        .bench_local_values(|()| step(&mut game.borrow_mut()));
}
