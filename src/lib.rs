//! Tabletop miniatures wargames for two people at one terminal.
//!
//! This library is the program's referee, for those who would rather call it than script it: set
//! up a game, give it commands, read the table, save and load.
//!
//! ```
//! let mut game = sandtable::NewGame::of("urban-war")?.seed(7).start()?;
//! game.apply("auto deploy")?;
//! assert_eq!(game.turn(), 1);
//!
//! let question = game.question().expect("the game has only begun");
//! game.apply(&question.answers[0])?;
//! assert!(game.apply("dance").is_err());
//!
//! game.apply("auto all")?;
//! assert!(game.is_over());
//! # Ok::<(), sandtable::Error>(())
//! ```

#![warn(missing_docs)]

mod api;
#[cfg(feature = "benchmarks")]
mod benchmarks;
mod bot;
mod cli;
#[cfg(test)]
mod conformance;
mod dice;
mod engine;
mod files;
mod force;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod id;
mod report;
mod rules;
mod save;
mod table;
mod tui;

pub use api::{Error, Game, Model, NewGame, Question};
#[cfg(feature = "benchmarks")]
#[doc(hidden)]
pub use benchmarks::run_benchmarks;
pub use cli::run_command_line;
