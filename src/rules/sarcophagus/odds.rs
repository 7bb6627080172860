//! One attack between two fresh models, with no game round it.

use super::attack::{
    self, Aim, Attack, Blow, Cover, Defense, Exchange, Manner, Situation, Tier, ToHit,
};
use super::fighter::{Effect, Fighter, Pace, Slot, Status, Until};
use super::lists::{Grenade, Lists, Part, Payload, Tag, Use};
use super::warband::lone_fighter;
use crate::dice::Distribution;
use crate::engine::{Distance, Forbidden, Odds, OddsQuery};
use crate::id::{Id, Unknown};
use crate::table::Length;

pub const CIRCUMSTANCES: [&str; 22] = [
    "moved",
    "ran",
    "sprinted",
    "follow-up",
    "overwatch",
    "twinned",
    "alt-ammo",
    "arm-injury",
    "head-injury",
    "flanking",
    "flanked",
    "captain-aura",
    "burn-1",
    "burn-2",
    "soft-cover",
    "hard-cover",
    "fortified-cover",
    "get-down",
    "brace",
    "downed",
    "target-ran",
    "broken-armor",
];

const PACES: [(&str, Pace); 3] = [
    ("moved", Pace::Moved),
    ("ran", Pace::Ran),
    ("sprinted", Pace::Sprinted),
];
const COVERS: [(&str, Tier); 3] = [
    ("soft-cover", Tier::Soft),
    ("hard-cover", Tier::Hard),
    ("fortified-cover", Tier::Fortified),
];
const BURNS: [(&str, i32); 2] = [("burn-1", 1), ("burn-2", 2)];

pub fn odds(lists: &Lists, query: &OddsQuery) -> Result<Odds, Forbidden> {
    let mut attacker = lone_fighter(lists, &query.attacker).map_err(Forbidden::new)?;
    let mut target = lone_fighter(lists, &query.target).map_err(Forbidden::new)?;
    attacker.pace = one_of(query, &PACES)?.unwrap_or_default();
    let cover = Cover::unwearing(one_of(query, &COVERS)?.unwrap_or_default());
    pose_target(&mut target, query);
    if let Some(grenade) = named_grenade(&attacker, query) {
        return throw(&attacker, grenade, &target, cover, query);
    }
    let slot = choose_weapon(&attacker, query)?;
    pose_attacker(&mut attacker, slot, query)?;
    let situation = situation(&attacker, slot, cover, query)?;
    let mut attack = Attack::new(Exchange {
        attacker: &attacker,
        slot,
        target: &target,
        situation: &situation,
    });
    attack.aim = Aim::AsRolled;
    Ok(Odds {
        hit: attack.hit_chance(),
        wounds: attack.wounds().chances().to_vec(),
        explanation: attack.explanation(),
    })
}

fn one_of<T: Copy>(query: &OddsQuery, choices: &[(&str, T)]) -> Result<Option<T>, Forbidden> {
    let mut chosen = choices.iter().filter(|(name, _)| query.has(name));
    match (chosen.next(), chosen.next()) {
        (Some((one, _)), Some((other, _))) => Err(Forbidden::new(format!(
            "`{one}` and `{other}` cannot both apply"
        ))),
        (only, _) => Ok(only.map(|&(_, value)| value)),
    }
}

fn require(holds: bool, otherwise: &str) -> Result<(), Forbidden> {
    if holds {
        Ok(())
    } else {
        Err(Forbidden::new(otherwise))
    }
}

fn choose_weapon(attacker: &Fighter, query: &OddsQuery) -> Result<Slot, Forbidden> {
    let id_of = |slot: Slot| &attacker[slot].weapon.id;
    if let Some(wanted) = &query.weapon {
        let unknown = || Unknown::new("weapon", wanted.as_str(), attacker.slots().map(id_of));
        return Ok(attacker
            .slots()
            .find(|&slot| id_of(slot) == wanted)
            .ok_or_else(unknown)?);
    }
    let suits = |&slot: &Slot| {
        let (is_gun, mode) = (attacker[slot].is_gun(), attacker.mode(slot));
        match query.distance {
            Some(Distance::Melee) => !is_gun || mode.has(Tag::Cqc),
            Some(Distance::Range(range)) => is_gun && range <= mode.range,
            None => true,
        }
    };
    let unarmed = || {
        Forbidden::new(format!(
            "{} has no weapon that reaches",
            attacker.profile.name
        ))
    };
    attacker.slots().find(suits).ok_or_else(unarmed)
}

