//! Lengths as whole thousandths of an inch, so that every platform rules alike.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Sub, SubAssign};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A distance or a height. Files write it as inches: `6` or `1.5`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Length(i32);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a length; write inches, such as 12 or 1.5")]
pub struct NotALength(String);

const PER_INCH: i32 = 1000;

/// Bounds what is read from text, so that arithmetic on lengths cannot overflow.
const MOST_INCHES: f64 = 10_000.0;

/// Most of what is measured is short, and a root is slow to take.
static ROOTS: [Length; 2048] = {
    let mut roots = [Length::ZERO; 2048];
    let mut square_inches = 0;
    while square_inches < roots.len() {
        roots[square_inches] = root(square_inches as u64);
        square_inches += 1;
    }
    roots
};

/// The side of a square of this area, rounded up.
const fn root(square_inches: u64) -> Length {
    let area = square_inches * (PER_INCH as u64).pow(2);
    let side = area.isqrt();
    Length((side + (side * side < area) as u64) as i32)
}

impl Length {
    pub const ZERO: Self = Self(0);
    pub const INCH: Self = Self(PER_INCH);
    /// Across a cell from corner to corner, rounded up.
    pub const DIAGONAL: Self = Self(1415);

    pub const fn inches(inches: i32) -> Self {
        Self(inches * PER_INCH)
    }

    pub const fn from_thousandths(thousandths: i32) -> Self {
        Self(thousandths)
    }

    /// Rounded up, so that "within 6 inches" is exact.
    pub fn hypotenuse(inches_across: i32, inches_down: i32) -> Self {
        let [across, down] = [inches_across, inches_down].map(i32::unsigned_abs);
        let squared = u64::from(across).pow(2) + u64::from(down).pow(2);
        let known = usize::try_from(squared).ok().and_then(|it| ROOTS.get(it));
        known.copied().unwrap_or_else(|| root(squared))
    }

    pub const fn thousandths(self) -> i32 {
        self.0
    }

    pub const fn inches_rounded_down(self) -> i32 {
        self.0.div_euclid(PER_INCH)
    }

    pub const fn inches_rounded_up(self) -> i32 {
        (self.0 + PER_INCH - 1).div_euclid(PER_INCH)
    }

    /// For display and for computer players; no ruling may rest on it.
    pub fn as_inches(self) -> f64 {
        f64::from(self.0) / f64::from(PER_INCH)
    }

    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }
}

impl Add for Length {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Length {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Length {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl SubAssign for Length {
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

impl Mul<i32> for Length {
    type Output = Self;

    fn mul(self, factor: i32) -> Self {
        Self(self.0 * factor)
    }
}

impl Div<i32> for Length {
    type Output = Self;

    fn div(self, divisor: i32) -> Self {
        Self(self.0 / divisor)
    }
}

impl Sum for Length {
    fn sum<I: Iterator<Item = Self>>(lengths: I) -> Self {
        lengths.fold(Self::ZERO, Add::add)
    }
}

/// To a tenth of an inch, rounded away from zero so that what is out of range never reads as in it.
impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let tenths = self.0.unsigned_abs().div_ceil(100);
        match tenths % 10 {
            0 => write!(f, "{sign}{}\"", tenths / 10),
            tenth => write!(f, "{sign}{}.{tenth}\"", tenths / 10),
        }
    }
}

impl fmt::Debug for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\"", self.as_inches())
    }
}

impl TryFrom<f64> for Length {
    type Error = NotALength;

    fn try_from(inches: f64) -> Result<Self, NotALength> {
        if inches.abs() <= MOST_INCHES {
            Ok(Self((inches * f64::from(PER_INCH)).round() as i32))
        } else {
            Err(NotALength(inches.to_string()))
        }
    }
}

impl From<Length> for f64 {
    fn from(length: Length) -> Self {
        length.as_inches()
    }
}

/// Reads a distance, which unlike a difference in height is never negative.
impl FromStr for Length {
    type Err = NotALength;

    fn from_str(text: &str) -> Result<Self, NotALength> {
        match text.trim_end_matches('"').parse::<f64>() {
            Ok(inches) if inches >= 0.0 => inches.try_into(),
            _ => Err(NotALength(text.to_owned())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hypotenuse_is_exact_or_rounded_up() {
        assert_eq!(Length::hypotenuse(3, -4), Length::inches(5));
        assert_eq!(Length::hypotenuse(1, 1), Length::DIAGONAL);
    }

    #[test]
    fn just_out_of_range_does_not_read_as_in_range() {
        assert_eq!(Length::hypotenuse(12, 1).to_string(), "12.1\"");
        assert_eq!(Length::inches(12).to_string(), "12\"");
    }

    #[test]
    fn only_sane_distances_are_read() {
        assert_eq!("1.5".parse(), Ok(Length::from_thousandths(1500)));
        for text in ["-1", "NaN", "inf", "1e9", "far"] {
            assert!(text.parse::<Length>().is_err(), "{text}");
        }
    }
}
