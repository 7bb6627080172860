//! The parts of a scenario that put prizes on the table, and score them.

use super::elements::Rule;
use super::layout::Spot;
use super::prizes::{Place, PrizeKind, add, carry_off, seize, send};
use super::score::{self, Score};
use super::tasks::Task;
use crate::rules::sarcophagus::common::*;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Salvage {
    spots: Vec<Spot>,
    #[serde(default)]
    scatter: Option<Amount>,
    #[serde(default)]
    greater: bool,
}

impl Rule for Salvage {
    /// A map's own objectives take the place of the scenario's spots, as far as they go.
    fn set_out(&self, cx: &mut Cx) -> Step {
        for spot in &self.spots {
            let cell = match cx.board.map().objectives().get(cx.state.prizes.len()) {
                Some(&cell) => cell,
                None => spot.scattered(cx, self.scatter)?,
            };
            add(
                cx,
                if self.greater {
                    PrizeKind::GreaterCache
                } else {
                    PrizeKind::Cache
                },
                Place::Lying(cell),
            );
        }
        Ok(())
    }
}

fn is_home(world: &World, model: ModelId) -> bool {
    world[model].side.is_some_and(|seat| {
        world
            .zones_of(seat)
            .iter()
            .any(|zone| zone.contains(world.cell_of(model)))
    })
}

/// Weapon caches, to be hauled to a side's own zone.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Cargo {
    spots: Vec<Spot>,
}

impl Rule for Cargo {
    fn set_out(&self, cx: &mut Cx) -> Step {
        for spot in &self.spots {
            add(
                cx,
                PrizeKind::Cargo,
                Place::Lying(cx.firm_ground_near(spot.cell(cx))),
            );
        }
        Ok(())
    }

    fn on_move(&self, cx: &mut Cx, model: ModelId) -> Step {
        let cargo = cx
            .hauled_by(model)
            .filter(|&prize| cx.state.prizes[prize].kind == PrizeKind::Cargo && is_home(cx, model));
        if let (Some(prize), Some(seat)) = (cargo, cx[model].side) {
            send(cx, prize, Place::Claimed(seat));
            score::credit(cx, model, Score::Delivery, "a weapon cache");
        }
        Ok(())
    }
}

/// The rolls that subdue an enemy.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Kidnapping {
    downed: i32,
    in_shock: i32,
}

impl Rule for Kidnapping {
    fn tasks(&self, world: &World, model: ModelId, _: Seat) -> Vec<Task> {
        let is_helpless = |&foe: &ModelId| {
            world.touches(model, foe) && !world[foe].is_upright() && world.is_counted(foe)
        };
        let subdue = |foe: ModelId| {
            let need = if world[foe].is(Status::Shock) {
                self.in_shock
            } else {
                self.downed
            };
            let task = Task::new(model, format!("Subdue {foe}"), 1, move |cx| {
                if Check::of(model, "subdue", need)
                    .against(Some(foe))
                    .passes(cx)?
                {
                    seize(cx, model, foe)
                } else {
                    Ok(())
                }
            });
            task.at(foe).unless(
                world
                    .hauled_by(model)
                    .map(|_| "it is hauling something already"),
            )
        };
        world.foes(model).filter(is_helpless).map(subdue).collect()
    }

    fn on_move(&self, cx: &mut Cx, model: ModelId) -> Step {
        if let Some(captive) = cx.captive_of(model).filter(|_| is_home(cx, model)) {
            score::credit(cx, model, Score::Captive, format!("capturing {captive}"));
            carry_off(cx, model, captive)?;
        }
        Ok(())
    }
}
