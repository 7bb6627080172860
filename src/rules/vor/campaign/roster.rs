//! A seat's roster: every unit that it has raised, model by model.

use serde::{Deserialize, Serialize};

use super::veteran::{Pedigree, Veteran};
use super::{Headquarters, Interlude};
use crate::engine::{Event, Mark, ModelId, Muster, Seat, Subject, UnitId};
use crate::force::{Force, ForceUnit, ModelSpec};
use crate::rules::vor::card::card;
use crate::rules::vor::force_lists::ForceLists;
use crate::rules::vor::profile::{Ability, Profile, Stat};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Soldier {
    /// Of one model.
    pub spec: ModelSpec,
    pub veteran: Option<Veteran>,
    pub prospect: Prospect,
}

/// What its part in the latest battle lets a model do before the next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Prospect {
    /// It did not fight.
    #[default]
    None,
    MayImprove,
    /// It beat the Intervening Entity.
    ImprovesFree,
    HasTried,
}

/// The profile of one model of a force's faction. None if the list has no such model.
fn profile_in(lists: &ForceLists, force: &Force, spec: &ModelSpec) -> Option<Profile> {
    let unit = ForceUnit {
        models: vec![spec.clone()],
        ..ForceUnit::default()
    };
    lists.muster_unit(force, &unit).0.models.pop()
}

/// A unit of a force, ready to join a roster.
pub fn enrol(
    lists: &ForceLists,
    force: &Force,
    seat: Seat,
    unit: &ForceUnit,
) -> (Muster, Vec<Soldier>) {
    let singles = unit.models.iter().flat_map(|it| {
        vec![
            ModelSpec {
                count: 1,
                ..it.clone()
            };
            it.count.into()
        ]
    });
    let known = singles.filter_map(|spec| Some((card(&profile_in(lists, force, &spec)?), spec)));
    let recruit = |spec| Soldier {
        spec,
        veteran: None,
        prospect: Prospect::None,
    };
    let (cards, soldiers): (Vec<_>, Vec<_>) =
        known.map(|(card, spec)| (card, recruit(spec))).unzip();
    (
        Muster::new(Some(seat), &lists.muster_unit(force, unit).0.name, cards),
        soldiers,
    )
}

impl Headquarters {
    /// The force that the seat began with, which fixes its faction.
    pub(super) fn founding_force(&self, seat: Seat) -> &Force {
        &self.setup.players[seat.index()].force
    }

    pub(super) fn soldier(&self, model: ModelId) -> &Soldier {
        &self.state.soldiers[model]
    }

    pub(super) fn owner(&self, unit: UnitId) -> Seat {
        self.board[unit]
            .seat
            .expect("every unit is on a seat's roster")
    }

    pub(super) fn roster(&self, seat: Seat) -> Vec<UnitId> {
        let units = self
            .board
            .units_of(seat)
            .filter(|unit| !unit.members.is_empty());
        units.map(|unit| unit.id).collect()
    }

    /// The living, in the order that a battle will number them: the leader first.
    pub(super) fn ranks(&self, unit: UnitId) -> Vec<ModelId> {
        let mut living: Vec<_> = self
            .board
            .members(unit)
            .filter(|it| it.is_alive())
            .collect();
        let leads = |profile: Profile| profile.has(Ability::SquadLeader);
        living.sort_by_cached_key(|it| !self.profile(it.id).is_some_and(leads));
        living.into_iter().map(|it| it.id).collect()
    }

    /// Every model that goes to the next battle.
    pub(super) fn line_up(&self, seat: Seat) -> Vec<ModelId> {
        self.sheet(seat)
            .fielded
            .iter()
            .flat_map(|&unit| self.ranks(unit))
            .collect()
    }

    pub(super) fn entry(&self, unit: UnitId) -> ForceUnit {
        ForceUnit {
            name: Some(self.board[unit].name.to_string()),
            models: self
                .ranks(unit)
                .into_iter()
                .map(|it| self.soldier(it).spec.clone())
                .collect(),
            ..ForceUnit::default()
        }
    }

