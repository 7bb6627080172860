//! Army lists, and forces chosen from them.

mod bounds;
mod card;
mod lists;
mod muster;

pub use card::{card, factions};
pub use lists::Lists;
pub use muster::muster;
