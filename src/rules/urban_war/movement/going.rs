//! Where one model can get to: on foot, over gaps, up walls and through the air.

use crate::rules::void_system::{can_stand, ground_rate};
use crate::table::{
    Base, Cell, Entry, Facing, Figure, Length, Map, Mobility, PathStep, Reach, Terrain, Tile,
};

pub const LONGEST_LEAP: Length = Length::inches(10);
const HIGHEST_LEAP: Length = Length::inches(5);

/// Base contact, which needs the two to stand within an inch of one level.
pub fn in_contact(one: Figure, other: Figure) -> bool {
    one.base.touches(other.base) && is_a_step(one.elevation, other.elevation)
}

fn is_a_step(from: Length, to: Length) -> bool {
    (to - from).abs() <= Length::INCH
}

/// The table as one mover finds it.
#[derive(Debug, Clone)]
pub struct Going<'a> {
    pub map: &'a Map,
    pub mover: Figure,
    pub friends: Vec<Figure>,
    pub enemies: Vec<Figure>,
    /// The enemy that it is charging, and so may touch.
    pub quarry: Option<Figure>,
}

/// Everywhere that a move can end, and the way there.
#[derive(Debug, Clone)]
pub struct Routes {
    stretches: Vec<Stretch>,
}

/// The ground that can be covered from the start, or from the far side of a gap.
#[derive(Debug, Clone)]
struct Stretch {
    /// The way to the take-off, if there was a jump.
    approach: Vec<PathStep>,
    spent: Length,
    reach: Reach,
}

impl Going<'_> {
    /// A move of at most `allowance`, which may jump gaps no wider than `widest_gap`.
    pub fn on_foot(&self, allowance: Length, widest_gap: Length) -> Routes {
        let mut routes = Routes::of(Reach::new(self.map, self.mover.base, allowance, self));
        let mut searched = 0;
        while let Some(stretch) = routes.stretches.get(searched) {
            for (take_off, landing, spent) in self.jumps_from(stretch, allowance, widest_gap) {
                if routes.cost(landing).is_none_or(|known| spent < known) {
                    let base = self.mover.base.moved_to(landing);
                    routes.stretches.push(Stretch {
                        approach: routes.stretches[searched].path(take_off),
                        spent,
                        reach: Reach::new(self.map, base, allowance - spent, self),
                    });
                }
            }
            searched += 1;
        }
        routes
    }

    /// A jump trooper's straight leap.
    pub fn by_air(&self) -> Routes {
        let base = self.mover.base;
        Routes::of(Reach::straight(
            self.map,
            base,
            LONGEST_LEAP,
            &Airborne(self),
        ))
    }

    /// The tops and feet of the faces that it touches and can climb with this much movement.
    /// A ladder is an easy climb and any other face a difficult one.
    pub fn climbs(&self, allowance: Length) -> Vec<Cell> {
        let start = self.mover.base;
        let has_ladder = |base: Base| {
            let mut cells = base.cells();
            cells.any(|cell| self.map.terrain(cell) == Some(Terrain::Ladder))
        };
        let side = i16::from(start.footprint.width);
        let around = Facing::ALL.map(|facing| shifted(start, facing, side));
        let can_be_climbed = |&end: &Base| {
            let height = (self.map.ground_under(end) - self.mover.elevation).abs();
            let difficulty = if has_ladder(start) || has_ladder(end) {
                1
            } else {
                2
            };
            height > Length::INCH && height * difficulty <= allowance && self.may_stop(end)
        };
        let ends = around.into_iter().filter(can_be_climbed);
        ends.map(|end| end.at).collect()
    }

    fn may_stop(&self, base: Base) -> bool {
        can_stand(self.map, base) && matches!(self.entry(base), Entry::Free | Entry::EndsMove)
    }

    /// Each take-off and landing, with what the move has cost by then.
    fn jumps_from(
        &self,
        stretch: &Stretch,
        allowance: Length,
        widest_gap: Length,
    ) -> Vec<(Cell, Cell, Length)> {
        let mut jumps = Vec::new();
        for (take_off, cost) in stretch.reach.destinations() {
            let base = self.mover.base.moved_to(take_off);
            for facing in Facing::ALL {
                if let Some(landing) = self.jump(base, facing, widest_gap) {
                    let spent = stretch.spent + cost + take_off.distance(landing);
                    if spent <= allowance && self.entry(base) != Entry::EndsMove {
                        jumps.push((take_off, landing, spent));
                    }
                }
            }
        }
        jumps
    }

    fn jump(&self, from: Base, facing: Facing, widest_gap: Length) -> Option<Cell> {
        let level = self.map.ground_under(from);
        let ahead = |cell: &Cell| facing.resolve(from.at.vector_to(*cell)).0;
        let brink = from.cells().max_by_key(ahead)?;
        let is_gap = |cell: &Cell| {
            self.map.tile(*cell).is_some_and(|tile| {
                let is_a_pit = ground_rate(tile.terrain).is_none() && tile.top() <= level;
                is_a_pit || tile.top() < level - Length::INCH
            })
        };
        let beyond = std::iter::successors(Some(brink.step(facing)), |it| Some(it.step(facing)));
        let within_reach = beyond.take_while(|cell| brink.distance(*cell) <= widest_gap);
        let width = within_reach.take_while(is_gap).count() as i16;
        if width == 0 {
            return None;
        }
        let landing = shifted(from, facing, width + i16::from(from.footprint.width));
        let is_level = is_a_step(level, self.map.ground_under(landing));
        (is_level && self.may_stop(landing)).then_some(landing.at)
    }
}

