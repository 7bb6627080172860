//! Things on the table that are neither models nor scenery.

use serde::{Deserialize, Serialize};

use crate::engine::Seat;
use crate::force::Points;
use crate::id::Text;
use crate::table::{Cell, Length};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token {
    pub name: Text,
    /// One ASCII character.
    pub glyph: char,
    pub cells: Vec<Cell>,
    pub kind: TokenKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum TokenKind {
    /// Somewhere to be. Computer players head for it.
    Objective {
        /// Roughly what being there is worth, on the scale of the models' prices.
        worth: Points,
        /// The only seat that wants it, if not all do.
        wanted_by: Option<Seat>,
    },
    /// Somewhere not to be. Computer players keep out.
    Hazard,
    /// A hazard that also strikes at whatever is within this distance of it.
    Menace(Length),
    Marker,
}
