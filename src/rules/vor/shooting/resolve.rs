//! Rolling a shot: hits, strays, scatter and templates.

use super::targeting::{Shooter, Shot, Solution, Target};
use super::templates;
use crate::engine::{Action, Event, ModelId, Purpose, Roll, Step, UnitId};
use crate::rules::vor::attack::{Attack, Blow, Trajectory};
use crate::rules::vor::damage::{self, Spread};
use crate::rules::vor::game::Game;
use crate::rules::vor::markers::{self, MarkerKind};
use crate::rules::vor::scene::Scene;
use crate::rules::vor::state::Status;
use crate::rules::vor::weapon::{Delivery, SHOCKWAVE_START, Trait};
use crate::rules::vor::{morale, resources, structures};
use crate::table::{Base, Length, Template};

/// Each fires all that it usefully can, moving on to the next target after a kill.
pub fn volley(cx: &mut Game, crew: &[ModelId], at: UnitId) -> Step {
    let action = Action::new(Purpose::Shoot, cx.subject_of(crew), "fires on").at(at);
    cx.act(action, |cx| {
        for &model in crew {
            while let Some(solution) = next_shot(cx, model, at) {
                resolve(cx, model, &solution)?;
            }
        }
        Ok(())
    })
}

fn next_shot(cx: &Game, model: ModelId, at: UnitId) -> Option<Solution> {
    if !cx.is_on_table(model) {
        return None;
    }
    Shooter::new(&Scene::new(cx), model)
        .volley(at)
        .ok()?
        .into_iter()
        .next()
}

/// Does nothing if the shot is no longer possible.
pub fn fire(cx: &mut Game, model: ModelId, shot: Shot) -> Step {
    let is_gone = matches!(shot.target, Target::Model(target) if !cx.is_on_table(target));
    let solved = Shooter::new(&Scene::new(cx), model).solve(shot);
    match solved {
        Ok(solution) if !is_gone => resolve(cx, model, &solution),
        _ => Ok(()),
    }
}

fn resolve(cx: &mut Game, model: ModelId, solution: &Solution) -> Step {
    let Solution { shot, attack, .. } = solution;
    let weapon = cx.weapon(model, shot.slot).clone();
    pay(cx, model, solution);
    let action = match (&weapon.delivery, shot.target) {
        (Delivery::SoulForge, _) => Action::new(Purpose::Shoot, model, "strikes out"),
        (_, Target::Model(target)) => Action::new(Purpose::Shoot, model, "shoots").at(target),
        (_, Target::Spot(cell)) => Action::new(Purpose::Shoot, model, format!("shoots at {cell}")),
    };
    cx.act(action.with(weapon.name.clone()), |cx| {
        cx.turn_to(model, solution.facing);
        if let Some(test) = attack.manifests
            && !cx.test(Roll::plain(model, "brains"), test)?.passed
        {
            return Ok(());
        }
        let mut attacked = match (weapon.blast(), &solution.template, shot.target) {
            (Some(radius), ..) => lob(cx, model, solution, radius)?,
            _ if weapon.delivery == Delivery::Shockwave => shockwave(cx, model, solution)?,
            (None, Some(template), _) => sweep(cx, model, solution, template)?,
            (None, None, Target::Model(target)) => {
                Vec::from_iter(single_shot(cx, model, *shot, target, attack)?)
            }
            (None, None, Target::Spot(_)) => Vec::new(),
        };
        if let Target::Model(target) = shot.target
            && !attacked.contains(&target)
        {
            attacked.insert(0, target);
        }
        for victim in attacked {
            cx.model_mut(victim).set(Status::ShotAt);
            resources::jostle(cx, victim)?;
        }
        Ok(())
    })?;
    morale::settle(cx)
}

fn pay(cx: &mut Game, model: ModelId, solution: &Solution) {
    let weapon = cx.weapon(model, solution.shot.slot);
    let (is_gun, forges) = (weapon.is_gun(), weapon.delivery == Delivery::SoulForge);
    let held = cx.is(model, Status::Holding);
    let state = cx.model_mut(model);
    state.pay(solution.attack.cost);
    state.stack(Status::Used(solution.shot.slot));
    if solution.shot.mode.is_full_auto() {
        state.set(Status::FiredFullAuto);
    }
    if forges {
        state.stack(Status::Forged);
    }
    if let Some(activation) = cx
        .state_mut()
        .activation
        .as_mut()
        .filter(|_| is_gun && !held)
        && !activation.targets.contains(&solution.counts_as)
    {
        activation.targets.push(solution.counts_as);
    }
}

/// Returns the bystander that a miss strays onto, if it does.
fn single_shot(
    cx: &mut Game,
    model: ModelId,
    shot: Shot,
    target: ModelId,
    attack: &Attack,
) -> Step<Option<ModelId>> {
    if tries_to_hit(cx, model, shot, target, attack)? {
        return Ok(None);
    }
    let melee = Scene::new(cx).melee_around(target);
    if melee.len() == 1 || melee.contains(&model) || !cx.befalls(model, "stray", 5)? {
        return Ok(None);
    }
    let bystander = cx.pick(Roll::plain(model, "who is in the way"), &melee[1..])?;
    let on = Target::Model(bystander);
    let stray = Shooter::new(&Scene::new(cx), model).attack(shot, on, Trajectory::Direct);
    let Ok(stray) = stray else {
        return Ok(None);
    };
    cx.note(bystander, "is in the way");
    tries_to_hit(cx, model, shot, bystander, &stray)?;
    Ok(Some(bystander))
}

