//! The names that every chapter uses.

pub use std::sync::Arc;

pub use serde::{Deserialize, Serialize};

pub use super::attack::{Blow, D12, Manner, Tier};
pub use super::checks::Check;
pub use super::fighter::{Effect, Exit, Fighter, Once, Pace, Side, Slot, Status, Until};
pub use super::lists::{Ability, Amount, Class, Feat, Harm, Nature, Part, Tag, Trait};
pub use crate::engine::{
    Action, Event, ModelId, Preview, Purpose, Roll, RollKind, Seat, Spots, Step, Subject, UnitId,
};
pub use crate::id::{Id, Text};
pub use crate::table::{Base, Cell, Facing, Length, Terrain, Zone};

use super::Sarcophagus;
use crate::engine;

pub type Cx = engine::Cx<Sarcophagus>;
pub type World = engine::World<Sarcophagus>;
pub type Menu<T> = engine::Menu<Sarcophagus, T>;
pub type Offer<T> = engine::Offer<Sarcophagus, T>;

pub const D20: crate::dice::Die = crate::dice::Die(20);

pub const fn inches(inches: i32) -> Length {
    Length::inches(inches)
}
