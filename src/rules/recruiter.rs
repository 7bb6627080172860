//! Making up a legal force for any ruleset. It knows no army list: it tries changes at random,
//! and keeps those that the rulebook's own check allows.

use std::collections::BTreeMap;

use crate::dice::{Dice, Seed};
use crate::engine::{Faction, Rulebook};
use crate::force::{Force, ForceUnit, ModelSpec, Points};
use crate::id::{Id, Unknown};

/// It stops sooner if one spends nine tenths of the points. The last starts from a stock force.
const ATTEMPTS: usize = 8;
/// How many units it adds in search of a legal core.
const LARGEST_CORE: usize = 10;
/// It stops when so many changes in a row are refused.
const PATIENCE: usize = 80;
/// More than fit on any table.
const MOST_MODELS: usize = 300;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum NoForce {
    #[error(transparent)]
    Faction(#[from] Unknown),
    #[error("no legal force of {0} was found for {1} points; allow more")]
    TooFewPoints(String, Points),
}

/// A legal force that costs at most `limit`, and nearly that if its lists allow.
pub fn random_force(
    rulebook: &Rulebook,
    faction: &Id,
    limit: Points,
    seed: Seed,
) -> Result<Force, NoForce> {
    let faction = faction.find_in("faction", &rulebook.catalogue().factions, |it| &it.id)?;
    let dice = Dice::seeded(seed);
    let mut recruiter = Recruiter {
        rulebook,
        faction,
        limit,
        dice,
    };
    let mut forces = Vec::new();
    for attempt in 1..=ATTEMPTS {
        let core = if attempt < ATTEMPTS {
            recruiter.fresh_core()
        } else {
            recruiter.core_of_stock()
        };
        forces.extend(core.map(|core| recruiter.grown(core)));
        if forces
            .last()
            .is_some_and(|it| recruiter.cost(it) * 10 >= limit * 9)
        {
            break;
        }
    }
    let dearest = forces.into_iter().max_by_key(|force| recruiter.cost(force));
    let mut force = dearest.ok_or_else(|| NoForce::TooFewPoints(faction.name.clone(), limit))?;
    force.name = format!("{} {seed}", faction.name);
    Ok(force)
}

struct Recruiter<'a> {
    rulebook: &'a Rulebook,
    faction: &'a Faction,
    limit: Points,
    dice: Dice,
}

/// None if there was nothing of the kind to change.
type Change<'a> = fn(&mut Recruiter<'a>, &mut Force) -> Option<()>;

impl<'a> Recruiter<'a> {
    fn cost(&self, force: &Force) -> Points {
        self.rulebook.check_force(force).points()
    }

    /// Units come first, or equipment would soak up the points.
    fn grown(&mut self, mut force: Force) -> Force {
        self.improve(&mut force, Points(self.limit.0 / 5 * 3), &[Self::add_unit]);
        let additions = [
            Self::add_unit,
            Self::add_comrade,
            Self::add_any_model,
            Self::add_option,
        ];
        self.improve(&mut force, self.limit, &additions);
        force
    }

    /// Adds whichever unit leaves the fewest rules broken, until none is.
    fn fresh_core(&mut self) -> Option<Force> {
        let mut force = Force {
            rules: Id::literal(self.rulebook.id),
            name: self.faction.name.clone(),
            faction: self.faction.id.clone(),
            units: Vec::new(),
            extras: BTreeMap::new(),
        };
        let mut kinds: Vec<_> = self.faction.units.iter().collect();
        for step in 0..LARGEST_CORE {
            // Keeping the order for a while takes several of a kind, as many lists demand.
            if step == 0 || self.dice.below(3) == 0 {
                self.dice.shuffle(&mut kinds);
            }
            let tries = kinds.iter().filter_map(|models| {
                let mut larger = force.clone();
                larger.units.push(unit(models, None));
                let bill = self.rulebook.check_force(&larger);
                (bill.points() <= self.limit).then_some((bill.problems.len(), larger))
            });
            let (problems, best) = tries.min_by_key(|(problems, _)| *problems)?;
            if problems == 0 {
                return Some(best);
            }
            force = best;
        }
        None
    }

