//! One model's turn: an action, any follow-on actions, and the checks that they leave owing.

use super::actions::{self, Deed};
use super::attack::ShotKind;
use super::checks::command_check;
use super::movement::{self, Gait, Stride, Walk};
use super::orders::Order;
use super::shooting::{self, Aim, Resolve};
use super::{Cx, Menu, Offer, combat, disruption, morale};
use crate::engine::{ModelId, Seat, Step};
use crate::table::Length;

/// An active model, and what is left of its turn.
#[derive(Debug, Clone, Copy)]
pub struct Activation {
    pub model: ModelId,
    /// The follow-on actions that it may still check for.
    follow_ons: usize,
    /// It has passed a check for an action that it has not yet taken.
    pub action_in_hand: bool,
    /// After a counter-attack it must fight on: this opponent first, then others in contact.
    pub feud: Option<ModelId>,
}

impl Activation {
    pub fn begin(cx: &mut Cx, model: ModelId) -> Self {
        cx.spend(model);
        let is_alert = cx.status(model).order == Some(Order::SnapFire);
        Self {
            model,
            follow_ons: if is_alert {
                cx.profile(model).calibre.count()
            } else {
                0
            },
            action_in_hand: false,
            feud: None,
        }
    }

    /// Whether it has another action. The first failure ends its turn.
    pub fn follows_on(&mut self, cx: &mut Cx) -> Step<bool> {
        let model = self.model;
        if !cx.stands(model) || cx.enemies(model).next().is_none() {
            return Ok(false);
        }
        if std::mem::take(&mut self.action_in_hand) {
            return Ok(true);
        }
        let roll = cx.profile(model).command_check();
        let passed = self.follow_ons > 0 && command_check(cx, model, "follow-on", &roll)?;
        self.follow_ons = if passed { self.follow_ons - 1 } else { 0 };
        Ok(passed)
    }

    /// Plays the rest of its turn, after an action that was or was not an attack.
    pub fn carry_on(mut self, cx: &mut Cx, mut has_attacked: bool) -> Step {
        while self.follows_on(cx)? {
            self.feud = self.feud.filter(|_| cx.is_engaged(self.model));
            let deed = self.ask(cx, "take a follow-on action", true)?;
            // Declining it leaves the watchers their shot after the action before.
            let is_declined = matches!(deed, Deed::Wait(..));
            has_attacked = self.perform(cx, deed)? || (is_declined && has_attacked);
        }
        if has_attacked {
            disruption::on_the_spot(cx, self.model, "has finished")?;
        }
        Ok(())
    }

    fn ask(self, cx: &mut Cx, prompt: &'static str, is_follow_on: bool) -> Step<Deed> {
        let Self { model, feud, .. } = self;
        cx.ask(cx.seat_of(model), |_| {
            let verbs = move |world: &_| match feud {
                Some(opponent) => vec![actions::in_a_feud(world, model, opponent)],
                None => actions::open_to(world, model, is_follow_on),
            };
            Menu::list(prompt, [Offer::actor(model, verbs)])
        })
    }

    /// Returns whether the action ended with a shot or a fight.
    fn perform(&mut self, cx: &mut Cx, deed: Deed) -> Step<bool> {
        match deed {
            Deed::Rally(model) => {
                morale::rally(cx, model)?;
                let deed = self.ask(cx, "take an action", false)?;
                self.perform(cx, deed)
            }
            Deed::Wait(model, facing) => {
                cx.turn_survivor_to(model, facing);
                self.follow_ons = 0;
                Ok(false)
            }
            Deed::Move(walk) => move_and_maybe_shoot(cx, &walk),
            Deed::Rush(walk) => movement::rush(cx, walk).map(|()| false),
            Deed::Climb(walk) => walk.travel(cx, Gait::Climb).map(|_| false),
            Deed::Leap(walk) => {
                if movement::take_off(cx, &walk)? {
                    walk.travel(cx, Gait::Leap)?;
                }
                Ok(false)
            }
            Deed::Shoot(aim) => shoot_and_maybe_move(cx, aim, Length::ZERO),
            Deed::Charge(charge) => charge.carry_out(cx, self),
            Deed::Fight(attack) => combat::fight(cx, self, attack).map(|()| true),
            Deed::BreakOff { opponent, .. } => combat::break_off(cx, self, opponent),
        }
    }
}

/// The seat picks one of the models that are ready, and its first action, with one command.
pub fn play(cx: &mut Cx, seat: Seat, ready: Vec<ModelId>) -> Step {
    let deed = cx.ask(seat, |_| {
        let actor = |model| Offer::actor(model, move |world| actions::on_activating(world, model));
        Menu::list("activate a model", ready.into_iter().map(actor))
    })?;
    cx.activate(deed.actor());
    let mut activation = Activation::begin(cx, deed.actor());
    let has_attacked = activation.perform(cx, deed)?;
    activation.carry_on(cx, has_attacked)?;
    morale::settle(cx)?;
    cx.activate(seat);
    Ok(())
}

/// A move that is short enough may become a move and snap shot.
fn move_and_maybe_shoot(cx: &mut Cx, walk: &Walk) -> Step<bool> {
    let model = walk.model;
    let moved = walk.travel(cx, Gait::Move)?;
    if !cx.stands(model) {
        return Ok(false);
    }
    match cx.ask(cx.seat_of(model), |_| {
        actions::shot_on_the_move(model, moved)
    })? {
        Some(aim) => shoot_and_maybe_move(cx, aim, moved),
        None => Ok(false),
    }
}

fn shoot_and_maybe_move(cx: &mut Cx, aim: Aim, moved: Length) -> Step<bool> {
    if shooting::declare(cx, aim, moved > Length::ZERO)? == Resolve::Hesitated {
        return Ok(true);
    }
    let model = aim.shooter;
    let left = cx.profile(model).pace_while_firing(aim.weapon) - moved;
    if aim.kind != ShotKind::MoveAndSnap || left < Length::INCH || !cx.stands(model) {
        return Ok(true);
    }
    match Stride::of(model, left).ask(cx, "finish the move")? {
        Some(walk) => walk.travel(cx, Gait::Move).map(|_| false),
        None => Ok(true),
    }
}
