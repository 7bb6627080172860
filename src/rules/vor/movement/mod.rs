//! Movement.

mod flight;
mod forced;
mod going;
mod jumping;
mod offers;
mod perils;
mod trip;

pub use flight::flee;
pub use forced::{Stopped, put_near, shove, step_aside};
pub use going::{Gait, Going};
pub use jumping::jump_offer;
pub use offers::{bands, face_offer, leave_offer, move_offer, stand_offer};
pub use perils::{arrive, meets_on_the_way};
pub use trip::{Pace, Trip, journey};
