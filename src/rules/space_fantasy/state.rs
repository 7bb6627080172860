//! All that changes during a game and is not on the board, and short ways to read it.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::World;
use super::attack::{Attack, Condition, Fighter, Phase};
use super::characteristics::Profile;
use super::distance::{FAR_AWAY, Vicinity, nearest};
use super::doctrine::Doctrines;
use super::salvo::Aim;
use super::terrain::is_wading;
use crate::engine::{ByModel, ModelId, Muster, Seat, Unit, UnitId};
use crate::table::{Base, Cell, Length};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub stage: Stage,
    pub phase: Phase,
    /// Who begins each turn.
    pub first: Seat,
    pub active: Seat,
    /// The Activation Dice that each seat has left.
    pub pools: [u8; 2],
    /// The Firefights or Melees that this phase has yet to resolve.
    pub clashes: Vec<Vec<UnitId>>,
    /// Each unit that has declared a charge, with the units that it goes for.
    pub charges: Vec<(UnitId, Vec<UnitId>)>,
    /// The targets that have been chosen for single weapons, until they fire.
    pub aims: Vec<Aim>,
    pub units: Vec<UnitState>,
    pub models: ByModel<ModelState>,
}

/// What the next step does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    Opening,
    Deployment(Seat),
    TurnStart,
    /// The window at the start of a phase.
    Doctrines(Seat),
    /// Moves, volleys, Firefights or declaring charges, as the phase has it.
    Orders,
    BeforeBlows(Seat),
    Melees,
    /// Suppression and Break tests.
    PhaseEnd,
    FallBack,
    FollowUp(Seat),
    TurnEnd,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitState {
    pub leader: ModelId,
    pub suppressed: bool,
    pub cowering: bool,
    /// Whether it is infantry that touches enemy infantry.
    pub held: bool,
    pub unbuttoned: bool,
    pub immobilized: bool,
    pub stun: Option<Stun>,
    pub turn: TurnNotes,
    pub phase: PhaseNotes,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stun {
    /// The turn that it loses has yet to begin.
    Fresh,
    Passing,
}

/// What a unit has been through in this player's turn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnNotes {
    pub in_firefight: bool,
    pub in_melee: bool,
    /// Whether it has had its chance to Fall Back.
    pub tested: bool,
    /// Whether it has Fallen Back or Followed Up.
    pub withdrew: bool,
}

/// What a unit has been through in this phase.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PhaseNotes {
    pub began_with: usize,
    /// Toward Suppression.
    pub wounds: usize,
    pub done: bool,
    pub hatches_set: bool,
    pub hit_friends: bool,
    /// Whether its leader has made an attempt at a Doctrine.
    pub gave_doctrine: bool,
    pub tried: Doctrines,
    pub doctrines: Doctrines,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModelState {
    pub moved: bool,
    pub doubled: bool,
    pub stance: Stance,
    /// Where it began this phase, if it has moved in it.
    pub set_out_from: Option<Cell>,
    /// Whether it has been moved by itself in this phase.
    pub settled: bool,
}

/// Whether a model may still fire in this phase, and whether it is in its friends' way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    #[default]
    Ready,
    /// It has fired, or is held in melee.
    Standing,
    /// Within Firefight distance in the Shooting phase, it can neither fire nor lie down.
    TooNear,
    Lying,
}

impl State {
    pub fn new(musters: &[Muster]) -> Self {
        let unit = |index| UnitState {
            leader: UnitId::from_index(index).model(0),
            suppressed: false,
            cowering: false,
            held: false,
            unbuttoned: false,
            immobilized: false,
            stun: None,
            turn: TurnNotes::default(),
            phase: PhaseNotes::default(),
        };
        Self {
            stage: Stage::Opening,
            phase: Phase::Movement,
            first: Seat::FIRST,
            active: Seat::FIRST,
            pools: [0; 2],
            clashes: Vec::new(),
            charges: Vec::new(),
            aims: Vec::new(),
            units: (0..musters.len()).map(unit).collect(),
            models: musters
                .iter()
                .map(|it| it.cards().map(|_| ModelState::default()))
                .collect(),
        }
    }

