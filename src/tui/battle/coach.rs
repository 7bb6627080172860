//! Advice beside the game, as a guided battle gives it.

use ratatui::text::{Line, Span};

use crate::engine::Game;
use crate::table::Cell;
use crate::tui::theme::Theme;

pub trait Coach {
    /// Called after every change of the game.
    fn advise(&mut self, game: &Game) -> Option<Advice>;
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Advice {
    pub title: String,
    /// Up to three rows. Keys are written in brackets: `[Enter]`.
    pub words: String,
    /// To light on the table.
    pub cells: Vec<Cell>,
}

impl Advice {
    pub(super) fn line(&self, theme: &Theme) -> Line<'static> {
        let parts = self.words.split(['[', ']']).enumerate();
        let span = |(index, part): (usize, &str)| match index % 2 {
            0 => Span::raw(part.to_owned()),
            _ => Span::styled(part.to_owned(), theme.key),
        };
        parts.map(span).collect()
    }
}
