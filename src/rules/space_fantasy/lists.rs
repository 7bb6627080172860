//! The army lists, which are this project's own: the book has none.

use serde::{Deserialize, Deserializer, Serialize};

use super::characteristics::{Body, Level, Profile, Stats, Trait, Weapon};
use super::doctrine::{Doctrine, Teaching};
use super::scenario::Mission;
use crate::files::assets;
use crate::force::{ModelSpec, Points};
use crate::id::{Id, Unknown};

#[derive(Debug)]
pub struct Lists {
    pub factions: Vec<Faction>,
    pub options: Vec<Upgrade>,
    pub scenarios: Vec<(Id, Mission)>,
    weapons: Vec<Weapon>,
    levels: Vec<Establishment>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Faction {
    pub id: Id,
    pub name: String,
    pub models: Vec<Listing>,
    pub entries: Vec<Pattern>,
    pub doctrines: Vec<Teaching>,
}

/// A model as the list has it, before options.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Listing {
    pub id: Id,
    pub name: String,
    #[serde(deserialize_with = "price")]
    pub points: Points,
    pub stats: Stats,
    body: Body,
    weapons: Vec<Id>,
}

/// What one entry of a force file may hold.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pattern {
    pub role: Role,
    pub models: Vec<Quota>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quota {
    pub model: Id,
    pub least: u16,
    pub most: u16,
}

/// The part that a unit plays in its force.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Officer,
    Squad,
    Weapons,
    Elite,
    Battery,
    /// Bought with its battery.
    Spotter,
    Beasts,
    Seer,
    Car,
    Tank,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upgrade {
    pub id: Id,
    #[serde(deserialize_with = "price")]
    pub points: Points,
    /// Whether it counts against the unit's few special weapons.
    #[serde(default)]
    pub special: bool,
    gives: Gift,
    /// Each model that may take it, with the weapon that it gives up.
    pub takers: Vec<(Id, Option<Id>)>,
}

#[derive(Debug, Deserialize)]
enum Gift {
    Weapon(Id),
    Doctrine(Doctrine),
}

/// What a level of command holds, and what it allows when it is the top one.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Establishment {
    level: Level,
    pub least: usize,
    pub most: usize,
    pub support: usize,
    pub limits: Vec<(Role, usize)>,
    /// Width and depth.
    pub table: (i16, i16),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadOption {
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error("{model} cannot take +{option}")]
    NotOffered { model: Id, option: Id },
    #[error("{model} takes +{option} twice")]
    Repeated { model: Id, option: Id },
    #[error("{model} has already given up the {weapon} that +{option} replaces")]
    AlreadyReplaced { model: Id, option: Id, weapon: Id },
}

/// A model with as many of its options as it may take. It is charged for them all.
#[derive(Debug)]
pub struct Equipped<'a> {
    pub profile: Profile,
    pub faction: &'a Faction,
    pub special_weapons: usize,
    pub faults: Vec<BadOption>,
}

impl Role {
    /// An Independent Leader joins no unit, and does not count toward a command's strength.
    pub fn is_independent(self) -> bool {
        matches!(self, Self::Officer | Self::Seer)
    }
}

/// Bounded, so that no price in a player's own list can overflow the weighing of a volley.
fn price<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Points, D::Error> {
    u16::deserialize(deserializer).map(|points| Points(points.into()))
}

impl Lists {
    pub fn load() -> Self {
        let factions = assets::load_folder("space-fantasy/factions");
        Self {
            factions: factions.into_iter().map(|(_, faction)| faction).collect(),
            options: assets::gather("space-fantasy/options", |it| &it.id),
            scenarios: assets::load_folder("space-fantasy/scenarios"),
            weapons: assets::gather("space-fantasy/weapons", |it| &it.id),
            levels: assets::load("space-fantasy/levels.ron"),
        }
    }

    pub fn faction(&self, id: &Id) -> Result<&Faction, Unknown> {
        id.find_in("faction", &self.factions, |faction| &faction.id)
    }

    pub fn establishment(&self, level: Level) -> &Establishment {
        let found = self.levels.iter().find(|listed| listed.level == level);
        found.expect("every level is listed")
    }

    /// Where two factions list a model, the buyer's own comes first.
    pub fn equip(&self, spec: &ModelSpec, buyer: Option<&Id>) -> Result<Equipped<'_>, Unknown> {
        let (faction, listing) = self.listing(&spec.model, buyer)?;
        let mut model = Equipped {
            profile: Profile {
                id: listing.id.clone(),
                name: listing.name.clone(),
                points: listing.points,
                stats: listing.stats.clone(),
                body: listing.body,
                weapons: listing
                    .weapons
                    .iter()
                    .map(|id| self.weapon(id))
                    .collect::<Result<_, _>>()?,
                specialist: false,
            },
            faction,
            special_weapons: 0,
            faults: Vec::new(),
        };
        for (index, option) in spec.options.iter().enumerate() {
            if let Err(fault) = self.take(&mut model, option, &spec.options[..index]) {
                model.faults.push(fault);
            }
        }
        Ok(model)
    }

    fn listing(&self, id: &Id, buyer: Option<&Id>) -> Result<(&Faction, &Listing), Unknown> {
        let all = self.factions.iter().flat_map(|faction| {
            let models = faction.models.iter();
            models.map(move |listing| (faction, listing))
        });
        let found = all.clone().filter(|(_, listing)| listing.id == *id);
        let found = found.min_by_key(|(faction, _)| Some(&faction.id) != buyer);
        found.ok_or_else(|| Unknown::new("model", id.as_str(), all.map(|(_, listing)| &listing.id)))
    }

    fn weapon(&self, id: &Id) -> Result<Weapon, Unknown> {
        id.find_in("weapon", &self.weapons, |weapon| &weapon.id)
            .cloned()
    }

    fn take(
        &self,
        equipped: &mut Equipped<'_>,
        option: &Id,
        taken: &[Id],
    ) -> Result<(), BadOption> {
        let upgrade = option.find_in("option", &self.options, |upgrade| &upgrade.id)?;
        let profile = &mut equipped.profile;
        profile.points += upgrade.points;
        let (model, option) = (profile.id.clone(), option.clone());
        if taken.contains(&option) {
            return Err(BadOption::Repeated { model, option });
        }
        let Some((_, replaces)) = upgrade.takers.iter().find(|(taker, _)| *taker == model) else {
            return Err(BadOption::NotOffered { model, option });
        };
        let mut slot = profile.weapons.len();
        if let Some(weapon) = replaces.clone() {
            let carried = profile.weapons.iter().position(|it| it.id == weapon);
            slot = carried.ok_or(BadOption::AlreadyReplaced {
                model,
                option,
                weapon,
            })?;
            profile.weapons.remove(slot);
        }
        match &upgrade.gives {
            Gift::Weapon(id) => profile.weapons.insert(slot, self.weapon(id)?),
            Gift::Doctrine(doctrine) => profile.stats.traits.push(Trait::Confers(*doctrine)),
        }
        profile.specialist |= upgrade.special;
        equipped.special_weapons += usize::from(upgrade.special);
        Ok(())
    }
}
