//! Templates: flames laid from the firer, and shells that land on a spot or stray from it.

use super::Aim;
use crate::dice::Die;
use crate::engine::{Event, ModelId, Roll, Step};
use crate::rules::urban_war::armoury::Trait;
use crate::rules::urban_war::attack::Shot;
use crate::rules::urban_war::sight::Post;
use crate::rules::urban_war::wounds::Hit;
use crate::rules::urban_war::{Cx, World, reaction};
use crate::rules::void_system::TemplateShape;
use crate::table::{Base, Cell, Figure, Length, Ray, Template};

/// A burst is seen from, and shielded against, as a model of this height would be.
const BURST_HEIGHT: Length = Length::inches(2);
/// Each face of the d10 turns a stray shot this much farther clockwise.
const DEGREES_A_FACE: i32 = 36;

/// A template on the table.
pub struct Blast {
    template: Template,
    /// Where it comes from, for cover and shields.
    pub source: Figure,
    firer: Option<ModelId>,
}

impl Blast {
    pub fn circle(world: &World, shape: TemplateShape, centre: Base) -> Self {
        Self {
            template: shape.laid(centre, centre),
            source: Figure::standing(world.board.map(), centre, BURST_HEIGHT),
            firer: None,
        }
    }

    fn flame(world: &World, shape: TemplateShape, firer: ModelId, toward: Cell) -> Self {
        Self {
            template: shape.laid(world.board[firer].base, Base::point(toward)),
            source: world.board.figure(firer),
            firer: Some(firer),
        }
    }

    /// Where the template of a shot lies if it is on target. Unless told otherwise, a flame covers
    /// the most enemies that it can, and then the fewest friends.
    pub fn aimed(world: &World, aim: Aim, shape: TemplateShape, target: Post) -> Self {
        if !shape.is_teardrop() {
            return Self::circle(world, shape, target.base);
        }
        let flame = |cell| Self::flame(world, shape, aim.shooter, cell);
        let best = || {
            let ways = widest_flames(world, aim.shooter, shape, target).into_iter();
            ways.min_by_key(|&it| {
                (
                    flame(it).victims(world).len(),
                    it.distance_squared(target.base.at),
                )
            })
        };
        flame(aim.toward.or_else(best).unwrap_or(target.base.at))
    }

    /// Whoever it touches, unless scenery shields them altogether.
    pub fn victims(&self, world: &World) -> Vec<ModelId> {
        let is_caught = |&model: &ModelId| {
            let figure = world.board.figure(model);
            Some(model) != self.firer
                && self.template.touches(figure.base)
                && (figure.base.overlaps(self.source.base)
                    || world.scenery().sees(self.source, figure))
        };
        world
            .board
            .on_table()
            .map(|model| model.id)
            .filter(is_caught)
            .collect()
    }

    pub fn cells(&self, world: &World) -> Vec<Cell> {
        world.board.map().clip(self.template.cells())
    }

    pub fn show(&self, cx: &mut Cx) {
        cx.emit(Event::Template(self.cells(cx)));
    }

    fn hit_all(&self, cx: &mut Cx, by: ModelId, shot: &Shot<'_>, victims: Vec<ModelId>) -> Step {
        for victim in victims {
            if cx.stands(victim) {
                let harm = shot.harm_to(cx.exposed(cx.post(victim), self.source));
                let damage_dice = shot.line.dam_dice;
                Hit {
                    by,
                    victim,
                    harm,
                    damage_dice,
                }
                .land_as_shot(cx)?;
            }
        }
        Ok(())
    }
}

/// The cells toward which a flame can be pointed so that it touches the target.
pub fn flames(world: &World, firer: ModelId, shape: TemplateShape, target: Post) -> Vec<Cell> {
    let base = world.board[firer].base;
    let around = base
        .bounds()
        .grown(shape.length().inches_rounded_up() as i16);
    let (east, south) = base.bearing(target.base);
    let touches = |&cell: &Cell| {
        let (columns, rows) = base.at.vector_to(cell);
        columns * east + rows * south > 0
            && !base.covers(cell)
            && base.at.distance(cell) <= shape.length()
            && shape.laid(base, Base::point(cell)).touches(target.base)
    };
    around
        .intersection(world.board.map().zone())
        .cells()
        .filter(touches)
        .collect()
}

/// Those of the [`flames`] that cover most enemies.
pub fn widest_flames(
    world: &World,
    firer: ModelId,
    shape: TemplateShape,
    target: Post,
) -> Vec<Cell> {
    let counted = |cell| {
        let victims = Blast::flame(world, shape, firer, cell)
            .victims(world)
            .into_iter();
        let others = victims.filter(|&it| it != target.model && world.are_enemies(firer, it));
        (others.count(), cell)
    };
    let ways: Vec<_> = flames(world, firer, shape, target)
        .into_iter()
        .map(counted)
        .collect();
    let most = ways.iter().map(|(enemies, _)| *enemies).max();
    let widest = ways
        .into_iter()
        .filter(|(enemies, _)| Some(*enemies) == most);
    widest.map(|(_, cell)| cell).collect()
}

/// The target is hit even where the very end of the flame only just meets it.
pub fn flame(cx: &mut Cx, aim: Aim, shot: &Shot<'_>, shape: TemplateShape) -> Step {
    let blast = Blast::aimed(cx, aim, shape, cx.post(aim.target));
    blast.show(cx);
    let mut victims = blast.victims(cx);
    victims.retain(|&victim| victim != aim.target);
    victims.insert(0, aim.target);
    blast.hit_all(cx, aim.shooter, shot, victims)
}

pub fn shell(
    cx: &mut Cx,
    aim: Aim,
    shot: &Shot<'_>,
    shape: TemplateShape,
    is_on_target: bool,
) -> Step {
    let centre = if is_on_target {
        cx.board[aim.target].base
    } else {
        stray(cx, aim, shot)?
    };
    let blast = Blast::circle(cx, shape, centre);
    blast.show(cx);
    if shot.weapon.is(Trait::IndirectFire) {
        for model in blast.victims(cx) {
            reaction::evade(cx, model, aim.shooter)?;
        }
    }
    blast.hit_all(cx, aim.shooter, shot, blast.victims(cx))
}

fn stray(cx: &mut Cx, aim: Aim, shot: &Shot<'_>) -> Step<Base> {
    let (firer, target) = (cx.board[aim.shooter].base, cx.board[aim.target].base);
    let direction = cx.roll(Roll::plain(aim.shooter, "stray direction"), Die::D10)?;
    let dice = shot.band.number() as usize;
    let faces = cx.rolls(Roll::plain(aim.shooter, "stray distance"), Die::D10, dice)?;
    let distance = Length::inches(faces.iter().sum()).min(firer.gap(target)) / 2;
    let way = Ray::between(firer, target)
        .moved_to(target)
        .turned(direction * DEGREES_A_FACE);
    Ok(Base::point(way.cell_at(distance)))
}
