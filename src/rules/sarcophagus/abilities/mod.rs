//! The twenty abilities: whom each may be used on, and what it then does.

mod attacks;
mod commands;

use super::actions::{Deed, Order, Orders, costing};
use super::common::*;
use super::fighter::Concoction;

/// `ability NAME ...`
pub fn using(world: &World, model: ModelId) -> Option<Order> {
    let menu = move |world: &World| {
        Menu::list(
            "choose an ability",
            world[model]
                .abilities
                .iter()
                .map(|&ability| User { model, ability }.offer(world)),
        )
    };
    let offer = match world[model].abilities[..] {
        [] => return None,
        [only] => Offer::then("ability", only.name(), menu).cost(format!("{} AP", only.entry().ap)),
        _ => Offer::then("ability", "Use an ability", menu),
    };
    Some(offer.purpose(Purpose::Ability))
}

/// A further AP rerolls a check that an ability makes, once.
pub fn pays_for_reroll(cx: &mut Cx, model: ModelId) -> Step<bool> {
    let may_pay = cx.is_active(model) && cx[model].ap > 0 && !cx[model].has_used(Once::PaidReroll);
    let pays = may_pay && cx.may(model, "ability-reroll", "pay 1 AP to reroll?", false)?;
    if pays {
        cx[model].ap -= 1;
        cx[model].undergo(Effect::Used(Once::PaidReroll), Until::ActivationEnds);
    }
    Ok(pays)
}

#[derive(Clone, Copy)]
struct User {
    model: ModelId,
    ability: Ability,
}

impl User {
    fn offer(self, world: &World) -> Order {
        let Self { model, ability } = self;
        let allowed = 1 + usize::from(world[model].has_drunk(Concoction::Maniabrew));
        let is_spent = world[model].times_under(Effect::Used(Once::Ability(ability))) >= allowed;
        let offer = Offer::then(ability.id(), ability.name(), move |world| self.menu(world))
            .merit(self.merit(world));
        costing(world, model, ability.entry().ap, offer)
            .unless(is_spent.then_some("it has been used in this activation"))
    }

    fn menu(self, world: &World) -> Orders {
        match self.ability {
            Ability::RebelYell => self.at_once(commands::rebel_yell),
            Ability::CallAngles => self.at_once(commands::call_angles),
            Ability::ReArm => self.at_once(commands::re_arm),
            Ability::IntoTheFray if world.is_engaged(self.model) => Menu::closed("it is engaged"),
            Ability::IntoTheFray => self.at_once(commands::into_the_fray),
            Ability::Overwhelm => self.at_once(attacks::overwhelm),
            Ability::KillCommand => self.on_a_foe(world, commands::kill_command),
            Ability::TheGrudge => self.on_a_foe(world, commands::the_grudge),
            Ability::Beguile => self.on_a_foe(world, commands::beguile),
            Ability::Gogogo => commands::gogogo(world, self),
            Ability::IntoTheBreach => commands::into_the_breach(world, self),
            Ability::SpringTrap => commands::spring_trap(world, self),
            Ability::Boobytrap => commands::boobytrap(world, self),
            Ability::Demolish => commands::demolish(self),
            Ability::Haymaker => attacks::own(world, self, Fighter::is_blade),
            Ability::SwingForTheFences => attacks::close(world, self, self.model),
            Ability::Virtuoso | Ability::HailOfLead | Ability::FlushThemOut => {
                attacks::shot(world, self, self.model)
            }
            Ability::Confound => attacks::confound(world, self),
            Ability::ByTheNose => attacks::by_the_nose(world, self),
        }
    }

    /// For computer players, beyond what an attack's forecast says.
    fn merit(self, world: &World) -> f64 {
        let model = self.model;
        let near = |range| world.allies_within(model, range).into_iter();
        let count = |models: usize, each: f64| models as f64 * each;
        let is_in_action = !world.foes_within(model, 18).is_empty();
        match self.ability {
            Ability::RebelYell => count(
                near(6).filter(|&it| world[it].body.grit_lost > 0).count()
                    + world.foes_within(model, 6).len(),
                1.5,
            ),
            Ability::CallAngles if is_in_action => count(near(9).count(), 0.7),
            Ability::KillCommand if is_in_action => count(
                near(18)
                    .filter(|&it| world[it].duty.stage != super::fighter::Stage::Done)
                    .count(),
                0.6,
            ),
            Ability::ReArm => count(
                near(9)
                    .filter(|&it| world[it].weapons.iter().any(|gun| gun.reloading > 0))
                    .count(),
                2.0,
            ),
            Ability::IntoTheBreach => 6.0,
            Ability::TheGrudge | Ability::Beguile | Ability::Boobytrap | Ability::Gogogo
                if is_in_action =>
            {
                0.4
            }
            Ability::Overwhelm if world.is_engaged(model) && world[model].ap > 2 => 1.0,
            _ => 0.0,
        }
    }

    fn deed(self, rule: impl Fn(&mut Cx) -> Step + Send + Sync + 'static) -> Deed {
        let Self { model, ability } = self;
        Deed::new(model, ability.entry().ap, move |cx| {
            cx[model].undergo(Effect::Used(Once::Ability(ability)), Until::ActivationEnds);
            cx[model].lift(Effect::Used(Once::PaidReroll));
            cx.note(model, format!("uses {}", ability.name()));
            rule(cx)
        })
    }

    fn at_once(self, rule: fn(&mut Cx, ModelId) -> Step) -> Orders {
        Menu::answer(Some(self.deed(move |cx| rule(cx, self.model))))
    }

    /// On an enemy in sight.
    fn on_a_foe(self, world: &World, rule: fn(&mut Cx, ModelId, ModelId)) -> Orders {
        let model = self.model;
        let mut seen: Vec<_> = world
            .foes(model)
            .filter(|&foe| world.sees(model, foe) && !world[foe].is_under(Effect::Concealed))
            .collect();
        seen.sort_by_key(|&foe| world.board.gap(model, foe));
        let prompt = format!("choose an enemy for {}", self.ability.name());
        super::actions::among(world, prompt, seen, |foe| {
            self.deed(move |cx| {
                rule(cx, model, foe);
                Ok(())
            })
        })
    }
}
