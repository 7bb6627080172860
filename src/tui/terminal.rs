//! The real terminal: taking it over, waiting on it, and leaving it as it was whatever happens.
//!
//! Keys and signals each have a thread, and the main one sleeps until either has something to
//! say. It must never read keys itself: once the terminal has closed, crossterm's read spins.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{panic, thread};

use anyhow::Context as _;
use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event, MouseButton, MouseEvent, MouseEventKind,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Position;

use super::keys::Key;
use super::screen::{Input, Mouse, Waker};
use super::stack::Stack;

/// Nobody reads a new question and answers it sooner than this; a key that does was meant for
/// the question before.
const REACTION_TIME: Duration = Duration::from_millis(250);

/// Holds a whole frame, so that the terminal never shows half of one.
const FRAME_BYTES: usize = 1 << 16;

enum Message {
    Input(Input, Instant),
    Wake,
    Repaint,
    Suspend,
    Stop,
    /// What another thread said as it panicked.
    Panic(String),
}

/// Where every other thread leaves word for the main one.
pub struct Inbox {
    sender: Sender<Message>,
    receiver: Receiver<Message>,
}

impl Inbox {
    pub fn new() -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { sender, receiver }
    }

    pub fn waker(&self) -> Waker {
        let sender = self.sender.clone();
        Waker::new(move || drop(sender.send(Message::Wake)))
    }

    /// Waits for a message or the alarm, and takes whatever else has come, so that a burst of
    /// keys costs one frame.
    fn wait(&self, alarm: Option<Duration>) -> Vec<Message> {
        let first = match alarm {
            Some(alarm) => self.receiver.recv_timeout(alarm).ok(),
            None => self.receiver.recv().ok(),
        };
        first.into_iter().chain(self.receiver.try_iter()).collect()
    }
}

/// Shows the stack until its last screen closes or the program is told to stop.
pub fn run(stack: &mut Stack, inbox: &Inbox) -> anyhow::Result<()> {
    anyhow::ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal(),
        "the screen needs a terminal; scripts can use `sandtable show` and `sandtable run`"
    );
    #[cfg(unix)]
    signals::forward(inbox.sender.clone()).context("cannot watch for signals")?;
    restore_on_panic(inbox.sender.clone());
    let mut console = Console::open().context("cannot take over the terminal")?;
    forward_events(inbox.sender.clone());
    console
        .show(stack, inbox)
        .context("the screen cannot go on")
}

/// The terminal while it is ours.
struct Console {
    /// Its own drop prints if the terminal has gone, and printing then panics.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    has_mouse: bool,
}

impl Console {
    fn open() -> io::Result<Self> {
        let backend = CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, io::stdout()));
        let console = Self {
            terminal: ManuallyDrop::new(Terminal::new(backend)?),
            has_mouse: false,
        };
        take_over()?;
        Ok(console)
    }

    fn show(&mut self, stack: &mut Stack, inbox: &Inbox) -> io::Result<()> {
        let mut last_tick = Instant::now();
        let mut deaf_until = last_tick;
        while !stack.is_empty() {
            self.capture_mouse(stack.cx.preferences().mouse)?;
            self.terminal.draw(|frame| stack.draw(frame))?;
            if std::mem::take(&mut stack.cx.drop_typed_ahead) {
                deaf_until = Instant::now() + REACTION_TIME;
            }
            let messages = inbox.wait(stack.alarm());
            let now = Instant::now();
            stack.tick(now - std::mem::replace(&mut last_tick, now));
            for message in messages {
                match message {
                    Message::Input(input, at) if at >= deaf_until && !stack.cx.drop_typed_ahead => {
                        stack.input(input);
                    }
                    Message::Input(..) | Message::Wake => {}
                    Message::Repaint => self.repaint()?,
                    Message::Suspend => self.suspend()?,
                    Message::Stop => return Ok(()),
                    Message::Panic(words) => return Err(io::Error::other(words)),
                }
            }
        }
        Ok(())
    }

    fn capture_mouse(&mut self, wanted: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.has_mouse, wanted), wanted) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture),
            (true, false) => execute!(io::stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }

    /// Forgets what is on the terminal. `Terminal::clear` would ask it where the cursor is, and
    /// the answer would go to the thread that reads keys.
    fn repaint(&mut self) -> io::Result<()> {
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())
    }

    fn suspend(&mut self) -> io::Result<()> {
        give_back();
        #[cfg(unix)]
        signals::stop_until_continued()?;
        self.has_mouse = false;
        take_over()?;
        self.repaint()
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        give_back();
    }
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableBracketedPaste)
}

