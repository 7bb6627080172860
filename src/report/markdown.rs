//! Writing Markdown in which names stay plain text.

use unicode_width::UnicodeWidthStr;

use crate::id::printable;

/// Escapes whatever a forum would take for emphasis, a link, a tag, a mention or a list.
pub fn plain(text: impl AsRef<str>) -> String {
    let text = printable(text.as_ref().trim());
    let mut escaped = String::new();
    for (index, character) in text.char_indices() {
        let (before, after) = text.split_at(index);
        let is_markup = match character {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '~' | '#' | '&' | '@' => true,
            '-' | '+' => before.is_empty(),
            ':' => after.starts_with("://"),
            '.' | ')' => before.ends_with("www") || before.parse::<u32>().is_ok(),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([character]));
    }
    escaped
}

/// Padded, so that it reads well as it is. Its cells must be [`plain`] already.
pub fn table(headings: Vec<String>, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    const SHORTEST_RULE: usize = 3;
    let mut rows: Vec<_> = [headings].into_iter().chain(rows).collect();
    let width_of = |column: usize| {
        let widths = rows.iter().map(|row| row[column].width());
        widths.fold(SHORTEST_RULE, usize::max)
    };
    let widths: Vec<_> = (0..rows[0].len()).map(width_of).collect();
    rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    let line = |row: &Vec<String>| {
        let pad = |(cell, width): (&String, &usize)| {
            format!("| {cell}{} ", " ".repeat(width - cell.width()))
        };
        String::from_iter(row.iter().zip(&widths).map(pad)) + "|\n"
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_a_name_is_escaped_and_ordinary_words_are_not() {
        assert_eq!(plain("*[a](b)* <i>|\n"), r"\*\[a\](b)\* \<i\>\|");
        assert_eq!(plain("1. http://www.x"), r"1\. http\://www\.x");
        assert_eq!(
            plain("Cadet (a.1): hit (4 on 4+)"),
            "Cadet (a.1): hit (4 on 4+)"
        );
    }

    #[test]
    fn a_table_has_a_rule_under_its_headings() {
        let row = |cells: [&str; 2]| cells.map(String::from).to_vec();
        assert_eq!(
            table(row(["Turn", "Red"]), [row(["1", "10"])]),
            "| Turn | Red |\n| ---- | --- |\n| 1    | 10  |\n"
        );
    }
}
