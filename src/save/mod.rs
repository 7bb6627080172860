//! Games and campaigns on disk.
//!
//! | to | use |
//! |---|---|
//! | look at a game | [`load`], or [`load_record`] to run no rule |
//! | play on in one, or start one | [`SaveFile`], which keeps other processes out |
//! | save without waiting | [`Saver`] |
//! | list, rename and delete games | [`list`], [`rename`], [`delete`] |
//! | watch a built-in game | [`samples`] |

mod breakdown;
mod envelope;
mod error;
mod file;
mod format;
mod library;
mod lock;
mod samples;
mod saved;
mod saver;
mod summary;
#[cfg(test)]
mod tests;

pub use breakdown::{Breakdown, contained, is_contained};
pub use error::{Fault, SaveError};
pub use file::{SaveFile, load, load_record, recover};
pub use format::{from_text, to_text};
pub use library::{Listed, delete, list, rename};
pub use samples::{Sample, samples};
pub use saved::{Loaded, Savable, Saved};
pub use saver::{SaveState, Saver};
pub use summary::Summary;
#[cfg(any(test, fuzzing))]
pub use {envelope::resealed, format::record_from_text};