fn pose_attacker(attacker: &mut Fighter, slot: Slot, query: &OddsQuery) -> Result<(), Forbidden> {
    let mut used = vec![slot];
    if query.has("twinned") {
        let id = &attacker[slot].weapon.id;
        let twin = attacker
            .slots()
            .find(|&it| it != slot && attacker[it].weapon.id == *id);
        used.push(twin.ok_or_else(|| Forbidden::new("it has only one of that weapon"))?);
    }
    for &slot in &used {
        let carried = &mut attacker[slot];
        carried.mode = usize::from(query.has("alt-ammo"));
        require(
            carried.mode < carried.weapon.modes.len(),
            "that weapon has no Alt Ammo",
        )?;
        carried.uses = i32::from(query.has("follow-up"));
    }
    require(
        attacker[slot].uses < attacker.mode(slot).rof,
        "at RoF 1 there is no second use",
    )?;
    used.retain(|&slot| attacker.needs_a_hand(slot));
    attacker.hold(&used);
    attacker.loosen_grip();
    require(attacker.held() == used, "it has not the hands for both")?;
    for (circumstance, part) in [("arm-injury", Part::Arms), ("head-injury", Part::Head)] {
        if query.has(circumstance) {
            attacker.body.damage[part] = attacker.profile.parts[part].injured_at();
        }
    }
    attacker.undergo(Effect::Charged(attacker.pace), Until::ActivationEnds);
    attack::objection_to_moving(attacker, slot, attacker.pace)
        .map_or(Ok(()), |why| Err(Forbidden::new(why)))
}

fn pose_target(target: &mut Fighter, query: &OddsQuery) {
    for (circumstance, effect) in [("get-down", Effect::GotDown), ("brace", Effect::Braced)] {
        if query.has(circumstance) {
            target.undergo(effect, Until::GroupEnds);
        }
    }
    if query.has("downed") {
        target.suffer(Status::Downed);
    }
    if query.has("target-ran") {
        target.pace = Pace::Ran;
    }
    if query.has("broken-armor") {
        target.body.armor_lost = target.full_armor_value();
    }
}

fn situation(
    attacker: &Fighter,
    slot: Slot,
    cover: Cover,
    query: &OddsQuery,
) -> Result<Situation, Forbidden> {
    let (is_gun, mode) = (attacker[slot].is_gun(), attacker.mode(slot));
    let is_close = !is_gun || query.distance == Some(Distance::Melee);
    let range = match query.distance {
        Some(Distance::Range(range)) => {
            require(is_gun, "a melee weapon has no range; use --melee")?;
            within(range, mode.range)?
        }
        _ => mode.range,
    };
    require(
        !is_close || attacker.fights_close_with(slot),
        "that gun lacks the CQC tag",
    )?;
    let burnt = one_of(query, &BURNS)?.filter(|_| mode.rolled(Tag::Frenzy).is_some());
    let is_overwatch = query.has("overwatch") && !is_close;
    let mut situation = Situation {
        manner: if is_overwatch {
            Manner::Overwatch
        } else {
            Manner::Action
        },
        is_close,
        is_half_range: is_close || range <= mode.range / 2,
        is_far: !is_close && range >= Length::inches(12),
        cover,
        uses_pair: query.has("twinned"),
        is_follow_up: query.has("follow-up"),
        is_flanking: query.has("flanking"),
        is_flanked: query.has("flanked"),
        is_led_from_the_front: query.has("captain-aura"),
        burnt_ap: burnt.unwrap_or(0),
        ..Situation::default()
    };
    situation.bursts = attack::may_burst(&mode, &situation);
    Ok(situation)
}

fn within(range: Length, reach: Length) -> Result<Length, Forbidden> {
    let why = || {
        Forbidden::new(format!(
            "the target is {range} away; that weapon reaches {reach}"
        ))
    };
    (range <= reach).then_some(range).ok_or_else(why)
}

fn named_grenade(attacker: &Fighter, query: &OddsQuery) -> Option<Grenade> {
    let is_named = |id: &Id| query.weapon.as_ref() == Some(id);
    attacker
        .gear
        .iter()
        .find_map(|packed| match packed.gear.does {
            Use::Throw(grenade) if is_named(&packed.gear.id) => Some(grenade),
            _ => None,
        })
}

fn throw(
    thrower: &Fighter,
    grenade: Grenade,
    target: &Fighter,
    cover: Cover,
    query: &OddsQuery,
) -> Result<Odds, Forbidden> {
    match query.distance {
        Some(Distance::Melee) => return Err(Forbidden::new("a grenade is not for close combat")),
        Some(Distance::Range(range)) => within(range, grenade.range)?,
        None => grenade.range,
    };
    require(
        !query.has("twinned") && !query.has("alt-ammo"),
        "a grenade is thrown alone, as it is",
    )?;
    let to_hit = ToHit::bare("ACC", thrower.profile.stats.acc);
    let is_rolled = !matches!(grenade.payload, Payload::Smoke { .. });
    let hit = if is_rolled {
        to_hit.test().chance()
    } else {
        1.0
    };
    let nothing = Distribution::certain(0);
    let on_a_hit = match grenade.payload {
        Payload::Fragments { hits, damage } => {
            let blow = Blow::hazard(damage, 0);
            let cover = cover.as_used_by(target, &blow.mode, true);
            blow.wounds(hits, &Defense::new(target, cover, false))
        }
        _ => nothing.clone(),
    };
    let wounds = Distribution::mix([(hit, on_a_hit), (1.0 - hit, nothing)]);
    let throw = format!("to hit {}: {}", to_hit.test().need, to_hit.tally());
    Ok(Odds {
        hit,
        wounds: wounds.chances().to_vec(),
        explanation: is_rolled.then_some(throw).into_iter().collect(),
    })
}
