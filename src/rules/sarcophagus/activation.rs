//! A model's activation: what happens just before its first AP, and after its last.

use super::checks::tests_grit;
use super::common::*;
use super::fighter::{Malfunction, Stage};
use super::injury::{self, Source, Wound};
use super::{feats, morale, neutrals, traits};

/// Whether it belongs to the acting Group or has joined it, and may still spend AP.
pub fn is_due(world: &World, model: ModelId) -> bool {
    match world[model].duty.stage {
        Stage::Waiting => world.state.acting == Some(world.board[model].unit),
        Stage::Active => true,
        Stage::Done => false,
    }
}

/// Gives it its AP and fresh weapons, so that its offers are right before it has activated.
pub fn ready(fighter: &mut Fighter) {
    fighter.ap = fighter.full_ap();
    forget_uses(fighter);
    for carried in &mut fighter.weapons {
        if carried.printed().rating(Tag::Reload) > 0 {
            carried.reloading = 0;
        }
    }
}

/// RoF and rerolls are counted within one activation.
fn forget_uses(fighter: &mut Fighter) {
    for carried in &mut fighter.weapons {
        carried.uses = 0;
        carried.deadly_rerolls = 0;
        carried.precise_rerolls = 0;
    }
}

/// Whether activating may change what it can do, so that its player should see the outcome first.
pub fn is_eventful(world: &World, model: ModelId) -> bool {
    let fighter = &world[model];
    let is_pending = |effect| {
        matches!(
            effect,
            Effect::Winded | Effect::Maddened | Effect::Regenerating(_)
        )
    };
    let is_lasting = |status: &Status| {
        matches!(
            status,
            Status::Downed | Status::Bound | Status::Snared | Status::Heartstopped
        )
    };
    !fighter.body.statuses.iter().all(is_lasting)
        || fighter.effects().any(is_pending)
        || will_malfunction(fighter)
        || traits::acts_on_waking(world, model)
}

/// Does nothing if it has activated already.
pub fn wake(cx: &mut Cx, model: ModelId) -> Step {
    if cx[model].duty.stage != Stage::Waiting {
        return Ok(());
    }
    let fighter = &mut cx[model];
    fighter.duty.stage = Stage::Active;
    ready(fighter);
    fighter.expire(Until::ActivationBegins);
    let had_prep = std::mem::take(&mut fighter.has_prep);
    feats::on_waking(cx, model);
    traits::on_waking(cx, model, had_prep)?;
    let sequence = [
        regenerate,
        injury::bleed,
        fester,
        lose_ap,
        malfunction,
        rage,
        morale::keep_running,
    ];
    for rule in sequence {
        if !cx.is_present(model) || cx[model].is(Status::Shock) {
            cx[model].ap = 0;
            return Ok(());
        }
        rule(cx, model)?;
    }
    Ok(())
}

/// As its Group finishes. A model that has spent nothing activates first.
pub fn finish(cx: &mut Cx, model: ModelId) -> Step {
    if cx.is_present(model) {
        wake(cx, model)?;
        traits::on_finishing(cx, model);
    }
    let fighter = &mut cx[model];
    fighter.duty.stage = Stage::Done;
    fighter.ap = 0;
    forget_uses(fighter);
    fighter.expire(Until::ActivationEnds);
    Ok(())
}

fn regenerate(cx: &mut Cx, model: ModelId) -> Step {
    let fighter = &cx[model];
    let wielded = fighter
        .ready_slots()
        .filter_map(|slot| fighter[slot].printed().rolled(Tag::Regenerate));
    let mut amounts: Vec<_> = wielded.map(|amount| (amount, 1)).collect();
    let dose = fighter.effects().find_map(|effect| match effect {
        Effect::Regenerating(amount) => Some(amount),
        _ => None,
    });
    if let Some(amount) = dose {
        cx[model].lift(Effect::Regenerating(amount));
        amounts.push((amount, traits::healing_rate(&cx[model])));
    }
    for (amount, rate) in amounts {
        if cx[model].hurt_parts().next().is_some() {
            let healing = cx.roll_amount(model, "regeneration", amount)?;
            injury::heal(cx, model, healing * rate)?;
        }
    }
    Ok(())
}

