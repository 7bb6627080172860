//! The table and the tape measure. Nothing here knows any game.

mod base;
mod cell;
mod facing;
mod grid;
mod length;
mod map;
mod terrain;
mod zone;

pub use base::{Base, Footprint};
pub use cell::{Cell, index_of_letters, letters};
pub use facing::Facing;
pub use length::Length;
pub use map::{Map, MapError, Tile};
pub use terrain::{Form, Terrain};
pub use zone::Zone;
