//! What players are shown: cards and marks.

use super::armoury::{Trait, Weapon};
use super::forecast::tactics;
use super::orders::Order;
use super::profile::{self, Profile, Special};
use super::scenario::Victory;
use super::state::{Readiness, Shock};
use super::{World, victory};
use crate::engine::{Badge, Card, Mark, ModelId, Role, Subject};
use crate::id::Text;

/// A veteran's calibre comes first, where a narrow roster does not cut it off.
pub fn roster_name(profile: &Profile) -> String {
    match profile.calibre.count() {
        0 => profile.name.clone(),
        calibre => format!("CAL{calibre} {}", profile.name),
    }
}

pub fn card(profile: &Profile) -> Card {
    let calibre = [("CAL", profile.calibre.bonus())];
    let stats = profile.stats.labelled().into_iter().chain(calibre);
    let weapons = profile.equipment().map(|slot| weapon_line(&profile[slot]));
    let traits = profile.equipment().flat_map(|slot| &profile[slot].traits);
    let rules = profile.rules.iter().map(Special::to_string);
    Card {
        model: Some(profile.id.clone()),
        name: profile.name.clone().into(),
        role: role(profile),
        footprint: profile.footprint(),
        height: profile.height(),
        wounds: profile.stats.wounds.into(),
        worth: profile.cost,
        stats: stats
            .map(|(name, it)| (name.into(), it.to_string().into()))
            .collect(),
        weapons: weapons.collect(),
        rules: rules
            .chain(traits.map(Trait::to_string))
            .map(Text::from)
            .collect(),
        tactics: tactics(profile),
    }
}

fn weapon_line(weapon: &Weapon) -> (Text, Text) {
    let figures = match (weapon.direct_template(), weapon.lines.short) {
        (Some(shape), Some(line)) => format!("{} flame, Dam {}", shape.length(), line.dam),
        _ => weapon.lines.to_string(),
    };
    (weapon.name.clone().into(), figures.into())
}

fn role(profile: &Profile) -> Role {
    match profile.role {
        _ if profile.leads => Role::Leader,
        profile::Role::Core => Role::Trooper,
        profile::Role::Support if !tactics(profile).melee => Role::Gunner,
        profile::Role::Support | profile::Role::Officer => Role::Specialist,
    }
}

pub fn marks(world: &World, subject: Subject, marks: &mut Vec<Mark>) {
    match subject {
        Subject::Model(model) if world.stands(model) => model_marks(world, model, marks),
        Subject::Seat(seat) if world.profiles.victory == Victory::MostSurvivors => {
            marks.push(Mark::number(
                "in play",
                victory::points_in_play(world, seat).0,
            ));
        }
        _ => {}
    }
}

fn model_marks(world: &World, model: ModelId, marks: &mut Vec<Mark>) {
    let status = world.status(model);
    let is_done = status.readiness == Readiness::Spent && world.board.active() != model.into();
    let flag = |label, badge| Mark::flag(label).badged(badge);
    match status.order.map(order_mark) {
        _ if is_done => marks.push(flag("activated", Badge::Done)),
        Some(order) if world.state.orders_are_secret() => marks.push(order.in_secret()),
        order => marks.extend(order),
    }
    let flags = [
        (status.panicked, "panicked", Badge::Shaken),
        (
            status.shock == Shock::LosesThisTurn,
            "shocked",
            Badge::Shaken,
        ),
        (
            status.shock == Shock::LosesNextTurn,
            "loses next turn",
            Badge::Shaken,
        ),
        (world.is_engaged(model), "engaged", Badge::Engaged),
    ];
    let raised = flags.into_iter().filter(|(is_raised, ..)| *is_raised);
    marks.extend(raised.map(|(_, label, badge)| flag(label, badge)));
    marks.extend(victory::is_target(world, model).then(|| Mark::flag("target")));
    marks.extend(
        world
            .is_lying_low(world.post(model))
            .then(|| Mark::flag("lying low")),
    );
}

fn order_mark(order: Order) -> Mark {
    Mark::flag(order.name()).badged(Badge::Sign(match order {
        Order::OverWatch => 'W',
        Order::SnapFire => 'S',
        Order::LockFire => 'L',
    }))
}

pub fn percent(chance: f64) -> String {
    format!("{:.0}%", chance * 100.0)
}
