//! Fitting styled text to a width. Widths are columns on screen, not characters.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

/// A grapheme and its style.
type Letter<'a> = (&'a str, Style);

fn letters<'a>(line: &'a Line) -> Vec<Letter<'a>> {
    let graphemes = line.styled_graphemes(Style::new());
    graphemes.map(|it| (it.symbol, it.style)).collect()
}

fn joined(letters: &[Letter]) -> Line<'static> {
    let runs = letters.chunk_by(|a, b| a.1 == b.1);
    runs.map(|run| Span::styled(run.iter().map(|it| it.0).collect::<String>(), run[0].1))
        .collect()
}

/// How many of the letters fit.
fn fitting(letters: &[Letter], width: usize) -> usize {
    let mut used = 0;
    let fits = |letter: &&Letter| {
        used += letter.0.width();
        used <= width
    };
    letters.iter().take_while(fits).count()
}

/// The engine's messages and prompts begin in lower case.
pub fn capitalised(words: &str) -> String {
    let first = words.split(' ').next().unwrap_or_default();
    let starts_with_an_id =
        first.trim_end_matches('.').contains('.') || (first.len() == 1 && first != "a");
    let mut letters = words.chars();
    match letters.next() {
        Some(first) if !starts_with_an_id => first.to_uppercase().chain(letters).collect(),
        _ => words.to_owned(),
    }
}

/// Cut to the width, with an ellipsis if anything is lost.
pub fn fit<'a>(line: impl Into<Line<'a>>, width: u16) -> Line<'a> {
    let line = line.into();
    if line.width() <= width.into() {
        return line;
    }
    let mut letters = letters(&line);
    letters.truncate(fitting(&letters, width.saturating_sub(1).into()));
    if width > 0 {
        letters.push(("…", letters.last().map_or(line.style, |it| it.1)));
    }
    joined(&letters)
}

/// Cut or padded to exactly the width, for a column of a table.
pub fn pad<'a>(line: impl Into<Line<'a>>, width: u16) -> Line<'a> {
    spread(line, "", width)
}

/// `left`, and `right` against the far side. It is `left` that is cut to make room.
pub fn spread<'a>(left: impl Into<Line<'a>>, right: impl Into<Line<'a>>, width: u16) -> Line<'a> {
    let right = fit(right, width);
    let room = width - right.width() as u16;
    let left = fit(left, room.saturating_sub((room < width).into()));
    let gap = " ".repeat(usize::from(room).saturating_sub(left.width()));
    concat([left, gap.into(), right])
}

/// One after another, each in its own style.
pub fn concat<'a>(parts: impl IntoIterator<Item = Line<'a>>) -> Line<'a> {
    let spans = parts.into_iter().flat_map(|Line { style, spans, .. }| {
        let styled = move |span: Span<'a>| Span::styled(span.content, style.patch(span.style));
        spans.into_iter().map(styled)
    });
    spans.collect()
}

/// Short items two columns apart, in as many rows as it takes to keep each whole.
pub fn flow<'a>(items: impl IntoIterator<Item = Line<'a>>, width: u16) -> Vec<Line<'a>> {
    const GAP: &str = "  ";
    let mut rows: Vec<Line> = Vec::new();
    for item in items {
        match rows.last_mut() {
            Some(row) if row.width() + GAP.len() + item.width() <= width.into() => {
                *row = concat([std::mem::take(row), GAP.into(), item]);
            }
            _ if item.width() > width.into() => rows.extend(hang(item, width, 1)),
            _ => rows.push(item),
        }
    }
    rows
}

/// Broken between words. Later rows are indented as the first is.
pub fn wrap<'a>(line: impl Into<Line<'a>>, width: u16) -> Vec<Line<'static>> {
    hang(line, width, 0)
}

/// As [`wrap`], with later rows indented by `further` columns more.
pub fn hang<'a>(line: impl Into<Line<'a>>, width: u16, further: usize) -> Vec<Line<'static>> {
    let line = line.into();
    let letters = letters(&line);
    let is_space = |letter: &Letter| letter.0 == " ";
    let width = usize::from(width);
    let lead = letters.iter().take_while(|it| is_space(it)).count();
    let mut rows = Vec::new();
    let mut rest = letters.as_slice();
    loop {
        let indent = if rows.is_empty() {
            0
        } else {
            (lead + further).min(width / 2)
        };
        let mut end = fitting(rest, width - indent).max(1).min(rest.len());
        if end < rest.len() {
            let space = rest[..=end].iter().rposition(is_space);
            end = space
                .filter(|&at| !rest[..at].iter().all(is_space))
                .unwrap_or(end);
        }
        rows.push(concat([" ".repeat(indent).into(), joined(&rest[..end])]));
        let spaces = rest[end..].iter().take_while(|it| is_space(it)).count();
        rest = &rest[end + spaces..];
        if rest.is_empty() {
            return rows;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(lines: Vec<Line>) -> Vec<String> {
        lines.iter().map(Line::to_string).collect()
    }

    #[test]
    fn wide_and_combining_characters_are_measured_in_columns() {
        assert_eq!(spread("第一分隊の兵", "9", 9).to_string(), "第一分… 9");
        assert_eq!(pad("Zoe\u{308}", 5).width(), 5);
        assert_eq!(pad("第一分隊", 4).to_string(), "第… ");
    }

    #[test]
    fn lines_break_between_words_and_keep_their_indent() {
        assert_eq!(
            rows(wrap("  needs 6 MP, has 4", 12)),
            ["  needs 6", "  MP, has 4"]
        );
        assert_eq!(rows(wrap("unbreakable", 6)), ["unbrea", "kable"]);
        assert_eq!(rows(wrap("", 6)), [""]);
    }

    #[test]
    fn no_width_is_too_small() {
        assert_eq!(fit("abc", 0).width(), 0);
        assert_eq!(spread("abc", "def", 2).width(), 2);
        assert_eq!(wrap("a b", 0).len(), 2);
    }
}
