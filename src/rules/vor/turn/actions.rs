//! All that an activated unit and its models are offered.

use super::activation;
use crate::engine::{ModelId, Purpose, UnitId};
use crate::rules::vor::battle::Battle;
use crate::rules::vor::deed::{Crew, Deed, Menu, Offer};
use crate::rules::vor::settings::Squads;
use crate::rules::vor::state::Status;
use crate::rules::vor::{abilities, holding, melee, movement, resources, shooting, vehicles};

/// MP to spend, or something to do that takes none.
pub fn has_anything_left(battle: &Battle, model: ModelId) -> bool {
    let state = battle.model(model);
    if !is_free_to_act(battle, model) || battle.is_paralyzed(model) {
        return false;
    }
    let can_fire_free = !battle.profile(model).is_infantry()
        && battle
            .weapons(model)
            .any(|(slot, it)| it.is_gun() && battle.may_wield(model, slot).is_ok());
    state.mp + state.stride > 0 || can_fire_free || abilities::can_execute(battle, model)
}

fn is_free_to_act(battle: &Battle, model: ModelId) -> bool {
    !battle.is(model, Status::Holding) && !battle.is(model, Status::Finished)
}

pub fn menu(battle: &Battle) -> Menu {
    let mut offers = Vec::new();
    for &unit in battle.acting_units() {
        let crew: Crew = battle
            .squad(unit)
            .into_iter()
            .filter(|&it| is_free_to_act(battle, it))
            .collect();
        let singly = crew.len() > 1 && !takes_orders_together(battle, &crew);
        let together = crew.clone();
        offers.push(Offer::actor(unit, move |battle| {
            unit_verbs(battle, unit, &together)
        }));
        offers.extend(crew.iter().map(|&model| {
            let offer = Offer::actor(model, move |battle| model_verbs(battle, model));
            if singly { offer } else { offer.minor() }
        }));
    }
    offers.push(
        Offer::answer(
            "end",
            "End the activation",
            Deed::declaration(activation::end),
        )
        .purpose(Purpose::Decline),
    );
    Menu::list("give an order", offers)
}

fn takes_orders_together(battle: &Battle, crew: &[ModelId]) -> bool {
    battle.profiles.settings.squads != Squads::OneByOne && battle.profile(crew[0]).is_infantry()
}

fn unit_verbs(battle: &Battle, unit: UnitId, crew: &Crew) -> Vec<Offer> {
    let mut verbs = match crew[..] {
        [] => Vec::new(),
        [only] => {
            let finer = finer_verbs(battle, only).into_iter().map(Offer::minor);
            crew_verbs(battle, crew).into_iter().chain(finer).collect()
        }
        _ if takes_orders_together(battle, crew) => crew_verbs(battle, crew),
        _ => vec![holding::hold_offer(battle, crew)],
    };
    verbs.extend(vehicles::transport_offers(battle, unit));
    verbs.extend(abilities::squad_offers(battle, unit));
    verbs
}

fn model_verbs(battle: &Battle, model: ModelId) -> Vec<Offer> {
    let mut verbs = crew_verbs(battle, &Crew::from([model]));
    verbs.extend(finer_verbs(battle, model));
    verbs
}

/// What one command has all of a crew do, or the first of them who can.
fn crew_verbs(battle: &Battle, crew: &Crew) -> Vec<Offer> {
    let mut verbs = Vec::from_iter(movement::stand_offer(battle, crew));
    verbs.extend(melee::fight_offer(battle, crew));
    match battle.profile(crew[0]).vehicle {
        Some(vehicle) => verbs.extend(vehicles::driving_offers(battle, crew[0], vehicle)),
        None => verbs.extend([
            movement::move_offer(battle, crew),
            melee::charge_offer(crew),
        ]),
    }
    verbs.extend(shooting::shoot_offer(battle, crew));
    verbs.push(holding::hold_offer(battle, crew));
    verbs.extend(melee::break_away_offer(battle, crew));
    verbs.extend(abilities::offers(battle, crew));
    verbs.extend(resources::offers(battle, crew));
    verbs
}

/// What is only ever asked of one model.
fn finer_verbs(battle: &Battle, model: ModelId) -> Vec<Offer> {
    let mut verbs = shooting::fire_offers(battle, model);
    verbs.extend(melee::strike_offer(battle, model));
    verbs.extend(movement::jump_offer(battle, model));
    if battle.profile(model).is_infantry() {
        verbs.push(movement::face_offer(battle, model));
    }
    verbs.extend(movement::leave_offer(battle, model));
    verbs
}
