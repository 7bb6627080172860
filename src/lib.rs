//! Tabletop miniatures wargames for two people at one terminal.

pub mod cli;
pub mod dice;
pub mod files;
pub mod force;
pub mod id;
pub mod rules;
pub mod save;
pub mod table;
pub mod tui;
