//! Seeded games against the exact odds.

use super::*;
use crate::engine::{DiceMode, Distance, Event, OddsQuery, Ruleset};
use crate::rules::space_fantasy::damage::{Spread, resolve};

const TRIES: u32 = 1500;

/// How often the attack kills, when the engine throws the dice.
fn share_killed(mut table: Table, phase: Phase) -> f64 {
    table.0.setup.dice = DiceMode::Auto;
    let mut game = table.before(phase, |_| {});
    let volley = Volley::plan(&game, &[unit("a")], &[unit("b")]);
    let target = game.model("b.1").base;
    let killed = game.call(&[], &[], |cx| {
        let mut killed = 0;
        for _ in 0..TRIES {
            resolve(cx, &volley, &mut Spread::new())?;
            killed += u32::from(!cx.board[model("b.1")].is_alive());
            cx.emit(Event::Placed(model("b.1"), target.at, target.facing));
        }
        Ok(killed)
    });
    f64::from(killed) / f64::from(TRIES)
}

#[test]
fn the_dice_the_preview_and_the_odds_agree() {
    let rules = SpaceFantasy::load();
    for (attacker, target, phase) in [
        ("fusilier", "thrall", Shooting),
        ("gun-team", "gravemaw", Firefight),
        ("thrall", "oathbound", Firefight),
        ("oathbound", "sergeant", Melee),
        ("gun-team +lance-gun", "reliquary", Shooting),
    ] {
        let game = duel(attacker, target, phase).at(phase);
        let (command, distance) = match phase {
            Melee => ("fight", Distance::Melee),
            Firefight => ("fire", Distance::Range(gap(&game, "a", "b"))),
            _ => ("shoot a b", Distance::Range(gap(&game, "a", "b"))),
        };
        let query = OddsQuery {
            attacker: attacker.parse().unwrap(),
            target: target.parse().unwrap(),
            weapon: None,
            distance: Some(distance),
            with: Vec::new(),
        };
        let exact = *rules.odds(&query).unwrap().wounds.last().unwrap();
        let forecast = game.draft(command).preview().unwrap().forecast.unwrap();
        assert!(
            (forecast.kills - exact).abs() < 1e-9,
            "{attacker}: {forecast:?}, not {exact}"
        );
        let seen = share_killed(duel(attacker, target, phase), phase);
        let deviation = (exact * (1.0 - exact) / f64::from(TRIES)).sqrt();
        assert!(
            (seen - exact).abs() < 4.0 * deviation,
            "{attacker}: {seen}, not {exact}"
        );
    }
}
