//! What is kept on disk or built in, as a list with a picture: games, forces and maps.

mod forces;
mod games;
mod maps;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Text};

use super::keys::{Key, Keymap, Step};
use super::preview;
use super::screen::{AnyScreen, Context, Input, Screen, Transition};
use super::theme::Theme;
use super::widgets::{Canvas, Dialog, List, Page, TextDialog, text};
use super::workpiece::{Workpiece, read_name};
use crate::files::{self, Home};
use crate::report::counted;

pub use forces::{Forces, built_in_forces};
pub use games::Games;
pub use maps::Maps;

/// One kind of thing that a [`Library`] lists.
pub trait Shelf: 'static {
    /// As much as its row needs.
    type Item;
    /// All of it, read only when its row is chosen.
    type Whole;

    fn wording(&self) -> Wording;

    fn entries(&self, home: &Home) -> Vec<Entry<Self::Item>>;

    /// What its row says under its name.
    fn describe(item: &Self::Item, theme: &Theme) -> Vec<Line<'static>>;

    fn read(item: &Self::Item) -> anyhow::Result<Self::Whole>;

    fn draw(whole: &Self::Whole, area: Rect, canvas: &mut Canvas);

    /// `path` is none for one that is built in.
    fn open(
        &self,
        whole: &Self::Whole,
        path: Option<&Path>,
        cx: &mut Context,
    ) -> anyhow::Result<Transition>;

    /// The screen that makes a new one.
    fn create(&self, cx: &mut Context) -> Transition;

    /// What can still be done with a file that cannot be read, if anything.
    fn salvage(_path: &Path, _: &mut Context) -> Option<AnyScreen> {
        None
    }

    fn rename(path: &Path, name: &str) -> anyhow::Result<()>;

    fn delete(path: &Path) -> anyhow::Result<()> {
        Ok(fs::remove_file(path)?)
    }
}

pub struct Wording {
    pub title: &'static str,
    /// Such as `game`.
    pub thing: &'static str,
    /// What Enter does.
    pub verb: &'static str,
}

pub struct Entry<T> {
    pub name: String,
    /// None for one that is built in.
    pub path: Option<PathBuf>,
    /// At the far end of its row, such as its date.
    pub note: String,
    /// Why it cannot be read, if it cannot.
    pub item: Result<T, String>,
}

impl<T: Workpiece> Entry<T> {
    /// A file that cannot be read goes by the file's name.
    fn own(path: PathBuf) -> Self {
        let item = files::read_ron::<T>(&path).map_err(|error| error.to_string());
        Self {
            name: item
                .as_ref()
                .map_or_else(|_| files::stem(&path), |it| it.name().to_owned()),
            path: Some(path),
            note: "yours".to_owned(),
            item,
        }
    }

    fn built_in(item: &T) -> Self {
        Self {
            name: item.name().to_owned(),
            path: None,
            note: String::new(),
            item: Ok(item.clone()),
        }
    }
}

pub struct Library<S: Shelf> {
    shelf: S,
    entries: Vec<Entry<S::Item>>,
    list: List,
    /// The entry that was read last, by its place in the list.
    read: Option<(usize, Result<S::Whole, String>)>,
}

#[derive(Debug, Clone)]
pub enum Action {
    Step(Step),
    Open,
    Create,
    AskName,
    Rename(String),
    AskDelete,
    Delete,
    Keep,
    Leave,
}

impl<S: Shelf> Library<S> {
    pub fn new(shelf: S, home: &Home) -> Self {
        Self {
            entries: shelf.entries(home),
            shelf,
            list: List::default(),
            read: None,
        }
    }

    fn chosen(&self) -> Option<&Entry<S::Item>> {
        self.entries.get(self.list.selected)
    }

    /// None until the chosen entry has been read.
    fn whole(&self) -> Option<&Result<S::Whole, String>> {
        let (index, whole) = self.read.as_ref()?;
        (*index == self.list.selected).then_some(whole)
    }

    fn read_chosen(&mut self) {
        if let (Some(entry), None) = (self.chosen(), self.whole()) {
            let item = entry.item.as_ref().map_err(String::clone);
            let whole = item.and_then(|item| S::read(item).map_err(|error| format!("{error:#}")));
            self.read = Some((self.list.selected, whole));
        }
    }

    /// Lists the shelf again. The choice goes to a file that was not there before, or else stays
    /// on the same one.
    fn refresh(&mut self, home: &Home) {
        let chosen = self.chosen().and_then(|entry| entry.path.clone());
        let before = std::mem::replace(&mut self.entries, self.shelf.entries(home));
        let before: BTreeSet<_> = before.into_iter().map(|entry| entry.path).collect();
        let mut paths = self.entries.iter().map(|entry| &entry.path);
        let newcomer = paths.clone().position(|path| !before.contains(path));
        let index = newcomer.or_else(|| paths.position(|path| chosen.is_some() && *path == chosen));
        self.list.selected = index
            .unwrap_or(self.list.selected)
            .min(self.entries.len().saturating_sub(1));
        self.read = None;
    }

