//! Leaving the table alive: by an edge, with a VIP, or by helicopter.

use super::Role;
use super::elements::Rule;
use super::score::{self, Score};
use super::sites::Sign;
use super::tasks::Task;
use crate::force::ModelSpec;
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::{injury, movement, setup};

const HELICOPTER_SHIFT: Length = inches(12);

fn leave(cx: &mut Cx, model: ModelId) -> Step {
    cx[model].record.has_met_an_objective = true;
    injury::remove(cx, model, Exit::Escaped)
}

fn has_escaped(world: &World, model: ModelId) -> bool {
    world[model].duty.exit == Some(Exit::Escaped)
}

/// A model that ends a move on this edge leaves by it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Escape {
    /// None if both sides leave by it.
    #[serde(default)]
    role: Option<Role>,
    edge: Facing,
    #[serde(default)]
    majority_wins: bool,
}

impl Escape {
    fn fugitives(&self, world: &World) -> Vec<ModelId> {
        let seats = world
            .board
            .seats()
            .filter(|&seat| self.role.is_none_or(|role| world.seat_of(role) == seat));
        seats
            .flat_map(|seat| world.roster(Some(seat)))
            .filter(|&model| world.is_counted(model))
            .collect()
    }
}

impl Rule for Escape {
    fn set_out(&self, cx: &mut Cx) -> Step {
        let sign = Sign {
            wanted_by: self.role.map(|role| cx.seat_of(role)),
            ..Sign::new("exit", '>', 70)
        };
        sign.show(cx, "exit", cx.board.map().zone().edge(self.edge, 1).cells());
        Ok(())
    }

    fn on_move(&self, cx: &mut Cx, model: ModelId) -> Step {
        let is_out = cx.gap_to_edge(cx.base_of(model), self.edge) == Length::ZERO
            && cx.is_standing(model)
            && !cx[model].is(Status::Panicked);
        if is_out && self.fugitives(cx).contains(&model) {
            leave(cx, model)
        } else {
            Ok(())
        }
    }

    fn take_stock(&self, cx: &mut Cx) -> Step {
        let fugitives = if self.majority_wins {
            self.fugitives(cx)
        } else {
            Vec::new()
        };
        if 2 * fugitives
            .iter()
            .filter(|&&model| has_escaped(cx, model))
            .count()
            > fugitives.len()
        {
            return score::end(
                cx,
                self.role.map(|role| cx.seat_of(role)),
                "by breaking out",
            );
        }
        Ok(())
    }

    fn at_the_end(&self, cx: &mut Cx) {
        for model in self.fugitives(cx) {
            if let Some(seat) = cx[model].side.filter(|_| !has_escaped(cx, model)) {
                score::award(
                    cx,
                    cx.board.next_seat(seat),
                    Score::Stranded,
                    format!("stopping {model}"),
                );
            }
        }
    }
}

/// Somebody whom the defender must keep alive.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Ward {
    model: ModelSpec,
    extracted_from_turn: u16,
}

fn ward(world: &World) -> Option<ModelId> {
    world
        .roster(Some(world.seat_of(Role::Defender)))
        .find(|&model| world[model].profile.class == Class::Ward)
}

impl Rule for Ward {
    fn cast(&self) -> Vec<&ModelSpec> {
        vec![&self.model]
    }

    fn set_out(&self, cx: &mut Cx) -> Step {
        let escort = cx
            .board
            .units_of(cx.seat_of(Role::Defender))
            .next()
            .map(|unit| unit.id);
        if let Some(group) = escort {
            setup::reinforce(cx, group, cx.profiles.fresh([&self.model]));
        }
        Ok(())
    }

    fn take_stock(&self, cx: &mut Cx) -> Step {
        let Some(ward) = ward(cx) else {
            return Ok(());
        };
        let is_at_an_edge =
            cx.is_standing(ward) && cx.nearest_edge(cx.base_of(ward)).0 == Length::ZERO;
        if !cx.board[ward].is_alive() {
            score::end(
                cx,
                Some(cx.state.attacker),
                format!("as the {} is gone", cx[ward].profile.name),
            )
        } else if is_at_an_edge && cx.board.turn() >= self.extracted_from_turn {
            score::end(
                cx,
                cx[ward].side,
                format!("by getting the {} out", cx[ward].profile.name),
            )
        } else {
            Ok(())
        }
    }
}

/// The defender's way off the rooftops.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Helicopter {
    model: ModelSpec,
    from_turn: u16,
}

