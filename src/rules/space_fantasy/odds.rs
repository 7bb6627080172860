//! The exact odds of one model's attack on another, with no game.

use super::attack::{Attack, Condition, Cover, FIREFIGHT_RANGE, Fighter, Phase, Shelter};
use super::characteristics::{Profile, Weapon};
use super::doctrine::Doctrine;
use super::lists::{Equipped, Lists};
use crate::engine::{Distance, Forbidden, Odds, OddsQuery};
use crate::force::ModelSpec;
use crate::id::Id;
use crate::table::Length;

const USUAL_RANGE: Length = Length::inches(18);

const STATES: [&str; 16] = [
    "moved",
    "doubled",
    "suppressed",
    "cowering",
    "unbuttoned",
    "concealed",
    "soft-cover",
    "hard-cover",
    "screened",
    "river",
    "flank",
    "target-cowering",
    "target-doubled",
    "target-unbuttoned",
    "target-stunned",
    "target-immobilized",
];
const ATTACKERS_DOCTRINES: [(&str, Doctrine); 3] = [
    ("volley-drill", Doctrine::VolleyDrill),
    ("foresight", Doctrine::Foresight),
    ("red-hymn", Doctrine::RedHymn),
];
const TARGETS_DOCTRINES: [(&str, Doctrine); 1] = [("ash-veil", Doctrine::AshVeil)];

pub fn circumstances() -> Vec<Id> {
    let doctrines = ATTACKERS_DOCTRINES
        .iter()
        .chain(&TARGETS_DOCTRINES)
        .map(|(id, _)| *id);
    STATES
        .into_iter()
        .chain(doctrines)
        .map(Id::literal)
        .collect()
}

pub fn odds(lists: &Lists, query: &OddsQuery) -> Result<Odds, Forbidden> {
    let (attacker, target) = (equip(lists, &query.attacker)?, equip(lists, &query.target)?);
    let attacking = Condition {
        moved: query.has("moved"),
        doubled: query.has("doubled"),
        suppressed: query.has("suppressed"),
        cowering: query.has("cowering"),
        unbuttoned: query.has("unbuttoned"),
        ..Condition::default()
    };
    let targeted = Condition {
        doubled: query.has("target-doubled"),
        cowering: query.has("target-cowering"),
        unbuttoned: query.has("target-unbuttoned"),
        stunned: query.has("target-stunned"),
        immobilized: query.has("target-immobilized"),
        in_river: query.has("river"),
        ..Condition::default()
    };
    let by = fighter(&attacker, attacking, &ATTACKERS_DOCTRINES, query)?;
    let target = fighter(&target, targeted, &TARGETS_DOCTRINES, query)?;
    let attack = choose_attack(by, query)?;
    if attack.phase == Phase::Melee && by.profile.is_vehicle() && target.profile.is_vehicle() {
        return Err(Forbidden::new("vehicles never fight each other in melee"));
    }
    Ok(reckon(&attack, target, shelter(query)))
}

fn equip<'a>(lists: &'a Lists, spec: &ModelSpec) -> Result<Equipped<'a>, Forbidden> {
    let model = lists.equip(spec, None)?;
    match model.faults.first() {
        Some(fault) => Err(Forbidden::new(fault)),
        None => Ok(model),
    }
}

fn fighter<'a>(
    model: &'a Equipped<'_>,
    mut condition: Condition,
    doctrines: &[(&str, Doctrine)],
    query: &OddsQuery,
) -> Result<Fighter<'a>, Forbidden> {
    let profile = &model.profile;
    if condition.cowering && profile.is_vehicle() {
        return Err(Forbidden::new("a vehicle never Cowers"));
    }
    if condition.unbuttoned && !profile.has_hatches() {
        return Err(Forbidden::new(format!(
            "{} is not a Closed-Topped vehicle",
            profile.id
        )));
    }
    for &(id, doctrine) in doctrines.iter().filter(|(id, _)| query.has(id)) {
        let is_taught = model
            .faction
            .doctrines
            .iter()
            .any(|it| it.doctrine == doctrine);
        if !is_taught || profile.is_vehicle() {
            return Err(Forbidden::new(format!(
                "{} cannot be given {id}",
                profile.id
            )));
        }
        condition.doctrines.insert(doctrine);
    }
    Ok(Fighter { profile, condition })
}

