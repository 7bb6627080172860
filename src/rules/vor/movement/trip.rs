//! Carrying a move out, pace by pace, past holders and hazards.

use super::{forced, perils};
use crate::engine::{Action, Event, Habit, ModelId, Purpose, Route, Step};
use crate::rules::vor::game::Game;
use crate::rules::vor::holding::{self, Moment};
use crate::rules::vor::melee;
use crate::rules::vor::state::Status;
use crate::table::{Base, Length, Reach};

#[derive(Debug, Clone, Copy)]
pub struct Pace {
    pub base: Base,
    /// What the move has cost so far.
    pub cost: Length,
    pub may_stop: bool,
    /// Whether the path bends here.
    pub is_corner: bool,
}

/// One model's move, from where it stands. Two paces on one cell are a vehicle's turn.
#[derive(Debug, Clone)]
pub struct Trip {
    pub model: ModelId,
    pub paces: Vec<Pace>,
}

impl Trip {
    /// None if the end is out of reach.
    pub fn on_foot(model: ModelId, reach: &Reach, end: Base) -> Option<Self> {
        let path = reach.path(end.at)?;
        let paces = path.steps().iter().map(|step| Pace {
            base: end.moved_to(step.cell),
            cost: step.cost,
            may_stop: step.may_stop,
            is_corner: path.waypoints().contains(&step.cell),
        });
        Some(Self {
            model,
            paces: paces.collect(),
        })
    }

    /// For each of a crew that has somewhere to go.
    pub fn each(crew: &[ModelId], reaches: &[Reach], ends: &[Base]) -> Vec<Self> {
        let plans = crew.iter().zip(reaches).zip(ends);
        let trips = plans.filter_map(|((&model, reach), &end)| Self::on_foot(model, reach, end));
        trips.filter(|trip| trip.last() > 0).collect()
    }

    pub fn start(&self) -> Base {
        self.paces[0].base
    }

    pub fn end(&self) -> Base {
        self.paces[self.last()].base
    }

    pub fn cost(&self) -> Length {
        self.paces[self.last()].cost
    }

    pub fn length(&self) -> Length {
        self.length_between(0, self.last())
    }

    pub fn route(&self) -> Route {
        self.part(0, self.last())
    }

    fn last(&self) -> usize {
        self.paces.len() - 1
    }

    fn part(&self, from: usize, to: usize) -> Route {
        let on_the_way =
            (from..=to).filter(|&it| it == from || it == to || self.paces[it].is_corner);
        let mut path: Vec<_> = on_the_way.map(|it| self.paces[it].base.at).collect();
        path.dedup();
        Route {
            model: self.model,
            path,
            end: self.paces[to].base,
        }
    }

    fn length_between(&self, from: usize, to: usize) -> Length {
        self.part(from, to)
            .path
            .windows(2)
            .map(|leg| leg[0].distance(leg[1]))
            .sum()
    }
}

/// A trip under way.
struct Traveller<'a> {
    trip: &'a Trip,
    pace: usize,
    halted: bool,
    /// The enemies that it was touching when it set off.
    old_opponents: Vec<ModelId>,
}

/// Everyone moves at once. Enemies on hold may fire at any point, and the movers then go on or stop.
pub fn journey(cx: &mut Game, trips: &[Trip], purpose: Purpose, verb: &'static str) -> Step {
    let crew: Vec<_> = trips.iter().map(|trip| trip.model).collect();
    let Some(unit) = crew.first().map(|&model| cx.board[model].unit) else {
        return Ok(());
    };
    let action = Action::new(purpose, cx.subject_of(&crew), verb);
    let set_off = |trip| Traveller {
        trip,
        pace: 0,
        halted: false,
        old_opponents: cx.opponents(trip.model).collect(),
    };
    let mut party: Vec<_> = trips.iter().map(set_off).collect();

    for seat in holding::watching_seats(cx, unit) {
        loop {
            let stages = stages(cx, &party);
            let moments = stages.iter().map(|it| it.0.clone()).collect();
            let Some(intervention) = holding::invite(cx, seat, unit, moments)? else {
                break;
            };
            advance(cx, &mut party, &stages[intervention.moment].1, &action)?;
            intervention.fire(cx)?;
            let can_go_on = party.iter().any(|it| it.can_go_on(cx));
            if can_go_on
                && !cx.confirm(
                    cx.seat_of_unit(unit),
                    "go on with the move?",
                    Habit::new("go-on", unit),
                    true,
                )?
            {
                party.iter_mut().for_each(|it| it.halted = true);
            }
        }
    }
    let ends: Vec<_> = trips.iter().map(Trip::last).collect();
    advance(cx, &mut party, &ends, &action)?;

    let on_foot = party
        .iter()
        .filter(|it| cx.is_on_table(it.trip.model) && cx.profile(it.trip.model).is_infantry());
    let contacts = on_foot.flat_map(|it| {
        let new = cx
            .opponents(it.trip.model)
            .filter(|enemy| !it.old_opponents.contains(enemy));
        new.map(|enemy| (it.trip.model, enemy))
    });
    let contacts: Vec<_> = contacts.collect();
    melee::come_to_blows(cx, &contacts)
}

