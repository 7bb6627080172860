//! The accolades of a campaign, and how often each feat must be done to earn one.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::files::assets;

pub static ACCOLADES: LazyLock<Vec<Accolade>> =
    LazyLock::new(|| assets::load("sarcophagus/accolades.ron"));

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Accolade {
    pub feat: Feat,
    pub name: String,
    times: usize,
    /// Whether steps toward it carry over from one sortie to the next.
    #[serde(default)]
    pub carries_over: bool,
    /// The place of its table among the traits', unless it is general.
    #[serde(default)]
    pub table: Option<usize>,
}

impl Feat {
    pub fn accolade(self) -> &'static Accolade {
        ACCOLADES
            .iter()
            .find(|it| it.feat == self)
            .expect("every feat is listed")
    }

    pub fn is_achieved_by(self, steps: &[Self]) -> bool {
        steps.iter().filter(|&&step| step == self).count() >= self.accolade().times
    }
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
