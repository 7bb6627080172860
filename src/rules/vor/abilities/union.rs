//! A Union sergeant's orders, splitting a squad, and having no time to die.

use crate::engine::{Event, ModelId, Preview, Purpose, Step, UnitId};
use crate::rules::vor::battle::Battle;
use crate::rules::vor::damage;
use crate::rules::vor::deed::{Deed, Menu, Offer};
use crate::rules::vor::fitness::{Allowed, refuse_if};
use crate::rules::vor::game::{Blame, Game};
use crate::rules::vor::profile::Ability;
use crate::rules::vor::refusal::Refusal;
use crate::rules::vor::state::{Order, UnitState};
use crate::table::Length;

const HASTE: i32 = 3;

/// `move-it UNIT`, `fire-fire-fire UNIT`, `split UNIT [MODEL]...` and `rejoin UNIT`
pub fn squad_offers(battle: &Battle, unit: UnitId) -> Vec<Offer> {
    let members = battle.present(unit);
    let Some(&first) = members.first().filter(|_| battle.is_declaring()) else {
        return Vec::new();
    };
    let sergeant = members
        .iter()
        .copied()
        .find(|&it| battle.has(it, Ability::SquadLeader));
    let knows = |ability| sergeant.is_some_and(|it| battle.has(it, ability));
    let mut offers = Vec::new();
    if knows(Ability::MoveIt) {
        let reach = Length::inches(battle.full_mp(first)) + battle.board[first].card.tactics.range;
        let is_far = battle
            .enemies(first)
            .all(|it| battle.board.gap(first, it) > reach);
        let offer = order_offer(
            battle,
            first,
            Order::MoveIt,
            "move-it",
            "+3 MP, and nothing but moving",
        );
        offers.push(offer.preferred_if(is_far));
    }
    if knows(Ability::FireFireFire) {
        offers.push(order_offer(
            battle,
            first,
            Order::FireFireFire,
            "fire-fire-fire",
            "any target, -1 MP, -1 RC; no moving",
        ));
    }
    match (other_half(battle, unit), sergeant) {
        (Some(other), _) => offers.push(rejoin_offer(battle, unit, other)),
        (None, Some(sergeant)) if members.len() > 1 => {
            offers.push(split_offer(battle, unit, sergeant))
        }
        (None, _) => {}
    }
    offers
}

fn order_offer(
    battle: &Battle,
    member: ModelId,
    order: Order,
    verb: &'static str,
    effect: &'static str,
) -> Offer {
    let unit = battle.board[member].unit;
    let deed = Deed::declaration(move |cx| {
        cx.unit_mut(unit).this_turn.order = Some(order);
        cx.note(unit, format!("is ordered: {}", order.name()));
        for model in cx
            .present(unit)
            .into_iter()
            .filter(|_| order == Order::MoveIt)
        {
            cx.model_mut(model).stride += HASTE;
        }
        Ok(())
    });
    let menu = Menu::answer(deed).preview(move |_, _| Preview::saying(effect));
    Offer::to(verb, order.name(), menu)
        .only_if(battle.free_of_orders(member))
        .purpose(Purpose::Ability)
}

fn other_half(battle: &Battle, unit: UnitId) -> Option<UnitId> {
    let mustered = battle.board[unit].members.first()?.mustered_in();
    let mut kin = battle
        .board
        .models()
        .filter(|it| it.id.mustered_in() == mustered && it.is_alive());
    kin.find(|it| it.unit != unit).map(|it| it.unit)
}

/// Neither half may have been regrouped this turn, or be off the table.
fn may_regroup(battle: &Battle, unit: UnitId) -> Allowed {
    let turn = &battle.unit(unit).this_turn;
    refuse_if(turn.split || turn.rejoined, Refusal::UsedUp(1))?;
    refuse_if(
        battle.squad(unit) != battle.survivors(unit),
        Refusal::NotAllPresent,
    )?;
    refuse_if(battle.unit(unit).panic.is_some(), Refusal::Panicked)
}

