//! Something that a player is making, such as a force or a map: its history, its name and its file.

use std::fs;
use std::path::{Path, PathBuf};

use ratatui::text::Line;
use serde::de::DeserializeOwned;

use super::keys::{Key, Keymap};
use super::screen::{Context, Transition};
use super::theme::Theme;
use super::widgets::{Dialog, Page, TextDialog};
use crate::files::{self, Home, assets};
use crate::id::{self, Id};

/// So many changes can be undone.
const HISTORY: usize = 500;

pub trait Workpiece: Clone + PartialEq + DeserializeOwned + 'static {
    fn name(&self) -> &str;

    fn named(self, name: String) -> Self;

    /// The folder for its kind, which is the same in a home as among the assets.
    fn shelf(&self) -> String;

    fn to_file(&self) -> String;
}

/// Where a workpiece came from.
pub enum Original {
    New,
    BuiltIn,
    File(PathBuf),
}

impl Original {
    /// With no path, it is built in.
    pub fn at(path: Option<&Path>) -> Self {
        path.map_or(Self::BuiltIn, |path| Self::File(path.to_owned()))
    }
}

pub struct Work<T> {
    now: T,
    undone: Vec<T>,
    before: Vec<T>,
    path: Option<PathBuf>,
    /// As it was when it was opened or last saved; none if it is new.
    kept: Option<T>,
}

/// What the keys of every editor do.
#[derive(Debug, Clone)]
pub enum Chore {
    Undo,
    Redo,
    AskName,
    Name(String),
    Save(Then),
    SaveAs(String, Then),
    Leave,
    Discard,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Then {
    Stay,
    Leave,
}

impl<T: Workpiece> Work<T> {
    pub fn on(piece: T, original: Original) -> Self {
        let (path, kept) = match original {
            Original::New => (None, None),
            Original::BuiltIn => (None, Some(piece.clone())),
            Original::File(path) => (Some(path), Some(piece.clone())),
        };
        Self {
            now: piece,
            undone: Vec::new(),
            before: Vec::new(),
            path,
            kept,
        }
    }

    /// Changes both the name in a file and the name of the file.
    pub fn rename_file(path: &Path, name: &str) -> anyhow::Result<()> {
        let piece = files::read_ron::<T>(path)?.named(name.to_owned());
        let renamed = files::file_for(files::folder_of(path), name);
        if renamed != path {
            refuse_if_taken::<T>(&renamed, &piece.shelf())?;
            fs::rename(path, &renamed)?;
        }
        Ok(files::write_text(&renamed, &piece.to_file())?)
    }

    pub fn now(&self) -> &T {
        &self.now
    }

    pub fn change(&mut self, piece: T) {
        if piece != self.now {
            self.before.push(std::mem::replace(&mut self.now, piece));
            self.before
                .drain(..self.before.len().saturating_sub(HISTORY));
            self.undone.clear();
        }
    }

    /// For the title bar.
    pub fn state(&self, theme: &Theme) -> Line<'static> {
        match (self.is_kept(), &self.path) {
            (false, _) => Line::styled("not saved", theme.warning),
            (true, Some(_)) => Line::styled("saved", theme.dim),
            (true, None) => Line::styled("built in", theme.dim),
        }
    }

    pub fn keys<A>(&self, keys: Keymap<A>, chore: fn(Chore) -> A) -> Keymap<A> {
        keys.hint('s', chore(Chore::Save(Then::Stay)), "save")
            .alias(Key::control('s'), chore(Chore::Save(Then::Stay)))
            .hint(Key::ESC, chore(Chore::Leave), "back")
            .alias('q', chore(Chore::Leave))
            .hint('u', chore(Chore::Undo), "undo")
            .key('U', chore(Chore::Redo), "redo")
            .key('N', chore(Chore::AskName), "change its name")
    }

