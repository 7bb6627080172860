//! The bottom line: who must decide what, and the keys for it.

use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};

use super::Canvas;
use crate::tui::keys::{Caption, Key};

const GAP: u16 = 2;

/// So many hints are kept even if the prompt must be cut for them.
const ESSENTIAL: usize = 2;

/// Where the hints were drawn, so that they can be clicked.
#[derive(Debug, Default)]
pub struct HintLine(Vec<(Rect, Key)>);

impl HintLine {
    pub fn draw(
        prompt: Line,
        captions: Vec<Caption>,
        help: Key,
        area: Rect,
        canvas: &mut Canvas,
    ) -> Self {
        let theme = canvas.theme;
        let hint = |keys: &str, meaning: &str| {
            let keys = Span::styled(keys.to_owned(), theme.key);
            Line::from(vec![keys, format!(" {meaning}").into()])
        };
        let room_for = |hint: &Line| hint.width() as u16 + GAP;
        let last = (help, hint(&help.to_string(), "help"));
        let mut used = (prompt.width() as u16).saturating_add(room_for(&last.1) + GAP);
        let mut hints = Vec::new();
        for caption in captions.iter().filter(|caption| caption.is_hint) {
            let line = hint(&caption.keys, &caption.meaning);
            let with_it = used.saturating_add(room_for(&line));
            if with_it <= area.width || hints.len() < ESSENTIAL {
                used = with_it;
                hints.push((caption.key, line));
            }
        }
        hints.push(last);

        canvas.fill(area, theme.bar);
        let mut right = area.right() - 1;
        let mut places = Vec::new();
        for (key, line) in hints.into_iter().rev() {
            let width = line.width() as u16;
            let place = Rect::new(right.saturating_sub(width), area.y, width, 1);
            canvas.line(place, line);
            places.push((place, key));
            right = place.x.saturating_sub(GAP);
        }
        canvas.line(
            Rect::new(area.x + 1, area.y, right.saturating_sub(1), 1),
            prompt,
        );
        Self(places)
    }

    pub fn key_at(&self, position: Position) -> Option<Key> {
        let hint = self.0.iter().find(|(place, _)| place.contains(position));
        hint.map(|&(_, key)| key)
    }
}
