//! Ground that is held, entered or lit up, and ending early on points.

use super::elements::{Element, Rule};
use super::layout::{KEEP_SIZE, Shape, Spot, square};
use super::score::{self, Score};
use super::sites::Sign;
use super::tasks::Task;
use super::{Role, Site};
use crate::force::Points;
use crate::rules::sarcophagus::common::*;

const POINT: Sign = Sign::new("control point", '+', 45);
const NODE: Sign = Sign::new("security node", 'N', 35);
const LONGEST_STREAK: i32 = 3;
/// The roll of the storm that also halves ranges.
const WORST_STORM: i32 = 3;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ControlPoints {
    spots: Vec<Spot>,
    shape: Shape,
    rule: Control,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Control {
    /// Scores at the top of each Table Turn.
    Hold,
    /// Scores at the end of each, and more for each in a row. Touching counts as being in.
    Streak,
    /// Falls for good to the attacker.
    Capture,
}

impl ControlPoints {
    /// A model of the one side that has anybody standing there.
    fn keeper(&self, world: &World, site: &Site) -> Option<ModelId> {
        let is_in = |base| {
            if self.rule == Control::Streak {
                site.gap(base) == Length::ZERO
            } else {
                site.holds(base)
            }
        };
        let inside: Vec<_> = world
            .everyone()
            .filter(|&it| world[it].is_upright() && is_in(world.base_of(it)))
            .collect();
        let &first = inside.first()?;
        let is_tied_up = |model| self.rule == Control::Hold && world.is_engaged(model);
        let is_unopposed = inside
            .iter()
            .all(|&it| world[it].side == world[first].side && !is_tied_up(it));
        is_unopposed.then_some(first)
    }
}

impl Rule for ControlPoints {
    fn set_out(&self, cx: &mut Cx) -> Step {
        for spot in &self.spots {
            let centre = match self.shape {
                Shape::Circle(_) => cx.firm_ground_near(spot.cell(cx)),
                Shape::Square(_) => spot.cell(cx),
            };
            POINT.found(cx, self.shape.cells(cx, centre));
        }
        Ok(())
    }

    fn top_of_turn(&self, cx: &mut Cx) -> Step {
        let keepers = cx
            .sites()
            .filter(|_| self.rule == Control::Hold)
            .filter_map(|(_, site)| self.keeper(cx, site));
        for keeper in keepers.collect::<Vec<_>>() {
            score::credit(cx, keeper, Score::PointHeld, "holding a point");
        }
        Ok(())
    }

    fn bottom_of_turn(&self, cx: &mut Cx) -> Step {
        let attacker = cx.state.attacker;
        for index in 0..cx.state.progress.sites.len() {
            let keeper = self.keeper(cx, &cx.state.progress.sites[index]);
            let side = keeper.and_then(|keeper| cx[keeper].side);
            let site = cx.site(index);
            match (self.rule, keeper.zip(side)) {
                (Control::Streak, Some((keeper, seat))) => {
                    let streak = if site.holder == side {
                        (site.count + 1).min(LONGEST_STREAK)
                    } else {
                        1
                    };
                    (site.holder, site.count) = (side, streak);
                    cx[keeper].record.has_met_an_objective = true;
                    cx.score(
                        seat,
                        score::rate(cx, seat, Score::PointHeld).unwrap_or_default() * streak,
                        "holding a building",
                    );
                }
                (Control::Streak, None) => site.holder = None,
                (Control::Capture, Some((keeper, seat))) if seat == attacker && !site.is_spent => {
                    site.is_spent = true;
                    Sign::new("captured point", '+', 0).mark(cx, index);
                    score::credit(cx, keeper, Score::PointHeld, "capturing a point");
                }
                _ => {}
            }
        }
        if self.rule == Control::Capture && cx.sites().all(|(_, site)| site.is_spent) {
            cx.state_mut().progress.major_victor = Some(attacker);
            return score::end(cx, Some(attacker), "a major victory, by taking every point");
        }
        Ok(())
    }

    fn at_the_end(&self, cx: &mut Cx) {
        if self.rule == Control::Capture {
            let defender = cx.seat_of(Role::Defender);
            score::award(cx, defender, Score::PointKept, "keeping a point");
            if cx.sites().all(|(_, site)| !site.is_spent) {
                cx.state_mut().progress.major_victor = Some(defender);
                cx.note(defender, "has kept every point: a major victory");
            }
        }
    }
}

/// The building that attackers score for entering.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Safehouse {
    spot: Spot,
}

impl Rule for Safehouse {
    fn set_out(&self, cx: &mut Cx) -> Step {
        let inside = square(self.spot.cell(cx), KEEP_SIZE)
            .grown(-1)
            .intersection(cx.board.map().zone());
        Sign::new("safehouse", '+', 50).found(cx, inside.cells().collect());
        Ok(())
    }