/// Does what it can: if the terminal has gone, there is nobody to tell of a failure.
fn give_back() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = execute!(
            io::stdout(),
            DisableMouseCapture,
            DisableBracketedPaste,
            style::ResetColor,
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}

/// A panic on this thread gives the terminal back before its message is printed. One on another
/// thread is left to this one, which may be in the middle of a frame.
fn restore_on_panic(sender: Sender<Message>) {
    let (report, drawer) = (panic::take_hook(), thread::current().id());
    panic::set_hook(Box::new(move |panic| {
        if crate::save::is_contained() {
            report(panic);
        } else if thread::current().id() == drawer {
            give_back();
            report(panic);
        } else if sender.send(Message::Panic(panic.to_string())).is_err() {
            report(panic);
        }
    }));
}

fn forward_events(sender: Sender<Message>) {
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            if message_for(event).is_some_and(|message| sender.send(message).is_err()) {
                return;
            }
        }
        let _ = sender.send(Message::Stop);
    });
}

fn message_for(event: Event) -> Option<Message> {
    let input = match event {
        Event::Resize(..) => return Some(Message::Wake),
        Event::Paste(text) => Input::Paste(text),
        Event::Mouse(mouse) => mouse_input(mouse)?,
        other => {
            let press = other.as_key_press_event()?;
            match Key::from(press) {
                key if key == Key::control('c') => return Some(Message::Stop),
                key if key == Key::control('l') => return Some(Message::Repaint),
                key if key == Key::control('z') => return Some(Message::Suspend),
                _ => Input::Key(press),
            }
        }
    };
    Some(Message::Input(input, Instant::now()))
}

fn mouse_input(event: MouseEvent) -> Option<Input> {
    let mouse = match event.kind {
        MouseEventKind::Down(MouseButton::Left) => Mouse::Click,
        MouseEventKind::Down(MouseButton::Right) => Mouse::RightClick,
        MouseEventKind::Drag(MouseButton::Left) => Mouse::Drag,
        MouseEventKind::ScrollUp => Mouse::WheelUp,
        MouseEventKind::ScrollDown => Mouse::WheelDown,
        _ => return None,
    };
    Some(Input::Mouse(mouse, Position::new(event.column, event.row)))
}

#[cfg(unix)]
mod signals {
    use std::sync::mpsc::Sender;
    use std::{io, thread};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;

    use super::Message;

    pub fn forward(sender: Sender<Message>) -> io::Result<()> {
        let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
        thread::spawn(move || {
            signals.forever().try_for_each(|signal| {
                sender.send(match signal {
                    SIGTSTP => Message::Suspend,
                    _ => Message::Stop,
                })
            })
        });
        Ok(())
    }

    pub fn stop_until_continued() -> io::Result<()> {
        signal_hook::low_level::emulate_default_handler(SIGTSTP)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::env;
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;
    use crate::files::Home;
    use crate::tui::preferences::Preferences;
    use crate::tui::screen::Context;
    use crate::tui::widgets::Page;

    /// The test runs itself again in a pseudo-terminal, with this variable set.
    const INSIDE: &str = "SANDTABLE_TEST_PANICS";

    fn show_a_page_while_a_thread_panics() {
        let inbox = Inbox::new();
        let cx = Context::new(
            Preferences::default(),
            Home::at(env::temp_dir()),
            inbox.waker(),
        );
        thread::spawn(|| {
            while !terminal::is_raw_mode_enabled().unwrap() {
                thread::yield_now();
            }
            panic!("our own bug");
        });
        let page = Box::new(Page::new("Page", Vec::new()));
        run(&mut Stack::new(page, cx), &inbox).unwrap();
    }

    #[test]
    fn a_panic_on_any_thread_ends_the_screen_and_is_told_on_a_restored_terminal() {
        if env::var_os(INSIDE).is_some() {
            return show_a_page_while_a_thread_panics();
        }
        let mut command = CommandBuilder::new(env::current_exe().unwrap());
        command.args(["a_panic_on_any_thread", "--nocapture"]);
        command.env(INSIDE, "1");
        // A backtrace would scroll the message off the screen.
        command.env("RUST_BACKTRACE", "0");
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = format!("{:?}", pair.master.get_termios());
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut output = Vec::new();
        pair.master
            .try_clone_reader()
            .unwrap()
            .read_to_end(&mut output)
            .unwrap();
        child.wait().unwrap();

        let mut parser = vt100::Parser::default();
        parser.process(&output);
        let screen = parser.screen();
        assert!(
            screen.contents().contains("our own bug"),
            "{}",
            screen.contents()
        );
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(format!("{:?}", pair.master.get_termios()), modes);
    }
}
