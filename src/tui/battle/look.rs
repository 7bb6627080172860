//! A free cursor for looking round the table, with a ruler from its anchor.

use ratatui::text::{Line, Span};

use super::picker::round;
use crate::engine::View;
use crate::table::{Cell, Obstacle, Optics, Percent, Sighting};
use crate::tui::board::Eyes;
use crate::tui::theme::Theme;

pub struct Look {
    pub cursor: Cell,
    /// Where the ruler starts.
    pub anchor: Cell,
}

impl Look {
    /// Goes to the next unit on the table, or the one before.
    pub fn cycle(&mut self, forward: bool, view: &View) {
        let at = view.model_at(self.cursor).map(|model| model.unit.index());
        let mut units = round(at, forward, view.units().len()).map(|index| view.units()[index].id);
        let next = units.find_map(|unit| view.members_on_table(unit).next());
        self.cursor = next.map_or(self.cursor, |model| model.base.at);
    }

    pub fn is_in_sight(&self, view: &View, optics: &Optics) -> bool {
        Eyes::at(self.anchor, view, optics)
            .look_at(self.cursor)
            .is_some()
    }

    pub fn reading(&self, view: &View, optics: &Optics, theme: &Theme) -> Vec<Line<'static>> {
        if self.anchor == self.cursor {
            return vec![Line::styled(
                "Move the cursor to measure from here.",
                theme.dim,
            )];
        }
        let name = |cell| {
            view.model_at(cell)
                .map_or_else(|| Cell::to_string(&cell), |it| it.id.to_string())
        };
        let eyes = Eyes::at(self.anchor, view, optics);
        let range = vec![
            format!("{} to {}  ", name(self.anchor), name(self.cursor)).into(),
            Span::styled(eyes.range_to(self.cursor).to_string(), theme.strong),
            Span::styled(" edge to edge", theme.dim),
        ];
        let sight = match eyes.look_at(self.cursor) {
            None => Line::styled("Out of sight", theme.bad),
            Some(sighting) => sight_line(&sighting, theme),
        };
        vec![
            range.into(),
            sight,
            Line::styled("Models in the way are not counted.", theme.dim),
        ]
    }
}

fn sight_line(sighting: &Sighting, theme: &Theme) -> Line<'static> {
    let obstacles = sighting.obstructions().filter_map(|it| match it.obstacle {
        Obstacle::Terrain(terrain) => Some(terrain),
        _ => None,
    });
    let mut between: Vec<_> = obstacles
        .chain(sighting.areas().iter().map(|(area, _)| *area))
        .map(|it| it.name())
        .collect();
    between.sort_unstable();
    between.dedup();
    let past = if between.is_empty() {
        String::new()
    } else {
        format!(", past {}", between.join(", "))
    };
    match sighting.shows() {
        Percent::ALL => Line::styled(format!("In full sight{past}"), theme.good),
        Percent(share) => Line::styled(format!("{share}% in sight{past}"), theme.warning),
    }
}
