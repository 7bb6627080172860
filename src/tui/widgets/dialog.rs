//! Dialogs that reply to the screen that opened them with one of its own actions.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Canvas, LineEditor, List, text};
use crate::tui::keys::{Key, Keymap, Step};
use crate::tui::screen::{Context, Input, Mouse, Screen, Transition};
use crate::tui::theme::Theme;

const WIDTH: u16 = 56;

/// A few words, and a numbered list to choose from. Esc closes it with no reply.
pub struct Dialog<A> {
    title: String,
    words: Vec<Line<'static>>,
    choices: Vec<(Line<'static>, A)>,
    /// Each with the index of the choice that it takes.
    letters: Vec<(char, usize)>,
    list: List,
}

#[derive(Debug, Clone, Copy)]
pub enum Choosing {
    Step(Step),
    Choose(usize),
    Cancel,
}

impl<A> Dialog<A> {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            words: Vec::new(),
            choices: Vec::new(),
            letters: Vec::new(),
            list: List::default(),
        }
    }

    pub fn saying(mut self, line: impl Into<Line<'static>>) -> Self {
        self.words.push(line.into());
        self
    }

    pub fn choice(mut self, label: impl Into<Line<'static>>, action: A) -> Self {
        self.choices.push((label.into(), action));
        self
    }

    /// Lets a letter take the choice that was added last.
    pub fn or_letter(mut self, letter: Option<char>) -> Self {
        self.letters
            .extend(letter.zip(self.choices.len().checked_sub(1)));
        self
    }

    pub fn starting_at(mut self, index: usize) -> Self {
        self.list = List::at(index);
        self
    }
}

impl<A: 'static> Screen for Dialog<A> {
    type Action = Choosing;

    fn keys(&self) -> Keymap<Choosing> {
        let bind = |keys: Keymap<Choosing>, &(letter, index): &(char, usize)| {
            keys.alias(letter, Choosing::Choose(index))
        };
        self.letters
            .iter()
            .fold(Keymap::new(), bind)
            .hint(Key::ENTER, Choosing::Choose(self.list.selected), "choose")
            .hint(Key::ESC, Choosing::Cancel, "back")
            .alias('q', Choosing::Cancel)
            .digits(self.choices.len(), Choosing::Choose, "choose by number")
            .list(Choosing::Step, "move through the list")
            .alias(Key::TAB, Choosing::Step(Step::Next))
            .alias(Key::BACK_TAB, Choosing::Step(Step::Previous))
    }

    fn act(&mut self, action: Choosing, _: &mut Context) -> Transition {
        match action {
            Choosing::Step(step) => {
                self.list.step(step, self.choices.len());
                Transition::Stay
            }
            Choosing::Choose(index) if index < self.choices.len() => {
                Transition::reply(self.choices.swap_remove(index).1)
            }
            Choosing::Choose(_) | Choosing::Cancel => Transition::Pop,
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Transition {
        match input {
            Input::Mouse(Mouse::RightClick, _) => Transition::Pop,
            _ if self.list.mouse(&input, self.choices.len()) => {
                self.act(Choosing::Choose(self.list.selected), cx)
            }
            _ => Transition::Stay,
        }
    }

    fn prompt(&self, _: &Theme) -> Line<'static> {
        self.title.clone().into()
    }

    fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
        let words = paragraph(&self.words);
        let height = (words.len() + self.choices.len()) as u16;
        let inside = canvas.popup(area, (WIDTH, height), self.title.as_str());
        let rest = canvas.lines(inside, words);
        let key = canvas.theme.key;
        let numbers = ('1'..='9').chain(std::iter::repeat(' '));
        let rows = numbers.zip(&self.choices).map(|(number, (label, _))| {
            text::concat([Line::styled(format!("{number} "), key), label.clone()])
        });
        self.list.draw(rows, rest, canvas);
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

/// Wrapped, with a blank row after it if there is any.
fn paragraph(words: &[Line<'static>]) -> Vec<Line<'static>> {
    let rows = words
        .iter()
        .flat_map(|line| text::wrap(line.clone(), WIDTH));
    rows.chain(words.first().map(|_| Line::default())).collect()
}

/// Turns typed text into an action, or says what is wrong with it.
type Reader<A> = Box<dyn Fn(&str) -> Result<A, String>>;

/// Asks for a line of text, and stays open until it is a good one.
pub struct TextDialog<A> {
    title: String,
    words: Vec<Line<'static>>,
    editor: LineEditor,
    read: Reader<A>,
    complaint: String,
}

#[derive(Debug, Clone, Copy)]
pub enum Typing {
    Accept,
    Cancel,
}

impl<A> TextDialog<A> {
    pub fn new(
        title: impl Into<String>,
        text: impl Into<String>,
        read: impl Fn(&str) -> Result<A, String> + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            words: Vec::new(),
            editor: LineEditor::new(text),
            read: Box::new(read),
            complaint: String::new(),
        }
    }

    pub fn saying(mut self, line: impl Into<Line<'static>>) -> Self {
        self.words.push(line.into());
        self
    }
}

impl<A: 'static> Screen for TextDialog<A> {
    type Action = Typing;

    fn keys(&self) -> Keymap<Typing> {
        Keymap::typing()
            .hint(Key::ENTER, Typing::Accept, "accept")
            .hint(Key::ESC, Typing::Cancel, "back")
    }

    fn act(&mut self, action: Typing, _: &mut Context) -> Transition {
        match action {
            Typing::Cancel => Transition::Pop,
            Typing::Accept => match (self.read)(self.editor.text().trim()) {
                Ok(action) => Transition::reply(action),
                Err(complaint) => {
                    self.complaint = complaint;
                    Transition::Stay
                }
            },
        }
    }

    fn input(&mut self, input: Input, _: &mut Context) -> Transition {
        if self.editor.input(&input) {
            self.complaint.clear();
        }
        Transition::Stay
    }

    fn prompt(&self, _: &Theme) -> Line<'static> {
        self.title.clone().into()
    }

    fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
        let words = paragraph(&self.words);
        let complaint = text::wrap(Line::styled(&self.complaint, canvas.theme.bad), WIDTH);
        let height = (words.len() + 1 + complaint.len()) as u16;
        let inside = canvas.popup(area, (WIDTH, height), self.title.as_str());
        let field = canvas.lines(inside, words);
        let below = canvas.lines(field, [Line::default()]);
        canvas.fill(Rect { height: 1, ..field }, canvas.theme.selected);
        self.editor.draw(field, canvas);
        canvas.lines(below, complaint);
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
