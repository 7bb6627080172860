//! Morale and command: checks, panic and rallying.

use super::dice::check;
use super::profile::{Role, Special};
use super::sight::Outlook;
use super::state::{Morale, Readiness};
use super::{Battle, Cx, casualties};
use crate::engine::{Fate, Model, Step, UnitId};
use crate::rules::void_system::{Band, Roll};
use crate::table::Length;

const VEHICLE_BONUS: i32 = 2;
const INSPIRES_WITHIN: Length = Length::inches(6);

impl Battle {
    /// Against the unit's best CD.
    pub(super) fn command_roll(&self, unit: UnitId) -> Roll {
        let commands = self
            .troops(unit)
            .map(|model| self.profile(model.id).stats.command);
        Roll::on_stat(commands.max().unwrap_or(0))
    }

    fn nerve_roll(&self, unit: UnitId) -> Roll {
        self.command_roll(unit)
            .with_if(self.is_vehicle(unit), VEHICLE_BONUS, "vehicle")
    }

    fn morale_roll(&self, unit: UnitId) -> Roll {
        let bonuses = self
            .troops(unit)
            .map(|model| self.profile(model.id).high_morale());
        self.nerve_roll(unit)
            .with(bonuses.max().unwrap_or(0), "high morale")
    }

    pub(super) fn rally_roll(&self, unit: UnitId) -> Roll {
        let outlook = Outlook::of(self, unit);
        let ranges = self
            .enemy_units(unit)
            .filter_map(|enemy| outlook.range_between(unit, enemy));
        let band = ranges.min().and_then(Band::of).unwrap_or(Band::Extreme);
        self.nerve_roll(unit)
            .with(band.number() - Band::Extreme.number(), "enemy in sight")
    }

    pub(super) fn is_sole_survivor(&self, unit: UnitId) -> bool {
        let was_a_squad = self.board[unit].members.len() > 1 && !self.is_vehicle(unit);
        was_a_squad && self.troops(unit).count() == 1 && self.lone_individual(unit).is_none()
    }

    fn lone_individual(&self, unit: UnitId) -> Option<&Model> {
        let mut troops = self.troops(unit);
        let only = troops.next().filter(|_| troops.next().is_none());
        only.filter(|model| self.profile(model.id).role == Role::Individual)
    }

    fn is_inspired(&self, unit: UnitId) -> bool {
        let side = self.friendly_units(unit).chain([unit]);
        let mut inspirers = side.filter_map(|friend| self.model_with(friend, Special::Inspiring));
        inspirers.any(|inspirer| {
            let range = Outlook::of(self, self.board[inspirer].unit).range_to(inspirer, unit);
            self.board[inspirer].unit == unit || range.is_some_and(|range| range <= INSPIRES_WITHIN)
        })
    }

    fn terrifies(&self, monsters: UnitId, unit: UnitId) -> bool {
        let is_near = |monster| {
            let radius = Length::inches(self.profile(monster).stats.size.into());
            self.models(unit)
                .any(|model| self.board.gap(monster, model) <= radius)
        };
        let is_terrifying = |&model: &_| self.profile(model).has(Special::Terrifying);
        self.models(monsters).filter(is_terrifying).any(is_near)
            && self
                .rank_and_file(unit)
                .is_some_and(|profile| !profile.is_fearless())
    }
}

/// The unit checks when the present activation ends, unless it has checked during it.
pub fn call_for_check(cx: &mut Cx, unit: UnitId) {
    let morale = &mut cx.state_mut()[unit].morale;
    *morale = Morale::Due.max(*morale);
}

/// For wounds taken outside close combat.
pub fn note_losses(cx: &mut Cx, unit: UnitId, has_fallen: bool) {
    let mustered = cx
        .board
        .members(unit)
        .filter(|model| !cx.is_gun(model.id))
        .count();
    let is_below_half = match cx.lone_individual(unit) {
        Some(model) => model.wounds * 2 < model.card.wounds,
        None => has_fallen && cx.troops(unit).count() * 2 < mustered,
    };
    if is_below_half {
        call_for_check(cx, unit);
    }
}

/// The checks that end a unit's activation.
pub fn settle(cx: &mut Cx, active: UnitId) -> Step {
    let enemies: Vec<_> = cx.enemy_units(active).collect();
    for (monsters, unit) in enemies
        .into_iter()
        .flat_map(|it| [(active, it), (it, active)])
    {
        if !cx.state[unit].turn.terrified && cx.terrifies(monsters, unit) {
            cx.state_mut()[unit].turn.terrified = true;
            call_for_check(cx, unit);
        }
    }
    for unit in cx.unit_ids() {
        if cx.state[unit].morale == Morale::Due && cx.is_fielded(unit) {
            check_morale(cx, unit)?;
        }
        cx.state_mut()[unit].morale = Morale::Untested;
    }
    Ok(())
}

pub fn check_morale(cx: &mut Cx, unit: UnitId) -> Step {
    let is_alone = cx.is_sole_survivor(unit);
    let is_immune = cx
        .rank_and_file(unit)
        .is_some_and(|it| it.has(Special::ImmuneToPanic));
    if !is_alone && (is_immune || cx.state[unit].panicked) {
        return Ok(());
    }
    cx.state_mut()[unit].morale = Morale::Tested;
    let roll = cx.morale_roll(unit);
    if check(cx, unit, "morale", &roll)?
        || cx.is_inspired(unit) && check(cx, unit, "inspired morale", &roll)?
    {
        return Ok(());
    }
    let survivor = cx.troops(unit).next().map(|it| it.id);
    if let Some(survivor) = survivor.filter(|_| is_alone) {
        return casualties::remove(cx, survivor, Fate::Fled, None);
    }
    cx.state_mut()[unit].panicked = true;
    cx.note(
        unit,
        if cx.is_vehicle(unit) {
            "is shaken"
        } else {
            "panics"
        },
    );
    Ok(())
}

pub fn rally(cx: &mut Cx, unit: UnitId) -> Step {
    let roll = cx.rally_roll(unit);
    if check(cx, unit, "rally", &roll)? {
        recover(cx, unit);
    }
    Ok(())
}

pub fn recover(cx: &mut Cx, unit: UnitId) {
    let status = &mut cx.state_mut()[unit];
    (status.panicked, status.cowed) = (false, false);
    cx.note(unit, "rallies");
}

pub fn command_check(cx: &mut Cx, unit: UnitId, label: &'static str) -> Step<bool> {
    let roll = cx.command_roll(unit);
    check(cx, unit, label, &roll)
}

/// The check for a reaction, which spends the unit whether or not it is passed.
pub fn react(cx: &mut Cx, unit: UnitId, label: &'static str) -> Step<bool> {
    cx.state_mut()[unit].turn.readiness = Readiness::Activated;
    command_check(cx, unit, label)
}
