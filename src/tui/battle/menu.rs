//! The foot of the panel: the question, and the choices.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::outlook::{listing_details, odds, preview_lines, refinements, sight_line};
use super::picker::{Leads, Picker, Pointing, Row, Stage, is_travel};
use super::{Battle, State, Tool, help};
use crate::engine::{Draft, Subject, View, Word, verdict};
use crate::tui::board::names;
use crate::tui::theme::{Shade, Theme};
use crate::tui::widgets::{Canvas, List, text};

/// A long list keeps so many rows however much there is to say of the chosen one.
const FEWEST_ROWS: usize = 4;
/// A question that is longer than this is cut short on the bottom line, so the panel repeats it.
const LONG_PROMPT: usize = 28;

#[derive(Default)]
pub struct Menu {
    pub title: Line<'static>,
    preface: Vec<Line<'static>>,
    rows: Vec<Line<'static>>,
    details: Vec<Line<'static>>,
}

impl Menu {
    pub fn height(&self) -> u16 {
        (self.preface.len() + self.rows.len().min(FEWEST_ROWS * 2) + self.details.len()) as u16
    }
}

impl Battle {
    pub(super) fn menu(&self, width: u16, theme: &Theme) -> Menu {
        let view = self.view();
        let (title, details): (Line, _) = match (&self.tool, &self.state) {
            (Some(Tool::Look(look)), _) => (
                "Ruler".into(),
                look.reading(view, &self.game.rulebook().catalogue().optics, theme),
            ),
            (_, State::Asking(picker)) => return self.question_menu(picker, width, theme),
            (_, State::Over) => {
                let verdict = view
                    .outcome()
                    .map(|it| Line::styled(text::capitalised(&verdict(view, it)), theme.strong));
                ("The game is over".into(), verdict.into_iter().collect())
            }
            _ => (
                Line::default(),
                vec![Line::styled("Any key skips ahead.", theme.dim)],
            ),
        };
        Menu {
            title,
            details: wrapped(details, width),
            ..Menu::default()
        }
    }

    pub(super) fn draw_menu(&mut self, menu: Menu, area: Rect, canvas: &mut Canvas) {
        let margin = Margin::new(1, 0);
        let preface = menu.preface.len() as u16;
        let room = usize::from(area.height.saturating_sub(preface));
        let rows = menu
            .rows
            .len()
            .min(room.saturating_sub(menu.details.len()).max(FEWEST_ROWS))
            .min(room);
        let is_spacious = rows > 0 && rows + menu.details.len() < room;
        let heights = [preface, rows as u16, is_spacious.into()].map(Constraint::Length);
        let [above, list, _, below] =
            Layout::vertical(heights.into_iter().chain([Constraint::Fill(1)])).areas(area);
        canvas.lines(above.inner(margin), menu.preface);
        if let State::Asking(picker) = &mut self.state
            && let Stage::Listing(listing) = picker.stage_mut()
            && rows > 0
        {
            listing.list.draw(menu.rows, list, canvas);
        }
        let is_cut = menu.details.len() > below.height.into();
        canvas.lines(below.inner(margin), menu.details);
        if is_cut {
            let border = Rect::new(area.x + 1, area.bottom(), area.width - 2, 1);
            canvas.line(border, Line::styled(" ? for the rest ", canvas.theme.dim));
        }
    }

    fn question_menu(&self, picker: &Picker, width: u16, theme: &Theme) -> Menu {
        let view = self.view();
        let prompt = text::capitalised(help::prompt(picker));
        let is_long = prompt.len() > LONG_PROMPT;
        let trail: Vec<_> = picker.trail().collect();
        let title = match picker.draft().actor() {
            _ if !trail.is_empty() => trail.join(" › ").into(),
            Some(actor) => orders_title(picker, actor, view, theme),
            None if is_long => names::seat(view, Some(picker.seat()), theme).into(),
            None => prompt.clone().into(),
        };
        let preface = (is_long && !picker.is_routine()).then(|| Line::styled(prompt, theme.strong));
        let (rows, details) = match picker.stage() {
            Stage::Listing(listing) => {
                let rows = listing
                    .rows
                    .iter()
                    .map(|row| row_line(row, view, width - List::MARGIN, theme));
                (
                    rows.collect(),
                    listing_details(picker, listing, view, theme),
                )
            }
            Stage::Pointing(pointing) => (
                Vec::new(),
                self.pointing_details(picker, pointing, width, theme),
            ),
        };
        Menu {
            title,
            preface: wrapped(preface, width),
            rows,
            details: wrapped(details, width),
        }
    }

