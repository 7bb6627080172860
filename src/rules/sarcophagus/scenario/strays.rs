//! The neutrals that a scenario brings: those there from the start, late comers and the risen dead.

use super::elements::Rule;
use super::layout::Spot;
use super::prizes::{self, Place, PrizeKind};
use crate::dice::{Need, Test};
use crate::force::ModelSpec;
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::fighter::Alertness;
use crate::rules::sarcophagus::neutrals::{self, Wanted};
use crate::rules::sarcophagus::relations::EDGES;
use crate::rules::sarcophagus::{movement, setup};

/// Groups of neutrals that are there from the start.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Neutrals {
    spots: Vec<Spot>,
    scatter: Option<Amount>,
    extreme: bool,
    /// They bring salvage to their first spot, and leave what lies there alone.
    hoard: bool,
    carry_salvage: bool,
    /// They start alerted.
    besiege: bool,
    /// So many down call one more Group.
    alarm_at: Option<usize>,
    /// The dead return; a whole Group only on this roll.
    return_on: Option<i32>,
}

impl Neutrals {
    pub fn hoard(&self, world: &World) -> Option<Cell> {
        self.spots
            .first()
            .filter(|_| self.hoard)
            .map(|spot| world.firm_ground_near(spot.cell(world)))
    }
}

pub(super) fn levies_of(world: &World, side: Option<Seat>) -> Vec<UnitId> {
    let levies = world.state.progress.levies.iter().copied();
    levies
        .filter(|&group| world.board[group].seat == side)
        .collect()
}

fn alert(cx: &mut Cx, group: UnitId) {
    for model in cx.present_in(group) {
        cx[model].duty.alertness = Alertness::Alerted;
    }
}

/// Puts removed models back on the table, as new.
pub(super) fn bring_back(cx: &mut Cx, models: &[ModelId], at: Cell) {
    for &model in models {
        cx[model].refit();
        cx.emit(Event::Healed(model, cx.board[model].card.wounds));
    }
    movement::settle(cx, models, at);
}

pub(super) fn the_fallen(world: &World, group: UnitId) -> Vec<ModelId> {
    world
        .board
        .members(group)
        .filter(|model| !model.is_alive())
        .map(|model| model.id)
        .collect()
}

impl Rule for Neutrals {
    fn set_out(&self, cx: &mut Cx) -> Step {
        let mut groups = Vec::new();
        for spot in &self.spots {
            let at = spot.scattered(cx, self.scatter)?;
            let group = neutrals::summon(
                cx,
                if self.extreme {
                    Wanted::ExtremeThreat
                } else {
                    Wanted::Any
                },
                at,
            )?;
            let bearer = cx
                .present_in(group)
                .into_iter()
                .min_by_key(|&it| !cx[it].is_by_nature(Nature::ExtremeThreat));
            if let Some(bearer) = bearer.filter(|_| self.carry_salvage) {
                prizes::add(cx, PrizeKind::GreaterCache, Place::Carried(bearer));
            }
            if self.besiege {
                alert(cx, group);
            }
            groups.push(group);
        }
        if cx.profiles.scenario.neutrals_act == super::Timing::TopAndBottom && !groups.is_empty() {
            cx.state_mut().progress.early_group = Some(cx.pick(
                Roll::plain(Subject::Table, "which Group acts first"),
                &groups,
            )?);
        }
        cx.state_mut().progress.levies.extend(groups);
        Ok(())
    }

    fn top_of_turn(&self, cx: &mut Cx) -> Step {
        let Some(need) = self.return_on else {
            return Ok(());
        };
        for group in levies_of(cx, None) {
            let fallen = the_fallen(cx, group);
            if !fallen.is_empty()
                && (!cx.present_in(group).is_empty()
                    || cx.rolls_at_least(need, group, "returning")?)
            {
                let edge = cx.pick(
                    Roll::plain(group, "which side"),
                    &[Facing::West, Facing::East],
                )?;
                bring_back(cx, &fallen, cx.board.map().zone().edge(edge, 2).centre());
                cx.note(group, format!("is reinforced from the {edge}"));
            }
        }
        Ok(())
    }

    fn take_stock(&self, cx: &mut Cx) -> Step {
        let Some(enough) = self.alarm_at.filter(|_| !cx.state.progress.has_escalated) else {
            return Ok(());
        };
        let down = cx
            .roster(None)
            .filter(|&it| {
                cx[it].duty.exit.is_some_and(Exit::is_casualty) || cx[it].is(Status::Shock)
            })
            .count();
        let crier = cx
            .present(None)
            .find(|&it| !cx[it].is(Status::Shock) && !cx.is_engaged(it));
        if let Some(crier) = crier.filter(|_| down >= enough) {
            cx.state_mut().progress.has_escalated = true;
            cx.note(crier, "sounds the alarm");
            let group = neutrals::summon_at_an_edge(cx)?;
            alert(cx, group);
        }
        Ok(())
    }
}

