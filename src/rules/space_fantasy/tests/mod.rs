//! A test for each rule, by the book's chapters. Red is seat 1, and it is Red's turn.

mod combat;
mod doctrines;
mod firing;
mod forces;
mod leadership;
mod melee;
mod movement;
mod properties;
mod scenarios;
mod templates;
mod terrain;
mod vehicles;

use std::sync::Arc;

use super::attack::Phase::{self, Firefight, Melee, Movement, Shooting};
use super::doctrine::Doctrine;
use super::salvo::Strike;
use super::state::State;
use super::volley::Volley;
use super::{SpaceFantasy, turn};
use crate::engine::trial::{Scene, Trial, cell, model, seat, unit};
use crate::engine::{Fate, Presence};
use crate::force::ForceUnit;
use crate::table::{Length, Terrain, Tile, Zone};

type Game = Trial<SpaceFantasy>;

/// A set-up on a bare table, 60" square. Models and places are lists with commas.
struct Table(Scene<SpaceFantasy>);

fn table() -> Table {
    Table(Scene::open(60, 60))
}

impl Table {
    fn red(self, models: &str, places: &str) -> Self {
        self.unit(1, models, places)
    }

    fn blue(self, models: &str, places: &str) -> Self {
        self.unit(2, models, places)
    }

    fn unit(self, seat: usize, models: &str, places: &str) -> Self {
        let models: Vec<_> = models.split(", ").collect();
        let places: Vec<_> = places.split_terminator(", ").collect();
        let lists = super::Lists::load();
        let faction = &lists
            .equip(&models[0].parse().unwrap(), None)
            .unwrap()
            .faction
            .id;
        Self(self.0.unit(seat, faction.as_str(), &models, &places))
    }

    /// Changes the force file's entry for the last unit.
    fn entry(mut self, change: impl FnOnce(&mut ForceUnit)) -> Self {
        let player = self.0.setup.players.last_mut().unwrap();
        change(player.force.units.last_mut().unwrap());
        self
    }

    /// For forces whose entries are not one unit each.
    fn placing(mut self, placements: &[&str]) -> Self {
        self.0.setup.placements = placements.iter().map(|it| it.parse().unwrap()).collect();
        self
    }

    fn leading(self, command: &str) -> Self {
        self.entry(|entry| entry.leads = Some(command.to_owned()))
    }

    fn under(self, command: &str) -> Self {
        self.entry(|entry| entry.command = Some(command.to_owned()))
    }

    fn with(self, terrain: Terrain, corner: &str, opposite: &str) -> Self {
        self.raised(terrain, 0, corner, opposite)
    }

    fn raised(mut self, terrain: Terrain, inches: i32, corner: &str, opposite: &str) -> Self {
        let (map, ground) = (Arc::make_mut(&mut self.0.setup.map), Length::inches(inches));
        for cell in Zone::spanning(cell(corner), cell(opposite)).cells() {
            map.set_tile(cell, Tile { terrain, ground });
        }
        self
    }

    fn asking_for_casualties(self) -> Self {
        Self(self.0.set("casualties", "ask"))
    }

    fn at(self, phase: Phase) -> Game {
        self.given(phase, |_| {})
    }

    /// At the first question of a phase. Nobody has Activation Dice unless they are given.
    fn given(self, phase: Phase, prepare: impl Fn(&mut State)) -> Game {
        let mut game = self.before(phase, prepare);
        game.start(&[]);
        game
    }

    /// The phase has begun, but no step has been run.
    fn before(self, phase: Phase, prepare: impl Fn(&mut State)) -> Game {
        let mut game = self.0.build();
        game.arrange(|cx| {
            cx.limit_turns(Some(8));
            cx.begin_turn();
            prepare(cx.state_mut());
            turn::begin_phase(cx, phase);
        });
        game
    }
}

/// One model a side: 17" apart for Shooting, 10" for a Firefight, less for larger bases.
fn duel(red: &str, blue: &str, phase: Phase) -> Table {
    let place = match phase {
        Movement | Shooting => "J23 n",
        Firefight => "J16 n",
        Melee => "J6 n",
    };
    table().red(red, "J5 s").blue(blue, place)
}

fn strikes(game: &Game, by: &str, at: &str) -> Vec<Strike> {
    let volley = Volley::plan(game, &[unit(by)], &[unit(at)]);
    volley.strikes().cloned().collect()
}

/// The dice and the needs to hit, to wound and to save, for each weapon that `a` would use on `b`.
fn all_needs(game: &Game) -> Vec<String> {
    let describe = |strike: &Strike| {
        let (attack, victim) = (game.attack(strike.by, strike.weapon), strike.exposed[0]);
        let (target, shelter) = (game.fighter(victim.model), victim.shelter);
        let (to_wound, save) = (
            attack.to_wound(target, shelter),
            attack.save(target, shelter),
        );
        format!("{}d6 {} {to_wound} {save}", strike.dice, strike.to_hit)
    };
    strikes(game, "a", "b").iter().map(describe).collect()
}

/// Those of the first weapon, or `no attack`.
fn needs(game: &Game) -> String {
    all_needs(game)
        .into_iter()
        .next()
        .unwrap_or_else(|| "no attack".to_owned())
}

/// The needs in a [`duel`] with nothing else on the table.
fn plain(red: &str, blue: &str, phase: Phase) -> String {
    needs(&duel(red, blue, phase).before(phase, |_| {}))
}

/// Dice for so many hits and misses, with every hit wounding and every save failed.
fn kills(hits: usize, misses: usize) -> Vec<i32> {
    [vec![6; hits], vec![1; misses], vec![6; hits], vec![1; hits]].concat()
}

fn fallen(game: &Game) -> String {
    let gone = game
        .board
        .models()
        .filter(|it| it.presence == Presence::Removed);
    gone.map(|it| it.id.to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

fn slay(game: &mut Game, models: &str) {
    game.arrange(|cx| {
        models
            .split(' ')
            .for_each(|id| cx.remove(model(id), Fate::Killed, None))
    });
}

fn places(game: &Game, of: &str) -> String {
    let bases = game.bases(unit(of));
    bases
        .map(|base| base.at.to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

fn gap(game: &Game, one: &str, other: &str) -> Length {
    game.gap_between(unit(one), unit(other))
}

/// Puts a Doctrine into effect for the rest of the phase.
fn bless(game: &mut Game, id: &str, doctrine: Doctrine) {
    game.arrange(|cx| cx.state_mut()[unit(id)].phase.doctrines.insert(doctrine));
}

#[track_caller]
fn assert_refused(game: &Game, command: &str, reason: &str) {
    let refusal = game.refusal(command);
    assert!(refusal.contains(reason), "{refusal}");
}

#[track_caller]
fn assert_asked(game: &Game, seat: u8, prompt: &str) {
    let asked = game.question().prompt();
    assert!(
        game.asked() == seat && asked.contains(prompt),
        "seat {}: {asked}\n{}",
        game.asked(),
        game.log()
    );
}
