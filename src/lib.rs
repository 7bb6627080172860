//! Tabletop miniatures wargames for two people at one terminal.

mod api;
#[cfg(feature = "benchmarks")]
mod benchmarks;
pub mod bot;
pub mod cli;
#[cfg(test)]
mod conformance;
pub mod dice;
pub mod engine;
pub mod files;
pub mod force;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
pub mod id;
pub mod report;
pub mod rules;
pub mod save;
pub mod table;
pub mod tui;

pub use api::{Error, Game, Model, NewGame, Question};
#[cfg(feature = "benchmarks")]
#[doc(hidden)]
pub use benchmarks::run_benchmarks;
