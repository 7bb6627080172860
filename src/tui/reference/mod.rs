//! Every rule of every game in a few lines, found by typing.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::keys::{Key, Keymap, Step};
use super::preview::short_name;
use super::screen::{Context, Input, Screen, Transition};
use super::theme::Theme;
use super::widgets::{Canvas, LineEditor, List, text};
use crate::engine::{GlossaryEntry, Rulebook};
use crate::rules::RULEBOOKS;

pub struct Reference {
    rulebook: &'static Rulebook,
    search: LineEditor,
    list: List,
}

#[derive(Debug, Clone, Copy)]
pub enum Action {
    Step(Step),
    /// So many games on.
    Turn(usize),
    Clear,
    Leave,
}

impl Reference {
    pub fn new(rulebook: &'static Rulebook) -> Self {
        Self {
            rulebook,
            search: LineEditor::default(),
            list: List::default(),
        }
    }

    fn found(&self) -> Vec<&'static GlossaryEntry> {
        search(self.rulebook.glossary(), self.search.text())
    }

    /// Each game, and during a search how many entries it has for it.
    fn tabs(&self, theme: &Theme) -> Line<'static> {
        let typed = self.search.text();
        let tab = |rulebook: &Rulebook| {
            let count = match typed {
                "" => String::new(),
                _ => format!(" {}", search(rulebook.glossary(), typed).len()),
            };
            let name = short_name(rulebook);
            if rulebook.id == self.rulebook.id {
                Span::styled(format!("[{name}{count}]"), theme.key)
            } else {
                Span::styled(format!(" {name}{count} "), theme.dim)
            }
        };
        RULEBOOKS.iter().map(tab).collect()
    }

    fn draw_entry(&self, entry: &GlossaryEntry, area: Rect, canvas: &mut Canvas) {
        const READABLE: u16 = 76;
        let theme = canvas.theme;
        let inside = canvas
            .panel(area, entry.term.as_str())
            .inner(Margin::new(1, 1));
        let meaning = entry
            .meaning
            .lines()
            .map(|line| lit(line, self.search.text(), theme));
        let also = format!("Also: {}", entry.also.join(", "));
        let also =
            (!entry.also.is_empty()).then(|| [Line::default(), Line::styled(also, theme.dim)]);
        let width = inside.width.min(READABLE);
        canvas.wrapped(
            Rect { width, ..inside },
            meaning.chain(also.into_iter().flatten()),
        );
    }
}

/// The entries that hold every word typed, those that are named so first.
fn search<'a>(glossary: &'a [GlossaryEntry], typed: &str) -> Vec<&'a GlossaryEntry> {
    let typed = typed.trim().to_lowercase();
    let holds = |text: &str| typed.split_whitespace().all(|word| text.contains(word));
    let ranked = glossary.iter().filter_map(|entry| {
        let term = entry.term.to_lowercase();
        let names = format!("{term} {}", entry.also.join(" ").to_lowercase());
        let all = format!("{names} {}", entry.meaning.to_lowercase());
        let ranks = [
            term.starts_with(&typed),
            holds(&term),
            holds(&names),
            holds(&all),
        ];
        Some((ranks.iter().position(|&is_met| is_met)?, term, entry))
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_by(|one, other| (one.0, &one.1).cmp(&(other.0, &other.1)));
    ranked.into_iter().map(|(.., entry)| entry).collect()
}

/// With the words that were searched for picked out.
fn lit<'a>(line: &'a str, typed: &str, theme: &Theme) -> Line<'a> {
    let typed = typed.to_lowercase();
    let word = |word: &'a str| {
        let lower = word.to_lowercase();
        if typed
            .split_whitespace()
            .any(|sought| lower.contains(sought))
        {
            Span::styled(word, theme.key)
        } else {
            Span::raw(word)
        }
    };
    line.split_inclusive(' ').map(word).collect()
}

impl Screen for Reference {
    type Action = Action;

