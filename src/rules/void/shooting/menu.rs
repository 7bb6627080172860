//! Spelling out a shoot order: `TARGET [using MODEL WEAPON]... [also TARGET]`.

use super::shot::{Shot, Target};
use super::targets::Priorities;
use super::{Fire, Licence};
use crate::engine::{ModelId, Purpose, UnitId};
use crate::rules::void::orders::Deed;
use crate::rules::void::profile::{Role, Special};
use crate::rules::void::sight::Outlook;
use crate::rules::void::state::Activation;
use crate::rules::void::{Battle, Menu, Offer};

/// Those who fire on their own account go before the rest, whose volley ends the order.
pub fn orders(battle: &Battle, activation: &Activation) -> Vec<Offer> {
    let unit = activation.unit;
    let is_armed = |&model: &ModelId| {
        battle
            .profile(model)
            .weapons
            .iter()
            .any(|it| it.reach().is_some())
    };
    if !battle.models(unit).any(|model| is_armed(&model)) {
        return Vec::new();
    }
    let waiting = battle
        .models(unit)
        .filter(|model| !activation.fired.contains(model));
    let shooters: Vec<_> = waiting.filter(is_armed).collect();
    let with = |rule| {
        shooters
            .iter()
            .copied()
            .filter(move |&it| battle.profile(it).has(rule))
    };

    let supports =
        with(Special::TacticalAwareness).filter(|&it| battle.profile(it).role == Role::Support);
    let split =
        each_of(battle, supports, own_targets).map(|it| Offer::to("split", "Split fire", it));

    let snipers = with(Special::Sniper).filter(|it| !activation.failed.contains(it));
    let has_moved = battle.state[unit]
        .turn
        .moved
        .then_some("a sniper must keep still");
    let snipe = each_of(battle, snipers, victims)
        .map(|it| Offer::to("snipe", "Snipe", it).unless(has_moved));

    let shoot = Offer::then("shoot", "Shoot", move |battle| {
        unit_targets(battle, unit, &shooters)
    });
    let orders = [Some(shoot), split, snipe].into_iter().flatten();
    orders.map(|offer| offer.purpose(Purpose::Shoot)).collect()
}

fn each_of(
    battle: &Battle,
    models: impl Iterator<Item = ModelId>,
    targets: fn(&Battle, ModelId) -> Menu,
) -> Option<Menu> {
    let offer = |model| {
        Offer::then(model, battle.profile(model).name.clone(), move |it| {
            targets(it, model)
        })
    };
    let offers: Vec<_> = models.map(offer).collect();
    (!offers.is_empty()).then(|| Menu::list("choose who fires", offers))
}

fn unit_targets(battle: &Battle, unit: UnitId, shooters: &[ModelId]) -> Menu {
    let can_fire = |&it: &ModelId| {
        battle
            .profile(it)
            .weapons
            .iter()
            .any(|gun| battle.can_fire(it, gun))
    };
    if !shooters.iter().any(can_fire) {
        return Menu::closed(match shooters {
            [] => "all have fired",
            _ if battle.state[unit].is_gun_ruined() => "gun ruined",
            _ => "cannot move and fire",
        });
    }
    let (priorities, leader) = (Priorities::of(battle, unit), battle.aware_leader(unit));
    let offer = |enemy: UnitId| {
        let name = battle.board[enemy].name.to_string();
        let licence = match (priorities.allows(enemy), leader, priorities.first()) {
            (true, ..) => Licence::Priority,
            (_, Some(leader), _) => Licence::Leader(leader),
            (_, _, Some(first)) if priorities.range_to(enemy).is_some() => {
                return Offer::closed(enemy, name, format!("{first} is nearer, so has priority"));
            }
            _ => return Offer::closed(enemy, name, why_no_shot(battle, shooters, enemy)),
        };
        let offer = target(battle, shooters.to_vec(), Target::unit(enemy), licence);
        offer.cost(if licence == Licence::Priority {
            "nearest"
        } else {
            "check"
        })
    };
    Menu::list(
        "choose a target",
        nearest_first(battle, unit).into_iter().map(offer),
    )
}

fn own_targets(battle: &Battle, support: ModelId) -> Menu {
    let enemies = nearest_first(battle, battle.board[support].unit).into_iter();
    let offer = |enemy| {
        target(
            battle,
            vec![support],
            Target::unit(enemy),
            Licence::Support(support),
        )
    };
    Menu::list("choose a target", enemies.map(offer))
}

fn victims(battle: &Battle, sniper: ModelId) -> Menu {
    let offers = battle
        .enemy_troops(battle.board[sniper].unit)
        .map(|victim| {
            let only = Target {
                unit: victim.unit,
                model: Some(victim.id),
            };
            target(battle, vec![sniper], only, Licence::Sniper(sniper))
        });
    Menu::list("choose a victim", offers)
}

fn nearest_first(battle: &Battle, unit: UnitId) -> Vec<UnitId> {
    let mut enemies: Vec<_> = battle.enemy_units(unit).collect();
    enemies.sort_by_cached_key(|&enemy| battle.unit_gap(unit, enemy));
    enemies
}

