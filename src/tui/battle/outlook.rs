//! What the chosen answer would do, in words.

use ratatui::text::{Line, Span};

use super::picker::{Leads, Listing, Picker};
use crate::engine::{Forecast, Model, ModelId, View};
use crate::tui::board::names;
use crate::tui::theme::Theme;
use crate::tui::widgets::text;

/// The chance of doing harm; or, once more than one may fall, how many.
pub fn odds(forecast: Forecast) -> String {
    if forecast.kills > forecast.harm + 0.05 {
        format!("{:.1} kills", forecast.kills)
    } else {
        format!("{} wound", percent(forecast.harm))
    }
}

/// Only what is certain reads as 0% or 100%.
fn percent(chance: f64) -> String {
    const SLIVER: f64 = 1e-9;
    match (chance * 100.0).round() {
        0.0 if chance > SLIVER => "<1%".to_owned(),
        100.0 if chance < 1.0 - SLIVER => ">99%".to_owned(),
        whole => format!("{whole}%"),
    }
}

pub fn listing_details(
    picker: &Picker,
    listing: &Listing,
    view: &View,
    theme: &Theme,
) -> Vec<Line<'static>> {
    match listing.chosen().map(|row| &row.leads) {
        Some(Leads::Nowhere(why)) => vec![Line::styled(text::capitalised(why), theme.warning)],
        // A verb's row gives its best odds; the workings wait until a target is being chosen.
        Some(Leads::To { draft, .. }) if !draft.is_complete() && picker.is_among_actors() => {
            Vec::new()
        }
        _ => preview_lines(picker, view, theme)
            .into_iter()
            .chain(refinements(picker, theme))
            .collect(),
    }
}

pub fn preview_lines(picker: &Picker, view: &View, theme: &Theme) -> Vec<Line<'static>> {
    let Some(preview) = picker.preview() else {
        return Vec::new();
    };
    let friends: Vec<_> = friends_at_risk(picker, view)
        .iter()
        .map(|model| model.id.to_string())
        .collect();
    let warning = (!friends.is_empty())
        .then(|| Line::styled(format!("Catches friends: {}", friends.join(" ")), theme.bad));
    let styles = [theme.strong]
        .into_iter()
        .chain(std::iter::repeat(theme.dim));
    let lines = preview
        .lines
        .iter()
        .zip(styles)
        .map(|(line, style)| Line::styled(line.clone(), style));
    warning.into_iter().chain(lines).collect()
}

pub fn refinements(picker: &Picker, theme: &Theme) -> Option<Line<'static>> {
    let labels = picker.refinements().join(", ").to_lowercase();
    (!labels.is_empty()).then(|| {
        vec![
            Span::styled("Space ", theme.key),
            Span::styled(labels, theme.dim),
        ]
        .into()
    })
}

pub fn sight_line(seen: &[ModelId], view: &View, theme: &Theme) -> Line<'static> {
    if seen.is_empty() {
        return Line::styled("No enemy in sight", theme.good);
    }
    let mut units: Vec<_> = seen.iter().map(|&model| view[model].unit).collect();
    units.dedup();
    let letters = units.into_iter().map(|unit| {
        Span::styled(
            format!(" {}", names::letters(view, unit)),
            names::styles(view[unit].seat, theme).name,
        )
    });
    ["Sees and is seen by".into()]
        .into_iter()
        .chain(letters)
        .collect()
}

/// The asked seat's own models under the template of an attack.
pub fn friends_at_risk<'a>(picker: &Picker, view: &'a View) -> Vec<&'a Model> {
    let Some(preview) = picker
        .preview()
        .filter(|it| it.forecast.is_some() && !it.area.is_empty())
    else {
        return Vec::new();
    };
    let own = view
        .on_table()
        .filter(|model| model.seat == Some(picker.seat()));
    own.filter(|model| model.base.cells().any(|cell| preview.area.contains(&cell)))
        .collect()
}
