//! The folder for a person's games, forces, maps and settings.

use std::path::{Path, PathBuf};
use std::{env, fs};

use etcetera::BaseStrategy;
use serde::de::DeserializeOwned;

use super::{FileError, read_ron};
use crate::id::Id;

/// It is laid out as `assets` is, and its folders are made when something is first written there.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Home(PathBuf);

impl Home {
    /// The folder that `SANDTABLE_HOME` names, or else the platform's data folder.
    pub fn find() -> Self {
        let named = env::var_os("SANDTABLE_HOME").filter(|folder| !folder.is_empty());
        let usual = || {
            let data = etcetera::base_strategy::choose_native_strategy().map(|it| it.data_dir());
            data.unwrap_or_default().join("sandtable")
        };
        Self(named.map_or_else(usual, PathBuf::from))
    }

    #[cfg(any(test, feature = "benchmarks"))]
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn saves(&self) -> PathBuf {
        self.0.join("saves")
    }

    pub fn maps(&self) -> PathBuf {
        self.0.join("maps")
    }

    pub fn forces(&self, rules: &str) -> PathBuf {
        self.0.join(rules).join("forces")
    }

    pub fn settings(&self) -> PathBuf {
        self.0.join("settings.ron")
    }
}

/// The `.ron` files of a folder that are not hidden, in order of name. None if it is missing.
pub fn ron_files(folder: &Path) -> Vec<PathBuf> {
    let is_wanted = |path: &PathBuf| {
        let is_ron = path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("ron"));
        is_ron && !stem(path).starts_with('.') && path.is_file()
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|it| it.path()).filter(is_wanted).collect();
    paths.sort();
    paths
}

/// Each file of a folder, as it is now, under the id that its name gives it.
pub fn read_folder<T: DeserializeOwned>(folder: &Path) -> Vec<(Id, Result<T, FileError>)> {
    let read = |path: &PathBuf| (Id::new(&stem(path)), read_ron(path));
    ron_files(folder).iter().map(read).collect()
}

/// A file's name without its folder or its extension.
pub fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

/// The file in a folder for a name that a person typed, whatever characters that holds.
pub fn file_for(folder: &Path, name: &str) -> PathBuf {
    const LONGEST: usize = 60;
    let words = name.replace(|c: char| !c.is_alphanumeric(), " ");
    let id = Id::new(&words.chars().take(LONGEST).collect::<String>());
    match id.as_str() {
        "" => folder.join("unnamed.ron"),
        id => folder.join(format!("{id}.ron")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_name_stays_inside_its_folder() {
        let file = |name| file_for(Path::new("maps"), name);
        assert_eq!(file("../Côte d'Or"), Path::new("maps/côte-d-or.ron"));
        assert_eq!(file("//"), Path::new("maps/unnamed.ron"));
    }
}
