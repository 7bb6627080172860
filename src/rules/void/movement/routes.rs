//! Where a vehicle can drive: straight legs, forward or back, with a pivot between each two.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::table::{Base, Cell, Entry, Facing, Length, Map, Mobility};

/// A pivot is of one or two eighths of a circle, either way.
const PIVOTS: [i8; 4] = [-2, -1, 1, 2];

/// How much of a move is left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Odometer {
    pub left: Length,
    /// The least that a leg costs if it ends in a turn.
    leg: Length,
    since_turn: Length,
}

impl Odometer {
    pub fn new(allowance: Length, leg: Length) -> Self {
        Self {
            left: allowance,
            leg,
            since_turn: Length::ZERO,
        }
    }

    fn driven(self, cost: Length) -> Option<Self> {
        (cost <= self.left).then(|| Self {
            left: self.left - cost,
            since_turn: self.since_turn + cost,
            ..self
        })
    }

    /// None if what is left does not pay for the rest of the leg.
    fn turned(self) -> Option<Self> {
        let rest_of_leg = (self.leg - self.since_turn).max(Length::ZERO);
        Some(Self::new(self.driven(rest_of_leg)?.left, self.leg))
    }

    pub fn turns_left(self) -> usize {
        std::iter::successors(self.turned(), |odometer| odometer.turned()).count()
    }
}

/// A place on a route.
#[derive(Debug, Clone, Copy)]
pub struct Stop {
    pub base: Base,
    pub odometer: Odometer,
    /// How many pivots it has made on the way.
    pub turns: u8,
    /// The pivot, or the start, from which a straight leg leads here.
    from: Option<usize>,
}

/// Everywhere that a vehicle can end its move, and the cheapest way there.
#[derive(Debug, Clone)]
pub struct Routes {
    pivots: Vec<Stop>,
    ends: BTreeMap<(Cell, Facing), Stop>,
}

impl Routes {
    pub fn new(map: &Map, base: Base, odometer: Odometer, mobility: &impl Mobility) -> Self {
        let mut road = Road {
            map,
            mobility,
            going: vec![None; map.zone().area()],
        };
        let start = Stop {
            base,
            odometer,
            turns: 0,
            from: None,
        };
        let mut routes = Self {
            pivots: vec![start],
            ends: BTreeMap::new(),
        };
        let mut most_left = vec![[None; Facing::ALL.len()]; map.zone().area()];
        let mut open = BinaryHeap::from([(odometer.left, Reverse(0))]);
        while let Some((left, Reverse(index))) = open.pop() {
            let pivot = routes.pivots[index];
            if most_left[road.index(pivot.base.at)][pivot.base.facing as usize] > Some(left) {
                continue;
            }
            for stop in road.leg_from(pivot, index) {
                if stop.base.at != base.at && !road.has_room(stop.base) {
                    continue;
                }
                routes.arrive(stop);
                let Some(odometer) = stop.odometer.turned() else {
                    continue;
                };
                for facing in PIVOTS.map(|eighths| stop.base.facing.turned(eighths)) {
                    let best = &mut most_left[road.index(stop.base.at)][facing as usize];
                    if *best < Some(odometer.left) {
                        *best = Some(odometer.left);
                        open.push((odometer.left, Reverse(routes.pivots.len())));
                        let base = Base {
                            facing,
                            ..stop.base
                        };
                        routes.pivots.push(Stop {
                            base,
                            odometer,
                            turns: stop.turns.saturating_add(1),
                            ..stop
                        });
                    }
                }
            }
        }
        routes
    }

    fn arrive(&mut self, stop: Stop) {
        let key = (stop.base.at, stop.base.facing);
        let known = self.ends.entry(key).or_insert(stop);
        let merit = |stop: &Stop| (stop.odometer.left, Reverse(stop.turns));
        if merit(&stop) > merit(known) {
            *known = stop;
        }
    }

