//! Normal, rough and impassable ground.

use crate::table::Terrain::{self, *};
use crate::table::{Base, Map};

/// The inches of movement that an inch of this terrain takes; none if it is impassable.
/// Low walls and sandbags are normal ground.
pub const fn ground_rate(terrain: Terrain) -> Option<u8> {
    match terrain {
        Open | Road | Scrub | Smoke | Floor | Roof | Ladder | LowWall | Sandbags => Some(1),
        Woods | Rubble | Crater | ShallowWater | Hedge | Crates | Window => Some(2),
        DeepWater | Hazard | Wall | Rock | Wreck | Chasm => None,
    }
}

pub fn can_stand(map: &Map, base: Base) -> bool {
    let mut cells = base.cells();
    cells.all(|cell| map.terrain(cell).and_then(ground_rate).is_some())
}