    /// `reply` is how the screen's own actions hold a chore.
    pub fn tend<A: 'static>(
        &mut self,
        chore: Chore,
        reply: fn(Chore) -> A,
        cx: &Context,
    ) -> Transition {
        match chore {
            Chore::Undo => shift(&mut self.before, &mut self.now, &mut self.undone),
            Chore::Redo => shift(&mut self.undone, &mut self.now, &mut self.before),
            Chore::AskName => {
                let read = move |name: &str| Ok(reply(Chore::Name(read_name(name)?)));
                return Transition::push(TextDialog::new("Name", self.now.name(), read));
            }
            Chore::Name(name) => self.change(self.now.clone().named(name)),
            Chore::Save(then) => match self.path.clone() {
                Some(path) => return self.save(path, then),
                None => return Transition::push(self.ask_where(then, reply, &cx.home)),
            },
            Chore::SaveAs(name, then) => {
                let path = files::file_for(&self.folder(&cx.home), &name);
                self.change(self.now.clone().named(name));
                return self.save(path, then);
            }
            Chore::Leave if !self.is_kept() => {
                let dialog = Dialog::new("Not saved")
                    .choice("Save, and leave", reply(Chore::Save(Then::Leave)))
                    .choice("Leave without saving", reply(Chore::Discard));
                return Transition::push(dialog);
            }
            Chore::Discard => {
                self.kept = Some(self.now.clone());
                return Transition::Pop;
            }
            Chore::Leave => return Transition::Pop,
        }
        Transition::Stay
    }

    /// When the program is stopped with changes unsaved, they go to a file of their own.
    pub fn rescue(&self, cx: &mut Context) {
        if self.is_kept() || self.before.is_empty() {
            return;
        }
        let folder = self.folder(&cx.home);
        let names = (1..).map(|number| format!("Draft {number} of {}", self.now.name()));
        let mut drafts = names.map(|name| (files::file_for(&folder, &name), name));
        if let Some((path, name)) = drafts.find(|(path, _)| !path.exists()) {
            cx.farewell = Some(
                match files::write_text(&path, &self.now.clone().named(name).to_file()) {
                    Ok(()) => Ok(format!("What was not saved is kept in {}", path.display())),
                    Err(error) => Err(format!("What was not saved could not be kept: {error}")),
                },
            );
        }
    }

    fn folder(&self, home: &Home) -> PathBuf {
        home.path().join(self.now.shelf())
    }

    fn is_kept(&self) -> bool {
        self.kept.as_ref() == Some(&self.now)
    }

    fn ask_where<A: 'static>(
        &self,
        then: Then,
        reply: fn(Chore) -> A,
        home: &Home,
    ) -> TextDialog<A> {
        let (folder, shelf) = (self.folder(home), self.now.shelf());
        let words = format!("It will be kept in {}", folder.display());
        let read = move |name: &str| {
            let name = read_name(name)?;
            refuse_if_taken::<T>(&files::file_for(&folder, &name), &shelf)
                .map_err(|error| error.to_string())?;
            Ok(reply(Chore::SaveAs(name, then)))
        };
        let name = match &self.kept {
            Some(built_in) if built_in.name() == self.now.name() => {
                format!("My {}", built_in.name())
            }
            _ => self.now.name().to_owned(),
        };
        TextDialog::new("Save as", name, read).saying(words)
    }

    fn save(&mut self, path: PathBuf, then: Then) -> Transition {
        let text = self.now.to_file();
        // One that has outgrown a limit must not replace a file that can still be opened.
        if let Err(error) = files::from_ron::<T>(&text) {
            return Transition::push(Page::error("Not saved", error));
        }
        if let Err(error) = files::write_text(&path, &text) {
            return Transition::push(Page::error("Not saved", error));
        }
        (self.path, self.kept) = (Some(path), Some(self.now.clone()));
        match then {
            Then::Stay => Transition::Stay,
            Then::Leave => Transition::Pop,
        }
    }
}

fn shift<T>(from: &mut Vec<T>, now: &mut T, to: &mut Vec<T>) {
    to.extend(from.pop().map(|piece| std::mem::replace(now, piece)));
}

/// A file that is named as a built-in one would take its place in every game.
fn refuse_if_taken<T: Workpiece>(path: &Path, shelf: &str) -> anyhow::Result<()> {
    let id = Id::new(&files::stem(path));
    let is_built_in = assets::built_in::<T>(shelf)
        .iter()
        .any(|(known, _)| *known == id);
    anyhow::ensure!(!is_built_in, "a built-in one has that name; choose another");
    anyhow::ensure!(!path.exists(), "you have one of that name already");
    Ok(())
}

/// A name that a file can be called after.
pub fn read_name(typed: &str) -> Result<String, String> {
    const LONGEST: usize = 60;
    if typed.chars().count() > LONGEST {
        Err(format!("a name has at most {LONGEST} letters"))
    } else if typed.contains(char::is_alphanumeric) {
        Ok(id::printable(typed).into_owned())
    } else {
        Err("a name needs a letter or a digit".to_owned())
    }
}
