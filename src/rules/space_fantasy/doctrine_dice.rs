//! Activating Doctrines from the pool of Activation Dice.

use std::cmp::Reverse;

use super::attack::Phase;
use super::characteristics::{Trait, WeaponTrait};
use super::doctrine::{Doctrine, Recipients, Teaching, Window};
use super::state::Stance;
use super::turn::Progress;
use super::{Cx, Menu, Offer, World, charge, leadership};
use crate::dice::{Die, Test};
use crate::engine::{
    Action, Ask, Fate, Habit, ModelId, Preview, Purpose, Roll, Seat, Step, UnitId,
};
use crate::table::Length;

const COMMAND_RANGE: Length = Length::inches(12);

#[derive(Clone)]
struct Attempt {
    teaching: Teaching,
    unit: UnitId,
    /// The unit whose leader makes the attempt.
    by: UnitId,
    dice: u8,
}

pub fn refill(cx: &mut Cx, seat: Seat) {
    let living = cx
        .board
        .models()
        .filter(|it| it.seat == Some(seat) && it.is_alive());
    let dice = living
        .map(|it| cx.profile(it.id).stats.dice)
        .fold(0, u8::saturating_add);
    cx.state_mut().pools[seat.index()] = dice;
}

pub fn offer(cx: &mut Cx, seat: Seat, window: Window) -> Step<Progress> {
    let units: Vec<_> = cx.units_of(seat).collect();
    let chosen = cx.ask(seat, |world| menu(world, seat, window, &units))?;
    let Some(attempt) = chosen else {
        return Ok(Progress::Finished);
    };
    activate(cx, &attempt)?;
    Ok(Progress::More)
}

pub fn after_failed_test(cx: &mut Cx, unit: UnitId) -> Step {
    let seat = cx.seat_of(unit);
    let chosen = cx.ask(Ask::new(seat).about(unit), |world| {
        menu(world, seat, Window::FailedTest, &[unit])
    })?;
    chosen.map_or(Ok(()), |attempt| activate(cx, &attempt))
}

fn activate(cx: &mut Cx, attempt: &Attempt) -> Step {
    let &Attempt { unit, by, dice, .. } = attempt;
    let Teaching {
        doctrine,
        number,
        name,
        ..
    } = &attempt.teaching;
    let (seat, leader) = (cx.seat_of(unit), cx.state[by].leader);
    let state = cx.state_mut();
    state.pools[seat.index()] -= dice;
    state[by].phase.gave_doctrine = true;
    state[unit].phase.tried.insert(*doctrine);
    let action = Action::new(Purpose::Ability, leader, format!("calls {name} for")).at(unit);
    cx.act(action, |cx| {
        let roll = Roll::plain(leader, "Activation");
        let throws = cx.tests(roll, Test::at_least(Die::D6, *number), dice.into())?;
        if !throws.iter().any(|throw| throw.passed) {
            cx.note(unit, "does not answer");
            return Ok(());
        }
        cx.note(unit, format!("has {name}"));
        take_effect(cx, *doctrine, unit)
    })
}

fn take_effect(cx: &mut Cx, doctrine: Doctrine, unit: UnitId) -> Step {
    cx.state_mut()[unit].phase.doctrines.insert(doctrine);
    if matches!(doctrine, Doctrine::OnYourFeet | Doctrine::TheLash) {
        cx.state_mut()[unit].suppressed = false;
    }
    if let Some(victim) = victim(cx, unit).filter(|_| doctrine == Doctrine::TheLash) {
        cx.remove(victim, Fate::Killed, None);
        leadership::keep_a_leader(cx, unit)?;
    }
    Ok(())
}

/// The cheapest model that may be given to the lash, and the farthest from its leader.
fn victim(world: &World, unit: UnitId) -> Option<ModelId> {
    let leader = world.state[unit].leader;
    let expendable = world
        .members(unit)
        .filter(|&it| world.profile(it).has(Trait::Expendable));
    expendable.min_by_key(|&it| {
        (
            world.profile(it).points,
            Reverse(world.board.gap(it, leader)),
        )
    })
}

fn menu(world: &World, seat: Seat, window: Window, units: &[UnitId]) -> Menu<Option<Attempt>> {
    let pool = world.state.pools[seat.index()];
    let teachings = world.profiles.doctrines(seat).iter();
    let timely = teachings.filter(|teaching| pool > 0 && teaching.windows.contains(&window));
    let offers = timely.filter_map(|teaching| {
        let recipients = units
            .iter()
            .filter_map(|&unit| recipient(world, teaching, unit));
        let recipients: Vec<_> = recipients.collect();
        (!recipients.is_empty()).then(|| {
            Offer::to(
                teaching.id.clone(),
                teaching.name.clone(),
                Menu::list("choose a unit", recipients),
            )
            .purpose(Purpose::Ability)
            .cost(format!("{}+", teaching.number))
            .habit(Habit::new("doctrines", None))
        })
    });
    let pass = Offer::answer("pass", "No Doctrine", None).purpose(Purpose::Decline);
    let dice = if pool == 1 { "die" } else { "dice" };
    let prompt = match (window, units) {
        (Window::FailedTest, [unit]) => {
            format!("{unit} has failed its test: try a Doctrine? ({pool} {dice})")
        }
        _ => format!("try a Doctrine? ({pool} {dice})"),
    };
    Menu::list(prompt, offers.chain([pass]))
}

