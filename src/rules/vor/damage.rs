//! From a hit to a casualty: armor, injury, knockdowns, dodges and glory.

use super::attack::{Blow, CRITICAL_HIT, Harm, Mutation, ToHit, at_most};
use super::battle_terrain::Effect;
use super::game::{Blame, Game};
use super::state::{Slot, Status};
use super::weapon::Trait;
use super::{abilities, morale, resources, vehicles};
use crate::dice::{Die, Test};
use crate::engine::{Fate, ModelId, Roll, RollKind, Step};
use crate::force::Points;

/// What came of a roll to hit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct HitRoll {
    pub face: i32,
    pub hits: bool,
    pub critical: bool,
}

impl HitRoll {
    pub const fn applied_to(self, blow: Blow) -> Blow {
        if self.critical { blow.critical() } else { blow }
    }
}

/// A critical miss costs the attacker its MP there and then.
pub fn roll_to_hit(cx: &mut Game, attacker: ModelId, to_hit: &ToHit) -> Step<HitRoll> {
    let roll = Roll::new(RollKind::Hit, attacker, "to hit");
    let (throw, fumble) = match to_hit {
        ToHit::Automatic => {
            return Ok(HitRoll {
                face: 0,
                hits: true,
                critical: false,
            });
        }
        ToHit::Chance(test) => (cx.test(roll, *test)?, None),
        ToHit::Skill { skill, fumble } => (
            cx.test_with_luck(attacker, roll.because(skill), to_hit.test())?,
            Some(*fumble),
        ),
    };
    if fumble.is_some_and(|fumble| throw.face >= fumble) {
        cx.model_mut(attacker).lose_mp();
        if !cx.is(attacker, Status::Fumbled) {
            cx.note(attacker, "fumbles");
        }
        cx.model_mut(attacker).set(Status::Fumbled);
    }
    let critical = fumble.is_some() && throw.face == CRITICAL_HIT;
    Ok(HitRoll {
        face: throw.face,
        hits: throw.passed,
        critical,
    })
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spread {
    OneModel,
    Template,
}

/// A weapon has hit. Wards may yet turn it aside; if they do not, its own effects follow.
pub fn land(
    cx: &mut Game,
    attacker: ModelId,
    slot: Slot,
    victim: ModelId,
    blow: Blow,
    spread: Spread,
) -> Step {
    let weapon = cx.weapon(attacker, slot);
    let is_small = !cx.profile(victim).is_large();
    let (is_shot, shocks) = (weapon.is_gun(), weapon.is(Trait::Shocking));
    let knockdown = if weapon.is(Trait::Gore) {
        Some(if is_small { 2 } else { 0 })
    } else {
        (weapon.is(Trait::Felling) && is_small).then_some(0)
    };
    if !cx.is_on_table(victim) || abilities::is_warded(cx, victim, is_shot, spread)? {
        return Ok(());
    }
    hit(cx, victim, blow, Some(attacker))?;
    if shocks {
        cx.model_mut(victim).set(Status::Shocked);
    }
    knockdown.map_or(Ok(()), |modifier| knockdown_test(cx, victim, modifier))
}

pub fn hit(cx: &mut Game, victim: ModelId, blow: Blow, by: Blame) -> Step {
    if cx.is_on_table(victim) {
        abilities::when_hit(cx, victim, by)?;
    }
    if cx.is_on_table(victim) && !armor_holds(cx, victim, blow)? {
        injure(cx, victim, blow, by)?;
    }
    Ok(())
}

pub fn armor_holds(cx: &mut Game, victim: ModelId, blow: Blow) -> Step<bool> {
    let Some(armor) = blow.armor(cx.defence(victim)) else {
        return Ok(false);
    };
    for _ in 0..blow.armor_tests {
        let roll = Roll::new(RollKind::Save, victim, "armor").because(&armor);
        if !cx
            .test_with_luck(victim, roll, at_most(armor.total()))?
            .passed
        {
            return Ok(false);
        }
    }
    Ok(true)
}

pub fn injure(cx: &mut Game, victim: ModelId, blow: Blow, by: Blame) -> Step {
    let defence = cx.defence(victim);
    let points = match blow.harm {
        Harm::Damage(_) | Harm::Crushing => {
            let injury = blow.injury(defence);
            let roll = Roll::new(RollKind::Damage, by.unwrap_or(victim), "damage").because(&injury);
            let test = at_most(injury.total());
            let throw = match by.filter(|&by| cx.are_enemies(by, victim)) {
                Some(attacker) => cx.test_with_luck(attacker, roll, test)?,
                None => cx.test(roll, test)?,
            };
            match (throw.passed, blow.harm) {
                (false, _) => 0,
                (true, Harm::Damage(points)) => points,
                (true, _) => defence.life,
            }
        }
        Harm::Mutation | Harm::Terror(_) if defence.guts.is_none() => 0,
        Harm::Mutation => match Mutation::of(cx.d10(victim, "mutation")? + defence.body) {
            Mutation::Death => defence.life,
            Mutation::Burn => 1,
            Mutation::Harmless => 0,
        },
        Harm::Terror(modifier) if morale::guts_test(cx, victim, modifier)? => 0,
        Harm::Terror(_) => defence.life,
    };
    wound(cx, victim, points, by)
}

pub fn wound(cx: &mut Game, victim: ModelId, points: i32, by: Blame) -> Step {
    if points <= 0 || !cx.board[victim].is_alive() {
        return Ok(());
    }
    let left = i32::from(cx.board[victim].wounds);
    if points >= left && abilities::refuses_to_die(cx, victim, by)? {
        cx.wound(victim, left as u16 - 1);
        cx.state_mut().losses.push((victim, by));
        return Ok(());
    }
    let left = cx.wound(victim, points as u16);
    if !cx.profile(victim).is_infantry() {
        return vehicles::damaged(cx, victim, by);
    }
    if left == 0 {
        return casualty(cx, victim, Fate::Killed, by);
    }
    cx.state_mut().losses.push((victim, by));
    Ok(())
}

/// All of its Lifeforce at once.
pub fn kill(cx: &mut Game, victim: ModelId, by: Blame) -> Step {
    if cx.profile(victim).is_infantry() {
        wound(cx, victim, cx.board[victim].wounds.into(), by)
    } else {
        casualty(cx, victim, Fate::Killed, by)
    }
}

/// Removes the model, with whoever is still aboard, and scores it.
pub fn casualty(cx: &mut Game, model: ModelId, fate: Fate, by: Blame) -> Step {
    if !cx.board[model].is_alive() {
        return Ok(());
    }
    abilities::when_removed(cx, model, fate, by);
    resources::let_go(cx, model);
    cx.remove(model, fate, by);
    write_off(cx, model, by);
    forget(cx, model);
    cx.state_mut().losses.push((model, by));
    let passengers = cx.passengers(model);
    passengers
        .into_iter()
        .try_for_each(|passenger| casualty(cx, passenger, fate, by))
}

/// For a model that cannot take the field. Nobody scores it.
pub fn leave_out(cx: &mut Game, model: ModelId, why: &'static str) {
    cx.note(model, why);
    cx.model_mut(model).set(Status::Absent);
    cx.remove(model, Fate::Withdrew, None);
}

/// Ends all that a model which has left the game was keeping up.
pub fn forget(cx: &mut Game, model: ModelId) {
    let state = cx.model_mut(model);
    state.end_hold();
    state.end_activation();
    abilities::drop_wall(cx, model);
}

/// Its glory goes to the enemy who is to blame, or else is shared among all its enemies.
pub fn write_off(cx: &mut Game, model: ModelId, by: Blame) {
    if cx.is(model, Status::WrittenOff) {
        return;
    }
    cx.model_mut(model).set(Status::WrittenOff);
    let seats = match by.filter(|&by| cx.are_enemies(by, model)) {
        Some(enemy) => vec![cx.seat_of(enemy)],
        None => cx
            .board
            .seats()
            .filter(|&seat| seat != cx.seat_of(model))
            .collect(),
    };
    let share = Points(cx.profile(model).points.0 / seats.len().max(1) as i32);
    for seat in seats {
        cx.score(seat, share, model.to_string());
    }
}

fn can_fall(cx: &Game, model: ModelId) -> bool {
    cx.is_on_table(model) && cx.profile(model).is_infantry() && !cx.is(model, Status::Prone)
}

pub fn knockdown_test(cx: &mut Game, model: ModelId, modifier: i32) -> Step {
    let keeps_its_feet = Test::at_least(Die::D10, 6 + modifier);
    if can_fall(cx, model)
        && !cx
            .test(Roll::plain(model, "footing"), keeps_its_feet)?
            .passed
    {
        knock_down(cx, model)?;
    }
    Ok(())
}

pub fn knock_down(cx: &mut Game, model: ModelId) -> Step {
    if !can_fall(cx, model) {
        return Ok(());
    }
    cx.model_mut(model).set(Status::Prone);
    cx.model_mut(model).end_hold();
    cx.note(model, "is knocked down");
    brush_crystals(cx, model)
}

/// For a model that has jumped or fallen.
pub fn brush_crystals(cx: &mut Game, model: ModelId) -> Step {
    if cx.under(Effect::CrystallineGrowth) {
        hit(cx, model, Blow::new(3, 0), None)?;
    }
    Ok(())
}

/// Vehicles, the paralyzed and the hypnotized do not dodge.
pub fn dodges(cx: &mut Game, model: ModelId) -> Step<bool> {
    if !cx.can_dodge(model) {
        return Ok(false);
    }
    let agility = (cx.stats(model).cc - 5).max(0);
    Ok(cx
        .test(
            Roll::plain(model, "dodge"),
            Test::at_least(Die::D10, 6 - agility),
        )?
        .passed)
}