fn target(battle: &Battle, shooters: Vec<ModelId>, target: Target, licence: Licence) -> Offer {
    let menu = move |battle: &Battle| match Fire::plan(battle, shooters.clone(), target, licence) {
        Some(fire) => adjustable(fire),
        None => Menu::closed(why_no_shot(battle, &shooters, target.unit)),
    };
    match target.model {
        Some(model) => Offer::then(model, battle.profile(model).name.clone(), menu),
        None => Offer::then(
            target.unit,
            battle.board[target.unit].name.to_string(),
            menu,
        ),
    }
}

fn why_no_shot(battle: &Battle, shooters: &[ModelId], enemy: UnitId) -> String {
    let ready = |&it: &ModelId| {
        battle
            .profile(it)
            .weapons
            .iter()
            .filter(move |gun| battle.can_fire(it, gun))
    };
    let reach = shooters
        .iter()
        .flat_map(ready)
        .filter_map(|gun| gun.reach())
        .max()
        .unwrap_or_default();
    let pairs = || {
        shooters
            .iter()
            .flat_map(|&by| battle.troops(enemy).map(move |it| (by, it)))
    };
    let range = pairs()
        .map(|(by, it)| battle.board.gap(by, it.id))
        .min()
        .unwrap_or_default();
    if range > reach {
        format!("{range} > {reach} range")
    } else if !pairs().any(|(by, it)| battle.can_bear_on(by, it.base)) {
        "out of arc".to_owned()
    } else {
        "no clear shot in range".to_owned()
    }
}

/// The fire as it was planned, with the words that change it.
pub fn adjustable(fire: Fire) -> Menu {
    Deed::Shoot(fire.clone())
        .by(fire.unit)
        .menu()
        .or_more(move |battle| {
            let (rearmed, shared) = (fire.clone(), fire.clone());
            if fire.shots.iter().any(|shot| shot.target != fire.target) {
                return Menu::list("confirm", []);
            }
            let using = Offer::then("using", "Change a weapon", move |battle| {
                rearming(battle, &rearmed)
            });
            let can_share = fire
                .shots
                .iter()
                .any(|shot| shot.attack(&battle.profiles).repeats > 1)
                && matches!(fire.licence, Licence::Priority | Licence::Leader(_));
            let also = can_share
                .then(|| Offer::then("also", "Second target", move |it| sharing(it, &shared)));
            Menu::list(
                "confirm, or adjust",
                [using].into_iter().chain(also).map(Offer::minor),
            )
        })
}

fn rearming(battle: &Battle, fire: &Fire) -> Menu {
    let outlook = Outlook::of(battle, fire.unit);
    let with = |by: ModelId, shot: Option<Shot>| {
        let mut fire = fire.clone();
        fire.shots.retain(|shot| shot.by != by);
        fire.shots.extend(shot);
        fire.shots.sort_by_key(|shot| shot.by);
        fire.man_the_gun(battle);
        if fire.shots.is_empty() {
            Menu::closed("somebody must shoot")
        } else {
            adjustable(fire)
        }
    };
    let offer = |&by: &ModelId| {
        let options = Shot::options(
            battle,
            &outlook,
            by,
            fire.target,
            fire.licence.allows_lobbing(),
        );
        let weapons = options.into_iter().map(|shot| {
            let weapon = shot.weapon(&battle.profiles);
            Offer::to(weapon.id.clone(), weapon.name.clone(), with(by, Some(shot)))
        });
        let weapons = weapons.chain([Offer::to("nothing", "Hold fire", with(by, None))]);
        Offer::to(
            by,
            battle.profile(by).name.clone(),
            Menu::list("choose a weapon", weapons),
        )
    };
    Menu::list("choose a model", fire.shooters.iter().map(offer))
}

/// Each model with Multiple Shots sends one of them at a second unit.
fn sharing(battle: &Battle, fire: &Fire) -> Menu {
    let (outlook, terms) = (Outlook::of(battle, fire.unit), &*battle.profiles);
    let priorities = Priorities::of(battle, fire.unit);
    let menu = |enemy: UnitId| {
        let mut fire = fire.clone();
        if !priorities.allows(enemy) {
            let Some(leader) = battle.aware_leader(fire.unit) else {
                return Menu::closed(format!("{} has priority", fire.target.unit));
            };
            fire.licence = Licence::Leader(leader);
        }
        let mut spare = Vec::new();
        for shot in fire
            .shots
            .iter_mut()
            .filter(|shot| shot.attack(terms).repeats > 1)
        {
            let options = Shot::options(battle, &outlook, shot.by, Target::unit(enemy), false);
            if let Some(mut second) = options
                .into_iter()
                .find(|it| it.weapon(terms) == shot.weapon(terms))
            {
                (shot.repeats, second.repeats) = (Some(shot.attack(terms).repeats - 1), Some(1));
                spare.push(second);
            }
        }
        if spare.is_empty() {
            return Menu::closed(why_no_shot(battle, &fire.shooters, enemy));
        }
        fire.shots.append(&mut spare);
        adjustable(fire)
    };
    let others = nearest_first(battle, fire.unit)
        .into_iter()
        .filter(|&it| it != fire.target.unit);
    let offer = |enemy: UnitId| Offer::to(enemy, battle.board[enemy].name.to_string(), menu(enemy));
    Menu::list("choose a second target", others.map(offer))
}
