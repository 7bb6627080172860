//! Planning a whole unit's move from the place that its leader heads for.

use std::sync::OnceLock;

use super::going::{Crowd, Going};
use super::way::Way;
use super::{Gait, March};
use crate::engine::{ModelId, Route, UnitId};
use crate::rules::void::Battle;
use crate::rules::void::battle::COHESION;
use crate::rules::void::state::Portal;
use crate::table::{
    Base, Cell, DistanceField, Facing, Length, cells_between, cut_off_from_leader, plan_march,
};

/// Where a move begins.
#[derive(Debug, Clone, Copy)]
pub enum Outset {
    Standstill,
    /// With this much left after a failed turn.
    Midway(Length),
    Portal(Portal),
}

/// All that a unit can do at one gait.
pub struct Scope {
    pub unit: UnitId,
    pub gait: Gait,
    pub lead: Way,
    outset: Outset,
    movers: Vec<ModelId>,
    crowd: Crowd,
    /// Most menus are only glanced at, which takes the leader's way alone.
    all: OnceLock<Vec<Way>>,
}

impl Scope {
    /// None if nobody can move, or if they cannot all go through the portal and form up beyond it.
    pub fn new(battle: &Battle, unit: UnitId, gait: Gait, outset: Outset) -> Option<Self> {
        let movers = battle.movers(unit, gait);
        let crowd = Crowd::around(battle, unit, &movers, gait);
        let way = |&model: &ModelId| way(battle, model, gait, &crowd, outset);
        let all = match outset {
            Outset::Portal(_) => {
                OnceLock::from(movers.iter().map(way).collect::<Option<Vec<_>>>()?)
            }
            _ => OnceLock::new(),
        };
        let lead = way(movers.first()?)?;
        let scope = Self {
            unit,
            gait,
            lead,
            outset,
            movers,
            crowd,
            all,
        };
        match outset {
            Outset::Portal(Portal { exit, .. }) => {
                let plan = scope.plan(battle, exit, None);
                scope.is_linked(battle, &plan).then_some(scope)
            }
            _ => Some(scope),
        }
    }

    pub fn ways(&self, battle: &Battle) -> &[Way] {
        self.all.get_or_init(|| {
            let way = |&model| way(battle, model, self.gait, &self.crowd, self.outset);
            let mates = self.movers[1..].iter().filter_map(way);
            std::iter::once(self.lead.clone()).chain(mates).collect()
        })
    }

    /// Troops face the nearest enemy unless they are told otherwise; vehicles, as they arrive.
    pub fn march_to(&self, battle: &Battle, goal: Cell, facing: Option<Facing>) -> March {
        let mut ends = self.linked_plan(battle, goal, facing);
        if !battle.is_vehicle(self.unit) {
            let enemy = battle.nearest_enemy(self.unit, ends[0]);
            for end in &mut ends {
                let toward_enemy = enemy.map(|enemy| end.facing_toward(enemy.base));
                end.facing = facing.or(toward_enemy).unwrap_or(end.facing);
            }
        }
        self.march(battle, &ends)
    }

    /// The leader stops short of the goal if that is what it takes to keep the chain.
    fn linked_plan(&self, battle: &Battle, goal: Cell, facing: Option<Facing>) -> Vec<Base> {
        let boldest = self.plan(battle, goal, facing);
        if self.is_linked(battle, &boldest) {
            return boldest;
        }
        let origin = match self.outset {
            Outset::Portal(portal) => portal.exit,
            _ => battle.board[self.lead.model].base.at,
        };
        let nearer = cells_between(goal, origin).map(|cell| (cell, facing));
        nearer
            .chain([(origin, None)])
            .map(|(cell, facing)| self.plan(battle, cell, facing))
            .find(|plan| self.is_linked(battle, plan))
            .unwrap_or(boldest)
    }

    fn plan(&self, battle: &Battle, goal: Cell, facing: Option<Facing>) -> Vec<Base> {
        let ways = self.ways(battle);
        let link = battle.marching_link(self.unit);
        let is_plain = matches!(self.outset, Outset::Standstill) && self.gait != Gait::Escape;
        let reaches: Option<Vec<_>> = ways.iter().map(|way| way.reach().cloned()).collect();
        match reaches.filter(|_| is_plain) {
            Some(reaches) => plan_march(&reaches, goal, link),
            None => follow_the_leader(battle, ways, goal, facing, link),
        }
    }

