//! Attack options: designing a weapon, and its price.

use serde::Deserialize;

use super::tables::TABLES;
use crate::force::{Bill, Points};
use crate::id::Id;
use crate::rules::vor::force_lists::Entry;
use crate::rules::vor::weapon::{Band, Delivery, Piercing, Power, Trait, Weapon, one_point};
use crate::table::Length;

const LEAST_PRICE: Points = Points(2);
const HEAVY_MELEE_POWER: i32 = 6;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AttackDesign {
    name: String,
    strike: Strike,
    /// Each band as inches and a modifier.
    #[serde(default)]
    ranges: Vec<(u8, i8)>,
    #[serde(default)]
    modes: Vec<Mode>,
    #[serde(default = "one_point")]
    damage: i32,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
enum Strike {
    Melee { bonus: u8, am: i8 },
    Ranged { power: u8, am: i8 },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Mode {
    Blast(u8),
    Indirect,
    Splash,
    FullAuto,
    TwoUses,
}

/// An attack as one model wields it.
#[derive(Debug)]
pub struct Priced {
    pub weapon: Weapon,
    pub heavy: bool,
    /// Before the least price is applied.
    sum: Points,
}

impl Priced {
    pub fn as_option(&self) -> Points {
        self.sum.max(LEAST_PRICE)
    }

    pub fn as_primary(&self) -> Points {
        let discount = Points((self.sum.0 / 10).max(2));
        (self.sum - discount).max(LEAST_PRICE)
    }
}

impl AttackDesign {
    pub fn price(&self, wielder: &Entry, bill: &mut Bill) -> Priced {
        let mut faults = Vec::new();
        let mut priced = Priced {
            weapon: Weapon {
                id: Id::new(&self.name),
                name: self.name.clone(),
                uses: Some(if self.has(Mode::TwoUses) { 2 } else { 1 }),
                damage: self.damage.clamp(1, 3),
                traits: Vec::new(),
                ..Weapon::unarmed(wielder.size)
            },
            heavy: false,
            sum: Points(0),
        };
        match self.strike {
            Strike::Melee { bonus, am } => {
                self.forge_blade(bonus.into(), am.into(), &mut priced, &mut faults);
                priced.heavy = wielder.stats.pow + i32::from(bonus) >= HEAVY_MELEE_POWER;
            }
            Strike::Ranged { power, am } => {
                forge_gun(power, am, &mut priced, &mut faults);
                self.add_ranges(&mut priced, &mut faults);
            }
        }
        self.add_modes(&mut priced, &mut faults);
        self.add_damage(&mut priced, &mut faults);
        for fault in faults {
            bill.fault(format!("{}'s {}: {fault}", wielder.name, self.name));
        }
        priced
    }

    fn has(&self, mode: Mode) -> bool {
        self.modes.contains(&mode)
    }

    fn forge_blade(&self, bonus: i32, am: i32, priced: &mut Priced, faults: &mut Vec<String>) {
        if bonus > 2 || !(-2..=0).contains(&am) {
            faults.push("a melee attack has a bonus of 0 to 2, and an AM of 0 to -2".into());
        }
        if !self.ranges.is_empty() || self.modes.iter().any(|mode| *mode != Mode::TwoUses) {
            faults.push("a melee attack has no ranges, and no mode but TwoUses".into());
        }
        priced.weapon.power = Power::Own(bonus);
        priced.weapon.piercing = Piercing::Modifier(am);
        priced.weapon.cost -= am;
        priced.sum = Points(2 * bonus - am);
    }

    fn add_ranges(&self, priced: &mut Priced, faults: &mut Vec<String>) {
        if self.has(Mode::Splash) {
            priced.weapon.delivery = Delivery::Splash;
            if !self.ranges.is_empty() {
                faults.push("a splash attack has no ranges".into());
            }
            return;
        }
        match TABLES.ranges.iter().find(|set| set.bands == self.ranges) {
            Some(set) => priced.sum += set.points,
            None => {
                let sets = TABLES.ranges.iter().map(|set| format!("{:?}", set.bands));
                faults.push(format!(
                    "`ranges` must be one of {}",
                    sets.collect::<Vec<_>>().join(", ")
                ));
            }
        }
        let bands = Band::ALL.into_iter().zip(&self.ranges);
        let bands = bands
            .map(|(band, &(end, modifier))| (band, Length::inches(end.into()), modifier.into()));
        priced.weapon.delivery = Delivery::Ranged(bands.collect());
    }

    fn add_modes(&self, priced: &mut Priced, faults: &mut Vec<String>) {
        for mode in &self.modes {
            match TABLES.modes.get(mode) {
                Some(points) => priced.sum += *points,
                None => faults.push("a blast has a radius of 1 or 2".into()),
            }
            priced.weapon.traits.extend(match mode {
                Mode::Blast(radius) => Some(Trait::Blast(Length::inches((*radius).into()))),
                Mode::Indirect => Some(Trait::Indirect),
                Mode::FullAuto => Some(Trait::FullAuto),
                Mode::Splash | Mode::TwoUses => None,
            });
        }
        let mut special: Vec<_> = self
            .modes
            .iter()
            .filter(|it| **it != Mode::TwoUses)
            .collect();
        special.sort();
        match special[..] {
            [Mode::Indirect] => faults.push("an indirect attack must be a blast too".into()),
            [] | [_] | [Mode::Blast(_), Mode::Indirect] => {}
            _ => faults.push("the only modes that go together are one Blast and Indirect".into()),
        }
        if priced.heavy && self.has(Mode::TwoUses) {
            faults.push("a heavy attack has one use a turn".into());
        }
        if priced.heavy && !priced.weapon.is_melee() {
            priced.weapon.traits.push(Trait::Heavy);
        }
    }

    fn add_damage(&self, priced: &mut Priced, faults: &mut Vec<String>) {
        let Points(sum) = priced.sum;
        match self.damage {
            1 => return,
            2 => priced.sum += Points(((sum + 1) / 2).max(10)),
            3 => priced.sum += Points(sum.max(20)),
            _ => faults.push("damage is 1, 2 or 3".into()),
        }
        if !priced.heavy {
            faults.push("only a heavy attack does more than 1 damage".into());
        }
    }
}

fn forge_gun(power: u8, am: i8, priced: &mut Priced, faults: &mut Vec<String>) {
    priced.weapon.power = Power::Fixed(power.into());
    priced.weapon.piercing = Piercing::Modifier(am.into());
    match TABLES
        .guns
        .iter()
        .find(|gun| (gun.power, gun.am) == (power, am))
    {
        Some(gun) => {
            (priced.weapon.cost, priced.heavy, priced.sum) = (gun.cost, gun.heavy, gun.points)
        }
        None => {
            let guns = TABLES
                .guns
                .iter()
                .map(|gun| format!("{}/{}", gun.power, gun.am));
            faults.push(format!(
                "power and AM must be one of {}",
                guns.collect::<Vec<_>>().join(", ")
            ));
        }
    }
}