fn tries_to_hit(
    cx: &mut Game,
    model: ModelId,
    shot: Shot,
    target: ModelId,
    attack: &Attack,
) -> Step<bool> {
    let roll = damage::roll_to_hit(cx, model, &attack.to_hit)?;
    if roll.critical && cx.weapon(model, shot.slot).is(Trait::Lodges) {
        cx.model_mut(model).set(Status::Lost(shot.slot));
        cx.note(model, "loses the blade in the wound");
    }
    if roll.hits {
        damage::land(
            cx,
            model,
            shot.slot,
            target,
            roll.applied_to(attack.blow),
            Spread::OneModel,
        )?;
    }
    Ok(roll.hits)
}

/// A zone, a splash or a Soul Forge: each victim is rolled for by itself. Returns them.
fn sweep(
    cx: &mut Game,
    model: ModelId,
    solution: &Solution,
    template: &Template,
) -> Step<Vec<ModelId>> {
    show(cx, template);
    for (victim, attack) in &solution.victims {
        for _ in 0..attack.rolls {
            if !cx.is_on_table(*victim) {
                break;
            }
            let roll = damage::roll_to_hit(cx, model, &attack.to_hit)?;
            if roll.hits {
                let blow = roll.applied_to(attack.blow);
                damage::land(
                    cx,
                    model,
                    solution.shot.slot,
                    *victim,
                    blow,
                    Spread::Template,
                )?;
            }
        }
    }
    Ok(solution.victims.iter().map(|it| it.0).collect())
}

/// Returns those that it reaches.
fn shockwave(cx: &mut Game, model: ModelId, solution: &Solution) -> Step<Vec<ModelId>> {
    let length = Length::inches(SHOCKWAVE_START + cx.d10(model, "length")?);
    let toward = Shooter::new(&Scene::new(cx), model).base_of(solution.shot.target);
    show(
        cx,
        &templates::shockwave(cx.board[model].base, toward, length),
    );
    let mut reached = Vec::new();
    for (victim, attack) in &solution.victims {
        if cx.board.gap(model, *victim) <= length && !cx.profile(*victim).flies() {
            reached.push(*victim);
            damage::land(
                cx,
                model,
                solution.shot.slot,
                *victim,
                attack.blow,
                Spread::Template,
            )?;
            damage::knockdown_test(cx, *victim, 0)?;
        }
    }
    Ok(reached)
}

/// Returns those that it catches where it comes down.
fn lob(cx: &mut Game, model: ModelId, solution: &Solution, radius: Length) -> Step<Vec<ModelId>> {
    let Shot { slot, target, .. } = solution.shot;
    let roll = damage::roll_to_hit(cx, model, &solution.attack.to_hit)?;
    let mut centre = Shooter::new(&Scene::new(cx), model).base_of(target);
    if !roll.hits {
        centre = Base::point(cx.scatter(model, centre.at)?);
        if !cx.board.map().contains(centre.at) {
            cx.note(model, "sends it off the table");
            return Ok(Vec::new());
        }
        cx.note(model, format!("drops it on {}", centre.at));
    }
    let weapon = cx.weapon(model, slot).clone();
    let caught = cx.within(radius, centre);
    let blows: Vec<_> = {
        let scene = Scene::new(cx);
        let shooter = Shooter::new(&scene, model);
        caught
            .iter()
            .map(|&victim| (victim, shooter.blast_on(&weapon, victim)))
            .collect()
    };
    show(cx, &templates::blast(centre, radius));
    for (victim, blow) in blows {
        let blow = if target == Target::Model(victim) {
            roll.applied_to(blow)
        } else {
            blow
        };
        if weapon.is(Trait::Lingers) {
            cx.model_mut(victim).set(Status::Irradiated);
        }
        damage::land(cx, model, slot, victim, blow, Spread::Template)?;
        damage::knockdown_test(cx, victim, 0)?;
    }
    if weapon.is(Trait::Lingers) {
        markers::add(cx, MarkerKind::RadCloud(model), centre.at);
    }
    if !roll.hits || matches!(target, Target::Spot(_)) {
        let blow = Blow::of(cx.profile(model), &weapon);
        structures::strike(cx, centre.at, blow, roll.critical, Some(model))?;
    }
    Ok(caught)
}

/// A blast that is nobody's weapon.
pub fn explode(
    cx: &mut Game,
    centre: Base,
    radius: Length,
    blow: Blow,
    by: Option<ModelId>,
) -> Step {
    show(cx, &templates::blast(centre, radius));
    for victim in cx.within(radius, centre) {
        damage::hit(cx, victim, blow, by)?;
        damage::knockdown_test(cx, victim, 0)?;
    }
    Ok(())
}

fn show(cx: &mut Game, template: &Template) {
    cx.emit(Event::Template(cx.board.map().clip(template.cells())));
}
