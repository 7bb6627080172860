//! A ruleset with its types erased, as the registry holds it.

use std::sync::{Arc, OnceLock};

use ron::value::RawValue;
use serde::Deserialize;

use super::audit::audit;
use super::cx::Outset;
use super::progress::{Advance, Run, to_raw};
use super::{
    BadSetup, Board, Catalogue, DiceMode, Forbidden, MapChoice, Muster, Odds, OddsQuery, Placement,
    Ruleset, Setup, Unresumable, World,
};
use crate::dice::Dice;
use crate::files::{self, assets};
use crate::force::{Bill, Force};
use crate::id::{Id, Unknown};

/// A rule, marker or verb in a few lines. A ruleset's `glossary.ron` is a list of these.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GlossaryEntry {
    pub term: String,
    /// The verbs, marks and rule names that also lead here.
    #[serde(default)]
    pub also: Vec<String>,
    pub meaning: String,
}

/// Nothing is loaded until it is wanted.
pub struct Rulebook {
    pub id: &'static str,
    pub name: &'static str,
    pub blurb: &'static str,
    pub verbs: &'static [&'static str],
    pub referee_marks: &'static [&'static str],
    campaign: fn() -> Option<&'static Rulebook>,
    load: fn() -> Box<dyn Rules>,
    resume: Resume,
    rules: OnceLock<Box<dyn Rules>>,
    catalogue: OnceLock<Catalogue>,
    stock_forces: OnceLock<Vec<(Id, Force)>>,
    glossary: OnceLock<Vec<GlossaryEntry>>,
}

type Resume = fn(Stored<'_>) -> Result<Advance, Unresumable>;

/// All that a step begins from.
pub(super) struct Stored<'a> {
    pub setup: &'a Arc<Setup>,
    pub profiles: &'a RawValue,
    pub state: &'a RawValue,
    pub dice: &'a Dice,
    pub board: Board,
}

/// An [`Opening`](super::Opening) as a save holds it.
pub(super) struct Prepared {
    pub profiles: Box<RawValue>,
    pub state: Box<RawValue>,
    pub musters: Vec<Muster>,
}

impl Rulebook {
    pub const fn of<R: Ruleset>() -> Self {
        Self {
            id: R::ID,
            name: R::NAME,
            blurb: R::BLURB,
            verbs: R::VERBS,
            referee_marks: R::REFEREE_MARKS,
            campaign: R::campaign,
            load: || Box::new(R::load()),
            resume: resume::<R>,
            rules: OnceLock::new(),
            catalogue: OnceLock::new(),
            stock_forces: OnceLock::new(),
            glossary: OnceLock::new(),
        }
    }

    pub fn catalogue(&self) -> &Catalogue {
        self.catalogue.get_or_init(|| self.rules().catalogue())
    }

