//! The names that people type, and finding what they meant.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

/// Words for people to read. Most are literals, which cost nothing to copy.
pub type Text = Cow<'static, str>;

/// A kebab-case name. Case does not matter, and a space or `_` counts as `-`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Id(Text);

impl Id {
    pub fn new(typed: &str) -> Self {
        let lower = typed.to_lowercase().replace(['\'', '\u{2019}'], "");
        let words = lower.split(|c: char| c.is_whitespace() || c == '_' || c == '-');
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        Self(words.join("-").into())
    }

    /// For an id written in the source, which is kebab-case already.
    pub const fn literal(id: &'static str) -> Self {
        Self(Cow::Borrowed(id))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The item with this id, or an error that suggests the nearest. `kind` reads "model".
    pub fn find_in<'a, T>(
        &self,
        kind: &'static str,
        items: impl IntoIterator<Item = &'a T, IntoIter: Clone>,
        id_of: impl Fn(&'a T) -> &'a Id,
    ) -> Result<&'a T, Unknown> {
        let items = items.into_iter();
        let found = items.clone().find(|item| id_of(item) == self);
        found.ok_or_else(|| Unknown::new(kind, self.as_str(), items.map(id_of)))
    }
}

impl From<String> for Id {
    fn from(typed: String) -> Self {
        Self::new(&typed)
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.0.into_owned()
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A name that is not among those known.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("there is no {kind} `{typed}`{hint}")]
pub struct Unknown {
    kind: &'static str,
    typed: String,
    hint: String,
}

impl Unknown {
    pub fn new(
        kind: &'static str,
        typed: &str,
        known: impl IntoIterator<Item: fmt::Display>,
    ) -> Self {
        Self {
            kind,
            typed: typed.to_owned(),
            hint: hint(typed, known),
        }
    }
}

/// The end of a sentence about a wrong name: its [`cure`], if there is one.
pub fn hint(typed: &str, known: impl IntoIterator<Item: fmt::Display>) -> String {
    cure(typed, known).map_or_else(String::new, |cure| format!("; {cure}"))
}

/// The known name that is nearest to a wrong one, or all of them if they are few.
pub fn cure(typed: &str, known: impl IntoIterator<Item: fmt::Display>) -> Option<String> {
    const FEW: usize = 12;
    let mut names: Vec<String> = Vec::new();
    for name in known.into_iter().map(|name| name.to_string()) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    match nearest(typed, &names) {
        Some(name) => Some(format!("did you mean `{name}`?")),
        None => (1..=FEW)
            .contains(&names.len())
            .then(|| format!("choose from {}", names.join(", "))),
    }
}

/// The name that `typed` could be a slip for.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a String>) -> Option<&'a String> {
    const NEAR_ENOUGH: f64 = 0.8;
    names
        .into_iter()
        .map(|name| (strsim::jaro_winkler(typed, name), name))
        .filter(|(likeness, _)| *likeness >= NEAR_ENOUGH)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// Replaces control characters, so that a name from a stranger's file cannot steer the terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.contains(char::is_control) {
        text.replace(char::is_control, "?").into()
    } else {
        text.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spaces_and_underscores_do_not_matter() {
        assert_eq!(Id::new(" Marine  Sergeant"), Id::literal("marine-sergeant"));
        assert_eq!(Id::new("REND_'n'_throw"), Id::literal("rend-n-throw"));
    }

    #[test]
    fn an_id_is_a_plain_string_in_files() {
        assert_eq!(ron::to_string(&Id::literal("bull")).unwrap(), "\"bull\"");
        assert_eq!(ron::from_str("\"Bull\""), Ok(Id::literal("bull")));
    }

    #[test]
    fn a_near_miss_gets_a_suggestion() {
        let known = [Id::literal("onehorn"), Id::literal("pup")];
        let error = Id::new("onehron").find_in("model", &known, |id| id);
        assert_eq!(
            error.unwrap_err().to_string(),
            "there is no model `onehron`; did you mean `onehorn`?"
        );
    }
}
