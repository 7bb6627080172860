//! How the costs grow. The argument is how many times larger the game is.

use divan::Bencher;

use super::{default_game, play_one, played_out, rulesets, start};
use crate::engine::{Game, Level, MapChoice};
use crate::force::Force;
use crate::rules::{ForceChoice, MapSource, Request};
use crate::save;
use crate::table::{Density, Landscape, Theme};

const TIMES: [usize; 2] = [1, 10];

/// The first ruleset's default game, on a table with room for ten times its forces.
fn skirmish(times: usize, turns: u16) -> Game {
    let usual = default_game(rulesets().next().expect("there is a ruleset"), 0);
    let multiplied = |force: &Force| {
        let units = force.units.iter().cycle().take(times * force.units.len());
        ForceChoice::Vouched(Force {
            units: units.cloned().collect(),
            ..force.clone()
        })
    };
    let setup = usual.resolve().expect("the set-up is sound");
    let table = Landscape {
        width: 96,
        depth: 96,
        theme: Theme::Mixed,
        density: Density::Normal,
    };
    start(&Request {
        forces: setup.forces().map(|(_, force)| multiplied(force)).collect(),
        map: Some(MapSource::Stock(MapChoice::Generated(table))),
        turns: Some(turns),
        ..usual
    })
}

/// An item is a random decision.
#[divan::bench(args = TIMES, sample_count = 10, sample_size = 1)]
fn models(bencher: Bencher, times: usize) {
    let opening = skirmish(times, 3).unwatched();
    let play = || played_out(opening.clone(), Level::Random).decisions();
    bencher.counter(play()).bench_local(play);
}

/// Loading a save.
#[divan::bench(args = TIMES, sample_count = 20)]
fn commands(bencher: Bencher, times: usize) {
    let mut game = skirmish(1, 999);
    while game.journal().commands() < times * 150 {
        assert!(play_one(&mut game, Level::Random), "the game ended early");
    }
    let text = save::to_text(&game);
    bencher.bench_local(|| save::from_text(&text).expect("it was just written"));
}
