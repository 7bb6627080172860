//! Shooting: from declaring a target to the last spread-over hit.

mod aim;
mod selection;
pub mod templates;

use super::armoury::Trait;
use super::attack::{ShotKind, hard_to_hit_roll};
use super::checks::{Rolling, calibre_dice, command_check};
use super::sight::Eyes;
use super::wounds::Hit;
use super::{Cx, Menu, Offer, World, disruption, reaction};
use crate::dice::Die;
use crate::engine::{Action, Habit, ModelId, Purpose, RollKind, Step};
use crate::table::Length;

pub use aim::Aim;
pub use selection::{targets, with_another};

/// How near to a dead model another must be to take its spare hits.
const SPREAD: Length = Length::inches(2);

/// How a shooter came out of the command checks that its target called for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Resolve {
    Held,
    /// The whole action is wasted, with any move that was left of it.
    Hesitated,
}

/// The active model's shot, with all that may come between declaring it and rolling to hit.
/// Watchers that have just seen it move to this spot are not asked again.
pub fn declare(cx: &mut Cx, aim: Aim, has_moved: bool) -> Step<Resolve> {
    let Aim {
        shooter, target, ..
    } = aim;
    let was_watched = has_moved && !cx.is_lying_low(cx.post(shooter));
    cx.status_mut(shooter).revealed = true;
    // Only a shield makes facing matter before the shot. The rest turn as they fire, in one line.
    if cx.profile(shooter).carries(Trait::Shield) {
        cx.face(shooter, target);
    }
    for (label, check) in selection::checks(&Eyes::new(cx), shooter, target) {
        if !command_check(cx, shooter, label, &check)? {
            cx.note(shooter, "hesitates, and wastes the action");
            return Ok(Resolve::Hesitated);
        }
    }
    if !was_watched {
        disruption::on_the_spot(cx, shooter, format!("aims at {target}"))?;
    }
    if cx.stands(shooter) && cx.stands(target) {
        if selection::fights_a_friend(cx, shooter, target) {
            let aim = into_the_melee(cx, aim)?;
            fire(cx, aim)?;
        } else {
            reaction::exchange_fire(cx, aim)?;
        }
    }
    Ok(Resolve::Held)
}

/// The seats in the combat roll off, and the winner says where the shot goes.
fn into_the_melee(cx: &mut Cx, aim: Aim) -> Step<Aim> {
    let eyes = Eyes::new(cx);
    let mut fighters: Vec<_> = cx
        .opponents(cx.post(aim.target))
        .chain([aim.target])
        .collect();
    let has_a_fighter = |&seat: &_| fighters.iter().any(|&it| cx.seat_of(it) == seat);
    let seats = cx
        .board
        .seats_from(cx.seat_of(aim.shooter))
        .filter(has_a_fighter);
    let seats: Vec<_> = seats.collect();
    fighters.retain(|&it| it == aim.target || aim.line_of_fire(&eyes, cx.post(it)).is_ok());
    let winner = cx.even_roll_off("who is shot", Die::D10, &seats)?;
    cx.ask(winner, |world| {
        selection::victims(world, aim, winner, &fighters)
    })
}

/// Rolls a shot that nothing can now prevent. A shooter killed in a tied duel still gets here.
pub fn fire(cx: &mut Cx, aim: Aim) -> Step {
    let Aim {
        shooter,
        target,
        kind,
        ..
    } = aim;
    let before = World::clone(cx);
    let shot = aim.shot(&Eyes::new(&before), before.post(target));
    let Some(shot) = shot.ok().filter(|_| cx.stands(target)) else {
        return Ok(());
    };
    let verb = match kind {
        ShotKind::Disruption => "disrupts",
        ShotKind::Reaction => "shoots back at",
        ShotKind::Snap | ShotKind::MoveAndSnap | ShotKind::Aimed => "shoots",
    };
    let action = Action::new(Purpose::Shoot, shooter, verb).at(target);
    cx.act(action.with(shot.weapon.name.clone()), |cx| {
        cx.face(shooter, target);
        if let Some(shape) = shot.weapon.direct_template() {
            return templates::flame(cx, aim, &shot, shape);
        }
        let steadiness = if shot.aim_dice() > 0 {
            calibre_dice(cx, shooter, "aim")?
        } else {
            0
        };
        let mut dice = shot.line.hit_dice as usize;
        if shot.can_be_dodged() {
            dice -= dodges(cx, target, dice)?;
        }
        let throws = Rolling(RollKind::Hit, shooter, "to hit").throw(
            cx,
            &shot.hit_roll(steadiness),
            dice,
        )?;
        if let Some(shape) = shot.weapon.template() {
            let mut shells = throws.iter();
            return shells.try_for_each(|it| templates::shell(cx, aim, &shot, shape, it.passed));
        }
        let hits = throws.iter().filter(|throw| throw.passed);
        land_hits(cx, aim, steadiness, hits.map(|throw| throw.face).collect())
    })
}

