//! One model's record sheet: all that is true of it, save where it stands.

mod body;
mod duty;
mod effects;
mod hands;
mod kit;
mod record;
mod stats;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::lists::{Ability, Armor, Class, Nature, PerPart, Size, Stats, Thresholds, Trait};
use crate::engine::Seat;
use crate::force::Points;
use crate::id::Id;

pub use body::{Body, Status};
pub use duty::{Alertness, Assailant, Duty, Entrance, Exit, Stage};
pub use effects::{Concoction, Dose, Effect, Malfunction, Once, Until};
pub use kit::{Carried, Packed, Slot};
pub use record::Record;
pub use stats::Shift;

/// What a sortie does not change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub id: Id,
    pub name: String,
    pub class: Class,
    pub cost: Points,
    pub level: i32,
    pub stats: Stats,
    pub parts: PerPart<Thresholds>,
    pub size: Size,
    pub natures: Vec<Nature>,
    pub armor: Armor,
}

/// A player, or none for the neutrals.
pub type Side = Option<Seat>;

/// The most that a model has moved this Table Turn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Pace {
    #[default]
    Still,
    Moved,
    Ran,
    Sprinted,
}

impl Pace {
    /// The pace of the move action that follows so many others.
    pub const fn after(moves: i32) -> Self {
        match moves {
            0 => Self::Moved,
            1 => Self::Ran,
            _ => Self::Sprinted,
        }
    }

    pub fn is_running(self) -> bool {
        self >= Self::Ran
    }

    /// 0 for a move, 1 for a run and 2 for a sprint.
    pub fn runs(self) -> i32 {
        (self as i32 - 1).max(0)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fighter {
    pub profile: Arc<Profile>,
    pub side: Side,
    /// Its place in its warband; none for a model that a scenario or another model brings.
    pub serial: Option<usize>,
    pub traits: Vec<Trait>,
    pub abilities: Vec<Ability>,
    /// In loadout order.
    pub weapons: Vec<Carried>,
    pub gear: Vec<Packed>,
    pub body: Body,
    pub doses: Vec<Dose>,
    effects: Vec<(Effect, Until)>,
    pub ap: i32,
    pub has_prep: bool,
    /// Its move actions this Table Turn.
    pub moves: i32,
    pub pace: Pace,
    /// What is left of the rerolls or concoctions that its traits allow for the sortie.
    pub banked: Vec<Trait>,
    pub duty: Duty,
    pub record: Record,
}

impl Fighter {
    /// With nothing in its hands until it is [equipped](Self::equip).
    pub fn new(profile: Arc<Profile>, traits: Vec<Trait>, abilities: Vec<Ability>) -> Self {
        Self {
            profile,
            side: None,
            serial: None,
            traits,
            abilities,
            weapons: Vec::new(),
            gear: Vec::new(),
            body: Body::default(),
            doses: Vec::new(),
            effects: Vec::new(),
            ap: 0,
            has_prep: false,
            moves: 0,
            pace: Pace::Still,
            banked: Vec::new(),
            duty: Duty::default(),
            record: Record::default(),
        }
    }

    /// Whether it has the trait, and nothing has switched it off.
    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
            && !self.is(Status::Heartstopped)
            && !self.is_under(Effect::Muted(wanted))
    }

    /// Whether it has a trait that works only so often, and may use it now.
    pub fn has_unspent(&self, wanted: Trait) -> bool {
        self.has(wanted) && !self.has_used(Once::Trait(wanted))
    }

    pub fn has_banked(&self, source: Trait) -> bool {
        self.has(source) && self.banked.contains(&source)
    }

    pub fn draw_on(&mut self, source: Trait) {
        if let Some(place) = self.banked.iter().position(|&it| it == source) {
            self.banked.remove(place);
        }
    }

    pub fn is_by_nature(&self, nature: Nature) -> bool {
        self.profile.natures.contains(&nature)
    }

    pub fn is_leader(&self) -> bool {
        self.profile.class == Class::Leader
    }

    /// As new, with its kit as it now is.
    pub fn refit(&mut self) {
        let fresh = Self::new(
            Arc::clone(&self.profile),
            self.traits.clone(),
            self.abilities.clone(),
        );
        let old = std::mem::replace(
            self,
            Self {
                side: self.side,
                serial: self.serial,
                ..fresh
            },
        );
        old.weapons
            .into_iter()
            .for_each(|carried| self.stow(carried.weapon));
        old.gear.iter().for_each(|packed| self.pack(&packed.gear));
        self.take_up_arms();
    }

    /// This model, under a counter that has moved and acted as another has.
    pub fn in_the_place_of(self, other: &Self) -> Self {
        let duty = Duty {
            owner: self.duty.owner,
            double: self.duty.double,
            masked_with: self.duty.masked_with,
            ..other.duty.clone()
        };
        Self {
            ap: other.ap,
            has_prep: other.has_prep,
            moves: other.moves,
            pace: other.pace,
            duty,
            ..self
        }
    }

    pub fn trade_trait(&mut self, old: Trait, new: Trait) {
        self.traits.retain(|&own| own != old && own != new);
        self.traits.push(new);
    }
}
