//! A profile as the screen and the computer players read it.

use super::profile::{Ability, Profile, STAT_NAMES, Size};
use super::weapon::{Band, Trait, Weapon};
use crate::engine::{Card, Role, Tactics};
use crate::id::Text;
use crate::table::Length;

pub fn card(profile: &Profile) -> Card {
    let weapons = profile.weapons.iter();
    let mut rules: Vec<Text> = profile
        .abilities
        .iter()
        .map(|it| it.name().into())
        .collect();
    if let Some(vehicle) = profile.vehicle {
        rules.push(format!("{:?} vehicle", vehicle.weight).into());
        rules.push(format!("{:?}", vehicle.drive).into());
    }
    Card {
        model: Some(profile.id.clone()),
        name: profile.name.clone().into(),
        role: role(profile),
        footprint: profile.footprint(),
        height: profile.height(),
        wounds: profile.stats.lif.max(1) as u16,
        worth: profile.points,
        stats: stats(profile),
        weapons: weapons
            .map(|it| (it.name.clone().into(), it.to_string().into()))
            .collect(),
        rules,
        tactics: tactics(profile),
    }
}

fn stats(profile: &Profile) -> Vec<(Text, Text)> {
    let mut figures: Vec<_> = STAT_NAMES.into_iter().zip(profile.stats.line()).collect();
    if let Some(vehicle) = profile.vehicle {
        figures.extend([("SHD", vehicle.shielding), ("Seats", vehicle.seats as i32)]);
        figures.retain(|&(_, value)| value > 0);
    }
    let shown = figures
        .into_iter()
        .map(|(name, value)| (name.into(), value.to_string().into()));
    let size = match profile.size {
        Size::Small => "S",
        Size::Medium => "M",
        Size::Large => "L",
    };
    shown.chain([("Size".into(), size.into())]).collect()
}

fn role(profile: &Profile) -> Role {
    if !profile.is_infantry() {
        Role::Vehicle
    } else if profile.has(Ability::CommandingPresence) {
        Role::Hero
    } else if profile.has(Ability::SquadLeader) || profile.has(Ability::Execution) {
        Role::Leader
    } else if profile.circle() > 0 {
        Role::Specialist
    } else if profile.is_large() {
        Role::Beast
    } else if profile.weapons.iter().any(|weapon| weapon.is(Trait::Heavy)) {
        Role::Gunner
    } else {
        Role::Trooper
    }
}

fn tactics(profile: &Profile) -> Tactics {
    let gun = profile.weapons.iter().find(|weapon| weapon.is_gun());
    let melee = profile.is_infantry()
        && profile.weapons.first().is_some_and(Weapon::is_melee)
        && profile.stats.cc >= profile.stats.rc;
    let main = if melee { profile.weapons.first() } else { gun };
    let attack_cost = match profile.vehicle {
        Some(_) => profile.stats.mp / 2,
        None => main.map_or(0, |weapon| weapon.cost),
    };
    Tactics {
        speed: Length::inches((profile.stats.mp - attack_cost).max(1)),
        range: gun.map_or(Length::ZERO, |gun| gun.reach_within(Band::Medium)),
        melee,
    }
}
