//! Throwing a volley's dice: to hit, placing the hits, to wound, and saves.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::attack::{Harm, Phase};
use super::need::{Need, Thrown};
use super::salvo::{Exposed, Strike};
use super::state::{Stance, Stun};
use super::volley::Volley;
use super::{Cx, World, leadership};
use crate::engine::{Action, Event, Fate, ModelId, Purpose, Roll, RollKind, Step, UnitId};
use crate::table::{Terrain, Tile};

/// How many hits each model has taken in this volley, Firefight or Melee.
pub type Spread = BTreeMap<ModelId, usize>;

#[derive(Clone, Copy)]
struct Hit<'a> {
    strike: &'a Strike,
    victim: Exposed,
}

pub fn purpose_and_verb(phase: Phase) -> (Purpose, &'static str) {
    match phase {
        Phase::Melee => (Purpose::Fight, "strikes"),
        _ => (Purpose::Shoot, "shoots"),
    }
}

/// The volley was planned beforehand, so those who have fallen since still take part in it.
pub fn resolve(cx: &mut Cx, volley: &Volley, spread: &mut Spread) -> Step {
    note_who_fired(cx, volley);
    for salvo in volley.salvos.iter().filter(|salvo| !salvo.area.is_empty()) {
        cx.emit(Event::Template(salvo.area.clone()));
    }
    test_for_friendly_fire(cx, volley)?;
    let hits = roll_to_hit(cx, volley)?;
    let hits = allocate(cx, hits, spread)?;
    let wounds = roll_to_wound(cx, &hits)?;
    let mut unsaved = roll_saves(cx, &wounds)?;
    unsaved.sort_by_key(|(_, harm)| Reverse(*harm));
    for (hit, harm) in unsaved {
        suffer(cx, hit, harm);
    }
    Ok(())
}

/// Once all the dice of a volley, Firefight or Melee have been thrown.
pub fn replace_leaders(cx: &mut Cx) -> Step {
    let mut units = cx.units_in_play().into_iter();
    units.try_for_each(|unit| leadership::keep_a_leader(cx, unit))
}

fn note_who_fired(cx: &mut Cx, volley: &Volley) {
    let state = cx.state_mut();
    for &model in &volley.idle {
        state.models[model].stance = Stance::Lying;
    }
    for salvo in &volley.salvos {
        state.models[salvo.aim.by].stance = Stance::Standing;
    }
    state
        .aims
        .retain(|aim| state.models[aim.by].stance == Stance::Ready);
}

/// Once a unit a phase. The needs to hit are already settled, so a failure bites only after this volley.
pub fn test_for_friendly_fire(cx: &mut Cx, volley: &Volley) -> Step {
    for strike in volley.strikes() {
        let unit = cx.board[strike.by].unit;
        if cx.seat_of(strike.unit) == cx.seat_of(unit) && !cx.state[unit].phase.hit_friends {
            cx.state_mut()[unit].phase.hit_friends = true;
            cx.note(unit, "fires on friends");
            if !leadership::unit_test(cx, unit)? {
                leadership::suppress(cx, unit);
            }
        }
    }
    Ok(())
}

/// Whether the two throw their dice together: one unit's like weapons at one target and one need.
fn are_alike(world: &World, one: &Strike, other: &Strike) -> bool {
    let weapon = |it: &Strike| &world.profile(it.by).weapons[it.weapon].id;
    let unit = |it: &Strike| world.board[it.by].unit;
    (unit(one), one.unit, &one.to_hit, weapon(one))
        == (unit(other), other.unit, &other.to_hit, weapon(other))
}

/// The strikes in handfuls that are [alike](are_alike), in the order of their first models.
pub fn handfuls<'a>(world: &World, volley: &'a Volley) -> Vec<Vec<&'a Strike>> {
    let mut handfuls: Vec<Vec<&Strike>> = Vec::new();
    for strike in volley.strikes() {
        match handfuls
            .iter_mut()
            .find(|it| are_alike(world, it[0], strike))
        {
            Some(handful) => handful.push(strike),
            None => handfuls.push(vec![strike]),
        }
    }
    handfuls
}

/// A strike for each hit.
fn roll_to_hit<'a>(cx: &mut Cx, volley: &'a Volley) -> Step<Vec<&'a Strike>> {
    let (purpose, verb) = purpose_and_verb(cx.state.phase);
    let mut hits = Vec::new();
    for handful in handfuls(cx, volley) {
        let first = handful[0];
        let (unit, weapon) = (
            cx.board[first.by].unit,
            &cx.profile(first.by).weapons[first.weapon],
        );
        let action = Action::new(purpose, unit, verb)
            .at(first.unit)
            .with(weapon.name.clone());
        let dice: Vec<_> = handful
            .iter()
            .flat_map(|&it| std::iter::repeat_n(it, it.dice))
            .collect();
        let roll = Roll::new(RollKind::Hit, unit, "to hit");
        let thrown = cx.act(action, |cx| first.to_hit.throw(cx, roll, dice.len()))?;
        let thrown = dice.into_iter().zip(thrown);
        hits.extend(
            thrown
                .filter(|(_, it)| *it != Thrown::Failed)
                .map(|(strike, _)| strike),
        );
    }
    Ok(hits)
}

