//! Placing a whole unit with one order.
//!
//! Members are given in a slice with the leader first, and a plan has a base for each in the same
//! order. Work out each member's [`Reach`](super::Reach) as if its mates were not on the table:
//! the plans keep them apart. Two bases are linked when the gap between them is at most `link`.

mod coherency;
mod contact;
mod layout;
mod march;

pub use coherency::{cut_off_from_leader, without_a_mate};
pub use contact::{Foe, plan_contact};
pub use layout::plan_layout;
pub use march::plan_march;
