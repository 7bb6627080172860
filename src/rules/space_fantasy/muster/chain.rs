//! The chain of command: who leads what, what is Core and how much Support there may be.

use super::Formation;
use super::entry::Entry;
use crate::force::Bill;
use crate::id::Unknown;
use crate::rules::space_fantasy::characteristics::Level;
use crate::rules::space_fantasy::lists::{Lists, Role};

pub struct Chain {
    pub commands: Vec<Formation>,
    /// For each entry, the command that it leads or belongs to; none if that could not be found.
    pub serves: Vec<Option<usize>>,
}

impl Chain {
    /// None unless there is exactly one officer at the top.
    pub fn read(entries: &[Entry<'_>], bill: &mut Bill) -> Option<Self> {
        check_names(entries, bill);
        let is_top = |entry: &Entry<'_>| entry.level().is_some() && entry.written.command.is_none();
        let tops: Vec<usize> = (0..entries.len())
            .filter(|&it| is_top(&entries[it]))
            .collect();
        let &[top] = tops.as_slice() else {
            let count = tops.len();
            bill.fault(format!(
                "exactly one officer must have no `command`, to lead the force; here {count} do"
            ));
            return None;
        };
        let mut chain = Self {
            commands: Vec::new(),
            serves: vec![None; entries.len()],
        };
        chain.add_command(entries, top, None, bill);
        for (index, entry) in entries
            .iter()
            .enumerate()
            .filter(|(_, it)| it.level().is_none())
        {
            chain.serves[index] = match &entry.written.command {
                None => Some(0),
                Some(name) => chain.commands.iter().position(|it| it.name == *name),
            };
        }
        Some(chain)
    }

    /// For a force with no one officer at the top: everybody is in one platoon.
    pub fn flat(entries: usize) -> Self {
        let platoon = Formation {
            name: "The force".to_owned(),
            level: Level::Platoon,
            reports_to: None,
        };
        Self {
            commands: vec![platoon],
            serves: vec![Some(0); entries],
        }
    }

    /// Each command under this one is of a lower level, so this ends.
    fn add_command(
        &mut self,
        entries: &[Entry<'_>],
        officer: usize,
        reports_to: Option<usize>,
        bill: &mut Bill,
    ) {
        let Some(level) = entries[officer].level() else {
            return;
        };
        let leads = &entries[officer].written.leads;
        let command = self.commands.len();
        self.serves[officer] = Some(command);
        self.commands.push(Formation {
            name: leads.clone().unwrap_or_else(|| format!("The {level}")),
            level,
            reports_to,
        });
        for (junior, entry) in entries.iter().enumerate() {
            let reports_here = leads.is_some() && entry.written.command == *leads;
            match entry.level().filter(|_| reports_here) {
                Some(own) if Some(own) == level.below() => {
                    self.add_command(entries, junior, Some(command), bill);
                }
                Some(own) => bill.fault(format!(
                    "{}: a {own} cannot report to a {level}",
                    entry.label
                )),
                None => {}
            }
        }
    }

    pub fn check(&self, lists: &Lists, entries: &[Entry<'_>], bill: &mut Bill) {
        for (entry, serves) in entries.iter().zip(&self.serves) {
            if entry.level().is_some() && serves.is_none() {
                bill.fault(format!("{} is not in the chain of command", entry.label));
            }
        }
        for index in 0..self.commands.len() {
            self.check_core(lists, index, entries, bill);
        }
        self.check_support(lists, entries, bill);
    }

    fn check_core(&self, lists: &Lists, index: usize, entries: &[Entry<'_>], bill: &mut Bill) {
        let Formation { name, level, .. } = &self.commands[index];
        let own = entries
            .iter()
            .zip(&self.serves)
            .filter(|(_, serves)| **serves == Some(index));
        let squads = own
            .filter(|(entry, _)| entry.role == Some(Role::Squad))
            .count();
        let (count, what) = match level.below() {
            None => (squads, "squad".to_owned()),
            Some(below) => {
                if squads > 0 {
                    bill.fault(format!(
                        "{name} is a {level}, and squads belong only to platoons"
                    ));
                }
                let under = self
                    .commands
                    .iter()
                    .filter(|it| it.reports_to == Some(index));
                (under.count(), below.to_string())
            }
        };
        let allowed = lists.establishment(*level);
        let (least, most) = (allowed.least, allowed.most);
        if !(least..=most).contains(&count) {
            bill.fault(format!(
                "{name} needs from {least} to {most} {what} units, and has {count}"
            ));
        }
    }

    fn check_support(&self, lists: &Lists, entries: &[Entry<'_>], bill: &mut Bill) {
        let level = self.commands[0].level;
        let allowed = lists.establishment(level);
        let count = |role| entries.iter().filter(|it| it.role == Some(role)).count();
        let seniors = self
            .commands
            .iter()
            .filter(|it| it.level > Level::Platoon)
            .count();
        let core = count(Role::Officer) + count(Role::Squad) + count(Role::Weapons).min(seniors);
        let support = entries.iter().filter(|it| it.role.is_some()).count() - core;
        if support > allowed.support {
            let most = allowed.support;
            bill.fault(format!(
                "a {level} may have {most} Support entries, and this has {support}"
            ));
        }
        for &(role, most) in allowed
            .limits
            .iter()
            .filter(|(role, most)| count(*role) > *most)
        {
            let has = count(role);
            bill.fault(format!(
                "a {level} may have {most} {role:?} entries, and this has {has}"
            ));
        }
    }

    /// For each entry that is attached to a squad, that squad's entry.
    pub fn attachments(&self, entries: &[Entry<'_>], bill: &mut Bill) -> Vec<Option<usize>> {
        let mut hosts = Vec::with_capacity(entries.len());
        for (index, entry) in entries.iter().enumerate() {
            let host = entry.written.attach.as_ref().and_then(|name| {
                let host = self.host_of(index, name, entries, &hosts);
                host.map_err(|why| bill.fault(format!("{}: {why}", entry.label)))
                    .ok()
            });
            hosts.push(host);
        }
        hosts
    }

    fn host_of(
        &self,
        guest: usize,
        name: &str,
        entries: &[Entry<'_>],
        taken: &[Option<usize>],
    ) -> Result<usize, String> {
        if entries[guest].role != Some(Role::Weapons) {
            return Err("only a Weapons entry may `attach`".to_owned());
        }
        let is_named = |&index: &usize| {
            let entry = &entries[index];
            entry.role == Some(Role::Squad) && entry.written.name.as_deref() == Some(name)
        };
        let named: Vec<usize> = (0..entries.len()).filter(is_named).collect();
        let &[host] = named.as_slice() else {
            return Err(format!(
                "`attach` needs one squad named \"{name}\", and there are {}",
                named.len()
            ));
        };
        let mut above =
            std::iter::successors(self.serves[host], |&it| self.commands[it].reports_to);
        if !above.any(|command| Some(command) == self.serves[guest]) {
            return Err(format!("{name} is not in its command or one below it"));
        }
        if taken.contains(&Some(host)) {
            return Err(format!("{name} already has weapons attached"));
        }
        Ok(host)
    }
}

fn check_names(entries: &[Entry<'_>], bill: &mut Bill) {
    let names: Vec<&String> = entries
        .iter()
        .filter_map(|it| it.written.leads.as_ref())
        .collect();
    for entry in entries {
        let (label, written) = (&entry.label, entry.written);
        match (&written.leads, entry.level()) {
            (Some(_), None) => bill.fault(format!("{label}: only an officer `leads`")),
            (Some(name), _) if names.iter().filter(|it| **it == name).count() > 1 => {
                bill.fault(format!("more than one officer leads \"{name}\""));
            }
            (None, Some(_)) if written.command.is_some() => {
                bill.fault(format!(
                    "{label} needs `leads`, to name the officer's command"
                ));
            }
            _ => {}
        }
        if let Some(name) = written
            .command
            .as_ref()
            .filter(|name| !names.contains(name))
        {
            bill.fault(format!(
                "{label}: {}",
                Unknown::new("command", name, &names)
            ));
        }
    }
}