fn shifted(base: Base, facing: Facing, cells: i16) -> Base {
    let (columns, rows) = facing.vector();
    base.moved_to(base.at.offset(columns * cells, rows * cells))
}

impl Mobility for Going<'_> {
    fn rate(&self, _: Cell, tile: Tile) -> Option<u8> {
        ground_rate(tile.terrain)
    }

    fn entry(&self, base: Base) -> Entry {
        let here = || Figure::standing(self.map, base, self.mover.height);
        let meets = |other: &Figure| base.touches(other.base) && in_contact(here(), *other);
        let overlaps = |other: &Figure| base.overlaps(other.base);
        if self.enemies.iter().any(overlaps) {
            return Entry::Barred;
        }
        let is_crowded = self.friends.iter().any(overlaps);
        if self.quarry.iter().any(meets) && !is_crowded {
            Entry::EndsMove
        } else if self.enemies.iter().any(meets) {
            Entry::Barred
        } else if is_crowded {
            Entry::PassThrough
        } else {
            Entry::Free
        }
    }
}

/// Passes over all that is low enough, and comes down where a walker could stop.
struct Airborne<'a>(&'a Going<'a>);

impl Airborne<'_> {
    fn ceiling(&self) -> Length {
        self.0.mover.elevation + HIGHEST_LEAP
    }
}

impl Mobility for Airborne<'_> {
    fn rate(&self, _: Cell, tile: Tile) -> Option<u8> {
        (tile.top() <= self.ceiling()).then_some(1)
    }

    fn climb(&self, _: Tile, _: Tile) -> Option<Length> {
        Some(Length::ZERO)
    }

    fn entry(&self, base: Base) -> Entry {
        let mut others = self.0.friends.iter().chain(&self.0.enemies);
        if others.any(|other| other.top() > self.ceiling() && other.base.overlaps(base)) {
            Entry::Barred
        } else if self.0.may_stop(base) {
            Entry::Free
        } else {
            Entry::PassThrough
        }
    }
}

impl Routes {
    fn of(reach: Reach) -> Self {
        let first = Stretch {
            approach: Vec::new(),
            spent: Length::ZERO,
            reach,
        };
        Self {
            stretches: vec![first],
        }
    }

    pub fn cost(&self, to: Cell) -> Option<Length> {
        self.stretches.iter().filter_map(|it| it.cost(to)).min()
    }

    /// Row by row, the start included, each at its least cost.
    pub fn destinations(&self) -> Vec<(Cell, Length)> {
        let mut all = Vec::new();
        for stretch in &self.stretches {
            let ends = stretch.reach.destinations();
            all.extend(ends.map(|(cell, cost)| (cell, stretch.spent + cost)));
        }
        all.sort_unstable();
        all.dedup_by_key(|(cell, _)| *cell);
        all
    }

    /// Every cell from the start to the end; nothing if the move cannot end there.
    pub fn path(&self, to: Cell) -> Vec<PathStep> {
        let costs = self
            .stretches
            .iter()
            .filter_map(|it| Some((it.cost(to)?, it)));
        let best = costs.min_by_key(|(cost, _)| *cost);
        best.map(|(_, stretch)| stretch.path(to))
            .unwrap_or_default()
    }
}

impl Stretch {
    fn cost(&self, to: Cell) -> Option<Length> {
        Some(self.spent + self.reach.cost(to)?)
    }

    fn path(&self, to: Cell) -> Vec<PathStep> {
        let mut steps = self.approach.clone();
        if let Some(path) = self.reach.path(to) {
            steps.extend(path.steps().iter().map(|&step| PathStep {
                cost: self.spent + step.cost,
                ..step
            }));
        }
        steps
    }
}
