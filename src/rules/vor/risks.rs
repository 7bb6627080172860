//! Warnings, in a preview, of what the battlefield may do to those who carry the order out.

use super::attack::at_most;
use super::battle::Battle;
use super::battle_terrain::Effect;
use super::markers::MarkerKind;
use super::movement::{Trip, meets_on_the_way};

use crate::engine::{ModelId, Preview};

/// Roughly the share of models that a rad cloud or crumbly ground claims.
const LESSER_PERIL: f64 = 0.2;

/// For clouds and bad ground along the way.
pub fn warn_of_perils(preview: &mut Preview, battle: &Battle, trips: &[Trip]) {
    for trip in trips {
        let Some(peril) = meets_on_the_way(battle, trip) else {
            continue;
        };
        let chance = match peril {
            MarkerKind::ViralCloud => failed_body_test(battle, trip.model),
            _ => LESSER_PERIL,
        };
        let danger = format!("would cross the {}", peril.name());
        warn(preview, battle, trip.model, &danger, chance);
    }
}

/// For a model that would spend so many MP.
pub fn warn_of_heat(preview: &mut Preview, battle: &Battle, model: ModelId, cost: i32) {
    let state = battle.model(model);
    let is_exhausting = cost > 0 && state.allowance > 0 && state.spent + cost >= state.allowance;
    if battle.under(Effect::ScorchingAir) && battle.profile(model).is_infantry() && is_exhausting {
        let chance = failed_body_test(battle, model);
        warn(preview, battle, model, "may collapse in the heat", chance);
    }
}

fn failed_body_test(battle: &Battle, model: ModelId) -> f64 {
    1.0 - at_most(battle.stats(model).bod).chance()
}

/// Straight after the summary, where a short panel still shows it.
fn warn(preview: &mut Preview, battle: &Battle, model: ModelId, danger: &str, chance: f64) {
    let place = preview.lines.len().min(1);
    preview.lines.insert(place, format!("{model} {danger}"));
    preview.risk += chance * f64::from(battle.board[model].card.worth.0);
}