    /// For lists whose shape cannot be guessed: the largest stock force that can be cut down to fit.
    fn core_of_stock(&mut self) -> Option<Force> {
        let rulebook = self.rulebook;
        let stock = rulebook.stock_forces().iter().map(|(_, force)| force);
        let stock = stock.filter(|force| force.faction == self.faction.id);
        let stock = stock.filter(|force| rulebook.check_force(force).is_legal());
        let cuts = [Self::drop_unit, Self::drop_model, Self::drop_options];
        let mut cores = Vec::from_iter(stock.cloned());
        for core in &mut cores {
            self.improve(core, Points(i32::MAX), &cuts);
        }
        cores.retain(|core| self.cost(core) <= self.limit);
        cores.into_iter().max_by_key(|core| self.cost(core))
    }

    fn improve(&mut self, force: &mut Force, limit: Points, changes: &[Change<'a>]) {
        let mut refusals = 0;
        while refusals < PATIENCE {
            let mut tried = force.clone();
            let change = self.dice.pick(changes);
            let is_changed = change.and_then(|change| change(self, &mut tried)).is_some();
            let bill = self.rulebook.check_force(&tried);
            let is_sound = bill.is_legal() && (1..=MOST_MODELS).contains(&tried.model_count());
            if is_changed && is_sound && bill.points() <= limit {
                (*force, refusals) = (tried, 0);
            } else {
                refusals += 1;
            }
        }
    }

    /// Where there is a chain of command, it serves under or beside some other unit.
    fn add_unit(&mut self, force: &mut Force) -> Option<()> {
        let models = self.dice.pick(&self.faction.units)?;
        let peer = self.dice.pick(&force.units)?;
        let command = peer.leads.clone().or(peer.command.clone());
        force.units.push(unit(models, command));
        Some(())
    }

    fn add_comrade(&mut self, force: &mut Force) -> Option<()> {
        let (unit, index) = self.any_spec(force)?;
        let comrade = single(&unit.models[index]);
        enlist(unit, comrade);
        Some(())
    }

    fn add_any_model(&mut self, force: &mut Force) -> Option<()> {
        let model = self.dice.pick(&self.faction.models)?.id.clone();
        let (count, options) = (1, Vec::new());
        let recruit = ModelSpec {
            count,
            model,
            options,
        };
        enlist(self.any_spec(force)?.0, recruit);
        Some(())
    }

    fn add_option(&mut self, force: &mut Force) -> Option<()> {
        let (unit, index) = self.any_spec(force)?;
        let mut model = discharge(unit, index);
        let listed = self.faction.models.iter().find(|it| it.id == model.model)?;
        let (option, _) = self.dice.pick(&listed.options)?;
        let place = model.options.binary_search(option).err()?;
        model.options.insert(place, option.clone());
        enlist(unit, model);
        Some(())
    }

    fn drop_unit(&mut self, force: &mut Force) -> Option<()> {
        force.units.remove(self.any_index(force.units.len())?);
        Some(())
    }

    fn drop_model(&mut self, force: &mut Force) -> Option<()> {
        let (unit, index) = self.any_spec(force)?;
        discharge(unit, index);
        (!unit.models.is_empty()).then_some(())
    }

    fn drop_options(&mut self, force: &mut Force) -> Option<()> {
        let (unit, index) = self.any_spec(force)?;
        let mut model = discharge(unit, index);
        model.options.pop()?;
        enlist(unit, model);
        Some(())
    }

    fn any_spec<'f>(&mut self, force: &'f mut Force) -> Option<(&'f mut ForceUnit, usize)> {
        let unit = self.any_index(force.units.len())?;
        let spec = self.any_index(force.units[unit].models.len())?;
        Some((&mut force.units[unit], spec))
    }

    fn any_index(&mut self, count: usize) -> Option<usize> {
        (count > 0).then(|| self.dice.below(count as u32) as usize)
    }
}

fn unit(models: &[ModelSpec], command: Option<String>) -> ForceUnit {
    ForceUnit {
        models: models.to_vec(),
        command,
        ..ForceUnit::default()
    }
}

fn single(spec: &ModelSpec) -> ModelSpec {
    ModelSpec {
        count: 1,
        ..spec.clone()
    }
}

/// Adds one model to its like, if the unit has any that a spec has room to count.
fn enlist(unit: &mut ForceUnit, model: ModelSpec) {
    let mut specs = unit.models.iter_mut();
    match specs.find(|spec| spec.count < ModelSpec::MOST && single(spec) == model) {
        Some(spec) => spec.count += 1,
        None => unit.models.push(model),
    }
}

/// Takes one model out of a spec.
fn discharge(unit: &mut ForceUnit, index: usize) -> ModelSpec {
    let model = single(&unit.models[index]);
    unit.models[index].count -= 1;
    unit.models.retain(|spec| spec.count > 0);
    model
}
