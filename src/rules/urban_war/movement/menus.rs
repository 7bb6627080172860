//! Choosing where to go.

use std::sync::Arc;

use super::going::{LONGEST_LEAP, Routes};
use super::{Walk, going, on_foot, widest_gap};
use crate::engine::{Band, Keep, ModelId, Preview, Purpose, Spots, Step};
use crate::id::Text;
use crate::rules::urban_war::checks::command_chance;
use crate::rules::urban_war::display::percent;
use crate::rules::urban_war::{Cx, Menu, Offer, World};
use crate::table::{Cell, Facing, Length, PathStep};

/// Roughly what a snap shot on the move is worth beside a standing one.
const SHOT_ON_THE_MOVE: f64 = 0.75;

/// How far a model may go on foot.
#[derive(Debug, Clone)]
pub struct Stride {
    model: ModelId,
    /// Each with its far limit, nearest first.
    bands: Vec<(Length, Band)>,
    toward: Option<Cell>,
}

impl Stride {
    pub fn of(model: ModelId, allowance: Length) -> Self {
        Self {
            model,
            bands: vec![(allowance, Band::new("no shot", 0.0))],
            toward: None,
        }
    }

    /// A snap-fire move, the first part of which leaves time for a shot.
    pub fn alert(world: &World, model: ModelId) -> Self {
        let profile = world.profile(model);
        let mut stride = Self::of(model, profile.stats.pace());
        if let Some(limit) = profile
            .guns()
            .map(|gun| profile.pace_while_firing(gun))
            .max()
        {
            stride.bands.retain(|(farthest, _)| *farthest > limit);
            stride
                .bands
                .insert(0, (limit, Band::new("can still shoot", SHOT_ON_THE_MOVE)));
        }
        stride
    }

    /// As far as the calibre dice could take it.
    pub fn rush(world: &World, model: ModelId) -> Self {
        let profile = world.profile(model);
        let mut stride = Self::of(model, profile.rush());
        stride.bands[0].1.label = "certain".into();
        stride
            .bands
            .extend((1..=profile.calibre.bonus()).map(|passes| {
                let label = match (passes, profile.calibre.count()) {
                    (_, 1) => "on a command check".to_owned(),
                    (_, checks) => format!("on {passes} of {checks} command checks"),
                };
                (
                    profile.rush() + profile.stats.pace() / 2 * passes,
                    Band::new(label, 0.0),
                )
            }));
        stride
    }

    pub fn toward(self, cell: Cell) -> Self {
        let toward = Some(cell);
        Self { toward, ..self }
    }

    /// For a move within an action that has begun. None if the model stays where it is.
    pub fn ask(self, cx: &mut Cx, prompt: impl Into<Text>) -> Step<Option<Walk>> {
        self.put(cx, prompt.into(), true)
    }

    /// The model may stay only if it has nowhere to go.
    pub fn demand(self, cx: &mut Cx, prompt: impl Into<Text>) -> Step<Option<Walk>> {
        self.put(cx, prompt.into(), false)
    }

    pub fn leads_anywhere(&self, world: &World) -> bool {
        !self.survey(world).0.is_empty()
    }

    /// `CELL [face FACING | via CELL]`.
    pub fn menu<T: Keep>(self, wrap: fn(Walk) -> T) -> Menu<T> {
        let (model, allowance) = (self.model, self.allowance());
        let survey = move |world: &World| self.survey(world);
        let menu = Menu::cells("choose where to go", survey, move |_, routes, cell| {
            let (direct, onward) = (Arc::clone(routes), Arc::clone(routes));
            let walk = move |world: &World| Walk::along(world, model, direct.path(cell));
            answer(walk.clone(), wrap).or_more(move |_| {
                let via = detours(model, Arc::clone(&onward), cell, allowance, wrap);
                let via = Offer::to("via", "By way of", via).minor();
                Menu::list(
                    "confirm, turn or add a waypoint",
                    [turned(walk.clone(), wrap), via],
                )
            })
        });
        menu.explaining(move |world, cell| match world.board.model_at(cell) {
            Some(other) => format!("{} is at {cell} already", other.id),
            None => format!("no way of {allowance} or less, clear of enemies, leads to {cell}"),
        })
    }

    fn put(self, cx: &mut Cx, prompt: Text, may_stay: bool) -> Step<Option<Walk>> {
        let model = self.model;
        let verbs = move |world: &World| {
            let must_go = !may_stay && self.leads_anywhere(world);
            let stay = Offer::answer("wait", "Stay here", None).purpose(Purpose::Decline);
            vec![
                Offer::to("move", "Move", self.clone().menu(Some)).purpose(Purpose::Move),
                stay.unless(must_go.then_some("it must get clear")),
            ]
        };
        cx.ask(cx.seat_of(model), |_| {
            Menu::list(prompt, [Offer::actor(model, verbs)])
        })
    }

    fn allowance(&self) -> Length {
        self.bands.last().map_or(Length::ZERO, |(limit, _)| *limit)
    }

    fn survey(&self, world: &World) -> (Spots, Routes) {
        let routes = on_foot(world, self.model, self.allowance());
        let band = |cost| self.bands.partition_point(|(limit, _)| *limit < cost);
        let cells = elsewhere(&routes).map(|(cell, cost)| (cell, band(cost)));
        let bands = self.bands.iter().map(|(_, band)| band.clone());
        let spots = Spots::banded(bands.collect(), cells);
        match self.toward {
            Some(cell) => (spots.suggesting(cell), routes),
            None => (spots, routes),
        }
    }
}