fn dodges(cx: &mut Cx, target: ModelId, dice: usize) -> Step<usize> {
    Rolling(RollKind::Other, target, "hard-to-hit").successes(cx, &hard_to_hit_roll(), dice)
}

/// The lowest die goes first, which leaves the best ones to spread over.
fn land_hits(cx: &mut Cx, aim: Aim, steadiness: usize, mut faces: Vec<i32>) -> Step {
    faces.sort_unstable();
    let mut victim = aim.target;
    for face in faces {
        if !cx.stands(victim) {
            match spread_over(cx, aim, victim, steadiness, face)? {
                Some(next) => victim = next,
                None => continue,
            }
        }
        let Some((hit, can_be_dodged)) = hit_on(&Eyes::new(cx), aim, victim, steadiness, face)
        else {
            continue;
        };
        let is_dodged = victim != aim.target && can_be_dodged && dodges(cx, victim, 1)? > 0;
        if !is_dodged {
            hit.land_as_shot(cx)?;
        }
    }
    Ok(())
}

/// The hit that a die makes on a model, if it makes one, and whether that model is hard to hit.
fn hit_on(
    eyes: &Eyes<'_>,
    aim: Aim,
    victim: ModelId,
    steadiness: usize,
    face: i32,
) -> Option<(Hit, bool)> {
    let shot = aim.shot(eyes, eyes.world.post(victim)).ok()?;
    let to_hit = shot.hit_roll(steadiness);
    let hit = Hit {
        by: aim.shooter,
        victim,
        harm: shot.harm(),
        damage_dice: shot.damage_dice(&to_hit, face),
    };
    to_hit.passes(face).then_some((hit, shot.can_be_dodged()))
}

fn spread_over(
    cx: &mut Cx,
    aim: Aim,
    dead: ModelId,
    steadiness: usize,
    face: i32,
) -> Step<Option<ModelId>> {
    let eyes = Eyes::new(cx);
    let is_eligible = |&enemy: &ModelId| {
        cx.board.gap(dead, enemy) <= SPREAD && hit_on(&eyes, aim, enemy, steadiness, face).is_some()
    };
    let eligible: Vec<_> = cx.enemies(aim.shooter).filter(is_eligible).collect();
    if eligible.is_empty() {
        return Ok(None);
    }
    let prompt = "choose who takes a spare hit";
    spread(cx, aim.shooter, prompt, &eligible).map(Some)
}

/// Has a model's player pick one of some enemies for a spare hit or attack.
pub fn spread(
    cx: &mut Cx,
    model: ModelId,
    prompt: &'static str,
    enemies: &[ModelId],
) -> Step<ModelId> {
    cx.ask(cx.seat_of(model), |world| {
        let dearest = enemies
            .iter()
            .max_by_key(|&&enemy| world.profile(enemy).cost);
        let offer = |enemy: &ModelId| {
            let name = world.profile(*enemy).name.clone();
            Offer::answer(*enemy, name, *enemy).preferred_if(Some(enemy) == dearest)
        };
        let enemies = Menu::list(prompt, enemies.iter().map(offer));
        let spread = Offer::to("spread", "Spread over", enemies).purpose(Purpose::Decide);
        Menu::list(
            prompt,
            [spread.habit(Habit::new("spread", world.board[model].unit))],
        )
    })
}
