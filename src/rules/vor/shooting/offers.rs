//! The ways to shoot: a volley on one command, or one weapon at one target.

use std::collections::BTreeSet;

use super::resolve::{fire, volley};
use super::targeting::{Mode, Shooter, Shot, Solution, Target};
use crate::engine::{ModelId, Preview, Purpose, Spots, UnitId};
use crate::rules::vor::battle::Battle;
use crate::rules::vor::deed::{Crew, Deed, Menu, Offer};
use crate::rules::vor::forecast::Outlook;
use crate::rules::vor::scene::Scene;
use crate::rules::vor::state::Slot;
use crate::rules::vor::weapon::{Delivery, Trait, Weapon};
use crate::rules::vor::{risks, structures};
use crate::table::Cell;

/// `shoot ACTOR UNIT`
pub fn shoot_offer(battle: &Battle, crew: &Crew) -> Option<Offer> {
    let has_gun = |&model: &ModelId| battle.weapons(model).any(|it| it.1.is_gun());
    let crew: Crew = crew.iter().copied().filter(has_gun).collect();
    let first = *crew.first()?;
    let targets = move |battle: &Battle| {
        let offer = |unit: UnitId| {
            let crew = crew.clone();
            Offer::then(unit, battle.board[unit].name.to_string(), move |battle| {
                volley_at(battle, &crew, unit)
            })
        };
        Menu::list(
            "choose a target",
            battle.enemy_units(first).into_iter().map(offer),
        )
    };
    Some(Offer::then("shoot", "Shoot", targets).purpose(Purpose::Shoot))
}

fn volley_at(battle: &Battle, crew: &Crew, unit: UnitId) -> Menu {
    let scene = Scene::new(battle);
    let can_fire = |model| Shooter::new(&scene, model).can_fire_at(unit);
    if !crew.iter().any(|&model| can_fire(model).is_ok())
        && let Err(refusal) = can_fire(crew[0])
    {
        return refusal.into();
    }
    let (firing, shown) = (crew.clone(), crew.clone());
    Menu::answer(Deed::attack(crew, move |cx| volley(cx, &firing, unit)))
        .preview(move |battle, _| volley_preview(&Scene::new(battle), &shown, unit))
}

pub fn volley_preview(scene: &Scene, crew: &[ModelId], at: UnitId) -> Preview {
    let (mut outlook, mut lines) = (Outlook::of_many(scene), Vec::new());
    let mut costs = Vec::new();
    for &model in crew {
        match Shooter::new(scene, model).volley(at) {
            Ok(solutions) => {
                for solution in &solutions {
                    count(&mut outlook, scene, model, solution);
                }
                costs.push((model, solutions.iter().map(|it| it.attack.cost).sum()));
                let alike = solutions.chunk_by(|one, next| one.shot == next.shot);
                lines.extend(alike.map(|shots| {
                    let weapon = &scene.weapon(model, shots[0].shot.slot).name;
                    format!(
                        "{model} {weapon} x{}: {}",
                        shots.len(),
                        shots[0].attack.to_hit
                    )
                }));
            }
            Err(refusal) => lines.push(format!("{model}: {refusal}")),
        }
    }
    let mut preview = outlook.preview(lines);
    for (model, cost) in costs {
        risks::warn_of_heat(&mut preview, scene, model, cost);
    }
    preview
}

fn count(outlook: &mut Outlook, battle: &Battle, model: ModelId, solution: &Solution) {
    if battle.weapon(model, solution.shot.slot).blast().is_some() {
        return outlook.add_blast(model, solution.attack.hit_chance(), &solution.victims);
    }
    for (victim, attack) in &solution.victims {
        outlook.add(model, *victim, attack);
    }
}

/// `fire MODEL WEAPON TARGET [aimed]` and `burst MODEL WEAPON TARGET [raking]`
pub fn fire_offers(battle: &Battle, model: ModelId) -> Vec<Offer> {
    let by_weapon = |word, label, mode, suits: fn(&Weapon) -> bool| {
        battle.weapons(model).find(|it| suits(it.1))?;
        let weapons = move |battle: &Battle| {
            let weapons = battle.weapons(model).filter(|it| suits(it.1));
            let offer = |(slot, weapon)| weapon_offer(model, slot, weapon, mode);
            Menu::list("choose a weapon", weapons.map(offer))
        };
        Some(Offer::then(word, label, weapons).purpose(Purpose::Shoot))
    };
    let single = by_weapon("fire", "Fire one shot", Mode::Single, Weapon::is_gun);
    let burst = by_weapon("burst", "Fire on full-auto", Mode::FullAuto, |it| {
        it.is(Trait::FullAuto)
    });
    single.into_iter().chain(burst).collect()
}

/// `shockwave MODEL TARGET` or `soul-forge MODEL`
pub fn power_offer(battle: &Battle, model: ModelId, delivery: &Delivery) -> Option<Offer> {
    let (slot, weapon) = battle
        .weapons(model)
        .find(|it| it.1.delivery == *delivery)?;
    Some(weapon_offer(model, slot, weapon, Mode::Single).purpose(Purpose::Shoot))
}

fn weapon_offer(model: ModelId, slot: Slot, weapon: &Weapon, mode: Mode) -> Offer {
    let menu = move |battle: &Battle| targets(battle, model, slot, mode);
    Offer::then(weapon.id.clone(), weapon.name.clone(), menu).costing(weapon.cost)
}