/// A further Group of neutrals may come at the top of each Table Turn.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Arrivals {
    need: Need,
    /// Only while the first Group is fighting.
    #[serde(default)]
    while_fighting: bool,
    /// With a limit on the Groups at large, they come to lay siege.
    #[serde(default)]
    most: Option<usize>,
}

impl Rule for Arrivals {
    fn top_of_turn(&self, cx: &mut Cx) -> Step {
        let first = levies_of(cx, None)
            .first()
            .map(|&group| cx.present_in(group))
            .unwrap_or_default();
        let is_called = !self.while_fighting
            || first
                .into_iter()
                .any(|model| neutrals::is_fighting(cx, model));
        let has_room = self
            .most
            .is_none_or(|most| neutrals::groups_at_large(cx).len() < most);
        let test = Test {
            die: D12,
            need: self.need,
        };
        if is_called
            && has_room
            && cx
                .test(Roll::plain(Subject::Table, "more neutrals"), test)?
                .passed
        {
            let group = neutrals::summon_at_an_edge(cx)?;
            if self.most.is_some() {
                alert(cx, group);
            }
        }
        Ok(())
    }
}

/// Each Group may draw one of the dead as a Table Turn ends, and enough of them their matriarch.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Risen {
    model: ModelSpec,
    need: i32,
    most: usize,
    matriarch: ModelSpec,
}

impl Risen {
    /// The Group that their matriarch leads, once she has come.
    fn brood(&self, world: &World) -> Option<UnitId> {
        let is_hers = |group: &UnitId| world[group.model(0)].profile.id == self.matriarch.model;
        levies_of(world, None).into_iter().find(is_hers)
    }

    fn abroad(&self, world: &World) -> Vec<ModelId> {
        world
            .present(None)
            .filter(|&model| world[model].profile.id == self.model.model)
            .collect()
    }

    /// The Group's opponent sets it against the scenery that is nearest to one of the Group.
    fn raise(&self, cx: &mut Cx, group: UnitId, seat: Seat) -> Step {
        let fighters = cx.profiles.fresh([&self.model]);
        let risen = match self.brood(cx) {
            Some(brood) => setup::reinforce(cx, brood, fighters)[0],
            None => setup::enlist(cx, None, "Risen one", fighters).model(0),
        };
        let members = cx.present_in(group);
        let gap = |cell: Cell| {
            members
                .iter()
                .map(|&it| cx.base_of(it).gap(Base::point(cell)))
                .min()
                .unwrap_or_default()
        };
        let mut cells = cx.room_for(risen, |base| cx.is_by_cover(base));
        cells.sort_by_cached_key(|&cell| gap(cell));
        let nearest = cells.first().map_or(Length::ZERO, |&cell| gap(cell));
        cells.retain(|&cell| gap(cell) <= nearest + inches(2));
        let prompt = format!(
            "place the {} that {group} has drawn",
            cx[risen].profile.name
        )
        .into();
        let cell = cx.put_cells(cx.board.next_seat(seat).into(), prompt, cells, None)?;
        movement::put(cx, risen, cell.unwrap_or(cx.cell_of(members[0])));
        cx.note(risen, "rises");
        Ok(())
    }
}

impl Rule for Risen {
    fn cast(&self) -> Vec<&ModelSpec> {
        vec![&self.model, &self.matriarch]
    }

    fn top_of_turn(&self, cx: &mut Cx) -> Step {
        let models = self.abroad(cx);
        if models.len() >= self.most && self.brood(cx).is_none() {
            let edge = cx.pick(Roll::plain(Subject::Table, "which edge"), &EDGES)?;
            let into = setup::enlist(cx, None, "The brood", cx.profiles.fresh([&self.matriarch]));
            movement::settle(
                cx,
                &[into.model(0)],
                cx.board.map().zone().edge(edge, 4).centre(),
            );
            cx.emit(Event::Regrouped {
                models,
                into,
                name: "The brood".into(),
            });
            cx.state_mut().progress.levies.push(into);
            cx.note(into.model(0), format!("arrives from the {edge}"));
        }
        Ok(())
    }

    fn bottom_of_turn(&self, cx: &mut Cx) -> Step {
        let groups = cx
            .board
            .units()
            .iter()
            .filter(|unit| !cx.present_in(unit.id).is_empty());
        for (group, seat) in groups
            .filter_map(|unit| Some((unit.id, unit.seat?)))
            .collect::<Vec<_>>()
        {
            if !cx.board.is_last_turn()
                && self.abroad(cx).len() < self.most
                && cx.rolls_at_least(self.need, group, "the dead stir")?
            {
                self.raise(cx, group, seat)?;
            }
        }
        Ok(())
    }
}
