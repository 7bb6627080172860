//! Rain, snow, fog, darkness, lightning and wind.

use super::{Effect, Weather, as_one_line, end};
use crate::dice::Die;
use crate::engine::{Event, Fate, ModelId, Roll, Step, Subject};
use crate::rules::vor::attack::Blow;
use crate::rules::vor::game::Game;
use crate::rules::vor::profile::Profile;
use crate::rules::vor::state::Status;
use crate::rules::vor::weapon::Trait;
use crate::rules::vor::{card, damage, scenery};

impl Game {
    pub(super) fn set_weather(&mut self, weather: Weather) {
        self.state_mut().environment.weather.push(weather);
        let (title, meaning) = weather.report();
        self.tell(format!("{title}: {meaning}"));
    }
}

pub fn acid_rain(cx: &mut Game) -> Step {
    let is_exposed =
        |it: &Profile| !it.is_infantry() || it.weapons.iter().any(|weapon| weapon.is(Trait::Heavy));
    let exposed = cx
        .board
        .models()
        .map(|it| it.id)
        .filter(|&it| is_exposed(cx.profile(it)));
    for model in exposed.collect::<Vec<_>>() {
        if !cx.befalls(model, "acid", 5)? {
            continue;
        }
        let profile = cx.profile(model).clone();
        match profile
            .standard_issue
            .clone()
            .filter(|_| profile.is_infantry())
        {
            Some(weapons) => {
                cx.model_mut(model).set(Status::Rearmed);
                cx.emit(Event::Identified(
                    model,
                    card::card(&Profile { weapons, ..profile }).into(),
                ));
                cx.note(model, "has its heavy weapon ruined by the acid");
            }
            None => damage::leave_out(cx, model, "is put out of the battle by the acid"),
        }
    }
    Ok(())
}

pub fn rainstorm(cx: &mut Game) -> Step {
    match cx.d10(Subject::Table, "rainstorm")? {
        ..=3 => {}
        4..=6 => cx.set_weather(Weather::HeavyRain),
        7..=9 => {
            cx.set_weather(Weather::HeavyRain);
            lightning(cx)?;
        }
        _ => end(cx, Effect::Rainstorm, "The rain stops for good"),
    }
    Ok(())
}

pub fn snowstorm(cx: &mut Game) -> Step {
    match cx.d10(Subject::Table, "snowstorm")? {
        ..=3 => {}
        4..=6 => cx.set_weather(Weather::HeavySnow),
        7..=9 => cx.set_weather(Weather::Blizzard),
        _ => end(cx, Effect::Snowstorm, "The snow stops for good"),
    }
    Ok(())
}

pub fn dense_fog(cx: &mut Game) -> Step {
    match cx.d10(Subject::Table, "fog")? {
        ..=1 => cx.set_weather(Weather::SolidFog),
        2..=5 => cx.set_weather(Weather::ThickFog),
        6..=9 => cx.set_weather(Weather::LightFog),
        _ => end(cx, Effect::DenseFog, "The fog lifts for good"),
    }
    Ok(())
}

pub fn temporary_darkness(cx: &mut Game) -> Step {
    if cx.befalls(Subject::Table, "end of the eclipse", 5)? {
        end(cx, Effect::TemporaryDarkness, "The light returns");
    }
    Ok(())
}

/// It strikes the seat that rolls highest: a random unit, and a random model of that.
pub fn lightning(cx: &mut Game) -> Step {
    let exposed = cx
        .board
        .seats()
        .filter(|&seat| cx.force_of(seat).any(|it| it.is_on_table()));
    let seats: Vec<_> = exposed.collect();
    if seats.is_empty() {
        return Ok(());
    }
    as_one_line(cx, "is struck by lightning", |cx| {
        let seat = cx.even_roll_off("lightning", Die::D10, &seats)?;
        let squads = cx.board.units_of(seat).map(|unit| cx.squad(unit.id));
        let squads: Vec<Vec<ModelId>> = squads.filter(|squad| !squad.is_empty()).collect();
        let squad = cx.pick(Roll::plain(seat, "which unit"), &squads)?;
        let victim = cx.pick(Roll::plain(seat, "which model"), &squad)?;
        damage::hit(cx, victim, Blow::new(6, 0).critical(), None)?;
        damage::knock_down(cx, victim)
    })
}

pub fn stellar_winds(cx: &mut Game) -> Step {
    if !cx.befalls(Subject::Table, "stellar winds", 7)? {
        return Ok(());
    }
    as_one_line(cx, "is raked by stellar winds", |cx| {
        for model in cx.everyone() {
            damage::knockdown_test(cx, model, 0)?;
        }
        for piece in scenery::pieces(cx.board.map()) {
            if cx.befalls(Subject::Table, "scenery", 3)? {
                scenery::destroy(cx, &piece)?;
            }
        }
        Ok(())
    })
}

pub fn veil_gathers(cx: &mut Game) -> Step {
    if cx.befalls(Subject::Table, "the Veil", 3)? {
        cx.state_mut().environment.veilings += 1;
        cx.set_weather(Weather::Veil);
    }
    Ok(())
}

pub fn veil_corrodes(cx: &mut Game) -> Step {
    if !cx.in_weather(Weather::Veil) || cx.state.environment.veilings < 2 {
        return Ok(());
    }
    as_one_line(cx, "is eaten at by the Veil", |cx| {
        for model in cx.everyone() {
            if cx.befalls(model, "the Veil", 1)? {
                damage::casualty(cx, model, Fate::Killed, None)?;
            }
        }
        Ok(())
    })
}
