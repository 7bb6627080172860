//! Tabletop miniatures wargames for two people at one terminal.

pub mod bot;
pub mod cli;
#[cfg(test)]
mod conformance;
pub mod dice;
pub mod engine;
pub mod files;
pub mod force;
pub mod id;
pub mod report;
pub mod rules;
pub mod save;
pub mod table;
pub mod tui;
