//! Line of sight and cover.

use super::Battle;
use super::attack::Protection;
use crate::engine::{ModelId, UnitId};
use crate::table::{
    Base, Figure, FireArc, Length, Obstacle, Obstruction, Occupancy, Optics, Percent, Sight,
    Terrain, cells_between,
};

/// How far a model sees into woods, unless the players agree otherwise.
pub const WOODS_DEPTH: Length = Length::inches(6);

pub const fn optics(woods_depth: Length) -> Optics {
    let optics = Optics::PLAIN.seeing_into(Terrain::Woods, woods_depth);
    optics.seeing_into(Terrain::Smoke, woods_depth)
}

/// What the models of one unit can see. They never hide anything from each other.
pub struct Outlook<'a> {
    battle: &'a Battle,
    optics: Optics,
    crowd: Occupancy<ModelId>,
}

impl<'a> Outlook<'a> {
    pub fn of(battle: &'a Battle, unit: UnitId) -> Self {
        Self {
            battle,
            optics: optics(battle.profiles.woods_depth),
            crowd: battle.board.occupancy_of(|model| model.unit != unit),
        }
    }

    /// The target's own squad does not hide it either.
    pub fn sees(&self, looker: ModelId, target: ModelId) -> bool {
        let board = &self.battle.board;
        let squad = board[target].unit;
        let sight = self
            .scenery()
            .among(&self.crowd, |other| board[other].unit != squad);
        sight.sees(board.figure(looker), board.figure(target))
    }

    /// Whether it would see a model of this height, standing there.
    pub fn sees_spot(&self, looker: ModelId, spot: Base, height: Length) -> bool {
        let board = &self.battle.board;
        let sight = self.scenery().among(&self.crowd, |_| true);
        sight.sees(
            board.figure(looker),
            Figure::standing(board.map(), spot, height),
        )
    }

    /// How far it is to the nearest model of a unit that the looker sees.
    pub fn range_to(&self, looker: ModelId, unit: UnitId) -> Option<Length> {
        let gap_to = |target| (self.battle.board.gap(looker, target), target);
        let mut targets: Vec<_> = self.battle.troops(unit).map(|it| gap_to(it.id)).collect();
        targets.sort_unstable();
        let nearest = targets
            .into_iter()
            .find(|&(_, target)| self.sees(looker, target));
        nearest.map(|(gap, _)| gap)
    }

    /// The shortest line of sight from any model of one unit to any of another.
    pub fn range_between(&self, unit: UnitId, other: UnitId) -> Option<Length> {
        let (battle, board) = (self.battle, &self.battle.board);
        let pairs_of = |looker| {
            battle
                .troops(other)
                .map(move |it| (board.gap(looker, it.id), looker, it.id))
        };
        let mut pairs: Vec<_> = battle.troops(unit).flat_map(|it| pairs_of(it.id)).collect();
        pairs.sort_unstable();
        let nearest = pairs
            .into_iter()
            .find(|&(_, looker, target)| self.sees(looker, target));
        nearest.map(|(gap, ..)| gap)
    }

    /// Flames wash round models, but not through walls.
    pub fn is_open_to(&self, firer: ModelId, target: ModelId) -> bool {
        let board = &self.battle.board;
        self.scenery()
            .sees(board.figure(firer), board.figure(target))
    }

    /// In a cover area, or partly behind something solid that the shooter is not leaning on.
    pub fn is_in_cover(&self, shooter: ModelId, target: ModelId) -> bool {
        let board = &self.battle.board;
        let protects = |it: &Obstruction| {
            let is_solid = match it.obstacle {
                Obstacle::Terrain(terrain) => terrain.is_solid(),
                Obstacle::Ground => true,
                Obstacle::Figure => false,
            };
            is_solid && (it.gap_to_looker > Length::ZERO || it.gap_to_target == Length::ZERO)
        };
        let sighting = || {
            self.scenery()
                .look(board.figure(shooter), board.figure(target))
        };
        self.battle.is_in_cover_area(board[target].base)
            || sighting().is_some_and(|sighting| sighting.hidden_by(protects) > Percent::NONE)
    }

    fn scenery(&self) -> Sight<'_> {
        Sight::new(self.battle.board.map(), &self.optics)
    }
}

impl Battle {
    pub(super) fn is_in_cover_area(&self, base: Base) -> bool {
        let shelters =
            |terrain| matches!(terrain, Terrain::Woods | Terrain::Rubble | Terrain::Crater);
        base.cells()
            .all(|cell| self.board.map().terrain(cell).is_some_and(shelters))
    }

    pub(super) fn protection(&self, victim: ModelId, from: Base, in_cover: bool) -> Protection {
        Protection {
            cover: in_cover.then_some(self.profiles.cover_save),
            from_front: FireArc::Front180.contains(self.board[victim].base, from),
            shell: self.status(victim).shell.is_some(),
        }
    }

    /// Whether both models stand at least half its height from all that a lobbed shot must clear.
    pub(super) fn can_lob(&self, shooter: ModelId, target: ModelId) -> bool {
        let ends = [shooter, target].map(|model| self.board.figure(model));
        cells_between(ends[0].base.at, ends[1].base.at).all(|cell| {
            let tile = self.board.map().tile(cell).unwrap_or_default();
            let top = tile.ground + tile.terrain.opaque_height();
            let stands_clear = |end: &Figure| {
                top < end.top() || end.base.gap(Base::point(cell)) * 2 >= top - end.elevation
            };
            ends.iter().all(stands_clear)
        })
    }
}
