//! The rules of `docs/architecture.md` that the compiler cannot keep.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may import only those before it.
const LAYERS: [&str; 13] = [
    "id", "files", "dice", "table", "force", "engine", "rules", "bot", "save", "report", "tui",
    "cli", "api",
];

struct Source {
    /// From `src`, such as `["rules", "vor", "mod"]`.
    path: Vec<String>,
    /// Without comments or tests.
    code: String,
}

impl Source {
    fn read(file: &Path) -> Self {
        let relative = file.strip_prefix(src()).unwrap().with_extension("");
        let parts = relative.iter().map(|part| part.to_string_lossy().into());
        let text = fs::read_to_string(file).unwrap();
        let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines = before_tests.lines();
        let code = lines.filter(|line| !line.trim_start().starts_with("//"));
        Self {
            path: parts.collect(),
            code: code.collect::<Vec<_>>().join("\n"),
        }
    }

    fn is_test(&self) -> bool {
        let for_tests = ["tests", "testing", "trial", "properties"];
        self.path.iter().any(|it| for_tests.contains(&it.as_str()))
    }

    fn rulebook(&self) -> Option<&str> {
        match &self.path[..] {
            [rules, folder, _, ..] if rules == "rules" => Some(folder.as_str()),
            _ => None,
        }
        .filter(|folder| rulebooks().iter().any(|it| it == folder))
    }

    /// The first name of each path that starts at `crate`.
    fn imports(&self) -> Vec<&str> {
        let paths = self.code.split("crate::").skip(1);
        paths.flat_map(first_names).collect()
    }
}

/// Of `a::b`, `a`; of `{a::{b, c}, d}`, `a` and `d`.
fn first_names(path: &str) -> Vec<&str> {
    let Some(group) = path.strip_prefix('{') else {
        return vec![first_name(path)];
    };
    let (mut names, mut depth) = (vec![first_name(group)], 0);
    for (index, letter) in group.char_indices() {
        match letter {
            '{' => depth += 1,
            '}' if depth == 0 => break,
            '}' => depth -= 1,
            ',' if depth == 0 => names.push(first_name(&group[index + 1..])),
            _ => {}
        }
    }
    names
}

fn first_name(path: &str) -> &str {
    let mut words = path.trim_start().split(|it: char| !is_in_a_name(it));
    words.next().unwrap_or_default()
}

fn is_in_a_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|it| it.unwrap().path())
}

fn sources_in(path: &Path) -> Vec<Source> {
    if path.is_dir() {
        entries(path).flat_map(|it| sources_in(&it)).collect()
    } else {
        let is_rust = path.extension().is_some_and(|it| it == "rs");
        Vec::from_iter(is_rust.then(|| Source::read(path)))
    }
}

fn product() -> impl Iterator<Item = Source> {
    let sources = sources_in(&src()).into_iter();
    sources.filter(|it| !it.is_test() && LAYERS.contains(&it.path[0].as_str()))
}

/// The modules of those that have a folder in `assets`.
fn rulebooks() -> Vec<String> {
    let folders = entries(&src().with_file_name("assets"));
    let folders = folders.filter(|folder| folder.join("forces").is_dir());
    let module = |folder: PathBuf| folder.file_name()?.to_str().map(|id| id.replace('-', "_"));
    folders.filter_map(module).collect()
}

#[test]
fn grouped_imports_are_read() {
    assert_eq!(first_names("{a::{b, c}, d};\nfn e(f, g)"), ["a", "d"]);
    assert_eq!(first_names("engine::Game"), ["engine"]);
}

#[test]
fn imports_point_one_way() {
    let layer = |name: &str| LAYERS.iter().position(|layer| *layer == name);
    for source in product() {
        for import in source.imports() {
            let is_below = layer(import) <= layer(&source.path[0]);
            assert!(is_below, "{:?} imports {import}", source.path);
        }
    }
}

#[test]
fn no_rulebook_is_named_outside_its_folder_and_the_registry() {
    let rulebooks = rulebooks();
    assert!(rulebooks.len() > 1, "found only {rulebooks:?}");
    for source in product().filter(|it| it.path != ["rules", "mod"]) {
        for other in rulebooks.iter().filter(|it| source.rulebook() != Some(it)) {
            let as_module = format!("{other}::");
            let is_imported = (source.code.match_indices(&as_module))
                .any(|(at, _)| !source.code[..at].ends_with(is_in_a_name));
            let as_id = format!("\"{}\"", other.replace('_', "-"));
            let is_shared = source.rulebook().is_none();
            let is_named = is_imported || (is_shared && source.code.contains(&as_id));
            assert!(!is_named, "{:?} names {other}", source.path);
        }
    }
}