    /// The rules for what happens between linked battles, if there are any.
    pub fn campaign(&self) -> Option<&'static Self> {
        (self.campaign)()
    }

    pub fn stock_forces(&self) -> &[(Id, Force)] {
        self.stock_forces
            .get_or_init(|| assets::load_folder(&format!("{}/forces", self.id)))
    }

    pub fn glossary(&self) -> &[GlossaryEntry] {
        self.glossary
            .get_or_init(|| assets::load(&format!("{}/glossary.ron", self.id)))
    }

    /// The entry for a verb, a mark, a weapon or a rule, however it is spelt. A rule may carry a
    /// figure, as `Heavy armour 3` and `Blast (2)` do.
    pub fn explain(&self, term: &str) -> Option<&GlossaryEntry> {
        let bare = term
            .split(|it: char| it == '(' || it.is_ascii_digit())
            .next();
        [term]
            .into_iter()
            .chain(bare)
            .map(Id::new)
            .find_map(|term| {
                self.glossary().iter().find(|entry| {
                    let mut names = entry.also.iter().chain([&entry.term]);
                    names.any(|name| Id::new(name) == term)
                })
            })
    }

    pub fn check_force(&self, force: &Force) -> Bill {
        let mut bill = self.rules().check_force(&self.catalogue().respelt(force));
        for unknown in force.unknown_fields(self.catalogue().force_fields) {
            bill.fault(unknown);
        }
        bill
    }

    pub fn odds(&self, query: &OddsQuery) -> Result<Odds, Forbidden> {
        let mut query = query.clone();
        self.catalogue().respell_model(&mut query.attacker);
        self.catalogue().respell_model(&mut query.target);
        if let Some(weapon) = &mut query.weapon {
            self.catalogue().respell_weapon(weapon);
        }
        let known = &self.catalogue().circumstances;
        match query.with.iter().find(|id| !known.contains(id)) {
            Some(id) => Err(Unknown::new("circumstance", id.as_str(), known).into()),
            None => self.rules().odds(&query),
        }
    }

    pub fn table_for(&self, forces: &[&Force]) -> Option<MapChoice> {
        self.rules().table_for(forces)
    }

    pub fn starts(&self, scenario: &Id) -> Vec<Placement> {
        self.rules().starts(scenario)
    }

    /// The units of a set-up with their cards, as for a roster sheet.
    pub fn musters(&self, setup: &Setup) -> Result<Vec<Muster>, BadSetup> {
        Ok(self.prepare(setup)?.musters)
    }

    pub(super) fn prepare(&self, setup: &Setup) -> Result<Prepared, BadSetup> {
        self.rules().prepare(setup)
    }

    pub(super) fn resume(&self, stored: Stored<'_>) -> Result<Advance, Unresumable> {
        (self.resume)(stored)
    }

    fn rules(&self) -> &dyn Rules {
        &**self.rules.get_or_init(self.load)
    }
}

trait Rules: Send + Sync {
    fn catalogue(&self) -> Catalogue;
    fn check_force(&self, force: &Force) -> Bill;
    fn table_for(&self, forces: &[&Force]) -> Option<MapChoice>;
    fn starts(&self, scenario: &Id) -> Vec<Placement>;
    fn odds(&self, query: &OddsQuery) -> Result<Odds, Forbidden>;
    fn prepare(&self, setup: &Setup) -> Result<Prepared, BadSetup>;
}

impl<R: Ruleset> Rules for R {
    fn catalogue(&self) -> Catalogue {
        Ruleset::catalogue(self)
    }

    fn check_force(&self, force: &Force) -> Bill {
        Ruleset::check_force(self, force)
    }

    fn table_for(&self, forces: &[&Force]) -> Option<MapChoice> {
        Ruleset::table_for(self, forces)
    }

    fn starts(&self, scenario: &Id) -> Vec<Placement> {
        Ruleset::starts(self, scenario)
    }

    fn odds(&self, query: &OddsQuery) -> Result<Odds, Forbidden> {
        Ruleset::odds(self, query)
    }

    fn prepare(&self, setup: &Setup) -> Result<Prepared, BadSetup> {
        let opening = Ruleset::prepare(self, setup)?;
        Ok(Prepared {
            profiles: to_raw(&opening.profiles),
            state: to_raw(&opening.state),
            musters: opening.musters,
        })
    }
}

/// A new game comes this way too, so it cannot differ from the same game loaded.
fn resume<R: Ruleset>(stored: Stored<'_>) -> Result<Advance, Unresumable> {
    let world = World::<R> {
        board: stored.board,
        state: files::from_ron(stored.state.get_ron())?,
        profiles: Arc::new(files::from_ron(stored.profiles.get_ron())?),
        setup: Arc::clone(stored.setup),
    };
    audit(&world)?;
    let outset = Outset {
        world: Arc::new(world),
        dice: stored.dice.clone(),
        manual_dice: stored.setup.dice == DiceMode::Manual,
    };
    Ok(Run::begin(outset).erased())
}
