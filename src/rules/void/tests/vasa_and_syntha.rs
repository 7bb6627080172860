use super::*;

fn legionary_facing(enemy: &str) -> Game {
    game(&[red("black-legionary", "J5"), blue("marine", enemy)])
}

#[test]
fn pulse_leap_replaces_move_or_charge() {
    let mut game = among(
        &[(Terrain::Wall, "A8", "Z8")],
        &[red("commander-x", "J5"), BYSTANDER],
    );
    assert!(!game.accepts("move a J9") && !game.accepts("leap a J16"));
    assert_eq!(place(game.play("leap a J15", &[4]), "a.1"), "J15");
    assert!(game.accepts("hold a") && !game.accepts("move a J16"));
    assert!(
        legionary_facing("J16").accepts("pounce a b")
            && !legionary_facing("J17").accepts("pounce a b")
    );
    assert!(!legionary_facing("J6").accepts("pounce a b"));
}

#[test]
fn good_leap_cannot_be_counter_charged() {
    assert_roll(
        legionary_facing("J16").play("pounce a b", &[5]),
        "to hit",
        3,
        2,
    );
}

#[test]
fn failed_leap_spoils_aim_or_charge() {
    let mut game = legionary_facing("J22");
    assert_roll(
        game.play("leap a J15", &[4]).play("shoot a b", &[]),
        "to hit",
        6,
        2,
    );
    let mut game = legionary_facing("J16");
    assert!(game.play("pounce a b", &[4]).accepts("counter-charge"));
    assert_roll(game.play("stand", &[]), "to hit", 5, 2);
}

#[test]
fn hunter_killer_gun_covers_half_a_circle() {
    let can_shoot =
        |enemy| game(&[red("hunter-killer", "J10"), blue("marine", enemy)]).accepts("shoot a b");
    assert_eq!(["T11", "T9"].map(can_shoot), [true, false]);
    assert_roll(
        melee("hunter-killer", "marine").play("fight a", &[5]),
        "to damage",
        6,
        1,
    );
}

#[test]
fn a_squadron_drives_in_formation() {
    let mut game = game(&[red("2 hunter-killer", "J10, M10"), BYSTANDER]);
    game.play("move a J18", &[]);
    assert_eq!([place(&game, "a.1"), place(&game, "a.2")], ["J18", "M18"]);
}

#[test]
fn a_squadron_stops_short_rather_than_break_its_chain() {
    // The second bike faces the wrong way, and turning round costs it four inches or more.
    let mut game = game(&[red("2 hunter-killer", "J10, M7 n"), BYSTANDER]);
    game.play("move a J30", &[]);
    assert!(!is_marked(&game, "a", "scattered"));
    assert!((20..29).contains(&game.model("a.1").base.at.row));
}

#[test]
fn omega_frees_one_spomm_unit_each_turn() {
    let androsynths = [
        red("assault-androsynth", "F5"),
        red("assault-androsynth", "N5"),
    ];
    let units = [
        androsynths[0],
        androsynths[1],
        red("doctor-omega", "J5"),
        BYSTANDER,
    ];
    assert!(!among(&[(Terrain::Wall, "H1", "H9")], &units).accepts("override a"));
    let mut game = game(&units);
    game.play("override a", &[])
        .play("hold a", &[])
        .play("skip d", &[]);
    assert!(!game.accepts("override b") && game.accepts("advance b"));
}
