//! The abilities that help allies, hinder enemies or change the ground.

use super::{User, pays_for_reroll};
use crate::rules::sarcophagus::actions::{Orders, among, somewhere};
use crate::rules::sarcophagus::checks::tests_grit;
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::ground::{self, Boobytrap};
use crate::rules::sarcophagus::morale;
use crate::rules::sarcophagus::movement::{self, Stride};

pub(super) fn rebel_yell(cx: &mut Cx, model: ModelId) -> Step {
    for ally in cx.allies_within(model, 6) {
        cx[ally].regain_grit();
    }
    for foe in cx.foes_within(model, 6) {
        if cx.is_present(foe) && !tests_grit(cx, foe, "Rebel Yell")? {
            cx[foe].lose_grit();
        }
    }
    Ok(())
}

pub(super) fn call_angles(cx: &mut Cx, model: ModelId) -> Step {
    for ally in cx.self_and_allies_within(model, 9) {
        cx[ally].undergo(Effect::CallingAngles, Until::TurnEnds);
    }
    Ok(())
}

pub(super) fn re_arm(cx: &mut Cx, model: ModelId) -> Step {
    let mut allies = cx.allies_within(model, 9);
    allies.retain(|&ally| cx.sees(model, ally));
    for ally in allies {
        let fighter = &mut cx[ally];
        fighter.undergo(Effect::Rearmed, Until::TurnEnds);
        fighter
            .weapons
            .iter_mut()
            .for_each(|carried| carried.reloading = 0);
        for packed in &mut fighter.gear {
            packed.charges_used = (packed.charges_used - 1).max(0);
        }
    }
    Ok(())
}

pub(super) fn into_the_fray(cx: &mut Cx, model: ModelId) -> Step {
    let followers = cx.allies_within(model, 3);
    let mut stride = Stride::free(model, cx.speed(model));
    stride.pace = Pace::Moved;
    movement::offer(cx, stride, "into-the-fray", |_, _| true)?;
    for ally in followers {
        if cx.is_present(model) && cx.is_present(ally) && !cx.is_engaged(ally) {
            let is_close = |world: &World, base: Base| base.gap(world.base_of(model)) <= inches(3);
            movement::offer(
                cx,
                Stride::free(ally, cx.speed(ally)),
                "into-the-fray",
                is_close,
            )?;
        }
    }
    Ok(())
}

pub(super) fn kill_command(cx: &mut Cx, model: ModelId, foe: ModelId) {
    let side = cx[model].side;
    cx[foe].undergo(Effect::KillCommand(side), Until::TurnEnds);
}

pub(super) fn the_grudge(cx: &mut Cx, model: ModelId, foe: ModelId) {
    cx[foe].undergo(Effect::Grudge(model), Until::NextActivationEnds);
}

pub(super) fn beguile(cx: &mut Cx, model: ModelId, foe: ModelId) {
    cx[foe].has_prep = false;
    cx[model].undergo(Effect::Beguiling, Until::ActivationEnds);
}

pub(super) fn gogogo(world: &World, user: User) -> Orders {
    let mut allies = world.allies_within(user.model, 12);
    allies.retain(|&ally| world[ally].is_upright() && world.sees(user.model, ally));
    among(world, "choose an ally", allies, |ally| {
        user.deed(move |cx| {
            movement::offer(cx, Stride::free(ally, cx.speed(ally)), "gogogo", |_, _| {
                true
            })
            .map(drop)
        })
    })
}

pub(super) fn into_the_breach(world: &World, user: User) -> Orders {
    let needs_it = |&ally: &ModelId| {
        world[ally].is(Status::Panicked)
            || (!world[ally].is_upright() && !world[ally].is(Status::Bound))
    };
    among(
        world,
        "choose an ally",
        world.allies(user.model).filter(needs_it),
        |ally| {
            user.deed(move |cx| {
                if cx[ally].is(Status::Shock) {
                    cx[ally].body.shock_turns += cx.roll_d(3, user.model, "turns of shock")?;
                } else if cx[ally].is(Status::Panicked) {
                    morale::rally(cx, ally);
                } else {
                    cx[ally].shed(Status::Downed);
                    cx.note(ally, "stands up");
                }
                Ok(())
            })
        },
    )
}

pub(super) fn spring_trap(world: &World, user: User) -> Orders {
    let margin = inches(3);
    let own = std::iter::once(user.model).chain(world.allies(user.model));
    let by_an_edge = own
        .filter(|&it| world[it].is_upright() && world.nearest_edge(world.base_of(it)).0 < margin);
    let offer = |model: ModelId| {
        let exits = move |world: &World| {
            let edge = world.nearest_edge(world.base_of(model)).1;
            world.room_for(model, |base| {
                [edge.turned(2), edge.turned(-2)]
                    .into_iter()
                    .any(|side| world.gap_to_edge(base, side) < margin)
                    && world.is_clear_of_foes(world[model].side, base, 9)
            })
        };
        let deed = move |cell| {
            user.deed(move |cx| {
                if cx.is_present(model) {
                    movement::put(cx, model, cell);
                }
                Ok(())
            })
        };
        Offer::to(
            model,
            world.label_of(model),
            somewhere("choose where it reappears", exits, deed),
        )
    };
    let offers: Vec<_> = by_an_edge.map(offer).collect();
    if offers.is_empty() {
        Menu::closed("no ally is within 3\" of an edge")
    } else {
        Menu::list("choose who goes", offers)
    }
}

pub(super) fn boobytrap(world: &World, user: User) -> Orders {
    let (set_by, cells) = (user.model, world.features_by(world.base_of(user.model)));
    if cells.is_empty() {
        return Menu::closed("it touches no feature");
    }
    Menu::answer(Some(user.deed(move |cx| {
        ground::set_trap(
            cx,
            Boobytrap {
                set_by,
                cells: cells.clone(),
            },
        );
        Ok(())
    })))
}

pub(super) fn demolish(user: User) -> Orders {
    let model = user.model;
    let cover = move |world: &World| {
        let base = world.base_of(model);
        let is_cover = |&cell: &Cell| {
            world.tier_at(cell) > Tier::None && base.gap(Base::point(cell)) <= inches(3)
        };
        base.bounds().grown(4).cells().filter(is_cover).collect()
    };
    somewhere("choose the cover", cover, move |cell| {
        user.deed(move |cx| {
            let feature = cx.board.map().piece_at(cell).into_iter().collect();
            let (throw, _) =
                Check::of(model, "demolition", 7).throw(cx, |cx| pays_for_reroll(cx, model))?;
            if throw.passed {
                ground::level(cx, feature)
            } else {
                ground::weaken(cx, feature)
            }
            Ok(())
        })
    })
}
