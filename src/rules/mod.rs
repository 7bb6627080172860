//! The rulebooks, and setting up a game of one.

mod campaign;
mod parade;
mod recruiter;
mod request;
mod sarcophagus;
mod space_fantasy;
mod urban_war;
mod void;
mod void_system;
mod vor;

use crate::engine::Rulebook;
use crate::id::{Id, Unknown};

pub use campaign::{BadCampaign, Campaign, CampaignRecord};
pub use parade::parade;
pub use recruiter::random_force;
pub use request::{ForceChoice, MapSource, Request, stock_maps};

pub static RULEBOOKS: [Rulebook; 5] = [
    Rulebook::of::<vor::Vor>(),
    Rulebook::of::<void::Void>(),
    Rulebook::of::<urban_war::UrbanWar>(),
    Rulebook::of::<sarcophagus::Sarcophagus>(),
    Rulebook::of::<space_fantasy::SpaceFantasy>(),
];

pub fn find(id: &Id) -> Result<&'static Rulebook, Unknown> {
    let known = RULEBOOKS.iter().map(|rulebook| rulebook.id);
    let found = RULEBOOKS.iter().find(|rulebook| rulebook.id == id.as_str());
    found.ok_or_else(|| Unknown::new("ruleset", id.as_str(), known))
}
