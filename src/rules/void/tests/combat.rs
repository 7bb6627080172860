use super::*;

/// `a` is two inches from `b`, which cannot counter-charge.
fn run_up(scenery: &[(Terrain, &str, &str)]) -> Game {
    let mut game = among(scenery, &[red("marine", "J5"), blue("marine", "J8")]);
    spend(&mut game, "b");
    game
}

#[test]
fn charge_needs_one_model_to_reach() {
    let mut far = game(&[red("marine", "J5"), blue("marine", "J11")]);
    assert!(far.refusal("charge a b").contains("5\" > 4\" reach"));
    assert!(far.play("move a J6", &[]).accepts("charge a b"));
    assert!(
        run_up(&[(Terrain::Wall, "J7", "J7")])
            .refusal("charge a b")
            .contains("out of sight")
    );
}

#[test]
fn chargers_engage_as_many_as_possible() {
    let mut game = game(&[red("3 marine", "J8, K7, J5"), blue("2 marine", "J11, M11")]);
    assert_eq!(preview(&game, "charge a b").routes.len(), 3);
    game.play("charge a b", &[]);
    assert!(touch(&game, "a.1", "b.1") && touch(&game, "a.2", "b.2"));
    assert_eq!(place(&game, "a.3"), "J9");
}

#[test]
fn defenders_pile_in() {
    let mut game = game(&[red("marine", "J5"), blue("3 marine", "J9, L10, L15")]);
    game.play("charge a b", &[]);
    assert!(touch(&game, "b.2", "a.1") && !touch(&game, "b.3", "a.1"));
    assert_ne!(place(&game, "b.3"), "L15");
}

#[test]
fn close_move_brings_in_free_models() {
    let mut game = game(&[red("2 marine", "J8, J5"), blue("3 marine", "J9, M9, H10")]);
    game.play("fight a", &[]);
    assert!(touch(&game, "a.2", "b.2") && touch(&game, "b.3", "a.1"));
}

#[test]
fn break_off_needs_cd_check() {
    let mut stuck = melee("marine", "marine");
    assert!(!is_alive(stuck.play("break-off a", &[4, 9, 9]), "b.1"));
    assert!(!is_alive(
        melee("marine", "marine").play("break-off a", &[5, 9, 9]),
        "a.1"
    ));

    let mut game = melee("marine", "marine");
    assert!(!game.play("break-off a", &[5, 1]).accepts("move O5"));
    assert_eq!(game.play("move N5", &[]).asked(), 2);
    assert!(!is_marked(&game, "a", "engaged"));
}

#[test]
fn attacks_go_only_to_touching_models() {
    let mut game = game(&[red("grendel", "J5"), blue("3 marine", "I6, K6, K20")]);
    game.play("fight a", &[9, 9, 9, 9, 9, 9]);
    assert_eq!(
        ["b.1", "b.2", "b.3"].map(|id| is_alive(&game, id)),
        [false, false, true]
    );
}

#[test]
fn players_may_direct_each_blow() {
    let units = [red("grendel", "J5"), blue("2 marine", "I6, K6")];
    let mut game = begin(scene(field(&[]), &units).set("direct-blows", "on"));
    game.play("fight a", &[])
        .play("strike b.2 coraline-blade", &[])
        .play("strike b.2", &[]);
    assert_roll(&mut game, "to hit", 3, 2);
}

#[test]
fn unit_fights_back_once_per_game_turn() {
    let mut game = game(&[
        red("marine", "J5"),
        red("marine", "J7"),
        blue("marine", "J6"),
    ]);
    spend(&mut game, "c")
        .play("fight a", &[1, 1])
        .play("fight b", &[1]);
    assert!(asks(&game, "initiative"));
}

#[test]
fn combat_hit_compares_assault() {
    for (attacker, defender, need) in [
        ("brood", "marine", 5),
        ("brood", "broodmaster", 8),
        ("marine", "marine", 7),
    ] {
        assert_roll(
            melee(attacker, defender).play("fight a", &[]),
            "to hit",
            need,
            1,
        );
    }
}

#[test]
fn combat_damage_uses_dam_or_strength() {
    for (attacker, need) in [("marine", 9), ("brood", 9), ("larvan-warstaff", 7)] {
        assert_roll(
            melee(attacker, "tiger-apc").play("fight a", &[9]),
            "to damage",
            need,
            1,
        );
    }
}

#[test]
fn combat_is_simultaneous() {
    let mut game = melee("marine", "marine");
    game.play("fight a", &[9, 9, 9, 9]);
    assert!(!is_alive(&game, "a.1") && !is_alive(&game, "b.1"));
}

#[test]
fn first_strike_kills_prevent_reply() {
    let mut game = run_up(&[]);
    game.play("charge a b", &[9, 9]);
    assert!(!is_alive(&game, "b.1") && !game.wants_die());
}

#[test]
fn chargers_strike_first_at_plus_one() {
    let mut game = run_up(&[]);
    assert_roll(game.play("charge a b", &[]), "to hit", 6, 1);
    assert_roll(&mut game, "to hit", 7, 1);
    assert_roll(next_turn(&mut game).play("fight a", &[]), "to hit", 7, 1);
}

#[test]
fn charging_cover_reverses_the_bonus() {
    for cover in [
        (Terrain::Rubble, "J8", "J8"),
        (Terrain::LowWall, "A7", "Z7"),
    ] {
        let mut game = run_up(&[cover]);
        assert_roll(game.play("charge a b", &[]), "to hit", 6, 1);
        assert_eq!(game.rolls()[0].by, model("b.1").into());
        assert_roll(&mut game, "to hit", 7, 1);
    }
}

#[test]
fn two_one_handed_weapons_give_plus_one() {
    assert_roll(
        melee("larvan", "marine").play("fight a", &[]),
        "to hit",
        3,
        1,
    );
    assert_roll(
        melee("larvan", "marine").play("fight a", &[9]),
        "to damage",
        4,
        1,
    );
}

#[test]
fn panic_shifts_combat_rolls_by_two() {
    let mut game = melee("marine", "marine");
    assert_roll(panic(&mut game, "b").play("fight a", &[]), "to hit", 5, 1);
    assert_roll(&mut game, "to hit", 9, 1);
}

#[test]
fn improvised_weapon_when_nothing_else_fights() {
    let gunner = "tactical-androsynth-plasma-gunner";
    assert_roll(melee(gunner, "marine").play("fight a", &[]), "to hit", 7, 1);
    assert_roll(
        melee(gunner, "marine").play("fight a", &[9]),
        "to damage",
        5,
        1,
    );
}

#[test]
fn cestus_dice_grow_with_the_margin() {
    // A pair of them against AS 4 needs 4, and against AS 7 needs 7.
    for (defender, face, need, dice) in [
        ("marine", 5, 3, 1),
        ("marine", 6, 3, 2),
        ("marine", 10, 3, 4),
        ("broodmaster", 10, 5, 3),
    ] {
        assert_roll(
            melee("assault-androsynth", defender).play("fight a", &[face]),
            "to damage",
            need,
            dice,
        );
    }
}

#[test]
fn side_with_more_wounds_lost_checks_morale() {
    assert_roll(
        melee("marine", "doctor-omega").play("fight a", &[9, 9, 1, 1]),
        "morale",
        4,
        1,
    );
    let mut draw = melee("doctor-omega", "doctor-omega");
    draw.play("fight a", &[9, 1, 9, 9, 1, 9]);
    assert!(asks(&draw, "activate"));
}
