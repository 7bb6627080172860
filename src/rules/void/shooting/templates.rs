//! Teardrops and blasts: placing them, strays, and evading.

use std::cmp::Reverse;
use std::sync::Arc;

use super::allocation;
use super::shot::Shot;
use crate::dice::Die;
use crate::engine::{
    self, Ask, Event, Habit, ModelId, Preview, Purpose, RollKind, Seat, Spots, Step, UnitId,
};
use crate::rules::void::armoury::Trait;
use crate::rules::void::casualties::{self, Hit};
use crate::rules::void::dice::{roll_off, throw};
use crate::rules::void::profile::Special;
use crate::rules::void::sight::Outlook;
use crate::rules::void::{Battle, Cx, Menu, Offer, morale, movement};
use crate::rules::void_system::Band;
use crate::table::{Base, Cell, Facing, Length, Template};

impl Battle {
    /// All that can be harmed, friend or foe.
    pub(in crate::rules::void) fn touched_by(&self, template: &Template) -> Vec<ModelId> {
        let touched = self
            .board
            .on_table()
            .filter(|model| template.touches(model.base));
        touched
            .map(|model| model.id)
            .filter(|&model| !self.is_gun(model))
            .collect()
    }

    pub(in crate::rules::void) fn cells_under(&self, template: &Template) -> Vec<Cell> {
        self.board.map().clip(template.cells())
    }

    fn can_evade(&self, unit: UnitId) -> bool {
        self.state[unit].can_react()
            && self.state[unit].shell.is_none()
            && !self.is_engaged(unit)
            && self.model_with(unit, Special::CannotEvade).is_none()
    }
}

pub fn show(cx: &mut Cx, template: &Template) {
    cx.emit(Event::Template(cx.cells_under(template)));
}

fn laid(battle: &Battle, shot: &Shot, aim: Base) -> Template {
    let shape = shot
        .weapon(&battle.profiles)
        .template
        .expect("the weapon has a template");
    shape.laid(battle.board[shot.by].base, aim)
}

/// Where the template is expected to lie; none for a weapon that has none.
pub fn likely(battle: &Battle, outlook: &Outlook, shot: &Shot) -> Option<Template> {
    shot.weapon(&battle.profiles).template?;
    let victim = || battle.board[allocation::likeliest(battle, outlook, shot).model].base;
    Some(laid(
        battle,
        shot,
        shot.aim.map_or_else(victim, Base::point),
    ))
}

/// A teardrop spares its firer, and does not pass through walls.
pub fn caught(
    battle: &Battle,
    outlook: &Outlook,
    shot: &Shot,
    template: &Template,
) -> Vec<ModelId> {
    let mut touched = battle.touched_by(template);
    if shot.weapon(&battle.profiles).teardrop().is_some() {
        touched.retain(|&model| model != shot.by && outlook.is_open_to(shot.by, model));
    }
    touched
}

/// Each way to point a teardrop that catches one of the shot's victims, with all whom it catches.
fn aims(battle: &Battle, outlook: &Outlook, shot: &Shot) -> Vec<(Cell, Vec<ModelId>)> {
    let around = |&victim: &ModelId| battle.board[victim].base.bounds().grown(1).cells();
    let mut cells: Vec<_> = shot.victims.iter().flat_map(around).collect();
    cells.retain(|&cell| {
        battle.board.map().contains(cell) && !battle.board[shot.by].base.covers(cell)
    });
    cells.sort_unstable();
    cells.dedup();
    let catch = |cell| {
        (
            cell,
            caught(
                battle,
                outlook,
                shot,
                &laid(battle, shot, Base::point(cell)),
            ),
        )
    };
    let catches = cells.into_iter().map(catch);
    catches
        .filter(|(_, caught)| caught.iter().any(|it| shot.victims.contains(it)))
        .collect()
}

/// Greater is better for the seat: more of its enemies, and then fewer of its own.
fn haul(battle: &Battle, seat: Seat, caught: &[ModelId]) -> (usize, Reverse<usize>) {
    let own = caught
        .iter()
        .filter(|&&it| battle.board[it].seat == Some(seat))
        .count();
    (caught.len() - own, Reverse(own))
}

