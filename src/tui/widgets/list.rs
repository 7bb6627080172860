//! A list with one item chosen, which scrolls to keep it in view.

use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Text};

use super::Canvas;
use crate::tui::keys::Step;
use crate::tui::screen::{Input, Mouse};

/// The choice and the scroll. The items are handed in each time it is drawn.
#[derive(Debug, Clone, Default)]
pub struct List {
    pub selected: usize,
    first_shown: usize,
    /// Where each item that showed was drawn.
    places: Vec<(Rect, usize)>,
}

impl List {
    /// The columns at the left that the pointer takes.
    pub const MARGIN: u16 = 1;

    pub fn at(selected: usize) -> Self {
        Self {
            selected,
            ..Self::default()
        }
    }

    pub fn step(&mut self, step: Step, count: usize) {
        let last = count.saturating_sub(1);
        let page = self.places.len().max(1);
        self.selected = match step {
            Step::Previous => self.selected.checked_sub(1).unwrap_or(last),
            Step::Next if self.selected >= last => 0,
            Step::Next => self.selected + 1,
            Step::PageUp => self.selected.saturating_sub(page),
            Step::PageDown => self.selected + page,
            Step::First => 0,
            Step::Last => last,
        }
        .min(last);
    }

    pub fn item_at(&self, position: Position) -> Option<usize> {
        let found = self
            .places
            .iter()
            .find(|(place, _)| place.contains(position));
        found.map(|&(_, index)| index)
    }

    /// The wheel and a click choose. True for a click on the item that was chosen already, which
    /// stands for Enter.
    pub fn mouse(&mut self, input: &Input, count: usize) -> bool {
        match *input {
            Input::Mouse(Mouse::Click, at) => {
                let clicked = self.item_at(at).filter(|&index| index < count);
                return clicked
                    .is_some_and(|index| std::mem::replace(&mut self.selected, index) == index);
            }
            Input::Mouse(Mouse::WheelUp, _) => self.selected = self.selected.saturating_sub(1),
            Input::Mouse(Mouse::WheelDown, _) if self.selected + 1 < count => self.selected += 1,
            _ => {}
        }
        false
    }

    /// An item may have several lines; the first is lit when it is chosen.
    pub fn draw<'a>(
        &mut self,
        items: impl IntoIterator<Item: Into<Text<'a>>>,
        area: Rect,
        canvas: &mut Canvas,
    ) {
        let items: Vec<Text> = items.into_iter().map(Into::into).collect();
        self.selected = self.selected.min(items.len().saturating_sub(1));
        self.scroll(&items, area.height.into());
        self.places.clear();
        let count = items.len();
        let mut rest = area;
        for (index, item) in items.into_iter().enumerate().skip(self.first_shown) {
            if rest.is_empty() {
                break;
            }
            let place = Rect {
                height: rest.height.min(item.height() as u16),
                ..rest
            };
            draw_item(item, index == self.selected, place, canvas);
            self.places.push((place, index));
            rest.y += place.height;
            rest.height -= place.height;
        }
        let more_below = self.first_shown + self.places.len() < count;
        canvas.scroll_marks(area, self.first_shown > 0, more_below);
    }

    fn scroll(&mut self, items: &[Text], rows: usize) {
        // The earliest item from which all those up to `end` fit.
        let earliest = |end: usize| {
            let mut used = 0;
            let fits = |item: &&Text| {
                used += item.height();
                used <= rows
            };
            end - items[..end].iter().rev().take_while(fits).count()
        };
        let lowest = earliest((self.selected + 1).min(items.len()));
        let first = self.first_shown.min(earliest(items.len()));
        self.first_shown = first.max(lowest).min(self.selected);
    }
}

fn draw_item(item: Text, is_selected: bool, place: Rect, canvas: &mut Canvas) {
    if is_selected {
        canvas
            .buffer
            .set_style(Rect { height: 1, ..place }, canvas.theme.selected);
        canvas.line(place, Line::styled("▸", canvas.theme.key));
    }
    let inside = Rect {
        x: place.x + List::MARGIN,
        width: place.width.saturating_sub(List::MARGIN),
        ..place
    };
    let style = item.style;
    let lines = item.lines.into_iter().map(|line| Line {
        style: style.patch(line.style),
        ..line
    });
    canvas.lines(inside, lines);
}
