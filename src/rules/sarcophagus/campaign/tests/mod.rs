//! Red is `a`, a Watch Captain and Vigilants; Blue is `b`, an Alpha and Brood. Each has Dominance 1.

mod aftermath;
mod downtime;
mod kit;
mod track;

use super::common::*;
use super::report::{Lot, Report, Showing};
use super::veteran::Standing;
use super::{Campaign, Stage};
use crate::engine::trial::{Scene, Trial, model, seat};

type Game = Trial<Campaign>;

const RED: Seat = Seat::FIRST;
const BLUE: Seat = Seat::SECOND;

fn scene(red: &[&str], blue: &[&str]) -> Scene<Campaign> {
    let (red, blue) = (
        [&["watch-captain +decisive +gogogo"], red].concat(),
        [&["alpha +rushdown +gogogo"], blue].concat(),
    );
    Scene::open(8, 8)
        .unit(1, "pillar-task-force", &red, &[])
        .unit(2, "swinehorde", &blue, &[])
}

fn founded(scene: Scene<Campaign>) -> Game {
    let mut game = scene.build();
    game.arrange(super::roster::take_stock);
    game
}

fn camp(red: &[&str], blue: &[&str]) -> Game {
    founded(scene(red, blue))
}

fn usual_camp() -> Game {
    camp(&["3 watch-vigilant"], &["3 brood"])
}

fn ids(models: &[&str]) -> Vec<ModelId> {
    models.iter().map(|id| model(id)).collect()
}

fn owned(id: &str) -> Owned {
    Owned::new(Id::new(id))
}

fn showing(serial: usize, lot: Lot) -> Showing {
    Showing {
        serial,
        lot,
        ..Showing::default()
    }
}

impl Game {
    fn of(&self, id: &str) -> &Veteran {
        &self.state.veterans[model(id)]
    }

    fn band(&self, seat: Seat) -> &super::Warband {
        &self.state.warbands[seat.index()]
    }

    fn kit(&self, id: &str) -> Vec<&str> {
        self.of(id)
            .kit
            .iter()
            .map(|owned| owned.id.as_str())
            .collect()
    }

    fn chest(&self, seat: Seat) -> Vec<&str> {
        self.band(seat)
            .warchest
            .iter()
            .map(|owned| owned.id.as_str())
            .collect()
    }

    #[track_caller]
    fn go_to(&mut self, turn: u16, stage: Stage, dice: &[i32]) -> &mut Self {
        self.arrange(|cx| {
            cx.emit(Event::TurnBegan(turn));
            cx.state_mut().agenda = [stage].into();
        });
        self.start(dice)
    }

    /// The first mission, fought in this scenario.
    #[track_caller]
    fn fought(&mut self, scenario: &str, report: &Report, dice: &[i32]) -> &mut Self {
        self.arrange(|cx| cx.state_mut().scenario = Id::new(scenario))
            .go_to(1, Stage::Sortie, &[])
            .report(report, dice)
    }
}
