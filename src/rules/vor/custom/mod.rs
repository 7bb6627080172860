//! Custom force creation: a race of the player's own becomes a force list like any other.

mod attacks;
mod tables;
mod units;

use serde::Deserialize;

use self::attacks::{AttackDesign, Priced};
use self::units::{InfantryDesign, Role, VehicleDesign};
use super::force_lists::{
    Allowance, Choice, Effect, Entry, Faction, Limit, Quota, UnitType, Upgrade,
};
use crate::force::{Bill, Points};
use crate::id::Id;

const LEAST_PRICE: Points = Points(5);
const UNARMED_REBATE: Points = Points(-3);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Race {
    name: String,
    infantry: Vec<InfantryDesign>,
    #[serde(default)]
    vehicles: Vec<VehicleDesign>,
}

impl Race {
    /// Whatever is against the rules of design is noted on the bill.
    pub fn force_list(&self, bill: &mut Bill) -> Faction {
        let mut list = Faction {
            name: self.name.clone(),
            ..Faction::default()
        };
        for design in &self.infantry {
            add_infantry(&mut list, design, bill);
        }
        for design in &self.vehicles {
            add_vehicle(&mut list, design, bill);
        }
        list.limits = self.limits(&list.models, bill);
        list
    }

    fn limits(&self, entries: &[Entry], bill: &mut Bill) -> Vec<Limit> {
        let in_role = |wanted: fn(Role) -> bool| -> Vec<Id> {
            let designs = self.infantry.iter().zip(entries);
            designs
                .filter(|it| wanted(it.0.role))
                .map(|it| it.1.id.clone())
                .collect()
        };
        let leaders = in_role(|role| role == Role::Leader);
        let basic = in_role(|role| matches!(role, Role::Basic(_)));
        let elite = in_role(|role| matches!(role, Role::Elite(_)));
        let individuals = in_role(|role| role == Role::Individual);
        let vehicles = entries.iter().filter(|it| it.vehicle.is_some());
        let vehicles: Vec<_> = vehicles.map(|it| it.id.clone()).collect();

        for (kind, types, most) in [
            ("leader", &leaders, 1),
            ("basic squad", &basic, 3),
            ("elite squad", &elite, 3),
            ("individual", &individuals, 2),
            ("vehicle", &vehicles, 3),
        ] {
            if types.len() > most {
                bill.fault(format!(
                    "the race has {} types of {kind}, and may have {most}",
                    types.len()
                ));
            }
        }
        let per_basic_squad = Allowance::PerUnit {
            of: basic,
            each: 1,
            plus: 0,
        };
        vec![
            Limit::Units {
                of: leaders,
                most: Allowance::Fixed(1),
            },
            Limit::Units {
                of: elite,
                most: per_basic_squad,
            },
            Limit::Units {
                of: individuals,
                most: Allowance::PerSquads(1),
            },
            Limit::Models {
                of: vehicles,
                most: Allowance::PerSquads(1),
            },
        ]
    }
}

fn add_infantry(list: &mut Faction, design: &InfantryDesign, bill: &mut Bill) {
    let mut entry = design.entry(bill);
    let attacks = arm(list, &mut entry, &design.attacks, bill);
    if let Some(rule) = design.role.overloaded_by(&attacks) {
        bill.fault(format!("{}: {rule}", entry.name));
    }
    let is_basic = matches!(design.role, Role::Basic(_));
    let specialist = design.specialist.as_ref().map(|it| it.price(&entry, bill));
    let special_id = specialist.as_ref().map(|it| it.weapon.id.clone());

    let mut quotas = Vec::new();
    if is_basic {
        quotas.extend(entry.options.iter().map(|shared| Quota::AllOrNone {
            of: shared.id.clone(),
            except: special_id.clone(),
        }));
        quotas.extend(special_id.map(Quota::One));
    } else if specialist.is_some() {
        bill.fault(format!(
            "{}: only a basic squad has a specialist",
            entry.name
        ));
    }
    if let Some(attack) = &specialist {
        offer(list, &mut entry, attack, bill);
    }
    if design.role.size().1 > 1 {
        let of = entry.options.iter().map(|it| it.id.clone()).collect();
        entry.choices.push(Choice { most: 1, of });
    }
    if attacks.is_empty() && specialist.is_none() {
        entry
            .breakdown
            .push(("no attack options".into(), UNARMED_REBATE));
    }
    enlist(list, entry, design.role.size(), quotas, bill);
}

fn add_vehicle(list: &mut Faction, design: &VehicleDesign, bill: &mut Bill) {
    let mut entry = design.entry(bill);
    let attacks = arm(list, &mut entry, &design.attacks, bill);
    if let Some(rule) = design.overloaded_by(&attacks) {
        bill.fault(format!("{}: {rule}", entry.name));
    }
    enlist(list, entry, (1, 3), Vec::new(), bill);
}

/// The primary attack is part of the model, and the others are its options.
fn arm(
    list: &mut Faction,
    entry: &mut Entry,
    designs: &[AttackDesign],
    bill: &mut Bill,
) -> Vec<Priced> {
    let attacks: Vec<_> = designs.iter().map(|it| it.price(entry, bill)).collect();
    if let Some((primary, others)) = attacks.split_first() {
        entry.weapons.push(stock(list, entry, primary, bill));
        let part = format!("{}, primary", primary.weapon.name);
        entry.breakdown.push((part, primary.as_primary()));
        for attack in others {
            offer(list, entry, attack, bill);
        }
    }
    attacks
}

fn offer(list: &mut Faction, entry: &mut Entry, attack: &Priced, bill: &mut Bill) {
    let key = stock(list, entry, attack, bill);
    entry.options.push(Upgrade {
        id: attack.weapon.id.clone(),
        points: attack.as_option(),
        effects: vec![Effect::Gain(key)],
        needs: Vec::new(),
    });
}

/// Two models may have attacks of one name and different figures, so the key names both.
fn stock(list: &mut Faction, wielder: &Entry, attack: &Priced, bill: &mut Bill) -> Id {
    let weapon = &attack.weapon;
    let key = Id::new(&format!("{} {}", wielder.id, weapon.id));
    let taken = list.weapons.insert(key.clone(), weapon.clone()).is_some();
    if taken || !is_typable(&weapon.id) || weapon.id.as_str() == "unarmed" {
        let (model, attack) = (&wielder.name, &weapon.name);
        bill.fault(format!(
            "{model}: the attack `{attack}` needs a name of its own, in letters and digits"
        ));
    }
    key
}

/// Whether the id can stand in a model spec and in a command.
fn is_typable(id: &Id) -> bool {
    let text = id.as_str();
    text.starts_with(char::is_alphabetic) && text.chars().all(|c| c.is_alphanumeric() || c == '-')
}

fn enlist(
    list: &mut Faction,
    mut entry: Entry,
    size: (usize, usize),
    quotas: Vec<Quota>,
    bill: &mut Bill,
) {
    let sum: Points = entry.breakdown.iter().map(|part| part.1).sum();
    if sum < LEAST_PRICE {
        entry
            .breakdown
            .push(("up to the least price".into(), LEAST_PRICE - sum));
    }
    entry.points = sum.max(LEAST_PRICE);
    if !is_typable(&entry.id) || list.models.iter().any(|other| other.id == entry.id) {
        bill.fault(format!(
            "the model `{}` needs a name of its own, in letters and digits",
            entry.name
        ));
    }
    list.units.push(UnitType {
        name: entry.name.clone(),
        model: entry.id.clone(),
        size,
        leader: None,
        quotas,
    });
    list.models.push(entry);
}
