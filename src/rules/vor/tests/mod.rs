//! A test for each rule, with its figures taken from the book.
//!
//! Most set one model at `K5` and another further down column `K`. Distances are from edge to
//! edge, so `K16` is 10" from `K5`; a large base also covers the next column and the next row.

mod battle_terrain;
mod campaign;
mod custom;
mod damage;
mod force_lists;
mod growlers;
mod hazards;
mod melee;
mod movement;
mod neo_soviets;
mod risks;
mod scenarios;
mod shooting;
mod structures;
mod templates;
mod turn;
mod union;
mod vehicles;
mod whole_games;
mod zykhee;

use std::sync::Arc;

use super::Vor;
use super::state::Status;
use crate::engine::Ruleset;
use crate::engine::trial::{Scene, Trial, cell, model, seat};
use crate::force::{Bill, Force, ForceUnit};
use crate::id::Id;
use crate::table::{Length, Terrain, Tile, Zone};

type Game = Trial<Vor>;

const RIFLEMAN: &str = "standard-infantry @ K5";
/// A model that is out of everybody's way, and keeps its side in the game.
const BYSTANDER: &str = "pup @ AV48";
const RIFLE_SHOT: &str = "fire a.1 pitbull-assault-rifle b.1";

/// A bare table four feet square, with the units of each seat written `SPEC, SPEC @ CELL, CELL`.
fn table_of(seats: &[&[&str]]) -> Scene<Vor> {
    let mut scene = Scene::open(48, 48).set("battle-terrain", "off").turns(6);
    for (index, units) in seats.iter().enumerate() {
        for unit in *units {
            let (models, places) = unit.split_once(" @ ").unwrap_or((unit, ""));
            let models: Vec<_> = models.split(", ").collect();
            let places: Vec<_> = places.split(", ").filter(|it| !it.is_empty()).collect();
            scene = scene.unit(index + 1, "union", &models, &places);
        }
    }
    scene
}

fn table(red: &[&str], blue: &[&str]) -> Scene<Vor> {
    table_of(&[red, blue])
}

/// Red's first unit has just been activated.
fn acting(red: &[&str], blue: &[&str]) -> Game {
    table(red, blue).begin()
}

/// The roll that a command by Red's first unit begins with.
fn first_roll(red: &[&str], blue: &[&str], command: &str) -> String {
    acting(red, blue).play(command, &[]).rolling()
}

fn force(faction: &str, units: &[&str]) -> Force {
    let unit = |unit: &&str| ForceUnit {
        models: unit.split(", ").map(|spec| spec.parse().unwrap()).collect(),
        ..ForceUnit::default()
    };
    Force {
        rules: Id::literal(Vor::ID),
        name: "Trial".to_owned(),
        faction: Id::new(faction),
        units: units.iter().map(unit).collect(),
        extras: Default::default(),
    }
}

fn bill(faction: &str, units: &[&str]) -> Bill {
    Vor::load().check_force(&force(faction, units))
}

impl Scene<Vor> {
    /// Covers the cells from one corner to the other, written `A8:T9`.
    fn with(self, terrain: Terrain, area: &str) -> Self {
        self.raised(terrain, 0, area)
    }

    fn raised(mut self, terrain: Terrain, inches: i32, area: &str) -> Self {
        let (one, other) = area.split_once(':').unwrap_or((area, area));
        let tile = Tile {
            terrain,
            ground: Length::inches(inches),
        };
        for cell in Zone::spanning(cell(one), cell(other)).cells() {
            Arc::make_mut(&mut self.setup.map).set_tile(cell, tile);
        }
        self
    }

    /// For the scenario's own length, which is then the first roll.
    fn open_ended(mut self) -> Self {
        self.setup.turns = None;
        self
    }

    /// Red wins the initiative, and activates its first unit.
    fn begin(self) -> Game {
        self.begin_after(&[])
    }

    fn begin_after(self, dice: &[i32]) -> Game {
        let mut game = self.start(dice);
        game.dictate(&[10, 1]).play("activate a", &[]);
        game
    }

    /// Blue wins the initiative and holds with `b`. Red's only unit is then activated.
    fn begin_watched(self) -> Game {
        let mut game = self.start(&[1, 10]);
        game.play("activate b", &[]).play("hold b", &[]);
        game
    }
}

impl Game {
    /// The die that is awaited: `to hit 6-`.
    #[track_caller]
    fn rolling(&self) -> String {
        let prompt = self.question().prompt();
        let roll = prompt.split_once(": ").filter(|_| self.wants_die());
        roll.map_or("nothing".to_owned(), |(_, roll)| {
            roll.replace(", needing", "")
        })
    }

    /// Checks which die is awaited, and gives it.
    #[track_caller]
    fn roll(&mut self, expected: &str, face: i32) -> &mut Self {
        assert_eq!(self.rolling(), expected, "\n{}", self.log());
        self.dictate(&[face])
    }

    fn mp(&self, id: &str) -> i32 {
        self.state.models[model(id)].mp
    }

    fn shows(&self, id: &str, status: Status) -> bool {
        self.state.models[model(id)].is(status)
    }

    fn is_prone(&self, id: &str) -> bool {
        self.shows(id, Status::Prone)
    }

    fn lives(&self, id: &str) -> bool {
        self.model(id).is_alive()
    }

    fn life(&self, id: &str) -> u16 {
        self.model(id).wounds
    }

    fn place(&self, id: &str) -> String {
        self.model(id)
            .at()
            .map_or("nowhere".to_owned(), |cell| cell.to_string())
    }

    fn glory(&self, number: usize) -> i32 {
        self.board[seat(number)].score.0
    }

    fn terrain(&self, at: &str) -> Terrain {
        self.board.map().terrain(cell(at)).unwrap()
    }

    fn winner(&self) -> Option<u8> {
        self.board
            .outcome()
            .expect("the game is over")
            .winner
            .map(|seat| seat.number())
    }

    fn give(&mut self, id: &str, status: Status) -> &mut Self {
        self.arrange(|cx| cx.model_mut(model(id)).stack(status))
            .start(&[])
    }

    /// Ends the activations of two lone units.
    #[track_caller]
    fn end_turn(&mut self) -> &mut Self {
        self.play("end", &[]).play("end", &[])
    }

    /// From the roll for initiative to the activation of `a`.
    #[track_caller]
    fn red_again(&mut self) -> &mut Self {
        self.roll("initiative", 10)
            .dictate(&[1])
            .play("activate a", &[])
    }
}
