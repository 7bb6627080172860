//! Seeded games under every setting, and the dice against the odds.

use super::*;
use crate::conformance::{play_out, play_out_campaign};
use crate::dice::Seed;
use crate::engine::{Distance, Level, OddsQuery};
use crate::rules::{self, ForceChoice, Request};

fn request(seed: usize, forces: &[&str], settings: &[(&str, &str)]) -> Request {
    Request {
        seed: Some(Seed(seed as u64)),
        turns: Some(3),
        forces: forces
            .iter()
            .map(|id| ForceChoice::Stock(Id::new(id)))
            .collect(),
        settings: settings
            .iter()
            .map(|(key, value)| (Id::new(key), Id::new(value)))
            .collect(),
        ..Request::new(rules::find(&Id::literal(Vor::ID)).unwrap())
    }
}

#[test]
fn every_battle_terrain_result_plays_out() {
    let rows = Vor::load()
        .battle_terrain
        .into_iter()
        .filter(|row| row.effect.is_some());
    let rivals = ["zykhee-raiders", "growler-hunting-pack", "neo-soviet-levy"];
    for (seed, row) in rows.enumerate() {
        let forces = ["saltmarsh-clutch", rivals[seed % rivals.len()]];
        play_out(
            &request(seed, &forces, &[("battle-terrain", row.id().as_str())]),
            Level::Random,
        );
    }
}

#[test]
fn every_setting_plays_out() {
    let settings = [
        ("squads", "one-by-one"),
        ("squads", "group"),
        ("terrain", "players"),
        ("structures", "wood"),
    ];
    for (seed, setting) in settings.into_iter().enumerate() {
        for (level, forces) in [
            (Level::Random, ["neo-soviet-column", "union-patrol"]),
            (Level::Easy, ["union-patrol", "zykhee-raiders"]),
        ] {
            play_out(
                &request(seed, &forces, &[setting, ("battle-terrain", "off")]),
                level,
            );
        }
    }
}

#[test]
fn a_campaign_of_four_plays_out_with_a_race_of_ones_own() {
    let forces = [
        "saltmarsh-clutch",
        "zykhee-raiders",
        "growler-hunting-pack",
        "neo-soviet-levy",
    ];
    let request = Request {
        turns: Some(1),
        ..request(7, &forces, &[("battles", "3")])
    };
    assert_eq!(
        play_out_campaign(&request, Level::Easy).battles_finished(),
        3
    );
}

#[test]
fn attacks_agree_with_their_odds() {
    const TRIALS: u64 = 500;
    for (attacker, target, verb, weapon, with) in [
        (
            "elite-infantry",
            "onehorn @ K16",
            "fire",
            "pitbull-assault-rifle",
            None,
        ),
        (
            "elite-infantry +rottweiler-machine-gun",
            "bull @ K16",
            "burst",
            "rottweiler-machine-gun",
            Some("full-auto"),
        ),
        (
            "ragha-warrior +blast-tip",
            "commander +power-armor @ K6",
            "strike",
            "blast-tip",
            None,
        ),
    ] {
        let query = OddsQuery {
            attacker: attacker.parse().unwrap(),
            target: target.split(" @ ").next().unwrap().parse().unwrap(),
            weapon: Some(Id::new(weapon)),
            distance: Some(if verb == "strike" {
                Distance::Melee
            } else {
                Distance::Range(Length::inches(10))
            }),
            with: with.into_iter().map(Id::new).collect(),
        };
        let expected = 1.0 - Vor::load().odds(&query).unwrap().wounds[0];
        let game = acting(&[&format!("{attacker} @ K5")], &[target]);
        let harms = (0..TRIALS).filter(|&seed| {
            let mut game = game.reseeded(Seed(seed));
            game.play(&format!("{verb} a.1 {weapon} b.1"), &[])
                .life("b.1")
                < game.model("b.1").card.wounds
        });
        let observed = harms.count() as f64 / TRIALS as f64;
        let error = (expected * (1.0 - expected) / TRIALS as f64).sqrt();
        assert!(
            (observed - expected).abs() < 4.0 * error,
            "{weapon}: {observed} against {expected}"
        );
    }
}

#[test]
fn the_glossary_explains_every_rule_on_a_card() {
    let rulebook = rules::find(&Id::literal(Vor::ID)).unwrap();
    for (_, force) in rulebook.stock_forces() {
        let (units, _) = Vor::load().lists.muster(force);
        let cards = units
            .iter()
            .flat_map(|unit| &unit.models)
            .map(crate::rules::vor::card::card);
        for rule in cards.flat_map(|card| card.rules) {
            assert!(rulebook.explain(&rule).is_some(), "{rule}");
        }
    }
}
