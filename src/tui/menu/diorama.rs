//! A moment of a battle that never was: the menu's picture, and the settings' sample.

use ratatui::layout::Rect;

use crate::files::assets;
use crate::table::{Cell, Map};
use crate::tui::field::{Painter, Viewport};
use crate::tui::widgets::Canvas;

const SHOOTER: Cell = Cell::new(25, 18);
const TARGET: Cell = Cell::new(28, 24);
const START: Cell = Cell::new(23, 31);
const MOVER: Cell = Cell::new(21, 25);

/// Each seat's counters, and where they stand.
const COUNTERS: [&[(Cell, [char; 2])]; 2] = [
    &[
        (SHOOTER, ['A', '!']),
        (Cell::new(23, 17), ['A', '*']),
        (Cell::new(26, 17), ['A', '3']),
        (Cell::new(17, 19), ['B', '1']),
        (Cell::new(18, 21), ['B', '2']),
        (Cell::new(20, 20), ['B', '*']),
        (Cell::new(22, 9), ['C', '@']),
        (Cell::new(36, 11), ['D', '1']),
        (Cell::new(35, 13), ['D', '2']),
    ],
    &[
        (TARGET, ['e', '1']),
        (Cell::new(29, 26), ['e', '*']),
        (Cell::new(27, 27), ['e', '3']),
        (MOVER, ['f', '@']),
        (Cell::new(22, 33), ['g', '1']),
        (Cell::new(25, 33), ['g', '!']),
        (Cell::new(11, 35), ['h', '1']),
    ],
];

pub struct Diorama(Map);

impl Default for Diorama {
    fn default() -> Self {
        Self(assets::load("maps/outpost.ron"))
    }
}

impl Diorama {
    /// The most columns and rows that it can fill.
    pub fn size(&self) -> (u16, u16) {
        (self.0.width() as u16 * 2, self.0.depth() as u16)
    }

    /// As much of the middle of the table as fits.
    pub fn draw(&self, area: Rect, canvas: &mut Canvas) {
        let map = &self.0;
        let shown = map.zone().middle(area.width as i16 / 2, area.height as i16);
        let mut painter = Painter::new(map, Viewport::whole(shown, area), canvas);
        let theme = painter.theme;
        painter.line(START, MOVER, theme.path);
        painter.shot(SHOOTER, TARGET, theme.warning);
        for (seat, counters) in COUNTERS.into_iter().enumerate() {
            for &(cell, glyphs) in counters {
                painter.mark(cell, glyphs, theme.seat(Some(seat)).counter);
            }
        }
    }
}
