//! The main menu.

mod diorama;
#[cfg(test)]
mod tests;

use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::keys::{Key, Keymap, Step};
use super::library::{Forces, Games, Library, Maps};
use super::reference::Reference;
use super::screen::{AnyScreen, Context, Input, Screen, Transition};
use super::setup::{NewGame, QuickBattle};
use super::theme::{Glyphs, Theme};
use super::widgets::{Canvas, List, Page, text};
use super::{settings, tutorial};
use crate::rules::RULEBOOKS;

pub use diorama::Diorama;

struct Entry {
    key: char,
    name: &'static str,
    about: &'static str,
    open: fn(&mut Context) -> anyhow::Result<AnyScreen>,
}

const ENTRIES: &[Entry] = &[
    Entry {
        key: 'b',
        name: "Quick battle",
        about: "Straight to the first move, against a friend or the computer.",
        open: |_| Ok(Box::new(QuickBattle::default())),
    },
    Entry {
        key: 'n',
        name: "New game",
        about: "Choose the rules, scenario, forces and table.",
        open: |cx| Ok(Box::new(NewGame::new(&cx.home))),
    },
    Entry {
        key: 'c',
        name: "Continue",
        about: "Every game is saved as you play. Take one up where you left it.",
        open: |cx| Ok(Box::new(Library::new(Games::ToContinue, &cx.home))),
    },
    Entry {
        key: 'r',
        name: "Replay",
        about: "Watch a battle again, and take over at any point.",
        open: |cx| Ok(Box::new(Library::new(Games::ToReplay, &cx.home))),
    },
    Entry {
        key: 'l',
        name: "Learn to play",
        about: "New here? A guided first battle, in about ten minutes.",
        open: tutorial::open,
    },
    Entry {
        key: 'g',
        name: "Campaign",
        about: "Start a run of battles, in which the survivors carry on.",
        open: |cx| Ok(Box::new(NewGame::campaign(&cx.home)?)),
    },
    Entry {
        key: 'f',
        name: "Forces",
        about: "Look through the armies, and build your own.",
        open: |cx| Ok(Box::new(Library::new(Forces, &cx.home))),
    },
    Entry {
        key: 'm',
        name: "Maps",
        about: "Look through the tables, and draw your own.",
        open: |cx| Ok(Box::new(Library::new(Maps, &cx.home))),
    },
    Entry {
        key: '/',
        name: "Reference",
        about: "Search the rules of every game.",
        open: |_| Ok(Box::new(Reference::new(&RULEBOOKS[0]))),
    },
    Entry {
        key: 's',
        name: "Settings",
        about: "Colours, glyphs, keys, animation and reactions.",
        open: settings::open,
    },
];

const LOGO: [&str; 3] = [
    "┏━┓┏━┓┏┓╻╺┳┓╺┳╸┏━┓┏┓ ╻  ┏━╸",
    "┗━┓┣━┫┃┗┫ ┃┃ ┃ ┣━┫┣┻┓┃  ┣╸ ",
    "┗━┛╹ ╹╹ ╹╺┻┛ ╹ ╹ ╹┗━┛┗━╸┗━╸",
];

const PLAIN_LOGO: [&str; 3] = [
    "===========================",
    "     S A N D T A B L E     ",
    "===========================",
];

const COLUMN: u16 = 29;

pub fn open(_: &mut Context) -> anyhow::Result<AnyScreen> {
    Ok(Box::new(Menu {
        list: List::default(),
        diorama: Diorama::default(),
    }))
}

struct Menu {
    list: List,
    diorama: Diorama,
}

#[derive(Debug, Clone, Copy)]
enum Action {
    Step(Step),
    Open(usize),
    Quit,
}

impl Menu {
    fn draw_column(&mut self, area: Rect, canvas: &mut Canvas) {
        let theme = canvas.theme;
        let heights = [4, ENTRIES.len() as u16, 3].map(Constraint::Length);
        let column = Layout::vertical(heights).flex(Flex::Center).spacing(2);
        let [title, entries, about] = column.areas(area);
        let logo = if theme.glyphs == Glyphs::Ascii {
            PLAIN_LOGO
        } else {
            LOGO
        };
        let logo = logo.map(|row| Line::styled(row, theme.heading));
        let motto = Line::styled("tabletop wargames, refereed", theme.dim);
        canvas.lines(
            title.inner(Margin::new(1, 0)),
            logo.into_iter().chain([motto]),
        );
        let row = |entry: &Entry| {
            let key = Span::styled(entry.key.to_string(), theme.key);
            text::spread(format!(" {}", entry.name), key, COLUMN - 2)
        };
        self.list.draw(ENTRIES.iter().map(row), entries, canvas);
        let words = Line::styled(ENTRIES[self.list.selected].about, theme.dim);
        canvas.wrapped(about.inner(Margin::new(1, 0)), [words]);
    }
}

impl Screen for Menu {
    type Action = Action;

    fn keys(&self) -> Keymap<Action> {
        let keys = Keymap::new()
            .hint(Key::ENTER, Action::Open(self.list.selected), "open")
            .hint('q', Action::Quit, "quit")
            .list(Action::Step, "choose")
            .alias(Key::TAB, Action::Step(Step::Next))
            .alias(Key::BACK_TAB, Action::Step(Step::Previous));
        let entries = ENTRIES.iter().enumerate();
        entries.fold(keys, |keys, (index, entry)| {
            keys.key(entry.key, Action::Open(index), entry.name)
        })
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Transition {
        match action {
            Action::Step(step) => {
                self.list.step(step, ENTRIES.len());
                Transition::Stay
            }
            Action::Open(index) => {
                self.list.selected = index;
                let entry = &ENTRIES[index];
                let refusal = |error| Transition::push(Page::error(entry.name, error));
                (entry.open)(cx).map_or_else(refusal, Transition::Push)
            }
            Action::Quit => Transition::Quit,
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Transition {
        if self.list.mouse(&input, ENTRIES.len()) {
            return self.act(Action::Open(self.list.selected), cx);
        }
        Transition::Stay
    }

    fn prompt(&self, theme: &Theme) -> Line<'static> {
        Line::styled(concat!("sandtable ", env!("CARGO_PKG_VERSION")), theme.dim)
    }

    fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
        let (width, height) = self.diorama.size();
        let widths = [Constraint::Length(COLUMN), Constraint::Max(width + 2)];
        let row = Layout::horizontal(widths).flex(Flex::SpaceEvenly);
        let [column, table] = row.spacing(1).areas(area);
        self.draw_column(column, canvas);
        let [table] = Layout::vertical([Constraint::Max(height + 2)])
            .flex(Flex::Center)
            .areas(table);
        let table = canvas.panel(table, "");
        self.diorama.draw(table, canvas);
    }
}
