//! From the forces to the first Table Turn.

mod deployment;
mod entrances;
mod muster;

use super::choices::Pick;
use super::common::*;
use super::scenario::{self, Role, Sides, Twist};
use super::turn::{self, Beat};
use super::{movement, neutrals, secrets, sheet, traits};
use crate::engine::Muster;

pub use deployment::{deploy_next, offer_redeployment, send_in, waiting_in};
pub use entrances::late_entrances;
pub use muster::{ERRAND, Errand, prepare};

/// The roll-offs, the scenario's own preparations, and the traits that come before deployment.
pub fn open(cx: &mut Cx) -> Step {
    let sortie = Arc::clone(&cx.profiles);
    let scenario = &sortie.scenario;
    cx.limit_turns(Some(scenario.turns));
    cx.state_mut().attacker = choose_sides(cx)?;
    let mut first = match scenario.has(Twist::Ambush) {
        true => cx.seat_of(Role::Defender),
        false => roll_for_precedence(cx, "first placement", "deploy")?,
    };
    cx.state_mut().leads = roll_for_precedence(cx, "first activation", "activate")?;
    for seat in cx.board.seats() {
        let zones = cx.zones_of(seat);
        cx.emit(Event::Zoned(seat, zones));
        deployment::thin_out(cx, seat)?;
    }
    scenario::set_out(cx)?;
    for model in cx
        .board
        .models()
        .filter(|it| it.is_alive())
        .map(|it| it.id)
        .collect::<Vec<_>>()
    {
        traits::before_deployment(cx, model)?;
    }
    if scenario.has(Twist::HiddenDefenders) {
        secrets::disguise(cx, cx.seat_of(Role::Defender));
    }
    entrances::hold_back_scouts(cx);
    if deployment::is_deployed(cx, first) {
        first = cx.board.next_seat(first);
    }
    turn::next(cx, Beat::LastPreparations);
    turn::next(cx, Beat::Deploy(first));
    Ok(())
}

/// Each side adds its Dominance, and the lower Dominance wins a tie.
fn roll_off(cx: &mut Cx, label: &'static str) -> Step<Seat> {
    let dominance =
        [Seat::FIRST, Seat::SECOND].map(|seat| cx.profiles.errands[seat.index()].dominance);
    loop {
        let mut totals = dominance;
        for seat in cx.board.seats() {
            let roll = Roll::plain(seat, label)
                .because(format_args!("Dominance {:+}", dominance[seat.index()]));
            totals[seat.index()] += cx.roll(roll, D12)?;
        }
        match totals[0]
            .cmp(&totals[1])
            .then(dominance[1].cmp(&dominance[0]))
        {
            std::cmp::Ordering::Greater => return Ok(Seat::FIRST),
            std::cmp::Ordering::Less => return Ok(Seat::SECOND),
            std::cmp::Ordering::Equal => {}
        }
    }
}

/// Returns the attacker.
fn choose_sides(cx: &mut Cx) -> Step<Seat> {
    if let Some(seat) = cx.profiles.options.attacker {
        return Ok(seat);
    }
    let words = match cx.profiles.scenario.sides {
        Sides::Allied => return Ok(Seat::FIRST),
        Sides::Skirmish => ["south", "north"],
        Sides::AttackAndDefend | Sides::Factions { .. } => ["attack", "defend"],
    };
    let dominance = |seat: Seat| cx.profiles.errands[seat.index()].dominance;
    let underdog = cx
        .board
        .seats()
        .find(|&seat| dominance(seat) < dominance(cx.board.next_seat(seat)));
    let chooser = match underdog.filter(|_| cx.profiles.scenario.has(Twist::ToTheDeath)) {
        Some(seat) => seat,
        None => roll_off(cx, "choice of side")?,
    };
    either_way(cx, chooser, "choose your side".into(), words)
}

fn roll_for_precedence(cx: &mut Cx, label: &'static str, verb: &str) -> Step<Seat> {
    let winner = roll_off(cx, label)?;
    either_way(
        cx,
        winner,
        format!("{verb} first or second?").into(),
        ["first", "second"],
    )
}

/// The chooser itself for the first word, and its opponent for the second.
fn either_way(cx: &mut Cx, chooser: Seat, prompt: Text, words: [&'static str; 2]) -> Step<Seat> {
    let seats = [chooser, cx.board.next_seat(chooser)];
    let picks = words
        .into_iter()
        .zip(seats)
        .map(|(word, seat)| Pick(word.into(), word.into(), seat));
    Ok(cx
        .put_picks(chooser.into(), prompt, picks.collect(), None)?
        .unwrap_or(chooser))
}

pub fn last_preparations(cx: &mut Cx) -> Step {
    for seat in cx.board.seats_from(cx.state.leads) {
        follow_scouts_report(cx, seat)?;
        for model in cx.present(Some(seat)).collect::<Vec<_>>() {
            traits::after_deployment(cx, model)?;
        }
    }
    neutrals::surface(cx);
    Ok(())
}

/// What came of scouting before a campaign's sortie.
fn follow_scouts_report(cx: &mut Cx, seat: Seat) -> Step {
    let sortie = Arc::clone(&cx.profiles);
    let errand = &sortie.errands[seat.index()];
    if errand.was_followed {
        neutrals::follow(cx, seat)?;
    }
    let own: Vec<_> = cx.present(Some(seat)).collect();
    if errand.has_intel {
        let (leaders, mut others): (Vec<_>, Vec<_>) =
            own.iter().partition(|&&it| cx[it].is_leader());
        for &leader in leaders.iter().take(1) {
            offer_redeployment(cx, leader)?;
        }
        for _ in 0..2 {
            let picks = cx.picks_of(others.clone());
            if let Some(model) = cx.put_picks(
                seat.into(),
                "choose a model to redeploy".into(),
                picks,
                None,
            )? {
                others.retain(|&it| it != model);
                offer_redeployment(cx, model)?;
            }
        }
    }
    if errand.has_scouted && sortie.scenario.has(Twist::ScoutsMoveFirst) {
        let groups = cx
            .board
            .units_of(seat)
            .filter(|it| !cx.present_in(it.id).is_empty());
        let picks = groups
            .map(|it| Pick(it.id.into(), it.name.to_string().into(), it.id))
            .collect();
        let group = cx.put_picks(
            seat.into(),
            "choose a Group to make a free move".into(),
            picks,
            None,
        )?;
        for model in group.map(|group| cx.present_in(group)).unwrap_or_default() {
            movement::offer(
                cx,
                movement::Stride::free(model, cx.speed(model)),
                "scouting",
                |_, _| true,
            )?;
        }
    }
    Ok(())
}

/// Brings a new Group into reserve.
pub fn enlist(cx: &mut Cx, side: Side, name: &str, mut fighters: Vec<Fighter>) -> UnitId {
    fighters.iter_mut().for_each(|fighter| fighter.side = side);
    let group = cx.muster(Muster::new(side, name, fighters.iter().map(sheet::card)));
    cx.state_mut().fighters.push_unit(fighters);
    group
}

/// Adds models, in reserve, to a Group.
pub fn reinforce(cx: &mut Cx, group: UnitId, fighters: Vec<Fighter>) -> Vec<ModelId> {
    let name = cx.board[group].name.to_string();
    let draft = enlist(cx, cx.board[group].seat, &name, fighters);
    let models = cx.board[draft].members.to_vec();
    cx.emit(Event::Regrouped {
        models: models.clone(),
        into: group,
        name: name.into(),
    });
    models
}
