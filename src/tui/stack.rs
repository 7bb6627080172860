//! The open screens, of which the top one gets the keys.

use std::time::Duration;

use crossterm::event::KeyEvent;
use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::text::Line;

use super::keys::Key;
use super::screen::{AnyScreen, Context, Input, Mouse, Parting, Transition};
use super::widgets::{Canvas, HintLine, Page};

/// Everything is playable at this size; a smaller terminal says so and waits.
pub const SMALLEST: Size = Size::new(80, 24);

pub struct Stack {
    screens: Vec<AnyScreen>,
    pub cx: Context,
    hints: HintLine,
    is_cramped: bool,
    /// Whether the top screen has yet to have its first tick there.
    is_fresh: bool,
}

impl Stack {
    pub fn new(first: AnyScreen, cx: Context) -> Self {
        Self {
            screens: vec![first],
            cx,
            hints: HintLine::default(),
            is_cramped: false,
            is_fresh: true,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.screens.is_empty()
    }

    pub fn input(&mut self, input: Input) {
        let input = match input {
            Input::Mouse(Mouse::Click, at) => {
                let hint = self.hints.key_at(at);
                hint.map_or(input, |key| Input::Key(key.into()))
            }
            Input::Key(event) => Input::Key(self.meant_by(event)),
            other => other,
        };
        let key = match input {
            Input::Key(event) => Some(Key::from(event)),
            Input::Paste(_) | Input::Mouse(..) => None,
        };
        let Some(top) = self.screens.last_mut() else {
            return;
        };
        let transition = match key {
            Some(key) if self.is_cramped && key == 'q'.into() => Transition::Quit,
            _ if self.is_cramped => Transition::Stay,
            Some(key) if key == Key::F1 || key == top.help_key() => {
                let theme = self.cx.theme();
                let rules = top.help_lines(theme);
                Transition::push(Page::help(&top.captions(), rules, theme))
            }
            _ => top.on_input(input, &mut self.cx),
        };
        self.follow(transition);
    }

    /// How soon the next [`tick`](Self::tick) is due.
    pub fn alarm(&self) -> Option<Duration> {
        match self.screens.last() {
            _ if self.is_cramped => None,
            _ if self.is_fresh => Some(Duration::ZERO),
            top => top?.next_alarm(),
        }
    }

    pub fn tick(&mut self, elapsed: Duration) {
        if let Some(top) = self.screens.last_mut().filter(|_| !self.is_cramped) {
            let was_fresh = std::mem::take(&mut self.is_fresh);
            let elapsed = if was_fresh { Duration::ZERO } else { elapsed };
            let transition = top.on_tick(elapsed, &mut self.cx);
            self.follow(transition);
        }
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let whole = frame.area();
        let mut canvas = Canvas::new(frame.buffer_mut(), self.cx.theme());
        canvas.clear(whole);
        self.is_cramped = whole.width < SMALLEST.width || whole.height < SMALLEST.height;
        if self.is_cramped {
            draw_cramped(whole, &mut canvas);
        } else {
            let height = whole.height - 1;
            let lowest = self.screens.iter().rposition(|screen| !screen.floats());
            for screen in &mut self.screens[lowest.unwrap_or(0)..] {
                canvas.caret = None;
                if screen.floats() {
                    canvas.fade(whole);
                }
                screen.render(Rect { height, ..whole }, &mut canvas);
            }
            if let Some(top) = self.screens.last() {
                let bottom = Rect::new(whole.x, whole.y + height, whole.width, 1);
                let prompt = top.prompt_line(canvas.theme);
                self.hints =
                    HintLine::draw(prompt, top.captions(), top.help_key(), bottom, &mut canvas);
            }
        }
        if let Some(caret) = canvas.finish() {
            frame.set_cursor_position(caret);
        }
    }

    /// Closes every screen that is still open.
    pub fn close(mut self) -> Option<Parting> {
        self.follow(Transition::Quit);
        self.cx.farewell
    }

    fn meant_by(&self, event: KeyEvent) -> KeyEvent {
        let is_typing = self
            .screens
            .last()
            .is_some_and(|top| top.help_key() == Key::F1);
        let mut stand_ins = self.cx.stand_ins.iter().filter(|_| !is_typing);
        let found = stand_ins.find(|(pressed, _)| *pressed == Key::from(event));
        found.map_or(event, |&(_, meant)| meant.into())
    }

    fn follow(&mut self, transition: Transition) {
        self.is_fresh |= !matches!(transition, Transition::Stay);
        match transition {
            Transition::Stay => {}
            Transition::Push(screen) => self.screens.push(screen),
            Transition::Replace(screen) => {
                self.close_top();
                self.screens.push(screen);
            }
            Transition::Pop => self.uncover(),
            Transition::Reply(action) => {
                self.uncover();
                if let Some(top) = self.screens.last_mut() {
                    let next = top.on_reply(action, &mut self.cx);
                    self.follow(next);
                }
            }
            Transition::Quit => {
                while !self.is_empty() {
                    self.close_top();
                }
            }
        }
    }

    fn uncover(&mut self) {
        self.close_top();
        if let Some(top) = self.screens.last_mut() {
            top.on_uncovered(&mut self.cx);
        }
    }

    fn close_top(&mut self) {
        if let Some(mut top) = self.screens.pop() {
            top.on_closing(&mut self.cx);
        }
    }
}

fn draw_cramped(area: Rect, canvas: &mut Canvas) {
    let Size { width, height } = SMALLEST;
    let lines = [
        Line::styled("Too small", canvas.theme.heading),
        Line::raw(format!(
            "The terminal is {} x {}, and sandtable needs {width} x {height}.",
            area.width, area.height
        )),
        Line::styled(
            "Enlarge it to go on, or press q to leave.",
            canvas.theme.dim,
        ),
    ];
    canvas.centred(area, lines);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::keys::Keymap;
    use crate::tui::screen::Screen;
    use crate::tui::testing::Harness;
    use crate::tui::theme::Theme;
    use crate::tui::widgets::{Dialog, TextDialog};

    struct Banner(String);

    enum Action {
        Choose,
        Type,
        Show(String),
    }

    impl Screen for Banner {
        type Action = Action;

        fn keys(&self) -> Keymap<Action> {
            Keymap::new().hint('c', Action::Choose, "colour").key(
                'n',
                Action::Type,
                "name the force",
            )
        }

        fn act(&mut self, action: Action, _: &mut Context) -> Transition {
            let show = |words: &str| Action::Show(words.to_owned());
            match action {
                Action::Choose => Transition::push(
                    Dialog::new("Seat")
                        .choice("Red", show("red"))
                        .choice("Blue", show("blue")),
                ),
                Action::Type => Transition::push(TextDialog::new("Name", "", move |text| {
                    if text.is_empty() {
                        Err("it needs a name".into())
                    } else {
                        Ok(show(text))
                    }
                })),
                Action::Show(words) => {
                    self.0 = words;
                    Transition::Stay
                }
            }
        }

        fn prompt(&self, _: &Theme) -> Line<'static> {
            self.0.clone().into()
        }

        fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
            canvas.panel(area, format!("<{}>", self.0));
        }
    }

    fn banner(words: &str) -> Harness {
        Harness::new(Banner(words.to_owned()))
    }

    #[test]
    fn a_dialog_replies_to_its_opener() {
        let mut screen = banner("none");
        screen.press("c Esc").assert_shows("<none>");
        screen.press("c").assert_draws_at_every_size();
        screen.press("Down Enter").assert_shows("<blue>");
        screen
            .click_on("colour")
            .click_on("Red")
            .assert_shows("<red>");
    }

    #[test]
    fn a_text_dialog_stays_until_the_text_is_good() {
        let mut screen = banner("none");
        screen
            .press("n Enter")
            .assert_shows("it needs a name")
            .assert_draws_at_every_size();
        screen
            .type_text("who?")
            .press("Enter")
            .assert_shows("<who?>");
    }

    #[test]
    fn the_help_lists_keys_that_the_bottom_line_does_not() {
        let mut screen = banner("none");
        screen.assert_hides("name the force");
        screen
            .press("?")
            .assert_shows("name the force")
            .assert_draws_at_every_size();
    }

    #[test]
    fn a_small_terminal_says_so_and_takes_no_keys() {
        let mut screen = banner("none");
        screen.resize(60, 20).assert_shows("needs 80 x 24");
        screen
            .press("c Enter")
            .resize(80, 24)
            .assert_shows("<none>");
    }

    #[test]
    fn names_neither_bend_borders_nor_reach_the_terminal_as_controls() {
        let screen = banner(&"第一\u{1b}[2Je\u{301}\u{9b}".repeat(20));
        assert!(!screen.text().contains(['\u{1b}', '\u{9b}']));
        assert_eq!(screen.buffer()[(79, 0)].symbol(), "╮");
    }
}
