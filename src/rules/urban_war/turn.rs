//! Game turns: markers, orders, initiative, and the stages of activation.

use super::orders::{self, Order};
use super::state::{Phase, Readiness};
use super::{Cx, Menu, Offer, World, activation, deployment, morale, victory};
use crate::dice::Die;
use crate::engine::{Habit, ModelId, Purpose, Seat, Step};

pub fn step(cx: &mut Cx) -> Step {
    victory::check_for_sudden_end(cx)?;
    let next = match cx.state.phase {
        Phase::Zones => deployment::share_out_zones(cx)?,
        Phase::Deployment => deployment::place_a_model(cx)?,
        Phase::Markers => begin(cx)?,
        Phase::Orders(seat) => orders::give(cx, seat)?,
        Phase::Initiative => initiative(cx)?,
        Phase::Activation(stage) => activate_a_model(cx, stage)?,
        Phase::End => end(cx)?,
    };
    cx.state_mut().phase = next;
    Ok(())
}

fn begin(cx: &mut Cx) -> Step<Phase> {
    cx.begin_turn();
    for status in cx.state_mut().models.values_mut() {
        *status = status.next_turn();
    }
    victory::test_for_withdrawal(cx)?;
    cx.begin_phase("Orders");
    Ok(Phase::Orders(Seat::FIRST))
}

fn initiative(cx: &mut Cx) -> Step<Phase> {
    orders::reveal(cx);
    let seats = cx.contenders();
    let winner = cx.even_roll_off("initiative", Die::D10, &seats)?;
    let first = cx.ask(winner, |world| {
        let offer = |seat: Seat| {
            let name = world.board[seat].name.to_string();
            Offer::answer(seat, name, seat).preferred_if(seat == winner)
        };
        let prompt = "choose who goes first";
        let seats = Menu::list(prompt, world.contenders().into_iter().map(offer));
        let first = Offer::to("first", "Name the first player", seats).purpose(Purpose::Decide);
        Menu::list(prompt, [first.habit(Habit::new("initiative", None))])
    })?;
    cx.note(first, "goes first");
    cx.state_mut().first = first;
    set_the_watch(cx)?;
    Ok(open_stage(cx, Order::SnapFire))
}

/// Going on watch is an activation, and so a chance to rally.
fn set_the_watch(cx: &mut Cx) -> Step {
    for seat in cx.board.seats_from(cx.state.first) {
        let is_ordered = |&model: &ModelId| cx.status(model).is_fresh_on(Order::OverWatch);
        for watcher in cx.force_of(seat).filter(is_ordered).collect::<Vec<_>>() {
            cx.status_mut(watcher).readiness = Readiness::Watching;
            morale::rally(cx, watcher)?;
        }
    }
    Ok(())
}

fn open_stage(cx: &mut Cx, stage: Order) -> Phase {
    cx.state_mut().due = cx.state.first;
    if next_to_activate(cx, stage).is_some() {
        cx.begin_phase(stage.label());
    }
    Phase::Activation(stage)
}

fn activate_a_model(cx: &mut Cx, stage: Order) -> Step<Phase> {
    let Some((seat, ready)) = next_to_activate(cx, stage) else {
        return Ok(match stage {
            Order::SnapFire => open_stage(cx, Order::LockFire),
            Order::LockFire => open_stage(cx, Order::OverWatch),
            Order::OverWatch => Phase::End,
        });
    };
    activation::play(cx, seat, ready)?;
    cx.state_mut().due = cx.board.next_seat(seat);
    Ok(Phase::Activation(stage))
}

/// The seat whose turn it is, and the models that it may pick from.
fn next_to_activate(world: &World, stage: Order) -> Option<(Seat, Vec<ModelId>)> {
    let is_ready = |&model: &ModelId| match (stage, world.status(model)) {
        (Order::OverWatch, status) => {
            status.readiness == Readiness::Watching && world.is_engaged(model)
        }
        (order, status) => status.is_fresh_on(order),
    };
    let seats = world.board.seats_from(world.state.due);
    let mut choices =
        seats.map(|seat| (seat, Vec::from_iter(world.force_of(seat).filter(is_ready))));
    choices.find(|(_, ready)| !ready.is_empty())
}

fn end(cx: &mut Cx) -> Step<Phase> {
    morale::calm_the_unharmed(cx);
    victory::judge_the_turn(cx)?;
    Ok(Phase::Markers)
}
