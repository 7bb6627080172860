//! What comes down from above: meteors, storms, floods and worse.

use super::{Weather, as_one_line, upheavals};
use crate::engine::{Fate, Roll, Step, Subject};
use crate::rules::vor::attack::{Blow, Harm};
use crate::rules::vor::game::Game;
use crate::rules::vor::state::Status;
use crate::rules::vor::{damage, movement, shooting, structures};
use crate::table::{Base, Facing, Length};

const IMPACT_RADIUS: Length = Length::inches(3);
const DEBRIS: Blow = Blow::new(6, -3);
const STRAY_BROADSIDE: Blow = Blow::new(8, -6).causing(Harm::Damage(2));
const ASTEROID: Blow = Blow::new(8, 0).critical().causing(Harm::Damage(2));

fn bombard(cx: &mut Game, impacts: i32, blow: Blow) -> Step {
    for _ in 0..impacts {
        let cell = cx.random_cell();
        cx.tell(format!("Something falls on {cell}"));
        shooting::explode(cx, Base::point(cell), IMPACT_RADIUS, blow, None)?;
        structures::strike(cx, cell, blow, false, None)?;
    }
    Ok(())
}

fn shower_debris(cx: &mut Game) -> Step {
    let impacts = cx.d10(Subject::Table, "impacts")?;
    bombard(cx, impacts, DEBRIS)
}

pub fn unknown_adversaries(cx: &mut Game) -> Step {
    match cx.d10(Subject::Table, "the battle overhead")? {
        ..=5 => Ok(()),
        6..=8 => bombard(cx, 1, STRAY_BROADSIDE),
        _ => shower_debris(cx),
    }
}

pub fn asteroid_field(cx: &mut Game) -> Step {
    match cx.d10(Subject::Table, "asteroids")? {
        ..=1 => destroy_the_world(cx),
        2..=3 => {
            let impacts = cx.d5(Subject::Table, "impacts")?;
            bombard(cx, impacts, ASTEROID)
        }
        4..=6 => shower_debris(cx),
        _ => Ok(()),
    }
}

pub fn destroy_the_world(cx: &mut Game) -> Step {
    cx.state_mut().environment.world_destroyed = true;
    cx.finish(None, "as the world is destroyed")
}

pub fn induction(cx: &mut Game) -> Step {
    match cx.d10(Subject::Table, "induction")? {
        ..=5 => Ok(()),
        6..=8 => asteroid_field(cx),
        _ => upheavals::fusion(cx),
    }
}

pub fn cosmic_storm(cx: &mut Game) -> Step {
    match cx.d10(Subject::Table, "cosmic storm")? {
        3..=4 => {
            cx.tell("A pulse stalls every vehicle");
            for model in cx.everyone() {
                if !cx.profile(model).is_infantry() {
                    cx.model_mut(model).end_hold();
                    cx.model_mut(model).set(Status::Stalled);
                }
            }
        }
        5..=6 => cx.set_weather(Weather::GammaStorm),
        7..=8 => cx.set_weather(Weather::SolarStorm),
        _ => {}
    }
    Ok(())
}

pub fn restart_engines(cx: &mut Game) -> Step {
    for model in cx.everyone() {
        if cx.is(model, Status::Stalled) && cx.passes(model, "restart", 5)? {
            cx.model_mut(model).clear(Status::Stalled);
        }
    }
    Ok(())
}

pub fn cosmic_detonation(cx: &mut Game) -> Step {
    let edges = [Facing::North, Facing::East, Facing::South, Facing::West];
    let edge = cx.pick(Roll::plain(Subject::Table, "edge"), &edges)?;
    cx.set_weather(Weather::Glare(edge));
    Ok(())
}

pub fn cosmic_deluge(cx: &mut Game) -> Step {
    as_one_line(cx, "is swept by a flood", |cx| {
        for model in cx.everyone() {
            match cx.d10(model, "deluge")? {
                ..=5 => {}
                6..=9 => {
                    let base = cx.board[model].base;
                    let washed_to = cx.scatter(model, base.at)?;
                    movement::put_near(cx, model, base.moved_to(washed_to))?;
                }
                _ => damage::casualty(cx, model, Fate::Killed, None)?,
            }
        }
        Ok(())
    })
}

pub fn intervening_entity(cx: &mut Game) -> Step {
    let mut mightiest = cx.everyone();
    let highest = mightiest.iter().map(|&it| cx.profile(it).points).max();
    mightiest.retain(|&it| Some(cx.profile(it).points) == highest);
    if mightiest.is_empty() {
        return Ok(());
    }
    let champion = cx.pick(Roll::plain(Subject::Table, "who is challenged"), &mightiest)?;
    cx.note(champion, "is challenged by the entity");
    loop {
        match cx.d10(champion, "duel")? {
            ..=2 => {
                cx.model_mut(champion).set(Status::Champion);
                cx.note(champion, "drives the entity off");
                return Ok(());
            }
            3..=7 => {}
            _ => return damage::casualty(cx, champion, Fate::Killed, None),
        }
    }
}
