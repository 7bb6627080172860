//! The exact odds of one model's attack, with no game around it.

use super::armoury::{Trait, Weapon};
use super::army::Lists;
use super::attack::{Attack, COVER_SAVE, Circumstances, Protection};
use super::profile::Profile;
use crate::dice::Distribution;
use crate::engine::{Distance, Forbidden, Odds, OddsQuery};
use crate::force::ModelSpec;
use crate::table::{Length, Quarter};

pub const CIRCUMSTANCES: [&str; 16] = [
    "moved",
    "speculative",
    "charging",
    "defending-cover",
    "target-panicked",
    "to-flank",
    "to-rear",
    "cover",
    "flank",
    "rear",
    "panicked",
    "shaken",
    "crew-lost-1",
    "crew-lost-2",
    "leap-failed",
    "power-shell",
];

pub fn odds(lists: &Lists, query: &OddsQuery) -> Result<Odds, Forbidden> {
    let attacker = profile(lists, &query.attacker)?;
    let target = profile(lists, &query.target)?;
    let distance = query.distance;
    let distance = distance.ok_or_else(|| Forbidden::new("give either --range or --melee"))?;
    let attack_with = |weapon| attack(query, distance, &attacker, weapon, &target);
    let attack = match &query.weapon {
        Some(id) => attack_with(id.find_in("weapon", &attacker.weapons, |it| &it.id)?)?,
        None => {
            let attempts = attacker.weapons.iter().map(attack_with);
            let first_that_works =
                attempts.reduce(|earlier, later| earlier.or_else(|why| later.or(Err(why))));
            first_that_works.ok_or_else(|| Forbidden::new("the attacker has no weapon"))??
        }
    };
    let protection = Protection {
        cover: query.has("cover").then_some(COVER_SAVE),
        from_front: !query.has("rear"),
        shell: query.has("power-shell"),
    };
    let wounds = match attack.weapon.is(Trait::KnocksOver) {
        true => Distribution::certain(0),
        false => attack.wounds(&target, protection, target.stats.wounds.into()),
    };
    Ok(Odds {
        hit: attack.hit_chance(),
        wounds: wounds.chances().to_vec(),
        explanation: attack.explained(&target, protection),
    })
}

fn profile(lists: &Lists, spec: &ModelSpec) -> Result<Profile, Forbidden> {
    let listing = lists.find(&spec.model, None)?;
    let upgrades = spec.options.iter().map(|option| listing.upgrade(option));
    listing
        .profile(&upgrades.collect::<Result<Vec<_>, _>>()?)
        .map_err(Forbidden::new)
}

fn attack<'a>(
    query: &OddsQuery,
    distance: Distance,
    attacker: &'a Profile,
    weapon: &'a Weapon,
    target: &Profile,
) -> Result<Attack<'a>, Forbidden> {
    let now = circumstances(query, attacker);
    let refusal = |why: &str| Forbidden::new(format!("the {} {why}", weapon.name.to_lowercase()));
    match distance {
        Distance::Range(range) if weapon.is(Trait::Suicidal) && range >= Length::INCH => {
            Err(refusal("reaches less than an inch"))
        }
        _ if weapon.is(Trait::Suicidal) => {
            Attack::detonation(attacker).ok_or_else(|| refusal("has no charge"))
        }
        Distance::Melee if query.has("power-shell") => {
            Err(Forbidden::new("a model in a power shell cannot be engaged"))
        }
        Distance::Melee => Attack::blow(attacker, weapon, target, now)
            .ok_or_else(|| refusal("cannot be used in close combat")),
        Distance::Range(_) if now.panicked => Err(Forbidden::new("a panicked unit cannot shoot")),
        Distance::Range(_) if now.speculative && !weapon.is(Trait::Indirect) => {
            Err(refusal("is not an indirect fire weapon"))
        }
        Distance::Range(_)
            if now.moved && weapon.is(Trait::Mounted) && attacker.vehicle.is_none() =>
        {
            Err(refusal("cannot move and fire"))
        }
        Distance::Range(range) => {
            Attack::shot(attacker, weapon, target, range, now).ok_or_else(|| match weapon.reach() {
                Some(reach) => refusal(&format!("reaches {reach}, and the target is at {range}")),
                None => refusal("cannot shoot"),
            })
        }
    }
}

fn circumstances(query: &OddsQuery, attacker: &Profile) -> Circumstances {
    let quarter = |flank, rear| match (query.has(flank), query.has(rear)) {
        (_, true) => Quarter::Rear,
        (true, _) => Quarter::Left,
        _ => Quarter::Front,
    };
    let crew_lost = if query.has("crew-lost-2") {
        2
    } else {
        query.has("crew-lost-1").into()
    };
    let is_team = attacker.vehicle.is_none() && attacker.weapon_with(Trait::Mounted).is_some();
    Circumstances {
        moved: query.has("moved"),
        speculative: query.has("speculative"),
        leap_failed: query.has("leap-failed"),
        crew_lost: if is_team { crew_lost } else { 0 },
        shaken: query.has("shaken"),
        panicked: query.has("panicked"),
        charging: query.has("charging") && !query.has("cover") && !query.has("leap-failed"),
        defending_cover: query.has("defending-cover"),
        target_panicked: query.has("target-panicked"),
        from: quarter("flank", "rear"),
        toward: quarter("to-flank", "to-rear"),
        ..Circumstances::PLAIN
    }
}
