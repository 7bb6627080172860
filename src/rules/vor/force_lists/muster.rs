//! Turning a force file into units of profiles, with its price and every fault.

use std::borrow::Cow;

use super::limits::Tallied;
use super::{Entry, Faction, ForceLists, Limit};
use crate::force::{Bill, Force, ForceUnit, ModelSpec, Points};
use crate::id::{Id, Unknown};
use crate::rules::vor::custom::Race;
use crate::rules::vor::profile::{Ability, Profile};

/// The field of a force file that holds a race of the player's own.
pub const RACE: &str = "race";

#[derive(Debug)]
pub struct MusteredUnit {
    pub name: String,
    /// The leader, if it has one, comes first.
    pub models: Vec<Profile>,
}

impl ForceLists {
    pub fn muster(&self, force: &Force) -> (Vec<MusteredUnit>, Bill) {
        let mut bill = Bill::default();
        if force.units.is_empty() {
            bill.fault("the force has no units");
        }
        let faction = self.faction_of(force, &mut bill);
        let mut muster = Muster {
            lists: self,
            faction: faction.as_deref(),
            bill,
            tallies: Vec::new(),
        };
        let units = force.units.iter().map(|unit| muster.unit(unit)).collect();
        (units, muster.close())
    }

    /// One unit of the force's faction, whatever the rest of the force is.
    pub fn muster_unit(&self, force: &Force, unit: &ForceUnit) -> (MusteredUnit, Bill) {
        let faction = self.faction_of(force, &mut Bill::default());
        let mut muster = Muster {
            lists: self,
            faction: faction.as_deref(),
            bill: Bill::default(),
            tallies: Vec::new(),
        };
        (muster.unit(unit), muster.bill)
    }

    /// One printed model with its options, outside any force.
    pub fn profile_of(&self, spec: &ModelSpec) -> Result<Profile, String> {
        let (faction, entry) = self
            .printed(&spec.model)
            .map_err(|unknown| unknown.to_string())?;
        let mut bill = Bill::default();
        entry.check(faction, &spec.options, &mut bill);
        if bill.is_legal() {
            Ok(entry.equip(faction, &spec.options))
        } else {
            Err(bill.problems.join("; "))
        }
    }

    fn printed(&self, model: &Id) -> Result<(&Faction, &Entry), Unknown> {
        let found = self.entries().find(|(_, entry)| entry.id == *model);
        found.ok_or_else(|| {
            Unknown::new(
                "model",
                model.as_str(),
                self.entries().map(|(_, it)| &it.id),
            )
        })
    }

    pub fn faction_of(&self, force: &Force, bill: &mut Bill) -> Option<Cow<'_, Faction>> {
        match force.extra::<Race>(RACE) {
            Ok(Some(race)) => Some(Cow::Owned(race.force_list(bill))),
            Ok(None) => {
                let found = force.faction.find_in("faction", &self.0, |it| &it.0);
                let (_, faction) = found.map_err(|unknown| bill.fault(unknown)).ok()?;
                Some(Cow::Borrowed(faction))
            }
            Err(malformed) => {
                bill.fault(malformed);
                None
            }
        }
    }
}

struct Muster<'a> {
    lists: &'a ForceLists,
    faction: Option<&'a Faction>,
    bill: Bill,
    tallies: Vec<Tallied>,
}

impl<'a> Muster<'a> {
    fn unit(&mut self, unit: &ForceUnit) -> MusteredUnit {
        let has = |model: &Id| unit.models.iter().any(|spec| spec.model == *model);
        let kinds = self.faction.map_or(&[][..], |faction| &faction.units);
        let kind = kinds.iter().find(|kind| has(&kind.model));
        let name = unit.name.as_ref().or(kind.map(|kind| &kind.name));
        let name = name.map_or("a unit", String::as_str).to_owned();

        let mut models: Vec<_> = unit.models.iter().flat_map(|spec| self.buy(spec)).collect();
        models.sort_by_key(|model| !model.has(Ability::SquadLeader));
        if unit.leads.is_some() || unit.command.is_some() || unit.attach.is_some() {
            self.bill
                .fault(format!("{name}: a VOR unit has only a `name` and `models`"));
        }
        if let Some(kind) = kind {
            kind.check(&name, &unit.models, &mut self.bill);
            self.tallies.push(Tallied {
                model: kind.model.clone(),
                models: models.len(),
                is_squad: models.len() > 1 && models.iter().all(Profile::is_infantry),
            });
        } else if unit.models.is_empty() {
            self.bill.fault(format!("{name} has no models"));
        } else if let Some(leader) = kinds.iter().flat_map(|it| &it.leader).find(|it| has(it)) {
            self.bill
                .fault(format!("{name}: a {leader} must lead a squad"));
        }
        MusteredUnit { name, models }
    }

    fn buy(&mut self, spec: &ModelSpec) -> Vec<Profile> {
        let Some((faction, entry)) = self.look_up(&spec.model) else {
            return Vec::new();
        };
        entry.check(faction, &spec.options, &mut self.bill);
        let profile = entry.equip(faction, &spec.options);
        self.itemise(spec, entry, profile.points);
        if !entry.is_playable(faction, &spec.options) {
            return Vec::new();
        }

        let mut models = vec![profile; spec.count.into()];
        let at_list_price = self.left_at_list_price(&entry.id);
        for model in models.iter_mut().skip(at_list_price) {
            model.points += entry.points;
            self.bill
                .charge(format!("extra {}, at double cost", entry.id), entry.points);
        }
        models
    }

    /// Another faction's model is a fault, and costs what it does there.
    fn look_up(&mut self, model: &Id) -> Option<(&'a Faction, &'a Entry)> {
        let own = self.faction.and_then(|it| Some((it, it.entry(model)?)));
        if own.is_some() {
            return own;
        }
        match (self.lists.printed(model), self.faction) {
            (Ok(found), None) => Some(found),
            (Ok(found), Some(faction)) => {
                self.bill
                    .fault(format!("{model} is not in the {} list", faction.name));
                Some(found)
            }
            (Err(_), Some(faction)) => {
                let known = faction.models.iter().map(|entry| &entry.id);
                self.bill
                    .fault(Unknown::new("model", model.as_str(), known));
                None
            }
            (Err(unknown), None) => {
                self.bill.fault(unknown);
                None
            }
        }
    }

    fn itemise(&mut self, spec: &ModelSpec, entry: &Entry, each: Points) {
        let count = i32::from(spec.count);
        if entry.breakdown.is_empty() {
            return self.bill.charge(spec.to_string(), each * count);
        }
        let options = entry.upgrades(&spec.options);
        let options = options.map(|it| (format!("+{}", it.id), it.points));
        for (part, points) in entry.breakdown.iter().cloned().chain(options) {
            self.bill
                .charge(format!("{count} {}: {part}", entry.id), points * count);
        }
    }

    fn left_at_list_price(&self, model: &Id) -> usize {
        let mut limits = self.faction.into_iter().flat_map(|it| &it.limits);
        let allowed = limits.find_map(|limit| match limit {
            Limit::DoubleAfter { of, count } if of == model => Some(*count),
            _ => None,
        });
        let bought = self.tallies.iter().filter(|unit| unit.model == *model);
        let bought = bought.map(|unit| unit.models).sum();
        allowed.map_or(usize::MAX, |allowed| allowed.saturating_sub(bought))
    }

    fn close(mut self) -> Bill {
        let limits = self.faction.into_iter().flat_map(|it| &it.limits);
        for problem in limits.filter_map(|limit| limit.broken_by(&self.tallies)) {
            self.bill.fault(problem);
        }
        self.bill
    }
}
