//! An attack as a value. The dice, the previews and `odds` all read the same one.

mod blows;
mod shot;

pub use blows::{Blows, Footing, Stance};
pub use shot::{Exposed, Shot, ShotKind, blast_harm, explosion_roll, hard_to_hit_roll};

use crate::dice::{Die, Distribution};
use crate::rules::void_system::{Harm, Roll};

/// The chance of at least one hit, and of each number of wounds lost.
#[derive(Debug, Clone, PartialEq)]
pub struct Prospect {
    pub hit: f64,
    pub wounds: Distribution,
}

impl Prospect {
    /// So many dice, each of which hits with a chance and leaves these wounds.
    fn of_dice(dice: u32, hit: f64, wounds: &Distribution, most: usize) -> Self {
        Self {
            hit: Distribution::either(hit, 1)
                .times(dice as usize)
                .at_least(1),
            wounds: wounds.times(dice as usize).capped(most),
        }
    }
}

/// How many faces of the d10 pass. Defaults are picked by these, which every platform counts alike.
pub fn faces(roll: &Roll) -> u64 {
    Die::D10.faces().filter(|&face| roll.passes(face)).count() as u64
}

/// Proportional to the chance that one damage die leaves a wound.
fn bite(harm: &Harm) -> u64 {
    let unsaved = |save: &Option<Roll>| 10 - save.as_ref().map_or(0, faces);
    faces(&harm.damage) * unsaved(&harm.cover) * unsaved(&harm.armour)
}

/// A line for each roll after the one to hit.
fn explain(harm: &Harm) -> impl Iterator<Item = String> {
    let rolls = [
        ("damage", Some(&harm.damage)),
        ("cover save", harm.cover.as_ref()),
        ("armour save", harm.armour.as_ref()),
    ];
    rolls
        .into_iter()
        .filter_map(|(name, roll)| Some(format!("{name} {}", roll?)))
}

fn explain_to_hit(roll: &Roll, dice: u32) -> String {
    match dice {
        1 => format!("hit {roll}"),
        _ => format!("hit {roll}, {dice} dice"),
    }
}
