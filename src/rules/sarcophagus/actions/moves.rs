//! The verbs that move a model.

use super::{Deed, Order, Orders, perform, somewhere};
use crate::engine::{Band, Forecast};
use crate::rules::sarcophagus::activation;
use crate::rules::sarcophagus::combat::{self, Strike};
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::fighter::{Malfunction, Stage};
use crate::rules::sarcophagus::movement::{self, Moves, Stride, Travel, Way};

pub(super) fn offers(world: &World, model: ModelId) -> Vec<Order> {
    let stuck = why_stuck(world, model);
    if world.is_engaged(model) {
        let has_blade = world[model]
            .choice_of_weapons()
            .into_iter()
            .any(|it| Some(it) != world[model].fists() && world[model].fights_close_with(it));
        let disengage = Deed::new(model, 1, move |cx| movement::disengage(cx, model))
            .offer("disengage", "Disengage");
        let disengage = disengage
            .purpose(Purpose::Recover)
            .cost("1 AP")
            .merit(if has_blade { 0.0 } else { 1.5 });
        return vec![disengage.unless(stuck)];
    }
    let stride = Stride::next(world, model);
    let label = match stride.pace {
        Pace::Still | Pace::Moved => "Move",
        Pace::Ran => "Run",
        Pace::Sprinted => "Sprint",
    };
    let charge = Offer::then("charge", "Move to engage", move |world| {
        charges(world, stride)
    });
    let mut offers = vec![
        Offer::to(
            "move",
            format!("{label} {}", stride.allowance),
            destinations(stride),
        )
        .purpose(Purpose::Move),
        charge.purpose(Purpose::Charge),
    ];
    offers.extend(climbing(world, model));
    if is_near_a_brink(world, model) {
        let jump = move |cell| Deed::new(model, 1, move |cx| movement::jump(cx, model, cell));
        let landings = somewhere(
            "choose where to land",
            move |world| movement::jumps(world, model),
            jump,
        );
        offers.push(
            Offer::to("jump", "Jump a gap", landings)
                .purpose(Purpose::Move)
                .minor(),
        );
    }
    offers
        .into_iter()
        .map(|offer| offer.cost("1 AP").unless(stuck))
        .collect()
}

fn why_stuck(world: &World, model: ModelId) -> Option<&'static str> {
    let fighter = &world[model];
    if fighter.is_under(Effect::Malfunction(Malfunction::LockedUp))
        && fighter.has_used(Once::Attack)
    {
        Some("it has locked up, and has attacked")
    } else if fighter.excess_weight() > 0
        && fighter
            .held()
            .iter()
            .any(|&slot| fighter[slot].is_gun() && fighter[slot].uses > 0)
    {
        Some("it is too heavy to move and fire in one turn")
    } else {
        (world.speed(model) == Length::ZERO).then_some("it has no MOVE")
    }
}

fn is_near_a_brink(world: &World, model: ModelId) -> bool {
    let base = world.base_of(model);
    let is_gap = |cell| matches!(world.terrain_at(cell), Terrain::Chasm | Terrain::DeepWater);
    world.level_at(model, base.at) > Length::INCH || base.bounds().grown(2).cells().any(is_gap)
}

fn destinations(stride: Stride) -> Orders {
    let survey = move |world: &World| {
        let (moves, fighter) = (Moves::new(world, stride), &world[stride.model]);
        let left = fighter.ap - 1;
        let share = f64::from(left.min(2)) / f64::from(fighter.ap.clamp(1, 2));
        let bands = vec![
            Band::new(format!("{left} AP left"), share),
            Band::new("a drop or dangerous ground", share / 2.0),
        ];
        let cells = moves
            .ways()
            .map(|(cell, way)| (cell, usize::from(way == Way::Risky)));
        (Spots::banded(bands, cells), moves)
    };
    let menu = Menu::cells("choose where to move", survey, |_, moves, cell| {
        let (planned, shown) = (Arc::clone(moves), Arc::clone(moves));
        let menu = Menu::planned(move |_| planned.to(cell).map(Deed::moving));
        menu.preview(move |world, _| {
            shown
                .to(cell)
                .map(|travel| preview(world, &travel))
                .unwrap_or_default()
        })
    });
    menu.explaining(move |world, cell| match stride.menaces(world).first() {
        Some(foe) => format!("{foe} is free and within 6\", so a run must end engaging it"),
        None => format!(
            "{cell} is not within a move of {}; difficult ground halves it",
            stride.allowance
        ),
    })
}

