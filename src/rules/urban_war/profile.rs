//! A model as it was bought: stats, calibre, equipment and special rules.

use std::fmt;
use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::armoury::{DICE, FIGURES, Hands, Trait, Weapon};
use crate::force::Points;
use crate::id::Id;
use crate::rules::void_system::{Band, Roll, Stats};
use crate::table::{Footprint, Length};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub id: Id,
    pub name: String,
    pub role: Role,
    pub stats: Stats,
    pub calibre: Calibre,
    pub cost: Points,
    /// Always holds something to fight with. A weapon carried twice is listed twice.
    pub weapons: Vec<Weapon>,
    pub rules: Vec<Special>,
    pub leads: bool,
}

/// One of a profile's weapons.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Slot(usize);

impl Index<Slot> for Profile {
    type Output = Weapon;

    fn index(&self, slot: Slot) -> &Weapon {
        &self.weapons[slot.0]
    }
}

/// A model's place in its force list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Core,
    Support,
    Officer,
}

/// Quality and experience, from 0 for a recruit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Calibre(pub u8);

impl Calibre {
    const HIGHEST: Self = Self(3);

    /// As a modifier to a die.
    pub fn bonus(self) -> i32 {
        self.0.into()
    }

    /// As a number of dice, or of follow-on actions.
    pub fn count(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Calibre {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CAL {}", self.0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Special {
    /// Served by a transceiver, and leads only where nothing else can.
    Androsynth,
    Camouflage,
    Fast,
    HardToHit,
    HeavyArmour(i32),
    HighMorale(i32),
    ImmuneToPanic,
    JumpTrooper,
    Marksman,
    MultipleAttacks(u32),
    Sniper,
    Stealth,
    StrikeFirst,
    TacticalAwareness,
    Transceiver,
}

impl Profile {
    /// Whether its figures, which may come from a player's own file, are fit to play with.
    pub fn is_plausible(&self) -> bool {
        let is_modest = |rule: &Special| match *rule {
            Special::HeavyArmour(bonus) | Special::HighMorale(bonus) => FIGURES.contains(&bonus),
            Special::MultipleAttacks(attacks) => DICE.contains(&attacks),
            _ => true,
        };
        let mut stats = self.stats.labelled().into_iter();
        stats.all(|(_, stat)| stat > 0 && FIGURES.contains(&stat))
            && self.cost >= Points(0)
            && self.calibre <= Calibre::HIGHEST
            && self.rules.iter().all(is_modest)
            && self.weapons.iter().all(Weapon::is_plausible)
            && self.close_combat_weapons().next().is_some()
    }

    pub fn has(&self, rule: Special) -> bool {
        self.rules.contains(&rule)
    }

    pub fn carries(&self, wanted: Trait) -> bool {
        self.weapons.iter().any(|weapon| weapon.is(wanted))
    }

    pub fn heavy_armour(&self) -> Option<i32> {
        self.rules.iter().find_map(|rule| match rule {
            Special::HeavyArmour(bonus) => Some(*bonus),
            _ => None,
        })
    }

    pub fn attacks(&self) -> u32 {
        let attacks = self.rules.iter().find_map(|rule| match rule {
            Special::MultipleAttacks(attacks) => Some(*attacks),
            _ => None,
        });
        attacks.unwrap_or(1)
    }

    /// A command check, before any modifier.
    pub fn command_check(&self) -> Roll {
        on_the_table(self.stats.command)
    }

    /// A morale or rally check.
    pub fn nerve_check(&self) -> Roll {
        let bonus = self.rules.iter().find_map(|rule| match rule {
            Special::HighMorale(bonus) => Some(*bonus),
            _ => None,
        });
        self.command_check().with(bonus.unwrap_or(0), "high morale")
    }

    pub fn toughness(&self, from_the_front: bool) -> i32 {
        self.stats.toughness + i32::from(from_the_front && self.carries(Trait::Shield))
    }

    /// The farthest that an enemy can make it out while it lies low; none if it cannot hide.
    pub fn seen_within(&self, by_steady_sniper: bool) -> Option<Length> {
        let [plain, by_sniper] = if self.has(Special::Stealth) {
            [Band::Short, Band::Medium]
        } else if self.has(Special::Camouflage) {
            [Band::Medium, Band::Long]
        } else {
            return None;
        };
        Some(if by_steady_sniper { by_sniper } else { plain }.limit())
    }

    pub fn can_hide(&self) -> bool {
        self.seen_within(false).is_some()
    }

    /// What being Fast adds to a rush or a charge.
    fn burst_of_speed(&self) -> Length {
        if self.has(Special::Fast) {
            self.stats.pace() / 2
        } else {
            Length::ZERO
        }
    }

    /// Each kind of weapon once.
    pub fn equipment(&self) -> impl Iterator<Item = Slot> + Clone {
        let is_new = |&index: &usize| !self.weapons[..index].contains(&self.weapons[index]);
        (0..self.weapons.len()).filter(is_new).map(Slot)
    }

    pub fn guns(&self) -> impl Iterator<Item = Slot> + Clone {
        self.equipment().filter(|&it| self[it].reach().is_some())
    }

    pub fn close_combat_weapons(&self) -> impl Iterator<Item = Slot> + Clone {
        self.equipment().filter(|&it| self[it].lines.cc.is_some())
    }

    /// How far it can move in an action in which it also fires this gun.
    pub fn pace_while_firing(&self, gun: Slot) -> Length {
        if self[gun].is(Trait::ThrownOnTheMove) {
            self.stats.pace()
        } else {
            self.stats.pace() / 2
        }
    }

    /// Before any calibre dice.
    pub fn rush(&self) -> Length {
        self.stats.pace() * 2 + self.burst_of_speed()
    }

    pub fn charge(&self) -> Length {
        self.stats.pace() + self.burst_of_speed()
    }

    /// The second weapon that goes with a one-handed one in close combat; a melee one if it can.
    pub fn off_hand(&self, weapon: &Weapon) -> Option<&Weapon> {
        let one_handed = |it: &&Weapon| it.hands == Hands::One && it.lines.cc.is_some();
        let mut others: Vec<_> = self.weapons.iter().filter(one_handed).collect();
        others.remove(others.iter().position(|it| it.id == weapon.id)?);
        others.into_iter().max_by_key(|it| it.is(Trait::Melee))
    }

    pub fn footprint(&self) -> Footprint {
        Footprint::square(if self.stats.size <= 2 { 1 } else { 2 })
    }

    pub fn height(&self) -> Length {
        Length::inches(self.stats.size.into())
    }
}

/// The shooting and command tables of this book ask for no less than a two.
pub fn on_the_table(stat: i32) -> Roll {
    Roll::on_stat(stat.min(8))
}

impl fmt::Display for Special {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Androsynth => f.write_str("Androsynth"),
            Self::Camouflage => f.write_str("Camouflage"),
            Self::Fast => f.write_str("Fast"),
            Self::HardToHit => f.write_str("Hard-to-Hit"),
            Self::HeavyArmour(bonus) => write!(f, "Heavy Armour ({bonus:+})"),
            Self::HighMorale(bonus) => write!(f, "High Morale ({bonus:+})"),
            Self::ImmuneToPanic => f.write_str("Immune to Panic"),
            Self::JumpTrooper => f.write_str("Jump Trooper"),
            Self::Marksman => f.write_str("Marksman"),
            Self::MultipleAttacks(attacks) => write!(f, "Multiple Attacks (x{attacks})"),
            Self::Sniper => f.write_str("Sniper"),
            Self::Stealth => f.write_str("Stealth"),
            Self::StrikeFirst => f.write_str("Strike First"),
            Self::TacticalAwareness => f.write_str("Tactical Awareness"),
            Self::Transceiver => f.write_str("Transceiver"),
        }
    }
}
