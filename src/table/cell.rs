//! One square inch of the table, named as in a spreadsheet.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Facing, Length};

/// A square inch. `A1` is column 0, row 0, at the top left.
///
/// A cell may lie off the table, as the landing place of a stray shell does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Cell {
    pub row: i16,
    pub column: i16,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a cell; write column letters and then a row number, such as C7")]
pub struct NotACell(String);

/// Bounds what is read from text, so that arithmetic on cells cannot overflow.
const FARTHEST: i16 = 999;

impl Cell {
    pub const fn new(column: i16, row: i16) -> Self {
        Self { row, column }
    }

    pub const fn offset(self, columns: i16, rows: i16) -> Self {
        Self::new(self.column + columns, self.row + rows)
    }

    pub const fn step(self, facing: Facing) -> Self {
        let (columns, rows) = facing.vector();
        self.offset(columns, rows)
    }

    /// The columns and rows that lead from here to `other`.
    pub fn vector_to(self, other: Self) -> (i32, i32) {
        (
            i32::from(other.column) - i32::from(self.column),
            i32::from(other.row) - i32::from(self.row),
        )
    }

    /// The straight line from centre to centre.
    pub fn distance(self, other: Self) -> Length {
        let (columns, rows) = self.vector_to(other);
        Length::hypotenuse(columns, rows)
    }

    /// In square inches: exact and cheap, for comparing distances.
    pub fn distance_squared(self, other: Self) -> i32 {
        let (columns, rows) = self.vector_to(other);
        columns.pow(2) + rows.pow(2)
    }

    /// Whether the cells are the same or adjacent, diagonals included.
    pub fn touches(self, other: Self) -> bool {
        let (columns, rows) = self.vector_to(other);
        columns.abs() <= 1 && rows.abs() <= 1
    }

    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        Facing::ALL.into_iter().map(move |facing| self.step(facing))
    }

    /// `A` for column 0, `AA` for column 26.
    pub fn column_name(column: u16) -> String {
        letters(column).to_ascii_uppercase()
    }
}

/// Counts `a`, `b`, ... `z`, `aa`, `ab`, from zero.
pub fn letters(index: u16) -> String {
    let last = last_letter(index);
    match index / 26 {
        0 => last.to_string(),
        rounds => format!("{}{last}", letters(rounds - 1)),
    }
}

pub fn last_letter(index: u16) -> char {
    char::from(b'a' + (index % 26) as u8)
}

/// The inverse of [`letters`], in either letter case.
pub fn index_of_letters(text: &str) -> Option<u16> {
    let count = text.bytes().try_fold(0_u16, |count, letter| {
        let value = letter
            .is_ascii_alphabetic()
            .then(|| letter.to_ascii_lowercase() - b'a' + 1)?;
        count.checked_mul(26)?.checked_add(value.into())
    })?;
    count.checked_sub(1)
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match u16::try_from(self.column) {
            Ok(column) if self.row >= 0 => {
                write!(f, "{}{}", Self::column_name(column), self.row + 1)
            }
            // Left of the table and above it there are no spreadsheet names.
            _ => write!(f, "@{}:{}", self.column, self.row),
        }
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Cell {
    type Err = NotACell;

    fn from_str(text: &str) -> Result<Self, NotACell> {
        let near = |coordinate: i16| (-FARTHEST..=FARTHEST).contains(&coordinate);
        parse_name(text)
            .or_else(|| parse_coordinates(text))
            .filter(|cell| near(cell.column) && near(cell.row))
            .ok_or_else(|| NotACell(text.to_owned()))
    }
}

fn parse_name(text: &str) -> Option<Cell> {
    let (column, row) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
    let column = index_of_letters(column)?;
    let row = row.parse::<u16>().ok()?.checked_sub(1)?;
    Some(Cell::new(column.try_into().ok()?, row.try_into().ok()?))
}

fn parse_coordinates(text: &str) -> Option<Cell> {
    let (column, row) = text.strip_prefix('@')?.split_once(':')?;
    Some(Cell::new(column.parse().ok()?, row.parse().ok()?))
}

impl TryFrom<String> for Cell {
    type Error = NotACell;

    fn try_from(text: String) -> Result<Self, NotACell> {
        text.parse()
    }
}

impl From<Cell> for String {
    fn from(cell: Cell) -> Self {
        cell.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_named_as_in_a_spreadsheet() {
        assert_eq!(Cell::new(0, 0).to_string(), "A1");
        assert_eq!(Cell::new(47, 47).to_string(), "AV48");
        assert_eq!("av48".parse(), Ok(Cell::new(47, 47)));
    }

    #[test]
    fn cells_off_the_table_survive_as_text() {
        let stray = Cell::new(-3, 5);
        assert_eq!(stray.to_string().parse(), Ok(stray));
    }

    #[test]
    fn other_words_are_not_cells() {
        for text in [
            "", "7", "A", "A0", "a.3", "cal-2", "A1B", "ZZZZZ1", "A99999",
        ] {
            assert!(text.parse::<Cell>().is_err(), "{text}");
        }
    }
}
