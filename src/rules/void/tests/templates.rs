use super::*;

const GRENADE: &str = "shoot a b";

/// A grenade launcher at medium range from three in a row, who cannot evade.
fn under_fire(firer: &str) -> Game {
    let mut game = game(&[red(firer, "J5"), blue("3 marine", "I21, J21, L21")]);
    spend(&mut game, "b");
    game
}

fn behind_a_wall(firers: &str, places: &str, wall_row: &str) -> Game {
    let (first, last) = (format!("A{wall_row}"), format!("Z{wall_row}"));
    among(
        &[(Terrain::Wall, &first, &last)],
        &[red(firers, places), blue("2 marine", "J16, L16")],
    )
}

#[test]
fn teardrop_hits_everything_it_touches() {
    let units = [
        red("larvan-resonator", "J4"),
        red("2 marine", "J8, K8"),
        blue("2 marine", "J11, K11"),
    ];
    let mut game = game(&units);
    assert!(preview(&game, "shoot a c").area.contains(&cell("J11")));
    game.play("shoot a c", &[]);
    while asks(&game, "to damage") {
        game.dictate(&[9]);
    }
    assert!(!is_alive(&game, "c.1") && !is_alive(&game, "c.2"));
    assert!(!is_alive(&game, "b.1") || !is_alive(&game, "b.2"));
}

#[test]
fn teardrop_profiles() {
    let profiles = [
        ("aurelian", "trident-flamer", 4, 6, 1),
        ("tactical-arakton-spine-blaster", "spine-blaster", 4, 6, 2),
        ("legionary-flame-thrower", "flame-thrower", 8, 5, 1),
        ("larvan-resonator", "neutron-staff", 8, 4, 1),
    ];
    for (firer, weapon, length, need, dice) in profiles {
        let command = format!("shoot a b using a.1 {weapon}");
        let from = |gap: i32| {
            game(&[
                red(firer, "J20 n"),
                blue("marine", &format!("J{}", 19 - gap)),
            ])
        };
        assert!(!from(length).accepts(&command));
        assert_roll(
            from(length - 1).play(&command, &[]),
            "to damage",
            need,
            dice,
        );
    }
}

#[test]
fn blast_hit_is_placed_by_roll_off() {
    assert_eq!(
        under_fire("marine-grenade-launcher")
            .play(GRENADE, &[9, 3, 8])
            .asked(),
        2
    );
    for (firer, reaches_the_third) in [
        ("marine-grenade-launcher", false),
        ("tactical-arakton-shard-bomb-launcher", true),
    ] {
        let mut game = under_fire(firer);
        assert_eq!(game.play(GRENADE, &[9, 8, 3]).asked(), 1);
        game.play("centre b.2", &[9, 9]);
        assert!(!is_alive(&game, "b.1") && !is_alive(&game, "b.2"));
        assert_eq!(asks(&game, "to damage"), reaches_the_third);
    }
}

#[test]
fn missed_blast_strays() {
    let units = [
        red("marine-grenade-launcher", "J5"),
        blue("marine", "J22"),
        blue("2 marine", "O22, R22"),
    ];
    // East, by two dice at medium range, and at most half of sixteen inches.
    for (inches, victim) in [([2, 3], "c.1"), ([9, 9], "c.2")] {
        let mut game = game(&units);
        game.play(GRENADE, &[1, 3]).dictate(&inches).dictate(&[9]);
        assert!(!is_alive(&game, victim) && is_alive(&game, "b.1"));
    }
}

#[test]
fn templates_worsen_cover_by_two() {
    let units = [red("larvan-resonator", "J4"), blue("marine", "J10")];
    let mut game = among(&[(Terrain::Crater, "J10", "J10")], &units);
    assert_roll(game.play("shoot a b", &[9]), "cover", 10, 1);
}

#[test]
fn template_weapon_in_combat_uses_cc_line() {
    let mut game = melee("tactical-arakton-spine-blaster", "marine");
    assert_roll(game.play("fight a", &[5]), "to damage", 6, 2);
    assert!(
        !game
            .events()
            .iter()
            .any(|event| matches!(event, Event::Template(_)))
    );
}

#[test]
fn teardrop_into_combat_is_placed_by_roll_off() {
    let units = [
        red("larvan-resonator", "J4"),
        red("marine", "K9"),
        blue("marine", "J9"),
    ];
    let mut game = game(&units);
    assert_eq!(game.play("shoot a c", &[9, 2, 7]).asked(), 2);
    assert!(!game.accepts("point A4"));
    game.play("point L8", &[9]);
    assert!(!is_alive(&game, "b.1") && is_alive(&game, "c.1"));
}

#[test]
fn speculative_shot_needs_no_sight() {
    assert!(!behind_a_wall("legionary-grenadier", "J5", "10").accepts(GRENADE));
    assert!(!behind_a_wall("marine-sergeant", "J5", "10").accepts(GRENADE));
    let led = || behind_a_wall("marine-sergeant, marine-grenade-launcher", "K5, J5", "10");
    assert_roll(led().play(GRENADE, &[5]), "to hit", 8, 1);
    let mut game = led();
    game.play(GRENADE, &[5, 8]);
    assert!(asks(&game, "centre") && game.asked() == 2);
}

#[test]
fn speculative_shot_must_clear_the_obstacle() {
    let can_lob =
        |row| behind_a_wall("marine-grenade-launcher", "J5", row).accepts("split a a.1 b");
    assert_eq!(
        ["7", "8", "13", "14"].map(can_lob),
        [false, true, true, false]
    );
}
