//! Gear with charges: medicine, grenades, snares and chains.

use super::actions::{Deed, Order, Orders, among};
use super::attack::{Cause, Defense, ToHit};
use super::common::*;
use super::lists::{Gear, Grenade, Payload, Snare, Use};
use super::movement::Travel;
use super::{combat, ground, injury, neutrals, prep, secrets, traits};
use crate::engine::Forecast;
use crate::table::Template;

/// How near to the model that is engaged the bearer of a snare must be.
const SNARE_RANGE: i32 = 3;

/// `use ITEM ...`
pub fn using(world: &World, model: ModelId, manner: Manner) -> Option<Order> {
    let menu = move |world: &World| Menu::list("choose an item", items(world, model, manner));
    let mut usable = world[model].charged_gear();
    usable.retain(|gear| !matches!(gear.does, Use::Snare(_)));
    let label = match &usable[..] {
        [] => return None,
        [only] => only.name.to_string(),
        _ => "Use gear".to_owned(),
    };
    let offer = Offer::then("use", label, menu);
    Some(offer.purpose(Purpose::Ability).cost("1 AP"))
}

pub fn items(world: &World, model: ModelId, manner: Manner) -> Vec<Order> {
    let offer = |gear: Arc<Gear>| {
        let (word, label) = (gear.id.clone(), gear.name.clone());
        let item = Item {
            model,
            gear,
            manner,
        };
        let (menu, merit) = match item.gear.does {
            Use::Heal(_) | Use::Regenerate { .. } | Use::Bind
                if manner == Manner::Countermeasure =>
            {
                return None;
            }
            Use::Heal(amount) => {
                item.dosing(world, move |cx, patient| heal(cx, model, patient, amount))
            }
            Use::Regenerate {
                amount,
                activations,
            } => item.dosing(world, move |cx, patient| {
                (0..activations).for_each(|_| {
                    cx[patient].undergo(Effect::Regenerating(amount), Until::SortieEnds)
                });
                Ok(())
            }),
            Use::Throw(_) if world.is_engaged(model) => (Menu::closed("it is engaged"), 0.0),
            Use::Throw(grenade) => (item.throwing(grenade), 0.0),
            Use::Bind => (item.binding(world), 5.0),
            _ => return None,
        };
        Some(Offer::to(word, label, menu).merit(merit))
    };
    world[model]
        .charged_gear()
        .into_iter()
        .filter_map(offer)
        .collect()
}

/// An item in the hands of its user.
#[derive(Clone)]
struct Item {
    model: ModelId,
    gear: Arc<Gear>,
    manner: Manner,
}

impl Item {
    fn deed(
        &self,
        verb: &'static str,
        rule: impl Fn(&mut Cx) -> Step + Send + Sync + 'static,
    ) -> Deed {
        let Self {
            model,
            gear,
            manner,
        } = self.clone();
        Deed::new(model, 1, move |cx| {
            cx[model].use_charge(&gear);
            let action = Action::new(Purpose::Ability, model, format!("{verb} {}", gear.name));
            let using = |cx: &mut Cx| cx.act(action, &rule);
            if manner == Manner::Countermeasure {
                traits::counter(cx, model, using)
            } else {
                using(cx)
            }
        })
    }

    /// The menu of patients, and what a dose is worth.
    fn dosing(
        &self,
        world: &World,
        dose: impl Fn(&mut Cx, ModelId) -> Step + Copy + Send + Sync + 'static,
    ) -> (Orders, f64) {
        let user = self.model;
        let mut patients = world.self_and_allies_within(user, 0);
        patients.retain(|&it| world[it].hurt_parts().next().is_some());
        let damage = |model: ModelId| {
            world[model]
                .hurt_parts()
                .map(|part| world[model].body.damage[part])
                .sum::<i32>()
        };
        patients.sort_by_key(|&it| -damage(it));
        let merit = patients
            .first()
            .map_or(0.0, |&worst| f64::from(damage(worst) - 2) * 2.0);
        (
            among(world, "choose a patient", patients, |patient| {
                self.deed("uses", move |cx| dose(cx, patient))
            }),
            merit,
        )
    }

