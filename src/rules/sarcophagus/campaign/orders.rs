//! The secret orders that a warband is given for its downtime.

use super::ask::{Call, named};
use super::common::*;
use super::downtime::{Activity, Boon, Plan};

pub(super) fn own_activity(world: &World, seat: Seat) -> Option<Activity> {
    world
        .profiles
        .tables
        .allegiance(world.faction(seat))
        .map(|it| it.activity)
}

/// Those who are free for an activity, the fittest for it first.
fn available(world: &World, seat: Seat, activity: Activity) -> Vec<ModelId> {
    let is_busy = |model: &ModelId| {
        world[seat]
            .plans
            .iter()
            .any(|plan| plan.party.contains(model))
    };
    let mut free = world.members(seat);
    free.retain(|model| {
        !is_busy(model) && (activity == Activity::Tend || world[*model].injuries() < 2)
    });
    free.sort_by_key(|&model| {
        if activity == Activity::Tend {
            -(world[model].injuries() as i32)
        } else {
            world[model].injuries() as i32
        }
    });
    free
}

pub fn give_orders(cx: &mut Cx, seat: Seat) -> Step {
    if seat == Seat::FIRST {
        cx.begin_phase("downtime");
    }
    let (boons, has_leader) = (cx[seat].boons.clone(), !cx.leaders(seat).is_empty());
    let allowed = if has_leader && !boons.contains(&Boon::OneActivity) {
        2
    } else {
        1
    } + usize::from(boons.contains(&Boon::ExtraActivity));
    let is_hurting = cx.members(seat).into_iter().any(|it| cx[it].injuries() > 0);
    let mut open = vec![
        Activity::Scout,
        Activity::Caravan,
        Activity::Patrol,
        Activity::Raid,
    ];
    open.insert(if is_hurting { 0 } else { open.len() }, Activity::Tend);
    open.extend(own_activity(cx, seat).filter(|_| has_leader));
    open.retain(|&activity| !boons.contains(&Boon::Barred(activity)));
    cx.secretly(seat, |cx| {
        for left in (1..=allowed).rev() {
            open.retain(|&activity| available(cx, seat, activity).len() >= activity.least_party());
            let picks = open
                .iter()
                .map(|&activity| named(activity.name(), activity))
                .collect();
            let Some(activity) = cx.offer_picks(
                seat,
                format!("choose a downtime activity ({left} left)"),
                picks,
                "Pick an activity",
                Some("Do nothing more"),
            )?
            else {
                break;
            };
            open.retain(|&it| it != activity);
            let among = available(cx, seat, activity);
            let call = Call {
                prompt: format!("choose who goes to {}", activity.name()),
                suggested: among.len().div_ceil(left),
                among,
                least: activity.least_party(),
            };
            let party = cx.party(seat, &call, |_, _| true)?;
            cx[seat].plans.push(Plan { activity, party });
        }
        Ok(())
    })
}
