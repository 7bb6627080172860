//! Movement: how far, by what way, and carrying it out.

mod approach;
mod going;
mod landing;
mod menu;
mod routes;
mod scope;
mod way;

use super::battle::COHESION;
use super::dice::works;
use super::orders::Deed;
use super::profile::{Damage, Special};
use super::{Battle, Cx, Menu, Offer};
use crate::engine::{Action, Ask, Event, ModelId, Preview, Purpose, Route, Step, UnitId};
use crate::table::{Base, Cell, Length};
use routes::Drive;

pub use approach::{approach, can_all_touch, close_in};
pub use landing::Landing;
pub use menu::{menu, through_portals};
pub use scope::advance_on;

const LEAP: Length = Length::inches(10);
/// How much of a vehicle's fire arc is drawn while it is being moved.
const ARC_SHOWN: i16 = 8;

/// The kinds of move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gait {
    Walk,
    Rush,
    /// A move order by pulse pack.
    Leap,
    /// A charge by pulse pack.
    Pounce,
    /// Charging or closing.
    Assault,
    PileIn,
    /// Breaking off or evading.
    Escape,
}

impl Gait {
    fn is_leap(self) -> bool {
        matches!(self, Self::Leap | Self::Pounce)
    }

    fn is_assault(self) -> bool {
        matches!(self, Self::Pounce | Self::Assault | Self::PileIn)
    }

    fn verb(self) -> &'static str {
        match self {
            Self::Walk => "moves",
            Self::Rush => "rushes",
            Self::Leap | Self::Pounce => "leaps",
            Self::Assault => "closes",
            Self::PileIn => "piles in",
            Self::Escape => "gets away",
        }
    }
}

/// A unit's move, worked out to the last model.
#[derive(Debug, Clone)]
pub struct March {
    pub unit: UnitId,
    pub gait: Gait,
    pub routes: Vec<Route>,
    /// That of the leading vehicle, if it is one.
    drive: Option<Drive>,
}

impl Battle {
    pub(super) fn allowance(&self, model: ModelId, gait: Gait) -> Length {
        let (profile, status) = (self.profile(model), self.status(model));
        let has_fired = self
            .state
            .activation
            .as_ref()
            .is_some_and(|it| it.fired.contains(&model));
        if status.turn.stalled
            || status.shell.is_some()
            || status.times(Damage::Legs) > 1
            || (status.times(Damage::Crew) > 0 && has_fired)
        {
            return Length::ZERO;
        }
        let slowed_by = Length::inches(self.crew_lost(self.board[model].unit));
        let pace = (profile.stats.pace() - slowed_by).max(Length::ZERO);
        let burst = if profile.has(Special::Fast) {
            pace / 2
        } else {
            Length::ZERO
        };
        match gait {
            Gait::Walk | Gait::PileIn | Gait::Escape => pace,
            Gait::Rush => pace * 2 + burst,
            Gait::Assault => pace + burst,
            Gait::Leap | Gait::Pounce => LEAP,
        }
    }

    /// The damage that leaves a vehicle without a shot once it has moved.
    fn why_no_shot_after_moving(&self, unit: UnitId) -> Option<&'static str> {
        let status = &self.state[unit];
        if status.is_gun_ruined() {
            Some("gun ruined")
        } else {
            (status.times(Damage::Crew) > 0).then(|| Damage::Crew.name())
        }
    }

    /// The gap that a unit keeps to as it moves: a crew stays at its gun.
    pub(super) fn marching_link(&self, unit: UnitId) -> Length {
        if self.is_team(unit) {
            Length::ZERO
        } else {
            COHESION
        }
    }

    /// The models of a unit that take part in a move.
    fn movers(&self, unit: UnitId, gait: Gait) -> Vec<ModelId> {
        let stays = |model| self.holds_portal(model) || (gait.is_assault() && self.is_gun(model));
        self.models(unit).filter(|&model| !stays(model)).collect()
    }
}

