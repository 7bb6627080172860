use super::*;

/// Blue's `c` is four strong, in front of two chain gunners.
fn squad_under_fire() -> Game {
    let gunners = [
        red("marine-chain-gunner", "J5"),
        red("marine-chain-gunner", "L5"),
    ];
    game(&[
        gunners[0],
        gunners[1],
        blue("4 marine", "I16, J16, K16, L16"),
    ])
}

#[test]
fn checks_pass_on_ten_minus_cd() {
    for (models, need) in [("2 legionary", 6), ("legionary, aurelian", 4)] {
        let mut game = game(&[red(models, "J5, K5"), blue("marine", "J6")]);
        assert_roll(game.play("break-off a", &[]), "to break off", need, 1);
    }
}

#[test]
fn one_morale_check_per_activation() {
    let mut game = game(&[
        red("grendel", "J12"),
        blue("5 marine", "J15, J16, K16, L16, M16"),
    ]);
    lose(&mut game, &["b.4", "b.5"]).play("shoot a b", &[9, 9]);
    // Both the losses and the horror call for one.
    while asks(&game, "to damage") {
        game.dictate(&[1]);
    }
    assert!(asks(game.play("end", &[]), "morale"));
    assert!(asks(game.dictate(&[9]), "activate"));
}

#[test]
fn squad_checks_below_half_strength() {
    let mut game = squad_under_fire();
    game.play("shoot a c", &[9, 9]).play("allot", &[9, 9]);
    assert!(asks(&game, "activate"), "exactly half are left");
    game.play("skip c", &[])
        .play("shoot b c", &[9, 1])
        .play("allot", &[9]);
    assert_roll(&mut game, "morale", 5, 1);
}

#[test]
fn individual_checks_below_half_wounds() {
    let gunner = "marine-chain-gunner";
    assert!(asks(
        firefight(gunner, "aurelian").play("shoot a b", &[9, 1, 9]),
        "activate"
    ));
    let mut game = firefight(gunner, "broodmaster");
    assert_roll(game.play("shoot a b", &[9, 9, 9, 1, 9, 1]), "morale", 2, 1);
}

#[test]
fn sole_survivor_checks_on_activation() {
    for (die, stays) in [(4, false), (5, true)] {
        let mut game = game(&[red("2 assault-androsynth", "J5, K5"), blue("marine", "J16")]);
        assert!(asks(lose(&mut game, &["a.2"]), "morale"));
        assert_eq!(is_alive(game.dictate(&[die]), "a.1"), stays);
    }
}

#[test]
fn panicked_unit_can_only_move_or_defend() {
    let mut game = game(&[red("marine", "J5"), blue("marine", "J8")]);
    panic(&mut game, "a").dictate(&[1]);
    for order in ["hold a", "shoot a b", "charge a b"] {
        assert!(game.refusal(order).contains("panicked"));
    }
    assert!(game.accepts("move a J4"));

    let mut game = super::game(&[red("marine", "J5"), blue("marine", "J8")]);
    assert!(asks(
        panic(&mut game, "b").play("charge a b", &[]),
        "to hit"
    ));
}

#[test]
fn panicked_unit_rallies_on_activation() {
    let mut game = game(&[red("marine", "J5"), BYSTANDER]);
    assert!(panic(&mut game, "a").dictate(&[5]).accepts("hold a"));
    assert!(panic(&mut melee("marine", "marine"), "a").accepts("fight a"));
}

#[test]
fn visible_enemies_hinder_rallying() {
    for (enemy, need) in [("J18", 8), ("J30", 7), ("J42", 6), ("J43", 5)] {
        let mut game = game(&[red("marine", "J5"), blue("marine", enemy)]);
        assert_roll(panic(&mut game, "a"), "rally", need, 1);
    }
    let mut hidden = among(
        &[(Terrain::Wall, "A9", "Z9")],
        &[red("marine", "J5"), blue("marine", "J12")],
    );
    assert_roll(panic(&mut hidden, "a"), "rally", 5, 1);
}
