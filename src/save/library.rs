//! A folder of saved games.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::file::previous;
use super::{SaveError, SaveFile, Summary};
use crate::files;

#[derive(Debug)]
pub struct Listed {
    pub path: PathBuf,
    /// The file's name without `.ron`.
    pub name: String,
    pub modified: SystemTime,
    /// An error for a file that is cut off, foreign or too new. Damage in the middle of a file
    /// shows only when it is loaded.
    pub summary: Result<Summary, SaveError>,
}

/// The latest first.
pub fn list(folder: &Path) -> Vec<Listed> {
    let listed = |path: PathBuf| Listed {
        name: files::stem(&path),
        modified: (path.metadata().and_then(|it| it.modified())).unwrap_or(SystemTime::UNIX_EPOCH),
        summary: Summary::read(&path),
        path,
    };
    let mut games: Vec<_> = files::ron_files(folder).into_iter().map(listed).collect();
    games.sort_by_key(|game| Reverse(game.modified));
    games
}

/// Gives a game a name that a person typed, and returns its new path. It overwrites nothing.
pub fn rename(path: &Path, name: &str) -> Result<PathBuf, SaveError> {
    let renamed = files::file_for(files::folder_of(path), name);
    if renamed != path {
        let _held = (SaveFile::hold(path)?, SaveFile::hold_vacant(&renamed)?);
        let earlier = previous(path);
        fs::rename(path, &renamed).map_err(|error| files::unwritable(path, error))?;
        fs::rename(earlier, previous(&renamed)).ok();
    }
    Ok(renamed)
}

/// Removes a game and its previous save for good.
pub fn delete(path: &Path) -> Result<(), SaveError> {
    let _held = SaveFile::hold(path)?;
    let earlier = previous(path);
    fs::remove_file(path).map_err(|error| files::unwritable(path, error))?;
    fs::remove_file(earlier).ok();
    Ok(())
}
