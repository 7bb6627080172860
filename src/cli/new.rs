//! `sandtable new`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::output::Output;
use super::saves;
use super::setup::SetupFlags;
use crate::engine::{Directive, Queue};
use crate::files::Home;
use crate::rules::Request;
use crate::save::{SaveFile, Saved, contained};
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
    setup: SetupFlags,
}

impl New {
    pub fn execute(self) -> Result<Output> {
        self.open(|request| Ok(request.start()?.into()))
    }

    pub fn open(&self, start: impl FnOnce(Request) -> Result<Saved>) -> Result<Output> {
        let game = contained(|| self.play_opening(start(self.setup.request()?)?))??;
        let seed = game.whole().setup().seed;
        if self.no_tui {
            let path = self.store(&game)?;
            return Ok(Output::text(format!("{}\nseed {seed}", path.display())));
        }
        super::play::check_terminal()?;
        tui::play(&self.store(&game)?).map(Output::text)
    }

    fn play_opening(&self, mut game: Saved) -> Result<Saved> {
        let mut queue = Queue::new(bot::answer);
        if self.setup.auto_deploy {
            queue.obey(&mut game, &Directive::AutoDeploy.into())?;
        }
        // On screen the computer's moves are watched; a script wants its own question next.
        if self.no_tui {
            queue.drain(&mut game)?;
        }
        Ok(game)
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
