//! `sandtable new`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::output::Output;
use super::position::whole;
use super::saves;
use super::setup::SetupFlags;
use crate::engine::{Directive, Queue};
use crate::files::Home;
use crate::save::{SaveFile, Saved};
use crate::{bot, tui};

/// Set up a game and open it
///
/// Everything but --rules has a default that makes a fair game. The game is saved after every
/// command.
#[derive(Args)]
#[group(skip)]
pub struct New {
    /// Where to save the game [default: a new file in the data folder]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Replaces the file if it exists
    #[arg(long)]
    overwrite: bool,
    /// Writes the save, prints its path and the seed, and exits
    #[arg(long)]
    no_tui: bool,
    #[command(flatten)]
    pub setup: SetupFlags,
}

impl New {
    pub fn execute(self) -> Result<Output> {
        self.open(self.setup.request()?.start()?.into())
    }

    pub fn open(&self, mut game: Saved) -> Result<Output> {
        let seed = whole(&game).setup().seed;
        let mut queue = Queue::new(bot::answer);
        if self.setup.auto_deploy {
            queue.obey(&mut game, &Directive::AutoDeploy.into())?;
        }
        if self.no_tui {
            // On screen the computer's moves are watched; a script wants its own question next.
            queue.drain(&mut game)?;
            let path = self.store(&game)?;
            return Ok(Output::text(format!("{}\nseed {seed}", path.display())));
        }
        super::play::check_terminal()?;
        tui::play(&self.store(&game)?).map(Output::farewell)
    }

    fn store(&self, game: &Saved) -> Result<PathBuf> {
        let file = match &self.save {
            Some(path) => saves::store(path, game, self.overwrite)?,
            None => {
                let mut file = SaveFile::fresh(&Home::find().saves(), game);
                file.write(game)?;
                file
            }
        };
        Ok(file.path().to_owned())
    }
}
