//! Moving out of melee.

use std::cmp::Ordering;

use super::Bout;
use crate::engine::{Action, Habit, ModelId, Preview, Purpose, Step};
use crate::rules::vor::attack::{Attack, Charge};
use crate::rules::vor::battle::Battle;
use crate::rules::vor::damage::{self, Spread};
use crate::rules::vor::deed::{Crew, Deed, Menu, Offer, able};
use crate::rules::vor::game::Game;
use crate::rules::vor::morale;
use crate::rules::vor::refusal::Refusal;
use crate::rules::vor::state::{Slot, Status};

/// `break-away ACTOR`
pub fn break_away_offer(battle: &Battle, crew: &Crew) -> Option<Offer> {
    let held: Crew = crew
        .iter()
        .copied()
        .filter(|&it| battle.is_held_in_melee(it))
        .collect();
    held.first()?;
    let can = |model| {
        battle.may_act(model)?;
        battle.may_use_legs(model)?;
        Refusal::afford(1, battle.legs(model))
    };
    let menu = able(&held, can).map_or_else(Menu::from, |crew| {
        let deed = Deed::action(&crew.clone(), move |cx| {
            for &model in crew.iter() {
                if cx.is_on_table(model) && cx.legs(model) > 0 {
                    cx.model_mut(model).pay_with_legs(1);
                    break_away(cx, model)?;
                }
            }
            Ok(())
        });
        Menu::answer(deed).preview(|_, _| Preview::saying("roll + POW; losing is a hit"))
    });
    Some(
        Offer::to("break-away", "Break away", menu)
            .purpose(Purpose::Ability)
            .costing(1),
    )
}

/// Says whether the model is free to go.
pub fn break_away(cx: &mut Game, model: ModelId) -> Step<bool> {
    let can_hold = |&enemy: &ModelId| cx.profile(enemy).is_infantry() && !cx.is_helpless(enemy);
    let holders: Vec<_> = cx.opponents(model).filter(can_hold).collect();
    let is_free = cx.act(
        Action::new(Purpose::Move, model, "tries to break away"),
        |cx| {
            let winners = wrestle(cx, model, holders)?;
            for &enemy in &winners {
                parting_blow(cx, enemy, model)?;
            }
            if winners.is_empty() {
                cx.model_mut(model).set(Status::Disengaged);
                cx.note(model, "is free");
            }
            Ok(winners.is_empty())
        },
    )?;
    morale::settle(cx)?;
    Ok(is_free)
}

/// The enemies who roll higher. Those who tie roll again.
fn wrestle(cx: &mut Game, model: ModelId, mut undecided: Vec<ModelId>) -> Step<Vec<ModelId>> {
    let mut winners = Vec::new();
    while !undecided.is_empty() {
        let effort = cx.d10(model, "power")? + cx.stats(model).pow;
        for enemy in std::mem::take(&mut undecided) {
            match (cx.d10(enemy, "power")? + cx.stats(enemy).pow).cmp(&effort) {
                Ordering::Greater => winners.push(enemy),
                Ordering::Equal => undecided.push(enemy),
                Ordering::Less => {}
            }
        }
    }
    Ok(winners)
}

fn parting_blow(cx: &mut Game, enemy: ModelId, model: ModelId) -> Step {
    if !cx.is_on_table(model) || !cx.is_on_table(enemy) {
        return Ok(());
    }
    let bout = Bout {
        charge: Charge::None,
        mp: i32::MAX,
        ..Bout::new(cx, enemy, model)
    };
    let mut blows: Vec<(Slot, Attack)> = bout
        .slots()
        .filter_map(|it| Some((it, bout.attack(it).ok()?)))
        .collect();
    if blows.is_empty() {
        return Ok(());
    }
    blows.sort_by_key(|(_, attack)| -attack.blow.promise(cx.defence(model)));
    let (slot, attack) = cx.ask(cx.seat_of(enemy), |battle| {
        let offers = blows.into_iter().enumerate().map(|(rank, blow)| {
            let weapon = battle.weapon(enemy, blow.0);
            let offer = Offer::answer(weapon.id.clone(), weapon.name.clone(), blow);
            if rank == 0 { offer.preferred() } else { offer }
        });
        let habit = Habit::new("parting-blow", battle.board[enemy].unit);
        let strike = Offer::to("strike", "Strike", Menu::list("choose a weapon", offers));
        Menu::list(
            format!("{enemy} hits {model} as it turns to run"),
            [strike.purpose(Purpose::Decide).habit(habit).about(enemy)],
        )
    })?;
    damage::land(cx, enemy, slot, model, attack.blow, Spread::OneModel)
}