    pub(super) fn force_of(&self, seat: Seat, units: &[UnitId]) -> Force {
        Force {
            units: units.iter().map(|&unit| self.entry(unit)).collect(),
            ..self.founding_force(seat).clone()
        }
    }

    pub(super) fn force_for_battle(&self, seat: Seat) -> Force {
        let mut force = self.force_of(seat, &self.sheet(seat).fielded);
        let line_up = self.line_up(seat).into_iter().enumerate();
        let veterans = line_up
            .filter_map(|(place, model)| Some((place, self.soldier(model).veteran.clone()?)));
        Pedigree {
            traits: self.sheet(seat).traits,
            veterans: veterans.collect(),
        }
        .attach_to(&mut force);
        force
    }

    /// With its rises and wounds.
    fn profile(&self, model: ModelId) -> Option<Profile> {
        let (soldier, seat) = (self.soldier(model), self.owner(self.board[model].unit));
        let mut profile = profile_in(
            &self.profiles.lists,
            self.founding_force(seat),
            &soldier.spec,
        )?;
        soldier
            .veteran
            .iter()
            .for_each(|veteran| veteran.stamp_on(&mut profile));
        Some(profile)
    }

    pub fn stat(&self, model: ModelId, stat: Stat) -> i32 {
        self.profile(model)
            .map_or(0, |profile| profile.stats.get(stat))
    }
}

impl Interlude {
    pub(super) fn raise(&mut self, seat: Seat, unit: &ForceUnit) -> UnitId {
        let (muster, soldiers) = enrol(&self.profiles.lists, self.founding_force(seat), seat, unit);
        self.state_mut().soldiers.push_unit(soldiers);
        self.muster(muster)
    }

    /// Changes a model's record, and its card to match.
    pub(super) fn amend(&mut self, model: ModelId, change: impl FnOnce(&mut Soldier)) {
        change(&mut self.state_mut().soldiers[model]);
        if let Some(card) = self
            .profile(model)
            .as_ref()
            .map(card)
            .filter(|it| *it != *self.board[model].card)
        {
            self.emit(Event::Identified(model, card.into()));
        }
    }
}

pub fn marks(world: &Headquarters, subject: Subject, marks: &mut Vec<Mark>) {
    match subject {
        Subject::Table => {}
        Subject::Seat(seat) => {
            let (sheet, traits) = (world.sheet(seat), world.sheet(seat).traits);
            marks.extend([
                Mark::number("Battles", sheet.battles),
                Mark::number("CP to spend", sheet.unspent),
            ]);
            let earned = [
                ("Strategy", traits.strategy),
                ("Tactics", traits.tactics),
                ("Morale", traits.morale),
                ("Luck", traits.luck),
                ("Resources", sheet.resources),
            ];
            marks.extend(
                earned
                    .into_iter()
                    .filter(|it| it.1 != 0)
                    .map(|(name, level)| Mark::number(name, level)),
            );
            marks.extend(sheet.is_finished.then(|| Mark::flag("finished")));
        }
        Subject::Unit(unit) => {
            let is_resting = !world.board[unit].members.is_empty()
                && !world.sheet(world.owner(unit)).fielded.contains(&unit);
            marks.extend(is_resting.then(|| Mark::flag("resting")));
        }
        Subject::Model(model) => {
            let Some(veteran) = &world.soldier(model).veteran else {
                return;
            };
            marks.push(Mark::number("Battles", veteran.battles));
            for (label, stats) in [("improved", &veteran.rises), ("wounded", &veteran.wounds)] {
                let names: Vec<_> = stats.iter().map(|stat| stat.name()).collect();
                marks.extend((!names.is_empty()).then(|| Mark::words(label, names.join(" "))));
            }
        }
    }
}
