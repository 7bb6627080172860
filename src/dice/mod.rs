//! Seeded dice, tests against a number, and exact distributions.

mod distribution;
mod seeded;
mod tally;
mod test;

pub use distribution::Distribution;
pub use seeded::{Dice, Seed};
pub use tally::Tally;
pub use test::{Die, Need, Test};