fn preview(world: &World, travel: &Travel) -> Preview {
    let remark = match travel.way {
        Way::Clear => "",
        Way::Risky => ", at a risk",
        Way::Slow => ", over difficult ground",
    };
    let mut lines = vec![format!("{}{remark}", travel.cost)];
    lines.extend(
        travel
            .foes_met(world)
            .iter()
            .map(|foe| format!("engages {foe}")),
    );
    Preview {
        lines,
        routes: vec![travel.route(world)],
        ..Preview::default()
    }
}

fn charges(world: &World, stride: Stride) -> Orders {
    let model = stride.model;
    let is_near = |&foe: &ModelId| world.board.gap(model, foe) <= stride.allowance;
    let foes: Vec<_> = world.foes(model).filter(is_near).collect();
    if foes.is_empty() {
        return Menu::closed(format!("no enemy is within {}", stride.allowance));
    }
    let moves = Moves::new(world, stride);
    let offer = |foe| match moves.engaging(world, foe) {
        Some(travel) => {
            let menu = Menu::answer(Some(Deed::moving(travel.clone()).at(foe)));
            let describe = move |world: &World, _: &Option<Deed>| Preview {
                forecast: blows_after(world, &travel, foe),
                ..preview(world, &travel)
            };
            Offer::to(foe, world.label_of(foe), menu.preview(describe))
        }
        None => Offer::closed(foe, world.label_of(foe), "there is no way into contact"),
    };
    Menu::list("choose whom to engage", foes.into_iter().map(offer))
}

/// The odds of the first blow after a charge, valued for as many as its AP allow.
fn blows_after(world: &World, travel: &Travel, foe: ModelId) -> Option<Forecast> {
    let model = travel.stride.model;
    let mut after = world.after(&travel.route(world));
    let fighter = &mut after.state.fighters[model];
    (fighter.pace, fighter.ap) = (travel.stride.pace, fighter.ap - 1);
    fighter.undergo(Effect::Charged(travel.stride.pace), Until::ActivationEnds);
    let blows = f64::from(fighter.ap.min(2)).max(0.3);
    let variants = Strike::variants(
        &after,
        model,
        foe,
        Manner::Action,
        Fighter::fights_close_with,
    );
    let strike = Strike::best(&after, &variants)?;
    let forecast = combat::preview(&after, strike).forecast?;
    let zeal = if Some(strike.slot) == world[model].fists() {
        0.2
    } else {
        0.8
    };
    Some(Forecast {
        gain: forecast.gain * blows * zeal,
        ..forecast
    })
}

pub(super) fn climbing(world: &World, model: ModelId) -> Option<Order> {
    let tops = movement::sheer_faces(world, Stride::next(world, model));
    if tops.is_empty() {
        return None;
    }
    let climb = move |top| Deed::new(model, 1, move |cx| movement::climb(cx, model, top));
    let offer = Offer::to(
        "climb",
        "Climb",
        somewhere("choose where to climb", move |_| tops.clone(), climb),
    );
    Some(match world[model].duty.climbing {
        Some(_) => offer.purpose(Purpose::Recover).merit(5.0),
        None => offer.purpose(Purpose::Move).minor(),
    })
}

