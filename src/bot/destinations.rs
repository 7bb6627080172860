//! Choosing where to move, out of hundreds of cells.

use super::position::{Mover, Prospect};
use super::situation::{Situation, spread};
use crate::engine::{Draft, Spots, Word};
use crate::table::Cell;

/// A formation is judged by at most so many of its models.
const MODELS_JUDGED: usize = 4;

/// What the rules say of the mover's shooting from where it stands, which beats any guess.
#[derive(Debug, Clone, Copy)]
pub enum FireNow {
    /// It shoots at some other time, if at all.
    Unknown,
    Worth(f64),
}

pub struct Planner<'a> {
    pub situation: &'a Situation<'a>,
    pub mover: Mover<'a>,
    pub fire_now: FireNow,
}

impl Planner<'_> {
    /// Some promising cells, best first.
    pub fn shortlist(&self, spots: &Spots) -> Vec<Cell> {
        let rate = |cell: Cell| {
            let prospect = self.mover.prospect(self.mover.leader.base.moved_to(cell));
            (self.mover.total(prospect, attacks_left(spots, cell)), cell)
        };
        let mut rated: Vec<_> = self.samples(spots).into_iter().map(rate).collect();
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        rated.into_iter().map(|(_, cell)| cell).collect()
    }

    /// What a complete move gains over staying put, and how much of that is not mere shooting.
    pub fn gain(&self, draft: &Draft, picked: Option<(&Spots, Cell)>) -> (f64, f64) {
        let (board, leader) = (self.situation.board, self.mover.leader.base);
        let routes = draft.preview().map_or(&[][..], |preview| &preview.routes);
        let routes = spread(routes, MODELS_JUDGED).filter(|route| board[route.model].is_on_table());
        let mut moves: Vec<_> = routes
            .map(|route| (board[route.model].base, route.end))
            .collect();
        // A preview without a route says that nobody would get anywhere.
        if draft.preview().is_none() {
            moves.extend(picked.map(|(_, cell)| (leader, leader.moved_to(cell))));
        }
        let mut before = mean(moves.iter().map(|(start, _)| self.mover.prospect(*start)));
        let mut after = mean(moves.iter().map(|(_, end)| self.mover.prospect(*end)));
        let (now, then) = match picked {
            Some((spots, cell)) => (most_attacks_left(spots), attacks_left(spots, cell)),
            None => (1.0, 1.0),
        };
        // Where every move forgoes the shot, no band tells of staying put.
        let has_shot = matches!(self.fire_now, FireNow::Worth(actual) if actual > 0.0);
        let now = if has_shot && now == 0.0 { 1.0 } else { now };
        if let FireNow::Worth(actual) = self.fire_now
            && now > 0.0
        {
            if actual <= 0.0 {
                before.fire = 0.0;
            } else if before.fire > 0.0 {
                let correction = (actual / before.fire).clamp(0.5, 2.5);
                (before.fire, after.fire) = (before.fire * correction, after.fire * correction);
            } else {
                before.fire = actual;
            }
        }
        let gain = |now, then| self.mover.total(after, then) - self.mover.total(before, now);
        (gain(now, then), gain(0.0, 0.0))
    }

    /// Adds a facing toward the enemy, if the move can take one.
    pub fn facing_the_enemy(&self, draft: Draft) -> Draft {
        let turned = || {
            let end = draft.preview()?.routes.first()?.end;
            let facing = self
                .mover
                .watchful_facing(end)
                .filter(|&it| it != end.facing)?;
            let with_facing = |next: Draft| {
                let choice = next
                    .choices()
                    .iter()
                    .find(|it| it.word == Word::Facing(facing))?;
                next.choose(choice).ok().filter(Draft::is_complete)
            };
            draft.open_choices().find_map(|(_, next)| with_facing(next))
        };
        turned().unwrap_or(draft)
    }

    /// The farthest forward in each band, the farthest forward in cover, and a scattering.
    fn samples(&self, spots: &Spots) -> Vec<Cell> {
        let budget = self.situation.style.destinations;
        let mut cells: Vec<_> = spots
            .cells()
            .map(|cell| (self.mover.progress(cell), cell))
            .collect();
        cells.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let cells: Vec<_> = cells.into_iter().map(|(_, cell)| cell).collect();
        let mut samples = Vec::from_iter(spots.suggested());
        let bands = spots.bands().len().max(1);
        for band in 0..bands {
            let in_band = cells
                .iter()
                .filter(|&&cell| spots.band_index(cell) == Some(band));
            let covered = in_band
                .clone()
                .filter(|&&cell| self.mover.has_cover_at(cell));
            samples.extend(
                in_band
                    .take(1)
                    .chain(covered.take(budget.div_ceil(3 * bands))),
            );
        }
        samples.extend(spread(&cells, budget.saturating_sub(samples.len())));
        samples.sort_unstable();
        samples.dedup();
        samples
    }
}

fn attacks_left(spots: &Spots, cell: Cell) -> f64 {
    spots.band(cell).map_or(1.0, |band| band.attacks_left)
}

fn most_attacks_left(spots: &Spots) -> f64 {
    let shares = spots.bands().iter().map(|band| band.attacks_left);
    shares.reduce(f64::max).unwrap_or(1.0)
}

fn mean(prospects: impl ExactSizeIterator<Item = Prospect>) -> Prospect {
    let count = prospects.len() as f64;
    prospects.fold(Prospect::default(), |sum, next| Prospect {
        fire: sum.fire + next.fire / count,
        footing: sum.footing + next.footing / count,
    })
}
