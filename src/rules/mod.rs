//! The rulebooks.

#[cfg(feature = "sarcophagus")]
mod sarcophagus;
#[cfg(feature = "space-fantasy")]
mod space_fantasy;
#[cfg(feature = "urban-war")]
mod urban_war;
#[cfg(feature = "void")]
mod void;
#[cfg(any(feature = "void", feature = "urban-war"))]
mod void_system;
#[cfg(feature = "vor")]
mod vor;
