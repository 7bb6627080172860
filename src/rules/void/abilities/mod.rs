//! The special rules that give a unit something of its own to do.

mod bombs;
mod execution;
mod phazon;
mod spomm;

pub use bombs::{detonate, detonation, offer_to_detonate, preview_bombs};
pub use execution::{execute, execution};
pub use phazon::{Casting, cast, closing_portal, collapse_portal, lift_shells, powers};
pub use spomm::spomm_orders;
