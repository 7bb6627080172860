//! The arithmetic of one attack: to hit, to wound and to save.
//!
//! A need is the lowest die that succeeds, so a penalty raises it. The dice, the previews and
//! `odds` all read the needs that are worked out here.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::characteristics::{Body, Hull, Profile, Top, Weapon, WeaponTrait};
use super::doctrine::{Doctrine, Doctrines};
use super::need::Need;
use crate::dice::Tally;
use crate::id::Id;
use crate::table::Length;

/// Fire at this range or less belongs to the Firefight phase.
pub const FIREFIGHT_RANGE: Length = Length::inches(12);

/// A river makes whoever wades in it at least this Awkward.
const RIVER_AWKWARD: i32 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Movement,
    Shooting,
    Firefight,
    Melee,
}

/// How a model stands when an attack is made by it or on it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Condition {
    pub moved: bool,
    pub doubled: bool,
    pub suppressed: bool,
    pub cowering: bool,
    pub unbuttoned: bool,
    pub stunned: bool,
    pub immobilized: bool,
    pub in_river: bool,
    pub doctrines: Doctrines,
}

#[derive(Debug, Clone, Copy)]
pub struct Fighter<'a> {
    pub profile: &'a Profile,
    pub condition: Condition,
}

/// Covers never add up; the best counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cover {
    #[default]
    None,
    Soft,
    Hard,
}

/// What lies between one firer and one target.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Shelter {
    pub concealed: bool,
    pub cover: Cover,
    /// Whether the firer stands outside the target's front quarter.
    pub flanked: bool,
}

/// What a whole unit presents to the dice that are thrown to hit it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bearing {
    pub skill: i32,
    pub concealed: bool,
    pub cowering: bool,
    pub vehicle: bool,
}

/// One model using one weapon.
#[derive(Debug, Clone, Copy)]
pub struct Attack<'a> {
    pub phase: Phase,
    pub by: Fighter<'a>,
    pub weapon: &'a Weapon,
}

/// What an unsaved wound does. Worst last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Harm {
    Stunned,
    Slain,
}

/// Why a model cannot use a weapon just now.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unusable {
    #[error("the {0} is for melee only")]
    MeleeOnly(Id),
    #[error("the {0} cannot be used in melee")]
    NotInMelee(Id),
    #[error("not in a Firefight: the {0} needs over 12\"")]
    NoFirefight(Id),
    #[error("only in a Firefight: the {0} needs 12\" or less")]
    FirefightOnly(Id),
    #[error("moved, and the {0} is Static")]
    Static(Id),
    #[error("not Unbuttoned, as the {0} requires")]
    Hatch(Id),
    #[error("moved at double speed, so no fire in the Shooting phase")]
    Doubled,
    #[error("a Stunned vehicle can do nothing")]
    Stunned,
    #[error("an Immobilized vehicle cannot grind")]
    Immobilized,
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Phase {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Movement => "Movement",
            Self::Shooting => "Shooting",
            Self::Firefight => "Firefight",
            Self::Melee => "Melee",
        }
    }
}

impl Fighter<'_> {
    fn has(self, doctrine: Doctrine) -> bool {
        self.condition.doctrines.contains(doctrine)
    }

    fn is_open_topped(self, hull: Hull) -> bool {
        hull.top == Top::Open || self.condition.unbuttoned
    }

    /// Whether any infantry that gets at it in melee destroys it without a die.
    pub fn is_helpless(self) -> bool {
        let crippled = self.condition.stunned || self.condition.immobilized;
        let hull = self.profile.hull();
        hull.is_some_and(|hull| crippled || self.is_open_topped(hull))
    }

    /// Fire is met with Ranged Skill, and blows with Melee Skill.
    pub fn skill(self, phase: Phase) -> i32 {
        match phase {
            Phase::Melee => self.profile.stats.melee,
            _ => self.profile.stats.ranged,
        }
    }

    /// What it presents when it is the only model that could be hit.
    pub fn bearing(self, phase: Phase, shelter: Shelter) -> Bearing {
        Bearing {
            skill: self.skill(phase),
            concealed: shelter.concealed || self.has(Doctrine::AshVeil),
            cowering: self.condition.cowering,
            vehicle: self.profile.is_vehicle(),
        }
    }
}

