//! One model's entry in a force list, and equipping it.

use serde::{Deserialize, Serialize};

use super::Faction;
use crate::engine::ListedModel;
use crate::force::{Bill, Points};
use crate::id::{Id, hint};
use crate::rules::vor::profile::{Ability, Profile, Size, Stats, Vehicle};
use crate::rules::vor::weapon::{Trait, Weapon};

/// Bounds what a player's own faction file may say.
const HIGHEST_STAT: i32 = 40;
const HIGHEST_PRICE: Points = Points(5000);

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub id: Id,
    pub name: String,
    pub points: Points,
    pub size: Size,
    pub stats: Stats,
    pub vehicle: Option<Vehicle>,
    /// A staff is listed twice, once for each end.
    #[serde(default)]
    pub weapons: Vec<Id>,
    #[serde(default)]
    pub abilities: Vec<Ability>,
    #[serde(default)]
    pub options: Vec<Upgrade>,
    #[serde(default)]
    pub choices: Vec<Choice>,
    /// How `points` comes about, for a model priced by formula.
    #[serde(skip)]
    pub breakdown: Vec<(String, Points)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upgrade {
    pub id: Id,
    pub points: Points,
    pub effects: Vec<Effect>,
    /// It comes only with one of these.
    #[serde(default)]
    pub needs: Vec<Id>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Effect {
    Gain(Id),
    Lose(Id),
    /// The second weapon takes the place of the first.
    Swap(Id, Id),
    Ability(Ability),
    Armor(i32),
}

/// Options of which a model may take only so many.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub most: usize,
    pub of: Vec<Id>,
}

impl Entry {
    /// Those of the options that it offers, in the list's order.
    pub fn upgrades<'a>(&'a self, options: &'a [Id]) -> impl Iterator<Item = &'a Upgrade> + Clone {
        self.options.iter().filter(|it| options.contains(&it.id))
    }

    pub fn equip(&self, faction: &Faction, options: &[Id]) -> Profile {
        let upgrades = self.upgrades(options);
        let mut profile = Profile {
            id: self.id.clone(),
            name: self.name.clone(),
            points: self.points + upgrades.clone().map(|it| it.points).sum(),
            stats: self.stats,
            size: self.size,
            vehicle: self.vehicle,
            weapons: self.arm(faction, upgrades.clone()),
            abilities: self.abilities.clone(),
            standard_issue: None,
        };
        if profile.is_infantry() {
            profile.abilities.extend(&faction.abilities);
        }
        for effect in upgrades.clone().flat_map(|it| &it.effects) {
            match effect {
                Effect::Ability(ability) => profile.abilities.push(*ability),
                Effect::Armor(rating) => profile.stats.ar = *rating,
                Effect::Gain(_) | Effect::Lose(_) | Effect::Swap(..) => {}
            }
        }
        if any_heavy(&profile.weapons) {
            let mut light = self.arm(faction, upgrades.filter(|it| !it.is_heavy(faction)));
            let loses_its_own = any_heavy(&light);
            light.retain(|it| !it.is(Trait::Heavy));
            let has_another =
                profile.is_infantry() && light.iter().any(|it| !it.is(Trait::Unarmed));
            profile.standard_issue = (!loses_its_own || has_another).then_some(light);
        }
        profile
    }

