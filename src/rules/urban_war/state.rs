//! What a game keeps beside the board, and the everyday questions that rules ask of it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::orders::Order;
use super::profile::Profile;
use super::scenario::{Losses, Victory};
use super::{Cx, World};
use crate::engine::{ByModel, ModelId, Seat};
use crate::table::Facing;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profiles {
    pub victory: Victory,
    pub turns: Option<u16>,
    pub losses: Losses,
    pub models: ByModel<Profile>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub phase: Phase,
    /// Opens each stage of this turn.
    pub first: Seat,
    /// Next to deploy or activate a model, if it has one.
    pub due: Seat,
    pub models: ByModel<Status>,
    /// The model that each seat has named for the others to seek and destroy.
    pub targets: BTreeMap<Seat, ModelId>,
    /// The seats that have killed another's target.
    pub bounties: BTreeSet<Seat>,
    /// Empty between steps.
    #[serde(skip)]
    pub pending: Pending,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Zones,
    Deployment,
    Markers,
    Orders(Seat),
    Initiative,
    /// The models with this order take their turns. That for over-watch comes last, and is only
    /// for watchers who have been caught in close combat.
    Activation(Order),
    End,
}

/// What lasts until the active model's turn is over.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Pending {
    pub shock_checks: BTreeSet<ModelId>,
    pub morale_checks: BTreeSet<ModelId>,
    /// The seats that have chosen not to disrupt it at all.
    pub holding_fire: BTreeSet<Seat>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Status {
    /// Secret until the initiative is rolled.
    pub order: Option<Order>,
    pub readiness: Readiness,
    pub shock: Shock,
    pub panicked: bool,
    pub fought_back: bool,
    /// It has attacked this turn, so that camouflage does not hide it.
    pub revealed: bool,
    pub was_hit: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Readiness {
    #[default]
    Fresh,
    Watching,
    /// Active now, or done for this turn.
    Spent,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shock {
    #[default]
    Steady,
    LosesThisTurn,
    LosesNextTurn,
}

impl State {
    pub fn new(models: &ByModel<Profile>) -> Self {
        Self {
            phase: Phase::Zones,
            first: Seat::FIRST,
            due: Seat::FIRST,
            models: models.map(|_| Status::default()),
            targets: BTreeMap::new(),
            bounties: BTreeSet::new(),
            pending: Pending::default(),
        }
    }

    pub fn orders_are_secret(&self) -> bool {
        matches!(self.phase, Phase::Orders(_))
    }
}

impl Status {
    /// What the marker phase leaves of it.
    pub fn next_turn(self) -> Self {
        let mut next = Self {
            panicked: self.panicked,
            ..Self::default()
        };
        if self.shock == Shock::LosesNextTurn {
            next.suffer_shock();
        }
        next
    }

    pub fn suffer_shock(&mut self) {
        self.shock = match self.readiness {
            Readiness::Fresh | Readiness::Watching => Shock::LosesThisTurn,
            Readiness::Spent => Shock::LosesNextTurn,
        };
        self.readiness = Readiness::Spent;
    }

    pub fn make_ready(&mut self) {
        self.readiness = match self.order {
            Some(Order::OverWatch) => Readiness::Watching,
            _ => Readiness::Fresh,
        };
    }

    /// Fresh, or still on over-watch.
    pub fn may_react(self) -> bool {
        self.readiness != Readiness::Spent
    }

    pub fn is_fresh_on(self, order: Order) -> bool {
        self.readiness == Readiness::Fresh && self.order == Some(order)
    }
}

impl World {
    pub(super) fn profile(&self, model: ModelId) -> &Profile {
        &self.profiles.models[model]
    }

    pub(super) fn status(&self, model: ModelId) -> Status {
        self.state.models[model]
    }

    pub(super) fn seat_of(&self, model: ModelId) -> Seat {
        self.board[model].seat.expect("there are no neutrals")
    }

    pub(super) fn are_enemies(&self, one: ModelId, other: ModelId) -> bool {
        self.board[one].seat != self.board[other].seat
    }

    pub(super) fn stands(&self, model: ModelId) -> bool {
        self.board[model].is_on_table()
    }

    /// Those on the table.
    pub(super) fn force_of(&self, seat: Seat) -> impl Iterator<Item = ModelId> + Clone {
        let own = self
            .board
            .on_table()
            .filter(move |it| it.seat == Some(seat));
        own.map(|model| model.id)
    }

    pub(super) fn enemies(&self, model: ModelId) -> impl Iterator<Item = ModelId> + Clone {
        let enemies = self.board.enemies_of(self.board[model].seat);
        enemies.map(|enemy| enemy.id)
    }

    pub(super) fn friends(&self, model: ModelId) -> impl Iterator<Item = ModelId> + Clone {
        self.force_of(self.seat_of(model))
            .filter(move |&it| it != model)
    }

    /// The seats that have not conceded, and have a model left.
    pub(super) fn contenders(&self) -> Vec<Seat> {
        let has_models = |&seat: &Seat| {
            let mut models = self.board.models();
            models.any(|model| model.seat == Some(seat) && model.is_alive())
        };
        self.board.playing_seats().filter(has_models).collect()
    }
}

impl Cx {
    pub(super) fn status_mut(&mut self, model: ModelId) -> &mut Status {
        &mut self.state_mut().models[model]
    }

    pub(super) fn spend(&mut self, model: ModelId) {
        self.status_mut(model).readiness = Readiness::Spent;
    }

    pub(super) fn turn_survivor_to(&mut self, model: ModelId, facing: Facing) {
        if self.stands(model) {
            self.turn_to(model, facing);
        }
    }

    pub(super) fn face(&mut self, model: ModelId, other: ModelId) {
        let facing = self.board[model].base.facing_toward(self.board[other].base);
        self.turn_survivor_to(model, facing);
    }
}
