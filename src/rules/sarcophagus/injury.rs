//! Damage that has got through: injuries, destroyed parts, shock, casualties and healing.

use super::checks::tests_grit;
use super::choices::Pick;
use super::common::*;
use super::{feats, movement, scenario, traits};
use crate::engine::Fate;

/// Damage on its way to one part.
#[derive(Debug, Clone, Copy)]
pub struct Wound {
    pub part: Part,
    pub damage: i32,
}

/// What some wounds came to.
#[derive(Debug, Clone, Copy, Default)]
pub struct Toll {
    pub damage: i32,
    /// A part that is destroyed counts once more.
    pub injuries: i32,
    pub destroyed_parts: i32,
    /// Lost beyond what destroyed a part.
    pub excess: i32,
    is_fatal: bool,
}

/// Who or what deals a wound.
#[derive(Debug, Clone, Copy, Default)]
pub struct Source {
    pub by: Option<ModelId>,
    pub is_fearsome: bool,
}

/// Puts the wounds of one action on a model, and settles what becomes of it.
pub fn inflict(cx: &mut Cx, victim: ModelId, wounds: &[Wound], source: Source) -> Step<Toll> {
    let mut toll = Toll::default();
    if wounds.iter().all(|wound| wound.damage == 0) || !cx.is_present(victim) {
        return Ok(toll);
    }
    let unhurt = cx[victim].body.clone();
    for wound in wounds.iter().filter(|wound| wound.damage > 0) {
        if !toll.is_fatal && cx.is_present(victim) {
            hurt(cx, victim, *wound, source, &mut toll)?;
        }
    }
    if !cx.is_present(victim) || (toll.is_fatal && traits::cheats_death(cx, victim, unhurt)?) {
        return Ok(Toll::default());
    }
    if source.by.is_some() {
        cx[victim].duty.last_hurt_by = source.by;
    }
    show_vit(cx, victim);
    if toll.is_fatal {
        fell(cx, victim)?;
    }
    traits::on_wounded(cx, victim, &toll)?;
    if cx.is_present(victim) && cx[victim].duty.climbing.is_some() {
        movement::cling_or_fall(cx, victim)?;
    }
    Ok(toll)
}

/// Damage to a rolled part that no armor stops.
pub fn hurt_at_random(cx: &mut Cx, victim: ModelId, damage: Amount) -> Step {
    let part = Part::at(cx.roll_d(12, victim, "location")?);
    let damage = cx.roll_amount(victim, "damage", damage)?;
    inflict(cx, victim, &[Wound { part, damage }], Source::default()).map(drop)
}

fn hurt(cx: &mut Cx, victim: ModelId, wound: Wound, source: Source, toll: &mut Toll) -> Step {
    let fighter = &mut cx[victim];
    let part = fighter.part_that_takes(wound.part);
    let before = fighter.harm(part);
    toll.damage += wound.damage;
    if fighter.is_by_nature(Nature::Vehicle) {
        fighter.body.vit_lost += wound.damage;
        toll.is_fatal = fighter.vit() == 0;
        return Ok(());
    }
    let taken = wound.damage.min(fighter.damage_to_destroy(part));
    fighter.body.damage[part] += taken;
    let after = fighter.harm(part);
    cx.note(victim, format!("takes {} on the {part}", wound.damage));
    if before == Harm::Destroyed {
        lose_vit(cx, victim, toll);
        return Ok(());
    }
    toll.excess += wound.damage - taken;
    for harm in [Harm::Injured, Harm::Destroyed] {
        if before < harm && harm <= after && !toll.is_fatal {
            toll.injuries += 1;
            toll.is_fatal = cx[victim].is(Status::Shock);
            match harm {
                _ if toll.is_fatal => {}
                Harm::Destroyed => destroy(cx, victim, part, source, toll)?,
                _ => injure(cx, victim, part, source, toll)?,
            }
        }
    }
    Ok(())
}

fn injure(cx: &mut Cx, victim: ModelId, part: Part, source: Source, toll: &mut Toll) -> Step {
    let is_numb = cx[victim].has_unspent(Trait::Terminator);
    if is_numb {
        cx[victim].spend_trait(Trait::Terminator, Until::SortieEnds);
        cx[victim].body.numbed[part] = Some(Harm::Injured);
    } else if part == Part::Head {
        cx[victim].suffer(Status::Concussed);
    }
    cx.note(victim, format!("is injured in the {part}"));
    let has_failed = !tests_grit(cx, victim, "injury")?;
    if has_failed && !is_numb {
        lose_vit(cx, victim, toll);
    }
    if has_failed || source.is_fearsome {
        cx[victim].lose_grit();
    }
    Ok(())
}

