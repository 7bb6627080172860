//! The factions' own rules, where they are more than a modifier.

mod growlers;
mod mystics;
mod neo_soviets;
mod tattoos;
mod union;

pub use growlers::face_fears;
pub use mystics::{drop_wall, keep_up_wall};
pub use neo_soviets::can_execute;
pub use tattoos::fade_blurs;
pub use union::{refuses_to_die, squad_offers};

use super::battle::Battle;
use super::damage::Spread;
use super::deed::{Crew, Deed, Menu, Offer, able};
use super::fitness::{Allowed, refuse_if};
use super::game::{Blame, Game};
use super::profile::Ability;
use super::refusal::Refusal;
use super::shooting;
use super::state::Status;
use super::weapon::Delivery;
use crate::engine::{Fate, Keep, ModelId, Purpose, Step};
use crate::table::Length;

/// How far a roar or a tattoo reaches.
const SPELL_RANGE: Length = Length::inches(12);

/// Each is used by the first of the crew who has it and can.
pub fn offers(battle: &Battle, crew: &Crew) -> Vec<Offer> {
    let mut offers = growlers::offers(battle, crew);
    offers.extend(mystics::offers(battle, crew));
    offers.extend(tattoos::offers(battle, crew));
    offers.extend(neo_soviets::execution_offer(battle, crew));
    for delivery in [Delivery::Shockwave, Delivery::SoulForge] {
        offers.extend(
            crew.iter()
                .find_map(|&model| shooting::power_offer(battle, model, &delivery)),
        );
    }
    offers
}

/// An ability that a player invokes.
struct Power {
    ability: Ability,
    verb: &'static str,
    /// In MP.
    cost: i32,
}

impl Power {
    /// None if nobody in the crew has it. `also` is what it asks besides its cost.
    fn offer(
        &self,
        battle: &Battle,
        crew: &[ModelId],
        also: impl Fn(ModelId) -> Allowed,
        menu: impl Fn(&Battle, ModelId) -> Menu + Keep,
    ) -> Option<Offer> {
        let owners: Vec<_> = crew
            .iter()
            .copied()
            .filter(|&it| battle.has(it, self.ability))
            .collect();
        owners.first()?;
        let can = |model| {
            refuse_if(
                battle.is(model, Status::Spent(self.ability)),
                Refusal::SpentForTheGame,
            )?;
            also(model)?;
            if self.cost > 0 {
                battle.may_spend(model, self.cost)
            } else {
                Ok(())
            }
        };
        let offer = match able(&owners, can) {
            Ok(able) => Offer::then(self.verb, self.ability.name(), move |battle| {
                menu(battle, able[0])
            }),
            Err(refusal) => Offer::to(self.verb, self.ability.name(), refusal.into()),
        };
        let offer = offer.purpose(Purpose::Ability);
        Some(if self.cost > 0 {
            offer.costing(self.cost)
        } else {
            offer
        })
    }

    /// For what works once a game, and is announced on activation.
    fn declaration(
        &self,
        battle: &Battle,
        crew: &[ModelId],
        rule: fn(&mut Game, ModelId),
    ) -> Option<Offer> {
        let ability = self.ability;
        let in_time = |_| refuse_if(!battle.is_declaring(), Refusal::TooLate);
        self.offer(battle, crew, in_time, move |_, model| {
            Menu::answer(Deed::declaration(move |cx| {
                cx.model_mut(model).set(Status::Spent(ability));
                cx.note(model, format!("uses {}", ability.name()));
                rule(cx, model);
                Ok(())
            }))
        })
    }
}

fn within_spell_range(battle: &Battle, model: ModelId, target: ModelId) -> Allowed {
    let range = battle.board.gap(model, target);
    refuse_if(
        range > SPELL_RANGE,
        Refusal::OutOfRange {
            range,
            reach: SPELL_RANGE,
        },
    )
}

/// Whether an orb or an illusion turns a hit aside.
pub fn is_warded(cx: &mut Game, victim: ModelId, is_shot: bool, spread: Spread) -> Step<bool> {
    Ok((is_shot && mystics::orb_deflects(cx, victim)?)
        || (spread == Spread::OneModel && tattoos::illusion_fools(cx, victim)?))
}

/// Before the Armor Test.
pub fn when_hit(cx: &mut Game, victim: ModelId, by: Blame) -> Step {
    tattoos::try_to_wake(cx, victim)?;
    neo_soviets::check_tank(cx, victim, by)
}

/// While the model is still on the table.
pub fn when_removed(cx: &mut Game, model: ModelId, fate: Fate, by: Blame) {
    if let Some(killer) = by.filter(|_| fate == Fate::Killed) {
        growlers::enrage_mommas(cx, model, killer);
    }
}