    fn try_to(&mut self, action: Action, cx: &mut Context) -> anyhow::Result<Transition> {
        let name = self
            .chosen()
            .map(|entry| entry.name.clone())
            .unwrap_or_default();
        let path = self.chosen().and_then(|entry| entry.path.clone());
        match (action, path) {
            (Action::Step(step), _) => self.list.step(step, self.entries.len()),
            (Action::Leave, _) => return Ok(Transition::Pop),
            (Action::Create, _) => return Ok(self.shelf.create(cx)),
            (Action::Open, path) => return self.open(path.as_deref(), cx),
            (Action::AskName, _) => return Ok(Transition::push(ask_name(name))),
            (Action::AskDelete, _) => return Ok(Transition::push(ask_to_delete(&name))),
            (Action::Keep, _) | (_, None) => {}
            (Action::Rename(name), Some(path)) => {
                S::rename(&path, &name).map(|()| self.refresh(&cx.home))?
            }
            (Action::Delete, Some(path)) => S::delete(&path).map(|()| self.refresh(&cx.home))?,
        }
        Ok(Transition::Stay)
    }

    fn open(&mut self, path: Option<&Path>, cx: &mut Context) -> anyhow::Result<Transition> {
        self.read_chosen();
        match self.whole() {
            Some(Ok(whole)) => self.shelf.open(whole, path, cx),
            Some(Err(why)) => match path.and_then(|path| S::salvage(path, cx)) {
                Some(screen) => Ok(Transition::Push(screen)),
                None => anyhow::bail!("{why}"),
            },
            None => Ok(Transition::Stay),
        }
    }
}

fn row<S: Shelf>(entry: &Entry<S::Item>, width: u16, theme: &Theme) -> Text<'static> {
    let name = Line::styled(entry.name.clone(), theme.strong);
    let first = text::spread(name, Line::styled(entry.note.clone(), theme.dim), width);
    let rest = match &entry.item {
        Ok(item) => S::describe(item, theme),
        Err(_) => vec![Line::styled("cannot be read", theme.bad)],
    };
    let rest = rest
        .into_iter()
        .map(|line| text::concat([" ".into(), line]));
    [first].into_iter().chain(rest).collect()
}

fn ask_name(name: String) -> TextDialog<Action> {
    TextDialog::new("Rename", name, |name| read_name(name).map(Action::Rename))
}

fn ask_to_delete(name: &str) -> Dialog<Action> {
    Dialog::new("Delete")
        .saying(format!("Delete {name}? It cannot be brought back."))
        .choice("Keep it", Action::Keep)
        .choice("Delete it", Action::Delete)
}

impl<S: Shelf> Screen for Library<S> {
    type Action = Action;

    fn keys(&self) -> Keymap<Action> {
        let is_own = self.chosen().is_some_and(|entry| entry.path.is_some());
        Keymap::new()
            .when(self.chosen().is_some(), |keys| {
                keys.hint(Key::ENTER, Action::Open, self.shelf.wording().verb)
            })
            .hint(Key::ESC, Action::Leave, "back")
            .alias('q', Action::Leave)
            .hint('n', Action::Create, "new")
            .when(is_own, |keys| {
                keys.hint('r', Action::AskName, "rename")
                    .hint('d', Action::AskDelete, "delete")
                    .alias(Key::DELETE, Action::AskDelete)
            })
            .list(Action::Step, "choose")
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Transition {
        let refusal = |error| Transition::push(Page::error("That cannot be done", error));
        self.try_to(action, cx).unwrap_or_else(refusal)
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Transition {
        if self.list.mouse(&input, self.entries.len()) {
            return self.act(Action::Open, cx);
        }
        Transition::Stay
    }

    fn alarm(&self) -> Option<Duration> {
        (self.chosen().is_some() && self.whole().is_none()).then_some(Duration::ZERO)
    }

    fn tick(&mut self, _: Duration, _: &mut Context) -> Transition {
        self.read_chosen();
        Transition::Stay
    }

    fn uncovered(&mut self, cx: &mut Context) {
        self.refresh(&cx.home);
    }

    fn prompt(&self, _: &Theme) -> Line<'static> {
        match self.chosen() {
            Some(_) => format!("Choose a {}.", self.shelf.wording().thing).into(),
            None => Line::default(),
        }
    }

    fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
        let (theme, Wording { title, thing, .. }) = (canvas.theme, self.shelf.wording());
        let count = counted(self.entries.len(), thing);
        let [left, right] = preview::page(title, count, 40, area, canvas);
        if self.entries.is_empty() {
            let heading = Line::styled(format!("No {thing} is waiting here yet."), theme.strong);
            let cure = Line::styled("Press n to start one.", theme.dim);
            return canvas.centred(left.union(right).inner(Margin::new(2, 0)), [heading, cure]);
        }
        let inside = canvas.panel(left, "");
        let width = inside.width - List::MARGIN - 1;
        self.list.draw(
            self.entries
                .iter()
                .map(|entry| row::<S>(entry, width, theme)),
            inside,
            canvas,
        );
        match self.whole() {
            Some(Ok(whole)) => S::draw(whole, right, canvas),
            Some(Err(why)) => {
                preview::draw_fault(why, canvas.panel(right, "It cannot be read"), canvas)
            }
            None => drop(canvas.panel(right, "")),
        }
    }
}
