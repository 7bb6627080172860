//! `sandtable play` and `sandtable recover`

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use clap::Args;

use super::output::Output;
use super::saves::{SavePath, advised};
use crate::{save, tui};

/// Resume a saved game
#[derive(Args)]
pub struct Play {
    /// The save's path, or its name in the data folder
    save: SavePath,
}

impl Play {
    pub fn execute(self) -> Result<Output> {
        let played = tui::play(self.save.path());
        let advise = |error: anyhow::Error| error.downcast().map_or_else(|other| other, advised);
        played.map(Output::text).map_err(advise)
    }
}

/// Go back to the save before a damaged one
///
/// The damaged file is kept beside it.
#[derive(Args)]
pub struct Recover {
    /// The damaged save's path, or its name in the data folder
    save: SavePath,
}

impl Recover {
    pub fn execute(self) -> Result<Output> {
        let path = self.save.path();
        match save::load(path) {
            Ok(_) => Ok(Output::text(format!("{} is sound", path.display()))),
            Err(error) if error.recoverable => Ok(Output::text(format!(
                "{} is restored; the damaged file is now {}",
                path.display(),
                save::recover(path)?.display()
            ))),
            Err(error) => Err(error.into()),
        }
    }
}

/// Checked before a save is written, lest a script leave behind a game that nobody has seen.
pub fn check_terminal() -> Result<()> {
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal(),
        "playing needs a terminal; add --no-tui to write the save only"
    );
    Ok(())
}