fn elsewhere(routes: &Routes) -> impl Iterator<Item = (Cell, Length)> + use<> {
    routes
        .destinations()
        .into_iter()
        .filter(|(_, cost)| *cost > Length::ZERO)
}

/// A path costs the same either way, so the second leg is found from its end.
fn detours<T: Keep>(
    model: ModelId,
    out: Arc<Routes>,
    end: Cell,
    allowance: Length,
    wrap: fn(Walk) -> T,
) -> Menu<T> {
    let survey = move |world: &World| {
        let mut going = going(world, model, None);
        going.mover = world.figure(world.post(model).moved_to(end));
        let back = going.on_foot(allowance, widest_gap(world, model));
        let is_on_the_way = |&(cell, cost): &(Cell, Length)| {
            cell != end && back.cost(cell).is_some_and(|rest| cost + rest <= allowance)
        };
        let cells = elsewhere(&out).filter(is_on_the_way).map(|(cell, _)| cell);
        (Spots::new(cells), (Arc::clone(&out), back))
    };
    Menu::cells("choose a waypoint", survey, move |_, legs, via| {
        let legs = Arc::clone(legs);
        let walk = move |world: &World| {
            let (mut steps, back) = (legs.0.path(via), legs.1.path(via));
            let ends = steps.last().into_iter().chain(back.last());
            let total: Length = ends.map(|step| step.cost).sum();
            let onward = back.into_iter().rev().skip(1);
            steps.extend(onward.map(|step| PathStep {
                cost: total - step.cost,
                ..step
            }));
            Walk::along(world, model, steps)
        };
        answer(walk, wrap)
    })
}

pub fn climbs<T: Keep>(world: &World, model: ModelId, wrap: fn(Walk) -> T) -> Menu<T> {
    let pace = world.profile(model).stats.pace();
    let ends = going(world, model, None).climbs(pace);
    if ends.is_empty() {
        return Menu::closed(format!(
            "it touches no ladder up to {pace} high, or wall up to {}",
            pace / 2
        ));
    }
    let survey = move |_: &World| (without_a_shot(ends.iter().copied()), ());
    Menu::cells("choose where to go", survey, move |_, _, cell| {
        let walk = move |world: &World| Walk::in_one_bound(world, model, cell);
        bound(walk, wrap, |_| "a whole action".to_owned())
    })
}

pub fn leaps<T: Keep>(model: ModelId, wrap: fn(Walk) -> T) -> Menu<T> {
    let survey = move |world: &World| {
        let routes = going(world, model, None).by_air();
        let landings = elsewhere(&routes).map(|(cell, _)| cell);
        (without_a_shot(landings), routes)
    };
    let check = move |world: &World| {
        let roll = world.profile(model).command_check();
        let chance = percent(command_chance(world, model, &roll));
        format!("needs {roll}, {chance}")
    };
    let menu = Menu::cells("choose where to go", survey, move |_, routes, cell| {
        let routes = Arc::clone(routes);
        let walk = move |world: &World| Walk::along(world, model, routes.path(cell));
        bound(walk, wrap, check)
    });
    menu.explaining(|_, cell| {
        format!("{cell} is no landing within a straight leap of {LONGEST_LEAP}")
    })
}

fn without_a_shot(ends: impl Iterator<Item = Cell>) -> Spots {
    Spots::banded(vec![Band::new("no shot", 0.0)], ends.map(|cell| (cell, 0)))
}

/// `[face FACING]`, for a move that can take no waypoint.
fn bound<T: Keep>(
    walk: impl Fn(&World) -> Walk + Keep + Clone,
    wrap: fn(Walk) -> T,
    remark: impl Fn(&World) -> String + Keep,
) -> Menu<T> {
    let (planned, shown) = (walk.clone(), walk.clone());
    let preview = move |world: &World, _: &T| Preview {
        routes: vec![shown(world).route(world)],
        ..Preview::saying(remark(world))
    };
    let menu = Menu::planned(move |world| wrap(planned(world))).preview(preview);
    menu.or_more(move |_| Menu::list("confirm, or turn", [turned(walk.clone(), wrap)]))
}

pub fn face<T: Keep>(menu_for: impl Fn(Facing) -> Menu<T>) -> Offer<T> {
    Offer::to("face", "Face", Menu::facings(menu_for)).minor()
}

fn turned<T: Keep>(walk: impl Fn(&World) -> Walk + Keep + Clone, wrap: fn(Walk) -> T) -> Offer<T> {
    face(|facing| {
        let walk = walk.clone();
        answer(
            move |world| Walk {
                facing,
                ..walk(world)
            },
            wrap,
        )
    })
}

fn answer<T: Keep>(walk: impl Fn(&World) -> Walk + Keep + Clone, wrap: fn(Walk) -> T) -> Menu<T> {
    let shown = walk.clone();
    Menu::planned(move |world| wrap(walk(world))).preview(move |world, _| {
        let walk = shown(world);
        Preview {
            routes: vec![walk.route(world)],
            ..Preview::saying(format!("takes {}", walk.cost()))
        }
    })
}
