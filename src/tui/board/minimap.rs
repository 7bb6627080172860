//! The whole table in little, with the part that is in view picked out.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{Lettering, Pieces};
use crate::engine::View;
use crate::table::{Tile, Zone};
use crate::tui::field::{Painter, Viewport};
use crate::tui::theme::Shade;
use crate::tui::widgets::Canvas;

/// Returns where it went, for clicks.
pub fn draw_minimap(view: &View, in_view: Zone, area: Rect, canvas: &mut Canvas) -> Viewport {
    let viewport = Viewport::whole(view.map().zone(), area);
    let mut painter = Painter::bare(view.map(), viewport, canvas);
    painter.draw_relief();
    let (theme, table) = (painter.theme, view.map().zone());
    let paper = |style| Style { fg: None, ..style };
    let (unseen, seen) = (
        paper(theme.shade(Shade::Hidden)),
        paper(theme.tile(Tile::default())),
    );
    if seen.bg.is_some() {
        painter.tint_zone(table, unseen);
        painter.tint_zone(in_view, seen);
    } else {
        painter.outline(in_view, theme.dim);
    }
    let lettering = Lettering::default();
    Pieces { view, lettering }.draw_models(&mut painter, |_| false);
    viewport
}
