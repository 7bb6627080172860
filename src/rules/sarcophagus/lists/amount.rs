//! A figure that may be rolled: `2`, `d3` or `d4+1`.

use std::fmt;
use std::ops::Add;

use serde::{Deserialize, Serialize};

use crate::dice::{Die, Distribution};

/// The most sides, and the most that may be added.
const MOST: i32 = 30;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Amount {
    pub die: Option<Die>,
    plus: i32,
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not an amount; write, for example, 2, d3 or d4+1")]
pub struct NotAnAmount(String);

impl Amount {
    pub const fn flat(plus: i32) -> Self {
        Self { die: None, plus }
    }

    pub const fn d(sides: u16) -> Self {
        Self {
            die: Some(Die(sides)),
            plus: 0,
        }
    }

    /// What it comes to when its die shows this face; never less than nothing.
    pub fn with_face(self, face: i32) -> i32 {
        (self.die.map_or(0, |_| face) + self.plus).max(0)
    }

    pub fn distribution(self) -> Distribution {
        let outcome = |face| Distribution::certain(self.with_face(face) as usize);
        Distribution::over(self.die.unwrap_or(Die(1)), outcome)
    }
}

impl Add<i32> for Amount {
    type Output = Self;

    fn add(self, more: i32) -> Self {
        let plus = self.plus + more;
        Self { plus, ..self }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.die, self.plus) {
            (None, plus) => write!(f, "{plus}"),
            (Some(die), 0) => write!(f, "{die}"),
            (Some(die), plus) => write!(f, "{die}{plus:+}"),
        }
    }
}

impl TryFrom<String> for Amount {
    type Error = NotAnAmount;

    fn try_from(text: String) -> Result<Self, NotAnAmount> {
        parse(&text).ok_or(NotAnAmount(text))
    }
}

fn parse(text: &str) -> Option<Amount> {
    let number = |digits: &str| digits.parse().ok().filter(|it| (-MOST..=MOST).contains(it));
    let Some(rolled) = text.strip_prefix('d') else {
        return number(text).map(Amount::flat);
    };
    let (sides, plus) = rolled.split_at(rolled.find(['+', '-']).unwrap_or(rolled.len()));
    let sides = u16::try_from(number(sides)?)
        .ok()
        .filter(|&sides| sides > 0)?;
    let plus = if plus.is_empty() { 0 } else { number(plus)? };
    Some(Amount::d(sides) + plus)
}

impl From<Amount> for String {
    fn from(amount: Amount) -> Self {
        amount.to_string()
    }
}
