//! Whether a game can be played on a map, whatever the rulebook.

use super::{Base, Cell, DistanceField, Facing, Footprint, Map, Mobility, OnFoot, Zone};

/// The largest base that every map must let across.
const LARGE: Footprint = Footprint::square(2);

/// Why a map will not do for a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Unplayable {
    #[error(
        "the table is {width} by {depth}; a game needs from {} to {} cells a side",
        Map::SHORTEST_PLAYABLE_SIDE,
        Map::LONGEST_SIDE
    )]
    Size { width: i16, depth: i16 },
    #[error(
        "a 2 x 2 base cannot get from the {from} edge to the {} edge; open a gap two cells wide",
        from.opposite()
    )]
    NoWayAcross { from: Facing },
    #[error(
        "over half of the {side} quarter of the table is blocked or shut in; \
         clear some of it, so that a force can deploy there"
    )]
    NoRoomToDeploy { side: Facing },
    #[error("it has only one deployment zone; give it one for each side, or none")]
    LoneZone,
    #[error("over half of the deployment zone {0} is blocked or shut in; clear some of it")]
    BlockedZone(Zone),
    #[error("nobody can walk to the objective at {0}")]
    BlockedObjective(Cell),
}

impl Map {
    pub const SHORTEST_PLAYABLE_SIDE: i16 = 12;

    /// Checks that the north and the south both have room to deploy, and a way to each other.
    pub fn playable(&self) -> Result<(), Unplayable> {
        check_size(self.width(), self.depth())?;
        [Facing::North, Facing::South]
            .into_iter()
            .try_for_each(|side| self.playable_from(side))?;
        self.check_zones_and_objectives()
    }

    fn check_zones_and_objectives(&self) -> Result<(), Unplayable> {
        let field = self.field_across(Facing::North, Footprint::SINGLE, &OnFoot);
        let is_reached = |cell: &Cell| field.distance(*cell).is_some();
        let is_blocked = |zone: &&Zone| zone.cells().filter(is_reached).count() * 2 < zone.area();
        if self.zones().len() == 1 {
            Err(Unplayable::LoneZone)
        } else if let Some(&zone) = self.zones().iter().find(is_blocked) {
            Err(Unplayable::BlockedZone(zone))
        } else if let Some(&cell) = self.objectives().iter().find(|cell| !is_reached(cell)) {
            Err(Unplayable::BlockedObjective(cell))
        } else {
            Ok(())
        }
    }

    /// Whether a base can get from one edge to the edge opposite.
    pub fn has_way_across(
        &self,
        from: Facing,
        footprint: Footprint,
        mobility: &impl Mobility,
    ) -> bool {
        let field = self.field_across(from, footprint, mobility);
        let edge = self.zone().edge(from, 1);
        self.cells().any(|at| {
            let is_on_edge = || upright(at, footprint).bounds().intersection(edge).area() > 0;
            field.distance(at).is_some() && is_on_edge()
        })
    }

    pub(super) fn playable_from(&self, side: Facing) -> Result<(), Unplayable> {
        if !self.has_way_across(side, LARGE, &OnFoot) {
            return Err(Unplayable::NoWayAcross { from: side });
        }
        let field = self.field_across(side, Footprint::SINGLE, &OnFoot);
        let quarter = match side {
            Facing::East | Facing::West => self.zone().edge(side, self.width() / 4),
            _ => self.zone().edge(side, self.depth() / 4),
        };
        let usable = quarter.cells().filter_map(|cell| field.distance(cell));
        if usable.count() * 2 < quarter.area() {
            return Err(Unplayable::NoRoomToDeploy { side });
        }
        Ok(())
    }

    fn field_across(
        &self,
        from: Facing,
        footprint: Footprint,
        mobility: &impl Mobility,
    ) -> DistanceField {
        let far_edge = self.zone().edge(from.opposite(), 1);
        let base = upright(far_edge.first, footprint);
        DistanceField::toward(self, far_edge.cells(), base, mobility)
    }
}

pub(super) fn check_size(width: i16, depth: i16) -> Result<(), Unplayable> {
    let sides = Map::SHORTEST_PLAYABLE_SIDE..=Map::LONGEST_SIDE;
    if sides.contains(&width) && sides.contains(&depth) {
        Ok(())
    } else {
        Err(Unplayable::Size { width, depth })
    }
}

fn upright(at: Cell, footprint: Footprint) -> Base {
    Base {
        footprint,
        ..Base::point(at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::Terrain;

    fn walled(first: Cell, width: i16, depth: i16) -> Map {
        let mut map = Map::open(12, 12);
        map.fill(Zone::sized(first, width, depth), Terrain::Wall);
        map
    }

    #[test]
    fn a_gap_must_be_wide_enough_for_a_large_base() {
        assert_eq!(walled(Cell::new(0, 6), 10, 1).playable(), Ok(()));
        let refusal = walled(Cell::new(0, 6), 11, 1).playable().unwrap_err();
        assert_eq!(
            refusal.to_string(),
            "a 2 x 2 base cannot get from the north edge to the south edge; \
             open a gap two cells wide"
        );
    }

    #[test]
    fn each_side_needs_room_to_deploy() {
        let side = Facing::South;
        let refusal = walled(Cell::new(0, 9), 7, 3).playable();
        assert_eq!(refusal, Err(Unplayable::NoRoomToDeploy { side }));
    }

    #[test]
    fn a_map_s_own_zones_and_objectives_must_be_open() {
        let (wall, open) = (Cell::new(4, 5), Cell::new(0, 0));
        let map = || walled(wall, 3, 2);
        let [blocked, clear] = [wall, open].map(|first| Zone::sized(first, 4, 2));
        let zoned = |zones: &[Zone]| map().with_zones(zones).unwrap().playable();
        assert_eq!(zoned(&[clear]), Err(Unplayable::LoneZone));
        assert_eq!(
            zoned(&[clear, blocked]),
            Err(Unplayable::BlockedZone(blocked))
        );
        let refusal = map().with_objectives(vec![open, wall]).unwrap().playable();
        assert_eq!(refusal, Err(Unplayable::BlockedObjective(wall)));
    }

    #[test]
    fn a_tiny_table_is_not_playable() {
        let (width, depth) = (11, 30);
        let refusal = Map::open(width, depth).playable();
        assert_eq!(refusal, Err(Unplayable::Size { width, depth }));
    }
}
