//! One weapon of one model: what it can be pointed at, and whom its dice could hit.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::World;
use super::attack::{Bearing, FIREFIGHT_RANGE, Phase, Shelter};
use super::characteristics::{Blast, Kind, Weapon, WeaponTrait};
use super::distance::is_within;
use super::need::Need;
use super::sight::Sightlines;
use crate::engine::{Model, ModelId, UnitId};
use crate::table::{Base, Cell, Length, Quarter, Template};

/// How far a model strikes in melee.
pub const MELEE_RANGE: Length = Length::inches(2);

/// A weapon and its target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aim {
    pub by: ModelId,
    /// Among the weapons of its profile.
    pub weapon: usize,
    pub target: UnitId,
    pub pick: Pick,
}

/// The firer's say in who is hit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pick {
    /// Whatever does most harm, and never a template over a friend.
    Best,
    /// The model that is singled out, or that a template is centred on.
    Model(ModelId),
    /// For a Preferred Type weapon.
    Kind(Kind),
    /// A template's centre, in a battery's line across this model.
    InLine(ModelId, Cell),
}

#[derive(Debug, Clone)]
pub struct Salvo {
    pub aim: Aim,
    pub strikes: Vec<Strike>,
    /// The cells under its template.
    pub area: Vec<Cell>,
}

/// A weapon's dice against one unit.
#[derive(Debug, Clone)]
pub struct Strike {
    pub by: ModelId,
    pub weapon: usize,
    pub unit: UnitId,
    pub dice: usize,
    pub to_hit: Need,
    /// Never empty.
    pub exposed: Vec<Exposed>,
}

/// A model that may take a hit.
#[derive(Debug, Clone, Copy)]
pub struct Exposed {
    pub model: ModelId,
    pub shelter: Shelter,
    /// Of the preferred type, or in base contact: it goes first in each round of the even spread.
    pub goes_first: bool,
}

impl Aim {
    pub fn new(by: ModelId, weapon: usize, target: UnitId) -> Self {
        Self {
            by,
            weapon,
            target,
            pick: Pick::Best,
        }
    }

    pub fn picking(self, pick: Pick) -> Self {
        Self { pick, ..self }
    }

    pub fn weapon(self, world: &World) -> &Weapon {
        &world.profile(self.by).weapons[self.weapon]
    }

    /// How near its target must be in this phase.
    pub fn range(self, world: &World) -> Length {
        let range = self.weapon(world).range.unwrap_or(MELEE_RANGE);
        if world.state.phase == Phase::Firefight {
            range.min(FIREFIGHT_RANGE)
        } else {
            range
        }
    }

    pub fn could_harm(self, world: &World, model: ModelId) -> bool {
        if !world.profile(model).is_vehicle() {
            return true;
        }
        if world.state.phase == Phase::Melee {
            return !world.profile(self.by).is_vehicle();
        }
        let flanked =
            Quarter::of(world.board[model].base, world.board[self.by].base) != Quarter::Front;
        let shelter = Shelter {
            flanked,
            ..Shelter::default()
        };
        world
            .attack(self.by, self.weapon)
            .to_wound(world.fighter(model), shelter)
            != Need::Impossible
    }

    /// The models of the target that the weapon may be pointed at.
    pub fn marks(self, lines: &Sightlines<'_>) -> impl Iterator<Item = ModelId> {
        let world = lines.world;
        let is_shielded = world.state[self.target].held && world.state.phase != Phase::Melee;
        let (from, range) = (world.board[self.by].base, self.range(world));
        let is_template = self.weapon(world).template.is_some();
        world.members(self.target).filter(move |&model| {
            !is_shielded
                && is_within(from, world.board[model].base, range)
                && (is_template || self.could_harm(world, model))
                && self.eyes_on(lines, model).next().is_some()
        })
    }

    pub fn is_possible(self, lines: &Sightlines<'_>) -> bool {
        self.marks(lines)
            .any(|model| self.suits(lines.world, model))
    }

    /// None unless it is [possible](Self::is_possible).
    pub fn salvo(self, lines: &Sightlines<'_>) -> Option<Salvo> {
        let world = lines.world;
        let mut marks = self.marks(lines).filter(|&model| self.suits(world, model));
        if let Some(blast) = self.weapon(world).template {
            let covers = |&model: &ModelId| under(world, world.board[model].base, blast).count();
            return Some(self.blast(lines, marks.min_by_key(|it| Reverse(covers(it)))?, blast));
        }
        let strikes = if self.weapon(world).is(WeaponTrait::SingleOut) {
            let victim = marks.min_by_key(|&it| Reverse(world.profile(it).points))?;
            vec![self.strike(world, 1, vec![self.exposure(lines, victim)?])]
        } else {
            marks.next()?;
            self.plain_strikes(lines)
        };
        Some(Salvo {
            aim: self,
            strikes,
            area: Vec::new(),
        })
    }

    fn suits(self, world: &World, model: ModelId) -> bool {
        match (self.pick, self.weapon(world).template) {
            (Pick::Model(picked) | Pick::InLine(picked, _), _) => model == picked,
            (_, Some(blast)) => {
                let is_friend = |it: &Model| it.seat == world.board[self.by].seat;
                self.could_harm(world, model)
                    && !under(world, world.board[model].base, blast).any(is_friend)
            }
            (_, None) => true,
        }
    }

    /// The firer, and the spotter of an indirect weapon.
    fn eyes(self, world: &World) -> impl Iterator<Item = ModelId> {
        let spotter = world.profiles.spotter_of(world.board[self.by].unit);
        let spotter = spotter
            .filter(|&it| self.weapon(world).is(WeaponTrait::Indirect) && !world.state[it].held);
        [self.by]
            .into_iter()
            .chain(spotter.into_iter().flat_map(|it| world.members(it)))
    }

