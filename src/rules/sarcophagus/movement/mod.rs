//! Moving, running, breaking away, climbing, jumping and being thrown about.

mod footing;
mod forced;
mod heights;
mod plan;

use super::checks::Grit;
use super::common::*;
use super::{combat, gear, ground, neutrals, scenario, secrets, traits};

pub use forced::{draw_in, drive_back, put, settle, step_clear, trade_places};
pub use heights::{climb, cling_or_fall, jump, jumps, sheer_faces};
pub use plan::{Moves, Stride, Travel, Way};

/// Makes a move, with all that it may run into.
pub fn travel(cx: &mut Cx, planned: &Travel) -> Step {
    let Stride { model, pace, .. } = planned.stride;
    count_move(cx, model, pace);
    let start = cx.base_of(model);
    let met = planned.foes_met(cx);
    if planned.end() == start.at || !traits::dares_to_engage(cx, model, &met)? {
        return Ok(());
    }
    let is_snared = gear::snare(cx, planned, &met)?;
    if !cx.is_standing(model) || cx.base_of(model) != start {
        return Ok(());
    }
    let travel = if is_snared {
        planned.cut_short(cx)
    } else {
        planned.clone()
    };
    if cx.has_room(model, start.moved_to(travel.end())) {
        cross(cx, &travel)?;
        arrive(cx, model, start, pace)?;
    }
    Ok(())
}

fn count_move(cx: &mut Cx, model: ModelId, pace: Pace) {
    if pace > Pace::Still {
        cx[model].moves += 1;
        cx[model].pace = pace.max(cx[model].pace);
    }
    if pace.is_running() {
        secrets::unveil(cx, model);
    }
}

fn cross(cx: &mut Cx, travel: &Travel) -> Step {
    let Stride { model, pace, .. } = travel.stride;
    cx.follow(&travel.route(cx));
    come_down(cx, model);
    let duty = &mut cx[model].duty;
    duty.travelled += travel.cost;
    duty.trail.extend(&travel.cells);
    if travel.way == Way::Slow && pace.is_running() {
        cx[model].undergo(Effect::Floundered, Until::TurnEnds);
    }
    traits::barge_through(cx, travel)?;
    if !cx[model].is_by_nature(Nature::Hovers) {
        heights::take_drops(cx, travel)?;
        if travel
            .cells
            .iter()
            .any(|&cell| ground::is_dangerous(cx.terrain_at(cell)))
        {
            cx.note(model, "crosses dangerous ground");
            combat::hazard(cx, None, model, &Blow::hazard(Amount::d(3), 0), 1)?;
        }
    }
    ground::spring_traps(cx, model, &travel.cells)
}

/// What follows from a model's coming to rest, having left `start` at this pace.
fn arrive(cx: &mut Cx, model: ModelId, start: Base, pace: Pace) -> Step {
    let_loose(cx, model);
    if !cx.is_present(model) {
        return Ok(());
    }
    if pace == Pace::Sprinted {
        neutrals::hear(cx, model, cx.cell_of(model));
    }
    scenario::on_move(cx, model)?;
    if pace > Pace::Still && cx.is_standing(model) {
        traits::bring_along(cx, model, start, pace)?;
    }
    let is_new = |&foe: &ModelId| !start.touches(cx.base_of(foe));
    let met: Vec<_> = cx.engaging(model).filter(is_new).collect();
    if !met.is_empty() && cx.is_standing(model) {
        let pace = if cx[model].is_under(Effect::Floundered) {
            pace.min(Pace::Moved)
        } else {
            pace
        };
        traits::on_engaging(cx, model, &met, pace)?;
    }
    Ok(())
}

/// Ends every engagement by reach that it is in.
fn let_loose(cx: &mut Cx, model: ModelId) {
    cx[model].duty.holds_at_bay.clear();
    for fighter in cx.state_mut().fighters.values_mut() {
        fighter.duty.holds_at_bay.retain(|&held| held != model);
    }
}

