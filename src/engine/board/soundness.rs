//! Checking an event from a file before it is applied or drawn.

use super::{Board, Card};
use crate::engine::{ByModel, Event, ModelId, Seat, Subject};
use crate::table::{Cell, Length, Map, Zone};

const MOST_MODELS: usize = 5_000;
const LONGEST_BASE: u8 = 24;
const GREATEST_HEIGHT: Length = Length::inches(100);

/// Why an event cannot have happened on this board.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unsound {
    #[error("it names `{0}`, which is not in the game")]
    Nobody(Subject),
    #[error("it names a cell that is off the table")]
    OffTable,
    #[error("a game holds at most {MOST_MODELS} models")]
    TooManyModels,
    #[error("a model's size or height is out of all proportion")]
    Monstrous,
}

type Checked = Result<(), Unsound>;

impl Board {
    pub(in crate::engine) fn admits(&self, event: &Event) -> Checked {
        match event {
            Event::Secret(seat, event) => self.has(*seat).and_then(|()| self.admits(event)),
            Event::Mustered(muster) => {
                let recruits = muster.models.iter().map(|(count, _)| usize::from(*count));
                let total = self.models().count().max(self.units.len()) + recruits.sum::<usize>();
                require(total < MOST_MODELS, Unsound::TooManyModels)?;
                muster
                    .models
                    .iter()
                    .try_for_each(|(_, card)| is_plausible(card))?;
                self.may_have(muster.seat)
            }
            Event::Regrouped { models, into, .. } => {
                let exists_or_is_next = into.index() <= self.units.len();
                require(exists_or_is_next, Unsound::Nobody((*into).into()))?;
                require(into.index() < MOST_MODELS, Unsound::TooManyModels)?;
                models.iter().try_for_each(|&model| self.has(model))
            }
            Event::Identified(model, card) => self.has(*model).and_then(|()| is_plausible(card)),
            Event::Zoned(seat, zones) => {
                self.has(*seat)?;
                near_the_table(zones.iter().flat_map(|zone| [zone.first, zone.last]))
            }
            Event::Placed(model, at, _) => self.has(*model).and_then(|()| self.holds(*at)),
            Event::Moved(model, path, _) => {
                self.has(*model)?;
                near_the_table(path.iter().copied())
            }
            Event::Raised(model, height) => {
                let is_modest = (Length::ZERO - GREATEST_HEIGHT..=GREATEST_HEIGHT).contains(height);
                require(is_modest, Unsound::Monstrous).and_then(|()| self.has(*model))
            }
            Event::Turned(model, _)
            | Event::Lifted(model)
            | Event::Wounded(model, _)
            | Event::Healed(model, _) => self.has(*model),
            Event::Removed { model, by, .. } => self.has(*model).and(self.may_have::<ModelId>(*by)),
            Event::Began(action) => self.has(action.actor).and(self.may_have(action.target)),
            Event::Rolled(roll) => self.has(roll.by),
            Event::Template(cells) => near_the_table(cells.iter().copied()),
            Event::TokenSet(_, token) => near_the_table(token.cells.iter().copied()),
            Event::Activated(subject)
            | Event::Noted(subject, _)
            | Event::Revealed(subject, _)
            | Event::Marked(subject, _)
            | Event::Confided(subject, _) => self.has(*subject),
            Event::Scored(seat, ..) | Event::Conceded(seat) | Event::TookBack(seat) => {
                self.has(*seat)
            }
            Event::GameEnded(outcome) => self.may_have::<Seat>(outcome.winner),
            Event::TurnLimit(_)
            | Event::TurnBegan(_)
            | Event::PhaseBegan(_)
            | Event::TerrainChanged(_)
            | Event::TokenRemoved(_)
            | Event::Announced(..)
            | Event::Ended => Ok(()),
        }
    }

    /// Whether there is any such seat, unit or model.
    pub fn knows(&self, subject: impl Into<Subject>) -> bool {
        match subject.into() {
            Subject::Table => true,
            Subject::Seat(seat) => seat.index() < self.sides.len(),
            Subject::Unit(unit) => unit.index() < self.units.len(),
            Subject::Model(model) => self.model(model).is_some(),
        }
    }

    /// Whether there is a value for each model.
    pub fn is_covered_by<T>(&self, values: &ByModel<T>) -> bool {
        self.models().all(|model| values.get(model.id).is_some())
    }

    fn has(&self, subject: impl Into<Subject>) -> Checked {
        let subject = subject.into();
        require(self.knows(subject), Unsound::Nobody(subject))
    }

    fn may_have<S: Into<Subject>>(&self, subject: Option<S>) -> Checked {
        subject.map_or(Ok(()), |subject| self.has(subject))
    }

    fn holds(&self, cell: Cell) -> Checked {
        require(self.map.contains(cell), Unsound::OffTable)
    }
}

/// A stray shell may land beyond the edge, but not so far that measuring to it overflows.
fn near_the_table(mut cells: impl Iterator<Item = Cell>) -> Checked {
    let side = Map::LONGEST_SIDE;
    let surroundings = Zone::sized(Cell::new(0, 0), side, side).grown(side);
    require(
        cells.all(|cell| surroundings.contains(cell)),
        Unsound::OffTable,
    )
}

fn is_plausible(card: &Card) -> Checked {
    let sides = [card.footprint.width, card.footprint.length];
    let fits = sides.iter().all(|side| (1..=LONGEST_BASE).contains(side));
    let stands = (Length::ZERO..=GREATEST_HEIGHT).contains(&card.height);
    require(fits && stands, Unsound::Monstrous)
}

fn require(holds: bool, otherwise: Unsound) -> Checked {
    if holds { Ok(()) } else { Err(otherwise) }
}
