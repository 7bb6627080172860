use super::*;

fn held() -> Game {
    let mut game = game(&[
        red("marine", "J5"),
        blue("marine", "J21"),
        blue("marine", "Z60"),
    ]);
    game.play("hold a", &[]);
    game
}

/// A grenade has hit `b`, and its thrower has won the roll-off.
fn shelled(target: &str) -> Game {
    let mut game = game(&[red("marine-grenade-launcher", "J5"), blue(target, "J23")]);
    game.play("shoot a b", &[9, 9, 1]);
    game
}

fn charged() -> Game {
    let mut game = game(&[red("marine", "J5"), blue("marine", "J8")]);
    game.play("charge a b", &[]);
    game
}

#[test]
fn holding_unit_may_reaction_shoot() {
    assert!(!held().play("move b J19", &[]).accepts("react"));
    let mut game = held();
    assert_eq!(game.play("move b J18", &[]).asked(), 1);
    game.play("react", &[5, 6, 5]);
    assert!(!is_alive(&game, "b.1"));
}

#[test]
fn reaction_attempt_spends_the_unit() {
    let mut shooting = held();
    assert!(is_marked(
        shooting.play("move b J18", &[]).play("react", &[4]),
        "a",
        "activated"
    ));
    assert!(is_marked(
        held().play("move b J18", &[]).play("wait", &[]),
        "a",
        "holding"
    ));
    assert!(is_marked(
        shelled("marine").play("evade", &[4]),
        "b",
        "activated"
    ));
    assert!(is_marked(
        charged().play("counter-charge", &[4]),
        "b",
        "activated"
    ));
}

#[test]
fn target_may_evade_indirect_fire() {
    let mut game = shelled("marine");
    assert!(!game.play("evade", &[5]).accepts("move J28"));
    game.play("move J27", &[]);
    assert!(
        game.events()
            .iter()
            .any(|it| matches!(it, Event::Template(cells) if cells.contains(&cell("J23"))))
    );
    assert!(!asks(&game, "to damage"));
    assert!(asks(shelled("marine").play("evade", &[4]), "to damage"));
}

#[test]
fn big_and_mounted_models_cannot_evade() {
    for target in [
        "exo-suit",
        "sandrunner",
        "scout",
        "broodmaster",
        "hydra",
        "hunter-killer",
        "korvus",
        "tiger-apc",
    ] {
        assert!(asks(&shelled(target), "to damage"), "{target}");
    }
    assert!(shelled("larvan").accepts("evade"));
}

#[test]
fn charged_unit_may_counter_charge() {
    let mut game = charged();
    game.play("counter-charge", &[5, 6, 9]);
    assert!(!is_alive(&game, "b.1"));
    assert_roll(&mut game, "to hit", 6, 1);
}