fn shelter(query: &OddsQuery) -> Shelter {
    let cover = if query.has("hard-cover") {
        Cover::Hard
    } else if query.has("soft-cover") || query.has("screened") {
        Cover::Soft
    } else {
        Cover::None
    };
    Shelter {
        concealed: query.has("concealed") || query.has("screened"),
        cover,
        flanked: query.has("flank"),
    }
}

/// With the weapon that is named, or else the first that suits.
fn choose_attack<'a>(by: Fighter<'a>, query: &OddsQuery) -> Result<Attack<'a>, Forbidden> {
    let Profile { id, weapons, .. } = by.profile;
    if let Some(named) = &query.weapon {
        let weapon = weapons.iter().find(|weapon| weapon.id == *named);
        let weapon = weapon.ok_or_else(|| Forbidden::new(format!("{id} has no {named}")))?;
        return attack_with(by, weapon, query.distance);
    }
    let mut attacks = weapons
        .iter()
        .map(|weapon| attack_with(by, weapon, query.distance));
    // A gun that cannot fire is a refusal, not a reason to use the gun butt.
    let has_gun = weapons.iter().any(|weapon| weapon.range.is_some());
    let is_wanted =
        |attack: &Attack<'_>| query.distance.is_some() || !has_gun || attack.phase != Phase::Melee;
    match attacks.clone().flatten().find(is_wanted) {
        Some(attack) => Ok(attack),
        None => attacks
            .next()
            .unwrap_or_else(|| Err(Forbidden::new(format!("{id} has no weapon")))),
    }
}

fn attack_with<'a>(
    by: Fighter<'a>,
    weapon: &'a Weapon,
    distance: Option<Distance>,
) -> Result<Attack<'a>, Forbidden> {
    let usual = weapon.range.map_or(Distance::Melee, |range| {
        Distance::Range(range.min(USUAL_RANGE))
    });
    let phase = match (distance.unwrap_or(usual), weapon.range) {
        (Distance::Melee, _) => Phase::Melee,
        (Distance::Range(gap), Some(range)) if gap > range => {
            return Err(Forbidden::new(format!(
                "the {} reaches {range}, not {gap}",
                weapon.id
            )));
        }
        (Distance::Range(gap), _) if gap > FIREFIGHT_RANGE => Phase::Shooting,
        (Distance::Range(_), _) => Phase::Firefight,
    };
    let attack = Attack { phase, by, weapon };
    attack.check().map_err(Forbidden::new)?;
    Ok(attack)
}

/// A vehicle counts as having two wounds: one for Stunned, both for Destroyed.
fn reckon(attack: &Attack<'_>, target: Fighter<'_>, shelter: Shelter) -> Odds {
    let to_hit = attack.to_hit(target.bearing(attack.phase, shelter));
    let prospect = attack.prospect(target, shelter);
    let never =
        |chance_a_hit: f64| (1.0 - to_hit.chance() * chance_a_hit).powi(attack.dice() as i32);
    let survives = never(prospect.chance_to_slay());
    let unharmed = never(prospect.chance_to_slay() + prospect.chance_to_stun());
    let mut wounds = match target.profile.is_vehicle() {
        true => vec![unharmed, survives - unharmed, 1.0 - survives],
        false => vec![survives, 1.0 - survives],
    };
    while wounds.pop_if(|chance| *chance == 0.0).is_some() {}
    let explanation = vec![
        format!(
            "{} phase: {}, {}d6",
            attack.phase,
            attack.weapon.name,
            attack.dice()
        ),
        format!("to hit: {}", to_hit.explained()),
        format!("to wound: {}", attack.to_wound(target, shelter).explained()),
        format!("save: {}", attack.save(target, shelter).explained()),
    ];
    Odds {
        hit: 1.0 - never(1.0),
        wounds,
        explanation,
    }
}
