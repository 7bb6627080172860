//! What is fixed for one sortie, and what changes in it.

use std::collections::{BTreeMap, VecDeque};
use std::ops::{Index, IndexMut};

use super::common::*;
use super::ground::Ground;
use super::lists::Gear;
use super::scenario::{Prize, Progress, Scenario};
use super::turn::Beat;
use crate::engine::ByModel;
use crate::force::{ModelSpec, Points};

#[derive(Debug, Serialize, Deserialize)]
pub struct Sortie {
    pub scenario: Scenario,
    pub options: Options,
    /// One for each seat.
    pub errands: Vec<super::setup::Errand>,
    /// The kinds of neutral in the order of the d4, if the scenario has any.
    pub breeds: Vec<Breed>,
    /// Every model that may join in later, by its spec.
    pub reinforcements: BTreeMap<String, Fighter>,
    /// What an IMP drone may load.
    pub grenades: Vec<Gear>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Options {
    pub shifting: Shifting,
    /// Whether routine choices are put to the players, instead of taking their defaults.
    pub asks_everything: bool,
    /// None to roll off for it.
    pub attacker: Option<Seat>,
    /// A campaign's Leaders have had their rolls already, and its feats are watched for.
    pub is_campaign: bool,
}

/// What becomes of the right to shift a hit's location.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shifting {
    Best,
    Ask,
    Never,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Breed {
    pub name: String,
    pub groups: Vec<Vec<ModelSpec>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub fighters: ByModel<Fighter>,
    /// What is to happen, the next first.
    pub agenda: VecDeque<Beat>,
    /// In a skirmish this says only who has the south edge.
    pub attacker: Seat,
    /// Who activates first in each Table Turn.
    pub leads: Seat,
    pub acting: Option<UnitId>,
    /// The Groups that have activated this Table Turn.
    pub activated: Vec<UnitId>,
    pub ground: Ground,
    pub prizes: Vec<Prize>,
    /// What each seat has been given so far for the salvage that it holds.
    pub salvage_points: [Points; 2],
    /// The kind of neutral in this sortie, once it has been rolled.
    pub breed: Option<usize>,
    pub progress: Progress,
    /// The side that gave up the field, if that is how the sortie ended.
    pub routed: Option<Seat>,
}

impl State {
    pub fn new(fighters: ByModel<Fighter>) -> Self {
        Self {
            fighters,
            agenda: VecDeque::from([Beat::Opening]),
            attacker: Seat::FIRST,
            leads: Seat::FIRST,
            acting: None,
            activated: Vec::new(),
            ground: Ground::default(),
            prizes: Vec::new(),
            salvage_points: Default::default(),
            breed: None,
            progress: Progress::default(),
            routed: None,
        }
    }
}

impl Sortie {
    /// The key of [`Self::reinforcements`], which leaves out the count.
    pub fn key_of(spec: &ModelSpec) -> String {
        let one = ModelSpec {
            count: 1,
            ..spec.clone()
        };
        one.to_string()
    }

    pub fn has_its_cast(&self) -> bool {
        let neutrals = self.breeds.iter().flat_map(|it| it.groups.iter().flatten());
        let mut cast = neutrals.chain(self.scenario.cast());
        cast.all(|spec| self.reinforcements.contains_key(&Self::key_of(spec)))
    }

    pub fn fresh<'a>(&self, specs: impl IntoIterator<Item = &'a ModelSpec>) -> Vec<Fighter> {
        let models = |spec| {
            let fighter = self.reinforcements[&Self::key_of(spec)].clone();
            std::iter::repeat_n(fighter, spec.count.into())
        };
        specs.into_iter().flat_map(models).collect()
    }
}

impl Index<ModelId> for World {
    type Output = Fighter;

    fn index(&self, model: ModelId) -> &Fighter {
        &self.state.fighters[model]
    }
}

impl Index<ModelId> for Cx {
    type Output = Fighter;

    fn index(&self, model: ModelId) -> &Fighter {
        &self.state.fighters[model]
    }
}

impl IndexMut<ModelId> for Cx {
    fn index_mut(&mut self, model: ModelId) -> &mut Fighter {
        &mut self.state_mut().fighters[model]
    }
}
