//! The data that is built into the binary, and a person's own beside it.
//!
//! A fault in a built-in file is our bug, and panics. A faulty file of a person's is left out, and
//! [reported](take_faults).

use std::sync::{Mutex, OnceLock, PoisonError};

use include_dir::{Dir, File, include_dir};
use serde::de::DeserializeOwned;

use super::{FileError, Home, read_folder, ron_files, stem};
use crate::id::Id;

static ASSETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// Unset in tests of the rules, which therefore never depend on who runs them.
static HOME: OnceLock<Home> = OnceLock::new();
static FAULTS: Mutex<Vec<FileError>> = Mutex::new(Vec::new());

/// Has every folder that is loaded from now on take in the same folder of a home. Only the first
/// call counts.
pub fn add_home(home: Home) {
    HOME.get_or_init(|| home);
}

/// The person's own files that have been left out since this was last called.
pub fn take_faults() -> Vec<FileError> {
    std::mem::take(&mut FAULTS.lock().unwrap_or_else(PoisonError::into_inner))
}

/// The built-in file at a path such as `maps/city.ron`.
pub fn load<T: DeserializeOwned>(path: &str) -> T {
    find(path).unwrap_or_else(|| panic!("assets/{path} is not built in"))
}

/// As [`load`], for a file that need not be there.
pub fn find<T: DeserializeOwned>(path: &str) -> Option<T> {
    ASSETS.get_file(path).map(parse)
}

/// The [built-in](built_in) files of a folder, and then the person's own. One of those that has
/// the name of a built-in file takes its place.
pub fn load_folder<T: DeserializeOwned>(path: &str) -> Vec<(Id, T)> {
    let mut loaded = built_in(path);
    let own = HOME.get().map(|home| read_folder(&home.path().join(path)));
    for (id, content) in own.unwrap_or_default() {
        match (content, loaded.iter().position(|(known, _)| *known == id)) {
            (Ok(content), Some(index)) => loaded[index].1 = content,
            (Ok(content), None) => loaded.push((id, content)),
            (Err(fault), _) => (FAULTS.lock().unwrap_or_else(PoisonError::into_inner)).push(fault),
        }
    }
    loaded
}

/// All the items of a folder of lists. A player's own replaces a built-in one with the same id.
pub fn gather<T: DeserializeOwned>(folder: &str, id_of: fn(&T) -> &Id) -> Vec<T> {
    let mut files = load_folder::<Vec<T>>(folder);
    files.sort_by_cached_key(|(file, _)| has_own(folder, file));
    let mut all: Vec<T> = Vec::new();
    for item in files.into_iter().flat_map(|(_, items)| items) {
        match all.iter().position(|known| id_of(known) == id_of(&item)) {
            Some(index) => all[index] = item,
            None => all.push(item),
        }
    }
    all
}

/// Whether the person has a file of that id in a folder.
pub fn has_own(path: &str, id: &Id) -> bool {
    let own = HOME.get().map(|home| ron_files(&home.path().join(path)));
    own.iter().flatten().any(|file| Id::new(&stem(file)) == *id)
}

/// Every built-in file of a folder, in order of name, each under the id that its name gives it.
pub fn built_in<T: DeserializeOwned>(path: &str) -> Vec<(Id, T)> {
    let files = ASSETS.get_dir(path).into_iter().flat_map(Dir::files);
    let load = |file: &File<'_>| (Id::new(&stem(file.path())), parse(file));
    let mut loaded: Vec<_> = files.map(load).collect();
    loaded.sort_by(|a, b| a.0.cmp(&b.0));
    loaded
}

fn parse<T: DeserializeOwned>(file: &File<'_>) -> T {
    super::from_ron(&super::decode(file.contents()))
        .unwrap_or_else(|error| panic!("assets/{}: {error}", file.path().display()))
}
