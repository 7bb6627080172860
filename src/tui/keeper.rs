//! Keeping a game or a campaign on disk, and saying how that is going.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ratatui::text::Line;

use super::screen::{Parting, Waker};
use super::theme::Theme;
use super::widgets::{Dialog, TextDialog};
use crate::engine::{Game, Playable};
use crate::id::printable;
use crate::save::{SaveError, SaveFile, SaveState, Saved, Saver};

/// Clones share one file, as a campaign and its battle do. The last to go unlocks it.
#[derive(Clone)]
pub struct Keeper(Rc<RefCell<Kept>>);

struct Kept {
    saver: Saver,
    latest: Saved,
}

impl Keeper {
    /// Nothing is written until something is kept.
    pub fn new(file: SaveFile, latest: Saved, waker: Waker) -> Self {
        let saver = Saver::start(file, move || waker.wake());
        Self(Rc::new(RefCell::new(Kept { saver, latest })))
    }

    pub fn path(&self) -> PathBuf {
        self.0.borrow().saver.path().to_owned()
    }

    /// What was last kept, whether or not it has reached the disk.
    pub fn latest(&self) -> Saved {
        self.0.borrow().latest.clone()
    }

    pub fn is_campaign(&self) -> bool {
        self.0.borrow().latest.campaign().is_some()
    }

    /// Returns at once.
    pub fn keep(&self, saved: Saved) {
        let mut kept = self.0.borrow_mut();
        kept.saver.save(&saved);
        kept.latest = saved;
    }

    /// Keeps a game by itself, or as the current one of its campaign.
    pub fn keep_game(&self, game: &Game) {
        let mut saved = self.latest();
        saved.game_mut().clone_from(game);
        self.keep(saved);
    }

    pub fn move_to(&self, path: &Path) -> Result<(), SaveError> {
        let Kept { saver, latest } = &mut *self.0.borrow_mut();
        saver.save_as(path, latest)
    }

    pub fn failure(&self) -> Option<String> {
        match self.0.borrow().saver.state() {
            SaveState::Failed(cause) => Some(cause),
            SaveState::Saved | SaveState::Saving => None,
        }
    }

    /// For the top line.
    pub fn state(&self, theme: &Theme) -> Line<'static> {
        match self.0.borrow().saver.state() {
            SaveState::Saved => Line::styled(" saved", theme.dim),
            SaveState::Saving => Line::styled("saving", theme.dim),
            SaveState::Failed(_) => Line::styled(" NOT SAVED ", theme.bad.reversed()),
        }
    }

    /// Waits for the disk, and tries once more if the last save failed.
    pub fn flush(&self) -> Result<(), String> {
        let Kept { saver, latest } = &*self.0.borrow();
        if saver.flush() != SaveState::Saved {
            saver.save(latest);
            saver.flush();
        }
        self.failure().map_or(Ok(()), Err)
    }

    /// None if leaving would lose nothing.
    pub fn objection_to_leaving<A: Clone + 'static>(
        &self,
        elsewhere: A,
        abandon: A,
    ) -> Option<Dialog<A>> {
        let dialog = Dialog::new("The game is not saved").saying(self.flush().err()?);
        let dialog = dialog.choice("Save it elsewhere", elsewhere);
        Some(dialog.choice("Leave, and lose what is not saved", abandon))
    }

    /// Asks for the path to [move to](Self::move_to).
    pub fn ask_where<A: 'static>(&self, reply: fn(PathBuf) -> A) -> TextDialog<A> {
        let read = move |path: &str| match path {
            "" => Err("Give a file name.".to_owned()),
            path => Ok(reply(path.into())),
        };
        let dialog = TextDialog::new("Save elsewhere", self.path().display().to_string(), read);
        dialog.saying("From now on the game is kept in this file.")
    }

    /// Flushes, and returns what to print once the screen has gone.
    pub fn farewell(&self) -> Parting {
        let path = quoted(&printable(&self.path().to_string_lossy()));
        let is_over = self.0.borrow().latest.outcome().is_some();
        match self.flush() {
            Err(cause) => Err(format!("The game could not be saved: {cause}")),
            Ok(()) if is_over => Ok(format!(
                "The game is over. To watch it again: sandtable replay {path}"
            )),
            Ok(()) => Ok(format!(
                "The game is saved. To resume it: sandtable play {path}"
            )),
        }
    }
}

/// As a shell needs it.
fn quoted(path: &str) -> String {
    if path
        .chars()
        .all(|letter| letter.is_alphanumeric() || "/._-".contains(letter))
    {
        path.to_owned()
    } else if cfg!(windows) {
        format!("\"{path}\"")
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}

#[cfg(all(test, unix))]
#[test]
fn the_resuming_command_can_be_pasted_into_a_shell() {
    assert_eq!(quoted("saves/game-1.ron"), "saves/game-1.ron");
    assert_eq!(quoted("Red's war.ron"), r"'Red'\''s war.ron'");
}
