//! The price lists of custom force creation.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::attacks::Mode;
use crate::files::assets;
use crate::force::Points;
use crate::rules::vor::profile::{Drive, Size, Stats, Weight};

pub static TABLES: LazyLock<Tables> = LazyLock::new(|| assets::load("vor/custom.ron"));

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub builds: BTreeMap<Size, Build>,
    pub raise: Stats,
    pub lower: Stats,
    pub guns: Vec<Gun>,
    pub ranges: Vec<RangeSet>,
    pub modes: BTreeMap<Mode, Points>,
    pub drives: BTreeMap<Drive, Chassis>,
    pub weights: BTreeMap<Weight, Chassis>,
    pub seats: BTreeMap<Weight, usize>,
    pub gunnery: BTreeMap<u8, Points>,
    pub brawling: BTreeMap<u8, Points>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Build {
    pub base: Stats,
    pub most: Stats,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gun {
    pub power: u8,
    pub am: i8,
    pub cost: i32,
    pub points: Points,
    #[serde(default)]
    pub heavy: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RangeSet {
    pub bands: Vec<(u8, i8)>,
    pub points: Points,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chassis {
    pub mp: i32,
    pub pow: i32,
    pub bod: i32,
    pub lif: i32,
    pub ar: i32,
    pub shielding: i32,
    pub points: Points,
}
