//! Building a warband: what it costs, and whether it is legal.

mod recruit;

use super::fighter::Fighter;
use super::lists::{Class, Entry, Item, License, Lists};
use crate::force::{Bill, Force, ModelSpec};
use crate::id::{Id, Unknown};

pub use recruit::{GIFT_PER_LEVEL, Recruit, TOP_LEVEL};

/// The force file's field for items that nobody carries.
pub const WARCHEST: &str = "warchest";

pub const SIZES: std::ops::RangeInclusive<usize> = 9..=16;
const LEAST_CORE: usize = 4;
const MOST_OF_ONE_SPECIALIST: usize = 3;
const MOST_COUNTED_AS_CORE: usize = 2;

/// The models of each of a force's entries, as far as they are known, and its bill.
pub fn muster<'a>(lists: &'a Lists, force: &Force) -> (Vec<Vec<Recruit<'a>>>, Bill) {
    let mut bill = Bill::default();
    if let Err(unknown) = lists.faction(&force.faction) {
        bill.fault(unknown);
    }
    let mut units = Vec::new();
    for unit in &force.units {
        let specs = unit.models.iter();
        units.push(
            specs
                .flat_map(|spec| hire(lists, spec, force, &mut bill))
                .collect(),
        );
    }
    stock_warchest(lists, force, &mut bill);

    let recruits = || units.iter().flatten();
    let entries: Vec<_> = recruits().map(|recruit: &Recruit| recruit.entry).collect();
    check_ranks(&entries, &mut bill);
    check_elites(&entries, &mut bill);
    for &item in recruits().flat_map(|recruit| &recruit.purchases) {
        check_license(item, &entries, &mut bill);
    }
    (units, bill)
}

/// One model outside any warband, or what is wrong with its spec.
pub fn lone_fighter(lists: &Lists, spec: &ModelSpec) -> Result<Fighter, String> {
    let mut bill = Bill::default();
    let recruit = Recruit::new(lists, spec, &mut bill).map_err(|unknown| unknown.to_string())?;
    if bill.is_legal() {
        Ok(recruit.enlist())
    } else {
        Err(bill.problems.join("; "))
    }
}

/// Which limit on Specialists and Elites one more model would break.
pub fn objection_to_adding(entries: &[&Entry], new: &Entry) -> Option<String> {
    if new.class == Class::Specialist && count_of(entries, &new.id) >= MOST_OF_ONE_SPECIALIST {
        return Some(format!(
            "a warband has at most {MOST_OF_ONE_SPECIALIST} of a Specialist"
        ));
    }
    let mut bill = Bill::default();
    if new.class == Class::Elite {
        check_elites(&[entries, &[new]].concat(), &mut bill);
    }
    bill.problems.pop()
}

/// One model, as the list prints it.
pub fn plain(model: &Id) -> ModelSpec {
    ModelSpec {
        count: 1,
        model: model.clone(),
        options: Vec::new(),
    }
}

fn hire<'a>(
    lists: &'a Lists,
    spec: &ModelSpec,
    force: &Force,
    bill: &mut Bill,
) -> Vec<Recruit<'a>> {
    let recruit = match Recruit::new(lists, spec, bill) {
        Ok(recruit) => recruit,
        Err(unknown) => {
            bill.fault(unknown);
            return Vec::new();
        }
    };
    let name = &recruit.entry.name;
    match lists.faction_of(recruit.entry) {
        None => bill.fault(format!("{name} is not for hire")),
        Some(own) if *own != force.faction => bill.fault(format!("{name} serves only `{own}`")),
        Some(_) => {}
    }
    bill.charge(spec.to_string(), recruit.cost() * spec.count.into());
    vec![recruit; spec.count.into()]
}

