//! What stands on and beside the table. Only [events](super::Event) change it.

mod apply;
mod card;
mod soundness;
mod token;

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::Arc;

use super::{ByModel, ModelId, Outcome, Seat, Subject, UnitId};
use crate::force::Points;
use crate::id::{Id, Text};
use crate::table::{Base, Cell, Figure, Length, Map, Occupancy, Zone};

pub use card::{Card, Muster, Role, Tactics};
pub use soundness::Unsound;
pub use token::{Token, TokenKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    /// Not yet deployed, aboard a transport, or hidden from the viewer.
    Reserve,
    OnTable,
    /// Dead, fled or gone for good.
    Removed,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Model {
    pub id: ModelId,
    pub unit: UnitId,
    /// None for a neutral.
    pub seat: Option<Seat>,
    pub card: Arc<Card>,
    pub presence: Presence,
    /// Where it is, or last was.
    pub base: Base,
    /// How far above the ground it is, as when climbing or hovering.
    pub raised: Length,
    /// How many it has left.
    pub wounds: u16,
}

impl Model {
    pub fn is_on_table(&self) -> bool {
        self.presence == Presence::OnTable
    }

    /// On the table or in reserve.
    pub fn is_alive(&self) -> bool {
        self.presence != Presence::Removed
    }

    pub fn at(&self) -> Option<Cell> {
        self.is_on_table().then_some(self.base.at)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unit {
    pub id: UnitId,
    /// None for neutrals.
    pub seat: Option<Seat>,
    pub name: Arc<str>,
    /// The commands that it serves under, highest first.
    pub under: Arc<[String]>,
    /// The fallen too. It is empty once all have joined another unit.
    pub members: Arc<[ModelId]>,
}

/// What belongs to one seat.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Side {
    pub name: Arc<str>,
    pub score: Points,
    /// Where it deploys.
    pub zones: Arc<[Zone]>,
    pub conceded: bool,
}

/// Index it by [`ModelId`], [`UnitId`] or [`Seat`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    map: Arc<Map>,
    sides: Vec<Side>,
    units: Arc<Vec<Unit>>,
    models: ByModel<Model>,
    tokens: Arc<BTreeMap<Id, Token>>,
    turn: u16,
    last_turn: Option<u16>,
    phase: Text,
    active: Subject,
    outcome: Option<Outcome>,
}

impl Board {
    /// Before anybody has mustered.
    pub fn bare<'a>(map: Arc<Map>, players: impl IntoIterator<Item = &'a str>) -> Self {
        let side = |name: &str| Side {
            name: name.into(),
            score: Points(0),
            zones: Arc::default(),
            conceded: false,
        };
        Self {
            map,
            sides: players.into_iter().map(side).collect(),
            units: Arc::default(),
            models: ByModel::default(),
            tokens: Arc::default(),
            turn: 0,
            last_turn: None,
            phase: Text::default(),
            active: Subject::Table,
            outcome: None,
        }
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    /// While a clone of it is held, a change of terrain makes another.
    pub fn shared_map(&self) -> &Arc<Map> {
        &self.map
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.sides.len())
    }

    /// The seats that have not conceded.
    pub fn playing_seats(&self) -> impl Iterator<Item = Seat> + Clone {
        self.seats().filter(|&seat| !self[seat].conceded)
    }

    /// Every seat once, going round the table from `first`.
    pub fn seats_from(&self, first: Seat) -> impl Iterator<Item = Seat> + Clone + use<> {
        let count = self.sides.len();
        (0..count).map(move |offset| Seat::from_index((first.index() + offset) % count))
    }

    pub fn next_seat(&self, seat: Seat) -> Seat {
        Seat::from_index((seat.index() + 1) % self.sides.len())
    }

    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    pub fn units_of(&self, seat: Seat) -> impl Iterator<Item = &Unit> + Clone {
        self.units
            .iter()
            .filter(move |unit| unit.seat == Some(seat))
    }

    /// The fallen too.
    pub fn models(&self) -> impl Iterator<Item = &Model> + Clone {
        self.models.values()
    }

    /// For an id that may name nobody.
    pub fn model(&self, id: ModelId) -> Option<&Model> {
        self.models.get(id)
    }

    pub fn on_table(&self) -> impl Iterator<Item = &Model> + Clone {
        self.models().filter(|model| model.is_on_table())
    }

    /// The fallen too.
    pub fn members(&self, unit: UnitId) -> impl Iterator<Item = &Model> + Clone {
        self[unit].members.iter().map(|&id| &self[id])
    }

    pub fn members_on_table(&self, unit: UnitId) -> impl Iterator<Item = &Model> + Clone {
        self.members(unit).filter(|model| model.is_on_table())
    }

    /// The models on the table that are on any other side, neutrals included.
    pub fn enemies_of(&self, seat: Option<Seat>) -> impl Iterator<Item = &Model> + Clone {
        self.on_table().filter(move |model| model.seat != seat)
    }

    /// The models of a unit or the one model, as far as they are on the table.
    pub fn models_of(&self, subject: Subject) -> Vec<&Model> {
        match subject {
            Subject::Unit(unit) => self.members_on_table(unit).collect(),
            Subject::Model(model) if self[model].is_on_table() => vec![&self[model]],
            Subject::Model(_) | Subject::Seat(_) | Subject::Table => Vec::new(),
        }
    }

    pub fn owner(&self, subject: impl Into<Subject>) -> Option<Seat> {
        match subject.into() {
            Subject::Table => None,
            Subject::Seat(seat) => Some(seat),
            Subject::Unit(unit) => self[unit].seat,
            Subject::Model(model) => self[model].seat,
        }
    }

    /// The table, then every seat, unit and model.
    pub fn subjects(&self) -> impl Iterator<Item = Subject> {
        let seats = self.seats().map(Subject::Seat);
        let units = self.units.iter().map(|unit| Subject::Unit(unit.id));
        let models = self.models().map(|model| Subject::Model(model.id));
        std::iter::once(Subject::Table)
            .chain(seats)
            .chain(units)
            .chain(models)
    }

    /// At the full height that its card gives.
    pub fn figure(&self, model: ModelId) -> Figure {
        let model = &self[model];
        Figure::standing(&self.map, model.base, model.card.height).raised(model.raised)
    }

    /// Edge to edge, on the flat.
    pub fn gap(&self, one: ModelId, other: ModelId) -> Length {
        self[one].base.gap(self[other].base)
    }

    pub fn occupancy(&self) -> Occupancy<ModelId> {
        self.occupancy_of(|_| true)
    }

    /// Of those on the table, only the models that `counts` picks out.
    pub fn occupancy_of(&self, counts: impl Fn(&Model) -> bool) -> Occupancy<ModelId> {
        let models = self.on_table().filter(|model| counts(model));
        Occupancy::new(
            &self.map,
            models.map(|model| (model.id, self.figure(model.id))),
        )
    }

    pub fn model_at(&self, cell: Cell) -> Option<&Model> {
        self.on_table().find(|model| model.base.covers(cell))
    }

    pub fn tokens(&self) -> &BTreeMap<Id, Token> {
        &self.tokens
    }

    /// Nought during deployment.
    pub fn turn(&self) -> u16 {
        self.turn
    }

    pub fn last_turn(&self) -> Option<u16> {
        self.last_turn
    }

    pub fn is_last_turn(&self) -> bool {
        self.last_turn.is_some_and(|last| self.turn >= last)
    }

    /// Empty where the game has no phases.
    pub fn phase(&self) -> &str {
        &self.phase
    }

    /// Whoever was activated last in this phase; the table if nobody was.
    pub fn active(&self) -> Subject {
        self.active
    }

    /// None while the game goes on.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// The seat that has not conceded and has more points than any other such.
    pub fn leader(&self) -> Option<Seat> {
        self.leader_among(self.playing_seats())
    }

    pub fn leader_among(&self, seats: impl Iterator<Item = Seat> + Clone) -> Option<Seat> {
        let best = seats.clone().map(|seat| self[seat].score).max()?;
        let mut leaders = seats.filter(|&seat| self[seat].score == best);
        leaders.next().filter(|_| leaders.next().is_none())
    }
}

impl Index<ModelId> for Board {
    type Output = Model;

    fn index(&self, model: ModelId) -> &Model {
        &self.models[model]
    }
}

impl Index<UnitId> for Board {
    type Output = Unit;

    fn index(&self, unit: UnitId) -> &Unit {
        &self.units[unit.index()]
    }
}

impl Index<Seat> for Board {
    type Output = Side;

    fn index(&self, seat: Seat) -> &Side {
        &self.sides[seat.index()]
    }
}
