//! The traits that bear on rerolls, GRIT and morale.

use crate::rules::sarcophagus::common::*;

/// Offers It Won't Die against a roll that has succeeded, and says whether it was taken.
pub fn force_reroll(
    cx: &mut Cx,
    roller: ModelId,
    against: Option<ModelId>,
    label: &str,
) -> Step<bool> {
    let is_concerned = |&it: &ModelId| {
        cx[it].has_banked(Trait::ItWontDie) && (against == Some(it) || cx.is_within(it, roller, 6))
    };
    let Some(holder) = cx.foes(roller).find(is_concerned) else {
        return Ok(false);
    };
    let prompt = format!("force {roller} to reroll its {label}?");
    spends(
        cx,
        holder,
        Trait::ItWontDie,
        "it-wont-die",
        prompt,
        against == Some(holder),
    )
}

/// Offers Contingencies for a roll that has failed.
pub fn buy_reroll(cx: &mut Cx, roller: ModelId, label: &str) -> Step<bool> {
    if !cx[roller].has_banked(Trait::Contingencies) {
        return Ok(false);
    }
    spends(
        cx,
        roller,
        Trait::Contingencies,
        "contingencies",
        format!("reroll its {label}?"),
        true,
    )
}

fn spends(
    cx: &mut Cx,
    model: ModelId,
    source: Trait,
    topic: &'static str,
    prompt: String,
    default: bool,
) -> Step<bool> {
    let spends = cx.may(model, topic, prompt, default)?;
    if spends {
        cx[model].draw_on(source);
    }
    Ok(spends)
}

/// Spends the reroll of a save that an Aberrant's aura gives, if there is one.
pub fn adapts(cx: &mut Cx, model: ModelId) -> bool {
    let adapts = !cx[model].has_used(Once::Trait(Trait::AdaptiveOutcast))
        && cx.is_inspired(model, Trait::AdaptiveOutcast);
    if adapts {
        cx[model].spend_trait(Trait::AdaptiveOutcast, Until::TurnEnds);
    }
    adapts
}

pub fn passes_grit_unrolled(world: &World, model: ModelId) -> Option<Trait> {
    let holds = |&source: &Trait| match source {
        Trait::KnowYourPlace => {
            world.is_engaged(model)
                || world
                    .allies_within(model, 6)
                    .iter()
                    .any(|&it| world[it].has(Trait::BrazenReaver))
        }
        Trait::BrazenReaver => world.allies_within(model, 12).len() >= 2,
        Trait::NaturalBornKiller => !world.allies_within(model, 6).is_empty(),
        _ => false,
    };
    world[model]
        .traits
        .iter()
        .copied()
        .filter(|&it| world[model].has(it))
        .find(holds)
}

/// Says whether a groupmate's Iron Discipline turns the failure into a pass.
pub fn on_failed_grit(cx: &mut Cx, model: ModelId) -> Step<bool> {
    let is_stern = |&mate: &ModelId| mate != model && cx[mate].has_unspent(Trait::IronDiscipline);
    let mate = cx
        .present_in(cx.board[model].unit)
        .into_iter()
        .find(is_stern);
    if let Some(mate) = mate
        && cx.may(
            mate,
            "iron-discipline",
            format!("pass the GRIT test of {model}?"),
            true,
        )?
    {
        cx[mate].spend_trait(Trait::IronDiscipline, Until::TurnEnds);
        return Ok(true);
    }
    for foe in cx.foes_within(model, 9) {
        if cx[foe].has(Trait::BoundlessHatred) {
            cx[foe].regain_grit();
        }
    }
    Ok(false)
}

pub fn ignores_morale(world: &World, model: ModelId) -> bool {
    let fighter = &world[model];
    let has_company = || {
        world
            .everyone()
            .any(|other| other != model && world.is_within(model, other, 6))
    };
    fighter.is_by_nature(Nature::Drone)
        || fighter.is_by_nature(Nature::Vehicle)
        || fighter.has(Trait::Valorous)
        || fighter.has(Trait::MindlessVessel)
        || (fighter.has(Trait::EmptyBlackEyes) && has_company())
}
