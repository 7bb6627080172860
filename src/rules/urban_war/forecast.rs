//! What a model and an attack are worth, for previews and computer players.

use super::armoury::Trait;
use super::attack::Prospect;
use super::movement::going::LONGEST_LEAP;
use super::profile::{Profile, Special};
use super::{World, victory};
use crate::engine::{Forecast, ModelId, Tactics};
use crate::rules::void_system::Band;

/// How many times its price the death of a named target is worth to computer players.
const BOUNTY: f64 = 5.0;

pub fn tactics(profile: &Profile) -> Tactics {
    let reach = profile.guns().filter_map(|gun| profile[gun].reach()).max();
    let range = reach.unwrap_or_default().min(Band::Long.limit());
    Tactics {
        speed: if profile.has(Special::JumpTrooper) {
            LONGEST_LEAP
        } else {
            profile.charge()
        },
        range,
        melee: reach.is_none() || (profile.carries(Trait::Melee) && range <= Band::Short.limit()),
    }
}

/// Harm to a friend counts only against the gain.
pub fn forecast(
    world: &World,
    attacker: ModelId,
    victim: ModelId,
    prospect: &Prospect,
) -> Forecast {
    let model = &world.board[victim];
    let bounty = if victory::is_target(world, victim) {
        BOUNTY
    } else {
        1.0
    };
    let each_wound = bounty * f64::from(model.card.worth.0) / f64::from(model.card.wounds.max(1));
    let loss = prospect.wounds.mean() * each_wound;
    if !world.are_enemies(attacker, victim) {
        return Forecast {
            gain: -loss,
            ..Forecast::default()
        };
    }
    Forecast {
        hit: prospect.hit,
        harm: prospect.wounds.at_least(1),
        kills: prospect.wounds.at_least(model.wounds.into()),
        gain: loss,
    }
}

/// For an attack that is made only with this chance.
pub fn discounted(forecast: Forecast, chance: f64) -> Forecast {
    Forecast {
        hit: forecast.hit * chance,
        harm: forecast.harm * chance,
        kills: forecast.kills * chance,
        gain: forecast.gain * chance,
    }
}