fn destroy(cx: &mut Cx, victim: ModelId, part: Part, source: Source, toll: &mut Toll) -> Step {
    toll.destroyed_parts += 1;
    if cx[victim].has(Trait::Terminator) && !cx[victim].has_used(Once::NumbedDestruction) {
        cx[victim].undergo(Effect::Used(Once::NumbedDestruction), Until::SortieEnds);
        let grit_lost = cx[victim].body.grit_lost;
        injure(cx, victim, part, source, toll)?;
        cx[victim].body.numbed[part] = Some(Harm::Destroyed);
        cx[victim].body.grit_lost = grit_lost + 1;
        return Ok(());
    }
    cx.note(victim, format!("has its {part} destroyed"));
    let is_drone = cx[victim].is_by_nature(Nature::Drone);
    lose_vit(cx, victim, toll);
    toll.is_fatal |= part == Part::Head && !is_drone;
    if toll.is_fatal {
        return Ok(());
    }
    for _ in 0..1 + usize::from(part == Part::Torso) {
        cx[victim].suffer(Status::Bleedout);
    }
    cx[victim].loosen_grip();
    if cx[victim].is_upright() && !tests_grit(cx, victim, "staying up")? {
        lay_low(cx, victim);
    }
    if is_drone && part != Part::Head && !tests_grit(cx, victim, "malfunction")? {
        cx[victim].undergo(Effect::Glitching, Until::NextActivationEnds);
    }
    cx[victim].body.grit_lost += 1;
    Ok(())
}

fn lose_vit(cx: &mut Cx, victim: ModelId, toll: &mut Toll) {
    cx[victim].body.vit_lost += 1;
    toll.is_fatal |= cx[victim].vit() == 0;
}

/// One GRIT test for each stack. The last VIT lost so means shock, not death.
pub fn bleed(cx: &mut Cx, victim: ModelId) -> Step {
    for _ in 0..cx[victim].stacks(Status::Bleedout) {
        let is_conscious = cx.is_present(victim) && !cx[victim].is(Status::Shock);
        if !is_conscious || tests_grit(cx, victim, "bleedout")? {
            continue;
        }
        let unhurt = cx[victim].body.clone();
        cx[victim].body.vit_lost += 1;
        if cx[victim].vit() == 0 && !traits::cheats_death(cx, victim, unhurt)? {
            shock(cx, victim)?;
        }
        show_vit(cx, victim);
    }
    Ok(())
}

pub fn shock(cx: &mut Cx, victim: ModelId) -> Step {
    let mut turns = 0;
    for _ in 0..1 + usize::from(cx[victim].has(Trait::Undying)) {
        turns += cx.roll_d(3, victim, "turns of shock")?;
    }
    let fighter = &mut cx[victim];
    // The end of the Table Turn under way is not one of them.
    fighter.body.shock_turns = turns + 1;
    fighter.ap = 0;
    fighter.suffer(Status::Shock);
    fighter.record.add(Feat::Unbreakable);
    fighter.shed(Status::Panicked);
    lay_low(cx, victim);
    cx.note(victim, "goes into shock");
    lose_hold(cx, victim)
}

/// At the end of a Table Turn.
pub fn count_down_shock(cx: &mut Cx) -> Step {
    let dying: Vec<_> = cx
        .everyone()
        .filter(|&it| cx[it].is(Status::Shock))
        .collect();
    for victim in dying {
        cx[victim].body.shock_turns -= 1;
        if cx[victim].body.shock_turns == 0 {
            fell(cx, victim)?;
        }
    }
    Ok(())
}

/// It wakes with 1 VIT, still on the ground.
pub fn end_shock(cx: &mut Cx, patient: ModelId) {
    let fighter = &mut cx[patient];
    fighter.shed(Status::Shock);
    fighter.shed(Status::Bleedout);
    fighter.body.vit_lost = fighter.full_vit() - 1;
    show_vit(cx, patient);
}

pub fn knock_down(cx: &mut Cx, victim: ModelId) -> Step {
    if cx.is_standing(victim) && !cx[victim].is_by_nature(Nature::Vehicle) {
        lay_low(cx, victim);
        traits::slip_away(cx, victim)?;
        lose_hold(cx, victim)?;
    }
    Ok(())
}

