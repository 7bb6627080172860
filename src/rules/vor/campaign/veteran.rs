//! Named models, and carrying them and a force's traits into a battle.

use serde::{Deserialize, Serialize};

use crate::engine::BadSetup;
use crate::force::Force;
use crate::rules::vor::profile::{Ability, Profile, Stat};
use crate::rules::vor::traits::Traits;

/// The field of a battle's force that holds its [`Pedigree`]. No force file may have it.
const FIELD: &str = "campaign";

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Veteran {
    pub name: String,
    /// A stat comes once for each point.
    pub rises: Vec<Stat>,
    pub wounds: Vec<Stat>,
    pub battles: i32,
}

impl Veteran {
    pub fn rises_in(&self, stat: Stat) -> usize {
        self.rises.iter().filter(|&&it| it == stat).count()
    }

    pub fn stamp_on(&self, profile: &mut Profile) {
        profile.name = format!("{} \"{}\"", profile.name, self.name);
        profile.abilities.push(Ability::Named);
        self.rises
            .iter()
            .for_each(|&stat| profile.stats.add(stat, 1));
        self.wounds
            .iter()
            .for_each(|&stat| profile.stats.add(stat, -1));
    }
}

/// What a campaign adds to a force.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Pedigree {
    pub traits: Traits,
    /// Each with its place among all the models of the force.
    pub veterans: Vec<(usize, Veteran)>,
}

impl Pedigree {
    /// None outside a campaign.
    pub fn of(force: &Force) -> Result<Option<Self>, BadSetup> {
        force.extra(FIELD).map_err(BadSetup::new)
    }

    pub fn attach_to(&self, force: &mut Force) {
        let text = ron::to_string(self).expect("plain data can be written");
        force.extras.insert(FIELD.to_owned(), text);
    }

    pub fn stamp_on<'a>(&self, models: impl Iterator<Item = &'a mut Profile>) {
        for (place, profile) in models.enumerate() {
            let own = self.veterans.iter().filter(|(at, _)| *at == place);
            own.for_each(|(_, veteran)| veteran.stamp_on(profile));
        }
    }
}
