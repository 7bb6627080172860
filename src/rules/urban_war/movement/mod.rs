//! Movement: a declared path, and travelling it under the enemy's guns.

pub mod going;
mod menus;

use super::checks::{calibre_dice, command_check};
use super::orders::Order;
use super::{Cx, Menu, Offer, World, disruption};
use crate::engine::{Action, Habit, ModelId, Purpose, Route, Step};
use crate::table::{Base, Cell, Facing, Length, PathStep};
use going::{Going, Routes};

pub use menus::{Stride, climbs, face, leaps};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gait {
    Move,
    Rush,
    Climb,
    Leap,
    Charge,
    /// A charge through the air.
    Pounce,
    BreakOff,
    Evade,
}

impl Gait {
    const fn is_airborne(self) -> bool {
        matches!(self, Self::Leap | Self::Pounce)
    }

    const fn verb(self) -> &'static str {
        match self {
            Self::Move => "moves",
            Self::Rush => "rushes",
            Self::Climb => "climbs",
            Self::Leap => "leaps",
            Self::Charge => "charges",
            Self::Pounce => "pounces",
            Self::BreakOff => "breaks off",
            Self::Evade => "evades",
        }
    }
}

/// A declared move.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Walk {
    pub model: ModelId,
    /// Every cell from the start to the end.
    steps: Vec<PathStep>,
    facing: Facing,
}

impl Walk {
    /// It ends facing the nearest enemy.
    pub fn along(world: &World, model: ModelId, steps: Vec<PathStep>) -> Self {
        let start = world.board[model].base;
        let end = steps.last().map_or(start, |step| start.moved_to(step.cell));
        let enemies = world.enemies(model).map(|enemy| world.board[enemy].base);
        let nearest = enemies.min_by_key(|enemy| enemy.at.distance_squared(end.at));
        let facing = nearest.map_or(start.facing, |enemy| end.facing_toward(enemy));
        Self {
            model,
            steps,
            facing,
        }
    }

    /// A climb, which has nowhere to stop part way.
    pub fn in_one_bound(world: &World, model: ModelId, to: Cell) -> Self {
        let start = world.board[model].base.at;
        let step = |cell| PathStep {
            cell,
            cost: start.distance(cell),
            may_stop: true,
        };
        Self::along(world, model, vec![step(start), step(to)])
    }

    pub fn end(&self) -> Cell {
        self.last_step().cell
    }

    pub fn cost(&self) -> Length {
        self.last_step().cost
    }

    pub fn route(&self, world: &World) -> Route {
        self.leg(world, &self.steps)
    }

    /// Watchers may fire on the way, and after each attempt the mover may stop, unless it is in
    /// the air. Returns the movement that it used.
    pub fn travel(&self, cx: &mut Cx, gait: Gait) -> Step<Length> {
        let model = self.model;
        let mut ahead = &self.steps[..];
        let mut watch =
            disruption::Watch::on(cx, model, format!("{} to {}", gait.verb(), self.end()));
        loop {
            let places = self.places(cx, ahead);
            let Some(attempt) = watch.invite(cx, &places)? else {
                break;
            };
            let reached = ahead.iter().position(|step| step.cell == attempt.at());
            let reached = reached.expect("a disruption is at a place on the path");
            self.advance(cx, &ahead[..=reached], gait)?;
            ahead = &ahead[reached..];
            attempt.resolve(cx)?;
            if !cx.stands(model) {
                return Ok(ahead[0].cost);
            }
            let is_aloft = gait.is_airborne() && ahead.len() < self.steps.len();
            if ahead.len() > 1 && !is_aloft && !goes_on(cx, model)? {
                ahead = &ahead[..1];
            }
        }
        self.advance(cx, ahead, gait)?;
        Ok(ahead[ahead.len() - 1].cost)
    }

    /// A move that is itself a reaction, and draws none.
    pub fn slip(&self, cx: &mut Cx, gait: Gait) -> Step {
        self.advance(cx, &self.steps, gait)
    }

