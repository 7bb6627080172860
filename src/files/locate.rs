//! Finding where in a file a name was typed, for faults that show only after it has been read.

use crate::id::Id;

/// What may stand between one name and the next in a file.
const DIVIDERS: [char; 8] = ['"', '+', ',', ':', '(', ')', '[', ']'];

/// The line and the column, from 1, at which an id first stands, however it is spelt.
pub fn locate(text: &str, id: &Id) -> Option<(usize, usize)> {
    (1..).zip(text.lines()).find_map(|(number, line)| {
        let code = line.split("//").next().unwrap_or_default();
        let mut start = 0;
        for part in code.split(DIVIDERS) {
            if let Some(offset) = place_in(part, id) {
                return Some((number, code[..start + offset].chars().count() + 1));
            }
            start += part.len() + 1;
        }
        None
    })
}

/// The name may follow a count, as in `4 x marine`.
fn place_in(part: &str, id: &Id) -> Option<usize> {
    const COUNT_WORDS: usize = 2;
    let whole = Some(part.trim_start());
    let endings = std::iter::successors(whole, |ending| {
        Some(ending.split_once(char::is_whitespace)?.1.trim_start())
    });
    let mut names = endings.take(COUNT_WORDS + 1);
    let name = names.find(|name| Id::new(name) == *id)?;
    Some(part.len() - name.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_past_comments_counts_and_longer_names() {
        let text = "// marine\n(\"é\", \"marine-sniper\", \"4 x MARINE +Frag Grenades\")";
        assert_eq!(locate(text, &Id::new("marine")), Some((2, 29)));
        assert_eq!(locate(text, &Id::new("frag-grenades")), Some((2, 37)));
        assert_eq!(locate(text, &Id::new("sniper")), None);
    }
}
