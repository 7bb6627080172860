//! What becomes of those who fought a sortie: their fates, their scars and their experience.

use super::common::*;
use super::report::{Lot, Showing};
use super::veteran::Standing;
use super::{advancement, quarters, roster};
use crate::engine::Fate;
use crate::rules::sarcophagus::lists::Use;

const KEEPS_AN_ITEM_ON: i32 = 7;
const MOST_XP_FROM_A_PIT_BOSS: i32 = 3;

pub fn after_action(cx: &mut Cx, seat: Seat, mut lots: Vec<(ModelId, Lot)>) -> Step {
    for (model, lot) in &mut lots {
        if *lot == Lot::LeftBehind && cx[*model].has(Trait::Undying) {
            *lot = Lot::StillStanding;
        }
    }
    let rescuers = lots
        .iter()
        .filter(|&&(model, lot)| lot == Lot::StillStanding && cx[model].has(Trait::Valorous));
    for _ in 0..rescuers.count() {
        lift(
            cx,
            seat,
            &mut lots,
            &[Lot::LeftBehind],
            "choose whom a Valorous model brings back",
        )?;
    }
    while quarters::has(cx, seat, &Use::EvacBeacon)
        && lift(
            cx,
            seat,
            &mut lots,
            &[Lot::Killed, Lot::LeftBehind],
            "spend an Evac Beacon?",
        )?
    {
        quarters::spend(cx, seat, &Use::EvacBeacon);
    }
    let mut rerolls = cx
        .members(seat)
        .into_iter()
        .filter(|&it| cx[it].has(Trait::ShallowGrave))
        .count();
    for (model, lot) in lots {
        match lot {
            Lot::Killed => roster::bury(cx, model, "is killed in action"),
            Lot::StillStanding => still_standing(cx, model)?,
            Lot::LeftBehind | Lot::Captured => {
                let mut face = cx.d12(model, "left behind")?;
                if rerolls > 0
                    && face < 10
                    && cx.agrees(seat, format!("reroll the {face} for {model}?"), face <= 3)?
                {
                    rerolls -= 1;
                    face = cx.d12(model, "left behind, rerolled")?;
                }
                left_behind(cx, model, face, lot)?;
            }
        }
    }
    Ok(())
}

/// Offers to make one model's lot a step better, and says whether that was done.
fn lift(
    cx: &mut Cx,
    seat: Seat,
    lots: &mut [(ModelId, Lot)],
    from: &[Lot],
    prompt: &'static str,
) -> Step<bool> {
    let mut needy: Vec<_> = lots
        .iter()
        .filter(|(_, lot)| from.contains(lot))
        .map(|(model, _)| *model)
        .collect();
    needy.sort_by_key(|&model| -cx.worth(&[model]).0);
    let chosen = cx.decide_or_not(seat, prompt, cx.picks(needy))?;
    for (_, lot) in lots.iter_mut().filter(|(model, _)| Some(*model) == chosen) {
        *lot = if *lot == Lot::Killed {
            Lot::LeftBehind
        } else {
            Lot::StillStanding
        };
    }
    Ok(chosen.is_some())
}

fn still_standing(cx: &mut Cx, model: ModelId) -> Step {
    let face = cx.d12(model, "still standing")?;
    let veteran = &mut cx[model];
    let was_hurt = veteran.injuries() > 0;
    for part in Part::ALL {
        veteran.set_harm(
            part,
            match (face, veteran.harm(part)) {
                (1..=3, harm) => harm,
                (4..=6, Harm::Destroyed) => Harm::Injured,
                _ => Harm::Sound,
            },
        );
    }
    if was_hurt {
        cx.note(
            model,
            if cx[model].injuries() > 0 {
                "is laid up"
            } else {
                "recovers"
            },
        );
    }
    match face {
        9..=10 => cx[model].xp += 1,
        11.. => super::spoils::salvage(cx, cx.seat_of(model), 1, 1)?,
        _ => {}
    }
    Ok(())
}

fn left_behind(cx: &mut Cx, model: ModelId, face: i32, lot: Lot) -> Step {
    match face {
        1 if lot == Lot::Captured => {
            cx[model].standing = Standing::Prisoner;
            cx.note(model, "is held prisoner");
            cx.remove(model, Fate::Withdrew, None);
        }
        1 => roster::bury(cx, model, "dies of its wounds"),
        2..=9 => {
            lose_kit(cx, model, face >= 8)?;
            if face <= 3 {
                maim(cx, model)?;
            }
            if face <= 5 && cx[model].standing == Standing::Serving {
                cx[model].standing = Standing::Resting;
            }
        }
        _ => {
            cx[model].heal();
            cx[model].xp += 1;
            cx.note(model, "makes a great escape");
        }
    }
    if face > 1 {
        cx[model].feats.push(Feat::Survivalist);
    }
    Ok(())
}

fn lose_kit(cx: &mut Cx, model: ModelId, may_keep: bool) -> Step {
    let mut kept = Vec::new();
    for owned in cx[model].kit.clone() {
        if !cx[model].can_part_with(&cx.profiles.lists, &owned)
            || (may_keep && cx.d12(model, "keeping an item")? >= KEEPS_AN_ITEM_ON)
        {
            kept.push(owned);
        }
    }
    cx.note(
        model,
        format!(
            "escapes, losing {} of its items",
            cx[model].kit.len() - kept.len()
        ),
    );
    cx[model].kit = kept;
    Ok(())
}

/// The part heals, but what its injury did stays for good.
fn maim(cx: &mut Cx, model: ModelId) -> Step {
    let hurt: Vec<_> = Part::ALL
        .into_iter()
        .filter(|&part| cx[model].harm(part) > Harm::Sound)
        .collect();
    let part = cx.pick(
        Roll::plain(model, "lasting injury"),
        if hurt.is_empty() { &Part::ALL } else { &hurt },
    )?;
    cx[model].set_harm(part, Harm::Sound);
    let stats = &mut cx[model].profile.stats;
    match part {
        Part::Head => stats.cqc += 1,
        Part::Torso => stats.ap = (stats.ap - 1).max(1),
        Part::Arms => (stats.acc, stats.cqc) = (stats.acc + 2, stats.cqc + 2),
        Part::Legs => stats.movement = (stats.movement - 2).max(1),
    }
    cx.note(model, format!("is scarred for life in the {part}"));
    Ok(())
}

pub(super) fn gain_experience(cx: &mut Cx, model: ModelId, showing: &Showing) -> Step {
    if !cx[model].is_on_the_books() {
        return Ok(());
    }
    let per_kill = 1 + cx
        .profiles
        .lists
        .model(&cx[model].profile.id)
        .map_or(0, |entry| entry.hiring.extra_xp_per_kill);
    cx[model].xp += 1 + showing.kills * per_kill + showing.merits;
    if showing.kills > 0 {
        cx.note(
            model,
            format!("felled {} in sortie {}", showing.kills, cx.board.turn()),
        );
    }
    if cx[model].has(Trait::CruelTaskmaster) {
        let pupils = cx
            .members(cx.seat_of(model))
            .into_iter()
            .filter(|&it| it != model && !cx[it].is_leader())
            .collect();
        advancement::share_out(cx, pupils, showing.kills.min(MOST_XP_FROM_A_PIT_BOSS))?;
    }
    Ok(())
}
