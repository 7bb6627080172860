//! Armor and cover: what saves a hit, and what soaks one that is not saved.

use serde::{Deserialize, Serialize};

use super::{Blow, D12, Exchange, has_got_down};
use crate::dice::{Tally, Test};
use crate::rules::sarcophagus::fighter::{Concoction, Effect, Fighter, Malfunction};
use crate::rules::sarcophagus::lists::{Mode, Part, PerPart, Quirk, Size, Tag, Trait};
use crate::table::Cell;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Tier {
    #[default]
    None,
    Soft,
    Hard,
    Fortified,
}

impl Tier {
    pub const fn steps(self) -> i32 {
        self as i32
    }

    pub const fn shifted(self, steps: i32) -> Self {
        match self.steps() + steps {
            ..=0 => Self::None,
            1 => Self::Soft,
            2 => Self::Hard,
            3.. => Self::Fortified,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "no cover",
            Self::Soft => "soft cover",
            Self::Hard => "hard cover",
            Self::Fortified => "fortified cover",
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Cover {
    pub tier: Tier,
    /// The scenery that gives it, with the AV that the cell has lost and has left.
    pub cell: Option<Cell>,
    pub wear: i32,
    pub cell_value: i32,
}

impl Cover {
    /// Cover that no scenery gives, and so nothing wears away.
    pub fn unwearing(tier: Tier) -> Self {
        Self {
            tier,
            ..Self::default()
        }
    }

    /// The better of this and cover that no scenery gives.
    pub fn at_least(self, tier: Tier) -> Self {
        if tier > self.tier {
            Self::unwearing(tier)
        } else {
            self
        }
    }

    /// What is left of the table's cover once the weapon and the target have had their say.
    pub(super) fn against(exchange: Exchange, mode: &Mode) -> Self {
        let Exchange {
            attacker,
            target,
            situation,
            ..
        } = exchange;
        let is_stormed = attacker.has(Trait::Doorkicker) && situation.shares_a_feature;
        let is_flushed = target.is_under(Effect::Flushed(attacker.side));
        if exchange.is_shot() && (is_stormed || is_flushed) {
            return Self::default();
        }
        situation.cover.as_used_by(target, mode, exchange.is_shot())
    }

    pub fn as_used_by(self, target: &Fighter, mode: &Mode, is_shot: bool) -> Self {
        let size = target.profile.size;
        if mode.has(Tag::Ruinous) || size == Size::Huge || target.has(Trait::SentinelFrame) {
            return Self::default();
        }
        let mut cover = self;
        if target.has(Trait::Bushwack) {
            cover = cover.at_least(Tier::Soft);
        }
        if target.is_under(Effect::Malfunction(Malfunction::Reboot)) {
            cover = cover.at_least(Tier::Hard);
        }
        let is_sheltered = target.wielding(Tag::Shelter).is_some();
        if is_sheltered {
            cover = cover.at_least(Tier::Soft);
        }
        let tier = cover
            .tier
            .shifted(i32::from(is_shot && has_got_down(target)) + i32::from(is_sheltered));
        let tier = tier.shifted(-size.steps() - i32::from(mode.has(Tag::Explosive)));
        Self { tier, ..cover }
    }

    pub fn value(self) -> i32 {
        (self.tier.steps() - self.wear).max(0)
    }
}

/// A target's protection as it stood when the action began.
#[derive(Debug, Clone, Default)]
pub struct Defense {
    pub cover: Cover,
    pub armor_value: i32,
    armor_save: i32,
    covered: PerPart<bool>,
    has_guard: bool,
    /// AN does not worsen the save.
    is_steady: bool,
    has_low_profile: bool,
    /// The AV that it can lose without losing any.
    pub shielding: i32,
    pub rerolls_failed_saves: bool,
    pub rerolls_passed_saves: bool,
}

impl Defense {
    /// In close combat cover hinders the hit, and is no protection after it.
    pub fn new(target: &Fighter, cover: Cover, is_close: bool) -> Self {
        let armor = &target.profile.armor;
        let cover = if is_close { Cover::default() } else { cover };
        let is_braced = is_close && target.is_under(Effect::Braced);
        let parries = armor.quirk == Some(Quirk::Parry)
            || target.has(Trait::HeightenedSenses)
            || target.wielding(Tag::Parry).is_some();
        let shielding = if target.has(Trait::TenaciousPredator) {
            i32::MAX
        } else {
            target.shielding()
        };
        Self {
            cover,
            armor_value: target.armor_value(),
            armor_save: target.armor_save(),
            covered: PerPart::from_fn(|part| is_braced || armor.covers.includes(part)),
            has_guard: is_close && target.has_guard(),
            is_steady: (is_close && parries) || target.has(Trait::Technician),
            has_low_profile: target.has(Trait::LowProfile),
            shielding,
            rerolls_failed_saves: target.is_under(Effect::CallingAngles),
            rerolls_passed_saves: cover.tier == Tier::None
                && target.has_drawback_of(Concoction::DeliriumNectar),
        }
    }

    pub fn is_armored(&self, part: Part) -> bool {
        self.cover.tier > Tier::None || (self.armor_value > 0 && self.covered[part])
    }

    /// Its modifiers are added to the die. However it comes out, cover alone saves on 12 at worst.
    pub fn save_tally(&self, blow: &Blow) -> Tally {
        let tier = self.cover.tier;
        let bonus = tier.steps() + i32::from(self.has_low_profile && tier > Tier::None);
        let mut worn = Tally::new("SV", self.armor_save);
        worn.add_if(self.has_guard, 1, "guard");
        worn.add_if(!self.is_steady, -blow.negation, "AN");
        let mut tally = match worn.base() - worn.modifier() {
            ..=13 if self.armor_value > 0 => worn,
            _ => Tally::new("SV", 13),
        };
        tally.add(bonus, tier.name());
        tally
    }

    pub fn save(&self, blow: &Blow) -> Test {
        let tally = self.save_tally(blow);
        Test::at_least(D12, (tally.base() - tally.modifier()).max(2))
    }

    /// What so many failed saves strip before the soak: from cover, and from armor.
    pub fn shredded(&self, blow: &Blow, failed_saves: i32) -> (i32, i32) {
        let stripped = if blow.mode.has(Tag::Shredding) {
            failed_saves
        } else {
            0
        };
        let from_cover = stripped.min(self.cover.value());
        (from_cover, stripped - from_cover)
    }

    /// The damage that the action's unsaved hits lose between them.
    pub fn soak(&self, blow: &Blow, failed_saves: i32) -> i32 {
        if blow.mode.has(Tag::Energy) {
            0
        } else {
            self.value_against(blow, failed_saves)
        }
    }

    /// The AV of armor and cover together, as this attack finds it.
    pub fn value_against(&self, blow: &Blow, failed_saves: i32) -> i32 {
        let (from_cover, from_armor) = self.shredded(blow, failed_saves);
        let armor = match self.armor_value - from_armor.saturating_sub(self.shielding).max(0) {
            ..=0 => 0,
            left => (left + i32::from(self.has_guard) - blow.negation).max(0),
        };
        armor + self.cover.value() - from_cover
    }
}
