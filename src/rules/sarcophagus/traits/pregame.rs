//! The traits that act before the first Table Turn, and a Leader's head start.

use crate::rules::sarcophagus::choices::Pick;
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::lists::{ABILITIES, TRAITS};
use crate::rules::sarcophagus::movement::{self, Stride};
use crate::rules::sarcophagus::{setup, sheet};

const GRENADES_OF_AN_IMP: usize = 3;
const IDLE_IN_A_SINGLE_GAME: [Trait; 2] = [Trait::CantTakeItWithYou, Trait::ShallowGrave];

pub fn before_deployment(cx: &mut Cx, model: ModelId) -> Step {
    if cx[model].is_leader() && !cx.profiles.options.is_campaign {
        head_start(cx, model)?;
    }
    for source in cx[model].traits.clone() {
        bank(cx, model, source)?;
    }
    if cx[model].has(Trait::MinionProtocol) {
        for _ in 0..GRENADES_OF_AN_IMP {
            let picks = cx.profiles.grenades.iter().map(|gear| {
                Pick(
                    gear.id.clone().into(),
                    gear.name.clone().into(),
                    gear.clone(),
                )
            });
            if let Some(grenade) = cx.choose(model, "load a grenade", picks.collect())? {
                cx[model].pack(&grenade);
            }
        }
        sheet::refresh(cx, model);
    }
    if cx[model].has(Trait::Deceiver) {
        let (fighter, group) = (cx[model].clone(), cx.board[model].unit);
        let decoy = setup::reinforce(cx, group, vec![fighter])[0];
        (cx[model].duty.double, cx[decoy].duty.double) = (Some(decoy), Some(model));
    }
    Ok(())
}

/// A Leader whose force file gives it no trait or no ability rolls for one.
fn head_start(cx: &mut Cx, model: ModelId) -> Step {
    if cx[model].traits.iter().all(|own| own.is_innate()) {
        let faces = cx.rolls(Roll::plain(model, "trait"), D20, 2)?;
        let mut rolled = TRAITS.rolled_on_any_table(faces[0], faces[1]);
        rolled.retain(|it| !IDLE_IN_A_SINGLE_GAME.contains(it));
        let chosen = cx.choose(model, "choose a trait", picks_of_traits(rolled))?;
        cx[model].traits.extend(chosen);
        sheet::refresh(cx, model);
    }
    if cx[model].abilities.is_empty() {
        let faces = cx.rolls(Roll::plain(model, "ability"), D20, 3)?;
        let rolled = ABILITIES
            .iter()
            .zip(1..)
            .filter(|(_, face)| faces.contains(face));
        let picks = rolled
            .map(|(entry, _)| Pick(entry.rule.id().into(), entry.rule.name().into(), entry.rule));
        let chosen = cx.choose(model, "choose an ability", picks.collect())?;
        cx[model].abilities.extend(chosen);
        sheet::refresh(cx, model);
    }
    Ok(())
}

fn picks_of_traits(traits: Vec<Trait>) -> Vec<Pick<Trait>> {
    traits
        .into_iter()
        .map(|it| Pick(it.id().into(), it.name().into(), it))
        .collect()
}

/// Lays in the uses that a trait has for the sortie.
fn bank(cx: &mut Cx, model: ModelId, source: Trait) -> Step {
    let uses = match source {
        Trait::Contingencies | Trait::ItWontDie => cx.roll_d(3, model, "rerolls")?,
        Trait::CunningTyrant => 1,
        Trait::WhoGoesThere => {
            cx[model].undergo(Effect::Concealed, Until::SortieEnds);
            return Ok(());
        }
        _ => return Ok(()),
    };
    let uses = uses + cx[model].profile.level;
    cx[model]
        .banked
        .extend(std::iter::repeat_n(source, uses as usize));
    Ok(())
}

/// As a model first stands on the table, whether from the start or out of reserve.
pub fn on_arrival(cx: &mut Cx, model: ModelId) -> Step {
    if cx[model].has(Trait::TakingLives) {
        let known = cx.foes(model).filter(|&foe| !cx[foe].duty.is_disguised);
        let on_show: Vec<_> = known.flat_map(|foe| cx[foe].traits.clone()).collect();
        let traits = TRAITS
            .earned()
            .map(|entry| entry.rule)
            // It is too late to set a decoy down.
            .filter(|&it| it != Trait::Deceiver)
            .filter(|it| on_show.contains(it) && !cx[model].traits.contains(it));
        trade(cx, model, Trait::TakingLives, traits.collect())?;
    }
    if cx[model].has(Trait::TonightYou) {
        let mut foes: Vec<_> = cx.foes(model).collect();
        foes.sort_by_key(|&foe| cx.board.gap(model, foe));
        if let Some(foe) = cx.choose(model, "name its quarry", cx.picks_of(foes))? {
            cx[model].undergo(Effect::Quarry(foe), Until::SortieEnds);
        }
    }
    if cx[model].has(Trait::Masquerade) && cx[model].duty.masked_with.is_none() {
        let is_alike = |&ally: &ModelId| {
            cx[ally].side == cx[model].side
                && cx[ally].profile.size == cx[model].profile.size
                && cx[ally].duty.masked_with.is_none()
        };
        let allies = cx.picks_of(cx.allies(model).filter(is_alike));
        if let Some(ally) =
            cx.choose_or_not(model, "masquerade", "look just like an ally?", allies)?
        {
            (cx[model].duty.masked_with, cx[ally].duty.masked_with) = (Some(ally), Some(model));
        }
    }
    Ok(())
}

pub fn after_deployment(cx: &mut Cx, model: ModelId) -> Step {
    on_arrival(cx, model)?;
    if cx[model].has(Trait::Bushwack) && cx.is_present(model) {
        let stride = Stride::free(model, cx.speed(model) * 3 / 2).avoiding_foes();
        if !movement::offer(cx, stride, "bushwack", |_, _| true)? {
            setup::offer_redeployment(cx, model)?;
        }
    }
    Ok(())
}

/// Lets a model give up one trait for one of some others.
pub(super) fn trade(cx: &mut Cx, model: ModelId, old: Trait, others: Vec<Trait>) -> Step {
    let prompt = format!("trade {} for another trait?", old.name());
    if let Some(new) = cx.choose_or_not(model, "trade-trait", prompt, picks_of_traits(others))? {
        cx[model].trade_trait(old, new);
        bank(cx, model, new)?;
        sheet::refresh(cx, model);
    }
    Ok(())
}
