//! A unit's activation: the checks that open it, its orders in sequence, and its end.

mod menu;

use std::borrow::Cow;

use super::abilities::{self, Casting};
use super::combat::{self, Charge};
use super::dice::works;
use super::movement::{self, Gait, March};
use super::shooting::{self, Fire};
use super::state::{Activation, Phase, Readiness};
use super::{Battle, Cx, Menu, Offer, morale, vehicles};
use crate::engine::{ModelId, Preview, Purpose, Route, Step, UnitId};

pub use menu::actor;

/// The answer to any question about what a unit does.
#[derive(Clone)]
pub struct Order {
    pub unit: UnitId,
    pub deed: Deed,
}

#[derive(Clone)]
pub enum Deed {
    /// Take the checks that come before any order.
    TakeChecks,
    /// Do nothing, or nothing more.
    End,
    /// Leave the seat's reserves where they are for this turn.
    Pass,
    Move(March),
    Hold,
    Shoot(Fire),
    Charge(Charge),
    Fight,
    BreakOff,
    DriveOut,
    Arrive(Vec<Route>),
    Board(UnitId),
    /// These passengers get out.
    Unload(UnitId, Vec<Route>),
    Detonate(Vec<ModelId>),
    Execute {
        by: ModelId,
        victim: ModelId,
    },
    Cast(ModelId, Casting),
    ClosePortal(ModelId),
    /// Act freely, under the eye of an overseer in this unit.
    BeOverseen(UnitId),
}

impl Deed {
    pub fn by(self, unit: UnitId) -> Order {
        Order { unit, deed: self }
    }
}

impl Order {
    /// The complete command, with its preview.
    pub fn menu(self) -> Menu {
        Menu::answer(self).preview(Self::preview)
    }

    pub fn preview(battle: &Battle, order: &Self) -> Preview {
        let unit = order.unit;
        match &order.deed {
            Deed::Move(march) => march.preview(battle),
            Deed::Shoot(fire) => fire.preview(battle),
            Deed::Charge(charge) => charge.preview(battle),
            Deed::Fight => combat::preview_fight(battle, unit),
            Deed::BreakOff | Deed::DriveOut => combat::preview_parting_blows(battle, unit),
            Deed::Detonate(bombers) => abilities::preview_bombs(battle, bombers),
            Deed::Cast(phazon, casting) => casting.preview(battle, *phazon),
            Deed::Arrive(routes) | Deed::Unload(_, routes) => Preview {
                routes: routes.clone(),
                ..Preview::saying("then on hold")
            },
            _ => Preview::default(),
        }
    }
}

impl Battle {
    /// The unit's activation as it stands, or as it would begin.
    pub(super) fn activation(&self, unit: UnitId) -> Cow<'_, Activation> {
        match &self.state.activation {
            Some(activation) if activation.unit == unit => Cow::Borrowed(activation),
            _ => Cow::Owned(Activation {
                unit,
                next: Phase::Move,
                scattered: self.is_scattered(unit) && !self.is_engaged(unit),
                leaving: false,
                assaulted: false,
                free_of_spomm: self.has_enemy_in_scan(unit),
                fired: Vec::new(),
                failed: Vec::new(),
            }),
        }
    }

    /// What the unit must roll for before it is given any order.
    fn opening_check(&self, unit: UnitId) -> Option<&'static str> {
        let status = &self.state[unit];
        let checks = [
            (self.is_sole_survivor(unit), "Test the survivor's nerve"),
            (
                status.cowed || status.panicked && !self.is_engaged(unit),
                "Rally",
            ),
            (status.drive_hits() > 0, "Start the damaged drive"),
        ];
        checks
            .into_iter()
            .find_map(|(is_due, label)| is_due.then_some(label))
    }
}

pub fn begin_activation(cx: &mut Cx, order: Order) -> Step {
    let unit = order.unit;
    cx.activate(unit);
    let activation = cx.activation(unit).into_owned();
    let state = cx.state_mut();
    state.activation = Some(activation);
    state[unit].turn.readiness = Readiness::Activated;
    for model in cx.models(unit).collect::<Vec<_>>() {
        abilities::lift_shells(cx, model);
    }
    carry_out(cx, order)
}

pub fn continue_activation(cx: &mut Cx) -> Step {
    let unit = cx.state_mut().active().unit;
    if !cx.is_fielded(unit) {
        return end_activation(cx, unit);
    }
    let order = cx.ask(cx.seat_of(unit), |battle| {
        let end = Offer::answer("end", "End the activation", Deed::End.by(unit));
        let end = end
            .purpose(Purpose::Decline)
            .unless(menu::duty(battle, unit));
        Menu::list("give the next order", [actor(unit), end])
    })?;
    carry_out(cx, order)
}

