//! The one way out to the terminal. Names come from strangers' files, and pipes close.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use serde::Serialize;

use crate::id::printable;

/// A command's result. Nothing is printed until all of it is known.
pub struct Output {
    text: String,
    status: ExitCode,
}

impl Output {
    pub fn text(text: impl Display) -> Self {
        Self {
            text: text.to_string(),
            status: ExitCode::SUCCESS,
        }
    }

    pub fn json(value: &impl Serialize) -> Self {
        Self::text(serde_json::to_string(value).expect("results are plain data"))
    }

    /// The result is printed, but the exit status is 1.
    pub fn refused_unless(self, is_good: bool) -> Self {
        let status = if is_good {
            self.status
        } else {
            ExitCode::FAILURE
        };
        Self { status, ..self }
    }
}

/// A message, on standard error. If that has gone there is nobody to tell.
pub fn say(message: impl Display) {
    print(io::stderr(), &format!("sandtable: {message}")).ok();
}

pub fn finish(result: anyhow::Result<Output>) -> ExitCode {
    let printed = result.and_then(|output| match print(io::stdout(), &output.text) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(anyhow::Error::new(error).context("cannot write the result"))
        }
        _ => Ok(output.status),
    });
    printed.unwrap_or_else(|error| {
        say(format_args!("{error:#}"));
        ExitCode::FAILURE
    })
}

fn print(mut stream: impl Write, text: &str) -> io::Result<()> {
    let lines = text.lines().flat_map(|line| [printable(line), "\n".into()]);
    stream.write_all(String::from_iter(lines).as_bytes())?;
    stream.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_escape_sequence_is_disarmed_and_the_last_line_is_ended() {
        let mut printed = Vec::new();
        print(&mut printed, "a\u{1b}[2J\nb\u{9b}").unwrap();
        assert_eq!(printed, b"a?[2J\nb?\n");
    }
}
