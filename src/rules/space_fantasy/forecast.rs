//! What a volley or a charge is likely to do, for players to read and computer players to weigh.

use std::collections::{BTreeMap, BTreeSet};

use super::World;
use super::attack::{Phase, Shelter};
use super::charge::PILE_IN_RANGE;
use super::damage::handfuls;
use super::distance::nearest;
use super::march::March;
use super::salvo::{MELEE_RANGE, Strike};
use super::volley::{Volley, free_weapons};
use crate::dice::Distribution;
use crate::engine::{Forecast, ModelId, Preview, UnitId};
use crate::table::{Base, Length};

/// The share of a vehicle's price that Stunning it is worth.
const WORTH_OF_A_STUN: f64 = 0.25;

pub fn of_volley(world: &World, volley: &Volley) -> Preview {
    let forecast = reckon(world, volley);
    let mut lines = vec![format!(
        "{:.1} kills, harm {:.0}%",
        forecast.kills,
        100.0 * forecast.harm
    )];
    let is_friendly =
        |strike: &&Strike| world.board[strike.by].seat == world.board[strike.unit].seat;
    let friends: BTreeSet<_> = volley
        .strikes()
        .filter(is_friendly)
        .map(|it| it.unit)
        .collect();
    lines.extend(
        friends
            .iter()
            .map(|unit| format!("FRIENDS under the template: {unit}")),
    );
    lines.extend(
        handfuls(world, volley)
            .iter()
            .flat_map(|handful| describe(world, handful)),
    );
    if !volley.idle.is_empty() && world.state.phase != Phase::Melee {
        let idle: Vec<_> = volley.idle.iter().map(ToString::to_string).collect();
        lines.push(format!(
            "no shot (range, sight or armor): {}",
            idle.join(" ")
        ));
    }
    let shot = |strike: &Strike| {
        let victims = strike.exposed.iter().map(|it| it.model);
        Some((
            strike.by,
            victims.min_by_key(|&it| world.board.gap(strike.by, it))?,
        ))
    };
    Preview {
        lines,
        shots: volley.strikes().filter_map(shot).collect(),
        area: volley
            .salvos
            .iter()
            .flat_map(|salvo| salvo.area.clone())
            .collect(),
        forecast: Some(forecast),
        ..Preview::default()
    }
}

/// The needs to wound and to save are those of the cheapest model that could be hit.
fn describe(world: &World, handful: &[&Strike]) -> [String; 2] {
    let first = handful[0];
    let attack = world.attack(first.by, first.weapon);
    let cheapest = first
        .exposed
        .iter()
        .min_by_key(|it| world.profile(it.model).points);
    let victim = cheapest.expect("a strike has somebody to hit");
    let (target, shelter) = (world.fighter(victim.model), victim.shelter);
    let dice: usize = handful.iter().map(|strike| strike.dice).sum();
    let (unit, weapon) = (world.board[first.by].unit, &attack.weapon.name);
    let (to_wound, save) = (
        attack.to_wound(target, shelter),
        attack.save(target, shelter),
    );
    [
        format!("{unit} at {}: {weapon}, {dice}d6", first.unit),
        format!(
            " hit {}, wound {to_wound}, save {}",
            first.to_hit.explained(),
            save.explained()
        ),
    ]
}

/// The chances that one hit slays and that it Stuns, over all who could take it.
fn per_hit(world: &World, strike: &Strike) -> (f64, f64) {
    let attack = world.attack(strike.by, strike.weapon);
    let prospects = strike
        .exposed
        .iter()
        .map(|it| attack.prospect(world.fighter(it.model), it.shelter));
    let count = strike.exposed.len() as f64;
    prospects.fold((0.0, 0.0), |(slay, stun), it| {
        (
            slay + it.chance_to_slay() / count,
            stun + it.chance_to_stun() / count,
        )
    })
}

fn reckon(world: &World, volley: &Volley) -> Forecast {
    let mut by_target: BTreeMap<UnitId, Vec<&Strike>> = BTreeMap::new();
    for strike in volley.strikes() {
        by_target.entry(strike.unit).or_default().push(strike);
    }
    let mut whole = Forecast::default();
    let either = |one: f64, other: f64| one + other - one * other;
    for (unit, strikes) in by_target {
        let part = against_one_unit(world, &strikes);
        if world.board[strikes[0].by].seat == world.board[unit].seat {
            whole.gain -= part.gain;
        } else {
            (whole.hit, whole.harm) = (either(whole.hit, part.hit), either(whole.harm, part.harm));
            (whole.kills, whole.gain) = (whole.kills + part.kills, whole.gain + part.gain);
        }
    }
    whole
}

