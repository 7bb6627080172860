//! Limits on the figures in an army list, which may be a player's own.

use std::ops::RangeInclusive;

use crate::rules::void::armoury::{Trait, Weapon};
use crate::rules::void::profile::{Damage, Profile, Special, Vehicle};
use crate::rules::void_system::{Band, Dam, Line};
use crate::table::{Length, Quarter};

const STAT: RangeInclusive<i32> = 0..=20;
const MODIFIER: RangeInclusive<i32> = -20..=20;
const COUNT: RangeInclusive<u32> = 1..=20;
const COST: RangeInclusive<i32> = 0..=100_000;

/// The first part of a profile that holds a figure which no game could use.
pub fn outlandish_part(profile: &Profile) -> Option<&'static str> {
    let stats = profile.stats;
    let is_sound = stats.labelled().iter().all(|(_, it)| STAT.contains(it)) && stats.wounds > 0;
    let quarters = [Quarter::Front, Quarter::Left, Quarter::Rear];
    let parts = [
        (is_sound, "stats"),
        (COST.contains(&profile.cost.0), "cost"),
        (profile.weapons.iter().all(is_sound_weapon), "weapons"),
        (profile.rules.iter().all(is_sound_rule), "rules"),
        (
            quarters
                .into_iter()
                .all(|it| COUNT.contains(&profile.attacks(it))),
            "attacks",
        ),
        (profile.vehicle.iter().all(is_sound_vehicle), "vehicle"),
    ];
    parts
        .into_iter()
        .find_map(|(is_sound, part)| (!is_sound).then_some(part))
}

fn is_sound_weapon(weapon: &Weapon) -> bool {
    let is_sound = |line: Line| {
        let (Dam::Fixed(dam) | Dam::Strength(dam)) = line.dam;
        [line.hit, dam].iter().all(|it| MODIFIER.contains(it))
            && [line.hit_dice, line.dam_dice]
                .iter()
                .all(|it| COUNT.contains(it))
    };
    let ranged = Band::ALL
        .into_iter()
        .filter_map(|band| weapon.lines.at(band));
    let has_blast = weapon.circle().is_some() && weapon.lines.short.is_some();
    ranged.chain(weapon.lines.cc).all(is_sound)
        && STAT.contains(&weapon.piercing())
        && (has_blast || !weapon.is(Trait::Suicidal))
}

fn is_sound_rule(rule: &Special) -> bool {
    match rule {
        Special::FrontArmour(it)
        | Special::HeavyArmour(it)
        | Special::HighMorale(it)
        | Special::Spomm(it) => STAT.contains(it),
        Special::LethalStrike(it) | Special::MultipleShots(it) => COUNT.contains(it),
        _ => true,
    }
}

fn is_sound_vehicle(vehicle: &Vehicle) -> bool {
    let is_sound_result = |result: &Damage| match result {
        Damage::Drive { blast: Some(dam) } => STAT.contains(dam),
        _ => true,
    };
    vehicle.leg >= Length::INCH
        && vehicle.damage_table.iter().all(is_sound_result)
        && [vehicle.flank_hit, vehicle.rear_hit]
            .iter()
            .all(|it| MODIFIER.contains(it))
}
