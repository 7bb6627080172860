//! What a model has done in a sortie that a campaign rewards.

use serde::{Deserialize, Serialize};

use crate::engine::ModelId;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub felled: Vec<ModelId>,
    pub injured: Vec<ModelId>,
    pub shocks_ended: i32,
    pub has_met_an_objective: bool,
    pub was_stabilized: bool,
    pub is_left_behind: bool,
    /// The enemies that could not see it as its activation began.
    pub unseen_by: Vec<ModelId>,
    /// Once for each step toward an accolade.
    pub feats: Vec<Feat>,
}

/// A step toward the accolade of the same name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Feat {
    Undisputed,
    Headhunter,
    RiskAssessor,
    Vulture,
    TheShadow,
    ChicagoWay,
    ColdSteel,
    BadCompany,
    Blitzer,
    Ganker,
    Assassin,
    BlackMamba,
    Wingman,
    DarkHorse,
    GuardianAngel,
    BargainHunter,
    Offlaner,
    FreeRunner,
    Unbreakable,
    Vampyr,
    Hoarder,
    StreetSweeper,
    RaidLeader,
    Survivalist,
    Bastard,
    OneArmedWolf,
    Nemesis,
    TheJudge,
    Revenant,
    TubThumper,
    Kombatant,
    Stormtrooper,
    Skirmisher,
    BuiltDifferent,
    TheCollector,
    Leatherface,
    BloodDrunk,
    TheCrowing,
    Madman,
    ComebackKid,
}

impl Record {
    pub fn add(&mut self, feat: Feat) {
        self.feats.push(feat);
    }
}
