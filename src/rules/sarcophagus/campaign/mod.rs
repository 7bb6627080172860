//! Campaigns: the game that is played between sorties.
//!
//! Each seat's models are its warband, its score is its Dominance, and each turn is a sortie.

mod accolades;
mod activities;
mod advancement;
mod aftermath;
mod ask;
mod downtime;
mod finale;
mod mutation;
mod orders;
mod quarters;
pub(super) mod report;
mod rewards;
mod roster;
mod sortie;
mod spoils;
#[cfg(test)]
mod tests;
mod track;
mod veteran;

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::Sarcophagus;
use super::lists::{Feat, Lists};
use crate::engine::{
    self, BadSetup, ByModel, Catalogue, Forbidden, Mark, ModelId, Odds, OddsQuery, Opening,
    Rulebook, Ruleset, Seat, Setting, Setup, Step, Subject,
};
use crate::files::assets;
use crate::force::{Bill, Force, Points};
use crate::id::Id;
use downtime::{Boon, Plan};
use track::{Limit, Tables};
use veteran::{Owned, Veteran};

pub static CAMPAIGN: Rulebook = Rulebook::of::<Campaign>();

/// The settings that each sortie is played with too.
const PASSED_ON: [&str; 2] = ["shifting", "ask-everything"];

pub struct Campaign(Sarcophagus);

type Cx = engine::Cx<Campaign>;
type World = engine::World<Campaign>;
type Menu<T> = engine::Menu<Campaign, T>;
type Offer<T> = engine::Offer<Campaign, T>;

/// All that is fixed for the whole campaign.
#[derive(Debug, Serialize, Deserialize)]
pub struct Charter {
    lists: Lists,
    tables: Tables,
    /// The sorties before the finale.
    missions: u16,
    /// The RP that each warband began with.
    budget: Points,
    selection: Selection,
    accolades: Accolades,
}

/// How each mission's scenario is settled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Selection {
    Pick,
    Dice,
    OldSchool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Accolades {
    Off,
    On,
    WithTraits,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    /// What is to happen, the next first.
    agenda: VecDeque<Stage>,
    veterans: ByModel<Veteran>,
    /// One for each seat.
    warbands: Vec<Warband>,
    /// The sortie at hand.
    scenario: Id,
    limit: Limit,
    /// Whose finale it is.
    contender: Option<Seat>,
    claimed: Vec<Feat>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    Founding,
    Planning,
    /// One order to the quartermaster.
    Quarters(Seat),
    Muster(Seat),
    Reinforcements,
    Sortie,
    /// A side picks its activities.
    Orders(Seat),
    Downtime,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Warband {
    purse: Points,
    warchest: Vec<Owned>,
    /// The Dominance that it has won, less what it has lost, beside that of its roster.
    earned: i32,
    primary: Option<ModelId>,
    boons: Vec<Boon>,
    plans: Vec<Plan>,
    fielded: Vec<ModelId>,
    /// What its last downtime brings to the next sortie.
    has_scouted: bool,
    was_followed: bool,
    has_intel: bool,
    stragglers: Vec<ModelId>,
}

impl Ruleset for Campaign {
    const ID: &'static str = Sarcophagus::ID;
    const NAME: &'static str = "Sarcophagus campaign";
    const BLURB: &'static str = "Four missions and a finale, with veterans who learn, scar and die";

        #[rustfmt::skip]
    const VERBS: &'static [&'static str] = &[
        "issue", "stow", "hire", "mutate", "accept", "add", "done", "sell",
        "buy", "choose", "yes", "no",
    ];

    type Profiles = Charter;
    type State = Ledger;

    fn load() -> Self {
        Self(Sarcophagus::load())
    }

    fn catalogue(&self) -> Catalogue {
        let mut catalogue = self.0.catalogue();
        catalogue.scenarios = vec![engine::Scenario {
            id: Id::literal("campaign"),
            name: "Campaign".to_owned(),
            goal: "Gain Dominance over the missions, and win the finale.".to_owned(),
            ..catalogue.scenarios[0].clone()
        }];
        catalogue
            .settings
            .retain(|setting| PASSED_ON.contains(&setting.id.as_str()));
        catalogue.settings.extend([
            Setting::number(
                "battles",
                "How many sorties are planned, the finale included",
                1..=30,
                5,
            ),
            Setting::number(
                "points",
                "The RP that each warband starts with; 0 is the dearer one's cost",
                0..=2000,
                0,
            ),
            Setting::one_of(
                "selection",
                "Missions are picked, rolled on a chosen table, or rolled on a d20",
                &["pick", "dice", "old-school"],
            ),
            Setting::one_of(
                "accolades",
                "Titles for feats, which may also bring a trait",
                &["off", "on", "with-traits"],
            ),
        ]);
        catalogue
    }

    fn check_force(&self, force: &Force) -> Bill {
        self.0.check_force(force)
    }

    fn odds(&self, query: &OddsQuery) -> Result<Odds, Forbidden> {
        self.0.odds(query)
    }

    fn prepare(&self, setup: &Setup) -> Result<Opening<Self>, BadSetup> {
        let lists = &self.0.lists;
        let dearest = setup
            .forces()
            .map(|(_, force)| self.check_force(force).points())
            .max()
            .unwrap_or_default();
        let budget = match Points(setup.number("points")?) {
            Points(0) => dearest,
            budget if budget < dearest => {
                return Err(BadSetup::new(format!(
                    "a warband costs {dearest} RP, which is more than `points`"
                )));
            }
            budget => budget,
        };
        let (mut veterans, mut warbands, mut musters) =
            (ByModel::default(), Vec::new(), Vec::new());
        for (seat, force) in setup.forces() {
            let (muster, founders, warband) = roster::found(lists, seat, force, budget)?;
            musters.push(muster);
            veterans.push_unit(founders);
            warbands.push(warband);
        }
        let profiles = Charter {
            lists: lists.clone(),
            tables: assets::load("sarcophagus/campaign.ron"),
            missions: (setup.number("battles")? - 1).max(0) as u16,
            budget,
            selection: setup.choice("selection")?,
            accolades: setup.choice("accolades")?,
        };
        let state = Ledger {
            agenda: [Stage::Founding, Stage::Planning].into(),
            veterans,
            warbands,
            scenario: Id::literal(super::USUAL_SCENARIO),
            limit: Limit::Everyone,
            contender: None,
            claimed: Vec::new(),
        };
        Ok(Opening {
            profiles,
            state,
            musters,
        })
    }

    fn is_sound(world: &World) -> bool {
        let (board, ledger) = (&world.board, &world.state);
        [board.seats().count(), ledger.warbands.len()] == [2, 2]
            && board.is_covered_by(&ledger.veterans)
    }

    fn step(cx: &mut Cx) -> Step {
        match cx.state_mut().agenda.pop_front().unwrap_or(Stage::Planning) {
            Stage::Founding => roster::founding(cx),
            Stage::Planning => track::plan(cx),
            Stage::Quarters(seat) => quarters::order(cx, seat),
            Stage::Muster(seat) => track::muster(cx, seat),
            Stage::Reinforcements => finale::reinforce(cx),
            Stage::Sortie => sortie::fight(cx),
            Stage::Orders(seat) => orders::give_orders(cx, seat),
            Stage::Downtime => downtime::resolve(cx),
        }?;
        roster::take_stock(cx);
        Ok(())
    }

    fn marks(world: &World, subject: Subject, marks: &mut Vec<Mark>) {
        roster::marks(world, subject, marks);
    }

    /// For all that a seat knows, the other has planned nothing.
    fn imagine(cx: &mut Cx, seat: Seat) {
        let other = cx.board.next_seat(seat);
        cx[other].plans.clear();
    }
}

