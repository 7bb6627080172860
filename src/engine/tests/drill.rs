//! The smallest game that uses most of the engine, and the shortest example of a ruleset.
//!
//! Seats deploy, roll off, and take turns. In a turn one model moves 4", shoots (4+ on a d6
//! kills), or goes on watch in secret. A watcher may shoot once at an enemy that has just moved.

use serde::{Deserialize, Serialize};

use crate::dice::{Die, Test};
use crate::engine::*;
use crate::force::{Bill, Force, Points};
use crate::id::Id;
use crate::table::{Footprint, Landscape, Length, OnFoot, Optics, Reach};

pub struct Drill;

pub static DRILL: Rulebook = Rulebook::of::<Drill>();

const TO_HIT: Test = Test::at_least(Die::D6, 4);
const SPEED: Length = Length::inches(4);
const RANGE: Length = Length::inches(8);
const WORTH: Points = Points(10);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// None until the roll-off.
    to_play: Option<Seat>,
    pub watching: ByModel<bool>,
}

#[derive(Clone)]
enum Deed {
    Move(Route),
    Shoot(ModelId, ModelId),
    Watch(ModelId),
    Pass,
}

impl Ruleset for Drill {
    const ID: &'static str = "drill";
    const NAME: &'static str = "Drill";
    const BLURB: &'static str = "A game for testing the engine";
    const VERBS: &'static [&'static str] = &["deploy", "move", "shoot", "watch", "pass"];

    const REFEREE_MARKS: &'static [&'static str] = &["watching"];

    type Profiles = ();
    type State = State;

    fn load() -> Self {
        Self
    }

    fn catalogue(&self) -> Catalogue {
        let map = MapChoice::Generated(Landscape {
            width: 24,
            depth: 24,
            theme: Default::default(),
            density: Default::default(),
        });
        let scenario = Scenario {
            id: Id::literal("exercise"),
            name: "Exercise".into(),
            goal: "Shoot the most cadets.".into(),
            seats: 2..=4,
            map: map.clone(),
            forces: Vec::new(),
        };
        Catalogue {
            factions: Vec::new(),
            quick_battle: QuickBattle {
                scenario: scenario.id.clone(),
                map,
                forces: [Id::literal("cadets"), Id::literal("cadets")],
                settings: Vec::new(),
            },
            scenarios: vec![scenario],
            settings: Vec::new(),
            weapon_names: Vec::new(),
            circumstances: Vec::new(),
            force_fields: &[],
            optics: Optics::PLAIN,
        }
    }

    fn check_force(&self, force: &Force) -> Bill {
        let mut bill = Bill::default();
        bill.charge("cadets", WORTH * force.model_count() as i32);
        bill
    }

    fn odds(&self, _: &OddsQuery) -> Result<Odds, Forbidden> {
        let hit = TO_HIT.chance();
        Ok(Odds {
            hit,
            wounds: vec![1.0 - hit, hit],
            explanation: Vec::new(),
        })
    }

    fn prepare(&self, setup: &Setup) -> Result<Opening<Self>, BadSetup> {
        let mut musters = Vec::new();
        for (seat, force) in setup.forces() {
            for unit in &force.units {
                let cadets = unit.models.iter().flat_map(|spec| 0..spec.count);
                musters.push(Muster::new(Some(seat), "Squad", cadets.map(|_| cadet())));
            }
        }
        let watching = musters
            .iter()
            .map(|unit| unit.cards().map(|_| false))
            .collect();
        Ok(Opening {
            profiles: (),
            state: State {
                to_play: None,
                watching,
            },
            musters,
        })
    }

    fn step(cx: &mut Cx<Self>) -> Step {
        let waiting = cx
            .board
            .models()
            .find(|model| model.presence == Presence::Reserve);
        match (waiting.map(|model| model.unit), cx.state.to_play) {
            (Some(unit), _) => deploy(cx, unit),
            (None, None) => roll_off(cx),
            (None, Some(_)) if cx.board.is_last_turn() => cx.finish_on_points("on points"),
            (None, Some(seat)) => turn(cx, seat),
        }
    }

    fn marks(world: &World<Self>, subject: Subject, marks: &mut Vec<Mark>) {
        if let Subject::Model(model) = subject
            && world.state.watching[model]
        {
            marks.push(Mark::flag("watching").badged(Badge::Holding).in_secret());
        }
    }

    fn refereed(cx: &mut Cx<Self>, ruling: &Ruling) {
        match ruling.change {
            Change::Mark(_) => cx.state_mut().watching[ruling.model] = true,
            Change::Unmark(_) | Change::Remove => cx.state_mut().watching[ruling.model] = false,
            _ => {}
        }
    }

    fn imagine(cx: &mut Cx<Self>, seat: Seat) {
        let enemies: Vec<_> = cx
            .board
            .enemies_of(Some(seat))
            .map(|model| model.id)
            .collect();
        for enemy in enemies {
            cx.state_mut().watching[enemy] = cx.dice().below(2) == 0;
        }
    }
}

