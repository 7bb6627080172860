//! The weights behind a player's guess at what a position is worth.

use serde::Deserialize;

use crate::engine::{Model, Role};

/// Unless it says otherwise, a weight is in turns of the unit's own firepower.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Temperament {
    /// For units that would rather shoot.
    shooters: Temper,
    /// For units that would rather fight hand to hand.
    brawlers: Temper,
    /// For leaders and specialists on their own, who are worth more than they can do.
    officers: Temper,
    /// The share of its own price that a model destroys in a turn of good shooting.
    pub firepower: f64,
    /// The share of an enemy's fire that counts where it would have to move to see the target.
    pub unseen: f64,
    /// The share of a shot that cover stops.
    pub cover: f64,
    /// The share of its move that an enemy is expected to add to its range.
    pub enemy_advance: f64,
    /// How many moves off an enemy can charge from.
    pub charge_reach: f64,
    /// What a charge on shooters does.
    pub blows: f64,
    /// For a field of fire, which is also good for the turns to come.
    pub later_fire: f64,
    /// For each move toward an enemy that is still far off.
    pub approach: f64,
    /// What a unit's eagerness has grown by in the last turn.
    pub impatience: f64,
    /// What it has grown by, late in the game, unless its side is well ahead.
    pub resolve: f64,
    /// For being among many friends.
    pub company: f64,
    /// For waiting to react to an enemy that is near.
    pub watchfulness: f64,
    /// What a move must gain to be worth the bother.
    pub least_gain: f64,
    /// A move that gains is credited with this share of the shot that can still follow it.
    pub shot_to_follow: f64,
    /// What objectives count for in the last turn, on top of a unit's duty.
    pub last_dash: f64,
    /// Within so many inches of an objective, a unit has arrived.
    pub arrival: f64,
}

/// How readily a unit goes forward.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Temper {
    /// For a move toward a near enemy.
    pub eagerness: f64,
    /// The share of its range at which it is content to stop.
    pub stand_off: f64,
    /// What being attacked counts for, beside attacking.
    pub caution: f64,
    /// The share of its firepower that is in its guns.
    pub gunnery: f64,
    /// What a charge's forecast counts for, beside a shot's.
    pub zeal: f64,
    /// What objectives count for.
    pub duty: f64,
}

impl Temperament {
    /// For a ruleset that brings none.
    pub const STEADY: Self = Self {
        shooters: Temper::STEADY,
        brawlers: Temper {
            eagerness: 0.35,
            stand_off: 0.0,
            caution: 1.2,
            gunnery: 0.3,
            ..Temper::STEADY
        },
        officers: Temper::STEADY,
        firepower: 0.12,
        unseen: 0.15,
        cover: 0.5,
        enemy_advance: 0.5,
        charge_reach: 1.5,
        blows: 2.0,
        later_fire: 0.7,
        approach: 0.6,
        impatience: 0.45,
        resolve: 0.0,
        company: 0.8,
        watchfulness: 0.1,
        least_gain: 0.25,
        shot_to_follow: 0.25,
        last_dash: 0.0,
        arrival: 1.5,
    };

    /// Straight at the enemy, in any game.
    pub const HEADLONG: Self = Self {
        shooters: Temper::HEADLONG,
        brawlers: Temper {
            eagerness: 1.2,
            stand_off: 0.0,
            caution: 0.1,
            gunnery: 0.3,
            ..Temper::HEADLONG
        },
        officers: Temper::HEADLONG,
        company: 0.0,
        watchfulness: 0.0,
        ..Self::STEADY
    };

    /// For a unit, or a model that acts by itself. There must be at least one model.
    pub fn temper_of(&self, models: &[&Model]) -> &Temper {
        let card = &typical(models).card;
        if card.tactics.melee {
            &self.brawlers
        } else if models.len() == 1 && matches!(card.role, Role::Leader | Role::Specialist) {
            &self.officers
        } else {
            &self.shooters
        }
    }
}

impl Temper {
    const STEADY: Self = Self {
        eagerness: 0.1,
        stand_off: 0.9,
        caution: 0.7,
        gunnery: 1.0,
        zeal: 1.0,
        duty: 1.0,
    };

    const HEADLONG: Self = Self {
        eagerness: 0.8,
        stand_off: 0.4,
        caution: 0.2,
        ..Self::STEADY
    };
}

/// Not the leader, who is often armed unlike the rest.
pub fn typical<'a>(models: &[&'a Model]) -> &'a Model {
    models[models.len() / 2]
}
