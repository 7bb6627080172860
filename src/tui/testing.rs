//! Drives screens as a person would, with no terminal and no clock.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

use super::keys::Key;
use super::preferences::{Pace, Preferences};
use super::screen::{AnyScreen, Context, Input, Mouse, Screen, Waker};
use super::stack::Stack;
use super::theme::{Glyphs, Palette};
use crate::files::Home;

pub struct Harness {
    pub stack: Stack,
    terminal: Terminal<TestBackend>,
    wakings: Receiver<()>,
    /// The folder of the context's home, which goes when this is dropped.
    _home: TempDir,
}

impl Harness {
    /// At 80 x 24, in the dark theme, with no animation.
    pub fn new(screen: impl Screen) -> Self {
        Self::open(|_| Ok(Box::new(screen)))
    }

    pub fn open(open: impl FnOnce(&mut Context) -> anyhow::Result<AnyScreen>) -> Self {
        let preferences = Preferences {
            palette: Some(Palette::Dark),
            glyphs: Some(Glyphs::Lines),
            pace: Pace::Instant,
            mouse: true,
        };
        let (sender, wakings) = mpsc::channel();
        let home = TempDir::new().unwrap();
        let mut cx = Context::new(
            preferences,
            Home::at(home.path()),
            Waker::new(move || sender.send(()).unwrap_or(())),
        );
        let first = open(&mut cx).unwrap();
        let mut harness = Self {
            stack: Stack::new(first, cx),
            terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(),
            wakings,
            _home: home,
        };
        harness.settle();
        harness
    }

    /// Presses keys that are named as the help names them, with spaces between: `"m Down Enter"`.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for name in keys.split_whitespace() {
            self.input(Input::Key(name.parse::<Key>().unwrap().into()));
        }
        self
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            self.input(Input::Key(Key::from(letter).into()));
        }
        self
    }

    /// Clicks the first place that shows these words.
    #[track_caller]
    pub fn click_on(&mut self, words: &str) -> &mut Self {
        let text = self.text();
        let found = text.lines().zip(0..).find_map(|(line, row)| {
            Some(Position::new(line[..line.find(words)?].width() as u16, row))
        });
        let at = found.unwrap_or_else(|| panic!("no `{words}` in\n{text}"));
        self.input(Input::Mouse(Mouse::Click, at))
    }

    pub fn input(&mut self, input: Input) -> &mut Self {
        self.stack.input(input);
        self.settle()
    }

    /// Lets time pass.
    pub fn wait(&mut self, time: Duration) -> &mut Self {
        self.stack.tick(time);
        self.settle()
    }

    /// Lets alarms ring and other threads work, until the screen shows these words.
    #[track_caller]
    pub fn wait_for(&mut self, words: &str) -> &mut Self {
        const HUNG: Duration = Duration::from_secs(60);
        while !self.text().contains(words) {
            let alarm = self.stack.alarm();
            let is_alive = alarm.is_some() || self.wakings.recv_timeout(HUNG).is_ok();
            assert!(is_alive, "no `{words}` in\n{}", self.text());
            self.wait(alarm.unwrap_or_default());
        }
        self
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.settle()
    }

    pub fn prefer(&mut self, change: impl FnOnce(&mut Preferences)) -> &mut Self {
        let mut preferences = self.stack.cx.preferences();
        change(&mut preferences);
        self.stack.cx.set_preferences(preferences);
        self.settle()
    }

    pub fn buffer(&self) -> &Buffer {
        self.terminal.backend().buffer()
    }

    pub fn text(&self) -> String {
        text_of(self.buffer())
    }

    #[track_caller]
    pub fn assert_shows(&mut self, words: &str) -> &mut Self {
        assert!(
            self.text().contains(words),
            "no `{words}` in\n{}",
            self.text()
        );
        self
    }

    #[track_caller]
    pub fn assert_hides(&mut self, words: &str) -> &mut Self {
        assert!(
            !self.text().contains(words),
            "`{words}` in\n{}",
            self.text()
        );
        self
    }

    /// Draws the screen as it stands at sizes from 1 x 1 to 480 x 154, and as plain ASCII.
    #[track_caller]
    pub fn assert_draws_at_every_size(&mut self) -> &mut Self {
        for (width, height) in [(1, 1), (2, 90), (300, 2), (79, 24), (80, 23)] {
            self.resize(width, height).assert_hides(" help");
        }
        for (width, height) in [
            (81, 25),
            (80, 154),
            (480, 24),
            (120, 40),
            (480, 154),
            (80, 24),
        ] {
            self.resize(width, height).assert_shows(" help");
        }
        let before = self.stack.cx.preferences();
        self.prefer(|it| (it.palette, it.glyphs) = (Some(Palette::Mono), Some(Glyphs::Ascii)));
        assert!(self.text().is_ascii(), "not ASCII:\n{}", self.text());
        self.prefer(|it| *it = before)
    }

    fn settle(&mut self) -> &mut Self {
        loop {
            self.terminal.draw(|frame| self.stack.draw(frame)).unwrap();
            if self.stack.alarm() != Some(Duration::ZERO) || self.stack.is_empty() {
                return self;
            }
            self.stack.tick(Duration::ZERO);
        }
    }
}

/// The characters of a frame, without the spaces that end its rows.
pub fn text_of(buffer: &Buffer) -> String {
    let rows = buffer
        .content
        .chunks(buffer.area.width.into())
        .map(|cells| {
            let (mut row, mut column) = (String::new(), 0);
            while let Some(cell) = cells.get(column) {
                row.push_str(cell.symbol());
                column += cell.symbol().width().max(1);
            }
            row.trim_end().to_owned()
        });
    rows.collect::<Vec<_>>().join("\n")
}
