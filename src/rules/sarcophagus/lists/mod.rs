//! The army lists and armories, as `assets/sarcophagus` gives them.

mod abilities;
mod accolades;
mod amount;
mod armor;
mod gear;
mod model;
mod parts;
mod traits;
mod weapon;

use serde::{Deserialize, Serialize};

use crate::files::assets;
use crate::force::{ModelSpec, Points};
use crate::id::{Id, Unknown};

pub use abilities::{ABILITIES, Ability};
pub use accolades::{ACCOLADES, Feat};
pub use amount::Amount;
pub use armor::{Armor, Quirk};
pub use gear::{Gear, Grenade, Payload, Snare, Use};
pub use model::{Ban, Class, Entry, Nature, Size, Stats};
pub use parts::{Harm, Part, PerPart, Thresholds};
pub use traits::{TRAITS, Trait};
pub use weapon::{Mode, Tag, Weapon, WeaponKind};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Lists {
    pub factions: Vec<(Id, Faction)>,
    /// In the order of the d4.
    pub neutrals: Vec<Neutrals>,
    pub auxiliaries: Vec<Entry>,
    weapons: Vec<Weapon>,
    armor: Vec<Armor>,
    gear: Vec<Gear>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Faction {
    pub name: String,
    pub models: Vec<Entry>,
}

/// The terms on which an item is sold.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sale {
    pub price: Points,
    /// Factions.
    pub to: Vec<Id>,
    pub license: Option<License>,
}

/// Who must have a trait before an item may be bought.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum License {
    Own(Trait),
    Warband(Trait),
}

/// One kind of neutral.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Neutrals {
    pub name: String,
    roll: u8,
    pub groups: Vec<Vec<ModelSpec>>,
    pub models: Vec<Entry>,
}

#[derive(Debug, Clone, Copy)]
pub enum Item<'a> {
    Weapon(&'a Weapon),
    Armor(&'a Armor),
    Gear(&'a Gear),
}

impl<'a> Item<'a> {
    pub fn id(self) -> &'a Id {
        match self {
            Self::Weapon(weapon) => &weapon.id,
            Self::Armor(armor) => &armor.id,
            Self::Gear(gear) => &gear.id,
        }
    }

    pub fn name(self) -> &'a str {
        match self {
            Self::Weapon(weapon) => &weapon.name,
            Self::Armor(armor) => &armor.name,
            Self::Gear(gear) => &gear.name,
        }
    }

    pub fn weight(self) -> i32 {
        match self {
            Self::Weapon(weapon) => weapon.weight,
            Self::Armor(armor) => armor.weight,
            Self::Gear(gear) => gear.weight,
        }
    }

    pub fn sale(self) -> Option<&'a Sale> {
        match self {
            Self::Weapon(weapon) => weapon.sale.as_ref(),
            Self::Armor(armor) => armor.sale.as_ref(),
            Self::Gear(gear) => gear.sale.as_ref(),
        }
    }
}

impl Lists {
    pub fn load() -> Self {
        let neutrals = assets::load_folder("sarcophagus/neutrals").into_iter();
        let mut neutrals: Vec<Neutrals> = neutrals.map(|(_, kind)| kind).collect();
        neutrals.sort_by_key(|kind| kind.roll);
        Self {
            factions: assets::load_folder("sarcophagus/factions"),
            neutrals,
            auxiliaries: assets::load("sarcophagus/auxiliaries.ron"),
            weapons: assets::gather("sarcophagus/weapons", |it| &it.id),
            armor: assets::gather("sarcophagus/armor", |it| &it.id),
            gear: assets::gather("sarcophagus/gear", |it| &it.id),
        }
    }

    pub fn faction(&self, id: &Id) -> Result<&Faction, Unknown> {
        let found = id.find_in("faction", &self.factions, |(id, _)| id);
        found.map(|(_, faction)| faction)
    }

    /// None for a model that is not for hire.
    pub fn faction_of(&self, model: &Entry) -> Option<&Id> {
        let lists = |faction: &Faction| faction.models.iter().any(|own| own.id == model.id);
        let found = self.factions.iter().find(|(_, faction)| lists(faction));
        found.map(|(id, _)| id)
    }

    pub fn model(&self, id: &Id) -> Result<&Entry, Unknown> {
        let for_hire = self
            .factions
            .iter()
            .flat_map(|(_, faction)| &faction.models);
        let neutrals = self.neutrals.iter().flat_map(|kind| &kind.models);
        let all = for_hire.chain(&self.auxiliaries).chain(neutrals);
        id.find_in("model", all, |model| &model.id)
    }

    pub fn weapon(&self, id: &Id) -> Result<&Weapon, Unknown> {
        let usable = self
            .weapons
            .iter()
            .filter(|weapon| !weapon.modes.is_empty());
        id.find_in("weapon", usable, |weapon| &weapon.id)
    }

    pub fn armor(&self, id: &Id) -> Result<&Armor, Unknown> {
        id.find_in("armor", &self.armor, |armor| &armor.id)
    }

    pub fn gear(&self, id: &Id) -> Result<&Gear, Unknown> {
        id.find_in("gear", &self.gear, |gear| &gear.id)
    }

    fn items(&self) -> impl Iterator<Item = Item<'_>> {
        let weapons = self
            .weapons
            .iter()
            .filter(|weapon| !weapon.modes.is_empty())
            .map(Item::Weapon);
        let armor = self.armor.iter().map(Item::Armor);
        weapons.chain(armor).chain(self.gear.iter().map(Item::Gear))
    }

    pub fn item(&self, id: &Id) -> Option<Item<'_>> {
        self.items().find(|item| item.id() == id)
    }

    /// Everything with a price, in any armory.
    pub fn wares(&self) -> impl Iterator<Item = (Item<'_>, &Sale)> {
        self.items().filter_map(|item| Some((item, item.sale()?)))
    }
}

/// `CloseOrder` as `Close Order`.
pub fn spaced(camel_case: &str) -> String {
    let mut words = String::new();
    for letter in camel_case.chars() {
        if letter.is_uppercase() && !words.is_empty() {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}
