//! Weapons and other equipment.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::id::Id;
use crate::rules::void_system::{Band, Dam, Line, Lines, TemplateShape};
use crate::table::Length;

/// What a file may give for a stat or a modifier, and for a number of dice.
pub const FIGURES: RangeInclusive<i32> = -20..=20;
pub const DICE: RangeInclusive<u32> = 1..=10;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub id: Id,
    pub name: String,
    pub hands: Hands,
    #[serde(default)]
    pub lines: Lines,
    #[serde(default)]
    pub traits: Vec<Trait>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hands {
    One,
    Two,
}

/// A weapon's type or special rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trait {
    ArmourPiercing(i32),
    /// Adds this much to the first strike roll.
    FirstStrike(i32),
    Incendiary,
    IndirectFire,
    Melee,
    /// Hampers every close combat opponent of its bearer.
    Net,
    /// Toughens its bearer against attacks from the front.
    Shield,
    Template(TemplateShape),
    /// A move and snap shot with it allows a full move.
    ThrownOnTheMove,
    /// May explode whenever its bearer is shot.
    Volatile,
}

impl Weapon {
    pub fn is_plausible(&self) -> bool {
        let ranged = Band::ALL.map(|band| self.lines.at(band));
        let mut lines = ranged.into_iter().chain([self.lines.cc]).flatten();
        let are_modest = |figures: [i32; 2]| figures.iter().all(|it| FIGURES.contains(it));
        are_modest([self.piercing(), self.first_strike()])
            && lines.all(|line| {
                let (Dam::Fixed(dam) | Dam::Strength(dam)) = line.dam;
                are_modest([line.hit, dam])
                    && DICE.contains(&line.hit_dice)
                    && DICE.contains(&line.dam_dice)
            })
    }

    pub fn is(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    pub fn piercing(&self) -> i32 {
        let piercing = self.traits.iter().find_map(|it| match it {
            Trait::ArmourPiercing(amount) => Some(*amount),
            _ => None,
        });
        piercing.unwrap_or(0)
    }

    pub fn first_strike(&self) -> i32 {
        let bonus = self.traits.iter().find_map(|it| match it {
            Trait::FirstStrike(amount) => Some(*amount),
            _ => None,
        });
        bonus.unwrap_or(0)
    }

    pub fn template(&self) -> Option<TemplateShape> {
        self.traits.iter().find_map(|it| match it {
            Trait::Template(shape) => Some(*shape),
            _ => None,
        })
    }

    /// The template that is laid from the firer and needs no roll to hit.
    pub fn direct_template(&self) -> Option<TemplateShape> {
        self.template().filter(|shape| shape.is_teardrop())
    }

    /// None if it cannot shoot.
    pub fn reach(&self) -> Option<Length> {
        let by_template = self.direct_template().map(TemplateShape::length);
        by_template.or(self.lines.reach())
    }

    /// What it does at a range, if it gets that far.
    pub fn at(&self, range: Length) -> Option<(Band, Line)> {
        let band = Band::of(range).filter(|_| Some(range) <= self.reach())?;
        Some((band, self.lines.at(band)?))
    }
}

impl fmt::Display for Trait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ArmourPiercing(amount) => write!(f, "armour piercing {amount}"),
            Self::FirstStrike(amount) => write!(f, "first strike {amount:+}"),
            Self::Incendiary => f.write_str("incendiary"),
            Self::IndirectFire => f.write_str("indirect fire"),
            Self::Melee => f.write_str("melee"),
            Self::Net => f.write_str("net"),
            Self::Shield => f.write_str("shield"),
            Self::Template(shape) => write!(f, "{} template", shape.length()),
            Self::ThrownOnTheMove => f.write_str("thrown on the move"),
            Self::Volatile => f.write_str("volatile"),
        }
    }
}
