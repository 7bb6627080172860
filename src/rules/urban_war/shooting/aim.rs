//! One model's gun pointed at another: whether it can fire, and to what effect.

use std::cmp::Reverse;

use super::templates::Blast;
use crate::engine::{ModelId, Preview};
use crate::rules::urban_war::World;
use crate::rules::urban_war::armoury::Trait;
use crate::rules::urban_war::attack::{Shot, ShotKind};
use crate::rules::urban_war::forecast::forecast;
use crate::rules::urban_war::profile::Slot;
use crate::rules::urban_war::sight::{Eyes, Post};
use crate::rules::void_system::{Band, Line};
use crate::table::{Base, Cell, Length, cells_between};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Aim {
    pub shooter: ModelId,
    pub target: ModelId,
    pub weapon: Slot,
    pub kind: ShotKind,
    /// Where a flame is pointed, if not where it does most good.
    pub toward: Option<Cell>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum NoShot {
    #[error("no gun that can fire")]
    NoGun,
    #[error("{gap} > {reach} range")]
    OutOfRange { gap: Length, reach: Length },
    #[error("hidden beyond {0}, lying low")]
    Hidden(Length),
    #[error("out of sight")]
    OutOfSight,
    #[error("too near an obstacle to lob over it")]
    TooSteep,
}

pub struct LineOfFire {
    band: Band,
    line: Line,
    speculative: bool,
}

impl Aim {
    pub fn with_each_gun(
        world: &World,
        shooter: ModelId,
        target: ModelId,
        kind: ShotKind,
    ) -> impl Iterator<Item = Self> {
        let aim = move |weapon| Self {
            shooter,
            target,
            weapon,
            kind,
            toward: None,
        };
        world.profile(shooter).guns().map(aim)
    }

    /// Of those that can be fired; or else why the first cannot.
    pub fn best(eyes: &Eyes<'_>, aims: impl IntoIterator<Item = Self>) -> Result<Self, NoShot> {
        let target = |aim: Self| eyes.world.post(aim.target);
        let (mut possible, mut objection) = (Vec::new(), None);
        for aim in aims {
            match aim.line_of_fire(eyes, target(aim)) {
                Ok(_) => possible.push(aim),
                Err(why) => objection = objection.or(Some(why)),
            }
        }
        possible.sort_by_key(|&aim| Reverse(aim.rating(eyes, target(aim))));
        possible
            .first()
            .copied()
            .ok_or(objection.unwrap_or(NoShot::NoGun))
    }

    /// The target may be another than the declared one, or be somewhere else.
    pub fn line_of_fire(self, eyes: &Eyes<'_>, target: Post) -> Result<LineOfFire, NoShot> {
        let world = eyes.world;
        let (shooter, weapon) = (
            world.post(self.shooter),
            &world.profile(self.shooter)[self.weapon],
        );
        let gap = shooter.gap(target);
        let (band, line) = weapon.at(gap).ok_or_else(|| NoShot::OutOfRange {
            gap,
            reach: weapon.reach().unwrap_or_default(),
        })?;
        let speculative = !eyes.sees(shooter, target);
        if speculative {
            let is_lobbed = weapon.template().is_some_and(|shape| !shape.is_teardrop());
            if !is_lobbed || !weapon.is(Trait::IndirectFire) || self.kind.is_out_of_turn() {
                let hidden = world.hidden_beyond(shooter, target);
                return Err(hidden.map_or(NoShot::OutOfSight, NoShot::Hidden));
            }
            if !can_lob(world, shooter, target) {
                return Err(NoShot::TooSteep);
            }
        }
        Ok(LineOfFire {
            band,
            line,
            speculative,
        })
    }

    pub fn shot<'a>(self, eyes: &Eyes<'a>, target: Post) -> Result<Shot<'a>, NoShot> {
        let LineOfFire {
            band,
            line,
            speculative,
        } = self.line_of_fire(eyes, target)?;
        let world = eyes.world;
        let shooter = world.profile(self.shooter);
        Ok(Shot {
            shooter,
            weapon: &shooter[self.weapon],
            band,
            line,
            kind: self.kind,
            panicked: world.status(self.shooter).panicked,
            speculative,
            target: world.exposed(target, world.board.figure(self.shooter)),
        })
    }

    /// Greater is better; nought if it cannot be fired.
    pub fn rating(self, eyes: &Eyes<'_>, target: Post) -> u64 {
        self.shot(eyes, target).map_or(0, |shot| shot.rating())
    }

    /// Once every check to fire has been passed.
    pub fn preview(self, world: &World, target: Post) -> Preview {
        let shot = match self.shot(&Eyes::new(world), target) {
            Ok(shot) => shot,
            Err(why) => return Preview::saying(why.to_string()),
        };
        let effect = |victim: ModelId, shot: Shot<'_>| {
            let prospect = shot.prospect(world.board[victim].wounds.into());
            forecast(world, self.shooter, victim, &prospect)
        };
        let gap = world.post(self.shooter).gap(target);
        let mut preview = Preview::saying(format!("{}, {gap}", shot.weapon.name));
        preview.lines.extend(shot.explanation());
        preview.shots.push((self.shooter, target.model));
        let mut total = effect(target.model, shot);
        if let Some(shape) = shot.weapon.template() {
            let blast = Blast::aimed(world, self, shape, target);
            preview.area = blast.cells(world);
            for other in blast
                .victims(world)
                .into_iter()
                .filter(|&it| it != target.model)
            {
                let exposed = world.exposed(world.post(other), blast.source);
                let more = effect(
                    other,
                    Shot {
                        target: exposed,
                        ..shot
                    },
                );
                total.harm += (1.0 - total.harm) * more.harm;
                total.kills += more.kills;
                total.gain += more.gain;
                let whose = if world.are_enemies(self.shooter, other) {
                    ""
                } else {
                    "its own side's "
                };
                preview.lines.push(format!("also covers {whose}{other}"));
            }
        }
        preview.forecast = Some(total);
        preview
    }
}

/// Both ends of a speculative shot stand off from each obstacle by half its height.
fn can_lob(world: &World, shooter: Post, target: Post) -> bool {
    let map = world.board.map();
    cells_between(shooter.base.at, target.base.at).all(|cell| {
        let tile = map.tile(cell).unwrap_or_default();
        let top = tile.ground + tile.terrain.opaque_height();
        [shooter.base, target.base].into_iter().all(|end| {
            let height = top - map.ground_under(end);
            height <= Length::INCH || end.gap(Base::point(cell)) >= height / 2
        })
    })
}
