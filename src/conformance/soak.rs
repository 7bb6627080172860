//! Random games over random scenarios, forces, tables, seats and settings.
//!
//! `SOAK_GAMES` sets how many games each ruleset plays, and `SOAK_RULES` picks one ruleset.

use std::{env, panic};

use rayon::prelude::*;

use super::{MOST_COMMANDS, a_reloaded_game_is_the_same, audit_the_end, obey};
use crate::bot;
use crate::dice::{Dice, Seed};
use crate::engine::{Game, Level, MapChoice, Rulebook, Setting, Source, Values};
use crate::id::Id;
use crate::rules::{ForceChoice, MapSource, RULEBOOKS, Request, random_force};
use crate::table::{Density, Landscape, Theme};

const USUAL_GAMES: u64 = 6;
const TRIES: u64 = 20;
const COMMANDS_TO_A_RELOAD: u32 = 200;

fn any_request(rulebook: &'static Rulebook, seed: Seed) -> Request {
    let dice = &mut Dice::seeded(seed);
    let catalogue = rulebook.catalogue();
    let scenario = dice.pick(&catalogue.scenarios).unwrap();
    let seats = *dice.pick(&Vec::from_iter(scenario.seats.clone())).unwrap();
    let quick = Request::quick_battle(rulebook).resolve().unwrap();
    let points = rulebook.check_force(&quick.players[0].force).points();
    let any_force = |seat| {
        let faction = &dice.pick(&catalogue.factions).unwrap().id;
        ForceChoice::Own(random_force(rulebook, faction, points, seed.derive(seat)).unwrap())
    };
    Request {
        seed: Some(seed),
        scenario: Some(scenario.id.clone()),
        forces: (0..seats as u64).map(any_force).collect(),
        map: (dice.below(2) == 0).then(|| any_table(dice)),
        turns: Some(*dice.pick(&[2, 3, 4]).unwrap()),
        settings: (catalogue.settings.iter())
            .filter_map(|setting| any_value(setting, dice))
            .collect(),
        ..Request::new(rulebook)
    }
}

fn any_table(dice: &mut Dice) -> MapSource {
    let sides = [16, 24, 48, 48, 60, 72];
    MapSource::Stock(MapChoice::Generated(Landscape {
        width: *dice.pick(&sides).unwrap(),
        depth: *dice.pick(&sides).unwrap(),
        theme: *dice.pick(&Theme::ALL).unwrap(),
        density: *dice.pick(&Density::ALL).unwrap(),
    }))
}

fn any_value(setting: &Setting, dice: &mut Dice) -> Option<(Id, Id)> {
    let Values::OneOf(values) = &setting.values else {
        return None;
    };
    Some((setting.id.clone(), dice.pick(values)?.clone()))
}

pub fn any_game(rulebook: &'static Rulebook, seed: Seed) -> Game {
    // A few scenarios are for certain factions, and refuse others.
    let mut starts = (1..=TRIES).map(|draw| any_request(rulebook, seed.derive(draw)).start());
    starts.find_map(Result::ok).expect("some set-up is sound")
}

/// Tries every seed in every ruleset before it fails, so that a long run finds all that it can.
pub fn for_each_seed(usual_games: u64, trial: impl Fn(&'static Rulebook, Seed) + Sync) {
    let games = env::var("SOAK_GAMES").map_or(usual_games, |games| games.parse().unwrap());
    let only = env::var("SOAK_RULES").ok();
    let chosen = RULEBOOKS
        .iter()
        .filter(|it| only.as_ref().is_none_or(|id| it.id == id));
    let failures = chosen.flat_map(|rulebook| {
        let fails = |&seed: &u64| {
            let trial = panic::AssertUnwindSafe(|| trial(rulebook, Seed(seed)));
            panic::catch_unwind(trial).is_err()
        };
        let seeds: Vec<_> = (0..games).into_par_iter().filter(fails).collect();
        println!("{}: {games} games, failing seeds {seeds:?}", rulebook.id);
        seeds.into_iter().map(|seed| (rulebook.id, seed))
    });
    assert_eq!(failures.collect::<Vec<_>>(), []);
}

/// Random players seldom meet, so now and then an answer is one that advances.
fn play(rulebook: &'static Rulebook, seed: Seed) {
    let mut game = any_game(rulebook, seed);
    let mut dice = Dice::seeded(seed.derive(0));
    while let Some(briefing) = game.briefing() {
        assert!(game.journal().commands() < MOST_COMMANDS, "it never ends");
        let level = dice.pick(&[Level::Random, Level::Random, Level::Easy]);
        let command = bot::answer(*level.unwrap(), &briefing);
        if dice.below(COMMANDS_TO_A_RELOAD) == 0 {
            a_reloaded_game_is_the_same(&game, None);
        }
        obey(&mut game, &command, Source::Computer);
    }
    audit_the_end(&game);
}

#[test]
fn random_games_end_and_verify() {
    for_each_seed(USUAL_GAMES, play);
}
