//! Spelling out a move: `CELL [rush] [face FACING] [put MODEL CELL]...`.

use std::sync::Arc;

use super::scope::{Outset, Scope, is_free};
use super::{Gait, March};
use crate::engine::{Band, Purpose, Spots, UnitId};
use crate::rules::void::orders::{Deed, Order};
use crate::rules::void::state::Portal;
use crate::rules::void::{Battle, Menu, Offer};
use crate::rules::void_system::can_stand;
use crate::table::{Base, Cell, Facing, Length};

/// The share of its fire that a unit keeps after moving, as computer players reckon it.
const FIRE_ON_THE_MOVE: f64 = 0.8;

/// One for each gait, the slowest first.
type Scopes = Arc<Vec<Scope>>;

/// The slowest of the gaits that reaches the cell is the one used.
pub fn menu(unit: UnitId, gaits: &'static [Gait]) -> Menu {
    destinations(unit, gaits.to_vec(), Outset::Standstill, None)
}

pub fn onward(unit: UnitId, gait: Gait, left: Length) -> Menu {
    destinations(unit, vec![gait], Outset::Midway(left), None)
}

pub fn away_from(unit: UnitId, danger: Base) -> Menu {
    destinations(unit, vec![Gait::Escape], Outset::Standstill, Some(danger))
}

pub fn through_portals(battle: &Battle, unit: UnitId) -> Option<Offer> {
    let is_friendly = |portal: &&Portal| {
        let phazon = &battle.board[portal.phazon];
        phazon.unit != unit && phazon.seat == battle.board[unit].seat
    };
    let offer = |&portal: &Portal| {
        Offer::then(
            portal.phazon,
            format!("to {}", portal.exit),
            move |battle| match Scope::new(battle, unit, Gait::Rush, Outset::Portal(portal)) {
                Some(_) => destinations(
                    unit,
                    vec![Gait::Walk, Gait::Rush],
                    Outset::Portal(portal),
                    None,
                ),
                None => Menu::closed(format!(
                    "not every model can reach {} and form up beyond",
                    portal.phazon
                )),
            },
        )
    };
    let portals: Vec<_> = battle
        .state
        .portals
        .iter()
        .filter(is_friendly)
        .map(offer)
        .collect();
    (!portals.is_empty()).then(|| {
        let portals = Menu::list("choose a portal", portals);
        Offer::to("enter", "Move through a portal", portals).purpose(Purpose::Move)
    })
}

fn destinations(unit: UnitId, gaits: Vec<Gait>, outset: Outset, danger: Option<Base>) -> Menu {
    let fastest = gaits[gaits.len() - 1];
    let survey = move |battle: &Battle| {
        let scopes = gaits
            .iter()
            .filter_map(|&gait| Scope::new(battle, unit, gait, outset));
        let scopes: Vec<_> = scopes.collect();
        (spots(battle, &scopes, danger), scopes)
    };
    let menu = Menu::cells("choose where the leader goes", survey, |_, scopes, cell| {
        let reaches = |scope: &Scope| scope.lead.ends.iter().any(|(end, _)| end.at == cell);
        let slowest = scopes.iter().position(reaches).unwrap_or(0);
        heading(scopes, slowest, cell, None)
    });
    menu.explaining(move |battle, cell| why_not(battle, unit, fastest, cell))
}

fn spots(battle: &Battle, scopes: &[Scope], danger: Option<Base>) -> Spots {
    let band = |scope: &Scope| match scope.gait {
        Gait::Rush => Band::new("rush: no further orders", 0.0),
        _ if battle.is_team(scope.unit) => Band::new("move: the gun cannot fire", 0.0),
        Gait::Walk | Gait::Leap => match battle.why_no_shot_after_moving(scope.unit) {
            Some(why) => Band::new(format!("move: no shot ({why})"), 0.0),
            None => Band::new("move: can still shoot and charge", FIRE_ON_THE_MOVE),
        },
        _ => Band::new("move", 0.0),
    };
    let ends = scopes.iter().enumerate();
    let ends =
        ends.flat_map(|(band, scope)| scope.lead.ends.iter().map(move |(end, _)| (*end, band)));
    let spots = Spots::banded(
        scopes.iter().map(band).collect(),
        ends.clone().map(|(end, band)| (end.at, band)),
    );
    let safest =
        danger.and_then(|danger| ends.map(|(end, _)| end).max_by_key(|end| end.gap(danger)));
    match (safest, scopes.first()) {
        (Some(safest), _) => spots.suggesting(safest.at),
        (None, Some(scope)) => spots.suggesting(battle.board[scope.lead.model].base.at),
        (None, None) => spots,
    }
}

