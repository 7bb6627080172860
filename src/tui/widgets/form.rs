//! Rows of labels and values. Left and Right change a value; Enter lists its choices or asks for it.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Canvas, Dialog, List, TextDialog, text};
use crate::tui::keys::{Key, Keymap, Step};
use crate::tui::screen::{Input, Mouse, Transition};
use crate::tui::theme::Theme;

/// One row. A screen makes its rows afresh from its state, each with the actions that change it.
pub struct Field<A> {
    label: String,
    value: String,
    /// Shown while the row is chosen.
    about: String,
    /// What goes on a line above it.
    heading: Option<Line<'static>>,
    entry: Entry<A>,
}

enum Entry<A> {
    OneOf(Vec<(String, A)>, Option<usize>),
    Typed(Box<TextDialog<A>>),
    Button(A),
}

impl<A> Field<A> {
    /// `name` words a choice, and `action` is what choosing it does.
    pub fn one_of<T: PartialEq>(
        label: impl Into<String>,
        choices: impl IntoIterator<Item = T>,
        chosen: &T,
        name: impl Fn(&T) -> String,
        action: impl Fn(T) -> A,
    ) -> Self {
        let choices: Vec<T> = choices.into_iter().collect();
        let index = choices.iter().position(|choice| choice == chosen);
        let choices = choices.into_iter().map(|it| (name(&it), action(it)));
        Self::new(label, name(chosen), Entry::OneOf(choices.collect(), index))
    }

    pub fn typed(label: impl Into<String>, value: impl Into<String>, asks: TextDialog<A>) -> Self {
        Self::new(label, value, Entry::Typed(Box::new(asks)))
    }

    pub fn button(label: impl Into<String>, action: A) -> Self {
        Self::new(label, "", Entry::Button(action))
    }

    pub fn about(self, about: impl Into<String>) -> Self {
        let about = about.into();
        Self { about, ..self }
    }

    pub fn under(self, heading: impl Into<Line<'static>>) -> Self {
        let heading = Some(heading.into());
        Self { heading, ..self }
    }

    fn new(label: impl Into<String>, value: impl Into<String>, entry: Entry<A>) -> Self {
        Self {
            label: label.into(),
            value: value.into(),
            about: String::new(),
            heading: None,
            entry,
        }
    }

    fn line(&self, is_chosen: bool, labels: u16, width: u16, theme: &Theme) -> Line<'static> {
        let (before, after) = match &self.entry {
            Entry::Button(_) => return Line::styled(format!("[ {} ]", self.label), theme.key),
            Entry::OneOf(choices, _) if is_chosen && choices.len() > 1 => ("◂ ", " ▸"),
            _ => ("  ", ""),
        };
        let value = Span::styled(self.value.clone(), theme.strong.not_bold());
        text::concat([
            text::pad(self.label.clone(), labels),
            Line::styled(before, theme.key),
            text::fit(value, width.saturating_sub(labels + 4)),
            Line::styled(after, theme.key),
        ])
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Filling {
    Step(Step),
    Previous,
    Next,
    Open,
}

/// What came of a key: something for the screen to do, or for the stack.
pub enum Filled<A> {
    Action(A),
    Transition(Transition),
}

/// Which row is chosen.
#[derive(Debug, Clone, Default)]
pub struct Form {
    list: List,
    selected: usize,
}

impl Form {
    /// The rows kept for what the chosen field is about.
    const ABOUT: u16 = 3;

    pub fn keys<A>(
        &self,
        fields: &[Field<A>],
        keys: Keymap<A>,
        fill: fn(Filling) -> A,
    ) -> Keymap<A> {
        let sideways = [
            (Key::RIGHT, Filling::Next),
            ('l'.into(), Filling::Next),
            (Key::LEFT, Filling::Previous),
            ('h'.into(), Filling::Previous),
        ];
        let sideways = sideways.map(|(key, filling)| (key, fill(filling)));
        let open = || fill(Filling::Open);
        let keys = match fields.get(self.selected).map(|field| &field.entry) {
            Some(Entry::OneOf(..)) => {
                let keys = keys.group("Left Right", sideways, "change").hinted();
                keys.hint(Key::ENTER, open(), "list")
            }
            Some(Entry::Typed(_)) => keys.hint(Key::ENTER, open(), "change"),
            Some(Entry::Button(_)) | None => keys.hint(Key::ENTER, open(), "go"),
        };
        keys.list(|step| fill(Filling::Step(step)), "choose a row")
            .alias(Key::SPACE, open())
            .alias(Key::TAB, fill(Filling::Step(Step::Next)))
            .alias(Key::BACK_TAB, fill(Filling::Step(Step::Previous)))
    }

