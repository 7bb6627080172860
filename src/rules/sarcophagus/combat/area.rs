//! Attacks that reach beyond their target: blasts, sprays, cleaves, strays and piercing shots.

use super::hits::{Hit, unaimed};
use super::{Outcome, Strike, resolve};
use crate::rules::sarcophagus::attack::{Attack, Cover, Situation};
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::lists::Mode;
use crate::rules::sarcophagus::{ground, neutrals, secrets};
use crate::table::{Ray, Template, cells_between};

/// The models with a cell centre within `radius` of this cell's.
pub fn caught_by(world: &World, centre: Cell, radius: Length) -> Vec<ModelId> {
    let is_caught = |&model: &ModelId| {
        world
            .base_of(model)
            .cells()
            .any(|cell| cell.distance(centre) <= radius)
    };
    world.everyone().filter(is_caught).collect()
}

pub fn show_area(cx: &mut Cx, centre: Cell, radius: Length) {
    let cells = Template::circle(Base::point(centre), radius).cells();
    cx.emit(Event::Template(cells.into_iter().collect()));
}

/// Hits from a burst, against which cover counts as seen from its centre.
pub fn blast(
    cx: &mut Cx,
    by: Option<ModelId>,
    centre: Cell,
    victim: ModelId,
    blow: &Blow,
    count: usize,
) -> Step {
    if cx.is_present(victim) {
        let cover =
            cx.cover_from(cx.spot(centre), victim)
                .as_used_by(&cx[victim], &blow.mode, true);
        unaimed(
            cx,
            by,
            victim,
            blow,
            cover,
            vec![Hit::default(); count],
            false,
        )?;
    }
    Ok(())
}

/// Where something lands that strays so far from a cell, toward a rolled hour of the clock.
pub fn scatter(cx: &mut Cx, by: ModelId, from: Cell, distance: i32) -> Step<Cell> {
    let hour = cx.roll_d(12, by, "direction")?;
    let is_defender = cx[by].side.is_some_and(|seat| seat != cx.state.attacker);
    let ahead = if is_defender {
        Facing::South
    } else {
        Facing::North
    };
    Ok(ground::by_the_clock(from, ahead, hour, inches(distance)))
}

pub fn blast_radius(mode: &Mode) -> Length {
    inches(mode.rating(Tag::Blast)) / 2
}

/// The cells to show for a Blast or a Spray.
pub(super) fn covered(world: &World, target: ModelId, mode: &Mode) -> Vec<Cell> {
    let template = match (mode.rating(Tag::Blast), mode.rating(Tag::Spray)) {
        (0, 0) => return Vec::new(),
        (0, spray) => Template::within_gap(world.base_of(target), inches(spray)),
        _ => Template::circle(Base::point(world.cell_of(target)), blast_radius(mode)),
    };
    template.cells().into_iter().collect()
}

/// Those whom each hit on the target also hits.
pub(super) fn bystanders(world: &World, strike: Strike, mode: &Mode) -> Vec<ModelId> {
    let Strike {
        attacker, target, ..
    } = strike;
    let mut caught = if mode.has(Tag::Cleave) {
        world
            .foes(attacker)
            .filter(|&foe| world.touches(attacker, foe))
            .collect()
    } else {
        around(world, attacker, world.base_of(target), mode)
    };
    caught.retain(|&model| model != target);
    caught
}

fn around(world: &World, attacker: ModelId, struck: Base, mode: &Mode) -> Vec<ModelId> {
    let is_sprayed = |&model: &ModelId| {
        model != attacker && world.base_of(model).gap(struck) <= inches(mode.rating(Tag::Spray))
    };
    match mode.rating(Tag::Spray) {
        0 => caught_by(world, struck.at, blast_radius(mode)),
        _ => world.everyone().filter(is_sprayed).collect(),
    }
}

