//! The force lists: what each faction may field, and at what price.

mod entry;
mod limits;
mod muster;

use std::collections::BTreeMap;

use serde::Deserialize;

pub use entry::{Choice, Effect, Entry, Upgrade};
pub use limits::{Allowance, Limit, Quota, UnitType};
pub use muster::RACE;

use super::profile::Ability;
use super::weapon::Weapon;
use crate::engine;
use crate::files::assets;
use crate::force::ModelSpec;
use crate::id::Id;

#[derive(Debug, Clone, Default, Deserialize)]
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
    #[serde(skip)]
    pub weapons: BTreeMap<Id, Weapon>,
}

/// The printed factions, by id.
#[derive(Debug)]
pub struct ForceLists(Vec<(Id, Faction)>);

impl ForceLists {
    pub fn load() -> Self {
        let arsenals = assets::load_folder::<Vec<Weapon>>("vor/weapons");
        let weapons = arsenals.into_iter().flat_map(|(_, arsenal)| arsenal);
        let weapons: BTreeMap<_, _> = weapons.map(|it| (it.id.clone(), it)).collect();
        let vehicles: Faction = assets::load("vor/vehicles.ron");
        let mut factions: Vec<(Id, Faction)> = assets::load_folder("vor/factions");
        for (_, faction) in &mut factions {
            faction.weapons.clone_from(&weapons);
            if faction.drives {
                faction.models.extend_from_slice(&vehicles.models);
                faction.units.extend_from_slice(&vehicles.units);
                faction.limits.extend_from_slice(&vehicles.limits);
            }
        }
        Self(factions)
    }

    pub fn catalogue(&self) -> Vec<engine::Faction> {
        let listed = |(id, faction): &(Id, Faction)| engine::Faction {
            id: id.clone(),
            name: faction.name.clone(),
            models: faction.models.iter().map(Entry::listing).collect(),
            units: faction.units.iter().map(smallest_unit).collect(),
        };
        self.0.iter().map(listed).collect()
    }

    /// Every model with a faction that fields it. Vehicles come once for each.
    fn entries(&self) -> impl Iterator<Item = (&Faction, &Entry)> + Clone {
        let factions = self.0.iter().map(|(_, faction)| faction);
        factions.flat_map(|faction| faction.models.iter().map(move |entry| (faction, entry)))
    }
}

fn smallest_unit(kind: &UnitType) -> Vec<ModelSpec> {
    let spec = |count, model: &Id| ModelSpec {
        count,
        model: model.clone(),
        options: Vec::new(),
    };
    let leader = kind.leader.iter().map(|leader| spec(1, leader));
    leader
        .chain([spec(kind.size.0 as u16, &kind.model)])
        .collect()
}

impl Faction {
    fn entry(&self, id: &Id) -> Option<&Entry> {
        self.models.iter().find(|entry| entry.id == *id)
    }
}
