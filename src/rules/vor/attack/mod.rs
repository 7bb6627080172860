//! The arithmetic of one attack, away from any table. Rolls, previews and `odds` all read it.

mod blow;
mod melee;
mod ranged;

use std::fmt;

pub use blow::{Blow, Defence, Harm, Mutation};

use super::profile::{Ability, Profile};
use super::refusal::Refusal;
use super::weapon::{Trait, Weapon};
use crate::dice::{Die, Distribution, Tally, Test};
use crate::table::Length;

/// The only kind of test in the book: one D10, at most this.
pub const fn at_most(face: i32) -> Test {
    Test::at_most(Die::D10, face)
}

pub const CRITICAL_HIT: i32 = 1;
const CRITICAL_CHANCE: f64 = 0.1;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cover {
    #[default]
    None,
    Soft,
    Hard,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Aim {
    #[default]
    None,
    Paid,
    /// Taken wherever the shot allows it, for no MP.
    Free,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Trajectory {
    #[default]
    Direct,
    /// Over an obstacle, at what a friend sees.
    Indirect,
    /// Over an obstacle, at what nobody sees.
    Blind,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Charge {
    #[default]
    None,
    /// The first blow after coming into contact, and whether the run was long enough to gore.
    FirstBlow {
        long: bool,
    },
    LaterBlow,
    Received,
}

/// All that bears on an attack besides the two profiles and the weapon.
#[derive(Debug, Clone, Default)]
pub struct Circumstances {
    /// None for an attack within a melee.
    pub range: Option<Length>,
    pub cover: Cover,
    pub aim: Aim,
    pub trajectory: Trajectory,
    pub full_auto: bool,
    pub held: bool,
    /// The size of the melee that the target is in.
    pub combatants: i32,
    pub under_fire_order: bool,
    pub through_souls: bool,
    pub blur_faded: bool,

    pub charge: Charge,
    pub enraged: bool,
    pub frenzied: bool,
    pub spurred_to_hit: bool,
    pub extra_power: i32,
    pub attacker_slowed: bool,
    pub target_slowed: bool,
    pub target_prone: bool,

    pub target_paralyzed: bool,
    /// A 9 is a critical miss too.
    pub fumbles_on_nine: bool,
    /// Weather, damage and the like.
    pub hindrances: Vec<(i32, &'static str)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ToHit {
    /// On CC or RC, with critical hits, and critical misses from this face up.
    Skill {
        skill: Tally,
        fumble: i32,
    },
    /// A template's own chance, without criticals.
    Chance(Test),
    Automatic,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Attack {
    /// In MP, aiming included.
    pub cost: i32,
    /// A mystic's Brains Test, without which nothing happens.
    pub manifests: Option<Test>,
    pub to_hit: ToHit,
    /// How many times the target is rolled against.
    pub rolls: usize,
    pub blow: Blow,
}

impl ToHit {
    pub fn test(&self) -> Test {
        match self {
            Self::Skill { skill, fumble } => at_most(skill.total().clamp(CRITICAL_HIT, fumble - 1)),
            Self::Chance(test) => *test,
            Self::Automatic => at_most(10),
        }
    }

    fn skill(
        mut skill: Tally,
        attacker: &Profile,
        target: Option<&Profile>,
        at: &Circumstances,
    ) -> Self {
        let target_has = |ability| target.is_some_and(|target| target.has(ability));
        let in_the_dark = target_has(Ability::AuraOfDarkness) && !attacker.has(Ability::Darksight);
        skill.add_if(at.target_paralyzed, 2, "paralyzed");
        skill.add_if(in_the_dark, -1, "aura");
        skill.add_if(target_has(Ability::KillerReputation), -1, "reputation");
        for &(amount, reason) in &at.hindrances {
            skill.add(amount, reason);
        }
        let fumble = if at.fumbles_on_nine { 9 } else { 10 };
        Self::Skill { skill, fumble }
    }
}

impl Attack {
    /// A shot with no target is at the ground.
    pub fn new(
        attacker: &Profile,
        weapon: &Weapon,
        target: Option<&Profile>,
        at: &Circumstances,
    ) -> Result<Self, Refusal> {
        let mut attack = match target {
            Some(target) if weapon.is_melee() => melee::strike(attacker, weapon, target, at)?,
            _ => ranged::shot(attacker, weapon, target, at)?,
        };
        if weapon.is(Trait::Mystic) {
            attack.manifests = Some(at_most(attacker.stats.brn));
        }
        Ok(attack)
    }

    /// Of at least one hit.
    pub fn hit_chance(&self) -> f64 {
        let all_miss = (1.0 - self.to_hit.test().chance()).powi(self.rolls as i32);
        self.manifests.map_or(1.0, Test::chance) * (1.0 - all_miss)
    }

    /// The points of Lifeforce lost.
    pub fn wounds(&self, target: Defence) -> Distribution {
        let hit = self.to_hit.test().chance();
        let critical = match self.to_hit {
            ToHit::Skill { .. } => CRITICAL_CHANCE,
            ToHit::Chance(_) | ToHit::Automatic => 0.0,
        };
        let one_roll = Distribution::mix([
            (critical, self.blow.critical().wounds(target)),
            (hit - critical, self.blow.wounds(target)),
            (1.0 - hit, Distribution::certain(0)),
        ]);
        let works = self.manifests.map_or(1.0, Test::chance);
        let outcomes = [
            (works, one_roll.times(self.rolls)),
            (1.0 - works, Distribution::certain(0)),
        ];
        Distribution::mix(outcomes).capped(target.life as usize)
    }

    /// Roughly the damage to expect, in thousandths of a point. It picks the weapon for a command
    /// that names none, which must come out alike on every machine, and so has no floats.
    pub fn promise(&self, target: Defence) -> i64 {
        let test = self.to_hit.test();
        let hitting_faces = test.die.faces().filter(|&face| test.passes(face)).count() as i64;
        let bonus_for_criticals = match self.to_hit {
            ToHit::Skill { .. } => self.blow.critical().promise(target) - self.blow.promise(target),
            ToHit::Chance(_) | ToHit::Automatic => 0,
        };
        self.rolls as i64 * (hitting_faces * self.blow.promise(target) + bonus_for_criticals)
    }

    /// A line for each roll.
    pub fn explain(&self, target: Option<Defence>) -> Vec<String> {
        let to_hit = match self.rolls {
            1 => self.to_hit.to_string(),
            rolls => format!("{}, {rolls} rolls", self.to_hit),
        };
        let brains = self
            .manifests
            .map(|test| format!("BRN: works on {}", test.need));
        let blow = target
            .into_iter()
            .flat_map(|target| self.blow.explain(target));
        brains.into_iter().chain([to_hit]).chain(blow).collect()
    }
}

impl fmt::Display for ToHit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Skill { skill, .. } => write!(f, "{skill}: hits on {}", self.test().need),
            Self::Chance(test) => write!(f, "hits on {}", test.need),
            Self::Automatic => write!(f, "hits without a roll"),
        }
    }
}