    fn binding(&self, world: &World) -> Orders {
        let model = self.model;
        let is_helpless = |&foe: &ModelId| {
            world.touches(model, foe) && !world[foe].is_upright() && !world[foe].is(Status::Bound)
        };
        among(
            world,
            "choose whom to bind",
            world.foes(model).filter(is_helpless),
            |foe| {
                self.deed("uses", move |cx| {
                    if cx[foe].is(Status::Shock) {
                        cx[foe].duty.last_hurt_by = Some(model);
                        return injury::fell(cx, foe);
                    }
                    cx[foe].suffer(Status::Bound);
                    cx.note(foe, "is bound");
                    Ok(())
                })
            },
        )
    }

    fn throwing(&self, grenade: Grenade) -> Orders {
        let (item, model) = (self.clone(), self.model);
        let survey = move |world: &World| {
            let base = world.base_of(model);
            let around = base
                .bounds()
                .grown(grenade.range.inches_rounded_up() as i16 + 1);
            let is_in_range = |&cell: &Cell| {
                base.gap(Base::point(cell)) <= grenade.range && world.sees_cell(model, cell)
            };
            let spots = Spots::new(
                around
                    .intersection(world.board.map().zone())
                    .cells()
                    .filter(is_in_range),
            );
            let crowd = |&cell: &Cell| {
                let caught = combat::caught_by(world, cell, grenade.radius).into_iter();
                caught
                    .map(|it| if world.are_foes(model, it) { 1 } else { -2 })
                    .sum::<i32>()
            };
            let targets = world
                .foes(model)
                .map(|foe| world.cell_of(foe))
                .filter(|&cell| spots.contains(cell));
            let best = targets.max_by_key(crowd).unwrap_or(base.at);
            (spots.suggesting(best), ())
        };
        let prompt = format!("choose where to throw {}", self.gear.name);
        Menu::cells(prompt, survey, move |_, _, cell| {
            let manner = item.manner;
            let deed = item.deed("throws", move |cx| throw(cx, model, grenade, cell, manner));
            Menu::answer(Some(deed))
                .preview(move |world, _| preview(world, model, grenade, cell, manner))
        })
    }
}

fn heal(cx: &mut Cx, user: ModelId, patient: ModelId, amount: Amount) -> Step {
    if user != patient {
        cx[user].record.add(Feat::GuardianAngel);
    }
    let healing = cx.roll_amount(user, "healing", amount)?;
    injury::heal(cx, patient, healing * traits::healing_rate(&cx[patient]))
}

fn to_hit(thrower: &Fighter, manner: Manner) -> ToHit {
    let mut to_hit = ToHit::bare("ACC", thrower.profile.stats.acc);
    let is_hasty = manner == Manner::Countermeasure;
    let is_drilled =
        thrower.is_under(Effect::DangerClose) || (is_hasty && thrower.has(Trait::DangerClose));
    to_hit.add_if(
        is_hasty && !thrower.has(Trait::Decisive),
        -1,
        "countermeasures",
        Cause::Attacker,
    );
    to_hit.add_if(is_drilled, 1, "Danger Close", Cause::Attacker);
    to_hit
}

fn preview(world: &World, model: ModelId, grenade: Grenade, cell: Cell, manner: Manner) -> Preview {
    let area = Template::circle(Base::point(cell), grenade.radius)
        .cells()
        .into_iter()
        .collect();
    let (test, caught) = (
        to_hit(&world[model], manner).test(),
        combat::caught_by(world, cell, grenade.radius),
    );
    let worth = |&victim: &ModelId| {
        let damage = match grenade.payload {
            Payload::Fragments { hits, damage } => {
                let blow = Blow::hazard(damage, 0);
                let cover = world.cover_from(world.spot(cell), victim).as_used_by(
                    &world[victim],
                    &blow.mode,
                    true,
                );
                blow.wounds(hits, &Defense::new(&world[victim], cover, false))
            }
            _ => Amount::flat(1).distribution(),
        };
        combat::worth_of(world, model, victim, &damage)
    };
    if let Payload::Smoke { .. } = grenade.payload {
        return Preview {
            area,
            ..Preview::saying("blocks sight")
        };
    }
    let hit = test.chance();
    let forecast = Forecast {
        hit,
        harm: if caught.is_empty() { 0.0 } else { hit },
        kills: 0.0,
        gain: hit * caught.iter().map(worth).sum::<f64>(),
    };
    Preview {
        area,
        forecast: Some(forecast),
        ..Preview::saying(format!("lands on {}, catching {}", test.need, caught.len()))
    }
}

