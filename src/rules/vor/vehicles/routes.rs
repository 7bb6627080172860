//! Where a vehicle can get to: straight ahead, with at most one turn on the way.

use std::collections::BTreeMap;

use crate::engine::ModelId;
use crate::rules::vor::battle::Battle;
use crate::rules::vor::fitness::{Allowed, refuse_if};
use crate::rules::vor::movement::{Gait, Going};
use crate::rules::vor::profile::{Drive, Vehicle, Weight};
use crate::rules::vor::refusal::Refusal;
use crate::rules::vor::state::Status;
use crate::table::{Base, Cell, Facing, Length, Mobility, Tile};

/// A vehicle's place along a route, and what getting there has cost.
#[derive(Debug, Clone, Copy)]
pub struct Stop {
    pub base: Base,
    pub cost: Length,
}

/// From the start to the end. Two stops on one cell are a turn.
pub type Route = Vec<Stop>;

impl Vehicle {
    pub const fn turn_cost(self) -> i32 {
        match self.weight {
            Weight::Light => 1,
            Weight::Medium => 2,
            Weight::Heavy => 3,
        }
    }

    const fn most_turns(self) -> i32 {
        match self.weight {
            Weight::Light => i32::MAX,
            Weight::Medium => 2,
            Weight::Heavy => 1,
        }
    }

    /// The gentlest first.
    fn turns_from(self, facing: Facing) -> impl Iterator<Item = Facing> {
        let choices = if self.drive == Drive::Flyer { 7 } else { 4 };
        [1, -1, 2, -2, 3, -3, 4]
            .into_iter()
            .take(choices)
            .map(move |it| facing.turned(it))
    }
}

/// One vehicle about to move.
pub struct Driver<'a> {
    battle: &'a Battle,
    model: ModelId,
    vehicle: Vehicle,
    gait: Gait,
    going: Going<'a>,
    allowance: Length,
    pub start: Stop,
}

impl<'a> Driver<'a> {
    pub fn new(battle: &'a Battle, model: ModelId, vehicle: Vehicle) -> Self {
        // Once it has fired a second weapon, it is committed to half speed.
        let committed = if battle.guns_fired(model) > 1 {
            (battle.full_mp(model) + 1) / 2
        } else {
            0
        };
        let going = Going::new(battle, model, &[]).keeping_back(committed);
        Self {
            battle,
            model,
            vehicle,
            gait: Gait::of(battle, model),
            allowance: going.allowance(),
            going,
            start: Stop {
                base: battle.board[model].base,
                cost: Length::ZERO,
            },
        }
    }

    pub fn may_pivot(&self) -> Allowed {
        refuse_if(!self.has_a_turn_left(), Refusal::NoTurnsLeft)?;
        refuse_if(
            !self.battle.is(self.model, Status::Rolling),
            Refusal::MustRollFirst,
        )?;
        Refusal::afford(
            self.vehicle.turn_cost(),
            self.allowance.inches_rounded_down(),
        )
    }

    /// The ways that it can face by turning where it is.
    pub fn pivots(&self) -> Vec<Facing> {
        let turned = self
            .turns_at(self.start)
            .filter(|it| self.may_stop(it.base));
        turned.map(|stop| stop.base.facing).collect()
    }

    /// The cheapest route to each cell that it can reach without a collision.
    pub fn routes(&self) -> BTreeMap<Cell, Route> {
        let mut routes = BTreeMap::new();
        let first_leg = self.clear_run(self.start);
        self.record(&mut routes, &[], &first_leg);
        if self.has_a_turn_left() {
            let first_corner = usize::from(!self.battle.is(self.model, Status::Rolling));
            for corner in first_corner..first_leg.len() {
                for turned in self.turns_at(first_leg[corner]) {
                    self.record(&mut routes, &first_leg[..=corner], &self.clear_run(turned));
                }
            }
        }
        routes.remove(&self.start.base.at);
        routes
    }

    /// Straight ahead as far as the ground and its MP allow, whoever is in the way.
    pub fn run(&self, from: Stop) -> impl Iterator<Item = Stop> {
        std::iter::successors(Some(from), |stop| self.step(*stop))
    }

    fn may_stop(&self, base: Base) -> bool {
        self.battle.is_vacant(self.model, base)
    }

    /// The enemies that it would run into here, and is not touching already.
    pub fn struck_at(&self, base: Base) -> impl Iterator<Item = ModelId> {
        self.battle.enemies(self.model).filter(move |&enemy| {
            let theirs = self.battle.board[enemy].base;
            self.battle.bases_touch(base, theirs)
                && (base.overlaps(theirs) || !self.start.base.touches(theirs))
        })
    }

    /// Whether it has the MP for another inch, and a wall or a rock is there to stop it.
    pub fn would_crash(&self, stop: Stop) -> bool {
        let ahead = stop.base.moved_to(stop.base.at.step(stop.base.facing));
        let mut tiles = ahead
            .cells()
            .filter_map(|cell| Some((cell, self.battle.board.map().tile(cell)?)));
        let is_massive = |(cell, tile): (Cell, Tile)| {
            self.gait.rate(cell, tile).is_none() && tile.terrain.height() > Length::INCH
        };
        stop.cost + Length::INCH <= self.allowance && tiles.any(is_massive)
    }

    fn has_a_turn_left(&self) -> bool {
        self.battle.model(self.model).count(Status::Pivoted) < self.vehicle.most_turns()
    }

    fn clear_run(&self, from: Stop) -> Route {
        let mut run = self.run(from);
        let start = run.next();
        start
            .into_iter()
            .chain(run.take_while(|it| self.struck_at(it.base).next().is_none()))
            .collect()
    }

    fn turns_at(&self, stop: Stop) -> impl Iterator<Item = Stop> {
        let cost = stop.cost + Length::inches(self.vehicle.turn_cost());
        let facings = self.vehicle.turns_from(stop.base.facing);
        let turned = facings.map(move |facing| Stop {
            base: Base {
                facing,
                ..stop.base
            },
            cost,
        });
        turned.filter(|it| {
            it.cost <= self.allowance
                && self.rate(it.base).is_some()
                && self.struck_at(it.base).next().is_none()
        })
    }

    fn record(&self, routes: &mut BTreeMap<Cell, Route>, before: &[Stop], leg: &[Stop]) {
        for (index, stop) in leg.iter().enumerate().skip(1) {
            let known = routes.get(&stop.base.at).and_then(|route| route.last());
            if known.is_none_or(|known| stop.cost < known.cost) && self.may_stop(stop.base) {
                routes.insert(stop.base.at, [before, &leg[..=index]].concat());
            }
        }
    }

    fn step(&self, from: Stop) -> Option<Stop> {
        let map = self.battle.board.map();
        let base = from.base.moved_to(from.base.at.step(from.base.facing));
        let rate = self.rate(base)?;
        let level = |base| Tile {
            ground: map.ground_under(base),
            ..Tile::default()
        };
        let climb = self.gait.climb(level(from.base), level(base))?;
        let cost = from.cost + from.base.at.distance(base.at) * rate.into() + climb;
        (cost <= self.allowance && self.going.may_venture_to(base)).then_some(Stop { base, cost })
    }

    /// The worst under the base.
    fn rate(&self, base: Base) -> Option<u8> {
        let map = self.battle.board.map();
        base.cells().try_fold(1, |worst, cell| {
            Some(self.gait.rate(cell, map.tile(cell)?)?.max(worst))
        })
    }
}
