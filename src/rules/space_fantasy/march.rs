//! Planning the move of a unit or of one model, and carrying it out.

use std::sync::{Arc, OnceLock};

use super::ground::{Gait, Ground};
use super::terrain::Going;
use super::{Cx, Menu, Offer, World};
use crate::dice::{Die, Test};
use crate::engine::{Action, Keep, ModelId, Preview, Purpose, Roll, Route, Step, UnitId};
use crate::table::{Base, Cell, Facing, Length, Path, Reach, plan_march};

pub const COHERENCY: Length = Length::inches(2);

/// A move that is ready to be made.
#[derive(Debug, Clone)]
pub struct March {
    pub unit: UnitId,
    pub strides: Vec<Stride>,
    hazard: Option<Hazard>,
}

/// One model's part in it.
#[derive(Debug, Clone)]
pub struct Stride {
    pub route: Route,
    pub from: Base,
    pub cost: Length,
}

/// Terrain on a vehicle's way.
#[derive(Debug, Clone)]
struct Hazard {
    need: i32,
    /// How far it gets if it fails.
    stuck: Route,
}

impl Stride {
    fn along(model: ModelId, from: Base, path: &Path, end: Base) -> Self {
        let (cost, path) = (path.cost(), path.waypoints().to_vec());
        Self {
            route: Route { model, path, end },
            from,
            cost,
        }
    }

    pub fn is_doubled(&self, world: &World) -> bool {
        self.cost > Gait::Normal.allowance(world, self.route.model)
    }
}

impl Hazard {
    /// One test a move, for the worst going, where the vehicle first meets it.
    fn on(world: &World, stride: &Stride, path: &Path) -> Option<Self> {
        let (model, steps) = (stride.route.model, path.steps());
        if !world.profile(model).is_vehicle() || stride.route.end == stride.from {
            return None;
        }
        let bases = steps.iter().map(|step| stride.from.moved_to(step.cell));
        let mut goings = bases
            .chain([stride.route.end])
            .map(|base| Going::under(world.board.map(), base));
        let worst = goings.clone().max()?;
        let first = goings
            .position(|going| going == worst)?
            .min(steps.len() - 1);
        let stop = steps[..=first].iter().rposition(|step| step.may_stop)?;
        let stuck = Route {
            model,
            path: steps[..=stop].iter().map(|step| step.cell).collect(),
            end: stride.from.moved_to(steps[stop].cell),
        };
        Some(Self {
            need: worst.need()?,
            stuck,
        })
    }
}

impl March {
    /// Each model goes to its end, which must be in its reach.
    pub fn new(world: &World, models: &[ModelId], reaches: &[Reach], ends: &[Base]) -> Self {
        let mut march = Self {
            unit: world.board[models[0]].unit,
            strides: Vec::new(),
            hazard: None,
        };
        for ((&model, reach), &end) in models.iter().zip(reaches).zip(ends) {
            let path = reach.path(end.at).expect("a plan keeps within reach");
            let stride = Stride::along(model, reach.mover(), &path, end);
            march.hazard = Hazard::on(world, &stride, &path);
            march
                .strides
                .extend((end != world.board[model].base).then_some(stride));
        }
        march
    }

    pub fn routes(&self) -> Vec<Route> {
        self.strides
            .iter()
            .map(|stride| stride.route.clone())
            .collect()
    }

    pub fn preview(&self, world: &World) -> Preview {
        let farthest = self.strides.iter().map(|stride| stride.cost).max();
        let mut lines =
            vec![farthest.map_or_else(|| "stays put".to_owned(), |it| format!("moves {it}"))];
        if self.strides.iter().any(|stride| stride.is_doubled(world)) {
            lines[0].push_str(" at double speed");
            lines.push("no Shooting; Firefight and saves 2 worse".to_owned());
        }
        if let Some(Hazard { need, .. }) = &self.hazard {
            lines[0].push_str(&format!(", {need}+ or stuck"));
        }
        Preview {
            lines,
            routes: self.routes(),
            ..Preview::default()
        }
    }

    /// As one line of the log, unless nobody stirs.
    pub fn carry_out(&self, cx: &mut Cx, purpose: Purpose, verb: &'static str) -> Step {
        if self.strides.is_empty() {
            return Ok(());
        }
        cx.act(Action::new(purpose, self.unit, verb), |cx| self.make(cx))
    }

    pub fn make(&self, cx: &mut Cx) -> Step {
        cx.state_mut()[self.unit].cowering &= self.strides.is_empty();
        if let Some(Hazard { need, stuck }) = &self.hazard {
            let roll = Roll::plain(self.unit, "terrain test");
            if !cx.test(roll, Test::at_least(Die::D6, *need))?.passed {
                cx.follow(stuck);
                cx.state_mut()[self.unit].immobilized = true;
                cx.note(self.unit, "is Immobilized");
                return Ok(());
            }
        }
        self.strides
            .iter()
            .for_each(|stride| cx.follow(&stride.route));
        Ok(())
    }
}

