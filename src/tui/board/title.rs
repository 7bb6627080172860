//! The top line: the game, the turn and the score.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::names;
use crate::engine::{Seat, View};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Canvas, text};

/// `state` goes at the far right. Returns the area below.
pub fn draw_title(view: &View, rules: &str, state: Line, area: Rect, canvas: &mut Canvas) -> Rect {
    let theme = canvas.theme;
    let right = text::fit(
        text::concat([scores(view, theme), "   ".into(), state]),
        area.width * 2 / 3,
    );
    let room = usize::from(area.width).saturating_sub(right.width() + 3);
    let turn = match (view.turn(), view.last_turn()) {
        (0, _) => "Deployment".to_owned(),
        (turn, None) => format!("Turn {turn}"),
        (turn, Some(last)) => format!("Turn {turn} of {last}"),
    };
    let (scenario, _) = view.scenario();
    let phase = Some(view.phase()).filter(|phase| !phase.eq_ignore_ascii_case(&turn));
    let heading = |rules: &str, scenario: &str| {
        let parts = [
            Span::styled(rules.to_owned(), theme.heading),
            scenario.to_owned().into(),
            Span::styled(turn.clone(), theme.strong),
            phase.unwrap_or_default().to_owned().into(),
        ];
        let parts = parts.into_iter().filter(|part| !part.content.is_empty());
        let dot = Span::styled(" · ", theme.dim);
        parts
            .flat_map(|part| [dot.clone(), part])
            .skip(1)
            .collect::<Line>()
    };
    let fullest = [heading(rules, scenario), heading(rules, "")]
        .into_iter()
        .find(|it| it.width() <= room);
    canvas.title_bar(area, fullest.unwrap_or_else(|| heading("", "")), right)
}

fn scores(view: &View, theme: &Theme) -> Line<'static> {
    const LONGEST_NAME: u16 = 10;
    let name = |seat| text::fit(names::seat(view, Some(seat), theme), LONGEST_NAME);
    let score = |seat: Seat| Line::styled(view[seat].score.0.to_string(), theme.strong);
    let seats: Vec<Seat> = view.seats().collect();
    if let [one, other] = seats[..] {
        let (space, colon) = (|| " ".into(), " : ".into());
        return text::concat([
            name(one),
            space(),
            score(one),
            colon,
            score(other),
            space(),
            name(other),
        ]);
    }
    let sides = seats
        .into_iter()
        .flat_map(|seat| ["  ".into(), name(seat), " ".into(), score(seat)]);
    text::concat(sides.skip(1))
}
