//! Text as people's editors really save it.

use encoding_rs::{UTF_8, WINDOWS_1252};

/// Reads UTF-8, UTF-16 with a byte-order mark, or Windows-1252; lines end in `\n` and no-break
/// spaces are plain ones.
pub fn decode(bytes: &[u8]) -> String {
    let unmarked = match std::str::from_utf8(bytes) {
        Ok(_) => UTF_8,
        Err(_) => WINDOWS_1252,
    };
    // A byte-order mark overrides the guess, and is dropped.
    let (text, _, _) = unmarked.decode(bytes);
    if text.contains(['\r', '\u{a0}']) {
        let text = text.replace("\r\n", "\n");
        text.replace('\r', "\n").replace('\u{a0}', " ")
    } else {
        text.into_owned()
    }
}

/// The lines of a script or a list, numbered from 1, without comments and blank lines.
pub fn meaningful_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let bare = text
        .lines()
        .map(|line| line.split('#').next().unwrap_or_default().trim());
    (1..).zip(bare).filter(|(_, line)| !line.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_reads_alike() {
        let utf_16: Vec<u8> = "\u{feff}é a\r\nb"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let marked = "\u{feff}é\u{a0}a\rb".as_bytes();
        for bytes in [marked, &utf_16, b"\xe9 a\r\nb"] {
            assert_eq!(decode(bytes), "é a\nb");
        }
    }
}
