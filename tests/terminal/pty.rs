//! The real binary in a pseudo-terminal, and what that terminal shows.

use std::io::{Read, Write};
use std::num::NonZero;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use vt100::{MouseProtocolMode, Parser, Screen};

pub const BINARY: &str = env!("CARGO_BIN_EXE_sandtable");

/// Only a program that has hung takes this long.
const HUNG: Duration = Duration::from_secs(60);

/// Longer than the moment for which keys are dropped when the keyboard changes hands.
const PAUSE: Duration = Duration::from_millis(400);

pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: Parser,
    child: Box<dyn Child + Send + Sync>,
    /// The line discipline before the program changed it.
    modes: String,
}

impl Terminal {
    /// At 80 x 24, with its files under `home`.
    pub fn run(home: &Path, arguments: &[&str]) -> Self {
        let mut command = CommandBuilder::new(BINARY);
        command.args(arguments);
        command.cwd(home);
        command.env_clear();
        command.env("SANDTABLE_HOME", home);
        command.env("TERM", "xterm-256color");
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let modes = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                if sender.send(bytes[..count].to_vec()).is_err() {
                    return;
                }
            }
        });
        Self {
            keyboard: pair.master.take_writer().unwrap(),
            master: pair.master,
            output,
            parser: Parser::new(extent(24), extent(80), 0),
            child,
            modes,
        }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Presses the keys again each time the screen has answered, until it shows one of the phrases.
    #[track_caller]
    pub fn press_until(&mut self, keys: &str, phrases: &[&str]) -> &mut Self {
        let deadline = Instant::now() + HUNG;
        while !phrases.iter().any(|phrase| self.text().contains(phrase)) {
            assert!(
                Instant::now() < deadline,
                "none of {phrases:?} in\n{}",
                self.text()
            );
            let answer = self.press(keys).output.recv_timeout(PAUSE);
            for bytes in answer.into_iter().chain(self.output.try_iter()) {
                self.parser.process(&bytes);
            }
        }
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.parser
            .screen_mut()
            .set_size(extent(rows), extent(columns));
        self.master.resize(size(columns, rows)).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        self
    }

    pub fn text(&self) -> String {
        self.parser.screen().contents()
    }

    #[track_caller]
    pub fn wait_for(&mut self, words: &str) -> &mut Self {
        self.wait_until(words, |screen| screen.contents().contains(words))
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Screen) -> bool) -> &mut Self {
        let deadline = Instant::now() + HUNG;
        while !holds(self.parser.screen()) {
            match self
                .output
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {
                Ok(bytes) => self.parser.process(&bytes),
                Err(_) => panic!("no `{what}` in\n{}", self.text()),
            }
        }
        self
    }

    /// Waits until the program has written nothing for a while, as an idle one must.
    #[track_caller]
    pub fn rest(&mut self) -> &mut Self {
        let deadline = Instant::now() + HUNG;
        while let Ok(bytes) = self.output.recv_timeout(PAUSE) {
            assert!(Instant::now() < deadline, "it never rests");
            self.parser.process(&bytes);
        }
        self
    }

    /// Waits for the program to end well, and to have left the terminal as it found it.
    #[track_caller]
    pub fn assert_ends_cleanly(&mut self) -> &mut Self {
        loop {
            match self.output.recv_timeout(HUNG) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("it goes on:\n{}", self.text()),
            }
        }
        assert!(self.child.wait().unwrap().success(), "{}", self.text());
        self.assert_restored()
    }

    #[track_caller]
    pub fn assert_restored(&mut self) -> &mut Self {
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes);
        self
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.child.kill().ok();
        }
    }
}

pub fn size(cols: u16, rows: u16) -> PtySize {
    PtySize {
        rows,
        cols,
        ..PtySize::default()
    }
}

fn extent(count: u16) -> NonZero<u16> {
    NonZero::new(count).unwrap()
}
