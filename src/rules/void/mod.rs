//! Void 1.1: squads and vehicles, activated one unit at a time.

mod abilities;
mod armoury;
mod army;
mod attack;
mod battle;
mod casualties;
mod combat;
mod deployment;
mod dice;
mod forecast;
mod marks;
mod morale;
mod movement;
mod odds;
mod orders;
mod profile;
mod referee;
mod shooting;
mod sight;
mod state;
mod terms;
#[cfg(test)]
mod tests;
mod turn;
mod vehicles;
mod victory;

use crate::engine::{
    self, BadSetup, Catalogue, Forbidden, MapChoice, Mark, Odds, OddsQuery, Opening, Placement,
    QuickBattle, Ruleset, Ruling, Seat, Setup, Step, Subject, World,
};
use crate::files::assets;
use crate::force::{Bill, Force};
use crate::id::Id;
use army::Lists;
use victory::{Scenario, Victory};

type Battle = World<Void>;
type Cx = engine::Cx<Void>;
type Menu<T = orders::Order> = engine::Menu<Void, T>;
type Offer<T = orders::Order> = engine::Offer<Void, T>;

pub struct Void {
    lists: Lists,
    scenarios: Vec<(Id, Scenario)>,
}

impl Ruleset for Void {
    const ID: &'static str = "void";
    const NAME: &'static str = "Void 1.1";
    const BLURB: &'static str = "Squads, heroes and vehicles of five armies, one unit at a time";

    const VERBS: &'static [&'static str] = &[
        "zone",
        "deploy",
        "board",
        "name",
        "first",
        "activate",
        "skip",
        "end",
        "pass",
        "move",
        "leap",
        "hold",
        "shoot",
        "split",
        "snipe",
        "charge",
        "pounce",
        "fight",
        "break-off",
        "drive-out",
        "unload",
        "arrive",
        "advance",
        "rush",
        "override",
        "detonate",
        "execute",
        "teleport",
        "portal",
        "shell",
        "close",
        "enter",
        "allot",
        "hit",
        "react",
        "wait",
        "counter-charge",
        "stand",
        "evade",
        "centre",
        "point",
        "stay",
        "bail-out",
        "strike",
    ];

    const REFEREE_MARKS: &'static [&'static str] = &referee::MARKS;

    type Profiles = terms::Terms;
    type State = state::State;

    fn load() -> Self {
        let mut scenarios: Vec<(Id, Scenario)> = assets::load_folder("void/scenarios");
        scenarios.sort_by_key(|(_, scenario)| scenario.victory != Victory::MostDamage);
        Self {
            lists: Lists::load(),
            scenarios,
        }
    }

    fn catalogue(&self) -> Catalogue {
        let scenarios = self.scenarios.iter();
        Catalogue {
            factions: army::factions(&self.lists),
            scenarios: scenarios
                .map(|(id, scenario)| scenario.listing(id))
                .collect(),
            settings: terms::settings(),
            weapon_names: Vec::new(),
            circumstances: odds::CIRCUMSTANCES.map(Id::literal).into(),
            quick_battle: QuickBattle {
                scenario: Id::literal("most-damage"),
                map: MapChoice::Named(Id::literal("crossroads")),
                forces: ["syntha-army", "vasa-army"].map(Id::literal),
                settings: Vec::new(),
            },
            force_fields: &[],
            optics: sight::optics(sight::WOODS_DEPTH),
        }
    }

    fn check_force(&self, force: &Force) -> Bill {
        army::muster(&self.lists, force).1
    }

    fn odds(&self, query: &OddsQuery) -> Result<Odds, Forbidden> {
        odds::odds(&self.lists, query)
    }

    fn starts(&self, scenario: &Id) -> Vec<Placement> {
        let found = self.scenarios.iter().find(|(id, _)| id == scenario);
        found.map_or_else(Vec::new, |(_, scenario)| scenario.starts.clone())
    }

    fn prepare(&self, setup: &Setup) -> Result<Opening<Self>, BadSetup> {
        let (_, scenario) = setup
            .scenario
            .find_in("scenario", &self.scenarios, |(id, _)| id)?;
        terms::prepare(&self.lists, scenario, setup)
    }

    fn is_sound(world: &World<Self>) -> bool {
        world.profiles.fits(&world.board) && world.state.fits(&world.board)
    }

    fn step(cx: &mut Cx) -> Step {
        turn::step(cx)
    }

    fn marks(battle: &Battle, subject: Subject, marks: &mut Vec<Mark>) {
        if let Subject::Unit(unit) = subject {
            marks::of_unit(battle, unit, marks);
        }
    }

    fn refereed(cx: &mut Cx, ruling: &Ruling) {
        referee::carry_out(cx, ruling);
    }

    fn withdraw(cx: &mut Cx, seat: Seat) {
        referee::withdraw(cx, seat);
    }
}
