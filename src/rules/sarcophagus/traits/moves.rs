//! The traits that act on moving, engaging, disengaging and standing up.

use super::replies::offer_free_attack;
use super::wounds::{burst, vanish};
use crate::rules::sarcophagus::checks::tests_grit;
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::fighter::Entrance;
use crate::rules::sarcophagus::movement::{self, Travel};
use crate::rules::sarcophagus::{combat, injury};

pub fn dares_to_engage(cx: &mut Cx, model: ModelId, foes: &[ModelId]) -> Step<bool> {
    if !foes.iter().any(|&foe| cx[foe].has(Trait::Infamous)) || tests_grit(cx, model, "Infamous")? {
        return Ok(true);
    }
    cx.note(model, "dares not engage");
    Ok(false)
}

/// No Brakes shoves aside whoever a run went through.
pub fn barge_through(cx: &mut Cx, travel: &Travel) -> Step {
    let (model, pace) = (travel.stride.model, travel.stride.pace);
    if !travel.stride.barges(cx) {
        return Ok(());
    }
    let (start, end) = (Base::point(travel.cells[0]), cx.base_of(model));
    let aside = start.facing_toward(end).turned(2);
    let is_in_the_way = |&other: &ModelId| {
        other != model
            && travel
                .cells
                .iter()
                .any(|&cell| cx.base_of(other).overlaps(end.moved_to(cell)))
    };
    for other in cx.everyone().filter(is_in_the_way).collect::<Vec<_>>() {
        let beside = cx.base_of(other).moved_to(cx.cell_of(other).step(aside));
        movement::drive_back(cx, other, beside, pace.runs())?;
    }
    Ok(())
}

/// Guardian.
pub fn bring_along(cx: &mut Cx, model: ModelId, start: Base, pace: Pace) -> Step {
    if !cx[model].has_unspent(Trait::Guardian) {
        return Ok(());
    }
    let mut allies: Vec<_> = cx
        .allies(model)
        .filter(|&ally| start.gap(cx.base_of(ally)) <= inches(3))
        .collect();
    allies.sort_by_key(|&ally| cx[ally].is_upright());
    let Some(ally) = cx.choose_or_not(
        model,
        "guardian",
        "bring an ally along?",
        cx.picks_of(allies),
    )?
    else {
        return Ok(());
    };
    cx[model].spend_trait(Trait::Guardian, Until::ActivationEnds);
    movement::settle(cx, &[ally], cx.cell_of(model));
    if pace == Pace::Moved && cx[ally].is(Status::Shock) {
        injury::end_shock(cx, ally);
    } else if pace == Pace::Moved && !cx[ally].is(Status::Bound) {
        cx[ally].shed(Status::Downed);
    }
    Ok(())
}

pub fn on_engaging(cx: &mut Cx, model: ModelId, foes: &[ModelId], pace: Pace) -> Step {
    if pace > Pace::Still {
        cx[model].undergo(Effect::Charged(pace), Until::ActivationEnds);
    }
    if pace.is_running() && cx[model].has(Trait::Rushdown) && !cx[model].is_under(Effect::FreeBlow)
    {
        cx[model].undergo(Effect::FreeBlow, Until::ActivationEnds);
    }
    for &foe in foes {
        if !cx.is_present(foe) || !cx.is_standing(model) {
            continue;
        }
        if cx[foe].has_unspent(Trait::MustBeTheWind)
            && cx.may(foe, "must-be-the-wind", "vanish until the next turn?", true)?
        {
            cx[foe].spend_trait(Trait::MustBeTheWind, Until::SortieEnds);
            vanish(cx, foe, Entrance::InTerrain);
            continue;
        }
        if pace.is_running() {
            throw_sand(cx, foe, &[model])?;
        }
        claim(cx, model, foe)?;
        if pace == Pace::Sprinted && cx[model].has(Trait::SpearTackle) {
            tackle(cx, model, foe)?;
        }
    }
    for crowded in foes.iter().copied().chain([model]) {
        if cx[crowded].wielding(Tag::DeathBurst).is_some() && cx.engaging(crowded).count() >= 2 {
            burst(cx, crowded)?;
            injury::remove(cx, crowded, Exit::Killed)?;
        }
    }
    Ok(())
}

