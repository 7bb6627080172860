//! Short ways to write the tables that tests play on.

use super::{Base, Cell, Footprint, Map};

pub fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

pub fn spot(name: &str) -> Base {
    Base::point(cell(name))
}

pub fn large(name: &str) -> Base {
    Base {
        footprint: Footprint::square(2),
        ..spot(name)
    }
}

pub fn map(rows: &[&str]) -> Map {
    Map::from_rows("test", rows).unwrap()
}

pub fn places(bases: &[Base]) -> Vec<String> {
    bases.iter().map(|base| base.at.to_string()).collect()
}
