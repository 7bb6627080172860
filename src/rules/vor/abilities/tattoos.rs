//! The Zykhee warriors' tattoos, and what their victims can do.

use super::{Power, within_spell_range};
use crate::engine::{Action, Habit, ModelId, Preview, Purpose, Step};
use crate::rules::vor::battle::Battle;
use crate::rules::vor::deed::{Deed, Menu, Offer, able};
use crate::rules::vor::fitness::refuse_if;
use crate::rules::vor::game::Game;
use crate::rules::vor::profile::Ability;
use crate::rules::vor::refusal::Refusal;
use crate::rules::vor::scene::Scene;
use crate::rules::vor::state::Status;
use crate::rules::vor::{morale, movement};
use crate::table::Length;

const HYPNOSIS: Power = Power {
    ability: Ability::Hypnosis,
    verb: "hypnotize",
    cost: 4,
};
const VERTIGO: Power = Power {
    ability: Ability::Vertigo,
    verb: "vertigo",
    cost: 5,
};
const SPEED: Power = Power {
    ability: Ability::Speed,
    verb: "speed",
    cost: 0,
};

const SPEED_INCHES: i32 = 5;
const WAKING_COST: i32 = 4;

pub fn offers(battle: &Battle, crew: &[ModelId]) -> Vec<Offer> {
    let curse = |power: &'static Power, status| {
        power.offer(
            battle,
            crew,
            |_| Ok(()),
            move |battle, model| victims(battle, model, power, status),
        )
    };
    let gap = battle
        .nearest_enemy(crew[0])
        .map_or(Length::ZERO, |it| battle.board.gap(crew[0], it));
    let closes_the_gap = (Length::inches(8)..=Length::inches(14)).contains(&gap);
    let speed = SPEED.declaration(battle, crew, |cx, model| {
        cx.model_mut(model).stride += SPEED_INCHES
    });
    let offers = [
        curse(&HYPNOSIS, Status::Hypnotized),
        curse(&VERTIGO, Status::Dizzy),
        speed.map(|offer| offer.preferred_if(closes_the_gap)),
        wake_offer(battle, crew),
        stagger_offer(battle, crew),
    ];
    offers.into_iter().flatten().collect()
}

/// `hypnotize ACTOR MODEL` or `vertigo ACTOR MODEL`
fn victims(battle: &Battle, model: ModelId, power: &'static Power, status: Status) -> Menu {
    let mut offers = Vec::new();
    for target in battle.enemies(model) {
        let fails = if battle.profile(target).is_infantry() {
            (10 - battle.stats(target).brn).max(0)
        } else {
            0
        };
        let menu = move |battle: &Battle| {
            let is_seen =
                || refuse_if(!Scene::new(battle).sees(model, target), Refusal::OutOfSight);
            match within_spell_range(battle, model, target).and_then(|()| is_seen()) {
                Err(refusal) => refusal.into(),
                Ok(()) => Menu::answer(Deed::action(&[model], move |cx| {
                    curse(cx, model, power, target, status)
                }))
                .preview(move |_, _| Preview::saying(format!("works {}% of the time", 10 * fails))),
            }
        };
        // A lost activation is taken to be worth a fifth of the model.
        let merit = f64::from(fails * battle.profile(target).points.0) / 50.0;
        offers.push(Offer::then(target, battle.profile(target).name.clone(), menu).merit(merit));
    }
    Menu::list("choose a victim", offers)
}

fn curse(cx: &mut Game, model: ModelId, power: &Power, target: ModelId, status: Status) -> Step {
    cx.model_mut(model).pay(power.cost);
    cx.model_mut(model).set(Status::Spent(power.ability));
    let action = Action::new(Purpose::Ability, model, "stares at")
        .at(target)
        .with(power.ability.name());
    cx.act(action, |cx| {
        if !morale::brains_test(cx, target, 0)? {
            cx.model_mut(target).set(status);
            cx.note(target, "succumbs");
            if status == Status::Hypnotized {
                cx.model_mut(target).end_hold();
            }
        }
        Ok(())
    })
}

/// `wake ACTOR`
fn wake_offer(battle: &Battle, crew: &[ModelId]) -> Option<Offer> {
    let sleepers: Vec<_> = crew
        .iter()
        .copied()
        .filter(|&it| battle.is(it, Status::Hypnotized))
        .collect();
    sleepers.first()?;
    let menu = able(&sleepers, |it| {
        Refusal::afford(WAKING_COST, battle.model(it).mp)
    })
    .map_or_else(Menu::from, |able| {
        let model = able[0];
        Menu::answer(Deed::action(&[model], move |cx| {
            cx.model_mut(model).pay(WAKING_COST);
            try_to_wake(cx, model)
        }))
    });
    Some(
        Offer::to("wake", "Fight off the trance", menu)
            .purpose(Purpose::Recover)
            .costing(WAKING_COST)
            .preferred(),
    )
}

/// Each test that it has failed makes the next easier.
pub fn try_to_wake(cx: &mut Game, model: ModelId) -> Step {
    let failures = cx.model(model).count(Status::Hypnotized);
    if failures == 0 {
        return Ok(());
    }
    if morale::brains_test(cx, model, failures)? {
        cx.model_mut(model).clear(Status::Hypnotized);
        cx.note(model, "wakes");
    } else {
        cx.model_mut(model).stack(Status::Hypnotized);
    }
    Ok(())
}

/// `stagger ACTOR`, instead of anything else.
fn stagger_offer(battle: &Battle, crew: &[ModelId]) -> Option<Offer> {
    let model = crew
        .iter()
        .copied()
        .find(|&it| battle.is(it, Status::Dizzy))?;
    let deed = Deed::action(&[model], move |cx| {
        cx.model_mut(model).lose_mp();
        cx.act(Action::new(Purpose::Move, model, "staggers"), |cx| {
            let toward = cx.scatter(model, cx.board[model].base.at)?;
            movement::shove(cx, model, toward, None).map(drop)
        })
    });
    let allowed = battle.may_act(model).and_then(|()| {
        refuse_if(battle.is_held_in_melee(model), Refusal::Engaged)?;
        refuse_if(
            battle.model(model).used().next().is_some(),
            Refusal::AlreadySpent,
        )?;
        Refusal::afford(1, battle.legs(model))
    });
    Some(
        Offer::answer("stagger", "Stagger", deed)
            .only_if(allowed)
            .purpose(Purpose::Ability)
            .cost("all MP"),
    )
}

pub fn illusion_fools(cx: &mut Game, model: ModelId) -> Step<bool> {
    let (spent, habit) = (
        Status::Spent(Ability::Illusion),
        Habit::new("illusion", cx.board[model].unit),
    );
    let fools = cx.has(model, Ability::Illusion)
        && !cx.is(model, spent)
        && cx.confirm(
            cx.seat_of(model),
            format!("use the Illusion of {model} to cancel the hit?"),
            habit,
            true,
        )?;
    if fools {
        cx.model_mut(model).set(spent);
        cx.note(model, "was never there");
    }
    Ok(fools)
}

pub fn fade_blurs(cx: &mut Game) -> Step {
    for model in cx.everyone() {
        let is_at_risk = cx.has(model, Ability::Blur)
            && cx.is(model, Status::ShotAt)
            && !cx.is(model, Status::BlurFaded);
        if is_at_risk && cx.befalls(model, "blur", 5)? {
            cx.model_mut(model).set(Status::BlurFaded);
            cx.note(model, "is blurred no longer");
        }
    }
    Ok(())
}
