use super::*;

fn alone(models: &str, places: &str) -> Game {
    game(&[red(models, places), BYSTANDER])
}

#[test]
fn normal_move_is_up_to_mv() {
    let mut game = alone("marine", "J5");
    assert!(is_rush(&game, "move a J10"));
    game.play("move a J9 face w", &[]);
    assert_eq!(
        (place(&game, "a.1"), game.model("a.1").base.facing),
        ("J9".into(), Facing::West)
    );
    assert!(game.accepts("hold a"));
}

#[test]
fn rush_ends_the_activation() {
    let mut game = firefight("marine", "marine");
    assert!(game.refusal("move a J14").contains("9\" > 8\" move"));
    assert_eq!(game.play("move a J13", &[]).asked(), 2);
}

#[test]
fn rough_ground_costs_double() {
    let game = among(
        &[(Terrain::Rubble, "A1", "Z30")],
        &[red("marine", "J5"), BYSTANDER],
    );
    assert!(!is_rush(&game, "move a J7") && is_rush(&game, "move a J9"));
    assert!(!game.accepts("move a J10"));
}

#[test]
fn impassable_ground_and_table_edge_block() {
    let game = among(
        &[(Terrain::Chasm, "A7", "Z7")],
        &[red("marine", "Y5"), BYSTANDER],
    );
    let accepted = ["Y6", "Y7", "Y8", "AA5"].map(|to| game.accepts(&format!("move a {to}")));
    assert_eq!(accepted, [true, false, false, false]);
}

#[test]
fn move_order_keeps_an_inch_from_enemies() {
    let game = game(&[red("marine", "J5"), blue("marine", "J9")]);
    assert!(game.accepts("move a J7"));
    assert!(game.refusal("move a J8").contains("within an inch"));
}

#[test]
fn squad_ends_move_in_two_inch_chain() {
    let mut game = alone("2 marine", "J5, K5");
    assert!(!game.accepts("move a J7 put a.2 N7"));
    game.play("move a J7 put a.2 M7", &[]);
    assert_eq!([place(&game, "a.1"), place(&game, "a.2")], ["J7", "M7"]);
}

#[test]
fn broken_cohesion_allows_only_moving() {
    let mut game = game(&[red("2 marine", "J5, O5"), blue("marine", "J10")]);
    for order in ["hold a", "shoot a b", "charge a b"] {
        assert!(game.refusal(order).contains("chain"));
    }
    assert!(game.play("move a J5", &[]).accepts("shoot a b"));
}
