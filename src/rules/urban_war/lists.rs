//! The force lists, and buying one model from them.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::armoury::Weapon;
use super::profile::{Calibre, Profile, Role, Special};
use crate::engine::{self, ListedModel};
use crate::files::assets;
use crate::force::{ModelSpec, Points};
use crate::id::{Id, Unknown};
use crate::rules::void_system::Stats;

const UNARMED: Id = Id::literal("unarmed");

pub struct Lists {
    pub factions: Vec<(Id, Faction)>,
    pub armoury: Vec<Weapon>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Faction {
    pub name: String,
    pub quotas: Vec<Quota>,
    pub entries: Vec<Entry>,
}

/// One model of `calibre` is allowed for every `per` models of the calibres in `of`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quota {
    pub calibre: Calibre,
    pub per: usize,
    pub of: Vec<Calibre>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub id: Id,
    name: String,
    pub role: Role,
    stats: Stats,
    #[serde(default)]
    rules: Vec<Special>,
    kits: Vec<Kit>,
}

/// One row of equipment, with its price at each calibre that is for sale.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Kit {
    weapons: Vec<Id>,
    costs: BTreeMap<Calibre, Points>,
}

/// One way of buying an entry.
#[derive(Clone, Copy)]
struct Variant<'a> {
    kit: &'a Kit,
    calibre: Calibre,
    cost: Points,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum NotForSale {
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error("`{model}` has no option `{option}`; it may take {offered}")]
    Option {
        model: Id,
        option: Id,
        offered: String,
    },
    #[error("`{0}` is not for sale: a model has one calibre and one set of equipment")]
    Combination(ModelSpec),
    #[error("`{0}` or a weapon of its has a figure out of range, or it has nothing to fight with")]
    Implausible(Id),
}

impl Lists {
    pub fn load() -> Self {
        Self {
            factions: assets::load_folder("urban-war/factions"),
            armoury: assets::gather("urban-war/weapons", |it| &it.id),
        }
    }

    /// One model of a spec, whatever its count. A player's own list may reuse the ids of another,
    /// so the buyer's faction is searched first.
    pub fn buy(&self, spec: &ModelSpec, buyer: Option<&Id>) -> Result<Profile, NotForSale> {
        let mut factions: Vec<_> = self.factions.iter().collect();
        factions.sort_by_key(|(id, _)| Some(id) != buyer);
        let entries = factions.iter().flat_map(|(_, it)| &it.entries);
        let entry = spec.model.find_in("model", entries, |entry| &entry.id)?;
        let Variant { kit, calibre, cost } = entry.variant(spec)?;
        let weapons = kit.weapons.iter().map(|id| self.weapon(id));
        let mut weapons = weapons.collect::<Result<Vec<_>, _>>()?;
        if weapons.iter().all(|weapon| weapon.lines.cc.is_none()) {
            weapons.push(self.weapon(&UNARMED)?);
        }
        let profile = Profile {
            id: entry.id.clone(),
            name: entry.name.clone(),
            role: entry.role,
            stats: entry.stats,
            calibre,
            cost,
            weapons,
            rules: entry.rules.clone(),
            leads: false,
        };
        if !profile.is_plausible() {
            return Err(NotForSale::Implausible(profile.id));
        }
        Ok(profile)
    }

    /// For menus and the force builder.
    pub fn listing(&self) -> Vec<engine::Faction> {
        let listed = |(id, faction): &(Id, Faction)| engine::Faction {
            id: id.clone(),
            name: faction.name.clone(),
            models: faction.entries.iter().filter_map(Entry::listing).collect(),
            units: faction.entries.iter().map(Entry::smallest_unit).collect(),
        };
        self.factions.iter().map(listed).collect()
    }

    pub fn weapon_names(&self) -> Vec<(Id, String)> {
        let named = |weapon: &Weapon| (weapon.id.clone(), weapon.name.to_string());
        self.armoury.iter().map(named).collect()
    }

    fn weapon(&self, id: &Id) -> Result<Weapon, Unknown> {
        id.find_in("weapon", &self.armoury, |it| &it.id).cloned()
    }
}

impl Entry {
    /// The default comes first: the first kit, at its lowest calibre.
    fn variants(&self) -> impl Iterator<Item = Variant<'_>> {
        self.kits.iter().flat_map(|kit| {
            let costs = kit.costs.iter();
            costs.map(move |(&calibre, &cost)| Variant { kit, calibre, cost })
        })
    }

    /// A variant is named by its calibre and, where there is a choice of kits, by its first weapon.
    fn names(&self, variant: Variant<'_>) -> Vec<Id> {
        let kit = variant.kit.weapons.first().filter(|_| self.kits.len() > 1);
        let calibre = Id::new(&variant.calibre.to_string());
        [calibre].into_iter().chain(kit.cloned()).collect()
    }

    /// Each with the price of the first variant that has it.
    fn options(&self) -> BTreeMap<Id, Points> {
        let mut options = BTreeMap::new();
        for variant in self.variants() {
            for name in self.names(variant) {
                options.entry(name).or_insert(variant.cost);
            }
        }
        options
    }

    fn variant(&self, spec: &ModelSpec) -> Result<Variant<'_>, NotForSale> {
        let offered = self.options();
        if let Some(option) = spec.options.iter().find(|it| !offered.contains_key(it)) {
            let offered: Vec<_> = offered.keys().map(Id::as_str).collect();
            return Err(NotForSale::Option {
                model: self.id.clone(),
                option: option.clone(),
                offered: offered.join(", "),
            });
        }
        let is_named = |&variant: &Variant<'_>| {
            let names = self.names(variant);
            spec.options.iter().all(|option| names.contains(option))
        };
        let found = self.variants().find(is_named);
        found.ok_or_else(|| NotForSale::Combination(spec.clone()))
    }

    fn listing(&self) -> Option<ListedModel> {
        let standard = self.variants().next()?;
        let included = self.names(standard);
        let options = self.options().into_iter();
        let extras = options.filter(|(option, _)| !included.contains(option));
        Some(ListedModel {
            id: self.id.clone(),
            name: self.name.clone(),
            points: standard.cost,
            options: extras
                .map(|(it, cost)| (it, cost - standard.cost))
                .collect(),
        })
    }

    fn smallest_unit(&self) -> Vec<ModelSpec> {
        vec![ModelSpec {
            count: 1,
            model: self.id.clone(),
            options: Vec::new(),
        }]
    }
}
