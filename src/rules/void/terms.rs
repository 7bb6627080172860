//! All that is agreed before the game: the armies, the way to win, and the optional figures.

use serde::{Deserialize, Serialize};

use super::Void;
use super::army::{self, Lists};
use super::attack::COVER_SAVE;
use super::profile::Profile;
use super::sight::WOODS_DEPTH;
use super::state::State;
use super::victory::{Scenario, Victory};
use crate::engine::{BadSetup, Board, ByModel, ModelId, Muster, Opening, Seat, Setting, Setup};
use crate::force::Points;
use crate::table::Length;

#[derive(Debug, Serialize, Deserialize)]
pub struct Terms {
    profiles: Vec<Profile>,
    /// Each model's place among the profiles.
    profile_of: ByModel<usize>,
    pub victory: Victory,
    pub turns: u16,
    pub cover_save: i32,
    pub woods_depth: Length,
    /// Whether players pick each fighter's weapon and opponents themselves.
    pub directs_blows: bool,
}

impl Terms {
    pub fn profile(&self, model: ModelId) -> &Profile {
        &self.profiles[self.profile_of[model]]
    }

    pub fn fits(&self, board: &Board) -> bool {
        let is_listed = |&place: &usize| place < self.profiles.len();
        board.is_covered_by(&self.profile_of) && self.profile_of.values().all(is_listed)
    }

    fn enrol(&mut self, models: Vec<Profile>) {
        let places = models.into_iter().map(|profile| {
            let known = self.profiles.iter().position(|known| *known == profile);
            known.unwrap_or_else(|| {
                self.profiles.push(profile);
                self.profiles.len() - 1
            })
        });
        self.profile_of.push_unit(places);
    }
}

pub fn settings() -> Vec<Setting> {
    let woods = WOODS_DEPTH.inches_rounded_down();
    vec![
        Setting::number(
            "points",
            "The most that an army may cost; 0 for no limit",
            0..=100_000,
            0,
        ),
        Setting::number(
            "cover",
            "The score on which cover saves",
            6..=10,
            COVER_SAVE,
        ),
        Setting::number(
            "woods",
            "How many inches a model sees into woods",
            4..=8,
            woods,
        ),
        Setting::switch(
            "direct-blows",
            "Pick each fighter's weapon and opponents yourself",
        ),
    ]
}

pub fn prepare(
    lists: &Lists,
    scenario: &Scenario,
    setup: &Setup,
) -> Result<Opening<Void>, BadSetup> {
    let mut terms = Terms {
        profiles: Vec::new(),
        profile_of: ByModel::default(),
        victory: scenario.victory.clone(),
        turns: scenario.turns,
        cover_save: setup.number("cover")?,
        woods_depth: Length::inches(setup.number("woods")?),
        directs_blows: setup.switch("direct-blows")?,
    };
    let limit = Points(setup.number("points")?);
    let mut musters = Vec::new();
    for (seat, force) in setup.forces() {
        let army = lists.army(&force.faction).ok();
        for spec in force.units.iter().flat_map(|unit| &unit.models) {
            lists
                .find(&spec.model, army)?
                .models(&[])
                .map_err(BadSetup::new)?;
        }
        let (units, bill) = army::muster(lists, force);
        check_limit(seat, bill.points(), scenario.victory.allowance(seat, limit))?;
        for unit in units.into_iter().filter(|unit| !unit.models.is_empty()) {
            musters.push(Muster::new(
                Some(seat),
                &unit.name,
                unit.models.iter().map(army::card),
            ));
            terms.enrol(unit.models);
        }
    }
    Ok(Opening {
        profiles: terms,
        state: State::new(musters.len()),
        musters,
    })
}

fn check_limit(seat: Seat, cost: Points, limit: Points) -> Result<(), BadSetup> {
    if limit > Points(0) && cost > limit {
        let why = format!("seat {seat}'s army costs {cost} points, and may cost {limit}");
        return Err(BadSetup::new(why));
    }
    Ok(())
}
