//! Profiles: all that the rules need to know about one kind of model.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::armoury::{Trait, Weapon};
use crate::force::Points;
use crate::id::Id;
use crate::rules::void_system::Stats;
use crate::table::{FireArc, Footprint, Length, Quarter};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub id: Id,
    pub name: String,
    pub role: Role,
    pub stats: Stats,
    pub cost: Points,
    /// A pair of weapons is listed twice.
    pub weapons: Vec<Weapon>,
    pub rules: Vec<Special>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vehicle: Option<Vehicle>,
}

/// A model's place in its unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Individual,
    Leader,
    Support,
    Trooper,
    /// A team's mounted weapon. It cannot be harmed, and carries the price of the whole team.
    Gun,
    Crew,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Special {
    Alien,
    CannotEvade,
    /// Is bought with this many powers.
    ChoosesPowers(usize),
    /// Can be rallied by an execution.
    Convict,
    DropTrooper,
    /// Rallies convicts in sight and `within` a distance, or without one anywhere on the table.
    Executioner {
        #[serde(default)]
        within: Option<Length>,
    },
    Fast,
    Fearless,
    /// Heavy armour against hits from the front facing only.
    FrontArmour(i32),
    Glides,
    HatesAliens,
    HeavyArmour(i32),
    HighMorale(i32),
    ImmuneToPanic,
    Inspiring,
    LethalStrike(u32),
    Marksman,
    MultipleAttacks(u32),
    MultipleShots(u32),
    /// Frees one unit in sight from its SPOMMs each turn.
    Overseer,
    Power(Power),
    PulsePack,
    Shield,
    ShockTrooper,
    Sniper,
    Spomm(i32),
    StrikeFirst,
    TacticalAwareness,
    TerrainSpecialist(Ground),
    Terrifying,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Power {
    Obliterate,
    Teleport,
    Portal,
    Shell,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ground {
    Desert,
    Jungle,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Vehicle {
    /// The distance that each turn uses up.
    pub leg: Length,
    pub wide_arc: bool,
    pub flank_hit: i32,
    pub rear_hit: i32,
    pub attacks: Option<ArcAttacks>,
    pub seats: usize,
    /// The results of rolls from 6 to 10; empty if it has no table.
    pub damage_table: Vec<Damage>,
}

/// Close combat attacks that depend on where the opponent stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArcAttacks {
    front: u32,
    flank: u32,
    rear: u32,
}

/// A result on a damage table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Damage {
    Legs,
    /// A second one destroys the vehicle, in a `blast` of this Dam if it has one.
    Drive {
        #[serde(default)]
        blast: Option<i32>,
    },
    Feed,
    Rail,
    /// Either [`Self::Feed`] or [`Self::Rail`], by a further roll.
    Gun,
    Pilot,
    Passenger,
    Crew,
    Limb,
    Vitals,
}

impl Damage {
    pub fn name(self) -> &'static str {
        match self {
            Self::Legs => "steering",
            Self::Drive { .. } => "drive",
            Self::Feed => "gun jams",
            Self::Rail => "gun misaligned",
            Self::Gun => "gun",
            Self::Pilot => "pilot killed",
            Self::Passenger => "passenger killed",
            Self::Crew => "crewman killed",
            Self::Limb => "limb severed",
            Self::Vitals => "vitals",
        }
    }
}

/// The highest number that a model has in a rule, if it has the rule.
macro_rules! best {
    ($profile:expr, $rule:path) => {
        $profile
            .rules
            .iter()
            .filter_map(|rule| match rule {
                $rule(number) => Some(*number),
                _ => None,
            })
            .max()
    };
}

impl Profile {
    pub fn has(&self, rule: Special) -> bool {
        self.rules.contains(&rule)
    }

    pub fn high_morale(&self) -> i32 {
        best!(self, Special::HighMorale).unwrap_or(0)
    }

    pub fn heavy_armour(&self, from_front: bool) -> i32 {
        let front = best!(self, Special::FrontArmour).filter(|_| from_front);
        best!(self, Special::HeavyArmour).unwrap_or(0) + front.unwrap_or(0)
    }

    pub fn lethal_strike(&self) -> u32 {
        best!(self, Special::LethalStrike).unwrap_or(0)
    }

    pub fn shots(&self) -> u32 {
        best!(self, Special::MultipleShots).unwrap_or(1)
    }

    pub fn spomm_grade(&self) -> Option<i32> {
        best!(self, Special::Spomm)
    }

    pub fn powers_to_choose(&self) -> usize {
        best!(self, Special::ChoosesPowers).unwrap_or(0)
    }

    /// Its close combat attacks on an opponent in this quarter.
    pub fn attacks(&self, toward: Quarter) -> u32 {
        match (self.arc_attacks(), toward) {
            (None, _) => best!(self, Special::MultipleAttacks).unwrap_or(1),
            (Some(attacks), Quarter::Front) => attacks.front,
            (Some(attacks), Quarter::Left | Quarter::Right) => attacks.flank,
            (Some(attacks), Quarter::Rear) => attacks.rear,
        }
    }