impl World {
    /// The cells of the roof that a model is on; elsewhere, those within 6" of it.
    pub(super) fn roof_under(&self, model: ModelId) -> std::collections::BTreeSet<Cell> {
        let base = self.base_of(model);
        let roof = base
            .cells()
            .find(|&cell| self.terrain_at(cell).is_building());
        roof.map_or_else(
            || base.bounds().grown(6).cells().collect(),
            |cell| self.board.map().piece_at(cell),
        )
    }
}

impl Helicopter {
    /// Asks where it hovers: first away from the defender's own zone, and then near where it was.
    fn direct(&self, cx: &mut Cx, craft: ModelId, seat: Seat) -> Step {
        let (home, was_at) = (cx.zones_of(seat), cx.board[craft].at());
        let has_roofs = cx
            .board
            .map()
            .tiles()
            .any(|(_, tile)| tile.terrain == Terrain::Roof);
        let mut cells = cx.room_for(craft, |base| {
            let is_allowed = was_at.map_or(!home.iter().any(|zone| zone.contains(base.at)), |at| {
                at != base.at && at.distance(base.at) <= HELICOPTER_SHIFT
            });
            is_allowed
                && (!has_roofs
                    || base
                        .cells()
                        .all(|cell| cx.terrain_at(cell) == Terrain::Roof))
        });
        let own: Vec<_> = cx
            .present(Some(seat))
            .map(|model| cx.cell_of(model))
            .collect();
        cells.sort_by_cached_key(|cell| own.iter().map(|at| at.distance(*cell)).sum::<Length>());
        let habit = was_at.map(|_| crate::engine::Habit::new("helicopter", None));
        let prompt = if was_at.is_some() {
            "move the helicopter? Nobody can board it in this turn"
        } else {
            "choose where the helicopter comes in"
        };
        if let Some(cell) = cx.put_cells_or_stay(seat, prompt, cells, habit)? {
            movement::put(cx, craft, cell);
            if was_at.is_some() {
                cx[craft].undergo(Effect::Used(Once::Task), Until::TurnEnds);
            }
            let pad = cx
                .base_of(craft)
                .bounds()
                .grown(1)
                .intersection(cx.board.map().zone());
            Sign::new("pickup", '>', 80)
                .only_for(seat)
                .show(cx, "pickup", pad.cells());
        }
        Ok(())
    }
}

impl Rule for Helicopter {
    fn cast(&self) -> Vec<&ModelSpec> {
        vec![&self.model]
    }

    fn top_of_turn(&self, cx: &mut Cx) -> Step {
        let seat = cx.seat_of(Role::Defender);
        if cx.board.turn() == self.from_turn {
            let fighters = cx.profiles.fresh([&self.model]);
            setup::enlist(cx, Some(seat), "Pickup", fighters);
        }
        ward(cx).map_or(Ok(()), |craft| self.direct(cx, craft, seat))
    }

    fn tasks(&self, world: &World, model: ModelId, seat: Seat) -> Vec<Task> {
        let Some(craft) =
            ward(world).filter(|&craft| world.is_present(craft) && world[craft].side == Some(seat))
        else {
            return Vec::new();
        };
        let roof = world.roof_under(craft);
        if !roof.contains(&world.cell_of(model)) {
            return Vec::new();
        }
        let foe = world
            .foes(model)
            .find(|&foe| world[foe].is_upright() && roof.contains(&world.cell_of(foe)));
        let board = Task::new(model, "Board", 1, move |cx| leave(cx, model)).merit(40.0);
        let board = board
            .unless(foe.map(|foe| format!("{foe} is on the roof")))
            .unless(
                world[craft]
                    .has_used(Once::Task)
                    .then_some("it is on the move"),
            );
        let may_command = world[model].is_leader();
        let send_off = Task::new(model, "Board and leave", 1, move |cx| {
            leave(cx, model).and_then(|()| score::end_in_time(cx))
        })
        .merit(0.0);
        let send_off = may_command.then(|| {
            send_off.unless(
                (foe.is_some() || world[craft].has_used(Once::Task))
                    .then_some("it cannot be boarded"),
            )
        });
        [board].into_iter().chain(send_off).collect()
    }

    fn take_stock(&self, cx: &mut Cx) -> Step {
        match ward(cx) {
            Some(craft) if !cx.board[craft].is_alive() => {
                score::end(cx, Some(cx.state.attacker), "by downing the helicopter")
            }
            _ => Ok(()),
        }
    }
}
