//! The force lists: what each faction may field, and at what price.

mod entry;
mod limits;
mod muster;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use entry::{Choice, Effect, Entry, Upgrade};
pub use limits::{Allowance, Limit, Quota, UnitType};
pub use muster::RACE;

use super::profile::Ability;
use super::weapon::Weapon;
use crate::engine;
use crate::files::assets;
use crate::id::Id;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Faction {
    pub name: String,
    /// Those of all its infantry.
    #[serde(default)]
    pub abilities: Vec<Ability>,
    /// Whether it may field the generic vehicles.
    #[serde(default)]
    pub drives: bool,
    pub models: Vec<Entry>,
    pub units: Vec<UnitType>,
    pub limits: Vec<Limit>,
    /// Those of its own file, and then those of the shared arsenals.
    #[serde(default)]
    pub weapons: BTreeMap<Id, Weapon>,
}

/// The printed factions, by id.
#[derive(Debug, Serialize, Deserialize)]
pub struct ForceLists(Vec<(Id, Faction)>);

impl ForceLists {
    pub fn load() -> Self {
        let arsenals = assets::load_folder::<Vec<Weapon>>("vor/weapons");
        let weapons = arsenals.into_iter().flat_map(|(_, arsenal)| arsenal);
        let weapons: BTreeMap<_, _> = weapons.map(|it| (it.id.clone(), it)).collect();
        let vehicles: Faction = assets::load("vor/vehicles.ron");
        let mut factions: Vec<(Id, Faction)> = assets::load_folder("vor/factions");
        for (_, faction) in &mut factions {
            faction.stock(&weapons);
            if faction.drives {
                faction.models.extend_from_slice(&vehicles.models);
                faction.units.extend_from_slice(&vehicles.units);
                faction.limits.extend_from_slice(&vehicles.limits);
            }
        }
        Self(factions)
    }

    /// Without the factions that are not among these.
    pub fn only(&self, factions: &[&Id]) -> Self {
        Self(
            self.0
                .iter()
                .filter(|(id, _)| factions.contains(&id))
                .cloned()
                .collect(),
        )
    }

    pub fn catalogue(&self) -> Vec<engine::Faction> {
        let listed = |(id, faction): &(Id, Faction)| engine::Faction {
            id: id.clone(),
            name: faction.name.clone(),
            models: faction.models.iter().map(Entry::listing).collect(),
            units: faction
                .units
                .iter()
                .map(|kind| kind.of_size(kind.size.0))
                .collect(),
        };
        self.0.iter().map(listed).collect()
    }

    pub fn weapon_names(&self) -> Vec<(Id, String)> {
        let weapons = self.0.iter().flat_map(|(_, faction)| &faction.weapons);
        let names = weapons.map(|(id, weapon)| (id.clone(), weapon.name.to_string()));
        names.collect()
    }

    /// Every model with a faction that fields it. Vehicles come once for each.
    fn entries(&self) -> impl Iterator<Item = (&Faction, &Entry)> + Clone {
        let factions = self.0.iter().map(|(_, faction)| faction);
        factions.flat_map(|faction| faction.models.iter().map(move |entry| (faction, entry)))
    }
}

impl Faction {
    /// A weapon of its own is kept in place of a shared one with the same id.
    fn stock(&mut self, shared: &BTreeMap<Id, Weapon>) {
        let own = std::mem::replace(&mut self.weapons, shared.clone());
        self.weapons.extend(own);
    }

    pub fn entry(&self, id: &Id) -> Option<&Entry> {
        self.models.iter().find(|entry| entry.id == *id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Ruleset;
    use crate::force::{Force, ForceUnit};
    use crate::rules::vor::Vor;

    #[test]
    fn an_option_may_go_by_the_printed_name_of_its_weapon() {
        let force = Force {
            rules: Id::literal("vor"),
            name: "Patrol".into(),
            faction: Id::literal("union"),
            units: vec![ForceUnit {
                models: vec!["Infantry +Rottweiler +Bulldog rifle".parse().unwrap()],
                ..ForceUnit::default()
            }],
            extras: BTreeMap::new(),
        };
        let respelt = Vor::load().catalogue().respelt(&force);
        assert_eq!(
            respelt.units[0].models[0].to_string(),
            "standard-infantry +rottweiler-machine-gun +bulldog-support-rifle"
        );
    }

    #[test]
    fn a_faction_keeps_the_weapons_of_its_own_file() {
        let mut faction: Faction = ron::from_str(
            r#"#![enable(implicit_some)]
            (name: "Militia", models: [], units: [], limits: [], weapons: {
                "pug-pistol": (id: "pug-pistol", name: "Old pistol", cost: 2, uses: 1,
                    delivery: Ranged([(Short, 12, 1)]), power: Fixed(4)),
            })"#,
        )
        .unwrap();
        faction.stock(&ForceLists::load().0[0].1.weapons);
        let name = |id| &faction.weapons[&Id::literal(id)].name;
        assert_eq!(name("pug-pistol"), "Old pistol");
        assert_eq!(name("rottweiler-machine-gun"), "Rottweiler");
    }
}
