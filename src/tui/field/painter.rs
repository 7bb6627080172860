//! Drawing on the table by cell, at any zoom. What is drawn later covers what was drawn before.

use ratatui::buffer::{self, Buffer};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::widgets::{Block, Widget};

use super::Viewport;
use super::scenery::most_telling;
use crate::table::{Cell, Form, Length, Map, Terrain, Tile, Zone, cells_between};
use crate::tui::theme::{Shade, Theme};
use crate::tui::widgets::Canvas;

pub struct Painter<'a> {
    map: &'a Map,
    pub viewport: Viewport,
    pub theme: &'a Theme,
    buffer: &'a mut Buffer,
}

impl<'a> Painter<'a> {
    /// Begins by drawing the scenery.
    pub fn new(map: &'a Map, viewport: Viewport, canvas: &'a mut Canvas) -> Self {
        let mut painter = Self::bare(map, viewport, canvas);
        if viewport.is_close() {
            painter.draw_close_scenery();
        } else {
            painter.draw_far_scenery();
        }
        painter
    }

    pub fn bare(map: &'a Map, viewport: Viewport, canvas: &'a mut Canvas) -> Self {
        Self {
            map,
            viewport,
            theme: canvas.theme,
            buffer: canvas.buffer,
        }
    }

    /// The scenery in one faint ink, each character showing what is at its middle.
    pub fn draw_relief(&mut self) {
        for position in self.viewport.area.positions() {
            let middle = self.viewport.cells_at(position).map(Zone::centre);
            let tile = middle
                .and_then(|cell| self.map.tile(cell))
                .unwrap_or_default();
            let glyph = match tile.terrain.form() {
                Form::Flat => ' ',
                _ => self.theme.glyphs.tile(tile)[0],
            };
            let ground = self.theme.tile(Tile::default());
            self.put(position, glyph, ground.patch(self.theme.border));
        }
    }

    /// A box along the outermost cells of a zone.
    pub fn outline(&mut self, zone: Zone, style: Style) {
        let frame = self.place_of(zone);
        Block::bordered()
            .border_style(style)
            .render(frame, self.buffer);
    }

    pub fn tint_zone(&mut self, zone: Zone, style: Style) {
        self.buffer.set_style(self.place_of(zone), style);
    }

    /// Empty unless all of the zone is in view.
    fn place_of(&self, zone: Zone) -> Rect {
        let corners = self
            .viewport
            .place(zone.first)
            .zip(self.viewport.place(zone.last));
        let place = corners.map(|(first, last)| first.union(last));
        place.unwrap_or_default().intersection(self.buffer.area)
    }

    /// Tints the cells, and marks the bare ones, so that the wash shows without colour too.
    /// Scenery keeps its own ink, unless it is out of sight.
    pub fn wash(&mut self, cells: impl IntoIterator<Item = Cell>, shade: Shade) {
        self.wash_in(cells, shade, self.theme.shade(shade));
    }

    /// The marks of a wash without its tint, for what is only being considered.
    pub fn stipple(&mut self, cells: impl IntoIterator<Item = Cell>, shade: Shade) {
        let style = self.theme.shade(shade);
        self.wash_in(cells, shade, Style { bg: None, ..style });
    }

    fn wash_in(&mut self, cells: impl IntoIterator<Item = Cell>, shade: Shade, style: Style) {
        let mark = self.theme.glyphs.shade(shade);
        let tint = match shade {
            Shade::Hidden => style,
            _ => Style { fg: None, ..style },
        };
        for cell in cells {
            let Some(place) = self.viewport.place(cell) else {
                continue;
            };
            self.buffer.set_style(place, tint);
            let first = place.as_position();
            let terrain = if self.viewport.is_close() {
                self.map.terrain(cell)
            } else {
                let shared = self.viewport.cells_at(first);
                shared.map(|cells| most_telling(self.map, cells).terrain)
            };
            if matches!(
                terrain,
                Some(Terrain::Open | Terrain::Road | Terrain::Floor)
            ) {
                self.put(
                    first,
                    if self.is_between_dots(first) {
                        ' '
                    } else {
                        mark
                    },
                    style,
                );
            } else if place.width > 1 && matches!(shade, Shade::Reach(_) | Shade::Blast) {
                self.put(Position::new(place.x + 1, place.y), mark, style);
            }
        }
    }

    /// Writes on a cell, over the ground's own background unless the style has one. From afar
    /// only the first character shows.
    pub fn mark(&mut self, cell: Cell, glyphs: [char; 2], style: Style) {
        self.mark_each(cell, glyphs.map(|glyph| (glyph, style)));
    }

    /// As [`mark`](Self::mark), with a style for each character.
    pub fn mark_each(&mut self, cell: Cell, glyphs: [(char, Style); 2]) {
        let place = self.viewport.place(cell).unwrap_or_default();
        for (position, (glyph, style)) in place.positions().zip(glyphs) {
            self.put(position, glyph, style);
        }
    }

    /// Restyles a cell, and leaves what is written there.
    pub fn tint(&mut self, cell: Cell, style: Style) {
        if let Some(place) = self.viewport.place(cell) {
            self.buffer
                .set_style(place, Style::new().not_reversed().patch(style));
        }
    }

