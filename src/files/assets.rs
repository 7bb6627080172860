//! The data that is built into the binary. A fault in it is our bug, and panics.

use include_dir::{Dir, File, include_dir};
use serde::de::DeserializeOwned;

use crate::id::Id;

static ASSETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The file at a path such as `vor/weapons.ron`.
pub fn load<T: DeserializeOwned>(path: &str) -> T {
    let file = ASSETS.get_file(path);
    parse(file.unwrap_or_else(|| panic!("assets/{path} is not built in")))
}

/// Every file of a folder, in order of name, each under the id that its name gives it.
pub fn load_folder<T: DeserializeOwned>(path: &str) -> Vec<(Id, T)> {
    let files = ASSETS.get_dir(path).into_iter().flat_map(Dir::files);
    let mut loaded: Vec<_> = files.map(|file| (id_of(file), parse(file))).collect();
    loaded.sort_by(|a, b| a.0.cmp(&b.0));
    loaded
}

fn id_of(file: &File<'_>) -> Id {
    let stem = file.path().file_stem().unwrap_or_default();
    Id::new(&stem.to_string_lossy())
}

fn parse<T: DeserializeOwned>(file: &File<'_>) -> T {
    super::from_ron(&super::decode(file.contents()))
        .unwrap_or_else(|error| panic!("assets/{}: {error}", file.path().display()))
}
