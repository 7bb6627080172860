//! Climbing, jumping and falling.

use super::{Stride, Travel, Way, arrive, come_down, count_move, put};
use crate::rules::sarcophagus::checks::tests_grit;
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::{combat, feats, injury};
use crate::table::cells_between;

/// A longer fall kills outright.
const DEADLY_FALL: Length = inches(12);
const GREAT_LEAP: Length = inches(6);
/// What the longest jump needs; each spare inch makes it 1 easier.
const LONGEST_JUMP_NEEDS: i32 = 5;

impl World {
    /// The height that a model would stand at on a cell.
    pub fn level_at(&self, model: ModelId, cell: Cell) -> Length {
        self.board
            .map()
            .ground_under(self.base_of(model).moved_to(cell))
    }
}

/// The cells beside a model that are too high to reach in one move, or the one it is climbing to.
pub fn sheer_faces(world: &World, stride: Stride) -> Vec<Cell> {
    let (model, base) = (stride.model, world.base_of(stride.model));
    if !stride.may_climb(world) || stride.allowance == Length::ZERO {
        return Vec::new();
    }
    if let Some(top) = world[model].duty.climbing {
        return vec![top];
    }
    let rise = |cell| world.level_at(model, cell) - world.level_at(model, base.at);
    let is_sheer = |&cell: &Cell| {
        rise(cell) > Length::INCH
            && rise(cell) + Length::INCH > stride.allowance
            && world.has_room(model, base.moved_to(cell))
    };
    base.at.neighbours().filter(is_sheer).collect()
}

/// One move action's worth of the way up.
pub fn climb(cx: &mut Cx, model: ModelId, top: Cell) -> Step {
    let (stride, start) = (Stride::next(cx, model), cx.base_of(model));
    count_move(cx, model, stride.pace);
    let rise = cx.level_at(model, top) - cx.level_at(model, start.at);
    let reached = cx.board[model].raised + stride.allowance;
    if reached >= rise + Length::INCH && cx.has_room(model, start.moved_to(top)) {
        come_down(cx, model);
        cx.emit(Event::Moved(model, vec![start.at, top], start.facing));
        return arrive(cx, model, start, stride.pace);
    }
    cx[model].duty.climbing = Some(top);
    cx.emit(Event::Raised(model, reached.min(rise)));
    cx.note(model, format!("clings {} up", reached.min(rise)));
    Ok(())
}

/// When a model is hurt part of the way up.
pub fn cling_or_fall(cx: &mut Cx, model: ModelId) -> Step {
    if cx[model].is_upright() && tests_grit(cx, model, "holding on")? {
        return Ok(());
    }
    let height = cx.board[model].raised;
    come_down(cx, model);
    fall(cx, model, height)
}

pub(super) fn fall(cx: &mut Cx, model: ModelId, height: Length) -> Step {
    cx.note(model, format!("falls {height}"));
    if height > DEADLY_FALL {
        injury::remove(cx, model, Exit::Killed)?;
    } else {
        injury::knock_down(cx, model)?;
        let blow = Blow::hazard(Amount::flat(height.inches_rounded_down()), 0);
        combat::hazard(cx, None, model, &blow, 1)?;
    }
    feats::on_fall(cx, model);
    Ok(())
}

pub(super) fn plummet(cx: &mut Cx, model: ModelId) -> Step {
    cx.note(model, "falls to its death");
    injury::remove(cx, model, Exit::Killed)?;
    feats::on_fall(cx, model);
    Ok(())
}

/// Rolls for each drop that a move jumps down.
pub(super) fn take_drops(cx: &mut Cx, travel: &Travel) -> Step {
    let model = travel.stride.model;
    for step in travel.cells.windows(2).filter(|_| travel.way == Way::Risky) {
        let drop = cx.level_at(model, step[0]) - cx.level_at(model, step[1]);
        if drop > Length::INCH && cx.is_present(model) {
            let short = shortfall(cx, model, "jump down", drop.inches_rounded_down() + 1)?;
            land_badly(cx, model, short)?;
        }
    }
    Ok(())
}

/// By how much a roll to jump fails.
fn shortfall(cx: &mut Cx, model: ModelId, label: &'static str, need: i32) -> Step<i32> {
    if cx[model].has(Trait::Parkour) {
        return Ok(0);
    }
    let check =
        Check::of(model, label, need).retrying_if(cx[model].wielding(Tag::Grapple).is_some());
    Ok((need - check.throw(cx, |_| Ok(false))?.0.face).max(0))
}

fn land_badly(cx: &mut Cx, model: ModelId, damage: i32) -> Step {
    if damage > 0 {
        injury::hurt_at_random(cx, model, Amount::flat(damage))?;
    }
    Ok(())
}

/// Half of all that it has to move in this activation, up to and with its next move action.
fn longest_jump(world: &World, model: ModelId) -> Length {
    world.speed(model) * (2 + world[model].moves) / 4
}

/// The cells between a model and where it would land that lie well below both.
fn gap_before(world: &World, model: ModelId, landing: Cell) -> Vec<Cell> {
    let from = world.cell_of(model);
    let brink = world
        .level_at(model, from)
        .min(world.level_at(model, landing));
    let is_gap = |&cell: &Cell| {
        matches!(world.terrain_at(cell), Terrain::Chasm | Terrain::DeepWater)
            || brink - world.level_at(model, cell) > Length::INCH
    };
    cells_between(from, landing).filter(is_gap).collect()
}

/// Where it can land across a gap.
pub fn jumps(world: &World, model: ModelId) -> Vec<Cell> {
    let (base, longest) = (world.base_of(model), longest_jump(world, model));
    let is_landing = |&cell: &Cell| {
        let end = base.moved_to(cell);
        base.gap(end) <= longest
            && world.board.map().contains(cell)
            && !gap_before(world, model, cell).is_empty()
            && (world.level_at(model, cell) - world.level_at(model, base.at)).abs() <= Length::INCH
            && world.has_room(model, end)
            && world.sees_cell(model, cell)
    };
    let around = base
        .bounds()
        .grown(longest.inches_rounded_down() as i16 + 1);
    around.cells().filter(is_landing).collect()
}

pub fn jump(cx: &mut Cx, model: ModelId, landing: Cell) -> Step {
    let (start, pace) = (cx.base_of(model), Pace::after(cx[model].moves));
    let width = start.gap(start.moved_to(landing));
    let spare = (longest_jump(cx, model) - width).inches_rounded_down();
    count_move(cx, model, pace);
    let short = shortfall(cx, model, "long jump", (LONGEST_JUMP_NEEDS - spare).max(2))?;
    let gap = gap_before(cx, model, landing);
    let Some(&middle) = gap.get(gap.len() / 2).filter(|_| short > 0) else {
        put(cx, model, landing);
        if width >= GREAT_LEAP {
            cx[model].record.add(Feat::FreeRunner);
        }
        return arrive(cx, model, start, pace);
    };
    if cx.terrain_at(middle) == Terrain::Chasm {
        return plummet(cx, model);
    }
    put(cx, model, middle);
    land_badly(cx, model, short)
}
