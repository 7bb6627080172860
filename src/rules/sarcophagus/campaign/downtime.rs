//! Between sorties: the global event, raids, and what comes of each order.

use std::fmt;

use super::ask::{Call, named};
use super::common::*;
use super::orders::own_activity;
use super::report::Lot;
use super::veteran::Standing;
use super::{activities, advancement, aftermath, quarters, roster, spoils};

const PATIENTS_OF_A_SAMARITAN: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    Patrol,
    Raid,
    Tend,
    Scout,
    Caravan,
    Requisition,
    Ritual,
}

impl Activity {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Patrol => "patrol",
            Self::Raid => "raid",
            Self::Tend => "tend",
            Self::Scout => "scout",
            Self::Caravan => "caravan",
            Self::Requisition => "requisition",
            Self::Ritual => "ritual",
        }
    }

    pub(super) const fn least_party(self) -> usize {
        if matches!(self, Self::Ritual) { 3 } else { 1 }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub activity: Activity,
    pub party: Vec<ModelId>,
}

/// What a scenario's prize does to a side's next downtime.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Boon {
    /// Once for each downtime that it lasts.
    SafeCaravan,
    /// It lasts until a caravan goes.
    CaravanCache,
    ChoiceOfEvents,
    ExtraActivity,
    OneActivity,
    Stronger(Activity),
    Tailed(Activity),
    Barred(Activity),
}

impl fmt::Display for Boon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SafeCaravan => f.write_str("a safe caravan"),
            Self::CaravanCache => f.write_str("a caravan brings salvage"),
            Self::ChoiceOfEvents => f.write_str("a choice of events"),
            Self::ExtraActivity => f.write_str("three activities"),
            Self::OneActivity => f.write_str("one activity"),
            Self::Stronger(activity) => write!(f, "a stronger {}", activity.name()),
            Self::Tailed(activity) => write!(f, "followed if they {}", activity.name()),
            Self::Barred(activity) => write!(f, "no {}", activity.name()),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GlobalEvent {
    Quiet,
    Weather,
    Lurking,
    Plague,
    PartsUnknown,
    HardBargains,
    FamiliarFaces,
    Samaritan,
    Threat,
    LostCaches,
}

impl GlobalEvent {
    fn at(face: i32) -> (Self, &'static str) {
        match face {
            ..=3 => (Self::Quiet, "All is quiet"),
            4 => (Self::Weather, "Foul weather stops raids and scouts"),
            5 => (
                Self::Lurking,
                "Something lurking stops caravans and patrols",
            ),
            6 => (Self::Plague, "A plague stops all tending"),
            7 => (
                Self::PartsUnknown,
                "Scouts find strange country, and roll twice",
            ),
            8 => (
                Self::HardBargains,
                "Traders double their prices and halve their offers",
            ),
            9 => (Self::FamiliarFaces, "Old friends pay double, in goods"),
            10 => (Self::Samaritan, "A stranger offers medicine"),
            11 => (Self::Threat, "A faction's own activity needs a patrol"),
            _ => (Self::LostCaches, "There is salvage for everybody"),
        }
    }
}

/// The winner of a Confrontation, or else the side with less Dominance, picks from two dice.
fn roll_event(cx: &mut Cx) -> Step<GlobalEvent> {
    let chooser = cx
        .board
        .seats()
        .find(|&seat| cx[seat].boons.contains(&Boon::ChoiceOfEvents))
        .or(cx.underdog());
    let faces = cx.rolls(
        Roll::plain(Subject::Table, "global event"),
        D12,
        1 + usize::from(chooser.is_some()),
    )?;
    let picks = faces
        .iter()
        .map(|&face| Pick(face.into(), GlobalEvent::at(face).1.into(), face))
        .collect();
    let face = cx.decide(
        chooser.unwrap_or(Seat::FIRST),
        "choose the global event",
        picks,
    )?;
    let (event, told) = GlobalEvent::at(face.unwrap_or(faces[0]));
    cx.note(Subject::Table, told);
    Ok(event)
}

fn plan_of(world: &World, seat: Seat, activity: Activity) -> Option<&Plan> {
    world[seat]
        .plans
        .iter()
        .find(|plan| plan.activity == activity)
}

fn is_safe(world: &World, seat: Seat, activity: Activity) -> bool {
    activity == Activity::Caravan && world[seat].boons.contains(&Boon::SafeCaravan)
}

fn is_prevented(world: &World, seat: Seat, activity: Activity, event: GlobalEvent) -> bool {
    match event {
        _ if is_safe(world, seat, activity) => false,
        GlobalEvent::Weather => matches!(activity, Activity::Raid | Activity::Scout),
        GlobalEvent::Lurking => matches!(activity, Activity::Caravan | Activity::Patrol),
        GlobalEvent::Plague => activity == Activity::Tend,
        GlobalEvent::Threat => {
            Some(activity) == own_activity(world, seat)
                && plan_of(world, seat, Activity::Patrol).is_none()
        }
        _ => false,
    }
}

fn cancel(cx: &mut Cx, seat: Seat, activity: Activity) {
    cx[seat].plans.retain(|plan| plan.activity != activity);
    cx.note(seat, format!("cannot {}", activity.name()));
}

