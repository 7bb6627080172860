//! How a campaign calls for a battle.
//!
//! What happens between battles is itself a game, of a [`Ruleset`] that puts no model on the
//! table. Its musters are the rosters, its scores the standings and its turns the battles.

use std::sync::Arc;

use ron::value::RawValue;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::progress::to_raw;
use super::question::{Erased, cast};
use super::{Journal, Ruleset, Seat, World};
use crate::files;
use crate::force::Force;
use crate::id::Id;

/// A battle to be fought. Its seed, dice, turn limit and players are the campaign's.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Summons {
    pub scenario: Id,
    /// The campaign's seat that takes each seat of the battle, and its force. Their legality is
    /// the campaign's concern.
    pub sides: Vec<(Seat, Force)>,
    /// Only those that differ from their defaults.
    pub settings: Vec<(Id, Id)>,
}

type Write = Arc<dyn Fn(&Erased, &Journal) -> Box<RawValue> + Send + Sync>;

/// A summons, and how to report on its battle.
#[derive(Clone)]
pub(super) struct Awaited {
    pub summons: Arc<Summons>,
    pub write_report: Write,
    pub is_report: fn(&RawValue) -> bool,
}

impl Awaited {
    pub fn new<B: Ruleset, T: Serialize + DeserializeOwned + 'static>(
        summons: Summons,
        report: fn(&World<B>, &Journal) -> T,
    ) -> Self {
        Self {
            summons: Arc::new(summons),
            write_report: Arc::new(move |world, journal| to_raw(&report(cast(world), journal))),
            is_report: |raw| files::from_ron::<T>(raw.get_ron()).is_ok(),
        }
    }
}
