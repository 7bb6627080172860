use super::*;

const SONIC: &str = "shoot a b using a.1 sonic-attack";

/// The Phazon `a` covers J5 to K6, with the friends `b` beside it and the enemy `c` in front.
fn with_phazon(powers: &str, friends: &str, places: &str) -> Game {
    game(&[
        red(&format!("phazon {powers}"), "J5"),
        red(friends, places),
        blue("marine", "J12"),
    ])
}

fn with_portal_to(exit: &str) -> Game {
    let mut game = with_phazon("+portal +obliterate", "marine", "N5");
    game.play(&format!("portal a {exit}"), &[4]);
    game
}

#[test]
fn broodmaster_and_bikes_glide() {
    let scenery = [(Terrain::Woods, "A1", "Z30"), (Terrain::Wall, "A8", "Z8")];
    for glider in ["broodmaster", "hunter-killer"] {
        let game = among(&scenery, &[red(glider, "J5"), BYSTANDER]);
        assert!(!is_rush(&game, "move a J12") && !game.accepts("move a J8"));
    }
    assert!(!among(&scenery, &[red("larvan", "J5"), BYSTANDER]).accepts("move a J9"));
}

#[test]
fn sonic_attack_knocks_over_small_models() {
    let facing = |target| game(&[red("broodmaster", "J5"), blue(target, "J13")]);
    let mut game = facing("major-trask");
    game.play(SONIC, &[7]);
    assert!(game.model("b.1").wounds == 2 && is_marked(&game, "b", "activated"));
    assert!(!is_marked(
        facing("major-trask").play(SONIC, &[6]),
        "b",
        "activated"
    ));
    assert!(facing("exo-suit").play(SONIC, &[]).rolls().is_empty());
}

#[test]
fn knocked_over_unit_loses_its_turn() {
    let mut game = game(&[red("broodmaster", "J5"), blue("marine", "J13")]);
    set(&mut game, "b", |status| {
        status.turn.readiness = Readiness::Holding
    })
    .play(SONIC, &[5]);
    assert_eq!(game.marks("b"), ["activated"]);
}

#[test]
fn phazon_picks_two_powers_and_uses_one() {
    let mut game = with_phazon("+obliterate +power-shell", "marine", "N5");
    assert!(game.accepts("shoot a c") && !game.accepts("portal a T20"));
    assert!(!game.play("shell a b", &[]).accepts("shoot a c"));
    for (powers, is_legal) in [
        ("+portal", false),
        ("+portal +portal", false),
        ("+portal +teleport", true),
    ] {
        let force = ["4 brood", &format!("phazon {powers}")];
        assert_eq!(armies::problems("koralon", &force).is_empty(), is_legal);
    }
}

#[test]
fn obliterate_rolls_a_die_per_size() {
    let facing = |target| game(&[red("phazon +obliterate", "J5"), blue(target, "J12")]);
    assert_roll(facing("marine").play("shoot a b", &[]), "to damage", 5, 2);
    assert_roll(
        facing("korvus").play("shoot a b", &[9, 1, 1, 1, 1, 1]),
        "heavy armour",
        10,
        1,
    );
}

#[test]
fn teleport_check_worsens_with_total_size() {
    let araktons = || with_phazon("+teleport", "4 tactical-arakton", "N5, O5, P5, Q5");
    assert!(!araktons().accepts("teleport a b H32") && !araktons().accepts("teleport a b J11"));
    assert_roll(
        araktons().play("teleport a b T25", &[]),
        "to use the power",
        7,
        1,
    );
    assert_eq!(
        place(araktons().play("teleport a b T25", &[7]), "b.1"),
        "T25"
    );
    assert!(!with_phazon("+teleport", "marine", "S5").accepts("teleport a b T25"));
}

#[test]
fn portal_carries_move_orders_one_way() {
    let mut game = with_portal_to("T30");
    game.play("skip c", &[]);
    // Two inches to the Phazon leave two for a normal move, and six for a rush.
    assert!(is_rush(&game, "enter b a.1 T36") && !game.accepts("enter b a.1 T37"));
    assert_eq!(place(game.play("enter b a.1 T32", &[]), "b.1"), "T32");
    assert!(game.accepts("hold b"));

    let mut failed = with_phazon("+portal", "marine", "N5");
    assert!(failed.play("portal a T30", &[3]).board.tokens().is_empty());
}

#[test]
fn portal_pins_the_phazon_until_it_falls() {
    let mut game = with_portal_to("T30");
    next_turn(game.play("skip c", &[]).play("skip b", &[]));
    assert!(!game.accepts("move a J4") && !game.accepts("shoot a c"));
    assert!(game.play("close a", &[]).accepts("move a J4"));

    assert!(
        with_portal_to("T30")
            .play("shoot c a", &[9, 9])
            .board
            .tokens()
            .is_empty()
    );
    let mut charged = with_portal_to("T30");
    charged.play("move c J9", &[]).play("charge c a", &[]);
    assert!(charged.board.tokens().is_empty());
}

#[test]
fn power_shell_armours_and_freezes() {
    let mut game = with_phazon("+power-shell", "exo-suit", "M11");
    game.play("shell a b", &[]).play("end", &[]);
    assert!(game.refusal("charge c b").contains("power shell"));
    assert!(is_alive(game.play("shoot c b", &[9, 9, 4]), "b.1"));
    assert!(!game.accepts("move b M10") && !game.accepts("shoot b c"));
    next_turn(game.play("skip b", &[]));
    assert!(is_marked(&game, "b", "power shell"));
    assert!(!is_marked(game.play("skip a", &[]), "b", "power shell"));
}

/// The Phazon `a.1` covers J5 to K6, with two Brood beside it.
fn leading_brood(powers: &str) -> Game {
    let squad = format!("phazon {powers}, 2 brood");
    game(&[red(&squad, "J5, L5, M5"), BYSTANDER])
}

#[test]
fn a_phazon_teleports_or_shells_the_squad_that_it_has_joined() {
    // A total SZ of 7 is at -3, so CD 6 needs a 7.
    let mut game = leading_brood("+teleport");
    assert_eq!(place(game.play("teleport a a J25", &[7]), "a.1"), "J25");
    assert!(!is_marked(&game, "a", "scattered"));

    let mut game = leading_brood("+power-shell");
    assert!(is_marked(game.play("shell a a", &[]), "a", "power shell"));
    assert!(!with_phazon("+teleport", "marine", "N5").accepts("teleport a a J25"));
}

#[test]
fn a_squad_keeps_its_chain_to_a_phazon_that_holds_a_portal() {
    let mut game = leading_brood("+portal");
    game.play("portal a T30", &[4]);
    next_turn(game.play("skip b", &[])).play("move a L15", &[]);
    assert!(!is_marked(&game, "a", "scattered"));
    assert!(place(&game, "a.1") == "J5" && place(&game, "a.2") != "L5");
}

#[test]
fn a_unit_leaves_a_portal_in_one_chain() {
    // The leader has seven inches of a rush left at the exit, and his mate has two.
    let mut game = with_phazon("+portal", "2 marine", "M5, R5");
    game.play("portal a T30", &[4]).play("skip c", &[]);
    game.play("enter b a.1 T37", &[]);
    assert!(!is_marked(&game, "b", "scattered"));
    assert!(game.model("b.2").base.at.row > 25);
}