    /// Where it could be shot at, here and on the steps ahead. It turns as it sets off.
    fn places(&self, world: &World, ahead: &[PathStep]) -> Vec<Base> {
        let here = world.board[self.model].base;
        let turned = Base {
            facing: self.facing,
            ..here
        };
        let onward = ahead.iter().skip(1).filter(|step| step.may_stop);
        let onward = onward.map(|step| turned.moved_to(step.cell));
        std::iter::once(here).chain(onward).collect()
    }

    fn advance(&self, cx: &mut Cx, steps: &[PathStep], gait: Gait) -> Step {
        if steps.len() < 2 {
            return Ok(());
        }
        let route = self.leg(cx, steps);
        cx.act(Action::new(Purpose::Move, self.model, gait.verb()), |cx| {
            cx.follow(&route);
            Ok(())
        })
    }

    fn leg(&self, world: &World, steps: &[PathStep]) -> Route {
        let path: Vec<_> = steps.iter().map(|step| step.cell).collect();
        let mut end = world.board[self.model].base.moved_to(path[path.len() - 1]);
        end.facing = self.facing;
        Route {
            model: self.model,
            path,
            end,
        }
    }

    fn last_step(&self) -> PathStep {
        *self.steps.last().expect("a path has a start")
    }
}

fn goes_on(cx: &mut Cx, model: ModelId) -> Step<bool> {
    cx.ask(cx.seat_of(model), |world| {
        let habit = Habit::new("go-on", world.board[model].unit);
        let on = Offer::answer("go-on", "Go on", true).purpose(Purpose::Decide);
        let stop = Offer::answer("stop", "Stop here", false).purpose(Purpose::Decline);
        let prompt = format!("{model} was interrupted: go on, or stop?");
        Menu::list(prompt, [on.about(model).preferred().habit(habit), stop])
    })
}

/// The table as a model finds it. Only a quarry may be touched.
pub fn going(world: &World, model: ModelId, quarry: Option<ModelId>) -> Going<'_> {
    let figure = |other| world.board.figure(other);
    Going {
        map: world.board.map(),
        mover: figure(model),
        friends: world.friends(model).map(figure).collect(),
        enemies: world.enemies(model).map(figure).collect(),
        quarry: quarry.map(figure),
    }
}

pub fn widest_gap(world: &World, model: ModelId) -> Length {
    let pace = world.profile(model).stats.pace();
    match world.status(model).order {
        Some(Order::LockFire) => pace / 2,
        _ => pace / 4,
    }
}

pub fn on_foot(world: &World, model: ModelId, allowance: Length) -> Routes {
    going(world, model, None).on_foot(allowance, widest_gap(world, model))
}

/// The calibre dice are rolled only for a path that needs them. If they fall short, the player
/// chooses again, so nothing is lost by naming the best place first.
pub fn rush(cx: &mut Cx, mut walk: Walk) -> Step {
    let model = walk.model;
    let (certain, pace) = (cx.profile(model).rush(), cx.profile(model).stats.pace());
    if walk.cost() > certain {
        let allowance = certain + pace / 2 * calibre_dice(cx, model, "rush")? as i32;
        if walk.cost() > allowance {
            let prompt = format!("the rush reaches only {allowance}: choose again");
            match Stride::of(model, allowance)
                .toward(walk.end())
                .ask(cx, prompt)?
            {
                Some(shorter) => walk = shorter,
                None => return Ok(()),
            }
        }
    }
    walk.travel(cx, Gait::Rush).map(drop)
}

/// A jump trooper's check. If it fails, the model makes the plain move or rush of its order.
pub fn take_off(cx: &mut Cx, leap: &Walk) -> Step<bool> {
    let model = leap.model;
    if command_check(cx, model, "leap", &cx.profile(model).command_check())? {
        return Ok(true);
    }
    let is_rushing = cx.status(model).order == Some(Order::LockFire);
    let stride = if is_rushing {
        Stride::rush(cx, model)
    } else {
        Stride::of(model, cx.profile(model).stats.pace())
    };
    match stride
        .toward(leap.end())
        .ask(cx, "the leap failed: go on foot")?
    {
        Some(walk) if is_rushing => rush(cx, walk)?,
        Some(walk) => {
            walk.travel(cx, Gait::Move)?;
        }
        None => {}
    }
    Ok(false)
}
