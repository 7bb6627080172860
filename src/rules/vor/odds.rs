//! The odds of one attack by a fresh model, outside any game.

use super::attack::{Aim, Attack, Charge, Circumstances, Cover, Defence, Trajectory};
use super::force_lists::ForceLists;
use super::holding::HELD_MP;
use super::profile::{Ability, Profile};
use super::refusal::Refusal;
use super::weapon::{Trait, Weapon};
use crate::engine::{Distance, Forbidden, Odds, OddsQuery};

const RANGED: [&str; 10] = [
    "aimed",
    "soft-cover",
    "hard-cover",
    "held",
    "full-auto",
    "indirect",
    "blind",
    "into-melee",
    "fire-fire-fire",
    "wall-of-souls",
];
const MELEE: [&str; 6] = [
    "charging",
    "receiving-charge",
    "prone",
    "maternal-rage",
    "execution-cc",
    "execution-power",
];

const EXCLUSIVE: [(&str, &str); 4] = [
    ("soft-cover", "hard-cover"),
    ("indirect", "blind"),
    ("held", "fire-fire-fire"),
    ("charging", "receiving-charge"),
];

const NEEDS: [(&str, Ability); 4] = [
    ("fire-fire-fire", Ability::Drilled),
    ("maternal-rage", Ability::MaternalRage),
    ("execution-cc", Ability::Expendable),
    ("execution-power", Ability::Expendable),
];

pub fn circumstances() -> impl Iterator<Item = &'static str> {
    RANGED.into_iter().chain(MELEE).chain(["paralyzed"])
}

pub fn odds(lists: &ForceLists, query: &OddsQuery) -> Result<Odds, Forbidden> {
    let attacker = lists.profile_of(&query.attacker).map_err(Forbidden::new)?;
    let target = lists.profile_of(&query.target).map_err(Forbidden::new)?;
    let weapon = chosen_weapon(&attacker, query)?;
    let at = read_circumstances(&attacker, weapon, &target, query)?;

    let refused = |refusal| Forbidden::new(format!("{}: {refusal}", weapon.name));
    let attack = Attack::new(&attacker, weapon, Some(&target), &at).map_err(refused)?;
    let has = if at.held { HELD_MP } else { attacker.stats.mp };
    Refusal::afford(attack.cost, has).map_err(refused)?;

    let defence = Defence::of(&target);
    let mut explanation = vec![format!("{}, for {} MP", weapon.name, attack.cost)];
    explanation.extend(attack.explain(Some(defence)));
    Ok(Odds {
        hit: attack.hit_chance(),
        wounds: attack.wounds(defence).chances().to_vec(),
        explanation,
    })
}

fn chosen_weapon<'a>(attacker: &'a Profile, query: &OddsQuery) -> Result<&'a Weapon, Forbidden> {
    let weapons = &attacker.weapons;
    if let Some(id) = &query.weapon {
        return Ok(id.find_in("weapon on this model called", weapons, |weapon| &weapon.id)?);
    }
    let suits = |weapon: &&Weapon| match query.distance {
        Some(Distance::Range(range)) => !weapon.is_melee() && range <= weapon.reach(),
        Some(Distance::Melee) => weapon.is_melee() || weapon.is(Trait::PointBlank),
        None => true,
    };
    let none = || Forbidden::new(format!("{} has no weapon for that distance", attacker.id));
    weapons.iter().find(suits).ok_or_else(none)
}

fn read_circumstances(
    attacker: &Profile,
    weapon: &Weapon,
    target: &Profile,
    query: &OddsQuery,
) -> Result<Circumstances, Forbidden> {
    let relevant: &[&str] = if weapon.is_melee() { &MELEE } else { &RANGED };
    let has = |name: &str| relevant.contains(&name) && query.has(name);
    if let Some((one, other)) = EXCLUSIVE.into_iter().find(|it| has(it.0) && has(it.1)) {
        return Err(Forbidden::new(format!(
            "`{one}` and `{other}` do not go together"
        )));
    }
    if let Some((name, _)) = NEEDS
        .into_iter()
        .find(|it| has(it.0) && !attacker.has(it.1))
    {
        return Err(Forbidden::new(format!(
            "`{name}` never applies to {}",
            attacker.id
        )));
    }
    let range = match query.distance {
        Some(Distance::Range(range)) => Some(range),
        None if !weapon.is_melee() => {
            return Err(Forbidden::new(format!("{}: give a range", weapon.name)));
        }
        Some(Distance::Melee) | None => None,
    };
    let gores = weapon.is(Trait::Gore);
    let intimidated = target.has(Ability::IntimidatingPresence) && !attacker.is_large();
    Ok(Circumstances {
        range,
        cover: first_of(
            has,
            [("soft-cover", Cover::Soft), ("hard-cover", Cover::Hard)],
        ),
        aim: first_of(has, [("aimed", Aim::Paid)]),
        trajectory: first_of(
            has,
            [
                ("indirect", Trajectory::Indirect),
                ("blind", Trajectory::Blind),
            ],
        ),
        full_auto: has("full-auto"),
        held: has("held"),
        combatants: if has("into-melee") { 2 } else { 0 },
        under_fire_order: has("fire-fire-fire"),
        through_souls: has("wall-of-souls"),
        charge: if has("receiving-charge") {
            Charge::Received
        } else if gores || has("charging") {
            Charge::FirstBlow { long: gores }
        } else {
            Charge::None
        },
        enraged: has("maternal-rage"),
        spurred_to_hit: has("execution-cc"),
        extra_power: has("execution-power").into(),
        target_prone: has("prone") && target.is_infantry(),
        target_paralyzed: query.has("paralyzed"),
        fumbles_on_nine: weapon.is_melee() && intimidated,
        ..Circumstances::default()
    })
}

fn first_of<T: Default, const N: usize>(has: impl Fn(&str) -> bool, values: [(&str, T); N]) -> T {
    let found = values.into_iter().find(|(name, _)| has(name));
    found.map(|(_, value)| value).unwrap_or_default()
}
