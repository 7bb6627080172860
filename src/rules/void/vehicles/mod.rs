//! What only vehicles have: damage tables and passengers.

mod damage;
mod transport;

pub use damage::roll_damage_tables;
pub use transport::{abandon, boarding, disembark, embark, transports, unloading};
