//! The plain shapes that templates are cut from.

use super::ray::{INCH, Point};
use crate::table::{Cell, Zone};

const HALF_INCH: i64 = INCH / 2;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Shape {
    Disc {
        centre: Point,
        radius: i64,
    },
    /// Convex, with its corners in clockwise order.
    Polygon(Vec<Point>),
}

impl Shape {
    /// Its edge counts as inside.
    pub fn contains(&self, point: Point) -> bool {
        match self {
            Self::Disc { centre, radius } => {
                (point.x - centre.x).pow(2) + (point.y - centre.y).pow(2) <= radius.pow(2)
            }
            Self::Polygon(corners) => {
                let (least, most) = self.extent();
                (least.x..=most.x).contains(&point.x)
                    && (least.y..=most.y).contains(&point.y)
                    && sides(corners).all(|(from, to)| depth_inside(from, to, point) >= 0)
            }
        }
    }

    /// Whether it shares some area, not just an edge, with the cell that has this centre.
    pub fn overlaps_cell(&self, middle: Point) -> bool {
        match self {
            Self::Disc { centre, radius } => {
                let outside = |offset: i64| (offset.abs() - HALF_INCH).max(0);
                outside(middle.x - centre.x).pow(2) + outside(middle.y - centre.y).pow(2)
                    < radius.pow(2)
            }
            Self::Polygon(corners) => {
                let (least, most) = self.extent();
                let spans = |least, most, at| least < at + HALF_INCH && at - HALF_INCH < most;
                let reaches_in = |(from, to): (Point, Point)| {
                    let to_corner = HALF_INCH * ((to.x - from.x).abs() + (to.y - from.y).abs());
                    from == to || depth_inside(from, to, middle) + to_corner > 0
                };
                spans(least.x, most.x, middle.x)
                    && spans(least.y, most.y, middle.y)
                    && sides(corners).all(reaches_in)
            }
        }
    }

    /// Holds every cell that it could touch.
    pub fn bounds(&self) -> Zone {
        let cell = |point: Point| Cell::new((point.x / INCH) as i16, (point.y / INCH) as i16);
        let (least, most) = self.extent();
        Zone::spanning(cell(least), cell(most)).grown(1)
    }

    fn extent(&self) -> (Point, Point) {
        match self {
            Self::Disc { centre, radius } => {
                let corner = |offset: i64| Point {
                    x: centre.x + offset,
                    y: centre.y + offset,
                };
                (corner(-radius), corner(*radius))
            }
            Self::Polygon(corners) => {
                let extreme = |pick: fn(i64, i64) -> i64| {
                    corners.iter().fold(corners[0], |most, corner| Point {
                        x: pick(most.x, corner.x),
                        y: pick(most.y, corner.y),
                    })
                };
                (extreme(i64::min), extreme(i64::max))
            }
        }
    }
}

fn sides(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    let next = corners.iter().copied().cycle().skip(1);
    corners.iter().copied().zip(next)
}

/// How far to the right of a side the point is, times the length of the side.
fn depth_inside(from: Point, to: Point, point: Point) -> i64 {
    (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x)
}
