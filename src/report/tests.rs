//! The game that the reports are tried on.

use crate::engine::Game;
use crate::engine::tests::{game, run};

/// Red misses, Blue misses, and Red kills. Turn 4 has begun.
pub fn skirmish() -> Game {
    let mut game = game();
    for [shot, roll] in [
        ["shoot a.1 b.1", "roll 1"],
        ["shoot b.1 a.1", "roll 3"],
        ["shoot a.1 b.1", "roll 4"],
    ] {
        run(&mut game, &[shot, roll]).unwrap();
    }
    game
}
