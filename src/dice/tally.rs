//! A number that remembers how it was reached.

use std::fmt;

/// A base figure and its named modifiers. It reads `RC 5 +1 short -2 hard cover`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tally {
    name: &'static str,
    base: i32,
    modifiers: Vec<(i32, &'static str)>,
}

impl Tally {
    pub fn new(name: &'static str, base: i32) -> Self {
        Self {
            name,
            base,
            modifiers: Vec::new(),
        }
    }

    /// A modifier of zero is not worth a mention, and is dropped.
    pub fn add(&mut self, amount: i32, reason: &'static str) {
        if amount != 0 {
            self.modifiers.push((amount, reason));
        }
    }

    pub fn add_if(&mut self, applies: bool, amount: i32, reason: &'static str) {
        if applies {
            self.add(amount, reason);
        }
    }

    pub fn base(&self) -> i32 {
        self.base
    }

    /// The sum of the modifiers alone.
    pub fn modifier(&self) -> i32 {
        self.modifiers.iter().map(|(amount, _)| amount).sum()
    }

    pub fn total(&self) -> i32 {
        self.base + self.modifier()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.base)?;
        self.modifiers
            .iter()
            .try_for_each(|(amount, reason)| write!(f, " {amount:+} {reason}"))
    }
}
