//! Game turns: markers, initiative, and seats taking it in turns to activate a unit.

use super::dice::roll_off;
use super::state::{Readiness, Stage, ThisTurn};
use super::{Battle, Cx, Menu, Offer, deployment, morale, orders, victory};
use crate::engine::{Habit, Purpose, Seat, Step, UnitId};

pub fn step(cx: &mut Cx) -> Step {
    match cx.state.stage {
        Stage::Opening => deployment::open(cx),
        Stage::Deploying(seat) => deployment::deploy_next(cx, seat),
        Stage::NewTurn => begin_turn(cx),
        Stage::Activating(_) if cx.state.activation.is_some() => orders::continue_activation(cx),
        Stage::Activating(seat) => activate_next(cx, seat),
    }
}

fn begin_turn(cx: &mut Cx) -> Step {
    cx.begin_turn();
    cx.begin_phase("Initiative");
    for status in cx.state_mut().statuses_mut() {
        status.turn = ThisTurn::default();
    }
    let seats: Vec<_> = cx.board.playing_seats().collect();
    let winner = roll_off(cx, "initiative", &seats)?;
    let first = cx.ask(winner, |battle| {
        let offer = |&seat: &Seat| {
            let name = battle.board[seat].name.to_string();
            Offer::answer(seat, name, seat).preferred_if(seat == winner)
        };
        let choice = Menu::list("choose who goes first", seats.iter().map(offer));
        let first = Offer::to("first", "Name who goes first", choice).purpose(Purpose::Decide);
        let first = first.preferred().habit(Habit::new("initiative", None));
        Menu::list("you have the initiative: who goes first?", [first])
    })?;
    cx.begin_phase("Activation");
    cx.state_mut().stage = Stage::Activating(first);
    Ok(())
}

fn activate_next(cx: &mut Cx, from: Seat) -> Step {
    victory::check_sudden_end(cx)?;
    let mut seats = cx.board.seats_from(from);
    let Some(seat) = seats.find(|&seat| cx.inactivated(seat).next().is_some()) else {
        return end_turn(cx);
    };
    let units: Vec<_> = cx.inactivated(seat).collect();
    let order = cx.ask(seat, |battle| {
        let actors = units.iter().map(|&unit| orders::actor(unit));
        let has_only_reserves = !units.iter().any(|&unit| battle.is_fielded(unit));
        let pass = Offer::answer(
            "pass",
            "Keep the reserves back",
            orders::Deed::Pass.by(units[0]),
        );
        let pass = has_only_reserves.then(|| pass.purpose(Purpose::Decline));
        Menu::list("activate a unit", actors.chain(pass))
    })?;
    cx.state_mut().stage = Stage::Activating(cx.board.next_seat(seat));
    if let orders::Deed::Pass = order.deed {
        for unit in units {
            cx.state_mut()[unit].turn.readiness = Readiness::Activated;
        }
        return Ok(());
    }
    orders::begin_activation(cx, order)
}

fn end_turn(cx: &mut Cx) -> Step {
    for unit in cx.unit_ids() {
        let status = &cx.state[unit];
        if status.panicked && !status.turn.wounded && cx.is_vehicle(unit) && cx.is_fielded(unit) {
            morale::recover(cx, unit);
        }
    }
    victory::check_turn_end(cx)?;
    cx.state_mut().stage = Stage::NewTurn;
    Ok(())
}

impl Battle {
    fn inactivated(&self, seat: Seat) -> impl Iterator<Item = UnitId> {
        self.board
            .units_of(seat)
            .map(|unit| unit.id)
            .filter(|&unit| {
                self.state[unit].turn.readiness == Readiness::Inactivated
                    && (self.is_fielded(unit) || self.is_in_reserve(unit))
            })
    }
}
