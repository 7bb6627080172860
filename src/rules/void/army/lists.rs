//! The five army lists, as the book prints them.

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use serde::Deserialize;

use super::bounds;
use crate::files::assets;
use crate::force::Points;
use crate::id::{Id, Unknown};
use crate::rules::void::armoury::{Trait, Weapon};
use crate::rules::void::profile::{Power, Profile, Role, Special, Vehicle};
use crate::rules::void_system::Stats;

const IMPROVISED: Id = Id::literal("improvised");
const OBLITERATE: Id = Id::literal("obliterate");

#[derive(Debug)]
pub struct Lists {
    pub armies: Vec<(Id, Army)>,
    armoury: BTreeMap<Id, Weapon>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Army {
    pub name: String,
    pub human: bool,
    pub entries: Vec<Entry>,
}

/// One kind of unit.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub id: Id,
    pub name: String,
    stats: Stats,
    pub structure: Structure,
    /// Whether every human army may take it.
    #[serde(default)]
    common: bool,
    #[serde(default)]
    pub rules: Vec<Special>,
    #[serde(default)]
    vehicle: Option<Vehicle>,
    pub rows: Vec<Row>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Structure {
    Squad {
        size: (usize, usize),
        #[serde(default)]
        others_per_support: usize,
    },
    Team {
        crew: NonZeroU8,
    },
    Individual {
        /// The squads to which it may be attached.
        #[serde(default)]
        joins: Vec<Id>,
        #[serde(default)]
        unique: bool,
    },
}

/// One troop type of an entry.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub id: Id,
    pub name: String,
    pub role: Role,
    pub per_unit: (usize, usize),
    pub cost: Points,
    weapons: Vec<Id>,
    #[serde(default)]
    rules: Vec<Special>,
    #[serde(default)]
    pub options: Vec<Upgrade>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upgrade {
    pub id: Id,
    pub cost: Points,
    pub grants: Special,
}

#[derive(Debug, thiserror::Error)]
pub enum BadRow {
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error("`{0}` has a figure in its {1} that is too large or too small")]
    Outlandish(Id, &'static str),
}

/// A row, with the entry and the list that it is printed in.
#[derive(Debug, Clone, Copy)]
pub struct Listing<'a> {
    lists: &'a Lists,
    army: &'a Army,
    pub entry: &'a Entry,
    pub row: &'a Row,
}

impl Lists {
    pub fn load() -> Self {
        let weapons = assets::load_folder::<BTreeMap<Id, Weapon>>("void/weapons");
        Self {
            armies: assets::load_folder("void/factions"),
            armoury: weapons
                .into_iter()
                .flat_map(|(_, weapons)| weapons)
                .collect(),
        }
    }

    pub fn army(&self, faction: &Id) -> Result<&Army, Unknown> {
        let found = faction.find_in("faction", &self.armies, |(id, _)| id);
        found.map(|(_, army)| army)
    }

    pub fn listings(&self) -> impl Iterator<Item = Listing<'_>> {
        self.armies.iter().flat_map(move |(_, army)| {
            army.entries.iter().flat_map(move |entry| {
                entry.rows.iter().map(move |row| Listing {
                    lists: self,
                    army,
                    entry,
                    row,
                })
            })
        })
    }

    pub fn find(&self, model: &Id) -> Result<Listing<'_>, Unknown> {
        let known = || self.listings().map(|listing| &listing.row.id);
        let found = self.listings().find(|listing| listing.row.id == *model);
        found.ok_or_else(|| Unknown::new("model", model.as_str(), known()))
    }

    fn weapon(&self, key: &Id) -> Result<Weapon, Unknown> {
        let weapon = self.armoury.get(key).cloned();
        weapon.ok_or_else(|| Unknown::new("weapon", key.as_str(), self.armoury.keys()))
    }
}

impl<'a> Listing<'a> {
    pub fn is_open_to(self, army: &Army) -> bool {
        army.name == self.army.name || (army.human && self.entry.common)
    }

    pub fn upgrade(self, option: &Id) -> Result<&'a Upgrade, Unknown> {
        option.find_in("option", &self.row.options, |upgrade| &upgrade.id)
    }

    /// The models that one purchase puts on the table: one, or a gun and then its crew.
    pub fn models(self, upgrades: &[&Upgrade]) -> Result<Vec<Profile>, BadRow> {
        let mut bought = self.profile(upgrades)?;
        let Structure::Team { crew } = self.entry.structure else {
            return Ok(vec![bought]);
        };
        let mut crewman = Profile {
            name: format!("{} Crew", bought.name.trim_end_matches(" Team")),
            role: Role::Crew,
            cost: Points(0),
            ..bought.clone()
        };
        crewman.weapons.retain(|weapon| !weapon.is(Trait::Mounted));
        bought.weapons.retain(|weapon| weapon.is(Trait::Mounted));
        bought.name = bought.name.trim_end_matches(" Team").to_owned();
        Ok([vec![bought], vec![crewman; crew.get().into()]].concat())
    }

    /// The row as it is printed; a team's has the weapons of gun and crew together.
    pub fn profile(self, upgrades: &[&Upgrade]) -> Result<Profile, BadRow> {
        let Self {
            lists, entry, row, ..
        } = self;
        let mut rules = [entry.rules.as_slice(), &row.rules].concat();
        rules.extend(upgrades.iter().map(|upgrade| upgrade.grants));
        rules.extend((!self.army.human).then_some(Special::Alien));

        let issued = row.weapons.iter().map(|key| lists.weapon(key));
        let mut weapons = issued.collect::<Result<Vec<_>, _>>()?;
        if rules.contains(&Special::Power(Power::Obliterate)) {
            weapons.push(lists.weapon(&OBLITERATE)?);
        }
        if !weapons.iter().any(Weapon::is_wielded_in_combat) {
            weapons.push(lists.weapon(&IMPROVISED)?);
        }
        let profile = Profile {
            id: row.id.clone(),
            name: row.name.clone(),
            role: row.role,
            stats: entry.stats,
            cost: row.cost + upgrades.iter().map(|upgrade| upgrade.cost).sum(),
            weapons,
            rules,
            vehicle: entry.vehicle.clone(),
        };
        match bounds::outlandish_part(&profile) {
            Some(part) => Err(BadRow::Outlandish(profile.id, part)),
            None => Ok(profile),
        }
    }
}
