//! Line of sight and cover, with the models where they are or where they are about to be.

use std::cell::OnceCell;
use std::ops::Deref;

use super::attack::Cover;
use super::battle::Battle;
use super::state::Status;
use crate::engine::ModelId;
use crate::table::{
    Base, Cell, Figure, Length, Obstacle, Obstruction, Occupancy, Optics, Percent, Sight, Terrain,
};

pub const OPTICS: Optics = Optics::PLAIN
    .eye_at(Percent(75))
    .seeing_into(Terrain::Woods, Length::inches(4))
    .seeing_into(Terrain::Smoke, Length::inches(2));

/// How high a spot on the ground stands, for sight.
const SPOT_HEIGHT: Length = Length::INCH;

pub struct Scene<'a> {
    battle: &'a Battle,
    displaced: Vec<(ModelId, Base)>,
    occupancy: OnceCell<Occupancy<ModelId>>,
}

impl Deref for Scene<'_> {
    type Target = Battle;

    fn deref(&self) -> &Battle {
        self.battle
    }
}

impl<'a> Scene<'a> {
    pub fn new(battle: &'a Battle) -> Self {
        Self::supposing(battle, Vec::new())
    }

    /// With some models part of the way along a move.
    pub fn supposing(battle: &'a Battle, displaced: Vec<(ModelId, Base)>) -> Self {
        Self {
            battle,
            displaced,
            occupancy: OnceCell::new(),
        }
    }

    pub fn base(&self, model: ModelId) -> Base {
        let displaced = self.displaced.iter().find(|(id, _)| *id == model);
        displaced.map_or(self.board[model].base, |(_, base)| *base)
    }

    pub fn gap(&self, one: ModelId, other: ModelId) -> Length {
        self.base(one).gap(self.base(other))
    }

    pub fn in_contact(&self, one: ModelId, other: ModelId) -> bool {
        self.bases_touch(self.base(one), self.base(other))
    }

    pub fn in_melee(&self, model: ModelId) -> bool {
        self.enemies(model)
            .any(|enemy| self.in_contact(model, enemy))
    }

    /// Everyone linked to the model by contact with an enemy, itself first.
    pub fn melee_around(&self, model: ModelId) -> Vec<ModelId> {
        let mut melee = vec![model];
        let mut next = 0;
        while let Some(&member) = melee.get(next) {
            for enemy in self.enemies(member) {
                if self.in_contact(member, enemy) && !melee.contains(&enemy) {
                    melee.push(enemy);
                }
            }
            next += 1;
        }
        melee
    }

    /// Facing does not matter.
    pub fn sees(&self, looker: ModelId, target: ModelId) -> bool {
        self.gap(looker, target) <= self.sight_limit(looker)
            && self
                .sight(looker)
                .sees(self.eye(looker), self.figure(target))
    }

    /// Heeding only the scenery.
    pub fn sees_past_models(&self, looker: ModelId, target: ModelId) -> bool {
        Sight::new(self.board.map(), &OPTICS).sees(self.eye(looker), self.figure(target))
    }

    pub fn sees_spot(&self, looker: ModelId, cell: Cell) -> bool {
        let spot = Figure::standing(self.board.map(), Base::point(cell), SPOT_HEIGHT);
        self.base(looker).gap(spot.base) <= self.sight_limit(looker)
            && self.sight(looker).sees(self.eye(looker), spot)
    }

    /// None if the target is out of sight.
    pub fn cover(&self, looker: ModelId, target: ModelId) -> Option<Cover> {
        if self.gap(looker, target) > self.sight_limit(looker) {
            return None;
        }
        let figure = self.figure(target);
        let sighting = self.sight(looker).look(self.eye(looker), figure)?;
        let half_hidden_by = |least: Cover| {
            let counts = |it: &Obstruction| {
                it.gap_to_target <= Length::INCH && cover_from(it.obstacle) >= least
            };
            sighting.hidden_by(counts) >= Percent::HALF
        };
        let behind = [Cover::Hard, Cover::Soft]
            .into_iter()
            .find(|it| half_hidden_by(*it));
        Some(behind.unwrap_or_default().max(self.cover_underfoot(figure)))
    }

    /// An area covers a model that stands in it up to the waist.
    fn cover_underfoot(&self, figure: Figure) -> Cover {
        let terrains = figure
            .base
            .cells()
            .filter_map(|cell| self.board.map().terrain(cell));
        let covers = terrains.map(|terrain| match terrain.height() * 2 >= figure.height {
            true => cover_from(Obstacle::Terrain(terrain)),
            false => Cover::None,
        });
        covers.min().unwrap_or_default()
    }

    fn figure(&self, model: ModelId) -> Figure {
        let height = self.profile(model).height();
        let height = if self.is(model, Status::Prone) {
            height / 2
        } else {
            height
        };
        Figure::standing(self.board.map(), self.base(model), height)
    }

    /// A vehicle looks from its middle, unless it is heavy and has its guns all over.
    fn eye(&self, model: ModelId) -> Figure {
        let figure = self.figure(model);
        match self.profile(model).vehicle {
            Some(vehicle) if !vehicle.is_heavy() => Figure {
                base: Base::point(figure.base.at),
                ..figure
            },
            _ => figure,
        }
    }

    /// Whoever stands outside the looker's unit is in the way.
    fn sight(&self, looker: ModelId) -> Sight<'_, impl Fn(Cell) -> Option<Figure>> {
        let occupancy = self.occupancy.get_or_init(|| {
            let standing = self
                .board
                .on_table()
                .filter(|it| !self.is(it.id, Status::Prone));
            Occupancy::new(
                self.board.map(),
                standing.map(|it| (it.id, self.figure(it.id))),
            )
        });
        let unit = self.board[looker].unit;
        Sight::new(self.board.map(), &OPTICS)
            .among(occupancy, move |model| self.board[model].unit != unit)
    }
}

fn cover_from(obstacle: Obstacle) -> Cover {
    match obstacle {
        Obstacle::Figure => Cover::None,
        Obstacle::Terrain(terrain) if !terrain.is_solid() => Cover::Soft,
        Obstacle::Terrain(_) | Obstacle::Ground => Cover::Hard,
    }
}
