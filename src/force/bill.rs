//! What a force costs, and what is wrong with it.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Sub};

use serde::{Deserialize, Serialize};

/// A price or a score.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Points(pub i32);

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Points {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<i32> for Points {
    type Output = Self;

    fn mul(self, count: i32) -> Self {
        Self(self.0.saturating_mul(count))
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self(0), Add::add)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An illegal force is still priced, as far as its models are known.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Bill {
    /// What each part costs, in the order of the force file.
    pub items: Vec<(String, Points)>,
    /// Every broken rule, as a sentence.
    pub problems: Vec<String>,
}

impl Bill {
    pub fn charge(&mut self, item: impl Into<String>, points: Points) {
        self.items.push((item.into(), points));
    }

    /// Notes a broken rule, once however often it is broken in the same way.
    pub fn fault(&mut self, problem: impl fmt::Display) {
        let problem = problem.to_string();
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    pub fn points(&self) -> Points {
        self.items.iter().map(|(_, points)| *points).sum()
    }

    pub fn is_legal(&self) -> bool {
        self.problems.is_empty()
    }
}
