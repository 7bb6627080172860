//! Why something cannot be done, with the figures.

use super::state::Order;
use crate::engine::ModelId;
use crate::table::Length;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("needs {cost} MP, has {has}")]
    Mp { cost: i32, has: i32 },
    #[error("is prone, and must stand first")]
    Prone,
    #[error("is hypnotized")]
    Hypnotized,
    #[error("has vertigo, and can only stagger")]
    Dizzy,
    #[error("is stalled")]
    Stalled,
    #[error("is immobilized")]
    Immobile,
    #[error("is in melee, and must break away first")]
    Engaged,
    #[error("is under orders to do nothing but {}", .0.allows())]
    UnderOrder(Order),
    #[error("must be declared before anything else is done")]
    TooLate,
    #[error("needs an MP stat of 8, has {0}")]
    TooSlowToHold(i32),
    #[error("takes all of a model's MP, and some are spent")]
    AlreadySpent,

    #[error("cannot attack while carrying a resource")]
    Carrying,
    #[error("the weapon is lost")]
    WeaponLost,
    #[error("has had its {0} for this turn")]
    UsedUp(u8),
    #[error("has no uses left in this game")]
    SpentForTheGame,
    #[error("that weapon shares a turn with no other")]
    ExclusiveWeapon,
    #[error("has no ranged weapon")]
    NoGun,
    #[error("has fired on full-auto this turn")]
    FullAutoSpent,
    #[error("a squad does not shoot in the turn that it splits")]
    JustSplit,
    #[error("nobody shoots in solid fog")]
    SolidFog,
    #[error("cannot be fired {0}")]
    NoSuchMode(&'static str),
    #[error("{0} cannot be aimed")]
    NoAim(&'static str),
    #[error("only a point-blank weapon fires in melee")]
    NotPointBlank,

    #[error("{range} away; reaches {reach}")]
    OutOfRange { range: Length, reach: Length },
    #[error("out of sight")]
    OutOfSight,
    #[error("outside the firing arc")]
    OutOfArc,
    #[error("no friend sees it")]
    NoSpotter,
    #[error("{0} is nearer, and must be shot first")]
    NotTheNearest(ModelId),
    #[error("the unit has fired at two targets already")]
    ThirdTarget,
    #[error("would hit {0}, a friend")]
    WouldHitFriend(ModelId),
    #[error("needs higher ground")]
    NotAbove,
    #[error("no enemy would be under it")]
    NobodyUnderIt,

    #[error("has nothing to strike with")]
    Unarmed,
    #[error("not in base contact")]
    NotInContact,
    #[error("needs a charge of 3\" or more, and is only for its first blow")]
    NoRunUp,
    #[error("{gap} away, with {mp} MP and no way to get there")]
    OutOfReach { gap: Length, mp: i32 },

    #[error("needs the whole squad on the table")]
    NotAllPresent,
    #[error("the other half is in a panic")]
    Panicked,
    #[error("nobody Expendable is within 6\"")]
    NobodyToExecute,
    #[error("a vehicle cannot carry one")]
    NoHands,

    #[error("fires one weapon only, when holding or after spending over half its MP")]
    OneWeaponOnly,
    #[error("has made all the turns that its weight allows")]
    NoTurnsLeft,
    #[error("must move an inch before each turn")]
    MustRollFirst,
    #[error("the turn is too sharp, or there is no room for it")]
    CannotTurnSo,
    #[error("there is nothing to ram straight ahead")]
    NothingAhead,
    #[error("has fumbled, and fires no more this turn")]
    Fumbled,
    #[error("needs {wanted} seats, has {free}")]
    NoSeats { wanted: usize, free: usize },
    #[error("large models do not fit")]
    TooLarge,
    #[error("nobody gets both in and out in one turn")]
    JustTransferred,
}

impl Refusal {
    pub fn afford(cost: i32, has: i32) -> Result<(), Self> {
        if cost <= has {
            Ok(())
        } else {
            Err(Self::Mp { cost, has })
        }
    }
}

impl Order {
    const fn allows(self) -> &'static str {
        match self {
            Self::MoveIt => "move",
            Self::FireFireFire => "shoot",
        }
    }
}
