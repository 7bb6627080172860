//! Damage rolls, saves, wounds and the removal of casualties.

use super::armoury::Trait;
use super::attack::{Attack, Protection};
use super::profile::Role;
use super::state::Readiness;
use super::{Battle, Cx, abilities, morale, vehicles, victory};
use crate::engine::{Event, Fate, ModelId, Step};
use crate::rules::void_system::{Harm, HarmLabels};

/// A hit that has found its victim.
#[derive(Debug, Clone, Copy)]
pub struct Hit {
    pub by: ModelId,
    pub victim: ModelId,
    /// The face that scored it; none under a template that needs no roll.
    pub face: Option<i32>,
    pub protection: Protection,
}

pub fn resolve(cx: &mut Cx, attack: &Attack, hit: Hit) -> Step {
    let Some(victim) = cx.stand_in(hit.victim) else {
        return Ok(());
    };
    let profile = cx.profile(victim);
    let (harm, dice) = (
        attack.harm(profile, hit.protection),
        attack.damage_dice(hit.face, profile),
    );
    let wounds = roll_harm(cx, hit.by, victim, &harm, dice)?;
    match wounds {
        0 => Ok(()),
        _ if attack.weapon.is(Trait::KnocksOver) => {
            cx.note(victim, "is knocked over, and its unit loses its turn");
            let unit = cx.board[victim].unit;
            cx.state_mut()[unit].turn.readiness = Readiness::Activated;
            Ok(())
        }
        _ => wound(cx, victim, wounds, hit.by, attack.is_melee),
    }
}

/// The wounds that are left after damage rolls and saves.
pub fn roll_harm(cx: &mut Cx, by: ModelId, victim: ModelId, harm: &Harm, dice: u32) -> Step<u32> {
    const LABELS: HarmLabels = HarmLabels {
        damage: "to damage",
        burning: "to burn on",
        cover: "cover",
        armour: "heavy armour",
    };
    harm.roll(cx, (by, victim), dice, &LABELS)
}

/// Wounds beyond a model's last are lost, unless its squad pools them.
pub fn wound(cx: &mut Cx, victim: ModelId, wounds: u32, by: ModelId, in_combat: bool) -> Step {
    let unit = cx.board[victim].unit;
    let is_shaken_by_it = !in_combat && !cx.is_engaged(unit);
    let (mut wounds, mut has_fallen) = (wounds as u16, false);
    while let Some(model) = cx.stand_in(victim).filter(|_| wounds > 0) {
        wounds += take_over_carried_wounds(cx, model);
        let lost = wounds.min(cx.board[model].wounds);
        wounds -= lost;
        abilities::collapse_portal(cx, model);
        let status = &mut cx.state_mut()[unit];
        (status.struck_by, status.turn.wounded) = (Some(by), true);
        if cx.wound(model, lost) == 0 {
            has_fallen = true;
            remove(cx, model, Fate::Killed, Some(by))?;
        }
    }
    if is_shaken_by_it {
        morale::note_losses(cx, unit, has_fallen);
    }
    Ok(())
}

/// A squad's left-over wounds move to whichever of its models is hit next.
fn take_over_carried_wounds(cx: &mut Cx, model: ModelId) -> u16 {
    let lost_by = |mate: ModelId| cx.board[mate].card.wounds - cx.board[mate].wounds;
    let carrier = cx
        .pool(model)
        .find(|&mate| mate != model && lost_by(mate) > 0);
    let Some((mate, carried)) = carrier.map(|mate| (mate, lost_by(mate))) else {
        return 0;
    };
    cx.emit(Event::Healed(mate, carried));
    carried
}

/// Takes a model out of the game, with all that goes with it.
pub fn remove(cx: &mut Cx, model: ModelId, fate: Fate, by: Option<ModelId>) -> Step {
    let unit = cx.board[model].unit;
    vehicles::abandon(cx, unit, by)?;
    abilities::collapse_portal(cx, model);
    abilities::lift_shells(cx, model);
    cx.remove(model, fate, by);
    victory::score_loss(cx, model, by);
    let left: Vec<_> = cx.survivors(unit).map(|it| it.id).collect();
    match left[..] {
        [gun] if cx.is_gun(gun) => remove(cx, gun, fate, by),
        _ => Ok(()),
    }
}

impl Battle {
    /// The living models with which this one pools its wounds, itself among them.
    fn pool(&self, model: ModelId) -> impl Iterator<Item = ModelId> {
        let pools = |model| {
            let profile = self.profile(model);
            profile.stats.wounds > 1 && profile.role != Role::Individual
        };
        self.models(self.board[model].unit)
            .filter(move |&mate| pools(model) && pools(mate))
    }

    /// Who takes a wound meant for this model, which may have fallen already.
    fn stand_in(&self, model: ModelId) -> Option<ModelId> {
        let cheapest_mate = || self.pool(model).min_by_key(|&mate| self.profile(mate).cost);
        Some(model)
            .filter(|&model| self.board[model].is_on_table())
            .or_else(cheapest_mate)
    }
}
