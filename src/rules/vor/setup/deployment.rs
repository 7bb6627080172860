//! Setting the units down.

use std::cmp::Reverse;

use crate::engine::{Action, Deployment, ModelId, Purpose, Route, Seat, Step, UnitId, inward};
use crate::rules::vor::Vor;
use crate::rules::vor::battle::Battle;
use crate::rules::vor::damage;
use crate::rules::vor::deed::{Menu, Offer};
use crate::rules::vor::game::Game;
use crate::rules::vor::movement::Gait;
use crate::rules::vor::profile::Ability;
use crate::rules::vor::scenario::Mission;
use crate::rules::vor::turn::Stage;
use crate::table::{Base, Cell, Length, Zone};

const SCOUTS_KEEP_OFF: Length = Length::inches(10);
/// In cells.
const LONG_LANE: usize = 24;

type Answer = (UnitId, Vec<Route>);

/// One unit. Scouts wait until everybody else is down.
pub fn deploy(cx: &mut Game, first: Seat) -> Step<Stage> {
    let next_with = |scouts| {
        let mut waiting = cx
            .clockwise_from(first)
            .map(|seat| (seat, waiting_units(cx, seat, scouts)));
        waiting.find(|(_, units)| !units.is_empty())
    };
    let Some((seat, units)) = next_with(false).or_else(|| next_with(true)) else {
        return Ok(Stage::StartOfTurn);
    };
    let (unit, routes) = cx.ask(seat, |_| {
        let actors = units
            .iter()
            .map(|&unit| Offer::actor(unit, move |battle| vec![offer(battle, unit)]));
        Menu::list("deploy a unit", actors)
    })?;
    cx.act(Action::new(Purpose::Deploy, unit, "deploys"), |cx| {
        routes.iter().for_each(|route| cx.follow(route));
        Ok(())
    })?;
    for crowded_out in undeployed(cx, unit) {
        damage::leave_out(cx, crowded_out, "finds no room on the table");
    }
    let goes_on = cx.profiles.scenario.mission == Mission::Ambush && seat == Seat::SECOND;
    Ok(Stage::Deploying(if goes_on {
        seat
    } else {
        cx.seat_after(seat)
    }))
}

fn undeployed(battle: &Battle, unit: UnitId) -> Vec<ModelId> {
    battle
        .survivors(unit)
        .into_iter()
        .filter(|&it| !battle.is_on_table(it))
        .collect()
}

fn waiting_units(battle: &Battle, seat: Seat, scouts: bool) -> Vec<UnitId> {
    let is_due = |&unit: &UnitId| {
        let models = undeployed(battle, unit);
        models
            .first()
            .is_some_and(|&it| battle.has(it, Ability::AdvancedDeployment) == scouts)
    };
    battle
        .board
        .units_of(seat)
        .map(|unit| unit.id)
        .filter(is_due)
        .collect()
}

/// `deploy UNIT [west|east] CELL [face FACING]`. Only an ambusher has two zones to name.
fn offer(battle: &Battle, unit: UnitId) -> Offer<Answer> {
    let models = undeployed(battle, unit);
    let answer = move |routes| (unit, routes);
    let menu = match battle.board[battle.seat_of_unit(unit)].zones[..] {
        [home, ..] if battle.has(models[0], Ability::AdvancedDeployment) => {
            scouting(battle, &models, home).menu(answer)
        }
        [west, east] => {
            let flank = |word, label, zone| {
                Offer::to(word, label, within(battle, &models, zone).menu(answer))
            };
            let goes_west = unit.index().is_multiple_of(2);
            let flanks = [
                flank("west", "The west end", west).preferred_if(goes_west),
                flank("east", "The east end", east).preferred_if(!goes_west),
            ];
            Menu::list("choose an end of the table", flanks)
        }
        ref zones => {
            let zone = zones.first().copied().unwrap_or(battle.board.map().zone());
            within(battle, &models, zone).menu(answer)
        }
    };
    Offer::to("deploy", "Deploy", menu).purpose(Purpose::Deploy)
}

fn within(battle: &Battle, models: &[ModelId], zone: Zone) -> Deployment<Vor> {
    let (leader, gait) = (models[0], Gait::of(battle, models[0]));
    let deployment = Deployment::of(models.iter().copied(), zone)
        .only_where(move |battle, base| gait.can_stand(battle, base));
    if battle.profile(leader).is_infantry() {
        return deployment;
    }
    // A vehicle cannot turn before it has moved, so it is pointed down the longest clear lane.
    let hull = Base {
        facing: inward(battle.board.map().zone(), zone.centre()),
        ..battle.board[leader].base
    };
    let lane = |base: Base| {
        let ahead =
            std::iter::successors(Some(base), |it| Some(it.moved_to(it.at.step(it.facing))));
        ahead
            .take(LONG_LANE)
            .take_while(|&it| gait.can_stand(battle, it))
            .count()
    };
    let sites = zone.cells().map(|cell| hull.moved_to(cell));
    let sites = sites.filter(|&base| zone.holds(base) && battle.is_vacant(leader, base));
    let best =
        sites.min_by_key(|&base| (Reverse(lane(base)), base.at.distance_squared(zone.centre())));
    deployment.suggesting(best.map_or(zone.centre(), |base| base.at))
}

fn scouting(battle: &Battle, models: &[ModelId], home: Zone) -> Deployment<Vor> {
    let (scout, table) = (models[0], battle.board.map().zone());
    let (from, to) = (home.centre(), table.centre());
    let is_unseen = move |battle: &Battle, base: Base| {
        battle
            .enemies(scout)
            .all(|enemy| battle.board[enemy].base.gap(base) >= SCOUTS_KEEP_OFF)
    };
    Deployment::of(models.iter().copied(), table)
        .facing(inward(table, from))
        .suggesting(Cell::new(
            (from.column + 2 * to.column) / 3,
            (from.row + 2 * to.row) / 3,
        ))
        .only_where(is_unseen)
}
