//! Shaken Groups, panic, flagging warbands and routs.

use super::checks::Grit;
use super::common::*;
use super::movement::{self, Moves, Stride};
use super::relations::EDGES;
use super::scenario::{self, Twist};
use super::{activation, injury, traits};
use crate::dice::Test;

/// How a warband leaves the field.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rout {
    Forced,
    Voluntary,
    TacticalRetreat,
}

impl World {
    /// Out of action, in shock or maimed.
    fn is_a_loss(&self, model: ModelId) -> bool {
        let fighter = &self[model];
        match fighter.duty.exit {
            Some(exit) => exit != Exit::Escaped,
            None => fighter.is(Status::Shock) || fighter.destroyed_parts() > 0,
        }
    }

    pub fn is_shaken(&self, group: UnitId) -> bool {
        let side = self.board[group].seat;
        let members = self.board[group]
            .members
            .iter()
            .copied()
            .filter(|&it| self.is_counted(it));
        let weight = |model: ModelId| 1 + usize::from(self[model].has(Trait::IronDiscipline));
        let is_lost = |&model: &ModelId| self.is_a_loss(model) && !self[model].has(Trait::WildCard);
        let lost: usize = members.clone().filter(is_lost).map(weight).sum();
        let is_halved = lost > 0 && 2 * lost >= members.map(weight).sum();
        self.minds_losses(side) && (is_halved || self.is_flagging(side))
    }

    pub fn is_flagging(&self, side: Side) -> bool {
        let models = self.roster(side).filter(|&model| self.is_counted(model));
        let lost = models
            .clone()
            .filter(|&model| self.is_a_loss(model))
            .count();
        self.minds_losses(side) && lost > 0 && 3 * lost >= 2 * models.count()
    }

    fn minds_losses(&self, side: Side) -> bool {
        side.is_none() || !self.profiles.scenario.has(Twist::Unshakeable)
    }
}

/// As a Group activates.
pub fn test_group(cx: &mut Cx, group: UnitId) -> Step {
    if cx.is_shaken(group) {
        cx.note(group, "is shaken");
        for model in cx.present_in(group) {
            // Second Wind comes before any test of GRIT.
            if cx[model].has(Trait::SecondWind) && activation::is_due(cx, model) {
                activation::wake(cx, model)?;
            }
            test(cx, model)?;
        }
    }
    Ok(())
}

/// A morale test, and panic if it is failed.
pub fn test(cx: &mut Cx, model: ModelId) -> Step {
    let fighter = &cx[model];
    let is_past_caring =
        !cx.is_present(model) || fighter.is(Status::Shock) || fighter.is(Status::Panicked);
    if is_past_caring || traits::ignores_morale(cx, model) {
        return Ok(());
    }
    let grit = Grit {
        is_undamaged: cx.profiles.scenario.has(Twist::ToTheDeath),
        ..Grit::of(model, "morale")
    };
    let feigns = cx[model].has(Trait::Duplicitous)
        && cx.may(
            model,
            "duplicitous",
            "fail the morale test on purpose?",
            false,
        )?;
    if feigns || !grit.passes(cx)? {
        panic(cx, model)?;
    }
    Ok(())
}

fn panic(cx: &mut Cx, model: ModelId) -> Step {
    let is_its_turn = activation::is_due(cx, model);
    if is_its_turn {
        activation::wake(cx, model)?;
    }
    if !cx.is_present(model) || cx[model].is(Status::Shock) {
        return Ok(());
    }
    cx[model].suffer(Status::Panicked);
    cx[model].has_prep = false;
    cx.note(model, "panics");
    // Out of its own turn it runs on credit.
    if !is_its_turn {
        cx[model].ap = 1;
    }
    flee(cx, model, 1)?;
    if !is_its_turn && std::mem::take(&mut cx[model].ap) == 0 {
        cx[model].undergo(Effect::Winded, Until::NextActivationEnds);
    }
    Ok(())
}

/// As a model activates still in a panic.
pub fn keep_running(cx: &mut Cx, model: ModelId) -> Step {
    if cx[model].is(Status::Panicked) && !rallies_by_itself(cx, model, false) {
        flee(cx, model, 2)?;
    }
    Ok(())
}

/// So many move actions toward an edge; standing up or breaking away is the first of them.
fn flee(cx: &mut Cx, model: ModelId, moves: i32) -> Step {
    let price = i32::from(!cx[model].has(Trait::Duplicitous));
    let was_engaged = cx.is_engaged(model) && cx[model].is_upright();
    for leg in 0..moves {
        let is_free = was_engaged && leg > 0;
        if !cx.is_present(model)
            || cx[model].is(Status::Shock)
            || (cx[model].ap < price && !is_free)
        {
            return Ok(());
        }
        if !cx[model].is_upright() && !cx[model].is(Status::Bound) {
            cx[model].ap -= price;
            movement::stand_up(cx, model)?;
        } else if cx.is_engaged(model) {
            if !break_away(cx, model, price)? {
                return Ok(());
            }
            run_for_the_edge(cx, Stride::disengaging(cx, model))?;
        } else {
            cx[model].ap -= if is_free { 0 } else { price };
            run_for_the_edge(cx, Stride::next(cx, model).heedless())?;
        }
        if rallies_by_itself(cx, model, true) {
            break;
        }
    }
    Ok(())
}

