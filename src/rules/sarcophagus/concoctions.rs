//! A Greyhide's concoctions. What each does is with the stats and attacks that it changes.

use super::actions::{Deed, Order};
use super::checks::tests_grit;
use super::common::*;
use super::fighter::{Concoction, Dose};
use super::injury;

const NO_DRAWBACK_ON: i32 = 7;

/// The Greyhide whose doses this model may drink: itself, or the Leader whose aura it is in.
pub fn brewer_for(world: &World, model: ModelId) -> Option<ModelId> {
    let has_doses = |&it: &ModelId| world[it].has_banked(Trait::CunningTyrant);
    let brewer = world.present(world[model].side).find(has_doses)?;
    (brewer == model || world.commander_of(model) == Some(brewer)).then_some(brewer)
}

/// It is free before the model's first action.
pub fn drinking(world: &World, model: ModelId) -> Option<Order> {
    let (brewer, fighter) = (brewer_for(world, model)?, &world[model]);
    let ap = i32::from(fighter.has_used(Once::Action));
    let is_timely = ap == 0 && fighter.doses.is_empty() && !world.foes_within(model, 12).is_empty();
    let offer = |concoction: Concoction| {
        let deed = Deed::new(model, ap, move |cx| drink(cx, brewer, model, concoction));
        let merit = if is_timely && concoction == Concoction::Brainscratch {
            9.0
        } else {
            0.0
        };
        deed.offer(Id::new(concoction.name()), concoction.name())
            .merit(merit)
    };
    let new = Concoction::ALL
        .into_iter()
        .filter(|&it| !fighter.has_drunk(it));
    let menu = Menu::list("choose a concoction", new.map(offer));
    Some(
        Offer::to("drink", "Drink a concoction", menu)
            .purpose(Purpose::Ability)
            .cost(if ap == 0 { "free" } else { "1 AP" }),
    )
}

fn drink(cx: &mut Cx, brewer: ModelId, model: ModelId, concoction: Concoction) -> Step {
    cx[brewer].draw_on(Trait::CunningTyrant);
    cx.act(
        Action::new(
            Purpose::Ability,
            model,
            format!("drinks {}", concoction.name()),
        ),
        |cx| {
            let has_drawback = !cx.rolls_at_least(NO_DRAWBACK_ON, model, "no drawback")?;
            let (is_mixed, ap_before) = (!cx[model].doses.is_empty(), cx[model].full_ap());
            cx[model].doses.push(Dose {
                concoction,
                has_drawback,
            });
            if cx.is_active(model) {
                cx[model].ap = (cx[model].ap + cx[model].full_ap() - ap_before).max(0);
            }
            if is_mixed && !tests_grit(cx, model, "mixing concoctions")? && cx.is_present(model) {
                injury::shock(cx, model)?;
            }
            Ok(())
        },
    )
}
