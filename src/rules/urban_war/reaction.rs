//! Reaction shots and evading, and how any reaction of one model is offered.

use std::cmp::Ordering;

use super::attack::ShotKind;
use super::checks::{alertness, command_chance, command_check, contest};
use super::display::percent;
use super::forecast::discounted;
use super::movement::{Gait, Stride};
use super::orders::Order;
use super::shooting::{self, Aim};
use super::sight::{Eyes, Post};
use super::{Cx, Menu, Offer, World};
use crate::dice::Tally;
use crate::engine::{Ask, Habit, Keep, ModelId, Preview, Purpose, Step, name_of};
use crate::rules::void_system::{Band, Roll};

/// What computer players take an activation to be worth, in points.
const ACTIVATION: f64 = 2.0;

/// A chance for one model to act out of turn.
pub struct Opening {
    pub model: ModelId,
    pub enemy: ModelId,
    /// What the enemy is doing to it: `charges`.
    pub provocation: &'static str,
    /// The command, and the topic of a standing answer.
    pub verb: &'static str,
    pub label: &'static str,
    /// What it is worth to computer players beyond its forecast, and before the lost activation.
    pub merit: f64,
}

impl Opening {
    /// None if the player passes.
    pub fn offer<T: Keep + Clone>(
        self,
        cx: &mut Cx,
        menu: impl FnOnce(&World) -> Menu<Option<T>>,
    ) -> Step<Option<T>> {
        let Self {
            model,
            enemy,
            provocation,
            verb,
            label,
            merit,
        } = self;
        cx.ask(Ask::new(cx.seat_of(model)).about(model), |world| {
            let board = &world.board;
            let habit = Habit::new(verb, board[model].unit).at(board.gap(model, enemy));
            let react = Offer::to(verb, label, menu(world)).purpose(Purpose::React);
            let pass = Offer::answer("pass", "Pass", None).purpose(Purpose::Decline);
            let prompt = format!(
                "{} {provocation} {model}: {}?",
                name_of(board, enemy),
                label.to_lowercase()
            );
            Menu::list(prompt, [react.merit(merit - ACTIVATION).habit(habit), pass])
        })
    }

    pub fn confirm(self, cx: &mut Cx, preview: impl Fn(&World) -> Preview + Keep) -> Step<bool> {
        let menu = |_: &World| Menu::answer(Some(())).preview(move |world, _| preview(world));
        Ok(self.offer(cx, menu)?.is_some())
    }
}

/// The check for a shot out of turn.
pub fn noticing(world: &World, model: ModelId, enemy: Post) -> Roll {
    let band = Band::of(world.post(model).gap(enemy)).unwrap_or(Band::Extreme);
    world
        .profile(model)
        .command_check()
        .with(1 - band.number(), "range")
}

/// The preview of something that is done only if a check is passed.
pub fn after_check(mut preview: Preview, check: &Roll, chance: f64) -> Preview {
    preview.forecast = preview.forecast.map(|it| discounted(it, chance));
    let line = format!("check {check}, {}", percent(chance));
    preview.lines.insert(preview.lines.len().min(1), line);
    preview
}

/// Fires a declared shot, which its target may try to forestall.
pub fn exchange_fire(cx: &mut Cx, aim: Aim) -> Step {
    let Some(reply) = reaction_shot(cx, aim)? else {
        return shooting::fire(cx, aim);
    };
    let side = |model| (model, Tally::new("CAL", cx.profile(model).calibre.bonus()));
    let sides = [side(aim.shooter), side(reply.shooter)];
    let quicker = contest(cx, "first shot", sides)?;
    let (first, second) = match quicker {
        Ordering::Less => (reply, aim),
        Ordering::Equal | Ordering::Greater => (aim, reply),
    };
    shooting::fire(cx, first)?;
    if cx.stands(second.shooter) || quicker == Ordering::Equal {
        shooting::fire(cx, second)?;
    }
    Ok(())
}

/// The target's shot, if it wants one and passes its check.
fn reaction_shot(cx: &mut Cx, incoming: Aim) -> Step<Option<Aim>> {
    let (model, enemy) = (incoming.target, incoming.shooter);
    if !cx.status(model).is_fresh_on(Order::SnapFire) || cx.is_engaged(model) {
        return Ok(None);
    }
    let aims = Aim::with_each_gun(cx, model, enemy, ShotKind::Reaction);
    let Ok(best) = Aim::best(&Eyes::new(cx), aims) else {
        return Ok(None);
    };
    let opening = Opening {
        model,
        enemy,
        provocation: "aims at",
        verb: "react",
        label: "Reaction shot",
        merit: 0.0,
    };
    let reply = opening.offer(cx, |_| {
        shoot_back(best).or_more(move |world| {
            let (eyes, profile) = (Eyes::new(world), world.profile(model));
            let gun = |weapon| match Aim::best(&eyes, [Aim { weapon, ..best }]) {
                Ok(aim) => shoot_back(aim),
                Err(why) => Menu::closed(why.to_string()),
            };
            Menu::list(
                "confirm",
                shooting::with_another(profile, profile.guns(), gun),
            )
        })
    })?;
    if reply.is_none() {
        return Ok(None);
    }
    cx.spend(model);
    cx.status_mut(model).revealed = true;
    let passed = command_check(cx, model, "reaction", &noticing(cx, model, cx.post(enemy)))?;
    Ok(reply.filter(|_| passed))
}

fn shoot_back(aim: Aim) -> Menu<Option<Aim>> {
    Menu::answer(Some(aim)).preview(move |world, _| {
        let target = world.post(aim.target);
        let check = noticing(world, aim.shooter, target);
        let chance = command_chance(world, aim.shooter, &check);
        let mut preview = after_check(aim.preview(world, target), &check, chance);
        preview
            .lines
            .push("the higher d10 + CAL fires first".to_owned());
        preview
            .lines
            .push(format!("pass or fail, {} is activated", aim.shooter));
        preview
    })
}

/// For a model under the template of an indirect shot.
pub fn evade(cx: &mut Cx, model: ModelId, shooter: ModelId) -> Step {
    if !cx.status(model).may_react() || cx.is_engaged(model) {
        return Ok(());
    }
    let check = alertness(cx, model);
    let chance = command_chance(cx, model, &check);
    let opening = Opening {
        model,
        enemy: shooter,
        provocation: "drops a blast on",
        verb: "evade",
        label: "Evade",
        merit: chance * f64::from(cx.profile(model).cost.0) / 2.0,
    };
    let preview = after_check(
        Preview::saying("a move, for its activation"),
        &check,
        chance,
    );
    if !opening.confirm(cx, move |_| preview.clone())? {
        return Ok(());
    }
    cx.spend(model);
    if command_check(cx, model, "evade", &check)?
        && let Some(walk) =
            Stride::of(model, cx.profile(model).stats.pace()).ask(cx, "get clear of the blast")?
    {
        walk.slip(cx, Gait::Evade)?;
    }
    Ok(())
}
