//! Awareness and line of sight: who sees whom, who touches whom, and what shelters them.

use super::World;
use super::attack::Exposed;
use super::cover::{Cover, OPTICS};
use super::movement::going::in_contact;
use super::orders::Order;
use super::profile::Special;
use crate::engine::ModelId;
use crate::table::{Base, Cell, Figure, Length, Occupancy, Sight};

/// Friends this near to a looker keep out of its way.
const TEAMWORK: Length = Length::inches(2);

/// A model where it stands, or where it would stand on its way somewhere.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Post {
    pub model: ModelId,
    pub base: Base,
}

impl Post {
    pub const fn moved_to(self, cell: Cell) -> Self {
        let base = self.base.moved_to(cell);
        Self { base, ..self }
    }

    pub fn gap(self, other: Self) -> Length {
        self.base.gap(other.base)
    }

    /// Dead abeam counts as the front.
    pub fn faces(self, other: Base) -> bool {
        self.base.facing.resolve(self.base.bearing(other)).0 >= 0
    }
}

impl World {
    pub(super) fn post(&self, model: ModelId) -> Post {
        let base = self.board[model].base;
        Post { model, base }
    }

    pub(super) fn figure(&self, post: Post) -> Figure {
        Figure::standing(
            self.board.map(),
            post.base,
            self.board[post.model].card.height,
        )
    }

    /// The enemies in base contact with it.
    pub(super) fn opponents(&self, post: Post) -> impl Iterator<Item = ModelId> + Clone {
        self.enemies(post.model).filter(move |&enemy| {
            post.base.touches(self.board[enemy].base)
                && in_contact(self.figure(post), self.board.figure(enemy))
        })
    }

    pub(super) fn is_engaged_at(&self, post: Post) -> bool {
        self.opponents(post).next().is_some()
    }

    pub(super) fn is_engaged(&self, model: ModelId) -> bool {
        self.is_engaged_at(self.post(model))
    }

    pub(super) fn is_lying_low(&self, post: Post) -> bool {
        self.profile(post.model).can_hide()
            && !self.status(post.model).revealed
            && !self.is_engaged_at(post)
    }

    pub(super) fn is_steady_sniper(&self, model: ModelId) -> bool {
        self.profile(model).has(Special::Sniper)
            && self.status(model).order == Some(Order::LockFire)
    }

    /// The range within which the looker would have to be, if camouflage hides the target from it.
    pub(super) fn hidden_beyond(&self, looker: Post, target: Post) -> Option<Length> {
        let by_sniper = self.is_steady_sniper(looker.model);
        let limit = self.profile(target.model).seen_within(by_sniper)?;
        let is_hidden = self.are_enemies(looker.model, target.model)
            && looker.gap(target) > limit
            && self.is_lying_low(target);
        is_hidden.then_some(limit)
    }

    /// Sight that takes no notice of models.
    pub(super) fn scenery(&self) -> Sight<'_> {
        Sight::new(self.board.map(), &OPTICS)
    }

    /// What protects a model from a shot or a blast that comes from `source`.
    pub(super) fn exposed(&self, target: Post, source: Figure) -> Exposed<'_> {
        let is_apart = !source.base.overlaps(target.base);
        let sighting = is_apart.then(|| self.scenery().look(source, self.figure(target)));
        let area = Cover::under(self.board.map(), target.base);
        Exposed {
            profile: self.profile(target.model),
            cover: Cover::best(area, sighting.flatten().as_ref()),
            from_the_front: target.faces(source.base),
            engaged: self.is_engaged_at(target),
        }
    }
}

/// Sight among the models as they stand now.
pub struct Eyes<'a> {
    pub world: &'a World,
    crowd: Occupancy<ModelId>,
}

impl<'a> Eyes<'a> {
    pub fn new(world: &'a World) -> Self {
        let crowd = world.board.occupancy();
        Self { world, crowd }
    }

    pub fn sees(&self, looker: Post, target: Post) -> bool {
        let world = self.world;
        let blocks = |other: ModelId| {
            let steps_aside = !world.are_enemies(looker.model, other)
                && looker.gap(world.post(other)) <= TEAMWORK;
            other != looker.model && other != target.model && !steps_aside
        };
        let sight = world.scenery().among(&self.crowd, blocks);
        world.hidden_beyond(looker, target).is_none()
            && sight.sees(world.figure(looker), world.figure(target))
    }

    /// Nearest first, each with its distance.
    pub fn visible_enemies(&self, looker: ModelId) -> impl Iterator<Item = (Length, ModelId)> {
        let world = self.world;
        let measured = |enemy| (world.board.gap(looker, enemy), enemy);
        let mut enemies: Vec<_> = world.enemies(looker).map(measured).collect();
        enemies.sort_unstable();
        let is_seen = move |&(_, enemy): &_| self.sees(world.post(looker), world.post(enemy));
        enemies.into_iter().filter(is_seen)
    }
}
