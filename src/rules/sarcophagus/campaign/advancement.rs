//! Levels, traits and abilities.

use super::ask::named;
use super::common::*;
use super::veteran::Standing;
use super::{roster, spoils};
use crate::rules::sarcophagus::lists::{ABILITIES, TRAITS};
use crate::rules::sarcophagus::warband::{GIFT_PER_LEVEL, TOP_LEVEL};

const TABLES: [&str; 5] = ["Shooting", "Melee", "Conditioning", "Maneuvers", "Trickery"];
/// The results of the level-up table, in the order of the d12.
const GAINS: [&str; 12] = [
    "a part is harder to injure",
    "a part is harder to destroy",
    "+2 MOVE",
    "+1 EQP",
    "+1 GRIT",
    "+1 VIT",
    "+1 CQC",
    "+1 ACC",
    "+1 AP",
    "a rolled trait",
    "a rolled trait",
    "any trait",
];

/// The XP that its next level takes.
pub fn threshold(veteran: &Veteran) -> Option<i32> {
    let level = veteran.profile.level;
    (level < TOP_LEVEL).then_some(2 * level + 2)
}

/// Their player gives so many XP, a point at a time, to some of these models.
pub fn share_out(cx: &mut Cx, mut models: Vec<ModelId>, xp: i32) -> Step {
    for left in (1..=xp).rev() {
        let lacking = |model: ModelId| {
            threshold(&cx[model])
                .map(|needed| needed - cx[model].xp)
                .filter(|&it| it > 0)
        };
        models.sort_by_key(|&model| lacking(model).unwrap_or(i32::MAX));
        let Some(&first) = models.first() else { break };
        let chosen = cx.decide(
            cx.seat_of(first),
            format!("choose who gains 1 XP, of {left}"),
            cx.picks(models.clone()),
        )?;
        cx[chosen.unwrap_or(first)].xp += 1;
    }
    Ok(())
}

/// Everybody with the XP for it goes up a level.
pub fn promote_all(cx: &mut Cx) -> Step {
    for model in cx
        .board
        .seats()
        .flat_map(|seat| cx.members(seat))
        .collect::<Vec<_>>()
    {
        if threshold(&cx[model]).is_some_and(|needed| cx[model].xp >= needed) {
            level_up(cx, model)?;
        }
    }
    Ok(())
}

pub fn level_up(cx: &mut Cx, model: ModelId) -> Step {
    let (seat, level) = (cx.seat_of(model), cx[model].profile.level + 1);
    (cx[model].profile.level, cx[model].xp) = (level, 0);
    cx.note(model, format!("reaches level {level}"));
    let mut rolls_left = 1;
    while rolls_left > 0 {
        let mut faces = cx.rolls(Roll::plain(model, "level up"), D12, level as usize)?;
        faces.sort_by_key(|&face| (face == 9, face == 6, face));
        let picks = faces
            .iter()
            .rev()
            .map(|&face| Pick(face.into(), GAINS[face as usize - 1].into(), face));
        let face = cx
            .decide(seat, format!("choose what {model} gains"), picks.collect())?
            .unwrap_or(faces[0]);
        improve(cx, model, face)?;
        let alike = faces.iter().filter(|&&it| it == face).count();
        if alike >= 2 {
            gift(cx, model)?;
        }
        rolls_left += i32::from(alike >= 3) - 1;
    }
    if level % 2 == 1 {
        let picks = vec![named("ability", true), named("trait", false)];
        match cx.decide(
            seat,
            format!("choose whether {model} rolls for an ability or a trait"),
            picks,
        )? {
            Some(true) => roll_ability(cx, model, level as usize)?,
            _ => new_tricks(cx, model)?,
        }
    }
    Ok(())
}

fn improve(cx: &mut Cx, model: ModelId, face: i32) -> Step {
    let stats = &mut cx[model].profile.stats;
    match face {
        1 | 2 => {
            return toughen(
                cx,
                model,
                if face == 1 {
                    Harm::Injured
                } else {
                    Harm::Destroyed
                },
            );
        }
        3 => stats.movement += 2,
        4 => stats.eqp += 1,
        5 => stats.grit -= 1,
        6 => stats.vit += 1,
        7 => stats.cqc -= 1,
        8 => stats.acc -= 1,
        9 => stats.ap += 1,
        10 | 11 => return new_tricks(cx, model),
        _ => return choose_trait(cx, model, TRAITS.earned().map(|entry| entry.rule).collect()),
    }
    cx.note(model, format!("gains {}", GAINS[face as usize - 1]));
    Ok(())
}

