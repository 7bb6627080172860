//! Hazards that roam the table: the sentry, the viral cloud and the cyclone.

use super::as_one_line;
use crate::engine::{Event, Fate, ModelId, Step, Subject};
use crate::rules::vor::attack::Blow;
use crate::rules::vor::game::{Game, heading};
use crate::rules::vor::markers::{self, Marker, MarkerKind};
use crate::rules::vor::state::Status;
use crate::rules::vor::{damage, movement, resources, scenery};
use crate::table::Length;

/// None once it has left the table.
fn drift(cx: &mut Game, marker: Marker) -> Step<Option<Marker>> {
    let to = cx.scatter(Subject::Table, marker.at)?;
    Ok(markers::shift(cx, marker, to))
}

pub fn sentry(cx: &mut Game) -> Step {
    while let Some(&sentry) = cx.markers_of(MarkerKind::Sentry).first() {
        let roll = cx.d10(Subject::Table, "scatter")?;
        let way = heading(sentry.at, cx.random_facing(Subject::Table)?);
        let Some(sentry) = markers::shift(cx, sentry, way.cell_at(Length::inches((roll + 1) / 2)))
        else {
            break;
        };
        as_one_line(cx, "is scoured by the Armageddon sentry", |cx| {
            for model in cx.caught_by(sentry) {
                if cx.is_on_table(model) && cx.befalls(model, "hit by the sentry", 8)? {
                    damage::hit(cx, model, Blow::new(6, 0).critical(), None)?;
                    damage::knockdown_test(cx, model, 0)?;
                }
            }
            Ok(())
        })?;
        if !matches!(roll, 1 | 10) {
            break;
        }
    }
    Ok(())
}

pub fn viral_clouds(cx: &mut Game) -> Step {
    for cloud in cx.markers_of(MarkerKind::ViralCloud) {
        match cx.d10(Subject::Table, "viral cloud")? {
            ..=1 => {
                cx.tell("A viral cloud disperses");
                markers::remove(cx, cloud);
            }
            2..=4 => {}
            5..=7 => drop(drift(cx, cloud)?),
            8..=9 => {
                if let Some(cloud) = drift(cx, cloud)? {
                    drift(cx, cloud)?;
                }
            }
            _ => {
                cx.tell("A viral cloud divides");
                let offspring = markers::add(cx, MarkerKind::ViralCloud, cloud.at);
                drift(cx, offspring)?;
            }
        }
    }
    for cloud in cx.markers_of(MarkerKind::ViralCloud) {
        for model in cx.caught_by(cloud) {
            if !cx.is(model, Status::Infected) {
                cx.model_mut(model).set(Status::Infected);
                infect(cx, model)?;
            }
        }
    }
    Ok(())
}

pub fn infect(cx: &mut Game, model: ModelId) -> Step {
    if !cx.passes(model, "body", cx.stats(model).bod)? {
        cx.note(model, "dissolves in the viral cloud");
        damage::casualty(cx, model, Fate::Killed, None)?;
    }
    Ok(())
}

/// If it leaves the table, it takes with it whoever it is carrying.
pub fn cyclone(cx: &mut Game) -> Step {
    let Some(mut cyclone) = cx.markers_of(MarkerKind::Cyclone).pop() else {
        return Ok(());
    };
    as_one_line(cx, "is crossed by the cyclone", |cx| {
        for model in whirling(cx) {
            if cx.passes(model, "thrown clear", 5)? {
                hurl(cx, cyclone, model)?;
            }
        }
        for _ in 0..2 {
            let Some(moved) = drift(cx, cyclone)? else {
                return whirling(cx)
                    .into_iter()
                    .try_for_each(|it| damage::casualty(cx, it, Fate::Killed, None));
            };
            cyclone = moved;
            ravage(cx, cyclone)?;
        }
        Ok(())
    })
}

fn whirling(cx: &Game) -> Vec<ModelId> {
    let aloft = cx
        .board
        .models()
        .filter(|it| it.is_alive() && cx.is(it.id, Status::Whirling));
    aloft.map(|it| it.id).collect()
}

fn ravage(cx: &mut Game, cyclone: Marker) -> Step {
    for model in cx.caught_by(cyclone) {
        if !cx.is_on_table(model) {
            continue;
        }
        match cx.d10(model, "cyclone")? {
            ..=3 => {}
            4..=7 => hurl(cx, cyclone, model)?,
            _ => {
                resources::let_go(cx, model);
                cx.model_mut(model).end_hold();
                cx.model_mut(model).set(Status::Whirling);
                cx.emit(Event::Lifted(model));
                cx.note(model, "is sucked into the cyclone");
            }
        }
    }
    for piece in scenery::pieces(cx.board.map()) {
        let is_touched =
            !piece.is_outsize() && piece.cells().any(|cell| cyclone.base().covers(cell));
        if is_touched && cx.d10(Subject::Table, "scenery")? >= 6 {
            scenery::destroy(cx, &piece)?;
        }
    }
    Ok(())
}

fn hurl(cx: &mut Game, cyclone: Marker, model: ModelId) -> Step {
    let inches = cx.d10(model, "thrown")? + 2;
    let landing = heading(cyclone.at, cx.random_facing(model)?).cell_at(Length::inches(inches));
    cx.model_mut(model).clear(Status::Whirling);
    movement::put_near(cx, model, cx.board[model].base.moved_to(landing))?;
    damage::knock_down(cx, model)?;
    damage::hit(cx, model, Blow::new(6, 0), None)
}
