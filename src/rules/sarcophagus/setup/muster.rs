//! Making a sortie's profiles and first state out of a set-up.

use std::collections::BTreeMap;

use crate::engine::{BadSetup, ByModel, Muster, Opening, Setup};
use crate::force::{Bill, Force, ModelSpec};
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::fighter::Duty;
use crate::rules::sarcophagus::lists::{Item, Lists, Use};
use crate::rules::sarcophagus::scenario::{Scenario, Sides};
use crate::rules::sarcophagus::state::{Breed, Options, Sortie, State};
use crate::rules::sarcophagus::warband::{self, Recruit};
use crate::rules::sarcophagus::{Sarcophagus, sheet};

/// The field in which a campaign hands its force an [`Errand`].
pub const ERRAND: &str = "errand";
const GROUP_NAMES: [&str; 3] = ["First Group", "Second Group", "Third Group"];
/// Far more than any warband, and few enough to keep a hand-written force from stalling the game.
const MOST_MODELS: usize = 60;

/// What a campaign brings to one side of a sortie.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Errand {
    pub dominance: i32,
    /// The veterans themselves, in place of the models that the force lists.
    pub fighters: Vec<Fighter>,
    pub has_scouted: bool,
    pub was_followed: bool,
    pub has_intel: bool,
    /// The serials of those who start off the table.
    pub stragglers: Vec<usize>,
    /// The dead, whom a Nidomorph may raise.
    pub graveyard: Vec<Fighter>,
}

impl Default for Errand {
    fn default() -> Self {
        Self {
            dominance: 1,
            fighters: Vec::new(),
            has_scouted: false,
            was_followed: false,
            has_intel: false,
            stragglers: Vec::new(),
            graveyard: Vec::new(),
        }
    }
}

impl Errand {
    /// It comes in a force file, which anybody may have edited.
    fn check(&self) -> Result<(), BadSetup> {
        let is_sound =
            |fighter: &Fighter| fighter.duty == Duty::default() && fighter.has_sound_kit();
        let mut fighters = self.fighters.iter().chain(&self.graveyard);
        match fighters.find(|fighter| !is_sound(fighter)) {
            Some(fighter) => Err(BadSetup::new(format!(
                "the errand's {} is already on duty, or has a weapon set to a profile that it lacks",
                fighter.profile.name
            ))),
            None => Ok(()),
        }
    }
}

pub fn prepare(
    lists: &Lists,
    scenario: &Scenario,
    setup: &Setup,
) -> Result<Opening<Sarcophagus>, BadSetup> {
    scenario.check()?;
    let (mut fighters, mut musters, mut errands) = (ByModel::default(), Vec::new(), Vec::new());
    let mut is_campaign = false;
    for (seat, force) in setup.forces() {
        let mut errand: Errand = force
            .extra(ERRAND)
            .map_err(BadSetup::new)?
            .unwrap_or_default();
        errand.check()?;
        is_campaign |= !errand.fighters.is_empty();
        for (name, mut group) in groups_of(lists, force, std::mem::take(&mut errand.fighters))? {
            add_companions(lists, UnitId::from_index(musters.len()), &mut group)?;
            group
                .iter_mut()
                .for_each(|fighter| fighter.side = Some(seat));
            musters.push(Muster::new(
                Some(seat),
                &name,
                group.iter().map(sheet::card),
            ));
            fighters.push_unit(group);
        }
        errands.push(errand);
    }
    let has_neutrals = scenario.has_neutrals() || errands.iter().any(|errand| errand.was_followed);
    let kinds = lists.neutrals.iter().filter(|_| has_neutrals);
    let breeds: Vec<_> = kinds
        .map(|kind| Breed {
            name: kind.name.clone(),
            groups: kind.groups.clone(),
        })
        .collect();
    if let Some(breed) = breeds
        .iter()
        .find(|it| it.groups.is_empty() || it.groups.iter().any(Vec::is_empty))
    {
        return Err(BadSetup::new(format!(
            "{} need Groups, each with a model in it",
            breed.name
        )));
    }
    let mut reinforcements = BTreeMap::new();
    for spec in breeds
        .iter()
        .flat_map(|breed| breed.groups.iter().flatten())
        .chain(scenario.cast())
    {
        reinforcements.insert(Sortie::key_of(spec), stock_model(lists, spec)?);
    }
    let grenades = lists.wares().filter_map(|(item, _)| match item {
        Item::Gear(gear) if matches!(gear.does, Use::Throw(_)) => Some(gear.clone()),
        _ => None,
    });
    let options = Options {
        shifting: setup.choice("shifting")?,
        asks_everything: setup.switch("ask-everything")?,
        attacker: attacker(scenario, setup)?,
        is_campaign,
    };
    let profiles = Sortie {
        scenario: scenario.clone(),
        options,
        errands,
        breeds,
        reinforcements,
        grenades: grenades.collect(),
    };
    Ok(Opening {
        profiles,
        state: State::new(fighters),
        musters,
    })
}

