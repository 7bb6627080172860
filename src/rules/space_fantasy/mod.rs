//! Thomas B. de Mayo's space-fantasy rules, for a platoon, a company or a battalion a side.
//!
//! | for | see |
//! |---|---|
//! | the lists, and what is fixed for a game | `characteristics`, `lists`, `muster`, `battle` |
//! | the order of play | `turn`, `scenario`, `deployment` |
//! | moving | `movement`, `march`, `ground`, `distance`, `charge`, `fall_back` |
//! | ordering an attack | `shooting`, `clash`, `orders` |
//! | working it out | `volley`, `salvo`, `sight`, `attack`, and then `damage` or `forecast` |
//! | nerve and command | `leadership`, `doctrine`, `activation` |

mod attack;
mod battle;
mod cards;
mod catalogue;
mod characteristics;
mod charge;
mod clash;
mod damage;
mod deployment;
mod distance;
mod doctrine;
mod doctrine_dice;
mod fall_back;
mod forecast;
mod ground;
mod leadership;
mod lists;
mod march;
mod marks;
mod movement;
mod muster;
mod need;
mod odds;
mod orders;
mod salvo;
mod scenario;
mod shooting;
mod sight;
mod state;
mod terrain;
#[cfg(test)]
mod tests;
mod turn;
mod volley;

use crate::engine::{
    self, BadSetup, Catalogue, Forbidden, MapChoice, Mark, Odds, OddsQuery, Opening, Placement,
    Ruleset, Ruling, Setup, Step, Subject,
};
use crate::force::{Bill, Force};
use crate::id::Id;
use lists::Lists;

type Cx = engine::Cx<SpaceFantasy>;
type World = engine::World<SpaceFantasy>;
type Menu<T> = engine::Menu<SpaceFantasy, T>;
type Offer<T> = engine::Offer<SpaceFantasy, T>;

#[derive(Debug)]
pub struct SpaceFantasy(Lists);

impl Ruleset for SpaceFantasy {
    const ID: &'static str = "space-fantasy";
    const NAME: &'static str = "Space Fantasy";
    const BLURB: &'static str = "A company a side: firefights, suppression and a chain of command";
    const VERBS: &'static [&'static str] = &[
        "accept",
        "deploy",
        "move",
        "cower",
        "stand",
        "button",
        "unbutton",
        "shoot",
        "aim",
        "line",
        "lie-down",
        "fire",
        "first",
        "charge",
        "fight",
        "follow-up",
        "hit",
        "lead",
        "end",
        "pass",
        "volley-drill",
        "fire-and-move",
        "on-your-feet",
        "hold-the-line",
        "foresight",
        "red-hymn",
        "headlong",
        "the-lash",
        "beyond-fear",
        "ash-veil",
    ];
    const REFEREE_MARKS: &'static [&'static str] = marks::BY_HAND;

    type Profiles = battle::Battle;
    type State = state::State;

    fn load() -> Self {
        Self(Lists::load())
    }

    fn catalogue(&self) -> Catalogue {
        catalogue::of(&self.0)
    }

    fn check_force(&self, force: &Force) -> Bill {
        muster::muster(&self.0, force).1
    }

    fn odds(&self, query: &OddsQuery) -> Result<Odds, Forbidden> {
        odds::odds(&self.0, query)
    }

    fn table_for(&self, forces: &[&Force]) -> Option<MapChoice> {
        let level = |force: &&Force| muster::muster(&self.0, force).0.commands[0].level;
        Some(catalogue::table(&self.0, forces.iter().map(level).max()?))
    }

    fn starts(&self, scenario: &Id) -> Vec<Placement> {
        let found = self.0.scenarios.iter().find(|(id, _)| id == scenario);
        found.map_or_else(Vec::new, |(_, mission)| mission.starts.clone())
    }

    fn prepare(&self, setup: &Setup) -> Result<Opening<Self>, BadSetup> {
        battle::prepare(&self.0, setup)
    }

    fn is_sound(world: &World) -> bool {
        world.profiles.fits(&world.board) && world.state.fits(world)
    }

    fn step(cx: &mut Cx) -> Step {
        turn::step(cx)
    }

    fn marks(world: &World, subject: Subject, marks: &mut Vec<Mark>) {
        marks::add(world, subject, marks);
    }

    fn refereed(cx: &mut Cx, ruling: &Ruling) {
        marks::refereed(cx, ruling);
    }
}
