//! Hazards that stay where they are placed: bushes, vents and crumbly ground.

use std::cmp::Reverse;

use crate::engine::{Event, Fate, ModelId, Step, Subject};
use crate::rules::vor::attack::Blow;
use crate::rules::vor::game::Game;
use crate::rules::vor::markers::{self, Marker, MarkerKind};
use crate::rules::vor::movement::{self, Stopped};
use crate::rules::vor::profile::{Profile, Size};
use crate::rules::vor::{damage, scenery};
use crate::table::{Base, Form, Length, Ray, Terrain};

/// Shows what the marker reaches, and returns who is there.
fn go_off(cx: &mut Game, marker: Marker, how: &str) -> Vec<ModelId> {
    cx.tell(format!("The {} at {} {how}", marker.kind.name(), marker.at));
    let cells = marker
        .area()
        .into_iter()
        .filter(|&cell| cx.board.map().contains(cell));
    cx.emit(Event::Template(cells.collect()));
    cx.caught_by(marker)
}

pub fn shatterstar_bushes(cx: &mut Game) -> Step {
    for bush in cx.markers_of(MarkerKind::Shatterstar) {
        let tremors: i32 = cx
            .caught_by(bush)
            .into_iter()
            .map(|it| tread(cx.profile(it)))
            .sum();
        if cx.d10(Subject::Table, "shatterstar")? + tremors >= 10 {
            let caught = go_off(cx, bush, "shatters");
            caught
                .into_iter()
                .try_for_each(|it| damage::hit(cx, it, Blow::new(4, -1), None))?;
        }
    }
    Ok(())
}

fn tread(profile: &Profile) -> i32 {
    match profile.size {
        _ if profile.flies() => 0,
        _ if !profile.is_infantry() => 3,
        Size::Large => 2,
        Size::Medium => 1,
        Size::Small => 0,
    }
}

pub fn plasma_vents(cx: &mut Game) -> Step {
    for vent in cx.markers_of(MarkerKind::PlasmaVent) {
        if cx.befalls(Subject::Table, "plasma vent", 3)? {
            let caught = go_off(cx, vent, "erupts");
            caught
                .into_iter()
                .try_for_each(|it| damage::hit(cx, it, Blow::new(5, -3), None))?;
        }
    }
    Ok(())
}

pub fn steam_vents(cx: &mut Game) -> Step {
    let number = cx.d10(Subject::Table, "steam vent")?;
    for vent in cx.markers_of(MarkerKind::SteamVent(number)) {
        let mut caught = go_off(cx, vent, "blows");
        caught.sort_by_key(|&it| Reverse(cx.board[it].base.at.distance_squared(vent.at)));
        caught
            .into_iter()
            .try_for_each(|model| blow_clear(cx, vent, model))?;
    }
    Ok(())
}

/// Straight out to the rim of the blast, pushing along infantry that is no larger.
fn blow_clear(cx: &mut Game, vent: Marker, model: ModelId) -> Step {
    let start = cx.board[model].base;
    let way = Ray::between(vent.base(), start).moved_to(Base::point(start.at));
    let mut outward = (0..).map(|inches| way.cell_at(Length::inches(inches)));
    let rim = outward
        .find(|&cell| !vent.catches(start.moved_to(cell)))
        .unwrap_or(start.at);
    if !cx.is_on_table(model) || rim == start.at {
        return Ok(());
    }
    let Some(obstacle) = movement::shove(cx, model, rim, None)? else {
        return Ok(());
    };
    damage::hit(cx, model, Blow::new(3, 0), None)?;
    match obstacle {
        Stopped::By(other)
            if cx.profile(other).is_infantry()
                && cx.profile(other).size <= cx.profile(model).size =>
        {
            let (columns, rows) = cx.board[model].base.at.vector_to(rim);
            movement::shove(
                cx,
                other,
                cx.board[other].base.at.offset(columns as i16, rows as i16),
                None,
            )?;
            if cx.is_on_table(model) {
                movement::shove(cx, model, rim, None)?;
            }
            Ok(())
        }
        _ => damage::knock_down(cx, model),
    }
}

/// A model has come within reach of a patch of crumbly ground.
pub fn tread_on(cx: &mut Game, patch: Marker, model: ModelId) -> Step {
    let terrain = match cx.d10(model, "crumbly ground")? {
        ..=5 => return Ok(()),
        6..=8 => Terrain::Crater,
        _ => Terrain::Chasm,
    };
    markers::remove(cx, patch);
    let map = cx.board.map();
    let gives_way = |terrain: Terrain| terrain.form() != Form::Impassable && !terrain.is_building();
    let ground = patch
        .area()
        .into_iter()
        .filter(|&cell| map.terrain(cell).is_some_and(gives_way));
    let hole = scenery::cover(map, ground, terrain);
    if terrain == Terrain::Crater {
        cx.tell(format!("A sinkhole opens at {}", patch.at));
    } else {
        cx.tell(format!("A pit gapes at {}", patch.at));
        if !damage::dodges(cx, model)? {
            damage::casualty(cx, model, Fate::Killed, None)?;
        }
    }
    scenery::lay(cx, hole.tiles)
}
