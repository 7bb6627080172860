//! Exact odds of a count: hits, wounds, kills.

use super::Die;

/// Higher counts are taken as this one. No attack comes near it, unless a profile has been
/// tampered with.
const HIGHEST_COUNT: usize = 250;

/// The chance of each count from zero up. For previews and `odds`; no ruling may rest on it.
#[derive(Debug, Clone, PartialEq)]
pub struct Distribution(Vec<f64>);

impl Distribution {
    pub fn certain(count: usize) -> Self {
        Self::either(1.0, count)
    }

    /// `count` with the given chance, otherwise zero.
    pub fn either(chance: f64, count: usize) -> Self {
        let count = count.min(HIGHEST_COUNT);
        let mut chances = vec![0.0; count + 1];
        chances[0] = 1.0 - chance;
        chances[count] += chance;
        Self(chances)
    }

    /// One of several outcomes, whose chances add up to one.
    pub fn mix(outcomes: impl IntoIterator<Item = (f64, Self)>) -> Self {
        let mut chances = vec![0.0];
        for (weight, outcome) in outcomes {
            chances.resize(chances.len().max(outcome.0.len()), 0.0);
            for (sum, chance) in chances.iter_mut().zip(outcome.0) {
                *sum += weight * chance;
            }
        }
        Self(chances)
    }

    /// What follows from each face of a die.
    pub fn over(die: Die, outcome: impl Fn(i32) -> Self) -> Self {
        let each = 1.0 / f64::from(die.sides());
        Self::mix(die.faces().map(|face| (each, outcome(face))))
    }

    /// What follows from each count.
    pub fn and_then(&self, outcome: impl Fn(usize) -> Self) -> Self {
        let possible = self
            .0
            .iter()
            .enumerate()
            .filter(|(_, chance)| **chance > 0.0);
        Self::mix(possible.map(|(count, &chance)| (chance, outcome(count))))
    }

    /// The sum of two independent counts.
    pub fn plus(&self, other: &Self) -> Self {
        let mut chances = vec![0.0; self.0.len() + other.0.len() - 1];
        for (ours, our_chance) in self.0.iter().enumerate() {
            for (sum, their_chance) in chances[ours..].iter_mut().zip(&other.0) {
                *sum += our_chance * their_chance;
            }
        }
        Self(chances).capped(HIGHEST_COUNT)
    }

    /// The sum of this many independent tries.
    pub fn times(&self, tries: usize) -> Self {
        match tries {
            0 => Self::certain(0),
            1 => self.clone(),
            _ if tries.is_multiple_of(2) => self.plus(self).times(tries / 2),
            _ => self.plus(&self.times(tries - 1)),
        }
    }

    /// Every count above `most` counts as `most`.
    pub fn capped(mut self, most: usize) -> Self {
        if most < self.0.len() {
            self.0[most] = self.at_least(most);
            self.0.truncate(most + 1);
        }
        self
    }

    pub fn at_least(&self, count: usize) -> f64 {
        self.0
            .iter()
            .skip(count)
            .fold(0.0, |sum, chance| sum + chance)
    }

    pub fn mean(&self) -> f64 {
        let weighted = self.0.iter().enumerate();
        weighted.map(|(count, chance)| count as f64 * chance).sum()
    }

    /// From zero to the highest count that can happen.
    pub fn chances(&self) -> &[f64] {
        let highest = self.0.iter().rposition(|&chance| chance > 0.0);
        &self.0[..=highest.unwrap_or(0)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeated_tries_are_binomial() {
        let three_coins = Distribution::either(0.5, 1).times(3);
        assert_eq!(three_coins.chances(), [0.125, 0.375, 0.375, 0.125]);
        assert_eq!(three_coins.mean(), 1.5);
        assert_eq!(three_coins.capped(1).chances(), [0.125, 0.875]);
    }

    #[test]
    fn an_absurd_count_is_cut_short() {
        let hits = Distribution::certain(usize::MAX).times(10_000);
        assert_eq!(hits, Distribution::certain(HIGHEST_COUNT));
    }

    #[test]
    fn a_second_stage_follows_each_count() {
        let hits = Distribution::over(Die(2), |face| Distribution::certain(face as usize));
        let wounds = hits.and_then(|hits| Distribution::either(0.5, 1).times(hits));
        assert_eq!(wounds.chances(), [0.375, 0.5, 0.125]);
    }
}
