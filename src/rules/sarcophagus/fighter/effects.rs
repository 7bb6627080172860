//! What is true of a model for a while, and when it stops being so.

use serde::{Deserialize, Serialize};

use super::{Fighter, Pace, Shift, Side, Slot};
use crate::engine::ModelId;
use crate::rules::sarcophagus::lists::{Ability, Amount, Trait};
use crate::table::Cell;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    // Changes to its stats.
    Suppressed(i32),
    Overwhelmed(i32),
    Slowed(i32),
    Blighted(i32),
    Dazzled(i32),
    Sanded(i32),
    LedByTheNose(i32),
    SecondWind(i32),
    HesMine(i32),
    DangerClose,
    SprayAndPray,
    /// Half MOVE.
    Pinned,
    /// 1 AP less.
    Winded,

    // What it is doing.
    GotDown,
    Braced,
    /// It engaged a foe at this pace.
    Charged(Pace),
    /// It ran over difficult ground.
    Floundered,
    ShotAt(ModelId),
    ZeroedIn,
    NamedWeapon(Slot),
    CallingAngles,
    Rearmed,
    Overwhelming,
    /// It gains a prep token as its activation ends.
    Beguiling,
    /// Once for each activation in which it will heal.
    Regenerating(Amount),
    FreeBlow,
    /// A neutral has said whom, or what else, it is after.
    Stalking(Option<ModelId>),
    Concealed,
    Quarry(ModelId),
    Bolthole(Cell),
    /// Once for each close combat die that has missed it.
    Dodged,

    // What is being done to it.
    Drilled(Side),
    Marked(ModelId),
    KillCommand(Side),
    Flushed(Side),
    Grudge(ModelId),
    Muted(Trait),
    Maddened,
    Glitching,
    Malfunction(Malfunction),

    Used(Once),
}

/// Something that may be done only so often.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Once {
    Trait(Trait),
    Ability(Ability),
    FreeReload,
    FreeSwap,
    PaidReroll,
    /// An action that a neutral has declared.
    Attempt,
    /// An action other than drinking a concoction.
    Action,
    Attack,
    /// A scenario's action that is allowed once a Table Turn.
    Task,
    NumbedDestruction,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Malfunction {
    Haywire,
    Fried,
    LockedUp,
    Reboot,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Until {
    /// The Group that is acting, whoever's it is.
    GroupEnds,
    /// The activation under way, or else the next.
    ActivationEnds,
    NextActivationEnds,
    ActivationBegins,
    TurnEnds,
    SortieEnds,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Concoction {
    Filthtoxin,
    ShadowcapSpores,
    HeartstopperOil,
    BerserkPowder,
    BloodchillExtract,
    DeliriumNectar,
    Brainscratch,
    DevilrootPaste,
    Maniabrew,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dose {
    pub concoction: Concoction,
    pub has_drawback: bool,
}

impl Effect {
    /// What it does to the model's stats, if anything.
    pub(super) fn shift(self) -> Option<Shift> {
        Some(match self {
            Self::Suppressed(by) => Shift::named("suppressed").acc(-by).movement(-by),
            Self::Overwhelmed(by) => Shift::named("overwhelmed").acc(-by),
            Self::Slowed(by) => Shift::named("slowed").movement(-by),
            Self::Blighted(by) => Shift::named("blighted").acc(-by).cqc(-by),
            Self::Dazzled(by) => Shift::named("dazzled").acc(-by).cqc(-by),
            Self::Sanded(by) => Shift::named("Pocketsand").cqc(-by),
            Self::LedByTheNose(by) => Shift::named("By the Nose").acc(-by),
            Self::SecondWind(by) => Shift::named("Second Wind").cqc(by).movement(by).grit(by),
            Self::HesMine(by) => Shift::named("He's Mine").cqc(by),
            Self::DangerClose => Shift::named("Danger Close").acc(1).cqc(1),
            Self::SprayAndPray => Shift::named("Spray and Pray").acc(2),
            Self::Malfunction(Malfunction::Fried) => Shift::named("fried").acc(-2).cqc(-2),
            _ => return None,
        })
    }
}

impl Fighter {
    pub fn effects(&self) -> impl Iterator<Item = Effect> + '_ {
        self.effects.iter().map(|(effect, _)| *effect)
    }

    pub fn is_under(&self, effect: Effect) -> bool {
        self.effects().any(|own| own == effect)
    }

    pub fn times_under(&self, effect: Effect) -> usize {
        self.effects().filter(|&own| own == effect).count()
    }

    pub fn undergo(&mut self, effect: Effect, until: Until) {
        self.effects.push((effect, until));
    }

    /// For an effect that does not stack: only the greatest of its kind stays.
    pub fn undergo_greatest(&mut self, kind: fn(i32) -> Effect, by: i32, until: Until) {
        let is_of_kind = |own: &Effect| size_of_effect(*own).is_some_and(|old| *own == kind(old));
        let old = self
            .effects()
            .filter(is_of_kind)
            .filter_map(size_of_effect)
            .max();
        self.effects.retain(|(own, _)| !is_of_kind(own));
        self.undergo(kind(by.max(old.unwrap_or(0))), until);
    }

    /// Ends one instance of an effect, and says whether there was one.
    pub fn lift(&mut self, effect: Effect) -> bool {
        let place = self.effects().position(|own| own == effect);
        place.map(|place| self.effects.remove(place)).is_some()
    }

    pub fn expire(&mut self, moment: Until) {
        self.effects.retain(|&(_, until)| until != moment);
        if moment == Until::ActivationBegins {
            for (_, until) in &mut self.effects {
                if *until == Until::NextActivationEnds {
                    *until = Until::ActivationEnds;
                }
            }
        }
    }

    pub fn has_used(&self, once: Once) -> bool {
        self.is_under(Effect::Used(once))
    }

    pub fn spend_trait(&mut self, spent: Trait, until: Until) {
        self.undergo(Effect::Used(Once::Trait(spent)), until);
    }

    /// The pace at which it engaged a foe in this activation.
    pub fn charge(&self) -> Option<Pace> {
        let paces = self.effects().filter_map(|effect| match effect {
            Effect::Charged(pace) => Some(pace),
            _ => None,
        });
        paces.max()
    }

    pub fn has_drunk(&self, concoction: Concoction) -> bool {
        self.doses.iter().any(|dose| dose.concoction == concoction)
    }

    pub fn has_drawback_of(&self, concoction: Concoction) -> bool {
        let has_drawback = true;
        self.doses.contains(&Dose {
            concoction,
            has_drawback,
        })
    }
}

fn size_of_effect(effect: Effect) -> Option<i32> {
    match effect {
        Effect::Overwhelmed(by) | Effect::Slowed(by) | Effect::Dazzled(by) | Effect::Sanded(by) => {
            Some(by)
        }
        _ => None,
    }
}
