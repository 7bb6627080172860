//! Getting in and out of a transport, which a unit does all together.

use std::sync::Arc;

use crate::engine::{Action, Event, ModelId, Preview, Purpose, Route, Spots, Step, UnitId};
use crate::rules::vor::battle::Battle;
use crate::rules::vor::deed::{Deed, Menu, Offer};
use crate::rules::vor::fitness::{Allowed, refuse_if};
use crate::rules::vor::game::Game;
use crate::rules::vor::holding;
use crate::rules::vor::movement::{self, Going, Trip};
use crate::rules::vor::refusal::Refusal;
use crate::rules::vor::state::Status;
use crate::table::{Base, Cell, Foe, Length, plan_contact};

const FARE: i32 = 1;
/// Computer players ride only while the enemy is farther off than this.
const FIGHTING_RANGE: Length = Length::inches(20);

impl Battle {
    pub fn passengers(&self, vehicle: ModelId) -> Vec<ModelId> {
        let aboard = self
            .board
            .models()
            .filter(|it| it.is_alive() && self.is(it.id, Status::Aboard(vehicle)));
        aboard.map(|it| it.id).collect()
    }

    fn is_worth_riding(&self, vehicle: ModelId) -> bool {
        self.board.turn() <= 2
            && !self.is(vehicle, Status::Immobile)
            && self
                .enemies(vehicle)
                .all(|it| self.board.gap(vehicle, it) > FIGHTING_RANGE)
    }
}

/// `embark UNIT MODEL` or `disembark UNIT CELL`
pub fn transport_offers(battle: &Battle, unit: UnitId) -> Option<Offer> {
    let models = battle.present(unit);
    let first = *models
        .first()
        .filter(|&&it| battle.profile(it).is_infantry())?;
    let can_all_pay = models.iter().try_for_each(|&it| may_transfer(battle, it));
    if let Some(vehicle) = battle.model(first).transport() {
        let offer = Offer::to("disembark", "Get out", exits(models, vehicle)).only_if(can_all_pay);
        return Some(offer.purpose(Purpose::Deploy).costing(FARE).merit(
            if battle.is_worth_riding(vehicle) {
                -1.0
            } else {
                1.0
            },
        ));
    }
    let friends = battle
        .everyone()
        .into_iter()
        .filter(|&it| !battle.are_enemies(first, it));
    let transports: Vec<_> = friends.filter(|&it| seats(battle, it) > 0).collect();
    transports.first()?;
    let offers = transports.into_iter().map(|vehicle| {
        let is_leaving = !battle.unit_turn(vehicle).activated && battle.is_worth_riding(vehicle);
        let label = battle.profile(vehicle).name.clone();
        Offer::then(vehicle, label, move |battle| {
            boarding(battle, unit, vehicle)
        })
        .merit(if is_leaving { 20.0 } else { 0.0 })
    });
    let offer = Offer::to(
        "embark",
        "Get aboard",
        Menu::list("choose a transport", offers),
    );
    Some(
        offer
            .only_if(can_all_pay)
            .purpose(Purpose::Ability)
            .costing(FARE),
    )
}

fn seats(battle: &Battle, vehicle: ModelId) -> usize {
    battle.profile(vehicle).vehicle.map_or(0, |it| it.seats)
}

fn may_transfer(battle: &Battle, model: ModelId) -> Allowed {
    refuse_if(battle.profile(model).is_large(), Refusal::TooLarge)?;
    refuse_if(
        battle.is(model, Status::Transferred),
        Refusal::JustTransferred,
    )?;
    refuse_if(
        battle.is(model, Status::Holding) || battle.is(model, Status::Finished),
        Refusal::AlreadySpent,
    )?;
    if battle.is_on_table(model) {
        battle.may_move(model)
    } else {
        Refusal::afford(FARE, battle.legs(model))
    }
}

