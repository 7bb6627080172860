//! Victory conditions.

use std::cmp::Reverse;

use super::checks::command_check;
use super::scenario::{ATTACKER, DEFENDER, Victory};
use super::{Cx, Menu, Offer, World};
use crate::engine::{Fate, ModelId, Purpose, Seat, Step, Token, TokenKind, inward, name_of};
use crate::force::Points;
use crate::id::Id;
use crate::table::{Base, Cell, Facing, Footprint, Length, Zone};

const HOLDING_RANGE: Length = Length::inches(3);
/// What computer players take a victory point to be worth, on the scale of the models' prices.
const LURE: Points = Points(30);

struct Marker {
    base: Base,
    points: Points,
}

/// The map's objective that is nearest the middle. Failing that, the middle itself: two cells
/// square, so that it lies evenly between the sides.
pub fn centre(world: &World) -> Base {
    let map = world.board.map();
    let middle = Base {
        at: map.zone().middle(2, 2).first,
        facing: Facing::North,
        footprint: Footprint::square(2),
    };
    let drawn = map.objectives().iter().copied();
    let nearest = drawn.min_by_key(|cell| cell.distance_squared(middle.at));
    nearest.map_or(middle, Base::point)
}

fn markers(world: &World) -> Vec<Marker> {
    let (map, centre) = (world.board.map(), centre(world));
    let aside = map.width() * 2 / 7;
    let bases = match (world.profiles.victory, map.objectives()) {
        (Victory::Objectives, []) => [-aside, 0, aside]
            .map(|columns| centre.moved_to(centre.at.offset(columns, 0)))
            .into(),
        (Victory::Objectives, drawn) => drawn.iter().copied().map(Base::point).collect(),
        (Victory::TakeThePosition, _) => vec![centre],
        _ => Vec::new(),
    };
    let graded = |base| Marker {
        base,
        points: Points(if base == centre { 2 } else { 1 }),
    };
    bases.into_iter().map(graded).collect()
}

impl Marker {
    fn name(&self) -> String {
        format!("marker at {}", self.base.at)
    }
}

pub fn set_out_markers(cx: &mut Cx) {
    for marker in markers(cx) {
        let cells = marker.base.cells().collect();
        set_goal(cx, &marker.name(), cells, LURE * marker.points.0, None);
    }
    if let Some(zone) = pass(cx) {
        let front = inward(cx.board.map().zone(), zone.centre());
        let line = zone.edge(front, 2).edge(front.opposite(), 1);
        set_goal(cx, "pass", line.cells().collect(), LURE * 4, Some(ATTACKER));
    }
}

fn set_goal(cx: &mut Cx, name: &str, cells: Vec<Cell>, worth: Points, wanted_by: Option<Seat>) {
    let token = Token {
        name: name.to_owned().into(),
        glyph: '*',
        cells,
        kind: TokenKind::Objective { worth, wanted_by },
    };
    cx.set_token(Id::new(name), token);
}

/// The ground that the attacker must reach, if the scenario has any.
fn pass(world: &World) -> Option<Zone> {
    let zone = world.board[DEFENDER].zones.first().copied();
    zone.filter(|_| world.profiles.victory == Victory::HoldThePass)
}

/// Whether the scenario is served by the model staying where it is.
pub fn is_at_its_post(world: &World, model: ModelId) -> bool {
    let base = world.board[model].base;
    let is_held = |marker: &Marker| marker.base.gap(base) <= HOLDING_RANGE;
    markers(world).iter().any(is_held) || pass(world).is_some_and(|zone| zone.holds(base))
}

fn holder(world: &World, marker: Base) -> Option<Seat> {
    let holds = |model| {
        !world.status(model).panicked && world.board[model].base.gap(marker) <= HOLDING_RANGE
    };
    only(
        world
            .board
            .seats()
            .filter(|&seat| world.force_of(seat).any(holds)),
    )
}

fn only(mut seats: impl Iterator<Item = Seat>) -> Option<Seat> {
    seats.next().filter(|_| seats.next().is_none())
}

pub fn name_targets(cx: &mut Cx) -> Step {
    if cx.profiles.victory != Victory::SeekAndDestroy {
        return Ok(());
    }
    for seat in cx.contenders() {
        let target = cx.ask(seat, |world| {
            let offer = |model| {
                let profile = world.profile(model);
                Offer::answer(model, profile.name.clone(), model).preferred_if(profile.leads)
            };
            let prompt = "name the model of yours that the enemy must kill";
            let models = Menu::list(prompt, world.force_of(seat).map(offer));
            Menu::list(
                prompt,
                [Offer::to("nominate", "Nominate", models).purpose(Purpose::Decide)],
            )
        })?;
        cx.state_mut().targets.insert(seat, target);
        cx.note(seat, format!("must guard {}", name_of(&cx.board, target)));
    }
    Ok(())
}

