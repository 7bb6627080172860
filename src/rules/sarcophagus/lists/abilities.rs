//! The names and prices of the abilities.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::files::assets;
use crate::id::Id;

/// In the order of the d20.
pub static ABILITIES: LazyLock<Vec<AbilityEntry>> =
    LazyLock::new(|| assets::load("sarcophagus/abilities.ron"));

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AbilityEntry {
    pub rule: Ability,
    pub name: String,
    pub ap: i32,
}

impl Ability {
    pub fn entry(self) -> &'static AbilityEntry {
        let listed = ABILITIES.iter().find(|entry| entry.rule == self);
        listed.expect("every ability is listed")
    }

    pub fn name(self) -> &'static str {
        &self.entry().name
    }

    pub fn id(self) -> Id {
        Id::new(self.name())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ability {
    RebelYell,
    KillCommand,
    SwingForTheFences,
    TheGrudge,
    Haymaker,
    Boobytrap,
    Gogogo,
    Beguile,
    CallAngles,
    IntoTheBreach,
    Virtuoso,
    Confound,
    HailOfLead,
    Demolish,
    SpringTrap,
    FlushThemOut,
    IntoTheFray,
    ReArm,
    Overwhelm,
    ByTheNose,
}
