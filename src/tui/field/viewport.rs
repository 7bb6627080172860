//! Where on the screen each cell of the table is.

use std::ops::Range;

use ratatui::layout::{Position, Rect};

use crate::table::{Base, Cell, Zone};

/// A part of the table, stretched or squeezed over a part of the screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Viewport {
    pub area: Rect,
    pub shown: Zone,
}

impl Viewport {
    /// The whole table, as large as fits, in the middle of `room`.
    pub fn whole(table: Zone, room: Rect) -> Self {
        let (columns, rows) = (table.width().max(1) as u32, table.depth().max(1) as u32);
        let tallest = rows.min(room.height.into());
        // A character is twice as tall as it is wide; a quarter more or less goes unnoticed.
        let widest = (tallest * columns * 5).div_ceil(rows * 2);
        let mut width = widest.min(columns * 2).min(room.width.into());
        if (columns..columns * 3 / 2).contains(&width) {
            width = columns;
        } else if width * 8 >= columns * 15 && columns * 2 <= room.width.into() {
            width = columns * 2;
        }
        let height = tallest.min((width * rows).div_ceil(columns * 2));
        Self::centred(table, width as u16, height as u16, room)
    }

    pub(super) fn centred(shown: Zone, width: u16, height: u16, room: Rect) -> Self {
        let x = room.x + room.width.saturating_sub(width) / 2;
        let y = room.y + room.height.saturating_sub(height) / 2;
        Self {
            area: Rect::new(x, y, width, height).intersection(room),
            shown,
        }
    }

    /// Whether each cell has two columns and a row to itself.
    pub fn is_close(self) -> bool {
        self.area.width == self.shown.width() as u16 * 2
            && self.area.height == self.shown.depth() as u16
    }

    /// Whether no cell has a second column.
    pub fn is_narrow(self) -> bool {
        self.area.width <= self.shown.width() as u16
    }

    pub fn shows_some_of(self, base: Base) -> bool {
        base.bounds().intersection(self.shown).area() > 0
    }

    /// The characters that show a cell: one or two, on one row. None if it is out of view.
    pub fn place(self, cell: Cell) -> Option<Rect> {
        if !self.shown.contains(cell) || self.area.is_empty() {
            return None;
        }
        let (column, row) = self.shown.first.vector_to(cell);
        if self.is_close() {
            let (x, y) = (self.area.x + 2 * column as u16, self.area.y + row as u16);
            return Some(Rect::new(x, y, 2, 1));
        }
        let (across, down) = (
            self.across().characters(column),
            self.down().characters(row),
        );
        let (x, y) = (self.area.x + across.start, self.area.y + down.start);
        Some(Rect::new(x, y, across.len() as u16, 1))
    }

    /// The cells that a character shows. None if it is outside the table.
    pub fn cells_at(self, position: Position) -> Option<Zone> {
        self.area.contains(position).then(|| {
            let columns = self.across().cells(position.x - self.area.x);
            let rows = self.down().cells(position.y - self.area.y);
            let first = self.shown.first.offset(columns.start, rows.start);
            Zone::sized(first, columns.len() as i16, rows.len() as i16)
        })
    }

    fn across(self) -> Scale {
        Scale {
            cells: self.shown.width().into(),
            characters: self.area.width.into(),
        }
    }

    fn down(self) -> Scale {
        Scale {
            cells: self.shown.depth().into(),
            characters: self.area.height.into(),
        }
    }
}

/// So many cells shown by so many characters, along one side.
#[derive(Clone, Copy)]
struct Scale {
    cells: i32,
    characters: i32,
}

impl Scale {
    fn characters(self, cell: i32) -> Range<u16> {
        let start = |cell: i32| (cell * self.characters / self.cells) as u16;
        start(cell)..start(cell + 1).max(start(cell) + 1)
    }

    /// The inverse of [`characters`](Self::characters).
    fn cells(self, character: u16) -> Range<i16> {
        let start = |at: i32| ((at * self.cells + self.characters - 1) / self.characters) as i16;
        let end = start(i32::from(character) + 1);
        start(character.into()).min(end - 1)..end
    }
}
