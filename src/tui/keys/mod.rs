//! A screen's table of keys: the one source of dispatch, of the bottom line and of the help.

mod key;

use crate::id::Text;
pub use key::Key;

/// A way through a list or a page.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// From the first it wraps round to the last.
    Previous,
    Next,
    PageUp,
    PageDown,
    First,
    Last,
}

/// How far Shift moves the cursor.
const STRIDE: i16 = 5;

/// One line of the help.
#[derive(Debug, Clone)]
pub struct Caption {
    /// The key that a click on the caption stands for.
    pub key: Key,
    pub keys: Text,
    pub meaning: Text,
    /// Whether the bottom line shows it too.
    pub is_hint: bool,
}

/// The keys that work now, and what each does. Of two bindings of one key the first holds.
#[derive(Debug, Clone)]
pub struct Keymap<A> {
    actions: Vec<(Key, A)>,
    captions: Vec<Caption>,
    is_typing: bool,
}

impl<A> Default for Keymap<A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<A> Keymap<A> {
    pub fn new() -> Self {
        Self {
            actions: Vec::new(),
            captions: Vec::new(),
            is_typing: false,
        }
    }

    /// For a screen that takes text, so that `?` is a character like any other.
    pub fn typing() -> Self {
        Self {
            is_typing: true,
            ..Self::new()
        }
    }

    /// A key that the help lists.
    pub fn key(self, key: impl Into<Key>, action: A, meaning: impl Into<Text>) -> Self {
        let key = key.into();
        self.group(key.to_string(), [(key, action)], meaning)
    }

    /// A key that the bottom line shows as well, while there is room: put the chief ones first.
    pub fn hint(self, key: impl Into<Key>, action: A, meaning: impl Into<Text>) -> Self {
        let key = key.into();
        let is_free = !self.binds(key);
        self.key(key, action, meaning).when(is_free, Self::hinted)
    }

    /// Several keys under one name, such as `1-9`.
    pub fn group(
        mut self,
        name: impl Into<Text>,
        bindings: impl IntoIterator<Item = (Key, A)>,
        meaning: impl Into<Text>,
    ) -> Self {
        let first_new = self.actions.len();
        for (key, action) in bindings {
            self = self.alias(key, action);
        }
        if let Some(&(key, _)) = self.actions.get(first_new) {
            self.captions.push(Caption {
                key,
                keys: name.into(),
                meaning: meaning.into(),
                is_hint: false,
            });
        }
        self
    }

    /// Puts the last binding on the bottom line.
    pub fn hinted(mut self) -> Self {
        if let Some(caption) = self.captions.last_mut() {
            caption.is_hint = true;
        }
        self
    }

    /// One more key for something that is listed already.
    pub fn alias(mut self, key: impl Into<Key>, action: A) -> Self {
        let key = key.into();
        if !self.binds(key) {
            self.actions.push((key, action));
        }
        self
    }

    pub fn when(self, condition: bool, bind: impl FnOnce(Self) -> Self) -> Self {
        if condition { bind(self) } else { self }
    }

    /// Arrows and `hjkl`, by five with Shift. `action` is given columns and rows.
    pub fn cursor(self, action: impl Fn(i16, i16) -> A, meaning: impl Into<Text>) -> Self {
        let ways = [
            (Key::LEFT, 'h', -1, 0),
            (Key::DOWN, 'j', 0, 1),
            (Key::UP, 'k', 0, -1),
            (Key::RIGHT, 'l', 1, 0),
        ];
        let steps = ways.into_iter().flat_map(|(arrow, letter, across, down)| {
            [arrow, letter.into()].map(|key| (key, action(across, down)))
        });
        let strides = ways.into_iter().flat_map(|(arrow, letter, across, down)| {
            [arrow.shifted(), letter.to_ascii_uppercase().into()]
                .map(|key| (key, action(across * STRIDE, down * STRIDE)))
        });
        self.group("arrows hjkl", steps, meaning).group(
            "Shift-arrows HJKL",
            strides,
            "the same, by five",
        )
    }

    /// Up and Down, `j` and `k` unless text is being typed, and the paging keys.
    pub fn list(self, action: impl Fn(Step) -> A, meaning: impl Into<Text>) -> Self {
        let bound = |(key, step)| (key, action(step));
        let lines = [(Key::DOWN, Step::Next), (Key::UP, Step::Previous)];
        let pages = [
            (Key::PAGE_DOWN, Step::PageDown),
            (Key::PAGE_UP, Step::PageUp),
        ];
        let has_letters = !self.is_typing;
        self.group("Up Down", lines.map(bound), meaning)
            .group("PgUp PgDn", pages.map(bound), "a page at a time")
            .when(has_letters, |keys| {
                keys.alias('j', action(Step::Next))
                    .alias('k', action(Step::Previous))
                    .alias(Key::HOME, action(Step::First))
                    .alias(Key::END, action(Step::Last))
            })
    }

    /// `1` to `9`, as far as `count` goes. `action` is given an index from zero.
    pub fn digits(
        self,
        count: usize,
        action: impl Fn(usize) -> A,
        meaning: impl Into<Text>,
    ) -> Self {
        let digits = ('1'..='9').take(count).enumerate();
        let name = match count.min(9) {
            1 => "1".to_owned(),
            last => format!("1-{last}"),
        };
        self.group(
            name,
            digits.map(|(index, digit)| (digit.into(), action(index))),
            meaning,
        )
    }

    pub fn binds(&self, key: Key) -> bool {
        self.actions.iter().any(|(bound, _)| *bound == key)
    }

    pub fn into_action(self, key: Key) -> Option<A> {
        let binding = self.actions.into_iter().find(|(bound, _)| *bound == key);
        binding.map(|(_, action)| action)
    }

    pub fn into_captions(self) -> Vec<Caption> {
        self.captions
    }

    /// The key that opens the help.
    pub fn help_key(&self) -> Key {
        if self.is_typing { Key::F1 } else { '?'.into() }
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

    use super::*;

    #[test]
    fn a_key_that_is_taken_keeps_its_meaning_and_is_listed_once() {
        let keys = Keymap::new().key('a', 1, "aim").hint('a', 2, "assault");
        let captions = keys.clone().into_captions();
        assert_eq!(keys.into_action('a'.into()), Some(1));
        assert_eq!(captions.len(), 1);
        assert!(!captions[0].is_hint);
    }

    #[test]
    fn shift_moves_the_cursor_by_five() {
        let keys = || Keymap::new().cursor(|across, down| (across, down), "move");
        let capital = KeyEvent::new(KeyCode::Char('L'), KeyModifiers::SHIFT);
        assert_eq!(keys().into_action(capital.into()), Some((5, 0)));
        assert_eq!(keys().into_action(Key::UP.shifted()), Some((0, -5)));
        assert_eq!(keys().into_action('j'.into()), Some((0, 1)));
    }
}