    pub fn arc_attacks(&self) -> Option<ArcAttacks> {
        self.vehicle.as_ref()?.attacks
    }

    /// What attacks from this quarter gain to hit it.
    pub fn exposure(&self, from: Quarter) -> (i32, &'static str) {
        match (&self.vehicle, from) {
            (Some(vehicle), Quarter::Rear) => (vehicle.rear_hit, "rear"),
            (Some(vehicle), Quarter::Left | Quarter::Right) => (vehicle.flank_hit, "flank"),
            _ => (0, "front"),
        }
    }

    pub fn is_fearless(&self) -> bool {
        self.has(Special::Fearless) || self.has(Special::Terrifying)
    }

    pub fn seats(&self) -> usize {
        self.vehicle.as_ref().map_or(0, |vehicle| vehicle.seats)
    }

    /// How far off it can order an execution, if it can at all; within that, none for anywhere.
    pub fn executes_within(&self) -> Option<Option<Length>> {
        self.rules.iter().find_map(|rule| match rule {
            Special::Executioner { within } => Some(*within),
            _ => None,
        })
    }

    /// Where it can shoot without turning; models on foot turn for nothing.
    pub fn fire_arc(&self) -> FireArc {
        match &self.vehicle {
            Some(vehicle) if vehicle.wide_arc => FireArc::Front180,
            Some(_) => FireArc::Front90,
            None => FireArc::AllRound,
        }
    }

    pub fn weapon_with(&self, wanted: Trait) -> Option<&Weapon> {
        self.weapons.iter().find(|weapon| weapon.is(wanted))
    }

    /// Each weapon once, though it be one of a pair.
    pub fn distinct_weapons(&self) -> impl Iterator<Item = &Weapon> + Clone {
        self.distinct_slots().map(|slot| &self.weapons[slot])
    }

    /// The places of its [distinct weapons](Self::distinct_weapons).
    pub fn distinct_slots(&self) -> impl Iterator<Item = usize> + Clone {
        let is_first = |&slot: &usize| {
            let earlier = &self.weapons[..slot];
            earlier.iter().all(|it| it.id != self.weapons[slot].id)
        };
        (0..self.weapons.len()).filter(is_first)
    }

    /// Whether it fights with this weapon in one hand and another in the other.
    pub fn pairs(&self, weapon: &Weapon) -> bool {
        let is_hand_weapon = |it: &&Weapon| it.is(Trait::OneHanded) && it.lines.cc.is_some();
        is_hand_weapon(&weapon) && self.weapons.iter().filter(is_hand_weapon).count() > 1
    }

    pub fn footprint(&self) -> Footprint {
        Footprint::square(match self.stats.size {
            0..=2 => 1,
            3..=5 => 2,
            6..=7 => 3,
            8.. => 4,
        })
    }

    pub fn height(&self) -> Length {
        Length::inches(i32::from(self.stats.size) + 1) / 2
    }
}

impl fmt::Display for Special {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ChoosesPowers(count) => return write!(f, "Powers {count}"),
            Self::FrontArmour(bonus) => return write!(f, "Front Armour {bonus}"),
            Self::HeavyArmour(bonus) => return write!(f, "Heavy Armour {bonus}"),
            Self::HighMorale(bonus) => return write!(f, "High Morale {bonus:+}"),
            Self::LethalStrike(dice) => return write!(f, "Lethal Strike x{dice}"),
            Self::MultipleAttacks(count) => return write!(f, "Multiple Attacks x{count}"),
            Self::MultipleShots(count) => return write!(f, "Multiple Shots x{count}"),
            Self::Spomm(grade) => return write!(f, "SPOMM {grade}"),
            Self::Alien => "Alien",
            Self::CannotEvade => "Cannot Evade",
            Self::Convict => "Convict",
            Self::DropTrooper => "Drop Trooper",
            Self::Executioner { .. } => "Executioner",
            Self::Fast => "Fast",
            Self::Fearless => "Fearless",
            Self::Glides => "Glides",
            Self::HatesAliens => "Hates Aliens",
            Self::ImmuneToPanic => "Immune to Panic",
            Self::Inspiring => "Inspiring",
            Self::Marksman => "Marksman",
            Self::Overseer => "Overseer",
            Self::Power(Power::Obliterate) => "Obliterate",
            Self::Power(Power::Teleport) => "Teleport",
            Self::Power(Power::Portal) => "Portal",
            Self::Power(Power::Shell) => "Power Shell",
            Self::PulsePack => "Pulse Pack",
            Self::Shield => "Shield",
            Self::ShockTrooper => "Shock Trooper",
            Self::Sniper => "Sniper",
            Self::StrikeFirst => "Strike First",
            Self::TacticalAwareness => "Tactical Awareness",
            Self::TerrainSpecialist(Ground::Desert) => "Desert Specialist",
            Self::TerrainSpecialist(Ground::Jungle) => "Jungle Specialist",
            Self::Terrifying => "Terrifying",
        })
    }
}
