//! The lists and their profiles, in the terms that screens and the force builder read.

use std::mem::discriminant;

use super::lists::{Entry, Lists, Row, Structure};
use crate::engine::{self, Card, Faction, ListedModel, Tactics};
use crate::force::ModelSpec;
use crate::id::Text;
use crate::rules::void::armoury::{Trait, Weapon};
use crate::rules::void::profile::{Profile, Role, Special};
use crate::rules::void_system::Band;

pub fn card(profile: &Profile) -> Card {
    let stats = profile.stats.labelled().into_iter();
    let weapon = |weapon: &Weapon| {
        let copies = profile.weapons.iter().filter(|it| it.id == weapon.id);
        let name = match copies.count() {
            1 => weapon.name.clone(),
            count => format!("{} x{count}", weapon.name),
        };
        (name.into(), weapon.to_string().into())
    };
    Card {
        model: Some(profile.id.clone()),
        name: profile.name.clone().into(),
        role: role(profile),
        footprint: profile.footprint(),
        height: profile.height(),
        wounds: profile.stats.wounds.into(),
        worth: profile.cost,
        stats: stats
            .map(|(name, value)| (name.into(), value.to_string().into()))
            .collect(),
        weapons: profile.distinct_weapons().map(weapon).collect(),
        rules: rules(profile),
        tactics: tactics(profile),
    }
}

fn role(profile: &Profile) -> engine::Role {
    match profile.role {
        _ if profile.vehicle.is_some() => engine::Role::Vehicle,
        Role::Individual => engine::Role::Hero,
        Role::Leader => engine::Role::Leader,
        Role::Support | Role::Gun => engine::Role::Gunner,
        Role::Trooper | Role::Crew => engine::Role::Trooper,
    }
}

fn rules(profile: &Profile) -> Vec<Text> {
    // A sergeant's own grade of a rule comes after his squad's, and replaces it.
    let is_outranked = |index: usize, rule: &Special| {
        let mut later = profile.rules[index + 1..].iter();
        !matches!(rule, Special::Power(_)) && later.any(|it| discriminant(it) == discriminant(rule))
    };
    let rules = profile.rules.iter().enumerate();
    let rules = rules.filter(|(index, rule)| !is_outranked(*index, rule));
    let mut names: Vec<Text> = rules.map(|(_, rule)| rule.to_string().into()).collect();
    if let Some(vehicle) = &profile.vehicle {
        names.push(format!("Vehicle, a turn each {}", vehicle.leg).into());
        names.extend((vehicle.seats > 0).then(|| format!("Transport {}", vehicle.seats).into()));
    }
    if matches!(profile.role, Role::Gun | Role::Crew) {
        names.push("Weapon Team".into());
    }
    names
}

fn tactics(profile: &Profile) -> Tactics {
    let longest = profile.weapons.iter().filter_map(Weapon::reach).max();
    let range = longest.unwrap_or_default();
    let is_brawler = profile.has(Special::ShockTrooper)
        || profile.weapon_with(Trait::Melee).is_some() && range <= Band::Short.limit();
    let is_crewed = matches!(profile.role, Role::Gun | Role::Crew);
    Tactics {
        speed: if is_crewed {
            Default::default()
        } else {
            profile.stats.pace()
        },
        range: if is_crewed {
            Band::Extreme.limit()
        } else {
            range.min(Band::Medium.limit())
        },
        melee: is_brawler,
    }
}

pub fn factions(lists: &Lists) -> Vec<Faction> {
    let factions = lists.armies.iter().map(|(id, army)| {
        let open = lists.open_to(army);
        let entries = open.chunk_by(|a, b| a.entry.id == b.entry.id);
        Faction {
            id: id.clone(),
            name: army.name.clone(),
            models: open.iter().map(|listing| listed(listing.row)).collect(),
            units: entries.filter_map(|rows| smallest(rows[0].entry)).collect(),
        }
    });
    factions.collect()
}

fn listed(row: &Row) -> ListedModel {
    ListedModel {
        id: row.id.clone(),
        name: row.name.clone(),
        points: row.cost,
        options: row
            .options
            .iter()
            .map(|it| (it.id.clone(), it.cost))
            .collect(),
    }
}

/// The cheapest legal unit of an entry: as few of its first row as will do.
fn smallest(entry: &Entry) -> Option<Vec<ModelSpec>> {
    let row = entry.rows.first()?;
    let count = match entry.structure {
        Structure::Squad { size, .. } => size.0,
        Structure::Team { .. } | Structure::Individual { .. } => 1,
    };
    let powers = entry.rules.iter().find_map(|rule| match rule {
        Special::ChoosesPowers(count) => Some(*count),
        _ => None,
    });
    let options = row.options.iter().take(powers.unwrap_or(0));
    Some(vec![ModelSpec {
        count: count as u16,
        model: row.id.clone(),
        options: options.map(|option| option.id.clone()).collect(),
    }])
}
