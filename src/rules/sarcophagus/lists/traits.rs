//! The names of the traits. What each does is in the ruleset's `traits` module.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::files::assets;
use crate::id::Id;

pub static TRAITS: LazyLock<TraitList> = LazyLock::new(|| assets::load("sarcophagus/traits.ron"));

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TraitList {
    /// Five tables of twenty, from which traits are earned.
    pub tables: Vec<Vec<TraitEntry>>,
    innate: Vec<TraitEntry>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TraitEntry {
    pub rule: Trait,
    pub name: String,
}

impl TraitList {
    pub fn earned(&self) -> impl Iterator<Item = &TraitEntry> + Clone {
        self.tables.iter().flatten()
    }

    /// What two d20 allow: either number on any table, or anything at all for a double.
    pub fn rolled_on_any_table(&self, first: i32, second: i32) -> Vec<Trait> {
        let entries = self.tables.iter().flat_map(|table| table.iter().zip(1..));
        let rolled =
            entries.filter(|&(_, face)| first == second || face == first || face == second);
        rolled.map(|(entry, _)| entry.rule).collect()
    }

    pub fn all(&self) -> impl Iterator<Item = &TraitEntry> {
        self.earned().chain(&self.innate)
    }
}

impl Trait {
    pub fn entry(self) -> &'static TraitEntry {
        let listed = TRAITS.all().find(|entry| entry.rule == self);
        listed.expect("every trait is listed")
    }

    pub fn name(self) -> &'static str {
        &self.entry().name
    }

    pub fn id(self) -> Id {
        Id::new(&self.name().replace(',', ""))
    }

    pub fn is_innate(self) -> bool {
        TRAITS.innate.iter().any(|entry| entry.rule == self)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trait {
    // Shooting
    Quickdraw,
    Crackshot,
    NamedWeapon,
    BigBoss,
    Tinker,
    ZeroIn,
    Bulletstorm,
    CalledShot,
    Equilibrium,
    SprayAndPray,
    Snapfire,
    Doorkicker,
    ISeeYou,
    KeepTheChange,
    BigGameHunter,
    AngelEyes,
    Hollowpoints,
    Hustler,
    Diehard,
    MagDump,
    // Melee
    Infamous,
    Terrorizer,
    Juggernaut,
    Ambidextrous,
    SavageBlows,
    Swashbuckler,
    FlowState,
    FightDirty,
    Onslaught,
    Pocketsand,
    Reprisal,
    RipAndTear,
    Manslayer,
    SuckerPunch,
    ToKnowAMan,
    TheHunger,
    YoureNext,
    Contender,
    TwoTrucks,
    HesMine,
    // Conditioning
    Terminator,
    Tenacious,
    Indomitable,
    Undying,
    Decisive,
    Champion,
    Strapping,
    Protector,
    Valorous,
    Brutality,
    Technician,
    SecondWind,
    ShallowGrave,
    CantTakeItWithYou,
    ItWontDie,
    MeltyBlood,
    TonightYou,
    NoSell,
    HypeMan,
    IronDiscipline,
    // Maneuvers
    Parkour,
    Momentum,
    Shifty,
    Packmule,
    Heroic,
    Rushdown,
    SpeedDemon,
    Guardian,
    NoBrakes,
    Splashdown,
    Footwork,
    Bulldoze,
    Dodgeroll,
    LateGoodbye,
    SpearTackle,
    PartnersInCrime,
    GroundGame,
    LikeWater,
    Winback,
    Cranked,
    // Trickery
    Contingencies,
    KeikakuDoori,
    Skulker,
    Bushwack,
    SecretStash,
    Deceiver,
    Masquerade,
    TheShape,
    FlashStep,
    Duplicitous,
    Hypnagogic,
    ThinkFast,
    MustBeTheWind,
    MeatShield,
    TakingLives,
    WhoGoesThere,
    Undertaker,
    DevilsLuck,
    Flicker,
    WildCard,
    // Innate
    DevilYouKnow,
    BrutalDrilling,
    DangerClose,
    FireControl,
    LikeAFox,
    Hellraiser,
    Bulwark,
    SentinelFrame,
    BrassIsWatching,
    LeadFromTheFront,
    BestDefense,
    TargetMarker,
    MinionProtocol,
    FieldRepair,
    TenaciousPredator,
    WildCharge,
    BestialStrength,
    ShootingSpree,
    ScarsBeyondCounting,
    CruelTaskmaster,
    HunterOfMen,
    MalignantCastoff,
    LeaderOfThePack,
    CunningTyrant,
    AdaptiveOutcast,
    KnowYourPlace,
    BrazenReaver,
    NaturalBornKiller,
    BoundlessHatred,
    EmptyBlackEyes,
    BondedInMisery,
    LowProfile,
    EarthTrembles,
    Outriggers,
    MindlessVessel,
    DarkHarvest,
    BalefulMatriarch,
    // Mutations
    FreakishMetabolism,
    HeightenedSenses,
}