fn stock_warchest(lists: &Lists, force: &Force, bill: &mut Bill) {
    let ids = force.extra::<Vec<Id>>(WARCHEST);
    let ids = ids.map_err(|bad| bill.fault(bad)).ok().flatten();
    for id in ids.unwrap_or_default() {
        let Some((_, sale)) = lists.wares().find(|(item, _)| *item.id() == id) else {
            let known = lists.wares().map(|(item, _)| item.id());
            bill.fault(Unknown::new("item", id.as_str(), known));
            continue;
        };
        if !sale.to.contains(&force.faction) {
            bill.fault(format!("`{id}` is not in the warband's armory"));
        }
        bill.charge(format!("warchest: {id}"), sale.price);
    }
}

fn of_class<'a>(entries: &[&'a Entry], class: Class) -> Vec<&'a Entry> {
    let entries = entries.iter().copied();
    entries.filter(|entry| entry.class == class).collect()
}

fn count_of(entries: &[&Entry], id: &Id) -> usize {
    entries.iter().filter(|entry| entry.id == *id).count()
}

fn check_ranks(entries: &[&Entry], bill: &mut Bill) {
    if !SIZES.contains(&entries.len()) {
        let (least, most, count) = (SIZES.start(), SIZES.end(), entries.len());
        bill.fault(format!(
            "a warband has {least} to {most} models, not {count}"
        ));
    }
    let leaders = of_class(entries, Class::Leader);
    if leaders.len() != 1 {
        bill.fault(format!("a warband has one Leader, not {}", leaders.len()));
    }

    let mut specialists = of_class(entries, Class::Specialist);
    let may_count = leaders
        .first()
        .map_or(&[][..], |it| &it.hiring.counts_as_core);
    let counted = count_as_core(&mut specialists, may_count);
    let core = of_class(entries, Class::Core).len() + counted;
    let core = core + of_class(entries, Class::Chaff).len() / 2;
    if core < LEAST_CORE {
        bill.fault(format!(
            "a warband needs {LEAST_CORE} Core, with two Chaff counting as one; it has {core}"
        ));
    }
    for specialist in &specialists {
        if count_of(&specialists, &specialist.id) > MOST_OF_ONE_SPECIALIST {
            let name = &specialist.name;
            bill.fault(format!(
                "at most {MOST_OF_ONE_SPECIALIST} of a Specialist: too many {name}"
            ));
        }
    }
}

/// Takes from the most numerous type first, which is the way that helps most.
fn count_as_core(specialists: &mut Vec<&Entry>, types: &[Id]) -> usize {
    for counted in 0..MOST_COUNTED_AS_CORE {
        let commonest = types.iter().max_by_key(|id| count_of(specialists, id));
        match specialists
            .iter()
            .position(|entry| Some(&entry.id) == commonest)
        {
            Some(place) => specialists.remove(place),
            None => return counted,
        };
    }
    MOST_COUNTED_AS_CORE
}

fn check_elites(entries: &[&Entry], bill: &mut Bill) {
    let elites = of_class(entries, Class::Elite);
    let extra = entries.iter().map(|entry| entry.hiring.extra_elites).max();
    let most = 1 + extra.unwrap_or(0);
    if elites.len() > most {
        let count = elites.len();
        bill.fault(format!("this warband may have {most} Elite, not {count}"));
    }
    for elite in &elites {
        if elites.len() <= most && count_of(&elites, &elite.id) > 1 {
            bill.fault(format!(
                "two Elites must differ, but both are {}",
                elite.name
            ));
        }
        if let Some(leader) = &elite.hiring.needs_leader
            && count_of(entries, leader) == 0
        {
            bill.fault(format!("{} serves only under `{leader}`", elite.name));
        }
    }
}

fn check_license(item: Item, entries: &[&Entry], bill: &mut Bill) {
    if let Some(License::Warband(needed)) = item.sale().and_then(|sale| sale.license)
        && !entries.iter().any(|entry| entry.traits.contains(&needed))
    {
        bill.fault(format!(
            "`{}` needs a {} in the warband",
            item.id(),
            needed.name()
        ));
    }
}
