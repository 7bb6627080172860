//! The engine, tried on a game of its own.

pub mod drill;
mod history;
mod questions;
mod referee;
mod secrets;

use crate::bot;
use crate::engine::trial::Scene;
use crate::engine::{DiceMode, Game, Order, Queue, Refused};
use drill::{DRILL, Drill};

/// Red's two cadets face Blue's, five inches off.
fn scene() -> Scene<Drill> {
    Scene::open(12, 12)
        .unit(1, "cadets", &["2 cadet"], &["B2", "D2"])
        .unit(2, "cadets", &["2 cadet"], &["B8", "L12"])
}

/// Red is to play, and the dice are typed in.
pub fn game() -> Game {
    let mut game = Game::start(&DRILL, scene().setup).unwrap();
    run(&mut game, &["roll 6", "roll 1"]).unwrap();
    game
}

fn seeded_game() -> Game {
    let mut setup = scene().setup;
    setup.dice = DiceMode::Auto;
    Game::start(&DRILL, setup).unwrap()
}

pub fn run(game: &mut Game, lines: &[&str]) -> Result<(), Refused> {
    let mut queue = Queue::new(bot::answer);
    for line in lines {
        queue.push(line.parse::<Order>().unwrap());
    }
    queue.drain(game)
}