    fn eyes_on(self, lines: &Sightlines<'_>, model: ModelId) -> impl Iterator<Item = ModelId> {
        let needs_no_sight = lines.world.state.phase == Phase::Melee;
        self.eyes(lines.world)
            .filter(move |&eye| needs_no_sight || lines.sees(eye, model))
    }

    /// Of those who see the model, the one with the clearest view.
    fn best_view(self, lines: &Sightlines<'_>, model: ModelId) -> Option<(ModelId, Shelter)> {
        let views = self
            .eyes_on(lines, model)
            .map(|eye| (eye, lines.shelter(eye, model)));
        views.min_by_key(|(_, shelter)| (shelter.cover, shelter.concealed))
    }

    /// None if the model is out of the weapon's range or sight.
    fn exposure(self, lines: &Sightlines<'_>, model: ModelId) -> Option<Exposed> {
        let world = lines.world;
        let gap = world.board.gap(self.by, model);
        let (shelter, goes_first) = match self.weapon(world).range {
            None if gap <= MELEE_RANGE => (Shelter::default(), gap == Length::ZERO),
            Some(range) if gap <= range => {
                (self.best_view(lines, model)?.1, self.prefers(world, model))
            }
            _ => return None,
        };
        Some(Exposed {
            model,
            shelter,
            goes_first,
        })
    }

    /// Unless the firer names a type, that of the dearest model in the unit.
    fn prefers(self, world: &World, model: ModelId) -> bool {
        let named = || match self.pick {
            Pick::Kind(kind) => Some(kind),
            _ => world
                .members(self.target)
                .map(|it| world.profile(it))
                .max_by_key(|it| it.points)?
                .kind(),
        };
        self.weapon(world).is(WeaponTrait::PreferredType) && world.profile(model).kind() == named()
    }

    fn plain_strikes(self, lines: &Sightlines<'_>) -> Vec<Strike> {
        let world = lines.world;
        let exposure = |model| self.exposure(lines, model);
        if world.state.phase == Phase::Melee && world.profile(self.by).is_vehicle() {
            // A vehicle grinds each model near it with a die of its own.
            let enemies = world
                .board
                .enemies_of(world.board[self.by].seat)
                .map(|it| it.id);
            let near = enemies
                .filter(|&it| self.could_harm(world, it))
                .filter_map(exposure);
            return near
                .map(|victim| self.strike(world, 1, vec![victim]))
                .collect();
        }
        vec![self.strike(
            world,
            1,
            world.members(self.target).filter_map(exposure).collect(),
        )]
    }

    fn blast(self, lines: &Sightlines<'_>, mark: ModelId, blast: Blast) -> Salvo {
        let world = lines.world;
        let centre = match self.pick {
            Pick::InLine(_, cell) => Base::point(cell),
            _ => world.board[mark].base,
        };
        let eye = self.best_view(lines, mark).map_or(self.by, |(eye, _)| eye);
        let exposed = |model: &&Model| Exposed {
            model: model.id,
            shelter: if model.id == eye {
                Shelter::default()
            } else {
                lines.shelter(eye, model.id)
            },
            goes_first: false,
        };
        let covered: Vec<_> = under(world, centre, blast).collect();
        let units = covered.chunk_by(|one, next| one.unit == next.unit);
        let cells = Template::around(centre, blast.radius()).cells().into_iter();
        Salvo {
            aim: self,
            strikes: units
                .map(|it| self.strike(world, it.len(), it.iter().map(exposed).collect()))
                .collect(),
            area: world.board.map().clip(cells),
        }
    }

    fn strike(self, world: &World, times: usize, exposed: Vec<Exposed>) -> Strike {
        let attack = world.attack(self.by, self.weapon);
        Strike {
            by: self.by,
            weapon: self.weapon,
            unit: world.board[exposed[0].model].unit,
            dice: times * attack.dice(),
            to_hit: attack.to_hit(bearing(world, &exposed)),
            exposed,
        }
    }
}

impl Salvo {
    /// A whole number by which to compare one weapon with another.
    pub fn promise(&self, world: &World) -> i64 {
        let attack = world.attack(self.aim.by, self.aim.weapon);
        let of_strike = |strike: &Strike| {
            let worth = strike.exposed.iter().map(|it| {
                let prospect = attack.prospect(world.fighter(it.model), it.shelter);
                (3 * prospect.slay + prospect.stun) * i64::from(world.profile(it.model).points.0)
            });
            strike.dice as i64 * strike.to_hit.ways() * worth.sum::<i64>()
                / strike.exposed.len() as i64
        };
        self.strikes.iter().map(of_strike).sum()
    }
}

/// The models, friend or foe, with a cell under a template.
fn under(world: &World, centre: Base, blast: Blast) -> impl Iterator<Item = &Model> {
    // A radius runs to a cell's centre, which is an inch more than the gap to its edge.
    let gap = blast.radius() - Length::INCH;
    world
        .board
        .on_table()
        .filter(move |model| is_within(centre, model.base, gap))
}

/// A mixed unit presents its commonest Skill, and is Concealed if half of its models are.
fn bearing(world: &World, exposed: &[Exposed]) -> Bearing {
    let each = |it: &Exposed| {
        world
            .fighter(it.model)
            .bearing(world.state.phase, it.shelter)
    };
    let bearings: Vec<_> = exposed.iter().map(each).collect();
    let count = |skill| bearings.iter().filter(|it| it.skill == skill).count();
    let commonest = bearings.iter().max_by_key(|it| (count(it.skill), it.skill));
    Bearing {
        concealed: 2 * bearings.iter().filter(|it| it.concealed).count() >= bearings.len(),
        ..*commonest.expect("a strike has somebody to hit")
    }
}
