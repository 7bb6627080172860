//! RON, with errors that say how to mend the file.

use ron::error::{Error, SpannedError};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use crate::id;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Malformed {
    #[error("the file is empty")]
    Empty,
    #[error("line {line}, column {column}: {cure}")]
    At {
        line: usize,
        column: usize,
        cure: String,
    },
}

/// Files carry no header, so the same options read and write them all.
pub fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

pub fn from_ron<T: DeserializeOwned>(text: &str) -> Result<T, Malformed> {
    if text.trim().is_empty() {
        return Err(Malformed::Empty);
    }
    ron_options().from_str(text).map_err(|error| Malformed::At {
        line: error.span.end.line,
        column: error.span.end.col,
        cure: cure(text, &error),
    })
}

fn cure(text: &str, error: &SpannedError) -> String {
    let place = error.span.end;
    let line = text.lines().nth(place.line.saturating_sub(1));
    let found = line.and_then(|line| line.chars().nth(place.col.saturating_sub(1)));
    match (&error.code, found) {
        (_, Some('\u{201c}' | '\u{201d}' | '\u{2018}' | '\u{2019}')) => {
            "this is a curly quote; type a straight one (\") instead".to_owned()
        }
        (Error::Eof, _) => "the file ends too soon; it is cut off or a bracket is open".to_owned(),
        (Error::ExpectedComma, _) => "a comma or a closing bracket is missing here".to_owned(),
        (
            Error::NoSuchStructField {
                expected, found, ..
            },
            _,
        ) => format!("there is no field `{found}`{}", id::hint(found, *expected)),
        (other, _) => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, serde::Deserialize, PartialEq)]
    #[serde(deny_unknown_fields)]
    struct Sample {
        name: Option<String>,
        size: u8,
    }

    fn complaint(text: &str) -> String {
        from_ron::<Sample>(text).unwrap_err().to_string()
    }

    #[test]
    fn an_optional_field_needs_no_some() {
        let sample: Sample = from_ron("(name: \"x\", size: 1)").unwrap();
        assert_eq!(sample.name.as_deref(), Some("x"));
    }

    #[test]
    fn slips_get_their_place_and_their_cure() {
        assert_eq!(complaint(" \n"), "the file is empty");
        assert!(
            complaint("(\nname: \u{201c}x\u{201d})")
                .starts_with("line 2, column 7: this is a curly")
        );
        assert!(complaint("(name: \"x\" size: 1)").contains("a comma"));
        assert!(complaint("(sise: 1)").ends_with("did you mean `size`?"));
    }
}
