//! Scenarios: data composed of shared elements, and the points at which those act.

mod control;
mod elements;
mod exits;
mod forces;
mod hauls;
mod layout;
mod prizes;
mod score;
mod searches;
mod sites;
mod strays;
mod tasks;
mod works;

use std::collections::BTreeMap;

use super::common::*;
use crate::engine::{BadSetup, MapChoice};
use crate::force::{ModelSpec, Points};
use elements::{Element, Rule};
use layout::{Area, Scenery};
use sites::Site;

pub use forces::Reserves;
pub use prizes::{
    Fetch, Place, Prize, PrizeKind, carry_off, drop_everything, errand_of_a_neutral, let_go, seize,
};
pub use score::{Score, end_by_rout, end_in_time};
pub use tasks::interacting;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scenario {
    pub name: String,
    pub goal: String,
    #[serde(skip_serializing)]
    pub map: MapChoice,
    pub turns: u16,
    pub sides: Sides,
    attacker: Vec<Area>,
    defender: Vec<Area>,
    /// Where the defender's largest Group starts, if not with the others.
    cut_off: Vec<Area>,
    verdict: Verdict,
    scoring: BTreeMap<Score, Points>,
    attacker_scoring: BTreeMap<Score, Points>,
    defender_scoring: BTreeMap<Score, Points>,
    twists: Vec<Twist>,
    pub neutrals_act: Timing,
    scenery: Vec<Scenery>,
    parts: Vec<Element>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            name: "Sortie".to_owned(),
            goal: String::new(),
            map: MapChoice::Named(Id::literal("city")),
            turns: 6,
            sides: Sides::Skirmish,
            attacker: vec![Area::Edge(Facing::South, 4)],
            defender: vec![Area::Edge(Facing::North, 4)],
            cut_off: Vec::new(),
            verdict: Verdict::Points,
            scoring: BTreeMap::new(),
            attacker_scoring: BTreeMap::new(),
            defender_scoring: BTreeMap::new(),
            twists: Vec::new(),
            neutrals_act: Timing::AtBottom,
            scenery: Vec::new(),
            parts: Vec::new(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sides {
    Skirmish,
    AttackAndDefend,
    Allied,
    Factions { attacker: Id, defender: Id },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Attacker,
    Defender,
}

/// Who wins when time runs out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Verdict {
    Points,
    DefenderHolds,
    LastStanding,
}

/// When the neutrals activate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Timing {
    AtBottom,
    TopAndBottom,
    AfterEachGroup,
    BetweenGroups,
}

/// A change to the ordinary rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Twist {
    /// The defender deploys first, and the attacker may keep a Group back.
    Ambush,
    HiddenDefenders,
    /// Dice fix the order of each side's Groups.
    LockedOrder,
    /// Each side has one Group and half of a shared one.
    MixedGroup,
    TwoGroups,
    /// A side that has just scouted moves one Group before the first Table Turn.
    ScoutsMoveFirst,
    /// A rout loses for both sides.
    SharedFate,
    /// Morale is tested on undamaged GRIT, and nobody retreats by choice.
    ToTheDeath,
    /// No warband is shaken or flagging.
    Unshakeable,
}

/// What the scenario's elements have to remember.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub sites: Vec<Site>,
    /// The Groups that a side chose to keep in reserve.
    pub held: Vec<UnitId>,
    /// The Groups that act after those that the players choose among.
    pub late_groups: Vec<UnitId>,
    /// The Group of neutrals that acts before the players.
    pub early_group: Option<UnitId>,
    /// The Groups that the scenario brought in and goes on looking after.
    pub levies: Vec<UnitId>,
    /// Whether the scenario's one alarm, arrival or rush has come.
    pub has_escalated: bool,
    /// What the weather takes off shooting and MOVE in this Table Turn.
    pub storm: i32,
    /// The hour of the clock that the acting neutrals wander toward.
    pub bearing: i32,
    /// The side that won more than merely on points.
    pub major_victor: Option<Seat>,
}

impl Scenario {
    pub fn has(&self, twist: Twist) -> bool {
        self.twists.contains(&twist)
    }

    pub fn is_allied(&self) -> bool {
        self.sides == Sides::Allied
    }

    fn rules(&self) -> impl Iterator<Item = &dyn Rule> {
        self.parts.iter().map(Element::rule)
    }

    pub fn reserves(&self) -> Option<&Reserves> {
        self.parts.iter().find_map(|element| match element {
            Element::Reserves(reserves) => Some(reserves),
            _ => None,
        })
    }