/// Exact for a lone model, and for like weapons against like models; a mixture is averaged.
fn against_one_unit(world: &World, strikes: &[&Strike]) -> Forecast {
    let mut hits = Distribution::certain(0);
    let (mut survives, mut unharmed, mut deadly_hits) = (1.0, 1.0, 0.0);
    for strike in strikes {
        let (chance, (slay, stun)) = (strike.to_hit.chance(), per_hit(world, strike));
        hits = hits.plus(&Distribution::either(chance, 1).times(strike.dice));
        survives *= (1.0 - chance * slay).powi(strike.dice as i32);
        unharmed *= (1.0 - chance * (slay + stun)).powi(strike.dice as i32);
        deadly_hits += strike.dice as f64 * chance * slay;
    }
    let victims: BTreeSet<_> = strikes
        .iter()
        .flat_map(|it| &it.exposed)
        .map(|it| it.model)
        .collect();
    let kills = match victims.len() {
        1 => 1.0 - survives,
        models => kills_when_spread(&hits, models, deadly_hits / hits.mean().max(f64::EPSILON)),
    };
    let price = victims.iter().map(|&it| price(world, it)).sum::<f64>() / victims.len() as f64;
    Forecast {
        hit: hits.at_least(1),
        harm: 1.0 - unharmed,
        kills,
        gain: price * (kills + WORTH_OF_A_STUN * (survives - unharmed)),
    }
}

fn kills_when_spread(hits: &Distribution, models: usize, slay: f64) -> f64 {
    let dies = |hits: usize| 1.0 - (1.0 - slay).powi(hits as i32);
    let kills = |hits: usize| {
        let (each, extra) = (hits / models, hits % models);
        extra as f64 * dies(each + 1) + (models - extra) as f64 * dies(each)
    };
    hits.chances()
        .iter()
        .enumerate()
        .map(|(hits, chance)| chance * kills(hits))
        .sum()
}

fn price(world: &World, model: ModelId) -> f64 {
    f64::from(world.profile(model).points.0)
}

/// An estimate: it supposes that every defender who may Pile In gets to strike.
pub fn of_charge(world: &World, march: &March, targets: &[UnitId]) -> Preview {
    let routes = march.routes();
    let end = |model| {
        routes
            .iter()
            .find(|it| it.model == model)
            .map_or(world.board[model].base, |it| it.end)
    };
    let chargers: Vec<_> = world.members(march.unit).map(|it| (it, end(it))).collect();
    let defenders = targets.iter().flat_map(|&unit| world.members(unit));
    let defenders: Vec<_> = defenders.map(|it| (it, world.board[it].base)).collect();
    let engaged = near(&chargers, &defenders, Length::ZERO).count();
    let (mut lines, mut forecast) = (vec!["falls short".to_owned()], Forecast::default());
    if engaged > 0 {
        let (kills, gain) = blows(world, &chargers, &defenders, MELEE_RANGE);
        let (losses, cost) = blows(world, &defenders, &chargers, PILE_IN_RANGE);
        lines = vec![
            format!("about {kills:.1} kills, {losses:.1} lost"),
            format!("models in base contact: {engaged}"),
        ];
        let harm = 1.0 - (-kills).exp();
        forecast = Forecast {
            hit: harm,
            harm,
            kills,
            gain: gain - cost,
        };
    }
    Preview {
        lines,
        routes,
        forecast: Some(forecast),
        ..Preview::default()
    }
}

/// Each of ours within range of one of theirs, with the nearest of those.
fn near<'a>(
    ours: &'a [(ModelId, Base)],
    theirs: &'a [(ModelId, Base)],
    range: Length,
) -> impl Iterator<Item = (ModelId, ModelId)> + 'a {
    let in_range = ours
        .iter()
        .filter(move |(_, base)| nearest(*base, theirs.iter().map(|it| it.1)) <= range);
    in_range.filter_map(|&(model, base)| {
        Some((model, theirs.iter().min_by_key(|it| base.gap(it.1))?.0))
    })
}

/// The models and the points that one side can expect to kill.
fn blows(
    world: &World,
    ours: &[(ModelId, Base)],
    theirs: &[(ModelId, Base)],
    range: Length,
) -> (f64, f64) {
    let expected = |(by, victim): (ModelId, ModelId)| {
        let (target, shelter) = (world.fighter(victim), Shelter::default());
        let kills = free_weapons(world, by).map(|weapon| {
            let attack = world.attack(by, weapon);
            let hit = attack
                .to_hit(target.bearing(Phase::Melee, shelter))
                .chance();
            attack.dice() as f64 * hit * attack.prospect(target, shelter).chance_to_slay()
        });
        kills.fold(0.0, f64::max)
    };
    let count = theirs.len() as f64;
    let kills = near(ours, theirs, range)
        .map(expected)
        .sum::<f64>()
        .min(count);
    (
        kills,
        kills * theirs.iter().map(|(it, _)| price(world, *it)).sum::<f64>() / count,
    )
}
