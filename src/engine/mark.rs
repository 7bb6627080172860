//! The counters and dials that lie beside a model, for people to read.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::id::Text;

/// Marks are worked out from a ruleset's state, and no rule reads them back.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    /// Short, and named as in the glossary.
    pub label: Text,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reading: Option<Reading>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub badge: Option<Badge>,
    /// Only the subject's owner sees it. The event that carries a mark records this.
    #[serde(skip)]
    pub(super) secret: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reading {
    Number(i32),
    /// So many left, of so many.
    Gauge(i32, i32),
    Words(Text),
}

/// How a mark shows on the table itself. A unit's badges show on all of its models.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Badge {
    /// Has acted this turn.
    Done,
    /// Waiting to react.
    Holding,
    Prone,
    /// Panicked, pinned or in shock.
    Shaken,
    Hidden,
    Engaged,
    /// Any other state, by one ASCII character, such as the initial of an order.
    Sign(char),
}

impl Mark {
    pub fn flag(label: impl Into<Text>) -> Self {
        Self {
            label: label.into(),
            reading: None,
            badge: None,
            secret: false,
        }
    }

    pub fn number(label: impl Into<Text>, number: i32) -> Self {
        Self::reading(label, Reading::Number(number))
    }

    pub fn gauge(label: impl Into<Text>, left: i32, full: i32) -> Self {
        Self::reading(label, Reading::Gauge(left, full))
    }

    pub fn words(label: impl Into<Text>, words: impl Into<Text>) -> Self {
        Self::reading(label, Reading::Words(words.into()))
    }

    pub fn badged(self, badge: Badge) -> Self {
        let badge = Some(badge);
        Self { badge, ..self }
    }

    /// Shown only to the subject's owner.
    pub fn in_secret(self) -> Self {
        let secret = true;
        Self { secret, ..self }
    }

    fn reading(label: impl Into<Text>, reading: Reading) -> Self {
        Self {
            reading: Some(reading),
            ..Self::flag(label)
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = &self.label;
        match &self.reading {
            None => write!(f, "{label}"),
            Some(Reading::Number(number)) => write!(f, "{label} {number}"),
            Some(Reading::Gauge(left, full)) => write!(f, "{label} {left}/{full}"),
            Some(Reading::Words(words)) => write!(f, "{label}: {words}"),
        }
    }
}
