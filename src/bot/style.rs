//! What sets one level of play apart from another.

pub struct Style {
    /// How many units with something to do it compares before it picks one.
    pub actors: usize,
    /// How many destinations it weighs for a move.
    pub destinations: usize,
    /// How many of the best of those it weighs again, model by model.
    pub formations: usize,
    /// How many of the nearest enemies it checks sight and cover against.
    pub threats: usize,
    /// What being shot at counts for, beside shooting.
    pub caution: f64,
    /// Whether it weighs a move against an attack. If not, it attacks whenever it can.
    pub manoeuvres: bool,
}

impl Style {
    /// Advances, takes what cover is on the way, and picks the best odds.
    pub const EASY: Self = Self {
        actors: 1,
        destinations: 8,
        formations: 1,
        threats: 1,
        caution: 0.2,
        manoeuvres: false,
    };

    pub const NORMAL: Self = Self {
        actors: 3,
        destinations: 24,
        formations: 2,
        threats: 5,
        caution: 0.6,
        manoeuvres: true,
    };

    pub const HARD: Self = Self {
        actors: 5,
        destinations: 80,
        formations: 5,
        threats: 10,
        ..Self::NORMAL
    };

    /// For both sides' play in an imagined game, which must be quick.
    pub const HASTY: Self = Self {
        actors: 2,
        destinations: 10,
        formations: 1,
        threats: 3,
        ..Self::NORMAL
    };
}