pub fn resolve(cx: &mut Cx) -> Step {
    let event = roll_event(cx)?;
    for seat in cx.board.seats() {
        for Plan { activity, party } in cx[seat].plans.clone() {
            cx.emit(Event::Revealed(
                seat.into(),
                format!("sends {} to {}", party.len(), activity.name()).into(),
            ));
            if is_prevented(cx, seat, activity, event) {
                cancel(cx, seat, activity);
            } else if cx[seat].boons.contains(&Boon::Tailed(activity)) {
                cx[seat].was_followed = true;
            }
        }
    }
    let raids: Vec<_> = cx
        .board
        .seats()
        .filter_map(|seat| Some((seat, plan_of(cx, seat, Activity::Raid)?.party.clone())))
        .collect();
    raids
        .iter()
        .try_for_each(|(seat, party)| raid(cx, *seat, party))?;
    let underdog = cx.underdog();
    for seat in cx.board.seats() {
        for mut plan in cx[seat].plans.clone() {
            plan.party.retain(|&model| cx[model].is_on_the_books());
            let event = if is_safe(cx, seat, plan.activity) && event == GlobalEvent::HardBargains {
                GlobalEvent::Quiet
            } else {
                event
            };
            activities::carry_out(cx, seat, &plan, event)?;
        }
        match event {
            GlobalEvent::Samaritan => samaritan(cx, seat)?,
            GlobalEvent::LostCaches => (0..1 + usize::from(underdog == Some(seat)))
                .try_for_each(|_| spoils::salvage(cx, seat, 2, 1))?,
            _ => {}
        }
        rob_the_dead(cx, seat)?;
        let warband = &mut cx[seat];
        let safe = warband
            .boons
            .iter()
            .filter(|&&it| it == Boon::SafeCaravan)
            .count();
        warband.boons.retain(|&it| it == Boon::CaravanCache);
        warband.boons.extend(std::iter::repeat_n(
            Boon::SafeCaravan,
            safe.saturating_sub(1),
        ));
        warband.plans.clear();
    }
    advancement::promote_all(cx)
}

/// In half RP, so that half as much again is whole.
fn power(world: &World, seat: Seat, activity: Activity, party: &[ModelId]) -> Points {
    world.worth(party) * (2 + i32::from(world[seat].boons.contains(&Boon::Stronger(activity))))
}

/// A patrol that has met a raid, whoever won, has no more to do.
fn raid(cx: &mut Cx, seat: Seat, party: &[ModelId]) -> Step {
    let target = cx.board.next_seat(seat);
    let guard = plan_of(cx, target, Activity::Patrol)
        .map(|plan| power(cx, target, Activity::Patrol, &plan.party));
    cx[target]
        .plans
        .retain(|plan| plan.activity != Activity::Patrol);
    if guard >= Some(power(cx, seat, Activity::Raid, party)) {
        roster::earn(cx, seat, -1, "a beaten raid");
        roster::earn(cx, target, 1, "beating off a raid");
        return aftermath::after_action(
            cx,
            seat,
            party
                .iter()
                .map(|&model| (model, Lot::LeftBehind))
                .collect(),
        );
    }
    for model in cx
        .muster_roll(seat)
        .filter(|&it| cx[it].standing == Standing::Prisoner)
        .collect::<Vec<_>>()
    {
        roster::restore(cx, model, "is rescued");
    }
    let spoilable = cx[target]
        .plans
        .iter()
        .map(|plan| plan.activity)
        .filter(|&it| it != Activity::Raid && !is_safe(cx, target, it));
    let picks = [named("dominance", None)]
        .into_iter()
        .chain(spoilable.map(|it| named(format!("stop {}", it.name()), Some(it))));
    match cx
        .decide(
            seat,
            "the raid succeeds: choose what it achieves",
            picks.collect(),
        )?
        .flatten()
    {
        Some(activity) => cancel(cx, target, activity),
        None => roster::earn(cx, seat, 1, "a raid"),
    }
    Ok(())
}

fn samaritan(cx: &mut Cx, seat: Seat) -> Step {
    let mut among = cx.members(seat);
    among.sort_by_key(|&model| std::cmp::Reverse(cx[model].injuries()));
    let suggested = among
        .iter()
        .filter(|&&model| cx[model].injuries() >= 2)
        .count();
    let call = Call {
        prompt: "choose up to three to take the stranger's medicine".into(),
        among,
        least: 0,
        suggested,
    };
    for model in cx.party(seat, &call, |_, party| {
        party.len() <= PATIENTS_OF_A_SAMARITAN
    })? {
        let face = cx.d12(model, "strange medicine")?;
        if face >= 4 {
            cx[model].heal();
            cx[model].standing = Standing::Serving;
        }
        match face {
            1 => roster::bury(cx, model, "dies of the cure"),
            11 => advancement::random_trait(cx, model)?,
            12 => advancement::roll_ability(cx, model, 1)?,
            _ => {}
        }
    }
    Ok(())
}

/// Can't Take It With You.
fn rob_the_dead(cx: &mut Cx, seat: Seat) -> Step {
    let charter = Arc::clone(&cx.profiles);
    for _ in 0..cx
        .members(seat)
        .into_iter()
        .filter(|&it| cx[it].has(Trait::CantTakeItWithYou))
        .count()
    {
        let dead = cx
            .muster_roll(seat)
            .filter(|&it| cx[it].standing == Standing::Dead);
        let mut goods: Vec<_> = dead
            .flat_map(|model| {
                cx[model]
                    .kit
                    .iter()
                    .map(move |owned| (model, owned.clone()))
            })
            .collect();
        goods.retain(|(model, owned)| cx[*model].can_part_with(&charter.lists, owned));
        goods.sort_by_key(|(_, owned)| -owned.price(&charter.lists).0);
        let picks = goods
            .into_iter()
            .map(|found| named(found.1.name(&charter.lists), found))
            .collect();
        if let Some((model, owned)) =
            cx.decide(seat, "choose an item to recover from the dead", picks)?
        {
            quarters::take_from(&mut cx[model].kit, &owned);
            spoils::stock(cx, seat, owned);
        }
    }
    Ok(())
}
