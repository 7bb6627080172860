//! How models make up units, and how many of each a force may have.

use serde::{Deserialize, Serialize};

use super::entry::listed;
use crate::force::{Bill, ModelSpec};
use crate::id::Id;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitType {
    pub name: String,
    pub model: Id,
    /// The fewest and the most models, not counting the leader.
    #[serde(default = "alone")]
    pub size: (usize, usize),
    pub leader: Option<Id>,
    #[serde(default)]
    pub quotas: Vec<Quota>,
}

const fn alone() -> (usize, usize) {
    (1, 1)
}

/// How many of a squad, its leader aside, may take an option.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Quota {
    One(Id),
    Half(Id),
    /// Whoever has the option `except` is not counted.
    AllOrNone {
        of: Id,
        except: Option<Id>,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Limit {
    Units {
        of: Vec<Id>,
        most: Allowance,
    },
    Models {
        of: Vec<Id>,
        most: Allowance,
    },
    /// At most so many models, once the largest squad is set aside for each `spare_per`.
    Litters {
        of: Id,
        most: usize,
        spare_per: Id,
    },
    /// In as few units as hold them, as even as can be.
    EvenPacks {
        of: Id,
        size: usize,
    },
    DoubleAfter {
        of: Id,
        count: usize,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Allowance {
    Fixed(usize),
    PerUnit {
        of: Vec<Id>,
        each: usize,
        #[serde(default)]
        plus: usize,
    },
    /// One for every so many squads.
    PerSquads(usize),
}

/// A unit, as the limits count it.
#[derive(Debug)]
pub struct Tallied {
    pub model: Id,
    pub models: usize,
    pub is_squad: bool,
}

fn count<'a>(specs: impl IntoIterator<Item = &'a ModelSpec>) -> usize {
    specs.into_iter().map(|spec| usize::from(spec.count)).sum()
}

impl UnitType {
    /// So many models with no options, and their leader.
    pub fn of_size(&self, size: usize) -> Vec<ModelSpec> {
        let spec = |count, model: &Id| ModelSpec {
            count,
            model: model.clone(),
            options: Vec::new(),
        };
        let leader = self.leader.iter().map(|leader| spec(1, leader));
        leader.chain([spec(size as u16, &self.model)]).collect()
    }

    pub fn check(&self, name: &str, specs: &[ModelSpec], bill: &mut Bill) {
        let troops: Vec<_> = specs.iter().filter(|it| it.model == self.model).collect();
        let (strength, model) = (count(troops.iter().copied()), &self.model);
        match self.size {
            (least, most) if (least..=most).contains(&strength) => {}
            (1, 1) => bill.fault(format!("{name}: each {model} is a unit of its own")),
            (least, most) if least == most => {
                bill.fault(format!("{name} has {strength} {model}, and needs {most}"));
            }
            (least, most) => {
                bill.fault(format!(
                    "{name} has {strength} {model}, and needs {least} to {most}"
                ));
            }
        }
        if let Some(leader) = &self.leader {
            let leaders = count(specs.iter().filter(|it| it.model == *leader));
            if leaders != 1 {
                bill.fault(format!("{name} needs one {leader}, and has {leaders}"));
            }
        }
        for ModelSpec { model: other, .. } in specs {
            if other != model && Some(other) != self.leader.as_ref() {
                bill.fault(format!("{name}: {other} cannot be in a unit of {model}"));
            }
        }
        for problem in self.quotas.iter().filter_map(|it| it.broken_by(&troops)) {
            bill.fault(format!("{name}: {problem}"));
        }
    }
}

impl Quota {
    fn broken_by(&self, troops: &[&ModelSpec]) -> Option<String> {
        let strength = count(troops.iter().copied());
        let with = |option| {
            count(
                troops
                    .iter()
                    .copied()
                    .filter(|it| it.options.contains(option)),
            )
        };
        let at_most = |most, option| {
            let taken = with(option);
            (taken > most).then(|| format!("{taken} have {option}, and at most {most} may"))
        };
        match self {
            Self::One(option) => at_most(1, option),
            Self::Half(option) => at_most(strength / 2, option),
            Self::AllOrNone { of, except } => {
                let (taken, all) = (with(of), strength - except.as_ref().map_or(0, with));
                (taken != 0 && taken < all)
                    .then(|| format!("{taken} of {all} have {of}; give it to all or to none"))
            }
        }
    }
}

fn units_of<'a>(units: &'a [Tallied], models: &'a [Id]) -> impl Iterator<Item = &'a Tallied> {
    units.iter().filter(|unit| models.contains(&unit.model))
}

/// Smallest first.
fn sizes_of(units: &[Tallied], model: &Id) -> Vec<usize> {
    let of_model = units.iter().filter(|unit| unit.model == *model);
    let mut sizes: Vec<_> = of_model.map(|unit| unit.models).collect();
    sizes.sort_unstable();
    sizes
}

impl Limit {
    pub fn broken_by(&self, units: &[Tallied]) -> Option<String> {
        match self {
            Self::Units { of, most } => {
                let found = units_of(units, of).count();
                most.exceeded(found, &format!("units of {}", listed(of)), units)
            }
            Self::Models { of, most } => {
                let found = units_of(units, of).map(|unit| unit.models).sum();
                most.exceeded(found, &format!("models of {}", listed(of)), units)
            }
            Self::Litters {
                of,
                most,
                spare_per,
            } => {
                let spare = sizes_of(units, spare_per).len();
                let found: usize = sizes_of(units, of).iter().rev().skip(spare).sum();
                (found > *most).then(|| {
                    format!("too many of {of}: {found} besides a squad for each {spare_per}, and {most} are allowed")
                })
            }
            Self::EvenPacks { of, size } => {
                let sizes = sizes_of(units, of);
                let models: usize = sizes.iter().sum();
                let packs = models.div_ceil(*size.max(&1));
                let uneven = sizes.last()? - sizes.first()? > 1;
                (uneven || sizes.len() != packs).then(|| {
                    format!("{models} of {of} make {packs} units, as near one size as can be")
                })
            }
            Self::DoubleAfter { .. } => None,
        }
    }
}

impl Allowance {
    fn exceeded(&self, found: usize, what: &str, units: &[Tallied]) -> Option<String> {
        let squads = units.iter().filter(|unit| unit.is_squad).count();
        let (most, why) = match self {
            Self::Fixed(most) => (*most, String::new()),
            Self::PerSquads(1) => (squads, " (one for each squad)".into()),
            Self::PerSquads(each) => (
                squads / each.max(&1),
                format!(" (one for every {each} squads)"),
            ),
            Self::PerUnit { of, each, plus } => {
                let start = if *plus > 0 {
                    format!("{plus}, and ")
                } else {
                    String::new()
                };
                let why = format!(" ({start}{each} for each unit of {})", listed(of));
                let earned = each.saturating_mul(units_of(units, of).count());
                (earned.saturating_add(*plus), why)
            }
        };
        (found > most)
            .then(|| format!("too many {what}: {found}, and this force may have {most}{why}"))
    }
}
