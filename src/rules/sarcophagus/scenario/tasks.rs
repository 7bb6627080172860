//! INTERACT: picking things up, looting the dead, freeing the caught, and a scenario's own work.

use super::prizes;
use crate::rules::sarcophagus::actions::{Deed, Order, costing};
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::sheet;

/// One thing that INTERACT can do.
pub(super) struct Task {
    word: Id,
    label: Text,
    deed: Deed,
    merit: f64,
    objection: Option<String>,
}

impl Task {
    /// Its label, as an id, is its word. Computer players take it for an objective.
    pub fn new(
        model: ModelId,
        label: impl Into<Text>,
        ap: i32,
        rule: impl Fn(&mut Cx) -> Step + Send + Sync + 'static,
    ) -> Self {
        let label = label.into();
        Self {
            word: Id::new(&label),
            label,
            deed: Deed::new(model, ap, rule),
            merit: 20.0,
            objection: None,
        }
    }

    /// It is given up if a reaction changes what has become of this model.
    pub fn at(self, target: ModelId) -> Self {
        let deed = self.deed.at(target);
        Self { deed, ..self }
    }

    pub fn merit(self, merit: f64) -> Self {
        Self { merit, ..self }
    }

    pub fn unless(self, objection: Option<impl Into<String>>) -> Self {
        Self {
            objection: self.objection.or(objection.map(Into::into)),
            ..self
        }
    }
}

pub fn interacting(world: &World, model: ModelId) -> Option<Order> {
    let seat = world[model].side?;
    let mut tasks: Vec<_> = world
        .profiles
        .scenario
        .rules()
        .flat_map(|rule| rule.tasks(world, model, seat))
        .collect();
    tasks.extend(prizes::tasks(world, model));
    tasks.extend(rescues(world, model));
    tasks.extend(looting(world, model));
    let mut offers = Vec::new();
    for (place, task) in tasks.iter().enumerate() {
        if tasks[..place]
            .iter()
            .all(|earlier| earlier.word != task.word)
        {
            let offer = task
                .deed
                .clone()
                .offer(task.word.clone(), task.label.clone())
                .merit(task.merit);
            offers.push(costing(world, model, task.deed.ap, offer).unless(task.objection.clone()));
        }
    }
    let has_any = !offers.is_empty();
    has_any.then(|| {
        Offer::to(
            "interact",
            "Interact",
            Menu::list("choose what to do", offers),
        )
        .purpose(Purpose::Ability)
    })
}

/// Chains take 7+ to undo; a snare 7+ from inside, and 4+ from outside.
fn rescues(world: &World, model: ModelId) -> Vec<Task> {
    let is_caught = |it: ModelId| {
        [Status::Bound, Status::Snared]
            .into_iter()
            .find(|&status| world[it].is(status))
    };
    let rescue = |caught: ModelId| {
        let status = is_caught(caught)?;
        let need = if status == Status::Snared && caught != model {
            4
        } else {
            7
        };
        let task = Task::new(model, format!("Free {caught}"), 1, move |cx| {
            if Check::of(model, "freeing", need).passes(cx)? {
                cx[caught].shed(status);
                cx.note(caught, "is free");
            }
            Ok(())
        });
        Some(task.merit(6.0))
    };
    world
        .self_and_allies_within(model, 0)
        .into_iter()
        .filter_map(rescue)
        .collect()
}

/// Only those killed outright leave anything to take.
fn looting(world: &World, model: ModelId) -> Vec<Task> {
    let carries_nothing = [Nature::BuiltInWeapons, Nature::Noncombatant];
    if carries_nothing
        .into_iter()
        .any(|it| world[model].is_by_nature(it))
    {
        return Vec::new();
    }
    let is_at_hand = |&it: &ModelId| {
        world[it].duty.exit == Some(Exit::Killed) && world.board.gap(model, it) == Length::ZERO
    };
    let mut tasks = Vec::new();
    for body in world.board.models().map(|it| it.id).filter(is_at_hand) {
        let dead = &world[body];
        for slot in dead
            .slots()
            .filter(|&slot| dead.needs_a_hand(slot) && !dead[slot].is_spent)
        {
            tasks.push(loot(model, &dead[slot].weapon.name, move |cx| {
                let weapon = Arc::clone(&cx[body][slot].weapon);
                cx[body][slot].is_spent = true;
                cx[model].stow(weapon);
            }));
        }
        for packed in dead.gear.iter().cloned() {
            tasks.push(loot(model, &packed.gear.name.clone(), move |cx| {
                if let Some(place) = cx[body].gear.iter().position(|it| *it == packed) {
                    let taken = cx[body].gear.remove(place);
                    cx[model].gear.push(taken);
                }
            }));
        }
    }
    tasks
}

fn loot(model: ModelId, item: &str, take: impl Fn(&mut Cx) + Send + Sync + 'static) -> Task {
    let told = format!("loots the {item}");
    let task = Task::new(model, format!("Loot {item}"), 1, move |cx| {
        take(cx);
        cx.note(model, told.clone());
        sheet::refresh(cx, model);
        Ok(())
    });
    task.merit(0.1)
}
