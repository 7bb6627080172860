//! Charging, and receiving a charge.

use std::sync::Arc;

use super::{Bout, fight, flurry_preview, strike};
use crate::engine::{Habit, ModelId, Preview, Purpose, Step, Subject};
use crate::rules::vor::attack::Charge;
use crate::rules::vor::battle::Battle;
use crate::rules::vor::deed::{Crew, Deed, Menu, Offer, able};
use crate::rules::vor::game::Game;
use crate::rules::vor::movement::{Going, Trip, journey};
use crate::rules::vor::refusal::Refusal;
use crate::rules::vor::risks;
use crate::rules::vor::settings::Squads;
use crate::rules::vor::state::{Slot, Status};
use crate::table::{Foe, Length, plan_contact};

const RUN_UP: Length = Length::inches(3);

/// `charge ACTOR TARGET`: into contact, and then every blow that the MP will buy.
pub fn charge_offer(crew: &Crew) -> Offer {
    let crew = crew.clone();
    let targets = move |battle: &Battle| {
        let can = |model| {
            battle
                .may_move(model)
                .and_then(|()| battle.free_of_orders(model))
        };
        let crew = match able(&crew, can) {
            Ok(crew) => crew,
            Err(refusal) => return refusal.into(),
        };
        let offer = |target: Subject, label: String| {
            let crew = crew.clone();
            Offer::then(target, label, move |battle| {
                charge_at(battle, &crew, target)
            })
        };
        let mut offers = Vec::new();
        for unit in battle.enemy_units(crew[0]) {
            offers.push(offer(unit.into(), battle.board[unit].name.to_string()));
            let singled_out = battle.squad(unit).into_iter().filter(|_| crew.len() == 1);
            offers.extend(
                singled_out.map(|it| offer(it.into(), battle.profile(it).name.clone()).minor()),
            );
        }
        Menu::list("choose whom to charge", offers)
    };
    Offer::then("charge", "Charge", targets).purpose(Purpose::Charge)
}

fn charge_at(battle: &Battle, crew: &Crew, target: Subject) -> Menu {
    let foes: Vec<_> = battle
        .board
        .models_of(target)
        .into_iter()
        .map(|it| it.id)
        .collect();
    let gaps = crew.iter().flat_map(|&it| {
        foes.iter()
            .map(move |&foe| (battle.board.gap(it, foe), battle.legs(it)))
    });
    let (gap, mp) = gaps
        .min_by_key(|&(gap, mp)| gap - Length::inches(mp))
        .unwrap_or_default();
    let trips: Arc<[Trip]> = if gap <= Length::inches(mp + 1) {
        plan(battle, crew, &foes).into()
    } else {
        Arc::default()
    };
    if !trips
        .iter()
        .any(|trip| meets(battle, trip, &foes).is_some())
    {
        return Refusal::OutOfReach { gap, mp }.into();
    }
    let (chargers, planned) = (crew.clone(), trips.clone());
    let deed = Deed::action(crew, move |cx| {
        journey(cx, &planned, Purpose::Charge, "charges")?;
        fight(cx, &chargers)
    });
    Menu::answer(deed).preview(move |battle, _| preview(battle, &trips, &foes))
}

fn plan(battle: &Battle, crew: &[ModelId], foes: &[ModelId]) -> Vec<Trip> {
    let reaches: Vec<_> = crew
        .iter()
        .map(|&it| Going::new(battle, it, crew).reach())
        .collect();
    let foe = |&it: &ModelId| Foe {
        base: battle.board[it].base,
        engaged: battle.is_engaged(it),
    };
    let ends = plan_contact(&reaches, &foes.iter().map(foe).collect::<Vec<_>>());
    Trip::each(crew, &reaches, &ends)
}

fn meets(battle: &Battle, trip: &Trip, foes: &[ModelId]) -> Option<ModelId> {
    let is_new = |foe: &ModelId| !battle.bases_touch(trip.start(), battle.board[*foe].base);
    foes.iter()
        .copied()
        .filter(is_new)
        .find(|&foe| battle.bases_touch(trip.end(), battle.board[foe].base))
}

fn preview(battle: &Battle, trips: &[Trip], foes: &[ModelId]) -> Preview {
    let bouts = trips.iter().filter_map(|trip| {
        let mut after = battle.model(trip.model).clone();
        after.pay_for_leg(trip.cost());
        let charge = Charge::FirstBlow {
            long: after.moved + trip.length() >= RUN_UP,
        };
        Some(Bout {
            charge,
            mp: after.mp,
            ..Bout::new(battle, trip.model, meets(battle, trip, foes)?)
        })
    });
    let mut preview = flurry_preview(battle, bouts);
    let short = trips
        .iter()
        .filter(|trip| meets(battle, trip, foes).is_none());
    preview
        .lines
        .extend(short.map(|trip| format!("{} falls short", trip.model)));
    risks::warn_of_perils(&mut preview, battle, trips);
    preview.routes = trips.iter().map(Trip::route).collect();
    preview
}

