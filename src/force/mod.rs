//! Forces as people write them down. What they cost and whether they are legal is a ruleset's affair.

mod bill;
mod file;
mod spec;

pub use bill::{Bill, Points};
pub use file::{Force, ForceUnit};
pub use spec::ModelSpec;
