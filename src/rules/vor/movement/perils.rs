//! What may befall a model on its way.

use super::Trip;
use crate::engine::{ModelId, Step};
use crate::rules::vor::attack::Blow;
use crate::rules::vor::battle::Battle;
use crate::rules::vor::battle_terrain::{self, Effect};
use crate::rules::vor::game::Game;
use crate::rules::vor::markers::{Marker, MarkerKind};
use crate::rules::vor::state::Status;
use crate::rules::vor::{damage, morale};
use crate::table::{Base, Length};

/// False on a table where a move needs no watching.
pub fn abound(battle: &Battle) -> bool {
    !battle.state.environment.markers.is_empty() || battle.under(Effect::HeavyGravity)
}

/// Whether the model can take the next pace, which would bring its move to `gone`.
pub fn lets_through(cx: &mut Game, model: ModelId, next: Base, gone: Length) -> Step<bool> {
    let unaided = Length::inches(if cx.profile(model).is_large() { 6 } else { 4 });
    if cx.under(Effect::HeavyGravity) && gone > unaided && !cx.is(model, Status::Strained) {
        cx.model_mut(model).set(Status::Strained);
        if !cx.passes(model, "power", cx.stats(model).pow)? {
            cx.note(model, "is dragged to a halt");
            return Ok(false);
        }
    }
    let is_hostile = |it: &&Marker| matches!(it.kind, MarkerKind::SoulWall(mystic, _) if cx.are_enemies(mystic, model));
    let mut walls = cx.state.environment.markers.iter().filter(is_hostile);
    let wall = walls
        .find(|it| it.catches(next) && !cx.is(model, Status::Braved(it.id)))
        .copied();
    if let Some(wall) = wall {
        cx.model_mut(model).set(Status::Braved(wall.id));
        if !morale::guts_test(cx, model, 0)? {
            cx.note(model, "shrinks from the Wall of Souls");
            return Ok(false);
        }
    }
    Ok(true)
}

/// With the status that shows a model to have met it already this turn.
fn peril_at(battle: &Battle, model: ModelId, base: Base) -> Option<(Marker, Status)> {
    battle.state.environment.markers.iter().find_map(|marker| {
        let met = match marker.kind {
            MarkerKind::RadCloud(_) => Status::Irradiated,
            MarkerKind::ViralCloud => Status::Infected,
            MarkerKind::CrumblyGround if !battle.profile(model).flies() => {
                Status::Braved(marker.id)
            }
            _ => return None,
        };
        (marker.catches(base) && !battle.is(model, met)).then_some((*marker, met))
    })
}

pub fn await_at(battle: &Battle, model: ModelId, base: Base) -> bool {
    peril_at(battle, model, base).is_some()
}

/// The first cloud or patch of bad ground that a trip would lead into.
pub fn meets_on_the_way(battle: &Battle, trip: &Trip) -> Option<MarkerKind> {
    let mut paces = trip.paces.iter().skip(1);
    let (marker, _) = paces.find_map(|pace| peril_at(battle, trip.model, pace.base))?;
    Some(marker.kind)
}

/// Meets whatever lies where the model now stands.
pub fn arrive(cx: &mut Game, model: ModelId) -> Step {
    while let Some((marker, met)) =
        peril_at(cx, model, cx.board[model].base).filter(|_| cx.is_on_table(model))
    {
        cx.model_mut(model).set(met);
        match marker.kind {
            MarkerKind::RadCloud(thrower) => {
                damage::hit(cx, model, Blow::new(3, 0).critical(), Some(thrower))?
            }
            MarkerKind::CrumblyGround => battle_terrain::tread_on(cx, marker, model)?,
            _ => battle_terrain::infect(cx, model)?,
        }
    }
    Ok(())
}
