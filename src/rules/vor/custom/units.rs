//! Unit creation: the statistics of infantry and vehicles, and their price.

use serde::Deserialize;

use super::attacks::{AttackDesign, Priced};
use super::tables::TABLES;
use crate::force::{Bill, Points};
use crate::id::Id;
use crate::rules::vor::force_lists::Entry;
use crate::rules::vor::profile::{Drive, STAT_NAMES, Size, Stats, Vehicle, Weight};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InfantryDesign {
    name: String,
    pub role: Role,
    size: Size,
    #[serde(default)]
    stats: Stats<Option<u8>>,
    /// The first is the primary attack.
    #[serde(default)]
    pub attacks: Vec<AttackDesign>,
    /// The attack that one model of a basic squad may carry instead of the second.
    pub specialist: Option<AttackDesign>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Role {
    Leader,
    Basic(Structure),
    Elite(Structure),
    Individual,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Structure {
    Few,
    Many,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VehicleDesign {
    name: String,
    drive: Drive,
    weight: Weight,
    rc: Option<u8>,
    cc: Option<u8>,
    cargo: Option<Cargo>,
    #[serde(default)]
    pub attacks: Vec<AttackDesign>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
enum Cargo {
    Closed,
    Open,
}

impl Role {
    /// The fewest and the most models in a unit.
    pub fn size(self) -> (usize, usize) {
        match self {
            Self::Leader | Self::Individual => (1, 1),
            Self::Basic(Structure::Few) | Self::Elite(Structure::Few) => (2, 4),
            Self::Basic(Structure::Many) | Self::Elite(Structure::Many) => (5, 10),
        }
    }

    /// The rule that these attacks break, if they do.
    pub fn overloaded_by(self, attacks: &[Priced]) -> Option<&'static str> {
        let (all, heavy) = (attacks.len(), attacks.iter().filter(|it| it.heavy).count());
        let heavy_primary = attacks.first().is_some_and(|it| it.heavy);
        match self {
            Self::Leader if all > 3 || heavy > 2 => {
                Some("a leader has 3 attacks at most, 2 of them heavy")
            }
            Self::Individual if all > 2 || heavy > 1 => {
                Some("an individual has 2 attacks at most, 1 of them heavy")
            }
            Self::Basic(_) if all > 2 || heavy > 0 => {
                Some("a basic squad shares 2 attacks at most, and neither is heavy")
            }
            Self::Elite(_) if heavy_primary && heavy > 1 => {
                Some("an elite model has 1 heavy attack at most")
            }
            _ => None,
        }
    }
}

fn bare_entry(name: &str, size: Size, stats: Stats) -> Entry {
    Entry {
        id: Id::new(name),
        name: name.to_owned(),
        points: Points(0),
        size,
        stats,
        vehicle: None,
        weapons: Vec::new(),
        abilities: Vec::new(),
        options: Vec::new(),
        choices: Vec::new(),
        breakdown: Vec::new(),
    }
}

impl InfantryDesign {
    /// Unarmed, and priced only in its breakdown.
    pub fn entry(&self, bill: &mut Bill) -> Entry {
        let build = &TABLES.builds[&self.size];
        let (base, wanted) = (build.base.line(), self.stats.line());
        let line = std::array::from_fn(|stat| wanted[stat].map_or(base[stat], i32::from));
        let mut entry = bare_entry(&self.name, self.size, Stats::from_line(line));
        let leeway = i32::from(matches!(self.role, Role::Leader | Role::Individual));

        for (stat, name) in STAT_NAMES.into_iter().enumerate() {
            let (value, least) = (line[stat], base[stat].min(1));
            let most = build.most.line()[stat] + leeway;
            if !(least..=most).contains(&value) {
                bill.fault(format!(
                    "{}: {name} is {value}, and must be {least} to {most}",
                    self.name
                ));
            }
            let change = value - base[stat];
            let rates = if change > 0 {
                TABLES.raise
            } else {
                TABLES.lower
            };
            if change != 0 {
                let part = format!("{name} {} to {value}", base[stat]);
                entry
                    .breakdown
                    .push((part, Points(change * rates.line()[stat])));
            }
        }
        entry
    }
}

impl VehicleDesign {
    /// Unarmed, and priced only in its breakdown.
    pub fn entry(&self, bill: &mut Bill) -> Entry {
        let (medium, change) = (&TABLES.drives[&self.drive], &TABLES.weights[&self.weight]);
        let stats = Stats {
            mp: medium.mp + change.mp,
            cc: self.cc.map_or(0, i32::from),
            rc: self.rc.map_or(0, i32::from),
            pow: medium.pow + change.pow,
            bod: medium.bod + change.bod,
            lif: medium.lif + change.lif,
            ar: medium.ar + change.ar,
            ..Stats::default()
        };
        let mut entry = bare_entry(&self.name, Size::Large, stats);
        entry.vehicle = Some(Vehicle {
            drive: self.drive,
            weight: self.weight,
            shielding: medium.shielding + change.shielding,
            seats: self.cargo.map_or(0, |_| TABLES.seats[&self.weight]),
            open_topped: self.cargo == Some(Cargo::Open),
        });
        entry
            .breakdown
            .push(("chassis".into(), medium.points + change.points));

        for (name, value, prices) in [
            ("RC", self.rc, &TABLES.gunnery),
            ("CC", self.cc, &TABLES.brawling),
        ] {
            let Some(value) = value else { continue };
            match prices.get(&value) {
                Some(points) => entry.breakdown.push((format!("{name} {value}"), *points)),
                None => bill.fault(format!(
                    "{}: {name} is {value}, and must be 3 to 6",
                    self.name
                )),
            }
        }
        if self.cc.is_some() && self.drive != Drive::Walker {
            bill.fault(format!("{}: only a walker has CC", self.name));
        }
        entry
    }

    /// The rule that these attacks break, if they do.
    pub fn overloaded_by(&self, attacks: &[Priced]) -> Option<&'static str> {
        let heavy = attacks.iter().filter(|it| it.heavy).count();
        let melee = attacks.iter().filter(|it| it.weapon.is_melee()).count();
        let slots_used = attacks.len() + heavy;
        if melee > 0 && self.cc.is_none() {
            Some("only a walker with CC has melee attacks")
        } else if melee < attacks.len() && self.rc.is_none() {
            Some("a vehicle with ranged attacks needs RC")
        } else if self.cargo.is_some() {
            (heavy > 0 || slots_used > 2).then_some("a transport has 2 standard attacks at most")
        } else if self.weight == Weight::Heavy {
            (slots_used > 4).then_some("a heavy vehicle has 2 heavy or 4 standard attacks at most")
        } else {
            (slots_used > 2).then_some("this vehicle has 1 heavy or 2 standard attacks at most")
        }
    }
}
