//! The odds of one attack, away from any table.

use super::armoury::Weapon;
use super::attack::{Blows, Exposed, Footing, Prospect, Shot, ShotKind, Stance};
use super::cover::{Cover, Exposure, Solidity};
use super::lists::Lists;
use super::profile::{Profile, Special};
use crate::engine::{Distance, Forbidden, Odds, OddsQuery};
use crate::id::Id;
use crate::table::Length;

const SHOTS: [(&str, ShotKind); 4] = [
    ("moved", ShotKind::MoveAndSnap),
    ("aimed", ShotKind::Aimed),
    ("disruption", ShotKind::Disruption),
    ("reaction", ShotKind::Reaction),
];

const AREAS: [(&str, Cover); 2] = [
    ("partial-area", Cover::PartialArea),
    ("substantial-area", Cover::SubstantialArea),
];

const OBSTRUCTIONS: [(&str, (Solidity, Exposure)); 6] = [
    ("cover", (Solidity::Solid, Exposure::Half)),
    ("flimsy-half", (Solidity::Flimsy, Exposure::Half)),
    ("flimsy-third", (Solidity::Flimsy, Exposure::UnderAThird)),
    ("solid-two-thirds", (Solidity::Solid, Exposure::TwoThirds)),
    ("solid-half", (Solidity::Solid, Exposure::Half)),
    ("solid-third", (Solidity::Solid, Exposure::UnderAThird)),
];

const OTHERS: [&str; 8] = [
    "off-cover",
    "revealed",
    "charging",
    "defended",
    "defending",
    "target-panicked",
    "panicked",
    "rear",
];

pub fn circumstances() -> Vec<Id> {
    let names = SHOTS.map(|(name, _)| name).into_iter();
    let names = names.chain(AREAS.map(|(name, _)| name));
    let names = names.chain(OBSTRUCTIONS.map(|(name, _)| name));
    names.chain(OTHERS).map(Id::literal).collect()
}

pub fn of(lists: &Lists, query: &OddsQuery) -> Result<Odds, Forbidden> {
    let attacker = lists.buy(&query.attacker, None).map_err(Forbidden::new)?;
    let target = lists.buy(&query.target, None).map_err(Forbidden::new)?;
    may_panic(&attacker, query.has("panicked"))?;
    let (prospect, explanation) = match query.distance {
        Some(Distance::Range(range)) => shot(query, &attacker, &target, range)?,
        Some(Distance::Melee) => blows(query, &attacker, &target)?,
        None => return Err(Forbidden::new("give a range, or ask about melee")),
    };
    Ok(Odds {
        hit: prospect.hit,
        wounds: prospect.wounds.chances().to_vec(),
        explanation,
    })
}

type Reckoning = Result<(Prospect, Vec<String>), Forbidden>;

fn shot(query: &OddsQuery, shooter: &Profile, target: &Profile, range: Length) -> Reckoning {
    let kinds: Vec<_> = named(query, &SHOTS).collect();
    let kind = match kinds[..] {
        [] => ShotKind::Snap,
        [kind] => kind,
        _ => {
            return Err(Forbidden::new(
                "a shot is only one of moved, aimed, disruption and reaction",
            ));
        }
    };
    let by_sniper = kind == ShotKind::Aimed && shooter.has(Special::Sniper);
    if let Some(limit) = target.seen_within(by_sniper)
        && range > limit
        && !query.has("revealed")
    {
        return Err(Forbidden::new(format!(
            "`{}` cannot be seen beyond {limit}",
            target.id
        )));
    }
    let (weapon, (band, line)) = weapon(query, shooter, &format!("at {range}"), |it| it.at(range))?;
    let shot = Shot {
        shooter,
        weapon,
        band,
        line,
        kind,
        panicked: query.has("panicked"),
        speculative: false,
        target: Exposed {
            profile: target,
            cover: cover(query),
            from_the_front: !query.has("rear"),
            engaged: false,
        },
    };
    Ok((
        shot.prospect(target.stats.wounds.into()),
        shot.explanation(),
    ))
}

fn cover(query: &OddsQuery) -> Option<Cover> {
    let touching = !query.has("off-cover");
    let behind = |(solidity, shows)| Cover::Obstruction {
        solidity,
        shows,
        touching,
    };
    Cover::best_of(named(query, &AREAS).chain(named(query, &OBSTRUCTIONS).map(behind)))
}

fn blows(query: &OddsQuery, striker: &Profile, target: &Profile) -> Reckoning {
    may_panic(target, query.has("target-panicked"))?;
    let footing = match (query.has("charging"), query.has("defending")) {
        (true, _) if query.has("panicked") => {
            return Err(Forbidden::new("a panicked model cannot charge"));
        }
        (true, true) => return Err(Forbidden::new("a model that charges gives up its cover")),
        (true, false) if !query.has("defended") => Footing::Charging,
        (false, true) => Footing::DefendingCover,
        _ => Footing::Level,
    };
    let (weapon, _) = weapon(query, striker, "in close combat", |it| it.lines.cc)?;
    let blows = Blows {
        striker: Stance {
            profile: striker,
            footing,
            panicked: query.has("panicked"),
        },
        weapon,
        target: Stance {
            profile: target,
            footing: Footing::Level,
            panicked: query.has("target-panicked"),
        },
        from_the_front: !query.has("rear"),
    };
    Ok((
        blows.prospect(target.stats.wounds.into()),
        blows.explanation(),
    ))
}

fn named<T: Copy>(query: &OddsQuery, table: &[(&str, T)]) -> impl Iterator<Item = T> {
    table
        .iter()
        .filter(|(name, _)| query.has(name))
        .map(|(_, it)| *it)
}

/// The one that the query names, or else the first that has a use.
fn weapon<'a, Use>(
    query: &OddsQuery,
    model: &'a Profile,
    place: &str,
    usage: impl Fn(&Weapon) -> Option<Use>,
) -> Result<(&'a Weapon, Use), Forbidden> {
    let usable = |weapon: &'a Weapon| Some((weapon, usage(weapon)?));
    let Some(id) = &query.weapon else {
        let first = model.weapons.iter().find_map(usable);
        return first
            .ok_or_else(|| Forbidden::new(format!("`{}` has no weapon to use {place}", model.id)));
    };
    let carried = model.equipment().map(|slot| &model[slot]);
    let weapon = id.find_in("weapon", carried, |it| &it.id);
    let weapon =
        weapon.map_err(|unknown| Forbidden::new(format!("for `{}`, {unknown}", model.id)))?;
    usable(weapon).ok_or_else(|| Forbidden::new(format!("`{id}` cannot be used {place}")))
}

fn may_panic(model: &Profile, is_panicked: bool) -> Result<(), Forbidden> {
    if is_panicked && model.has(Special::ImmuneToPanic) {
        return Err(Forbidden::new(format!("`{}` is immune to panic", model.id)));
    }
    Ok(())
}