fn come_down(cx: &mut Cx, model: ModelId) {
    if cx[model].duty.climbing.take().is_some() {
        cx.emit(Event::Raised(model, Length::ZERO));
    }
}

/// A move action that goes nowhere.
pub fn stand_up(cx: &mut Cx, model: ModelId) -> Step {
    count_move(cx, model, Pace::Moved);
    cx[model].shed(Status::Downed);
    cx.note(model, "stands up");
    traits::on_standing(cx, model)
}

/// The test to leave a fight, and what failing it costs.
pub fn tries_to_disengage(cx: &mut Cx, model: ModelId) -> Step<bool> {
    let foes: Vec<_> = cx.engaging(model).collect();
    traits::throw_sand(cx, model, &foes)?;
    let grit = Grit {
        modifier: (-i32::from(cx.is_flanked(model)), "flanked"),
        may_retry: cx[model].has(Trait::Shifty),
        is_doubled: foes
            .iter()
            .any(|&foe| cx[foe].wielding(Tag::Ensnare).is_some()),
        ..Grit::of(model, "disengage")
    };
    let passed = grit.passes(cx)?;
    if !passed {
        traits::on_failing_to_disengage(cx, model, &foes)?;
    }
    Ok(passed && cx.is_standing(model))
}

pub fn disengage(cx: &mut Cx, model: ModelId) -> Step {
    let foes: Vec<_> = cx.engaging(model).collect();
    if tries_to_disengage(cx, model)? {
        cx[model].record.add(Feat::Skirmisher);
        traits::bulldoze(cx, model, &foes)?;
        if offer(cx, Stride::disengaging(cx, model), "disengage", |_, _| true)? {
            traits::pursue(cx, model, &foes)?;
        }
    }
    Ok(())
}

/// Lets a model make a move that ends where `suits` allows, and says whether it did.
pub fn offer(
    cx: &mut Cx,
    stride: Stride,
    topic: &'static str,
    suits: impl Fn(&World, Base) -> bool,
) -> Step<bool> {
    let model = stride.model;
    if !cx.is_standing(model) {
        return Ok(false);
    }
    let (moves, base) = (Moves::new(cx, stride), cx.base_of(model));
    let cells: Vec<_> = moves
        .cells()
        .filter(|&cell| suits(cx, base.moved_to(cell)))
        .collect();
    let prompt = format!(
        "move up to {} ({})?",
        stride.allowance,
        topic.replace('-', " ")
    );
    let chosen = cx.choose_cell(model, topic, prompt, cx.safest_first(model, cells))?;
    match chosen.and_then(|cell| moves.to(cell)) {
        Some(planned) => travel(cx, &planned).map(|()| true),
        None => Ok(false),
    }
}

/// Lets a model make a move of a rolled length, which is no action.
pub fn offer_rolled(
    cx: &mut Cx,
    model: ModelId,
    sides: u16,
    topic: &'static str,
    suits: impl Fn(&World, Base) -> bool,
) -> Step<bool> {
    if !cx.is_standing(model) {
        return Ok(false);
    }
    let distance = inches(cx.roll_d(sides, model, "inches")?);
    offer(cx, Stride::free(model, distance), topic, suits)
}

impl World {
    /// Out of contact, then by cover, then far from the nearest enemy.
    pub fn safest_first(&self, model: ModelId, mut cells: Vec<Cell>) -> Vec<Cell> {
        let threat = self
            .nearest(model, self.foes(model))
            .map(|foe| self.base_of(foe));
        cells.sort_by_cached_key(|&cell| {
            let base = self.base_of(model).moved_to(cell);
            let gap = threat.map_or(Length::INCH, |threat| threat.gap(base));
            (
                gap == Length::ZERO,
                !self.is_by_cover(base),
                std::cmp::Reverse(gap),
            )
        });
        cells
    }
}
