//! The table, drawn: a [`Camera`] chooses what shows, and a [`Painter`] lays scenery, washes and
//! counters on it in turn.

mod camera;
mod painter;
mod scenery;
#[cfg(test)]
mod tests;
mod viewport;

pub use camera::{Camera, Zoom, enclosing};
pub use painter::{Painter, dotted};
pub use scenery::{describe_tile, key_rows, terrain_legend};
pub use viewport::Viewport;
