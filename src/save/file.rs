//! One save on disk, with its lock and the save before it.

use std::fs;
use std::path::{Path, PathBuf};

use super::format::record_from_text;
use super::lock::Lock;
use super::{Fault, Loaded, Savable, SaveError, from_text, to_text};
use crate::engine::Record;
use crate::files::{self, Cause, Mebibytes};

/// Far above the longest campaign.
const LARGEST_SAVE: Mebibytes = Mebibytes(128);

/// The right to write a save. No other process has it until this is dropped.
#[derive(Debug)]
pub struct SaveFile {
    /// As it was given, for messages.
    path: PathBuf,
    lock: Option<Lock>,
}

/// Reads a game without taking its lock, and so works while another process plays it.
pub fn load(path: &Path) -> Result<Loaded, SaveError> {
    read(path).map_err(with_recovery)
}

/// A game just as it was recorded, for replaying: no rule is run. Of a campaign it is the battle
/// with that number, counted from 1, or else the latest.
pub fn load_record(path: &Path, battle: Option<usize>) -> Result<Record, SaveError> {
    let record = record_from_text(&files::read_text_within(path, LARGEST_SAVE)?, battle);
    record.map_err(|fault| with_recovery(fault.in_file(path)))
}

fn with_recovery(error: SaveError) -> SaveError {
    SaveError {
        recoverable: error.fault.is_damage() && read(&previous(&error.path)).is_ok(),
        ..error
    }
}

/// Puts the previous save in the place of a damaged one, and returns where that has been moved to.
pub fn recover(path: &Path) -> Result<PathBuf, SaveError> {
    let _held = SaveFile::hold(path)?;
    let text = to_text(&read(&previous(path))?.saved);
    let damaged = beside(path, "damaged");
    fs::copy(path, &damaged).map_err(|error| files::unwritable(&damaged, error))?;
    files::write_text(path, &text)?;
    Ok(damaged)
}

fn read(path: &Path) -> Result<Loaded, SaveError> {
    from_text(&files::read_text_within(path, LARGEST_SAVE)?).map_err(|fault| fault.in_file(path))
}

/// Where the save before the last is kept.
pub(super) fn previous(path: &Path) -> PathBuf {
    beside(path, "bak")
}

fn beside(path: &Path, extension: &str) -> PathBuf {
    let mut name = files::real_path(path).into_os_string();
    name.extend([".".as_ref(), std::ffi::OsStr::new(extension)]);
    name.into()
}

impl SaveFile {
    /// Takes a game up again.
    pub fn open(path: &Path) -> Result<(Self, Loaded), SaveError> {
        if !path.exists() {
            return Err(Fault::File(Cause::Missing).in_file(path));
        }
        let file = Self::hold(path)?;
        Ok((file, load(path)?))
    }

    /// Writes a game to a file that does not exist yet.
    pub fn create(path: &Path, game: &impl Savable) -> Result<Self, SaveError> {
        let mut file = Self::hold_vacant(path)?;
        file.write(game)?;
        Ok(file)
    }

    /// Writes a game over whatever is there, which is the previous save until the next write.
    pub fn overwrite(path: &Path, game: &impl Savable) -> Result<Self, SaveError> {
        let mut file = Self::hold(path)?;
        file.write(game)?;
        Ok(file)
    }

    /// A new file in the folder, named for the ruleset, such as `drill-3.ron`. Nothing is written
    /// yet, so a game can begin even where it cannot be saved.
    pub fn fresh(folder: &Path, game: &impl Savable) -> Self {
        fs::create_dir_all(folder).ok();
        let summary = game.summary();
        let kind = summary.battles.map_or("", |_| "-campaign");
        let paths = (1..).map(|count| folder.join(format!("{}{kind}-{count}.ron", summary.rules)));
        let mut vacant = paths.filter(|path| !path.exists());
        vacant
            .find_map(|path| Self::hold_vacant(&path).ok())
            .expect("the numbers do not run out")
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// If it fails, the file is as it was.
    pub fn write(&mut self, game: &impl Savable) -> Result<(), SaveError> {
        if self.lock.is_none() {
            fs::create_dir_all(files::folder_of(&self.path)).ok();
            *self = Self::hold(&self.path)?;
        }
        let (text, previous) = (to_text(game), previous(&self.path));
        Ok(files::write_text_keeping(&self.path, &text, &previous)?)
    }

    pub(super) fn hold(path: &Path) -> Result<Self, SaveError> {
        let lock = Lock::take(&files::real_path(path)).map_err(|fault| fault.in_file(path))?;
        let path = path.to_owned();
        Ok(Self { path, lock })
    }

    pub(super) fn hold_vacant(path: &Path) -> Result<Self, SaveError> {
        let file = Self::hold(path)?;
        if path.exists() {
            return Err(Fault::Exists.in_file(path));
        }
        Ok(file)
    }
}
