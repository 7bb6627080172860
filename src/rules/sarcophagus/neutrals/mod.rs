//! The neutrals: where they come from, what they notice, and what they do about it.

mod arrival;
mod senses;
mod tactics;
mod ways;

use super::actions::{self, Deed};
use super::common::*;
use super::fighter::{Alertness, Stage};
use super::{activation, secrets};

pub use arrival::{
    Wanted, follow, groups_at_large, is_fighting, summon, summon_at_an_edge, surface,
};
pub use senses::{hear, on_attack, raise_alarm};
pub use tactics::run_amok;

/// What a neutral means to do next, and why.
struct Plan {
    deed: Deed,
    reason: Option<(Intent, &'static str)>,
}

/// Whom a neutral is after, so that the log says so only once.
type Intent = Option<ModelId>;

impl Plan {
    fn plain(deed: Deed) -> Self {
        Self { deed, reason: None }
    }

    fn because(deed: Deed, quarry: Intent, why: &'static str) -> Self {
        Self {
            deed,
            reason: Some((quarry, why)),
        }
    }
}

pub fn begin_group(cx: &mut Cx, group: UnitId) -> Step {
    let members = cx.present_in(group);
    members
        .iter()
        .for_each(|&model| senses::look_out(cx, model));
    if members
        .iter()
        .any(|&model| cx[model].duty.alertness == Alertness::Wandering)
    {
        cx.state_mut().progress.bearing = cx.roll_d(12, group, "wandering")?;
    }
    Ok(())
}

/// One action of the Group's. Says whether there may be another.
pub fn act(cx: &mut Cx, group: UnitId) -> Step<bool> {
    let is_due = |&model: &ModelId| activation::is_due(cx, model);
    let Some(model) = cx.present_in(group).into_iter().find(is_due) else {
        return Ok(false);
    };
    if cx[model].duty.stage == Stage::Waiting {
        secrets::step_forward(cx, model)?;
        activation::wake(cx, model)?;
        return Ok(true);
    }
    senses::look_out(cx, model);
    let Some(Plan { deed, reason }) = tactics::decide(cx, model) else {
        return activation::finish(cx, model).map(|()| true);
    };
    if let Some((quarry, why)) =
        reason.filter(|(quarry, _)| !cx[model].is_under(Effect::Stalking(*quarry)))
    {
        cx[model].undergo(Effect::Stalking(quarry), Until::ActivationEnds);
        cx.note(
            model,
            quarry.map_or_else(
                || why.to_owned(),
                |quarry| format!("goes for {quarry}: {why}"),
            ),
        );
    }
    // Counted, lest an action that the enemy keeps cancelling be tried for ever.
    cx[model].undergo(Effect::Used(Once::Attempt), Until::ActivationEnds);
    actions::perform(cx, &deed).map(|()| true)
}
