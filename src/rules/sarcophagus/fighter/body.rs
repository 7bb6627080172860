//! Damage, vitality, armor wear and statuses.

use serde::{Deserialize, Serialize};

use super::Fighter;
use crate::rules::sarcophagus::lists::{Harm, Part, PerPart, Quirk, Tag, Trait, Use};

/// Everything is counted as a loss, so that a fresh body is all zeros.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    pub damage: PerPart<i32>,
    pub vit_lost: i32,
    pub grit_lost: i32,
    pub armor_lost: i32,
    /// The AV that Shielded has saved this Table Turn.
    pub shielding_spent: i32,
    /// A status that stacks is here once for each stack.
    pub statuses: Vec<Status>,
    /// The ends of Table Turns that it can still survive in shock.
    pub shock_turns: i32,
    /// The harm that a part has taken but feels one step less.
    pub numbed: PerPart<Option<Harm>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Shock,
    Bleedout,
    Poison(Part),
    Concussed,
    Blight,
    Toxin,
    Virus,
    Heartstopped,
    Downed,
    Panicked,
    /// In chains, and unable to rise.
    Bound,
    /// In a trap, and unable to move.
    Snared,
}

impl Status {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Shock => "shock",
            Self::Bleedout => "bleedout",
            Self::Poison(_) => "poison",
            Self::Concussed => "concussed",
            Self::Blight => "blight",
            Self::Toxin => "toxin",
            Self::Virus => "virus",
            Self::Heartstopped => "heartstopped",
            Self::Downed => "downed",
            Self::Panicked => "panicked",
            Self::Bound => "bound",
            Self::Snared => "snared",
        }
    }

    /// Reads after "being".
    pub const fn condition(self) -> &'static str {
        match self {
            Self::Shock => "in shock",
            Self::Bleedout => "bled",
            Self::Poison(_) | Self::Toxin => "poisoned",
            Self::Blight => "blighted",
            Self::Virus => "infected",
            _ => self.name(),
        }
    }

    const fn stacks(self) -> bool {
        matches!(self, Self::Bleedout | Self::Poison(_))
    }

    /// Those that a STABILIZE action can end, the most pressing first.
    fn urgency(self) -> Option<u8> {
        match self {
            Self::Shock => Some(0),
            Self::Bleedout => Some(1),
            Self::Poison(_) => Some(2),
            Self::Concussed => Some(3),
            Self::Toxin => Some(4),
            Self::Blight => Some(5),
            Self::Heartstopped => Some(6),
            Self::Virus => Some(7),
            Self::Downed => Some(8),
            Self::Panicked | Self::Bound | Self::Snared => None,
        }
    }
}

impl Fighter {
    pub fn harm(&self, part: Part) -> Harm {
        self.profile.parts[part].harm(self.body.damage[part])
    }

    /// The harm whose effects it suffers.
    pub fn felt_harm(&self, part: Part) -> Harm {
        match self.harm(part) {
            harm if self.body.numbed[part] != Some(harm) => harm,
            Harm::Destroyed => Harm::Injured,
            Harm::Injured | Harm::Sound => Harm::Sound,
        }
    }

    pub fn is_hampered_in(&self, part: Part) -> bool {
        self.felt_harm(part) >= Harm::Injured
    }

    pub fn is_injured(&self) -> bool {
        Part::ALL
            .into_iter()
            .any(|part| self.harm(part) >= Harm::Injured)
    }

    pub fn destroyed_parts(&self) -> usize {
        let parts = Part::ALL.into_iter();
        parts
            .filter(|&part| self.felt_harm(part) == Harm::Destroyed)
            .count()
    }

    /// A hit on a destroyed limb damages the torso.
    pub fn part_that_takes(&self, struck: Part) -> Part {
        match self.harm(struck) {
            Harm::Destroyed if struck.is_limb() => Part::Torso,
            _ => struck,
        }
    }

