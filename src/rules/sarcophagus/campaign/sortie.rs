//! Sending two warbands out to fight, and taking in what comes back.

use super::aftermath::{after_action, gain_experience};
use super::common::*;
use super::report::{self, Lot, Report, Showing};
use super::veteran::Standing;
use super::{PASSED_ON, Stage, accolades, finale, rewards};
use crate::engine::Summons;
use crate::force::{Force, ForceUnit};
use crate::rules::sarcophagus::setup::{ERRAND, Errand};
use crate::rules::sarcophagus::{Sarcophagus, warband};

impl World {
    fn serial_of(&self, model: ModelId) -> Option<usize> {
        self.board.models().position(|it| it.id == model)
    }

    pub(super) fn by_serial(&self, serial: usize) -> Option<ModelId> {
        self.board.models().nth(serial).map(|it| it.id)
    }
}

fn force_of(world: &World, seat: Seat) -> Force {
    let (warband, lists) = (&world[seat], &world.profiles.lists);
    let fighter = |model: ModelId| {
        let mut fighter = world[model].fighter(lists);
        fighter.serial = world.serial_of(model);
        fighter
    };
    let errand = Errand {
        dominance: world.dominance(seat),
        fighters: warband.fielded.iter().copied().map(fighter).collect(),
        has_scouted: warband.has_scouted,
        was_followed: warband.was_followed,
        has_intel: warband.has_intel,
        stragglers: warband
            .stragglers
            .iter()
            .filter_map(|&it| world.serial_of(it))
            .collect(),
        graveyard: world
            .muster_roll(seat)
            .filter(|&it| world[it].standing == Standing::Dead)
            .map(fighter)
            .collect(),
    };
    let models = warband
        .fielded
        .iter()
        .map(|&it| warband::plain(&world[it].profile.id))
        .collect();
    Force {
        units: vec![ForceUnit {
            models,
            ..ForceUnit::default()
        }],
        extras: [(
            ERRAND.to_owned(),
            ron::to_string(&errand).expect("an errand is plain data"),
        )]
        .into(),
        ..world.setup.players[seat.index()].force.clone()
    }
}

fn summons(world: &World) -> Summons {
    let settings = world
        .setup
        .settings
        .iter()
        .filter(|(key, _)| PASSED_ON.contains(&key.as_str()));
    Summons {
        scenario: world.state.scenario.clone(),
        sides: world
            .board
            .seats()
            .map(|seat| (seat, force_of(world, seat)))
            .collect(),
        settings: settings
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect(),
    }
}

pub fn fight(cx: &mut Cx) -> Step {
    let report = cx.fight::<Sarcophagus, Report>(summons, report::of)?;
    cx.begin_phase("aftermath");
    let mut showings: Vec<_> = report
        .showings
        .iter()
        .filter_map(|it| Some((cx.by_serial(it.serial)?, it.clone())))
        .collect();
    showings.retain(|(model, _)| cx[*model].is_on_the_books());
    for seat in cx.board.seats() {
        stand_down(cx, seat);
    }
    showings
        .iter()
        .for_each(|(model, showing)| come_home(cx, *model, showing));
    rewards::exchange_hostages(cx, &mut showings)?;
    for seat in cx.board.seats() {
        let own: Vec<_> = showings
            .iter()
            .filter(|(model, _)| cx.seat_of(*model) == seat)
            .collect();
        after_action(
            cx,
            seat,
            own.iter()
                .map(|(model, showing)| (*model, showing.lot))
                .collect(),
        )?;
        own.iter()
            .try_for_each(|(model, showing)| gain_experience(cx, *model, showing))?;
    }
    accolades::award(cx, &showings)?;
    rewards::grant(cx, &report, &showings)?;
    finale::conclude(cx, report.winner)?;
    for seat in cx.board.seats() {
        finale::settle_up(cx, seat)?;
        cx.state_mut().agenda.push_back(Stage::Orders(seat));
    }
    cx.state_mut()
        .agenda
        .extend([Stage::Downtime, Stage::Planning]);
    Ok(())
}

/// Forgets all that was for this sortie only.
fn stand_down(cx: &mut Cx, seat: Seat) {
    let warband = &mut cx[seat];
    (warband.has_scouted, warband.was_followed, warband.has_intel) = (false, false, false);
    warband.fielded.clear();
    warband.stragglers.clear();
    for model in cx.members(seat) {
        if cx[model].standing == Standing::Resting {
            cx[model].standing = Standing::Serving;
        }
    }
}

/// Takes away its destroyed drones and, if it was killed, whatever was looted from it.
fn count_losses(cx: &mut Cx, model: ModelId, showing: &Showing) {
    let charter = Arc::clone(&cx.profiles);
    let kit = &mut cx[model].kit;
    let take = |ids: &mut Vec<Id>, owned: &Owned| {
        let place = ids.iter().position(|id| *id == owned.id);
        place.map(|place| ids.remove(place)).is_some()
    };
    if showing.lot == Lot::Killed {
        let mut left = showing.kit.clone();
        kit.retain(|owned| match owned.item(&charter.lists) {
            Some(Item::Weapon(weapon)) if weapon.weight == 0 => true,
            Some(Item::Weapon(_) | Item::Gear(_)) => take(&mut left, owned),
            _ => true,
        });
    }
    let mut drones = showing.lost_drones.clone();
    kit.retain(|owned| !take(&mut drones, owned));
}

/// Its wounds, its loot and losses, and a trait that it has taken from a foe.
fn come_home(cx: &mut Cx, model: ModelId, showing: &Showing) {
    let (seat, mut kit) = (cx.seat_of(model), cx[model].kit.clone());
    for id in showing
        .kit
        .iter()
        .filter(|_| showing.lot == Lot::StillStanding)
    {
        match kit.iter().position(|owned| owned.id == *id) {
            Some(place) => drop(kit.remove(place)),
            None => cx[seat].warchest.push(Owned::new(id.clone())),
        }
    }
    count_losses(cx, model, showing);
    let veteran = &mut cx[model];
    for part in Part::ALL {
        veteran.set_harm(part, veteran.profile.parts[part].harm(showing.damage[part]));
    }
    let learnt = showing
        .traits
        .iter()
        .rfind(|it| !veteran.traits.contains(it))
        .filter(|_| !showing.traits.contains(&Trait::ToKnowAMan));
    if let (Some(&new), Some(old)) = (
        learnt,
        veteran
            .traits
            .iter_mut()
            .find(|it| **it == Trait::ToKnowAMan),
    ) {
        *old = new;
    }
}
