use super::*;

/// The Tiger `a` covers I9 to L12, with the two marines of `b` aboard.
fn loaded() -> Game {
    let mut game = game(&[
        red("tiger-apc", "J10"),
        red("2 marine", "J6, K6"),
        blue("marine", "J22"),
    ]);
    game.play("board b a", &[]).play("skip c", &[]);
    game
}

#[test]
fn tiger_carries_eight_small_models() {
    let can_start_aboard = |passengers| {
        let units = [red("tiger-apc", "J10"), red(passengers, ""), BYSTANDER];
        scene(field(&[]), &units)
            .start(&[9, 1])
            .accepts("board b a")
    };
    assert_eq!(
        ["8 marine", "9 marine", "exo-suit"].map(can_start_aboard),
        [true, false, false]
    );

    assert!(is_marked(&loaded(), "a", "passengers 2/8") && loaded().model("b.1").at().is_none());
    let straggling = game(&[
        red("tiger-apc", "J10"),
        red("2 marine", "J21, J23"),
        BYSTANDER,
    ]);
    assert!(straggling.refusal("board b a").contains("not every model"));
    assert!(!game(&[red("marine", "J6"), blue("tiger-apc", "J10")]).accepts("board a b"));
}

#[test]
fn passengers_disembark_onto_hold() {
    let mut game = loaded();
    let accepted = ["J4", "J3", "N10", "J14"].map(|at| game.accepts(&format!("unload a b {at}")));
    assert_eq!(accepted, [true, false, true, false]);
    game.play("move a J16", &[]).play("unload a b J13", &[]);
    assert!(is_marked(&game, "b", "holding") && game.accepts("shoot a c"));

    let mut game = loaded();
    game.play("move a J16", &[]).play("charge a c", &[1, 1]);
    assert!(
        asks(&game, "initiative"),
        "nobody gets out after an assault"
    );
}

#[test]
fn tiger_passenger_killed_at_random() {
    let mut game = loaded();
    damage(&mut game, &[9, 2], &[]);
    assert!(is_alive(&game, "b.1") && !is_alive(&game, "b.2"));
    damage(damage(&mut game, &[9], &[]), &[9, 1], &[]);
    assert!(is_marked(&game, "a", "damage: gun jams"));
}

#[test]
fn tiger_crew_loss_slows_then_destroys() {
    let mut game = loaded();
    assert!(damage(&mut game, &[10], &[]).accepts("shoot a c"));
    assert!(game.log().contains("may move or fire, not both"));
    let warning = "cannot shoot after moving (crewman killed)".to_owned();
    assert!(preview(&game, "move a J11").lines.contains(&warning));
    assert!(
        game.play("move a J11", &[])
            .refusal("shoot a c")
            .contains("move and fire")
    );
    damage(&mut game, &[10], &["bail-out J7"]);
    assert!(!is_alive(&game, "a.1") && game.model("b.2").is_on_table());
}

#[test]
fn an_explosion_kills_all_aboard() {
    let mut game = loaded();
    damage(damage(&mut game, &[7], &[]), &[7], &[]);
    assert!(!is_alive(&game, "b.1") && !is_alive(&game, "b.2"));
}

#[test]
fn passengers_with_no_room_die() {
    let mut game = loaded();
    game.arrange(|cx| {
        let flooded = cx
            .board
            .map()
            .cells()
            .filter(|&it| it != cell("J7") && it.row < 20);
        cx.emit(Event::TerrainChanged(
            flooded.map(|it| (it, Terrain::DeepWater.into())).collect(),
        ));
    });
    damage(damage(&mut game, &[10], &[]), &[10], &["bail-out J7"]);
    assert!(is_alive(&game, "b.1") && !is_alive(&game, "b.2"));
}
