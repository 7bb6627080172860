//! What a screen is, and what it may ask of the stack.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use crossterm::event::KeyEvent;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

use super::keys::{Caption, Key, Keymap};
use super::preferences::Preferences;
use super::theme::Theme;
use super::widgets::Canvas;
use crate::files::Home;

/// A page or a dialog.
pub trait Screen: 'static {
    /// What its keys, and the dialogs that it opens, can ask of it.
    type Action: 'static;

    /// The keys that work now. The stack adds the help key, Ctrl-C, Ctrl-L and Ctrl-Z.
    fn keys(&self) -> Keymap<Self::Action>;

    fn act(&mut self, action: Self::Action, cx: &mut Context) -> Transition;

    /// The start of the bottom line: who must decide what.
    fn prompt(&self, theme: &Theme) -> Line<'static>;

    /// Draws all but the bottom line. It may change nothing but its memory of where things are.
    fn draw(&mut self, area: Rect, canvas: &mut Canvas);

    /// The mouse, pasted text, and keys that are not in its table.
    fn input(&mut self, _input: Input, _cx: &mut Context) -> Transition {
        Transition::Stay
    }

    /// What the help says after the keys.
    fn help(&self, _theme: &Theme) -> Vec<Line<'static>> {
        Vec::new()
    }

    /// Whether the screen beneath shows round it.
    fn is_dialog(&self) -> bool {
        false
    }

    /// How soon it wants a [`tick`](Self::tick). With none the program sleeps.
    fn alarm(&self) -> Option<Duration> {
        None
    }

    /// Called while it is on top: when it gets there, when the alarm is due or a [`Waker`] has
    /// been rung, and perhaps in between. `elapsed` is the time since the last call.
    fn tick(&mut self, _elapsed: Duration, _cx: &mut Context) -> Transition {
        Transition::Stay
    }

    /// Called when the screen above it has closed.
    fn uncovered(&mut self, _cx: &mut Context) {}

    /// Called when it leaves the stack, for whatever reason.
    fn closing(&mut self, _cx: &mut Context) {}
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Input {
    Key(KeyEvent),
    Paste(String),
    Mouse(Mouse, Position),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mouse {
    Click,
    RightClick,
    Drag,
    WheelUp,
    WheelDown,
}

#[must_use]
pub enum Transition {
    Stay,
    Push(AnyScreen),
    Replace(AnyScreen),
    /// Closing the last screen ends the program.
    Pop,
    /// Closes this screen, and has the one beneath perform one of its own actions.
    Reply(Box<dyn Any>),
    Quit,
}

impl Transition {
    pub fn push(screen: impl Screen) -> Self {
        Self::Push(Box::new(screen))
    }

    pub fn replace(screen: impl Screen) -> Self {
        Self::Replace(Box::new(screen))
    }

    pub fn reply(action: impl Any) -> Self {
        Self::Reply(Box::new(action))
    }
}

/// Lets another thread have the top screen [ticked](Screen::tick) and drawn.
#[derive(Clone)]
pub struct Waker(Arc<dyn Fn() + Send + Sync>);

impl Waker {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Arc::new(wake))
    }

    pub fn wake(&self) {
        (self.0)();
    }
}

/// Where the work has been kept; or that it could not be, and why.
pub type Parting = Result<String, String>;

/// What all screens share.
pub struct Context {
    preferences: Preferences,
    theme: Theme,
    pub waker: Waker,
    pub home: Home,
    /// Pressing the first of a pair is as pressing the second, unless text is being typed.
    pub stand_ins: Vec<(Key, Key)>,
    /// Printed when the program ends.
    pub farewell: Option<Parting>,
    /// Set it when the keyboard changes hands: keys that are already on their way are dropped.
    pub drop_typed_ahead: bool,
}

impl Context {
    pub fn new(preferences: Preferences, home: Home, waker: Waker) -> Self {
        Self {
            preferences,
            theme: Theme::preferred(preferences),
            waker,
            home,
            stand_ins: Vec::new(),
            farewell: None,
            drop_typed_ahead: false,
        }
    }

    pub fn preferences(&self) -> Preferences {
        self.preferences
    }

    pub fn set_preferences(&mut self, preferences: Preferences) {
        self.preferences = preferences;
        self.theme = Theme::preferred(preferences);
    }

    pub fn theme(&self) -> &Theme {
        &self.theme
    }
}

/// Any [`Screen`], boxed.
pub type AnyScreen = Box<dyn Layer>;

/// A [`Screen`] with its type of action hidden, so that one stack holds them all.
pub trait Layer {
    fn captions(&self) -> Vec<Caption>;
    fn help_key(&self) -> Key;
    fn on_input(&mut self, input: Input, cx: &mut Context) -> Transition;
    fn on_reply(&mut self, action: Box<dyn Any>, cx: &mut Context) -> Transition;
    fn on_tick(&mut self, elapsed: Duration, cx: &mut Context) -> Transition;
    fn on_uncovered(&mut self, cx: &mut Context);
    fn on_closing(&mut self, cx: &mut Context);
    fn next_alarm(&self) -> Option<Duration>;
    fn prompt_line(&self, theme: &Theme) -> Line<'static>;
    fn help_lines(&self, theme: &Theme) -> Vec<Line<'static>>;
    fn floats(&self) -> bool;
    fn render(&mut self, area: Rect, canvas: &mut Canvas);
}

impl<S: Screen> Layer for S {
    fn captions(&self) -> Vec<Caption> {
        self.keys().into_captions()
    }

    fn help_key(&self) -> Key {
        self.keys().help_key()
    }

    fn on_input(&mut self, input: Input, cx: &mut Context) -> Transition {
        let action = match input {
            Input::Key(event) => self.keys().into_action(event.into()),
            Input::Paste(_) | Input::Mouse(..) => None,
        };
        match action {
            Some(action) => self.act(action, cx),
            None => self.input(input, cx),
        }
    }

    fn on_reply(&mut self, action: Box<dyn Any>, cx: &mut Context) -> Transition {
        let action = action.downcast();
        self.act(
            *action.expect("a dialog replies with its opener's action"),
            cx,
        )
    }

    fn on_tick(&mut self, elapsed: Duration, cx: &mut Context) -> Transition {
        self.tick(elapsed, cx)
    }

    fn on_uncovered(&mut self, cx: &mut Context) {
        self.uncovered(cx);
    }

    fn on_closing(&mut self, cx: &mut Context) {
        self.closing(cx);
    }

    fn next_alarm(&self) -> Option<Duration> {
        self.alarm()
    }

    fn prompt_line(&self, theme: &Theme) -> Line<'static> {
        self.prompt(theme)
    }

    fn help_lines(&self, theme: &Theme) -> Vec<Line<'static>> {
        self.help(theme)
    }

    fn floats(&self) -> bool {
        self.is_dialog()
    }

    fn render(&mut self, area: Rect, canvas: &mut Canvas) {
        self.draw(area, canvas);
    }
}
