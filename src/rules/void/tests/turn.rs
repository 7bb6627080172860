use super::*;

fn two_a_side() -> Game {
    game(&[
        red("marine", "J5"),
        red("marine", "T5"),
        blue("marine", "J16"),
        blue("marine", "T26"),
    ])
}

#[test]
fn natural_ten_succeeds_and_natural_one_fails() {
    let mut sure = firefight("doctor-omega", "tiger-apc");
    assert_roll(
        sure.play("shoot a b using a.1 gauss-rifle", &[]),
        "to hit",
        2,
        1,
    );
    let mut hopeless = melee("marine-chain-gunner", "broodmaster");
    assert_roll(hopeless.play("fight a", &[]), "to hit", 10, 1);
}

#[test]
fn deployment_roll_winner_picks_zone_and_starts() {
    let units = [red("marine", ""), blue("marine", ""), blue("marine", "")];
    let mut game = scene(Map::open(48, 48), &units).start(&[3, 7]);
    assert_eq!(game.asked(), 2);
    game.play("zone north", &[]);
    let zones = [1, 2].map(|number| game.board[seat(number)].zones[0].to_string());
    assert_eq!(zones, ["A37 to AV48", "A1 to AV12"]);
    assert!(!game.accepts("deploy b J13"));
    assert_eq!(game.play("deploy b J12", &[]).asked(), 1);
    assert_eq!(game.play("deploy a J40", &[]).asked(), 2);
}

#[test]
fn a_seat_that_is_on_the_table_keeps_its_ground() {
    let units = [red("marine", "J44"), blue("marine", "")];
    let game = scene(Map::open(48, 48), &units).start(&[3, 7]);
    let zones = [1, 2].map(|number| game.board[seat(number)].zones[0].to_string());
    assert_eq!(zones, ["A37 to AV48", "A1 to AV12"]);
}

#[test]
fn marker_phase_clears_activated_and_hold() {
    let mut game = firefight("marine", "marine");
    game.play("hold a", &[]);
    panic(&mut game, "b").dictate(&[1]).play("end", &[]);
    next_turn(&mut game);
    assert!(game.marks("a").is_empty());
    assert_eq!(game.marks("b"), ["panicked"]);
}

#[test]
fn initiative_winner_names_who_starts() {
    let mut game = scene(field(&[]), &[red("marine", "J5"), BYSTANDER]).start(&[4, 4, 2, 9]);
    assert_eq!(game.asked(), 2);
    assert_eq!(game.play("first 1", &[]).asked(), 1);
}

#[test]
fn seats_alternate_activating_one_unit() {
    let mut game = two_a_side();
    assert_eq!(game.play("skip b", &[]).asked(), 2);
    assert!(!game.play("hold c", &[]).accepts("skip b"));
    game.play("skip a", &[]).play("skip d", &[]);
    assert_eq!(game.board.turn(), 2);
}

#[test]
fn orders_run_move_hold_shoot_assault() {
    let mut game = game(&[red("marine", "J5"), blue("marine", "J10")]);
    assert!(!game.play("move a J6", &[]).accepts("move a J7"));
    game.play("shoot a b", &[1]);
    assert!(!game.accepts("hold a") && !game.accepts("shoot a b"));
    assert!(game.accepts("charge a b"));
}

#[test]
fn hold_ends_the_activation() {
    let mut game = firefight("marine", "marine");
    assert_eq!(game.play("move a J6", &[]).play("hold a", &[]).asked(), 2);
    assert!(is_marked(&game, "a", "holding"));
}

#[test]
fn engaged_unit_must_assault() {
    let mut game = melee("marine", "marine");
    let answers: Vec<_> = game
        .question()
        .answers()
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(answers, ["fight a", "break-off a"]);
    assert_eq!(game.play("fight a", &[1, 1]).asked(), 2);
}

#[test]
fn sight_is_all_round() {
    let target = blue("marine", "J16");
    assert!(game(&[red("marine", "J5 n"), target]).accepts("shoot a b"));
    assert!(!game(&[red("marine", "J5"), red("marine", "J6"), target]).accepts("shoot a c"));
    let file = game(&[red("2 marine", "J5, J6"), target]);
    assert_eq!(preview(&file, "shoot a b").shots.len(), 2);
}

#[test]
fn front_facing_is_half_a_circle() {
    for (place, need) in [("J16 e", 6), ("J16 se", 5)] {
        let mut game = game(&[red("marine", "J5"), blue("legionary", place)]);
        assert_roll(game.play("shoot a b", &[9]), "to damage", need, 1);
    }
}

#[test]
fn four_seats_go_round_the_table() {
    let units = [
        red("marine", "A1"),
        blue("marine", "Z1"),
        Troops(3, "marine", "Z60"),
        Troops(4, "marine", "A60"),
    ];
    let mut game = scene(field(&[]), &units).start(&[1, 2, 9, 3]);
    game.play("first 4", &[]);
    let order = ["skip d", "skip a", "skip b"].map(|command| game.play(command, &[]).asked());
    assert_eq!(order, [1, 2, 3]);
}
