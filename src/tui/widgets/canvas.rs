//! The frame being drawn. Nothing here can write outside it.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Widget};

use super::text;
use crate::tui::theme::{Glyphs, Theme, plain_symbol};

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    /// Where the terminal's own cursor blinks, while text is being typed.
    pub caret: Option<Position>,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: &'a Theme) -> Self {
        Self {
            buffer,
            theme,
            caret: None,
        }
    }

    pub fn clear(&mut self, area: Rect) {
        self.fill(area, self.theme.text);
    }

    pub fn fill(&mut self, area: Rect, style: Style) {
        let area = area.intersection(self.buffer.area);
        let mut blank = Cell::EMPTY;
        blank.set_style(style);
        for row in area.rows().filter(|row| !row.is_empty()) {
            let start = self.buffer.index_of(row.x, row.y);
            self.buffer.content[start..][..row.width.into()].fill(blank.clone());
        }
    }

    /// Sends what has been drawn into the background, for a dialog to stand out from.
    pub fn fade(&mut self, area: Rect) {
        let faint = Style::reset()
            .patch(self.theme.text)
            .patch(self.theme.border);
        self.buffer.set_style(area, faint);
    }

    /// On the first row of the area, cut to fit.
    pub fn line<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) {
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            let line = text::fit(line, area.width);
            self.buffer.set_line(area.x, area.y, &line, area.width);
        }
    }

    /// One a row, each cut to fit. Returns the area that is left below them.
    pub fn lines<'l>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'l>>) -> Rect {
        let mut rest = area;
        for (row, line) in area.rows().zip(lines) {
            self.line(row, line);
            rest.y += 1;
            rest.height -= 1;
        }
        rest
    }

    /// As [`lines`](Self::lines), but wrapped.
    pub fn wrapped<'l>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'l>>) -> Rect {
        let rows = lines
            .into_iter()
            .flat_map(|line| text::wrap(line, area.width));
        self.lines(area, rows)
    }

    /// Wrapped, in the middle of the area both ways.
    pub fn centred<'l>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'l>>) {
        let rows = lines
            .into_iter()
            .flat_map(|line| text::wrap(line, area.width));
        let rows: Vec<_> = rows.collect();
        let block = middle(area, area.width, rows.len() as u16);
        for (row, line) in block.rows().zip(rows) {
            self.line(middle(row, line.width() as u16, 1), line);
        }
    }

    /// The top line of a screen. Returns the area below it.
    pub fn title_bar<'l>(
        &mut self,
        area: Rect,
        left: impl Into<Line<'l>>,
        right: impl Into<Line<'l>>,
    ) -> Rect {
        self.fill(Rect { height: 1, ..area }, self.theme.bar);
        let line = text::spread(left, right, area.width.saturating_sub(2));
        self.lines(area, [text::concat([" ".into(), line])])
    }

    /// A titled box. Returns its inside.
    pub fn panel<'l>(&mut self, area: Rect, title: impl Into<Line<'l>>) -> Rect {
        let block = Block::bordered().border_type(BorderType::Rounded);
        let block = block.border_style(self.theme.border);
        block.render(area.intersection(self.buffer.area), self.buffer);
        self.caption(area, title.into());
        area.inner(Margin::new(1, 1))
    }

    /// A titled line across a [panel](Self::panel), on the first row of `row`, which has the
    /// panel's own left and width.
    pub fn divider<'l>(&mut self, row: Rect, title: impl Into<Line<'l>>) {
        let rule = "─".repeat(row.width.saturating_sub(2).into());
        self.line(row, Line::styled(format!("├{rule}┤"), self.theme.border));
        self.caption(row, title.into());
    }

    /// A panel over whatever is there, in the middle of the area, with room for `width` by
    /// `height` inside a margin. Returns that room, which is less if the area is small.
    pub fn popup<'l>(
        &mut self,
        area: Rect,
        (width, height): (u16, u16),
        title: impl Into<Line<'l>>,
    ) -> Rect {
        let frame = middle(area, width.saturating_add(4), height.saturating_add(2));
        self.clear(frame);
        self.panel(frame, title).inner(Margin::new(1, 0))
    }

    /// Says that there is more above or below. They go just right of the area, where a panel
    /// has its border or its margin.
    pub fn scroll_marks(&mut self, area: Rect, above: bool, below: bool) {
        let marks = [
            (above, area.y, "▲"),
            (below, area.bottom().saturating_sub(1), "▼"),
        ];
        for (is_shown, row, mark) in marks {
            if is_shown && !area.is_empty() {
                self.line(
                    Rect::new(area.right(), row, 1, 1),
                    Line::styled(mark, self.theme.dim),
                );
            }
        }
    }

    /// Ends the frame. Screens draw with box lines and the like; here they become ASCII if need be.
    pub fn finish(self) -> Option<Position> {
        if self.theme.glyphs == Glyphs::Ascii {
            for cell in &mut self.buffer.content {
                if let Some(plain) = cell.symbol().chars().next().and_then(plain_symbol) {
                    cell.set_char(plain);
                }
            }
        }
        self.caret
    }

    /// A title on the top border of a frame.
    pub fn caption(&mut self, frame: Rect, title: Line) {
        if title.width() > 0 {
            let room = frame.inner(Margin::new(1, 0));
            let style = self
                .theme
                .heading
                .remove_modifier(self.theme.border.add_modifier);
            let title = text::fit(title, room.width.saturating_sub(2));
            self.line(
                room,
                text::concat([" ".into(), title, " ".into()]).style(style),
            );
        }
    }
}

fn middle(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    let (x, y) = ((area.width - width) / 2, (area.height - height) / 2);
    Rect::new(area.x + x, area.y + y, width, height)
}
