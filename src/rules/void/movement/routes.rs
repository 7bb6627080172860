//! Where a vehicle can drive: straight legs, forward or back, with a pivot between each two.

use std::cmp::Reverse;
use std::mem;

use crate::table::{Base, Cell, Entry, Facing, Length, Map, Mobility, Zone};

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

/// Greater is better: more of the move left, and then fewer pivots.
type Merit = (Length, Reverse<u8>);

impl Stop {
    fn merit(&self) -> Merit {
        (self.odometer.left, Reverse(self.turns))
    }
}

/// The part of the table that a move could reach, numbered row by row for flat arrays.
#[derive(Debug, Clone, Copy)]
struct Window(Zone);

impl Window {
    /// No step costs less than an inch.
    fn around(map: &Map, start: Cell, allowance: Length) -> Self {
        let steps = allowance.inches_rounded_down() as i16;
        let near = Zone::spanning(start, start).grown(steps);
        Self(near.intersection(map.zone()))
    }

    fn poses(self) -> usize {
        self.0.area() * Facing::ALL.len()
    }

    fn place(self, cell: Cell) -> usize {
        let (columns, rows) = self.0.first.vector_to(cell);
        rows as usize * self.0.width() as usize + columns as usize
    }

    /// A cell and a facing together.
    fn pose(self, base: Base) -> usize {
        self.place(base.at) * Facing::ALL.len() + base.facing as usize
    }
}

/// Everywhere that a vehicle can end its move, and the cheapest way there.
#[derive(Debug, Clone)]
pub struct Routes {
    window: Window,
    pivots: Vec<Stop>,
    /// By pose.
    ends: Vec<Option<Stop>>,
}

impl Routes {
    pub fn new(map: &Map, base: Base, odometer: Odometer, mobility: &impl Mobility) -> Self {
        let window = Window::around(map, base.at, odometer.left);
        let start = Stop {
            base,
            odometer,
            turns: 0,
            from: None,
        };
        let mut search = Search {
            road: Road {
                map,
                mobility,
                window,
                surfaces: vec![None; window.0.area()],
            },
            routes: Self {
                window,
                pivots: vec![start],
                ends: vec![None; window.poses()],
            },
            open: vec![Vec::new(); whole_inches(odometer.left) + 1],
            records: vec![Record::default(); window.poses()],
        };
        search.open[whole_inches(odometer.left)].push((Reverse(odometer.left), 0));
        // A turn costs an inch or more, so each batch is complete before its time comes.
        for inches in (0..search.open.len()).rev() {
            let mut batch = mem::take(&mut search.open[inches]);
            batch.retain(|&(_, pivot)| !search.is_superseded(pivot));
            batch.sort_unstable();
            for (_, pivot) in batch {
                search.drive_from(pivot);
            }
        }
        search.routes
    }

    /// Each cell with each facing that the vehicle can have there. Those with fewer pivots come
    /// first, so that of two that cost the same, the straighter is picked.
    pub fn ends(&self) -> impl Iterator<Item = Stop> {
        let mut ends: Vec<_> = self.ends.iter().flatten().copied().collect();
        ends.sort_by_key(|stop| stop.turns);
        ends.into_iter()
    }

    pub fn to(&self, end: Base) -> Option<Drive> {
        let is_near = self.window.0.contains(end.at);
        let end = self.ends[is_near.then(|| self.window.pose(end))?]?;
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

#[derive(Clone, Copy)]
enum Gear {
    Forward,
    Backward,
}

/// The best that has been done at one pose.
#[derive(Clone, Copy, Default)]
struct Record {
    /// The most left after pivoting into it.
    pivoted: Option<Length>,
    /// Of driving on from it, in each gear.
    passed: [Option<Merit>; 2],
}

struct Search<'a, M> {
    road: Road<'a, M>,
    routes: Routes,
    /// The pivots yet to be driven from, with what each has left, by the whole inches of that.
    open: Vec<Vec<(Reverse<Length>, usize)>>,
    /// By pose.
    records: Vec<Record>,
}

impl<M: Mobility> Search<'_, M> {
    fn record(&mut self, base: Base) -> &mut Record {
        &mut self.records[self.routes.window.pose(base)]
    }

