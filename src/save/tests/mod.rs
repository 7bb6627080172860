//! Saves, tried on the engine's own small game.

mod disk;
mod old;
mod text;

use crate::engine::Game;
use crate::engine::tests::{game, run};

/// The game one command on.
fn later() -> Game {
    let mut game = game();
    run(&mut game, &["move a.1 B4"]).unwrap();
    game
}
