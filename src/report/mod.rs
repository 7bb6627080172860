//! A game on paper: the table in plain characters, and the account of a battle.

mod columns;
mod plan;

pub use columns::{columns, counted};
pub use plan::Plan;
