//! The weapons and gear that a model carries, and the state that they are in.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Fighter;
use crate::rules::sarcophagus::lists::{
    Gear, Harm, Mode, Part, Tag, Trait, Use, Weapon, WeaponKind,
};
use crate::rules::sarcophagus::traits;
use crate::table::Length;

/// A weapon's place in its bearer's loadout.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Slot(usize);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Carried {
    pub weapon: Arc<Weapon>,
    pub is_held: bool,
    /// Which of the weapon's modes is loaded.
    pub mode: usize,
    /// The AP of reloading that it needs before it fires again.
    pub reloading: i32,
    /// The AP of cooling that it needs.
    pub heat: i32,
    pub is_spent: bool,
    /// These three count from the start of its bearer's activation.
    pub uses: i32,
    pub deadly_rerolls: i32,
    pub precise_rerolls: i32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packed {
    pub gear: Arc<Gear>,
    pub charges_used: i32,
}

impl Carried {
    fn stowed(weapon: Arc<Weapon>) -> Self {
        Self {
            weapon,
            is_held: false,
            mode: 0,
            reloading: 0,
            heat: 0,
            is_spent: false,
            uses: 0,
            deadly_rerolls: 0,
            precise_rerolls: 0,
        }
    }

    /// The mode as the armory prints it, whoever holds the weapon.
    pub fn printed(&self) -> &Mode {
        &self.weapon.modes[self.mode]
    }

    pub fn is_gun(&self) -> bool {
        self.weapon.kind == WeaponKind::Gun
    }
}

impl std::ops::Index<Slot> for Fighter {
    type Output = Carried;

    fn index(&self, slot: Slot) -> &Carried {
        &self.weapons[slot.0]
    }
}

impl std::ops::IndexMut<Slot> for Fighter {
    fn index_mut(&mut self, slot: Slot) -> &mut Carried {
        &mut self.weapons[slot.0]
    }
}