fn break_away(cx: &mut Cx, model: ModelId, price: i32) -> Step<bool> {
    for _ in 0..cx[model].ap.max(1) {
        if !cx.is_standing(model) || cx[model].ap < price {
            break;
        }
        cx[model].ap -= price;
        if movement::tries_to_disengage(cx, model)? {
            return Ok(cx.is_standing(model));
        }
        if cx.is_present(model) {
            injury::hurt_at_random(cx, model, Amount::d(2))?;
        }
    }
    Ok(false)
}

fn run_for_the_edge(cx: &mut Cx, stride: Stride) -> Step {
    let model = stride.model;
    let edge = way_out(cx, model);
    let moves = Moves::new(cx, stride.avoiding_foes());
    let left_to_go = |cell| cx.gap_to_edge(cx.base_of(model).moved_to(cell), edge);
    let travel = moves.best(|cell, cost| (left_to_go(cell), cost));
    let travel = travel.unwrap_or_else(|| moves.standing_still());
    let leaves = left_to_go(travel.end()) == Length::ZERO && travel.cost < moves.stride.allowance;
    cx.act(Action::new(Purpose::Move, model, "flees"), |cx| {
        movement::travel(cx, &travel)?;
        if leaves && cx.is_standing(model) {
            injury::remove(cx, model, Exit::Fled)?;
        }
        Ok(())
    })
}

/// The nearest edge that does not lead closer to the nearest enemy in sight.
fn way_out(world: &World, model: ModelId) -> Facing {
    let base = world.base_of(model);
    let threat = world.nearest(
        model,
        world.foes(model).filter(|&foe| world.sees(model, foe)),
    );
    let leads_closer = |edge: Facing| {
        threat.is_some_and(|foe| edge.resolve(base.bearing(world.base_of(foe))).0 > 0)
    };
    let edge = EDGES
        .into_iter()
        .min_by_key(|&edge| (leads_closer(edge), world.gap_to_edge(base, edge)));
    edge.expect("there are four edges")
}

fn rallies_by_itself(cx: &mut Cx, model: ModelId, has_fled: bool) -> bool {
    let is_overseen = || {
        cx.allies_within(model, 12)
            .into_iter()
            .any(|ally| cx[ally].is_leader())
    };
    let rallies = cx.is_present(model)
        && ((has_fled && cx[model].has(Trait::Duplicitous))
            || (cx[model].has(Trait::DevilYouKnow) && is_overseen()));
    if rallies {
        rally(cx, model);
    }
    rallies
}

pub fn rally(cx: &mut Cx, model: ModelId) {
    cx[model].shed(Status::Panicked);
    cx.note(model, "rallies");
}

/// At the top of a Table Turn each flagging force must roll under its numbers.
pub fn test_forces(cx: &mut Cx) -> Step {
    let sides = cx.board.seats_from(cx.state.leads).map(Some).chain([None]);
    for side in sides {
        let is_fearless =
            side.is_none() && cx.present(side).all(|it| cx[it].has(Trait::MindlessVessel));
        if is_fearless || !cx.is_flagging(side) {
            continue;
        }
        let is_left = |&model: &ModelId| {
            let fighter = &cx[model];
            let is_out = fighter.duty.exit.is_some_and(|exit| exit != Exit::Escaped);
            cx.is_counted(model) && !is_out && !fighter.is(Status::Shock)
        };
        let left = cx.roster(side).filter(is_left).count() as i32;
        let roll = Roll::new(
            RollKind::Nerve,
            side.map_or(Subject::Table, Subject::Seat),
            "flagging",
        );
        if cx.test(roll, Test::at_most(D12, left - 1))?.passed {
            continue;
        }
        match side {
            Some(seat) => rout(cx, seat, Rout::Forced)?,
            None => scatter_neutrals(cx)?,
        }
    }
    Ok(())
}

fn scatter_neutrals(cx: &mut Cx) -> Step {
    cx.note(Subject::Table, "The neutrals rout");
    for model in cx.present(None).collect::<Vec<_>>() {
        injury::remove(cx, model, Exit::Fled)?;
    }
    Ok(())
}

/// Ends the sortie.
pub fn rout(cx: &mut Cx, seat: Seat, how: Rout) -> Step {
    for model in cx.present(Some(seat)).collect::<Vec<_>>() {
        let is_trapped = cx[model].is(Status::Shock) || cx.is_engaged(model);
        let is_left_behind = match how {
            Rout::Forced => is_trapped,
            Rout::Voluntary => is_trapped || !cx[model].is_upright(),
            Rout::TacticalRetreat => is_trapped && cx.allies_within(model, 6).is_empty(),
        };
        if is_left_behind {
            cx[model].record.is_left_behind = true;
            cx.note(model, "is left behind");
        }
        if how == Rout::Voluntary {
            scenario::drop_everything(cx, model);
        }
    }
    let verb = if how == Rout::TacticalRetreat {
        "retreats"
    } else {
        "routs"
    };
    scenario::end_by_rout(cx, seat, verb)
}

pub fn try_to_rally(cx: &mut Cx, model: ModelId) -> Step {
    if super::checks::tests_grit(cx, model, "rally")? {
        rally(cx, model);
    }
    Ok(())
}