/// Each way that the party can stand from now to the end, with the pace that each has got to.
/// They are named by the cells of the longest trip, and the others keep step with it.
fn stages(cx: &Game, party: &[Traveller]) -> Vec<(Moment, Vec<usize>)> {
    let left = |it: &Traveller| {
        if it.can_go_on(cx) {
            it.trip.last() - it.pace
        } else {
            0
        }
    };
    let Some(leader) = party.iter().min_by_key(|it| std::cmp::Reverse(left(it))) else {
        return Vec::new();
    };
    let stage = |ahead: usize| {
        let cell = Some(leader.trip.paces[leader.pace + ahead])
            .filter(|it| it.may_stop)?
            .base
            .at;
        let (mut positions, mut paces): (Vec<(ModelId, Base)>, _) = (Vec::new(), Vec::new());
        for it in party {
            let is_free = |&pace: &usize| {
                let Pace { base, may_stop, .. } = it.trip.paces[pace];
                may_stop && positions.iter().all(|(_, taken)| !taken.overlaps(base))
            };
            let mut pace = it.pace;
            if it.can_go_on(cx) {
                pace = (it.pace..=it.pace + left(it) * ahead / left(leader)).rfind(is_free)?;
                positions.push((it.trip.model, it.trip.paces[pace].base));
            }
            paces.push(pace);
        }
        Some((Moment { cell, positions }, paces))
    };
    let mut stages: Vec<_> = (0..=left(leader)).filter_map(stage).collect();
    stages.dedup_by_key(|it| it.0.cell);
    stages
}

fn advance(cx: &mut Game, party: &mut [Traveller], paces: &[usize], action: &Action) -> Step {
    if !party
        .iter()
        .zip(paces)
        .any(|(it, &pace)| it.can_go_on(cx) && pace > it.pace)
    {
        return Ok(());
    }
    cx.act(action.clone(), |cx| {
        for (traveller, &pace) in party.iter_mut().zip(paces) {
            traveller.go(cx, pace)?;
        }
        // One that was stopped short may be standing where a mate has since arrived.
        for model in party.iter().rev().map(|it| it.trip.model) {
            let base = cx.board[model].base;
            if cx.is_on_table(model)
                && cx
                    .board
                    .on_table()
                    .any(|it| it.id != model && it.base.overlaps(base))
            {
                forced::put_near(cx, model, base)?;
            }
        }
        Ok(())
    })
}

impl Traveller<'_> {
    fn can_go_on(&self, cx: &Game) -> bool {
        let (model, here) = (self.trip.model, self.trip.paces[self.pace]);
        let funds = Length::inches(cx.legs(model)) + cx.model(model).slack;
        !self.halted
            && self.pace < self.trip.last()
            && cx.board[model].at() == Some(here.base.at)
            && cx.may_act(model).is_ok()
            && !cx.is(model, Status::Immobile)
            && funds >= self.trip.cost() - here.cost
    }

    fn go(&mut self, cx: &mut Game, to: usize) -> Step {
        let model = self.trip.model;
        let hazardous = perils::abound(cx);
        for next in (self.pace + 1..=to).filter(|_| hazardous) {
            if !self.can_go_on(cx) {
                return Ok(());
            }
            let Pace { base, may_stop, .. } = self.trip.paces[next];
            let gone = cx.model(model).moved + self.trip.length_between(self.pace, next);
            if !perils::lets_through(cx, model, base, gone)? {
                let last_stop = (self.pace..next).rfind(|&it| self.trip.paces[it].may_stop);
                self.walk(cx, last_stop.unwrap_or(self.pace));
                cx.model_mut(model).lose_mp();
                self.halted = true;
            } else if may_stop && perils::await_at(cx, model, base) {
                self.walk(cx, next);
                perils::arrive(cx, model)?;
            }
        }
        if self.can_go_on(cx) {
            self.walk(cx, to);
        }
        Ok(())
    }

    fn walk(&mut self, cx: &mut Game, to: usize) {
        let (from, trip) = (self.pace, self.trip);
        if to <= from {
            return;
        }
        let Route { model, path, end } = trip.part(from, to);
        cx.emit(Event::Moved(model, path, end.facing));
        let is_vehicle = !cx.profile(model).is_infantry();
        let state = cx.model_mut(model);
        state.pay_for_leg(trip.paces[to].cost - trip.paces[from].cost);
        state.moved += trip.length_between(from, to);
        state.clear(Status::Disengaged);
        for pair in trip.paces[from..=to].windows(2).filter(|_| is_vehicle) {
            if pair[0].base.at == pair[1].base.at {
                state.stack(Status::Pivoted);
                state.clear(Status::Rolling);
            } else {
                state.set(Status::Rolling);
            }
        }
        self.pace = to;
    }
}
