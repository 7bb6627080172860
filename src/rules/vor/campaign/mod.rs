//! Campaigns: the game that is played between battles.
//!
//! Each seat keeps a roster of units, of which it fields some. Its score is the Campaign Points
//! that it has earned, and each turn is a battle.

mod aftermath;
mod muster;
mod roster;
mod spending;
mod veteran;
mod victory;

use serde::{Deserialize, Serialize};

pub use veteran::Pedigree;
pub use victory::Report;
#[cfg(test)]
pub use victory::{Fortune, Showing};

use self::roster::Soldier;
use super::Vor;
use super::force_lists::ForceLists;
use super::scenario::Mission;
use super::settings::Settings;
use super::traits::Traits;
use crate::engine::{
    self, BadSetup, ByModel, Catalogue, Cx, Event, Forbidden, Mark, Odds, OddsQuery, Opening,
    Purpose, Ruleset, Seat, Setting, Setup, Step, Subject, Summons, UnitId, World,
};
use crate::files::assets;
use crate::force::{Bill, Force, Points};
use crate::id::Id;

const BATTLES: &str = "battles";
const POINTS: &str = "points";
/// The campaign's own scenario, in which the seats take turns to choose each battle's.
const BY_TURNS: &str = "by-turns";

pub struct VorCampaign(Vor);

type Interlude = Cx<VorCampaign>;
type Headquarters = World<VorCampaign>;
type Menu<T> = engine::Menu<VorCampaign, T>;
type Offer<T> = engine::Offer<VorCampaign, T>;

/// All that is fixed for the whole campaign.
#[derive(Debug, Serialize, Deserialize)]
pub struct Charter {
    lists: ForceLists,
    scenarios: Vec<Engagement>,
    battles: u16,
    /// The agreed size of a force, before Resources.
    points: Points,
    /// Those that each battle is played with.
    settings: Vec<(Id, Id)>,
    /// For naming models.
    call_signs: Vec<String>,
}

/// A scenario that may be fought.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Engagement {
    id: Id,
    name: String,
    mission: Mission,
    most_seats: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Records {
    stage: Stage,
    /// The place among the charter's scenarios of the battle at hand.
    scenario: usize,
    /// The seats that take part in it, in the order of its own seats.
    sides: Vec<Seat>,
    /// By seat.
    pub sheets: Vec<Sheet>,
    soldiers: ByModel<Soldier>,
}

/// One force's record sheet.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub battles: i32,
    /// The Campaign Points that it has yet to spend.
    pub unspent: i32,
    pub traits: Traits,
    pub resources: i32,
    /// The units that go to the next battle.
    pub fielded: Vec<UnitId>,
    pub is_finished: bool,
}

/// The number is a place among the sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    Planning,
    Mustering(usize),
    Fighting,
    Spending(usize),
}

