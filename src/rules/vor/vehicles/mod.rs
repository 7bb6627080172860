//! Vehicles.

mod collisions;
mod damage_table;
mod driving;
mod routes;
mod transport;

pub use damage_table::damaged;
pub use driving::driving_offers;
pub use transport::transport_offers;