pub(super) fn spread(
    cx: &mut Cx,
    by: ModelId,
    attack: &Attack,
    centre: Cell,
    victims: &[ModelId],
    hits: usize,
) -> Step {
    let mode = &attack.mode;
    if hits > 0 && mode.rating(Tag::Blast) > 0 {
        show_area(cx, centre, blast_radius(mode));
        neutrals::hear(cx, by, centre);
    }
    for &victim in victims.iter().filter(|_| hits > 0) {
        let is_sprayed = mode.rating(Tag::Spray) > 0 && !cx.base_of(victim).covers(centre);
        let blow = if is_sprayed {
            Blow::of(mode).halved()
        } else {
            Blow::of(mode)
        };
        if mode.has(Tag::Cleave) {
            let each = vec![Hit::default(); hits];
            unaimed(cx, Some(by), victim, &blow, Cover::default(), each, true)?;
        } else {
            blast(cx, Some(by), centre, victim, &blow, hits)?;
        }
    }
    Ok(())
}

/// A missed shot scatters if its weapon does, or else may strike whoever fights the target.
pub(super) fn go_astray(
    cx: &mut Cx,
    strike: Strike,
    attack: &Attack,
    aimed_at: Cell,
    mut entangled: Vec<ModelId>,
    misses: &[i32],
) -> Step {
    let (by, mode) = (strike.attacker, &attack.mode);
    entangled
        .retain(|&model| model != by && (cx.are_foes(by, model) || !cx[by].has(Trait::Protector)));
    for &shortfall in misses {
        let distance = match mode.rolled(Tag::Scattering) {
            Some(amount) => Some(cx.roll_amount(by, "scatter", amount)?),
            None => mode.has(Tag::Scatter).then_some(shortfall),
        };
        entangled.retain(|&model| cx.is_present(model));
        if let Some(distance) = distance {
            let centre = scatter(cx, by, aimed_at, distance)?;
            let victims = around(cx, by, Base::point(centre), mode);
            spread(cx, by, attack, centre, &victims, 1)?;
        } else if !entangled.is_empty() {
            let victim = cx.pick(Roll::plain(by, "whom it strays to"), &entangled)?;
            if Check::new(RollKind::Hit, by, "stray shot", attack.to_hit.test()).passes(cx)? {
                blast(cx, Some(by), cx.cell_of(by), victim, &Blow::of(mode), 1)?;
            }
        }
    }
    Ok(())
}

/// Rolls against each model on the line, nearest first, until one is missed.
pub(super) fn pierce(
    cx: &mut Cx,
    strike: Strike,
    attack: &Attack,
    situation: &Situation,
) -> Step<Outcome> {
    let from = cx.base_of(strike.attacker);
    let far =
        Ray::between(from, cx.base_of(strike.target)).cell_at(attack.mode.range + Length::INCH);
    let line: Vec<_> = cells_between(from.at, far).chain([far]).collect();
    let is_on_line = |&model: &ModelId| {
        let is_crossed = || {
            line.iter().any(|&cell| cx.base_of(model).covers(cell))
                && cx.sees(strike.attacker, model)
        };
        model == strike.target || (model != strike.attacker && is_crossed())
    };
    let mut victims: Vec<_> = cx.everyone().filter(is_on_line).collect();
    victims.sort_by_key(|&model| cx.board.gap(strike.attacker, model));
    let mut on_target = Outcome::default();
    for target in victims {
        let next = Strike { target, ..strike };
        if !cx.is_present(target) || !secrets::is_really_there(cx, target)? {
            continue;
        }
        let outcome = match next.situation(cx) {
            _ if target == strike.target => resolve(cx, strike, attack, situation)?,
            Ok(situation) => resolve(cx, next, &next.attack(cx, &situation), &situation)?,
            Err(_) => continue,
        };
        let has_missed = outcome.hits == 0;
        if target == strike.target {
            on_target = outcome;
        }
        if has_missed {
            break;
        }
    }
    Ok(on_target)
}
