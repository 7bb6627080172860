//! What a hit does: the Armor Test and the Damage Test.

use super::at_most;
use crate::dice::{Die, Distribution, Tally};
use crate::rules::vor::profile::{Ability, Profile};
use crate::rules::vor::weapon::{Delivery, Piercing, Power, Trait, Weapon};

/// The worst armor modifier that a Super Tough Frame ever suffers.
const TOUGH_FRAME_LIMIT: i32 = -2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Blow {
    pub power: i32,
    pub piercing: Piercing,
    pub harm: Harm,
    /// The target must pass them all.
    pub armor_tests: i32,
    pub hard_cover: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Harm {
    /// So many points, on a Damage Test.
    Damage(i32),
    /// Any injury kills.
    Crushing,
    /// The Mutation Table, instead of a Damage Test.
    Mutation,
    /// Death, unless a Guts Test with this modifier is passed.
    Terror(i32),
}

/// A target, as a blow meets it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Defence {
    pub armor: i32,
    pub shielding: i32,
    pub body: i32,
    /// None for what has no nerve to lose, and no flesh to mutate.
    pub guts: Option<i32>,
    pub life: i32,
    pub tough_frame: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mutation {
    Death,
    Burn,
    Harmless,
}

impl Mutation {
    pub const fn of(roll_plus_body: i32) -> Self {
        match roll_plus_body {
            ..=9 => Self::Death,
            10..=11 => Self::Burn,
            _ => Self::Harmless,
        }
    }
}

impl Defence {
    pub fn of(profile: &Profile) -> Self {
        Self {
            armor: profile.stats.ar,
            shielding: profile.vehicle.map_or(0, |vehicle| vehicle.shielding),
            body: profile.stats.bod,
            guts: profile.is_infantry().then_some(profile.stats.gut),
            life: profile.stats.lif,
            tough_frame: profile.has(Ability::SuperToughFrame),
        }
    }
}

impl Blow {
    pub const fn new(power: i32, modifier: i32) -> Self {
        Self {
            power,
            piercing: Piercing::Modifier(modifier),
            harm: Harm::Damage(1),
            armor_tests: 1,
            hard_cover: false,
        }
    }

    pub fn of(wielder: &Profile, weapon: &Weapon) -> Self {
        Self {
            power: match weapon.power {
                Power::Fixed(power) => power,
                Power::Own(bonus) => wielder.stats.pow + bonus,
            },
            piercing: weapon.piercing,
            harm: match weapon.delivery {
                Delivery::SoulForge => Harm::Terror(-1),
                _ if weapon.is(Trait::Mutates) => Harm::Mutation,
                _ => Harm::Damage(weapon.damage),
            },
            armor_tests: if weapon.is(Trait::TwoArmorTests) {
                2
            } else {
                1
            },
            hard_cover: false,
        }
    }

    /// The same blow with no Armor Test, as a critical hit is.
    pub const fn critical(self) -> Self {
        Self {
            piercing: Piercing::NoTest,
            ..self
        }
    }

    pub const fn causing(self, harm: Harm) -> Self {
        Self { harm, ..self }
    }

    /// A Soul Forge is less terrible to its maker's own side.
    pub const fn on_a_friend(self) -> Self {
        match self.harm {
            Harm::Terror(_) => self.causing(Harm::Terror(0)),
            _ => self,
        }
    }

    /// Roughly the damage to expect, in hundredths of a point.
    pub fn promise(self, target: Defence) -> i64 {
        let faces = |need: i32| i64::from(need.clamp(0, 10));
        let unsaved = 10 - self.armor(target).map_or(0, |armor| faces(armor.total()));
        let (injuring, points) = match (self.harm, target.guts) {
            (Harm::Damage(points), _) => (self.injury(target).total(), points),
            (Harm::Crushing, _) => (self.injury(target).total(), target.life),
            (Harm::Mutation | Harm::Terror(_), None) => (0, 0),
            (Harm::Mutation, Some(_)) => (11 - target.body, 1),
            (Harm::Terror(modifier), Some(guts)) => (10 - guts - modifier, target.life),
        };
        unsaved * faces(injuring) * i64::from(points.min(target.life))
    }

    /// None where no test is allowed, or none could pass.
    pub fn armor(self, target: Defence) -> Option<Tally> {
        let modifier = match (self.piercing, target.tough_frame) {
            (Piercing::NoTest, false) => return None,
            (Piercing::NoTest, true) => TOUGH_FRAME_LIMIT,
            (Piercing::Modifier(modifier), true) => modifier.max(TOUGH_FRAME_LIMIT),
            (Piercing::Modifier(modifier), false) => modifier,
        };
        let mut armor = Tally::new("AR", target.armor);
        armor.add_if(self.hard_cover, 1, "hard cover");
        armor.add(modifier, "AM");
        armor.add(target.shielding.min(-modifier), "shielding");
        (armor.total() > 0).then_some(armor)
    }

    pub fn injury(self, target: Defence) -> Tally {
        let mut injury = Tally::new("base", 5);
        injury.add(self.power, "Power");
        injury.add(-target.body, "BOD");
        injury
    }

    pub fn wounds(self, target: Defence) -> Distribution {
        let life = target.life as usize;
        let injures = at_most(self.injury(target).total()).chance();
        let unarmored = match (self.harm, target.guts) {
            (Harm::Damage(points), _) => Distribution::either(injures, points as usize),
            (Harm::Crushing, _) => Distribution::either(injures, life),
            (Harm::Mutation | Harm::Terror(_), None) => Distribution::certain(0),
            (Harm::Terror(modifier), Some(guts)) => {
                Distribution::either(1.0 - at_most(guts + modifier).chance(), life)
            }
            (Harm::Mutation, Some(_)) => Distribution::over(Die::D10, |face| {
                Distribution::certain(match Mutation::of(face + target.body) {
                    Mutation::Death => life,
                    Mutation::Burn => 1,
                    Mutation::Harmless => 0,
                })
            }),
        };
        let one_test = self
            .armor(target)
            .map_or(0.0, |armor| at_most(armor.total()).chance());
        let saved = one_test.powi(self.armor_tests);
        Distribution::mix([(saved, Distribution::certain(0)), (1.0 - saved, unarmored)])
    }

    pub(super) fn explain(self, target: Defence) -> [String; 2] {
        let twice = if self.armor_tests > 1 { ", twice" } else { "" };
        let armor = match self.armor(target) {
            Some(armor) => format!("{armor}: saves on {}-{twice}", armor.total()),
            None => "armor cannot save".to_owned(),
        };
        let (power, body, need) = (self.power, target.body, self.injury(target).total());
        let harm = match (self.harm, target.guts) {
            (Harm::Damage(1), _) => format!("Power {power} against BOD {body}: wounds on {need}-"),
            (Harm::Damage(points), _) => {
                format!("Power {power} against BOD {body}: {points} wounds on {need}-")
            }
            (Harm::Crushing, _) => format!("Power {power} against BOD {body}: kills on {need}-"),
            (Harm::Mutation | Harm::Terror(_), None) => "a vehicle is immune".to_owned(),
            (Harm::Mutation, Some(_)) => format!("roll + BOD {body}: 9- kills, 10-11 wounds"),
            (Harm::Terror(modifier), Some(guts)) => {
                format!("GUT {guts} {modifier:+}: dies on failing")
            }
        };
        [armor, harm]
    }
}
