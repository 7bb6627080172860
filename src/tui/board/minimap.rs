//! The whole table in little, with the part that is in view picked out.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{Lettering, Pieces};
use crate::engine::View;
use crate::table::Zone;
use crate::tui::field::{Painter, Viewport};
use crate::tui::widgets::Canvas;

/// Returns where it went, for clicks.
pub fn draw_minimap(view: &View, in_view: Zone, area: Rect, canvas: &mut Canvas) -> Viewport {
    let viewport = Viewport::whole(view.map().zone(), area);
    let mut painter = Painter::bare(view.map(), viewport, canvas);
    painter.draw_relief();
    let bar = painter.theme.bar;
    match bar.bg {
        Some(_) => in_view
            .cells()
            .for_each(|cell| painter.tint(cell, Style { fg: None, ..bar })),
        None => painter.outline(in_view, painter.theme.dim),
    }
    let lettering = Lettering::default();
    Pieces { view, lettering }.draw_models(&mut painter, |_| false);
    viewport
}
