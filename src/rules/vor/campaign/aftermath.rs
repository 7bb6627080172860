//! After a battle: Campaign Points, Resources, and the fate of named models.

use super::Interlude;
use super::roster::Prospect;
use super::victory::{Fortune, Report};
use crate::dice::Die;
use crate::engine::{Event, Fate, ModelId, Roll, Seat, Step};
use crate::force::{ForceUnit, Points};
use crate::rules::vor::profile::Stat;

/// With so few Resources a force can field nothing.
const RUIN: i32 = -20;
/// The Wound Table, from a roll of 3.
const WOUNDS: [Stat; 7] = [
    Stat::Mp,
    Stat::Cc,
    Stat::Rc,
    Stat::Pow,
    Stat::Bod,
    Stat::Brn,
    Stat::Gut,
];

pub fn settle(cx: &mut Interlude, report: &Report) -> Step {
    for soldier in cx.state_mut().soldiers.values_mut() {
        soldier.prospect = Prospect::None;
    }
    let sides = cx.state.sides.clone();
    for (side, (seat, showing)) in sides.into_iter().zip(&report.sides).enumerate() {
        award(cx, seat, report, side);
        for (model, &fortune) in cx.line_up(seat).into_iter().zip(&showing.models) {
            if fortune != Fortune::Absent {
                come_home(cx, model, fortune, report.world_destroyed)?;
            }
        }
    }
    Ok(())
}

fn award(cx: &mut Interlude, seat: Seat, report: &Report, side: usize) {
    let (level, points, resources) = report.level(side).award();
    let awards = [
        (points, level),
        (report.underdog_bonus(side), "winning as the underdog"),
        (
            i32::from(report.sides.len() > 2),
            "braving a battle of many sides",
        ),
    ];
    for (points, what) in awards {
        cx.score(seat, Points(points), what);
        cx.sheet_mut(seat).unspent += points;
    }
    let sheet = cx.sheet_mut(seat);
    sheet.battles += 1;
    sheet.resources += resources;
    sheet.is_finished |= sheet.resources <= RUIN;
    let now = sheet.resources;
    if now <= RUIN {
        cx.note(seat, "has no Resources left, and is out of the campaign");
    } else if resources != 0 {
        cx.note(seat, format!("now has Resources {now:+}"));
    }
}

/// Only a named model can be lost: any other that fell is back in the ranks.
fn come_home(cx: &mut Interlude, model: ModelId, fortune: Fortune, world_destroyed: bool) -> Step {
    let soldier = &mut cx.state_mut().soldiers[model];
    soldier.prospect = match fortune {
        Fortune::Champion => Prospect::ImprovesFree,
        _ => Prospect::MayImprove,
    };
    let Some(veteran) = &mut soldier.veteran else {
        return Ok(());
    };
    veteran.battles += 1;
    if world_destroyed {
        bury(cx, model, "is lost with the world");
    } else if fortune == Fortune::Felled {
        match cx.roll(Roll::plain(model, "survival"), Die::D10)? {
            ..=3 => cx.note(model, "was cut down, and survives"),
            4..=5 => wound(cx, model)?,
            _ => bury(cx, model, "dies of its wounds"),
        }
    }
    Ok(())
}

/// A 10 is two more rolls, neither of which may be a 10.
fn wound(cx: &mut Interlude, model: ModelId) -> Step {
    let mut rolls = vec![cx.roll(Roll::plain(model, "wound"), Die::D10)?];
    if rolls == [10] {
        rolls.clear();
        while rolls.len() < 2 {
            rolls.extend(
                Some(cx.roll(Roll::plain(model, "wound"), Die::D10)?).filter(|&it| it != 10),
            );
        }
    }
    for roll in rolls {
        let stat = usize::try_from(roll - 3)
            .ok()
            .and_then(|row| WOUNDS.get(row));
        match stat.filter(|&&stat| cx.stat(model, stat) > 1) {
            Some(&stat) => {
                cx.amend(model, |soldier| {
                    soldier
                        .veteran
                        .iter_mut()
                        .for_each(|it| it.wounds.push(stat))
                });
                cx.note(model, format!("is wounded for good: -1 {}", stat.name()));
            }
            None => cx.note(model, "is scarred, and no worse"),
        }
    }
    Ok(())
}

/// A nameless recruit takes its place in the unit.
fn bury(cx: &mut Interlude, model: ModelId, epitaph: &'static str) {
    cx.note(model, epitaph);
    cx.remove(model, Fate::Killed, None);
    let (into, spec) = (cx.board[model].unit, cx.soldier(model).spec.clone());
    let draft = cx.raise(
        cx.owner(into),
        &ForceUnit {
            models: vec![spec],
            ..ForceUnit::default()
        },
    );
    let (models, name) = (
        cx.board[draft].members.to_vec(),
        cx.board[into].name.to_string().into(),
    );
    cx.emit(Event::Regrouped { models, into, name });
}
