//! What a ruleset has to offer, for lists, menus and the force builder.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::force::{ModelSpec, Points};
use crate::id::{Id, Text};
use crate::table::{Landscape, Optics};

#[derive(Debug, Clone)]
pub struct Catalogue {
    pub factions: Vec<Faction>,
    /// The printed names of weapons, for a ruleset in which an option or `odds` may name one.
    pub weapon_names: Vec<(Id, String)>,
    /// The first is the default.
    pub scenarios: Vec<Scenario>,
    pub settings: Vec<Setting>,
    /// What `odds --with` takes.
    pub circumstances: Vec<Id>,
    pub quick_battle: QuickBattle,
    /// The fields that this ruleset adds to a force file.
    pub force_fields: &'static [&'static str],
    /// For the sight overlay and the computer players. They heed only the scenery.
    pub optics: Optics,
}

#[derive(Debug, Clone)]
pub struct Faction {
    pub id: Id,
    pub name: String,
    pub models: Vec<ListedModel>,
    /// The smallest legal form of each kind of unit, which the force builder starts from.
    pub units: Vec<Vec<ModelSpec>>,
}

#[derive(Debug, Clone)]
pub struct ListedModel {
    pub id: Id,
    pub name: String,
    pub points: Points,
    /// With what each adds to the price.
    pub options: Vec<(Id, Points)>,
}

#[derive(Debug, Clone)]
pub struct Scenario {
    pub id: Id,
    pub name: String,
    /// How to win, in a sentence.
    pub goal: String,
    pub seats: RangeInclusive<usize>,
    pub map: MapChoice,
    /// Stock forces for the seats that name none, in seat order; the list repeats if it is short.
    pub forces: Vec<Id>,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub enum MapChoice {
    /// A file of `assets/maps`.
    Named(Id),
    /// Set out afresh from the game's seed.
    Generated(Landscape),
}

/// An optional rule.
#[derive(Debug, Clone)]
pub struct Setting {
    pub id: Id,
    /// What it does, in a line.
    pub about: Text,
    pub values: Values,
    pub default: Id,
}

#[derive(Debug, Clone)]
pub enum Values {
    OneOf(Vec<Id>),
    Number(RangeInclusive<i32>),
}

impl Setting {
    /// The first value is the default.
    pub fn one_of(id: &str, about: impl Into<Text>, values: &[&str]) -> Self {
        Self {
            id: Id::new(id),
            about: about.into(),
            values: Values::OneOf(values.iter().copied().map(Id::new).collect()),
            default: Id::new(values[0]),
        }
    }

    /// Off unless it is set to `on`.
    pub fn switch(id: &str, about: impl Into<Text>) -> Self {
        Self::one_of(id, about, &["off", "on"])
    }

    /// The range must not reach below nought.
    pub fn number(
        id: &str,
        about: impl Into<Text>,
        range: RangeInclusive<i32>,
        default: i32,
    ) -> Self {
        Self {
            id: Id::new(id),
            about: about.into(),
            values: Values::Number(range),
            default: Id::new(&default.to_string()),
        }
    }
}

/// The game that the menu starts with one key.
#[derive(Debug, Clone)]
pub struct QuickBattle {
    pub scenario: Id,
    pub map: MapChoice,
    pub forces: [Id; 2],
    /// Only those that differ from their defaults.
    pub settings: Vec<(Id, Id)>,
}

impl Catalogue {
    pub fn default_settings(&self) -> BTreeMap<Id, Id> {
        let settings = self.settings.iter();
        settings
            .map(|setting| (setting.id.clone(), setting.default.clone()))
            .collect()
    }
}
