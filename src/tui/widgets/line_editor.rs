//! One line of text being typed.

use crossterm::event::Event;
use ratatui::layout::{Position, Rect};
use ratatui::widgets::{Paragraph, Widget};
use tui_input::InputRequest;
use tui_input::backend::crossterm::EventHandler;

use super::Canvas;
use crate::tui::screen::Input;

/// Far more than any command or name needs; it keeps a stray paste from swamping the screen.
const LONGEST: usize = 2000;

#[derive(Debug, Clone, Default)]
pub struct LineEditor(tui_input::Input);

impl LineEditor {
    pub fn new(text: impl Into<String>) -> Self {
        Self(tui_input::Input::new(text.into()))
    }

    pub fn text(&self) -> &str {
        self.0.value()
    }

    /// Takes the usual editing keys, and the first line of a paste. True if the text changed.
    pub fn input(&mut self, input: &Input) -> bool {
        match input {
            Input::Key(key) => {
                let change = self.0.handle_event(&Event::Key(*key));
                change.is_some_and(|change| change.value)
            }
            Input::Paste(text) => {
                let line = text.trim().split(['\r', '\n']).next().unwrap_or_default();
                for letter in line.chars().filter(|it| !it.is_control()).take(LONGEST) {
                    self.0.handle(InputRequest::InsertChar(letter));
                }
                !line.is_empty()
            }
            Input::Mouse(..) => false,
        }
    }

    /// On the first row of the area, with the caret.
    pub fn draw(&self, area: Rect, canvas: &mut Canvas) {
        let row = Rect { height: 1, ..area }.intersection(canvas.buffer.area);
        let scroll = self.0.visual_scroll(row.width.saturating_sub(1).into());
        let text = Paragraph::new(self.text()).style(canvas.theme.strong);
        text.scroll((0, scroll as u16)).render(row, canvas.buffer);
        let column = self.0.visual_cursor().saturating_sub(scroll) as u16;
        canvas.caret = Some(Position::new(row.x + column, row.y));
    }
}