impl March {
    pub fn preview(&self, battle: &Battle) -> Preview {
        let mut preview = Preview::saying(match self.gait {
            Gait::Walk => match battle.why_no_shot_after_moving(self.unit) {
                Some(why) => format!("cannot shoot after moving ({why})"),
                None if battle.is_team(self.unit) => "the gun cannot fire after moving".to_owned(),
                None => "normal move: -1 to shoot".to_owned(),
            },
            Gait::Rush => "rush: ends the activation".to_owned(),
            Gait::Leap => format!("leap: check {}", battle.command_roll(self.unit).test().need),
            gait => gait.verb().to_owned(),
        });
        if let Some(Drive { end, .. }) = &self.drive {
            let (facing, left) = (end.base.facing, end.odometer.turns_left());
            let spare = format!("{} to spare", end.odometer.left);
            preview
                .lines
                .insert(0, format!("faces {facing}; turns remaining: {left}"));
            preview.lines.push(spare);
            preview.area = arc_ahead(battle, self.routes[0].model, end.base);
        }
        if battle.after(&self.routes).is_scattered(self.unit) {
            preview
                .lines
                .insert(0, "leaves the chain broken".to_owned());
        }
        preview.routes.clone_from(&self.routes);
        preview
    }

    /// Returns what is left of the move if damaged steering cut it short.
    fn follow(&self, cx: &mut Cx) -> Step<Option<Length>> {
        let is_lame = cx.state[self.unit].times(Damage::Legs) > 0;
        let (Some(drive), [Route { model, .. }], true) = (&self.drive, &self.routes[..], is_lame)
        else {
            for route in &self.routes {
                if route.end != cx.board[route.model].base {
                    cx.follow(route);
                }
            }
            return Ok(None);
        };
        for turn in &drive.turns {
            drive_to(cx, *model, turn.base.at);
            if !works(cx, self.unit, "damaged steering")? {
                cx.note(self.unit, "fails to turn");
                return Ok(Some(turn.odometer.left));
            }
            cx.emit(Event::Turned(*model, turn.base.facing));
        }
        drive_to(cx, *model, drive.end.base.at);
        Ok(None)
    }
}

fn drive_to(cx: &mut Cx, model: ModelId, cell: Cell) {
    let Base { at, facing, .. } = cx.board[model].base;
    if at != cell {
        cx.emit(Event::Moved(model, vec![at, cell], facing));
    }
}

fn arc_ahead(battle: &Battle, vehicle: ModelId, base: Base) -> Vec<Cell> {
    let arc = battle.profile(vehicle).fire_arc();
    let is_in_arc = |&cell: &Cell| {
        let spot = Base::point(cell);
        !base.covers(cell)
            && base.gap(spot) < Length::inches(ARC_SHOWN.into())
            && arc.contains(base, spot)
    };
    let near = base
        .bounds()
        .grown(ARC_SHOWN)
        .intersection(battle.board.map().zone());
    near.cells().filter(is_in_arc).collect()
}

/// A vehicle that fails a turn may spend the rest of its move in some other way.
pub fn travel(cx: &mut Cx, march: &March) -> Step {
    let March { unit, gait, .. } = *march;
    let action = Action::new(Purpose::Move, unit, gait.verb());
    match cx.act(action, |cx| march.follow(cx))? {
        Some(left) if left > Length::ZERO => {
            let onward = menu::onward(unit, gait, left);
            offer_move(
                cx,
                unit,
                format!("the turn failed: drive on with {left}?"),
                onward,
            )
        }
        _ => Ok(()),
    }
}

/// Lets a unit move its MV out of harm's way, and suggests the way directly away from it.
pub fn escape(cx: &mut Cx, unit: UnitId, danger: Base) -> Step {
    offer_move(
        cx,
        unit,
        "move clear".to_owned(),
        menu::away_from(unit, danger),
    )
}

fn offer_move(cx: &mut Cx, unit: UnitId, prompt: String, destinations: Menu) -> Step {
    let ask = Ask::new(cx.seat_of(unit)).about(unit);
    let order = cx.ask(ask, |_| {
        let stay = Offer::answer("stay", "Stay put", Deed::End.by(unit));
        let go = Offer::to("move", "Move", destinations).purpose(Purpose::Decide);
        Menu::list(prompt, [go.preferred(), stay.purpose(Purpose::Decline)])
    })?;
    match order.deed {
        Deed::Move(march) => travel(cx, &march),
        _ => Ok(()),
    }
}