fn stock_model(lists: &Lists, spec: &ModelSpec) -> Result<Fighter, BadSetup> {
    Ok(Recruit::new(lists, spec, &mut Bill::default())?.enlist())
}

/// A finale of two factions gives each its part; with any other pair, they roll off for it.
fn attacker(scenario: &Scenario, setup: &Setup) -> Result<Option<Seat>, BadSetup> {
    let seat_of = |faction: &Id| {
        setup
            .forces()
            .find(|(_, force)| force.faction == *faction)
            .map(|(seat, _)| seat)
    };
    Ok(match (&scenario.sides, setup.value("attacker")?) {
        (Sides::Factions { attacker, defender }, _) if setup.players.len() > 1 => {
            let lacking = || {
                BadSetup::new(format!(
                    "{} needs one warband of `{attacker}` and one of `{defender}`",
                    scenario.name
                ))
            };
            seat_of(defender).ok_or_else(lacking)?;
            Some(seat_of(attacker).ok_or_else(lacking)?)
        }
        (_, "first") => Some(Seat::FIRST),
        (_, "second") => Some(Seat::SECOND),
        _ => None,
    })
}

/// The force's own entries if they are lawful Groups, or too few to be a warband; else it is dealt out.
fn groups_of(
    lists: &Lists,
    force: &Force,
    veterans: Vec<Fighter>,
) -> Result<Vec<(String, Vec<Fighter>)>, BadSetup> {
    if force.model_count().max(veterans.len()) > MOST_MODELS {
        return Err(BadSetup::new(format!(
            "a sortie has room for {MOST_MODELS} models a side"
        )));
    }
    let dealt = |fighters| {
        GROUP_NAMES
            .into_iter()
            .map(String::from)
            .zip(deal(fighters))
            .collect()
    };
    if !veterans.is_empty() {
        return Ok(dealt(veterans));
    }
    let (mut groups, mut serials) = (Vec::new(), 0..);
    for (unit, usual_name) in force.units.iter().zip(GROUP_NAMES.into_iter().cycle()) {
        let mut group = Vec::new();
        for spec in &unit.models {
            group.extend(std::iter::repeat_n(
                stock_model(lists, spec)?,
                spec.count.into(),
            ));
        }
        group
            .iter_mut()
            .for_each(|fighter| fighter.serial = serials.next());
        groups.push((
            unit.name.clone().unwrap_or_else(|| usual_name.to_owned()),
            group,
        ));
    }
    let sizes = groups.iter().map(|(_, group)| group.len());
    let is_even = groups.len() == GROUP_NAMES.len()
        && sizes.clone().max() <= sizes.min().map(|least| least + 1);
    let leaders_are_apart = groups
        .iter()
        .all(|(_, group)| group.iter().filter(|it| it.is_leader()).count() < 2);
    if (is_even && leaders_are_apart) || force.model_count() < *warband::SIZES.start() {
        return Ok(groups);
    }
    Ok(dealt(
        groups.into_iter().flat_map(|(_, group)| group).collect(),
    ))
}

/// Into three Groups, like cards, the Leaders first.
fn deal(mut fighters: Vec<Fighter>) -> Vec<Vec<Fighter>> {
    fighters.sort_by_key(|fighter| !fighter.is_leader());
    let mut groups = vec![Vec::new(); GROUP_NAMES.len().min(fighters.len())];
    for (place, fighter) in fighters.into_iter().enumerate() {
        groups[place % GROUP_NAMES.len()].push(fighter);
    }
    groups
}

/// Bonded drones and an Abductor's Pighound join their owner's Group.
fn add_companions(lists: &Lists, unit: UnitId, group: &mut Vec<Fighter>) -> Result<(), BadSetup> {
    let mut companions = Vec::new();
    for (place, owner) in group.iter().enumerate() {
        let drones = owner
            .gear
            .iter()
            .filter_map(|packed| match &packed.gear.does {
                Use::Drone(model) => Some(model),
                _ => None,
            });
        for model in lists
            .model(&owner.profile.id)?
            .companion
            .iter()
            .chain(drones)
        {
            let mut companion = stock_model(lists, &warband::plain(model))?;
            companion.duty.owner = Some(unit.model(place));
            companions.push(companion);
        }
    }
    group.extend(companions);
    Ok(())
}
