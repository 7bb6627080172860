//! Setting up a game.
