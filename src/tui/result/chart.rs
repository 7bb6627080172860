//! The score at the end of each turn, as a bar for each seat.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Bar, BarChart, BarGroup, Widget};

use crate::engine::{Seat, View};
use crate::force::Points;
use crate::tui::board::names;
use crate::tui::widgets::Canvas;

const WIDEST_BAR: usize = 5;

/// Where the turns do not all fit, every second or third is drawn, and always the last.
pub fn draw(scores: &[Vec<Points>], view: &View, area: Rect, canvas: &mut Canvas) {
    let theme = canvas.theme;
    if scores.iter().flatten().all(|score| score.0 <= 0) {
        return canvas.centred(area, [Line::styled("Nobody scored.", theme.dim)]);
    }
    let (seats, room) = (view.seats().count(), usize::from(area.width) + 1);
    let every = scores.len().div_ceil((room / (seats + 1)).max(1));
    let bar_width =
        ((room / scores.len().div_ceil(every)).saturating_sub(1) / seats).clamp(1, WIDEST_BAR);
    let has_figures = scores
        .iter()
        .flatten()
        .all(|it| it.to_string().len() <= bar_width);
    let bar = |(seat, score): (Seat, &Points)| {
        let style = Style::new().patch(names::styles(Some(seat), theme).name.not_bold());
        let initial =
            String::from_iter(view[seat].name.chars().next().filter(|it| !it.is_control()));
        let figure = Some(score.to_string()).filter(|_| has_figures);
        Bar::with_label(Line::styled(initial, style), score.0.max(0) as u64)
            .text_value(figure.unwrap_or_default())
            .style(style)
            .value_style(if score.0 > 0 { style.reversed() } else { style })
    };
    let is_drawn = |(index, _): &(usize, _)| (scores.len() - 1 - index).is_multiple_of(every);
    let groups = scores
        .iter()
        .enumerate()
        .filter(is_drawn)
        .map(|(index, scores)| {
            let bars: Vec<_> = view.seats().zip(scores).map(bar).collect();
            BarGroup::with_label(
                Line::styled((index + 1).to_string(), theme.dim).centered(),
                bars,
            )
        });
    BarChart::grouped(groups.collect::<Vec<_>>())
        .bar_width(bar_width as u16)
        .bar_gap(0)
        .group_gap(1)
        .render(area, canvas.buffer);
}