/// The way of pointing a teardrop that covers the most enemies.
pub fn best_aim(battle: &Battle, outlook: &Outlook, shot: &Shot) -> Option<Cell> {
    let (seat, nearest) = (
        shooting_seat(battle, shot),
        battle.board[shot.victims[0]].base.at,
    );
    let aims = aims(battle, outlook, shot).into_iter();
    let best = aims.max_by_key(|(cell, caught)| {
        (
            haul(battle, seat, caught),
            Reverse(cell.distance_squared(nearest)),
        )
    });
    best.map(|(cell, _)| cell)
}

fn shooting_seat(battle: &Battle, shot: &Shot) -> Seat {
    battle.seat_of(battle.board[shot.by].unit)
}

/// A shot whose victims have all fallen to earlier ones is not made.
pub fn fire(cx: &mut Cx, planned: &Shot) -> Step {
    let terms = Arc::clone(&cx.profiles);
    let attack = planned.attack(&terms);
    for _ in 0..attack.hit_dice() {
        let mut shot = planned.clone();
        shot.victims
            .retain(|&victim| cx.board[victim].is_on_table());
        if !shot
            .victims
            .iter()
            .any(|&it| cx.board[it].unit == shot.target.unit)
        {
            break;
        }
        let (spot, face) = match (&attack.to_hit, shot.aim) {
            (Some(to_hit), _) => match throw(cx, RollKind::Hit, shot.by, "to hit", to_hit, 1)?[0] {
                hit if hit.passed => (land(cx, &shot)?, Some(hit.face)),
                _ => (stray(cx, &shot)?, None),
            },
            (None, aim) => (
                Base::point(point(cx, &shot, aim.expect("a teardrop is aimed"))?),
                None,
            ),
        };
        let template = laid(cx, &shot, spot);
        show(cx, &template);
        let (outlook, from) = (
            Outlook::of(cx, cx.board[shot.by].unit),
            cx.board[shot.by].base,
        );
        let hit = |victim| Hit {
            by: shot.by,
            victim,
            face,
            protection: cx.protection(victim, from, outlook.is_in_cover(shot.by, victim)),
        };
        let hits: Vec<_> = caught(cx, &outlook, &shot, &template)
            .into_iter()
            .map(hit)
            .collect();
        hits.into_iter()
            .try_for_each(|hit| casualties::resolve(cx, &attack, hit))?;
    }
    Ok(())
}

fn placing_seat(cx: &mut Cx, shot: &Shot) -> Step<Seat> {
    let seats = [shooting_seat(cx, shot), cx.seat_of(shot.target.unit)];
    roll_off(cx, "to place the template", &seats)
}

/// Where a teardrop points: as it was aimed, unless it goes into a combat.
fn point(cx: &mut Cx, shot: &Shot, aim: Cell) -> Step<Cell> {
    let unit = cx.board[shot.by].unit;
    if !cx.fights_friends_of(shot.target.unit, unit) {
        return Ok(aim);
    }
    let seat = placing_seat(cx, shot)?;
    cx.ask(Ask::new(seat).about(shot.by), |battle| {
        let aims = aims(battle, &Outlook::of(battle, unit), shot);
        let best = aims
            .iter()
            .max_by_key(|(_, caught)| haul(battle, seat, caught));
        let best = best.map_or(aim, |(cell, _)| *cell);
        let spots = Spots::new(aims.iter().map(|(cell, _)| *cell).chain([best])).suggesting(best);
        let shot = shot.clone();
        let cells = Menu::cells(
            "choose where it points",
            move |_| (spots.clone(), ()),
            move |_, _, cell| shown(cell, &shot, Base::point(cell)),
        );
        placing("point the teardrop into the combat", "point", cells)
    })
}

fn shown<T: Send + Sync + 'static>(answer: T, shot: &Shot, spot: Base) -> Menu<T> {
    let shot = shot.clone();
    Menu::answer(answer).preview(move |battle, _| {
        let template = laid(battle, &shot, spot);
        let caught = caught(
            battle,
            &Outlook::of(battle, battle.board[shot.by].unit),
            &shot,
            &template,
        );
        let names: Vec<_> = caught.iter().map(ToString::to_string).collect();
        Preview {
            area: battle.cells_under(&template),
            ..Preview::saying(format!("covers {}", names.join(" ")))
        }
    })
}

fn placing<T: Send + Sync + 'static>(
    prompt: &'static str,
    verb: &'static str,
    places: Menu<T>,
) -> Menu<T> {
    let place = Offer::to(verb, "Place the template", places).purpose(Purpose::Decide);
    Menu::list(
        prompt,
        [place.preferred().habit(Habit::new("place-templates", None))],
    )
}

