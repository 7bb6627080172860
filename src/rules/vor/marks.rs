//! What players see beside a model, a unit or a seat.

use super::battle::Battle;
use super::profile::Ability;
use super::state::Status;
use crate::engine::{Badge, Mark, ModelId, Seat, Subject, UnitId};

pub fn marks(battle: &Battle, subject: Subject, marks: &mut Vec<Mark>) {
    match subject {
        Subject::Table => {
            let reports = battle
                .state
                .environment
                .weather
                .iter()
                .map(|it| it.report());
            marks.extend(reports.map(|(title, meaning)| Mark::words(title, meaning)));
        }
        Subject::Seat(seat) => of_seat(battle, seat, marks),
        Subject::Unit(unit) => of_unit(battle, unit, marks),
        Subject::Model(model) if battle.board[model].is_alive() => of_model(battle, model, marks),
        Subject::Model(_) => {}
    }
}

fn of_seat(battle: &Battle, seat: Seat, marks: &mut Vec<Mark>) {
    let (traits, left) = (
        battle.profiles.traits[seat.index()],
        battle.state.rerolls[seat.index()],
    );
    let gauges = [
        ("Morale", left.morale, traits.morale),
        ("Luck", left.luck, traits.luck),
    ];
    let owned = gauges.into_iter().filter(|&(.., full)| full > 0);
    marks.extend(owned.map(|(name, left, full)| Mark::gauge(name, left, full)));
}

fn of_unit(battle: &Battle, unit: UnitId, marks: &mut Vec<Mark>) {
    if !battle.board.members(unit).any(|model| model.is_alive()) {
        return;
    }
    let (state, turn) = (battle.unit(unit), &battle.unit(unit).this_turn);
    marks.extend(
        state
            .panic
            .map(|panic| Mark::flag(panic.name()).badged(Badge::Shaken)),
    );
    if turn.activated && !battle.acting_units().contains(&unit) {
        marks.push(Mark::flag("done").badged(Badge::Done));
    }
    marks.extend(turn.order.map(|order| Mark::flag(order.name())));
    marks.extend(
        turn.spurs
            .iter()
            .map(|spur| Mark::words("spurred", spur.gift())),
    );
    marks.extend(turn.in_stasis.then(|| Mark::flag("in stasis")));
    marks.extend(turn.slowed.then(|| Mark::flag("slowed")));
}

fn of_model(battle: &Battle, model: ModelId, marks: &mut Vec<Mark>) {
    let state = battle.model(model);
    if state.allowance > 0 && !state.is(Status::Holding) {
        marks.push(Mark::gauge("MP", state.mp, state.allowance));
    }
    if state.stride > 0 {
        marks.push(Mark::number("MP to move", state.stride));
    }
    if battle.is_engaged(model) {
        marks.push(Mark::flag("in melee").badged(Badge::Engaged));
    }
    for mark in state
        .statuses
        .iter()
        .filter_map(|&status| of_status(battle, model, status))
    {
        if !marks.contains(&mark) {
            marks.push(mark);
        }
    }
}

fn of_status(battle: &Battle, model: ModelId, status: Status) -> Option<Mark> {
    let count = || battle.model(model).count(status);
    Some(match status {
        Status::Prone => Mark::flag("prone").badged(Badge::Prone),
        Status::Holding => Mark::flag("holding").badged(Badge::Holding),
        Status::Carrying => Mark::flag("carrying").badged(Badge::Sign('$')),
        Status::Hypnotized => Mark::flag("hypnotized").badged(Badge::Shaken),
        Status::Dizzy => Mark::flag("vertigo").badged(Badge::Shaken),
        Status::Stalled => Mark::flag("stalled").badged(Badge::Shaken),
        Status::Spent(ability) => Mark::words("used", ability.name()),
        Status::Invoked(Ability::Frenzy) => Mark::flag("frenzied"),
        Status::Lost(slot) => Mark::words("lost", battle.weapon(model, slot).name.clone()),
        Status::Rearmed => Mark::flag("heavy weapon ruined"),
        Status::Aboard(transport) => Mark::words("aboard", transport.to_string()),
        Status::Whirling => Mark::flag("in the cyclone"),
        Status::Cowed(by) => Mark::words("cowed", by.to_string()),
        Status::Grudge(unit) => Mark::words("enraged", unit.to_string()),
        Status::BlurFaded => Mark::words("used", Ability::Blur.name()),
        Status::Shocked => Mark::flag("shocked"),
        Status::Orb => Mark::number("orbs", count()),
        Status::Lamed => Mark::flag("half speed"),
        Status::Immobile => Mark::flag("immobilized"),
        Status::Haywire => Mark::number("haywire", -2 * count()),
        _ => return None,
    })
}
