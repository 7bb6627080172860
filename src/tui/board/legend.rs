//! What everything on the table means.

use std::collections::BTreeMap;

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::counter::{GRAVE_SIGNS, LESSER_SIGNS, ROLE_SIGNS};
use super::{names, pieces};
use crate::engine::{Badge, GlossaryEntry, Rulebook, Seat, View};
use crate::tui::field::{key_rows, terrain_legend};
use crate::tui::theme::{Shade, Theme};

pub fn legend(view: &View, theme: &Theme) -> Vec<Line<'static>> {
    let mut lines = vec![Line::styled("Counters", theme.heading)];
    lines.extend(key_rows(sides(view, theme).chain(signs(view, theme))));
    lines.extend([Line::default(), Line::styled("Scenery", theme.heading)]);
    lines.extend(terrain_legend(view.map(), theme));
    lines.extend([Line::default(), Line::styled("Markings", theme.heading)]);
    lines.extend(key_rows(markings(view, theme)));
    lines
}

type Entry = (Span<'static>, String);

fn sample(glyphs: [char; 2], style: Style) -> Span<'static> {
    Span::styled(String::from_iter(glyphs), style)
}

fn sides(view: &View, theme: &Theme) -> impl Iterator<Item = Entry> {
    view.seats().filter_map(|seat| {
        let letter = names::letter(view, view.units_of(seat).next()?.id);
        let style = names::styles(Some(seat), theme).counter;
        Some((
            sample([letter, '1'], style),
            format!("{}: unit, model", view[seat].name),
        ))
    })
}

fn signs(view: &View, theme: &Theme) -> impl Iterator<Item = Entry> {
    let styles = names::styles(Some(Seat::FIRST), theme);
    let roles = ROLE_SIGNS.map(|(_, sign, name)| (sign, name.to_owned()));
    let states = GRAVE_SIGNS.iter().chain(&LESSER_SIGNS);
    let marks = view.subjects().flat_map(|subject| view.marks(subject));
    let others = marks.filter_map(|mark| match mark.badge {
        Some(Badge::Sign(sign)) => Some((sign, mark.to_string())),
        _ => None,
    });
    let states = states.map(move |&(badge, sign, name)| {
        let style = match badge {
            Badge::Done => styles.spent,
            Badge::Holding => styles.counter.underlined(),
            _ => styles.counter,
        };
        (sample(['A', sign], style), name.to_owned())
    });
    let plain = roles.into_iter().chain(others.collect::<BTreeMap<_, _>>());
    plain
        .map(move |(sign, name)| (sample(['A', sign], styles.counter), name))
        .chain(states)
}

fn markings(view: &View, theme: &Theme) -> Vec<Entry> {
    let shades = [
        (Shade::Reach(0), "in easy reach"),
        (Shade::Reach(1), "farther"),
        (Shade::Reach(2), "farthest"),
        (Shade::Blast, "under a template"),
        (Shade::Zone(Some(0)), "deployment zone"),
        (Shade::Hidden, "out of sight"),
    ];
    let shades = shades.map(|(shade, name)| {
        (
            sample([theme.glyphs.shade(shade), ' '], theme.shade(shade)),
            name.to_owned(),
        )
    });
    let tokens: BTreeMap<_, _> = view
        .tokens()
        .values()
        .map(|token| (token.glyph, token))
        .collect();
    let tokens = tokens.into_values().map(|token| {
        let (glyphs, style) = pieces::token_look(token, theme);
        (sample(glyphs, style), token.name.to_string())
    });
    let beyond = sample(['b', '>'], names::styles(Some(Seat::SECOND), theme).name);
    shades
        .into_iter()
        .chain([
            (
                sample(theme.glyphs.step(), theme.path),
                "path of a move".to_owned(),
            ),
            (
                sample(theme.glyphs.fire(), theme.warning),
                "line of fire".to_owned(),
            ),
            (beyond, "in a ruler: out of view".to_owned()),
        ])
        .chain(tokens)
        .collect()
}

/// What the glossary says of those of the terms that it knows, each entry once.
pub fn glossary_lines(
    rulebook: &Rulebook,
    terms: impl IntoIterator<Item: AsRef<str>>,
    theme: &Theme,
) -> Vec<Line<'static>> {
    let mut entries = Vec::new();
    for term in terms {
        let entry = rulebook.explain(term.as_ref());
        entries.extend(entry.filter(|entry| !entries.contains(entry)));
    }
    let line = |entry: &GlossaryEntry| {
        let meaning = entry
            .meaning
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        Line::from(vec![
            Span::styled(format!("{}: ", entry.term), theme.strong),
            meaning.into(),
        ])
    };
    entries.into_iter().map(line).collect()
}
