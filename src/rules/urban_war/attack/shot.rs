//! The arithmetic of one shot.

use super::{Prospect, bite, explain, explain_to_hit, faces};
use crate::dice::{Die, Distribution, Test};
use crate::rules::urban_war::armoury::{Trait, Weapon};
use crate::rules::urban_war::cover::Cover;
use crate::rules::urban_war::profile::{Profile, Special, on_the_table};
use crate::rules::void_system::{Band, Harm, Line, Roll, heavy_armour_save, marksman_dice};

const EXPLOSION_DAM: i32 = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ShotKind {
    Snap,
    MoveAndSnap,
    Aimed,
    Disruption,
    Reaction,
}

impl ShotKind {
    pub const fn is_out_of_turn(self) -> bool {
        matches!(self, Self::Disruption | Self::Reaction)
    }
}

/// A target, and what protects it from one direction.
#[derive(Debug, Clone, Copy)]
pub struct Exposed<'a> {
    pub profile: &'a Profile,
    pub cover: Option<Cover>,
    pub from_the_front: bool,
    pub engaged: bool,
}

impl Exposed<'_> {
    fn harm(self, damage: impl FnOnce(i32) -> Roll, piercing: i32, incendiary: bool) -> Harm {
        let armour = self.profile.heavy_armour();
        Harm {
            damage: damage(self.profile.toughness(self.from_the_front)),
            incendiary,
            cover: self
                .cover
                .and_then(|it| it.save(self.profile, self.engaged)),
            armour: armour.map(|bonus| heavy_armour_save(bonus, piercing)),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Shot<'a> {
    pub shooter: &'a Profile,
    pub weapon: &'a Weapon,
    pub band: Band,
    pub line: Line,
    pub kind: ShotKind,
    pub panicked: bool,
    pub speculative: bool,
    pub target: Exposed<'a>,
}

impl Shot<'_> {
    /// `aim` is the number of calibre dice that passed.
    pub fn hit_roll(&self, aim: usize) -> Roll {
        let target = self.target.profile;
        let from_the_hip = !matches!(self.kind, ShotKind::Aimed | ShotKind::Disruption);
        let difficulty = (target.calibre.bonus() + self.band.number() - 4).max(0);
        on_the_table(self.shooter.stats.shooting)
            .with(self.line.hit, "weapon")
            .with(aim as i32, "aim")
            .with_if(from_the_hip, -self.band.number(), "snap")
            .with_if(self.kind == ShotKind::MoveAndSnap, -1, "moving")
            .with_if(self.speculative, -2, "speculative")
            .with_if(self.panicked, -2, "panic")
            .with(-difficulty, "difficult target")
            .with(target.stats.size_modifier(), "size")
    }

    /// The command checks that may each add one to hit.
    pub fn aim_dice(&self) -> usize {
        let can_aim = self.kind == ShotKind::Aimed && self.weapon.direct_template().is_none();
        if can_aim {
            self.shooter.calibre.count()
        } else {
            0
        }
    }

    pub fn can_be_dodged(&self) -> bool {
        self.target.profile.has(Special::HardToHit) && self.weapon.template().is_none()
    }

    /// For a hit with this face.
    pub fn damage_dice(&self, to_hit: &Roll, face: i32) -> u32 {
        let is_marksman = self.shooter.has(Special::Marksman);
        self.line.dam_dice + u32::from(is_marksman) * marksman_dice(to_hit, face)
    }

    pub fn harm(&self) -> Harm {
        self.harm_to(self.target)
    }

    /// What the shot does to anyone that its template covers.
    pub fn harm_to(&self, victim: Exposed<'_>) -> Harm {
        let damage = |toughness| self.line.dam.roll(self.shooter.stats.strength, toughness);
        let incendiary = self.weapon.is(Trait::Incendiary);
        victim.harm(damage, self.weapon.piercing(), incendiary)
    }

    /// Against a target with this many wounds left. A template that misses counts as harmless.
    pub fn prospect(&self, wounds: usize) -> Prospect {
        if self.weapon.direct_template().is_some() {
            let lost = self.wounds_from_a_hit(self.line.dam_dice, wounds);
            return Prospect::of_dice(1, 1.0, &lost, wounds);
        }
        let steady = Distribution::either(self.shooter.command_check().chance(), 1);
        let aims = steady.times(self.aim_dice());
        let by_aim = aims.chances().iter().enumerate();
        let cases: Vec<_> = by_aim
            .map(|(aim, &chance)| (chance, self.prospect_with(aim, wounds)))
            .collect();
        Prospect {
            hit: cases.iter().map(|(chance, case)| chance * case.hit).sum(),
            wounds: Distribution::mix(cases.into_iter().map(|(chance, it)| (chance, it.wounds))),
        }
    }

    /// Greater is better.
    pub fn rating(&self) -> u64 {
        let hits = match self.weapon.direct_template() {
            Some(_) => 10,
            None => u64::from(self.line.hit_dice) * faces(&self.hit_roll(0)),
        };
        hits * u64::from(self.line.dam_dice) * bite(&self.harm())
    }

    pub fn explanation(&self) -> Vec<String> {
        let mut lines = vec![match self.weapon.direct_template() {
            Some(_) => "hits without a roll".to_owned(),
            None => explain_to_hit(&self.hit_roll(0), self.line.hit_dice),
        }];
        if self.aim_dice() > 0 {
            let (dice, check) = (self.aim_dice(), self.shooter.command_check());
            lines.push(format!("+1 for each of {dice} aim dice on {check}"));
        }
        if self.can_be_dodged() {
            lines.push(format!("each die is dodged on {}", hard_to_hit_roll()));
        }
        lines.extend(explain(&self.harm()));
        lines
    }

    fn prospect_with(&self, aim: usize, wounds: usize) -> Prospect {
        let to_hit = self.hit_roll(aim);
        let nothing = Distribution::certain(0);
        let plain_hit = self.wounds_from_a_hit(self.line.dam_dice, wounds);
        let rolled = Distribution::over(Die::D10, |face| match self.damage_dice(&to_hit, face) {
            _ if !to_hit.passes(face) => nothing.clone(),
            dice if dice == self.line.dam_dice => plain_hit.clone(),
            dice => self.wounds_from_a_hit(dice, wounds),
        });
        let dodged = f64::from(self.can_be_dodged()) * hard_to_hit_roll().chance();
        let one_die = Distribution::mix([(dodged, nothing), (1.0 - dodged, rolled)]);
        let hit = (1.0 - dodged) * to_hit.chance();
        Prospect::of_dice(self.line.hit_dice, hit, &one_die, wounds)
    }

    fn wounds_from_a_hit(&self, dice: u32, wounds: usize) -> Distribution {
        let lost = self.harm().odds(dice, wounds);
        if !self.target.profile.carries(Trait::Volatile) {
            return lost;
        }
        let explodes = explosion_roll().chance();
        Distribution::mix([
            (explodes, Distribution::certain(wounds)),
            (1.0 - explodes, lost),
        ])
    }
}

/// Passing takes one die from the shooter.
pub fn hard_to_hit_roll() -> Roll {
    Roll::needing(9)
}

/// Passing sets off a volatile weapon.
pub const fn explosion_roll() -> Test {
    Test::at_most(Die::D10, 1)
}

/// What an exploding weapon does to a bystander.
pub fn blast_harm(victim: Exposed<'_>) -> Harm {
    victim.harm(|toughness| Roll::opposed(EXPLOSION_DAM, toughness), 0, true)
}