    /// A step on each of the cells.
    pub fn trail(&mut self, cells: impl IntoIterator<Item = Cell>, style: Style) {
        for cell in cells {
            self.mark(cell, self.theme.glyphs.step(), style);
        }
    }

    /// A dotted line between two cells, which are left as they are.
    pub fn line(&mut self, from: Cell, to: Cell, style: Style) {
        self.trail(dotted(from, to), style);
    }

    /// Some of the cells of a line of fire.
    pub fn fire(&mut self, cells: impl IntoIterator<Item = Cell>, style: Style) {
        for cell in cells {
            self.mark(cell, self.theme.glyphs.fire(), style);
        }
    }

    /// A line of fire between two cells, which are left as they are.
    pub fn shot(&mut self, from: Cell, to: Cell, style: Style) {
        self.fire(dotted(from, to), style);
    }

    /// Writes among the column letters, or else the row numbers, in line with a cell.
    pub fn mark_ruler(&mut self, cell: Cell, is_column: bool, glyphs: [char; 2], style: Style) {
        let Some(place) = self.viewport.place(cell) else {
            return;
        };
        let area = self.viewport.area;
        let (x, y) = if is_column {
            (place.x, area.y.saturating_sub(1))
        } else {
            (area.x.saturating_sub(2), place.y)
        };
        for (x, glyph) in (x..).zip(glyphs) {
            self.put(Position::new(x, y), glyph, style);
        }
    }

    /// Lights a cell. A counter or a mark there still shows.
    pub fn cursor(&mut self, cell: Cell) {
        let Some(place) = self.viewport.place(cell) else {
            return;
        };
        let shown = self.buffer.cell(place.as_position());
        if shown.is_some_and(|it| it.symbol().starts_with(char::is_alphanumeric)) {
            self.tint(cell, self.theme.cursor);
            if self.theme.cursor.bg.is_none() {
                self.bracket(place);
            }
        } else {
            let glyphs = if place.width > 1 {
                ['[', ']']
            } else {
                ['+', ' ']
            };
            self.mark(cell, glyphs, self.theme.cursor);
        }
    }

    /// Where there is no colour to tell the cursor from a counter.
    fn bracket(&mut self, place: Rect) {
        for (column, bracket) in [(place.x.wrapping_sub(1), '['), (place.right(), ']')] {
            let position = Position::new(column, place.y);
            if self.viewport.area.contains(position) {
                self.put(position, bracket, self.theme.strong);
            }
        }
    }

    /// Writes one character anywhere on the screen.
    pub fn put(&mut self, position: Position, glyph: char, style: Style) {
        if let Some(character) = self.buffer.cell_mut(position) {
            write(character, glyph, style);
        }
    }

    /// From afar, a dot in every column would drown the counters.
    fn is_between_dots(&self, position: Position) -> bool {
        self.viewport.is_narrow() && (position.x - self.viewport.area.x) % 2 == 1
    }

    fn draw_close_scenery(&mut self) {
        let Viewport { area, shown } = self.viewport;
        for (cell, position) in shown.cells().zip(area.positions().step_by(2)) {
            let tile = self.map.tile(cell).unwrap_or_default();
            let ([first, second], style) = (self.theme.glyphs.tile(tile), self.theme.tile(tile));
            self.put(position, first, style);
            self.put(Position::new(position.x + 1, position.y), second, style);
        }
    }

    fn draw_far_scenery(&mut self) {
        let mut previous = None;
        for position in self.viewport.area.positions() {
            let Some(cells) = self.viewport.cells_at(position) else {
                continue;
            };
            let is_second_column = previous.replace(cells) == Some(cells);
            let tile = most_telling(self.map, cells);
            let glyph = self.theme.glyphs.tile(tile)[usize::from(is_second_column)];
            let is_skipped = tile.terrain == Terrain::Open
                && tile.ground == Length::ZERO
                && self.is_between_dots(position);
            self.put(
                position,
                if is_skipped { ' ' } else { glyph },
                self.theme.tile(tile),
            );
        }
    }
}

fn write(character: &mut buffer::Cell, glyph: char, style: Style) {
    character.modifier = Modifier::empty();
    character.fg = style.fg.unwrap_or(match style.bg {
        Some(_) => character.fg,
        None => Color::Reset,
    });
    character.set_style(style);
    // Half of a table's characters stay blank.
    if glyph != ' ' || character.symbol() != " " {
        character.set_char(glyph);
    }
}

/// The cells of a line one cell thick, without its ends.
pub fn dotted(from: Cell, to: Cell) -> Vec<Cell> {
    let (across, down) = from.vector_to(to);
    let along = |cell: &Cell| {
        if across.abs() >= down.abs() {
            cell.column
        } else {
            cell.row
        }
    };
    let mut cells: Vec<Cell> = cells_between(from, to).collect();
    cells.dedup_by_key(|cell| along(cell));
    cells.retain(|cell| along(cell) != along(&from) && along(cell) != along(&to));
    cells
}
