//! The markers that lie beside a unit.

use super::Battle;
use super::profile::Damage;
use super::state::Readiness;
use crate::engine::{Badge, Mark, UnitId};

pub fn of_unit(battle: &Battle, unit: UnitId, marks: &mut Vec<Mark>) {
    if battle.survivors(unit).next().is_none() {
        return;
    }
    let status = &battle.state[unit];
    let is_active = battle
        .state
        .activation
        .as_ref()
        .is_some_and(|it| it.unit == unit);
    let is_done = status.turn.readiness == Readiness::Activated && !is_active;
    let is_engaged = battle.is_engaged(unit);
    let panic = if battle.is_vehicle(unit) {
        "shaken"
    } else {
        "panicked"
    };
    let flags = [
        (status.panicked, panic, Some(Badge::Shaken)),
        (is_engaged, "engaged", Some(Badge::Engaged)),
        (
            status.turn.readiness == Readiness::Holding,
            "holding",
            Some(Badge::Holding),
        ),
        (is_done, "activated", Some(Badge::Done)),
        (
            status.shell.is_some(),
            "power shell",
            Some(Badge::Sign('O')),
        ),
        (status.hunted, "hunted", Some(Badge::Sign('X'))),
        (status.turn.moved && !is_done, "moved", None),
        (status.turn.fought_back && is_engaged, "fought back", None),
        (status.turn.stalled, "stalled", None),
        (status.is_gun_ruined(), "gun ruined", None),
        (status.cowed, "cowed", None),
        (!is_engaged && battle.is_scattered(unit), "scattered", None),
    ];
    for (_, label, badge) in flags.into_iter().filter(|(is_set, ..)| *is_set) {
        marks.push(badge.into_iter().fold(Mark::flag(label), Mark::badged));
    }
    // The badge is what puts it on the roster.
    let aboard = |transport| {
        Mark::words("transport", format!("aboard {transport}")).badged(Badge::Sign('T'))
    };
    marks.extend(status.aboard.map(aboard));
    let passengers = battle.passengers(unit).count() as i32;
    if passengers > 0 {
        let seats = battle.profile(unit.model(0)).seats() as i32;
        marks.push(Mark::gauge("passengers", passengers, seats));
    }
    let lasting = status.damage.iter().filter(|it| !matches!(it, Damage::Gun));
    marks.extend(lasting.map(|result| Mark::words("damage", result.name())));
}
