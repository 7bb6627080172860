//! VOR: The Maelstrom.
//!
//! | chapter | where |
//! |---|---|
//! | force lists, custom races | `force_lists`, `custom`, `profile`, `weapon` |
//! | setting up, the turn | `setup`, `turn`, `holding` |
//! | movement | `movement`, `vehicles` |
//! | combat | `attack` for the arithmetic; `shooting`, `melee`, `damage`, `structures`, `morale` |
//! | the factions' own rules | `abilities` |
//! | scenarios | `scenario`, `battle_terrain`, `markers` |
//! | campaigns | `campaign`, `traits` |
//!
//! Each rule that a player can invoke makes its own offer, whose answer is a [`deed::Deed`].

mod abilities;
mod attack;
mod battle;
mod battle_terrain;
mod campaign;
mod card;
mod custom;
mod damage;
mod deed;
mod fitness;
mod force_lists;
mod forecast;
mod game;
mod holding;
mod markers;
mod marks;
mod melee;
mod morale;
mod movement;
mod odds;
mod profile;
mod refusal;
mod resources;
mod risks;
mod scenario;
mod scene;
mod scenery;
mod settings;
mod setup;
mod shooting;
mod state;
mod structures;
#[cfg(test)]
mod tests;
mod traits;
mod turn;
mod vehicles;
mod weapon;

use self::battle_terrain::{Environment, TableRow};
use self::campaign::{Pedigree, VorCampaign};
use self::force_lists::ForceLists;
use self::scenario::{Mission, ScenarioFile};
use self::settings::Settings;
use self::state::{ModelState, State, Status, Terms, UnitState};
use self::traits::Rerolls;
use crate::engine::{
    BadSetup, ByModel, Catalogue, Change, Cx, Forbidden, MapChoice, Mark, Muster, Odds, OddsQuery,
    Opening, Placement, QuickBattle, Rulebook, Ruleset, Ruling, Seat, Setup, Step, Subject, World,
};
use crate::files::assets;
use crate::force::{Bill, Force};
use crate::id::Id;

pub struct Vor {
    lists: ForceLists,
    scenarios: Vec<(Id, ScenarioFile)>,
    battle_terrain: Vec<TableRow>,
}

