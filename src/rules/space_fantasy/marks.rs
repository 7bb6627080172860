//! The counters that lie beside units.

use super::leadership::{heirs, wounds_to_suppress};
use super::state::Stun;
use super::{Cx, World, clash};
use crate::engine::{Badge, Change, Mark, Ruling, Subject, UnitId};

/// What a referee may put on a model's unit, or take off it.
pub const BY_HAND: &[&str] = &[
    "suppressed",
    "cowering",
    "stunned",
    "immobilized",
    "unbuttoned",
];

pub fn add(world: &World, subject: Subject, marks: &mut Vec<Mark>) {
    match subject {
        Subject::Seat(seat) => {
            marks.push(Mark::number(
                "Activation Dice",
                world.state.pools[seat.index()].into(),
            ));
        }
        Subject::Unit(unit) if world.strength(unit) > 0 => add_for_unit(world, unit, marks),
        Subject::Model(model) => {
            let unit = world.board[model].unit;
            let leads = world.state[unit].leader == model && world.board[model].is_on_table();
            marks.extend(
                (leads && world.board[unit].members.len() > 1).then(|| Mark::flag("leader")),
            );
            let aims = world.state.aims.iter().filter(|aim| aim.by == model);
            marks.extend(aims.map(|aim| Mark::words("aim", aim.target.to_string())));
        }
        Subject::Unit(_) | Subject::Table => {}
    }
}

fn add_for_unit(world: &World, unit: UnitId, marks: &mut Vec<Mark>) {
    let state = &world.state[unit];
    let doubled = world
        .members(unit)
        .any(|member| world.state.models[member].doubled);
    let charging = world
        .state
        .charges
        .iter()
        .any(|(charger, _)| *charger == unit);
    let flags = [
        (state.suppressed, "Suppressed", Badge::Shaken),
        (state.stun.is_some(), "Stunned", Badge::Shaken),
        (state.held, "in melee", Badge::Engaged),
        (state.cowering, "Cowering", Badge::Prone),
        (state.immobilized, "Immobilized", Badge::Sign('x')),
        (state.unbuttoned, "Unbuttoned", Badge::Sign('^')),
        (charging, "charging", Badge::Sign('!')),
        (state.phase.done, "done", Badge::Done),
        (doubled, "double speed", Badge::Sign('>')),
    ];
    let shown = flags.into_iter().filter(|(holds, ..)| *holds);
    marks.extend(shown.map(|(_, label, badge)| Mark::flag(label).badged(badge)));
    if state.phase.wounds > 0 && !state.suppressed {
        let needed = wounds_to_suppress(state.phase.began_with);
        marks.push(Mark::gauge(
            "under fire",
            state.phase.wounds.min(needed) as i32,
            needed as i32,
        ));
    }
    let doctrines = world.profiles.doctrines(world.seat_of(unit)).iter();
    let active = doctrines.filter(|teaching| state.phase.doctrines.contains(teaching.doctrine));
    marks.extend(active.map(|teaching| Mark::flag(teaching.name.clone())));
}

pub fn refereed(cx: &mut Cx, ruling: &Ruling) {
    let unit = cx.board[ruling.model].unit;
    match &ruling.change {
        Change::Mark(mark) => set(cx, unit, mark.as_str(), true),
        Change::Unmark(mark) => set(cx, unit, mark.as_str(), false),
        _ => cx.state_mut().models[ruling.model].set_out_from = None,
    }
    if let Some(&heir) = heirs(cx, unit).first() {
        cx.state_mut()[unit].leader = heir;
    }
    clash::note_contact(cx);
}

/// A marker that the unit cannot have is ignored.
fn set(cx: &mut Cx, unit: UnitId, mark: &str, is_on: bool) {
    let (is_vehicle, has_hatches) = (cx.is_vehicle(unit), cx.profile(unit.model(0)).has_hatches());
    let state = &mut cx.state_mut()[unit];
    match mark {
        "suppressed" => state.suppressed = is_on,
        "cowering" if !is_vehicle => state.cowering = is_on,
        "stunned" if is_vehicle => state.stun = is_on.then_some(Stun::Fresh),
        "immobilized" if is_vehicle => state.immobilized = is_on,
        "unbuttoned" if has_hatches => state.unbuttoned = is_on,
        _ => {}
    }
}
