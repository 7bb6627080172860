//! Sarcophagus: Dust of Nations, a skirmish of action points, hit locations and lasting injuries.
//!
//! | to follow | start at |
//! |---|---|
//! | a sortie | `setup`, then `turn`, `activation` and `actions` |
//! | an attack | `combat`, whose numbers come from `attack` |
//! | a trait | `traits` |
//! | a scenario | `scenario`, and its file in `assets/sarcophagus/scenarios` |

mod abilities;
mod actions;
mod activation;
mod attack;
mod campaign;
mod checks;
mod choices;
mod combat;
mod common;
mod concoctions;
mod cover;
mod feats;
mod fighter;
mod gear;
mod ground;
mod injury;
mod lists;
mod morale;
mod movement;
mod neutrals;
mod odds;
mod prep;
mod relations;
mod scenario;
mod secrets;
mod setup;
mod sheet;
mod state;

#[cfg(test)]
mod tests;
mod traits;
mod turn;
mod warband;

use crate::engine::{
    self, BadSetup, Catalogue, Change, Faction, Forbidden, ListedModel, Mark, Odds, OddsQuery,
    Opening, QuickBattle, Ruleset, Ruling, Setting, Setup,
};
use crate::files::assets;
use crate::force::{Bill, Force, ModelSpec};
use crate::table::{Density, Landscape, Theme};
use common::*;
use lists::Lists;
use scenario::Scenario;
use warband::Recruit;

const USUAL_SCENARIO: &str = "confrontation";
const USUAL_FORCES: [Id; 2] = [Id::literal("watch-patrol"), Id::literal("alphas-pack")];

pub struct Sarcophagus {
    lists: Lists,
    scenarios: Vec<(Id, Scenario)>,
}

