//! What a die needs, and throwing it. No result is ever certain: a need beyond either end of the
//! die is settled by a second throw.

use std::fmt;

use super::Cx;
use crate::dice::{Die, Tally, Test};
use crate::engine::{Roll, Step};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Need {
    /// No die is thrown.
    Automatic,
    /// No die is thrown.
    Impossible,
    Die(Tally),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Thrown {
    Failed,
    /// Exactly the need, or a double six.
    Met,
    Beat,
}

impl Need {
    /// The ways in which two dice can fall.
    pub const CERTAIN: i64 = 36;

    /// In how many of those ways it succeeds.
    pub fn ways(&self) -> i64 {
        match self {
            Self::Automatic => Self::CERTAIN,
            Self::Impossible => 0,
            Self::Die(need) => match need.total() {
                ..=1 => 35,
                7.. => 1,
                need => 6 * i64::from(7 - need),
            },
        }
    }

    /// For a need of 2 or more, the ways in which the die shows more than that.
    pub fn ways_to_beat(&self) -> i64 {
        match self {
            Self::Die(need) => 6 * i64::from((6 - need.total()).max(0)),
            certain => certain.ways(),
        }
    }

    pub fn chance(&self) -> f64 {
        self.ways() as f64 / Self::CERTAIN as f64
    }

    pub fn throw(&self, cx: &mut Cx, roll: Roll, dice: usize) -> Step<Vec<Thrown>> {
        let tally = match self {
            Self::Automatic => return Ok(vec![Thrown::Beat; dice]),
            Self::Impossible => return Ok(vec![Thrown::Failed; dice]),
            Self::Die(tally) => tally,
        };
        let need = tally.total();
        let first = Test::at_least(Die::D6, need.max(2));
        let throws = cx.tests(roll.clone().because(tally), first, dice)?;
        let is_doubtful = |face| (need <= 1 && face == 1) || (need >= 7 && face == 6);
        let doubtful = throws
            .iter()
            .filter(|throw| is_doubtful(throw.face))
            .count();
        let again = roll.because("thrown again");
        let mut seconds = cx
            .tests(again, first.with_naturals(), doubtful)?
            .into_iter();
        let judged = throws.iter().map(|throw| {
            let second = is_doubtful(throw.face).then(|| seconds.next()).flatten();
            match second.unwrap_or(*throw).passed {
                false => Thrown::Failed,
                true if throw.face > need => Thrown::Beat,
                true => Thrown::Met,
            }
        });
        Ok(judged.collect())
    }

    /// Such as `5+ (hit 4 +1 moved)`.
    pub fn explained(&self) -> String {
        match self {
            Self::Die(tally) if tally.modifier() != 0 => format!("{self} ({tally})"),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Automatic => f.write_str("automatic"),
            Self::Impossible => f.write_str("none"),
            Self::Die(need) => write!(f, "{}+", need.total()),
        }
    }
}
