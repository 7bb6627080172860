//! Turning a force file into an army, with its price and every rule that it breaks.

mod chain;
mod entry;

use serde::{Deserialize, Serialize};

use super::characteristics::{Level, Profile, Trait};
use super::doctrine::Teaching;
use super::lists::{Lists, Role};
use crate::force::{Bill, Force};
use chain::Chain;
use entry::Entry;

/// A force as it takes the field.
#[derive(Debug)]
pub struct Army {
    pub doctrines: Vec<Teaching>,
    /// The top command is first, and each comes before those under it.
    pub commands: Vec<Formation>,
    /// In the order of the force file.
    pub units: Vec<Recruits>,
}

/// A platoon, a company or a battalion.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Formation {
    pub name: String,
    pub level: Level,
    pub reports_to: Option<usize>,
}

/// One unit as it will be played: guns attached, spotters apart, and the leader first.
#[derive(Debug)]
pub struct Recruits {
    pub name: String,
    pub role: Role,
    pub command: usize,
    pub models: Vec<Profile>,
}

impl Recruits {
    /// Hatches, Stuns and terrain tests belong to a whole unit, whatever a list's entries allow.
    fn check(&self, bill: &mut Bill) {
        if self.models.len() > 1 && self.models.iter().any(Profile::is_vehicle) {
            bill.fault(format!("{}: a vehicle must be a unit by itself", self.name));
        }
    }
}

/// An illegal force still makes an army, of such models as exist.
pub fn muster(lists: &Lists, force: &Force) -> (Army, Bill) {
    let mut bill = Bill::default();
    let faction = lists.faction(&force.faction);
    let faction = faction.map_err(|unknown| bill.fault(unknown)).ok();
    let numbered = force.units.iter().zip(1..);
    let entries: Vec<Entry<'_>> = numbered
        .map(|(unit, number)| Entry::read(lists, unit, number, faction, &mut bill))
        .collect();
    let chain = Chain::read(&entries, &mut bill);
    let chain = chain.inspect(|chain| chain.check(lists, &entries, &mut bill));
    let chain = chain.unwrap_or_else(|| Chain::flat(entries.len()));
    let hosts = chain.attachments(&entries, &mut bill);
    let army = Army {
        doctrines: faction.map_or_else(Vec::new, |faction| faction.doctrines.clone()),
        units: field_units(&entries, &chain, &hosts),
        commands: chain.commands,
    };
    army.units.iter().for_each(|unit| unit.check(&mut bill));
    (army, bill)
}

/// `hosts` gives, for each entry that is attached, the entry that it joins.
fn field_units(entries: &[Entry<'_>], chain: &Chain, hosts: &[Option<usize>]) -> Vec<Recruits> {
    let mut units = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        if hosts[index].is_some() {
            continue;
        }
        let role = entry.role.unwrap_or(Role::Squad);
        let command = chain.serves[index].unwrap_or(0);
        let guests = entries
            .iter()
            .zip(hosts)
            .filter(|(_, host)| **host == Some(index));
        let guests = guests.flat_map(|(guest, _)| &guest.models);
        let all = entry.models.iter().chain(guests).cloned();
        let (spotters, mut models): (Vec<_>, Vec<_>) = all.partition(|it| it.has(Trait::Spotter));
        models.sort_by_key(|model| std::cmp::Reverse(model.stats.rank));
        units.push(Recruits {
            name: entry.name(),
            role,
            command,
            models,
        });
        // A spotter always comes directly after its battery.
        units.extend(spotters.into_iter().map(|spotter| Recruits {
            name: spotter.name.clone(),
            role: Role::Spotter,
            command,
            models: vec![spotter],
        }));
    }
    units.retain(|unit| !unit.models.is_empty());
    units
}
