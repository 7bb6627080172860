//! Rallying convicts by shooting one of them.

use crate::engine::{Action, Fate, ModelId, Purpose, Step, UnitId};
use crate::rules::void::orders::Deed;
use crate::rules::void::profile::Special;
use crate::rules::void::sight::Outlook;
use crate::rules::void::state::{Activation, Phase};
use crate::rules::void::{Battle, Cx, Menu, Offer, casualties};

/// The share of a unit's worth that computer players reckon its rallying at.
const WORTH_OF_RALLYING: f64 = 0.3;

/// An executioner in a panicked squad can deal with that squad alone.
pub fn execution(battle: &Battle, activation: &Activation) -> Option<Offer> {
    let unit = activation.unit;
    let mut ready = battle
        .models(unit)
        .filter(|model| !activation.fired.contains(model));
    let by = ready.find(|&model| battle.profile(model).executes_within().is_some())?;
    let others = battle
        .friendly_units(unit)
        .filter(|_| !battle.is_panicked(unit));
    let squads = others
        .chain([unit])
        .filter(|&squad| can_cow(battle, by, squad));
    let victims = squads.flat_map(|squad| battle.models(squad));
    let offers = victims
        .filter(|&it| battle.profile(it).has(Special::Convict))
        .map(|victim| {
            let squad: f64 = battle
                .models(battle.board[victim].unit)
                .map(|it| battle.worth(it))
                .sum();
            let order = Deed::Execute { by, victim }.by(unit);
            let offer = Offer::answer(victim, battle.profile(victim).name.clone(), order);
            offer.merit(squad * WORTH_OF_RALLYING - battle.worth(victim))
        });
    let offers: Vec<_> = offers.collect();
    let menu = match activation.next > Phase::Shoot {
        true => Menu::closed("already fired"),
        false if activation.scattered => Menu::closed("chain broken: a gap is over 2\""),
        false if offers.is_empty() => Menu::closed("no panicked convicts are within its reach"),
        false => Menu::list("choose the victim", offers),
    };
    Some(Offer::to("execute", "Execute a convict", menu).purpose(Purpose::Ability))
}

fn can_cow(battle: &Battle, by: ModelId, squad: UnitId) -> bool {
    let own = battle.board[by].unit;
    let is_within = |limit| {
        Outlook::of(battle, own)
            .range_to(by, squad)
            .is_some_and(|it| it <= limit)
    };
    battle.is_panicked(squad)
        && !battle.state[squad].cowed
        && (squad == own
            || battle
                .profile(by)
                .executes_within()
                .flatten()
                .is_none_or(is_within))
}

pub fn execute(cx: &mut Cx, by: ModelId, victim: ModelId) -> Step {
    let squad = cx.board[victim].unit;
    cx.state_mut()[squad].cowed = true;
    let action = Action::new(Purpose::Ability, by, "executes").at(victim);
    cx.act(action, |cx| {
        casualties::remove(cx, victim, Fate::Killed, Some(by))
    })
}
