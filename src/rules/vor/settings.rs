//! The optional rules.

use serde::{Deserialize, Serialize};

use super::battle_terrain::TableRow;
use crate::engine::{BadSetup, Setting, Setup};
use crate::id::Id;

pub const BATTLE_TERRAIN: &str = "battle-terrain";
const SQUADS: &str = "squads";
const TERRAIN: &str = "terrain";
const STRUCTURES: &str = "structures";
const CLIMBING: &str = "climbing";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub battle_terrain: TerrainRoll,
    pub squads: Squads,
    pub players_place_terrain: bool,
    pub structures: Material,
    pub sheer_climbs: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum TerrainRoll {
    Off,
    Rolled,
    /// As if the D100 had shown this.
    Fixed(i32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Squads {
    /// Members act in any order, and may resume.
    Mixed,
    OneByOne,
    Group,
}

/// What the buildings are made of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Material {
    Wood,
    Brick,
    Crystal,
    BioOrganic,
    Concrete,
    Metal,
    Immune,
}

impl Settings {
    pub fn offered(table: &[TableRow]) -> Vec<Setting> {
        let mut results = vec![Id::literal("roll"), Id::literal("off")];
        for id in table.iter().map(TableRow::id) {
            if !results.contains(&id) {
                results.push(id);
            }
        }
        let results: Vec<_> = results.iter().map(Id::as_str).collect();
        let materials = [
            "brick",
            "wood",
            "crystal",
            "bio-organic",
            "concrete",
            "metal",
            "immune",
        ];
        vec![
            Setting::one_of(
                BATTLE_TERRAIN,
                "Roll on the Battle Terrain Table, leave it out, or name the result",
                &results,
            ),
            Setting::one_of(
                SQUADS,
                "Whether a squad's models take turns freely, finish one by one, or move as a group",
                &["mixed", "one-by-one", "group"],
            ),
            Setting::one_of(
                TERRAIN,
                "Use the map as it is, or take turns to place its pieces",
                &["map", "players"],
            ),
            Setting::one_of(
                STRUCTURES,
                "What buildings are made of, which decides how soon blasts fell them",
                &materials,
            ),
            Setting::one_of(
                CLIMBING,
                "Whether sheer sides can be climbed, or only stairs and ladders",
                &["sheer", "stairs-only"],
            ),
        ]
    }

    pub fn read(setup: &Setup, table: &[TableRow]) -> Result<Self, BadSetup> {
        let battle_terrain = match setup.value(BATTLE_TERRAIN)? {
            "roll" => TerrainRoll::Rolled,
            "off" => TerrainRoll::Off,
            result => {
                let row = table.iter().find(|row| row.id().as_str() == result);
                let unknown = || BadSetup::new(format!("there is no battle terrain `{result}`"));
                TerrainRoll::Fixed(row.ok_or_else(unknown)?.rolls.0)
            }
        };
        Ok(Self {
            battle_terrain,
            squads: setup.choice(SQUADS)?,
            players_place_terrain: setup.value(TERRAIN)? == "players",
            structures: setup.choice(STRUCTURES)?,
            sheer_climbs: setup.value(CLIMBING)? == "sheer",
        })
    }
}
