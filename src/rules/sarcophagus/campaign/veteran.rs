//! One member of a warband, as it is between sorties.

use super::common::*;
use super::mutation::Growth;
use crate::rules::sarcophagus::fighter::{Fighter, Profile};
use crate::rules::sarcophagus::lists::{Ability, Ban, PerPart, Quirk};
use crate::rules::sarcophagus::warband::Recruit;

/// An item in somebody's kit or in a Warchest.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Owned {
    pub id: Id,
    /// Starting kit adds nothing to a model's cost, and sells at half.
    pub is_issued: bool,
}

impl Owned {
    pub fn new(id: Id) -> Self {
        Self {
            id,
            is_issued: false,
        }
    }

    pub fn item<'a>(&self, lists: &'a Lists) -> Option<Item<'a>> {
        lists.item(&self.id)
    }

    /// Nothing for what no armory sells.
    pub fn price(&self, lists: &Lists) -> Points {
        self.item(lists)
            .and_then(Item::sale)
            .map(|sale| sale.price)
            .unwrap_or_default()
    }

    pub fn weight(&self, lists: &Lists) -> i32 {
        self.item(lists).map_or(0, Item::weight)
    }

    pub fn name(&self, lists: &Lists) -> String {
        self.item(lists)
            .map_or_else(|| self.id.to_string(), |item| item.name().to_owned())
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Veteran {
    /// Its cost here is that of the model alone, and its armor is in its kit.
    pub profile: Profile,
    pub traits: Vec<Trait>,
    pub abilities: Vec<Ability>,
    /// Weapons in loadout order, with its armor and gear.
    pub kit: Vec<Owned>,
    pub damage: PerPart<i32>,
    pub growth: Option<Growth>,
    pub xp: i32,
    pub accolade: Option<Feat>,
    /// Its steps toward accolades.
    pub feats: Vec<Feat>,
    /// Whom it injured in its last sortie.
    pub rivals: Vec<ModelId>,
    pub standing: Standing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    Serving,
    /// It misses the next sortie.
    Resting,
    /// Hired for a finale only.
    Borrowed,
    Prisoner,
    Dead,
    Discharged,
}

impl Veteran {
    pub fn new(recruit: &Recruit) -> Self {
        let fighter = recruit.enlist();
        Self {
            profile: Profile {
                cost: recruit.entry.price,
                ..Profile::clone(&fighter.profile)
            },
            traits: fighter.traits,
            abilities: fighter.abilities,
            kit: recruit
                .kit()
                .map(|(id, is_issued)| Owned {
                    id: id.clone(),
                    is_issued,
                })
                .collect(),
            damage: PerPart::default(),
            growth: None,
            xp: 0,
            accolade: None,
            feats: Vec::new(),
            rivals: Vec::new(),
            standing: Standing::Serving,
        }
    }

    /// As it takes the field.
    pub fn fighter(&self, lists: &Lists) -> Fighter {
        let (mut weapons, mut gear, mut profile) = (Vec::new(), Vec::new(), self.profile.clone());
        (profile.cost, profile.armor.value) = (self.cost(lists), 0);
        let grown = self.growth.and_then(Growth::weapon);
        for item in self
            .kit
            .iter()
            .filter_map(|owned| owned.item(lists))
            .chain(grown.and_then(|id| lists.item(&id)))
        {
            match item {
                Item::Weapon(weapon) => weapons.push(weapon),
                Item::Armor(armor) => profile.armor = armor.clone(),
                Item::Gear(packed) => gear.push(packed),
            }
        }
        let mut traits = self.traits.clone();
        if let Some(growth) = self.growth {
            growth.reshape(&mut profile, &mut traits);
        }
        let mut fighter = Fighter::new(Arc::new(profile), traits, self.abilities.clone());
        fighter.equip(weapons.into_iter(), gear.into_iter());
        fighter.body.damage = self.damage;
        fighter.loosen_grip();
        fighter
    }

    pub fn cost(&self, lists: &Lists) -> Points {
        self.profile.cost
            + self
                .kit
                .iter()
                .filter(|owned| !owned.is_issued)
                .map(|owned| owned.price(lists))
                .sum()
    }

    pub fn load(&self, lists: &Lists) -> i32 {
        self.kit.iter().map(|owned| owned.weight(lists)).sum()
    }

    /// Whether an item of its kit can be taken from it.
    pub fn can_part_with(&self, lists: &Lists, owned: &Owned) -> bool {
        match owned.item(lists) {
            Some(Item::Weapon(weapon)) => {
                weapon.weight > 0 && !self.profile.natures.contains(&Nature::BuiltInWeapons)
            }
            Some(Item::Armor(armor)) => {
                let entry = lists.model(&self.profile.id);
                let is_built_in = entry.is_ok_and(|it| it.hiring.bans.contains(&Ban::Armor));
                !is_built_in && (armor.sale.is_some() || armor.quirk == Some(Quirk::Aegis))
            }
            Some(Item::Gear(_)) | None => true,
        }
    }

    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    pub fn is_leader(&self) -> bool {
        self.profile.class == Class::Leader
    }

    /// In the warband, whether or not it can fight.
    pub fn is_on_the_books(&self) -> bool {
        matches!(
            self.standing,
            Standing::Serving | Standing::Resting | Standing::Borrowed
        )
    }

    pub fn harm(&self, part: Part) -> Harm {
        self.profile.parts[part].harm(self.damage[part])
    }

    /// A destroyed part counts as two.
    pub fn injuries(&self) -> usize {
        Part::ALL
            .into_iter()
            .map(|part| self.harm(part) as usize)
            .sum()
    }

    /// Between sorties a part is sound, just injured or destroyed: scratches are forgotten.
    pub fn set_harm(&mut self, part: Part, harm: Harm) {
        let thresholds = self.profile.parts[part];
        self.damage[part] = match harm {
            Harm::Sound => 0,
            Harm::Injured => thresholds.injured_at(),
            Harm::Destroyed => thresholds.destroyed_at(),
        };
    }

    pub fn heal(&mut self) {
        self.damage = PerPart::default();
    }
}
