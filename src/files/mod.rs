//! The one loader: every file that is read, built in or a person's own, comes through here.

pub mod assets;
mod decode;
mod home;
mod locate;
mod notation;
mod write;

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

pub use decode::{decode, meaningful_lines};
pub use home::{Home, file_for, read_folder, ron_files, stem};
pub use locate::locate;
pub use notation::{Malformed, from_ron, ron_options};
pub use write::{folder_of, real_path, remove_drafts, unwritable, write_text};

/// Far above any real file, and small enough to refuse at once.
const LARGEST_FILE_MIB: u64 = 128;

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
    #[error("the file is larger than {LARGEST_FILE_MIB} MiB")]
    TooLarge,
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
    let limit = LARGEST_FILE_MIB << 20;
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(Cause::TooLarge);
    }
    Ok(decode(&bytes))
}

pub fn read_text(path: &Path) -> Result<String, FileError> {
    let file = std::fs::File::open(path).map_err(Cause::from);
    file.and_then(read_stream)
        .map_err(|cause| cause.in_file(path))
}

pub fn read_ron<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    from_ron(&read_text(path)?).map_err(|malformed| Cause::from(malformed).in_file(path))
}
