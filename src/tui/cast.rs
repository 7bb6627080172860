//! The replay viewer, played off screen into an asciicast v2 recording.

use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::{Backend, CrosstermBackend, TestBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use serde_json::json;

use super::keys::Key;
use super::preferences::Preferences;
use super::replay;
use super::screen::{Context, Input, Waker};
use super::stack::Stack;
use super::theme::{Glyphs, Palette};
use crate::engine::Record;
use crate::files::Home;

const SIZE: Size = Size::new(120, 40);
/// More frames than this allows would only make the file larger.
const SHORTEST_FRAME: Duration = Duration::from_millis(150);
/// How long the first frame and the last stay on show.
const PAUSE: Duration = Duration::from_secs(2);

const CLEAR_AND_HIDE_CURSOR: &str = "\x1b[2J\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";

/// The text of the file: a header, and then a line for each frame.
pub fn cast(record: Record) -> anyhow::Result<String> {
    let names = Vec::from_iter(record.setup.players.iter().map(|it| it.name.as_str()));
    let header = json!({
        "version": 2,
        "width": SIZE.width,
        "height": SIZE.height,
        "title": crate::id::printable(&names.join(" against ")),
    });
    let preferences = Preferences {
        palette: Some(Palette::Dark),
        glyphs: Some(Glyphs::Lines),
        ..Preferences::default()
    };
    let cx = Context::new(preferences, Home::find(), Waker::new(|| ()));
    let mut stack = Stack::new(replay::open(record, None)?, cx);
    let mut film = Film {
        terminal: Terminal::new(TestBackend::new(SIZE.width, SIZE.height))?,
        shown: Buffer::empty(Rect::from(SIZE)),
        time: Duration::ZERO,
        lines: format!("{header}\n"),
    };
    film.add(CLEAR_AND_HIDE_CURSOR);
    film.shoot(&mut stack)?;
    film.time += PAUSE;
    stack.input(Input::Key(Key::SPACE.into()));
    while let Some(wait) = stack.alarm() {
        let wait = wait.max(SHORTEST_FRAME);
        stack.tick(wait);
        film.time += wait;
        film.shoot(&mut stack)?;
    }
    film.time += PAUSE;
    film.add(&format!("\x1b[{};1H\r\n{SHOW_CURSOR}", SIZE.height));
    Ok(film.lines)
}

struct Film {
    terminal: Terminal<TestBackend>,
    shown: Buffer,
    time: Duration,
    lines: String,
}

impl Film {
    /// Adds what has changed since the last frame.
    fn shoot(&mut self, stack: &mut Stack) -> anyhow::Result<()> {
        let frame = self
            .terminal
            .draw(|frame| stack.draw(frame))?
            .buffer
            .clone();
        let (changes, mut output) = (self.shown.diff(&frame), Vec::new());
        if !changes.is_empty() {
            CrosstermBackend::new(&mut output).draw(changes.into_iter())?;
            self.add(&String::from_utf8(output)?);
        }
        self.shown = frame;
        Ok(())
    }

    fn add(&mut self, output: &str) {
        let event = json!([self.time.as_secs_f64(), "o", output]);
        self.lines.extend([&event.to_string(), "\n"]);
    }
}
