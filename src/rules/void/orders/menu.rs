//! The orders that are open to a unit, and why the others are not.

use super::Deed;
use crate::engine::{Purpose, UnitId};
use crate::rules::void::movement::{self, Gait};
use crate::rules::void::profile::{Damage, Special};
use crate::rules::void::state::{Activation, Phase};
use crate::rules::void::{Battle, Offer, abilities, combat, deployment, shooting, vehicles};

type Reason = Option<&'static str>;

/// What computer players reckon bringing on reserves at, in points.
const WORTH_OF_ARRIVING: f64 = 30.0;

pub fn actor(unit: UnitId) -> Offer {
    Offer::actor(unit, move |battle| verbs(battle, unit))
}

/// Why the unit cannot end its activation yet.
pub fn duty(battle: &Battle, unit: UnitId) -> Reason {
    let activation = battle.activation(unit);
    if must_assault(battle, &activation) {
        Some("must fight or break off")
    } else if must_advance(battle, &activation) {
        Some("must advance: no enemy in SPOMM scan")
    } else {
        None
    }
}

fn must_assault(battle: &Battle, activation: &Activation) -> bool {
    activation.next != Phase::Over && battle.is_engaged(activation.unit)
}

fn must_advance(battle: &Battle, activation: &Activation) -> bool {
    !activation.free_of_spomm && why_immobile(battle, activation).is_none()
}

fn verbs(battle: &Battle, unit: UnitId) -> Vec<Offer> {
    if !battle.is_fielded(unit) {
        let arrive = Offer::to("arrive", "Drop in", deployment::drop_sites(battle, unit));
        return vec![arrive.purpose(Purpose::Deploy).merit(WORTH_OF_ARRIVING)];
    }
    let is_fresh = battle.state.activation.is_none();
    if let Some(check) = battle.opening_check(unit).filter(|_| is_fresh) {
        let activate = Offer::answer("activate", check, Deed::TakeChecks.by(unit));
        return vec![activate.purpose(Purpose::Activate).preferred()];
    }
    let activation = battle.activation(unit);
    let mut verbs = if activation.next == Phase::Over {
        Vec::new()
    } else if must_assault(battle, &activation) {
        in_combat(battle, &activation)
    } else if must_advance(battle, &activation) {
        abilities::spomm_orders(battle, unit)
    } else {
        in_the_open(battle, &activation)
    };
    if !activation.assaulted {
        verbs.extend(vehicles::unloading(battle, unit));
    }
    verbs.extend(abilities::detonation(battle, &activation));
    if is_fresh {
        let skip = Offer::answer("skip", "Do nothing", Deed::End.by(unit));
        verbs.push(skip.purpose(Purpose::Decline).unless(duty(battle, unit)));
    }
    verbs
}

fn in_combat(battle: &Battle, activation: &Activation) -> Vec<Offer> {
    let unit = activation.unit;
    let fight = Offer::to("fight", "Close and fight", Deed::Fight.by(unit).menu());
    let leave = if activation.leaving {
        ordinary_move(unit)
    } else if battle.is_vehicle(unit) {
        let drive_out = Offer::to(
            "drive-out",
            "Drive out of combat",
            Deed::DriveOut.by(unit).menu(),
        );
        drive_out.purpose(Purpose::Recover).cost("parting blows")
    } else {
        let check = battle.command_roll(unit).test().need;
        let break_off = Offer::to("break-off", "Break off", Deed::BreakOff.by(unit).menu());
        break_off
            .purpose(Purpose::Recover)
            .cost(format!("check {check}"))
    };
    vec![
        fight.purpose(Purpose::Fight),
        leave.unless(why_immobile(battle, activation)),
    ]
}

fn ordinary_move(unit: UnitId) -> Offer {
    Offer::to(
        "move",
        "Move",
        movement::menu(unit, &[Gait::Walk, Gait::Rush]),
    )
    .purpose(Purpose::Move)
}

fn in_the_open(battle: &Battle, activation: &Activation) -> Vec<Offer> {
    let unit = activation.unit;
    let has_packs = battle
        .models(unit)
        .all(|model| battle.profile(model).has(Special::PulsePack));
    let (immobile, unfit) = (
        why_immobile(battle, activation),
        why_unfit(battle, activation),
    );

    let mut verbs = vec![ordinary_move(unit).unless(immobile)];
    if immobile.is_none() {
        let leap = movement::menu(unit, &[Gait::Leap]);
        verbs.extend(has_packs.then(|| Offer::to("leap", "Leap", leap).purpose(Purpose::Move)));
        verbs.extend(movement::through_portals(battle, unit));
        verbs.extend(vehicles::boarding(battle, unit));
    }

    let no_shot = why_silent(battle, activation).or(unfit);
    verbs.extend(
        shooting::orders(battle, activation)
            .into_iter()
            .map(|it| it.unless(no_shot)),
    );
    verbs.extend(
        abilities::powers(battle, activation)
            .into_iter()
            .map(|it| it.unless(no_shot)),
    );
    verbs.extend(abilities::closing_portal(battle, activation));
    verbs.extend(abilities::execution(battle, activation));

    let no_charge = unfit.or(why_shelled(battle, unit));
    let charge = |word, label, gait| {
        let targets = move |battle: &Battle| combat::charge_targets(battle, unit, gait);
        Offer::then(word, label, targets)
            .purpose(Purpose::Charge)
            .unless(no_charge)
    };
    verbs.push(charge("charge", "Charge", Gait::Assault));
    verbs.extend(has_packs.then(|| charge("pounce", "Charge by leaping", Gait::Pounce)));

    let too_late = (activation.next > Phase::Hold).then_some("already shooting");
    let hold = Offer::answer("hold", "Hold", Deed::Hold.by(unit)).purpose(Purpose::Hold);
    verbs.push(hold.unless(too_late.or(unfit)));
    verbs
}

fn why_shelled(battle: &Battle, unit: UnitId) -> Reason {
    battle.state[unit].shell.map(|_| "in a power shell")
}

fn why_immobile(battle: &Battle, activation: &Activation) -> Reason {
    let (unit, status) = (activation.unit, &battle.state[activation.unit]);
    first_reason([
        (status.turn.moved, "already moved"),
        (
            activation.next > Phase::Move,
            "too late: moving comes first",
        ),
        (status.turn.stalled, "stalled"),
        (status.times(Damage::Legs) > 1, "immobilised"),
        (
            battle.models(unit).all(|it| battle.holds_portal(it)),
            "holding a portal open",
        ),
    ])
    .or(why_shelled(battle, unit))
}

/// Why it can neither hold, shoot nor charge.
fn why_unfit(battle: &Battle, activation: &Activation) -> Reason {
    let unit = activation.unit;
    first_reason([
        (battle.is_panicked(unit), "panicked"),
        (activation.scattered, "chain broken: a gap is over 2\""),
        (!activation.free_of_spomm, "no enemy in SPOMM scan"),
        (
            battle.models(unit).all(|it| battle.holds_portal(it)),
            "holding a portal open",
        ),
    ])
}

fn why_silent(battle: &Battle, activation: &Activation) -> Reason {
    let has_shot = (activation.next > Phase::Shoot).then_some("already fired");
    has_shot.or(why_shelled(battle, activation.unit))
}

fn first_reason<const N: usize>(reasons: [(bool, &'static str); N]) -> Reason {
    reasons
        .into_iter()
        .find_map(|(applies, reason)| applies.then_some(reason))
}
