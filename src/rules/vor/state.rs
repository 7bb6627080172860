//! What a game keeps besides the board: its fixed terms, and all that changes.

use serde::{Deserialize, Serialize};

use super::battle_terrain::{Environment, TableRow};
use super::holding::HELD_MP;
use super::markers::MarkerId;
use super::profile::{Ability, Profile};
use super::scenario::Scenario;
use super::settings::Settings;
use super::traits::{Rerolls, Traits};
use super::turn::{Activation, Stage};
use crate::engine::{ByModel, ModelId, Seat, UnitId};
use crate::table::Length;

/// All that is fixed for one game.
#[derive(Debug, Serialize, Deserialize)]
pub struct Terms {
    pub models: ByModel<Profile>,
    pub scenario: Scenario,
    pub settings: Settings,
    pub battle_terrain: Vec<TableRow>,
    /// By seat.
    pub traits: Vec<Traits>,
    pub in_campaign: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub stage: Stage,
    pub activation: Option<Activation>,
    pub models: ByModel<ModelState>,
    pub units: Vec<UnitState>,
    pub environment: Environment,
    /// By seat.
    pub rerolls: Vec<Rerolls>,
    /// Who has been hurt since morale was last looked at, and by whom.
    pub losses: Vec<(ModelId, Option<ModelId>)>,
    /// The seats in the order of their zones.
    pub clockwise: Vec<Seat>,
}

/// A weapon's place among those of its model.
pub type Slot = usize;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ModelState {
    /// The MP that its activation began with.
    pub allowance: i32,
    /// What it has left. Only a model that is acting or holding has any.
    pub mp: i32,
    /// Further MP that pay for nothing but movement.
    pub stride: i32,
    /// The unused part of the last MP paid for movement, which the next leg may use.
    pub slack: Length,
    /// The MP that it has spent in this activation.
    pub spent: i32,
    /// How far it has gone in this activation.
    pub moved: Length,
    /// A status comes twice if it applies twice.
    pub statuses: Vec<Status>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Prone,
    Holding,
    /// It has used an ability that works once a game.
    Spent(Ability),
    Lost(Slot),
    /// Its heavy weapons are ruined, and it carries the standard issue.
    Rearmed,
    /// The enemy has had its glory already.
    WrittenOff,
    /// It never took the field.
    Absent,
    /// It has beaten the Intervening Entity.
    Champion,
    Carrying,
    Aboard(ModelId),
    /// Up in a cyclone.
    Whirling,
    /// Roared at by this model, until its own next activation ends.
    Cowed(ModelId),
    /// It avenges a pup on the unit that was mustered under this id.
    Grudge(UnitId),
    BlurFaded,
    Shocked,
    Dizzy,
    /// Once for each Brains Test that it has failed.
    Hypnotized,
    Orb,
    /// Once for each Soul Forge that it has attempted.
    Forged,
    Lamed,
    Immobile,
    Haywire,
    Stalled,

    // The rest end with the turn.
    Used(Slot),
    Invoked(Ability),
    /// Another of its squad has begun to act, under the book's strict order.
    Finished,
    Fumbled,
    FiredFullAuto,
    /// It came into contact with this model, after a run long enough to gore or not.
    Charged(ModelId, bool),
    Struck(ModelId),
    /// It has won its way out of a melee, and has yet to move.
    Disengaged,
    ShotAt,
    Irradiated,
    Infected,
    /// It has faced this marker's test.
    Braved(MarkerId),
    /// It has passed the Power Test that heavy gravity asks.
    Strained,
    /// It has got in or out of a transport.
    Transferred,
    Pivoted,
    /// A vehicle that has moved since it last turned.
    Rolling,
}

impl Status {
    const fn ends_with_the_turn(self) -> bool {
        matches!(
            self,
            Self::Used(_)
                | Self::Invoked(_)
                | Self::Finished
                | Self::Fumbled
                | Self::FiredFullAuto
                | Self::Charged(..)
                | Self::Struck(_)
                | Self::Disengaged
                | Self::ShotAt
                | Self::Irradiated
                | Self::Infected
                | Self::Strained
                | Self::Braved(_)
                | Self::Transferred
                | Self::Pivoted
                | Self::Rolling
        )
    }
}

