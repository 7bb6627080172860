//! How the players like the screen.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::theme::{Glyphs, Palette};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    /// None goes by what the terminal says of itself.
    pub palette: Option<Palette>,
    /// None goes by the locale.
    pub glyphs: Option<Glyphs>,
    pub pace: Pace,
    /// Without it, the terminal's own selection of text works.
    pub mouse: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            palette: None,
            glyphs: None,
            pace: Pace::default(),
            mouse: true,
        }
    }
}

/// How long moves, shots and the computer's choices stay on show.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pace {
    Slow,
    #[default]
    Normal,
    Fast,
    /// No animation at all.
    Instant,
}

impl Pace {
    pub const ALL: [Self; 4] = [Self::Slow, Self::Normal, Self::Fast, Self::Instant];

    /// What a time at the normal pace comes to at this one.
    pub fn scale(self, normal: Duration) -> Duration {
        match self {
            Self::Slow => normal * 2,
            Self::Normal => normal,
            Self::Fast => normal / 3,
            Self::Instant => Duration::ZERO,
        }
    }
}
