//! Text to read, which scrolls; and the help, which is such a page.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Canvas, text};
use crate::tui::keys::{Caption, Key, Keymap, Step};
use crate::tui::screen::{Context, Input, Mouse, Screen, Transition};
use crate::tui::theme::Theme;

/// How far some text is scrolled.
#[derive(Debug, Clone, Copy, Default)]
pub struct Scroll {
    top: usize,
    page: usize,
}

impl Scroll {
    const WHEEL: usize = 3;

    pub fn step(&mut self, step: Step) {
        self.top = match step {
            Step::Previous => self.top.saturating_sub(1),
            Step::Next => self.top.saturating_add(1),
            Step::PageUp => self.top.saturating_sub(self.page),
            Step::PageDown => self.top.saturating_add(self.page),
            Step::First => 0,
            Step::Last => usize::MAX,
        };
    }

    pub fn mouse(&mut self, input: &Input) {
        match input {
            Input::Mouse(Mouse::WheelUp, _) => self.top = self.top.saturating_sub(Self::WHEEL),
            Input::Mouse(Mouse::WheelDown, _) => self.top = self.top.saturating_add(Self::WHEEL),
            _ => {}
        }
    }

    /// `rows` are wrapped already.
    pub fn draw(&mut self, rows: Vec<Line>, area: Rect, canvas: &mut Canvas) {
        self.page = area.height.into();
        let lowest = rows.len().saturating_sub(self.page);
        self.top = self.top.min(lowest);
        canvas.lines(area, rows.into_iter().skip(self.top));
        canvas.scroll_marks(area, self.top > 0, self.top < lowest);
    }
}

/// A dialog that is only read.
pub struct Page {
    title: String,
    lines: Vec<Line<'static>>,
    scroll: Scroll,
}

impl Page {
    const WIDEST: u16 = 74;

    pub fn new(title: impl Into<String>, lines: Vec<Line<'static>>) -> Self {
        Self {
            title: title.into(),
            lines,
            scroll: Scroll::default(),
        }
    }

    /// What went wrong, with its causes.
    pub fn error(title: impl Into<String>, error: impl Into<anyhow::Error>) -> Self {
        let message = format!("{:#}", error.into());
        let lines = message.lines().map(|line| Line::raw(line.to_owned()));
        Self::new(title, lines.collect())
    }

    /// What a screen has to say of the moment, and then its keys.
    pub fn help(captions: &[Caption], mut lines: Vec<Line<'static>>, theme: &Theme) -> Self {
        const EVERYWHERE: [(&str, &str); 3] = [
            ("Ctrl-C", "leave at once"),
            ("Ctrl-Z", "suspend"),
            ("Ctrl-L", "draw the screen afresh"),
        ];
        const NAMES: u16 = 19;
        if !lines.is_empty() {
            lines.push(Line::default());
        }
        lines.push(Line::styled("Keys", theme.heading));
        let own = captions
            .iter()
            .map(|it| (it.keys.as_ref(), it.meaning.as_ref()));
        lines.extend(own.chain(EVERYWHERE).map(|(keys, meaning)| {
            let keys = text::pad(Line::styled(keys.to_owned(), theme.key), NAMES);
            text::concat([keys, meaning.to_owned().into()])
        }));
        Self::new("Help", lines)
    }
}

impl Screen for Page {
    /// None closes the page.
    type Action = Option<Step>;

    fn keys(&self) -> Keymap<Option<Step>> {
        Keymap::new()
            .hint(Key::ESC, None, "close")
            .alias(Key::ENTER, None)
            .alias('q', None)
            .hint(Key::SPACE, Some(Step::PageDown), "more")
            .list(Some, "scroll")
    }

    fn act(&mut self, action: Option<Step>, _: &mut Context) -> Transition {
        action.map_or(Transition::Pop, |step| {
            self.scroll.step(step);
            Transition::Stay
        })
    }

    fn input(&mut self, input: Input, _: &mut Context) -> Transition {
        self.scroll.mouse(&input);
        match input {
            Input::Mouse(Mouse::Click | Mouse::RightClick, _) => Transition::Pop,
            _ => Transition::Stay,
        }
    }

    fn prompt(&self, _: &Theme) -> Line<'static> {
        self.title.clone().into()
    }

    fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
        let title = Line::raw(self.title.as_str());
        let widths = self.lines.iter().map(Line::width).chain([title.width()]);
        let width = widths.max().unwrap_or(0).min(Self::WIDEST.into()) as u16;
        let rows = self
            .lines
            .iter()
            .flat_map(|line| text::wrap(line.clone(), width));
        let rows: Vec<_> = rows.collect();
        let height = u16::try_from(rows.len()).unwrap_or(u16::MAX);
        let inside = canvas.popup(area, (width, height), title);
        self.scroll.draw(rows, inside, canvas);
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
