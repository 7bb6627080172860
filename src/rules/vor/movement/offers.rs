//! Moving on foot, standing up, turning, and leaving the table.

use std::sync::{Arc, OnceLock};

use super::{Going, Trip, journey};
use crate::engine::{Action, Band, Fate, ModelId, Preview, Purpose, Spots, Step};
use crate::rules::vor::battle::Battle;
use crate::rules::vor::battle_terrain::Effect;
use crate::rules::vor::damage;
use crate::rules::vor::deed::{Crew, Deed, Menu, Offer, able};
use crate::rules::vor::game::Game;
use crate::rules::vor::refusal::Refusal;
use crate::rules::vor::risks;
use crate::rules::vor::scenario::Mission;
use crate::rules::vor::state::Status;
use crate::rules::vor::weapon::Trait;
use crate::table::{Base, Cell, Facing, Length, Map, Reach, plan_march, without_a_mate};

/// A crew about to move. Only the leader's reach is needed until a destination is chosen.
struct March {
    crew: Crew,
    leader: Reach,
    reaches: OnceLock<Vec<Reach>>,
}

/// `move ACTOR CELL [face FACING]`: the first of the crew heads for the cell, and the rest keep station.
pub fn move_offer(battle: &Battle, crew: &Crew) -> Offer {
    let menu = able(crew, |model| battle.may_move(model)).map_or_else(Menu::from, |crew| {
        let leader = crew[0];
        let survey = move |battle: &Battle| {
            let reach = Going::new(battle, leader, &crew).reach();
            let elsewhere = reach.destinations().filter(|it| it.0 != reach.mover().at);
            let spots = bands(battle, leader, elsewhere);
            (
                spots,
                March {
                    crew: crew.clone(),
                    leader: reach,
                    reaches: OnceLock::new(),
                },
            )
        };
        let cells = Menu::cells("choose where to move", survey, |_, march, cell| {
            let turning = Arc::clone(march);
            answer(march, cell, None).or_more(move |_| {
                let facings = Menu::facings(|facing| answer(&turning, cell, Some(facing)));
                Menu::list(
                    "confirm, or turn",
                    [Offer::to("face", "Face", facings).purpose(Purpose::Adjust)],
                )
            })
        });
        cells.explaining(move |battle, cell| why_not(battle, leader, cell))
    });
    Offer::to("move", "Move", menu).purpose(Purpose::Move)
}

fn answer(march: &Arc<March>, cell: Cell, facing: Option<Facing>) -> Menu {
    let (planned, shown) = (Arc::clone(march), Arc::clone(march));
    let menu = Menu::planned(move |battle| {
        let trips = planned.trips(battle, cell, facing);
        // A squad that cannot get anywhere together has still tried, or the same order could be given for ever.
        let leader = planned.crew[0];
        Deed::action(&planned.crew, move |cx| {
            if trips.is_empty() {
                cx.model_mut(leader).pay_with_legs(1);
                cx.note(cx.board[leader].unit, "finds no way forward together");
            }
            journey(cx, &trips, Purpose::Move, "moves")
        })
    });
    menu.preview(move |battle, _| shown.preview(battle, &shown.trips(battle, cell, facing)))
}

impl March {
    fn trips(&self, battle: &Battle, cell: Cell, facing: Option<Facing>) -> Vec<Trip> {
        let start = self.leader.mover();
        let facing = facing.unwrap_or_else(|| start.facing_toward(start.moved_to(cell)));
        if let [only] = self.crew[..] {
            return Vec::from_iter(Trip::on_foot(
                only,
                &self.leader,
                Base {
                    facing,
                    ..start.moved_to(cell)
                },
            ));
        }
        let reaches = self.reaches.get_or_init(|| {
            let followers = self.crew[1..]
                .iter()
                .map(|&it| Going::new(battle, it, &self.crew).reach());
            [self.leader.clone()].into_iter().chain(followers).collect()
        });
        let linked_by = |link| {
            let ends = plan_march(reaches, cell, link).into_iter();
            Trip::each(
                &self.crew,
                reaches,
                &ends.map(|end| Base { facing, ..end }).collect::<Vec<_>>(),
            )
        };
        // Where keeping together would keep everybody still, each goes as far as it can.
        let together = linked_by(battle.profile(self.crew[0]).coherency());
        if together.is_empty() {
            linked_by(Length::inches(Map::LONGEST_SIDE.into()))
        } else {
            together
        }
    }

    fn preview(&self, battle: &Battle, trips: &[Trip]) -> Preview {
        let owed = |trip: &Trip| {
            (trip.cost() - battle.model(trip.model).slack)
                .inches_rounded_up()
                .max(0)
        };
        let dearest = trips.iter().map(owed).max().unwrap_or(0);
        let mut preview = Preview::saying(match trips.len() {
            0 => "no way forward together".to_owned(),
            1 => format!("costs {dearest} MP"),
            _ => format!("costs up to {dearest} MP"),
        });
        let squad = battle.squad(battle.board[self.crew[0]].unit);
        let end_of = |&model: &ModelId| {
            trips
                .iter()
                .find(|it| it.model == model)
                .map_or(battle.board[model].base, Trip::end)
        };
        let ends: Vec<_> = squad.iter().map(end_of).collect();
        let strays = without_a_mate(&ends, battle.profile(self.crew[0]).coherency());
        preview.lines.extend(
            strays
                .into_iter()
                .map(|it| format!("{} would be out of coherency", squad[it])),
        );
        risks::warn_of_perils(&mut preview, battle, trips);
        for trip in trips {
            let cost = owed(trip) - battle.model(trip.model).stride;
            risks::warn_of_heat(&mut preview, battle, trip.model, cost);
        }
        preview.routes = trips.iter().map(Trip::route).collect();
        preview
    }
}

