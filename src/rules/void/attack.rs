//! The arithmetic of one model's attack, which the dice, the previews and `odds` all read.

use super::armoury::{Trait, Weapon};
use super::profile::{Profile, Special};
use crate::dice::{Die, Distribution};
use crate::rules::void_system::{Harm, Line, Roll, heavy_armour_save, marksman_dice};
use crate::table::{Length, Quarter};

/// The score that cover saves on, unless the players agree on another.
pub const COVER_SAVE: i32 = 8;
const SHELL_ARMOUR: i32 = 3;
const DETONATES_ON: i32 = 4;
/// The largest SZ that a sonic attack can bowl over.
const LARGEST_TO_TOPPLE: u8 = 2;

/// The state of the attacker, and where the two stand.
#[derive(Debug, Clone, Copy)]
pub struct Circumstances {
    pub moved: bool,
    pub speculative: bool,
    pub leap_failed: bool,
    pub crew_lost: i32,
    pub misaligned: bool,
    pub shaken: bool,
    pub panicked: bool,
    pub charging: bool,
    pub defending_cover: bool,
    pub target_panicked: bool,
    pub limbs_lost: u32,
    /// The target's quarter in which the attacker stands.
    pub from: Quarter,
    /// The attacker's quarter in which the target stands.
    pub toward: Quarter,
}

impl Circumstances {
    pub const PLAIN: Self = Self {
        moved: false,
        speculative: false,
        leap_failed: false,
        crew_lost: 0,
        misaligned: false,
        shaken: false,
        panicked: false,
        charging: false,
        defending_cover: false,
        target_panicked: false,
        limbs_lost: 0,
        from: Quarter::Front,
        toward: Quarter::Front,
    };
}

/// What stands between a hit and the model that takes it.
#[derive(Debug, Clone, Copy)]
pub struct Protection {
    /// The score that its cover saves on, if it is in any.
    pub cover: Option<i32>,
    /// Whether the hit comes from within the front facing.
    pub from_front: bool,
    pub shell: bool,
}

#[derive(Debug, Clone)]
pub struct Attack<'a> {
    pub weapon: &'a Weapon,
    /// None for a template that hits whatever it touches.
    pub to_hit: Option<Roll>,
    /// The shots or attacks, each of which may go to a target of its own.
    pub repeats: u32,
    line: Line,
    strength: i32,
    pub is_melee: bool,
    is_marksman: bool,
    is_paired: bool,
    is_shock: bool,
}

impl<'a> Attack<'a> {
    fn plain(attacker: &Profile, weapon: &'a Weapon, line: Line) -> Self {
        Self {
            weapon,
            to_hit: None,
            repeats: 1,
            line,
            strength: attacker.stats.strength,
            is_melee: false,
            is_marksman: false,
            is_paired: false,
            is_shock: false,
        }
    }

    /// None if the weapon does not reach.
    pub fn shot(
        shooter: &Profile,
        weapon: &'a Weapon,
        target: &Profile,
        range: Length,
        now: Circumstances,
    ) -> Option<Self> {
        let mut line = weapon.line_at(range)?;
        if now.misaligned {
            line.hit_dice = (line.hit_dice - 1).max(1);
        }
        let berserk = is_berserk(shooter, target);
        let (exposure, side) = target.exposure(now.from);
        let to_hit = Roll::on_stat(shooter.stats.shooting)
            .with(line.hit, "weapon")
            .with(target.stats.size_modifier(), "size")
            .with(exposure, side)
            .with_if(now.moved, -1, "moved")
            .with_if(now.leap_failed, -1, "bad leap")
            .with_if(now.speculative, -2, "speculative")
            .with_if(now.shaken, -2, "shaken")
            .with_if(now.misaligned, -1, "misaligned")
            .with_if(berserk, -1, "berserk")
            .with(-now.crew_lost, "crew lost");
        let shots = shooter.shots() + u32::from(berserk);
        Some(Self {
            to_hit: weapon.teardrop().is_none().then_some(to_hit),
            repeats: if weapon.is(Trait::OneHanded) {
                shots
            } else {
                1
            },
            is_marksman: shooter.has(Special::Marksman),
            ..Self::plain(shooter, weapon, line)
        })
    }

    /// None if the weapon is of no use in close combat.
    pub fn blow(
        fighter: &Profile,
        weapon: &'a Weapon,
        target: &Profile,
        now: Circumstances,
    ) -> Option<Self> {
        let mut line = weapon.lines.cc?;
        if weapon.is(Trait::Melee) {
            line.dam_dice += fighter.lethal_strike();
        }
        let is_rider = !weapon.is(Trait::Beast);
        let berserk = is_rider && is_berserk(fighter, target);
        let is_paired = fighter.pairs(weapon);
        let is_shock = is_rider && now.charging && fighter.has(Special::ShockTrooper);
        let (exposure, side) = target.exposure(now.from);
        let to_hit = Roll::opposed(fighter.stats.assault, target.stats.assault)
            .with(line.hit, "weapon")
            .with_if(is_paired, 1, "two weapons")
            .with_if(now.charging, 1, "charging")
            .with_if(is_shock, 1, "shock trooper")
            .with_if(now.defending_cover, 1, "defending cover")
            .with(exposure, side)
            .with_if(now.target_panicked, 2, "panicked foe")
            .with_if(now.panicked, -2, "panicked")
            .with_if(now.shaken, -2, "shaken")
            .with_if(berserk, -1, "berserk")
            .with(-now.crew_lost, "crew lost");
        let attacks = fighter.attacks(now.toward) + u32::from(berserk);
        let attacks = attacks.saturating_sub(now.limbs_lost).max(1);
        Some(Self {
            to_hit: Some(to_hit),
            repeats: if is_rider { attacks } else { 1 },
            is_melee: true,
            is_paired,
            is_shock,
            ..Self::plain(fighter, weapon, line)
        })
    }