fn recipient(world: &World, teaching: &Teaching, unit: UnitId) -> Option<Offer<Option<Attempt>>> {
    let is_fit = match &teaching.for_units {
        Recipients::Any => true,
        Recipients::Infantry => !world.is_vehicle(unit),
        Recipients::Roles(roles) => roles.contains(&world.profiles.posting(unit).role),
    };
    if !is_fit || world.state[unit].phase.tried.contains(teaching.doctrine) {
        return None;
    }
    let merit = usefulness(world, teaching.doctrine, unit)?;
    let by = *leaders_for(world, teaching, unit).first()?;
    let attempt = Attempt {
        teaching: teaching.clone(),
        unit,
        by,
        dice: 1,
    };
    Some(Offer::to(unit, world.unit_name(unit), adjustable(attempt, true)).merit(merit))
}

/// The units whose leaders could make the attempt, the most junior first.
fn leaders_for(world: &World, teaching: &Teaching, unit: UnitId) -> Vec<UnitId> {
    let commands = |by: UnitId| {
        let posting = world.profiles.posting(by);
        let is_above = world
            .profiles
            .chain_above(unit)
            .any(|it| it == posting.command);
        posting.role.is_independent() && is_above && world.gap_between(by, unit) <= COMMAND_RANGE
    };
    let leader = |by: UnitId| world.profile(world.state[by].leader);
    let knows = |by| !teaching.personal || leader(by).has(Trait::Confers(teaching.doctrine));
    let own = world.units_of(world.seat_of(unit));
    let free = own.filter(|&by| !world.state[by].phase.gave_doctrine);
    let mut leaders: Vec<_> = free
        .filter(|&by| knows(by) && (by == unit || commands(by)))
        .collect();
    leaders.sort_by_key(|&by| leader(by).stats.rank);
    leaders
}

/// Roughly what the Doctrine is worth to the unit, in points. None if it could change nothing.
fn usefulness(world: &World, doctrine: Doctrine, unit: UnitId) -> Option<f64> {
    let (state, phase) = (&world.state[unit], world.state.phase);
    let prices = world.members(unit).map(|it| world.profile(it).points);
    let worth: f64 = prices.map(|price| f64::from(price.0)).sum();
    let mut firers = world
        .members(unit)
        .filter(|&it| world.state.models[it].stance == Stance::Ready);
    let is_drilled = |model| {
        world
            .profile(model)
            .weapons
            .iter()
            .any(|it| it.is(WeaponTrait::Drilled))
    };
    let (helps, share) = match doctrine {
        Doctrine::VolleyDrill => (firers.any(is_drilled), 0.05),
        Doctrine::FireAndMove => (firers.any(|it| world.state.models[it].moved), 0.05),
        Doctrine::Foresight => (firers.next().is_some(), 0.05),
        Doctrine::OnYourFeet => (state.suppressed, 0.1),
        Doctrine::TheLash => (state.suppressed && victim(world, unit).is_some(), 0.03),
        Doctrine::HoldTheLine | Doctrine::BeyondFear => (true, 0.4),
        Doctrine::RedHymn => (state.turn.in_melee, 0.1),
        Doctrine::Headlong => (charge::gains_by_going_headlong(world, unit), 0.05),
        Doctrine::AshVeil => (phase == Phase::Shooting || state.turn.in_firefight, 0.02),
    };
    helps.then_some(worth * share)
}

/// One die and the most junior leader, unless `dice N` or `by UNIT` follows, in that order.
fn adjustable(attempt: Attempt, may_add_dice: bool) -> Menu<Option<Attempt>> {
    answer(attempt.clone()).or_more(move |world| {
        let pool = world.state.pools[world.seat_of(attempt.unit).index()];
        let counts = (2..=pool).map(|dice| {
            let more = adjustable(
                Attempt {
                    dice,
                    ..attempt.clone()
                },
                false,
            );
            Offer::to(i32::from(dice), format!("{dice} dice"), more)
        });
        let dice = Offer::to(
            "dice",
            "Throw more dice",
            Menu::list("choose how many dice", counts),
        );
        let leaders = leaders_for(world, &attempt.teaching, attempt.unit).into_iter();
        let leaders = leaders.map(|by| {
            Offer::to(
                by,
                world.unit_name(by),
                answer(Attempt {
                    by,
                    ..attempt.clone()
                }),
            )
        });
        let by = Offer::to(
            "by",
            "Another leader",
            Menu::list("choose a leader", leaders),
        )
        .minor();
        let dice = (may_add_dice && pool > 1).then_some(dice);
        Menu::list(
            "confirm, or change the attempt",
            dice.into_iter().chain([by]),
        )
    })
}

fn answer(attempt: Attempt) -> Menu<Option<Attempt>> {
    let Teaching { number, effect, .. } = &attempt.teaching;
    let fails = 1.0 - Test::at_least(Die::D6, *number).chance();
    let chance = 100.0 * (1.0 - fails.powi(attempt.dice.into()));
    let lines = vec![
        format!("{chance:.0}% on {}d6, by {}", attempt.dice, attempt.by),
        effect.clone(),
    ];
    Menu::answer(Some(attempt)).preview(move |_, _| Preview {
        lines: lines.clone(),
        ..Preview::default()
    })
}
