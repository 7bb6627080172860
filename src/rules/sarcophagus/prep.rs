//! Prep tokens: buying one, and spending it in answer to an enemy's action.

use super::actions::{self, Deed, Order, Orders};
use super::combat;
use super::common::*;
use super::movement::{self, Stride};
use super::{concoctions, gear, secrets, traits};
use crate::engine::{Ask, Habit};

/// An enemy that acts this near is worth answering, even unseen.
const EARSHOT: i32 = 6;

pub fn buying(world: &World, model: ModelId) -> Order {
    let deed = Deed::quiet(model, 1, move |cx| {
        cx[model].has_prep = true;
        cx.note(model, "prepares");
        Ok(())
    });
    let is_threatened = world[model].ap == 1 && !world.foes_within(model, 24).is_empty();
    let offer = deed
        .offer("prep", "Take a prep token")
        .purpose(Purpose::Hold)
        .cost("1 AP");
    offer
        .merit(if is_threatened { 0.3 } else { 0.0 })
        .unless(world[model].has_prep.then_some("it has one already"))
}

pub fn is_held_against(world: &World, actor: ModelId) -> bool {
    world.foes(actor).any(|foe| world[foe].has_prep)
}

/// Lets each side spend tokens on a declared action, and says whether any did.
pub fn answer(cx: &mut Cx, deed: &Deed) -> Step<bool> {
    let mut is_answered = false;
    for seat in cx.board.seats() {
        while cx.is_hostile(Some(seat), cx[deed.model].side) && cx.is_present(deed.model) {
            let holders: Vec<_> = cx
                .present(Some(seat))
                .filter(|&it| may_answer(cx, it, deed))
                .collect();
            let Some(&first) = holders.first() else { break };
            let ask = secrets::discreetly(cx, Ask::new(seat).about(first), seat);
            let Some(reply) = cx.ask(ask, |world| replies(world, &holders, deed))? else {
                break;
            };
            spend_token(cx, reply.model);
            secrets::step_forward(cx, reply.model)?;
            reply.run(cx)?;
            is_answered = true;
        }
    }
    Ok(is_answered)
}

pub fn spend_token(cx: &mut Cx, model: ModelId) {
    if let Some(payer) = token_for(cx, model) {
        cx[payer].has_prep = false;
    }
}

/// Its own token, or an ally's if it is Decisive.
pub fn token_for(world: &World, model: ModelId) -> Option<ModelId> {
    let lenders = world
        .present(world[model].side)
        .filter(|_| world[model].has(Trait::Decisive));
    std::iter::once(model)
        .chain(lenders)
        .find(|&it| world[it].has_prep)
}

/// Nobody is asked about an action that is nothing to it.
fn may_answer(world: &World, holder: ModelId, deed: &Deed) -> bool {
    let fighter = &world[holder];
    if token_for(world, holder).is_none()
        || !fighter.is_upright()
        || fighter.is(Status::Panicked)
        || fighter.duty.climbing.is_some()
    {
        return false;
    }
    let ends_near = |cell| world.base_of(holder).gap(Base::point(cell)) <= inches(EARSHOT);
    let has_patient = || {
        world
            .self_and_allies_within(holder, 2)
            .iter()
            .any(|&it| !world[it].ailments().is_empty())
    };
    deed.target == Some(holder)
        || deed.destination().is_some_and(ends_near)
        || world.is_within(holder, deed.model, EARSHOT)
        || (world.is_within(holder, deed.model, 36) && world.sees(holder, deed.model))
        || has_patient()
}

type Reply = fn(&World, ModelId, &Deed) -> Orders;