/// Each pair is a model that has just moved, and an enemy that it was not touching before.
pub fn come_to_blows(cx: &mut Game, contacts: &[(ModelId, ModelId)]) -> Step {
    for &(charger, enemy) in contacts {
        let state = cx.model_mut(charger);
        for stale in [
            Status::Struck(enemy),
            Status::Charged(enemy, true),
            Status::Charged(enemy, false),
        ] {
            state.clear(stale);
        }
        state.set(Status::Charged(enemy, state.moved >= RUN_UP));
    }
    for seat in cx.board.seats() {
        loop {
            let mut receivers: Vec<Receiver> = Vec::new();
            for &(charger, holder) in contacts.iter().filter(|it| cx.seat_of(it.1) == seat) {
                let receiver = Receiver { holder, charger };
                if receiver.is_ready(cx) && receivers.iter().all(|it| it.holder != holder) {
                    receivers.push(receiver);
                }
            }
            if receivers.is_empty() {
                break;
            }
            match cx.ask(seat, |battle| reception(battle, &receivers))? {
                Some(deed) => deed.perform(cx)?,
                None => break,
            }
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Receiver {
    holder: ModelId,
    charger: ModelId,
}

impl Receiver {
    fn bout(self, battle: &Battle) -> Bout<'_> {
        Bout {
            charge: Charge::Received,
            ..Bout::new(battle, self.holder, self.charger)
        }
    }

    fn is_ready(self, battle: &Battle) -> bool {
        battle.is(self.holder, Status::Holding)
            && !battle.is(self.holder, Status::Prone)
            && battle.is_on_table(self.holder)
            && battle.is_on_table(self.charger)
            && self.bout(battle).best(|_| false).is_ok()
    }

    /// With its best weapon, unless one is named.
    fn receive(self, cx: &mut Game, named: Option<Slot>) -> Step {
        let blow = self
            .bout(cx)
            .best(|slot| named.is_some_and(|named| named != slot));
        if let Ok((slot, attack)) = blow
            && self.is_ready(cx)
        {
            strike(cx, self.holder, slot, self.charger, &attack)?;
            cx.model_mut(self.holder).end_hold();
        }
        Ok(())
    }
}

/// `receive UNIT`, `receive MODEL [WEAPON]` or `pass`
fn reception(battle: &Battle, receivers: &[Receiver]) -> Menu<Option<Deed>> {
    let mut offers = Vec::new();
    for unit in battle.board.units().iter().map(|unit| unit.id) {
        let own: Vec<_> = receivers
            .iter()
            .copied()
            .filter(|it| battle.board[it.holder].unit == unit)
            .collect();
        if !own.is_empty() {
            let habit = Habit::new("receive", unit);
            offers.push(Offer::actor(unit, move |_| vec![receive_offer(own.clone())]).habit(habit));
        }
    }
    if battle.profiles.settings.squads != Squads::Group {
        offers.extend(
            receivers
                .iter()
                .map(|&it| Offer::actor(it.holder, move |_| vec![receive_offer(vec![it])]).minor()),
        );
    }
    offers.push(Offer::answer("pass", "Let them come", None).purpose(Purpose::Decline));
    Menu::list("strike the chargers first?", offers)
}

fn receive_offer(receivers: Vec<Receiver>) -> Offer<Option<Deed>> {
    let (striking, shown) = (receivers.clone(), receivers.clone());
    let deed = Deed::action(&[], move |cx| {
        striking.iter().try_for_each(|it| it.receive(cx, None))
    });
    let mut menu = Menu::answer(Some(deed))
        .preview(move |battle, _| flurry_preview(battle, shown.iter().map(|it| it.bout(battle))));
    if let [only] = receivers[..] {
        menu = menu.or_more(move |battle| {
            let bout = only.bout(battle);
            let offers = bout.slots().map(|slot| {
                let weapon = battle.weapon(only.holder, slot);
                let deed = Deed::action(&[], move |cx| only.receive(cx, Some(slot)));
                Offer::answer(weapon.id.clone(), weapon.name.clone(), Some(deed))
                    .only_if(bout.attack(slot).map(drop))
            });
            Menu::list("confirm, or name a weapon", offers)
        });
    }
    Offer::to("receive", "Receive the charge", menu)
        .purpose(Purpose::React)
        .preferred()
}
