//! What a battle's end reports, and the Victory Table.

use serde::{Deserialize, Serialize};

use crate::engine::{Event, Fate, Journal, Model, Seat};
use crate::force::Points;
use crate::rules::vor::battle::Battle;
use crate::rules::vor::scenario::Mission;
use crate::rules::vor::state::Status;

const MOST_FOR_AN_UNDERDOG: i32 = 5;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Report {
    /// One of the battle's own seats.
    pub winner: Option<Seat>,
    pub sides: Vec<Showing>,
    pub world_destroyed: bool,
}

/// How one side did.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Showing {
    pub glory: Points,
    pub fielded: Points,
    pub lost: Points,
    /// The scenario, or conceding, makes its victory or defeat a solid one, whatever the figures.
    pub is_solid: bool,
    /// One for each model, in the order of the force.
    pub models: Vec<Fortune>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fortune {
    /// It never took the field.
    Absent,
    /// It may have fled.
    Unharmed,
    /// It beat the Intervening Entity, and lived.
    Champion,
    Felled,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    MajorVictory,
    SolidVictory,
    MarginalVictory,
    Draw,
    MarginalDefeat,
    SolidDefeat,
    MajorDefeat,
}

impl Level {
    /// Its name, its Campaign Points, and the change to Resources.
    pub const fn award(self) -> (&'static str, i32, i32) {
        match self {
            Self::MajorVictory => ("a Major Victory", 5, 1),
            Self::SolidVictory => ("a Solid Victory", 4, 0),
            Self::MarginalVictory => ("a Marginal Victory", 3, 0),
            Self::Draw => ("a draw", 3, 0),
            Self::MarginalDefeat => ("a Marginal Defeat", 3, 0),
            Self::SolidDefeat => ("a Solid Defeat", 2, 0),
            Self::MajorDefeat => ("a Major Defeat", 1, -1),
        }
    }
}

impl Report {
    pub fn of(battle: &Battle, journal: &Journal) -> Self {
        let events = journal.moments().iter().flat_map(|moment| &moment.events);
        let killed = events.filter_map(|event| match event {
            Event::Removed {
                model,
                fate: Fate::Killed,
                ..
            } => Some(*model),
            _ => None,
        });
        let killed: Vec<_> = killed.collect();
        let fortune = |model: &Model| match model.id {
            id if battle.is(id, Status::Absent) => Fortune::Absent,
            id if killed.contains(&id) && !model.is_alive() => Fortune::Felled,
            id if battle.is(id, Status::Champion) => Fortune::Champion,
            _ => Fortune::Unharmed,
        };
        let standing = battle.seats_in_play();
        let showing = |seat| {
            let (force, price) = (battle.force_of(seat), |it: &Model| it.card.worth);
            Showing {
                glory: battle.board[seat].score,
                fielded: force.clone().map(price).sum(),
                lost: force
                    .clone()
                    .filter(|it| battle.is(it.id, Status::WrittenOff))
                    .map(price)
                    .sum(),
                is_solid: match battle.profiles.scenario.mission {
                    _ if battle.board[seat].conceded => true,
                    Mission::TakeAndHold | Mission::Bloodbath => true,
                    Mission::Skirmish => standing.len() == 1 || !standing.contains(&seat),
                    _ => false,
                },
                models: force.map(fortune).collect(),
            }
        };
        Self {
            winner: battle.board.outcome().and_then(|outcome| outcome.winner),
            sides: battle.board.seats().map(showing).collect(),
            world_destroyed: battle.state.environment.world_destroyed,
        }
    }

    /// A figure of the side's own and the mean of its opponents', both scaled to stay whole.
    fn against_the_mean(&self, side: usize, figure: fn(&Showing) -> Points) -> (i32, i32) {
        let (own, all) = (
            figure(&self.sides[side]).0,
            self.sides.iter().map(figure).sum::<Points>().0,
        );
        (own * (self.sides.len() as i32 - 1), all - own)
    }

    pub fn level(&self, side: usize) -> Level {
        let showing = &self.sides[side];
        let (glory, theirs) = self.against_the_mean(side, |it| it.glory);
        let is_mauled = showing.lost * 2 >= showing.fielded;
        match self.winner.map(|winner| winner.index() == side) {
            None => Level::Draw,
            Some(true) if showing.is_solid => Level::SolidVictory,
            Some(true) if is_mauled => Level::MarginalVictory,
            Some(true) if glory > 0 && glory >= 2 * theirs => Level::MajorVictory,
            Some(true) => Level::SolidVictory,
            Some(false) if showing.is_solid => Level::SolidDefeat,
            Some(false) if !is_mauled => Level::MarginalDefeat,
            Some(false) if 2 * glory <= theirs => Level::MajorDefeat,
            Some(false) => Level::SolidDefeat,
        }
    }

    /// A point for each full tenth by which a winner was outweighed.
    pub fn underdog_bonus(&self, side: usize) -> i32 {
        let (own, theirs) = self.against_the_mean(side, |it| it.fielded);
        let has_won = self.winner.is_some_and(|winner| winner.index() == side);
        if has_won && theirs > own {
            (10 * (theirs - own) / theirs).min(MOST_FOR_AN_UNDERDOG)
        } else {
            0
        }
    }
}
