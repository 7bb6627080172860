//! A player's own maps, and then those that are built in.

use std::path::Path;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Entry, Shelf, Wording};
use crate::files::{self, Home, assets};
use crate::table::Map;
use crate::tui::editor::{Editor, NewMap};
use crate::tui::preview;
use crate::tui::screen::{Context, Transition};
use crate::tui::theme::Theme;
use crate::tui::widgets::Canvas;
use crate::tui::workpiece::{Original, Work};

pub struct Maps;

impl Shelf for Maps {
    type Item = Map;
    /// With why it cannot be played, if it cannot.
    type Whole = (Map, Option<String>);

    fn wording(&self) -> Wording {
        Wording {
            title: "Maps",
            thing: "map",
            verb: "edit",
        }
    }

    fn entries(&self, home: &Home) -> Vec<Entry<Map>> {
        let stock = assets::built_in("maps")
            .into_iter()
            .map(|(_, map)| Entry::built_in(&map));
        files::ron_files(&home.maps())
            .into_iter()
            .map(Entry::own)
            .chain(stock)
            .collect()
    }

    fn describe(map: &Map, theme: &Theme) -> Vec<Line<'static>> {
        let words = format!(
            "{}\" × {}\"  {}",
            map.width(),
            map.depth(),
            map.description()
        );
        vec![Line::styled(words, theme.dim)]
    }

    fn read(map: &Map) -> anyhow::Result<Self::Whole> {
        Ok((map.clone(), map.playable().err().map(|why| why.to_string())))
    }

    fn draw((map, fault): &Self::Whole, area: Rect, canvas: &mut Canvas) {
        let inside = canvas.panel(area, preview::map_title(map));
        let words = match fault {
            Some(why) => Line::styled(format!("It cannot be played: {why}."), canvas.theme.bad),
            None => Line::styled(map.description(), canvas.theme.dim),
        };
        preview::draw_map(map, preview::above(vec![words], inside, canvas), canvas);
    }

    fn open(
        &self,
        (map, _): &Self::Whole,
        path: Option<&Path>,
        _: &mut Context,
    ) -> anyhow::Result<Transition> {
        Ok(Transition::push(Editor::new(Work::on(
            map.clone(),
            Original::at(path),
        ))))
    }

    fn create(&self, _: &mut Context) -> Transition {
        Transition::push(NewMap::default())
    }

    fn rename(path: &Path, name: &str) -> anyhow::Result<()> {
        Work::<Map>::rename_file(path, name)
    }
}
