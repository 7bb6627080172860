//! RON, with errors that say how to mend the file.

use ron::error::{Error, SpannedError};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use super::locate;
use crate::id::{self, Id};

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
    ron_options().from_str(text).map_err(|error| {
        let ((line, column), cure) = diagnose(text, &error);
        Malformed::At { line, column, cure }
    })
}

/// The line and the column of the slip, which may be before the parser stopped, and its cure.
fn diagnose(text: &str, error: &SpannedError) -> ((usize, usize), String) {
    let stopped = (error.span.end.line, error.span.end.col);
    if let Some(place) = curly_quote(text, stopped) {
        let cure = "this is a curly quote; type a straight one (\") instead";
        return (place, cure.to_owned());
    }
    let cure = match &error.code {
        Error::NoSuchStructField { found, .. } if found == "format" => {
            "this is a saved game, which is not what is wanted here".to_owned()
        }
        Error::NoSuchStructField {
            expected, found, ..
        } => {
            let cure = format!("there is no field `{found}`{}", id::hint(found, *expected));
            return (field(text, found, stopped.0).unwrap_or(stopped), cure);
        }
        Error::MissingStructField { field, .. } => {
            format!("the field `{field}` is missing from what ends here; add it")
        }
        Error::Message(message) => message.clone(),
        _ if rest(text, stopped).all(char::is_whitespace) => {
            "the file ends too soon; it is cut off or a bracket is open".to_owned()
        }
        Error::ExpectedComma | Error::ExpectedArrayEnd | Error::ExpectedStructLikeEnd => {
            "a comma or a closing bracket is missing here".to_owned()
        }
        other => other.to_string(),
    };
    (stopped, cure)
}

fn rest(text: &str, (line, column): (usize, usize)) -> impl Iterator<Item = char> {
    let lines = text.split_inclusive('\n').skip(line.saturating_sub(1));
    lines.flat_map(str::chars).skip(column.saturating_sub(1))
}

/// One where the parser stopped, or an earlier one that was meant to close a string.
fn curly_quote(text: &str, stopped: (usize, usize)) -> Option<(usize, usize)> {
    let is_curly = |c| matches!(c, '\u{201c}' | '\u{201d}' | '\u{2018}' | '\u{2019}');
    let unclosed = |(number, line): (usize, &str)| {
        let (opened, string) = line.rsplit_once('"')?;
        let is_open = opened.matches('"').count() % 2 == 0;
        let curly = string.chars().position(is_curly).filter(|_| is_open)?;
        Some((number, opened.chars().count() + curly + 2))
    };
    let earlier = (1..=stopped.0).zip(text.lines()).find_map(unclosed);
    earlier.or(rest(text, stopped)
        .next()
        .filter(|&c| is_curly(c))
        .map(|_| stopped))
}

/// The last place that has the name, up to a line: a field may be missed only at its struct's end.
fn field(text: &str, name: &str, last_line: usize) -> Option<(usize, usize)> {
    let name = Id::new(name);
    let lines = (1..=last_line).zip(text.lines());
    (lines.filter_map(|(number, line)| Some((number, locate(line, &name)?.1)))).last()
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
        assert!(complaint("(name: \"x\")").contains("the field `size` is missing"));
        assert!(complaint("(sise: 1)").ends_with("did you mean `size`?"));
    }
}
