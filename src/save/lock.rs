//! Keeping a second process out of an open game.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::Fault;
use crate::files;

/// A locked file beside the save, since a lock on the save would go when that is replaced. The
/// system lets go of it however the process ends.
#[derive(Debug)]
pub struct Lock {
    path: PathBuf,
    _held: File,
}

impl Lock {
    /// None where no lock can be made, as in a read-only folder; a game there can still be played.
    pub fn take(save: &Path) -> Result<Option<Self>, Fault> {
        let name = [
            ".".as_ref(),
            save.file_name().unwrap_or_default(),
            ".lock".as_ref(),
        ];
        let path = save.with_file_name(OsString::from_iter(name));
        loop {
            let was_left_behind = path.exists();
            let Ok(file) = File::options().append(true).create(true).open(&path) else {
                return Ok(None);
            };
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => return Err(Fault::InUse),
                Err(TryLockError::Error(_)) => return Ok(None),
                // Its last holder has just removed it, so this is a lock on nothing.
                Ok(()) if is_removed(&file) => continue,
                Ok(()) if was_left_behind => files::remove_drafts(save),
                Ok(()) => {}
            }
            return Ok(Some(Self { path, _held: file }));
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}

#[cfg(unix)]
fn is_removed(file: &File) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.metadata().is_ok_and(|it| it.nlink() == 0)
}

#[cfg(not(unix))]
fn is_removed(_: &File) -> bool {
    false
}