fn why_not(battle: &Battle, unit: UnitId, gait: Gait, cell: Cell) -> String {
    let Some(leader) = battle.board.members_on_table(unit).next() else {
        return format!("{unit} is not on the table");
    };
    let (there, allowance) = (
        leader.base.moved_to(cell),
        battle.allowance(leader.id, gait),
    );
    let distance = leader.base.at.distance(cell);
    if !can_stand(battle.board.map(), there) {
        format!("{} cannot stand at {cell}", leader.id)
    } else if battle
        .board
        .enemies_of(leader.seat)
        .any(|enemy| enemy.base.touches(there))
    {
        "within an inch of an enemy: only a charge goes there".to_owned()
    } else if distance > allowance {
        format!("{distance} > {allowance} move")
    } else {
        format!("{cell} is taken, or the way there costs more than {allowance}")
    }
}

fn heading(scopes: &Scopes, gait: usize, cell: Cell, facing: Option<Facing>) -> Menu {
    let (planned, scopes) = (Arc::clone(scopes), Arc::clone(scopes));
    let order = move |battle: &Battle| order(planned[gait].march_to(battle, cell, facing));
    Menu::planned(order)
        .preview(Order::preview)
        .or_more(move |battle| {
            let scope = &scopes[gait];
            let mut offers = Vec::new();
            if facing.is_none() {
                let facings = Menu::facings(|facing| match can_face(scope, cell, facing) {
                    true => heading(&scopes, gait, cell, Some(facing)),
                    false => Menu::closed("too little of the move is left for the turn"),
                });
                offers.push(Offer::to("face", "Face", facings).purpose(Purpose::Adjust));
            }
            if facing.is_none() && gait + 1 < scopes.len() {
                offers.push(
                    Offer::to(
                        "rush",
                        "Make it a rush",
                        heading(&scopes, gait + 1, cell, None),
                    )
                    .minor(),
                );
            }
            if battle.models(scope.unit).count() > 1 {
                let scopes = Arc::clone(&scopes);
                offers.push(put(move |battle| {
                    let march = scopes[gait].march_to(battle, cell, facing);
                    models_to_put(battle, &scopes, gait, &march)
                }));
            }
            Menu::list("confirm, or adjust", offers)
        })
}

fn can_face(scope: &Scope, cell: Cell, facing: Facing) -> bool {
    let mut ends = scope.lead.ends.iter();
    scope.lead.reach().is_some() || ends.any(|(end, _)| (end.at, end.facing) == (cell, facing))
}

fn order(march: March) -> Order {
    let unit = march.unit;
    Deed::Move(march).by(unit)
}

fn put(models: impl Fn(&Battle) -> Menu + Send + Sync + 'static) -> Offer {
    Offer::then("put", "Place one model", models).minor()
}

/// Any model can be sent to another place that it reaches, so long as the chain holds.
fn models_to_put(battle: &Battle, scopes: &Scopes, gait: usize, march: &March) -> Menu {
    let plan: Vec<_> = march.routes.iter().map(|route| route.end).collect();
    let offers = march.routes.iter().enumerate().map(|(member, route)| {
        let (surveyed, scopes, plan) = (Arc::clone(scopes), Arc::clone(scopes), plan.clone());
        let survey = move |battle: &Battle| {
            let plans = variations(battle, &surveyed[gait], &plan, member);
            let spots = Spots::new(plans.iter().map(|plan| plan[member].at));
            (spots.suggesting(plan[member].at), plans)
        };
        let cells = Menu::cells(
            "choose where it goes",
            survey,
            move |battle, plans, cell| {
                let plan = plans.iter().find(|plan| plan[member].at == cell);
                let march = scopes[gait].march(battle, plan.expect("each spot has a plan"));
                let scopes = Arc::clone(&scopes);
                order(march.clone()).menu().or_more(move |_| {
                    let (scopes, march) = (Arc::clone(&scopes), march.clone());
                    let again = put(move |battle| models_to_put(battle, &scopes, gait, &march));
                    Menu::list("confirm, or place another", [again])
                })
            },
        );
        let cells = cells
            .explaining(|_, cell| format!("{cell} is out of reach, taken, or breaks the chain"));
        Offer::to(route.model, battle.profile(route.model).name.clone(), cells)
    });
    Menu::list("choose a model", offers)
}

/// The plan with one member at each other place in turn; those that keep its facing come first.
fn variations(battle: &Battle, scope: &Scope, plan: &[Base], member: usize) -> Vec<Vec<Base>> {
    let way = &scope.ways(battle)[member];
    let facing = plan[member].facing;
    let stragglers = |plan: &[Base]| scope.stragglers(battle, plan);
    let with = |&(end, _): &(Base, Length)| {
        let mut varied = plan.to_vec();
        varied[member] = if way.reach().is_some() {
            Base { facing, ..end }
        } else {
            end
        };
        (is_free(plan, member, end) && stragglers(&varied) <= stragglers(plan)).then_some(varied)
    };
    let mut plans: Vec<_> = way.ends.iter().filter_map(with).collect();
    plans.sort_by_key(|plan| plan[member].facing != facing);
    plans
}
