//! Creating a force: its cost, its limits and its leader.

use super::lists::{Faction, Lists, Quota};
use super::profile::{Calibre, Profile, Role, Special};
use crate::force::{Bill, Force, ModelSpec};

const FEWEST_CORE_MODELS: usize = 4;
/// Far more than a table has room for.
pub const MOST_MODELS: usize = 200;
pub const LEADER: &str = "leader";

/// The models of a force in the order of its file, and its price with every broken rule.
pub fn muster(lists: &Lists, force: &Force) -> (Vec<Profile>, Bill) {
    let mut bill = Bill::default();
    if force.model_count() > MOST_MODELS {
        bill.fault(format!("a force has at most {MOST_MODELS} models"));
    }
    let mut models = Vec::new();
    for spec in force.units.iter().flat_map(|unit| &unit.models) {
        if let Some(profile) = hire(lists, force, spec, &mut bill) {
            bill.charge(spec.to_string(), profile.cost * spec.count.into());
            let room = MOST_MODELS - models.len();
            models.extend(std::iter::repeat_n(profile, room.min(spec.count.into())));
        }
    }
    match force
        .faction
        .find_in("faction", &lists.factions, |(id, _)| id)
    {
        Ok((_, faction)) => check_list(faction, &models, &mut bill),
        Err(unknown) => bill.fault(unknown),
    }
    appoint_leader(lists, force, &mut models, &mut bill);
    (models, bill)
}

/// A model with options that it cannot have is priced without them.
fn hire(lists: &Lists, force: &Force, spec: &ModelSpec, bill: &mut Bill) -> Option<Profile> {
    let buy = |spec: &ModelSpec| lists.buy(spec, Some(&force.faction));
    let bought = buy(spec).or_else(|problem| {
        bill.fault(problem);
        buy(&ModelSpec {
            options: Vec::new(),
            ..spec.clone()
        })
    });
    bought.ok()
}

fn check_list(faction: &Faction, models: &[Profile], bill: &mut Bill) {
    for model in models {
        if faction.entries.iter().all(|entry| entry.id != model.id) {
            bill.fault(format!(
                "`{}` is not in the {} list",
                model.id, faction.name
            ));
        }
    }
    for core in faction.entries.iter().filter(|it| it.role == Role::Core) {
        let taken = models.iter().filter(|model| model.id == core.id).count();
        if taken < FEWEST_CORE_MODELS {
            bill.fault(format!(
                "a force needs at least {FEWEST_CORE_MODELS} of `{}`; this one has {taken}",
                core.id
            ));
        }
    }
    for quota in &faction.quotas {
        check_quota(quota, models, bill);
    }
}

fn check_quota(quota: &Quota, models: &[Profile], bill: &mut Bill) {
    let count = |calibres: &[Calibre]| {
        let counted = models.iter().filter(|it| calibres.contains(&it.calibre));
        counted.count()
    };
    let (veterans, others) = (count(&[quota.calibre]), count(&quota.of));
    let needed = veterans.saturating_mul(quota.per);
    if others < needed {
        let lower: Vec<_> = quota.of.iter().map(Calibre::to_string).collect();
        bill.fault(format!(
            "with {veterans} of {}, a force needs at least {needed} of {}; this one has {others}",
            quota.calibre,
            lower.join(" or ")
        ));
    }
}

/// Officers by calibre; failing them, anything but an androsynth by CD; then androsynths.
fn claim_to_lead(model: &Profile) -> (Option<Calibre>, bool, i32) {
    (
        (model.role == Role::Officer).then_some(model.calibre),
        !model.has(Special::Androsynth),
        model.stats.command,
    )
}

fn appoint_leader(lists: &Lists, force: &Force, models: &mut [Profile], bill: &mut Bill) {
    let best = models.iter().map(claim_to_lead).max();
    let may_lead = |model: &Profile| Some(claim_to_lead(model)) == best;
    let Some(first) = models.iter().position(may_lead) else {
        return;
    };
    let named = match force.extra::<ModelSpec>(LEADER) {
        Ok(named) => named,
        Err(problem) => {
            bill.fault(problem);
            None
        }
    };
    let chosen = named.and_then(|spec| {
        let wanted = hire(lists, force, &spec, bill)?;
        let found = models.iter().position(|it| *it == wanted && may_lead(it));
        if !models.contains(&wanted) {
            bill.fault(format!("the leader `{spec}` is not in the force"));
        } else if found.is_none() {
            let rival = &models[first];
            bill.fault(format!(
                "`{spec}` cannot lead while the force has a {} `{}`",
                rival.calibre, rival.id
            ));
        }
        found
    });
    models[chosen.unwrap_or(first)].leads = true;
}
