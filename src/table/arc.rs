//! Which side of a model another is on, judged from centre to centre.

use serde::{Deserialize, Serialize};

use super::Base;

/// One of the four right angles round a model.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Quarter {
    Front,
    Left,
    Right,
    Rear,
}

impl Quarter {
    /// The quarter of `base` in which `other` stands. A dividing line belongs to the quarter
    /// nearer the front.
    pub fn of(base: Base, other: Base) -> Self {
        let (ahead, to_the_right) = base.facing.resolve(base.bearing(other));
        if ahead >= to_the_right.abs() {
            Self::Front
        } else if -ahead > to_the_right.abs() {
            Self::Rear
        } else if to_the_right > 0 {
            Self::Right
        } else {
            Self::Left
        }
    }
}

/// The directions in which a model can see or shoot, its edges included.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FireArc {
    Front90,
    Front180,
    AllRound,
}

impl FireArc {
    /// Whether any cell of the target lies in this arc of `base`.
    pub fn contains(self, base: Base, target: Base) -> bool {
        target.cells().map(Base::point).any(|part| match self {
            Self::Front90 => Quarter::of(base, part) == Quarter::Front,
            Self::Front180 => base.facing.resolve(base.bearing(part)).0 >= 0,
            Self::AllRound => true,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::Facing;
    use crate::table::testing::{large, spot};

    #[test]
    fn a_dividing_line_belongs_to_the_quarter_nearer_the_front() {
        let quarter = |other| Quarter::of(spot("C3"), spot(other));
        assert_eq!(
            ["E1", "E5", "A3", "D5"].map(quarter),
            [Quarter::Front, Quarter::Right, Quarter::Left, Quarter::Rear]
        );
    }

    #[test]
    fn an_arc_turns_with_the_model() {
        let base = Base {
            facing: Facing::SouthEast,
            ..spot("C3")
        };
        assert!(FireArc::Front90.contains(base, spot("H3")));
        assert!(!FireArc::Front90.contains(base, spot("H2")));
        assert!(FireArc::Front180.contains(base, spot("E1")));
        assert!(!FireArc::Front180.contains(base, spot("D1")));
        assert!(FireArc::Front180.contains(base, large("D1")));
    }
}
