//! All that is fixed for one game: the two armies, their chains of command and the scenario.

use serde::{Deserialize, Serialize};

use super::characteristics::Profile;
use super::doctrine::Teaching;
use super::lists::{Lists, Role};
use super::muster::{Army, Formation, muster};
use super::scenario::Mission;
use super::state::State;
use super::{SpaceFantasy, cards};
use crate::engine::{
    BadSetup, Board, ByModel, ModelId, Muster, Opening, Seat, Setup, Unit, UnitId,
};

pub const CASUALTIES: &str = "casualties";

#[derive(Debug, Serialize, Deserialize)]
pub struct Battle {
    pub mission: Mission,
    /// Whether owners place hits and name successors themselves.
    pub asks_casualties: bool,
    sides: Vec<Side>,
    units: Vec<Posting>,
    /// Each kind of model once.
    kinds: Vec<Profile>,
    kind_of: ByModel<usize>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Side {
    doctrines: Vec<Teaching>,
    commands: Vec<Formation>,
}

/// A unit's place in its force.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Posting {
    pub seat: Seat,
    pub role: Role,
    /// Among its side's [commands](Battle::commands): the one that it leads or belongs to.
    pub command: usize,
}

pub fn prepare(lists: &Lists, setup: &Setup) -> Result<Opening<SpaceFantasy>, BadSetup> {
    if setup.players.len() != 2 {
        return Err(BadSetup::new("these rules are for two seats"));
    }
    let (_, mission) = setup
        .scenario
        .find_in("scenario", &lists.scenarios, |(id, _)| id)?;
    let mut battle = Battle {
        mission: mission.clone(),
        asks_casualties: setup.value(CASUALTIES)? == "ask",
        sides: Vec::new(),
        units: Vec::new(),
        kinds: Vec::new(),
        kind_of: ByModel::default(),
    };
    let mut musters = Vec::new();
    for (seat, force) in setup.forces() {
        for spec in force.units.iter().flat_map(|unit| &unit.models) {
            lists.equip(spec, Some(&force.faction))?;
        }
        musters.extend(battle.enlist(seat, muster(lists, force).0));
    }
    Ok(Opening {
        state: State::new(&musters),
        profiles: battle,
        musters,
    })
}

impl Battle {
    pub fn profile(&self, model: ModelId) -> &Profile {
        &self.kinds[self.kind_of[model]]
    }

    pub fn posting(&self, unit: UnitId) -> Posting {
        self.units[unit.index()]
    }

    pub fn doctrines(&self, seat: Seat) -> &[Teaching] {
        &self.sides[seat.index()].doctrines
    }

    /// The first is the whole force.
    pub fn commands(&self, seat: Seat) -> &[Formation] {
        &self.sides[seat.index()].commands
    }

    /// The commands that a unit is part of, from its own up to the force.
    pub fn chain_above(&self, unit: UnitId) -> impl Iterator<Item = usize> {
        let Posting { seat, command, .. } = self.posting(unit);
        std::iter::successors(Some(command), move |&it| self.commands(seat)[it].reports_to)
    }

    /// A spotter is mustered directly after its battery.
    pub fn spotter_of(&self, battery: UnitId) -> Option<UnitId> {
        let next = battery.index() + 1;
        let is_spotter = self.units.get(next)?.role == Role::Spotter;
        (is_spotter && self.posting(battery).role == Role::Battery)
            .then(|| UnitId::from_index(next))
    }

    pub fn fits(&self, board: &Board) -> bool {
        let reports_upward = |(index, it): (usize, &Formation)| it.reports_to < Some(index);
        let is_a_tree = |side: &Side| side.commands.iter().enumerate().all(reports_upward);
        let is_posted = |(posting, unit): (&Posting, &Unit)| {
            unit.seat == Some(posting.seat) && posting.command < self.commands(posting.seat).len()
        };
        [self.sides.len(), board.seats().count()] == [2, 2]
            && self.sides.iter().all(is_a_tree)
            && self.units.len() == board.units().len()
            && self.units.iter().zip(board.units()).all(is_posted)
            && board.is_covered_by(&self.kind_of)
            && self.kind_of.values().all(|&kind| kind < self.kinds.len())
    }

    fn enlist(&mut self, seat: Seat, army: Army) -> Vec<Muster> {
        self.sides.push(Side {
            doctrines: army.doctrines,
            commands: army.commands,
        });
        let mut musters = Vec::new();
        for recruits in army.units {
            let unit = UnitId::from_index(self.units.len());
            self.units.push(Posting {
                seat,
                role: recruits.role,
                command: recruits.command,
            });
            let kinds: Vec<_> = recruits.models.iter().map(|it| self.kind(it)).collect();
            self.kind_of.push_unit(kinds);
            let names = self
                .chain_above(unit)
                .map(|it| self.commands(seat)[it].name.clone());
            let mut under: Vec<_> = names.collect();
            under.reverse();
            let cards = recruits
                .models
                .iter()
                .map(|it| cards::card(it, self.doctrines(seat)));
            musters.push(Muster::new(Some(seat), &recruits.name, cards).serving_under(under));
        }
        musters
    }

    fn kind(&mut self, profile: &Profile) -> usize {
        let known = self.kinds.iter().position(|kind| kind == profile);
        known.unwrap_or_else(|| {
            self.kinds.push(profile.clone());
            self.kinds.len() - 1
        })
    }
}
