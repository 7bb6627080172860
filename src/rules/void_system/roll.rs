//! The d10: a score to reach, modifiers on the die, and naturals.

use std::fmt;

use crate::dice::{Die, Need, Test};
use crate::engine::{self, Cx, Ruleset, Step, Throw};

/// One d10 against a score. Modifiers change the die and never the score, a natural 10 always
/// succeeds and a natural 1 always fails. It reads `9+ (6+, -1 weapon, -2 speculative)`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Roll {
    score: i32,
    modifiers: Vec<(i32, &'static str)>,
}

impl Roll {
    pub fn needing(score: i32) -> Self {
        Self {
            score,
            modifiers: Vec::new(),
        }
    }

    /// The shooting and command tables: ten less SH or CD.
    pub fn on_stat(stat: i32) -> Self {
        Self::needing(10 - stat)
    }

    /// The combat and damage tables: AS against AS, or Dam against T.
    pub fn opposed(attack: i32, defence: i32) -> Self {
        Self::needing((6 + defence - attack).clamp(2, 10))
    }

    /// A modifier of zero is not worth a mention, and is dropped.
    #[must_use]
    pub fn with(mut self, amount: i32, reason: &'static str) -> Self {
        if amount != 0 {
            self.modifiers.push((amount, reason));
        }
        self
    }

    #[must_use]
    pub fn with_if(self, applies: bool, amount: i32, reason: &'static str) -> Self {
        self.with(if applies { amount } else { 0 }, reason)
    }

    pub fn is_modified(&self) -> bool {
        !self.modifiers.is_empty()
    }

    /// Whether the face must show just the score, so that there is nothing to explain.
    pub fn is_plain(&self) -> bool {
        !self.is_modified() && self.test().need == Need::AtLeast(self.score)
    }

    /// How the need came about, for the log: `base 6+, -1 weapon`.
    pub fn reasons(&self) -> String {
        format!("base {}", self.terms())
    }

    fn terms(&self) -> String {
        let mut terms = vec![format!("{}+", self.score)];
        terms.extend(
            self.modifiers
                .iter()
                .map(|(amount, reason)| format!("{amount:+} {reason}")),
        );
        terms.join(", ")
    }

    /// What the face itself must show.
    pub fn test(&self) -> Test {
        Test::at_least(Die::D10, self.score - self.modifier()).with_naturals()
    }

    /// Throws so many dice, and tells the log how the need came about.
    pub fn throw<R: Ruleset>(
        &self,
        cx: &mut Cx<R>,
        mut told: engine::Roll,
        dice: usize,
    ) -> Step<Vec<Throw>> {
        if !self.is_plain() {
            told = told.because(self.reasons());
        }
        cx.tests(told, self.test(), dice)
    }

    pub fn passes(&self, face: i32) -> bool {
        self.test().passes(face)
    }

    pub fn chance(&self) -> f64 {
        self.test().chance()
    }

    /// By how much the modified face beats the score; nothing if it falls short.
    pub fn margin(&self, face: i32) -> u32 {
        u32::try_from(face + self.modifier() - self.score).unwrap_or(0)
    }

    fn modifier(&self) -> i32 {
        self.modifiers.iter().map(|(amount, _)| amount).sum()
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let need = self.test().need;
        match self.is_plain() {
            true => write!(f, "{need}"),
            false => write!(f, "{need} ({})", self.terms()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn naturals_outweigh_any_modifier() {
        assert!(Roll::on_stat(4).with(-9, "dark").passes(10));
        assert!(!Roll::on_stat(4).with(9, "near").passes(1));
    }

    #[test]
    fn the_opposed_table_is_capped_before_modifiers() {
        assert_eq!(Roll::opposed(5, 4).chance(), 0.6);
        assert_eq!(Roll::opposed(1, 9).with(1, "blade").chance(), 0.2);
        assert_eq!(Roll::opposed(10, 1).with(-1, "shield").chance(), 0.8);
    }

    #[test]
    fn a_roll_names_its_modifiers() {
        let roll = Roll::on_stat(4).with(2, "weapon").with(0, "size");
        assert_eq!(roll.to_string(), "4+ (6+, +2 weapon)");
        assert_eq!(roll.reasons(), "base 6+, +2 weapon");
        assert_eq!(Roll::on_stat(4).to_string(), "6+");
        assert_eq!([3, 8].map(|face| roll.margin(face)), [0, 4]);
    }
}