impl Fighter {
    pub fn equip<'a>(
        &mut self,
        weapons: impl Iterator<Item = &'a Weapon>,
        gear: impl Iterator<Item = &'a Gear>,
    ) {
        for weapon in weapons {
            // A Twinned profile is a pair by itself, and each half keeps its own count.
            let copies = 1 + usize::from(weapon.modes[0].has(Tag::Twinned));
            let copies = std::iter::repeat_n(Carried::stowed(Arc::new(weapon.clone())), copies);
            self.weapons.extend(copies);
        }
        gear.for_each(|gear| self.pack(gear));
        self.take_up_arms();
    }

    pub fn stow(&mut self, weapon: Arc<Weapon>) {
        self.weapons.push(Carried::stowed(weapon));
    }

    pub fn has_sound_kit(&self) -> bool {
        let has_its_mode = |carried: &Carried| carried.mode < carried.weapon.modes.len();
        self.weapons.iter().all(has_its_mode)
    }

    pub fn is_gun(&self, slot: Slot) -> bool {
        self[slot].is_gun()
    }

    /// A melee weapon, or its fists.
    pub fn is_blade(&self, slot: Slot) -> bool {
        !self[slot].is_gun()
    }

    pub fn names_of(&self, slots: &[Slot]) -> String {
        let names: Vec<_> = slots
            .iter()
            .map(|&slot| self[slot].weapon.name.as_str())
            .collect();
        if names.is_empty() {
            "nothing".to_owned()
        } else {
            names.join(", ")
        }
    }

    pub fn pack(&mut self, gear: &Gear) {
        self.gear.push(Packed {
            gear: Arc::new(gear.clone()),
            charges_used: 0,
        });
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> + Clone + use<> {
        (0..self.weapons.len()).map(Slot)
    }

    /// The weapon as this model wields it.
    pub fn mode(&self, slot: Slot) -> Cow<'_, Mode> {
        let mut mode = Cow::Borrowed(self[slot].printed());
        if self[slot].weapon.kind == WeaponKind::Unarmed {
            let (fists, size) = (mode.to_mut(), self.profile.size.steps());
            fists.damage = fists.damage + size;
            fists.negation += size;
            if self.felt_harm(Part::Arms) == Harm::Destroyed {
                fists.rof = 1;
            }
        }
        let fixed_reach = mode.rating(Tag::Bayonet);
        let is_long_gun = |it: &Carried| it.is_held && it.is_gun() && it.weapon.weight >= 2;
        if fixed_reach > 0 && self.weapons.iter().any(is_long_gun) {
            mode.to_mut().range = Length::inches(fixed_reach);
        }
        traits::reshape(self, slot, &mut mode);
        mode
    }

    /// Held or needing no hand, and not lost.
    pub fn is_ready(&self, slot: Slot) -> bool {
        let is_lost = |tag: &Tag| match *tag {
            Tag::LostWithTorso(harm) => self.harm(Part::Torso) >= harm,
            _ => false,
        };
        let carried = &self[slot];
        (carried.is_held || !self.needs_a_hand(slot))
            && !carried.is_spent
            && !carried.printed().tags.iter().any(is_lost)
    }

    pub fn ready_slots(&self) -> impl Iterator<Item = Slot> + Clone + '_ {
        self.slots().filter(|&slot| self.is_ready(slot))
    }

    /// Whether the weapon can be used while engaged.
    pub fn fights_close_with(&self, slot: Slot) -> bool {
        !self[slot].is_gun() || self[slot].printed().has(Tag::Cqc) || self.has(Trait::BigBoss)
    }

    /// The longest reach of its ready melee weapons and its fists.
    pub fn reach(&self) -> Length {
        let blades = self.ready_slots().filter(|&slot| !self[slot].is_gun());
        blades
            .map(|slot| self.mode(slot).range)
            .max()
            .unwrap_or_default()
    }

    /// The ready weapons that it attacks with by choice, each kind once and the least used of it.
    pub fn choice_of_weapons(&self) -> Vec<Slot> {
        let is_chosen = |slot: Slot| {
            let mode = self[slot].printed();
            !mode.has(Tag::Flak) && !mode.has(Tag::DeathBurst)
        };
        let wear = |slot: Slot| {
            (
                self[slot].reloading + self[slot].heat,
                self[slot].uses,
                slot,
            )
        };
        let is_best = |slot: Slot| {
            let mut alike = self
                .ready_slots()
                .filter(|&it| self[it].weapon.id == self[slot].weapon.id);
            alike.all(|other| wear(slot) <= wear(other))
        };
        self.ready_slots()
            .filter(|&slot| is_chosen(slot) && is_best(slot))
            .collect()
    }

    /// A ready weapon with this tag.
    pub fn wielding(&self, tag: Tag) -> Option<Slot> {
        self.ready_slots()
            .find(|&slot| self[slot].printed().has(tag))
    }

    /// The greatest x of this tag among its ready weapons.
    pub fn wielded_rating(&self, tag: fn(i32) -> Tag) -> i32 {
        let ratings = self
            .ready_slots()
            .map(|slot| self[slot].printed().rating(tag));
        ratings.max().unwrap_or(0)
    }

    /// Another ready weapon just like this one.
    pub fn twin_of(&self, slot: Slot) -> Option<Slot> {
        let is_alike = |other: Slot| self[other].printed() == self[slot].printed();
        let is_twin =
            |&other: &Slot| self[other].weapon.id == self[slot].weapon.id && is_alike(other);
        self.ready_slots()
            .filter(|&other| other != slot)
            .find(is_twin)
    }

    pub fn main_gun(&self) -> Option<Slot> {
        self.slots().find(|&slot| self[slot].is_gun())
    }

    pub fn fists(&self) -> Option<Slot> {
        self.slots()
            .find(|&slot| self[slot].weapon.kind == WeaponKind::Unarmed)
    }

    pub fn carries(&self, does: &Use) -> bool {
        self.gear.iter().any(|packed| packed.gear.does == *does)
    }

    /// Attachments are fitted to the main gun.
    pub fn is_fitted_with(&self, slot: Slot, attachment: &Use) -> bool {
        self.carries(attachment) && self.main_gun() == Some(slot)
    }

    pub fn sight_bonus(&self, slot: Slot) -> i32 {
        let bonuses = self
            .gear
            .iter()
            .filter_map(|packed| match packed.gear.does {
                Use::Sight(bonus) if self.main_gun() == Some(slot) => Some(bonus),
                _ => None,
            });
        bonuses.max().unwrap_or(0)
    }

    pub fn charges_left(&self, packed: &Packed) -> i32 {
        let full = 1 + i32::from(self.has(Trait::SecretStash));
        i32::from(packed.gear.does.has_charges()) * (full - packed.charges_used).max(0)
    }

    /// One of each kind of gear that it could still use.
    pub fn charged_gear(&self) -> Vec<Arc<Gear>> {
        let mut kinds: Vec<Arc<Gear>> = Vec::new();
        for packed in &self.gear {
            if self.charges_left(packed) > 0 && !kinds.contains(&packed.gear) {
                kinds.push(Arc::clone(&packed.gear));
            }
        }
        kinds
    }

    pub fn use_charge(&mut self, gear: &Gear) {
        let is_charged = |packed: &Packed| *packed.gear == *gear && self.charges_left(packed) > 0;
        if let Some(place) = self.gear.iter().position(is_charged) {
            self.gear[place].charges_used += 1;
        }
    }
}
