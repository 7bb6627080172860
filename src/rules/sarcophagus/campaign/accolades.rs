//! Titles for the first to do a feat.

use super::ask::named;
use super::common::*;
use super::report::Showing;
use super::veteran::Standing;
use super::{Accolades, advancement, roster};
use crate::rules::sarcophagus::lists::{ACCOLADES, TRAITS};

const XP_FOR_A_TITLE: i32 = 3;

pub fn award(cx: &mut Cx, showings: &[(ModelId, Showing)]) -> Step {
    for (model, showing) in showings {
        let injured: Vec<_> = showing
            .injured
            .iter()
            .filter_map(|&serial| cx.by_serial(serial))
            .collect();
        let veteran = &mut cx[*model];
        veteran.feats.extend(&showing.feats);
        veteran.feats.extend(
            injured
                .iter()
                .any(|it| veteran.rivals.contains(it))
                .then_some(Feat::Nemesis),
        );
        veteran.rivals = injured;
    }
    if cx.profiles.accolades != Accolades::Off {
        inherit(cx, showings)?;
        claim(cx, showings.iter().map(|(model, _)| *model).collect())?;
    }
    for veteran in cx.state_mut().veterans.values_mut() {
        veteran.feats.retain(|feat| feat.accolade().carries_over);
    }
    Ok(())
}

fn is_eligible(world: &World, model: ModelId) -> bool {
    world[model].is_on_the_books() && world[model].accolade.is_none()
}

/// Whoever has slain the holder of a title may take it.
fn inherit(cx: &mut Cx, showings: &[(ModelId, Showing)]) -> Step {
    for (model, showing) in showings {
        let title = cx[*model]
            .accolade
            .filter(|_| cx[*model].standing == Standing::Dead);
        let slayer = showing
            .slayer
            .and_then(|serial| cx.by_serial(serial))
            .filter(|&it| is_eligible(cx, it));
        if let Some((feat, slayer)) = title.zip(slayer)
            && cx.agrees(
                cx.seat_of(slayer),
                format!("let {slayer} take the title {}?", feat.accolade().name),
                true,
            )?
        {
            cx[*model].accolade = None;
            bestow(cx, slayer, feat)?;
        }
    }
    Ok(())
}

/// The side with less Dominance claims first, and a title that nobody else has earned comes first.
fn claim(cx: &mut Cx, mut models: Vec<ModelId>) -> Step {
    let underdog = cx.underdog();
    models.sort_by_key(|&model| Some(cx.seat_of(model)) != underdog);
    for (place, &model) in models.iter().enumerate() {
        let has_earned = |model: ModelId, feat: Feat| {
            is_eligible(cx, model) && feat.is_achieved_by(&cx[model].feats)
        };
        let mut earned: Vec<_> = ACCOLADES
            .iter()
            .map(|it| it.feat)
            .filter(|&it| !cx.state.claimed.contains(&it) && has_earned(model, it))
            .collect();
        let is_tied = |feat: &Feat| {
            models[place + 1..]
                .iter()
                .any(|&other| has_earned(other, *feat))
        };
        if !earned.iter().all(is_tied) {
            earned.retain(|feat| !is_tied(feat));
        }
        let picks = earned
            .into_iter()
            .map(|feat| named(feat.accolade().name.as_str(), feat))
            .collect();
        if let Some(feat) = cx.decide(
            cx.seat_of(model),
            format!("choose an accolade for {model}"),
            picks,
        )? {
            cx.state_mut().claimed.push(feat);
            bestow(cx, model, feat)?;
        }
    }
    Ok(())
}

fn bestow(cx: &mut Cx, model: ModelId, feat: Feat) -> Step {
    cx[model].accolade = Some(feat);
    cx[model].xp += XP_FOR_A_TITLE;
    cx.note(model, format!("earns the title {}", feat.accolade().name));
    roster::earn(cx, cx.seat_of(model), 1, "an accolade");
    match feat.accolade().table {
        _ if cx.profiles.accolades != Accolades::WithTraits => Ok(()),
        Some(table) => advancement::roll_trait(cx, model, table, 1),
        None => {
            let all: Vec<_> = TRAITS.earned().map(|entry| entry.rule).collect();
            let faces = cx.rolls(
                Roll::plain(model, "trait"),
                Die(all.len() as u16),
                cx[model].profile.level as usize + 1,
            )?;
            advancement::choose_trait(
                cx,
                model,
                faces
                    .into_iter()
                    .map(|face| all[face as usize - 1])
                    .collect(),
            )
        }
    }
}