impl ModelState {
    pub fn is(&self, status: Status) -> bool {
        self.statuses.contains(&status)
    }

    pub fn count(&self, status: Status) -> i32 {
        self.statuses.iter().filter(|it| **it == status).count() as i32
    }

    /// Once more, even if it applies already.
    pub fn stack(&mut self, status: Status) {
        self.statuses.push(status);
    }

    pub fn set(&mut self, status: Status) {
        if !self.is(status) {
            self.stack(status);
        }
    }

    /// Says whether it applied.
    pub fn clear(&mut self, status: Status) -> bool {
        let applied = self.is(status);
        self.statuses.retain(|it| *it != status);
        applied
    }

    pub fn unstack(&mut self, status: Status) {
        if let Some(place) = self.statuses.iter().position(|it| *it == status) {
            self.statuses.remove(place);
        }
    }

    pub fn transport(&self) -> Option<ModelId> {
        self.statuses.iter().find_map(|status| match status {
            Status::Aboard(transport) => Some(*transport),
            _ => None,
        })
    }

    /// The slots of the weapons that it has used this turn, once for each use.
    pub fn used(&self) -> impl Iterator<Item = Slot> + Clone {
        self.statuses.iter().filter_map(|status| match status {
            Status::Used(slot) => Some(*slot),
            _ => None,
        })
    }

    /// For anything but movement. Stopping for it rounds the move so far up.
    pub fn pay(&mut self, cost: i32) {
        self.mp -= cost;
        self.spent += cost;
        self.slack = Length::ZERO;
    }

    /// The MP that it may spend on moving, jumping and standing.
    pub fn legs(&self, may_use_mp: bool) -> i32 {
        self.stride + if may_use_mp { self.mp } else { 0 }
    }

    pub fn pay_with_legs(&mut self, cost: i32) {
        let strides = cost.min(self.stride);
        self.stride -= strides;
        self.pay(cost - strides);
    }

    pub fn pay_for_leg(&mut self, cost: Length) {
        let owed = (cost - self.slack).max(Length::ZERO).inches_rounded_up();
        let slack = self.slack + Length::inches(owed) - cost;
        self.pay_with_legs(owed);
        self.slack = slack;
    }

    pub fn lose_mp(&mut self) {
        (self.mp, self.stride, self.slack) = (0, 0, Length::ZERO);
    }

    pub fn end_activation(&mut self) {
        self.lose_mp();
        (self.allowance, self.spent, self.moved) = (0, 0, Length::ZERO);
        self.statuses
            .retain(|it| !matches!(it, Status::Dizzy | Status::Cowed(_)));
        if self.is(Status::Holding) {
            self.mp = HELD_MP;
        }
    }

    pub fn end_hold(&mut self) {
        if self.clear(Status::Holding) {
            self.lose_mp();
            self.spent = 0;
        }
    }

    pub fn end_turn(&mut self) {
        self.statuses.retain(|status| !status.ends_with_the_turn());
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct UnitState {
    pub panic: Option<Panic>,
    /// How many Morale Tests its losses have caused. The unit that was mustered keeps the count.
    pub thresholds_passed: usize,
    pub this_turn: UnitTurn,
}

/// What is true of a unit for one turn.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct UnitTurn {
    pub activated: bool,
    pub order: Option<Order>,
    pub split: bool,
    pub rejoined: bool,
    pub spurs: Vec<Spur>,
    pub in_stasis: bool,
    pub slowed: bool,
}

/// The worse is the greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Panic {
    PushedBack,
    Paralyzed,
}

/// A Union sergeant's order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    MoveIt,
    FireFireFire,
}

/// What a Neo-Soviet execution buys.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spur {
    Aim,
    Skill,
    Power,
    March,
    Guts,
}