    fn is_linked(&self, battle: &Battle, plan: &[Base]) -> bool {
        self.stragglers(battle, plan) == 0
    }

    /// How many the plan cuts off from the leader, counting any who take no part in the move.
    pub fn stragglers(&self, battle: &Battle, plan: &[Base]) -> usize {
        let members = battle.board.members_on_table(self.unit);
        let rooted = members.filter(|model| !self.movers.contains(&model.id));
        let bases: Vec<_> = plan
            .iter()
            .copied()
            .chain(rooted.map(|it| it.base))
            .collect();
        cut_off_from_leader(&bases, COHESION).len()
    }

    /// With an end for each of its [ways](Self::ways).
    pub fn march(&self, battle: &Battle, ends: &[Base]) -> March {
        let is_through_portal = matches!(self.outset, Outset::Portal(_));
        let route = |(way, &end): (&Way, &Base)| Route {
            model: way.model,
            path: way
                .path(end)
                .filter(|_| !is_through_portal)
                .unwrap_or_default(),
            end,
        };
        March {
            unit: self.unit,
            gait: self.gait,
            routes: self.ways(battle).iter().zip(ends).map(route).collect(),
            drive: self.lead.drive(ends[0]).filter(|_| !is_through_portal),
        }
    }
}

fn way(battle: &Battle, model: ModelId, gait: Gait, crowd: &Crowd, outset: Outset) -> Option<Way> {
    let (base, allowance) = (battle.board[model].base, battle.allowance(model, gait));
    let (start, left) = match outset {
        Outset::Standstill => (base, allowance),
        Outset::Midway(left) => (base, left),
        Outset::Portal(Portal { phazon, exit }) => {
            let gate = battle.board[phazon].base;
            let (entrance, cost) = Way::of(battle, model, gait, crowd).cost_to_touch(gate)?;
            (entrance.moved_to(exit), allowance - cost)
        }
    };
    Some(Way::from(battle, model, gait, crowd, start, left))
}

/// Each in turn takes the free end nearest its place in the formation; one with none stays put.
fn follow_the_leader(
    battle: &Battle,
    ways: &[Way],
    goal: Cell,
    mut facing: Option<Facing>,
    link: Length,
) -> Vec<Base> {
    let mut plan: Vec<_> = ways
        .iter()
        .map(|way| battle.board[way.model].base)
        .collect();
    let (columns, rows) = plan[0].at.vector_to(goal);
    for (index, way) in ways.iter().enumerate() {
        let ideal = plan[index].at.offset(columns as i16, rows as i16);
        let flaws = |&&(end, cost): &&(Base, Length)| {
            let nearest_mate = plan[..index].iter().map(|mate| mate.gap(end)).min();
            let is_askew = facing.is_some_and(|facing| facing != end.facing);
            (
                nearest_mate.map(|gap| gap.max(link)),
                end.at.distance_squared(ideal),
                is_askew,
                cost,
            )
        };
        let free = way
            .ends
            .iter()
            .filter(|(end, _)| is_free(&plan, index, *end));
        plan[index] = free.min_by_key(flaws).map_or(plan[index], |(end, _)| *end);
        facing = Some(plan[0].facing);
    }
    plan
}

/// Whether one member of a plan can stand there without treading on another.
pub fn is_free(plan: &[Base], member: usize, base: Base) -> bool {
    plan.iter()
        .enumerate()
        .all(|(mate, other)| mate == member || !other.overlaps(base))
}

/// A full move by the quickest way to an enemy model.
pub fn advance_on(battle: &Battle, unit: UnitId, gait: Gait, enemy: Base) -> Option<March> {
    let scope = Scope::new(battle, unit, gait, Outset::Standstill)?;
    let (map, leader) = (battle.board.map(), &battle.board[scope.lead.model]);
    let nobody = Crowd::nobody(map);
    let going = Going::new(battle, leader.id, gait, &nobody);
    let field = DistanceField::toward(map, enemy.cells(), leader.base, &going);
    let still_to_go = |(end, _): &&(Base, Length)| {
        let by_road = field.distance(end.at);
        (by_road.is_none(), by_road, end.gap(enemy))
    };
    let goal = scope.lead.ends.iter().min_by_key(still_to_go);
    Some(scope.march_to(battle, goal.map_or(leader.base.at, |(end, _)| end.at), None))
}
