//! Activation Dice, and each of the factions' Doctrines.

use super::*;
use crate::rules::space_fantasy::leadership::{keep_a_leader, test_of_nerve};

fn dice(state: &mut State) {
    state.pools = [3, 3];
}

fn suppressed(state: &mut State) {
    dice(state);
    state[unit("a")].suppressed = true;
}

#[test]
fn activation_pool_refills_each_turn() {
    let table = table()
        .red("fusilier", "J5")
        .blue("captain", "J55")
        .blue("lieutenant", "L55")
        .blue("lieutenant", "N55");
    let mut game = table.before(Movement, |it| it.pools = [0, 7]);
    slay(&mut game, "d.1");
    game.start(&[]).play("end", &[]);
    assert_eq!(game.marks("2"), ["Activation Dice 3"]);
}

#[test]
fn one_attempt_per_leader_per_phase() {
    let table = table()
        .red("lieutenant", "J5")
        .red("grenadier", "W5")
        .red("grenadier", "J8")
        .red("grenadier", "X8");
    let mut game = table.blue("thrall", "J55").given(Movement, |it| {
        dice(it);
        it.units.iter_mut().for_each(|unit| unit.suppressed = true);
    });
    assert!(game.accepts("on-your-feet b by a"));
    assert!(!game.accepts("on-your-feet d by a"), "it is over 12\" away");
    assert!(!game.accepts("on-your-feet d by b"), "it is not under him");
    game.play("on-your-feet b by a", &[4]);
    assert!(game.accepts("on-your-feet c") && !game.accepts("on-your-feet c by a"));
}

#[test]
fn any_activation_die_succeeds() {
    let mut game = duel("fusilier", "thrall", Shooting).given(Shooting, dice);
    game.play("volley-drill a dice 2", &[1, 3]);
    assert_eq!(
        (game.marks("a"), game.state.pools[0]),
        (vec!["Volley drill".to_owned()], 1)
    );
}

#[test]
fn failed_doctrine_not_retried() {
    let table = table()
        .red("fusilier", "J5")
        .red("lieutenant", "L5")
        .red("fusilier", "N5");
    let mut game = table.blue("fusilier", "J23").given(Shooting, dice);
    game.play("volley-drill a", &[2]);
    assert!(game.accepts("volley-drill c by b") && !game.accepts("volley-drill a by b"));
}

#[test]
fn doctrine_windows_active_player_first() {
    let mut game = duel("fusilier", "fusilier", Firefight).given(Firefight, dice);
    assert_asked(&game, 1, "Doctrine");
    assert_asked(game.play("pass", &[]), 2, "Doctrine");
    let mut game = duel("fusilier", "fusilier", Shooting).given(Shooting, dice);
    assert_asked(game.play("pass", &[]), 1, "fire your units");
}

#[test]
fn special_doctrine_dies_with_leader() {
    let table = table()
        .red("sergeant +tide-reader, fusilier", "J5, K5")
        .blue("fusilier", "J23");
    let mut game = table.given(Shooting, dice);
    assert!(game.accepts("foresight a"));
    slay(&mut game, "a.1");
    game.call(&[], &[], |cx| keep_a_leader(cx, unit("a")));
    assert!(game.start(&[]).accepts("volley-drill a") && !game.accepts("foresight a"));
}

#[test]
fn volley_drill_adds_a_rifle_die() {
    let table = table()
        .red("fusilier, fusilier +repeater", "J5, K5")
        .blue("fusilier", "J23");
    let mut game = table.given(Shooting, dice);
    game.play("volley-drill a", &[3]);
    assert_eq!(all_needs(&game), ["3d6 4+ 2+ 3+", "4d6 4+ 2+ 3+"]);
}

#[test]
fn fire_and_move_cancels_move_penalty() {
    let moved = |it: &mut State| {
        dice(it);
        it.models[model("a.1")].moved = true;
    };
    assert!(
        !duel("fusilier", "fusilier", Shooting)
            .given(Shooting, moved)
            .accepts("fire-and-move a")
    );
    let mut game = duel("grenadier", "fusilier", Shooting).given(Shooting, moved);
    assert_eq!(needs(&game), "3d6 4+ 2+ 3+");
    assert_eq!(needs(game.play("fire-and-move a", &[3])), "3d6 3+ 2+ 3+");
}

