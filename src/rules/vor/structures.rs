//! Damaging buildings, and being caught in one that falls.

use super::attack::{Blow, Defence, Harm, at_most};
use super::damage;
use super::game::{Blame, Game};
use super::markers::{self, MarkerKind};
use super::scenery::{self, Piece};
use super::settings::Material;
use super::weapon::Piercing;
use crate::engine::{Roll, RollKind, Step, Subject};
use crate::table::{Cell, Terrain, Tile};

/// Stable, unstable, destroyed.
const STURDINESS: i32 = 2;

impl Material {
    /// What cannot be damaged falls like concrete, when the battlefield itself fells it.
    const fn defence(self) -> Defence {
        let (body, armor) = match self {
            Self::Wood => (5, 0),
            Self::Brick => (6, 0),
            Self::Crystal => (6, 3),
            Self::BioOrganic => (7, 0),
            Self::Concrete | Self::Immune => (7, 3),
            Self::Metal => (8, 5),
        };
        Defence {
            armor,
            shielding: 0,
            body,
            guts: None,
            life: STURDINESS,
            tough_frame: false,
        }
    }
}

pub fn is_target(tile: Tile) -> bool {
    tile.terrain.is_building()
}

/// A blast has come down on this cell.
pub fn strike(cx: &mut Game, cell: Cell, blow: Blow, critical: bool, by: Blame) -> Step {
    let material = cx.profiles.settings.structures;
    let building = Piece::at(cx.board.map(), cell).filter(Piece::is_building);
    let (Some(building), Harm::Damage(points), false) =
        (building, blow.harm, material == Material::Immune)
    else {
        return Ok(());
    };
    let blow = Blow {
        piercing: if critical {
            Piercing::NoTest
        } else {
            Piercing::Modifier(0)
        },
        ..blow
    };
    if let Some(armor) = blow.armor(material.defence()) {
        let roll = Roll::new(RollKind::Other, Subject::Table, "building's armor").because(&armor);
        if cx.test(roll, at_most(armor.total()))?.passed {
            return Ok(());
        }
    }
    let injury = blow.injury(material.defence());
    let roll = Roll::plain(
        by.map_or(Subject::Table, Subject::Model),
        "damage to the building",
    )
    .because(&injury);
    if !cx.test(roll, at_most(injury.total()))?.passed {
        return Ok(());
    }
    let is_unstable = cx
        .markers()
        .any(|it| it.kind == MarkerKind::Unstable && building.covers(it.at));
    if points + i32::from(is_unstable) >= STURDINESS {
        return collapse(cx, &building, by);
    }
    cx.tell(format!("The building at {cell} is unstable"));
    markers::add(cx, MarkerKind::Unstable, cell);
    Ok(())
}

pub fn collapse(cx: &mut Game, building: &Piece, by: Blame) -> Step {
    cx.tell(format!(
        "The building at {} collapses",
        building.bounds().centre()
    ));
    let cracks = cx
        .markers()
        .filter(|it| it.kind == MarkerKind::Unstable && building.covers(it.at));
    for crack in cracks.collect::<Vec<_>>() {
        markers::remove(cx, crack);
    }
    let occupants = building.occupants(cx);
    scenery::lay(cx, building.replaced_by(Terrain::Rubble))?;
    let blow = Blow::new(cx.profiles.settings.structures.defence().body, 0).causing(Harm::Crushing);
    for model in occupants {
        damage::hit(cx, model, blow, by)?;
        if cx.is_on_table(model) && cx.profile(model).is_infantry() {
            let facing = cx.random_facing(model)?;
            cx.turn_to(model, facing);
            damage::knock_down(cx, model)?;
        }
    }
    Ok(())
}
