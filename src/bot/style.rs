//! How hard a level of play looks.

use serde::Deserialize;

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Style {
    /// How many units with something to do it compares before it picks one.
    pub actors: usize,
    /// How many destinations it weighs for a move.
    pub destinations: usize,
    /// How many of the best of those it weighs again, model by model.
    pub formations: usize,
    /// How many of the nearest enemies it checks sight and cover against.
    pub threats: usize,
    /// Whether it weighs a shot against a move and a target's price against the odds, and uses
    /// objectives, abilities and held actions. If not, it advances and then takes the best odds.
    pub is_artful: bool,
}

impl Style {
    pub const EASY: Self = Self {
        actors: 1,
        destinations: 8,
        formations: 1,
        threats: 1,
        is_artful: false,
    };

    pub const NORMAL: Self = Self {
        actors: 1,
        destinations: 12,
        formations: 1,
        threats: 2,
        is_artful: true,
    };

    pub const HARD: Self = Self {
        actors: 8,
        destinations: 32,
        formations: 3,
        threats: 16,
        is_artful: true,
    };

    /// For both sides' play in an imagined game, which must be quick.
    pub const HASTY: Self = Self {
        actors: 2,
        destinations: 8,
        threats: 3,
        ..Self::NORMAL
    };
}