impl Ruleset for Sarcophagus {
    const ID: &'static str = "sarcophagus";
    const NAME: &'static str = "Sarcophagus: Dust of Nations";
    const BLURB: &'static str =
        "Warbands in the ruins: action points, hit locations, and armor that wears away";
        #[rustfmt::skip]
    const VERBS: &'static [&'static str] = &[
        "deploy", "reserve", "activate", "end", "begin", "move", "charge", "advance",
        "climb", "jump", "stand", "disengage", "shoot", "fight", "reload", "swap",
        "stabilize", "rally", "interact", "use", "ability", "drink", "rush", "lend",
        "relay", "vanish", "prep", "overwatch", "suppress", "get-down", "brace", "reposition",
        "triage", "counter", "ready", "pass", "choose", "yes", "no", "rout",
        "retreat",
    ];
    const REFEREE_MARKS: &'static [&'static str] = &["downed", "panicked", "bleedout", "prep"];

    type Profiles = state::Sortie;
    type State = state::State;

    fn load() -> Self {
        let mut scenarios = assets::load_folder("sarcophagus/scenarios");
        scenarios.sort_by_key(|(id, _): &(Id, Scenario)| id.as_str() != USUAL_SCENARIO);
        Self {
            lists: Lists::load(),
            scenarios,
        }
    }

    fn catalogue(&self) -> Catalogue {
        let listed = |(id, scenario): &(Id, Scenario)| engine::Scenario {
            id: id.clone(),
            name: scenario.name.clone(),
            goal: scenario.goal.clone(),
            seats: 2..=2,
            map: scenario.map.clone(),
            forces: USUAL_FORCES.into(),
        };
        let small_table = Landscape {
            width: 36,
            depth: 36,
            theme: Theme::Mixed,
            density: Density::Dense,
        };
        Catalogue {
            factions: self
                .lists
                .factions
                .iter()
                .map(|(id, faction)| self.listing(id, faction))
                .collect(),
            scenarios: self.scenarios.iter().map(listed).collect(),
            settings: vec![
                Setting::one_of(
                    "shifting",
                    "Hit locations are shifted for the best, by asking, or never",
                    &["best", "ask", "never"],
                ),
                Setting::switch(
                    "ask-everything",
                    "Ask about Deadly and Precise rerolls, and where to heal",
                ),
                Setting::one_of(
                    "attacker",
                    "Which seat attacks, or has the south edge",
                    &["roll", "first", "second"],
                ),
            ],
            weapon_names: Vec::new(),
            circumstances: odds::CIRCUMSTANCES.map(Id::literal).into(),
            quick_battle: QuickBattle {
                scenario: Id::literal(USUAL_SCENARIO),
                map: engine::MapChoice::Generated(small_table),
                forces: USUAL_FORCES,
                settings: Vec::new(),
            },
            force_fields: &[warband::WARCHEST],
            optics: cover::OPTICS,
        }
    }

    fn check_force(&self, force: &Force) -> Bill {
        warband::muster(&self.lists, force).1
    }

    fn odds(&self, query: &OddsQuery) -> Result<Odds, Forbidden> {
        odds::odds(&self.lists, query)
    }

    fn prepare(&self, setup: &Setup) -> Result<Opening<Self>, BadSetup> {
        let (_, scenario) = setup
            .scenario
            .find_in("scenario", &self.scenarios, |(id, _)| id)?;
        setup::prepare(&self.lists, scenario, setup)
    }

    fn is_sound(world: &World) -> bool {
        let (board, sortie, state) = (&world.board, &world.profiles, &world.state);
        let mut fighters = state
            .fighters
            .values()
            .chain(sortie.reinforcements.values());
        [board.seats().count(), sortie.errands.len()] == [2, 2]
            && board.is_covered_by(&state.fighters)
            && fighters.all(fighter::Fighter::has_sound_kit)
            && sortie.has_its_cast()
            && state.breed.is_none_or(|breed| breed < sortie.breeds.len())
    }

    fn step(cx: &mut Cx) -> Step {
        turn::step(cx)
    }

    fn marks(world: &World, subject: Subject, marks: &mut Vec<Mark>) {
        sheet::marks(world, subject, marks);
    }

    fn campaign() -> Option<&'static engine::Rulebook> {
        Some(&campaign::CAMPAIGN)
    }

    fn imagine(cx: &mut Cx, seat: Seat) {
        secrets::imagine(cx, seat);
    }

    fn refereed(cx: &mut Cx, ruling: &Ruling) {
        let (model, wounds) = (ruling.model, i32::from(cx.board[ruling.model].wounds));
        if ruling.change == Change::Remove {
            scenario::drop_everything(cx, model);
        }
        let fighter = &mut cx[model];
        match &ruling.change {
            Change::Remove => fighter.duty.exit = Some(Exit::Dismissed),
            Change::Move(_) => fighter.duty.climbing = None,
            Change::Restore(_) | Change::Wounds(_) => {
                (fighter.duty.exit, fighter.duty.entrance) = (None, None);
                fighter.body.vit_lost = (fighter.full_vit() - wounds).max(0);
                fighter.shed(Status::Shock);
            }
            Change::Mark(mark) | Change::Unmark(mark) => {
                let is_set = matches!(ruling.change, Change::Mark(_));
                let statuses = [Status::Downed, Status::Panicked, Status::Bleedout];
                match statuses
                    .into_iter()
                    .find(|status| status.name() == mark.as_str())
                {
                    Some(status) if is_set => fighter.suffer(status),
                    Some(Status::Downed) if fighter.is(Status::Shock) => {}
                    Some(status) => fighter.shed(status),
                    None => fighter.has_prep = is_set,
                }
            }
        }
    }
}

impl Sarcophagus {
    fn listing(&self, id: &Id, faction: &lists::Faction) -> Faction {
        let specs: Vec<ModelSpec> = faction
            .models
            .iter()
            .map(|entry| warband::plain(&entry.id))
            .collect();
        let listed = |spec| {
            let recruit = Recruit::new(&self.lists, spec, &mut Bill::default()).ok()?;
            let entry = recruit.entry;
            Some(ListedModel {
                id: entry.id.clone(),
                name: entry.name.clone(),
                points: entry.price,
                options: recruit.wares(&self.lists),
            })
        };
        Faction {
            id: id.clone(),
            name: faction.name.clone(),
            models: specs.iter().filter_map(listed).collect(),
            units: specs.iter().map(|spec| vec![spec.clone()]).collect(),
        }
    }
}
