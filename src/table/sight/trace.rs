//! Following lines from one figure to another.

use super::sighting::Shadow;
use super::{Obstacle, Obstruction, Percent, Sight, Sighting};
use crate::table::line::{Crossing, Line, STAGES};
use crate::table::{Base, Cell, Facing, Figure, Form, Length, Terrain};

pub(super) struct Trace<'a, Crowd> {
    sight: &'a Sight<'a, Crowd>,
    looker: Figure,
    target: Figure,
}

/// Something opaque on a line, between two of its ticks.
#[derive(Clone, Copy)]
struct Screen {
    obstacle: Obstacle,
    cell: Cell,
    top: Length,
    ticks: [i32; 2],
}

/// An unbroken run of a line across an area that limits sight.
struct Thicket {
    first_cell: Cell,
    visibility: Length,
    /// The ticks for which the line is below the top of the area; none if it stays above.
    ticks_within: Option<i64>,
}

impl Thicket {
    fn is_too_deep(&self, line: Line) -> bool {
        self.ticks_within
            .is_some_and(|ticks| line.length_of(ticks) > self.visibility)
    }

    /// Whether it stops a line that comes out on its far side.
    fn stops_passage(&self, line: Line) -> bool {
        let right_across = self.first_cell != line.from && self.ticks_within.is_some();
        right_across || self.is_too_deep(line)
    }
}

impl<'a, Crowd: Fn(Cell) -> Option<Figure>> Trace<'a, Crowd> {
    pub fn new(sight: &'a Sight<'a, Crowd>, looker: Figure, target: Figure) -> Self {
        Self {
            sight,
            looker,
            target,
        }
    }

    /// Whether the line joins the tops of the two figures.
    pub fn is_clear(&self, line: Line) -> bool {
        let lowest = self.looker.top().min(self.target.top());
        let blocked = self
            .screens(line, lowest)
            .any(|screen| self.passes_under(line, screen.ticks, screen.top));
        !blocked && self.lost_in_area(line).is_none()
    }

    /// A stage at which the line is in scenery that overtops both figures, so that it cannot be
    /// clear. Sampling is far quicker than following the line, but may miss something.
    pub fn runs_aground(&self, line: Line, likeliest: i32) -> Option<i32> {
        // Long strides find a hill or a house early, and still come to every stage.
        const STRIDE: i32 = 8;
        let highest = self.looker.top().max(self.target.top());
        let mut stages = (0..STAGES).map(|step| (likeliest + step * STRIDE) % STAGES);
        stages.find(|&stage| {
            let cell = line.cell_at(stage);
            self.sight.scenery_at(cell).0 >= highest && !self.is_underfoot(cell)
        })
    }

    pub fn sighting_from(&self, from: Cell) -> Option<Sighting> {
        let mut sighting = Sighting::default();
        let mut nearest = None;
        for to in self.target.base.cells() {
            let line = Line::between(from, to);
            if self.is_clear(line) {
                self.measure_seen_cell(line, &mut sighting);
                let candidate = (self.remoteness(to, Base::point(from)), to);
                nearest = Some(nearest.map_or(candidate, |best| candidate.min(best)));
            } else {
                self.measure_hidden_cell(line, &mut sighting);
            }
        }
        let (_, to) = nearest?;
        sighting.areas = self.areas_along(Line::between(from, to));
        Some(sighting)
    }

    /// Orders cells by distance from a base, and then from left to right as the looker sees
    /// them, so that ties fall alike for both sides of the table.
    pub fn remoteness(&self, cell: Cell, from: Base) -> (i32, i32) {
        let (across, down) = from.bearing(Base::point(cell));
        let ahead = self.looker.base.bearing(self.target.base);
        (
            across.pow(2) + down.pow(2),
            down * ahead.0 - across * ahead.1,
        )
    }

    fn measure_seen_cell(&self, line: Line, sighting: &mut Sighting) {
        let ahead = Facing::nearest_to(line.from.vector_to(line.to)).unwrap_or_default();
        let [left, right] = [-2, 2].map(|turn| line.aimed_aside(ahead.turned(turn).vector()));
        for strip in [left, line, right] {
            self.measure_strip(strip, sighting);
        }
    }

    fn measure_hidden_cell(&self, line: Line, sighting: &mut Sighting) {
        let area = self.lost_in_area(line).map(|cell| {
            let terrain = self.sight.map.terrain(cell).unwrap_or_default();
            self.obstruction(Obstacle::Terrain(terrain), cell)
        });
        for _ in 0..3 {
            sighting.shadows.extend(area.map(|cast_by| Shadow {
                strip: sighting.strips,
                hides: Percent::ALL,
                cast_by,
            }));
            self.measure_strip(line, sighting);
        }
    }

    fn measure_strip(&self, line: Line, sighting: &mut Sighting) {
        let eye = self.looker.elevation + self.sight.optics.eye_height(self.looker.height);
        // Whatever is no higher than both the eye and the target's feet hides nothing.
        let lowest = eye.min(self.target.elevation) + Length::from_thousandths(1);
        for screen in self.screens(line, lowest) {
            let hides = self.share_hidden(line, eye, screen);
            if hides > Percent::NONE {
                sighting.shadows.push(Shadow {
                    strip: sighting.strips,
                    hides,
                    cast_by: self.obstruction(screen.obstacle, screen.cell),
                });
            }
        }
        sighting.strips += 1;
    }

