//! `sandtable verify`

use anyhow::{Context, Result};
use clap::Args;

use super::output::Output;
use super::saves::{SavePath, advised};
use crate::engine::Game;
use crate::report::counted;
use crate::save::{self, Loaded, Saved};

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
        let loaded = save::load(self.save.path()).map_err(advised)?;
        let extent = verify(loaded).with_context(|| format!("{path} does not verify"))?;
        Ok(Output::text(format!("{path}: verified, {extent}")))
    }
}

/// Says how much there was to check.
fn verify(loaded: Loaded) -> Result<String> {
    let commands = |game: &Game| game.journal().commands();
    let extent = match &loaded.saved {
        Saved::Game(game) => {
            game.verify()?;
            counted(commands(game), "command")
        }
        Saved::Campaign(campaign) => {
            campaign.verify()?;
            let games = campaign.battles().iter().chain([campaign.interludes()]);
            let battles = counted(campaign.battles().len(), "battle");
            let commands = counted(games.map(commands).sum(), "command");
            format!("{battles}, {commands}")
        }
    };
    loaded.went_back.map_or(Ok(extent), |why| Err(why.into()))
}
