//! Points finer than cells, and directions finer than facings.

use crate::table::{Base, Cell, Length};

pub(super) const INCH: i64 = Length::INCH.thousandths() as i64;

/// The length of a [`Ray`]'s direction.
const UNIT: i64 = 1_000_000;

/// In thousandths of an inch, east and south from the centre of `A1`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub fn centre_of(base: Base) -> Self {
        let (x, y) = base.centre();
        Self {
            x: i64::from(x) * INCH / 2,
            y: i64::from(y) * INCH / 2,
        }
    }
}

/// A place and a direction: where a template lies, or the way that a shell strays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ray {
    origin: Point,
    direction: (i64, i64),
}

impl Ray {
    /// From the centre of a base, the way that it faces.
    pub fn ahead_of(base: Base) -> Self {
        let (x, y) = base.facing.vector();
        Self::new(Point::centre_of(base), x.into(), y.into())
    }

    /// From the centre of one base toward that of another; straight ahead if they are the same.
    pub fn between(from: Base, to: Base) -> Self {
        match from.bearing(to) {
            (0, 0) => Self::ahead_of(from),
            (x, y) => Self::new(Point::centre_of(from), x.into(), y.into()),
        }
    }

    /// As [`Self::between`], but from the rim of the first base, where a flame begins.
    pub fn from_rim(from: Base, to: Base) -> Self {
        Self::between(from, to).advanced(Length::inches(from.footprint.length.into()) / 2)
    }

    /// The same direction, from the centre of another base.
    pub fn moved_to(self, base: Base) -> Self {
        Self {
            origin: Point::centre_of(base),
            ..self
        }
    }

    /// Moved along itself; backward if the distance is negative.
    pub fn advanced(self, distance: Length) -> Self {
        Self {
            origin: self.point(distance, Length::ZERO),
            ..self
        }
    }

    /// Turned clockwise; anticlockwise if negative.
    pub fn turned(self, degrees: i32) -> Self {
        let (sine, cosine) = (sine(degrees), sine(degrees + 90));
        let (x, y) = self.direction;
        Self::new(
            self.origin,
            (x * cosine - y * sine) / UNIT,
            (x * sine + y * cosine) / UNIT,
        )
    }

    /// The cell so far along it, which may be off the table. On an edge, the farther cell.
    pub fn cell_at(self, distance: Length) -> Cell {
        let Point { x, y } = self.point(distance, Length::ZERO);
        let round = |place: i64, heading: i64| {
            (place + INCH / 2 - i64::from(heading < 0)).div_euclid(INCH) as i16
        };
        Cell::new(round(x, self.direction.0), round(y, self.direction.1))
    }

    pub(super) fn point(self, ahead: Length, to_the_right: Length) -> Point {
        let [ahead, aside] = [ahead, to_the_right].map(|length| i64::from(length.thousandths()));
        let (x, y) = self.direction;
        Point {
            x: self.origin.x + (x * ahead - y * aside) / UNIT,
            y: self.origin.y + (y * ahead + x * aside) / UNIT,
        }
    }

    fn new(origin: Point, x: i64, y: i64) -> Self {
        // Scaled up first, so that the root of a short vector keeps its precision.
        let (x, y) = (x * INCH, y * INCH);
        let length = (x * x + y * y).isqrt();
        Self {
            origin,
            direction: (x * UNIT / length, y * UNIT / length),
        }
    }
}

/// Bhaskara's formula, in [`UNIT`]s: within a five-hundredth, and exact at the right angles.
fn sine(degrees: i32) -> i64 {
    let degrees = i64::from(degrees.rem_euclid(360));
    let (sign, half_turn) = (if degrees < 180 { 1 } else { -1 }, degrees % 180);
    let product = half_turn * (180 - half_turn);
    sign * 4 * product * UNIT / (40_500 - product)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::testing::{cell, spot};

    #[test]
    fn a_ray_runs_on_past_its_target() {
        let ray = Ray::between(spot("A1"), spot("D5"));
        assert_eq!(ray.cell_at(Length::inches(10)), cell("G9"));
    }

    #[test]
    fn a_ray_turns_clockwise() {
        let north = Ray::ahead_of(spot("K11"));
        let ten = Length::inches(10);
        assert_eq!(north.turned(90).cell_at(ten), cell("U11"));
        assert_eq!(north.turned(36).cell_at(ten), cell("Q3"));
        assert_eq!(north.turned(-144).cell_at(ten), cell("E19"));
    }

    #[test]
    fn half_an_inch_goes_as_far_either_way() {
        let north = Ray::ahead_of(spot("C3"));
        assert_eq!(north.cell_at(Length::INCH / 2), cell("C2"));
        assert_eq!(north.turned(180).cell_at(Length::INCH / 2), cell("C4"));
    }
}
