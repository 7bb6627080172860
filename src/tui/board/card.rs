//! A model's card, and what lies under the cursor.

use ratatui::text::{Line, Span};

use super::names;
use crate::engine::{Badge, Card, Mark, ModelId, Presence, Reading, View};
use crate::id::Text;
use crate::table::{Cell, Length};
use crate::tui::field::describe_tile;
use crate::tui::theme::Theme;
use crate::tui::widgets::text;

pub fn card_title(view: &View, model: ModelId, theme: &Theme) -> Line<'static> {
    names::subject(view, model.into(), theme)
}

/// What changes comes first, since a short panel shows only the top.
pub fn card_lines(view: &View, id: ModelId, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let model = &view[id];
    let card = &model.card;
    let wounds = Mark::gauge("wounds", model.wounds.into(), card.wounds.into());
    let absence = match model.presence {
        Presence::OnTable => None,
        Presence::Reserve => Some(Line::styled("off the table", theme.warning)),
        Presence::Removed => Some(Line::styled("out of the game", theme.bad)),
    };
    let marks = Some(&wounds).filter(|_| card.wounds > 1).into_iter();
    let marks = marks.chain(view.marks(id)).chain(view.marks(model.unit));
    let mut lines = text::flow(
        absence.into_iter().chain(marks.map(|it| mark(it, theme))),
        width,
    );
    lines.extend(profile_lines(card, width, theme));
    lines
}

/// The part of a card that never changes.
pub fn profile_lines(card: &Card, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let stats = card
        .stats
        .iter()
        .map(|(name, value)| figure(name, value.to_string().into(), theme));
    let mut lines = text::flow(stats, width);
    for (name, figures) in &card.weapons {
        let weapon = vec![
            Span::raw(format!("{name} ")),
            Span::styled(figures.clone(), theme.dim),
        ];
        lines.extend(text::hang(weapon, width, 1));
    }
    if !card.rules.is_empty() {
        lines.extend(text::wrap(
            Line::styled(card.rules.join(", "), theme.heading.not_bold()),
            width,
        ));
    }
    lines
}

/// Its rules, markers, weapons and figures, to look up in the glossary.
pub fn card_terms(view: &View, id: ModelId) -> impl Iterator<Item = &Text> {
    let model = &view[id];
    let marks = view.marks(id).chain(view.marks(model.unit));
    let figures = model.card.weapons.iter().chain(&model.card.stats);
    let names = marks.map(|mark| &mark.label).chain(&model.card.rules);
    names.chain(figures.map(|(name, _)| name))
}

/// For a roster, where `order: Snap fire` has room only for its last words.
pub(super) fn brief_mark(full: &Mark, theme: &Theme) -> Line<'static> {
    match &full.reading {
        Some(Reading::Words(words)) => Line::styled(words.to_string(), theme.warning),
        _ => mark(full, theme),
    }
}

pub fn mark(mark: &Mark, theme: &Theme) -> Line<'static> {
    let reading = match &mark.reading {
        None => {
            let style = match mark.badge {
                Some(Badge::Done) => theme.dim,
                Some(Badge::Shaken) => theme.bad,
                _ => theme.warning,
            };
            return Span::styled(mark.label.clone(), style).into();
        }
        Some(Reading::Number(number)) => number.to_string().into(),
        Some(Reading::Words(words)) => words.to_string().into(),
        &Some(Reading::Gauge(left, full)) => {
            let style = match left {
                ..=0 => theme.bad,
                _ if left < full => theme.warning,
                _ => theme.good,
            };
            Span::styled(format!("{left}/{full}"), style)
        }
    };
    figure(&mark.label, reading, theme)
}

fn figure(name: &str, value: Span<'static>, theme: &Theme) -> Line<'static> {
    let value = Span::styled(value.content, theme.strong.patch(value.style));
    vec![Span::styled(format!("{name} "), theme.dim), value].into()
}

/// Such as `C7 woods · a.3 Infantry, facing north`.
pub fn describe_cell(view: &View, cell: Cell, theme: &Theme) -> Line<'static> {
    let mut parts = vec![Line::styled(cell.to_string(), theme.strong)];
    let ground = view.map().tile(cell).map(describe_tile);
    parts.push(Line::styled(
        format!(" {}", ground.unwrap_or_default()),
        theme.dim,
    ));
    for token in view
        .tokens()
        .values()
        .filter(|token| token.cells.contains(&cell))
    {
        parts.push(format!(" · {}", token.name).into());
    }
    if let Some(model) = view.model_at(cell) {
        parts.extend([" · ".into(), card_title(view, model.id, theme)]);
        if model.raised > Length::ZERO {
            parts.push(format!(", {} off the ground", model.raised).into());
        }
        parts.push(Line::styled(
            format!(", facing {}", model.base.facing),
            theme.dim,
        ));
    }
    text::concat(parts)
}