    fn keys(&self) -> Keymap<Action> {
        let is_searching = !self.search.text().is_empty();
        Keymap::typing()
            .hint(Key::TAB, Action::Turn(1), "next game")
            .alias(Key::BACK_TAB, Action::Turn(RULEBOOKS.len() - 1))
            .when(is_searching, |keys| {
                keys.hint(Key::ESC, Action::Clear, "clear")
            })
            .hint(Key::ESC, Action::Leave, "back")
            .list(Action::Step, "choose a rule")
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        match action {
            Action::Step(step) => self.list.step(step, self.found().len()),
            Action::Turn(stride) => {
                let now = RULEBOOKS.iter().position(|it| it.id == self.rulebook.id);
                self.rulebook = &RULEBOOKS[(now.unwrap_or(0) + stride) % RULEBOOKS.len()];
                self.list = List::default();
            }
            Action::Clear => *self = Self::new(self.rulebook),
            Action::Leave => return Transition::Pop,
        }
        Transition::Stay
    }

    fn input(&mut self, input: Input, _: &mut Context) -> Transition {
        if self.search.input(&input) {
            self.list = List::default();
        }
        self.list.mouse(&input, self.found().len());
        Transition::Stay
    }

    fn prompt(&self, _: &Theme) -> Line<'static> {
        "Type to search; Up and Down choose a rule.".into()
    }

    fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
        let theme = canvas.theme;
        let (found, all) = (self.found(), self.rulebook.glossary().len());
        let count = Line::styled(format!("{} of {all} rules", found.len()), theme.dim);
        let rest = canvas.title_bar(area, Line::styled("Reference", theme.heading), count);
        let rest = canvas.lines(rest, [text::concat([" ".into(), self.tabs(theme)])]);
        let [left, right] =
            Layout::horizontal([Constraint::Length(30), Constraint::Fill(1)]).areas(rest);
        let [search, terms] =
            Layout::vertical([Constraint::Length(3), Constraint::Fill(1)]).areas(left);
        let search = canvas.panel(search, "Search").inner(Margin::new(1, 0));
        self.search.draw(search, canvas);
        let terms = canvas.panel(terms, "");
        self.list
            .draw(found.iter().map(|entry| entry.term.as_str()), terms, canvas);
        match found.get(self.list.selected) {
            Some(entry) => self.draw_entry(entry, right, canvas),
            None => {
                let inside = canvas.panel(right, "");
                let nothing = format!("No rule of {} has those words.", self.rulebook.name);
                canvas.centred(inside, [Line::styled(nothing, theme.dim)]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::testing::Harness;

    #[test]
    fn a_rule_that_is_named_so_comes_before_one_that_mentions_it() {
        let entry = |term: &str, also: &[&str], meaning: &str| GlossaryEntry {
            term: term.to_owned(),
            also: also.iter().map(ToString::to_string).collect(),
            meaning: meaning.to_owned(),
        };
        let glossary = [
            entry("Aim", &[], "Ignores light cover."),
            entry("Charge", &[], "Run at them."),
            entry("Dug in", &["covered"], "Hard to hit."),
            entry("Hard cover", &[], "A wall."),
            entry("Cover", &[], "Something in the way."),
        ];
        let terms = |typed| Vec::from_iter(search(&glossary, typed).into_iter().map(|it| &it.term));
        assert_eq!(terms(" COVER"), ["Cover", "Hard cover", "Dug in", "Aim"]);
        assert_eq!(terms("light aim"), ["Aim"]);
        assert_eq!(terms("").len(), glossary.len());
    }

    #[test]
    fn every_game_s_rules_are_found_by_typing() {
        let mut screen = Harness::new(Reference::new(&RULEBOOKS[0]));
        for rulebook in &RULEBOOKS {
            let entry = rulebook.glossary().last().unwrap();
            screen
                .type_text(&entry.term)
                .assert_shows(&format!("╭ {} ", entry.term));
            screen
                .type_text("zzz")
                .assert_shows("No rule of")
                .press("Esc Tab");
        }
        screen
            .type_text("e")
            .assert_shows(short_name(RULEBOOKS.last().unwrap()));
        screen.assert_draws_at_every_size();
    }
}