/// The hits that fewest models could take are placed first.
fn allocate<'a>(cx: &mut Cx, mut hits: Vec<&'a Strike>, spread: &mut Spread) -> Step<Vec<Hit<'a>>> {
    hits.sort_by_key(|strike| {
        (
            strike.exposed.len(),
            strike.exposed.iter().all(|it| !it.goes_first),
        )
    });
    let mut placed = Vec::with_capacity(hits.len());
    for strike in hits {
        let eligible = eligible(cx, strike, spread);
        let models: Vec<_> = eligible.iter().map(|it| it.model).collect();
        let model = leadership::owner_picks(cx, "hit", "choose who takes the hit", &models)?;
        *spread.entry(model).or_default() += 1;
        let victim = eligible.into_iter().find(|it| it.model == model);
        placed.extend(victim.map(|victim| Hit { strike, victim }));
    }
    Ok(placed)
}

/// Those whom the rules let take the next hit, the one whom its owner would miss least first.
fn eligible(world: &World, strike: &Strike, spread: &Spread) -> Vec<Exposed> {
    let turn = |it: &Exposed| (spread.get(&it.model).copied().unwrap_or(0), !it.goes_first);
    let next = strike.exposed.iter().map(turn).min();
    let mut eligible = strike.exposed.clone();
    eligible.retain(|it| Some(turn(it)) == next);
    let leader = world.state[strike.unit].leader;
    eligible.sort_by_key(|it| {
        (
            it.model == leader,
            world.profile(it.model).points,
            Reverse(world.board.gap(it.model, leader)),
        )
    });
    eligible
}

fn roll_to_wound<'a>(cx: &mut Cx, hits: &[Hit<'a>]) -> Step<Vec<(Hit<'a>, Harm)>> {
    let need = |&Hit { strike, victim }: &Hit<'_>| {
        let need = cx
            .attack(strike.by, strike.weapon)
            .to_wound(cx.fighter(victim.model), victim.shelter);
        (cx.board[strike.by].unit, need)
    };
    let needs: Vec<_> = hits.iter().map(need).collect();
    let thrown = throw_each(cx, RollKind::Damage, "to wound", &needs)?;
    let mut wounds = Vec::new();
    for (&hit, thrown) in hits
        .iter()
        .zip(thrown)
        .filter(|(_, it)| *it != Thrown::Failed)
    {
        let attack = cx.attack(hit.strike.by, hit.strike.weapon);
        wounds.push((
            hit,
            attack.harm(cx.fighter(hit.victim.model), thrown == Thrown::Beat),
        ));
        let weight = usize::from(attack.weapon.suppression);
        cx.state_mut()[hit.strike.unit].phase.wounds += weight;
    }
    Ok(wounds)
}

fn roll_saves<'a>(cx: &mut Cx, wounds: &[(Hit<'a>, Harm)]) -> Step<Vec<(Hit<'a>, Harm)>> {
    let need = |&(Hit { strike, victim }, _): &(Hit<'_>, Harm)| {
        let need = cx
            .attack(strike.by, strike.weapon)
            .save(cx.fighter(victim.model), victim.shelter);
        (strike.unit, need)
    };
    let needs: Vec<_> = wounds.iter().map(need).collect();
    let thrown = throw_each(cx, RollKind::Save, "save", &needs)?;
    let unsaved = wounds
        .iter()
        .zip(thrown)
        .filter(|(_, it)| *it == Thrown::Failed);
    Ok(unsaved.map(|(wound, _)| *wound).collect())
}

/// A die for each need. Neighbours of one unit and one need are thrown together.
fn throw_each(
    cx: &mut Cx,
    kind: RollKind,
    label: &'static str,
    needs: &[(UnitId, Need)],
) -> Step<Vec<Thrown>> {
    let mut thrown = Vec::with_capacity(needs.len());
    for alike in needs.chunk_by(PartialEq::eq) {
        let (unit, need) = &alike[0];
        thrown.extend(need.throw(cx, Roll::new(kind, *unit, label), alike.len())?);
    }
    Ok(thrown)
}

fn suffer(cx: &mut Cx, Hit { strike, victim }: Hit<'_>, harm: Harm) {
    let (model, unit) = (victim.model, strike.unit);
    match harm {
        _ if !cx.board[model].is_on_table() => {}
        Harm::Stunned if cx.state[unit].stun == Some(Stun::Fresh) => {}
        Harm::Stunned => {
            cx.state_mut()[unit].stun = Some(Stun::Fresh);
            cx.note(unit, "is Stunned");
        }
        Harm::Slain => {
            cx.remove(model, Fate::Killed, Some(strike.by));
            if cx.is_vehicle(unit) {
                leave_wreck(cx, model);
            }
        }
    }
}

fn leave_wreck(cx: &mut Cx, vehicle: ModelId) {
    let wrecked = |cell| {
        let tile = cx.board.map().tile(cell)?;
        Some((
            cell,
            Tile {
                terrain: Terrain::Wreck,
                ..tile
            },
        ))
    };
    let tiles = cx.board[vehicle].base.cells().filter_map(wrecked).collect();
    cx.emit(Event::TerrainChanged(tiles));
}
