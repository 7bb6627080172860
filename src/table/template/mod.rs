//! The shapes of blasts, flames and bursts of fire, and whom they touch.

mod ray;
mod shape;

use std::collections::BTreeSet;

use super::{Base, Cell, Length};
use ray::Point;
use shape::Shape;

pub use ray::Ray;

/// When a template counts as touching a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Touch {
    Centre,
    Overlap,
}

/// A shape laid on the table. It touches the cells whose centres are inside it or on its edge,
/// unless it is made [`by_overlap`](Self::by_overlap). It knows nothing of walls, of the table's
/// edge, or of who fired it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Template {
    shapes: Vec<Shape>,
    touch: Touch,
}

impl Template {
    /// Centred on the middle of a base; [`Base::point`] centres it on a cell.
    pub fn circle(centre: Base, radius: Length) -> Self {
        Self::of(vec![disc(Point::centre_of(centre), radius)])
    }

    /// A circle on every cell of a base, so that it grows with the base.
    pub fn around(base: Base, radius: Length) -> Self {
        let centres = base.cells().map(Base::point).map(Point::centre_of);
        Self::of(centres.map(|centre| disc(centre, radius)).collect())
    }

    /// Touches exactly the bases whose [gap](Base::gap) from this one is at most `gap`.
    pub fn within_gap(base: Base, gap: Length) -> Self {
        Self::around(base, (gap + Length::INCH).max(Length::DIAGONAL))
    }

    /// A triangle with its tip where the ray begins, `width` across at its far end.
    pub fn cone(ray: Ray, length: Length, width: Length) -> Self {
        Self::of(vec![triangle(ray, length, width / 2)])
    }

    /// A flame with its tip where the ray begins, `width` across at its round end.
    pub fn teardrop(ray: Ray, length: Length, width: Length) -> Self {
        let radius = width / 2;
        let to_centre = length - radius;
        let mut shapes = vec![disc(ray.point(to_centre, Length::ZERO), radius)];
        if to_centre > radius {
            // The straight sides run from the tip to where they are tangent to the round end.
            let [radius, to_centre] = [radius, to_centre].map(|it| i64::from(it.thousandths()));
            let side_squared = to_centre.pow(2) - radius.pow(2);
            let [ahead, aside] = [side_squared, side_squared.isqrt() * radius]
                .map(|product| Length::from_thousandths((product / to_centre) as i32));
            shapes.push(triangle(ray, ahead, aside));
        }
        Self::of(shapes)
    }

    /// A strip that runs `length` from where the ray begins.
    pub fn line(ray: Ray, length: Length, width: Length) -> Self {
        let (left, right) = (width / -2, width / 2);
        Self::of(vec![Shape::Polygon(vec![
            ray.point(Length::ZERO, left),
            ray.point(length, left),
            ray.point(length, right),
            ray.point(Length::ZERO, right),
        ])])
    }

    /// Centred where the ray begins: `length` along it and `width` across it.
    pub fn rectangle(ray: Ray, length: Length, width: Length) -> Self {
        Self::line(ray.advanced(length / -2), length, width)
    }

    /// Makes it touch every cell that it covers any area of.
    pub fn by_overlap(self) -> Self {
        Self {
            touch: Touch::Overlap,
            ..self
        }
    }

    pub fn touches_cell(&self, cell: Cell) -> bool {
        let centre = Point::centre_of(Base::point(cell));
        self.shapes.iter().any(|shape| match self.touch {
            Touch::Centre => shape.contains(centre),
            Touch::Overlap => shape.overlaps_cell(centre),
        })
    }

    /// Whether it touches any cell of the base.
    pub fn touches(&self, base: Base) -> bool {
        base.cells().any(|cell| self.touches_cell(cell))
    }

    /// Every cell that it touches, on the table or off.
    pub fn cells(&self) -> BTreeSet<Cell> {
        let nearby = self.shapes.iter().flat_map(|shape| shape.bounds().cells());
        nearby.filter(|&cell| self.touches_cell(cell)).collect()
    }

    fn of(shapes: Vec<Shape>) -> Self {
        Self {
            shapes,
            touch: Touch::Centre,
        }
    }
}

fn disc(centre: Point, radius: Length) -> Shape {
    Shape::Disc {
        centre,
        radius: radius.thousandths().into(),
    }
}

fn triangle(ray: Ray, length: Length, half_width: Length) -> Shape {
    Shape::Polygon(vec![
        ray.point(Length::ZERO, Length::ZERO),
        ray.point(length, Length::ZERO - half_width),
        ray.point(length, half_width),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::testing::{large, spot};
    use crate::table::{Map, Terrain};

    fn picture(template: &Template, width: i16, depth: i16) -> Vec<String> {
        let mut map = Map::open(width, depth);
        for cell in template.cells() {
            map.set_terrain(cell, Terrain::Smoke);
        }
        map.terrain_rows()
    }

    fn eastward() -> Ray {
        Ray::from_rim(spot("A3"), spot("J3"))
    }

    #[test]
    fn circles_hold_the_cells_whose_centres_they_reach() {
        let cells = |radius| Template::circle(spot("A1"), radius).cells().len();
        let radii = [1500, 3000, 6000].map(Length::from_thousandths);
        assert_eq!(radii.map(cells), [9, 29, 113]);
    }

    #[test]
    fn overlap_needs_some_area() {
        let cells = |across| {
            let circle = Template::circle(spot("E5"), Length::inches(across) / 2);
            circle.by_overlap().cells().len()
        };
        assert_eq!([1, 3, 5].map(cells), [1, 9, 25]);
    }

    #[test]
    fn a_gap_is_measured_as_between_bases() {
        for gap in [0, 1, 3].map(Length::inches) {
            let template = Template::within_gap(large("F6"), gap);
            for other in Map::open(12, 12).cells().map(Base::point) {
                assert_eq!(template.touches(other), large("F6").gap(other) <= gap);
            }
        }
    }

    #[test]
    fn a_cone_widens_from_its_tip() {
        let cone = Template::cone(eastward(), Length::inches(8), Length::inches(4));
        let rows = [
            "..........",
            ".....****.",
            ".********.",
            ".....****.",
            "..........",
        ];
        assert_eq!(picture(&cone, 10, 5), rows);
    }

    #[test]
    fn a_teardrop_is_round_at_its_far_end() {
        let flame = Template::teardrop(eastward(), Length::inches(8), Length::inches(3));
        let rows = [
            "..........",
            "...******.",
            ".********.",
            "...******.",
            "..........",
        ];
        assert_eq!(picture(&flame.by_overlap(), 10, 5), rows);
    }

    #[test]
    fn a_rectangle_lies_square_to_its_ray() {
        let ray = Ray::between(spot("A1"), spot("C3")).moved_to(spot("C3"));
        let burst = Template::rectangle(ray, Length::INCH, Length::inches(4));
        let rows = [".....", "...*.", "..*..", ".*...", "....."];
        assert_eq!(picture(&burst, 5, 5), rows);
    }
}
