//! Offers the previous good save in place of a damaged one.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::save::{self, SaveError};
use crate::tui::keys::{Key, Keymap};
use crate::tui::screen::{Context, Screen, Transition};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Canvas, Page};

pub struct Recovery(pub SaveError);

pub enum Action {
    Recover,
    Leave,
}

impl Screen for Recovery {
    type Action = Action;

    fn keys(&self) -> Keymap<Action> {
        Keymap::new()
            .hint(Key::ENTER, Action::Recover, "go on from the save before")
            .hint(Key::ESC, Action::Leave, "leave it")
            .alias('q', Action::Leave)
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Transition {
        let path = &self.0.path;
        match action {
            Action::Leave => Transition::Pop,
            Action::Recover => match save::recover(path)
                .map_err(Into::into)
                .and_then(|_| super::open(path, cx))
            {
                Ok(battle) => Transition::Replace(battle),
                Err(error) => Transition::push(Page::error("It cannot be recovered", error)),
            },
        }
    }

    fn prompt(&self, _: &Theme) -> Line<'static> {
        "This save is damaged.".into()
    }

    fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
        let lines = [
            Line::styled(self.0.to_string(), canvas.theme.bad),
            Line::default(),
            "The save before it is sound. If you go on from there, the damaged file is kept beside it.".into(),
        ];
        let inside = canvas.popup(area, (66, 10), "A damaged save");
        canvas.centred(inside, lines);
    }
}
