//! The Battle Terrain Table.

use serde::{Deserialize, Serialize};

use crate::id::Id;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableRow {
    /// The lowest and the highest D100 that give it.
    pub rolls: (i32, i32),
    pub name: String,
    /// None where it is only scenery.
    pub effect: Option<Effect>,
    pub about: String,
}

impl TableRow {
    pub fn id(&self) -> Id {
        Id::new(&self.name)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    PhasingTerrain,
    CrystalFields,
    AncientBattleground,
    AcidRain,
    UnnaturalDarkness,
    AwesomePresence,
    Rainstorm,
    ScorchingAir,
    Snowstorm,
    TemporaryDarkness,
    ShiftingMudflats,
    CrystallineGrowth,
    DenseFog,
    ShatterstarBushes,
    GlassyTerrain,
    CrumblyGround,
    ArmageddonSentry,
    WrithingWeeds,
    PlasmaVents,
    LightningStorms,
    InfestedGround,
    ViralCloud,
    RagingCyclone,
    BitterCold,
    InterveningEntity,
    TunnelingTerror,
    Earthquake,
    StasisFlux,
    SteamVents,
    TectonicFracture,
    LightGravity,
    UnknownAdversaries,
    HeavyGravity,
    CosmicStorm,
    AsteroidField,
    StellarWinds,
    CloseToTheVeil,
    CosmicDeluge,
    Induction,
    TimeDistortion,
    CosmicDetonation,
    MawTendril,
}
