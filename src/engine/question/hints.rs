//! What a question tells screens and computer players, who know no rulebook.

use serde::{Deserialize, Serialize};

use crate::engine::{ModelId, UnitId};
use crate::id::{Id, Text};
use crate::table::{Base, Cell, Length};

/// What sort of thing an offer or an action is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    /// Pick who acts next.
    Activate,
    Deploy,
    Move,
    Shoot,
    /// Move into contact.
    Charge,
    Fight,
    /// Wait, ready to react.
    Hold,
    /// Act out of turn.
    React,
    Ability,
    /// Stand up, rally, reload, heal.
    Recover,
    /// Give an order, or settle something that is none of the others.
    Decide,
    /// Fine control that changes little, such as turning on the spot.
    Adjust,
    /// Pass, or end an activation or a phase.
    Decline,
    /// Give up ground or the game. No computer player does so by choice.
    Retreat,
    /// Type in a die.
    Roll,
}

/// What an answer would do.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Preview {
    /// For people: the first sums it up in about 30 characters; the rest give each modifier,
    /// who fires what, and who cannot and why.
    pub lines: Vec<String>,
    pub routes: Vec<Route>,
    /// Who would attack whom.
    pub shots: Vec<(ModelId, ModelId)>,
    /// The cells under a template, or in an arc.
    pub area: Vec<Cell>,
    pub forecast: Option<Forecast>,
    /// The points' worth of its own models that the table itself is expected to claim for it.
    pub risk: f64,
}

impl Preview {
    pub fn saying(line: impl Into<String>) -> Self {
        Self {
            lines: vec![line.into()],
            ..Self::default()
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Route {
    pub model: ModelId,
    /// The waypoints; none if it is set down without travelling.
    pub path: Vec<Cell>,
    pub end: Base,
}

/// The exact odds of an attack. For a charge, those of the blows that follow it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Forecast {
    /// The chance of at least one hit.
    pub hit: f64,
    /// The chance that an enemy loses at least one wound.
    pub harm: f64,
    /// The enemy models expected to fall.
    pub kills: f64,
    /// The points' worth of wounds that the enemy is expected to lose, less the friends'.
    pub gain: f64,
}

/// Makes an offer one that a standing answer can take or refuse.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Habit {
    /// Such as `reaction-fire`.
    pub topic: Id,
    pub unit: Option<UnitId>,
    /// How far off the enemy is, for "always within a range".
    pub gap: Option<Length>,
}

impl Habit {
    pub fn new(topic: &'static str, unit: impl Into<Option<UnitId>>) -> Self {
        Self {
            topic: Id::literal(topic),
            unit: unit.into(),
            gap: None,
        }
    }

    pub fn at(self, gap: Length) -> Self {
        let gap = Some(gap);
        Self { gap, ..self }
    }
}

/// The cells that can be picked.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Spots {
    /// In order, each with the index of its band.
    cells: Vec<(Cell, usize)>,
    bands: Vec<Band>,
    suggested: Option<Cell>,
}

/// Destinations that leave the same still to be done.
#[derive(Debug, Clone, PartialEq)]
pub struct Band {
    /// Such as `can still fire twice`.
    pub label: Text,
    /// The share of its attacks, from 0 to 1, that the mover could still make from there.
    pub attacks_left: f64,
}

impl Band {
    pub fn new(label: impl Into<Text>, attacks_left: f64) -> Self {
        let label = label.into();
        Self {
            label,
            attacks_left,
        }
    }
}

impl Spots {
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::banded(Vec::new(), cells.into_iter().map(|cell| (cell, 0)))
    }

    /// Each cell comes with an index into `bands`, which run from the nearest to the farthest.
    pub fn banded(bands: Vec<Band>, cells: impl IntoIterator<Item = (Cell, usize)>) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_unstable();
        cells.dedup_by_key(|(cell, _)| *cell);
        Self {
            cells,
            bands,
            suggested: None,
        }
    }

    /// Suggests the cell nearest to this one. The cursor starts there, and a computer player
    /// takes it unless the purpose is to move.
    pub fn suggesting(self, ideal: Cell) -> Self {
        let suggested = self.cells().min_by_key(|cell| cell.distance_squared(ideal));
        Self { suggested, ..self }
    }

    /// Row by row.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        self.cells.iter().map(|(cell, _)| *cell)
    }

    /// Those of the band with this index.
    pub fn cells_in(&self, band: usize) -> impl Iterator<Item = Cell> + Clone {
        let cells = self.cells.iter().filter(move |(_, index)| *index == band);
        cells.map(|(cell, _)| *cell)
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.band_index(cell).is_some()
    }

    /// None if the cell cannot be picked; nought for all where there are no bands.
    pub fn band_index(&self, cell: Cell) -> Option<usize> {
        let found = self.cells.binary_search_by_key(&cell, |(cell, _)| *cell);
        found.ok().map(|index| self.cells[index].1)
    }

    pub fn band(&self, cell: Cell) -> Option<&Band> {
        self.bands.get(self.band_index(cell)?)
    }

    pub fn bands(&self) -> &[Band] {
        &self.bands
    }

    pub fn suggested(&self) -> Option<Cell> {
        self.suggested
    }
}
