//! The order of the turn, and the Movement phase.

use super::*;

fn walker() -> Table {
    table().red("fusilier", "J5").blue("fusilier", "J55")
}

#[test]
fn four_phases_then_other_player() {
    let mut game = table()
        .red("fusilier", "J5")
        .red("fusilier", "T30")
        .blue("fusilier", "T35")
        .at(Movement);
    assert_asked(&game, 1, "move your units");
    game.play("move a J6", &[]).play("end", &[]);
    assert_asked(&game, 1, "fire your units");
    game.play("end", &[]);
    assert_asked(&game, 1, "Firefight");
    game.play("fire", &[]).play("fire", &[1; 4]);
    assert_asked(&game, 1, "declare your charges");
    game.play("end", &[]);
    assert_asked(&game, 2, "move your units");
    assert_eq!(game.board.turn(), 1);
}

#[test]
fn rally_at_start_of_turn() {
    for (die, stays) in [(3, true), (4, false)] {
        let mut game = walker().given(Movement, |it| {
            it.units.iter_mut().for_each(|it| it.suppressed = true)
        });
        game.play("end", &[die]);
        assert_asked(&game, 2, "move your units");
        assert_eq!(game.state[unit("b")].suppressed, stays);
        assert!(
            game.state[unit("a")].suppressed,
            "only the active player rallies"
        );
    }
}

#[test]
fn infantry_moves_six() {
    let table = table().red("fusilier", "J5").blue("fusilier", "T5");
    let table = table
        .with(Terrain::Woods, "J6", "J8")
        .with(Terrain::DeepWater, "J9", "J11");
    let game = table.with(Terrain::Rock, "H1", "H20").at(Movement);
    assert!(game.accepts("move a J11"));
    assert!(!game.accepts("move a J12"));
    assert!(!game.accepts("move a G5"));
}

#[test]
fn a_unit_keeps_formation_and_may_be_nudged() {
    let mut game = table()
        .red("3 fusilier", "J5, L5, N5")
        .blue("fusilier", "J55")
        .at(Movement);
    game.play("move a J10", &[]);
    assert_eq!(places(&game, "a"), "J10 L10 N10");
    assert!(!game.accepts("move a J11"));
    game.play("move a.3 N11", &[]);
    assert!(
        !game.state.models[model("a.3")].doubled,
        "it is measured from where it set out"
    );
    assert!(!game.accepts("move a.3 N10"));
}

#[test]
fn infantry_passes_friends_but_not_enemies() {
    let corridor = || {
        table()
            .with(Terrain::Wall, "I1", "I20")
            .with(Terrain::Wall, "K1", "K20")
            .red("fusilier", "J5")
    };
    let game = corridor()
        .red("fusilier", "J7")
        .blue("fusilier", "J55")
        .at(Movement);
    assert!(game.accepts("move a J9") && !game.accepts("move a J7"));
    let game = corridor().blue("fusilier", "J8").at(Movement);
    assert!(game.accepts("move a J6") && !game.accepts("move a J7") && !game.accepts("move a J10"));
}

#[test]
fn coherency_two_inches_to_leader() {
    let game = table()
        .red("4 fusilier", "J5, M5, P5, AC5")
        .blue("fusilier", "J55")
        .at(Movement);
    assert!(game.accepts("move a.3 M8"));
    assert!(!game.accepts("move a.3 Q5"), "it would leave the chain");
    assert!(!game.accepts("move a.2 L5"), "it would cut off its mate");
    assert!(game.accepts("move a.4 X5"));
    assert!(
        !game.accepts("move a.4 AB9"),
        "a straggler heads straight back"
    );
}

#[test]
fn a_leader_moved_alone_keeps_both_wings_joined() {
    let game = table()
        .red("3 fusilier", "M5, J5, P5")
        .blue("fusilier", "J55")
        .at(Movement);
    assert!(!game.accepts("move a.1 L5") && !game.accepts("move a.1 N5"));
    assert!(game.accepts("move a.2 M8"));
}

#[test]
fn double_speed_keeps_its_distance() {
    let game = walker().at(Movement);
    assert!(game.accepts("move a J17") && !game.accepts("move a J18"));
    let game = table()
        .red("fusilier", "J5")
        .blue("fusilier", "J28")
        .at(Movement);
    assert!(game.accepts("move a J14") && !game.accepts("move a J15"));
    // Both ends are clear of the enemy, but the way between is not.
    let game = table()
        .red("fusilier", "D5")
        .blue("fusilier", "J18")
        .with(Terrain::Wall, "A4", "Z4")
        .at(Movement);
    assert!(!game.accepts("move a P5"));
}

#[test]
fn double_speed_penalties() {
    let mut game = table()
        .red("fusilier", "J5")
        .blue("fusilier", "J35")
        .at(Movement);
    game.play("move a J17", &[]);
    assert_asked(&game, 2, "move your units");
    game.play("move b J29", &[]);
    assert_eq!(needs(&game), "2d6 6+ 2+ 5+");
    game.play("fire", &[]).play("fire", &[6, 1, 6, 1, 1]);
    assert_eq!(fallen(&game), "a.1", "a save of 5+ is gone");
}

#[test]
fn double_speed_wears_off_at_its_next_turn() {
    let mut game = walker().at(Movement);
    game.play("move a J17", &[]);
    assert!(game.state.models[model("a.1")].doubled);
    game.play("end", &[]);
    assert!(!game.state.models[model("a.1")].doubled);
}

#[test]
fn cower_instead_of_moving() {
    let mut game = walker().at(Movement);
    game.play("cower a", &[]);
    assert_asked(&game, 2, "move your units");
    game.play("end", &[]);
    assert!(game.state[unit("a")].cowering && game.accepts("stand a"));
    game.play("move a J6", &[]);
    assert!(!game.state[unit("a")].cowering);
}
