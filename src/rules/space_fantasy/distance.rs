//! Measuring from one base to many.

use crate::table::{Base, Footprint, Length, Zone};

/// Farther than anything on any table.
pub const FAR_AWAY: Length = Length::inches(1000);

/// The gap to the nearest of some others.
pub fn nearest(base: Base, others: impl IntoIterator<Item = Base>) -> Length {
    let gaps = others.into_iter().map(|other| base.gap(other));
    gaps.min().unwrap_or(FAR_AWAY)
}

/// Most pairs are far apart, and that is quicker to tell than their gap.
pub fn is_within(one: Base, other: Base, limit: Length) -> bool {
    let span = |base: Base| match base.footprint {
        Footprint::SINGLE => 0,
        Footprint { width, length } => (i32::from(width) + i32::from(length)) / 2,
    };
    let farthest = limit.inches_rounded_up() + 2 + span(one) + span(other);
    one.at.distance_squared(other.at) <= farthest.pow(2) && one.gap(other) <= limit
}

/// The ground within some range of any of some bases, for asking about many places.
pub struct Vicinity {
    pub bases: Vec<Base>,
    range: Length,
    /// A box round all of it, which settles most questions. None if there are no bases.
    bounds: Option<Zone>,
}

impl Vicinity {
    pub fn new(bases: impl IntoIterator<Item = Base>, range: Length) -> Self {
        let bases: Vec<_> = bases.into_iter().collect();
        // A gap is an inch less than the distance between the cells.
        let margin = range.inches_rounded_up() as i16 + 1;
        let bounds = bases.iter().map(|base| base.bounds()).reduce(enclosing);
        Self {
            bounds: bounds.map(|bounds| bounds.grown(margin)),
            bases,
            range,
        }
    }

    /// Whether any part of the base is in it.
    pub fn takes_in(&self, base: Base) -> bool {
        let meets = |bounds: Zone| match base.footprint {
            Footprint::SINGLE => bounds.contains(base.at),
            _ => bounds.intersection(base.bounds()).area() > 0,
        };
        self.bounds.is_some_and(meets)
            && self.bases.iter().any(|&it| is_within(base, it, self.range))
    }
}

fn enclosing(one: Zone, other: Zone) -> Zone {
    Zone {
        first: Zone::spanning(one.first, other.first).first,
        last: Zone::spanning(one.last, other.last).last,
    }
}