fn toughen(cx: &mut Cx, model: ModelId, threshold: Harm) -> Step {
    let picks = Part::ALL
        .into_iter()
        .map(|part| named(part.name(), part))
        .collect();
    if let Some(part) = cx.decide(
        cx.seat_of(model),
        format!("choose which part of {model} toughens"),
        picks,
    )? {
        let (raised, harm) = (
            cx[model].profile.parts[part].raised(threshold),
            cx[model].harm(part),
        );
        cx[model].profile.parts[part] = raised;
        cx[model].set_harm(part, harm);
        cx.note(model, format!("toughens in the {part}"));
    }
    Ok(())
}

/// One free item from its own armory.
fn gift(cx: &mut Cx, model: ModelId) -> Step {
    spoils::shop(
        cx,
        cx.seat_of(model),
        spoils::Voucher::one_item(GIFT_PER_LEVEL * cx[model].profile.level),
    )
}

/// Two dice on a table of its player's choice.
pub fn new_tricks(cx: &mut Cx, model: ModelId) -> Step {
    let picks = TABLES
        .into_iter()
        .enumerate()
        .map(|(table, name)| named(name, table))
        .collect();
    let table = cx.decide(
        cx.seat_of(model),
        format!("choose the table on which {model} rolls for a trait"),
        picks,
    )?;
    roll_trait(cx, model, table.unwrap_or(0), 2)
}

/// A double gives a free choice, as does rolling a trait that it has, twice over.
pub fn roll_trait(cx: &mut Cx, model: ModelId, table: usize, dice: usize) -> Step {
    let all: Vec<_> = TRAITS.tables[table]
        .iter()
        .map(|entry| entry.rule)
        .collect();
    let mut rolled = Vec::new();
    for _ in 0..dice {
        let mut result = cx.pick(Roll::plain(model, "trait"), &all)?;
        if cx[model].has(result) {
            result = cx.pick(Roll::plain(model, "trait, rerolled"), &all)?;
        }
        if cx[model].has(result) || rolled.contains(&result) {
            return choose_trait(cx, model, all);
        }
        rolled.push(result);
    }
    choose_trait(cx, model, rolled)
}

pub fn random_trait(cx: &mut Cx, model: ModelId) -> Step {
    let table = cx.roll(Roll::plain(model, "which table"), Die(TABLES.len() as u16))?;
    roll_trait(cx, model, table as usize - 1, 1)
}

pub fn choose_trait(cx: &mut Cx, model: ModelId, mut among: Vec<Trait>) -> Step {
    among.retain(|&it| !cx[model].has(it));
    let (seat, picks) = (
        cx.seat_of(model),
        among.into_iter().map(|it| named(it.name(), it)).collect(),
    );
    let Some(new) = cx.decide(seat, format!("choose a trait for {model}"), picks)? else {
        return Ok(());
    };
    cx[model].traits.push(new);
    cx.note(model, format!("learns {}", new.name()));
    match new {
        Trait::CantTakeItWithYou => gift(cx, model)?,
        Trait::ShallowGrave if cx.has_room(seat) => {
            let dead = cx.picks(
                cx.muster_roll(seat)
                    .filter(|&it| cx[it].standing == Standing::Dead),
            );
            if let Some(risen) = cx.decide(seat, "choose who was not dead after all", dead)? {
                cx[risen].heal();
                roster::restore(cx, risen, "crawls out of a shallow grave");
            }
        }
        _ => {}
    }
    Ok(())
}

/// If it has every ability that it rolls, it may take any other.
pub fn roll_ability(cx: &mut Cx, model: ModelId, dice: usize) -> Step {
    let faces = cx.rolls(Roll::plain(model, "ability"), D20, dice)?;
    let new = ABILITIES
        .iter()
        .zip(1..)
        .filter(|(entry, _)| !cx[model].abilities.contains(&entry.rule));
    let is_any_new = new.clone().any(|(_, face)| faces.contains(&face));
    let picks = new
        .filter(|(_, face)| !is_any_new || faces.contains(face))
        .map(|(entry, _)| named(entry.rule.name(), entry.rule));
    if let Some(ability) = cx.decide(
        cx.seat_of(model),
        format!("choose an ability for {model}"),
        picks.collect(),
    )? {
        cx[model].abilities.push(ability);
        cx.note(model, format!("learns {}", ability.name()));
    }
    Ok(())
}

/// A Leader starts with a trait and an ability.
pub fn head_start(cx: &mut Cx, model: ModelId) -> Step {
    if cx[model].traits.iter().all(|own| own.is_innate()) {
        let faces = cx.rolls(Roll::plain(model, "trait"), D20, 2)?;
        choose_trait(cx, model, TRAITS.rolled_on_any_table(faces[0], faces[1]))?;
    }
    if cx[model].abilities.is_empty() {
        roll_ability(cx, model, 3)?;
    }
    Ok(())
}