#[test]
fn on_your_feet_ends_suppression() {
    for (die, stays) in [(3, true), (4, false)] {
        let mut game = duel("fusilier", "fusilier", Movement).given(Movement, suppressed);
        assert_eq!(
            game.play("on-your-feet a", &[die]).state[unit("a")].suppressed,
            stays
        );
    }
}

#[test]
fn hold_the_line_rerolls_a_test() {
    for (rolled, holds) in [
        (&[1, 3, 4][..], true),
        (&[1, 3, 3], false),
        (&[1, 2], false),
    ] {
        let mut game = duel("fusilier", "fusilier", Shooting).before(Shooting, dice);
        assert_eq!(
            game.call(rolled, &["hold-the-line a"], |cx| test_of_nerve(
                cx,
                unit("a")
            )),
            holds
        );
    }
}

#[test]
fn foresight_needs_a_tide_reader() {
    assert!(
        !duel("sergeant", "fusilier", Shooting)
            .given(Shooting, dice)
            .accepts("foresight a")
    );
    let mut game = duel("sergeant +tide-reader", "fusilier", Shooting).given(Shooting, dice);
    assert_eq!(needs(game.play("foresight a", &[4])), "2d6 3+ 2+ 3+");
}

#[test]
fn red_hymn_adds_an_attack() {
    let mut game = duel("thrall", "fusilier", Melee).given(Melee, dice);
    assert_eq!(needs(game.play("red-hymn a", &[3])), "3d6 4+ 2+ 5+");
}

#[test]
fn headlong_charges_nine() {
    let mut game = table()
        .red("oathbound", "J5")
        .blue("fusilier", "J15")
        .given(Melee, suppressed);
    game.play("headlong a", &[4]).play("charge a b", &[]);
    assert_eq!(places(&game, "a"), "J14");
}

#[test]
fn lash_trades_a_thrall_for_a_rally() {
    let table = table()
        .red("goad, 2 thrall", "J5, K5, L5")
        .blue("fusilier", "J55");
    let mut game = table.given(Movement, suppressed);
    slay(&mut game, "a.2");
    game.arrange(|cx| turn::begin_phase(cx, Movement))
        .start(&[]);
    game.play("the-lash a", &[2]);
    assert_eq!(
        (fallen(&game), game.state[unit("a")].suppressed),
        ("a.2 a.3".into(), false)
    );
    game.play("end", &[3]);
    assert_eq!(
        game.strength(unit("a")),
        0,
        "the death has caused a Break test"
    );
}

#[test]
fn beyond_fear_ignores_a_failure() {
    let mut game = duel("oathbound", "fusilier", Shooting).before(Shooting, dice);
    assert!(game.call(&[1, 3], &["beyond-fear a"], |cx| test_of_nerve(
        cx,
        unit("a")
    )));
    let mut game = duel("thrall", "fusilier", Shooting).before(Shooting, dice);
    assert!(!game.call(&[1], &[], |cx| test_of_nerve(cx, unit("a"))));
}

#[test]
fn ash_veil_conceals_and_toughens() {
    let table = || duel("fusilier +repeater", "thrall", Shooting);
    let mut game = table()
        .blue("ash-seer", "T25")
        .given(Shooting, |it| it.pools = [0, 2]);
    assert_eq!(needs(game.play("ash-veil b", &[4])), "4d6 4+ 3+ 3+");
    assert_asked(
        &table().given(Shooting, |it| it.pools = [0, 2]),
        1,
        "fire your units",
    );

    let mut game = duel("fusilier", "thrall", Melee).before(Melee, |_| {});
    bless(&mut game, "b", Doctrine::AshVeil);
    assert_eq!(needs(&game), "1d6 4+ 2+ 5+");
}
