//! Who joins a sortie late: reserves, neutrals, the risen dead and a scenario's own levies.

use super::Role;
use super::elements::Rule;
use super::layout::Spot;
use super::prizes::{self, Place, PrizeKind};
use crate::dice::{Need, Test};
use crate::engine::Presence;
use crate::force::ModelSpec;
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::fighter::Alertness;
use crate::rules::sarcophagus::neutrals::{self, Summons};
use crate::rules::sarcophagus::relations::EDGES;
use crate::rules::sarcophagus::{movement, setup};

const AMBUSH_ON: i32 = 5;

fn in_reserve(world: &World, group: UnitId) -> Vec<ModelId> {
    let members = world
        .board
        .members(group)
        .filter(|it| it.presence == Presence::Reserve && world[it.id].duty.entrance.is_none());
    members.map(|model| model.id).collect()
}

fn send_in_by(cx: &mut Cx, group: UnitId, zones: Vec<Zone>, clearance: i32) -> Step {
    let side = cx.board[group].seat;
    setup::send_in(
        cx,
        in_reserve(cx, group),
        zones[0].centre(),
        move |world, base| {
            zones.iter().any(|zone| zone.holds(base))
                && world.is_clear_of_foes(side, base, clearance)
        },
    )
}

/// The Group that an ambusher has kept back comes up anywhere.
pub(super) fn spring_ambush(cx: &mut Cx) -> Step {
    for group in cx.state.progress.held.clone() {
        if !in_reserve(cx, group).is_empty() && cx.rolls_at_least(AMBUSH_ON, group, "reserves")? {
            send_in_by(cx, group, vec![cx.board.map().zone()], 1)?;
        }
    }
    Ok(())
}

/// Each side starts with one Group, and rolls for the others from the second Table Turn.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reserves {
    need: i32,
    eases_by: i32,
    /// All come at once when so many caches are taken, or the sortie has otherwise escalated.
    rush_at_caches: Option<usize>,
    random_edge: bool,
    pub leader_starts: bool,
}

impl Rule for Reserves {
    fn top_of_turn(&self, cx: &mut Cx) -> Step {
        let waited = i32::from(cx.board.turn()) - 2;
        let taken = cx
            .state
            .prizes
            .iter()
            .filter(|prize| prize.holder(cx).is_some())
            .count();
        let is_rushed = self
            .rush_at_caches
            .is_some_and(|enough| taken >= enough || cx.state.progress.has_escalated);
        let groups = cx
            .board
            .seats_from(cx.state.leads)
            .flat_map(|seat| cx.board.units_of(seat))
            .map(|unit| unit.id);
        for group in groups
            .filter(|&group| waited >= 0 && !in_reserve(cx, group).is_empty())
            .collect::<Vec<_>>()
        {
            if !is_rushed
                && !cx.rolls_at_least(self.need - self.eases_by * waited, group, "reserves")?
            {
                continue;
            }
            if self.random_edge {
                let edge = cx.pick(Roll::plain(group, "which edge"), &EDGES)?;
                send_in_by(cx, group, vec![cx.board.map().zone().edge(edge, 4)], 12)?;
            } else {
                send_in_by(cx, group, cx.zones_for(group), 1)?;
            }
        }
        Ok(())
    }
}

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

fn alert(cx: &mut Cx, group: UnitId) {
    for model in cx.present_in(group) {
        cx[model].duty.alertness = Alertness::Alerted;
    }
}

/// Puts removed models back on the table, as new.
fn bring_back(cx: &mut Cx, models: &[ModelId], at: Cell) {
    for &model in models {
        cx[model].refit();
        cx.emit(Event::Healed(model, cx.board[model].card.wounds));
    }
    movement::settle(cx, models, at);
}

