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
    /// Whether it weighs a shot against a move and a target's price against the odds, and uses
    /// objectives, abilities and held actions. If not, it advances and then takes the best odds.
    pub is_artful: bool,
    /// For units that would rather shoot.
    pub shooters: Temper,
    /// For units that would rather fight hand to hand.
    pub brawlers: Temper,
}

/// How readily a unit goes forward.
pub struct Temper {
    /// What a move toward a near enemy is worth, in turns of its own firepower.
    pub eagerness: f64,
    /// The share of its range at which it is content to stop.
    pub stand_off: f64,
    /// What being attacked counts for, beside attacking.
    pub caution: f64,
}

impl Style {
    pub const EASY: Self = Self {
        actors: 1,
        destinations: 8,
        formations: 1,
        threats: 1,
        is_artful: false,
        shooters: Temper {
            eagerness: 0.8,
            stand_off: 0.4,
            caution: 0.2,
        },
        brawlers: Temper {
            eagerness: 1.2,
            stand_off: 0.0,
            caution: 0.1,
        },
    };

    /// The tempers come from self-play, in which the side that walks into range first loses.
    pub const NORMAL: Self = Self {
        actors: 2,
        destinations: 16,
        formations: 1,
        threats: 4,
        is_artful: true,
        shooters: Temper {
            eagerness: 0.1,
            stand_off: 0.9,
            caution: 0.7,
        },
        brawlers: Temper {
            eagerness: 0.35,
            stand_off: 0.0,
            caution: 1.2,
        },
    };

    pub const HARD: Self = Self {
        actors: 8,
        destinations: 32,
        formations: 3,
        threats: 16,
        ..Self::NORMAL
    };

    /// For both sides' play in an imagined game, which must be quick.
    pub const HASTY: Self = Self {
        actors: 2,
        destinations: 8,
        threats: 3,
        ..Self::NORMAL
    };
}
