//! One entry of a force file: its models, its price and what kind of unit it is.

use crate::force::{Bill, ForceUnit};
use crate::rules::space_fantasy::characteristics::{Level, Profile, Rank};
use crate::rules::space_fantasy::lists::{Faction, Lists, Pattern, Role};

const MOST_SPECIAL_WEAPONS: usize = 2;

pub struct Entry<'a> {
    pub written: &'a ForceUnit,
    /// How a complaint refers to it.
    pub label: String,
    pub models: Vec<Profile>,
    /// None if its models make no kind of unit.
    pub role: Option<Role>,
}

impl<'a> Entry<'a> {
    pub fn read(
        lists: &Lists,
        written: &'a ForceUnit,
        number: usize,
        faction: Option<&Faction>,
        bill: &mut Bill,
    ) -> Self {
        let label = written.name.clone();
        let mut entry = Self {
            written,
            label: label.unwrap_or_else(|| format!("unit {number}")),
            models: Vec::new(),
            role: None,
        };
        entry.equip(lists, faction, bill);
        bill.charge(entry.name(), entry.models.iter().map(|it| it.points).sum());
        entry.role = faction.and_then(|faction| entry.classify(faction, bill));
        entry
    }

    /// The name that it was given, or else one after its models.
    pub fn name(&self) -> String {
        if let Some(name) = &self.written.name {
            return name.clone();
        }
        let Some(first) = self.models.first() else {
            return self.label.clone();
        };
        match (first.stats.rank, self.models.get(1)) {
            (Rank::UnitLeader, Some(second)) => format!("{} squad", second.name),
            _ => first.name.clone(),
        }
    }

    /// The level that it commands, if it is an officer.
    pub fn level(&self) -> Option<Level> {
        match self.models.first()?.stats.rank {
            Rank::Officer(level) if self.role == Some(Role::Officer) => Some(level),
            _ => None,
        }
    }

    fn equip(&mut self, lists: &Lists, faction: Option<&Faction>, bill: &mut Bill) {
        let label = &self.label;
        let mut special_weapons = 0;
        for spec in &self.written.models {
            let model = match lists.equip(spec, faction.map(|it| &it.id)) {
                Ok(model) => model,
                Err(unknown) => {
                    bill.fault(format!("{label}: {unknown}"));
                    continue;
                }
            };
            for fault in &model.faults {
                bill.fault(format!("{label}: {fault}"));
            }
            if let Some(own) = faction.filter(|own| own.id != model.faction.id) {
                bill.fault(format!(
                    "{label}: {} is not of the {}",
                    spec.model, own.name
                ));
            }
            let count = usize::from(spec.count);
            special_weapons += model.special_weapons * count;
            self.models
                .extend(std::iter::repeat_n(model.profile, count));
        }
        if special_weapons > MOST_SPECIAL_WEAPONS {
            bill.fault(format!(
                "{label} has {special_weapons} special weapons; the most is {MOST_SPECIAL_WEAPONS}"
            ));
        }
    }

    /// Every model belongs to one kind of unit only, so the first model says which is meant.
    fn classify(&self, faction: &Faction, bill: &mut Bill) -> Option<Role> {
        if self.written.models.is_empty() {
            bill.fault(format!("{} has no models", self.label));
        }
        let pattern = self.models.iter().find_map(|model| {
            let mut patterns = faction.entries.iter();
            patterns.find(|pattern| admits(pattern, model))
        })?;
        for quota in &pattern.models {
            let count = self.models.iter().filter(|it| it.id == quota.model).count();
            if !(usize::from(quota.least)..=usize::from(quota.most)).contains(&count) {
                let wanted = match (quota.least, quota.most) {
                    (least, most) if least == most => least.to_string(),
                    (least, most) => format!("{least} to {most}"),
                };
                bill.fault(format!(
                    "{} has {count} {}; it needs {wanted}",
                    self.label, quota.model
                ));
            }
        }
        for stray in self.models.iter().filter(|model| !admits(pattern, model)) {
            let own = &pattern.models[0].model;
            bill.fault(format!(
                "{}: {} cannot share a unit with {own}",
                self.label, stray.id
            ));
        }
        Some(pattern.role)
    }
}

fn admits(pattern: &Pattern, model: &Profile) -> bool {
    pattern.models.iter().any(|quota| quota.model == model.id)
}