fn the_fallen(world: &World, group: UnitId) -> Vec<ModelId> {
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
                    Summons::ExtremeThreat
                } else {
                    Summons::Any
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
        for group in cx.state.progress.levies.clone() {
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
        let first = cx
            .state
            .progress
            .levies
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
    fn abroad(&self, world: &World) -> Vec<ModelId> {
        world
            .present(None)
            .filter(|&model| world[model].profile.id == self.model.model)
            .collect()
    }

    /// The Group's opponent sets it against the scenery that is nearest to one of the Group.
    fn raise(&self, cx: &mut Cx, group: UnitId, seat: Seat) -> Step {
        let fighters = cx.profiles.fresh([&self.model]);
        let risen = match cx.state.progress.levies.first() {
            Some(&brood) => setup::reinforce(cx, brood, fighters)[0],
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
        if models.len() >= self.most && cx.state.progress.levies.is_empty() {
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

/// A Group that one side gets for nothing.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Levy {
    role: Role,
    name: String,
    models: Vec<ModelSpec>,
    /// Once it is all gone, it comes again from the side's own edge.
    #[serde(default)]
    returns: bool,
}

impl Rule for Levy {
    fn cast(&self) -> Vec<&ModelSpec> {
        self.models.iter().collect()
    }

    fn set_out(&self, cx: &mut Cx) -> Step {
        let group = setup::enlist(
            cx,
            Some(cx.seat_of(self.role)),
            &self.name,
            cx.profiles.fresh(&self.models),
        );
        cx.state_mut().progress.levies.push(group);
        Ok(())
    }

    fn top_of_turn(&self, cx: &mut Cx) -> Step {
        let seat = cx.seat_of(self.role);
        for group in cx.state.progress.levies.clone() {
            let fallen = the_fallen(cx, group);
            if self.returns
                && cx.board[group].seat == Some(seat)
                && fallen.len() == cx.board[group].members.len()
            {
                let edge = cx
                    .nearest_edge(Base::point(cx.zones_of(seat)[0].centre()))
                    .1;
                bring_back(cx, &fallen, cx.board.map().zone().edge(edge, 2).centre());
                cx.note(group, "comes again");
            }
        }
        Ok(())
    }
}

/// Attackers that climb onto each roof that the defender holds, and act last.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Climbers {
    models: ModelSpec,
    /// They come on this roll or less.
    need: i32,
}

impl Rule for Climbers {
    fn cast(&self) -> Vec<&ModelSpec> {
        vec![&self.models]
    }

    fn top_of_turn(&self, cx: &mut Cx) -> Step {
        let mut roofs: Vec<std::collections::BTreeSet<Cell>> = Vec::new();
        for model in cx.present(Some(cx.seat_of(Role::Defender))) {
            let here = cx.cell_of(model);
            if cx.terrain_at(here).is_building()
                && cx.is_counted(model)
                && !roofs.iter().any(|roof| roof.contains(&here))
            {
                roofs.push(cx.roof_under(model));
            }
        }
        for roof in roofs {
            if !cx
                .test(
                    Roll::plain(cx.state.attacker, "climbers"),
                    Test::at_most(D12, self.need),
                )?
                .passed
            {
                continue;
            }
            let mut fighters = cx.profiles.fresh([&self.models]);
            fighters
                .iter_mut()
                .for_each(|fighter| fighter.traits.push(Trait::Valorous));
            let climbers = match cx.state.progress.late_groups.first() {
                Some(&group) => setup::reinforce(cx, group, fighters),
                None => {
                    let group =
                        setup::enlist(cx, Some(cx.state.attacker), "Climbing pack", fighters);
                    cx.state_mut().progress.late_groups.push(group);
                    cx.board[group].members.to_vec()
                }
            };
            let clearance = |cell: &&Cell| {
                cx.foes(climbers[0])
                    .map(|foe| cx.cell_of(foe).distance_squared(**cell))
                    .min()
            };
            let ledge = roof.iter().max_by_key(clearance).copied();
            movement::settle(
                cx,
                &climbers,
                ledge.unwrap_or(cx.board.map().zone().centre()),
            );
            cx.note(climbers[0], "climbs over the ledge");
        }
        Ok(())
    }
}