    pub fn has_neutrals(&self) -> bool {
        let calls_them = |element: &Element| {
            matches!(
                element,
                Element::Neutrals(_) | Element::Arrivals(_) | Element::Vaults(_)
            )
        };
        self.parts.iter().any(calls_them)
    }

    /// The models that it may bring in.
    pub fn cast(&self) -> impl Iterator<Item = &ModelSpec> {
        self.rules().flat_map(Rule::cast)
    }

    /// For a scenario from a player's own file.
    pub fn check(&self) -> Result<(), BadSetup> {
        let has_a_ward = |it: &&Element| matches!(it, Element::Ward(_) | Element::Helicopter(_));
        let fault = if self.parts.iter().filter(has_a_ward).count() > 1 {
            "has more than one ward or helicopter"
        } else if self.attacker.is_empty() || self.defender.is_empty() {
            "gives a side nowhere to deploy"
        } else if self
            .parts
            .iter()
            .filter(|element| element.has_sites())
            .count()
            > 1
        {
            "has more than one part that marks places on the table"
        } else {
            return Ok(());
        };
        Err(BadSetup::new(format!("{} {fault}", self.name)))
    }
}

impl World {
    pub fn seat_of(&self, role: Role) -> Seat {
        match role {
            Role::Attacker => self.state.attacker,
            Role::Defender => self.board.next_seat(self.state.attacker),
        }
    }

    /// The map's own zones, if it has any, or else the scenario's.
    pub fn zones_of(&self, seat: Seat) -> Vec<Zone> {
        let (scenario, is_attacker) = (&self.profiles.scenario, seat == self.state.attacker);
        if let Some(zones) = self.board.map().zones_for(2) {
            return vec![zones[seat.index()]];
        }
        let areas = if is_attacker {
            &scenario.attacker
        } else {
            &scenario.defender
        };
        areas
            .iter()
            .map(|area| area.zone(self.board.map().zone()))
            .collect()
    }

    /// Where a player's Group deploys.
    pub fn zones_for(&self, group: UnitId) -> Vec<Zone> {
        let (seat, cut_off) = (
            self.board[group].seat.unwrap_or(Seat::FIRST),
            &self.profiles.scenario.cut_off,
        );
        let largest = self
            .board
            .units_of(self.seat_of(Role::Defender))
            .max_by_key(|unit| unit.members.len());
        match largest {
            Some(unit) if unit.id == group && !cut_off.is_empty() => cut_off
                .iter()
                .map(|area| area.zone(self.board.map().zone()))
                .collect(),
            _ => self.zones_of(seat),
        }
    }
}

/// Gives each of the scenario's elements its turn.
fn each(cx: &mut Cx, hook: impl Fn(&dyn Rule, &mut Cx) -> Step) -> Step {
    let sortie = Arc::clone(&cx.profiles);
    sortie.scenario.rules().try_for_each(|rule| hook(rule, cx))
}

/// Before deployment.
pub fn set_out(cx: &mut Cx) -> Step {
    for scenery in cx.profiles.scenario.scenery.clone() {
        scenery.build(cx);
    }
    each(cx, |rule, cx| rule.set_out(cx))
}

pub fn top_of_turn(cx: &mut Cx) -> Step {
    forces::spring_ambush(cx)?;
    each(cx, |rule, cx| rule.top_of_turn(cx))
}

pub fn bottom_of_turn(cx: &mut Cx) -> Step {
    each(cx, |rule, cx| rule.bottom_of_turn(cx))
}

/// After a model has moved by itself.
pub fn on_move(cx: &mut Cx, model: ModelId) -> Step {
    each(cx, |rule, cx| {
        if cx.is_present(model) {
            rule.on_move(cx, model)
        } else {
            Ok(())
        }
    })
}

pub fn on_stabilize(cx: &mut Cx, medic: ModelId, patient: ModelId) {
    if let (Some(seat), true) = (cx[medic].side, medic != patient) {
        score::award(cx, seat, Score::Stabilize, format!("stabilizing {patient}"));
    }
}

pub fn on_removal(cx: &mut Cx, model: ModelId, slayer: Option<ModelId>) -> Step {
    prizes::on_removal(cx, model);
    score::on_removal(cx, model, slayer);
    Ok(())
}

/// After every step: whether anything has been achieved, and whether the sortie is over.
pub fn take_stock(cx: &mut Cx) -> Step {
    if cx.board.turn() == 0 {
        return Ok(());
    }
    each(cx, |rule, cx| rule.take_stock(cx))?;
    score::end_if_a_side_is_gone(cx)
}