    /// How far up the target the screen's shadow would reach, were the eye a lamp.
    fn share_hidden(&self, line: Line, eye: Length, screen: Screen) -> Percent {
        let [near, far] = screen
            .ticks
            .map(|tick| fine(screen.top - eye) * i64::from(line.ticks()) / i64::from(tick));
        let reaches = near.max(far) + fine(eye - self.target.elevation);
        let share = reaches * 100 / fine(self.target.height).max(1);
        Percent(share.clamp(0, 100) as u8)
    }

    fn obstruction(&self, obstacle: Obstacle, cell: Cell) -> Obstruction {
        Obstruction {
            obstacle,
            cell,
            gap_to_target: self.target.base.gap(Base::point(cell)),
            gap_to_looker: self.looker.base.gap(Base::point(cell)),
        }
    }

    /// All that stands on the line and is at least as high as `lowest`.
    fn screens(&self, line: Line, lowest: Length) -> impl Iterator<Item = Screen> {
        let screen = move |cell: Cell, ticks: [i32; 2]| {
            let (top, obstacle) = self.sight.obstacle_at(cell);
            (top >= lowest && !self.is_underfoot(cell)).then_some(Screen {
                obstacle,
                cell,
                top,
                ticks,
            })
        };
        let may_screen = move |crossing: &Crossing| {
            crossing.corner.is_some() || self.sight.obstacle_at(crossing.cell).0 >= lowest
        };
        let crossings = line.crossings().skip(1).filter(may_screen);
        crossings.flat_map(move |crossing| {
            // Two cells that meet at a corner close it, up to the height of the lower.
            let corner = crossing.corner.and_then(|[one, other]| {
                let ticks = [crossing.enters; 2];
                let sides = [screen(one, ticks)?, screen(other, ticks)?];
                sides
                    .into_iter()
                    .min_by_key(|side| (side.top, self.remoteness(side.cell, self.target.base)))
            });
            corner
                .into_iter()
                .chain(screen(crossing.cell, [crossing.enters, crossing.leaves]))
        })
    }

    fn is_underfoot(&self, cell: Cell) -> bool {
        self.looker.base.covers(cell) || self.target.base.covers(cell)
    }

    /// Whether the line from top to top fails to clear a height at either tick.
    fn passes_under(&self, line: Line, ticks: [i32; 2], height: Length) -> bool {
        let (start, end) = (fine(self.looker.top()), fine(self.target.top()));
        let whole = i64::from(line.ticks());
        ticks
            .into_iter()
            .map(i64::from)
            .any(|tick| start * (whole - tick) + end * tick <= fine(height) * whole)
    }

    /// The first cell of the area that the line cannot get through, if there is one.
    fn lost_in_area(&self, line: Line) -> Option<Cell> {
        let mut thicket: Option<Thicket> = None;
        for crossing in line.crossings() {
            if let Some(cell) = self.corner_of_area(line, crossing) {
                return Some(cell);
            }
            let visibility = self.visibility(crossing.cell);
            if let Some(left) = thicket.take_if(|thicket| Some(thicket.visibility) != visibility)
                && left.stops_passage(line)
            {
                return Some(left.first_cell);
            }
            let Some(visibility) = visibility else {
                continue;
            };
            let thicket = thicket.get_or_insert(Thicket {
                first_cell: crossing.cell,
                visibility,
                ticks_within: None,
            });
            let ticks = [crossing.enters, crossing.leaves];
            if self.passes_under(line, ticks, self.canopy(crossing.cell)) {
                *thicket.ticks_within.get_or_insert(0) += i64::from(crossing.ticks());
            }
        }
        let last = thicket.filter(|thicket| thicket.is_too_deep(line))?;
        Some(last.first_cell)
    }

    /// Two cells of an area that meet only at a corner are still a belt of it.
    fn corner_of_area(&self, line: Line, crossing: Crossing) -> Option<Cell> {
        let [one, other] = crossing.corner?;
        let (columns, rows) = crossing.cell.vector_to(one);
        let previous = other.offset(columns as i16, rows as i16);
        let closes = |side: Cell| {
            self.visibility(side).is_some()
                && self.passes_under(line, [crossing.enters; 2], self.canopy(side))
        };
        let is_outside = |cell: Cell| self.visibility(cell).is_none();
        (closes(one) && closes(other) && is_outside(previous) && is_outside(crossing.cell))
            .then_some(one)
    }

    fn visibility(&self, cell: Cell) -> Option<Length> {
        self.sight.optics.visibility(self.sight.map.terrain(cell)?)
    }

    fn canopy(&self, cell: Cell) -> Length {
        let tile = self.sight.map.tile(cell).unwrap_or_default();
        tile.top().max(tile.ground + Terrain::Wall.height())
    }

    fn areas_along(&self, line: Line) -> Vec<(Terrain, Length)> {
        let mut ticks = [0; Terrain::ALL.len()];
        for crossing in line.crossings().skip(1) {
            let terrain = self.sight.map.terrain(crossing.cell).unwrap_or_default();
            ticks[terrain as usize] += i64::from(crossing.ticks());
        }
        let kinds = Terrain::ALL.into_iter().zip(ticks);
        kinds
            .filter(|&(terrain, ticks)| ticks > 0 && terrain.form() == Form::Area)
            .map(|(terrain, ticks)| (terrain, line.length_of(ticks)))
            .collect()
    }
}

/// Thousandths of an inch, with room to multiply.
fn fine(length: Length) -> i64 {
    i64::from(length.thousandths())
}
