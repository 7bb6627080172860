//! Tabletop miniatures wargames for two people at one terminal.

pub mod table;