fn carry_out(cx: &mut Cx, Order { unit, deed }: Order) -> Step {
    match deed {
        Deed::End | Deed::Pass => return end_activation(cx, unit),
        Deed::TakeChecks => take_opening_checks(cx, unit)?,
        Deed::Move(march) => carry_out_move(cx, &march)?,
        Deed::Hold => hold(cx, unit),
        Deed::Shoot(fire) => shooting::carry_out(cx, &fire)?,
        Deed::Charge(charge) => assault(cx, |cx| combat::charge(cx, &charge))?,
        Deed::Fight => assault(cx, |cx| combat::close_and_fight(cx, unit))?,
        Deed::BreakOff => assault(cx, |cx| combat::break_off(cx, unit))?,
        Deed::DriveOut => {
            combat::take_parting_blows(cx, unit)?;
            cx.state_mut().active().leaving = true;
        }
        Deed::Arrive(routes) => {
            routes.iter().for_each(|route| cx.follow(route));
            hold(cx, unit);
        }
        Deed::Board(transport) => vehicles::embark(cx, unit, transport),
        Deed::Unload(passengers, routes) => vehicles::disembark(cx, passengers, &routes),
        Deed::Detonate(bombers) => {
            let duds = abilities::detonate(cx, &bombers)?;
            cx.state_mut().active().failed.extend(duds);
        }
        Deed::Execute { by, victim } => {
            use_shot(cx, by);
            abilities::execute(cx, by, victim)?;
        }
        Deed::Cast(phazon, casting) => {
            use_shot(cx, phazon);
            abilities::cast(cx, phazon, &casting)?;
        }
        Deed::ClosePortal(phazon) => abilities::collapse_portal(cx, phazon),
        Deed::BeOverseen(overseers) => {
            cx.state_mut()[overseers].turn.has_overseen = true;
            cx.state_mut().active().free_of_spomm = true;
            cx.note(unit, "is overseen, and acts freely");
        }
    }
    Ok(())
}

fn take_opening_checks(cx: &mut Cx, unit: UnitId) -> Step {
    if cx.is_sole_survivor(unit) {
        morale::check_morale(cx, unit)?;
    }
    if !cx.is_fielded(unit) {
        return Ok(());
    }
    if cx.state[unit].cowed {
        morale::recover(cx, unit);
    } else if cx.state[unit].panicked && !cx.is_engaged(unit) {
        morale::rally(cx, unit)?;
    }
    if cx.state[unit].drive_hits() > 0 && !works(cx, unit, "damaged drive")? {
        cx.state_mut()[unit].turn.stalled = true;
        cx.note(unit, "stalls");
    }
    Ok(())
}

fn carry_out_move(cx: &mut Cx, march: &March) -> Step {
    let unit = march.unit;
    cx.state_mut()[unit].turn.moved = true;
    if march.gait == Gait::Leap && !morale::command_check(cx, unit, "to time the leap")? {
        cx.state_mut()[unit].turn.leap_failed = true;
    }
    movement::travel(cx, march)?;
    let is_free = cx.activation(unit).free_of_spomm || cx.has_enemy_in_scan(unit);
    let scattered = cx.is_scattered(unit);
    let activation = cx.state_mut().active();
    (activation.scattered, activation.free_of_spomm) = (scattered, true);
    advance_to(
        cx,
        if is_free && march.gait != Gait::Rush {
            Phase::Hold
        } else {
            Phase::Over
        },
    );
    shooting::draw_reaction_fire(cx, unit)
}

fn hold(cx: &mut Cx, unit: UnitId) {
    cx.state_mut()[unit].turn.readiness = Readiness::Holding;
    cx.note(unit, "holds");
    advance_to(cx, Phase::Over);
}

fn assault(cx: &mut Cx, rule: impl FnOnce(&mut Cx) -> Step) -> Step {
    vehicles::roll_damage_tables(cx)?;
    advance_to(cx, Phase::Over);
    cx.state_mut().active().assaulted = true;
    rule(cx)
}

/// A model does something in place of shooting; its mates may still fire.
pub fn use_shot(cx: &mut Cx, model: ModelId) {
    let activation = cx.state_mut().active();
    activation.next = Phase::Shoot;
    activation.fired.push(model);
}

pub fn advance_to(cx: &mut Cx, phase: Phase) {
    let activation = cx.state_mut().active();
    activation.next = phase;
    activation.failed.clear();
}

fn end_activation(cx: &mut Cx, unit: UnitId) -> Step {
    vehicles::roll_damage_tables(cx)?;
    morale::settle(cx, unit)?;
    cx.state_mut().activation = None;
    Ok(())
}
