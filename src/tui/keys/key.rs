//! A key press, and its name.

use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use serde::{Deserialize, Serialize};

use crate::id::Unknown;

/// A key press, spelt one way whichever terminal sent it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Key {
    code: KeyCode,
    modifiers: KeyModifiers,
}

impl Key {
    pub const ENTER: Self = Self::plain(KeyCode::Enter);
    pub const ESC: Self = Self::plain(KeyCode::Esc);
    pub const TAB: Self = Self::plain(KeyCode::Tab);
    pub const BACK_TAB: Self = Self::plain(KeyCode::BackTab);
    pub const SPACE: Self = Self::plain(KeyCode::Char(' '));
    pub const BACKSPACE: Self = Self::plain(KeyCode::Backspace);
    pub const DELETE: Self = Self::plain(KeyCode::Delete);
    pub const UP: Self = Self::plain(KeyCode::Up);
    pub const DOWN: Self = Self::plain(KeyCode::Down);
    pub const LEFT: Self = Self::plain(KeyCode::Left);
    pub const RIGHT: Self = Self::plain(KeyCode::Right);
    pub const PAGE_UP: Self = Self::plain(KeyCode::PageUp);
    pub const PAGE_DOWN: Self = Self::plain(KeyCode::PageDown);
    pub const HOME: Self = Self::plain(KeyCode::Home);
    pub const END: Self = Self::plain(KeyCode::End);
    pub const F1: Self = Self::plain(KeyCode::F(1));

    const fn plain(code: KeyCode) -> Self {
        Self {
            code,
            modifiers: KeyModifiers::NONE,
        }
    }

    pub const fn control(letter: char) -> Self {
        Self {
            code: KeyCode::Char(letter),
            modifiers: KeyModifiers::CONTROL,
        }
    }

    /// For keys that have no capital, such as the arrows.
    pub const fn shifted(self) -> Self {
        Self {
            modifiers: KeyModifiers::SHIFT,
            ..self
        }
    }
}

impl From<char> for Key {
    fn from(letter: char) -> Self {
        Self::plain(KeyCode::Char(letter))
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        let mut modifiers = event.modifiers;
        if matches!(event.code, KeyCode::Char(_) | KeyCode::BackTab) {
            modifiers.remove(KeyModifiers::SHIFT);
        }
        Self {
            code: event.code,
            modifiers,
        }
    }
}

impl From<Key> for KeyEvent {
    fn from(key: Key) -> Self {
        Self::new(key.code, key.modifiers)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.modifiers.contains(KeyModifiers::SHIFT) {
            f.write_str("Shift-")?;
        }
        match self.code {
            KeyCode::Char(letter) if self.modifiers.contains(KeyModifiers::CONTROL) => {
                write!(f, "Ctrl-{}", letter.to_ascii_uppercase())
            }
            KeyCode::Enter => f.write_str("Enter"),
            KeyCode::Backspace => f.write_str("Backspace"),
            KeyCode::BackTab => f.write_str("Shift-Tab"),
            KeyCode::PageUp => f.write_str("PgUp"),
            KeyCode::PageDown => f.write_str("PgDn"),
            code => code.fmt(f),
        }
    }
}

/// By the name that the help gives it. Case matters only in a single letter.
impl FromStr for Key {
    type Err = Unknown;

    fn from_str(name: &str) -> Result<Self, Unknown> {
        if let Ok(letter) = name.parse::<char>() {
            return Ok(letter.into());
        }
        let arrows = [Self::UP, Self::DOWN, Self::LEFT, Self::RIGHT];
        let named = [
            Self::ENTER,
            Self::ESC,
            Self::TAB,
            Self::BACK_TAB,
            Self::SPACE,
            Self::BACKSPACE,
            Self::DELETE,
        ]
        .into_iter()
        .chain([Self::PAGE_UP, Self::PAGE_DOWN, Self::HOME, Self::END])
        .chain(arrows)
        .chain(arrows.map(Self::shifted))
        .chain(('a'..='z').map(Self::control))
        .chain((1..=12).map(|number| Self::plain(KeyCode::F(number))));
        let found = named
            .clone()
            .find(|key| key.to_string().eq_ignore_ascii_case(name));
        found.ok_or_else(|| Unknown::new("key", name, named))
    }
}

impl TryFrom<String> for Key {
    type Error = Unknown;

    fn try_from(name: String) -> Result<Self, Unknown> {
        name.parse()
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.to_string()
    }
}
