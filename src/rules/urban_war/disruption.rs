//! Disruption shots: models on over-watch firing in the middle of an enemy's action.

use std::cmp::Reverse;

use super::attack::{ShotKind, faces};
use super::checks::{command_chance, command_check};
use super::shooting::{self, Aim};
use super::sight::{Eyes, Post};
use super::state::Readiness;
use super::{Cx, Menu, Offer, World, reaction};
use crate::dice::Die;
use crate::engine::{Habit, ModelId, Purpose, Route, Seat, Spots, Step, name_of};
use crate::rules::void_system::Roll;
use crate::table::{Base, Cell};

/// The watchers' interest in one action of the active model.
pub struct Watch {
    active: ModelId,
    /// The rest of a sentence about it: `moves to C8`.
    doing: String,
    /// Those that have neither waived their shots, nor been beaten to it by another seat.
    seats: Vec<Seat>,
}

/// A watcher's wish to fire when the active model is at one place on its way.
#[derive(Debug, Clone, Copy)]
pub struct Attempt {
    aim: Aim,
    target: Post,
}

#[derive(Debug, Clone, Copy)]
enum Reply {
    Try(Attempt),
    Pass,
    /// For the rest of the active model's turn.
    Ignore,
}

/// For an action that does not move the model.
pub fn on_the_spot(cx: &mut Cx, active: ModelId, doing: impl Into<String>) -> Step {
    let mut watch = Watch::on(cx, active, doing.into());
    while cx.stands(active)
        && let Some(attempt) = watch.invite(cx, &[cx.board[active].base])?
    {
        attempt.resolve(cx)?;
    }
    Ok(())
}

impl Watch {
    pub fn on(world: &World, active: ModelId, doing: String) -> Self {
        let others = world.board.seats_from(world.seat_of(active)).skip(1);
        let seats = others.filter(|seat| !world.state.pending.holding_fire.contains(seat));
        Self {
            active,
            doing,
            seats: seats.collect(),
        }
    }

    /// Asks each seat that could fire at the active model in one of these places. A seat that
    /// passes is asked again after a rival's attempt, since it may have counted on that.
    pub fn invite(&mut self, cx: &mut Cx, places: &[Base]) -> Step<Option<Attempt>> {
        let path: Vec<_> = places.iter().map(|base| base.at).collect();
        let mut wishes = Vec::new();
        for seat in std::mem::take(&mut self.seats) {
            let openings = self.openings(cx, seat, places);
            if openings.is_empty() {
                continue;
            }
            match cx.ask(seat, |world| self.menu(world, &openings, &path))? {
                Reply::Try(attempt) => wishes.push((seat, attempt)),
                Reply::Pass => self.seats.push(seat),
                Reply::Ignore => {
                    cx.state_mut().pending.holding_fire.insert(seat);
                }
            }
        }
        if wishes.is_empty() {
            return Ok(None);
        }
        let rivals: Vec<_> = wishes.iter().map(|&(seat, _)| seat).collect();
        let quickest = cx.even_roll_off("who disrupts", Die::D10, &rivals)?;
        self.seats.push(quickest);
        let granted = wishes.into_iter().find(|(seat, _)| *seat == quickest);
        Ok(granted.map(|(_, attempt)| attempt))
    }

    /// Every shot that the seat's watchers could try, watcher by watcher.
    fn openings(&self, world: &World, seat: Seat, places: &[Base]) -> Vec<Attempt> {
        let is_watching = |&model: &ModelId| {
            world.status(model).readiness == Readiness::Watching && !world.is_engaged(model)
        };
        let watchers: Vec<_> = world.force_of(seat).filter(is_watching).collect();
        if watchers.is_empty() {
            return Vec::new();
        }
        let eyes = Eyes::new(world);
        let aims = watchers
            .into_iter()
            .flat_map(|it| Aim::with_each_gun(world, it, self.active, ShotKind::Disruption));
        let model = self.active;
        let posts = places.iter().map(|&base| Post { model, base });
        let attempts =
            aims.flat_map(|aim| posts.clone().map(move |target| Attempt { aim, target }));
        let is_possible = |&Attempt { aim, target }: &Attempt| {
            aim.line_of_fire(&eyes, target).is_ok() && !world.is_engaged_at(target)
        };
        attempts.filter(is_possible).collect()
    }