impl Ruleset for VorCampaign {
    const ID: &'static str = Vor::ID;
    const NAME: &'static str = "VOR campaign";
    const BLURB: &'static str =
        "Linked battles, in which forces gain traits and models make a name";
    const VERBS: &'static [&'static str] = &[
        "scenario", "march", "fit", "field", "rest", "recruit", "equip", "buy", "name", "improve",
        "done",
    ];

    type Profiles = Charter;
    type State = Records;

    fn load() -> Self {
        Self(Vor::load())
    }

    fn catalogue(&self) -> Catalogue {
        let mut catalogue = self.0.catalogue();
        let by_turns = engine::Scenario {
            id: Id::literal(BY_TURNS),
            name: "Campaign".to_owned(),
            goal: "Earn the most Campaign Points. The players take turns to choose the scenario."
                .to_owned(),
            ..catalogue.scenarios[0].clone()
        };
        catalogue.scenarios.insert(0, by_turns);
        catalogue.settings.extend([
            Setting::number(BATTLES, "How many battles are fought", 1..=99, 5),
            Setting::number(
                POINTS,
                "The agreed size of a force; 0 takes that of the largest at the start",
                0..=5000,
                0,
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
        let profiles = self.charter(setup)?;
        let (mut soldiers, mut musters, mut sheets) = (ByModel::default(), Vec::new(), Vec::new());
        for (seat, force) in setup.forces() {
            let mut sheet = Sheet::default();
            for unit in &force.units {
                let (muster, recruits) = roster::enrol(&profiles.lists, force, seat, unit);
                sheet.fielded.push(UnitId::from_index(musters.len()));
                soldiers.push_unit(recruits);
                musters.push(muster);
            }
            sheets.push(sheet);
        }
        let state = Records {
            stage: Stage::Planning,
            scenario: 0,
            sides: Vec::new(),
            sheets,
            soldiers,
        };
        Ok(Opening {
            profiles,
            state,
            musters,
        })
    }

    fn is_sound(world: &Headquarters) -> bool {
        let (board, records) = (&world.board, &world.state);
        let has_its_side = match records.stage {
            Stage::Mustering(side) | Stage::Spending(side) => side <= records.sides.len(),
            Stage::Planning | Stage::Fighting => true,
        };
        has_its_side
            && records.scenario < world.profiles.scenarios.len()
            && records.sheets.len() == board.seats().count()
            && board.is_covered_by(&records.soldiers)
    }

    fn step(cx: &mut Interlude) -> Step {
        let side = |index: usize| cx.state.sides.get(index).copied();
        let next = match cx.state.stage {
            Stage::Planning => plan(cx)?,
            Stage::Mustering(index) => match side(index) {
                Some(seat) => Stage::Mustering(index + usize::from(muster::go_on(cx, seat)?)),
                None => Stage::Fighting,
            },
            Stage::Fighting => fight(cx)?,
            Stage::Spending(index) => match side(index) {
                Some(seat) => Stage::Spending(index + usize::from(spending::go_on(cx, seat)?)),
                None => Stage::Planning,
            },
        };
        cx.state_mut().stage = next;
        Ok(())
    }

    fn marks(world: &Headquarters, subject: Subject, marks: &mut Vec<Mark>) {
        roster::marks(world, subject, marks);
    }

    fn withdraw(cx: &mut Interlude, seat: Seat) {
        cx.sheet_mut(seat).is_finished = true;
    }
}

impl VorCampaign {
    fn charter(&self, setup: &Setup) -> Result<Charter, BadSetup> {
        let is_played = |id: &Id| setup.scenario.as_str() == BY_TURNS || setup.scenario == *id;
        let scenarios =
            self.0
                .scenarios
                .iter()
                .filter(|(id, _)| is_played(id))
                .map(|(id, file)| {
                    let listing = file.listing(id);
                    Engagement {
                        id: listing.id,
                        name: listing.name,
                        mission: file.mission,
                        most_seats: *listing.seats.end(),
                    }
                });
        let largest = setup
            .forces()
            .map(|(_, force)| self.check_force(force).points())
            .max();
        let settings = Settings::offered(&self.0.battle_terrain).into_iter();
        let factions: Vec<_> = setup.forces().map(|(_, force)| &force.faction).collect();
        Ok(Charter {
            lists: self.0.lists.only(&factions),
            scenarios: scenarios.collect(),
            battles: setup.number(BATTLES)? as u16,
            points: match setup.number(POINTS)? {
                0 => largest.unwrap_or_default(),
                points => Points(points),
            },
            settings: settings
                .filter_map(|it| Some((it.id.clone(), setup.settings.get(&it.id)?.clone())))
                .collect(),
            call_signs: assets::load("vor/call-signs.ron"),
        })
    }
}

/// `scenario ID`. Whoever chooses an ambush is the one to spring it.
fn plan(cx: &mut Interlude) -> Step<Stage> {
    let mut sides = contenders(cx, cx.board.seats().collect())?;
    if cx.board.turn() == 0 {
        cx.emit(Event::TurnLimit(cx.profiles.battles));
    }
    let turn_to_choose = usize::from(cx.board.turn()) % sides.len();
    cx.begin_turn();
    cx.begin_phase("Muster");
    let scenario = cx.ask(sides[turn_to_choose], |world| {
        let scenarios = world.profiles.scenarios.iter().enumerate();
        let scenarios: Vec<_> = scenarios
            .filter(|(_, it)| it.most_seats >= sides.len())
            .collect();
        let due = usize::from(world.board.turn() - 1) % scenarios.len().max(1);
        let offers = scenarios
            .into_iter()
            .enumerate()
            .map(|(place, (index, it))| {
                Offer::answer(it.id.clone(), it.name.clone(), index).preferred_if(place == due)
            });
        let offer = Offer::to(
            "scenario",
            "Choose the scenario",
            Menu::list("choose the scenario", offers),
        );
        Menu::list("choose the next battle", [offer.purpose(Purpose::Decide)])
    })?;
    let Engagement { name, mission, .. } = cx.profiles.scenarios[scenario].clone();
    if mission == Mission::Ambush {
        sides.rotate_left(turn_to_choose);
    }
    cx.note(
        Subject::Table,
        format!("Battle {} is {name}", cx.board.turn()),
    );
    let state = cx.state_mut();
    (state.scenario, state.sides) = (scenario, sides);
    Ok(Stage::Mustering(0))
}

/// Those of the seats that are still in the campaign, which ends if that is not two.
fn contenders(cx: &mut Interlude, mut seats: Vec<Seat>) -> Step<Vec<Seat>> {
    seats.retain(|&seat| !cx.sheet(seat).is_finished);
    if seats.len() < 2 {
        return cx.finish(seats.first().copied(), "as the last force in the campaign");
    }
    Ok(seats)
}

fn fight(cx: &mut Interlude) -> Step<Stage> {
    cx.state_mut().sides = contenders(cx, cx.state.sides.clone())?;
    let summons = |world: &Headquarters| Summons {
        scenario: world.profiles.scenarios[world.state.scenario].id.clone(),
        sides: world
            .state
            .sides
            .iter()
            .map(|&seat| (seat, world.force_for_battle(seat)))
            .collect(),
        settings: world.profiles.settings.clone(),
    };
    let report = cx.fight(summons, Report::of)?;
    cx.begin_phase("Aftermath");
    aftermath::settle(cx, &report)?;
    contenders(cx, cx.state.sides.clone())?;
    if cx.board.is_last_turn() {
        return cx.finish_on_points("on Campaign Points");
    }
    Ok(Stage::Spending(0))
}

impl Headquarters {
    pub fn sheet(&self, seat: Seat) -> &Sheet {
        &self.state.sheets[seat.index()]
    }
}

impl Interlude {
    pub fn sheet_mut(&mut self, seat: Seat) -> &mut Sheet {
        &mut self.state_mut().sheets[seat.index()]
    }
}
