//! Weapons and their tags.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Amount, Harm, Sale};
use crate::id::Id;
use crate::table::Length;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub id: Id,
    pub name: String,
    pub kind: WeaponKind,
    #[serde(default)]
    pub weight: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sale: Option<Sale>,
    /// One, or two for a weapon with Alt Ammo.
    pub modes: Vec<Mode>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum WeaponKind {
    Gun,
    Melee,
    Unarmed,
}

/// One line of a weapon's profile.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mode {
    /// For a melee weapon, its reach; nothing is base contact.
    pub range: Length,
    pub shots: Amount,
    pub rof: i32,
    pub damage: Amount,
    /// The size of the Armor Negation: AN -2 is 2.
    pub negation: i32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<Tag>,
}

/// Distances are in whole inches.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tag {
    Assault,
    Automatic,
    /// The reach while a gun of WGT 2 or more is held.
    Bayonet(i32),
    Blast(i32),
    Blight,
    Cleave,
    CloseOrder,
    Counter(i32),
    Cqc,
    Crushing,
    Deadly(i32),
    /// Goes off only when its bearer falls or is surrounded.
    DeathBurst,
    Detonate(i32),
    DownsOnInjury,
    /// Costs no AP.
    Effortless,
    Energy,
    Ensnare,
    Explosive,
    Fearsome,
    /// Goes off only when its bearer fails to disengage.
    Flak,
    Frenzy(Amount),
    /// Its holder climbs at a run, and rerolls jumps.
    Grapple,
    Heavy,
    Impact,
    Launcher,
    Light,
    LostWithTorso(Harm),
    /// Turns its victim on the nearest ally.
    Maddening,
    Mounted,
    OneUse,
    Overheat(i32),
    Overwhelm(i32),
    Parry,
    Piercing,
    Pistol,
    Poison,
    Precise(i32),
    Pull(i32),
    Push(i32),
    RapidFire,
    Ready,
    Regenerate(Amount),
    Reload(i32),
    Rifle,
    Ruinous,
    Scatter,
    Scattering(Amount),
    /// Its bearer has soft cover at worst, and then one tier more.
    Shelter,
    Shielded(i32),
    Shredding,
    Slow(i32),
    Spray(i32),
    /// A neutral shoots with it from afar, though it serves in close combat.
    Standoff,
    Stunning,
    Toxin,
    Twinned,
    Virus,
    Wicked(i32),
}

impl Tag {
    fn number(self) -> Option<i32> {
        match self {
            Self::Bayonet(number)
            | Self::Blast(number)
            | Self::Counter(number)
            | Self::Deadly(number)
            | Self::Detonate(number)
            | Self::Overheat(number)
            | Self::Overwhelm(number)
            | Self::Precise(number)
            | Self::Pull(number)
            | Self::Push(number)
            | Self::Reload(number)
            | Self::Shielded(number)
            | Self::Slow(number)
            | Self::Spray(number)
            | Self::Wicked(number) => Some(number),
            _ => None,
        }
    }

    fn amount(self) -> Option<Amount> {
        match self {
            Self::Frenzy(amount) | Self::Regenerate(amount) | Self::Scattering(amount) => {
                Some(amount)
            }
            _ => None,
        }
    }
}

impl Mode {
    pub fn has(&self, tag: Tag) -> bool {
        self.tags.contains(&tag)
    }

    /// The x of a tag, or 0 without it: `mode.rating(Tag::Wicked)`.
    pub fn rating(&self, tag: fn(i32) -> Tag) -> i32 {
        let mut numbers = self.tags.iter().filter_map(|own| own.number());
        numbers
            .find(|&number| self.has(tag(number)))
            .map_or(0, |number| number.max(0))
    }

    /// The x of a tag whose x may be rolled: `mode.rolled(Tag::Frenzy)`.
    pub fn rolled(&self, tag: fn(Amount) -> Tag) -> Option<Amount> {
        let mut amounts = self.tags.iter().filter_map(|own| own.amount());
        amounts.find(|&amount| self.has(tag(amount)))
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let debug = format!("{self:?}");
        let variant = debug.split('(').next().unwrap_or_default();
        let name = match self {
            Self::Cqc => "CQC".to_owned(),
            _ => super::spaced(variant),
        };
        match self.amount().or(self.number().map(Amount::flat)) {
            Some(amount) => write!(f, "{name} {amount}"),
            None => f.write_str(&name),
        }
    }
}

/// Reads `18" x1 RoF 3 d3 AN -1, Rifle`.
impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.range {
            Length::ZERO => f.write_str("touch")?,
            range => write!(f, "{range}")?,
        }
        write!(f, " x{} RoF {} {}", self.shots, self.rof, self.damage)?;
        if self.negation != 0 {
            write!(f, " AN {:+}", -self.negation)?;
        }
        self.tags.iter().try_for_each(|tag| write!(f, ", {tag}"))
    }
}