    pub fn fill<A: 'static>(&mut self, filling: Filling, mut fields: Vec<Field<A>>) -> Filled<A> {
        let count = fields.len();
        let field = fields.swap_remove(self.selected.min(count - 1));
        Filled::Transition(match (filling, field.entry) {
            (Filling::Step(step), _) => {
                self.list.selected = self.selected;
                self.list.step(step, count);
                self.selected = self.list.selected;
                Transition::Stay
            }
            (Filling::Open, Entry::Button(action)) => return Filled::Action(action),
            (Filling::Open, Entry::Typed(dialog)) => Transition::push(*dialog),
            (Filling::Open, Entry::OneOf(choices, chosen)) => {
                let dialog = Dialog::new(field.label).starting_at(chosen.unwrap_or(0));
                let add = |dialog: Dialog<A>, (name, action)| dialog.choice(name, action);
                Transition::push(choices.into_iter().fold(dialog, add))
            }
            (_, Entry::OneOf(mut choices, chosen)) if !choices.is_empty() => {
                let stride = match filling {
                    Filling::Next => 1,
                    _ => choices.len() - 1,
                };
                let index = chosen.map_or(0, |index| (index + stride) % choices.len());
                return Filled::Action(choices.swap_remove(index).1);
            }
            _ => Transition::Stay,
        })
    }

    /// True for a click on the row that was chosen already, which stands for Enter.
    pub fn mouse<A>(&mut self, input: &Input, fields: &[Field<A>]) -> bool {
        let rows = rows_of(fields);
        let before = self.selected;
        let is_repeated = self.list.mouse(input, rows.len());
        let row = self.list.selected.min(rows.len() - 1);
        // The wheel has gone up on to the chosen field's own heading.
        let is_rising =
            rows[row] == (before, true) && matches!(input, Input::Mouse(Mouse::WheelUp, _));
        self.selected = rows[row].0.saturating_sub(is_rising.into());
        is_repeated
    }

    pub fn draw<A>(&mut self, fields: &[Field<A>], area: Rect, canvas: &mut Canvas) {
        let theme = canvas.theme;
        self.selected = self.selected.min(fields.len() - 1);
        let has_value = |field: &&Field<A>| !matches!(field.entry, Entry::Button(_));
        let labels = fields.iter().filter(has_value);
        let labels = labels.map(|field| Line::raw(&field.label).width() as u16 + 1);
        let labels = labels.max().unwrap_or(0).min(area.width / 2);
        let width = area.width.saturating_sub(List::MARGIN);
        let rows = rows_of(fields);
        let chosen = rows.iter().position(|&row| row == (self.selected, false));
        self.list.selected = chosen.unwrap_or(0);
        let items = rows
            .iter()
            .map(|&(index, is_heading)| match &fields[index].heading {
                Some(heading) if is_heading => ruled(heading.clone(), width, theme),
                _ => fields[index].line(index == self.selected, labels, width, theme),
            });
        let height = area
            .height
            .saturating_sub(Self::ABOUT + 1)
            .min(rows.len() as u16);
        self.list.draw(items, Rect { height, ..area }, canvas);
        let below = Rect::new(
            area.x + List::MARGIN,
            area.y + height + 1,
            width,
            area.height.saturating_sub(height + 1),
        );
        // A value that its row has cut short is given in full.
        let Field { value, about, .. } = &fields[self.selected];
        let is_cut = Line::raw(value).width() > width.saturating_sub(labels + 4).into();
        let words = is_cut.then(|| Line::raw(value)).into_iter();
        canvas.wrapped(below, words.chain([Line::styled(about, theme.dim)]));
    }
}

/// For each row on the screen, its field and whether it is that field's heading.
fn rows_of<A>(fields: &[Field<A>]) -> Vec<(usize, bool)> {
    let rows = fields.iter().enumerate().flat_map(|(index, field)| {
        let heading = field.heading.is_some().then_some((index, true));
        heading.into_iter().chain([(index, false)])
    });
    rows.collect()
}

/// A heading with a rule after it; with no words, a blank row.
fn ruled(heading: Line<'static>, width: u16, theme: &Theme) -> Line<'static> {
    if heading.width() == 0 {
        return heading;
    }
    let rule = "─".repeat(usize::from(width).saturating_sub(heading.width() + 1));
    let heading = text::concat([heading]).style(theme.heading);
    text::concat([heading, Line::styled(format!(" {rule}"), theme.border)])
}
