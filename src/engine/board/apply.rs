//! What each event does to the board.

use std::sync::Arc;

use super::{Board, Model, Muster, Presence, Unit};
use crate::engine::{Event, ModelId, Route, Subject, UnitId};
use crate::table::{Base, Cell, Facing, Length};

impl Board {
    /// A secret event counts: a view leaves out those that it may not see.
    pub(in crate::engine) fn apply(&mut self, event: &Event) {
        match event {
            Event::Secret(_, event) => self.apply(event),
            Event::Mustered(muster) => self.muster(muster),
            Event::Regrouped { models, into, name } => self.regroup(models, *into, name),
            Event::Identified(model, card) => {
                let model = &mut self.models[*model];
                let lost = model.card.wounds.saturating_sub(model.wounds);
                model.wounds = card.wounds.saturating_sub(lost);
                model.base.footprint = card.footprint;
                model.card = Arc::clone(card);
            }
            Event::Zoned(seat, zones) => self.sides[seat.index()].zones = zones[..].into(),
            Event::TurnLimit(last) => self.last_turn = Some(*last),
            Event::TurnBegan(turn) => {
                self.turn = *turn;
                self.phase = "".into();
                self.active = Subject::Table;
            }
            Event::PhaseBegan(phase) => {
                self.phase = phase.clone();
                self.active = Subject::Table;
            }
            Event::Activated(subject) => self.active = *subject,
            Event::Placed(model, at, facing) => {
                self.set_down(*model, *at, *facing);
                let model = &mut self.models[*model];
                model.presence = Presence::OnTable;
                model.raised = Length::ZERO;
            }
            Event::Moved(model, path, facing) => {
                let end = path.last().unwrap_or(&self[*model].base.at);
                self.set_down(*model, *end, *facing);
            }
            Event::Turned(model, facing) => self.models[*model].base.facing = *facing,
            Event::Raised(model, height) => self.models[*model].raised = *height,
            Event::Lifted(model) => self.models[*model].presence = Presence::Reserve,
            Event::Wounded(model, lost) => {
                let wounds = &mut self.models[*model].wounds;
                *wounds = wounds.saturating_sub(*lost);
            }
            Event::Healed(model, regained) => {
                let model = &mut self.models[*model];
                model.wounds = model
                    .wounds
                    .saturating_add(*regained)
                    .min(model.card.wounds);
            }
            Event::Removed { model, .. } => self.models[*model].presence = Presence::Removed,
            Event::TerrainChanged(tiles) => {
                let map = Arc::make_mut(&mut self.map);
                for &(cell, tile) in tiles {
                    map.set_tile(cell, tile);
                }
            }
            Event::TokenSet(id, token) => {
                Arc::make_mut(&mut self.tokens).insert(id.clone(), (**token).clone());
            }
            Event::TokenRemoved(id) => {
                Arc::make_mut(&mut self.tokens).remove(id);
            }
            Event::Scored(seat, points, _) => self.sides[seat.index()].score += *points,
            Event::Conceded(seat) => self.sides[seat.index()].conceded = true,
            Event::GameEnded(outcome) => self.outcome = Some(outcome.clone()),
            Event::Began(_)
            | Event::Ended
            | Event::Rolled(_)
            | Event::Template(_)
            | Event::Noted(..)
            | Event::Announced(..)
            | Event::Revealed(..)
            | Event::Marked(..)
            | Event::Confided(..)
            | Event::TookBack(_) => {}
        }
    }

    /// The board as it would be after some moves, for a preview.
    pub fn after<'a>(&self, routes: impl IntoIterator<Item = &'a Route>) -> Self {
        let mut board = self.clone();
        for Route { model, end, .. } in routes {
            board.apply(&Event::Placed(*model, end.at, end.facing));
        }
        board
    }

    fn set_down(&mut self, model: ModelId, at: Cell, facing: Facing) {
        let base = &mut self.models[model].base;
        (base.at, base.facing) = (at, facing);
    }

    fn muster(&mut self, muster: &Muster) {
        let unit = UnitId::from_index(self.units.len());
        let recruit = |(index, card): (usize, &Arc<super::Card>)| Model {
            id: unit.model(index),
            unit,
            seat: muster.seat,
            card: Arc::clone(card),
            presence: Presence::Reserve,
            base: Base {
                footprint: card.footprint,
                ..Base::point(self.map.zone().first)
            },
            raised: Length::ZERO,
            wounds: card.wounds,
        };
        let models: Vec<_> = muster.cards().enumerate().map(recruit).collect();
        Arc::make_mut(&mut self.units).push(Unit {
            id: unit,
            seat: muster.seat,
            name: Arc::clone(&muster.name),
            under: muster.under[..].into(),
            members: models.iter().map(|model| model.id).collect(),
        });
        self.models.push_unit(models);
    }

    fn regroup(&mut self, models: &[ModelId], into: UnitId, name: &str) {
        let Some(&first) = models.first() else {
            return;
        };
        let units = Arc::make_mut(&mut self.units);
        if into.index() == units.len() {
            let parent = units[self.models[first].unit.index()].clone();
            units.push(Unit {
                id: into,
                members: Arc::default(),
                ..parent
            });
            self.models.push_unit([]);
        }
        for &id in models {
            let model = &mut self.models[id];
            let old = &mut units[model.unit.index()];
            old.members = old
                .members
                .iter()
                .copied()
                .filter(|&member| member != id)
                .collect();
            let new = &mut units[into.index()];
            new.members = new.members.iter().copied().chain([id]).collect();
            (model.unit, model.seat) = (into, new.seat);
        }
        units[into.index()].name = name.into();
    }
}
