//! The log: its last lines under the table, and all of it on a page that opens to the dice.

use std::collections::BTreeSet;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};

use super::{glossary_lines, names};
use crate::engine::{Entry, EntryKind, Rulebook};
use crate::tui::keys::{Key, Keymap, Step};
use crate::tui::screen::{Context, Input, Mouse, Screen, Transition};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Canvas, List, text};

/// The latest entries, the last at the bottom.
pub fn draw_log_tail(entries: &[Entry], area: Rect, canvas: &mut Canvas) {
    let (theme, height) = (canvas.theme, usize::from(area.height));
    let mut rows: Vec<Line> = Vec::new();
    for (age, entry) in entries.iter().rev().enumerate().take(height) {
        let line = entry_line(entry, "•", theme);
        let line = if age == 0 {
            line
        } else {
            line.style(theme.dim)
        };
        let room = height - rows.len();
        let mut wrapped = text::hang(line.clone(), area.width, 2);
        if wrapped.len() > room && age > 0 {
            wrapped = vec![line];
        }
        rows.splice(..0, wrapped.into_iter().take(room));
    }
    canvas.lines(area, rows);
}

fn entry_line(entry: &Entry, bullet: &'static str, theme: &Theme) -> Line<'static> {
    let text = entry.text.clone();
    match entry.kind {
        EntryKind::Turn | EntryKind::Verdict => {
            Span::styled(format!("── {text} ──"), theme.heading).into()
        }
        EntryKind::Phase => Span::styled(format!("─ {text}"), theme.heading.not_bold()).into(),
        EntryKind::Action(_) | EntryKind::Remark | EntryKind::TurnLimit => {
            let style = entry
                .seat
                .map_or(theme.dim, |seat| names::styles(Some(seat), theme).name);
            vec![Span::styled(bullet, style), " ".into(), text.into()].into()
        }
    }
}

/// The log opens at the latest dice if no more rows than these have followed them.
const NEAR_THE_END: usize = 3;

/// The whole log.
pub struct LogScreen {
    entries: Vec<Entry>,
    rulebook: &'static Rulebook,
    opened: BTreeSet<usize>,
    /// Counts rows: each entry, and each detail of an open one.
    list: List,
}

#[derive(Debug, Clone, Copy)]
pub enum Reading {
    Step(Step),
    Toggle,
    Close,
}

impl LogScreen {
    /// It begins at the end, with the last entry that has details open.
    pub fn new(entries: &[Entry], rulebook: &'static Rulebook) -> Self {
        let last = entries.iter().rposition(|entry| !entry.details.is_empty());
        let mut screen = Self {
            entries: entries.to_vec(),
            rulebook,
            opened: last.into_iter().collect(),
            list: List::default(),
        };
        let rows = screen.rows();
        let open = rows.iter().rposition(|(_, detail)| detail.is_some());
        let end = rows.len().saturating_sub(1);
        screen.list = List::at(
            open.filter(|open| end - open <= NEAR_THE_END)
                .unwrap_or(end),
        );
        screen
    }

    /// An entry's index, and for a detail its words.
    fn rows(&self) -> Vec<(usize, Option<&str>)> {
        let rows = self.entries.iter().enumerate().flat_map(|(index, entry)| {
            let details = entry
                .details
                .iter()
                .filter(move |_| self.opened.contains(&index));
            [(index, None)]
                .into_iter()
                .chain(details.map(move |it| (index, Some(it.as_str()))))
        });
        rows.collect()
    }

    fn chosen(&self) -> Option<usize> {
        self.rows().get(self.list.selected).map(|&(index, _)| index)
    }

    fn toggle(&mut self, index: usize) {
        if !self.opened.remove(&index) {
            self.opened.insert(index);
        }
        let rows = self.rows();
        let last = rows.iter().rposition(|&(entry, _)| entry == index);
        self.list.selected = last.unwrap_or(0);
    }
}

impl Screen for LogScreen {
    type Action = Reading;

    fn keys(&self) -> Keymap<Reading> {
        Keymap::new()
            .hint(Key::ENTER, Reading::Toggle, "open or fold the dice")
            .hint(Key::ESC, Reading::Close, "back")
            .list(Reading::Step, "move through the log")
            .alias(Key::SPACE, Reading::Toggle)
            .alias('q', Reading::Close)
            .alias('b', Reading::Close)
    }

    fn act(&mut self, action: Reading, _: &mut Context) -> Transition {
        match (action, self.chosen()) {
            (Reading::Close, _) => return Transition::Pop,
            (Reading::Step(step), _) => self.list.step(step, self.rows().len()),
            (Reading::Toggle, Some(index)) => self.toggle(index),
            (Reading::Toggle, None) => {}
        }
        Transition::Stay
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Transition {
        match input {
            Input::Mouse(Mouse::RightClick, _) => Transition::Pop,
            _ if self.list.mouse(&input, self.rows().len()) => self.act(Reading::Toggle, cx),
            _ => Transition::Stay,
        }
    }

    fn prompt(&self, _: &Theme) -> Line<'static> {
        match self.chosen().map(|index| self.entries[index].turn) {
            Some(turn @ 1..) => format!("The log, turn {turn}.").into(),
            _ => "The log.".into(),
        }
    }

    fn help(&self, theme: &Theme) -> Vec<Line<'static>> {
        let terms = self
            .chosen()
            .into_iter()
            .flat_map(|index| &self.entries[index].terms);
        glossary_lines(self.rulebook, terms, theme)
    }

    fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
        let theme = canvas.theme;
        let inside = canvas.panel(area, "Battle log");
        let width = inside.width - List::MARGIN;
        let row = |(index, detail): (usize, Option<&str>)| -> Text {
            let entry = &self.entries[index];
            let bullet = match (entry.details.is_empty(), self.opened.contains(&index)) {
                (true, _) => "•",
                (false, true) => "▾",
                (false, false) => "+",
            };
            let line = detail.map_or_else(
                || entry_line(entry, bullet, theme),
                |detail| Line::styled(format!("    {detail}"), theme.dim),
            );
            text::hang(line, width, 2).into()
        };
        let rows: Vec<Text> = self.rows().into_iter().map(row).collect();
        self.list.draw(rows, inside, canvas);
    }
}