    pub fn fits(&self, world: &World) -> bool {
        let is_led_by_its_own =
            |(state, unit): (&UnitState, &Unit)| unit.members.contains(&state.leader);
        let is_armed = |aim: &Aim| aim.weapon < world.profile(aim.by).weapons.len();
        self.units.len() == world.board.units().len()
            && self
                .units
                .iter()
                .zip(world.board.units())
                .all(is_led_by_its_own)
            && world.board.is_covered_by(&self.models)
            && self.aims.iter().all(is_armed)
    }
}

impl Index<UnitId> for State {
    type Output = UnitState;

    fn index(&self, unit: UnitId) -> &UnitState {
        &self.units[unit.index()]
    }
}

impl IndexMut<UnitId> for State {
    fn index_mut(&mut self, unit: UnitId) -> &mut UnitState {
        &mut self.units[unit.index()]
    }
}

impl World {
    pub(super) fn profile(&self, model: ModelId) -> &Profile {
        self.profiles.profile(model)
    }

    pub(super) fn fighter(&self, model: ModelId) -> Fighter<'_> {
        let (own, unit) = (
            self.state.models[model],
            &self.state[self.board[model].unit],
        );
        let condition = Condition {
            moved: own.moved,
            doubled: own.doubled,
            suppressed: unit.suppressed,
            cowering: unit.cowering,
            unbuttoned: unit.unbuttoned,
            stunned: unit.stun.is_some(),
            immobilized: unit.immobilized,
            in_river: is_wading(self.board.map(), self.board[model].base),
            doctrines: unit.phase.doctrines,
        };
        let profile = self.profile(model);
        Fighter { profile, condition }
    }

    pub(super) fn attack(&self, by: ModelId, weapon: usize) -> Attack<'_> {
        Attack {
            phase: self.state.phase,
            by: self.fighter(by),
            weapon: &self.profile(by).weapons[weapon],
        }
    }

    pub(super) fn seat_of(&self, unit: UnitId) -> Seat {
        self.profiles.posting(unit).seat
    }

    pub(super) fn is_vehicle(&self, unit: UnitId) -> bool {
        self.profile(unit.model(0)).is_vehicle()
    }

    /// The models that it has on the table.
    pub(super) fn members(&self, unit: UnitId) -> impl Iterator<Item = ModelId> + Clone {
        self.board.members_on_table(unit).map(|model| model.id)
    }

    pub(super) fn leader_first(&self, unit: UnitId) -> Vec<ModelId> {
        let mut members: Vec<_> = self.members(unit).collect();
        members.sort_by_key(|&member| member != self.state[unit].leader);
        members
    }

    pub(super) fn strength(&self, unit: UnitId) -> usize {
        self.members(unit).count()
    }

    /// The seat's units that have a model on the table.
    pub(super) fn units_of(&self, seat: Seat) -> impl Iterator<Item = UnitId> + Clone {
        let units = self.board.units_of(seat).map(|unit| unit.id);
        units.filter(|&unit| self.members(unit).next().is_some())
    }

    /// Every unit that has a model on the table, the active player's first.
    pub(super) fn units_in_play(&self) -> Vec<UnitId> {
        let seats = self.board.seats_from(self.state.active);
        seats.flat_map(|seat| self.units_of(seat)).collect()
    }

    pub(super) fn foes_of(&self, unit: UnitId) -> impl Iterator<Item = UnitId> + Clone {
        self.units_of(self.board.next_seat(self.seat_of(unit)))
    }

    pub(super) fn enemy_bases(&self, unit: UnitId) -> Vec<Base> {
        let enemies = self.board.enemies_of(self.board[unit].seat);
        enemies.map(|enemy| enemy.base).collect()
    }

    pub(super) fn bases(&self, unit: UnitId) -> impl Iterator<Item = Base> + Clone {
        self.board.members_on_table(unit).map(|model| model.base)
    }

    /// Between the nearest two models.
    pub(super) fn gap_between(&self, one: UnitId, other: UnitId) -> Length {
        let gaps = self.bases(one).map(|ours| nearest(ours, self.bases(other)));
        gaps.min().unwrap_or(FAR_AWAY)
    }

    /// The enemy units that have a model within range of one of its own.
    pub(super) fn foes_within(&self, unit: UnitId, range: Length) -> impl Iterator<Item = UnitId> {
        let vicinity = Vicinity::new(self.bases(unit), range);
        self.foes_of(unit)
            .filter(move |&foe| self.bases(foe).any(|base| vicinity.takes_in(base)))
    }

    pub(super) fn unit_name(&self, unit: UnitId) -> String {
        self.board[unit].name.to_string()
    }
}
