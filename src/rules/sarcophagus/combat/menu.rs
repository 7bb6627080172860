//! Choosing a target and a weapon, with the odds on show.

use super::{Strike, area};
use crate::dice::Distribution;
use crate::engine::Forecast;
use crate::rules::sarcophagus::actions::{Deed, Orders};
use crate::rules::sarcophagus::common::*;

/// Roughly the damage that it takes to cost a model 1 VIT.
const DAMAGE_PER_VIT: f64 = 3.0;

/// `TARGET [WEAPON]`. Without a weapon, the attack is made in the way that promises most.
pub fn targets(
    world: &World,
    attacker: ModelId,
    manner: Manner,
    suits: fn(&Fighter, Slot) -> bool,
    deed: impl Fn(&World, Strike) -> Deed + Copy + Send + Sync + 'static,
) -> Orders {
    let fighter = &world[attacker];
    let weapons = fighter
        .choice_of_weapons()
        .into_iter()
        .filter(|&slot| suits(fighter, slot));
    let fault = |slot| Strike::new(attacker, slot, attacker, manner).weapon_objection(world);
    let Some(slot) = weapons.min_by_key(|&slot| fault(slot).is_some()) else {
        return Menu::closed("it has no such weapon in hand");
    };
    if let Some(fault) = fault(slot) {
        return Menu::closed(fault);
    }
    let mut foes: Vec<_> = world.foes(attacker).collect();
    foes.sort_by_key(|&foe| world.board.gap(attacker, foe));
    let offer = |target| {
        Offer::then(target, world.label_of(target), move |world| {
            let variants = Strike::variants(world, attacker, target, manner, suits);
            let why = || {
                Strike::new(attacker, slot, target, manner)
                    .objection(world)
                    .unwrap_or_default()
            };
            if variants.is_empty() {
                Menu::closed(why())
            } else {
                weapons_menu(variants, deed)
            }
        })
    };
    Menu::list("choose a target", foes.into_iter().map(offer))
}

fn weapons_menu(
    variants: Vec<Strike>,
    deed: impl Fn(&World, Strike) -> Deed + Copy + Send + Sync + 'static,
) -> Orders {
    let leaf = move |among: Vec<Strike>| {
        let (first, shown) = (among[0], among.clone());
        let best =
            move |world: &World, among: &[Strike]| Strike::best(world, among).unwrap_or(first);
        let menu = Menu::planned(move |world| Some(deed(world, best(world, &among))));
        menu.preview(move |world, _| preview(world, best(world, &shown)))
    };
    if variants.len() == 1 {
        return leaf(variants);
    }
    leaf(variants.clone()).or_more(move |world| {
        let offer = |&strike: &Strike| {
            let (weapon, manner) = (&world[strike.attacker][strike.slot].weapon, fashion(strike));
            Offer::to(
                Id::new(&format!("{}{manner}", weapon.id)),
                format!("{}{manner}", weapon.name),
                leaf(vec![strike]),
            )
        };
        Menu::list("confirm, or choose the weapon", variants.iter().map(offer))
    })
}

fn fashion(strike: Strike) -> &'static str {
    match (strike.uses_pair, strike.bursts) {
        (false, false) => "",
        (true, false) => " pair",
        (false, true) => " burst",
        (true, true) => " pair burst",
    }
}

pub fn preview(world: &World, strike: Strike) -> Preview {
    let Strike {
        attacker, target, ..
    } = strike;
    let shots = vec![(attacker, target)];
    let situation = strike
        .situation(world)
        .ok()
        .filter(|_| !world[target].duty.is_disguised);
    let Some(situation) = situation else {
        return Preview {
            shots,
            ..Preview::saying("the target is unknown")
        };
    };
    let attack = strike.attack(world, &situation);
    let (wounds, hit) = (attack.wounds(), attack.hit_chance());
    let mut lines = vec![
        format!(
            "hits on {}, {:.1} damage",
            attack.to_hit.test().need,
            wounds.mean()
        ),
        format!(
            "{}{}",
            world[attacker][strike.slot].weapon.name,
            fashion(strike)
        ),
    ];
    lines.extend(attack.explanation());
    let mut gain = worth_of(world, attacker, target, &wounds);
    for bystander in area::bystanders(world, strike, &attack.mode) {
        gain += worth_of(world, attacker, bystander, &wounds) / 2.0;
        lines.push(format!("{bystander} is caught too"));
    }
    for entangled in world.engaging(target).filter(|_| !situation.is_close) {
        gain += (1.0 - hit) * worth_of(world, attacker, entangled, &wounds);
        lines.push(format!("a miss may strike {entangled}"));
    }
    let lethal = (f64::from(world[target].vit()) * DAMAGE_PER_VIT) as usize;
    Preview {
        lines,
        shots,
        area: area::covered(world, target, &attack.mode),
        forecast: Some(Forecast {
            hit,
            harm: wounds.at_least(1),
            kills: wounds.at_least(lethal.max(1)),
            gain,
        }),
        ..Preview::default()
    }
}

/// What damage to a model is worth to the attacker, in points.
pub fn worth_of(world: &World, attacker: ModelId, victim: ModelId, damage: &Distribution) -> f64 {
    let fighter = &world[victim];
    if fighter.duty.is_disguised {
        return 0.0;
    }
    let share = damage.mean() / (f64::from(fighter.vit().max(1)) * DAMAGE_PER_VIT);
    let worth = f64::from(world.board[victim].card.worth.0) * share.min(1.0);
    if world.are_foes(attacker, victim) {
        worth
    } else {
        -worth
    }
}
