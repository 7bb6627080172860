//! Urban War: a skirmish of single models, with secret orders and reactions out of turn.
//!
//! | for | see |
//! |---|---|
//! | what can be bought | [`lists`], [`forces`], [`profile`], [`armoury`] |
//! | the numbers of one attack | [`attack`], [`cover`], [`odds`] |
//! | the course of a game | [`deployment`], [`turn`], [`orders`], [`victory`] |
//! | one model's turn | [`activation`], [`movement`], [`shooting`], [`combat`], [`morale`] |
//! | the other side's say in it | [`disruption`], [`reaction`] |

mod actions;
mod activation;
mod armoury;
mod attack;
mod checks;
mod combat;
mod cover;
mod deployment;
mod display;
mod disruption;
mod forces;
mod forecast;
mod lists;
mod morale;
mod movement;
mod odds;
mod orders;
mod profile;
mod reaction;
mod scenario;
mod shooting;
mod sight;
mod state;
#[cfg(test)]
mod tests;
mod turn;
mod victory;
mod wounds;

use crate::engine::{
    self, BadSetup, ByModel, Catalogue, Change, Forbidden, MapChoice, Mark, Muster, Odds,
    OddsQuery, Opening, Placement, QuickBattle, Ruleset, Ruling, Seat, Setting, Setup, Step,
    Subject,
};
use crate::force::{Bill, Force, Points};
use crate::id::Id;
use lists::Lists;
use profile::Profile;
use scenario::Scenario;
use state::{Profiles, Readiness, Shock, State};

type World = engine::World<UrbanWar>;
type Cx = engine::Cx<UrbanWar>;
type Menu<T> = engine::Menu<UrbanWar, T>;
type Offer<T> = engine::Offer<UrbanWar, T>;

pub struct UrbanWar {
    lists: Lists,
    scenarios: Vec<(Id, Scenario)>,
}

impl Ruleset for UrbanWar {
    const ID: &'static str = "urban-war";
    const NAME: &'static str = "Urban War";
    const BLURB: &'static str = "Street fights of single models, with secret orders and reactions";

    const VERBS: &'static [&'static str] = &[
        "zone",
        "deploy",
        "nominate",
        "all",
        "over-watch",
        "snap-fire",
        "lock-fire",
        "done",
        "first",
        "rally",
        "move",
        "rush",
        "climb",
        "leap",
        "shoot",
        "charge",
        "pounce",
        "fight",
        "break-off",
        "wait",
        "disrupt",
        "react",
        "evade",
        "counter-charge",
        "counter-attack",
        "pass",
        "ignore",
        "go-on",
        "stop",
        "wield",
        "spread",
        "victim",
    ];

    const REFEREE_MARKS: &'static [&'static str] = &["activated", "panicked", "shocked"];

    type Profiles = Profiles;
    type State = State;

    fn load() -> Self {
        Self {
            lists: Lists::load(),
            scenarios: scenario::load(),
        }
    }

    fn catalogue(&self) -> Catalogue {
        let scenarios = self.scenarios.iter();
        Catalogue {
            factions: self.lists.listing(),
            scenarios: scenarios.map(|(id, it)| it.listing(id)).collect(),
            settings: vec![
                Setting::number(
                    "points",
                    "The most that a force may cost; 0 for no limit",
                    0..=10_000,
                    0,
                ),
                Setting::one_of(
                    "losses",
                    "The share of dead at which a strategic withdrawal looms",
                    &["half", "quarter"],
                ),
            ],
            weapon_names: self.lists.weapon_names(),
            circumstances: odds::circumstances(),
            quick_battle: QuickBattle {
                scenario: scenario::USUAL,
                map: MapChoice::Named(Id::literal("city")),
                forces: ["viridian-patrol", "triad-gang"].map(Id::literal),
                settings: Vec::new(),
            },
            force_fields: &[forces::LEADER],
            optics: cover::OPTICS,
        }
    }

    fn check_force(&self, force: &Force) -> Bill {
        forces::muster(&self.lists, force).1
    }

    fn odds(&self, query: &OddsQuery) -> Result<Odds, Forbidden> {
        odds::of(&self.lists, query)
    }

    fn starts(&self, scenario: &Id) -> Vec<Placement> {
        let found = self.scenarios.iter().find(|(id, _)| id == scenario);
        found.map_or_else(Vec::new, |(_, file)| file.starts.clone())
    }

    /// Every model is a unit of its own, so that each has a letter on the table.
    fn prepare(&self, setup: &Setup) -> Result<Opening<Self>, BadSetup> {
        let (_, scenario) = setup
            .scenario
            .find_in("scenario", &self.scenarios, |(id, _)| id)?;
        let agreed = Points(setup.number("points")?);
        let (mut models, mut musters) = (ByModel::default(), Vec::new());
        for (seat, force) in setup.forces() {
            for profile in self.enlist(force, scenario.victory.budget(seat, agreed))? {
                let (name, card) = (display::roster_name(&profile), display::card(&profile));
                musters.push(Muster::new(Some(seat), &name, [card]));
                models.push_unit([profile]);
            }
        }
        Ok(Opening {
            state: State::new(&models),
            profiles: Profiles {
                victory: scenario.victory,
                turns: scenario.turns.map(u16::from),
                losses: setup.choice("losses")?,
                models,
            },
            musters,
        })
    }

    fn is_sound(world: &World) -> bool {
        let board = &world.board;
        let is_armed = |it: &profile::Profile| it.close_combat_weapons().next().is_some();
        world.profiles.models.values().all(is_armed)
            && board.is_covered_by(&world.profiles.models)
            && board.is_covered_by(&world.state.models)
    }

    fn step(cx: &mut Cx) -> Step {
        turn::step(cx)
    }

    fn marks(world: &World, subject: Subject, marks: &mut Vec<Mark>) {
        display::marks(world, subject, marks);
    }

    fn imagine(cx: &mut Cx, seat: Seat) {
        orders::imagine(cx, seat);
    }

    fn refereed(cx: &mut Cx, ruling: &Ruling) {
        let (marker, is_on) = match &ruling.change {
            Change::Mark(marker) => (marker, true),
            Change::Unmark(marker) => (marker, false),
            _ => return,
        };
        let status = &mut cx.state_mut().models[ruling.model];
        match (marker.as_str(), is_on) {
            ("activated", true) => status.readiness = Readiness::Spent,
            ("activated", false) => status.make_ready(),
            ("shocked", true) => status.suffer_shock(),
            ("shocked", false) => status.shock = Shock::Steady,
            _ => status.panicked = is_on,
        }
    }
}

impl UrbanWar {
    fn enlist(&self, force: &Force, budget: Option<Points>) -> Result<Vec<Profile>, BadSetup> {
        let (models, bill) = forces::muster(&self.lists, force);
        let (name, cost) = (&force.name, bill.points());
        if models.len() < force.model_count() {
            let problems = bill.problems.join("; ");
            return Err(BadSetup::new(format!(
                "in the force \"{name}\", {problems}"
            )));
        }
        match budget.filter(|&budget| cost > budget) {
            Some(budget) => Err(BadSetup::new(format!(
                "the force \"{name}\" costs {cost} points; its limit is {budget}"
            ))),
            None => Ok(models),
        }
    }
}
