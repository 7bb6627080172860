//! The state of the battlefield itself, and what it does to sight, shots and speed.

use serde::{Deserialize, Serialize};

use super::Effect;
use crate::engine::ModelId;
use crate::rules::vor::attack::Circumstances;
use crate::rules::vor::battle::Battle;
use crate::rules::vor::markers::Marker;
use crate::rules::vor::profile::Ability;
use crate::rules::vor::scenery::Piece;
use crate::table::{Facing, Length};

/// Longer than any table.
const BOUNDLESS: Length = Length::inches(1000);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Environment {
    /// The results of the table that are still at work.
    pub effects: Vec<Effect>,
    pub weather: Vec<Weather>,
    pub markers: Vec<Marker>,
    /// The pieces of scenery that have phased out, as they were.
    pub phased_out: Vec<Piece>,
    /// How many turns the Veil has covered.
    pub veilings: u16,
    pub world_destroyed: bool,
}

/// What an effect's own rolls have brought.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weather {
    HeavyRain,
    HeavySnow,
    Blizzard,
    SolidFog,
    ThickFog,
    LightFog,
    Veil,
    GammaStorm,
    SolarStorm,
    /// From this edge of the table.
    Glare(Facing),
}

impl Weather {
    pub const fn lasts_the_game(self) -> bool {
        matches!(self, Self::GammaStorm | Self::SolarStorm | Self::Glare(_))
    }

    /// A title, and what it does.
    pub fn report(self) -> (&'static str, String) {
        let (title, meaning) = match self {
            Self::HeavyRain => ("Heavy rain", "moving risks a knockdown"),
            Self::HeavySnow => ("Heavy snow", "-1 RC, infantry moves 7\""),
            Self::Blizzard => ("Blizzard", "-1 RC, infantry moves 5\", vehicles 10\""),
            Self::SolidFog => ("Solid fog", "no shooting, +1 MP an inch"),
            Self::ThickFog => ("Thick fog", "shots end at 12\""),
            Self::LightFog => ("Light fog", "shots end at 24\""),
            Self::Veil => ("The Veil", "shots end at 12\""),
            Self::GammaStorm => ("Gamma storm", "infantry has +1 Power in melee"),
            Self::SolarStorm => ("Solar storm", "infantry has -1 BOD"),
            Self::Glare(edge) => return ("Glare", format!("-1 RC when facing {edge}")),
        };
        (title, meaning.to_owned())
    }
}

impl Battle {
    pub fn is_benighted(&self, model: ModelId) -> bool {
        self.under(Effect::UnnaturalDarkness)
            && self.profile(model).is_infantry()
            && !self.has(model, Ability::PowerArmor)
            && !self.has(model, Ability::Darksight)
    }

    pub fn sight_limit(&self, model: ModelId) -> Length {
        if self.is_benighted(model) {
            Length::inches(24)
        } else {
            BOUNDLESS
        }
    }

    /// How far anybody can shoot this turn.
    pub fn shot_limit(&self) -> Length {
        let limits = self
            .state
            .environment
            .weather
            .iter()
            .map(|weather| match weather {
                Weather::SolidFog => Length::ZERO,
                Weather::ThickFog | Weather::Veil => Length::inches(12),
                Weather::LightFog => Length::inches(24),
                _ => BOUNDLESS,
            });
        limits.min().unwrap_or(BOUNDLESS)
    }

    /// How far the model may go in one activation.
    pub fn speed_limit(&self, model: ModelId) -> Option<Length> {
        let on_foot = self.profile(model).is_infantry();
        let mut weather = self.state.environment.weather.iter();
        let inches = weather.find_map(|weather| match (weather, on_foot) {
            (Weather::HeavySnow, true) => Some(7),
            (Weather::Blizzard, true) => Some(5),
            (Weather::Blizzard, false) => Some(10),
            _ => None,
        });
        inches.map(Length::inches)
    }

    pub fn hinder_shot(&self, shooter: ModelId, facing: Facing, at: &mut Circumstances) {
        let is_far = at.range.is_some_and(|range| range >= Length::inches(20));
        if is_far && self.under(Effect::TemporaryDarkness) && !self.has(shooter, Ability::Darksight)
        {
            at.hindrances.push((-1, "darkness"));
        }
        for weather in &self.state.environment.weather {
            match weather {
                Weather::HeavySnow | Weather::Blizzard => at.hindrances.push((-1, "snow")),
                Weather::Glare(edge) if (-1..=1).any(|turn| edge.turned(turn) == facing) => {
                    at.hindrances.push((-1, "glare"));
                    at.fumbles_on_nine = true;
                }
                _ => {}
            }
        }
    }
}