impl Attack<'_> {
    pub fn check(&self) -> Result<(), Unusable> {
        let (weapon, condition) = (self.weapon, self.by.condition);
        let (in_melee, on_foot) = (self.phase == Phase::Melee, !self.by.profile.is_vehicle());
        let id = || weapon.id.clone();
        Err(match self.phase {
            _ if condition.stunned => Unusable::Stunned,
            Phase::Melee if weapon.range.is_some() => Unusable::NotInMelee(id()),
            Phase::Melee if condition.immobilized => Unusable::Immobilized,
            _ if in_melee => return Ok(()),
            _ if weapon.range.is_none() => Unusable::MeleeOnly(id()),
            Phase::Shooting if condition.doubled => Unusable::Doubled,
            Phase::Shooting if weapon.is(WeaponTrait::FirefightOnly) => {
                Unusable::FirefightOnly(id())
            }
            Phase::Firefight if weapon.is(WeaponTrait::NoFirefight) => Unusable::NoFirefight(id()),
            _ if weapon.is(WeaponTrait::Static) && condition.moved && on_foot => {
                Unusable::Static(id())
            }
            _ if weapon.is(WeaponTrait::Hatch) && !condition.unbuttoned => Unusable::Hatch(id()),
            _ => return Ok(()),
        })
    }

    /// The dice that it throws to hit; a template throws this many for each model under it.
    pub fn dice(&self) -> usize {
        let extra = match self.phase {
            Phase::Melee => self.by.has(Doctrine::RedHymn),
            _ => self.by.has(Doctrine::VolleyDrill) && self.weapon.is(WeaponTrait::Drilled),
        };
        usize::from(self.weapon.rate) + usize::from(extra)
    }

    pub fn to_hit(self, target: Bearing) -> Need {
        if self.phase == Phase::Melee && target.vehicle {
            return Need::Automatic;
        }
        if self.phase == Phase::Melee && self.by.profile.is_vehicle() {
            return Need::Die(Tally::new("grind", 6));
        }
        let mut need = Tally::new("hit", 4);
        need.add(target.skill - self.by.skill(self.phase), "skill");
        if self.phase != Phase::Melee {
            need.add_if(target.concealed, 1, "concealed");
            need.add_if(target.cowering, 1, "target cowering");
            self.add_firers_own(&mut need);
        }
        Need::Die(need)
    }

    fn add_firers_own(&self, need: &mut Tally) {
        let condition = self.by.condition;
        if condition.suppressed {
            need.add(2, "suppressed");
        } else if condition.cowering {
            need.add(2, "cowering");
        } else if condition.doubled {
            need.add(2, "double speed");
        }
        if condition.moved && !self.by.has(Doctrine::FireAndMove) {
            if self.weapon.is(WeaponTrait::Heavy) && !self.by.profile.is_vehicle() {
                need.add(2, "heavy, moved");
            } else {
                need.add(1, "moved");
            }
        }
        let buttoned = self.by.profile.has_hatches() && !condition.unbuttoned;
        need.add_if(buttoned, 1, "buttoned");
        need.add_if(self.by.has(Doctrine::Foresight), -1, "foresight");
    }

    pub fn to_wound(self, target: Fighter<'_>, shelter: Shelter) -> Need {
        match target.profile.body {
            Body::Infantry {
                toughness, armor, ..
            } => {
                let veiled = self.phase != Phase::Melee && target.has(Doctrine::AshVeil);
                let toughness = toughness + i32::from(veiled);
                let mut need = Tally::new("wound", 2);
                need.add((toughness - self.weapon.massive).max(0), "toughness");
                need.add((armor - self.weapon.ap).max(0), "armor");
                Need::Die(need)
            }
            Body::Vehicle(hull) => self.to_wound_vehicle(target, hull, shelter),
        }
    }

    fn to_wound_vehicle(self, target: Fighter<'_>, hull: Hull, shelter: Shelter) -> Need {
        let in_melee = self.phase == Phase::Melee;
        if in_melee && target.is_helpless() {
            return Need::Automatic;
        }
        let head_on = self.phase == Phase::Shooting
            && !shelter.flanked
            && !self.weapon.is(WeaponTrait::Indirect);
        let (armor, side) = match head_on {
            true => (hull.front, "front armor"),
            false => (hull.other, "other armor"),
        };
        let mut need = Tally::new("wound", 2);
        need.add(armor, side);
        need.add(-self.weapon.at.min(armor), "anti-tank");
        let fireproof = hull.top == Top::Sealed && self.weapon.is(WeaponTrait::Flame);
        let immune = need.total() > 6 && !in_melee && !target.is_open_topped(hull);
        if fireproof || immune {
            return Need::Impossible;
        }
        Need::Die(need)
    }

    /// What a wound does, given whether its die beat the need or only met it.
    pub fn harm(&self, target: Fighter<'_>, beat_the_need: bool) -> Harm {
        if target.profile.is_vehicle() && self.phase != Phase::Melee && !beat_the_need {
            Harm::Stunned
        } else {
            Harm::Slain
        }
    }

    pub fn save(&self, target: Fighter<'_>, shelter: Shelter) -> Need {
        let need = match (self.phase, target.profile.hull()) {
            (Phase::Melee, Some(hull)) if !hull.field || target.is_helpless() => {
                return Need::Impossible;
            }
            (Phase::Melee, _) => self.defensive_save(target),
            _ => self.cover_save(target, shelter.cover),
        };
        // Saves are the one roll that a double six does not rescue.
        match need.total() {
            7.. => Need::Impossible,
            _ => Need::Die(need),
        }
    }

    fn defensive_save(&self, target: Fighter<'_>) -> Tally {
        let mut need = Tally::new("save", 5);
        need.add(self.weapon.offense, "offense");
        need.add(-target.profile.melee_defense(), "defense");
        need
    }

    fn cover_save(&self, target: Fighter<'_>, cover: Cover) -> Tally {
        let base = if self.phase == Phase::Shooting { 3 } else { 5 };
        let mut need = Tally::new("save", base);
        need.add_if(cover == Cover::Soft, -1, "soft cover");
        need.add_if(cover == Cover::Hard, -2, "hard cover");
        need.add_if(target.condition.cowering, -1, "cowering");
        need.add_if(target.condition.doubled, 2, "double speed");
        need.add(self.weapon.he, "high explosive");
        match target.profile.stats.awkward {
            own if target.condition.in_river && own < RIVER_AWKWARD => {
                need.add(RIVER_AWKWARD, "river")
            }
            own => need.add(own, "awkward"),
        }
        need
    }
}

/// What one hit comes to, each as so many chances in [`Self::CERTAIN`].
#[derive(Debug, Clone, Copy)]
pub struct Prospect {
    pub stun: i64,
    pub slay: i64,
}

impl Prospect {
    const CERTAIN: i64 = Need::CERTAIN * Need::CERTAIN;

    pub fn chance_to_stun(self) -> f64 {
        self.stun as f64 / Self::CERTAIN as f64
    }

    pub fn chance_to_slay(self) -> f64 {
        self.slay as f64 / Self::CERTAIN as f64
    }
}

impl Attack<'_> {
    pub fn prospect(&self, target: Fighter<'_>, shelter: Shelter) -> Prospect {
        let to_wound = self.to_wound(target, shelter);
        let unsaved = Need::CERTAIN - self.save(target, shelter).ways();
        let deadly = match self.harm(target, false) {
            Harm::Slain => to_wound.ways(),
            Harm::Stunned => to_wound.ways_to_beat(),
        };
        Prospect {
            stun: (to_wound.ways() - deadly) * unsaved,
            slay: deadly * unsaved,
        }
    }
}