    /// The damage that would take a part past its next threshold.
    pub fn damage_to_next_harm(&self, part: Part) -> i32 {
        let thresholds = self.profile.parts[part];
        let next = match self.harm(part) {
            Harm::Sound => thresholds.injured_at(),
            Harm::Injured | Harm::Destroyed => thresholds.destroyed_at(),
        };
        (next - self.body.damage[part]).max(1)
    }

    pub fn damage_to_destroy(&self, part: Part) -> i32 {
        self.profile.parts[part].destroyed_at() - self.body.damage[part]
    }

    /// The parts that healing can help.
    pub fn hurt_parts(&self) -> impl Iterator<Item = Part> {
        let is_hurt =
            |&part: &Part| self.body.damage[part] > 0 && self.harm(part) < Harm::Destroyed;
        Part::ALL.into_iter().filter(is_hurt)
    }

    pub fn full_vit(&self) -> i32 {
        self.profile.stats.vit + i32::from(self.carries(&Use::UnderArmor))
    }

    pub fn vit(&self) -> i32 {
        (self.full_vit() - self.body.vit_lost).max(0)
    }

    /// A model in shock needs stabilizing before anything else helps.
    pub fn regain_vit(&mut self) {
        if !self.is(Status::Shock) {
            self.body.vit_lost = (self.body.vit_lost - 1).max(0);
        }
    }

    /// The hardened lose GRIT only with a destroyed part, which does not come this way.
    pub fn lose_grit(&mut self) {
        if !self.has(Trait::Indomitable) && !self.has(Trait::ScarsBeyondCounting) {
            self.body.grit_lost += 1;
        }
    }

    pub fn regain_grit(&mut self) {
        self.body.grit_lost = (self.body.grit_lost - 1).max(0);
    }

    pub fn full_armor_value(&self) -> i32 {
        let harness = i32::from(self.carries(&Use::Harness));
        self.profile.armor.value + harness + i32::from(self.has(Trait::Technician))
    }

    /// At 0 the armor is broken.
    pub fn armor_value(&self) -> i32 {
        (self.full_armor_value() - self.body.armor_lost).max(0)
    }

    /// The AV that Shielded can still save in this Table Turn.
    pub fn shielding(&self) -> i32 {
        let worn = if self.profile.armor.quirk == Some(Quirk::Aegis) {
            3
        } else {
            0
        };
        let grown = if self.has(Trait::HeightenedSenses) {
            2
        } else {
            0
        };
        (self.wielded_rating(Tag::Shielded).max(worn).max(grown) - self.body.shielding_spent).max(0)
    }

    pub fn armor_save(&self) -> i32 {
        self.profile.armor.save - i32::from(self.carries(&Use::Plating))
    }

    pub fn is(&self, status: Status) -> bool {
        self.body.statuses.contains(&status)
    }

    pub fn stacks(&self, status: Status) -> usize {
        self.body
            .statuses
            .iter()
            .filter(|&&own| own == status)
            .count()
    }

    pub fn suffer(&mut self, status: Status) {
        if status.stacks() || !self.is(status) {
            self.body.statuses.push(status);
        }
    }

    /// Ends a status with all its stacks.
    pub fn shed(&mut self, status: Status) {
        self.body.statuses.retain(|own| own.name() != status.name());
    }

    /// What a STABILIZE action could end, each once and the most pressing first.
    pub fn ailments(&self) -> Vec<Status> {
        if self.is(Status::Shock) {
            return vec![Status::Shock];
        }
        let can_end = |status: &Status| match status {
            Status::Downed => !self.is(Status::Bound),
            _ => status.urgency().is_some(),
        };
        let mut ailments: Vec<_> = self.body.statuses.iter().copied().filter(can_end).collect();
        ailments.sort_by_key(|status| status.urgency());
        ailments.dedup_by_key(|status| status.urgency());
        ailments
    }

    /// A model in shock is downed too.
    pub fn is_upright(&self) -> bool {
        !self.is(Status::Downed)
    }
}