    fn menu(&self, world: &World, openings: &[Attempt], path: &[Cell]) -> Menu<Reply> {
        let by_watcher = openings.chunk_by(|one, next| one.aim.shooter == next.aim.shooter);
        let watchers = by_watcher.map(|attempts| {
            let (watcher, attempts, path) =
                (attempts[0].aim.shooter, attempts.to_vec(), path.to_vec());
            let gaps = attempts.iter().map(|it| world.post(watcher).gap(it.target));
            let habit = Habit::new("disruption", world.board[watcher].unit)
                .at(gaps.min().unwrap_or_default());
            let verbs = move |world: &World| {
                let shots = shots(world, attempts.clone(), path.clone());
                vec![Offer::to("disrupt", "Disruption shot", shots).purpose(Purpose::React)]
            };
            Offer::actor(watcher, verbs).habit(habit)
        });
        let declines = [
            Offer::answer("ignore", "Let it finish its turn", Reply::Ignore).minor(),
            Offer::answer("pass", "Hold fire for now", Reply::Pass),
        ];
        let prompt = format!(
            "disrupt {}? It {}",
            name_of(&world.board, self.active),
            self.doing
        );
        Menu::list(
            prompt,
            watchers.chain(declines.map(|it| it.purpose(Purpose::Decline))),
        )
    }
}

/// `[at CELL | with WEAPON]`. Without either it is the best shot, and of equals the earliest.
fn shots(world: &World, attempts: Vec<Attempt>, path: Vec<Cell>) -> Menu<Reply> {
    let menu = best(world, &attempts, &path, |_| true);
    menu.or_more(move |world| {
        let profile = world.profile(attempts[0].aim.shooter);
        let gun = |gun| best(world, &attempts, &path, |it| it.aim.weapon == gun);
        let with = shooting::with_another(profile, profile.guns(), gun);
        let places = Spots::new(attempts.iter().map(|attempt| attempt.at()));
        let (attempts, path) = (attempts.clone(), path.clone());
        let at = Menu::cells(
            "choose where it is when you fire",
            move |_| (places.clone(), ()),
            move |world, _, cell| best(world, &attempts, &path, |it| it.at() == cell),
        );
        let at = Offer::to("at", "Choose the moment", at);
        Menu::list(
            "confirm, or choose the moment",
            [at].into_iter().chain(with),
        )
    })
}

fn best(
    world: &World,
    attempts: &[Attempt],
    path: &[Cell],
    fits: impl Fn(&Attempt) -> bool,
) -> Menu<Reply> {
    let eyes = Eyes::new(world);
    let rating = |attempt: &Attempt| {
        Reverse(attempt.aim.rating(&eyes, attempt.target) * faces(&attempt.check(world)))
    };
    let Some(attempt) = attempts.iter().copied().filter(fits).min_by_key(rating) else {
        return Menu::closed("that is out of its range");
    };
    let path = path.to_vec();
    Menu::answer(Reply::Try(attempt)).preview(move |world, _| {
        let (aim, target, check) = (attempt.aim, attempt.target, attempt.check(world));
        let shot = aim.preview(world, target);
        let mut preview =
            reaction::after_check(shot, &check, command_chance(world, aim.shooter, &check));
        if path.len() > 1 {
            preview
                .lines
                .push(format!("fires with {} at {}", aim.target, attempt.at()));
            preview.routes.push(Route {
                model: aim.target,
                path: path.clone(),
                end: target.base,
            });
        }
        preview
    })
}

impl Attempt {
    /// The active model is at the attempt's cell by now.
    pub fn resolve(self, cx: &mut Cx) -> Step {
        let (watcher, check) = (self.aim.shooter, self.check(cx));
        cx.spend(watcher);
        cx.status_mut(watcher).revealed = true;
        if command_check(cx, watcher, "disruption", &check)? {
            shooting::fire(cx, self.aim)?;
        }
        Ok(())
    }

    pub const fn at(self) -> Cell {
        self.target.base.at
    }

    fn check(self, world: &World) -> Roll {
        let watcher = self.aim.shooter;
        let check = reaction::noticing(world, watcher, self.target);
        check.with(world.profile(watcher).calibre.bonus(), "calibre")
    }
}
