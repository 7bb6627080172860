//! What each hit does, whatever caused it.

use super::Defense;
use crate::dice::Die;
use crate::rules::sarcophagus::lists::{Amount, Mode, Part, PerPart, Tag};
use crate::table::Length;

/// How a damage die is thrown.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Luck {
    #[default]
    Plain,
    /// Again if it is below its average.
    RerollLow,
    RerollHigh,
    BestOfTwo,
    WorstOfTwo,
}

impl Luck {
    pub fn is_low(die: Die, face: i32) -> bool {
        2 * face < die.sides() + 1
    }

    pub fn throws_again(self, die: Die, first: i32) -> bool {
        match self {
            Self::Plain => false,
            Self::RerollLow => Self::is_low(die, first),
            Self::RerollHigh => 2 * first > die.sides() + 1,
            Self::BestOfTwo | Self::WorstOfTwo => true,
        }
    }

    pub fn keeps(self, first: i32, second: i32) -> i32 {
        match self {
            Self::BestOfTwo => first.max(second),
            Self::WorstOfTwo => first.min(second),
            Self::Plain | Self::RerollLow | Self::RerollHigh => second,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Blow {
    pub damage: Amount,
    pub luck: PerPart<Luck>,
    /// A further die on each hit.
    pub extra: Option<Die>,
    pub bonus: i32,
    /// The size of the AN.
    pub negation: i32,
    /// As for those whom Spray catches.
    pub is_halved: bool,
    /// The weapon's tags, for those that act on armor and on wounds.
    pub mode: Mode,
}

impl Blow {
    pub fn of(mode: &Mode) -> Self {
        Self {
            damage: mode.damage,
            luck: PerPart::default(),
            extra: None,
            bonus: 0,
            negation: mode.negation,
            is_halved: false,
            mode: mode.clone(),
        }
    }

    /// A hit from something that is no weapon.
    pub fn hazard(damage: Amount, negation: i32) -> Self {
        Self::of(&Mode {
            range: Length::ZERO,
            shots: Amount::flat(1),
            rof: 1,
            damage,
            negation,
            tags: Vec::new(),
        })
    }

    pub fn halved(&self) -> Self {
        Self {
            negation: self.negation / 2,
            is_halved: true,
            ..self.clone()
        }
    }

    /// No die is thrown a third time: a better way of throwing replaces a plainer one.
    pub fn favour_on(&mut self, part: Part, luck: Luck) {
        self.luck[part] = match (self.luck[part], luck) {
            (Luck::BestOfTwo, _) => Luck::BestOfTwo,
            (Luck::RerollLow, Luck::RerollHigh) | (Luck::RerollHigh, Luck::RerollLow) => {
                Luck::Plain
            }
            (_, luck) => luck,
        };
    }

    pub fn favour(&mut self, luck: Luck) {
        for part in Part::ALL {
            self.favour_on(part, luck);
        }
    }

    /// The damage of a hit whose dice show these faces.
    pub fn damage_on(&self, part: Part, face: i32, extra_face: i32, defense: &Defense) -> i32 {
        let rolled = self.damage.with_face(face) + extra_face;
        let rolled = if self.is_halved { rolled / 2 } else { rolled };
        let wicked = if defense.is_armored(part) {
            0
        } else {
            self.mode.rating(Tag::Wicked)
        };
        let impact = if self.mode.has(Tag::Impact) {
            defense.armor_value
        } else {
            0
        };
        (rolled + self.bonus + wicked + impact).max(0)
    }
}
