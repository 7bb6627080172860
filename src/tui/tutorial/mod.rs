//! A guided first game.
