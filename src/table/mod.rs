//! The table and the tape measure. Nothing here knows any game.
//!
//! | to ask | use |
//! |---|---|
//! | what is on the table | [`Map`], [`Terrain`], [`Occupancy`] |
//! | how far, and on which side | [`Base::gap`], [`Quarter`], [`FireArc`] |
//! | who sees whom, past what | [`Sight`], with the ruleset's [`Optics`] |
//! | where a model can go | [`Reach`] and [`DistanceField`], with the ruleset's [`Mobility`] |
//! | where a unit goes | [`plan_march`], [`plan_contact`], [`plan_layout`] |
//! | whom a blast catches | [`Template`], laid along a [`Ray`] |
//! | where to deploy | [`Zone`] |
//! | for a fresh table | [`Landscape`], and [`Map::playable`] for one drawn by hand |

mod arc;
mod base;
mod cell;
mod facing;
mod formation;
mod generate;
mod grid;
mod length;
mod line;
mod map;
mod occupancy;
mod playable;
#[cfg(test)]
mod properties;
mod reach;
mod sight;
mod template;
mod terrain;
#[cfg(test)]
mod testing;
mod zone;

pub use arc::{FireArc, Quarter};
pub use base::{Base, Footprint};
pub use cell::{Cell, index_of_letters, last_letter, letters};
pub use facing::Facing;
pub use formation::{
    Foe, cut_off_from_leader, plan_contact, plan_layout, plan_march, without_a_mate,
};
pub use generate::{Building, Density, Landscape, Theme};
pub use length::Length;
pub use line::cells_between;
pub use map::{Map, Tile};
pub use occupancy::{Figure, Occupancy};
pub use playable::Unplayable;
pub use reach::{DistanceField, Entry, Mobility, OnFoot, Path, PathStep, Reach};
pub use sight::{Obstacle, Obstruction, Optics, Percent, Sight, Sighting};
pub use template::{Ray, Template};
pub use terrain::{Form, Terrain};
pub use zone::Zone;