    fn on_move(&self, cx: &mut Cx, model: ModelId) -> Step {
        let is_intruder = cx[model].side == Some(cx.state.attacker) && cx.is_counted(model);
        if is_intruder
            && cx
                .sites()
                .any(|(_, site)| site.holds(cx.base_of(model)) && !site.visitors.contains(&model))
        {
            cx.site(0).visitors.push(model);
            score::credit(cx, model, Score::Entry, format!("{model} in the safehouse"));
        }
        Ok(())
    }
}

/// Weather, and the nodes that see through it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Storm {
    nodes: Vec<Spot>,
    need: i32,
}

impl Rule for Storm {
    fn set_out(&self, cx: &mut Cx) -> Step {
        for spot in &self.nodes {
            NODE.found(cx, [cx.firm_ground_near(spot.cell(cx))].into());
        }
        Ok(())
    }

    fn top_of_turn(&self, cx: &mut Cx) -> Step {
        cx.state_mut().progress.storm = cx.roll_d(3, Subject::Table, "storm")?;
        Ok(())
    }

    fn tasks(&self, world: &World, model: ModelId, seat: Seat) -> Vec<Task> {
        let need = self.need;
        let claim = move |cx: &mut Cx, index, score, what| {
            cx.site(index).holder = Some(seat);
            NODE.named("working node")
                .only_for(cx.board.next_seat(seat))
                .mark(cx, index);
            score::credit(cx, model, score, what);
            Ok(())
        };
        let task = |(index, site): (usize, &Site)| {
            let task = match site.holder {
                None => Task::new(model, "Repair", 1, move |cx| {
                    if Check::of(model, "repair", need).passes(cx)? {
                        claim(cx, index, Score::Repair, "repairing a node")
                    } else {
                        Ok(())
                    }
                }),
                Some(_) => Task::new(model, "Steal", 2, move |cx| {
                    claim(cx, index, Score::Theft, "stealing a node")
                }),
            };
            task.unless(world.contest(model, site, 4))
        };
        world
            .sites_by(model)
            .filter(|(_, site)| site.holder != Some(seat))
            .map(task)
            .collect()
    }

    fn bottom_of_turn(&self, cx: &mut Cx) -> Step {
        score::award_most(cx, Score::MostNodes, "holding most nodes", |world, seat| {
            world
                .sites()
                .filter(|(_, site)| site.holder == Some(seat))
                .count() as i32
        });
        Ok(())
    }
}

impl World {
    /// What the storm takes off a model's MOVE. Indoors it takes nothing.
    pub fn headwind(&self, model: ModelId) -> i32 {
        if self.terrain_at(self.cell_of(model)) == Terrain::Floor {
            0
        } else {
            self.state.progress.storm
        }
    }

    /// What it takes off its shots, unless its side holds a node within 6".
    pub fn storm_on_shots(&self, model: ModelId) -> i32 {
        let has_nodes = || {
            self.profiles
                .scenario
                .parts
                .iter()
                .any(|element| matches!(element, Element::Storm(_)))
        };
        let is_lit = |(_, site): (usize, &Site)| {
            site.holder.is_some()
                && site.holder == self[model].side
                && site.gap(self.base_of(model)) <= inches(6)
        };
        match self.headwind(model) {
            storm if storm > 0 && !(has_nodes() && self.sites().any(is_lit)) => storm,
            _ => 0,
        }
    }

    pub fn range_in_weather(&self, model: ModelId, range: Length) -> Length {
        if self.storm_on_shots(model) == WORST_STORM {
            range / 2
        } else {
            range
        }
    }
}

/// The sortie ends when a side has so many points: at once, or on a roll at the top of a turn.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SuddenEnd {
    points: Points,
    #[serde(default)]
    need: Option<i32>,
}

impl SuddenEnd {
    fn is_reached(&self, world: &World) -> bool {
        world
            .board
            .seats()
            .any(|seat| world.board[seat].score >= self.points)
    }
}

impl Rule for SuddenEnd {
    fn top_of_turn(&self, cx: &mut Cx) -> Step {
        match self.need {
            Some(need)
                if self.is_reached(cx)
                    && cx.rolls_at_least(need, Subject::Table, "the sortie ends")? =>
            {
                score::end_in_time(cx)
            }
            _ => Ok(()),
        }
    }

    fn take_stock(&self, cx: &mut Cx) -> Step {
        if self.need.is_none() && self.is_reached(cx) {
            score::end_in_time(cx)
        } else {
            Ok(())
        }
    }
}
