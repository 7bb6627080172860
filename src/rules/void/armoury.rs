//! The armoury: weapons, and what sets each apart.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::id::Id;
use crate::rules::void_system::{Band, Line, Lines, TemplateShape};
use crate::table::Length;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub id: Id,
    pub name: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub traits: Vec<Trait>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub template: Option<TemplateShape>,
    pub lines: Lines,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trait {
    OneHanded,
    Melee,
    Mounted,
    Piercing(i32),
    Incendiary,
    Indirect,
    /// The better the hit, the more damage dice.
    Grip,
    /// A mount's attack, made as well as its rider's.
    Beast,
    /// As many damage dice as the victim's SZ.
    DicePerSize,
    /// Bowls small models over instead of wounding.
    KnocksOver,
    /// Goes off on its bearer.
    Suicidal,
}

impl Weapon {
    pub fn is(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    pub fn piercing(&self) -> i32 {
        let piercing = self.traits.iter().find_map(|it| match it {
            Trait::Piercing(amount) => Some(*amount),
            _ => None,
        });
        piercing.unwrap_or(0)
    }

    pub fn teardrop(&self) -> Option<TemplateShape> {
        self.template.filter(|shape| shape.is_teardrop())
    }

    pub fn circle(&self) -> Option<TemplateShape> {
        self.template.filter(|shape| !shape.is_teardrop())
    }

    /// Whether its bearer can fight with it; a beast fights for itself.
    pub fn is_wielded_in_combat(&self) -> bool {
        self.lines.cc.is_some() && !self.is(Trait::Beast)
    }

    /// How far it shoots; none if it is not fired in a shoot order.
    pub fn reach(&self) -> Option<Length> {
        match self.teardrop() {
            Some(shape) => Some(shape.length()),
            None => self.lines.reach().filter(|_| !self.is(Trait::Suicidal)),
        }
    }

    /// The column that a shot at this range uses.
    pub fn line_at(&self, range: Length) -> Option<Line> {
        let reach = self.reach()?;
        let falls_short = range > reach || (range == reach && self.teardrop().is_some());
        self.lines.at(Band::of(range).filter(|_| !falls_short)?)
    }
}

/// Its columns and traits, as a model's card shows them.
impl fmt::Display for Weapon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let laid = self.teardrop().is_some() || self.is(Trait::Suicidal);
        let mut parts = Vec::new();
        match self.lines.short.filter(|_| laid) {
            Some(line) => {
                parts.extend(self.lines.cc.map(|close| format!("CC {close}")));
                parts.push(match line.dam_dice {
                    1 => format!("Dam {}", line.dam),
                    dice => format!("Dam {}(x{dice})", line.dam),
                });
            }
            None => parts.push(self.lines.to_string()),
        }
        parts.extend(
            self.teardrop()
                .map(|it| format!("{} teardrop", it.length())),
        );
        parts.extend(self.circle().map(|it| format!("{} circle", it.length())));
        parts.extend(self.traits.iter().filter_map(|it| it.remark()));
        f.write_str(&parts.join(", "))
    }
}

impl Trait {
    fn remark(self) -> Option<String> {
        let remark = match self {
            Self::Piercing(amount) => return Some(format!("AP {amount}")),
            Self::Incendiary => "incendiary",
            Self::Indirect => "indirect",
            Self::Grip => "more dice for a good hit",
            Self::Beast => "extra attack",
            Self::DicePerSize => "a die per SZ",
            Self::KnocksOver => "knocks over",
            Self::Suicidal => "kills its bearer",
            Self::OneHanded | Self::Melee | Self::Mounted => return None,
        };
        Some(remark.to_owned())
    }
}
