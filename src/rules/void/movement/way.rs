//! Where one model can end a move, on foot or at the wheel.

use super::Gait;
use super::going::{Crowd, Going};
use super::routes::{Drive, Odometer, Routes};
use crate::engine::ModelId;
use crate::rules::void::Battle;
use crate::table::{Base, Cell, Entry, Length, Mobility, Reach};

#[derive(Clone)]
pub struct Way {
    pub model: ModelId,
    /// Each place where the move can end, with what it costs to get there.
    pub ends: Vec<(Base, Length)>,
    means: Means,
}

#[derive(Clone)]
enum Means {
    Walked(Reach),
    Driven(Routes),
}

impl Way {
    /// The whole of the model's move, from where it stands.
    pub fn of(battle: &Battle, model: ModelId, gait: Gait, crowd: &Crowd) -> Self {
        let allowance = battle.allowance(model, gait);
        Self::from(
            battle,
            model,
            gait,
            crowd,
            battle.board[model].base,
            allowance,
        )
    }

    pub fn from(
        battle: &Battle,
        model: ModelId,
        gait: Gait,
        crowd: &Crowd,
        start: Base,
        allowance: Length,
    ) -> Self {
        let (map, going) = (battle.board.map(), Going::new(battle, model, gait, crowd));
        let (mut ends, means): (Vec<_>, _) = if let Some(vehicle) = &battle.profile(model).vehicle {
            let routes = Routes::new(map, start, Odometer::new(allowance, vehicle.leg), &going);
            let ends = routes
                .ends()
                .map(|stop| (stop.base, allowance - stop.odometer.left));
            (ends.collect(), Means::Driven(routes))
        } else {
            let reach = Reach::new(map, start, allowance, &going);
            let ends = reach
                .destinations()
                .map(|(cell, cost)| (start.moved_to(cell), cost));
            (ends.collect(), Means::Walked(reach))
        };
        if going.entry(start) != Entry::Free {
            ends.retain(|(end, _)| end.at != start.at);
        }
        Self { model, ends, means }
    }

    /// The least that it costs to come into base contact with something.
    pub fn cost_to_touch(&self, other: Base) -> Option<(Base, Length)> {
        let touching = self.ends.iter().filter(|(end, _)| end.touches(other));
        touching.min_by_key(|(_, cost)| *cost).copied()
    }

    pub fn reach(&self) -> Option<&Reach> {
        match &self.means {
            Means::Walked(reach) => Some(reach),
            Means::Driven(_) => None,
        }
    }

    pub fn drive(&self, end: Base) -> Option<Drive> {
        match &self.means {
            Means::Walked(_) => None,
            Means::Driven(routes) => routes.to(end),
        }
    }

    /// The waypoints; none if the move cannot end there.
    pub fn path(&self, end: Base) -> Option<Vec<Cell>> {
        match &self.means {
            Means::Walked(reach) => Some(reach.path(end.at)?.waypoints().to_vec()),
            Means::Driven(routes) => Some(routes.to(end)?.waypoints()),
        }
    }
}
