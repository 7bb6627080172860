//! Being moved: pushed, thrown, dropped, or diving out of the way.

use super::{Gait, perils};
use crate::engine::{Ask, Event, Fate, Habit, ModelId, Purpose, Spots, Step};
use crate::rules::vor::attack::{Blow, Harm};
use crate::rules::vor::battle_terrain::Effect;
use crate::rules::vor::damage;
use crate::rules::vor::deed::{Menu, Offer};
use crate::rules::vor::game::{Blame, Game};
use crate::rules::vor::profile::Weight;
use crate::table::{Base, Cell, Length, cells_between};

/// What brought a shove to an early end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stopped {
    ByTerrain,
    By(ModelId),
}

/// Straight toward a cell, until something is in the way. Going over a ledge is a fall.
pub fn shove(cx: &mut Game, model: ModelId, toward: Cell, by: Blame) -> Step<Option<Stopped>> {
    let (start, gait, map) = (cx.board[model].base, Gait::of(cx, model), cx.board.map());
    let (mut here, mut stopped, mut drop) = (start, None, Length::ZERO);
    for next in cells_between(start.at, toward)
        .chain([toward])
        .map(|cell| start.moved_to(cell))
    {
        if !map.zone().holds(next) {
            break;
        }
        let in_the_way = cx
            .board
            .on_table()
            .find(|it| it.id != model && it.base.overlaps(next));
        let step_down = map.ground_under(here) - map.ground_under(next);
        let is_blocked = !gait.can_stand(cx, next) || step_down < Length::inches(-1);
        stopped = in_the_way
            .map(|it| Stopped::By(it.id))
            .or(is_blocked.then_some(Stopped::ByTerrain));
        if stopped.is_some() {
            break;
        }
        here = next;
        if step_down > Length::INCH {
            drop = step_down;
            break;
        }
    }
    if here != start {
        cx.emit(Event::Moved(model, vec![start.at, here.at], here.facing));
        if drop > Length::ZERO {
            fall(cx, model, drop, None, by)?;
        }
        perils::arrive(cx, model)?;
    }
    Ok(stopped)
}

/// A model that comes down on another is sure to be hurt, and so is the other.
pub fn fall(
    cx: &mut Game,
    model: ModelId,
    height: Length,
    onto: Option<ModelId>,
    by: Blame,
) -> Step {
    let inches = height.inches_rounded_down();
    if cx.profile(model).flies() || (onto.is_none() && !cx.befalls(model, "fall", inches)?) {
        return Ok(());
    }
    damage::knock_down(cx, model)?;
    if cx.under(Effect::LightGravity) {
        return Ok(());
    }
    let blow = Blow::new(inches, 0)
        .critical()
        .causing(Harm::Damage((inches / 6).max(1)));
    let is_large = cx.profile(model).is_large();
    let feels_it = |&it: &ModelId| {
        cx.profile(it)
            .vehicle
            .is_none_or(|it| is_large && it.weight == Weight::Light)
    };
    let beneath = onto.filter(feels_it);
    damage::hit(cx, model, blow, by)?;
    beneath.map_or(Ok(()), |beneath| {
        damage::hit(cx, beneath, blow, Some(model))
    })
}

/// At the nearest place with room. On a table with none, the model is lost.
pub fn put_near(cx: &mut Game, model: ModelId, wanted: Base) -> Step {
    match cx.nearest_room(model, wanted, |_| true).first() {
        Some(&base) => cx.set_down(model, base),
        None => damage::casualty(cx, model, Fate::Killed, None)?,
    }
    Ok(())
}

/// To the nearest place that is `safe`; its owner settles a tie. Says whether there was one.
pub fn step_aside(cx: &mut Game, model: ModelId, safe: impl Fn(Base) -> bool) -> Step<bool> {
    let start = cx.board[model].base;
    let cells: Vec<_> = cx
        .nearest_room(model, start, safe)
        .iter()
        .map(|base| base.at)
        .collect();
    let cell = match cells[..] {
        [] => return Ok(false),
        [only] => only,
        [first, ..] => cx.ask(Ask::new(cx.seat_of(model)).about(model), |battle| {
            let survey = move |_: &_| (Spots::new(cells.iter().copied()).suggesting(first), ());
            let places = Menu::cells("choose where it ends up", survey, |_, _, cell| {
                Menu::answer(cell)
            });
            let habit = Habit::new("sidestep", battle.board[model].unit);
            let offer = Offer::to("sidestep", "Step aside", places)
                .purpose(Purpose::Decide)
                .habit(habit);
            Menu::list(format!("{model} gets out of the way"), [offer.preferred()])
        })?,
    };
    cx.set_down(model, start.moved_to(cell));
    Ok(true)
}
