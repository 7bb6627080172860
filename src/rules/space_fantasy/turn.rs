//! The game turn: four phases for one player, and then for the other.

use super::attack::Phase;
use super::doctrine::Window;
use super::state::{PhaseNotes, Stage, Stance, Stun, TurnNotes};
use super::{
    Cx, charge, clash, deployment, doctrine_dice, fall_back, leadership, movement, scenario,
    shooting, volley,
};
use crate::engine::{Seat, Step};

/// Whether a stage has more to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    More,
    Finished,
}

pub fn step(cx: &mut Cx) -> Step {
    let (stage, phase) = (cx.state.stage, cx.state.phase);
    let progress = match stage {
        Stage::Opening => return scenario::open(cx),
        Stage::Deployment(seat) => return deployment::step(cx, seat),
        Stage::TurnStart => start_turn(cx)?,
        Stage::Doctrines(seat) if seat == cx.state.active => {
            doctrine_dice::offer(cx, seat, Window::Own(phase))?
        }
        Stage::Doctrines(seat) => doctrine_dice::offer(cx, seat, Window::Enemy(phase))?,
        Stage::Orders => match phase {
            Phase::Movement => movement::order(cx)?,
            Phase::Shooting => shooting::order(cx)?,
            Phase::Firefight => clash::resolve_one(cx)?,
            Phase::Melee => charge::declare(cx)?,
        },
        Stage::BeforeBlows(seat) => doctrine_dice::offer(cx, seat, Window::BeforeBlows)?,
        Stage::Melees => clash::resolve_one(cx)?,
        Stage::PhaseEnd => end_phase(cx)?,
        Stage::FallBack => fall_back::test_one(cx)?,
        Stage::FollowUp(seat) => fall_back::follow_up(cx, seat)?,
        Stage::TurnEnd => end_turn(cx)?,
    };
    if progress == Progress::Finished {
        move_on(cx);
    }
    Ok(())
}

/// Goes to the next stage. Where both players have a say, the active one has it first.
fn move_on(cx: &mut Cx) {
    let active = cx.state.active;
    let other = cx.board.next_seat(active);
    let next = match (cx.state.stage, cx.state.phase) {
        (Stage::TurnStart, _) => return begin_phase(cx, Phase::Movement),
        (Stage::Doctrines(seat), _) if seat == active => Stage::Doctrines(other),
        (Stage::Doctrines(_), _) => Stage::Orders,
        (Stage::Orders, Phase::Melee) => Stage::BeforeBlows(active),
        (Stage::BeforeBlows(seat), _) if seat == active => Stage::BeforeBlows(other),
        (Stage::BeforeBlows(_), _) => Stage::Melees,
        (Stage::Orders | Stage::Melees, _) => Stage::PhaseEnd,
        (Stage::PhaseEnd, Phase::Movement) => return begin_phase(cx, Phase::Shooting),
        (Stage::PhaseEnd, Phase::Shooting) => return begin_phase(cx, Phase::Firefight),
        (Stage::PhaseEnd, Phase::Firefight) => return begin_phase(cx, Phase::Melee),
        (Stage::PhaseEnd, Phase::Melee) => Stage::FallBack,
        (Stage::FallBack, _) => Stage::FollowUp(active),
        (Stage::FollowUp(seat), _) if seat == active => Stage::FollowUp(other),
        (Stage::FollowUp(_), _) => Stage::TurnEnd,
        (Stage::Opening | Stage::Deployment(_) | Stage::TurnEnd, _) => Stage::TurnStart,
    };
    cx.state_mut().stage = next;
}

fn start_turn(cx: &mut Cx) -> Step<Progress> {
    let active = cx.state.active;
    if active == cx.state.first {
        cx.begin_turn();
    }
    if cx.units_of(active).any(|unit| cx.state[unit].suppressed) {
        cx.begin_phase(format!("{}: Rally", cx.board[active].name));
    }
    forget_last_turn(cx, active);
    doctrine_dice::refill(cx, active);
    leadership::rally(cx, active)?;
    scenario::as_turn_starts(cx)?;
    Ok(Progress::Finished)
}

fn forget_last_turn(cx: &mut Cx, active: Seat) {
    for unit in cx.units_in_play() {
        let is_active = cx.seat_of(unit) == active;
        let members: Vec<_> = cx.members(unit).collect();
        let state = cx.state_mut();
        state[unit].turn = TurnNotes::default();
        if is_active {
            state[unit].stun = state[unit].stun.and(Some(Stun::Passing));
        }
        for member in members {
            state.models[member].moved = false;
            state.models[member].doubled &= !is_active;
        }
    }
}

pub fn begin_phase(cx: &mut Cx, phase: Phase) {
    let active = cx.state.active;
    cx.begin_phase(format!("{}: {phase}", cx.board[active].name));
    let strengths: Vec<_> = cx
        .board
        .units()
        .iter()
        .map(|unit| cx.strength(unit.id))
        .collect();
    let state = cx.state_mut();
    (state.phase, state.stage) = (phase, Stage::Doctrines(active));
    for (unit, began_with) in state.units.iter_mut().zip(strengths) {
        unit.phase = PhaseNotes {
            began_with,
            ..PhaseNotes::default()
        };
    }
    for model in state.models.values_mut() {
        (model.stance, model.set_out_from, model.settled) = (Stance::Ready, None, false);
    }
    state.aims.clear();
    clash::note_contact(cx);
    match phase {
        Phase::Shooting => volley::take_stances(cx, Stance::Ready),
        Phase::Firefight => clash::find_firefights(cx),
        Phase::Movement | Phase::Melee => {}
    }
}

fn end_phase(cx: &mut Cx) -> Step<Progress> {
    leadership::apply_suppression(cx);
    leadership::break_tests(cx)?;
    scenario::as_phase_ends(cx)?;
    Ok(Progress::Finished)
}

fn end_turn(cx: &mut Cx) -> Step<Progress> {
    let active = cx.state.active;
    for unit in cx.units_of(active).collect::<Vec<_>>() {
        cx.state_mut()[unit]
            .stun
            .take_if(|stun| *stun == Stun::Passing);
    }
    scenario::as_turn_ends(cx)?;
    cx.state_mut().active = cx.board.next_seat(active);
    Ok(Progress::Finished)
}
