//! The one loader: every file that is read, built in or a person's own, comes through here.

pub mod assets;
mod decode;
mod home;
mod locate;
mod notation;
mod write;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

pub use decode::{decode, meaningful_lines};
pub use home::{Home, file_for, read_folder, ron_files, stem};
pub use locate::locate;
pub use notation::{Malformed, from_ron, ron_options};
pub use write::{folder_of, real_path, remove_drafts, unwritable, write_text, write_text_keeping};

/// Far above any real force, map or script.
const LARGEST_FILE: Mebibytes = Mebibytes(8);

/// A limit on the size of a file.
#[derive(Debug, Clone, Copy)]
pub struct Mebibytes(pub u64);

impl Mebibytes {
    fn bytes(self) -> u64 {
        self.0 << 20
    }

    fn admit(self, bytes: u64) -> Result<(), Cause> {
        if bytes > self.bytes() {
            return Err(Cause::TooLarge(self));
        }
        Ok(())
    }
}

/// Why a file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    pub path: PathBuf,
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("there is no such file")]
    Missing,
    #[error("the file is larger than {} MiB", .0.0)]
    TooLarge(Mebibytes),
    #[error(transparent)]
    Unreadable(io::Error),
    #[error("cannot write the file: {0}")]
    Unwritable(io::Error),
    #[error(transparent)]
    Malformed(#[from] Malformed),
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            _ => Self::Unreadable(error),
        }
    }
}

impl Cause {
    pub fn in_file(self, path: &Path) -> FileError {
        FileError {
            path: path.to_owned(),
            cause: self,
        }
    }
}

pub fn read_stream(source: impl Read) -> Result<String, Cause> {
    read_within(source, LARGEST_FILE)
}

pub fn read_text(path: &Path) -> Result<String, FileError> {
    read_text_within(path, LARGEST_FILE)
}

pub fn read_text_within(path: &Path, limit: Mebibytes) -> Result<String, FileError> {
    let read = || {
        let file = File::open(path)?;
        limit.admit(file.metadata()?.len())?;
        read_within(file, limit)
    };
    read().map_err(|cause| cause.in_file(path))
}

/// A pipe or a device does not say how long it is.
fn read_within(source: impl Read, limit: Mebibytes) -> Result<String, Cause> {
    let mut bytes = Vec::new();
    source.take(limit.bytes() + 1).read_to_end(&mut bytes)?;
    limit.admit(bytes.len() as u64)?;
    Ok(decode(&bytes))
}

pub fn read_ron<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    from_ron(&read_text(path)?).map_err(|malformed| Cause::from(malformed).in_file(path))
}
