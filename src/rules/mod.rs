//! The rulebooks, and setting up a game of one.

mod campaign;
mod parade;
mod recruiter;
mod request;
#[cfg(feature = "sarcophagus")]
mod sarcophagus;
#[cfg(feature = "space-fantasy")]
mod space_fantasy;
#[cfg(feature = "urban-war")]
mod urban_war;
#[cfg(feature = "void")]
mod void;
#[cfg(any(feature = "void", feature = "urban-war"))]
mod void_system;
#[cfg(feature = "vor")]
mod vor;

use crate::engine::Rulebook;
use crate::id::{Id, Unknown};

pub use campaign::{BadCampaign, Campaign, CampaignRecord};
pub use parade::parade;
pub use recruiter::random_force;
pub use request::{ForceChoice, MapSource, Request, stock_maps};

const COUNT: usize = cfg!(feature = "vor") as usize
    + cfg!(feature = "void") as usize
    + cfg!(feature = "urban-war") as usize
    + cfg!(feature = "sarcophagus") as usize
    + cfg!(feature = "space-fantasy") as usize;

pub static RULEBOOKS: [Rulebook; COUNT] = [
    #[cfg(feature = "vor")]
    Rulebook::of::<vor::Vor>(),
    #[cfg(feature = "void")]
    Rulebook::of::<void::Void>(),
    #[cfg(feature = "urban-war")]
    Rulebook::of::<urban_war::UrbanWar>(),
    #[cfg(feature = "sarcophagus")]
    Rulebook::of::<sarcophagus::Sarcophagus>(),
    #[cfg(feature = "space-fantasy")]
    Rulebook::of::<space_fantasy::SpaceFantasy>(),
];

pub fn find(id: &Id) -> Result<&'static Rulebook, Unknown> {
    let known = RULEBOOKS.iter().map(|rulebook| rulebook.id);
    let found = RULEBOOKS.iter().find(|rulebook| rulebook.id == id.as_str());
    found.ok_or_else(|| Unknown::new("ruleset", id.as_str(), known))
}
