//! What many games add up to. Only whole numbers are added, so their order does not matter.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::engine::{Game, Seat, UnitId, Viewer};
use crate::force::Points;
use crate::report::Figures;

/// All that is kept of one game.
pub struct Verdict {
    winner: Option<Seat>,
    is_swapped: bool,
    /// Seat 1's score less the best of the others.
    margin: i32,
    turns: u16,
    decisions: u64,
    figures: Figures,
}

#[derive(Default)]
pub struct Totals {
    pub games: u64,
    pub wins: Vec<u64>,
    /// Under the seat that each computer player was given, wherever it sat.
    pub player_wins: Vec<u64>,
    /// Of the games that somebody won, those won by whoever acted first.
    pub first_wins: u64,
    /// How many games had each margin.
    pub margins: BTreeMap<i32, u64>,
    pub turns: u64,
    pub decisions: u64,
    pub units: BTreeMap<(Seat, UnitId, Arc<str>), UnitTotals>,
}

#[derive(Default)]
pub struct UnitTotals {
    games: u64,
    worth: i64,
    destroyed: i64,
    lived: u64,
}

/// So many out of so many.
#[derive(Clone, Copy)]
pub struct Share(pub u64, pub u64);

impl Verdict {
    pub fn of(game: &Game, is_swapped: bool) -> Self {
        let view = game.view(Viewer::Referee);
        let rivals = view.seats().skip(1).map(|seat| view[seat].score);
        let Points(margin) = view[Seat::FIRST].score - rivals.max().unwrap_or_default();
        Self {
            winner: view.outcome().and_then(|outcome| outcome.winner),
            is_swapped,
            margin,
            turns: view.turn(),
            decisions: game.decisions(),
            figures: Figures::of(game.setup(), game.journal(), Viewer::Referee),
        }
    }
}

impl Totals {
    pub fn new(seats: usize) -> Self {
        Self {
            wins: vec![0; seats],
            player_wins: vec![0; seats],
            ..Self::default()
        }
    }

    pub fn add(&mut self, game: &Verdict) {
        self.games += 1;
        self.turns += u64::from(game.turns);
        self.decisions += game.decisions;
        *self.margins.entry(game.margin).or_default() += 1;
        if let Some(winner) = game.winner {
            let seat = winner.index();
            self.wins[seat] += 1;
            self.player_wins[if game.is_swapped { 1 - seat } else { seat }] += 1;
            self.first_wins += u64::from(game.figures.first == Some(winner));
        }
        for unit in &game.figures.units {
            let Some(seat) = unit.seat else { continue };
            let key = (seat, unit.id, Arc::clone(&unit.name));
            let totals = self.units.entry(key).or_default();
            totals.games += 1;
            totals.worth += i64::from(unit.worth.0);
            totals.destroyed += i64::from(unit.destroyed.0);
            totals.lived += u64::from(unit.lost < unit.models);
        }
    }

    pub fn decided(&self) -> u64 {
        self.wins.iter().sum()
    }

    pub fn draws(&self) -> u64 {
        self.games - self.decided()
    }

    /// At most about `bars` equal spans of margins, each with its count of games.
    pub fn histogram(&self, bars: i64) -> Vec<([i64; 2], u64)> {
        let mut margins = self.margins.keys().copied().map(i64::from);
        let least = margins.next().unwrap_or_default();
        let most = margins.next_back().unwrap_or(least);
        let width = round_step((most - least) / bars + 1);
        let bar = |index: i64| {
            let span = index * width..(index + 1) * width;
            let margins = self.margins.iter();
            let within = margins.filter(|(margin, _)| span.contains(&i64::from(**margin)));
            ([span.start, span.end - 1], within.map(|(_, n)| n).sum())
        };
        let indices = least.div_euclid(width)..=most.div_euclid(width);
        indices.map(bar).collect()
    }
}

/// The first of 1, 2, 5, 10, 20, 50 and so on that is no less.
fn round_step(least: i64) -> i64 {
    let power = 10_i64.pow(least.ilog10());
    let mut steps = [power, 2 * power, 5 * power].into_iter();
    steps.find(|&step| step >= least).unwrap_or(10 * power)
}

impl UnitTotals {
    pub fn mean_worth(&self) -> f64 {
        self.worth as f64 / self.games as f64
    }

    pub fn mean_destroyed(&self) -> f64 {
        self.destroyed as f64 / self.games as f64
    }

    /// The games that at least one of its models came through.
    pub fn lived(&self) -> Share {
        Share(self.lived, self.games)
    }
}

impl Share {
    pub fn rate(self) -> f64 {
        self.0 as f64 / self.1.max(1) as f64
    }

    /// Wilson's 95% confidence interval, which holds good near 0 and 1 and for few games.
    pub fn interval(self) -> [f64; 2] {
        const Z: f64 = 1.959_964;
        let (hits, trials, rate) = (self.0 as f64, self.1 as f64, self.rate());
        let spread = Z * (hits * (1.0 - rate) + Z * Z / 4.0).sqrt();
        [-spread, spread]
            .map(|side| ((hits + Z * Z / 2.0 + side) / (trials + Z * Z)).clamp(0.0, 1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let rounded = |share: Share| share.interval().map(|end| (end * 1e4).round());
        assert_eq!(rounded(Share(50, 100)), [4038.0, 5962.0]);
        assert_eq!(rounded(Share(0, 10)), [0.0, 2775.0]);
        assert_eq!(rounded(Share(0, 0)), [0.0, 10_000.0]);
    }

    #[test]
    fn margins_fall_into_round_spans_that_do_not_straddle_nought() {
        let totals = Totals {
            margins: [(-1, 2), (0, 1), (4, 1), (11, 3)].into(),
            ..Totals::default()
        };
        let bars = [([-5, -1], 2), ([0, 4], 2), ([5, 9], 0), ([10, 14], 3)];
        assert_eq!(totals.histogram(4), bars);
    }
}
