//! A force's units with their cards, outside any game.

use std::sync::Arc;

use super::{ForceChoice, MapSource, Request};
use crate::dice::Seed;
use crate::engine::{BadSetup, Muster, Rulebook, Seat};
use crate::force::Force;
use crate::table::Map;

/// The force need not be legal, so long as its models exist.
pub fn parade(rulebook: &'static Rulebook, force: &Force) -> Result<Vec<Muster>, BadSetup> {
    let request = Request {
        forces: vec![ForceChoice::Vouched(force.clone()); 2],
        // Setting out scenery would take longer than all the rest.
        map: Some(MapSource::Own(Arc::new(Map::open(48, 48)))),
        seed: Some(Seed(0)),
        ..Request::new(rulebook)
    };
    let mut musters = rulebook.musters(&request.resolve()?)?;
    musters.retain(|muster| muster.seat == Some(Seat::FIRST));
    Ok(musters)
}
