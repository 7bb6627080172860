//! The map that is being drawn, and the tools beside it.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::{Editor, sample};
use crate::table::{Base, Cell, Figure, Length, Map, Optics, Sight};
use crate::tui::field::describe_tile;
use crate::tui::preview;
use crate::tui::theme::{Shade, Theme};
use crate::tui::widgets::{Canvas, text};

const PANEL: u16 = 27;

impl Editor {
    pub(super) fn draw_all(&mut self, area: Rect, canvas: &mut Canvas) {
        use Constraint::{Fill, Length};
        let theme = canvas.theme;
        let title = Line::styled(preview::map_title(self.work.now()), theme.heading);
        let body = canvas.title_bar(area, title, self.work.state(theme));
        let [table, panel] = Layout::horizontal([Fill(1), Length(PANEL)]).areas(body);
        let [table, status] = Layout::vertical([Fill(1), Length(1)]).areas(table);
        self.draw_table(table, canvas);
        canvas.line(status.inner(Margin::new(1, 0)), self.under_cursor(theme));
        let inside = canvas.panel(panel, "Tools");
        let tools = preview::above(vec![self.standing(theme)], inside, canvas);
        canvas.lines(tools.inner(Margin::new(1, 0)), self.tools(theme));
    }

    fn draw_table(&mut self, area: Rect, canvas: &mut Canvas) {
        let (map, selection) = (self.work.now(), self.selection());
        let mut painter = self.camera.draw(map, area, canvas);
        let (theme, shown) = (painter.theme, painter.viewport.shown);
        preview::draw_markings(map, &mut painter);
        if self.shows_sight {
            let is_hidden = |&cell: &Cell| !sees(map, self.cursor, cell);
            painter.wash(shown.cells().filter(is_hidden), Shade::Hidden);
        }
        if self.anchor.is_some() {
            painter.wash(selection.cells(), Shade::Reach(0));
        }
        for image in self.symmetry.images(self.cursor, map) {
            painter.tint(image, theme.path.reversed());
        }
        painter.cursor(self.cursor);
    }

    fn under_cursor(&self, theme: &Theme) -> Line<'static> {
        let map = self.work.now();
        let ground = map.tile(self.cursor).map(describe_tile).unwrap_or_default();
        let zone = map
            .zones()
            .iter()
            .position(|zone| zone.contains(self.cursor));
        let zone = zone.map(|index| format!(" · zone of seat {}", index + 1));
        let objective = map
            .objectives()
            .contains(&self.cursor)
            .then_some(" · objective");
        Line::from(vec![
            Span::styled(self.cursor.to_string(), theme.strong),
            format!(
                " {ground}{}{}",
                zone.unwrap_or_default(),
                objective.unwrap_or_default()
            )
            .into(),
        ])
    }

    fn tools(&self, theme: &Theme) -> Vec<Line<'static>> {
        let map = self.work.now();
        let lit = |words: String, is_lit| {
            Line::styled(words, if is_lit { theme.warning } else { theme.text })
        };
        let switch =
            |name: &str, is_on| lit(format!("{name}{}", if is_on { ": on" } else { "" }), is_on);
        let count = |name: &str, count: usize| lit(format!("{name}: {count}"), count > 0);
        let mirror = format!("mirror: {}", self.symmetry.name());
        let rows = [
            ("t", sample(self.brush, theme)),
            ("Space", "paint".into()),
            ("d", switch("draw", self.is_drawing)),
            ("v", switch("box", self.anchor.is_some())),
            ("f", "flood".into()),
            ("x", "clear".into()),
            ("+ -", "height".into()),
            ("b", "building".into()),
            ("m", lit(mirror, self.symmetry != Default::default())),
            ("1-4", count("zones", map.zones().len())),
            ("o", count("objectives", map.objectives().len())),
            ("e", switch("sight", self.shows_sight)),
            ("z", "zoom".into()),
        ];
        let row = |(key, line)| text::concat([text::pad(Line::styled(key, theme.key), 6), line]);
        rows.into_iter().map(row).collect()
    }

    fn standing(&self, theme: &Theme) -> Line<'static> {
        match (&self.refusal, self.verdict) {
            (Some(why), _) => Line::styled(format!("{}.", text::capitalised(why)), theme.bad),
            (None, Err(why)) => Line::styled(format!("Not playable: {why}."), theme.bad),
            (None, Ok(())) => Line::styled("It can be played.", theme.good),
        }
    }
}

/// Between two people standing, by the scenery alone and as no one rulebook has it.
fn sees(map: &Map, from: Cell, to: Cell) -> bool {
    let person = |cell| Figure::standing(map, Base::point(cell), Length::INCH);
    from == to || Sight::new(map, &Optics::PLAIN).sees(person(from), person(to))
}
