//! The one account of what happened, in terms that belong to no rulebook.
//!
//! Saves hold these as they are written here, so a variant may be added but never changed.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Card, Mark, ModelId, Muster, Purpose, Seat, Subject, Token, UnitId};
use crate::dice::{Die, Need, Test};
use crate::force::Points;
use crate::id::{Id, Text};
use crate::table::{Cell, Facing, Length, Tile, Zone};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// The unit takes the next free id.
    Mustered(Box<Muster>),
    /// Models join a unit and its side. If `into` is the next free id, the unit is new.
    Regrouped {
        models: Vec<ModelId>,
        into: UnitId,
        name: Text,
    },
    /// A model's card is replaced, as when its identity comes out. Lost wounds stay lost.
    Identified(ModelId, Arc<Card>),
    Zoned(Seat, Vec<Zone>),

    TurnLimit(u16),
    TurnBegan(u16),
    PhaseBegan(Text),
    /// A replay steps from one of these to the next.
    Activated(Subject),

    /// Set down on the ground without travelling, from wherever it was.
    Placed(ModelId, Cell, Facing),
    /// The waypoints, from the start to the end, and the facing at the end.
    Moved(ModelId, Vec<Cell>, Facing),
    Turned(ModelId, Facing),
    /// It is now so far above the ground.
    Raised(ModelId, Length),
    /// Taken off the table into reserve, or aboard a transport.
    Lifted(ModelId),
    Wounded(ModelId, u16),
    Healed(ModelId, u16),
    Removed {
        model: ModelId,
        fate: Fate,
        by: Option<ModelId>,
    },

    /// All that follows, up to the matching `Ended`, is one line of the log.
    Began(Box<Action>),
    Ended,
    Rolled(Box<Roll>),
    /// The cells that a blast or a flame covers.
    Template(Vec<Cell>),
    TerrainChanged(Vec<(Cell, Tile)>),
    /// Puts a token on the table, or replaces the one with that id.
    TokenSet(Id, Box<Token>),
    TokenRemoved(Id),
    /// With what it was for.
    Scored(Seat, Points, Text),

    /// The rest of a sentence about the subject, such as `is knocked down`; about the table, a
    /// whole one.
    Noted(Subject, Text),
    /// A title and what it means, which stay on show for the rest of the game.
    Announced(Text, Text),
    /// A note that gives a secret away, which ends free undoing.
    Revealed(Subject, Text),
    /// Only this seat knows of it.
    Secret(Seat, Box<Event>),

    // The engine alone emits the rest.
    /// The subject's open marks are now these.
    Marked(Subject, Vec<Mark>),
    /// Its secret marks are now these.
    Confided(Subject, Vec<Mark>),
    Conceded(Seat),
    TookBack(Seat),
    GameEnded(Outcome),
}

impl Event {
    /// The event itself, whether or not it is secret.
    pub fn unveiled(&self) -> &Self {
        match self {
            Self::Secret(_, event) => event.unveiled(),
            event => event,
        }
    }

    /// What the rules decided, without the wording. Nothing, if it is all for show.
    pub(super) fn without_wording(&self) -> Option<Self> {
        let blank = Text::default;
        Some(match self {
            Self::Secret(seat, event) => Self::Secret(*seat, Box::new(event.without_wording()?)),
            Self::Marked(..)
            | Self::Confided(..)
            | Self::Noted(..)
            | Self::Announced(..)
            | Self::PhaseBegan(_)
            | Self::Began(_)
            | Self::Ended => return None,
            Self::Rolled(roll) => Self::Rolled(Box::new(Roll {
                label: blank(),
                why: blank(),
                ..(**roll).clone()
            })),
            Self::Revealed(subject, _) => Self::Revealed(*subject, blank()),
            Self::Scored(seat, points, _) => Self::Scored(*seat, *points, blank()),
            event => event.clone(),
        })
    }
}

/// How a model left the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Killed,
    Fled,
    /// Left unharmed, as by an exit.
    Withdrew,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// None for a draw.
    pub winner: Option<Seat>,
    /// Such as `on glory points`.
    pub why: Text,
}

/// It reads `ACTOR VERB TARGET with WEAPON`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Action {
    pub purpose: Purpose,
    pub actor: Subject,
    /// Such as `shoots` or `charges`.
    pub verb: Text,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Subject>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weapon: Option<Text>,
}

impl Action {
    pub fn new(purpose: Purpose, actor: impl Into<Subject>, verb: impl Into<Text>) -> Self {
        Self {
            purpose,
            actor: actor.into(),
            verb: verb.into(),
            target: None,
            weapon: None,
        }
    }

    pub fn at(self, target: impl Into<Subject>) -> Self {
        let target = Some(target.into());
        Self { target, ..self }
    }

    pub fn with(self, weapon: impl Into<Text>) -> Self {
        let weapon = Some(weapon.into());
        Self { weapon, ..self }
    }
}

/// What a roll is for, as far as summaries and the reckoning of luck care. Passing is good for
/// whoever rolls.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum RollKind {
    Hit,
    Damage,
    Save,
    Nerve,
    Other,
}

/// Some like dice thrown together. A rule describes one, and [`Cx`](super::Cx) fills in the rest.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll {
    pub kind: RollKind,
    /// Whose roll it is: the shooter's to hit, the target's to save.
    pub by: Subject,
    /// Such as `to hit` or `initiative`.
    pub label: Text,
    pub die: Die,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub need: Option<Need>,
    pub faces: Vec<i32>,
    /// How the need came about.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub why: Text,
}

impl Roll {
    pub fn new(kind: RollKind, by: impl Into<Subject>, label: impl Into<Text>) -> Self {
        Self {
            kind,
            by: by.into(),
            label: label.into(),
            die: Die::D6,
            need: None,
            faces: Vec::new(),
            why: Text::default(),
        }
    }

    /// For a roll on a table, a distance or a roll-off.
    pub fn plain(by: impl Into<Subject>, label: impl Into<Text>) -> Self {
        Self::new(RollKind::Other, by, label)
    }

    /// Usually given the [`Tally`](crate::dice::Tally) that made the test.
    pub fn because(self, why: impl ToString) -> Self {
        let why = why.to_string().into();
        Self { why, ..self }
    }

    pub fn test(&self) -> Option<Test> {
        let die = self.die;
        self.need.map(|need| Test { die, need })
    }

    /// How many of the dice met the need.
    pub fn passes(&self) -> usize {
        let passed = |&&face: &&i32| self.test().is_some_and(|test| test.passes(face));
        self.faces.iter().filter(passed).count()
    }
}