    /// Each cell with each facing that the vehicle can have there. Those with fewer pivots come
    /// first, so that of two that cost the same, the straighter is picked.
    pub fn ends(&self) -> impl Iterator<Item = Stop> {
        let mut ends: Vec<_> = self.ends.values().copied().collect();
        ends.sort_by_key(|stop| stop.turns);
        ends.into_iter()
    }

    pub fn to(&self, end: Base) -> Option<Drive> {
        let end = *self.ends.get(&(end.at, end.facing))?;
        let earlier = |stop: &Stop| Some(self.pivots[stop.from?]);
        let mut turns: Vec<_> = std::iter::successors(earlier(&end), earlier).collect();
        let start = turns.pop()?.base;
        turns.reverse();
        Some(Drive { start, turns, end })
    }
}

/// One vehicle's route.
#[derive(Debug, Clone)]
pub struct Drive {
    pub start: Base,
    /// The vehicle just after each pivot.
    pub turns: Vec<Stop>,
    pub end: Stop,
}

impl Drive {
    pub fn waypoints(&self) -> Vec<Cell> {
        let stops = self
            .turns
            .iter()
            .chain([&self.end])
            .map(|stop| stop.base.at);
        let mut cells: Vec<_> = std::iter::once(self.start.at).chain(stops).collect();
        cells.dedup();
        cells
    }
}

struct Road<'a, M> {
    map: &'a Map,
    mobility: &'a M,
    /// What is known of each position that has been looked at.
    going: Vec<Option<Surface>>,
}

#[derive(Clone, Copy)]
struct Surface {
    /// None if the base cannot be there.
    rate: Option<u8>,
    has_room: bool,
}

impl<M: Mobility> Road<'_, M> {
    fn index(&self, cell: Cell) -> usize {
        cell.row as usize * self.map.width() as usize + cell.column as usize
    }

    /// The pivot itself, and every stop straight ahead of it or behind it.
    fn leg_from(&mut self, pivot: Stop, index: usize) -> Vec<Stop> {
        let first = Stop {
            from: Some(index),
            ..pivot
        };
        let mut stops = vec![first];
        let ahead = pivot.base.facing;
        for (heading, slowness) in [(ahead, 1), (ahead.opposite(), 2)] {
            let mut stop = first;
            while let Some(cost) = self.step(stop.base, heading)
                && let Some(odometer) = stop.odometer.driven(cost * slowness)
            {
                stop.base.at = stop.base.at.step(heading);
                stop.odometer = odometer;
                stops.push(stop);
            }
        }
        stops
    }

    fn step(&mut self, base: Base, heading: Facing) -> Option<Length> {
        let next = base.moved_to(base.at.step(heading));
        let rate = self.rate(next)?;
        let climb = self
            .mobility
            .climb(self.map.tile(base.at)?, self.map.tile(next.at)?)?;
        let length = if heading.is_diagonal() {
            Length::DIAGONAL
        } else {
            Length::INCH
        };
        Some(length * rate.into() + climb)
    }

    fn rate(&mut self, base: Base) -> Option<u8> {
        self.surface(base)?.rate
    }

    fn has_room(&mut self, base: Base) -> bool {
        self.surface(base).is_some_and(|surface| surface.has_room)
    }

    fn surface(&mut self, base: Base) -> Option<Surface> {
        let index = self.map.contains(base.at).then(|| self.index(base.at))?;
        let Self { map, mobility, .. } = self;
        Some(*self.going[index].get_or_insert_with(|| {
            let mut rates = base
                .cells()
                .map(|cell| mobility.rate(cell, map.tile(cell)?));
            let worst = rates.try_fold(1, |worst, rate| Some(rate?.max(worst)));
            let entry = mobility.entry(base);
            Surface {
                rate: worst.filter(|_| entry != Entry::Barred),
                has_room: entry == Entry::Free,
            }
        }))
    }
}
