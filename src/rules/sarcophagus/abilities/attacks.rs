//! The abilities that are attacks.

use super::User;
use crate::rules::sarcophagus::actions::Orders;
use crate::rules::sarcophagus::combat::{self, Strike};
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::{injury, movement};

pub(super) fn own(world: &World, user: User, suits: fn(&Fighter, Slot) -> bool) -> Orders {
    by(world, user, user.model, suits)
}

pub(super) fn close(world: &World, user: User, attacker: ModelId) -> Orders {
    by(
        world,
        user,
        attacker,
        if world.is_engaged(attacker) {
            Fighter::fights_close_with
        } else {
            Fighter::is_blade
        },
    )
}

pub(super) fn shot(world: &World, user: User, attacker: ModelId) -> Orders {
    if world.is_engaged(attacker) {
        Menu::closed("it is engaged")
    } else {
        by(world, user, attacker, Fighter::is_gun)
    }
}

pub(super) fn confound(world: &World, user: User) -> Orders {
    let is_able = |&ally: &ModelId| world.is_engaged(ally) && world.sees(user.model, ally);
    through(
        world,
        user,
        world.allies(user.model).filter(is_able).collect(),
        close,
    )
}

pub(super) fn by_the_nose(world: &World, user: User) -> Orders {
    through(world, user, world.allies_within(user.model, 6), shot)
}

/// `ATTACKER TARGET`, where the attacker is the user or one of these allies.
fn through(
    world: &World,
    user: User,
    allies: Vec<ModelId>,
    menu: fn(&World, User, ModelId) -> Orders,
) -> Orders {
    let offer = |attacker| {
        Offer::then(attacker, world.label_of(attacker), move |world| {
            menu(world, user, attacker)
        })
    };
    Menu::list(
        "choose who attacks",
        std::iter::once(user.model).chain(allies).map(offer),
    )
}

fn by(world: &World, user: User, attacker: ModelId, suits: fn(&Fighter, Slot) -> bool) -> Orders {
    let deed = move |_: &World, strike: Strike| {
        user.deed(move |cx| attack(cx, user.ability, strike))
            .at(strike.target)
    };
    combat::targets(world, attacker, Manner::Ability(user.ability), suits, deed)
}

fn attack(cx: &mut Cx, ability: Ability, strike: Strike) -> Step {
    let (attacker, before) = (strike.attacker, World::clone(cx));
    let outcome = combat::attack(cx, strike)?;
    let Some(target) = outcome.target else {
        return Ok(());
    };
    let was_injured = |part| before[target].harm(part) > Harm::Sound;
    let side = cx[attacker].side;
    match ability {
        _ if !cx.is_present(target) => {}
        Ability::SwingForTheFences => {
            movement::drive_back(cx, target, cx.base_of(attacker), outcome.toll.damage)?
        }
        Ability::Haymaker
            if outcome.toll.injuries > 0
                || outcome.wounds.iter().any(|it| was_injured(it.part)) =>
        {
            injury::knock_down(cx, target)?
        }
        Ability::HailOfLead if outcome.hits > 0 => {
            cx[target].undergo(Effect::Pinned, Until::TurnEnds)
        }
        Ability::FlushThemOut => cx[target].undergo(Effect::Flushed(side), Until::SortieEnds),
        _ => {}
    }
    Ok(())
}

pub(super) fn overwhelm(cx: &mut Cx, model: ModelId) -> Step {
    cx[model].undergo(Effect::Overwhelming, Until::ActivationEnds);
    Ok(())
}