fn throw(cx: &mut Cx, model: ModelId, grenade: Grenade, aimed_at: Cell, manner: Manner) -> Step {
    if let Payload::Smoke { further_turns } = grenade.payload {
        return smoke(cx, model, aimed_at, grenade.radius, further_turns);
    }
    let to_hit = to_hit(&cx[model], manner);
    let check = Check::new(RollKind::Hit, model, "throw", to_hit.test()).because(to_hit.tally());
    let (throw, _) = check
        .retrying_if(cx[model].has(Trait::SecretStash))
        .throw(cx, |_| Ok(false))?;
    let centre = if throw.passed {
        aimed_at
    } else {
        combat::scatter(cx, model, aimed_at, to_hit.shortfall(throw.face))?
    };
    combat::show_area(cx, centre, grenade.radius);
    neutrals::hear(cx, model, centre);
    for victim in combat::caught_by(cx, centre, grenade.radius) {
        match grenade.payload {
            Payload::Fragments { hits, damage } if cx.is_present(victim) => {
                let hits = cx.roll_amount(model, "hits", hits)?;
                combat::blast(
                    cx,
                    Some(model),
                    centre,
                    victim,
                    &Blow::hazard(damage, 0),
                    hits as usize,
                )?;
                neutrals::raise_alarm(cx, victim);
            }
            Payload::Concussion(amount) => {
                let by = cx.roll_amount(victim, "MOVE lost", amount)?;
                cx[victim].undergo_greatest(Effect::Slowed, by, Until::NextActivationEnds);
            }
            Payload::Flash(amount) => {
                let by = cx.roll_amount(victim, "dazzled", amount)?;
                cx[victim].undergo_greatest(Effect::Dazzled, by, Until::TurnEnds);
            }
            Payload::Fragments { .. } | Payload::Smoke { .. } => {}
        }
    }
    Ok(())
}

pub fn smoke(
    cx: &mut Cx,
    model: ModelId,
    centre: Cell,
    radius: Length,
    further_turns: Amount,
) -> Step {
    let last_turn =
        cx.board.turn() + cx.roll_amount(model, "turns of smoke", further_turns)? as u16;
    ground::lay_smoke(
        cx,
        Template::circle(Base::point(centre), radius).cells(),
        last_turn,
    );
    Ok(())
}

/// Lets somebody near those whom a move would engage spend a prep token on a snare, and says
/// whether it held.
pub fn snare(cx: &mut Cx, travel: &Travel, met: &[ModelId]) -> Step<bool> {
    let mover = travel.stride.model;
    let near = met
        .iter()
        .flat_map(|&foe| cx.self_and_allies_within(foe, SNARE_RANGE));
    let armed = near
        .filter(|&it| cx[it].is_upright() && prep::token_for(cx, it).is_some())
        .find_map(|bearer| {
            cx[bearer]
                .charged_gear()
                .into_iter()
                .find_map(|gear| match gear.does {
                    Use::Snare(kind) => Some((bearer, kind, gear)),
                    _ => None,
                })
        });
    let Some((bearer, kind, gear)) = armed else {
        return Ok(false);
    };
    if !cx.may(
        bearer,
        "snare",
        format!("use {} on {mover}?", gear.name),
        true,
    )? {
        return Ok(false);
    }
    secrets::unveil(cx, bearer);
    prep::spend_token(cx, bearer);
    cx[bearer].use_charge(&gear);
    let moved = (cx[mover].duty.travelled + travel.cost).inches_rounded_down();
    let (test, part) = match kind {
        Snare::Bolas => (crate::dice::Test::at_most(D12, moved - 1), Part::Arms),
        Snare::Traps => (crate::dice::Test::at_least(D12, moved + 1), Part::Legs),
    };
    cx.act(
        Action::new(Purpose::React, bearer, "snares")
            .at(mover)
            .with(gear.name.clone()),
        |cx| {
            let is_caught = !Check::new(RollKind::Other, mover, "dodge", test).passes(cx)?;
            if is_caught {
                combat::hazard_on(cx, bearer, mover, &Blow::hazard(Amount::flat(2), 0), part)?;
            }
            Ok(is_caught)
        },
    )
}
