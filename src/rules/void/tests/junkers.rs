//! The Junkers' own rules, and the Viridians'.

use super::*;

/// Red's convicts `b` are panicked.
fn mutiny(officer: &str, convicts: &str, places: &str) -> Game {
    let mut game = game(&[
        red(officer, "J5"),
        red(convicts, places),
        blue("marine", "F12"),
    ]);
    panic(&mut game, "b");
    game
}

#[test]
fn exo_flamers_fire_twice_or_combine() {
    let flames = |weapon, dice: &[i32]| {
        let mut game = game(&[
            red("exo-suit-light-flame-thrower", "J5"),
            blue("marine", "J9"),
        ]);
        game.play(&format!("shoot a b using a.1 {weapon}"), dice);
        assert!(!game.wants_die());
        game.rolls()
            .iter()
            .map(|roll| roll.test().unwrap().chance())
            .collect::<Vec<_>>()
    };
    assert_eq!(flames("light-flame-thrower", &[1, 1]), [0.5, 0.5]);
    assert_eq!(flames("flame-thrower", &[1]), [0.6]);
}

#[test]
fn beast_makes_its_own_attack() {
    assert_roll(
        melee("sandrunner", "marine").play("fight a", &[1]),
        "to hit",
        6,
        1,
    );
    assert_roll(
        melee("sandrunner", "marine").play("fight a", &[1, 6]),
        "to damage",
        5,
        2,
    );
    let mut rex = melee("gracchus-and-rex", "marine");
    assert_roll(rex.play("fight a", &[1, 1, 1, 1, 5]), "to damage", 4, 2);
}

#[test]
fn enforcer_executes_to_rally() {
    assert!(!mutiny("enforcer", "3 legionary", "R5, S5, T5").accepts("execute a b.1"));
    assert!(!mutiny("enforcer", "3 marine", "Q5, R5, S5").accepts("execute a b.1"));
    let mut game = mutiny("enforcer", "3 legionary", "Q5, R5, S5");
    assert_eq!(
        game.play("execute a b.3", &[]).asked(),
        2,
        "it was in place of his shot"
    );
    assert!(!is_alive(&game, "b.3") && is_marked(&game, "b", "panicked"));
    assert!(game.play("skip c", &[]).accepts("hold b"));
}

#[test]
fn gracchus_executes_at_any_distance() {
    let distant = |officer| mutiny(officer, "2 sandrunner", "J50, L50").accepts("execute a b.1");
    assert_eq!(
        ["gracchus-and-rex", "mounted-enforcer"].map(distant),
        [true, false]
    );
}

#[test]
fn trident_fires_as_rifle_or_flamer() {
    let near = || game(&[red("aurelian", "J5"), blue("marine", "J8")]);
    assert_roll(
        near().play("shoot a b using a.1 trident", &[6]),
        "to damage",
        5,
        1,
    );
    assert_roll(
        near().play("shoot a b using a.1 trident-flamer", &[6]),
        "to burn on",
        6,
        1,
    );
}

#[test]
fn explosives_pack_detonates_on_four() {
    let bomber = || game(&[red("suicide-bomber", "J5"), blue("marine", "J6")]);
    let mut dud = bomber();
    assert!(!dud.play("detonate a all", &[3]).accepts("detonate a all"));
    assert!(dud.play("fight a", &[1, 1]).accepts("detonate a all"));

    let mut game = bomber();
    assert_roll(game.play("detonate a all", &[4]), "to damage", 5, 2);
    assert!(!is_alive(&game, "a.1"));
}

#[test]
fn a_bomber_may_be_named_to_detonate_with_no_enemy_near() {
    let units = [red("suicide-bomber", "J5"), red("marine", "K5"), BYSTANDER];
    let mut game = game(&units);
    assert!(!game.accepts("detonate a all"));
    game.play("detonate a a.1", &[4, 9, 1]);
    assert!(!is_alive(&game, "a.1") && !is_alive(&game, "b.1"));
}

#[test]
fn a_scattered_squad_has_no_shoot_order_to_spend_on_an_execution() {
    for (places, is_allowed) in [("J5, I5", true), ("J5, B5", false)] {
        let mut game = game(&[
            red("enforcer, legionary", places),
            red("2 legionary", "M5, N5"),
            BYSTANDER,
        ]);
        assert_eq!(panic(&mut game, "b").accepts("execute a b.1"), is_allowed);
    }
}

#[test]
fn charged_bombers_may_detonate() {
    for (dice, goes_off) in [(&[3][..], false), (&[4, 4, 9, 1], true)] {
        let mut game = game(&[red("marine", "J5"), blue("suicide-bomber", "J8")]);
        game.play("charge a b", &[]).play("detonate all", dice);
        assert_eq!(is_alive(&game, "a.1"), !goes_off);
    }
}

#[test]
fn helghast_goes_berserk_against_koralon() {
    let helghast = "captain-helghast";
    assert_roll(
        firefight(helghast, "marine").play("shoot a b", &[]),
        "to hit",
        5,
        4,
    );
    assert_roll(
        firefight(helghast, "brood").play("shoot a b", &[]),
        "to hit",
        6,
        6,
    );
    assert_roll(
        melee(helghast, "marine").play("fight a", &[]),
        "to hit",
        4,
        2,
    );
    assert_roll(
        melee(helghast, "tactical-arakton").play("fight a", &[]),
        "to hit",
        5,
        4,
    );
}
