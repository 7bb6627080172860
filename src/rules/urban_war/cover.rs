//! Terrain and cover: how far areas are seen into, and the saves that scenery gives.

use super::profile::Profile;
use crate::rules::void_system::Roll;
use crate::table::{Base, Length, Map, Obstacle, Obstruction, Optics, Percent, Sighting, Terrain};

/// Models are two inches tall, so a wall that reaches their waist is a little over one.
pub const OPTICS: Optics = Optics::PLAIN
    .waist_height(Length::from_thousandths(1200))
    .seeing_into(Terrain::Smoke, Length::inches(3))
    .seeing_into(Terrain::Woods, Length::inches(5));

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cover {
    PartialArea,
    SubstantialArea,
    Obstruction {
        solidity: Solidity,
        shows: Exposure,
        /// Otherwise the model is within an inch of it.
        touching: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Solidity {
    Flimsy,
    Solid,
}

/// How much of a target the shooter sees.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exposure {
    Most,
    TwoThirds,
    Half,
    UnderAThird,
}

impl Exposure {
    fn when_hidden(hidden: Percent) -> Self {
        match hidden.0 {
            0..=32 => Self::Most,
            33..=49 => Self::TwoThirds,
            50..=67 => Self::Half,
            68.. => Self::UnderAThird,
        }
    }
}

impl Solidity {
    /// None for what gives no cover: models, and areas too deep to see through.
    fn of(obstacle: Obstacle) -> Option<Self> {
        match obstacle {
            Obstacle::Figure | Obstacle::Terrain(Terrain::Smoke | Terrain::Woods) => None,
            Obstacle::Terrain(Terrain::Hedge | Terrain::Crates) => Some(Self::Flimsy),
            Obstacle::Ground | Obstacle::Terrain(_) => Some(Self::Solid),
        }
    }
}

impl Cover {
    fn of_area(terrain: Terrain) -> Option<Self> {
        match terrain {
            Terrain::Woods | Terrain::Crater => Some(Self::PartialArea),
            Terrain::Rubble => Some(Self::SubstantialArea),
            _ => None,
        }
    }

    /// The area that the whole of a base stands in; across two, the poorer.
    pub fn under(map: &Map, base: Base) -> Option<Self> {
        let areas = base.cells().map(|cell| Self::of_area(map.terrain(cell)?));
        areas.min_by_key(|area| area.map(|it| it == Self::SubstantialArea))?
    }

    /// The best that a target has: its area, or what it stands behind.
    pub fn best(area: Option<Self>, sighting: Option<&Sighting>) -> Option<Self> {
        let kinds = [Solidity::Solid, Solidity::Flimsy];
        let behind = sighting.into_iter().flat_map(|sighting| {
            let cases = kinds.into_iter().flat_map(|it| [(it, true), (it, false)]);
            cases.map(|(solidity, touching)| Self::behind(sighting, solidity, touching))
        });
        Self::best_of(area.into_iter().chain(behind))
    }

    /// None unless one of them gives a save.
    pub fn best_of(covers: impl Iterator<Item = Self>) -> Option<Self> {
        let scored = covers.filter_map(|cover| Some((cover.score()? - cover.modifier(), cover)));
        scored.min_by_key(|(score, _)| *score).map(|(_, it)| it)
    }

    /// Solid things also count as flimsy ones, and those touched as within an inch.
    fn behind(sighting: &Sighting, solidity: Solidity, touching: bool) -> Self {
        let counts = |it: &Obstruction| {
            let is_near = it.gap_to_target <= Length::INCH && it.gap_to_target < it.gap_to_looker;
            let is_close = it.gap_to_target == Length::ZERO || (!touching && is_near);
            let stops = |own| own == solidity || own == Solidity::Solid;
            is_close && Solidity::of(it.obstacle).is_some_and(stops)
        };
        Self::Obstruction {
            solidity,
            shows: Exposure::when_hidden(sighting.hidden_by(counts)),
            touching,
        }
    }

    /// Camouflage improves a save, but never makes one, and is no use in close combat.
    pub fn save(self, target: &Profile, engaged: bool) -> Option<Roll> {
        let save = Roll::needing(self.score()?).with(self.modifier(), "not touching");
        Some(save.with_if(target.can_hide() && !engaged, 1, "camouflage"))
    }

    fn score(self) -> Option<i32> {
        match self {
            Self::PartialArea => Some(10),
            Self::SubstantialArea => Some(8),
            Self::Obstruction {
                solidity, shows, ..
            } => match (solidity, shows) {
                (_, Exposure::Most) | (Solidity::Flimsy, Exposure::TwoThirds) => None,
                (Solidity::Flimsy, Exposure::Half) => Some(10),
                (Solidity::Flimsy, Exposure::UnderAThird) => Some(9),
                (Solidity::Solid, Exposure::TwoThirds) => Some(10),
                (Solidity::Solid, Exposure::Half) => Some(8),
                (Solidity::Solid, Exposure::UnderAThird) => Some(6),
            },
        }
    }

    fn modifier(self) -> i32 {
        match self {
            Self::Obstruction {
                touching: false, ..
            } => -1,
            _ => 0,
        }
    }
}
