//! The two characters that stand for a model, and their style.

use ratatui::style::Style;

use super::names;
use crate::engine::{Badge, Model, Role, View};
use crate::tui::theme::Theme;

/// What a counter shows after its unit's letter.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Lettering {
    /// Whatever matters most: a state, else a role, else the model's number.
    #[default]
    Roles,
    Facings,
    Numbers,
}

impl Lettering {
    pub fn next(self) -> Self {
        match self {
            Self::Roles => Self::Facings,
            Self::Facings => Self::Numbers,
            Self::Numbers => Self::Roles,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Roles => "roles and states",
            Self::Facings => "facings",
            Self::Numbers => "model numbers",
        }
    }
}

pub const ROLE_SIGNS: [(Role, char, &str); 5] = [
    (Role::Leader, '*', "leader"),
    (Role::Gunner, '!', "heavy weapon"),
    (Role::Specialist, '+', "specialist"),
    (Role::Hero, '@', "hero"),
    (Role::Vehicle, '#', "vehicle"),
];

/// States that matter more than a role does.
pub const GRAVE_SIGNS: [(Badge, char, &str); 2] =
    [(Badge::Shaken, '~', "shaken"), (Badge::Prone, '_', "prone")];

pub const LESSER_SIGNS: [(Badge, char, &str); 3] = [
    (Badge::Hidden, '?', "hidden"),
    (Badge::Holding, '\'', "holding"),
    (Badge::Done, '.', "has acted"),
];

/// The unit's letter, and the model's sign or number.
pub fn glyphs(view: &View, model: &Model, lettering: Lettering, theme: &Theme) -> [char; 2] {
    let number = char::from(b'0' + ((model.id.index() + 1) % 10) as u8);
    let sign = match lettering {
        Lettering::Roles if view[model.unit].members.len() == 1 => sign(view, model).unwrap_or(' '),
        Lettering::Roles => sign(view, model).unwrap_or(number),
        Lettering::Facings => theme.glyphs.arrow(model.base.facing),
        Lettering::Numbers => number,
    };
    [names::letter(view, model.unit), sign]
}

pub fn style(view: &View, model: &Model, theme: &Theme) -> Style {
    let styles = names::styles(model.seat, theme);
    let badges = view.badges(model.id);
    let has = |wanted| badges.clone().any(|badge| badge == wanted);
    if has(Badge::Holding) {
        styles.counter.underlined()
    } else if has(Badge::Done) {
        styles.spent
    } else {
        styles.counter
    }
}

fn sign(view: &View, model: &Model) -> Option<char> {
    let badges: Vec<_> = view.badges(model.id).collect();
    let among = |signs: &[(Badge, char, &str)]| {
        let found = signs.iter().find(|(wanted, ..)| badges.contains(wanted));
        found.map(|&(_, sign, _)| sign)
    };
    let own = badges.iter().find_map(|&badge| match badge {
        Badge::Sign(sign) => Some(sign).filter(char::is_ascii_graphic),
        _ => None,
    });
    let role = ROLE_SIGNS
        .iter()
        .find(|(role, ..)| *role == model.card.role);
    among(&GRAVE_SIGNS)
        .or(own)
        .or(role.map(|&(_, sign, _)| sign))
        .or_else(|| among(&LESSER_SIGNS))
}
