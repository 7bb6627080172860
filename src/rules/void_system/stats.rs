//! The stat line.

use serde::{Deserialize, Serialize};

use crate::table::Length;

/// The eight figures that both books print for a model. Files use the books' abbreviations.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stats {
    #[serde(rename = "AS")]
    pub assault: i32,
    #[serde(rename = "SH")]
    pub shooting: i32,
    #[serde(rename = "ST")]
    pub strength: i32,
    #[serde(rename = "T")]
    pub toughness: i32,
    #[serde(rename = "W")]
    pub wounds: u8,
    #[serde(rename = "CD")]
    pub command: i32,
    #[serde(rename = "SZ")]
    pub size: u8,
    #[serde(rename = "MV")]
    pub movement: i32,
}

impl Stats {
    /// MV as a length.
    pub fn pace(&self) -> Length {
        Length::inches(self.movement)
    }

    /// What this model's size adds to a shot at it.
    pub fn size_modifier(&self) -> i32 {
        match self.size {
            0..=1 => -1,
            2..=3 => 0,
            4..=5 => 1,
            6..=7 => 2,
            8.. => 3,
        }
    }

    /// Each figure under its abbreviation, in the printed order.
    pub fn labelled(&self) -> [(&'static str, i32); 8] {
        [
            ("AS", self.assault),
            ("SH", self.shooting),
            ("ST", self.strength),
            ("T", self.toughness),
            ("W", self.wounds.into()),
            ("CD", self.command),
            ("SZ", self.size.into()),
            ("MV", self.movement),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn larger_models_are_easier_to_hit() {
        let line = "(AS: 3, SH: 4, ST: 4, T: 4, W: 1, CD: 4, SZ: 2, MV: 4)";
        let marine: Stats = ron::from_str(line).unwrap();
        let modifier = |size| Stats { size, ..marine }.size_modifier();
        assert_eq!([1, 2, 3, 4, 7, 8].map(modifier), [-1, 0, 0, 1, 2, 3]);
    }
}
