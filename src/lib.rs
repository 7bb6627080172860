//! Tabletop miniatures wargames for two people at one terminal.

pub mod dice;
pub mod files;
pub mod force;
pub mod id;
pub mod table;
