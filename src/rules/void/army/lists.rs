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
    /// Singular, since the log makes it the subject of its sentences.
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
    #[error("`{0}` has a figure in its {1} that is missing, too large or too small")]
    Outlandish(Id, &'static str),
    #[error("`{0}` has the wrong role: `Gun` is for the row of a team, and no row is `Crew`")]
    Miscast(Id),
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

    /// Where two lists use one id, an army means its own row.
    pub fn find(&self, model: &Id, army: Option<&Army>) -> Result<Listing<'_>, Unknown> {
        let known = || self.listings().map(|listing| &listing.row.id);
        let namesakes = self.listings().filter(|listing| listing.row.id == *model);
        let found = namesakes.min_by_key(|listing| {
            army.map(|army| (!listing.is_printed_in(army), !listing.is_open_to(army)))
        });
        found.ok_or_else(|| Unknown::new("model", model.as_str(), known()))
    }

    /// What an army may take: its own rows, and then those that it borrows and has not replaced.
    pub fn open_to(&self, army: &Army) -> Vec<Listing<'_>> {
        let (mut rows, mut borrowed): (Vec<_>, Vec<_>) = self
            .listings()
            .filter(|listing| listing.is_open_to(army))
            .partition(|listing| listing.is_printed_in(army));
        borrowed.retain(|listing| rows.iter().all(|own| own.row.id != listing.row.id));
        rows.append(&mut borrowed);
        rows
    }

    fn weapon(&self, key: &Id) -> Result<Weapon, Unknown> {
        let weapon = self.armoury.get(key).cloned();
        weapon.ok_or_else(|| Unknown::new("weapon", key.as_str(), self.armoury.keys()))
    }
}

impl<'a> Listing<'a> {
    fn is_printed_in(self, army: &Army) -> bool {
        std::ptr::eq(self.army, army)
    }

    pub fn is_open_to(self, army: &Army) -> bool {
        self.is_printed_in(army) || (army.human && self.entry.common)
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
        let is_team = matches!(entry.structure, Structure::Team { .. });
        if row.role == Role::Crew || is_team != (row.role == Role::Gun) {
            return Err(BadRow::Miscast(row.id.clone()));
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::void::profile::Damage;

    fn entry_mut<'a>(army: &'a mut Army, id: &str) -> &'a mut Entry {
        let mut entries = army.entries.iter_mut();
        entries.find(|entry| entry.id.as_str() == id).unwrap()
    }

    fn army_mut<'a>(lists: &'a mut Lists, id: &str) -> &'a mut Army {
        let mut armies = lists.armies.iter_mut();
        &mut armies.find(|(it, _)| it.as_str() == id).unwrap().1
    }

    fn fault(lists: &Lists, model: &str) -> String {
        let listing = lists.find(&Id::new(model), None).unwrap();
        listing.models(&[]).unwrap_err().to_string()
    }

    #[test]
    fn rows_that_no_game_could_use_are_refused() {
        let mut lists = Lists::load();
        let pack = lists.armoury.get_mut(&Id::new("explosives-pack")).unwrap();
        pack.lines.short = None;
        let marines = entry_mut(army_mut(&mut lists, "viridians"), "marines");
        marines.rows[0].role = Role::Gun;
        marines.rows[1].cost = Points(i32::MAX);
        let korvus = entry_mut(army_mut(&mut lists, "vasa"), "korvus");
        let blast = Some(i32::MIN);
        korvus.vehicle.as_mut().unwrap().damage_table = vec![Damage::Drive { blast }];

        assert!(fault(&lists, "suicide-bomber").contains("its weapons"));
        assert!(fault(&lists, "marine").contains("wrong role"));
        assert!(fault(&lists, "marine-chain-gunner").contains("its cost"));
        assert!(fault(&lists, "korvus").contains("its vehicle"));
    }

    #[test]
    fn an_edited_copy_of_a_list_uses_its_own_rows() {
        let mut armies = Lists::load().armies.into_iter();
        let (_, mut copy) = armies.find(|(id, _)| id.as_str() == "viridians").unwrap();
        entry_mut(&mut copy, "marines").rows[0].cost = Points(5);
        let mut lists = Lists::load();
        lists.armies.push((Id::new("rebels"), copy));

        let marine = Id::new("marine");
        let price = |faction| {
            let army = lists.army(&Id::new(faction)).ok();
            lists.find(&marine, army).unwrap().row.cost
        };
        assert_eq!(["viridians", "rebels"].map(price), [17, 5].map(Points));
        let open = lists.open_to(lists.army(&Id::new("rebels")).unwrap());
        assert_eq!(open.iter().filter(|it| it.row.id == marine).count(), 1);
    }
}
