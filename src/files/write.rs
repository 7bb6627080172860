//! Writing a file so that, whenever the program stops, it is either as it was or complete.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Cause, FileError};

const DRAFT_SUFFIX: &str = ".draft";

/// Makes the folder if need be. A link stays a link, and a file keeps its permissions.
pub fn write_text(path: &Path, text: &str) -> Result<(), FileError> {
    replace(&real_path(path), text, None).map_err(|error| unwritable(path, error))
}

/// What was there is kept at `backup`, which is not touched until the new text is safely written.
pub fn write_text_keeping(path: &Path, text: &str, backup: &Path) -> Result<(), FileError> {
    replace(&real_path(path), text, Some(backup)).map_err(|error| unwritable(path, error))
}

pub fn unwritable(path: &Path, error: io::Error) -> FileError {
    Cause::Unwritable(error).in_file(path)
}

/// The file that a path leads to, through any links.
pub fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

pub fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty());
    folder.unwrap_or(Path::new("."))
}

/// Clears away what a killed writer left. Nobody else may be writing the file.
pub fn remove_drafts(path: &Path) {
    let prefix = draft_prefix(path).to_string_lossy().into_owned();
    for entry in fs::read_dir(folder_of(path))
        .into_iter()
        .flatten()
        .flatten()
    {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(&prefix) && name.ends_with(DRAFT_SUFFIX) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

fn draft_prefix(path: &Path) -> OsString {
    let name = path.file_name().unwrap_or_default();
    [".".as_ref(), name, ".".as_ref()].into_iter().collect()
}

fn replace(path: &Path, text: &str, backup: Option<&Path>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    match &old {
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not a plain file")),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        _ => fs::create_dir_all(folder_of(path))?,
    }
    let mut draft = tempfile::Builder::new()
        .prefix(&draft_prefix(path))
        .suffix(DRAFT_SUFFIX)
        .make_in(folder_of(path), |draft| File::create_new(draft))?;
    if let Some(old) = &old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    if let Some(backup) = backup.filter(|_| old.is_some()) {
        // A failure here is no reason not to write.
        fs::remove_file(backup).ok();
        if fs::hard_link(path, backup).is_err() {
            fs::copy(path, backup).ok();
        }
    }
    draft.persist(path)?;
    // Not every system can sync a folder, and the file is in place either way.
    if let Ok(folder) = File::open(folder_of(path)) {
        folder.sync_all().ok();
    }
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_link_and_the_permissions_survive() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("new/a"), folder.path().join("b"));
        write_text(&file, "one").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        write_text(&link, "two").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&file).unwrap(), "two");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn a_read_only_file_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a");
        write_text(&file, "one").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o444)).unwrap();
        let error = write_text(&file, "two").unwrap_err().to_string();
        assert!(error.ends_with("it is read-only"), "{error}");
        assert_eq!(fs::read_to_string(&file).unwrap(), "one");
    }

    #[test]
    fn a_write_that_fails_leaves_the_backup_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let (file, backup) = (folder.path().join("a"), folder.path().join("a.bak"));
        write_text_keeping(&file, "one", &backup).unwrap();
        write_text_keeping(&file, "two", &backup).unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o444)).unwrap();
        write_text_keeping(&file, "three", &backup).unwrap_err();
        assert_eq!(fs::read_to_string(&backup).unwrap(), "one");
    }
}
