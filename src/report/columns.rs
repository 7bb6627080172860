//! Laying out plain text.

use unicode_width::UnicodeWidthStr;

/// A line for each row, with its cells lined up under those of the others.
pub fn columns<Row: AsRef<[String]>>(indent: &str, rows: impl IntoIterator<Item = Row>) -> String {
    let rows: Vec<Row> = rows.into_iter().collect();
    let width_of = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.as_ref().get(column));
        cells.map(|cell| cell.width()).max().unwrap_or_default()
    };
    let longest = rows.iter().map(|row| row.as_ref().len()).max();
    let widths: Vec<_> = (0..longest.unwrap_or_default()).map(width_of).collect();
    let line = |row: &Row| {
        let cells = row.as_ref().iter().zip(&widths);
        let padded: String = cells
            .filter(|(_, width)| **width > 0)
            .map(|(cell, width)| format!("{cell}{}  ", " ".repeat(width - cell.width())))
            .collect();
        format!("{indent}{}\n", padded.trim_end())
    };
    rows.iter().map(line).collect()
}

/// Such as `1 game` or `2 games`.
pub fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_line_up_and_an_empty_column_takes_no_room() {
        let rows = [["将棋", "", "1"], ["go", "", "2"]].map(|row| row.map(String::from));
        assert_eq!(columns(" ", rows), " 将棋  1\n go    2\n");
    }
}