/// Everywhere that some models can go, at each gait that is open to them.
pub struct Ways {
    /// The first leads.
    movers: Vec<(ModelId, Base)>,
    ways: Vec<Way>,
}

struct Way {
    gait: Gait,
    leader: Reach,
    /// Found at the first plan, and kept for the next move of the cursor.
    everybody: OnceLock<Vec<Reach>>,
}

impl Ways {
    /// Each mover comes with the place that its move is measured from.
    pub fn new(world: &World, movers: Vec<(ModelId, Base)>, gaits: &[Gait]) -> Self {
        let mut ways = Self {
            movers,
            ways: Vec::new(),
        };
        let ground = Ground::without(world, &ways.models());
        let way = |&gait| Way {
            gait,
            leader: reach(world, &ground, ways.movers[0], gait),
            everybody: OnceLock::new(),
        };
        let open = gaits
            .iter()
            .filter(|&&gait| !ground.forbids(gait, ways.movers[0].1));
        ways.ways = open.map(way).collect();
        ways
    }

    pub fn of_unit(world: &World, unit: UnitId, gaits: &[Gait]) -> Self {
        let members = world.leader_first(unit).into_iter();
        Self::new(
            world,
            members.map(|it| (it, world.board[it].base)).collect(),
            gaits,
        )
    }

    /// Each cell that the leader can reach, at the first gait that will do, with its cost.
    pub fn destinations(&self) -> impl Iterator<Item = (Cell, Gait, Length)> {
        self.ways.iter().flat_map(|way| {
            let own = way
                .leader
                .destinations()
                .filter(|(cell, _)| self.way_to(*cell).gait == way.gait);
            own.map(|(cell, cost)| (cell, way.gait, cost))
        })
    }

    /// The rest keep formation. A vehicle may end with another facing.
    pub fn plan(&self, world: &World, cell: Cell, facing: Option<Facing>) -> March {
        let (way, models) = (self.way_to(cell), self.models());
        let everybody = || {
            let ground = Ground::without(world, &models);
            self.movers
                .iter()
                .map(|&mover| reach(world, &ground, mover, way.gait))
                .collect()
        };
        let reaches = match self.movers[..] {
            [_] => std::slice::from_ref(&way.leader),
            _ => way.everybody.get_or_init(everybody).as_slice(),
        };
        let mut ends = plan_march(reaches, cell, COHERENCY);
        ends[0].facing = facing.unwrap_or(ends[0].facing);
        March::new(world, &models, reaches, &ends)
    }

    /// The end of a command that has named a cell.
    pub fn menu_at<T: Keep>(
        self: &Arc<Self>,
        world: &World,
        cell: Cell,
        order: fn(March) -> T,
    ) -> Menu<T> {
        let ahead = self.answer(cell, None, order);
        if !world.profile(self.movers[0].0).is_vehicle() {
            return ahead;
        }
        let ways = Arc::clone(self);
        ahead.or_more(move |world| {
            let (model, base) = ways.movers[0];
            let (ground, gait) = (Ground::without(world, &[model]), ways.way_to(cell).gait);
            let facings = Menu::facings(|facing| {
                if ground.has_room(
                    model,
                    Base {
                        at: cell,
                        facing,
                        ..base
                    },
                    gait,
                ) {
                    ways.answer(cell, Some(facing), order)
                } else {
                    Menu::closed(format!("there is no room to face {facing}"))
                }
            });
            Menu::list("confirm, or turn", [Offer::to("face", "Face", facings)])
        })
    }

    fn answer<T: Keep>(
        self: &Arc<Self>,
        cell: Cell,
        facing: Option<Facing>,
        order: fn(March) -> T,
    ) -> Menu<T> {
        let (planned, shown) = (Arc::clone(self), Arc::clone(self));
        let menu = Menu::planned(move |world| order(planned.plan(world, cell, facing)));
        menu.preview(move |world, _| shown.plan(world, cell, facing).preview(world))
    }

    fn way_to(&self, cell: Cell) -> &Way {
        let found = self.ways.iter().find(|way| way.leader.contains(cell));
        found.expect("only cells in reach are offered")
    }

    fn models(&self) -> Vec<ModelId> {
        self.movers.iter().map(|(model, _)| *model).collect()
    }
}

/// A model that has been moved by itself stays where it was put.
fn reach(world: &World, ground: &Ground<'_>, (model, from): (ModelId, Base), gait: Gait) -> Reach {
    let is_settled = world.state.models[model].settled;
    ground.reach(model, from, if is_settled { Gait::Still } else { gait })
}
