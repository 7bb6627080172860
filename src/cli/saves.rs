//! The save that a command is given.

use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Result, anyhow};

use super::output::say;
use crate::engine::Playable;
use crate::files::{self, Home};
use crate::save::{self, Loaded, Savable, SaveError, SaveFile, Saved};

/// A path, or the name of a game in the data folder.
#[derive(Clone)]
pub struct SavePath(PathBuf);

impl FromStr for SavePath {
    type Err = Infallible;

    fn from_str(typed: &str) -> Result<Self, Infallible> {
        let path = PathBuf::from(typed);
        let is_name = !path.exists() && !typed.contains(std::path::is_separator);
        let name = typed.strip_suffix(".ron").unwrap_or(typed);
        let saves = Home::find().saves();
        let at_home = [
            saves.join(format!("{name}.ron")),
            files::file_for(&saves, name),
        ];
        let at_home = at_home.into_iter().find(|it| is_name && it.exists());
        Ok(Self(at_home.unwrap_or(path)))
    }
}

impl SavePath {
    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn load(&self) -> Result<Saved> {
        Ok(noting_changes(save::load(&self.0).map_err(advised)?))
    }

    pub fn open(&self) -> Result<(SaveFile, Saved)> {
        let (file, loaded) = SaveFile::open(&self.0).map_err(advised)?;
        Ok((file, noting_changes(loaded)))
    }
}

/// Adds what can be done about it.
pub fn advised(error: SaveError) -> anyhow::Error {
    if error.recoverable {
        let path = error.path.display();
        anyhow!("{error}\nThe save before it is sound: `sandtable recover {path}` goes back to it.")
    } else if matches!(error.fault, save::Fault::Exists) {
        anyhow!("{error}; choose another, or add --overwrite")
    } else {
        error.into()
    }
}

/// Writes a game to a file that the person has named.
pub fn store(path: &Path, game: &impl Savable, overwrite: bool) -> Result<SaveFile> {
    let written = if overwrite {
        SaveFile::overwrite(path, game)
    } else {
        SaveFile::create(path, game)
    };
    written.map_err(advised)
}

fn noting_changes(loaded: Loaded) -> Saved {
    if let Some(divergence) = loaded.went_back {
        let commands = loaded.saved.game().journal().commands();
        say(format_args!(
            "the rules have changed since this game was saved ({divergence}); \
             it goes on from command {commands}"
        ));
    }
    loaded.saved
}
