//! Each ruleset's default game, finished between `normal` players.

use divan::Bencher;

use super::{default_game, played_out, rulesets, start};
use crate::engine::{Game, Level, Viewer};
use crate::save;

fn finished(rules: &str) -> Game {
    played_out(start(&default_game(rules, 0)), Level::Normal)
}

#[divan::bench(args = rulesets(), sample_count = 20)]
fn write(bencher: Bencher, rules: &str) {
    let game = finished(rules);
    bencher.bench_local(|| save::to_text(&game));
}

#[divan::bench(args = rulesets(), sample_count = 20)]
fn load(bencher: Bencher, rules: &str) {
    let text = save::to_text(&finished(rules));
    bencher.bench_local(|| save::from_text(&text).expect("it was just written"));
}

/// The farthest that a replay can jump.
#[divan::bench(args = rulesets(), sample_count = 20)]
fn fold_the_journal(bencher: Bencher, rules: &str) {
    let game = finished(rules);
    bencher.bench_local(|| game.journal().view(game.setup(), Viewer::Public));
}
