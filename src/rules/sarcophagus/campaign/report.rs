//! What a sortie tells the campaign.

use crate::engine::Journal;
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::feats;
use crate::rules::sarcophagus::lists::PerPart;
use crate::rules::sarcophagus::scenario::{Place, PrizeKind};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub winner: Option<Seat>,
    pub major_victor: Option<Seat>,
    pub attacker: Option<Seat>,
    pub was_a_rout: bool,
    pub showings: Vec<Showing>,
    /// What each side brought away.
    pub hauls: Vec<(Seat, Haul)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Haul {
    Cache,
    GreaterCache,
    WeaponCache,
}

/// One veteran's sortie. Veterans are named by their serials.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Showing {
    pub serial: usize,
    pub lot: Lot,
    pub damage: PerPart<i32>,
    pub slayer: Option<usize>,
    pub kills: i32,
    /// For shocks ended and an objective met.
    pub merits: i32,
    pub injured: Vec<usize>,
    pub feats: Vec<Feat>,
    /// All the weapons and gear that it ended with, loot included.
    pub kit: Vec<Id>,
    /// Its bonded drones that were destroyed, each of which has the id of its item.
    pub lost_drones: Vec<Id>,
    pub traits: Vec<Trait>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lot {
    #[default]
    StillStanding,
    LeftBehind,
    Captured,
    Killed,
}

pub fn of(world: &World, _: &Journal) -> Report {
    let winner = world.board.outcome().and_then(|outcome| outcome.winner);
    let haul = |kind| match kind {
        PrizeKind::Cache => Some(Haul::Cache),
        PrizeKind::GreaterCache => Some(Haul::GreaterCache),
        _ => None,
    };
    let hauls = world
        .state
        .prizes
        .iter()
        .filter_map(|prize| match prize.kind {
            PrizeKind::Cargo => matches!(prize.place, Place::Claimed(_))
                .then_some((prize.holder(world)?, Haul::WeaponCache)),
            kind => Some((prize.holder(world)?, haul(kind)?)),
        });
    Report {
        winner,
        major_victor: world.state.progress.major_victor,
        attacker: Some(world.state.attacker),
        was_a_rout: world.state.routed.is_some(),
        showings: world
            .board
            .models()
            .filter_map(|model| showing(world, model.id, winner))
            .collect(),
        hauls: hauls.collect(),
    }
}

fn showing(world: &World, model: ModelId, winner: Option<Seat>) -> Option<Showing> {
    let fighter = &world[model];
    let (record, duty) = (&fighter.record, &fighter.duty);
    let lot = match duty.exit {
        _ if !world.is_counted(model) => return None,
        Some(Exit::Killed) => Lot::Killed,
        Some(Exit::Captured) => Lot::Captured,
        Some(Exit::Casualty | Exit::Fled) => Lot::LeftBehind,
        _ if record.is_left_behind || world.is_a_captive(model) => Lot::LeftBehind,
        _ => Lot::StillStanding,
    };
    let mut feats = record.feats.clone();
    let injuries: usize = Part::ALL
        .into_iter()
        .map(|part| fighter.harm(part) as usize)
        .sum();
    feats.extend((injuries >= 3 && duty.exit.is_none()).then_some(Feat::Offlaner));
    feats.extend(
        (winner == fighter.side && feats::is_the_last(world, model)).then_some(Feat::ComebackKid),
    );
    // A weapon that has been looted from it is spent.
    let weapons = fighter
        .weapons
        .iter()
        .filter(|it| it.weapon.weight > 0 && !it.is_spent)
        .map(|it| &it.weapon);
    // The two halves of a Twinned weapon are one item.
    let mut is_first_half = false;
    let weapons = weapons.filter(|weapon| {
        is_first_half ^= weapon.modes[0].has(Tag::Twinned);
        is_first_half || !weapon.modes[0].has(Tag::Twinned)
    });
    let weapons = weapons.map(|weapon| weapon.id.clone());
    let lost_drones = world
        .board
        .models()
        .map(|it| &world[it.id])
        .filter(|it| it.duty.owner == Some(model) && it.profile.class == Class::Bonded)
        .filter(|it| it.duty.exit.is_some_and(Exit::is_casualty))
        .map(|it| it.profile.id.clone());
    Some(Showing {
        serial: fighter.serial?,
        lot,
        damage: fighter.body.damage,
        slayer: duty
            .last_hurt_by
            .filter(|&it| world.are_foes(it, model))
            .and_then(|it| world[it].serial),
        kills: record.felled.len() as i32,
        merits: record.shocks_ended + i32::from(record.has_met_an_objective),
        injured: record
            .injured
            .iter()
            .filter_map(|&it| world[it].serial)
            .collect(),
        feats,
        kit: weapons
            .chain(fighter.gear.iter().map(|it| it.gear.id.clone()))
            .collect(),
        lost_drones: lost_drones.collect(),
        traits: fighter.traits.clone(),
    })
}