fn replies(world: &World, holders: &[ModelId], deed: &Deed) -> Orders {
    let actor = deed.model;
    let is_targeted = deed.target.is_some_and(|target| holders.contains(&target));
    let mut verbs: Vec<(&str, &str, Reply)> = vec![
        ("overwatch", "Overwatch", |world, it, _| {
            fire(world, it, Manner::Overwatch)
        }),
        ("suppress", "Suppress", |world, it, _| {
            fire(world, it, Manner::Suppress)
        }),
        ("get-down", "Get down", |_, it, _| {
            Menu::answer(Some(get_down(it)))
        }),
        ("brace", "Brace", |_, it, _| Menu::answer(Some(brace(it)))),
        ("reposition", "Reposition", |world, it, _| {
            reposition(world, it)
        }),
        ("triage", "Triage", |world, it, _| {
            actions::stabilizing(world, it, Manner::Countermeasure)
        }),
        ("counter", "Countermeasures", |world, it, _| {
            countermeasures(world, it)
        }),
    ];
    if holders
        .iter()
        .any(|&it| world[it].has(Trait::Quickdraw) || concoctions::brewer_for(world, it).is_some())
    {
        verbs.push(("ready", "Swap or drink", |world, it, _| readying(world, it)));
    }
    let gap = holders
        .iter()
        .map(|&it| world.board.gap(it, actor))
        .min()
        .unwrap_or_default();
    let defence = if gap <= inches(2) {
        "brace"
    } else {
        "get-down"
    };
    let offer = |(word, label, reply): (&'static str, &'static str, Reply)| {
        let by = |&holder: &ModelId| {
            let (deed, is_apt) = (deed.clone(), word == defence && deed.target == Some(holder));
            let merit = match word {
                "suppress" => -100.0,
                _ if is_apt => 2.0,
                _ => 0.0,
            };
            Offer::then(holder, world.label_of(holder), move |world| {
                reply(world, holder, &deed)
            })
            .merit(merit)
        };
        let offer = Offer::to(
            word,
            label,
            Menu::list("choose who answers", holders.iter().map(by)),
        )
        .purpose(Purpose::React);
        let is_usual = word == if is_targeted { defence } else { "overwatch" };
        if is_usual {
            offer.habit(Habit::new("prep", None).at(gap))
        } else {
            offer
        }
    };
    let intent = match (deed.destination(), deed.target) {
        (Some(cell), _) => format!("move to {cell}"),
        (None, Some(target)) => format!("act on {target}"),
        (None, None) => "act".to_owned(),
    };
    let pass = Offer::answer("pass", "Keep the token", None).purpose(Purpose::Decline);
    Menu::list(
        format!("{actor} is about to {intent}: spend a prep token?"),
        verbs.into_iter().map(offer).chain([pass]),
    )
}

fn fire(world: &World, model: ModelId, manner: Manner) -> Orders {
    if world.is_engaged(model) {
        return Menu::closed("it is engaged");
    }
    combat::targets(world, model, manner, Fighter::is_gun, Deed::attacking)
}

fn get_down(model: ModelId) -> Deed {
    Deed::quiet(model, 0, move |cx| {
        cx[model].undergo(Effect::GotDown, Until::GroupEnds);
        cx.note(model, "gets down");
        traits::flicker(cx, model)
    })
}

fn brace(model: ModelId) -> Deed {
    Deed::quiet(model, 0, move |cx| {
        cx[model].undergo(Effect::Braced, Until::GroupEnds);
        cx.note(model, "braces");
        Ok(())
    })
}

fn reposition(world: &World, model: ModelId) -> Orders {
    if world.is_engaged(model) {
        return Menu::closed("it is engaged");
    }
    let halves =
        1 + i32::from(world[model].has(Trait::Shifty) || world[model].has(Trait::Outriggers));
    let stride = Stride::free(model, world.speed(model) * halves / 2);
    let survey = move |world: &World| {
        let moves = movement::Moves::new(world, stride);
        (Spots::new(moves.cells()), moves)
    };
    Menu::cells("choose where to move", survey, |_, moves, cell| {
        let moves = Arc::clone(moves);
        Menu::planned(move |_| moves.to(cell).map(Deed::moving))
    })
}

/// A Ready weapon or an item of gear.
fn countermeasures(world: &World, model: ModelId) -> Orders {
    let fighter = &world[model];
    let weapon = fighter.wielding(Tag::Ready).map(|slot| {
        let menu = move |world: &World| {
            let is_ready = |fighter: &Fighter, slot: Slot| fighter[slot].printed().has(Tag::Ready);
            combat::targets(
                world,
                model,
                Manner::Countermeasure,
                is_ready,
                |_, strike| {
                    Deed::new(strike.attacker, 0, move |cx| {
                        traits::counter(cx, strike.attacker, |cx| {
                            combat::attack(cx, strike).map(drop)
                        })
                    })
                },
            )
        };
        Offer::then(
            fighter[slot].weapon.id.clone(),
            fighter[slot].weapon.name.clone(),
            menu,
        )
    });
    let items: Vec<_> = weapon
        .into_iter()
        .chain(gear::items(world, model, Manner::Countermeasure))
        .collect();
    if items.is_empty() {
        Menu::closed("it has no Ready item")
    } else {
        Menu::list("choose an item", items)
    }
}

fn readying(world: &World, model: ModelId) -> Orders {
    let swap = actions::swapping(world, model).filter(|_| world[model].has(Trait::Quickdraw));
    Menu::list(
        "choose what to do",
        swap.into_iter().chain(concoctions::drinking(world, model)),
    )
}
