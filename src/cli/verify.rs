//! `sandtable verify`

use anyhow::{Context, Result};
use clap::Args;

use super::output::Output;
use super::saves::{SavePath, advised};
use crate::report::counted;
use crate::save;

/// Play a save's commands again, and compare the outcome with the record
///
/// It exits with 1 at the first command for which today's rules give another roll or result.
#[derive(Args)]
pub struct Verify {
    /// The save's path, or its name in the data folder
    save: SavePath,
}

impl Verify {
    pub fn execute(self) -> Result<Output> {
        let path = self.save.path().display();
        let resumed = save::load(self.save.path()).map_err(advised)?;
        let verified = resumed
            .game
            .verify()
            .and(resumed.went_back.map_or(Ok(()), Err));
        verified.with_context(|| format!("{path} does not verify"))?;
        let commands = counted(resumed.game.journal().commands(), "command");
        Ok(Output::text(format!("{path}: verified, {commands}")))
    }
}