/// Poison, Blight and Virus.
fn fester(cx: &mut Cx, model: ModelId) -> Step {
    let poisoned = Part::ALL.map(|part| Wound {
        part,
        damage: cx[model].stacks(Status::Poison(part)) as i32,
    });
    if poisoned.iter().any(|wound| wound.damage > 0) && !tests_grit(cx, model, "poison")? {
        injury::inflict(cx, model, &poisoned, Source::default())?;
    }
    if succumbs(cx, model, Status::Blight)? {
        let by = cx.roll_d(3, model, "blight")?;
        cx[model].undergo(Effect::Blighted(by), Until::ActivationEnds);
    }
    let traits = cx[model].traits.clone();
    if !traits.is_empty() && succumbs(cx, model, Status::Virus)? {
        let muted = cx.pick(Roll::plain(model, "which trait"), &traits)?;
        cx[model].undergo(Effect::Muted(muted), Until::ActivationBegins);
        cx.note(model, format!("cannot use {}", muted.name()));
    }
    Ok(())
}

fn succumbs(cx: &mut Cx, model: ModelId, status: Status) -> Step<bool> {
    Ok(cx.is_present(model) && cx[model].is(status) && !tests_grit(cx, model, status.name())?)
}

fn lose_ap(cx: &mut Cx, model: ModelId) -> Step {
    let mut lost = i32::from(succumbs(cx, model, Status::Toxin)?);
    while cx[model].lift(Effect::Winded) {
        lost += 1;
    }
    let is_concussed = cx[model].is(Status::Concussed);
    if is_concussed {
        cx[model].shed(Status::Concussed);
        lost += cx.roll_d(3, model, "concussion")?;
    }
    if lost > 0 {
        cx.note(model, format!("loses {lost} AP"));
    }
    cx[model].ap = (cx[model].ap.min(cx[model].full_ap()) - lost).max(0);
    if is_concussed && cx[model].ap == 0 {
        injury::knock_down(cx, model)?;
    }
    Ok(())
}

fn will_malfunction(fighter: &Fighter) -> bool {
    let is_headless = fighter.felt_harm(Part::Head) == Harm::Destroyed;
    fighter.is_by_nature(Nature::Drone) && (is_headless || fighter.is_under(Effect::Glitching))
}

fn malfunction(cx: &mut Cx, model: ModelId) -> Step {
    if !will_malfunction(&cx[model]) {
        return Ok(());
    }
    let (fault, told) = match cx.roll_d(12, model, "malfunction")? {
        1..=3 => (Malfunction::Haywire, "goes haywire"),
        4..=6 => (Malfunction::Fried, "is fried"),
        7..=9 => (Malfunction::LockedUp, "locks up"),
        _ => (Malfunction::Reboot, "reboots"),
    };
    cx.note(model, told);
    let until = if fault == Malfunction::Reboot {
        Until::ActivationBegins
    } else {
        Until::ActivationEnds
    };
    cx[model].undergo(Effect::Malfunction(fault), until);
    match fault {
        Malfunction::Haywire => {
            let others = cx.everyone().filter(|&other| other != model);
            neutrals::run_amok(cx, model, cx.nearest(model, others), false)?;
        }
        Malfunction::Reboot => (cx[model].ap, cx[model].has_prep) = (0, true),
        Malfunction::Fried | Malfunction::LockedUp => {}
    }
    Ok(())
}

fn rage(cx: &mut Cx, model: ModelId) -> Step {
    if cx[model].lift(Effect::Maddened) {
        cx.note(model, "turns on its nearest ally");
        neutrals::run_amok(cx, model, cx.nearest(model, cx.allies(model)), true)?;
    }
    Ok(())
}