/// He's Mine.
fn claim(cx: &mut Cx, model: ModelId, foe: ModelId) -> Step {
    let allies: Vec<_> = cx
        .engaging(foe)
        .filter(|&it| it != model && !cx.are_foes(model, it))
        .collect();
    if cx[model].has(Trait::HesMine)
        && !allies.is_empty()
        && cx.may(
            model,
            "hes-mine",
            format!("send the others clear of {foe}?"),
            true,
        )?
    {
        cx[model].undergo(Effect::HesMine(allies.len() as i32), Until::TurnEnds);
        allies
            .into_iter()
            .for_each(|ally| movement::step_clear(cx, ally, 1));
    }
    Ok(())
}

fn tackle(cx: &mut Cx, model: ModelId, foe: ModelId) -> Step {
    let part = Part::at(cx.roll_d(12, model, "location")?);
    if cx.roll_d(6, model, "Spear Tackle")? + cx[model].vit() > cx[foe].damage_to_destroy(part) {
        injury::knock_down(cx, foe)?;
    }
    Ok(())
}

/// Pocketsand.
pub fn throw_sand(cx: &mut Cx, model: ModelId, foes: &[ModelId]) -> Step {
    for &foe in foes {
        if cx[model].has(Trait::Pocketsand) {
            let by = cx.roll_d(3, model, "Pocketsand")?;
            cx[foe].undergo_greatest(Effect::Sanded, by, Until::ActivationEnds);
        }
    }
    Ok(())
}

pub fn on_failing_to_disengage(cx: &mut Cx, model: ModelId, foes: &[ModelId]) -> Step {
    let flak = cx[model]
        .wielding(Tag::Flak)
        .filter(|_| cx[model].has(Trait::Outriggers) && cx[model].armor_value() > 0);
    if let Some(slot) = flak {
        cx[model].body.armor_lost += 1;
        cx.note(model, "fires its flak charges");
        let blow = Blow::of(&cx[model].mode(slot));
        let is_near =
            |&other: &ModelId| other != model && cx.board.gap(model, other) <= blow.mode.range;
        for other in cx.everyone().filter(is_near).collect::<Vec<_>>() {
            combat::hazard(cx, Some(model), other, &blow, 1)?;
        }
    }
    if foes
        .iter()
        .any(|&foe| cx[foe].has(Trait::TenaciousPredator))
    {
        injury::knock_down(cx, model)?;
    }
    Ok(())
}

/// As it disengages.
pub fn bulldoze(cx: &mut Cx, model: ModelId, foes: &[ModelId]) -> Step {
    let foes = foes
        .iter()
        .copied()
        .filter(|&foe| cx[model].has(Trait::Bulldoze) && cx.is_present(foe));
    if let Some(foe) = cx.choose_or_not(model, "bulldoze", "push a foe away?", cx.picks_of(foes))? {
        let distance = cx.roll_d(4, model, "inches")?;
        movement::drive_back(cx, foe, cx.base_of(model), distance)?;
    }
    Ok(())
}

/// Bulldozers may follow a model that has left them.
pub fn pursue(cx: &mut Cx, quarry: ModelId, foes: &[ModelId]) -> Step {
    for &foe in foes {
        if cx[foe].has(Trait::Bulldoze) && cx.is_present(quarry) && !cx.is_engaged(foe) {
            let is_nearer = |world: &World, base: Base| {
                base.gap(world.base_of(quarry)) < world.board.gap(foe, quarry)
            };
            movement::offer_rolled(cx, foe, 4, "bulldoze", is_nearer)?;
        }
    }
    Ok(())
}

pub fn on_standing(cx: &mut Cx, model: ModelId) -> Step {
    if cx[model].has(Trait::GroundGame) && !cx[model].is(Status::Panicked) {
        offer_free_attack(
            cx,
            model,
            cx.foes(model).collect(),
            Trait::GroundGame,
            "ground-game",
        )?;
    }
    Ok(())
}
