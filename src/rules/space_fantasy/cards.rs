//! Profiles as players and computer players read them.

use super::characteristics::{Blast, Body, Kind, Profile, Rank, Top, Trait, Weapon, WeaponTrait};
use super::doctrine::Teaching;
use super::ground::{INFANTRY_MOVE, VEHICLE_MOVE};
use crate::engine::{Card, Role, Tactics};
use crate::id::Text;
use crate::table::Length;

pub fn card(profile: &Profile, doctrines: &[Teaching]) -> Card {
    let weapon = |weapon: &Weapon| (weapon.name.clone().into(), figures(weapon).into());
    Card {
        model: Some(profile.id.clone()),
        name: profile.name.clone().into(),
        role: role(profile),
        footprint: profile.footprint(),
        height: profile.height(),
        wounds: 1,
        worth: profile.points,
        stats: stats(profile),
        weapons: profile.weapons.iter().map(weapon).collect(),
        rules: rules(profile, doctrines),
        tactics: tactics(profile),
    }
}

fn role(profile: &Profile) -> Role {
    match (profile.kind(), profile.stats.rank) {
        (None, _) => Role::Vehicle,
        (Some(Kind::Monster), _) => Role::Beast,
        (Some(Kind::Gun), _) => Role::Gunner,
        (_, Rank::Officer(_)) => Role::Hero,
        (_, Rank::Seer) => Role::Specialist,
        (_, Rank::UnitLeader) => Role::Leader,
        _ if profile.has(Trait::Spotter) => Role::Specialist,
        _ if profile.specialist => Role::Gunner,
        _ => Role::Trooper,
    }
}

fn stats(profile: &Profile) -> Vec<(Text, Text)> {
    let stats = &profile.stats;
    let mut listed = vec![("RS", stats.ranged.to_string())];
    match profile.body {
        Body::Infantry {
            toughness, armor, ..
        } => listed.extend([
            ("MS", stats.melee.to_string()),
            ("T", toughness.to_string()),
            ("A", armor.to_string()),
        ]),
        Body::Vehicle(hull) => listed.push(("VA", format!("{}/{}", hull.front, hull.other))),
    }
    listed.push(("Ld", format!("{}+", stats.leadership)));
    listed.extend((stats.dice > 0).then(|| ("Dice", stats.dice.to_string())));
    listed
        .into_iter()
        .map(|(name, value)| (name.into(), value.into()))
        .collect()
}

fn rules(profile: &Profile, doctrines: &[Teaching]) -> Vec<Text> {
    let hull = profile.hull();
    let top = hull.map(|hull| match hull.top {
        Top::Open => "Open-Topped",
        Top::Closed => "Closed-Topped",
        Top::Sealed => "Sealed",
    });
    let others = [
        (hull.is_some_and(|hull| hull.field), "Field"),
        (profile.stats.rank >= Rank::Seer, "Independent Leader"),
        (profile.has(Trait::Spotter), "Spotter"),
    ];
    let others = others
        .into_iter()
        .filter_map(|(has, name)| has.then_some(name));
    let mut rules: Vec<Text> = top.into_iter().chain(others).map(Text::from).collect();
    let awkward = profile.stats.awkward;
    rules.extend((awkward > 0).then(|| format!("Awkward {awkward}").into()));
    let own = doctrines
        .iter()
        .filter(|it| profile.has(Trait::Confers(it.doctrine)));
    rules.extend(own.map(|teaching| teaching.name.clone().into()));
    rules
}

fn figures(weapon: &Weapon) -> String {
    let mut parts = vec![
        weapon
            .range
            .map_or_else(|| "melee".to_owned(), |range| range.to_string()),
    ];
    parts.push(match weapon.template {
        Some(Blast::Small) => "small template".to_owned(),
        Some(Blast::Medium) => "medium template".to_owned(),
        Some(Blast::Large) => "large template".to_owned(),
        None => format!("rate {}", weapon.rate),
    });
    let levels = [
        ("Massive", weapon.massive),
        ("AP", weapon.ap),
        ("HE", weapon.he),
        ("AT", weapon.at),
        ("Offense", weapon.offense),
        ("Defense", weapon.defense),
    ];
    let levels = levels.into_iter().filter(|(_, level)| *level > 0);
    parts.extend(levels.map(|(name, level)| format!("{name} {level}")));
    parts.extend((weapon.suppression > 1).then(|| format!("Suppression {}", weapon.suppression)));
    parts.extend(weapon.traits.iter().map(|&it| trait_name(it).to_owned()));
    parts.join(", ")
}

fn trait_name(weapon_trait: WeaponTrait) -> &'static str {
    match weapon_trait {
        WeaponTrait::Heavy => "Heavy",
        WeaponTrait::Static => "Static",
        WeaponTrait::SingleOut => "Single Out",
        WeaponTrait::PreferredType => "Preferred Type",
        WeaponTrait::Indirect => "Indirect",
        WeaponTrait::NoFirefight => "No Firefight",
        WeaponTrait::FirefightOnly => "Firefight Only",
        WeaponTrait::Flame => "Flame",
        WeaponTrait::Hatch => "Hatch",
        WeaponTrait::MainGun => "Main Gun",
        WeaponTrait::Drilled => "Drilled",
    }
}

fn tactics(profile: &Profile) -> Tactics {
    let range = profile
        .weapons
        .iter()
        .filter_map(|weapon| weapon.range)
        .max();
    let blows = profile
        .weapons
        .iter()
        .filter(|weapon| weapon.range.is_none());
    let blows = blows.map(|weapon| weapon.rate).max().unwrap_or(0);
    let is_fighter = profile.kind() != Some(Kind::Gun) && profile.stats.rank < Rank::Seer;
    let is_outgunned = range.is_none() || profile.stats.melee > profile.stats.ranged;
    Tactics {
        speed: if profile.is_vehicle() {
            VEHICLE_MOVE
        } else {
            INFANTRY_MOVE
        },
        range: range.unwrap_or(Length::ZERO),
        melee: is_fighter && is_outgunned && blows > 1,
    }
}