fn cadet() -> Card {
    Card {
        model: Some(Id::literal("cadet")),
        name: "Cadet".into(),
        role: Role::Trooper,
        footprint: Footprint::SINGLE,
        height: Length::INCH,
        wounds: 1,
        worth: WORTH,
        stats: vec![("Move".into(), "4".into())],
        weapons: vec![("Rifle".into(), "8\", hits on 4+".into())],
        rules: Vec::new(),
        tactics: Tactics {
            speed: SPEED,
            range: RANGE,
            melee: false,
        },
    }
}

fn deploy(cx: &mut Cx<Drill>, unit: UnitId) -> Step {
    let seat = cx.board[unit].seat.expect("there are no neutrals");
    let routes = cx.ask(seat, |world| {
        let zone = world.board.map().zone().opposite_edges(4)[seat.index() % 2];
        let waiting = world
            .board
            .members(unit)
            .filter(|model| !model.is_on_table());
        let deployment = Deployment::of(waiting.map(|model| model.id), zone);
        let places = Menu::list(
            "choose a unit",
            [Offer::to(unit, "Squad", deployment.menu(|it| it))],
        );
        Menu::list(
            "deploy a unit",
            [Offer::to("deploy", "Deploy", places).purpose(Purpose::Deploy)],
        )
    })?;
    routes.iter().for_each(|route| cx.follow(route));
    Ok(())
}

fn roll_off(cx: &mut Cx<Drill>) -> Step {
    cx.limit_turns(Some(20));
    let seats: Vec<_> = cx.board.playing_seats().map(|seat| (seat, 0)).collect();
    cx.state_mut().to_play = Some(cx.roll_off("first turn", Die::D6, &seats)?);
    Ok(())
}

fn turn(cx: &mut Cx<Drill>, seat: Seat) -> Step {
    cx.begin_turn();
    cx.activate(seat);
    let deed = cx.ask(seat, |world| {
        let own = world
            .board
            .on_table()
            .filter(|model| model.seat == Some(seat));
        let actors = own
            .map(|model| model.id)
            .map(|id| Offer::actor(id, move |w| verbs(w, id)));
        let pass = Offer::answer("pass", "Pass", Deed::Pass).purpose(Purpose::Decline);
        Menu::list("act with a model", actors.chain([pass]))
    })?;
    match deed {
        Deed::Move(route) => advance(cx, &route)?,
        Deed::Shoot(shooter, target) => shoot(cx, shooter, target)?,
        Deed::Watch(model) => {
            cx.state_mut().watching[model] = true;
            cx.secretly(seat, |cx| cx.note(model, "goes on watch"));
        }
        Deed::Pass => {}
    }
    cx.state_mut().to_play = Some(cx.board.next_seat(seat));
    Ok(())
}

