//! Everything on the table that is not scenery: zones, tokens and counters.

use ratatui::style::Style;

use super::counter::{self, Lettering};
use super::names;
use crate::engine::{Model, ModelId, Seat, Token, TokenKind, View};
use crate::table::{Base, Cell, Facing};
use crate::tui::field::Painter;
use crate::tui::theme::{Shade, Theme};

#[derive(Clone, Copy)]
pub struct Pieces<'a> {
    pub view: &'a View,
    pub lettering: Lettering,
}

impl Pieces<'_> {
    /// All that lies under the models.
    pub fn draw_ground(self, painter: &mut Painter) {
        self.draw_zones(painter);
        self.draw_tokens(painter);
    }

    /// They show until the first turn begins.
    pub fn draw_zones(self, painter: &mut Painter) {
        for seat in self.view.seats().filter(|_| self.view.turn() == 0) {
            for zone in self.view[seat].zones.iter() {
                let cells = zone.intersection(painter.viewport.shown).cells();
                painter.wash(cells, Shade::Zone(Some(seat.index())));
            }
        }
    }

    pub fn draw_tokens(self, painter: &mut Painter) {
        for token in self.view.tokens().values() {
            let (glyphs, style) = token_look(token, painter.theme);
            for &cell in &token.cells {
                painter.mark(cell, glyphs, style);
            }
        }
    }

    /// Every model on the table but those that the caller draws itself.
    pub fn draw_models(self, painter: &mut Painter, except: impl Fn(ModelId) -> bool) {
        for model in self.view.on_table().filter(|model| !except(model.id)) {
            self.draw_model(painter, model, model.base);
        }
    }

    /// A model's counter, wherever `base` is.
    pub fn draw_model(self, painter: &mut Painter, model: &Model, base: Base) {
        if painter.viewport.shows_some_of(base) {
            let style = counter::style(self.view, model, painter.theme);
            self.draw_styled(painter, model, base, style);
        }
    }

    /// Where a model would be.
    pub fn draw_ghost(self, painter: &mut Painter, model: &Model, base: Base) {
        let style = names::styles(model.seat, painter.theme).name.reversed();
        self.draw_styled(painter, model, base, style);
    }

    pub fn draw_styled(self, painter: &mut Painter, model: &Model, base: Base, style: Style) {
        if !painter.viewport.shows_some_of(base) {
            return;
        }
        if painter.viewport.is_narrow() {
            let letter = names::letter(self.view, model.unit);
            return (base.cells()).for_each(|cell| painter.mark(cell, [letter, ' '], style));
        }
        let glyphs = counter::glyphs(self.view, model, self.lettering, painter.theme);
        let (nose, styles) = (nose(base), names::styles(model.seat, painter.theme));
        for cell in base.cells() {
            let second = match cell {
                _ if cell == base.at && (nose != cell || base.bounds().area() == 1) => glyphs[1],
                _ if cell == nose => painter.theme.glyphs.arrow(base.facing),
                _ if nose == base.at && base.cells().last() == Some(cell) => glyphs[1],
                _ => ' ',
            };
            let is_numeral = second.is_ascii_digit() && style == styles.counter;
            let second = (second, if is_numeral { styles.numeral } else { style });
            painter.mark_each(cell, [(glyphs[0], style), second]);
        }
    }

    /// An arrow on the ground ahead of a base, if nobody stands there.
    pub fn draw_facing(self, painter: &mut Painter, base: Base, style: Style) {
        let ahead = nose(base).step(base.facing);
        if painter.viewport.is_close() && self.view.model_at(ahead).is_none() {
            painter.mark(ahead, [painter.theme.glyphs.arrow(base.facing), ' '], style);
        }
    }

    /// In the rulers, where no model can be, a letter and an arrow for the nearest units out of
    /// view that are not `own`.
    pub fn draw_edge_arrows(self, painter: &mut Painter, own: Option<Seat>) {
        const MOST_ARROWS: usize = 6;
        let shown = painter.viewport.shown;
        let remoteness = |cell: &Cell| shown.nearest_to(*cell).distance_squared(*cell);
        let others = self
            .view
            .units()
            .iter()
            .filter(|unit| own.is_none() || unit.seat != own);
        let nearest_cells = others.filter_map(|unit| {
            let cells = self
                .view
                .members_on_table(unit.id)
                .map(|model| model.base.at);
            Some((unit, cells.min_by_key(remoteness)?))
        });
        let mut beyond: Vec<_> = nearest_cells
            .filter(|&(_, cell)| !shown.contains(cell))
            .collect();
        beyond.sort_by_key(|(_, cell)| remoteness(cell));
        for (unit, cell) in beyond.into_iter().take(MOST_ARROWS).rev() {
            let edge = shown.nearest_to(cell);
            let (across, down) = edge.vector_to(cell);
            let way = if across.abs() > down.abs() {
                (across, 0)
            } else {
                (0, down)
            };
            if let Some(way) = Facing::nearest_to(way) {
                let mut glyphs = [
                    names::letter(self.view, unit.id),
                    painter.theme.glyphs.arrow(way),
                ];
                if way == Facing::West {
                    glyphs.reverse();
                }
                let style = names::styles(unit.seat, painter.theme).name;
                let is_column = matches!(way, Facing::North | Facing::South);
                painter.mark_ruler(edge, is_column, glyphs, style);
            }
        }
    }
}

pub(super) fn token_look(token: &Token, theme: &Theme) -> ([char; 2], Style) {
    let glyph = match token.glyph {
        // On the table a star is gunfire.
        '*' => '$',
        glyph if glyph.is_ascii_graphic() => glyph,
        _ => '?',
    };
    let style = match token.kind {
        TokenKind::Objective {
            wanted_by: None, ..
        } => theme.key,
        TokenKind::Objective { wanted_by, .. } => names::styles(wanted_by, theme).name,
        TokenKind::Hazard | TokenKind::Menace(_) => theme.bad,
        TokenKind::Marker => theme.heading,
    };
    let second = if token.cells.len() == 1 { glyph } else { ' ' };
    ([glyph, second], style)
}

/// The cell of a base that is farthest forward, and of those the nearest its middle line.
fn nose(base: Base) -> Cell {
    let (across, down) = base.facing.vector();
    let (across, down) = (i32::from(across), i32::from(down));
    let rank = |&cell: &Cell| {
        let (x, y) = base.bearing(Base::point(cell));
        (x * across + y * down, -(x * down - y * across).abs())
    };
    base.cells().max_by_key(rank).unwrap_or(base.at)
}