/// They walk up to the hull, and get in if all of them reach it.
fn boarding(battle: &Battle, unit: UnitId, vehicle: ModelId) -> Menu {
    let (crew, hull) = (battle.squad(unit), battle.board[vehicle].base);
    let (wanted, free) = (
        crew.len(),
        seats(battle, vehicle).saturating_sub(battle.passengers(vehicle).len()),
    );
    if wanted > free {
        return Refusal::NoSeats { wanted, free }.into();
    }
    let reach = |&model: &ModelId| {
        Going::new(battle, model, &crew)
            .timidly()
            .keeping_back(FARE)
            .reach()
    };
    let reaches: Vec<_> = crew.iter().map(reach).collect();
    let ends = plan_contact(
        &reaches,
        &[Foe {
            base: hull,
            engaged: false,
        }],
    );
    if let Some(short) = ends.iter().position(|&end| !battle.bases_touch(end, hull)) {
        let (gap, mp) = (
            battle.board.gap(crew[short], vehicle),
            battle.legs(crew[short]),
        );
        return Refusal::OutOfReach { gap, mp }.into();
    }
    let trips = Trip::each(&crew, &reaches, &ends);
    let routes: Vec<_> = trips.iter().map(Trip::route).collect();
    let deed = Deed::action(&[], move |cx| {
        movement::journey(cx, &trips, Purpose::Move, "moves")?;
        embark(cx, unit, vehicle)
    });
    Menu::answer(deed).preview(move |_, _| Preview {
        routes: routes.clone(),
        ..Preview::saying(format!("takes {wanted} of {free} seats"))
    })
}

fn embark(cx: &mut Game, unit: UnitId, vehicle: ModelId) -> Step {
    let (crew, hull) = (cx.squad(unit), cx.board[vehicle].base);
    let is_ready =
        |&it: &ModelId| cx.bases_touch(cx.board[it].base, hull) && may_transfer(cx, it).is_ok();
    if crew.is_empty() || !cx.is_on_table(vehicle) || !crew.iter().all(is_ready) {
        return Ok(());
    }
    for model in crew {
        pay_fare(cx, model);
        cx.model_mut(model).set(Status::Aboard(vehicle));
        cx.model_mut(model).lose_mp();
        cx.emit(Event::Lifted(model));
    }
    cx.note(unit, format!("boards {vehicle}"));
    Ok(())
}

fn pay_fare(cx: &mut Game, model: ModelId) {
    cx.model_mut(model).pay_with_legs(FARE);
    cx.model_mut(model).set(Status::Transferred);
}

/// They line the hull, from the chosen cell outward.
fn exits(models: Vec<ModelId>, vehicle: ModelId) -> Menu {
    let (first, count) = (models[0], models.len());
    let survey = move |battle: &Battle| {
        let hull = battle.board[vehicle].base;
        let is_free = |base: Base| {
            let is_contested = battle
                .enemies(first)
                .any(|it| battle.bases_touch(base, battle.board[it].base));
            battle.bases_touch(base, hull) && battle.has_room(first, base) && !is_contested
        };
        let mut ring: Vec<_> = hull
            .bounds()
            .grown(1)
            .cells()
            .filter(|&it| is_free(Base::point(it)))
            .collect();
        if ring.len() < count {
            ring.clear();
        }
        let threat = battle
            .nearest_enemy(vehicle)
            .map_or(hull, |it| battle.board[it].base);
        (Spots::new(ring.iter().copied()).suggesting(threat.at), ring)
    };
    let cells = Menu::cells(
        "choose where they get out",
        survey,
        move |battle, ring: &Arc<Vec<Cell>>, cell| {
            let mut ring = ring.to_vec();
            ring.sort_by_key(|it| it.distance_squared(cell));
            let outward = |at| Base {
                facing: battle.board[vehicle].base.facing_toward(Base::point(at)),
                ..Base::point(at)
            };
            let routes = models.iter().zip(ring).map(|(&model, at)| Route {
                model,
                path: Vec::new(),
                end: outward(at),
            });
            let routes: Vec<_> = routes.collect();
            let shown = routes.clone();
            Menu::answer(Deed::action(&[], move |cx| disembark(cx, vehicle, &routes))).preview(
                move |_, _| Preview {
                    routes: shown.clone(),
                    ..Preview::default()
                },
            )
        },
    );
    cells.explaining(move |_, cell| {
        format!("{cell} is not a free place against the hull of {vehicle}")
    })
}

fn disembark(cx: &mut Game, vehicle: ModelId, routes: &[Route]) -> Step {
    let unit = cx.board[routes[0].model].unit;
    cx.act(
        Action::new(Purpose::Move, unit, "gets out of").at(vehicle),
        |cx| {
            for route in routes {
                pay_fare(cx, route.model);
                cx.model_mut(route.model).clear(Status::Aboard(vehicle));
                cx.follow(route);
            }
            routes
                .iter()
                .try_for_each(|route| movement::arrive(cx, route.model))
        },
    )?;
    holding::expose(cx, unit)
}