/// Sorts destinations, each with its cost, by how often the model could still attack from there.
pub fn bands(
    battle: &Battle,
    model: ModelId,
    destinations: impl Iterator<Item = (Cell, Length)>,
) -> Spots {
    let state = battle.model(model);
    let main = battle
        .weapons(model)
        .find(|it| !it.1.is(Trait::Gore) && battle.may_wield(model, it.0).is_ok());
    let attacks_after = |cost: Length| {
        let Some((slot, weapon)) = main else { return 0 };
        let paid = ((cost - state.slack).inches_rounded_up() - state.stride).max(0);
        if !battle.profile(model).is_infantry() {
            return if 2 * (state.spent + paid) <= battle.full_mp(model) {
                2
            } else {
                1
            };
        }
        let uses = weapon.uses.map_or(i32::MAX, |most| {
            i32::from(most) - state.count(Status::Used(slot))
        });
        ((state.mp - paid) / weapon.cost.max(1)).min(uses).max(0)
    };
    let most = attacks_after(Length::ZERO);
    let band = |left| {
        let label = match left {
            0 => "no attack left".to_owned(),
            2 if !battle.profile(model).is_infantry() => "can still fire everything".to_owned(),
            1 => "can still attack once".to_owned(),
            2 => "can still attack twice".to_owned(),
            _ => format!("can still attack {left} times"),
        };
        Band::new(label, f64::from(left) / f64::from(most.max(1)))
    };
    let cells = destinations.map(|(cell, cost)| (cell, (most - attacks_after(cost)) as usize));
    Spots::banded((0..=most).rev().map(band).collect(), cells)
}

fn why_not(battle: &Battle, model: ModelId, cell: Cell) -> String {
    let (base, map, has) = (
        battle.board[model].base,
        battle.board.map(),
        battle.legs(model),
    );
    if !map.contains(cell) {
        return format!("{cell} is off the table");
    }
    if cell == base.at {
        return format!("{model} is at {cell} already");
    }
    if !battle.has_room(model, base.moved_to(cell)) {
        return format!("there is no room for {model} at {cell}");
    }
    let far = Length::inches(3 * (map.width() + map.depth()) as i32);
    match Reach::new(map, base, far, &Going::new(battle, model, &[])).cost(cell) {
        Some(cost) => format!(
            "{cell} costs {} MP; {model} has {has}",
            cost.inches_rounded_up()
        ),
        None => format!("{model} has no way to {cell}"),
    }
}

pub(super) fn standing_cost(battle: &Battle) -> i32 {
    if battle.under(Effect::WrithingWeeds) {
        5
    } else {
        3
    }
}

/// `stand ACTOR`
pub fn stand_offer(battle: &Battle, crew: &Crew) -> Option<Offer> {
    let prone: Crew = crew
        .iter()
        .copied()
        .filter(|&it| battle.is(it, Status::Prone))
        .collect();
    prone.first()?;
    let cost = standing_cost(battle);
    let can = |model| {
        battle
            .may_use_legs(model)
            .and_then(|()| Refusal::afford(cost, battle.legs(model)))
    };
    let menu = able(&prone, can).map_or_else(Menu::from, |crew| {
        Menu::answer(Deed::action(&crew.clone(), move |cx| stand(cx, &crew)))
    });
    Some(
        Offer::to("stand", "Stand up", menu)
            .purpose(Purpose::Recover)
            .costing(cost)
            .merit(100.0),
    )
}

pub(super) fn stand(cx: &mut Game, crew: &[ModelId]) -> Step {
    let cost = standing_cost(cx);
    for &model in crew {
        cx.model_mut(model).pay_with_legs(cost);
        cx.model_mut(model).clear(Status::Prone);
    }
    cx.note(cx.subject_of(crew), "stands up");
    Ok(())
}

/// `face MODEL FACING`
pub fn face_offer(battle: &Battle, model: ModelId) -> Offer {
    let facings = move |_: &Battle| {
        Menu::facings(|facing| {
            Menu::answer(Deed::action(&[model], move |cx| {
                cx.turn_to(model, facing);
                Ok(())
            }))
        })
    };
    Offer::then("face", "Turn on the spot", facings)
        .only_if(battle.may_act(model))
        .purpose(Purpose::Adjust)
        .minor()
}

/// `leave MODEL`, from the edge of the table.
pub fn leave_offer(battle: &Battle, model: ModelId) -> Option<Offer> {
    let is_at_the_edge = !battle
        .board
        .map()
        .zone()
        .grown(-1)
        .holds(battle.board[model].base);
    let deed = Deed::action(&[model], move |cx| {
        let action = Action::new(Purpose::Retreat, model, "quits the field");
        cx.act(action, |cx| damage::casualty(cx, model, Fate::Fled, None))
    });
    let offer = Offer::answer("leave", "Leave the table, as a casualty", deed)
        .only_if(battle.may_move(model));
    (is_at_the_edge && battle.profiles.scenario.mission != Mission::Bloodbath)
        .then(|| offer.purpose(Purpose::Retreat).minor())
}
