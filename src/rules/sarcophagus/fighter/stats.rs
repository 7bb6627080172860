//! A model's stats as they stand, after injuries, effects and concoctions.

use super::{Concoction, Dose, Effect, Fighter};
use crate::rules::sarcophagus::lists::{Harm, Part, Trait};
use crate::table::Length;

/// A named change to stats. Plus always helps.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Shift {
    pub name: &'static str,
    pub acc: i32,
    pub cqc: i32,
    movement: i32,
    grit: i32,
    ap: i32,
}

impl Shift {
    pub(super) fn named(name: &'static str) -> Self {
        Self {
            name,
            ..Self::default()
        }
    }

    pub(super) fn acc(self, by: i32) -> Self {
        let acc = self.acc + by;
        Self { acc, ..self }
    }

    pub(super) fn cqc(self, by: i32) -> Self {
        let cqc = self.cqc + by;
        Self { cqc, ..self }
    }

    pub(super) fn movement(self, by: i32) -> Self {
        let movement = self.movement + by;
        Self { movement, ..self }
    }

    pub(super) fn grit(self, by: i32) -> Self {
        let grit = self.grit + by;
        Self { grit, ..self }
    }

    fn ap(self, by: i32) -> Self {
        let ap = self.ap + by;
        Self { ap, ..self }
    }
}

impl Concoction {
    pub const ALL: [Self; 9] = [
        Self::Filthtoxin,
        Self::ShadowcapSpores,
        Self::HeartstopperOil,
        Self::BerserkPowder,
        Self::BloodchillExtract,
        Self::DeliriumNectar,
        Self::Brainscratch,
        Self::DevilrootPaste,
        Self::Maniabrew,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Filthtoxin => "Filthtoxin",
            Self::ShadowcapSpores => "Shadowcap Spores",
            Self::HeartstopperOil => "Heartstopper Oil",
            Self::BerserkPowder => "Berserk Powder",
            Self::BloodchillExtract => "Bloodchill Extract",
            Self::DeliriumNectar => "Delirium Nectar",
            Self::Brainscratch => "Brainscratch",
            Self::DevilrootPaste => "Devilroot Paste",
            Self::Maniabrew => "Maniabrew",
        }
    }
}

impl Dose {
    fn shift(self) -> Shift {
        let nothing = Shift::named(self.concoction.name());
        let boon = match self.concoction {
            Concoction::BloodchillExtract => nothing.acc(2),
            Concoction::DeliriumNectar => nothing.movement(2).grit(2),
            Concoction::Brainscratch => nothing.ap(2),
            _ => nothing,
        };
        match self.concoction {
            _ if !self.has_drawback => boon,
            Concoction::Filthtoxin | Concoction::DeliriumNectar => boon.acc(-1).cqc(-1),
            Concoction::ShadowcapSpores => boon.ap(-1).movement(-1),
            Concoction::HeartstopperOil | Concoction::Maniabrew => {
                boon.acc(-1).cqc(-1).movement(-1)
            }
            Concoction::BerserkPowder => boon.acc(-2),
            Concoction::BloodchillExtract => boon.movement(-3),
            Concoction::Brainscratch => boon.grit(-1),
            Concoction::DevilrootPaste => boon,
        }
    }
}

impl Fighter {
    pub fn shifts(&self) -> impl Iterator<Item = Shift> + '_ {
        let effects = self.effects().filter_map(|effect| match effect {
            Effect::Suppressed(by) if self.has(Trait::Momentum) => {
                effect.shift().map(|shift| shift.movement(by))
            }
            _ => effect.shift(),
        });
        effects.chain(self.doses.iter().map(|dose| dose.shift()))
    }

    /// What a d12 must reach.
    pub fn grit(&self) -> i32 {
        let shifts: i32 = self.shifts().map(|shift| shift.grit).sum();
        self.profile.stats.grit + self.body.grit_lost - shifts
    }

    /// The AP that it starts an activation with.
    pub fn full_ap(&self) -> i32 {
        let shifts: i32 = self.shifts().map(|shift| shift.ap).sum();
        let injury = i32::from(self.is_hampered_in(Part::Torso));
        (self.profile.stats.ap + shifts - injury).max(0)
    }

    /// Its MOVE, less so many inches for the weather.
    pub fn movement(&self, headwind: i32) -> Length {
        let legs = if self.has(Trait::Momentum) {
            Harm::Sound
        } else {
            self.felt_harm(Part::Legs)
        };
        let is_cranked = self.has(Trait::Cranked) && self.is_injured();
        let is_unburdened = self.has(Trait::BondedInMisery) && self.is_hampered_in(Part::Torso);
        let inches = self.profile.stats.movement
            + self.shifts().map(|shift| shift.movement).sum::<i32>()
            + 2 * (i32::from(is_cranked) + i32::from(is_unburdened))
            - 2 * (i32::from(legs >= Harm::Injured) + self.excess_weight())
            - headwind;
        let halvings = [legs == Harm::Destroyed, self.is_under(Effect::Pinned)];
        let halve = |so_far, applies| if applies { so_far / 2 } else { so_far };
        halvings
            .into_iter()
            .fold(Length::inches(inches.max(0)), halve)
    }
}