impl Ruleset for Vor {
    const ID: &'static str = "vor";
    const NAME: &'static str = "VOR: The Maelstrom";
    const BLURB: &'static str =
        "Squads and monsters take turns spending move points, on worlds that fight back";
    #[rustfmt::skip]
    const VERBS: &'static [&'static str] = &[
        "zone", "first", "deploy", "mark", "place", "activate", "force", "pace",
        "move", "shoot", "charge", "fight", "hold", "end", "intervene", "receive",
        "pass", "fire", "burst", "strike", "stand", "break-away", "jump", "bound",
        "face", "leave", "turn", "ram", "embark", "disembark", "pick-up", "drop",
        "frenzy", "roar", "shockwave", "leap", "move-it", "fire-fire-fire", "split", "rejoin",
        "hypnotize", "vertigo", "speed", "wall", "orb", "soul-forge", "wake", "stagger",
        "execute", "sidestep", "wreck", "theme", "fuse",
    ];
    const REFEREE_MARKS: &'static [&'static str] = &["prone"];

    type Profiles = Terms;
    type State = State;

    fn load() -> Self {
        let mut scenarios = assets::load_folder::<ScenarioFile>("vor/scenarios");
        scenarios.sort_by_key(|(_, scenario)| scenario.mission);
        Self {
            lists: ForceLists::load(),
            scenarios,
            battle_terrain: assets::load("vor/battle-terrain.ron"),
        }
    }

    fn catalogue(&self) -> Catalogue {
        Catalogue {
            factions: self.lists.catalogue(),
            scenarios: self
                .scenarios
                .iter()
                .map(|(id, it)| it.listing(id))
                .collect(),
            settings: Settings::offered(&self.battle_terrain),
            weapon_names: self.lists.weapon_names(),
            circumstances: odds::circumstances().map(Id::literal).collect(),
            quick_battle: QuickBattle {
                scenario: Id::literal("confrontation"),
                map: MapChoice::Named(Id::literal("clearing")),
                forces: ["union-patrol", "growler-hunting-pack"].map(Id::literal),
                settings: vec![(Id::literal(settings::BATTLE_TERRAIN), Id::literal("off"))],
            },
            force_fields: &[force_lists::RACE],
            optics: scene::OPTICS,
        }
    }

    fn check_force(&self, force: &Force) -> Bill {
        self.lists.muster(force).1
    }

    fn odds(&self, query: &OddsQuery) -> Result<Odds, Forbidden> {
        odds::odds(&self.lists, query)
    }

    fn starts(&self, scenario: &Id) -> Vec<Placement> {
        let found = self.scenarios.iter().find(|(id, _)| id == scenario);
        found
            .map(|(_, file)| file.starts.clone())
            .unwrap_or_default()
    }

    fn prepare(&self, setup: &Setup) -> Result<Opening<Self>, BadSetup> {
        let (_, scenario) = setup
            .scenario
            .find_in("scenario", &self.scenarios, |it| &it.0)?;
        if scenario.mission == Mission::Ambush && setup.players.len() != 2 {
            return Err(BadSetup::new("an ambush is for two seats"));
        }
        let (mut models, mut musters) = (ByModel::default(), Vec::new());
        let (mut traits, mut in_campaign) = (Vec::new(), false);
        for (seat, force) in setup.forces() {
            let (mut units, bill) = self.lists.muster(force);
            if units.iter().map(|unit| unit.models.len()).sum::<usize>() < force.model_count() {
                return Err(BadSetup::new(bill.problems.join("; ")));
            }
            let pedigree = Pedigree::of(force)?;
            in_campaign |= pedigree.is_some();
            let pedigree = pedigree.unwrap_or_default();
            pedigree.stamp_on(units.iter_mut().flat_map(|unit| &mut unit.models));
            traits.push(pedigree.traits);
            for unit in units {
                musters.push(Muster::new(
                    Some(seat),
                    &unit.name,
                    unit.models.iter().map(card::card),
                ));
                models.push_unit(unit.models);
            }
        }
        let state = State {
            stage: turn::Stage::Opening,
            activation: None,
            models: models.map(|_| ModelState::default()),
            units: vec![UnitState::default(); musters.len()],
            environment: Environment::default(),
            rerolls: traits.iter().copied().map(Rerolls::of).collect(),
            losses: Vec::new(),
            clockwise: setup.seats().collect(),
        };
        let profiles = Terms {
            models,
            scenario: scenario.terms(),
            settings: Settings::read(setup, &self.battle_terrain)?,
            battle_terrain: self.battle_terrain.clone(),
            traits,
            in_campaign,
        };
        Ok(Opening {
            profiles,
            state,
            musters,
        })
    }

    fn is_sound(world: &World<Self>) -> bool {
        let (board, terms, state) = (&world.board, &world.profiles, &world.state);
        let seats = board.seats().count();
        board.is_covered_by(&terms.models)
            && board.is_covered_by(&state.models)
            && state.units.len() == board.units().len()
            && [terms.traits.len(), state.rerolls.len()] == [seats; 2]
    }

    fn step(cx: &mut Cx<Self>) -> Step {
        turn::step(cx)
    }

    fn marks(world: &World<Self>, subject: Subject, marks: &mut Vec<Mark>) {
        marks::marks(world, subject, marks);
    }

    fn campaign() -> Option<&'static Rulebook> {
        static CAMPAIGN: Rulebook = Rulebook::of::<VorCampaign>();
        Some(&CAMPAIGN)
    }

    fn withdraw(cx: &mut Cx<Self>, seat: Seat) {
        scenario::withdraw(cx, seat);
    }

    fn refereed(cx: &mut Cx<Self>, ruling: &Ruling) {
        let model = ruling.model;
        match ruling.change {
            Change::Mark(_) => cx.model_mut(model).set(Status::Prone),
            Change::Unmark(_) => drop(cx.model_mut(model).clear(Status::Prone)),
            Change::Remove => {
                for gone in cx.passengers(model) {
                    damage::leave_out(cx, gone, "goes with its transport");
                }
                resources::let_go(cx, model);
                damage::forget(cx, model);
            }
            Change::Restore(_) => {
                let is_elsewhere = |it: &Status| {
                    matches!(it, Status::Aboard(_) | Status::Whirling | Status::Absent)
                };
                cx.model_mut(model).statuses.retain(|it| !is_elsewhere(it));
            }
            Change::Move(_) | Change::Wounds(_) => {}
        }
    }
}
