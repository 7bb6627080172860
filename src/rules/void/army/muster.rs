//! Building an army: what a force costs, and which rules of the lists it breaks.

use super::lists::{Army, Entry, Listing, Lists, Structure, Upgrade};
use crate::force::{Bill, Force, ForceUnit, ModelSpec};
use crate::rules::void::profile::{Profile, Role, Special};

/// A unit that is ready for the table, its leader first.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mustered {
    pub name: String,
    pub models: Vec<Profile>,
}

/// One model, or one whole team, as it was paid for.
#[derive(Clone)]
struct Purchase<'a> {
    listing: Listing<'a>,
    models: Vec<Profile>,
}

impl Purchase<'_> {
    fn profile(&self) -> &Profile {
        &self.models[0]
    }

    fn is_individual(&self) -> bool {
        self.listing.row.role == Role::Individual
    }
}

pub fn muster(lists: &Lists, force: &Force) -> (Vec<Mustered>, Bill) {
    let mut bill = Bill::default();
    let army = lists.army(&force.faction);
    let army = army.map_err(|unknown| bill.fault(unknown)).ok();
    let mut units = Vec::new();
    let mut purchases = Vec::new();
    for unit in &force.units {
        let specs = unit.models.iter();
        let bought: Vec<_> = specs
            .flat_map(|spec| buy(lists, spec, army, &mut bill))
            .collect();
        let name = name_of(unit, &bought);
        bill.charge(&name, bought.iter().map(|it| it.profile().cost).sum());
        if unit.models.is_empty() {
            bill.fault("a unit needs at least one model");
        }
        for problem in unit_problems(&bought) {
            bill.fault(format_args!("{name}: {problem}"));
        }
        let mut models: Vec<_> = bought.iter().flat_map(|it| it.models.clone()).collect();
        models.sort_by_key(|model| !matches!(model.role, Role::Leader | Role::Gun));
        units.push(Mustered { name, models });
        purchases.push(bought);
    }
    check_army(&purchases, &mut bill);
    (units, bill)
}

fn buy<'a>(
    lists: &'a Lists,
    spec: &ModelSpec,
    army: Option<&Army>,
    bill: &mut Bill,
) -> Vec<Purchase<'a>> {
    let Ok(listing) = lists
        .find(&spec.model, army)
        .map_err(|unknown| bill.fault(unknown))
    else {
        return Vec::new();
    };
    let name = &listing.row.name;
    if let Some(army) = army.filter(|army| !listing.is_open_to(army)) {
        bill.fault(format_args!("a {} army cannot take {name}", army.name));
    }
    let mut upgrades: Vec<&Upgrade> = Vec::new();
    for option in &spec.options {
        match listing.upgrade(option) {
            Ok(_) if upgrades.iter().any(|taken| taken.id == *option) => {
                bill.fault(format_args!("{name} takes `{option}` twice"));
            }
            Ok(upgrade) => upgrades.push(upgrade),
            Err(unknown) => bill.fault(format_args!("{name}: {unknown}")),
        }
    }
    let Ok(models) = listing
        .models(&upgrades)
        .map_err(|unknown| bill.fault(unknown))
    else {
        return Vec::new();
    };
    let powers = models[0].powers_to_choose();
    if powers > 0 && upgrades.len() != powers {
        let chosen = upgrades.len();
        bill.fault(format_args!(
            "{name} needs exactly {powers} powers, not {chosen}"
        ));
    }
    vec![Purchase { listing, models }; spec.count.into()]
}

/// The entry of the squad that the models make up; none if all are individuals.
fn squad_entry<'a>(bought: &[Purchase<'a>]) -> Option<&'a Entry> {
    let trooper = bought.iter().find(|it| !it.is_individual());
    trooper.map(|it| it.listing.entry)
}

fn name_of(unit: &ForceUnit, bought: &[Purchase]) -> String {
    let entry = squad_entry(bought).or(bought.first().map(|it| it.listing.entry));
    let printed = entry.map_or("Unknown unit", |entry| &entry.name);
    unit.name.as_deref().unwrap_or(printed).to_owned()
}

fn unit_problems(bought: &[Purchase]) -> Vec<String> {
    let Some(entry) = squad_entry(bought) else {
        let crowd = "individuals stand alone or join a squad; give each a unit of its own";
        return Vec::from_iter((bought.len() > 1).then(|| crowd.to_owned()));
    };
    let mut problems = strangers(entry, bought);
    problems.extend(broken_row_limits(entry, bought));
    if let Structure::Squad {
        size: (least, most),
        others_per_support,
    } = entry.structure
    {
        let size = bought.len();
        if !(least..=most).contains(&size) {
            problems.push(format!(
                "the squad needs {least} to {most} models, not {size}"
            ));
        }
        let support = count(bought, |it| it.listing.row.role == Role::Support);
        let (needed, others) = (support.saturating_mul(others_per_support), size - support);
        if others < needed {
            problems.push(format!(
                "{support} support needs {needed} other models, and there are {others}"
            ));
        }
    }
    let dropping = count(bought, |it| it.profile().has(Special::DropTrooper));
    if dropping > 0 && dropping < bought.len() {
        problems.push("Drop Trooper must be bought for every model or for none".to_owned());
    }
    problems
}

fn count(bought: &[Purchase], counts: impl Fn(&Purchase) -> bool) -> usize {
    bought.iter().filter(|it| counts(it)).count()
}

/// Models that have no place in a squad of this entry.
fn strangers(entry: &Entry, bought: &[Purchase]) -> Vec<String> {
    let complaint = |purchase: &Purchase| {
        let Listing { row, .. } = purchase.listing;
        let belongs = match &purchase.listing.entry.structure {
            Structure::Individual { joins, .. } => joins.contains(&entry.id),
            _ => purchase.listing.entry.id == entry.id,
        };
        if !belongs {
            return Some(format!("{} cannot join {}", row.name, entry.name));
        }
        let twins = purchase.is_individual() && count(bought, |it| it.listing.row.id == row.id) > 1;
        twins.then(|| format!("only one {} may join a squad", row.name))
    };
    bought.iter().filter_map(complaint).collect()
}

fn broken_row_limits(entry: &Entry, bought: &[Purchase]) -> impl Iterator<Item = String> {
    entry.rows.iter().filter_map(|row| {
        let taken = count(bought, |it| it.listing.row.id == row.id);
        match row.per_unit {
            (least, _) if taken < least => {
                Some(format!("needs at least {least} {}, not {taken}", row.name))
            }
            (_, most) if taken > most => {
                Some(format!("may have at most {most} {}, not {taken}", row.name))
            }
            _ => None,
        }
    })
}

fn check_army(units: &[Vec<Purchase>], bill: &mut Bill) {
    if units.is_empty() {
        bill.fault("an army needs at least one unit");
    }
    let all = units.concat();
    let squads = units.iter().filter_map(|unit| squad_entry(unit)).count();
    let individuals = count(&all, |it| it.is_individual());
    if individuals > squads {
        bill.fault(format_args!(
            "individuals may not outnumber squads, and there are {individuals} to {squads}"
        ));
    }
    for Listing { entry, .. } in all.iter().map(|it| it.listing) {
        let is_unique = matches!(entry.structure, Structure::Individual { unique: true, .. });
        if is_unique && count(&all, |it| it.listing.entry.id == entry.id) > 1 {
            bill.fault(format_args!("an army may have only one {}", entry.name));
        }
    }
}
