//! What every kind of save has: the format number first, and a checksum last.

use std::fmt::Write;

use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Fault;
use crate::files;

/// The format that is written. Every earlier one is read too.
pub const FORMAT: u64 = 1;

const CHECKSUM: &str = "checksum:";

/// Lays a save out for people to read, and for tools that work by lines.
pub struct Writer(String);

impl Writer {
    pub fn new() -> Self {
        Self(format!("(\nformat: {FORMAT},\n"))
    }

    /// On one line.
    pub fn field(&mut self, name: &str, value: &impl Serialize) {
        self.0.extend([name, ": "]);
        self.value(value, None);
    }

    pub fn spread(&mut self, name: &str, value: &impl Serialize) {
        self.0.extend([name, ": "]);
        self.value(value, Some(PrettyConfig::new().new_line("\n")));
    }

    /// An item a line.
    pub fn list(&mut self, name: &str, items: &[impl Serialize]) {
        self.group(&format!("{name}: ["), "]", |file| {
            items.iter().for_each(|item| file.value(item, None));
        });
    }

    /// Whatever `within` writes, between two brackets that have a line each.
    pub fn group(&mut self, opening: &str, closing: &str, within: impl FnOnce(&mut Self)) {
        self.0.extend([opening, "\n"]);
        within(self);
        self.0.extend([closing, ",\n"]);
    }

    pub fn seal(mut self) -> String {
        let sum = checksum(&self.0);
        writeln!(self.0, "{CHECKSUM} {sum:?},\n)").expect("a string has room");
        self.0
    }

    fn value(&mut self, value: &impl Serialize, layout: Option<PrettyConfig>) {
        let options = files::ron_options();
        let written = match layout {
            Some(layout) => options.to_writer_pretty(&mut self.0, value, layout),
            None => options.to_writer(&mut self.0, value),
        };
        written.expect("a game is plain data");
        self.0.push_str(",\n");
    }
}

/// The content of a save that is in a known format and just as it was written.
pub fn open<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    check_format(text)?;
    let content = files::from_ron(text)?;
    let (sealed, seal) = text.rsplit_once(CHECKSUM).ok_or(Fault::Altered)?;
    if seal.split('"').nth(1) == Some(&checksum(sealed)) {
        Ok(content)
    } else {
        Err(Fault::Altered)
    }
}

/// The text with the checksum that it now deserves.
#[cfg(any(test, fuzzing))]
pub fn resealed(text: &str) -> String {
    let (body, _) = text.rsplit_once(CHECKSUM).unwrap_or((text, ""));
    Writer(body.to_owned()).seal()
}

/// Reads the first field by hand, since a newer format may be anything after that.
pub fn check_format(text: &str) -> Result<(), Fault> {
    if text.trim().is_empty() {
        return Err(Fault::Empty);
    }
    let mut head = ["(", "format", ":"].into_iter();
    let rest = head.try_fold(text, |rest, word| rest.trim_start().strip_prefix(word));
    let number = rest.and_then(|rest| rest.split([',', ')']).next()?.trim().parse().ok());
    match number {
        Some(1..=FORMAT) => Ok(()),
        None | Some(0) => Err(Fault::Foreign),
        Some(newer) => Err(Fault::Newer(newer)),
    }
}

/// Whether the last bytes of a file are those of a save that was written to its end.
pub fn is_ending(tail: &str) -> bool {
    tail.contains(CHECKSUM) && tail.trim_end().ends_with(')')
}

/// 64-bit FNV-1a. It passes over white space, which editors and mail change without harm.
fn checksum(text: &str) -> String {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;
    let bytes = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    let sum = bytes.fold(OFFSET_BASIS, |sum, byte| {
        (sum ^ u64::from(byte)).wrapping_mul(PRIME)
    });
    format!("{sum:016x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The value for `foobar` is published with the algorithm.
    #[test]
    fn the_checksum_is_fnv_1a_without_white_space() {
        assert_eq!(checksum("foo \n\tbar"), "85944171f73967e8");
    }
}
