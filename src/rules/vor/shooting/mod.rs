//! Ranged combat.

mod offers;
mod resolve;
mod targeting;
mod templates;
mod volley;

pub use offers::{fire_offers, power_offer, shoot_offer, volley_preview};
pub use resolve::{explode, volley};
pub use targeting::Shooter;
