//! Sight, and the cover that the table gives against an attack from somewhere.

use super::attack::Cover;
use super::common::*;
use crate::table::{Figure, Obstacle, Obstruction, Optics, Sight, Sighting, cells_between};

pub const OPTICS: Optics = Optics::PLAIN.seeing_into(Terrain::Smoke, Length::ZERO);

/// How near to a Cambion a model or a line of fire must be to be sheltered by it.
const BULWARK: Length = inches(2);

impl World {
    /// Models do not block sight.
    pub fn sight(&self) -> Sight<'_> {
        Sight::new(self.board.map(), &OPTICS)
    }

    pub fn sees(&self, looker: ModelId, target: ModelId) -> bool {
        self.sight()
            .sees(self.board.figure(looker), self.board.figure(target))
    }

    /// A model as it would stand on another cell.
    pub fn figure_at(&self, model: ModelId, cell: Cell) -> Figure {
        let model = &self.board[model];
        Figure::standing(
            self.board.map(),
            model.base.moved_to(cell),
            model.card.height,
        )
    }

    /// A spot on the ground, as a blast's centre or a thing to be seen.
    pub fn spot(&self, cell: Cell) -> Figure {
        Figure::standing(self.board.map(), Base::point(cell), Length::INCH)
    }

    pub fn sees_cell(&self, looker: ModelId, cell: Cell) -> bool {
        self.sight()
            .sees(self.board.figure(looker), self.spot(cell))
    }

    /// The best cover that the target has against something that comes from there.
    pub fn cover_from(&self, source: Figure, target: ModelId) -> Cover {
        let cover = self.scenery_cover(source, self.board.figure(target));
        let is_screened_by = |ally: ModelId, margin: Length| {
            let mut line = cells_between(source.base.at, self.cell_of(target));
            line.any(|cell| self.base_of(ally).gap(Base::point(cell)) <= margin)
        };
        self.allies(target).fold(cover, |cover, ally| {
            let is_bulwark = self[ally].has(Trait::Bulwark) && self[ally].is_upright();
            if is_bulwark
                && (self.board.gap(ally, target) <= BULWARK || is_screened_by(ally, BULWARK))
            {
                cover.at_least(Tier::Hard)
            } else if self[target].has(Trait::LowProfile)
                && self[ally].is_by_nature(Nature::Exosuit)
                && is_screened_by(ally, Length::ZERO)
            {
                cover.at_least(Tier::Soft)
            } else {
                cover
            }
        })
    }

    pub fn scenery_cover(&self, source: Figure, target: Figure) -> Cover {
        let between = match self.sight().look(source, target) {
            Some(sighting) => self.cover_in_the_way(&sighting, source),
            None => self.cover_round_a_corner(source, target),
        };
        let stood_in = target
            .base
            .cells()
            .filter(|&cell| !self.is_in_feature_at(source, cell));
        let stood_in = stood_in.map(|cell| self.cover_at(cell, self.tier_at(cell)));
        best(stood_in.chain([between]))
    }

    fn cover_in_the_way(&self, sighting: &Sighting, source: Figure) -> Cover {
        let cover_of = |it: Obstruction| match it.obstacle {
            Obstacle::Terrain(_) if self.tier_at(it.cell) > Tier::None => {
                let is_hugged = it.gap_to_target == Length::ZERO;
                self.cover_at(
                    it.cell,
                    if is_hugged {
                        self.tier_at(it.cell)
                    } else {
                        Tier::Soft
                    },
                )
            }
            _ => Cover::unwearing(Tier::Soft),
        };
        let obstructions = sighting
            .obstructions()
            .filter(|it| it.gap_to_looker > Length::ZERO);
        let is_through_woods = self.terrain_at(source.base.at) != Terrain::Woods
            && sighting
                .areas()
                .iter()
                .any(|&(kind, _)| kind == Terrain::Woods);
        let woods = is_through_woods.then(|| Cover::unwearing(Tier::Soft));
        best(woods.into_iter().chain(obstructions.map(cover_of)))
    }

    /// For a target that is wholly hidden, as from a launcher or a blast.
    fn cover_round_a_corner(&self, source: Figure, target: Figure) -> Cover {
        let line = cells_between(source.base.at, target.base.at);
        let hugged = line.filter(|&cell| target.base.touches(Base::point(cell)));
        best(hugged.map(|cell| self.cover_at(cell, self.tier_at(cell)))).at_least(Tier::Soft)
    }

    fn is_in_feature_at(&self, figure: Figure, cell: Cell) -> bool {
        let own = figure.base.at;
        self.tier_at(cell) > Tier::None
            && own != cell
            && self.terrain_at(own) == self.terrain_at(cell)
            && self.board.map().piece_at(cell).contains(&own)
    }
}

fn best(covers: impl Iterator<Item = Cover>) -> Cover {
    let real = covers.filter(|cover| cover.tier > Tier::None);
    real.max_by_key(|cover| (cover.tier, cover.cell.is_some(), cover.value()))
        .unwrap_or_default()
}
