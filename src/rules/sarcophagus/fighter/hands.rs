//! What a model can hold at once.

use super::{Fighter, Slot};
use crate::rules::sarcophagus::lists::{Harm, Nature, Part, Tag, Trait, WeaponKind};

/// How some weapons sit in a model's hands.
struct Grip {
    /// Each weapon that takes a hand, with how many it wants.
    wants: Vec<(Slot, i32)>,
    /// Those held in fewer hands than they were made for.
    strained: Vec<Slot>,
    hands: i32,
}

impl Grip {
    fn shortfall(&self) -> i32 {
        (self.wants.iter().map(|(_, hands)| hands).sum::<i32>() - self.hands).max(0)
    }

    /// A lone weapon can always be held, however awkwardly.
    fn is_possible(&self) -> bool {
        self.shortfall() == 0 || self.wants.len() == 1
    }

    fn is_easy(&self) -> bool {
        self.shortfall() == 0 && self.strained.is_empty()
    }

    /// Frees a hand from one weapon that `suits`, if hands are short, and says whether it did.
    fn strain(&mut self, suits: fn(i32) -> bool) -> bool {
        let is_short = self.shortfall() > 0;
        let is_open =
            |(slot, hands): &&mut (Slot, i32)| suits(*hands) && !self.strained.contains(slot);
        let Some((slot, hands)) = self.wants.iter_mut().find(is_open).filter(|_| is_short) else {
            return false;
        };
        *hands -= 1;
        self.strained.push(*slot);
        true
    }
}

impl Fighter {
    pub fn hands(&self) -> i32 {
        let is_maimed = self.felt_harm(Part::Arms) == Harm::Destroyed;
        2 + i32::from(self.has(Trait::SentinelFrame)) - i32::from(is_maimed)
    }

    pub fn needs_a_hand(&self, slot: Slot) -> bool {
        self[slot].weapon.weight > 0
            && !self.is_by_nature(Nature::BuiltInWeapons)
            && !self[slot].printed().has(Tag::Mounted)
    }

    pub fn held(&self) -> Vec<Slot> {
        self.slots().filter(|&slot| self[slot].is_held).collect()
    }

    pub fn hold(&mut self, slots: &[Slot]) {
        for slot in self.slots() {
            self[slot].is_held = slots.contains(&slot);
        }
    }

    /// Takes up the first weapon, and each further one that fits without strain.
    pub fn take_up_arms(&mut self) {
        let mut held = Vec::new();
        for slot in self.slots().filter(|&slot| self.needs_a_hand(slot)) {
            held.push(slot);
            if held.len() > 1 && !self.grip(&held).is_easy() {
                held.pop();
            }
        }
        self.hold(&held);
    }

    /// Stows what it no longer has the hands for.
    pub fn loosen_grip(&mut self) {
        let mut held = self.held();
        while !self.grip(&held).is_possible() {
            held.pop();
        }
        self.hold(&held);
    }

    /// The other ways of filling its hands that are worth a SWAP.
    pub fn other_holds(&self) -> Vec<Vec<Slot>> {
        let mut holds = vec![Vec::new()];
        for slot in self.slots().filter(|&slot| self.needs_a_hand(slot)) {
            let larger = holds.iter().map(|hold| [hold.as_slice(), &[slot]].concat());
            let larger: Vec<_> = larger
                .filter(|hold| self.grip(hold).is_possible())
                .collect();
            holds.extend(larger);
        }
        let is_bettered = |hold: &Vec<Slot>| {
            let includes = |other: &Vec<Slot>| hold.iter().all(|slot| other.contains(slot));
            let mut larger = holds.iter().filter(|other| other.len() > hold.len());
            larger.any(|other| includes(other) && self.grip(other).is_easy())
        };
        let held = self.held();
        let others = holds
            .iter()
            .filter(|&hold| *hold != held && !is_bettered(hold));
        others.cloned().collect()
    }

    /// Whether it holds this weapon in too few hands, by strength.
    pub fn is_straining(&self, slot: Slot) -> bool {
        (self.has(Trait::BestialStrength) || self.has(Trait::Strapping))
            && self.grip(&self.held()).strained.contains(&slot)
    }

    /// The WGT that it holds beyond its hands.
    pub fn excess_weight(&self) -> i32 {
        let held = self.weapons.iter().filter(|carried| carried.is_held);
        let weight: i32 = held.map(|carried| carried.weapon.weight).sum();
        if weight <= self.hands() || (weight >= 3 && self.has(Trait::Packmule)) {
            return 0;
        }
        self.grip(&self.held()).shortfall()
    }

    /// Two melee weapons in hand.
    pub fn has_guard(&self) -> bool {
        let held = self.weapons.iter().filter(|carried| carried.is_held);
        let blades = held.filter(|carried| {
            carried.weapon.kind == WeaponKind::Melee
                || (self.has(Trait::Swashbuckler) && carried.printed().has(Tag::Cqc))
        });
        blades.count() >= 2
    }

    fn grip(&self, slots: &[Slot]) -> Grip {
        let most = if self.has(Trait::Bulwark) {
            1
        } else {
            i32::MAX
        };
        let want = |&slot: &Slot| (slot, self[slot].weapon.weight.min(most));
        let mut grip = Grip {
            wants: slots.iter().map(want).collect(),
            strained: Vec::new(),
            hands: self.hands(),
        };
        if self.has(Trait::SentinelFrame) {
            grip.wants.sort_by_key(|&(_, hands)| hands);
            grip.wants.pop();
        }
        if self.has(Trait::BestialStrength) {
            grip.strain(|hands| hands == 2);
        }
        while self.has(Trait::Strapping) && grip.strain(|hands| hands >= 2) {}
        grip
    }
}
