//! The names of seats, units and models.

use std::fmt;
use std::num::NonZeroU8;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::table::{index_of_letters, last_letter, letters};

/// A player's place at the table, numbered from one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seat(NonZeroU8);

impl Seat {
    pub const FIRST: Self = Self::from_index(0);
    pub const SECOND: Self = Self::from_index(1);

    pub const fn from_index(index: usize) -> Self {
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }

    /// From nought, for indexing.
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    pub const fn number(self) -> u8 {
        self.0.get()
    }

    /// The first `count` seats.
    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..count).map(Self::from_index)
    }
}

/// Written as letters: `a`, `b`, `aa`. Units are numbered in the order of their mustering.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct UnitId(u16);

impl UnitId {
    pub const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub fn last_letter(self) -> char {
        last_letter(self.0)
    }

    /// The model that was mustered at this place in the unit, counting from nought.
    pub const fn model(self, index: usize) -> ModelId {
        ModelId {
            mustered_in: self,
            index: index as u16,
        }
    }
}

/// Written `a.3`. A model keeps its id if it joins another unit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ModelId {
    mustered_in: UnitId,
    index: u16,
}

impl ModelId {
    /// The unit that it began in. The board knows the one that it is in now.
    pub const fn mustered_in(self) -> UnitId {
        self.mustered_in
    }

    /// Its place in that unit, from nought.
    pub const fn index(self) -> usize {
        self.index as usize
    }
}

/// Whatever can act, be aimed at or carry marks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Subject {
    Table,
    Seat(Seat),
    Unit(UnitId),
    Model(ModelId),
}

impl From<Seat> for Subject {
    fn from(seat: Seat) -> Self {
        Self::Seat(seat)
    }
}

impl From<UnitId> for Subject {
    fn from(unit: UnitId) -> Self {
        Self::Unit(unit)
    }
}

impl From<ModelId> for Subject {
    fn from(model: ModelId) -> Self {
        Self::Model(model)
    }
}

/// One value for each model. Collect it from a list for each unit, in the order of mustering.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ByModel<T>(Vec<Vec<T>>);

impl<T> ByModel<T> {
    /// Adds the values of the next unit.
    pub fn push_unit(&mut self, models: impl IntoIterator<Item = T>) {
        self.0.push(models.into_iter().collect());
    }

    pub fn get(&self, model: ModelId) -> Option<&T> {
        self.0.get(model.mustered_in.index())?.get(model.index())
    }

    pub fn values(&self) -> impl Iterator<Item = &T> + Clone {
        self.0.iter().flatten()
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().flatten()
    }

    pub fn map<U>(&self, convert: impl Fn(&T) -> U) -> ByModel<U> {
        let units = self.0.iter();
        units.map(|unit| unit.iter().map(&convert)).collect()
    }
}

impl<T> Default for ByModel<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, Unit: IntoIterator<Item = T>> FromIterator<Unit> for ByModel<T> {
    fn from_iter<Units: IntoIterator<Item = Unit>>(units: Units) -> Self {
        Self(units.into_iter().map(Vec::from_iter).collect())
    }
}

impl<T> Index<ModelId> for ByModel<T> {
    type Output = T;

    fn index(&self, model: ModelId) -> &T {
        &self.0[model.mustered_in.index()][model.index()]
    }
}

impl<T> IndexMut<ModelId> for ByModel<T> {
    fn index_mut(&mut self, model: ModelId) -> &mut T {
        &mut self.0[model.mustered_in.index()][model.index()]
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{typed}` is not {expected}")]
pub struct BadId {
    typed: String,
    expected: &'static str,
}

impl BadId {
    fn new(typed: &str, expected: &'static str) -> Self {
        let typed = typed.to_owned();
        Self { typed, expected }
    }
}

impl FromStr for Seat {
    type Err = BadId;

    fn from_str(text: &str) -> Result<Self, BadId> {
        let number = text.parse();
        number
            .map(Self)
            .map_err(|_| BadId::new(text, "a seat, such as 1"))
    }
}

impl FromStr for UnitId {
    type Err = BadId;

    fn from_str(text: &str) -> Result<Self, BadId> {
        let index = index_of_letters(text);
        index
            .map(Self)
            .ok_or_else(|| BadId::new(text, "a unit, such as a"))
    }
}

impl FromStr for ModelId {
    type Err = BadId;

    fn from_str(text: &str) -> Result<Self, BadId> {
        let parsed = text.split_once('.').and_then(|(unit, number)| {
            Some(Self {
                mustered_in: unit.parse().ok()?,
                index: number.parse::<u16>().ok()?.checked_sub(1)?,
            })
        });
        parsed.ok_or_else(|| BadId::new(text, "a model, such as a.3"))
    }
}

impl FromStr for Subject {
    type Err = BadId;

    fn from_str(text: &str) -> Result<Self, BadId> {
        if text == "*" {
            return Ok(Self::Table);
        }
        let model = text.parse().map(Self::Model);
        let unit = model.or_else(|_| text.parse().map(Self::Unit));
        let seat = unit.or_else(|_| text.parse().map(Self::Seat));
        seat.map_err(|_| BadId::new(text, "a unit or a model, such as a or a.3"))
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for UnitId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&letters(self.0).to_ascii_lowercase())
    }
}

impl fmt::Display for ModelId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.mustered_in, self.index() + 1))
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Table => f.pad("*"),
            Self::Seat(seat) => seat.fmt(f),
            Self::Unit(unit) => unit.fmt(f),
            Self::Model(model) => model.fmt(f),
        }
    }
}

impl fmt::Debug for UnitId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for ModelId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl TryFrom<String> for UnitId {
    type Error = BadId;

    fn try_from(text: String) -> Result<Self, BadId> {
        text.parse()
    }
}

impl From<UnitId> for String {
    fn from(id: UnitId) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for ModelId {
    type Error = BadId;

    fn try_from(text: String) -> Result<Self, BadId> {
        text.parse()
    }
}

impl From<ModelId> for String {
    fn from(id: ModelId) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for Subject {
    type Error = BadId;

    fn try_from(text: String) -> Result<Self, BadId> {
        text.parse()
    }
}

impl From<Subject> for String {
    fn from(id: Subject) -> Self {
        id.to_string()
    }
}
