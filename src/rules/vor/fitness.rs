//! What keeps a model from moving or from using a weapon.

use super::attack::Circumstances;
use super::battle::Battle;
use super::battle_terrain::Effect;
use super::refusal::Refusal;
use super::state::{Order, Slot, Status};
use super::weapon::{Delivery, Trait};
use crate::engine::ModelId;

pub type Allowed = Result<(), Refusal>;

pub fn refuse_if(refused: bool, refusal: Refusal) -> Allowed {
    if refused { Err(refusal) } else { Ok(()) }
}

impl Battle {
    /// On its feet, and in its right mind.
    pub fn may_act(&self, model: ModelId) -> Allowed {
        let shoots_lying = self.is(model, Status::Holding);
        refuse_if(self.is(model, Status::Hypnotized), Refusal::Hypnotized)?;
        refuse_if(self.is(model, Status::Stalled), Refusal::Stalled)?;
        refuse_if(
            self.is(model, Status::Prone) && !shoots_lying,
            Refusal::Prone,
        )
    }

    /// For whatever is neither a move nor a shot.
    pub fn free_of_orders(&self, model: ModelId) -> Allowed {
        self.unit_turn(model)
            .order
            .map_or(Ok(()), |order| Err(Refusal::UnderOrder(order)))
    }

    /// For an ability that is neither a move nor a weapon.
    pub fn may_spend(&self, model: ModelId, cost: i32) -> Allowed {
        self.may_act(model)?;
        self.free_of_orders(model)?;
        Refusal::afford(cost, self.model(model).mp)
    }

    pub fn may_use_legs(&self, model: ModelId) -> Allowed {
        let order = Order::FireFireFire;
        refuse_if(self.is(model, Status::Hypnotized), Refusal::Hypnotized)?;
        refuse_if(
            self.unit_turn(model).order == Some(order),
            Refusal::UnderOrder(order),
        )
    }

    /// Whether it can set off at all. The way is another matter.
    pub fn may_move(&self, model: ModelId) -> Allowed {
        self.may_act(model)?;
        self.may_use_legs(model)?;
        refuse_if(self.is(model, Status::Dizzy), Refusal::Dizzy)?;
        refuse_if(self.is(model, Status::Immobile), Refusal::Immobile)?;
        refuse_if(self.is_held_in_melee(model), Refusal::Engaged)?;
        Refusal::afford(1, self.legs(model))
    }

    /// Vehicles hold nobody, and nobody holds them.
    pub fn is_held_in_melee(&self, model: ModelId) -> bool {
        self.profile(model).is_infantry()
            && !self.is(model, Status::Disengaged)
            && self
                .opponents(model)
                .any(|enemy| self.profile(enemy).is_infantry())
    }

    /// All but its cost and its target.
    pub fn may_wield(&self, model: ModelId, slot: Slot) -> Allowed {
        let (weapon, state) = (self.weapon(model, slot), self.model(model));
        self.may_act(model)?;
        refuse_if(state.is(Status::Lost(slot)), Refusal::WeaponLost)?;
        refuse_if(state.is(Status::Carrying), Refusal::Carrying)?;
        if !(weapon.is_gun() && self.unit_turn(model).order == Some(Order::FireFireFire)) {
            self.free_of_orders(model)?;
        }
        let used = state.count(Status::Used(slot));
        if weapon.is_gun() && !self.profile(model).is_infantry() {
            refuse_if(state.is(Status::Fumbled), Refusal::Fumbled)?;
            refuse_if(used > 0, Refusal::UsedUp(1))?;
            let has_fired = self.guns_fired(model) > 0;
            return refuse_if(
                has_fired && !self.may_fire_every_weapon(model),
                Refusal::OneWeaponOnly,
            );
        }
        if let Some(most) = weapon.uses {
            refuse_if(used >= most.into(), Refusal::UsedUp(most))?;
        }
        let forged_out = state.count(Status::Forged) >= self.profile(model).circle().into();
        refuse_if(
            weapon.delivery == Delivery::SoulForge && forged_out,
            Refusal::SpentForTheGame,
        )?;

        let is_exclusive = |slot| self.weapon(model, slot).is(Trait::Exclusive);
        let clashes = |other| other != slot && (is_exclusive(slot) || is_exclusive(other));
        refuse_if(state.used().any(clashes), Refusal::ExclusiveWeapon)
    }

    pub fn guns_fired(&self, model: ModelId) -> usize {
        let used = self.model(model).used();
        used.filter(|&slot| self.weapon(model, slot).is_gun())
            .count()
    }

    pub fn may_fire_every_weapon(&self, vehicle: ModelId) -> bool {
        !self.is(vehicle, Status::Holding) && 2 * self.model(vehicle).spent <= self.full_mp(vehicle)
    }

    /// Adds what hampers every attack of this model's.
    pub fn hinder(&self, model: ModelId, at: &mut Circumstances) {
        let state = self.model(model);
        at.hindrances.push((-state.count(Status::Dizzy), "vertigo"));
        at.hindrances
            .push((-2 * state.count(Status::Haywire), "haywire"));
        at.fumbles_on_nine |= self.under(Effect::InfestedGround);
    }
}
