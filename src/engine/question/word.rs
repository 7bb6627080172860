//! Commands, and the words that they are made of.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::engine::{ModelId, Seat, Subject, UnitId};
use crate::id::Id;
use crate::table::{Cell, Facing};

/// An answer in its one text form, such as `move a.3 C8`. Only a question can tell what it means.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Command(String);

impl Command {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Word {
    Name(Id),
    Subject(Subject),
    Cell(Cell),
    Facing(Facing),
    Number(i32),
}

impl Word {
    pub(super) fn is(&self, typed: &str) -> bool {
        let fold = |c: char| {
            if c == '_' {
                '-'
            } else {
                c.to_ascii_lowercase()
            }
        };
        match self {
            Self::Name(id) => {
                id.as_str() == typed || id.as_str().chars().eq(typed.chars().map(fold))
            }
            Self::Subject(Subject::Model(model)) => {
                typed.contains('.') && typed.parse() == Ok(*model)
            }
            Self::Subject(subject) => typed.parse() == Ok(*subject),
            Self::Cell(cell) => typed.parse() == Ok(*cell),
            Self::Facing(facing) => facing.abbreviation().eq_ignore_ascii_case(typed),
            Self::Number(number) => typed.parse() == Ok(*number),
        }
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(id) => id.fmt(f),
            Self::Subject(subject) => subject.fmt(f),
            Self::Cell(cell) => cell.fmt(f),
            Self::Facing(facing) => f.pad(&facing.abbreviation().to_ascii_lowercase()),
            Self::Number(number) => number.fmt(f),
        }
    }
}

/// For a kebab-case literal.
impl From<&'static str> for Word {
    fn from(name: &'static str) -> Self {
        Self::Name(Id::literal(name))
    }
}

impl From<Id> for Word {
    fn from(id: Id) -> Self {
        Self::Name(id)
    }
}

impl From<Subject> for Word {
    fn from(subject: Subject) -> Self {
        Self::Subject(subject)
    }
}

impl From<Seat> for Word {
    fn from(seat: Seat) -> Self {
        Self::Subject(seat.into())
    }
}

impl From<UnitId> for Word {
    fn from(unit: UnitId) -> Self {
        Self::Subject(unit.into())
    }
}

impl From<ModelId> for Word {
    fn from(model: ModelId) -> Self {
        Self::Subject(model.into())
    }
}

impl From<Cell> for Word {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

impl From<Facing> for Word {
    fn from(facing: Facing) -> Self {
        Self::Facing(facing)
    }
}

impl From<i32> for Word {
    fn from(number: i32) -> Self {
        Self::Number(number)
    }
}