    fn is_superseded(&mut self, pivot: usize) -> bool {
        let Stop { base, odometer, .. } = self.routes.pivots[pivot];
        self.record(base).pivoted > Some(odometer.left)
    }

    /// An earlier leg began with no less in hand, so one that came this way as cheaply has found
    /// all that lies here and beyond.
    fn breaks_ground(&mut self, stop: Stop, gear: Gear) -> bool {
        let passed = &mut self.record(stop.base).passed;
        improves(&mut passed[gear as usize], stop.merit())
    }

    /// Tries the pivot itself, and the stops straight ahead of it and behind it.
    fn drive_from(&mut self, index: usize) {
        let pivot = Stop {
            from: Some(index),
            ..self.routes.pivots[index]
        };
        let gears = [Gear::Forward, Gear::Backward];
        let gears = gears.map(|gear| self.breaks_ground(pivot, gear).then_some(gear));
        if gears.iter().all(Option::is_some) {
            self.halt(pivot);
        }
        for gear in gears.into_iter().flatten() {
            let mut stop = pivot;
            while let Some(next) = self.road.step(stop, gear)
                && self.breaks_ground(next, gear)
            {
                stop = next;
                self.halt(stop);
            }
        }
    }

    /// Where there is room, the vehicle may end its move or pivot.
    fn halt(&mut self, stop: Stop) {
        let start = self.routes.pivots[0].base.at;
        if stop.base.at != start && !self.road.has_room(stop.base) {
            return;
        }
        let known = &mut self.routes.ends[self.routes.window.pose(stop.base)];
        if known.is_none_or(|known| stop.merit() > known.merit()) {
            *known = Some(stop);
        }
        let Some(odometer) = stop.odometer.turned() else {
            return;
        };
        for eighths in PIVOTS {
            let base = Base {
                facing: stop.base.facing.turned(eighths),
                ..stop.base
            };
            if improves(&mut self.record(base).pivoted, odometer.left) {
                let pivots = &mut self.routes.pivots;
                self.open[whole_inches(odometer.left)].push((Reverse(odometer.left), pivots.len()));
                pivots.push(Stop {
                    base,
                    odometer,
                    turns: stop.turns.saturating_add(1),
                    ..stop
                });
            }
        }
    }
}

fn whole_inches(length: Length) -> usize {
    length.inches_rounded_down() as usize
}

/// Whether the attempt beats the best so far, which it then replaces.
fn improves<T: Ord + Copy>(best: &mut Option<T>, attempt: T) -> bool {
    let is_better = Some(attempt) > *best;
    if is_better {
        *best = Some(attempt);
    }
    is_better
}

struct Road<'a, M> {
    map: &'a Map,
    mobility: &'a M,
    window: Window,
    /// What is known of each place that has been looked at.
    surfaces: Vec<Option<Surface>>,
}

#[derive(Clone, Copy)]
struct Surface {
    /// None if the base cannot be there.
    rate: Option<u8>,
    has_room: bool,
}

impl<M: Mobility> Road<'_, M> {
    /// One cell on; none if the way is barred or the move is spent.
    fn step(&mut self, stop: Stop, gear: Gear) -> Option<Stop> {
        let (heading, slowness) = match gear {
            Gear::Forward => (stop.base.facing, 1),
            Gear::Backward => (stop.base.facing.opposite(), 2),
        };
        let base = stop.base.moved_to(stop.base.at.step(heading));
        let rate = self.surface(base)?.rate?;
        let (here, there) = (self.map.tile(stop.base.at)?, self.map.tile(base.at)?);
        let length = if heading.is_diagonal() {
            Length::DIAGONAL
        } else {
            Length::INCH
        };
        let cost = length * rate.into() + self.mobility.climb(here, there)?;
        Some(Stop {
            base,
            odometer: stop.odometer.driven(cost * slowness)?,
            ..stop
        })
    }

    fn has_room(&mut self, base: Base) -> bool {
        self.surface(base).is_some_and(|surface| surface.has_room)
    }

    fn surface(&mut self, base: Base) -> Option<Surface> {
        let (map, mobility, window) = (self.map, self.mobility, self.window);
        let place = window.0.contains(base.at).then(|| window.place(base.at))?;
        Some(*self.surfaces[place].get_or_insert_with(|| {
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
