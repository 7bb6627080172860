//! A few events that are shown together on the table: a unit's move, or a volley.

use std::time::Duration;

use super::{Pieces, names};
use crate::engine::{Event, Fate, ModelId, Purpose, Subject, View};
use crate::table::{Cell, Zone, cells_between};
use crate::tui::field::{Painter, dotted, enclosing};
use crate::tui::theme::Shade;

/// The share of an attack's time that its shots take to arrive.
const FLIGHT: f32 = 0.45;

#[derive(Debug, Default)]
pub struct Scene {
    /// Every cell on the way.
    walks: Vec<(ModelId, Vec<Cell>)>,
    shots: Vec<(Cell, Cell)>,
    blast: Vec<Cell>,
    hurt: Vec<ModelId>,
    fallen: Vec<ModelId>,
}

impl Scene {
    /// Whether the event belongs to a later scene than this.
    pub fn ends_before(&self, event: &Event, view: &View, is_outermost: bool) -> bool {
        let is_walk = !self.walks.is_empty();
        match event {
            Event::Moved(model, ..) => {
                let is_stranger =
                    |walker: ModelId| walker == *model || view[walker].unit != view[*model].unit;
                self.is_violent() || self.walks.iter().any(|(walker, _)| is_stranger(*walker))
            }
            Event::Began(action) => {
                (is_walk && action.target.is_some()) || (self.is_violent() && is_outermost)
            }
            Event::Template(_) => is_walk,
            Event::Activated(_) | Event::PhaseBegan(_) | Event::TurnBegan(_) => {
                is_walk || self.is_violent()
            }
            _ => false,
        }
    }

    /// `view` is as it was before the event.
    pub fn add(&mut self, event: &Event, view: &View) {
        match event {
            Event::Moved(model, waypoints, _) => {
                let legs = waypoints
                    .windows(2)
                    .flat_map(|leg| cells_between(leg[0], leg[1]).chain([leg[1]]));
                self.walks.push((
                    *model,
                    waypoints.first().copied().into_iter().chain(legs).collect(),
                ));
            }
            Event::Began(action) => {
                let shot = action
                    .target
                    .and_then(|target| nearest_pair(view, action.actor, target));
                self.shots
                    .extend(shot.filter(|_| draws_a_shot(action.purpose)));
            }
            Event::Template(cells) => self.blast.extend(cells),
            Event::Wounded(model, _) if view[*model].is_on_table() => self.hurt.push(*model),
            Event::Removed { model, fate, .. }
                if view[*model].is_on_table() && *fate != Fate::Withdrew =>
            {
                self.fallen.push(*model);
            }
            _ => {}
        }
    }

    /// At the normal pace. Nothing, if there is nothing to see.
    pub fn length(&self) -> Duration {
        let steps = self.walks.iter().map(|(_, cells)| cells.len() as u64).max();
        Duration::from_millis(match steps {
            _ if !self.fallen.is_empty() => 900,
            _ if self.is_violent() => 650,
            Some(steps) => (120 + steps * 30).min(500),
            None => 0,
        })
    }

    /// The part of the table where it all happens.
    pub fn stage(&self, view: &View) -> Option<Zone> {
        let walked = self
            .walks
            .iter()
            .flat_map(|(_, cells)| cells)
            .chain(&self.blast)
            .copied();
        let shot = self.shots.iter().flat_map(|&(from, to)| [from, to]);
        let struck = self
            .hurt
            .iter()
            .chain(&self.fallen)
            .map(|&model| view[model].base.at);
        enclosing(walked.chain(shot).chain(struck))
    }

    /// Draws every model, as things stand `progress` of the way through, from 0 to 1.
    pub fn draw(&self, progress: f32, pieces: Pieces, painter: &mut Painter) {
        let (view, theme) = (pieces.view, painter.theme);
        let has_landed = progress >= FLIGHT;
        if has_landed {
            painter.wash(self.blast.iter().copied(), Shade::Blast);
        }
        let so_far = |count: usize, share: f32| ((count as f32 * share).ceil() as usize).min(count);
        for &(from, to) in &self.shots {
            let cells = dotted(from, to);
            let flown = so_far(cells.len(), progress / FLIGHT);
            painter.fire(cells.into_iter().take(flown), theme.warning);
        }
        for (model, cells) in &self.walks {
            let style = names::styles(view[*model].seat, theme).name.not_bold();
            painter.trail(
                cells[..so_far(cells.len(), progress)].iter().copied(),
                style,
            );
        }
        for &model in &self.fallen {
            let model = &view[model];
            if has_landed {
                model
                    .base
                    .cells()
                    .for_each(|cell| painter.mark(cell, ['X', 'X'], theme.bad.reversed()));
            } else {
                pieces.draw_model(painter, model, model.base);
            }
        }
        pieces.draw_models(painter, |model| {
            self.walks.iter().any(|(walker, _)| *walker == model)
        });
        for (model, cells) in self
            .walks
            .iter()
            .filter(|(model, _)| view[*model].is_on_table())
        {
            let model = &view[*model];
            let reached = cells.get(so_far(cells.len(), progress)).copied();
            pieces.draw_model(
                painter,
                model,
                model.base.moved_to(reached.unwrap_or(model.base.at)),
            );
        }
        for model in self.hurt.iter().map(|&model| &view[model]) {
            if has_landed && progress < 1.0 && model.is_on_table() {
                pieces.draw_styled(painter, model, model.base, theme.warning.reversed());
            }
        }
    }

    fn is_violent(&self) -> bool {
        !(self.shots.is_empty()
            && self.blast.is_empty()
            && self.hurt.is_empty()
            && self.fallen.is_empty())
    }
}

pub fn draws_a_shot(purpose: Purpose) -> bool {
    matches!(
        purpose,
        Purpose::Shoot | Purpose::Fight | Purpose::React | Purpose::Ability
    )
}

/// Where two subjects come closest.
fn nearest_pair(view: &View, one: Subject, other: Subject) -> Option<(Cell, Cell)> {
    let (ones, others) = (view.models_of(one), view.models_of(other));
    let pairs = ones
        .iter()
        .flat_map(|one| others.iter().map(|other| (one.base.at, other.base.at)));
    pairs.min_by_key(|(from, to)| from.distance_squared(*to))
}
