//! The Shooting and Firefight phases.

use super::*;

#[test]
fn shooting_is_active_player_by_unit() {
    let table = table().red("2 fusilier", "J5, K5").red("fusilier", "P5");
    let mut game = table
        .blue("fusilier", "J23")
        .blue("fusilier", "T23")
        .blue("fusilier", "Z23")
        .at(Shooting);
    assert!(!game.accepts("shoot c a"));
    game.play("shoot a c", &kills(1, 3));
    assert!(!game.accepts("shoot a d"), "it has fired");
    assert!(!game.accepts("shoot b c"), "the casualty is gone");
    assert!(game.accepts("shoot b d"));
}

#[test]
fn models_may_split_fire() {
    let table = table()
        .red("2 fusilier", "J5, K5")
        .blue("fusilier", "J23")
        .blue("fusilier", "T23");
    let mut game = table.at(Shooting);
    game.play("aim a.2 coil-rifle c", &[])
        .play("shoot a b", &[6, 1, 6, 1, 6, 6, 1, 1]);
    assert_eq!(fallen(&game), "b.1 c.1");
}

#[test]
fn friends_block_unless_lying_down() {
    let mut game = table()
        .red("fusilier", "J5")
        .red("fusilier", "J7")
        .blue("fusilier", "J23")
        .at(Shooting);
    assert_refused(&game, "shoot a c", "not in sight");
    game.play("lie-down b", &[]);
    assert!(game.accepts("shoot a c") && !game.accepts("shoot b c"));
}

#[test]
fn in_a_file_only_the_front_model_fires_unless_it_cannot() {
    let firers = |models| {
        let game = table()
            .red(models, "J5, J6")
            .blue("fusilier", "J23")
            .at(Shooting);
        strikes(&game, "a", "b")
            .iter()
            .map(|it| it.by.to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(firers("2 fusilier"), ["a.2"]);
    assert_eq!(firers("fusilier, thrall +flame-projector"), ["a.1"]);
}

#[test]
fn enemy_screen_conceals() {
    let game = duel("fusilier", "fusilier", Shooting)
        .blue("fusilier", "J20")
        .at(Shooting);
    assert_eq!(needs(&game), "2d6 5+ 2+ 2+");
}

#[test]
fn no_shooting_near_the_enemy() {
    let table = table().red("fusilier", "J7").red("fusilier", "J5");
    let table = table
        .red("fusilier", "AH30")
        .blue("fusilier", "J30")
        .blue("fusilier", "W7");
    let game = table.with(Terrain::Wall, "P1", "P9").at(Shooting);
    assert_refused(&game, "shoot a d", "within 12\"");
    assert!(!game.accepts("lie-down a"));
    assert_refused(&game, "shoot b d", "not in sight");
}

#[test]
fn firefight_within_twelve_both_sides() {
    let mut game = table()
        .red("2 fusilier", "J5, L4")
        .blue("fusilier", "J18")
        .at(Firefight);
    game.play("fire", &[]);
    assert_asked(&game, 2, "Firefight");
    game.play("fire", &[1; 4]);
    let dice = game
        .rolls()
        .into_iter()
        .map(|it| (it.by.to_string(), it.faces.len()));
    assert_eq!(
        dice.collect::<Vec<_>>(),
        [("a".to_owned(), 2), ("b".to_owned(), 2)]
    );
}

#[test]
fn firefights_chain_units() {
    let table = table()
        .red("fusilier", "B5")
        .red("fusilier", "T5")
        .red("fusilier", "J45");
    let mut game = table
        .blue("fusilier", "J10")
        .blue("fusilier", "J55")
        .at(Firefight);
    assert_asked(&game, 1, "a b against d");
    game.play("first c", &[]);
    assert_asked(&game, 1, "c against e");
    game.play("fire", &[]).play("fire", &[1; 4]);
    assert_asked(&game, 1, "a b against d");
}

#[test]
fn firefight_is_simultaneous() {
    let mut game = duel("fusilier", "fusilier", Firefight).at(Firefight);
    game.play("fire", &[])
        .play("fire", &[kills(1, 1), kills(1, 1)].concat());
    assert_eq!(fallen(&game), "a.1 b.1");
    assert_eq!(game.board.outcome().unwrap().winner, None);
}

#[test]
fn a_firefight_takes_the_nearest_target_unless_told_otherwise() {
    for (order, victim) in [(None, "b.1"), (Some("aim a c"), "c.1")] {
        let table = table()
            .red("fusilier", "J5")
            .blue("gravemaw", "J14")
            .blue("gravemaw", "R14");
        let mut game = table.at(Firefight);
        if let Some(order) = order {
            game.play(order, &[]);
        }
        game.play("fire", &[6, 1, 6, 6, 1]);
        assert_eq!(fallen(&game), victim);
    }
}
