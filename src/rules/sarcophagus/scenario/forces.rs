//! Who joins a side late: its reserves, and a scenario's own levies.

use super::Role;
use super::elements::Rule;
use super::strays::{bring_back, levies_of, the_fallen};
use crate::dice::Test;
use crate::force::ModelSpec;
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::relations::EDGES;
use crate::rules::sarcophagus::{movement, setup};

const AMBUSH_ON: i32 = 5;

fn send_in_by(cx: &mut Cx, group: UnitId, zones: Vec<Zone>, clearance: i32) -> Step {
    let side = cx.board[group].seat;
    setup::send_in(
        cx,
        setup::waiting_in(cx, group),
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
        if !setup::waiting_in(cx, group).is_empty()
            && cx.rolls_at_least(AMBUSH_ON, group, "reserves")?
        {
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
            .filter(|&group| waited >= 0 && !setup::waiting_in(cx, group).is_empty())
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
        for group in levies_of(cx, Some(seat)) {
            let fallen = the_fallen(cx, group);
            if self.returns && fallen.len() == cx.board[group].members.len() {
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
