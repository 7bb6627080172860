//! Colours and characters. Screens name a purpose, never a colour.

mod glyphs;
mod ground;
mod palettes;

use std::env;

use ratatui::style::Style;
use serde::{Deserialize, Serialize};

use super::preferences::Preferences;

pub use glyphs::{Glyphs, plain_symbol};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Palette {
    Dark,
    Light,
    /// The terminal's own sixteen colours, on its own background.
    Sixteen,
    /// No colour at all.
    Mono,
}

impl Palette {
    pub const ALL: [Self; 4] = [Self::Dark, Self::Light, Self::Sixteen, Self::Mono];

    fn suited_to(variable: impl Fn(&str) -> Option<String>) -> Self {
        const FEW_COLOURS: [&str; 6] = [
            "linux",
            "ansi",
            "cons25",
            "xterm-color",
            "xterm-16color",
            "rxvt",
        ];
        let terminal = variable("TERM").unwrap_or_default();
        let colours = variable("COLORFGBG").unwrap_or_default();
        if terminal == "dumb" || terminal.starts_with("vt") {
            Self::Mono
        } else if FEW_COLOURS.contains(&terminal.as_str()) && variable("COLORTERM").is_none() {
            Self::Sixteen
        } else if matches!(colours.rsplit(';').next(), Some("7" | "15")) {
            Self::Light
        } else {
            Self::Dark
        }
    }
}

/// A wash of colour over cells of the table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shade {
    /// Within reach. Band 0 leaves the model the most to do.
    Reach(u8),
    /// Under a template.
    Blast,
    /// A seat's own ground, by the seat's index from zero; none for ground that all want.
    Zone(Option<usize>),
    /// Out of sight.
    Hidden,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Theme {
    pub palette: Palette,
    pub glyphs: Glyphs,
    /// Ordinary text, and the background of everything.
    pub text: Style,
    pub strong: Style,
    pub dim: Style,
    pub heading: Style,
    pub border: Style,
    /// The top and bottom lines.
    pub bar: Style,
    /// The name of a key.
    pub key: Style,
    /// The chosen row of a list.
    pub selected: Style,
    pub good: Style,
    pub warning: Style,
    pub bad: Style,
    /// The cursor on the table.
    pub cursor: Style,
    /// Paths and rulers.
    pub path: Style,
    /// Four seats, then the neutrals.
    seats: [SeatStyles; 5],
    reach: [Style; 3],
    blast: Style,
    hidden: Style,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SeatStyles {
    /// Its name, among other text.
    pub name: Style,
    /// Its counters, and its badge.
    pub counter: Style,
    /// A counter that is acting, or would see the one that is.
    pub lit: Style,
    /// The model's number on a counter. It is fainter, so that a rank of counters reads as models.
    pub numeral: Style,
    /// A counter that has had its turn.
    pub spent: Style,
    zone: Style,
}

impl Theme {
    pub fn new(palette: Palette, glyphs: Glyphs) -> Self {
        match palette {
            Palette::Dark => palettes::dark(glyphs),
            Palette::Light => palettes::light(glyphs),
            Palette::Sixteen => palettes::sixteen(glyphs),
            Palette::Mono => palettes::mono(glyphs),
        }
    }

    /// What the players chose, and otherwise what the terminal can show.
    pub fn preferred(preferences: Preferences) -> Self {
        Self::chosen(preferences, |name| {
            env::var(name).ok().filter(|value| !value.is_empty())
        })
    }

    fn chosen(preferences: Preferences, variable: impl Fn(&str) -> Option<String>) -> Self {
        // Under NO_COLOR crossterm turns each colour into a reset, which wipes bold and reverse
        // too, so no preference may bring colour back.
        let palette = match variable("NO_COLOR") {
            Some(_) => Palette::Mono,
            None => preferences
                .palette
                .unwrap_or_else(|| Palette::suited_to(&variable)),
        };
        let glyphs = preferences
            .glyphs
            .unwrap_or_else(|| Glyphs::suited_to(&variable));
        let mut theme = Self::new(palette, glyphs);
        if palette == Palette::Dark
            && matches!(
                variable("COLORTERM").as_deref(),
                Some("truecolor" | "24bit")
            )
        {
            theme.reach = palettes::SOFT_REACH;
        }
        theme
    }

    /// By the seat's index from zero; none is the neutrals.
    pub fn seat(&self, index: Option<usize>) -> SeatStyles {
        let neutral = self.seats.len() - 1;
        self.seats[index.map_or(neutral, |index| index % neutral)]
    }

    pub fn shade(&self, shade: Shade) -> Style {
        match shade {
            Shade::Reach(band) => self.reach[usize::from(band).min(self.reach.len() - 1)],
            Shade::Blast => self.blast,
            Shade::Zone(seat) => self.seat(seat).zone,
            Shade::Hidden => self.hidden,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn theme_under(preferences: Preferences, variables: &[(&str, &str)]) -> (Palette, Glyphs) {
        let theme = Theme::chosen(preferences, |name| {
            let found = variables.iter().find(|(known, _)| *known == name);
            found.map(|(_, value)| value.to_string())
        });
        (theme.palette, theme.glyphs)
    }

    #[test]
    fn the_theme_suits_the_terminal() {
        let under = |variables| theme_under(Preferences::default(), variables);
        assert_eq!(
            under(&[("LANG", "en_GB.UTF-8")]),
            (Palette::Dark, Glyphs::Lines)
        );
        assert_eq!(under(&[("COLORFGBG", "0;15")]).0, Palette::Light);
        assert_eq!(under(&[("TERM", "linux")]).0, Palette::Sixteen);
        assert_eq!(
            under(&[("LC_ALL", "C"), ("LANG", "C.utf8")]).1,
            Glyphs::Ascii
        );
    }

    #[test]
    fn no_color_overrules_a_preference() {
        let light = Preferences {
            palette: Some(Palette::Light),
            ..Preferences::default()
        };
        assert_eq!(theme_under(light, &[]).0, Palette::Light);
        assert_eq!(theme_under(light, &[("NO_COLOR", "1")]).0, Palette::Mono);
    }
}