pub fn is_target(world: &World, model: ModelId) -> bool {
    world.state.targets.get(&world.seat_of(model)) == Some(&model)
}

pub fn record_kill(cx: &mut Cx, victim: ModelId, killer: ModelId) {
    if is_target(cx, victim) && cx.are_enemies(victim, killer) {
        let seat = cx.seat_of(killer);
        cx.state_mut().bounties.insert(seat);
    }
}

pub fn check_for_sudden_end(cx: &mut Cx) -> Step {
    let has_lost_target = |seat| {
        cx.state
            .targets
            .get(&seat)
            .is_some_and(|&it| !cx.stands(it))
    };
    if cx.board.playing_seats().any(has_lost_target) {
        let winner = if cx.state.bounties.is_empty() {
            only(cx.board.playing_seats().filter(|&it| !has_lost_target(it)))
        } else {
            only(cx.state.bounties.iter().copied())
        };
        return cx.finish(winner, "on the death of a target");
    }
    match cx.contenders()[..] {
        [] => cx.finish(None, "with nobody left standing"),
        [last] => {
            score(cx);
            cx.finish(Some(last), "as the last force standing")
        }
        _ => Ok(()),
    }
}

pub fn test_for_withdrawal(cx: &mut Cx) -> Step {
    if cx.profiles.victory != Victory::StrategicWithdrawal {
        return Ok(());
    }
    for seat in cx.contenders() {
        let survivors: Vec<_> = cx.force_of(seat).collect();
        let mustered = cx.board.units_of(seat).count();
        let rank = |&&model: &&ModelId| {
            Reverse((cx.profile(model).leads, cx.profile(model).stats.command))
        };
        let commander = survivors.iter().min_by_key(rank).copied();
        if cx
            .profiles
            .losses
            .are_reached(mustered - survivors.len(), mustered)
            && let Some(commander) = commander
            && !command_check(
                cx,
                commander,
                "withdrawal",
                &cx.profile(commander).command_check(),
            )?
        {
            cx.note(seat, "makes a strategic withdrawal");
            survivors
                .into_iter()
                .for_each(|it| cx.remove(it, Fate::Withdrew, None));
        }
    }
    match cx.contenders()[..] {
        [] => cx.finish(None, "as every force withdraws"),
        [last] => cx.finish(Some(last), "as the enemy withdraws"),
        _ => Ok(()),
    }
}

pub fn judge_the_turn(cx: &mut Cx) -> Step {
    if let Some(zone) = pass(cx) {
        let through = cx
            .force_of(ATTACKER)
            .filter(|&it| zone.holds(cx.board[it].base));
        if through.count() * 3 >= cx.board.units_of(ATTACKER).count() {
            return cx.finish(Some(ATTACKER), "by forcing the pass");
        }
    }
    if !cx.board.is_last_turn() {
        return Ok(());
    }
    score(cx);
    match cx.profiles.victory {
        Victory::MostSurvivors => cx.finish_on_points("on points left in play"),
        Victory::Objectives => cx.finish_on_points("on objectives"),
        Victory::StrategicWithdrawal => cx.finish(None, "as nobody withdraws"),
        Victory::SeekAndDestroy => cx.finish(None, "as every target lives"),
        Victory::HoldThePass => cx.finish(Some(DEFENDER), "by holding the pass"),
        Victory::TakeThePosition => match holder(cx, centre(cx)) {
            Some(ATTACKER) => cx.finish(Some(ATTACKER), "by taking the position"),
            _ => cx.finish(Some(DEFENDER), "by denying the position"),
        },
    }
}

pub fn points_in_play(world: &World, seat: Seat) -> Points {
    world.force_of(seat).map(|it| world.profile(it).cost).sum()
}

fn score(cx: &mut Cx) {
    match cx.profiles.victory {
        Victory::MostSurvivors => {
            for seat in cx.contenders() {
                cx.score(seat, points_in_play(cx, seat), "its survivors");
            }
        }
        Victory::Objectives => {
            for marker in markers(cx) {
                if let Some(seat) = holder(cx, marker.base) {
                    cx.score(seat, marker.points, format!("the {}", marker.name()));
                }
            }
        }
        _ => {}
    }
}
