//! What a weapon's tags do once its hits have landed.

use super::area;
use crate::rules::sarcophagus::checks::tests_grit;
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::injury::{self, Toll, Wound};
use crate::rules::sarcophagus::lists::Mode;
use crate::rules::sarcophagus::movement;

const DETONATES_ON: i32 = 7;

pub(super) fn apply(
    cx: &mut Cx,
    by: Option<ModelId>,
    victim: ModelId,
    mode: &Mode,
    wounds: &[Wound],
    toll: &Toll,
) -> Step {
    for &tag in &mode.tags {
        match tag {
            Tag::Detonate(size) if cx[victim].duty.exit.is_some_and(Exit::is_casualty) => {
                detonate(cx, by, victim, size)?
            }
            _ if !cx.is_present(victim) || cx[victim].is_by_nature(Nature::Vehicle) => {}
            Tag::Overwhelm(size) => {
                cx[victim].undergo_greatest(Effect::Overwhelmed, size, Until::NextActivationEnds)
            }
            _ if toll.damage == 0 => {}
            Tag::Blight => cx[victim].suffer(Status::Blight),
            Tag::Toxin => cx[victim].suffer(Status::Toxin),
            Tag::Virus => cx[victim].suffer(Status::Virus),
            Tag::Poison => {
                for wound in wounds.iter().filter(|wound| wound.damage > 0) {
                    cx[victim].suffer(Status::Poison(wound.part));
                }
            }
            Tag::Slow(size) => {
                cx[victim].undergo_greatest(Effect::Slowed, size, Until::NextActivationEnds)
            }
            Tag::Stunning => cx[victim].has_prep = false,
            Tag::DownsOnInjury if toll.injuries > 0 => injury::knock_down(cx, victim)?,
            Tag::Maddening => madden(cx, victim)?,
            Tag::Push(distance) => shove(cx, by, victim, "push", distance, movement::drive_back)?,
            Tag::Pull(distance) => shove(cx, by, victim, "pull", distance, movement::draw_in)?,
            _ => {}
        }
    }
    Ok(())
}

fn madden(cx: &mut Cx, victim: ModelId) -> Step {
    if !cx[victim].is_under(Effect::Maddened) && !tests_grit(cx, victim, "Kaleidobarbs")? {
        cx[victim].undergo(Effect::Maddened, Until::NextActivationEnds);
    }
    Ok(())
}

fn shove(
    cx: &mut Cx,
    by: Option<ModelId>,
    victim: ModelId,
    verb: &'static str,
    distance: i32,
    slide: fn(&mut Cx, ModelId, Base, i32) -> Step,
) -> Step {
    let Some(by) = by.filter(|&by| by != victim && cx.is_present(by)) else {
        return Ok(());
    };
    // Nobody wants by default to push a foe out of reach of the next blow.
    let is_wanted = !cx.touches(by, victim) || cx[by].ap == 0;
    if cx.may(
        by,
        verb,
        format!("{verb} {victim} up to {distance}\"?"),
        is_wanted,
    )? {
        slide(cx, victim, cx.base_of(by), distance)?;
    }
    Ok(())
}

fn detonate(cx: &mut Cx, by: Option<ModelId>, victim: ModelId, size: i32) -> Step {
    cx.note(victim, "bursts");
    let is_near = |&other: &ModelId| cx.is_within(victim, other, size);
    for other in cx.everyone().filter(is_near).collect::<Vec<_>>() {
        if cx.is_present(other) && cx.rolls_at_least(DETONATES_ON, other, "caught in the burst")? {
            area::blast(
                cx,
                by,
                cx.cell_of(victim),
                other,
                &Blow::hazard(Amount::flat(size), 1),
                1,
            )?;
        }
    }
    Ok(())
}