/// Without names, the half that stands farthest from the sergeant goes.
fn split_offer(battle: &Battle, unit: UnitId, sergeant: ModelId) -> Offer {
    let menu = move |battle: &Battle| {
        let mut squad = battle.squad(unit);
        squad.sort_by_key(|&it| (it != sergeant, battle.board.gap(sergeant, it)));
        let mut far_half = squad.split_off(squad.len().div_ceil(2));
        far_half.sort();
        splitting(unit, far_half).or_more(move |battle| more_to_detach(battle, unit, &[]))
    };
    Offer::then("split", "Split the squad", menu)
        .only_if(may_regroup(battle, unit))
        .purpose(Purpose::Ability)
}

fn more_to_detach(battle: &Battle, unit: UnitId, named: &[ModelId]) -> Menu {
    let troops = battle
        .squad(unit)
        .into_iter()
        .filter(|&it| !battle.has(it, Ability::SquadLeader));
    let offers = troops.filter(|it| !named.contains(it)).map(|model| {
        let named = [named, &[model]].concat();
        let menu = splitting(unit, named.clone())
            .or_more(move |battle| more_to_detach(battle, unit, &named));
        Offer::to(model, battle.profile(model).name.clone(), menu)
    });
    Menu::list("confirm, or name who leaves", offers)
}

fn splitting(unit: UnitId, detached: Vec<ModelId>) -> Menu {
    let names: Vec<_> = detached.iter().map(ToString::to_string).collect();
    let deed = Deed::declaration(move |cx| {
        cx.unit_mut(unit).this_turn.split = true;
        let half = cx.split_off(
            detached.clone(),
            format!("{}, detached", cx.board[unit].name),
        );
        let this_turn = cx.unit(unit).this_turn.clone();
        let state = cx.state_mut();
        state.units.push(UnitState {
            this_turn,
            ..UnitState::default()
        });
        state
            .activation
            .iter_mut()
            .for_each(|it| it.units.push(half));
        cx.note(unit, format!("splits off {half}"));
        Ok(())
    });
    Menu::answer(deed).preview(move |_, _| Preview {
        lines: vec![
            "no shooting this turn".to_owned(),
            format!("detaches {}", names.join(" ")),
        ],
        ..Preview::default()
    })
}

fn rejoin_offer(battle: &Battle, unit: UnitId, other: UnitId) -> Offer {
    let allowed = may_regroup(battle, unit).and_then(|()| may_regroup(battle, other));
    let allowed = allowed.and_then(|()| battle.free_of_orders(battle.present(unit)[0]));
    let deed = Deed::declaration(move |cx| rejoin(cx, unit, other));
    Offer::answer("rejoin", format!("Rejoin {other}"), deed)
        .only_if(allowed)
        .purpose(Purpose::Ability)
}

/// The other half acts along with this one, unless it has acted already.
fn rejoin(cx: &mut Game, unit: UnitId, other: UnitId) -> Step {
    let fresh = if cx.unit(other).this_turn.activated {
        Vec::new()
    } else {
        cx.squad(other)
    };
    let (into, emptied) = (unit.min(other), unit.max(other));
    let (models, name) = (
        cx.board[emptied].members.to_vec(),
        cx.board[into].name.to_string().into(),
    );
    cx.emit(Event::Regrouped { models, into, name });
    cx.activate(into);
    cx.unit_mut(unit).this_turn.rejoined = true;
    cx.unit_mut(into).this_turn = cx.unit(unit).this_turn.clone();
    cx.state_mut()
        .activation
        .iter_mut()
        .for_each(|it| it.units = vec![into]);
    for &model in &fresh {
        cx.model_mut(model).end_hold();
        cx.hand_out_mp(model)?;
    }
    let pace = cx.state.activation.as_ref().map_or(0, |it| it.pace);
    cx.set_pace(&fresh, pace);
    cx.note(into, "is one squad again");
    Ok(())
}

/// Says whether a model that has lost its last Lifeforce keeps it. The enemy scores it even so.
pub fn refuses_to_die(cx: &mut Game, model: ModelId, by: Blame) -> Step<bool> {
    let survives = cx.has(model, Ability::NoTimeToDie) && cx.passes(model, "no time to die", 5)?;
    if survives {
        cx.note(model, "has no time to die");
        damage::write_off(cx, model, by);
    }
    Ok(survives)
}

impl Order {
    pub const fn name(self) -> &'static str {
        match self {
            Self::MoveIt => Ability::MoveIt.name(),
            Self::FireFireFire => Ability::FireFireFire.name(),
        }
    }
}