    fn pointing_details(
        &self,
        picker: &Picker,
        pointing: &Pointing,
        width: u16,
        theme: &Theme,
    ) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        let picked = pointing.outcome.as_ref().ok().map(|(cell, _)| *cell);
        match &pointing.outcome {
            _ if pointing.is_at_rest() => {
                lines.push(Line::styled("Point with the arrows.", theme.dim))
            }
            Err(why) => lines.push(Line::styled(text::capitalised(why), theme.bad)),
            Ok((cell, _)) if *cell != pointing.cursor => lines.push(Line::styled(
                format!("As near as it gets: {cell}"),
                theme.warning,
            )),
            Ok(_) => {}
        }
        lines.extend(preview_lines(picker, self.view(), theme));
        lines.extend(
            self.lens
                .onlookers
                .as_ref()
                .map(|seen| sight_line(seen, self.view(), theme)),
        );
        if let Some(spots) = pointing.draft.spots() {
            let is_used = |&(index, _): &(usize, _)| spots.cells_in(index).next().is_some();
            for (index, band) in spots.bands().iter().enumerate().filter(is_used) {
                let shade = band_shade(&pointing.draft, index);
                let sample = Span::styled(
                    format!("{} ", theme.glyphs.shade(shade)),
                    theme.shade(shade),
                );
                let is_picked = picked.and_then(|cell| spots.band_index(cell)) == Some(index);
                let (pointer, style) = if is_picked {
                    ("▸", theme.strong)
                } else {
                    (" ", theme.dim)
                };
                let label = Span::styled(format!("{pointer}{}", band.label), style);
                lines.extend(text::hang(vec![sample, label], width - 2, 3));
            }
        }
        lines.extend(refinements(picker, theme));
        lines
    }
}

/// Such as `Orders for a · 1 of 5`.
fn orders_title(picker: &Picker, actor: Subject, view: &View, theme: &Theme) -> Line<'static> {
    let id = Span::styled(
        actor.to_string(),
        names::styles(view.owner(actor), theme).name,
    );
    let place = picker
        .place_among_actors(view)
        .filter(|&(_, count)| count > 1);
    let place =
        place.map(|(at, count)| Span::styled(format!(" · {at} of {count}"), theme.dim.not_bold()));
    ["Orders for ".into(), id]
        .into_iter()
        .chain(place)
        .collect()
}

fn wrapped(lines: impl IntoIterator<Item = Line<'static>>, width: u16) -> Vec<Line<'static>> {
    lines
        .into_iter()
        .flat_map(|line| text::hang(line, width - 2, 1))
        .collect()
}

fn row_line(row: &Row, view: &View, width: u16, theme: &Theme) -> Line<'static> {
    let label: Line = match (&row.word, row.label.as_ref()) {
        (Some(Word::Subject(subject)), "") => names::subject(view, *subject, theme),
        (Some(Word::Subject(subject @ (Subject::Unit(_) | Subject::Model(_)))), label)
            if !label.starts_with(&format!("{subject} ")) =>
        {
            let id = Span::styled(
                subject.to_string(),
                names::styles(view.owner(*subject), theme).name,
            );
            vec![id, format!(" {label}").into()].into()
        }
        (Some(word), "") => word.to_string().into(),
        (_, label) => label.to_owned().into(),
    };
    let key = Line::styled(format!("{} ", row.key.unwrap_or(' ')), theme.key);
    if let Leads::Nowhere(why) = &row.leads {
        let label = text::concat([
            key,
            label.style(theme.dim),
            Line::styled(format!(": {why}"), theme.border),
        ]);
        return text::fit(label, width);
    }
    let forecast = row
        .likely()
        .and_then(Draft::preview)
        .and_then(|preview| preview.forecast);
    let odds = forecast.map(|it| Span::styled(format!("{} ", odds(it)), theme.good));
    let cost = Span::styled(format!("{} ", row.cost), theme.dim);
    let widest = width * 3 / 5;
    let room = usize::from(widest).saturating_sub(odds.as_ref().map_or(0, Span::width));
    let cost =
        Some(cost).filter(|cost| !row.cost.is_empty() && (odds.is_none() || cost.width() <= room));
    let figures: Line = cost.into_iter().chain(odds).collect();
    text::spread(
        text::concat([key, label]),
        text::fit(figures, widest),
        width,
    )
}

/// Ground that can only be aimed at is marked more faintly than ground that can be walked to.
pub fn band_shade(draft: &Draft, band: usize) -> Shade {
    Shade::Reach(if is_travel(draft) {
        band.min(2) as u8
    } else {
        2
    })
}