    /// A bomber's pack, whose roll to hit is the roll to go off. None if he carries none.
    pub fn detonation(bomber: &'a Profile) -> Option<Self> {
        let pack = bomber.weapon_with(Trait::Suicidal)?;
        Some(Self {
            to_hit: Some(Roll::needing(DETONATES_ON)),
            ..Self::plain(bomber, pack, pack.lines.short?)
        })
    }

    /// The dice to hit for each shot or attack.
    pub fn burst(&self) -> u32 {
        self.line.hit_dice
    }

    pub fn hit_dice(&self) -> u32 {
        self.repeats * self.burst()
    }

    /// The damage dice of a hit, by the face that scored it if one did.
    pub fn damage_dice(&self, face: Option<i32>, victim: &Profile) -> u32 {
        if self.weapon.is(Trait::DicePerSize) {
            return victim.stats.size.into();
        }
        if self.weapon.is(Trait::KnocksOver) && victim.stats.size > LARGEST_TO_TOPPLE {
            return 0;
        }
        let extra = match self.to_hit.as_ref().zip(face) {
            Some((to_hit, 10)) if self.weapon.is(Trait::Grip) => (to_hit.margin(10) / 2).max(2),
            Some((to_hit, face)) if self.weapon.is(Trait::Grip) => to_hit.margin(face) / 2,
            Some((to_hit, face)) if self.is_marksman => marksman_dice(to_hit, face),
            _ => 0,
        };
        self.line.dam_dice + extra
    }

    pub fn harm(&self, victim: &Profile, protection: Protection) -> Harm {
        let damage = self.line.dam.roll(self.strength, victim.stats.toughness);
        let damage = damage.with_if(self.is_paired, 1, "two weapons").with_if(
            self.is_shock,
            1,
            "shock trooper",
        );
        let cover_save = protection.cover_save(self.weapon.template.is_some());
        let mut harm = protection.against(damage, self.weapon.piercing(), victim);
        harm.incendiary = self.weapon.is(Trait::Incendiary);
        harm.cover = cover_save.filter(|_| !self.is_melee);
        harm.armour = harm.armour.filter(|_| !self.weapon.is(Trait::KnocksOver));
        harm
    }

    /// A line for each roll, with its modifiers.
    pub fn explained(&self, victim: &Profile, protection: Protection) -> Vec<String> {
        let harm = self.harm(victim, protection);
        let name = &self.weapon.name;
        let hit = match &self.to_hit {
            Some(to_hit) => format!("hits on {to_hit}: {name}, {}", dice(self.hit_dice())),
            None => format!("{name}: hits all that it touches"),
        };
        let each = dice(self.damage_dice(None, victim));
        let mut lines = vec![hit, format!("wounds on {}: {each} a hit", harm.damage)];
        lines.extend(harm.cover.map(|save| format!("cover saves on {save}")));
        lines.extend(harm.armour.map(|save| format!("armour saves on {save}")));
        lines
    }

    /// The chance of at least one hit.
    pub fn hit_chance(&self) -> f64 {
        let each = self.to_hit.as_ref().map_or(1.0, Roll::chance);
        1.0 - (1.0 - each).powi(self.hit_dice() as i32)
    }

    /// The wounds, up to `most`, if every die goes at this victim. For a weapon that knocks
    /// over, they are the damage rolls that succeed.
    pub fn wounds(&self, victim: &Profile, protection: Protection, most: usize) -> Distribution {
        let one_damage_die = self.harm(victim, protection).odds(1, most);
        let of_hit = |face| one_damage_die.times(self.damage_dice(face, victim) as usize);
        let one_die = match &self.to_hit {
            None => of_hit(None),
            Some(to_hit) if self.is_marksman || self.weapon.is(Trait::Grip) => {
                Distribution::over(Die::D10, |face| match to_hit.passes(face) {
                    true => of_hit(Some(face)),
                    false => Distribution::certain(0),
                })
            }
            Some(to_hit) => {
                let chance = to_hit.chance();
                Distribution::mix([
                    (chance, of_hit(None)),
                    (1.0 - chance, Distribution::certain(0)),
                ])
            }
        };
        one_die
            .capped(most)
            .times(self.hit_dice() as usize)
            .capped(most)
    }
}

impl Protection {
    pub fn cover_save(self, against_template: bool) -> Option<Roll> {
        Some(Roll::needing(self.cover?).with_if(against_template, -2, "template"))
    }

    /// A damage roll after the victim's shield and armour; cover is left to the attack.
    pub fn against(self, damage: Roll, piercing: i32, victim: &Profile) -> Harm {
        let is_shielded = self.from_front && victim.has(Special::Shield);
        let shell = if self.shell { SHELL_ARMOUR } else { 0 };
        let armour = victim.heavy_armour(self.from_front) + shell;
        Harm {
            damage: damage.with_if(is_shielded, -1, "shield"),
            incendiary: false,
            cover: None,
            armour: (armour > 0).then(|| heavy_armour_save(armour, piercing)),
        }
    }
}

fn dice(count: u32) -> String {
    match count {
        1 => "1 die".to_owned(),
        _ => format!("{count} dice"),
    }
}

fn is_berserk(attacker: &Profile, target: &Profile) -> bool {
    attacker.has(Special::HatesAliens) && target.has(Special::Alien)
}
