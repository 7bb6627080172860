//! Noticing the deeds in a sortie that earn experience and accolades.

use super::attack::Situation;
use super::combat::{Outcome, Strike};
use super::common::*;
use super::lists::WeaponKind;

const ENEMIES_IN_A_BARGAIN: usize = 3;

fn add_those(cx: &mut Cx, model: ModelId, feats: &[(Feat, bool)]) {
    let done = feats.iter().filter(|(_, is_done)| *is_done);
    cx[model].record.feats.extend(done.map(|(feat, _)| *feat));
}

pub fn on_waking(cx: &mut Cx, model: ModelId) {
    if cx.profiles.options.is_campaign {
        cx[model].record.unseen_by = cx.foes(model).filter(|&foe| !cx.sees(foe, model)).collect();
    }
    let is_ailing = cx[model]
        .body
        .statuses
        .iter()
        .any(|it| matches!(it, Status::Bleedout | Status::Poison(_)));
    add_those(cx, model, &[(Feat::BuiltDifferent, is_ailing)]);
}

/// How the target of an attack stood before it.
pub struct Before {
    was_upright: bool,
    was_engaged: bool,
    limbs_destroyed: usize,
}

fn limbs_destroyed(fighter: &Fighter) -> usize {
    Part::ALL
        .into_iter()
        .filter(|&part| part.is_limb() && fighter.harm(part) == Harm::Destroyed)
        .count()
}

impl Before {
    pub fn the_attack_on(world: &World, target: ModelId) -> Self {
        Self {
            was_upright: world[target].is_upright(),
            was_engaged: world.is_engaged(target),
            limbs_destroyed: limbs_destroyed(&world[target]),
        }
    }
}

pub fn after_attack(
    cx: &mut Cx,
    strike: Strike,
    situation: &Situation,
    before: &Before,
    outcome: &Outcome,
) {
    let Strike {
        attacker,
        target,
        slot,
        ..
    } = strike;
    if !cx.are_foes(attacker, target) {
        return;
    }
    let (fighter, victim, is_close) = (&cx[attacker], &cx[target], situation.is_close);
    let has_felled = victim.duty.exit.is_some_and(Exit::is_casualty);
    let has_downed = before.was_upright && !victim.is_upright();
    let has_injured_before = fighter.record.injured.contains(&target);
    let limbs = limbs_destroyed(victim).saturating_sub(before.limbs_destroyed);
    let feats = [
        (
            Feat::Undisputed,
            has_felled && fighter[slot].weapon.kind == WeaponKind::Unarmed,
        ),
        (
            Feat::Headhunter,
            has_felled
                && !is_close
                && outcome
                    .wounds
                    .iter()
                    .any(|it| it.part == Part::Head && it.damage > 0),
        ),
        (Feat::Vulture, has_felled && !before.was_upright),
        (Feat::TheShadow, has_felled && situation.is_flanking),
        (
            Feat::Blitzer,
            has_felled && is_close && fighter.charge().is_some_and(Pace::is_running),
        ),
        (Feat::BlackMamba, has_felled && situation.own_foes >= 2),
        (
            Feat::Wingman,
            (has_felled || has_downed) && !is_close && before.was_engaged,
        ),
        (
            Feat::Vampyr,
            has_felled && !is_close && situation.cover.tier >= Tier::Hard,
        ),
        (
            Feat::OneArmedWolf,
            (has_felled || victim.is(Status::Panicked))
                && is_close
                && fighter.harm(Part::Arms) > Harm::Sound,
        ),
        (
            Feat::Kombatant,
            is_close
                && outcome.toll.injuries + i32::from(has_injured_before) >= 2
                && outcome.toll.injuries > 0,
        ),
        (Feat::Leatherface, limbs >= 1),
        (Feat::Leatherface, limbs >= 2),
    ];
    add_those(cx, attacker, &feats);
    let record = &mut cx[attacker].record;
    record.keep_up(Feat::Stormtrooper, outcome.hits == 0);
    if outcome.toll.injuries > 0 && !has_injured_before {
        record.injured.push(target);
    }
}

/// A Blast or a Spray has hit these.
pub fn on_catching(cx: &mut Cx, attacker: ModelId, caught: impl Iterator<Item = ModelId>) {
    let foes = caught.filter(|&it| cx.are_foes(attacker, it)).count();
    add_those(
        cx,
        attacker,
        &[(Feat::BargainHunter, foes >= ENEMIES_IN_A_BARGAIN)],
    );
}

/// After a fall, which whoever hurt the model last is taken to have caused.
pub fn on_fall(cx: &mut Cx, model: ModelId) {
    if let Some(cause) = cx[model]
        .duty
        .last_hurt_by
        .filter(|&it| cx.are_foes(it, model))
    {
        add_those(
            cx,
            cause,
            &[(Feat::RiskAssessor, !cx.board[model].is_alive())],
        );
    }
}

pub fn on_casualty(cx: &mut Cx, fallen: ModelId, slayer: ModelId) {
    if !cx.are_foes(slayer, fallen) || !cx.is_counted(fallen) {
        return;
    }
    let (fighter, victim) = (&cx[slayer], &cx[fallen]);
    let (is_neutral, is_killed) = (
        victim.side.is_none(),
        victim.duty.exit == Some(Exit::Killed),
    );
    let is_primary = cx.primary_leader(victim.side) == Some(fallen);
    let feats = [
        (
            Feat::ChicagoWay,
            victim
                .record
                .injured
                .iter()
                .any(|&it| cx.board[it].unit == cx.board[slayer].unit),
        ),
        (Feat::ColdSteel, fighter.record.unseen_by.contains(&fallen)),
        (Feat::BadCompany, cx.share_a_feature(slayer, fallen)),
        (Feat::Ganker, victim.is_leader() && !is_primary),
        (Feat::Assassin, is_primary),
        (
            Feat::DarkHorse,
            victim.profile.level >= fighter.profile.level + 2,
        ),
        (Feat::StreetSweeper, is_neutral),
        (Feat::RaidLeader, victim.is_by_nature(Nature::ExtremeThreat)),
        (
            Feat::Revenant,
            is_killed && !is_neutral && fighter.record.was_stabilized,
        ),
        (Feat::BloodDrunk, is_killed && !is_neutral),
        (Feat::TheCollector, true),
        (
            Feat::TheCrowing,
            fighter.harm(Part::Head) == Harm::Destroyed,
        ),
        (
            Feat::Madman,
            fighter.duty.exit.is_some_and(Exit::is_casualty),
        ),
        (Feat::ComebackKid, is_the_last(cx, slayer)),
    ];
    add_those(cx, slayer, &feats);
    cx[slayer].record.felled.push(fallen);
}

/// The only one left of a Group of several.
pub fn is_the_last(world: &World, model: ModelId) -> bool {
    let group = world.board[model].unit;
    world.board[group].members.len() > 1 && world.present_in(group) == [model]
}
