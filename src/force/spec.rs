//! `[COUNT] MODEL [+OPTION]...`, the same in files and flags.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::id::Id;

/// Some identical models, not yet looked up in any list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ModelSpec {
    pub count: u16,
    pub model: Id,
    pub options: Vec<Id>,
}

impl ModelSpec {
    /// The highest count.
    pub const MOST: u16 = 200;

    pub fn one(model: Id) -> Self {
        let (count, options) = (1, Vec::new());
        Self {
            count,
            model,
            options,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadSpec {
    #[error("`{0}` names no model; write, for example, `4 marine +frag-grenades`")]
    NoModel(String),
    #[error("`{0}` needs a count from 1 to {most}", most = ModelSpec::MOST)]
    Count(String),
    #[error("`{0}` has a + with no option after it")]
    EmptyOption(String),
}

impl FromStr for ModelSpec {
    type Err = BadSpec;

    fn from_str(text: &str) -> Result<Self, BadSpec> {
        let mut parts = text.split('+');
        let (count, model) = split_count(parts.next().unwrap_or_default().trim());
        let count = count
            .parse()
            .ok()
            .filter(|count| (1..=Self::MOST).contains(count))
            .ok_or_else(|| BadSpec::Count(text.to_owned()))?;
        let model = Id::new(model);
        if model.as_str().is_empty() {
            return Err(BadSpec::NoModel(text.to_owned()));
        }
        let options: Vec<Id> = parts.map(Id::new).collect();
        if options.iter().any(|option| option.as_str().is_empty()) {
            return Err(BadSpec::EmptyOption(text.to_owned()));
        }
        Ok(Self {
            count,
            model,
            options,
        })
    }
}

/// Takes `4 marine`, `4x marine` and `4 x marine` alike.
fn split_count(text: &str) -> (&str, &str) {
    const TIMES: [char; 3] = ['x', 'X', '\u{d7}'];
    let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let count = first.trim_end_matches(TIMES);
    let digits = count.trim_start_matches('-');
    if digits.is_empty() || !digits.chars().all(|c| c.is_ascii_digit()) {
        return ("1", text);
    }
    let after_sign = rest.trim_start().strip_prefix(TIMES);
    let model = after_sign.filter(|model| model.starts_with(char::is_whitespace));
    (count, model.unwrap_or(rest))
}

impl fmt::Display for ModelSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count != 1 {
            write!(f, "{} ", self.count)?;
        }
        write!(f, "{}", self.model)?;
        self.options
            .iter()
            .try_for_each(|option| write!(f, " +{option}"))
    }
}

impl TryFrom<String> for ModelSpec {
    type Error = BadSpec;

    fn try_from(text: String) -> Result<Self, BadSpec> {
        text.parse()
    }
}

impl From<ModelSpec> for String {
    fn from(spec: ModelSpec) -> Self {
        spec.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spec_is_read_however_it_is_typed() {
        for text in [
            "4 heavy-marine +cal-2",
            "4x Heavy Marine+CAL_2",
            " 4 x heavy_marine + cal 2",
        ] {
            let spec: ModelSpec = text.parse().unwrap();
            assert_eq!(spec.to_string(), "4 heavy-marine +cal-2");
        }
    }

    #[test]
    fn a_spec_needs_a_model_and_a_sane_count() {
        for text in [
            "",
            "4",
            "0 marine",
            "-1 marine",
            "99999999 marine",
            "marine +",
        ] {
            assert!(text.parse::<ModelSpec>().is_err(), "{text}");
        }
    }
}
