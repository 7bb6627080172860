//! Models that the set-up puts on the table, whatever the rules would say.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::deployment::{inward, is_standable};
use super::{BadSetup, Board, Event, ModelId, Muster, Setup, Subject};
use crate::table::{Base, Cell, Facing, Length, plan_layout};

/// Written `a.3 C7` or `b F9 ne`. A unit gathers round its cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    pub subject: Subject,
    pub at: Cell,
    /// Toward the far side of the table, unless it is given.
    pub facing: Option<Facing>,
}

impl FromStr for Placement {
    type Err = BadSetup;

    fn from_str(line: &str) -> Result<Self, BadSetup> {
        let words: Vec<_> = line.split_whitespace().collect();
        let (subject, at, facing) = match words[..] {
            [subject, at] => (subject, at, None),
            [subject, at, facing] => (subject, at, Some(facing)),
            _ => {
                return Err(BadSetup::new(
                    "write a unit or model and a cell, such as `a.3 C7`",
                ));
            }
        };
        Ok(Self {
            subject: subject.parse().map_err(BadSetup::new)?,
            at: at.parse().map_err(BadSetup::new)?,
            facing: facing.map(str::parse).transpose()?,
        })
    }
}

/// The musters and the placements: all that is on the board before the first step.
pub(super) fn opening_events(setup: &Setup, musters: Vec<Muster>) -> Result<Vec<Event>, BadSetup> {
    let mut board = setup.bare_board();
    let mut events = Vec::new();
    for muster in musters {
        let event = Event::Mustered(Box::new(muster));
        board.admits(&event).map_err(BadSetup::new)?;
        board.apply(&event);
        events.push(event);
    }
    // Single models go first, so that their units gather round them.
    let mut placements = setup.placements.clone();
    placements.sort_by_key(|placement| !matches!(placement.subject, Subject::Model(_)));
    for placement in placements {
        let Placement { subject, at, .. } = placement;
        let fault = |why| BadSetup::new(format!("cannot place {subject} at {at}: {why}"));
        for (model, base) in placement.layout(&board).map_err(fault)? {
            let event = Event::Placed(model, base.at, base.facing);
            board.apply(&event);
            events.push(event);
        }
    }
    Ok(events)
}

impl Placement {
    fn layout(self, board: &Board) -> Result<Vec<(ModelId, Base)>, &'static str> {
        let models = match self.subject {
            _ if !board.knows(self.subject) => Vec::new(),
            Subject::Model(model) => vec![&board[model]],
            Subject::Unit(unit) => board.members(unit).collect(),
            Subject::Table | Subject::Seat(_) => Vec::new(),
        };
        if models.is_empty() {
            return Err("there is no such unit or model");
        }
        let waiting: Vec<_> = models
            .into_iter()
            .filter(|model| !model.is_on_table())
            .collect();
        if waiting.is_empty() {
            return Err("it has been placed already");
        }
        let (map, occupancy) = (board.map(), board.occupancy());
        if !map.contains(self.at) {
            return Err("that is off the table");
        }
        let facing = self.facing.unwrap_or_else(|| inward(map.zone(), self.at));
        let footprints: Vec<_> = waiting.iter().map(|model| model.card.footprint).collect();
        let fits = |base| is_standable(map, base) && occupancy.under(base).next().is_none();
        let bases = plan_layout(&footprints, self.at, facing, map.zone(), Length::INCH, fits);
        let bases = bases.ok_or("there is no room")?;
        if matches!(self.subject, Subject::Model(_)) && bases[0].at != self.at {
            return Err("something is in the way");
        }
        Ok(waiting.iter().map(|model| model.id).zip(bases).collect())
    }
}
