//! Things on the table that are worked on: a wreck, a caravan, a radio and the sows.

use super::elements::Rule;
use super::layout::{Shape, Spot};
use super::prizes::{self, Place, PrizeKind};
use super::score::{self, Score};
use super::sites::Sign;
use super::tasks::Task;
use super::{Role, Site};
use crate::rules::sarcophagus::common::*;
use crate::rules::sarcophagus::{combat, injury};

const CARAVAN: Sign = Sign::new("caravan", 'C', 60);
const SOW: Sign = Sign::new("sow", 'S', 70);
const CHARGE_RADIUS: Length = inches(5);

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Wreck {
    spot: Spot,
    diameter: u8,
}

impl Rule for Wreck {
    fn set_out(&self, cx: &mut Cx) -> Step {
        Sign::new("wreck", 'W', 55).found(
            cx,
            Shape::Circle(self.diameter).cells(cx, self.spot.cell(cx)),
        );
        Ok(())
    }

    fn tasks(&self, world: &World, model: ModelId, seat: Seat) -> Vec<Task> {
        let task = |(index, site): (usize, &Site)| {
            let is_done = site.visitors.iter().any(|&it| world[it].side == Some(seat));
            let task =
                Task::new(model, "Rummage", 3, move |cx| rummage(cx, model, index)).merit(40.0);
            task.unless(world.contest(model, site, 0))
                .unless(is_done.then_some("its side has rummaged in this turn"))
        };
        world.sites_by(model).map(task).collect()
    }

    fn bottom_of_turn(&self, cx: &mut Cx) -> Step {
        cx.state_mut()
            .progress
            .sites
            .iter_mut()
            .for_each(|site| site.visitors.clear());
        Ok(())
    }
}

