use super::*;

fn cliff(height: i32, red: &str) -> Game {
    fight_on(
        table_with(&[("A5:Z12", Terrain::Roof, height)]),
        &[red],
        &["@AM40"],
    )
}

fn on_a_strip_of(terrain: Terrain, red: &str) -> Game {
    fight_on(table_with(&[("A4:Z5", terrain, 0)]), &[red], &["@AM40"])
}

#[test]
fn climbing_costs_height() {
    let mut game = cliff(3, "@C3");
    assert!(game.accepts("move a.1 C6") && !game.accepts("move a.1 C7"));
    assert!(!game.play("move a.1 C4", &[]).accepts("move a.1 C5"));
    let mut game = cliff(8, "@C4");
    assert_eq!(
        game.play("climb a.1 C5", &[]).model("a.1").raised,
        inches(6)
    );
    assert!(!game.accepts("prep a.1"));
}

#[test]
fn damage_while_climbing_risks_fall() {
    let mut game = cliff(8, "@C4");
    game.play("climb a.1 C5", &[])
        .hurt("a.1", Part::Arms, 1, &[6, 1, 7]);
    assert_eq!(
        (
            game.damage("a.1", Part::Legs),
            game.of("a.1").is_upright(),
            game.model("a.1").raised
        ),
        (6, false, Length::ZERO)
    );
}

#[test]
fn jump_down_rolls_over_height() {
    assert_eq!(cliff(4, "@C5").play("move a.1 C1", &[5]).at("a.1"), "C1");
    assert_eq!(
        cliff(4, "@C5")
            .play("move a.1 C1", &[3, 7])
            .damage("a.1", Part::Torso),
        2
    );
}

#[test]
fn long_jump() {
    let gap = || {
        fight_on(
            table_with(&[("A1:Z3", Terrain::Roof, 3), ("A6:Z9", Terrain::Roof, 3)]),
            &["@C3"],
            &["@AM40"],
        )
    };
    assert!(gap().accepts("jump a.1 C7") && !gap().accepts("jump a.1 C8"));
    assert_eq!(gap().play("jump a.1 C6", &[4]).at("a.1"), "C6");
    let mut game = gap();
    game.play("jump a.1 C7", &[3, 1]);
    assert_eq!(
        (game.at("a.1"), game.damage("a.1", Part::Legs)),
        ("C5".into(), 2)
    );
}

#[test]
fn difficult_terrain_halves_move() {
    let game = on_a_strip_of(Terrain::Rubble, "@C2");
    assert!(
        game.accepts("move a.1 C5") && !game.accepts("move a.1 C6") && game.accepts("move a.1 I2")
    );
    assert!(!on_a_strip_of(Terrain::Rubble, "@C5").accepts("move a.1 C9"));
}

#[test]
fn dangerous_terrain_hits_per_move() {
    let mut game = on_a_strip_of(Terrain::Hazard, "@C1");
    assert_eq!(
        game.play("move a.1 C5", &[1, 2]).damage("a.1", Part::Legs),
        2
    );
    assert!(game.accepts("move a.1 C6") && !game.accepts("move a.1 C7"));
}

#[test]
fn a_climber_who_is_downed_unhurt_falls() {
    let mut game = cliff(8, "@C4");
    game.play("climb a.1 C5", &[]).run(&[1, 7], &[], |cx| {
        crate::rules::sarcophagus::injury::knock_down(cx, model("a.1"))
    });
    assert_eq!(game.model("a.1").raised, Length::ZERO);
}