fn targets(battle: &Battle, model: ModelId, slot: Slot, mode: Mode) -> Menu {
    if let Err(refusal) = Shooter::new(&Scene::new(battle), model).ready(slot, mode) {
        return refusal.into();
    }
    let weapon = battle.weapon(model, slot);
    let shot = move |target| Shot { slot, target, mode };
    if weapon.delivery == Delivery::SoulForge {
        return checked(
            battle,
            model,
            shot(Target::Spot(battle.board[model].base.at)),
        );
    }
    let mut offers = battle.target_offers(model, move |battle, enemy| {
        checked(battle, model, shot(Target::Model(enemy)))
    });
    if mode.is_full_auto()
        || weapon.blast().is_some()
        || !matches!(weapon.delivery, Delivery::Ranged(_))
    {
        let survey = move |battle: &Battle| (spots(battle, model, slot, mode), ());
        let cells = Menu::cells("choose a spot", survey, move |_, _, cell| {
            answer(model, shot(Target::Spot(cell)))
        });
        let why_not =
            move |battle: &Battle, cell: Cell| match Shooter::new(&Scene::new(battle), model)
                .solve(shot(Target::Spot(cell)))
            {
                Err(refusal) => format!("{cell}: {refusal}"),
                Ok(_) => format!("there is nothing to hit at {cell}"),
            };
        offers.push(Offer::to("at", "A spot on the ground", cells.explaining(why_not)).minor());
    }
    Menu::list("choose a target", offers)
}

/// Only where it could matter: near an enemy, on a building, or anywhere for a lasting cloud.
fn spots(battle: &Battle, model: ModelId, slot: Slot, mode: Mode) -> Spots {
    let (scene, map, weapon) = (
        Scene::new(battle),
        battle.board.map(),
        battle.weapon(model, slot),
    );
    let near_enemies = battle
        .enemies(model)
        .flat_map(|it| battle.board[it].base.bounds().grown(4).cells());
    let mut cells: BTreeSet<_> = near_enemies.filter(|&cell| map.contains(cell)).collect();
    if weapon.blast().is_some() {
        let lingers = weapon.is(Trait::Lingers);
        cells.extend(
            map.tiles()
                .filter(|it| lingers || structures::is_target(it.1))
                .map(|it| it.0),
        );
    }
    let shooter = Shooter::new(&scene, model);
    let is_legal = |&cell: &Cell| {
        shooter
            .solve(Shot {
                slot,
                target: Target::Spot(cell),
                mode,
            })
            .is_ok()
    };
    let own_base = battle.board[model].base;
    let spots = Spots::new(
        cells
            .into_iter()
            .filter(|&cell| !own_base.covers(cell))
            .filter(is_legal),
    );
    let nearest = battle
        .nearest_enemy(model)
        .map_or(own_base, |enemy| battle.board[enemy].base);
    spots.suggesting(nearest.at)
}

fn checked(battle: &Battle, model: ModelId, shot: Shot) -> Menu {
    match Shooter::new(&Scene::new(battle), model).solve(shot) {
        Ok(_) => answer(model, shot),
        Err(refusal) => refusal.into(),
    }
}

fn answer(model: ModelId, shot: Shot) -> Menu {
    let menu = Menu::answer(Deed::attack(&[model], move |cx| fire(cx, model, shot)));
    let menu = menu.preview(move |battle, _| shot_preview(battle, model, shot));
    let (word, label, mode) = match shot.mode {
        Mode::Single => ("aimed", "Aim first: +1", Mode::Aimed),
        Mode::FullAuto => ("raking", "Rake from above", Mode::Raking),
        Mode::Aimed | Mode::Raking => return menu,
    };
    menu.or_more(move |battle| {
        let finer = Offer::to(word, label, checked(battle, model, Shot { mode, ..shot }));
        Menu::list("confirm the shot", [finer])
    })
}

fn shot_preview(battle: &Battle, model: ModelId, shot: Shot) -> Preview {
    let Ok(solution) = Shooter::new(&Scene::new(battle), model).solve(shot) else {
        return Preview::default();
    };
    let mut outlook = Outlook::of_one_attack(battle);
    count(&mut outlook, battle, model, &solution);
    let shown = solution
        .victims
        .iter()
        .find(|it| shot.target == Target::Model(it.0))
        .or(solution.victims.first());
    let mut lines = match (shown, shot.target, battle.weapon(model, shot.slot).blast()) {
        (None, ..) | (_, Target::Spot(_), Some(_)) => solution.attack.explain(None),
        (Some((victim, attack)), ..) => attack.explain(Some(battle.defence(*victim))),
    };
    let friends = solution
        .victims
        .iter()
        .filter(|it| !battle.are_enemies(model, it.0));
    lines.extend(friends.map(|(friend, _)| format!("would hit {friend}, a friend")));
    lines.push(format!("costs {} MP", solution.attack.cost));
    let area = solution
        .template
        .iter()
        .flat_map(|template| template.cells());
    let mut preview = Preview {
        area: battle.board.map().clip(area),
        ..outlook.preview(lines)
    };
    risks::warn_of_heat(&mut preview, battle, model, solution.attack.cost);
    preview
}
