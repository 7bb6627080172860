//! The `:` line, which takes what a script does.

use super::picker::round;
use crate::engine::{Level, Order, Question, Rulebook, View};
use crate::tui::screen::Input;
use crate::tui::widgets::LineEditor;

pub struct CommandLine {
    pub editor: LineEditor,
    /// None where no person is being asked.
    question: Option<Question>,
    view: View,
    referee_marks: &'static [&'static str],
    /// What the last word could become.
    candidates: Vec<String>,
    /// Which of them Tab has put in.
    completed: Option<usize>,
    /// How far back in the history it is.
    recalled: usize,
}

impl CommandLine {
    pub fn new(question: Option<Question>, view: View, rulebook: &Rulebook) -> Self {
        let mut line = Self {
            editor: LineEditor::default(),
            question,
            view,
            referee_marks: rulebook.referee_marks,
            candidates: Vec::new(),
            completed: None,
            recalled: 0,
        };
        line.find_candidates();
        line
    }

    /// Each with whether it is the one that Tab has put in.
    pub fn candidates(&self) -> impl Iterator<Item = (&str, bool)> {
        let words = self.candidates.iter().enumerate();
        words.map(|(index, word)| (word.as_str(), self.completed == Some(index)))
    }

    /// True if the text changed.
    pub fn input(&mut self, input: &Input) -> bool {
        let has_changed = self.editor.input(input);
        if has_changed {
            self.find_candidates();
        }
        has_changed
    }

    /// Finishes the last word, or puts in the next that it could be.
    pub fn complete(&mut self, forward: bool) {
        let Some(index) = round(self.completed, forward, self.candidates.len()).next() else {
            return;
        };
        let text = format!("{}{}", self.split().0, self.candidates[index]);
        self.completed = Some(index);
        if self.candidates.len() == 1 {
            self.set(format!("{text} "));
        } else {
            self.editor = LineEditor::new(text);
        }
    }

    pub fn recall(&mut self, earlier: bool, history: &[String]) {
        self.recalled = if earlier {
            (self.recalled + 1).min(history.len())
        } else {
            self.recalled.saturating_sub(1)
        };
        self.set(
            history
                .get(history.len() - self.recalled)
                .cloned()
                .unwrap_or_default(),
        );
    }

    pub fn set(&mut self, text: String) {
        self.editor = LineEditor::new(text);
        self.find_candidates();
    }

    /// The finished words with the space after them, and the one being typed.
    fn split(&self) -> (&str, &str) {
        let text = self.editor.text();
        text.split_at(text.rfind(' ').map_or(0, |space| space + 1))
    }

    fn find_candidates(&mut self) {
        let (finished, begun) = self.split();
        let own = self
            .question
            .iter()
            .flat_map(|question| question.next_words(finished));
        let general = general_words(finished, &self.view, self.referee_marks);
        let begun = begun.to_lowercase();
        self.candidates = own
            .chain(general)
            .filter(|word| word.starts_with(&begun))
            .collect();
        self.completed = None;
    }
}

/// What can follow in the commands that every ruleset has.
fn general_words(finished: &str, view: &View, referee_marks: &[&str]) -> Vec<String> {
    let words = |words: &[&str]| words.iter().map(ToString::to_string).collect();
    let models = |is_alive: bool| {
        let models = view.models().filter(|model| model.is_alive() == is_alive);
        models.map(|model| model.id.to_string()).collect()
    };
    match finished.split_whitespace().collect::<Vec<_>>()[..] {
        [] => words(&Order::VERBS),
        ["auto"] => words(&["all", "deploy"]),
        ["standing"] | ["standing", _] => words(&["all"]),
        ["standing", _, _] => words(&["ask", "never", "always"]),
        ["computer"] => view.seats().map(|seat| seat.to_string()).collect(),
        ["computer", _] => words(&[&Level::ALL.map(Level::name)[..], &["off"]].concat()),
        ["referee"] => words(&["move", "wounds", "mark", "unmark", "remove", "restore"]),
        ["referee", verb] => models(verb != "restore"),
        ["referee", "mark" | "unmark", _] => words(referee_marks),
        _ => Vec::new(),
    }
}
