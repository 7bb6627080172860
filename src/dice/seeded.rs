//! The one source of chance.

use std::fmt;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::Die;

/// The number from which every roll of a game follows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seed(pub u64);

impl Seed {
    /// Drawn from the operating system, and short enough to read aloud.
    pub fn fresh() -> Self {
        Self(rand::random_range(0..1_000_000_000))
    }

    /// A seed for a separate stream, which tells nothing about this one.
    pub fn derive(self, stream: u64) -> Self {
        let own = Dice::seeded(self).0.next_u64();
        Self(Dice::seeded(Self(own ^ stream)).0.next_u64())
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A generator whose rolls are the same on every platform and in every release.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn seeded(seed: Seed) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed.0))
    }

    /// A number from zero up to but not including `bound`.
    pub fn below(&mut self, bound: u32) -> u32 {
        // `rand` may change how it samples a range, so raw words are scaled here.
        // The bias is under one part in four thousand million.
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u32
    }

    pub fn roll(&mut self, die: Die) -> i32 {
        self.below(die.0.into()) as i32 + 1
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first outputs of xoshiro256++ from the state 1, 2, 3, 4 are published with it.
    #[test]
    fn the_generator_is_the_published_one() {
        let mut dice: Dice = ron::from_str("(s: (1, 2, 3, 4))").unwrap();
        assert_eq!(dice.0.next_u64(), 41_943_041);
        assert_eq!(dice.0.next_u64(), 58_720_359);
    }

    #[test]
    fn every_face_comes_up_about_evenly() {
        let mut dice = Dice::seeded(Seed(1));
        let mut counts = [0; 10];
        for _ in 0..10_000 {
            counts[dice.roll(Die::D10) as usize - 1] += 1;
        }
        assert!(counts.iter().all(|count| (880..1120).contains(count)));
    }

    #[test]
    fn derived_streams_differ() {
        assert_ne!(Seed(1).derive(0), Seed(1).derive(1));
        assert_ne!(Seed(1).derive(2), Seed(2).derive(1));
    }
}
