//! What a model is: its statistics, size, weapons and abilities.

use serde::{Deserialize, Serialize};

use super::weapon::Weapon;
use crate::force::Points;
use crate::id::Id;
use crate::table::{Footprint, Length};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stats<T: Default = i32> {
    pub mp: T,
    pub cc: T,
    pub rc: T,
    pub pow: T,
    pub bod: T,
    pub brn: T,
    pub gut: T,
    pub lif: T,
    pub ar: T,
}

pub const STAT_NAMES: [&str; 9] = ["MP", "CC", "RC", "POW", "BOD", "BRN", "GUT", "LIF", "AR"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stat {
    Mp,
    Cc,
    Rc,
    Pow,
    Bod,
    Brn,
    Gut,
    Lif,
    Ar,
}

impl Stat {
    pub const ALL: [Self; 9] = [
        Self::Mp,
        Self::Cc,
        Self::Rc,
        Self::Pow,
        Self::Bod,
        Self::Brn,
        Self::Gut,
        Self::Lif,
        Self::Ar,
    ];

    pub const fn name(self) -> &'static str {
        STAT_NAMES[self as usize]
    }
}

impl Stats {
    pub fn get(self, stat: Stat) -> i32 {
        self.line()[stat as usize]
    }

    pub fn add(&mut self, stat: Stat, change: i32) {
        let mut line = self.line();
        line[stat as usize] += change;
        *self = Self::from_line(line);
    }
}

impl<T: Default> Stats<T> {
    /// In the order of [`STAT_NAMES`].
    pub fn line(self) -> [T; 9] {
        let Self {
            mp,
            cc,
            rc,
            pow,
            bod,
            brn,
            gut,
            lif,
            ar,
        } = self;
        [mp, cc, rc, pow, bod, brn, gut, lif, ar]
    }

    pub fn from_line([mp, cc, rc, pow, bod, brn, gut, lif, ar]: [T; 9]) -> Self {
        Self {
            mp,
            cc,
            rc,
            pow,
            bod,
            brn,
            gut,
            lif,
            ar,
        }
    }
}

/// Vehicles count as large.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Size {
    Small,
    Medium,
    Large,
}

/// A special rule of a model. The glossary says what each does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ability {
    FerociousCharge,
    BruteForce,
    /// A pup: it keeps close to its litter, and mommas avenge it.
    Insecure,
    SteelHorn,
    MaternalRage,
    IntimidatingPresence,
    FearsomeRoar,
    MightyLeap,
    Frenzy,
    SuperToughFrame,

    CommandingPresence,
    SuperiorTactics,
    SquadLeader,
    /// Takes a sergeant's orders.
    Drilled,
    MoveIt,
    FireFireFire,
    NoTimeToDie,
    PowerArmor,

    Darksight,
    AdvancedDeployment,
    AuraOfDarkness,
    Circle(u8),
    WallOfSouls,
    BaelFireOrbs,
    Hypnosis,
    Blur,
    Illusion,
    Vertigo,
    Speed,

    KillerReputation,
    Execution,
    /// May be executed.
    Expendable,
    ChemTank,

    /// A campaign's veteran.
    Named,
}

impl Ability {
    pub const fn name(self) -> &'static str {
        match self {
            Self::FerociousCharge => "Ferocious Charge",
            Self::BruteForce => "Brute Force",
            Self::Insecure => "Insecure",
            Self::SteelHorn => "Steel Horn",
            Self::MaternalRage => "Maternal Rage",
            Self::IntimidatingPresence => "Intimidating Presence",
            Self::FearsomeRoar => "Fearsome Roar",
            Self::MightyLeap => "Mighty Leap",
            Self::Frenzy => "Frenzy",
            Self::SuperToughFrame => "Super Tough Frame",
            Self::CommandingPresence => "Commanding Presence",
            Self::SuperiorTactics => "Superior Tactics",
            Self::SquadLeader => "Squad Leader",
            Self::Drilled => "Drilled",
            Self::MoveIt => "Move It",
            Self::FireFireFire => "Fire Fire Fire",
            Self::NoTimeToDie => "No Time to Die",
            Self::PowerArmor => "Power Armor",
            Self::Darksight => "Darksight",
            Self::AdvancedDeployment => "Advanced Deployment",
            Self::AuraOfDarkness => "Aura of Darkness",
            Self::Circle(_) => "Mystic",
            Self::WallOfSouls => "Wall of Souls",
            Self::BaelFireOrbs => "Bael Fire Orbs",
            Self::Hypnosis => "Hypnosis",
            Self::Blur => "Blur",
            Self::Illusion => "Illusion",
            Self::Vertigo => "Vertigo",
            Self::Speed => "Speed",
            Self::KillerReputation => "Killer Reputation",
            Self::Execution => "Execution",
            Self::Expendable => "Expendable",
            Self::ChemTank => "Chem Tank",
            Self::Named => "Named",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Drive {
    Wheeled,
    Tracked,
    Walker,
    Flyer,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Weight {
    Light,
    Medium,
    Heavy,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vehicle {
    pub drive: Drive,
    pub weight: Weight,
    pub shielding: i32,
    /// Nought unless it is a transport.
    #[serde(default)]
    pub seats: usize,
    #[serde(default)]
    pub open_topped: bool,
}

impl Vehicle {
    pub fn is_heavy(self) -> bool {
        self.weight == Weight::Heavy
    }
}

/// A model with its options applied.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub id: Id,
    pub name: String,
    pub points: Points,
    pub stats: Stats,
    pub size: Size,
    pub vehicle: Option<Vehicle>,
    pub weapons: Vec<Weapon>,
    pub abilities: Vec<Ability>,
    /// What it carries when its heavy weapons are ruined; none if it cannot fight without them.
    pub standard_issue: Option<Vec<Weapon>>,
}

impl Profile {
    pub fn has(&self, ability: Ability) -> bool {
        self.abilities.contains(&ability)
    }

    pub fn is_infantry(&self) -> bool {
        self.vehicle.is_none()
    }

    pub fn is_large(&self) -> bool {
        self.size == Size::Large
    }

    pub fn flies(&self) -> bool {
        self.vehicle.is_some_and(|it| it.drive == Drive::Flyer)
    }

    /// A mystic's rank, and nought for anybody else.
    pub fn circle(&self) -> u8 {
        let circle = self.abilities.iter().find_map(|ability| match ability {
            Ability::Circle(circle) => Some(*circle),
            _ => None,
        });
        circle.unwrap_or(0)
    }

    pub fn footprint(&self) -> Footprint {
        let (width, length) = match (self.vehicle.map(|it| it.weight), self.size) {
            (Some(Weight::Light), _) => (2, 3),
            (Some(Weight::Medium), _) => (3, 5),
            (Some(Weight::Heavy), _) => (4, 6),
            (None, Size::Large) => (2, 2),
            (None, _) => (1, 1),
        };
        Footprint { width, length }
    }

    pub fn height(&self) -> Length {
        Length::from_thousandths(match self.size {
            Size::Small => 1000,
            Size::Medium => 1500,
            Size::Large => 2500,
        })
    }

    /// How far a member of a squad may be from its nearest mate.
    pub fn coherency(&self) -> Length {
        Length::inches(match self.vehicle {
            Some(_) => 6,
            None if self.has(Ability::Insecure) => 2,
            None => 3,
        })
    }
}
