//! A game on paper: the table in plain characters, a roster sheet, and the account of a battle.

mod battle;
mod columns;
mod figures;
mod markdown;
mod plan;
mod sheet;
#[cfg(test)]
mod tests;

pub use battle::battle_report;
pub use columns::{columns, counted};
pub use figures::{Figures, Luck, UnitRecord};
pub use plan::Plan;
pub use sheet::roster_sheet;
