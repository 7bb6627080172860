//! Stabilizing and rallying.

use super::{Deed, Order, Orders, among};
use crate::rules::sarcophagus::checks::Grit;
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::{injury, morale, scenario};

const RALLY_RANGE: i32 = 9;

pub(super) fn offers(world: &World, model: ModelId) -> Vec<Order> {
    let is_ailing = |&it: &ModelId| !world[it].body.statuses.is_empty();
    if !is_ailing(&model) && !world.allies(model).any(|ally| is_ailing(&ally)) {
        return Vec::new();
    }
    let stabilize = Offer::then("stabilize", "Stabilize", move |world| {
        stabilizing(world, model, Manner::Action)
    });
    vec![
        stabilize.purpose(Purpose::Recover).cost("1 AP"),
        rallying(model),
    ]
}

/// `PATIENT [STATUS]`: the most pressing status, unless another is named. Out of turn it is Triage.
pub fn stabilizing(world: &World, medic: ModelId, manner: Manner) -> Orders {
    let is_triage = manner != Manner::Action;
    let is_at_hand = |&it: &ModelId| it == medic || is_triage || world.touches(medic, it);
    let patients = world
        .self_and_allies_within(medic, 2)
        .into_iter()
        .filter(is_at_hand);
    let offer = |patient: ModelId| {
        let mut ailments = world[patient].ailments();
        ailments.retain(|&status| patient != medic || status != Status::Downed);
        let &worst = ailments.first()?;
        let answer = move |status| {
            let lender = Some(patient).filter(|_| !is_triage);
            let grit = Grit {
                patient: lender,
                ..Grit::of(medic, "stabilize")
            };
            Some(Deed::new(medic, 1, move |cx| stabilize(cx, grit, patient, status)).at(patient))
        };
        let named = move |_: &World| {
            Menu::list(
                "confirm, or name the status",
                ailments
                    .iter()
                    .map(|&it| Offer::answer(it.name(), it.name(), answer(it))),
            )
        };
        let label = format!("{} ({})", world.label_of(patient), worst.name());
        let merit = if matches!(worst, Status::Shock | Status::Bleedout) {
            6.0
        } else {
            1.0
        };
        let offer =
            Offer::to(patient, label, Menu::answer(answer(worst)).or_more(named)).merit(merit);
        Some(
            offer.unless((!world[patient].doses.is_empty()).then_some("it has drunk a concoction")),
        )
    };
    let offers: Vec<_> = patients.filter_map(offer).collect();
    if offers.is_empty() {
        Menu::closed("nobody in contact has a status to end")
    } else {
        Menu::list("choose a patient", offers)
    }
}

pub fn stabilize(cx: &mut Cx, grit: Grit, patient: ModelId, status: Status) -> Step {
    let medic = grit.model;
    cx.act(
        Action::new(Purpose::Recover, medic, "stabilizes").at(patient),
        |cx| {
            if !grit.passes(cx)? || !cx.is_present(patient) {
                return Ok(());
            }
            match status {
                Status::Shock => injury::end_shock(cx, patient),
                _ => cx[patient].shed(status),
            }
            cx.note(
                patient,
                format!("recovers from being {}", status.condition()),
            );
            if cx[patient].has(Trait::Tenacious) {
                cx[patient].regain_vit();
                injury::show_vit(cx, patient);
            }
            if cx[medic].has(Trait::FieldRepair) && cx[patient].hurt_parts().next().is_some() {
                let amount = cx.roll_d(3, medic, "repair")?;
                injury::heal(cx, patient, amount)?;
            }
            cx[patient].record.was_stabilized = true;
            cx[medic].record.shocks_ended += i32::from(status == Status::Shock);
            if medic != patient {
                cx[medic].record.add(Feat::GuardianAngel);
            }
            if matches!(status, Status::Downed | Status::Shock) {
                scenario::on_stabilize(cx, medic, patient);
            }
            Ok(())
        },
    )
}

pub(super) fn rallying(model: ModelId) -> Order {
    let menu = move |world: &World| {
        let range = if world[model].is(Status::Panicked) {
            Vec::from([model])
        } else {
            world.allies_within(model, RALLY_RANGE)
        };
        let panicked = range
            .into_iter()
            .filter(|&it| world[it].is(Status::Panicked));
        among(world, "choose whom to rally", panicked, |panicked| {
            Deed::new(model, 1, move |cx| morale::try_to_rally(cx, panicked))
        })
    };
    Offer::then("rally", "Rally", menu)
        .purpose(Purpose::Recover)
        .cost("1 AP")
        .merit(8.0)
}
