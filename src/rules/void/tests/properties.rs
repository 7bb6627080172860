//! What holds over many seeded rolls and games.

use super::*;
use crate::conformance::play_out;
use crate::dice::{Dice, Die, Seed};
use crate::engine::{Distance, Level, OddsQuery, Ruleset};
use crate::force::Points;
use crate::id::Id;
use crate::rules::{self, ForceChoice, Request};

const TRIALS: u32 = 500;

/// The wounds that `b` loses to one order of `a`'s, on average.
fn mean_wounds(mut game: Game, command: &str) -> f64 {
    let (state, target) = (game.state.clone(), game.model("b.1").clone());
    let mut dice = Dice::seeded(Seed(4));
    let mut lost = 0;
    for _ in 0..TRIALS {
        game.play(command, &[]);
        while game.wants_die() {
            game.dictate(&[dice.roll(Die::D10)]);
        }
        lost += target.wounds - game.model("b.1").wounds;
        game.arrange(|cx| {
            *cx.state_mut() = state.clone();
            cx.emit(Event::Placed(target.id, target.base.at, target.base.facing));
            cx.emit(Event::Healed(target.id, target.wounds));
        });
        game.start(&[]);
    }
    f64::from(lost) / f64::from(TRIALS)
}

#[test]
fn attacks_fall_as_the_odds_say() {
    let attacks = [
        ("marine-chain-gunner", "chain-gun", "shock-marine", "J12"),
        ("marine-sniper", "sniper-rifle", "aurelian", "J12"),
        ("korvus", "gauss-cannon", "broodmaster", "J22"),
        ("legionary-flame-thrower", "flame-thrower", "larvan", "J12"),
        ("assault-androsynth", "cestus", "major-trask", "J6"),
    ];
    for (attacker, weapon, target, place) in attacks {
        let mut game = game(&[red(attacker, "J5"), blue(target, place), BYSTANDER]);
        set(&mut game, "b", |status| status.turn.fought_back = true);
        let (distance, command) = match touch(&game, "a.1", "b.1") {
            true => (Distance::Melee, "fight a".to_owned()),
            false => {
                let range = game.board.gap(model("a.1"), model("b.1"));
                (
                    Distance::Range(range),
                    format!("shoot a b using a.1 {weapon}"),
                )
            }
        };
        let query = OddsQuery {
            attacker: attacker.parse().unwrap(),
            target: target.parse().unwrap(),
            weapon: Some(Id::new(weapon)),
            distance: Some(distance),
            with: Vec::new(),
        };
        let odds = Void::load().odds(&query).unwrap().wounds;
        let expected: f64 = odds
            .iter()
            .zip(0..)
            .map(|(chance, lost)| chance * f64::from(lost))
            .sum();
        let mean = mean_wounds(game, &command);
        assert!(
            (mean - expected).abs() < 0.09,
            "{attacker}: {mean}, not {expected}"
        );
    }
}

/// The printed armies have no Phazon, Hydra, scout or drop trooper; random ones have.
#[test]
fn random_armies_of_every_faction_fight_to_the_end() {
    let rulebook = rules::find(&Id::literal(Void::ID)).unwrap();
    let factions = &rulebook.catalogue().factions;
    for (seed, faction) in (0..).zip(factions) {
        let army = |faction: &Id, seed| {
            ForceChoice::Own(
                rules::random_force(rulebook, faction, Points(450), Seed(seed)).unwrap(),
            )
        };
        let mut request = Request::new(rulebook);
        request.forces = vec![
            army(&faction.id, seed),
            army(&Id::literal("koralon"), 10 + seed),
        ];
        request
            .forces
            .extend((seed % 2 == 0).then(|| army(&faction.id, 20 + seed)));
        (request.seed, request.turns) = (Some(Seed(seed)), Some(4));
        let level = if seed % 2 == 0 {
            Level::Random
        } else {
            Level::Easy
        };
        assert!(play_out(&request, level).outcome().is_some());
    }
}