fn rummage(cx: &mut Cx, model: ModelId, site: usize) -> Step {
    cx.site(site).visitors.push(model);
    cx.state_mut().progress.has_escalated = true;
    score::credit(cx, model, Score::Rummage, "rummaging");
    match cx.roll_d(12, model, "rummage")? {
        1 => injury::hurt_at_random(cx, model, Amount::d(3))?,
        11.. => prizes::add(cx, PrizeKind::Cache, Place::Carried(model)),
        _ => {}
    }
    Ok(())
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Caravan {
    spot: Spot,
    size: u8,
}

impl Rule for Caravan {
    fn set_out(&self, cx: &mut Cx) -> Step {
        CARAVAN.found(cx, Shape::Square(self.size).cells(cx, self.spot.cell(cx)));
        Ok(())
    }

    fn tasks(&self, world: &World, model: ModelId, seat: Seat) -> Vec<Task> {
        let Some((index, site)) = world.sites_by(model).next() else {
            return Vec::new();
        };
        let set_fuse = move |cx: &mut Cx, due: Option<u16>, told| {
            (cx.site(index).due, cx.site(index).visitors) = (due, vec![model]);
            CARAVAN
                .named(if due.is_some() {
                    "caravan, mined"
                } else {
                    "caravan"
                })
                .mark(cx, index);
            cx.note(model, told);
            Ok(())
        };
        let mut tasks = Vec::new();
        if seat != world.state.attacker {
            let loot = Task::new(model, "Loot", 2, move |cx| {
                cx[model].undergo(Effect::Used(Once::Task), Until::TurnEnds);
                score::credit(cx, model, Score::Loot, "looting the caravan");
                Ok(())
            });
            tasks.push(
                loot.unless(
                    world[model]
                        .has_used(Once::Task)
                        .then_some("it has looted in this turn"),
                ),
            );
            tasks.extend(site.due.map(|_| {
                Task::new(model, "Defuse", 3, move |cx| {
                    set_fuse(cx, None, "defuses the bomb")
                })
                .merit(60.0)
            }));
        } else if site.due.is_none() {
            tasks.push(
                Task::new(model, "Plant bomb", 2, move |cx| {
                    set_fuse(cx, Some(cx.board.turn() + 1), "plants the bomb")
                })
                .merit(60.0),
            );
        }
        tasks
            .into_iter()
            .map(|task| task.unless(world.contest(model, site, 6)))
            .collect()
    }

    fn bottom_of_turn(&self, cx: &mut Cx) -> Step {
        let mined = cx
            .sites()
            .find(|(_, site)| !site.is_spent && site.due == Some(cx.board.turn()));
        if let Some((index, &planter)) =
            mined.and_then(|(index, site)| Some((index, site.visitors.first()?)))
        {
            cx.site(index).is_spent = true;
            Sign::new("burnt-out caravan", 'C', 0).mark(cx, index);
            score::credit(cx, planter, Score::Detonation, "blowing up the caravan");
        }
        Ok(())
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Radio {
    spot: Spot,
    need: i32,
}

impl Rule for Radio {
    fn set_out(&self, cx: &mut Cx) -> Step {
        Sign::new("radio", 'R', 25).found(cx, [cx.firm_ground_near(self.spot.cell(cx))].into());
        Ok(())
    }

    fn tasks(&self, world: &World, model: ModelId, _: Seat) -> Vec<Task> {
        let task = |(index, site): (usize, &Site)| {
            let need = self.need - site.count;
            let task = Task::new(model, "Repair", 2, move |cx| {
                repair_radio(cx, model, index, need)
            });
            task.unless(
                (site.due == Some(world.board.turn())).then_some("it has been tried in this turn"),
            )
        };
        world.sites_by(model).map(task).collect()
    }
}

fn repair_radio(cx: &mut Cx, model: ModelId, site: usize, need: i32) -> Step {
    let turn = cx.board.turn();
    cx.site(site).due = Some(turn);
    cx.site(site).count += 1;
    if Check::of(model, "repair", need).passes(cx)? {
        cx.site(site).is_spent = true;
        Sign::new("working radio", 'R', 0).mark(cx, site);
        score::credit(cx, model, Score::Repair, "repairing the radio");
        let saved = cx.roll_d(3, model, "turns saved")? as u16;
        cx.emit(Event::TurnLimit(
            cx.board
                .last_turn()
                .unwrap_or(turn)
                .saturating_sub(saved)
                .max(turn),
        ));
    }
    Ok(())
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sows {
    spots: Vec<Spot>,
    diameter: u8,
    /// The AP of INTERACT that kill one.
    doses: i32,
}

impl Rule for Sows {
    fn set_out(&self, cx: &mut Cx) -> Step {
        for spot in &self.spots {
            SOW.found(cx, Shape::Circle(self.diameter).cells(cx, spot.cell(cx)));
        }
        Ok(())
    }

    fn tasks(&self, world: &World, model: ModelId, seat: Seat) -> Vec<Task> {
        let (mut tasks, doses) = (Vec::new(), self.doses);
        for (index, site) in world.sites_by(model) {
            if seat == world.seat_of(Role::Defender) {
                tasks.extend(site.due.map(|_| {
                    Task::new(model, "Defuse", 1, move |cx| defuse(cx, model, index)).merit(40.0)
                }));
                continue;
            }
            tasks.push(
                Task::new(model, "Poison", 1, move |cx| {
                    cx.site(index).count += 1;
                    cx.note(
                        model,
                        format!(
                            "gives the sow dose {} of {doses}",
                            cx.state.progress.sites[index].count
                        ),
                    );
                    cx[model].record.has_met_an_objective = true;
                    if cx.site(index).count >= doses {
                        kill_sow(cx, index);
                    }
                    Ok(())
                })
                .merit(30.0),
            );
            if site.due.is_none() {
                tasks.push(Task::new(model, "Plant charge", 1, move |cx| {
                    plant(cx, model, index)
                }));
            }
        }
        tasks
    }

    fn bottom_of_turn(&self, cx: &mut Cx) -> Step {
        let due = cx
            .sites()
            .filter(|(_, site)| site.due == Some(cx.board.turn()));
        due.map(|(index, _)| index)
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(|index| detonate(cx, index))?;
        self.take_stock(cx)
    }

    fn take_stock(&self, cx: &mut Cx) -> Step {
        if cx.sites().next().is_some() && cx.sites().all(|(_, site)| site.is_spent) {
            return score::end(cx, Some(cx.state.attacker), "by killing the sows");
        }
        Ok(())
    }
}

fn plant(cx: &mut Cx, model: ModelId, site: usize) -> Step {
    let due = cx.board.turn() + cx.roll_d(3, model, "fuse")? as u16;
    let need = cx.roll_d(12, model, "how hard to defuse")?;
    (cx.site(site).due, cx.site(site).need) = (Some(due), need);
    SOW.named("sow, mined").mark(cx, site);
    cx[model].record.has_met_an_objective = true;
    cx.note(
        model,
        format!("plants a charge, to go off as turn {due} ends"),
    );
    Ok(())
}

fn defuse(cx: &mut Cx, model: ModelId, site: usize) -> Step {
    if Check::of(model, "defuse", cx.site(site).need).passes(cx)? {
        cx.site(site).due = None;
        SOW.mark(cx, site);
    } else if !cx.rolls_at_least(5, model, "the charge holds")? {
        detonate(cx, site)?;
    }
    Ok(())
}

fn detonate(cx: &mut Cx, site: usize) -> Step {
    let centre = cx.site(site).centre();
    cx.site(site).due = None;
    kill_sow(cx, site);
    combat::show_area(cx, centre, CHARGE_RADIUS);
    for victim in combat::caught_by(cx, centre, CHARGE_RADIUS) {
        combat::blast(cx, None, centre, victim, &Blow::hazard(Amount::d(8), 1), 1)?;
    }
    Ok(())
}

fn kill_sow(cx: &mut Cx, site: usize) {
    cx.site(site).is_spent = true;
    Sign::new("dead sow", 'S', 0).mark(cx, site);
    cx.note(
        Subject::Table,
        format!(
            "The sow at {} is dead",
            cx.state.progress.sites[site].centre()
        ),
    );
}