fn verbs(world: &World<Drill>, model: ModelId) -> Vec<Offer<Drill, Deed>> {
    let watch = Offer::answer("watch", "Watch", Deed::Watch(model)).purpose(Purpose::Hold);
    vec![
        Offer::to("move", "Move", destinations(model)).purpose(Purpose::Move),
        Offer::then("shoot", "Shoot", move |world| targets(world, model)).purpose(Purpose::Shoot),
        watch.unless(world.state.watching[model].then_some("it is watching already")),
    ]
}

fn destinations(model: ModelId) -> Menu<Drill, Deed> {
    let survey = move |world: &World<Drill>| {
        let board = &world.board;
        let reach = Reach::new(board.map(), board[model].base, SPEED, &OnFoot);
        let cells = reach.destinations().map(|(cell, _)| cell);
        let free = cells.filter(|&cell| board.model_at(cell).is_none());
        (
            Spots::banded(vec![Band::new("no shot", 0.0)], free.map(|cell| (cell, 0))),
            reach,
        )
    };
    Menu::cells("choose where to move", survey, move |_, reach, cell| {
        let reach = reach.clone();
        let route = move || Route {
            model,
            path: reach
                .path(cell)
                .expect("it is in reach")
                .waypoints()
                .to_vec(),
            end: reach.mover().moved_to(cell),
        };
        let shown = route.clone();
        Menu::planned(move |_| Deed::Move(route())).preview(move |_, _| Preview {
            routes: vec![shown()],
            ..Preview::default()
        })
    })
}

fn targets(world: &World<Drill>, shooter: ModelId) -> Menu<Drill, Deed> {
    let offer = |target: &Model| {
        let (target, gap) = (target.id, world.board.gap(shooter, target.id));
        let shot = Menu::answer(Deed::Shoot(shooter, target));
        let too_far =
            (gap > RANGE).then(|| format!("{target} is {gap} away; a rifle reaches {RANGE}"));
        Offer::to(
            target,
            "Cadet",
            shot.preview(move |_, _| odds(shooter, target)),
        )
        .unless(too_far)
    };
    let enemies = world.board.enemies_of(world.board[shooter].seat);
    Menu::list("choose a target", enemies.map(offer))
}

fn odds(shooter: ModelId, target: ModelId) -> Preview {
    let hit = TO_HIT.chance();
    let forecast = Forecast {
        hit,
        harm: hit,
        kills: hit,
        gain: hit * f64::from(WORTH.0),
    };
    Preview {
        shots: vec![(shooter, target)],
        forecast: Some(forecast),
        ..Preview::saying("hits on 4+")
    }
}

fn advance(cx: &mut Cx<Drill>, route: &Route) -> Step {
    cx.follow(route);
    let mover = route.model;
    let enemies = cx.board.enemies_of(cx.board[mover].seat);
    let watchers: Vec<_> = enemies
        .filter(|it| cx.state.watching[it.id])
        .cloned()
        .collect();
    for watcher in watchers {
        let habit = Habit::new("watch", watcher.unit).at(cx.board.gap(watcher.id, mover));
        let seat = watcher.seat.expect("there are no neutrals");
        if cx.board[mover].is_alive() && cx.confirm(seat, "shoot at the mover?", habit, true)? {
            cx.state_mut().watching[watcher.id] = false;
            cx.emit(Event::Revealed(watcher.id.into(), "was on watch".into()));
            shoot(cx, watcher.id, mover)?;
        }
    }
    Ok(())
}

pub fn shoot(cx: &mut Cx<Drill>, shooter: ModelId, target: ModelId) -> Step {
    let action = Action::new(Purpose::Shoot, shooter, "shoots").at(target);
    cx.act(action, |cx| {
        if cx
            .test(Roll::new(RollKind::Hit, shooter, "to hit"), TO_HIT)?
            .passed
        {
            cx.remove(target, Fate::Killed, Some(shooter));
            let seat = cx.board[shooter].seat.expect("there are no neutrals");
            cx.score(seat, WORTH, target.to_string());
        }
        Ok(())
    })
}
