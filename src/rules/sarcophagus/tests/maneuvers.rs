use super::*;

/// `a.1` has moved from C2, and engages `b.1` at a run.
fn charged(red: &str) -> Game {
    let mut game = firefight(&format!("{red} +no-infantry-rifle"), "");
    game.play("move a.1 C8", &[]).play("charge a.1 b.1", &[]);
    game
}

#[test]
fn trait_parkour() {
    let roofs = |red| {
        fight_on(
            table_with(&[("A5:Z12", Terrain::Roof, 2)]),
            &[red],
            &["@AM40"],
        )
    };
    assert!(
        roofs("+parkour @C2")
            .play("move a.1 C4", &[])
            .accepts("move a.1 C5")
    );
    assert!(!roofs("+parkour @C7").play("move a.1 C1", &[]).wants_die());
}

#[test]
fn trait_momentum() {
    let mut game = fight_on(
        table_with(&[("A4:Z5", Terrain::Rubble, 0)]),
        &["+momentum @C2"],
        &["@AM40"],
    );
    assert!(
        game.scar("a.1", Part::Legs, 3)
            .alter("a.1", |it| it
                .undergo(Effect::Suppressed(2), Until::TurnEnds))
            .accepts("move a.1 C8")
    );
}

#[test]
fn trait_shifty() {
    assert!(
        firefight("", "+shifty")
            .prepare("b.1")
            .play("move a.1 C3", &[])
            .accepts("reposition b.1 C18")
    );
    assert!(
        brawl("+shifty", "")
            .play("disengage a.1", &[1, 7])
            .accepts("choose J7")
    );
}

#[test]
fn trait_packmule() {
    assert!(
        firefight("+packmule +sort-rotary-cannon", "")
            .play("move a.1 I2", &[])
            .accepts("shoot a.1 b.1")
    );
}

#[test]
fn trait_heroic() {
    let mut game = fight(&["@C2"], &["@C12", "+heroic @F12"]);
    game.play("shoot a.1 b.1", &[]).play("yes", &[6, 1, 2]);
    assert_eq!(
        (
            game.at("b.2"),
            game.at("b.1"),
            game.damage("b.2", Part::Legs)
        ),
        ("C12".into(), "F12".into(), 2)
    );
}

#[test]
fn trait_rushdown() {
    let mut game = charged("+rushdown");
    assert_eq!(game.play("rush a.1 b.1", &[1]).of("a.1").ap, 1);
    assert!(!game.accepts("rush a.1 b.1"));
}

#[test]
fn trait_speed_demon() {
    let mut game = fight(&["+speed-demon @C1"], &["@Z30"]);
    assert!(
        !game
            .play("move a.1 C7", &[])
            .play("move a.1 C13", &[])
            .accepts("move a.1 C17")
    );
}

#[test]
fn trait_guardian() {
    let mut game = fight(&["+guardian @C2", "@E2"], &["@Z30"]);
    game.afflict("a.2", Status::Shock)
        .play("move a.1 C8", &[])
        .play("choose a.2", &[]);
    assert!(game.touches(model("a.1"), model("a.2")) && !game.of("a.2").is(Status::Shock));
}

#[test]
fn trait_no_brakes() {
    let mut game = fight(&["+no-brakes @J2"], &["@J10"]);
    game.play("move a.1 J8", &[]).play("move a.1 J11", &[]);
    assert_eq!(game.at("b.1"), "K10");
}

#[test]
fn trait_splashdown() {
    let mut game = charged("+splashdown");
    assert_eq!(
        (game.attack().blow.negation, game.attack().blow.bonus),
        (2, 1)
    );
    game.alter("a.1", |it| it.ap = 2)
        .play("fight a.1 b.1", &[1]);
    assert_eq!(game.attack().blow.negation, 0);
}

#[test]
fn trait_footwork() {
    let mut game = brawl("", "+footwork");
    game.play("fight a.1 b.1", &[1]).play("fight a.1 b.1", &[1]);
    assert!(game.accepts("choose J9") && game.accepts("choose J14") && !game.accepts("choose J15"));
}

#[test]
fn trait_bulldoze() {
    assert_eq!(
        brawl("+bulldoze", "")
            .play("disengage a.1", &[7])
            .play("choose b.1", &[3])
            .at("b.1"),
        "J14"
    );
    let mut game = brawl("", "+bulldoze");
    assert!(
        game.play("disengage a.1", &[7])
            .play("choose J7", &[3])
            .play("choose J8", &[])
            .is_engaged(model("a.1"))
    );
}

#[test]
fn trait_dodgeroll() {
    let mut game = firefight("", "+dodgeroll");
    game.play("shoot a.1 b.1", &[1, 3])
        .play("choose F12", &[])
        .play("swap survival-knife", &[]);
    assert!(game.at("b.1") == "F12" && !game.play("shoot a.1 b.1", &[1]).wants_die());
}

#[test]
fn trait_late_goodbye() {
    let mut game = fight_on(
        table_with(&[("E4:N4", Terrain::Wall, 0)]),
        &["+late-goodbye @C2"],
        &["@C12"],
    );
    assert_eq!(
        game.play("move a.1 I2", &[])
            .play("move a.1 J2", &[])
            .need(),
        8
    );
}

#[test]
fn trait_spear_tackle() {
    let is_upright = |face| {
        let mut game = fight(&["+spear-tackle @C1"], &["@C11"]);
        game.alter("a.1", |it| it.moves = 1)
            .play("move a.1 C3", &[])
            .run(&[], &[], |cx| {
                super::super::movement::put(cx, model("a.1"), cell("C8"));
                Ok(())
            });
        game.play("charge a.1 b.1", &[1, face])
            .of("b.1")
            .is_upright()
    };
    assert!(is_upright(3) && !is_upright(4));
}

#[test]
fn trait_partners_in_crime() {
    let mut game = fight(&["+partners-in-crime @C2", "@E2"], &["@Z30"]);
    game.play("lend a.1 a.2", &[]);
    assert!((game.of("a.1").ap, game.of("a.2").ap) == (2, 4) && !game.accepts("lend a.1 a.2"));
}

#[test]
fn trait_ground_game() {
    let mut game = fight(&["+ground-game @C2"], &["@C3", "@H12"]);
    game.afflict("a.1", Status::Downed)
        .play("stand a.1", &[])
        .play("choose b.2", &[8, 1, 2]);
    assert_eq!((game.damage("b.2", Part::Legs), game.of("a.1").ap), (2, 2));
}

#[test]
fn trait_like_water() {
    assert_eq!(
        firefight("", "+like-water")
            .alter("b.1", |it| it.moves = 3)
            .need(),
        8
    );
}

#[test]
fn trait_winback() {
    let mut game = fight_on(
        table_with(&[("C11", Terrain::Hedge, 0), ("H11", Terrain::Hedge, 0)]),
        &["@C2"],
        &["+winback @C12"],
    );
    game.play("shoot a.1 b.1", &[7, 7, 1, 1, 5]);
    assert!(game.accepts("choose H12") && !game.accepts("choose C14"));
}

#[test]
fn trait_cranked() {
    let mut game = begin(
        with_group(
            with_group(with_group(open_table(), 1, &["@C2"]), 1, &["+cranked @E2"]),
            2,
            &["@Z30"],
        )
        .build(),
    );
    assert!(!game.accepts("begin b.1"));
    assert!(
        game.scar("b.1", Part::Arms, 4)
            .play("begin b.1", &[])
            .accepts("move b.1 E10")
    );
}
