//! Armor, injury, dodges and morale.

use super::*;
use crate::engine::trial::unit;
use crate::rules::vor::state::Panic;
use crate::rules::vor::{damage, morale};

#[test]
fn armor_test_stops_the_hit() {
    let mut game = acting(&[RIFLEMAN], &["bull @ K20"]);
    assert_eq!(
        game.play(RIFLE_SHOT, &[2]).roll("armor 4-", 4).rolling(),
        "nothing"
    );
    assert_eq!(game.play(RIFLE_SHOT, &[2, 5]).rolling(), "damage 3-");
    let mut game = acting(&["divakk-warrior +lightning-tip @ K5"], &["bull @ K20"]);
    assert_eq!(
        game.play("fire a.1 lightning-tip b.1", &[2]).rolling(),
        "damage 4-"
    );
}

#[test]
fn damage_test_is_five_plus_difference() {
    // The rifle's Power 4, not the rifleman's POW 3, against BOD 3.
    assert_eq!(
        acting(&[RIFLEMAN], &["pup @ K20"])
            .play(RIFLE_SHOT, &[2])
            .rolling(),
        "damage 6-"
    );
    // POW 4 + 1.
    let mut game = acting(&["brawler @ K5"], &["pup @ K6"]);
    assert_eq!(
        game.play("strike a.1 trench-knife b.1", &[2]).rolling(),
        "damage 7-"
    );
}

#[test]
fn damage_reaching_lifeforce_kills() {
    let mut game = acting(&[RIFLEMAN], &["onehorn @ K20", BYSTANDER]);
    assert_eq!(game.play(RIFLE_SHOT, &[1, 1, 1]).life("b.1"), 1);
    assert!(!game.play(RIFLE_SHOT, &[1, 1]).lives("b.1"));
}

#[test]
fn dodge_on_six_or_more() {
    let mut game = table(&[RIFLEMAN], &["commander @ K20"]).build();
    let mut dodges = |id, roll| game.call(&[roll], &[], move |cx| damage::dodges(cx, model(id)));
    assert!(dodges("a.1", 6) && !dodges("a.1", 5));
    assert!(dodges("b.1", 5) && !dodges("b.1", 4));
}

/// Removes the models at one stroke, and counts the Morale Tests, for which so many dice are given.
fn tests_after_losing(game: &mut Game, models: &[&str], passes: usize) -> usize {
    game.call(&vec![1; passes], &[], |cx| {
        models
            .iter()
            .try_for_each(|it| damage::kill(cx, model(it), None))?;
        morale::settle(cx)
    });
    game.rolls().len()
}

#[test]
fn morale_test_at_half() {
    let mut game = table(&["4 pup @ K5, L5, M5, N5"], &[BYSTANDER]).build();
    assert_eq!(tests_after_losing(&mut game, &["a.1"], 0), 0);
    assert_eq!(tests_after_losing(&mut game, &["a.2"], 1), 1);
    assert_eq!(tests_after_losing(&mut game, &["a.3"], 0), 0);

    let mut game = acting(&[RIFLEMAN], &["onehorn @ K20"]);
    assert_eq!(
        game.play(RIFLE_SHOT, &[1, 1]).roll("guts 5-", 6).rolling(),
        "panic"
    );
}

#[test]
fn large_squad_also_tests_at_three_quarters() {
    let squad = || {
        table(
            &["8 rad-trooper @ A5, B5, C5, D5, E5, F5, G5, H5"],
            &[BYSTANDER],
        )
        .build()
    };
    let mut game = squad();
    assert_eq!(tests_after_losing(&mut game, &["a.1"], 0), 0);
    assert_eq!(tests_after_losing(&mut game, &["a.2"], 1), 1);
    assert_eq!(
        tests_after_losing(&mut squad(), &["a.1", "a.2", "a.3", "a.4"], 2),
        2
    );
}

/// Red shoots Blue's onehorn down to half, and it panics with this roll.
fn panicking(red: &[&str], onehorn: &str, roll: i32) -> Game {
    let mut game = acting(red, &[onehorn]);
    let id = if red.len() == 1 { "b.1" } else { "c.1" };
    game.play(
        &format!("fire a.1 pitbull-assault-rifle {id}"),
        &[1, 1, 9, roll],
    );
    game
}

#[test]
fn panic_paralyzed() {
    let mut game = panicking(&[RIFLEMAN], "onehorn @ K20", 2);
    assert!(!game.can_dodge(model("b.1")));
    game.play(RIFLE_SHOT, &[]).roll("to hit 8-", 9);
    // Its activation passes without a question.
    game.play("end", &[]).red_again();
    assert_eq!(game.play(RIFLE_SHOT, &[]).rolling(), "to hit 6-");
}

#[test]
fn panic_pushed_back() {
    let mut game = panicking(&[RIFLEMAN], "onehorn @ K20", 3);
    assert_eq!(game.unit(unit("b")).panic, Some(Panic::PushedBack));
    assert_eq!(game.play("end", &[]).place("b.1"), "K30");
    assert_eq!(game.unit(unit("b")).panic, None);
}

#[test]
fn panic_pushed_back_to_cover_when_an_enemy_is_between() {
    let scene =
        table(&[RIFLEMAN, "commander @ K28"], &["onehorn @ K20"]).with(Terrain::Woods, "R18:V24");
    let mut game = scene.begin();
    game.play("fire a.1 pitbull-assault-rifle c.1", &[1, 1, 9, 9])
        .play("end", &[]);
    assert!(
        game.model("c.1")
            .base
            .cells()
            .any(|it| game.board.map().terrain(it) == Some(Terrain::Woods))
    );
}

#[test]
fn panic_pushed_back_at_random_when_there_is_no_refuge() {
    let mut game = panicking(&[RIFLEMAN, "commander @ K28"], "onehorn @ K20", 9);
    game.play("end", &[]).roll("direction", 3);
    assert_eq!(game.place("c.1"), "U20");
}

#[test]
fn panic_broken() {
    let mut game = acting(&[RIFLEMAN], &["2 pup @ K20, K22", BYSTANDER]);
    game.play(RIFLE_SHOT, &[2, 1, 9, 10]);
    assert_eq!((game.lives("b.2"), game.glory(1)), (false, 16));

    let individual = panicking(&[RIFLEMAN], "onehorn @ K20", 10);
    assert_eq!(individual.unit(unit("b")).panic, Some(Panic::PushedBack));
}
