//! A step at which the next word is a cell.

use crate::engine::{Draft, Purpose, Spots, Subject, TokenKind, View};
use crate::table::{Base, Cell, Length};

pub struct Pointing {
    pub draft: Draft,
    pub cursor: Cell,
    /// The cell that Enter would pick, with where that leads; or why the cursor's cannot be.
    pub outcome: Result<(Cell, Draft), String>,
    /// Where whoever acts is now.
    origin: Option<Cell>,
    is_untouched: bool,
    /// Places worth a look, for Tab to go round.
    stops: Vec<Cell>,
}

impl Pointing {
    /// `spots` are the draft's own.
    pub fn new(draft: &Draft, spots: &Spots, actor: Option<Subject>, view: &View) -> Self {
        let models = actor.map(|actor| view.models_of(actor)).unwrap_or_default();
        let origin = models.first().map(|model| model.base.at);
        let own = actor.and_then(|actor| view.owner(actor));
        let from = origin.unwrap_or(view.map().zone().centre());
        let mut goals: Vec<Cell> = view.enemies_of(own).map(|model| model.base.at).collect();
        goals.sort_by_key(|goal| goal.distance_squared(from));
        let is_move = is_travel(draft);
        let mut stops = Vec::from_iter(spots.suggested());
        if is_move {
            let objectives = view
                .tokens()
                .values()
                .filter(|it| matches!(it.kind, TokenKind::Objective { .. }));
            let objectives = objectives.filter_map(|token| token.cells.first().copied());
            let range = models.iter().map(|model| model.card.tactics.range).min();
            for goal in goals.first().copied().into_iter().chain(objectives) {
                stops.extend(advances(spots, origin, goal, range.unwrap_or_default()));
            }
        } else {
            stops.extend(goals.into_iter().filter(|&goal| spots.contains(goal)));
        }
        let mut seen = Vec::new();
        stops.retain(|stop| {
            !seen.contains(stop) && {
                seen.push(*stop);
                true
            }
        });
        let start = spots
            .suggested()
            .or(origin.filter(|_| is_move))
            .or(stops.first().copied());
        let mut pointing = Self {
            draft: draft.clone(),
            cursor: from,
            outcome: Err(String::new()),
            origin,
            is_untouched: true,
            stops,
        };
        pointing.point_at(
            start
                .or_else(|| nearest(spots.cells(), from))
                .unwrap_or(from),
        );
        pointing.is_untouched =
            is_move && draft.purpose() != Some(Purpose::Deploy) && spots.suggested().is_none();
        pointing
    }

    /// Past the end of its reach, a mover aims for the nearest cell that it can get to.
    pub fn point_at(&mut self, cell: Cell) {
        (self.cursor, self.is_untouched) = (cell, false);
        let instead = || {
            let spots = self
                .draft
                .spots()
                .filter(|_| is_travel(&self.draft) && self.origin != Some(cell))?;
            let instead = nearest(spots.cells(), cell)?;
            Some((instead, self.draft.at(instead).ok()?))
        };
        self.outcome = match self.draft.at(cell) {
            Ok(next) => Ok((cell, next)),
            Err(refusal) => instead().ok_or_else(|| refusal.to_string()),
        };
    }

    /// Whether the cursor has yet to leave the mover, so that there is nothing to complain of, and
    /// Enter should not spend a move on going nowhere.
    pub fn is_at_rest(&self) -> bool {
        self.origin == Some(self.cursor) && (self.is_untouched || self.outcome.is_err())
    }

    pub fn has_stops(&self) -> bool {
        !self.stops.is_empty()
    }

    pub fn cycle(&mut self, forward: bool) {
        let at = self.stops.iter().position(|&stop| stop == self.cursor);
        if let Some(index) = super::round(at, forward, self.stops.len()).next() {
            self.point_at(self.stops[index]);
        }
    }
}

pub fn is_travel(draft: &Draft) -> bool {
    matches!(
        draft.purpose(),
        Some(Purpose::Move | Purpose::Deploy | Purpose::Retreat)
    )
}

/// For each band of reach, its cell that is nearest to the goal. The likeliest comes first: the
/// shortest move that leaves a shot in range, or else the safest that gives up all shooting.
fn advances(spots: &Spots, origin: Option<Cell>, goal: Cell, range: Length) -> Vec<Cell> {
    let front_of = |band| nearest(spots.cells_in(band), goal);
    let fronts = (0..spots.bands().len().max(1)).filter_map(front_of);
    let mut fronts: Vec<Cell> = fronts.filter(|&cell| Some(cell) != origin).collect();
    let can_attack = |cell| spots.band(cell).is_some_and(|band| band.attacks_left > 0.0);
    let is_in_range = |cell| Base::point(cell).gap(Base::point(goal)) <= range;
    let likeliest = fronts
        .iter()
        .position(|&cell| !can_attack(cell) || is_in_range(cell));
    let last = fronts.len().saturating_sub(1);
    fronts.rotate_left(likeliest.unwrap_or(last));
    fronts
}

fn nearest(cells: impl Iterator<Item = Cell>, goal: Cell) -> Option<Cell> {
    cells.min_by_key(|cell| cell.distance_squared(goal))
}
