//! Which part of the table shows, and how closely.

use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

use super::{Painter, Viewport};
use crate::table::{Cell, Map, Zone};
use crate::tui::widgets::Canvas;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Zoom {
    /// Two columns and a row to each cell.
    Close,
    /// The whole table.
    Whole,
}

impl Zoom {
    pub fn other(self) -> Self {
        match self {
            Self::Close => Self::Whole,
            Self::Whole => Self::Close,
        }
    }
}

/// How many cells are kept between the subject and the edge of the view, where there is room.
const MARGIN: i16 = 3;

#[derive(Debug, Clone)]
pub struct Camera {
    pub zoom: Zoom,
    /// What must be in view.
    subject: Cell,
    /// What should be in view with it, even at the price of showing the whole table.
    company: Option<Zone>,
    is_insisted: bool,
    /// What the last close view showed.
    close: Option<Zone>,
    drawn: Option<Viewport>,
}

impl Camera {
    pub fn new(zoom: Zoom, subject: Cell) -> Self {
        Self {
            zoom,
            subject,
            is_insisted: false,
            company: None,
            close: None,
            drawn: None,
        }
    }

    /// Scrolls no more than it takes to keep the cell in view.
    pub fn follow(&mut self, cell: Cell) {
        self.subject = cell;
        self.company = None;
    }

    /// Shows all of a zone, such as both parties of an attack, standing back if it must.
    pub fn frame(&mut self, zone: Zone) {
        self.frame_around(zone.centre(), zone);
    }

    /// As [`frame`](Self::frame), and if it may not stand back it keeps to the cell.
    pub fn frame_around(&mut self, cell: Cell, company: Zone) {
        if self.company != Some(company) {
            self.is_insisted = false;
        }
        (self.subject, self.company) = (cell, Some(company));
    }

    /// Stays at its zoom even if what is framed now does not fit.
    pub fn insist(&mut self) {
        self.is_insisted = true;
    }

    /// The zoom that it was last drawn at.
    pub fn shown_zoom(&self) -> Zoom {
        match self.drawn {
            Some(viewport) if !viewport.is_close() => Zoom::Whole,
            _ => self.zoom,
        }
    }

    /// The cells that were drawn at a place on the screen.
    pub fn cells_at(&self, position: Position) -> Option<Zone> {
        self.drawn?.cells_at(position)
    }

    /// Draws the column letters, the row numbers and the scenery, and returns a painter for
    /// whatever goes on top.
    pub fn draw<'a>(&mut self, map: &'a Map, area: Rect, canvas: &'a mut Canvas) -> Painter<'a> {
        let gutter = map.depth().to_string().len() as u16;
        let room = Rect {
            x: area.x + gutter,
            y: area.y + 1,
            width: area.width.saturating_sub(gutter),
            height: area.height.saturating_sub(1),
        };
        let viewport = self.aim(map.zone(), room);
        self.drawn = Some(viewport);
        draw_column_letters(viewport, canvas);
        draw_row_numbers(viewport, gutter, canvas);
        Painter::new(map, viewport, canvas)
    }

    fn aim(&mut self, table: Zone, room: Rect) -> Viewport {
        let width = table.width().min((room.width / 2) as i16);
        let depth = table.depth().min(room.height as i16);
        let fits = |zone: &Zone| zone.width() <= width && zone.depth() <= depth;
        let company = self.company.map(|zone| zone.intersection(table));
        let must_stand_back = !self.is_insisted && company.is_some_and(|zone| !fits(&zone));
        if self.zoom == Zoom::Whole || must_stand_back {
            return Viewport::whole(table, room);
        }
        let subject = company
            .filter(fits)
            .unwrap_or(Zone::spanning(self.subject, self.subject));
        let (first, last) = (subject.first, subject.last);
        let before = self.close.map(|zone| zone.first);
        let column = scrolled(
            before.map(|it| it.column),
            (first.column, last.column),
            width,
        );
        let row = scrolled(before.map(|it| it.row), (first.row, last.row), depth);
        let corner = Cell::new(
            column.clamp(0, table.width() - width),
            row.clamp(0, table.depth() - depth),
        );
        let shown = Zone::sized(corner, width, depth);
        self.close = Some(shown);
        Viewport::centred(shown, width as u16 * 2, depth as u16, room)
    }
}

/// The smallest zone that holds all of the cells.
pub fn enclosing(cells: impl IntoIterator<Item = Cell>) -> Option<Zone> {
    let spots = cells.into_iter().map(|cell| Zone::spanning(cell, cell));
    spots.reduce(|zone, spot| Zone {
        first: Zone::spanning(zone.first, spot.first).first,
        last: Zone::spanning(zone.last, spot.last).last,
    })
}

/// Where a window of `size` starts so as to hold `first..=last`: as near as can be to where it
/// started before, unless that would be a leap, when the subject goes in the middle.
fn scrolled(before: Option<i16>, (first, last): (i16, i16), size: i16) -> i16 {
    let spare = (size - (last - first + 1)).max(0);
    let margin = MARGIN.min(spare / 2);
    let (least, most) = (first - spare + margin, first - margin);
    match before {
        Some(start) if (start - start.clamp(least, most)).abs() <= size / 3 => {
            start.clamp(least, most)
        }
        _ => first - spare / 2,
    }
}

fn draw_column_letters(viewport: Viewport, canvas: &mut Canvas) {
    let Viewport { area, shown } = viewport;
    let every = (i32::from(shown.width()) * 4 / i32::from(area.width.max(1))).max(1) as i16;
    for column in (shown.first.column..=shown.last.column).filter(|it| it % every == 0) {
        let name = Cell::column_name(column as u16);
        let place = viewport.place(Cell::new(column, shown.first.row));
        if let Some(place) = place.filter(|it| it.x + name.len() as u16 <= area.right()) {
            let above = Rect::new(place.x, area.y - 1, name.len() as u16, 1);
            canvas.line(above, Line::styled(name, canvas.theme.dim));
        }
    }
}

fn draw_row_numbers(viewport: Viewport, gutter: u16, canvas: &mut Canvas) {
    for row in viewport.area.rows() {
        if let Some(cells) = viewport.cells_at(row.as_position()) {
            let number = format!("{:>1$}", cells.first.row + 1, gutter.into());
            let beside = Rect::new(row.x - gutter, row.y, gutter, 1);
            canvas.line(beside, Line::styled(number, canvas.theme.dim));
        }
    }
}
