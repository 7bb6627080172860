//! The table and the tape measure. Nothing here knows any game.

mod base;
mod cell;
mod facing;
mod length;

pub use base::{Base, Footprint};
pub use cell::{Cell, index_of_letters, letters};
pub use facing::Facing;
pub use length::Length;