fn choose_centre(
    cx: &mut Cx,
    seat: Seat,
    shot: &Shot,
    models: &[ModelId],
    prompt: &'static str,
) -> Step<ModelId> {
    cx.ask(Ask::new(seat).about(shot.target.unit), |battle| {
        let gain = |&&centre: &&ModelId| -> i32 {
            let touched = battle.touched_by(&laid(battle, shot, battle.board[centre].base));
            let sign = |it: ModelId| {
                if battle.board[it].seat == Some(seat) {
                    -1
                } else {
                    1
                }
            };
            touched
                .into_iter()
                .map(|it| sign(it) * battle.worth(it) as i32)
                .sum()
        };
        let best = models.iter().max_by_key(gain);
        let offers = models.iter().map(|&model| {
            let menu = shown(model, shot, battle.board[model].base);
            Offer::to(model, battle.profile(model).name.clone(), menu)
                .preferred_if(best == Some(&model))
        });
        placing(prompt, "centre", Menu::list("choose a model", offers))
    })
}

/// Where a blast that has hit comes down, once the target has had its chance to evade.
fn land(cx: &mut Cx, shot: &Shot) -> Step<Base> {
    let unit = shot.target.unit;
    let owner = cx.seat_of(unit);
    let seat = if shot.now.speculative {
        owner
    } else {
        placing_seat(cx, shot)?
    };
    let centre = choose_centre(cx, seat, shot, &shot.victims, "centre the blast on a model")?;
    let spot = cx.board[centre].base;
    if !shot.weapon(&cx.profiles).is(Trait::Indirect) || !cx.can_evade(unit) {
        return Ok(spot);
    }
    let evades = cx.ask(Ask::new(owner).about(unit), |battle| {
        // Evading costs the unit its turn, so it pays only when much of the unit is at stake.
        let at_stake = battle.touched_by(&laid(battle, shot, spot)).len();
        let pays = at_stake * 2 > battle.troops(unit).count();
        let evade = Offer::to("evade", "Evade", shown(true, shot, spot)).purpose(Purpose::React);
        let evade = evade
            .cost("its activation")
            .habit(Habit::new("evade", unit));
        let stand =
            Offer::to("stand", "Stand fast", shown(false, shot, spot)).purpose(Purpose::Decline);
        let prompt = format!("a blast is coming down on {centre}: does {unit} evade?");
        Menu::list(
            prompt,
            [evade.preferred_if(pays), stand.preferred_if(!pays)],
        )
    })?;
    if evades && morale::react(cx, unit, "to evade")? {
        movement::escape(cx, unit, spot)?;
    }
    Ok(spot)
}

fn stray(cx: &mut Cx, shot: &Shot) -> Step<Base> {
    let candidates =
        allocation::candidates(cx, &Outlook::of(cx, cx.board[shot.by].unit), shot, &[]);
    let models: Vec<_> = candidates.iter().map(|it| it.model).collect();
    let owner = cx.seat_of(shot.target.unit);
    let aim = choose_centre(
        cx,
        owner,
        shot,
        &models,
        "the shot strays: from which model?",
    )?;
    let range = cx.board.gap(shot.by, aim);
    let dice = Band::of(range).map_or(1, Band::number) as usize;
    let heading = cx.pick(
        engine::Roll::plain(shot.by, "direction, clockwise from north"),
        &Facing::ALL,
    )?;
    let inches = cx.rolls(
        engine::Roll::plain(shot.by, "inches astray"),
        Die::D10,
        dice,
    )?;
    let distance = Length::inches(inches.into_iter().sum()).min(range / 2);

    let step = if heading.is_diagonal() {
        Length::DIAGONAL
    } else {
        Length::INCH
    }
    .thousandths();
    let steps = ((2 * distance.thousandths() + step - 1) / (2 * step)) as i16;
    let ((columns, rows), base) = (heading.vector(), cx.board[aim].base);
    let spot = base.moved_to(base.at.offset(columns * steps, rows * steps));
    let place = if cx.board.map().contains(spot.at) {
        format!("at {}", spot.at)
    } else {
        "off the table".to_owned()
    };
    cx.note(
        shot.by,
        format!("lands its shot {distance} {heading}, {place}"),
    );
    Ok(spot)
}
