//! The card templates. A model is touched if one overlaps any part of its base.

use serde::{Deserialize, Serialize};

use crate::table::{Base, Length, Ray, Template};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum TemplateShape {
    SmallCircle,
    LargeCircle,
    SmallTeardrop,
    LargeTeardrop,
}

impl TemplateShape {
    /// A teardrop is laid from the firer; a circle is shot at a spot.
    pub const fn is_teardrop(self) -> bool {
        matches!(self, Self::SmallTeardrop | Self::LargeTeardrop)
    }

    /// Across a circle, or from a teardrop's tip to its far end.
    pub const fn length(self) -> Length {
        Length::inches(match self {
            Self::SmallCircle => 3,
            Self::LargeCircle => 5,
            Self::SmallTeardrop => 4,
            Self::LargeTeardrop => 8,
        })
    }

    /// A circle centred on `aim`, or a teardrop from the rim of `firer` toward it.
    pub fn laid(self, firer: Base, aim: Base) -> Template {
        let length = self.length();
        let template = if self.is_teardrop() {
            Template::teardrop(Ray::from_rim(firer, aim), length, length * 3 / 8)
        } else {
            Template::circle(aim, length / 2)
        };
        template.by_overlap()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::Cell;

    #[test]
    fn each_shape_reaches_as_far_as_its_card() {
        let east = |columns| Base::point(Cell::new(columns, 5));
        let farthest = |shape: TemplateShape| {
            let template = shape.laid(east(0), east(2));
            (0..20).rfind(|&columns| template.touches(east(columns)))
        };
        assert_eq!(farthest(TemplateShape::SmallCircle), Some(3));
        assert_eq!(farthest(TemplateShape::LargeCircle), Some(4));
        assert_eq!(farthest(TemplateShape::SmallTeardrop), Some(4));
        assert_eq!(farthest(TemplateShape::LargeTeardrop), Some(8));
    }
}
