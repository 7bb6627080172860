//! Each ruleset's default game, finished between `normal` players.

use divan::Bencher;

use super::{default_game, played_out, rulesets, start};
use crate::engine::{Game, Level, Viewer};
use crate::save;
use crate::tui::replay::Reel;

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

/// To each command in turn, so read the `slowest` column.
#[divan::bench(args = rulesets(), sample_count = 1000, sample_size = 1)]
fn replay_jump(bencher: Bencher, rules: &str) {
    let game = finished(rules);
    let reel = Reel::new(game.setup(), game.journal(), Viewer::Public);
    let mut frames = (0..=game.journal().commands()).cycle();
    bencher.bench_local(|| {
        frames
            .next()
            .map(|it| reel.view_at(reel.after_commands(it)))
    });
}