/// Nobody lies on a sheer face.
fn lose_hold(cx: &mut Cx, victim: ModelId) -> Step {
    if cx.is_present(victim) && cx[victim].duty.climbing.is_some() && !cx[victim].is_upright() {
        super::movement::cling_or_fall(cx, victim)?;
    }
    Ok(())
}

fn lay_low(cx: &mut Cx, victim: ModelId) {
    if cx[victim].is_upright() {
        cx[victim].suffer(Status::Downed);
        cx[victim].has_prep = false;
        cx[victim].record.add(Feat::TubThumper);
        cx.note(victim, "is downed");
        scenario::let_go(cx, victim);
    }
}

/// Makes a casualty of it; it is dead outright only if little is left of it.
pub fn fell(cx: &mut Cx, victim: ModelId) -> Step {
    let is_gone = |part| cx[victim].harm(part) == Harm::Destroyed;
    let is_dead =
        cx[victim].destroyed_parts() >= 3 || (is_gone(Part::Head) && is_gone(Part::Torso));
    remove(
        cx,
        victim,
        if is_dead {
            Exit::Killed
        } else {
            Exit::Casualty
        },
    )
}

pub fn remove(cx: &mut Cx, model: ModelId, exit: Exit) -> Step {
    if !cx.board[model].is_alive() {
        return Ok(());
    }
    let was_present = cx.is_present(model);
    let slayer = cx[model].duty.last_hurt_by.filter(|_| exit.is_casualty());
    let fate = match exit {
        Exit::Casualty | Exit::Killed | Exit::Captured => Fate::Killed,
        Exit::Fled => Fate::Fled,
        Exit::Escaped | Exit::Dismissed => Fate::Withdrew,
    };
    cx[model].duty.exit = Some(exit);
    cx.remove(model, fate, slayer);
    if let Some(slayer) = slayer {
        feats::on_casualty(cx, model, slayer);
    }
    let is_bonded =
        |&it: &ModelId| cx[it].duty.owner == Some(model) && cx[it].profile.class == Class::Bonded;
    let drones = cx.roster(cx[model].side).filter(is_bonded);
    for shadow in drones.chain(cx[model].duty.double).collect::<Vec<_>>() {
        remove(cx, shadow, Exit::Dismissed)?;
    }
    scenario::on_removal(cx, model, slayer)?;
    if exit.is_casualty() && was_present {
        traits::on_casualty(cx, model, slayer)?;
    }
    Ok(())
}

/// Takes damage off parts that are not destroyed. Each injury undone gives back 1 VIT.
pub fn heal(cx: &mut Cx, patient: ModelId, mut amount: i32) -> Step {
    let mut healed = 0;
    while amount > 0
        && let Some(part) = part_to_heal(cx, patient)?
    {
        let fighter = &mut cx[patient];
        let was_injured = fighter.harm(part) == Harm::Injured;
        fighter.body.damage[part] -= 1;
        if was_injured && fighter.harm(part) == Harm::Sound {
            fighter.regain_vit();
        }
        (amount, healed) = (amount - 1, healed + 1);
    }
    if healed > 0 {
        cx.note(patient, format!("heals {healed} damage"));
        show_vit(cx, patient);
    }
    Ok(())
}

/// By default the injury that is nearest to mending, and then the worst hurt.
fn part_to_heal(cx: &mut Cx, patient: ModelId) -> Step<Option<Part>> {
    let fighter = &cx[patient];
    let mut parts: Vec<_> = fighter.hurt_parts().collect();
    parts.sort_by_key(|&part| {
        let beyond = fighter.body.damage[part] - fighter.profile.parts[part].injured_at();
        (beyond < 0, beyond.abs())
    });
    if !cx.profiles.options.asks_everything {
        return Ok(parts.first().copied());
    }
    cx.choose(patient, "heal a point of damage", picks_of_parts(parts))
}

pub fn picks_of_parts(parts: Vec<Part>) -> Vec<Pick<Part>> {
    parts
        .into_iter()
        .map(|part| Pick(part.name().into(), part.name().into(), part))
        .collect()
}

/// Brings the wounds on the board into line with its VIT.
pub fn show_vit(cx: &mut Cx, model: ModelId) {
    let (shown, vit) = (cx.board[model].wounds, cx[model].vit() as u16);
    if vit < shown {
        cx.wound(model, shown - vit);
    } else if vit > shown && shown < cx.board[model].card.wounds {
        cx.emit(Event::Healed(model, vit - shown));
    }
}