impl Index<ModelId> for World {
    type Output = Veteran;

    fn index(&self, model: ModelId) -> &Veteran {
        &self.state.veterans[model]
    }
}

impl Index<ModelId> for Cx {
    type Output = Veteran;

    fn index(&self, model: ModelId) -> &Veteran {
        &self.state.veterans[model]
    }
}

impl IndexMut<ModelId> for Cx {
    fn index_mut(&mut self, model: ModelId) -> &mut Veteran {
        &mut self.state_mut().veterans[model]
    }
}

impl Index<Seat> for World {
    type Output = Warband;

    fn index(&self, seat: Seat) -> &Warband {
        &self.state.warbands[seat.index()]
    }
}

impl Index<Seat> for Cx {
    type Output = Warband;

    fn index(&self, seat: Seat) -> &Warband {
        &self.state.warbands[seat.index()]
    }
}

impl IndexMut<Seat> for Cx {
    fn index_mut(&mut self, seat: Seat) -> &mut Warband {
        &mut self.state_mut().warbands[seat.index()]
    }
}

/// The names that every chapter of the campaign uses.
mod common {
    pub(super) use std::sync::Arc;

    pub(super) use serde::{Deserialize, Serialize};

    pub(super) use super::veteran::{Owned, Veteran};
    pub(super) use super::{Cx, Menu, Offer, World};
    pub(super) use crate::dice::Die;
    pub(super) use crate::engine::{Event, ModelId, Purpose, Roll, Seat, Step, Subject};
    pub(super) use crate::force::Points;
    pub(super) use crate::id::{Id, Text};
    pub(super) use crate::rules::sarcophagus::choices::Pick;
    pub(super) use crate::rules::sarcophagus::common::{D12, D20};
    pub(super) use crate::rules::sarcophagus::lists::{
        Class, Feat, Harm, Item, Lists, Nature, Part, Trait,
    };
}
