//! What a battle came to, in numbers. They follow from the journal alone.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::engine::{
    Event, Fate, Journal, ModelId, Roll, RollKind, Seat, Setup, Subject, Unit, UnitId, View, Viewer,
};
use crate::force::Points;

#[derive(Debug, Clone, PartialEq)]
pub struct Figures {
    /// Each seat's score at the end of each turn, the one under way included.
    pub scores: Vec<Vec<Points>>,
    pub units: Vec<UnitRecord>,
    /// In order of seat and then of kind.
    pub luck: Vec<Luck>,
    /// Who was the first to act once the forces were deployed.
    pub first: Option<Seat>,
}

/// A model counts for the unit that it began in.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnitRecord {
    pub id: UnitId,
    /// None for neutrals.
    pub seat: Option<Seat>,
    pub name: Arc<str>,
    pub models: usize,
    pub worth: Points,
    /// Those that were killed or fled, and have not come back.
    pub lost: usize,
    /// The enemies that it killed or put to flight.
    pub kills: usize,
    /// What they were worth.
    pub destroyed: Points,
}

/// How one seat's dice of one kind fell, against their odds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Luck {
    pub seat: Seat,
    pub kind: RollKind,
    pub rolled: usize,
    pub passed: usize,
    pub expected: f64,
}

impl Luck {
    pub const fn title(&self) -> &'static str {
        match self.kind {
            RollKind::Hit => "hits",
            RollKind::Damage => "damage",
            RollKind::Save => "saves",
            RollKind::Nerve => "nerve",
            RollKind::Other => "other tests",
        }
    }

    /// How many more passed than the odds promised.
    pub fn surplus(&self) -> f64 {
        self.passed as f64 - self.expected
    }
}

impl Figures {
    pub fn of(setup: &Setup, journal: &Journal, viewer: Viewer) -> Self {
        let mut view = View::new(setup, viewer);
        let mut count = Count::default();
        for event in journal.events().filter_map(|event| viewer.sees(event)) {
            count.add(event, &view);
            view.apply(event);
        }
        count.close_turn(&view);
        let units = view.units().iter();
        Self {
            units: units.filter_map(|it| count.record(it, &view)).collect(),
            scores: count.scores,
            luck: count.luck.into_values().collect(),
            first: count.first,
        }
    }
}

#[derive(Default)]
struct Count {
    scores: Vec<Vec<Points>>,
    /// How each model last left the game.
    fates: BTreeMap<ModelId, Fate>,
    /// The worth of each of a unit's victims.
    victims: BTreeMap<UnitId, Vec<Points>>,
    luck: BTreeMap<(Seat, RollKind), Luck>,
    first: Option<Seat>,
}

impl Count {
    /// `view` is as it was before the event.
    fn add(&mut self, event: &Event, view: &View) {
        match event {
            Event::TurnBegan(_) => self.close_turn(view),
            Event::Activated(actor) => self.note_actor(*actor, view),
            Event::Rolled(roll) => self.note_roll(roll, view),
            Event::Removed { model, fate, by } => {
                self.fates.insert(*model, *fate);
                let enemy = by.filter(|&by| view[by].seat != view[*model].seat);
                if let Some(enemy) = enemy.filter(|_| *fate != Fate::Withdrew) {
                    let victims = self.victims.entry(enemy.mustered_in()).or_default();
                    victims.push(view[*model].card.worth);
                }
            }
            _ => {}
        }
    }

    fn close_turn(&mut self, view: &View) {
        if view.turn() > 0 {
            let scores = view.seats().map(|seat| view[seat].score);
            self.scores.push(scores.collect());
        }
    }

    fn note_actor(&mut self, actor: Subject, view: &View) {
        if view.turn() > 0 {
            self.first = self.first.or(view.owner(actor));
        }
    }

    fn note_roll(&mut self, roll: &Roll, view: &View) {
        let (Some(seat), Some(test)) = (view.owner(roll.by), roll.test()) else {
            return;
        };
        let luck = self.luck.entry((seat, roll.kind)).or_insert(Luck {
            seat,
            kind: roll.kind,
            rolled: 0,
            passed: 0,
            expected: 0.0,
        });
        luck.rolled += roll.faces.len();
        luck.passed += roll.passes();
        luck.expected += test.chance() * roll.faces.len() as f64;
    }

    /// None for a unit that was split off from others.
    fn record(&self, unit: &Unit, view: &View) -> Option<UnitRecord> {
        let mustered = (0..).map_while(|index| view.model(unit.id.model(index)));
        let models: Vec<_> = mustered.collect();
        let gone = models.iter().filter(|model| !model.is_alive());
        let lost = gone.filter(|model| self.fates.get(&model.id) != Some(&Fate::Withdrew));
        let victims = self.victims.get(&unit.id).map_or(&[][..], Vec::as_slice);
        (!models.is_empty()).then(|| UnitRecord {
            id: unit.id,
            seat: unit.seat,
            name: Arc::clone(&unit.name),
            models: models.len(),
            worth: models.iter().map(|model| model.card.worth).sum(),
            lost: lost.count(),
            kills: victims.len(),
            destroyed: victims.iter().copied().sum(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::tests::skirmish;

    fn figures() -> Figures {
        let game = skirmish();
        Figures::of(game.setup(), game.journal(), Viewer::Public)
    }

    #[test]
    fn the_score_is_taken_at_the_end_of_each_turn() {
        let scores = [[0, 0], [0, 0], [10, 0], [10, 0]];
        assert_eq!(figures().scores, scores.map(|turn| turn.map(Points)));
        assert_eq!(figures().first, Some(Seat::FIRST));
    }

    #[test]
    fn a_kill_is_credited_to_one_unit_and_lost_to_the_other() {
        let record = |it: &UnitRecord| (it.models, it.lost, it.kills, it.destroyed.0);
        let records = Vec::from_iter(figures().units.iter().map(record));
        assert_eq!(records, [(2, 0, 1, 10), (2, 1, 0, 0)]);
    }

    #[test]
    fn luck_sets_the_dice_against_their_odds() {
        let reckoning = |it: &Luck| (it.seat.number(), it.rolled, it.passed, it.surplus());
        let luck = Vec::from_iter(figures().luck.iter().map(reckoning));
        assert_eq!(luck, [(1, 2, 1, 0.0), (2, 1, 0, -0.5)]);
    }
}