pub(super) fn standing(world: &World, model: ModelId) -> Order {
    let stand =
        Deed::new(model, 1, move |cx| movement::stand_up(cx, model)).offer("stand", "Stand up");
    let stand = stand.purpose(Purpose::Recover).cost("1 AP").merit(8.0);
    stand.unless(world[model].is(Status::Bound).then_some("it is in chains"))
}

/// `advance CELL`: one move action by each model of the Group that can simply take one.
pub fn advancing(world: &World, group: UnitId) -> Option<Order> {
    let is_free = |&model: &ModelId| {
        let fighter = &world[model];
        let is_unsure =
            fighter.duty.stage == Stage::Waiting && activation::is_eventful(world, model);
        let is_busy = fighter.is(Status::Panicked)
            || fighter.duty.climbing.is_some()
            || fighter.duty.double.is_some();
        activation::is_due(world, model)
            && fighter.ap > 0
            && fighter.is_upright()
            && !is_unsure
            && !is_busy
            && !world.is_engaged(model)
            && why_stuck(world, model).is_none()
    };
    let movers: Arc<[ModelId]> = world
        .present_in(group)
        .into_iter()
        .filter(is_free)
        .collect();
    if movers.len() < 2 {
        return None;
    }
    let surveyed = Arc::clone(&movers);
    let survey = move |world: &World| {
        let reach = |&model: &ModelId| {
            Moves::new(world, Stride::next(world, model).avoiding_foes())
                .cells()
                .collect::<Vec<_>>()
        };
        (Spots::new(surveyed.iter().flat_map(reach)), ())
    };
    let menu = Menu::cells("choose where the Group heads", survey, move |_, _, goal| {
        let (movers, shown) = (Arc::clone(&movers), Arc::clone(&movers));
        let deed = Deed::quiet(movers[0], 0, move |cx| advance(cx, &movers, goal));
        Menu::answer(Some(deed)).preview(move |world, _| preview_advance(world, &shown, goal))
    });
    Some(
        Offer::to("advance", "Move Group", menu)
            .purpose(Purpose::Move)
            .cost("1 AP each")
            .about(group),
    )
}

/// Each keeps its place beside the model that is nearest to the goal.
fn goals(world: &World, movers: &[ModelId], goal: Cell) -> Vec<(ModelId, Cell)> {
    let mut movers = movers.to_vec();
    movers.sort_by_key(|&model| world.cell_of(model).distance_squared(goal));
    let (columns, rows) = world.cell_of(movers[0]).vector_to(goal);
    movers
        .into_iter()
        .map(|model| {
            (
                model,
                world.cell_of(model).offset(columns as i16, rows as i16),
            )
        })
        .collect()
}

fn step_toward(world: &World, model: ModelId, goal: Cell) -> Option<Travel> {
    let moves = Moves::new(world, Stride::next(world, model).avoiding_foes());
    moves
        .best(|cell, cost| (cell.distance_squared(goal), cost))
        .filter(|travel| travel.way != Way::Risky)
}

fn advance(cx: &mut Cx, movers: &[ModelId], goal: Cell) -> Step {
    for (model, goal) in goals(cx, movers, goal) {
        let is_able = cx.is_standing(model)
            && cx[model].ap > 0
            && !cx.is_engaged(model)
            && !cx[model].is(Status::Panicked);
        if is_able && let Some(travel) = step_toward(cx, model, goal) {
            perform(cx, &Deed::moving(travel))?;
        }
    }
    Ok(())
}

fn preview_advance(world: &World, movers: &[ModelId], goal: Cell) -> Preview {
    let (mut after, mut routes) = (world.clone(), Vec::new());
    for (model, goal) in goals(world, movers, goal) {
        if let Some(route) = step_toward(&after, model, goal).map(|travel| travel.route(&after)) {
            after = after.after(&route);
            routes.push(route);
        }
    }
    Preview {
        lines: vec![format!("{} models move", routes.len())],
        routes,
        ..Preview::default()
    }
}
