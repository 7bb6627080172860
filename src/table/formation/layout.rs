//! Setting a unit down on the table.

use crate::table::{Base, Cell, Facing, Footprint, Length, Zone};

/// Packs a unit round a cell in one chain, wholly inside the zone and only where `fits` allows,
/// which is where the rules check terrain and other models. None if there is no room.
pub fn plan_layout(
    footprints: &[Footprint],
    around: Cell,
    facing: Facing,
    zone: Zone,
    link: Length,
    fits: impl Fn(Base) -> bool,
) -> Option<Vec<Base>> {
    let mut cells: Vec<Cell> = zone.cells().collect();
    cells.sort_by_cached_key(|&cell| rank(around, facing, cell));
    let mut plan: Vec<Base> = Vec::with_capacity(footprints.len());
    for &footprint in footprints {
        let suits = |&base: &Base| {
            zone.holds(base)
                && plan.iter().all(|mate| !mate.overlaps(base))
                && fits(base)
                && (plan.is_empty() || plan.iter().any(|mate| mate.gap(base) <= link))
        };
        let mut bases = cells.iter().map(|&at| Base {
            at,
            facing,
            footprint,
        });
        let base = bases.find(suits)?;
        plan.push(base);
    }
    Some(plan)
}

/// Nearest first; of equals, abreast before behind before ahead, so that a unit forms ranks in
/// the same way whichever way it faces.
fn rank(around: Cell, facing: Facing, cell: Cell) -> (i32, i32, i32, i32) {
    let (ahead, aside) = facing.resolve(around.vector_to(cell));
    (around.distance_squared(cell), ahead.abs(), ahead, aside)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::testing::{cell, places};

    const ZONE: Zone = Zone::sized(Cell::new(0, 0), 5, 2);

    fn lay_out(models: usize, fits: impl Fn(Base) -> bool) -> Option<Vec<String>> {
        let footprints = vec![Footprint::SINGLE; models];
        let plan = plan_layout(
            &footprints,
            cell("C2"),
            Facing::South,
            ZONE,
            Length::INCH,
            fits,
        );
        plan.as_deref().map(places)
    }

    #[test]
    fn a_unit_forms_up_abreast_and_behind_its_leader() {
        assert_eq!(lay_out(4, |_| true).unwrap(), ["C2", "D2", "B2", "C1"]);
    }

    #[test]
    fn a_unit_needs_room() {
        assert!(lay_out(10, |_| true).is_some());
        assert_eq!(lay_out(10, |base| base.at != cell("A1")), None);
    }
}
