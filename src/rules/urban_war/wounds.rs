//! From a hit to a casualty: damage, saves, and weapons that blow up.

use super::armoury::Trait;
use super::attack::{blast_harm, explosion_roll};
use super::shooting::templates::Blast;
use super::{Cx, morale, victory};
use crate::engine::{Fate, ModelId, Roll, Step};
use crate::rules::void_system::{Harm, HarmLabels, TemplateShape};

/// One hit, about to be rolled for.
#[derive(Debug, Clone)]
pub struct Hit {
    pub by: ModelId,
    pub victim: ModelId,
    pub harm: Harm,
    pub damage_dice: u32,
}

impl Hit {
    /// A hit from shooting also shocks, and may set off what the victim carries.
    pub fn land_as_shot(&self, cx: &mut Cx) -> Step {
        let Self { by, victim, .. } = *self;
        self.land(cx)?;
        cx.state_mut().pending.shock_checks.insert(victim);
        if cx.profile(victim).carries(Trait::Volatile)
            && cx.are_enemies(by, victim)
            && cx
                .test(Roll::plain(by, "explosion"), explosion_roll())?
                .passed
        {
            explode(cx, victim, by)?;
        }
        Ok(())
    }

    /// Returns the wounds that the victim loses.
    pub fn land(&self, cx: &mut Cx) -> Step<u16> {
        let Self { by, victim, .. } = *self;
        cx.status_mut(victim).was_hit = true;
        let lost = self.unsaved_wounds(cx)?.min(cx.board[victim].wounds.into()) as u16;
        let left = cx.wound(victim, lost);
        if left == 0 {
            kill(cx, victim, by);
        } else if lost > 0 && left * 2 < cx.board[victim].card.wounds && !cx.is_engaged(victim) {
            morale::owe_a_check(cx, victim);
        }
        Ok(lost)
    }

    fn unsaved_wounds(&self, cx: &mut Cx) -> Step<u32> {
        const LABELS: HarmLabels = HarmLabels {
            damage: "damage",
            burning: "damage",
            cover: "cover save",
            armour: "armour save",
        };
        self.harm
            .roll(cx, (self.by, self.victim), self.damage_dice, &LABELS)
    }
}

fn kill(cx: &mut Cx, victim: ModelId, by: ModelId) {
    if cx.stands(victim) {
        morale::witness_death(cx, victim);
        victory::record_kill(cx, victim, by);
        cx.remove(victim, Fate::Killed, Some(by));
    }
}

fn explode(cx: &mut Cx, bearer: ModelId, by: ModelId) -> Step {
    cx.note(bearer, "explodes");
    cx.wound(bearer, u16::MAX);
    kill(cx, bearer, by);
    let blast = Blast::circle(cx, TemplateShape::SmallCircle, cx.board[bearer].base);
    blast.show(cx);
    let hit = |victim| Hit {
        by,
        victim,
        harm: blast_harm(cx.exposed(cx.post(victim), blast.source)),
        damage_dice: 1,
    };
    let hits: Vec<_> = blast.victims(cx).into_iter().map(hit).collect();
    hits.iter().try_for_each(|hit| hit.land(cx).map(drop))
}