    fn arm<'a>(
        &'a self,
        faction: &Faction,
        upgrades: impl Iterator<Item = &'a Upgrade>,
    ) -> Vec<Weapon> {
        let mut ids: Vec<&Id> = self.weapons.iter().collect();
        for effect in upgrades.flat_map(|it| &it.effects) {
            match effect {
                Effect::Gain(new) => ids.push(new),
                Effect::Lose(old) => ids.retain(|id| *id != old),
                Effect::Swap(old, new) => match ids.iter().position(|id| *id == old) {
                    Some(slot) => ids[slot] = new,
                    None => ids.push(new),
                },
                Effect::Ability(_) | Effect::Armor(_) => {}
            }
        }
        let mut weapons: Vec<Weapon> = Vec::new();
        for weapon in ids.into_iter().filter_map(|id| faction.weapons.get(id)) {
            if !weapons.contains(weapon) {
                weapons.push(weapon.clone());
            }
        }
        if self.stats.cc > 0 {
            weapons.push(Weapon::unarmed(self.size));
        }
        weapons
    }

    pub fn listing(&self) -> ListedModel {
        ListedModel {
            id: self.id.clone(),
            name: self.name.clone(),
            points: self.points,
            options: self
                .options
                .iter()
                .map(|it| (it.id.clone(), it.points))
                .collect(),
        }
    }

    fn is_plausible(&self) -> bool {
        let effects = self.options.iter().flat_map(|it| &it.effects);
        let armors = effects.filter_map(|effect| match effect {
            Effect::Armor(rating) => Some(*rating),
            _ => None,
        });
        let shielding = self.vehicle.map(|it| it.shielding);
        let mut stats = self.stats.line().into_iter().chain(armors).chain(shielding);
        let mut prices = self.options.iter().map(|it| it.points).chain([self.points]);
        self.stats.lif > 0
            && stats.all(|it| (0..=HIGHEST_STAT).contains(&it))
            && prices.all(|it| (Points(0)..=HIGHEST_PRICE).contains(&it))
    }

    fn carried<'a>(&'a self, options: &'a [Id]) -> impl Iterator<Item = &'a Id> {
        let bought = self.upgrades(options).flat_map(Upgrade::grants);
        self.weapons.iter().chain(bought)
    }

    /// Whether the rules can work with its figures at all, legal or not.
    pub fn is_playable(&self, faction: &Faction, options: &[Id]) -> bool {
        let mut weapons = self
            .carried(options)
            .filter_map(|id| faction.weapons.get(id));
        self.is_plausible() && weapons.all(Weapon::is_plausible)
    }

    pub fn check(&self, faction: &Faction, options: &[Id], bill: &mut Bill) {
        let model = &self.id;
        if !self.is_plausible() {
            bill.fault(format!(
                "{model} needs LIF, stats from 0 to {HIGHEST_STAT} and prices from 0 to {HIGHEST_PRICE}"
            ));
        }
        for weapon in self.carried(options) {
            if faction
                .weapons
                .get(weapon)
                .is_some_and(|it| !it.is_plausible())
            {
                bill.fault(format!(
                    "the figures of `{weapon}` are out of all proportion"
                ));
            }
            if !faction.weapons.contains_key(weapon) {
                bill.fault(format!(
                    "{model} carries `{weapon}`, which is in no arsenal"
                ));
            }
        }
        for (index, option) in options.iter().enumerate() {
            if options[..index].contains(option) {
                bill.fault(format!("{model} takes `{option}` twice; once is the most"));
            }
            if self.options.iter().all(|it| it.id != *option) {
                let hint = hint(option.as_str(), self.options.iter().map(|it| &it.id));
                bill.fault(format!("{model} has no option `{option}`{hint}"));
            }
        }
        for Upgrade { id, needs, .. } in self.upgrades(options) {
            if !needs.is_empty() && !needs.iter().any(|need| options.contains(need)) {
                bill.fault(format!(
                    "{model} takes {id} only with one of {}",
                    listed(needs)
                ));
            }
        }
        for Choice { most, of } in &self.choices {
            let taken = of.iter().filter(|id| options.contains(id)).count();
            if taken > *most {
                let of = listed(of);
                bill.fault(format!("{model} may take {most} of {of}, and has {taken}"));
            }
        }
    }
}

impl Upgrade {
    fn is_heavy(&self, faction: &Faction) -> bool {
        let mut weapons = self.grants().filter_map(|id| faction.weapons.get(id));
        weapons.any(|weapon| weapon.is(Trait::Heavy))
    }

    fn grants(&self) -> impl Iterator<Item = &Id> {
        self.effects.iter().filter_map(|effect| match effect {
            Effect::Gain(id) | Effect::Swap(_, id) => Some(id),
            _ => None,
        })
    }
}

fn any_heavy(weapons: &[Weapon]) -> bool {
    weapons.iter().any(|weapon| weapon.is(Trait::Heavy))
}

pub fn listed(ids: &[Id]) -> String {
    ids.iter().map(Id::as_str).collect::<Vec<_>>().join(", ")
}
